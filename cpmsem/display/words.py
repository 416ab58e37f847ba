"""A row of words above its cups: closed as states, or opened to show their wirings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate

from cpmsem.diagrams import Node, fragment
from cpmsem.display import glyphs
from cpmsem.display.circuit import WORD_FILL, Glyph, Key
from cpmsem.display.layout import Layout, layout_of
from cpmsem.display.picture import Picture
from cpmsem.display.shapes import (
    THICK,
    THIN,
    Label,
    Path,
    Shape,
    arch,
    bounds_of,
    lines,
    rounded,
    text_width,
)
from cpmsem.errors import UsageError
from cpmsem.grammar import Parse, SimpleType, Word

_WORD_GAP = 12
_PADDING = 9
_STEM = 19
_CUP_STEP = 13
_OUTLINE = "#8b939e"
_OUTLINE_FILL = "#f8f9fb"


def parse_picture(parse: object) -> Picture:
    """The words and cups of a Parse, or of a ParseError's ``partial``."""
    parse = checked(parse)
    states = [_state(word, 0, THIN) for word in parse.words]
    return Picture(_joined(parse, states, THIN), f'the parse of "{parse.text}"')


def wiring_picture(parse: Parse, key: Key) -> Picture:
    """The parse with each word opened."""
    insides = [_inside(word, key) for word in parse.words]
    tops = [bounds_of(inside.shapes)[1] - _PADDING for inside in insides if inside]
    top = min(*tops, -30) if tops else 0
    blocks = [
        _outlined(word, inside, top) if inside else _state(word, top, THICK)
        for word, inside in zip(parse.words, insides, strict=True)
    ]
    return Picture(_joined(parse, blocks, THICK), f'the wiring of "{parse.text}"')


def checked(parse: object) -> Parse:
    """The parse, if that is what it is."""
    if not isinstance(parse, Parse):
        raise UsageError(
            f"expected a Parse, not {type(parse).__name__}: pass sentence.parse, or use "
            "sentence.picture(), which also draws a diagram that has no parse."
        )
    return parse


def cup_levels(cups: Sequence[tuple[int, int]]) -> dict[tuple[int, int], int]:
    """How deep each cup hangs: 1, or one more than the deepest cup that starts inside it."""
    levels: dict[tuple[int, int], int] = {}
    for left, right in sorted(cups, reverse=True):
        inside = (level for (start, _), level in levels.items() if start < right)
        levels[left, right] = 1 + max(inside, default=0)
    return levels


def _hanging(simple: SimpleType, x: float, length: float, width: float) -> Iterator[Shape]:
    """A wire that hangs from the line y = 0, with its type."""
    yield Path("wire", lines((x, 0), (x, length)), width)
    yield from glyphs.type_labels(simple, x, 15)


def _state(word: Word, foot: float, width: float) -> Layout:
    glyph = Glyph("state", word.label, WORD_FILL)
    rooms = [glyphs.type_room(simple) for simple in word.type[:-1]]
    half = max(glyphs.half_width(glyph), sum(rooms) / 2 + 12)
    spare = max(0.0, (2 * half - sum(rooms)) / (len(rooms) + 2) - 12)
    offsets = [0, *accumulate(room + spare for room in rooms)]
    ports = [offset - offsets[-1] / 2 for offset in offsets[: len(word.type)]]
    wires: list[Shape] = [Path("wire", lines((x, foot), (x, 0)), width) for x in ports if foot]
    return Layout([*wires, *glyphs.body(glyph, 0, half, foot - glyphs.STATE_HEIGHT / 2)], ports)


def _inside(word: Word, key: Key) -> Layout | None:
    """The layout of a word's wiring, or None if that is just the word's own state."""
    network = fragment(word.entry)
    if network.nodes == (Node("word", (), (), network.outputs),):
        return None
    circuit = key._replace(words=[word]).circuit(network)
    return layout_of(circuit, [glyphs.type_room(simple) for simple in word.type], level=False)


def _outlined(word: Word, inside: Layout, top: float) -> Layout:
    left, _, right, _ = bounds_of(inside.shapes)
    x = (left + right) / 2
    half = max((right - left) / 2 + _PADDING, text_width(word.label, glyphs.WORD_SIZE) / 2 + 2)
    border = rounded((x - half, top, x + half, 0), 7)
    outline = Path("outline", border, 0.8, _OUTLINE, _OUTLINE_FILL)
    label = Label(x, top - glyphs.WORD_RISE, word.label, glyphs.WORD_SIZE)
    return Layout([outline, label, *inside.shapes], inside.ports)


def _joined(parse: Parse, blocks: Sequence[Layout], width: float) -> list[Shape]:
    """The blocks side by side, with their cups and open wires beneath."""
    placed: list[Shape] = []
    xs: list[float] = []
    edge = 0.0
    for block in blocks:
        left, _, right, _ = bounds_of(block.shapes)
        shift = edge - left
        if xs and block.ports:
            room = glyphs.type_room(parse.wires[len(xs) - 1][1])
            shift = max(shift, xs[-1] + room - block.ports[0])
        placed += (shape.moved(shift, 0) for shape in block.shapes)
        xs += (x + shift for x in block.ports)
        edge = right + shift + _WORD_GAP
    levels = cup_levels(parse.cups)
    longest = _STEM + _CUP_STEP * (1 + max(levels.values(), default=0))
    wires: list[Shape] = []
    for position, (_, simple) in enumerate(parse.wires):
        wires += _hanging(simple, xs[position], longest if position in parse.open else _STEM, width)
    for (start, end), level in levels.items():
        wires.append(Path("wire", arch(xs[start], xs[end], _STEM, _CUP_STEP * level + 2), width))
    # Outlines go at the back and states in front, so that the ends of wires are hidden.
    return sorted(wires + placed, key=lambda s: not (isinstance(s, Path) and s.kind == "outline"))
