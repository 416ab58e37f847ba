"""The views of a sentence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from cpmsem.diagrams import Composition, Negation, Network, Term
from cpmsem.display import glyphs
from cpmsem.display.circuit import Circuit, Key
from cpmsem.display.doubling import doubled, separated
from cpmsem.display.existential import graph_shapes
from cpmsem.display.layout import layout_of
from cpmsem.display.picture import Picture, caption, stacked
from cpmsem.display.shapes import Shape, bounds_of, lines
from cpmsem.display.terms import unfolded
from cpmsem.display.words import checked, parse_picture, wiring_picture
from cpmsem.errors import UsageError
from cpmsem.grammar import Parse, SimpleType, Type, Word
from cpmsem.logic.graph import Graph
from cpmsem.tensor import Program

VIEWS = ("parse", "wiring", "normal", "doubled", "graph")
_TAIL = 16
_APART = 30


class Rules(Protocol):
    """What a model's semantics says about the drawing of Product."""

    @property
    def product(self) -> Composition | None: ...


class Owner(Protocol):
    """The model that a sentence belongs to."""

    @property
    def semantics(self) -> Rules: ...
    @property
    def negation(self) -> Negation: ...


class Stages(Protocol):
    """The stages of one sentence's compilation."""

    @property
    def model(self) -> Owner: ...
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
    @property
    def graph(self) -> Graph: ...
    @property
    def tree(self) -> Term: ...
    @property
    def parts(self) -> Sequence[Stages]: ...


def picture_of(sentence: Stages, view: str, cpm_mark: bool = True, gloss: str = "") -> Picture:
    """One of the ``VIEWS`` of a sentence, above its ``gloss`` if it is given one.

    ``cpm_mark`` writes "∉ CPM" beside each negation.
    """
    if view not in VIEWS:
        raise UsageError(f"there is no view {view!r}: choose {', '.join(VIEWS)}.")
    picture = _view(sentence, view, key_of(sentence, cpm_mark))
    return stacked([picture, caption(gloss)], f"{picture.title}: {gloss}") if gloss else picture


def _view(sentence: Stages, view: str, key: Key) -> Picture:
    if view == "graph":
        return Picture(graph_shapes(sentence.graph), f'the graph of "{sentence.text}"')
    if view == "doubled":
        return _doubled_picture(sentence, key)
    if view == "normal":
        return network_picture(sentence, key, unfolded(sentence.program.term), "the normal form")
    if sentence.parse is None:
        return network_picture(sentence, key, sentence.network, "the diagram")
    # Each sentence of a text was parsed alone, and gets a row of its own.
    parses = [checked(part.parse) for part in sentence.parts]
    rows = [parse_picture(p) if view == "parse" else wiring_picture(p, key) for p in parses]
    return rows[0] if len(rows) == 1 else stacked(rows, f'the {view} of "{sentence.text}"')


def key_of(sentence: Stages, cpm_mark: bool) -> Key:
    """The glyphs of the sentence's words and of its model's rules."""
    model = sentence.model
    return Key(sentence.words, model.semantics.product, model.negation, cpm_mark)


def network_picture(sentence: Stages, key: Key, network: Network, name: str) -> Picture:
    """A network on the sentence's words, whose open wires have the sentence's type."""
    return Picture(_shapes(key.circuit(network), sentence.type), f'{name} of "{sentence.text}"')


def _doubled_picture(sentence: Stages, key: Key) -> Picture:
    circuit = doubled(key.circuit(unfolded(sentence.program.term)))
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
