"""The size and the shapes of each glyph."""

from __future__ import annotations

from collections.abc import Iterator

from cpmsem.display.circuit import Glyph
from cpmsem.display.shapes import (
    GREY,
    INK,
    Disc,
    Label,
    Path,
    Point,
    Shape,
    lines,
    rounded,
    text_width,
)
from cpmsem.grammar import SimpleType

WORD_SIZE = 15
# A word's baseline is this far above the foot of its state.
WORD_RISE = 7
STATE_HEIGHT = 31
_BOX_SIZE = 13
_NOTE_SIZE = 10.5
_TYPE_SIZE = 13
_ADJOINT_SIZE = 9.5
_WALL = 20
_HALF_BOX = 9.5
# Fonts differ too much in the size and height of these signs, so they are drawn.
_STROKES: dict[str, tuple[tuple[Point, ...], ...]] = {
    "¬": (((-5, -2), (5, -2), (5, 3)),),
    "∧": (((-4, 3.8), (0, -4.8), (4, 3.8)),),
    "∗": (((0, -4.6), (0, 4.6)), ((-4, -2.3), (4, 2.3)), ((-4, 2.3), (4, -2.3))),
    "∃": (((-3, -5), (3, -5), (3, 5), (-3, 5)), ((-2.4, 0), (3, 0))),
    "∄": (((-3, -5), (3, -5), (3, 5), (-3, 5)), ((-2.4, 0), (3, 0)), ((-2, 7), (2, -7))),
    "∀": (((-4.2, -5), (0, 5), (4.2, -5)), ((-2.6, -1.3), (2.6, -1.3))),
    "◇": (((-5, 0), (0, -5), (5, 0), (0, 5), (-5, 0)),),
}


def half_width(glyph: Glyph) -> float:
    """Half the width of the glyph's body."""
    if glyph.form == "state":
        return max(14, text_width(glyph.text, WORD_SIZE) / 2 + 8)
    if glyph.form == "pill" and len(glyph.text) == 1:
        return _HALF_BOX
    if glyph.form in ("box", "pill"):
        return max(11, text_width(glyph.text, _BOX_SIZE) / 2 + 6)
    return {"spider": 4.5, "ground": 9}.get(glyph.form, 0)


def half_height(glyph: Glyph) -> float:
    """Half the height of the glyph's body."""
    heights = {"state": STATE_HEIGHT / 2, "box": 10.5, "pill": _HALF_BOX, "ground": 3.5}
    return heights.get(glyph.form, half_width(glyph))


def note_reach(glyph: Glyph) -> float:
    """How far right of the glyph's centre its note ends."""
    return _note(glyph, 0, half_width(glyph), 0).bounds[2] if glyph.note else 0


def _note(glyph: Glyph, x: float, half: float, y: float) -> Label:
    colour = GREY if glyph.colour == INK else glyph.colour
    # An input arrives at each side of a pill, so its note goes below them.
    dx, dy = (6, 19) if glyph.form == "pill" else (half + 4, 3.5)
    return Label(x + dx, y + dy, glyph.note, _NOTE_SIZE, "start", not glyph.dashed, colour)


def body(glyph: Glyph, x: float, half: float, y: float, upright: bool = True) -> Iterator[Shape]:
    """The glyph centred on (x, y), reaching ``half`` to each side."""
    left, right = x - half, x + half
    top, bottom = y - half_height(glyph), y + half_height(glyph)
    if glyph.form == "state":
        eaves = bottom - _WALL
        corners = lines((left, bottom), (left, eaves), (x, top), (right, eaves), (right, bottom))
        yield Path("box", corners, fill=glyph.fill)
        yield Label(x, bottom - WORD_RISE, glyph.text, WORD_SIZE)
    elif glyph.form == "ground":
        for step in range(3):
            level, reach = y + (step - 1) * (3.5 if upright else -3.5), half - 3.2 * step
            yield Path("mark", lines((x - reach, level), (x + reach, level)), 1.5)
    elif glyph.form == "spider" or half == _HALF_BOX:
        yield Disc(x, y, half, glyph.fill, glyph.colour)
    else:
        border = rounded((left, top, right, bottom), _HALF_BOX if glyph.form == "pill" else 2)
        yield Path("box", border, colour=glyph.colour, fill=glyph.fill, dashed=glyph.dashed)
    if glyph.text in _STROKES and glyph.form != "state":
        for stroke in _STROKES[glyph.text]:
            yield Path("mark", lines(*((x + dx, y + dy) for dx, dy in stroke)), 1.3, glyph.colour)
    elif glyph.form in ("box", "pill"):
        label = Label(x, y + (5.5 if glyph.conjugate else 4.2), glyph.text, _BOX_SIZE)
        yield label._replace(colour=glyph.colour)
        if glyph.conjugate:
            start, _, end, _ = label.bounds
            yield Path("mark", lines((start, top + 3.8), (end, top + 3.8)), 0.7, glyph.colour)
    if glyph.note:
        yield _note(glyph, x, half, y)


def arrowhead(x: float, y: float, direction: float) -> Path:
    """An arrowhead with its tip at (x, y), pointing right if ``direction`` is 1 and left if −1."""
    back = x - 7.5 * direction
    return Path("mark", lines((x, y), (back, y - 4), (back, y + 4)), 0.6, fill=INK)


def arrowhead_down(x: float, y: float) -> Path:
    """An arrowhead with its tip at (x, y)."""
    return Path("mark", lines((x, y), (x - 3.5, y - 7), (x + 3.5, y - 7)), 0.6, fill=INK)


def type_labels(simple: SimpleType, x: float, y: float) -> list[Label]:
    """A wire's type, to the right of the wire at ``x``, with its adjoints raised."""
    end = x + 4.5 + text_width(simple.base, _TYPE_SIZE)
    labels = [Label(end, y, simple.base, _TYPE_SIZE, "end", True)]
    if simple.z:
        marks = ("l" if simple.z < 0 else "r") * abs(simple.z)
        labels.append(Label(end + 0.6, y - 4.5, marks, _ADJOINT_SIZE, "start", True))
    return labels


def type_room(simple: SimpleType) -> float:
    """The least distance from a wire of this type to the next one."""
    return max(22, type_labels(simple, 0, 0)[-1].bounds[2] + 7)
