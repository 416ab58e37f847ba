"""The four views of a sentence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from cpmsem.compiler import Program
from cpmsem.diagrams import Composition, Network, Term
from cpmsem.display import glyphs
from cpmsem.display.circuit import Key
from cpmsem.display.doubling import doubled
from cpmsem.display.layout import layout_of
from cpmsem.display.picture import Picture
from cpmsem.display.shapes import BLUE, INK, THICK, THIN, Path, Shape, lines
from cpmsem.display.terms import unfolded
from cpmsem.display.words import parse_picture, wiring_picture
from cpmsem.errors import UsageError
from cpmsem.grammar import Parse, SimpleType, Type, Word

VIEWS = ("parse", "wiring", "normal", "doubled")
_TAIL = 16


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
    if view in ("normal", "doubled"):
        name = "the normal form" if view == "normal" else "the doubled diagram"
        return term_picture(sentence, sentence.program.term, name, view == "doubled")
    if sentence.parse is None:
        return network_picture(sentence, sentence.network, "the diagram")
    if view == "parse":
        return parse_picture(sentence.parse)
    return wiring_picture(sentence.parse, _composition(sentence))


def term_picture(sentence: Stages, term: Term, name: str, double: bool = False) -> Picture:
    """A tree of boxes, with its words in a row at the top."""
    return network_picture(sentence, unfolded(term), name, double)


def network_picture(sentence: Stages, network: Network, name: str, double: bool = False) -> Picture:
    """A network on the sentence's words, whose open wires have the sentence's type."""
    circuit = Key(sentence.words, _composition(sentence)).circuit(network)
    types: list[SimpleType] = list(sentence.type)
    if double:
        circuit = doubled(circuit)
        types = [
            each for simple in types for each in (simple, simple._replace(base=f"{simple.base}*"))
        ]
    layout = layout_of(circuit, [glyphs.type_room(simple) for simple in types], level=True)
    shapes: list[Shape] = []
    for position, (simple, x) in enumerate(zip(types, layout.ports, strict=True)):
        colour = BLUE if double and position % 2 else INK
        shapes.append(Path("wire", lines((x, 0), (x, _TAIL)), THIN if double else THICK, colour))
        shapes += glyphs.type_labels(simple, x, _TAIL - 2)
    return Picture(shapes + layout.shapes, f'{name} of "{sentence.text}"')


def _composition(sentence: Stages) -> Composition | None:
    return None if sentence.model.blocks else sentence.model.composition
