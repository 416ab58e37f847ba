"""The four views of a sentence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from cpmsem.diagrams import Composition, Network, Term
from cpmsem.display import glyphs
from cpmsem.display.circuit import Circuit, Key
from cpmsem.display.doubling import doubled, separated
from cpmsem.display.layout import layout_of
from cpmsem.display.picture import Picture
from cpmsem.display.shapes import Shape, bounds_of, lines
from cpmsem.display.terms import unfolded
from cpmsem.display.words import parse_picture, wiring_picture
from cpmsem.errors import UsageError
from cpmsem.grammar import Parse, SimpleType, Type, Word
from cpmsem.tensor import Program

VIEWS = ("parse", "wiring", "normal", "doubled")
_TAIL = 16
_APART = 30


class Semantics(Protocol):
    """What a model says about the drawing of Product."""

    composition: Composition
    blocks: bool


class Stages(Protocol):
    """The stages of one sentence's compilation."""

    @property
    def model(self) -> Semantics: ...
    @property
    def words(self) -> Sequence[Word]: ...
    @property
    def text(self) -> str: ...
    @property
    def parse(self) -> Parse | None: ...
    @property
    def type(self) -> Type: ...
    @property
    def network(self) -> Network: ...
    @property
    def program(self) -> Program: ...


def picture_of(sentence: Stages, view: str) -> Picture:
    """One of the ``VIEWS`` of a sentence."""
    if view not in VIEWS:
        raise UsageError(f"there is no view {view!r}: choose {', '.join(VIEWS)}.")
    if view == "doubled":
        return _doubled_picture(sentence)
    if view == "normal":
        return term_picture(sentence, sentence.program.term, "the normal form")
    if sentence.parse is None:
        return network_picture(sentence, sentence.network, "the diagram")
    if view == "parse":
        return parse_picture(sentence.parse)
    return wiring_picture(sentence.parse, _composition(sentence))


def term_picture(sentence: Stages, term: Term, name: str) -> Picture:
    """A tree of boxes, with its words in a row at the top."""
    return network_picture(sentence, unfolded(term), name)


def network_picture(sentence: Stages, network: Network, name: str) -> Picture:
    """A network on the sentence's words, whose open wires have the sentence's type."""
    shapes = _shapes(_circuit(sentence, network), sentence.type)
    return Picture(shapes, f'{name} of "{sentence.text}"')


def _doubled_picture(sentence: Stages) -> Picture:
    circuit = doubled(_circuit(sentence, unfolded(sentence.program.term)))
    types = [s._replace(base=s.base + star) for s in sentence.type for star in ("", "*")]
    row: list[Shape] = []
    for each in separated(circuit):
        shapes = _shapes(each, types[: len(each.outputs)])
        left, top, _, _ = bounds_of(shapes)
        shift = bounds_of(row)[2] + _APART - left
        row += (shape.moved(shift, -top) for shape in shapes)
    return Picture(row, f'the doubled diagram of "{sentence.text}"')


def _shapes(circuit: Circuit, types: Sequence[SimpleType]) -> list[Shape]:
    layout = layout_of(circuit, [glyphs.type_room(simple) for simple in types], level=True)
    tails: list[Shape] = []
    for wire, simple, x in zip(circuit.outputs, types, layout.ports, strict=True):
        tails.append(circuit.stroke(wire, lines((x, 0), (x, _TAIL))))
        tails += glyphs.type_labels(simple, x, _TAIL - 2)
    return tails + layout.shapes


def _circuit(sentence: Stages, network: Network) -> Circuit:
    return Key(sentence.words, _composition(sentence)).circuit(network)


def _composition(sentence: Stages) -> Composition | None:
    return sentence.model.semantics.product
