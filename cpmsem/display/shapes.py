"""The three shapes that every picture is made of. Lengths are CSS pixels, and y runs down."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from typing import Literal, NamedTuple

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]

INK = "#1c1c1c"
PAPER = "#ffffff"
GREY = "#5f6670"
RED = "#b3261e"
BLUE = "#2f6db5"
THIN = 1.1
THICK = 2.4
DASHES = (4.0, 2.5)
# How far along its tangents a Bézier curve's handles lie when it draws a quarter of a circle.
_HANDLE = 0.5523
# Widths in ems that are enough for Times and its look-alikes.
_WIDTHS = {
    character: width
    for characters, width in (
        (" .,:;'|!ijlt/\\", 0.29),
        ("frI-()[]`", 0.35),
        ('sJacez?"', 0.45),
        ("bdghknopquvxy0123456789_$#*{}^", 0.51),
        ("FPSELTZ+<=>~¬", 0.62),
        ("mM%&", 0.86),
        ("W@∈", 0.96),
    )
    for character in characters
}


class Path(NamedTuple):
    """A start and then segments: one point for a line, three for a Bézier curve.

    A ``wire`` is open. A ``box`` and an ``outline`` are closed, and only an outline may be crossed.
    A ``mark`` is part of a glyph, such as an arrowhead.
    """

    kind: Literal["wire", "box", "outline", "mark"]
    segments: tuple[tuple[Point, ...], ...]
    width: float = THIN
    colour: str = INK
    fill: str = ""
    dashed: bool = False

    @property
    def bounds(self) -> Bounds:
        xs, ys = zip(*(point for segment in self.segments for point in segment), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def moved(self, dx: float, dy: float) -> Path:
        segments = tuple(tuple((x + dx, y + dy) for x, y in each) for each in self.segments)
        return Path(self.kind, segments, *self[2:])


class Disc(NamedTuple):
    """A filled circle."""

    x: float
    y: float
    radius: float
    fill: str
    colour: str = INK

    @property
    def bounds(self) -> Bounds:
        x, y, radius = self[:3]
        return x - radius, y - radius, x + radius, y + radius

    def moved(self, dx: float, dy: float) -> Disc:
        return self._replace(x=self.x + dx, y=self.y + dy)


class Label(NamedTuple):
    """One line of plain text, with its baseline at ``y``."""

    x: float
    y: float
    text: str
    size: float
    anchor: Literal["start", "middle", "end"] = "middle"
    italic: bool = False
    colour: str = INK

    @property
    def bounds(self) -> Bounds:
        width = text_width(self.text, self.size)
        left = self.x - width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        return left, self.y - 0.72 * self.size, left + width, self.y + 0.22 * self.size

    def moved(self, dx: float, dy: float) -> Label:
        return self._replace(x=self.x + dx, y=self.y + dy)


Shape = Path | Disc | Label


def bounds_of(shapes: Iterable[Shape]) -> Bounds:
    """The left, top, right and bottom of all the shapes together."""
    lefts, tops, rights, bottoms = zip(*[s.bounds for s in shapes] or [(0, 0, 0, 0)], strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def printable(text: str) -> str:
    """The text with a replacement mark for each character that no file format can hold."""
    if text.isprintable():
        return text
    banned = ("Cc", "Cs", "Cn", "Zl", "Zp")
    return "".join("\ufffd" if unicodedata.category(c) in banned else c for c in text)


def cells(text: str) -> int:
    """How many columns of a terminal the text fills."""
    shown = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in shown)


def text_width(text: str, size: float) -> float:
    """An estimate that errs on the wide side, since the reader's fonts are not known."""
    letters = unicodedata.normalize("NFD", text)
    return size * sum(_WIDTHS.get(c) or (0, 0.73, 1.05)[cells(c)] for c in letters)


def decimal(value: float) -> str:
    """A coordinate, as short as it can be written."""
    return f"{round(value, 1) + 0:g}"


def lines(*points: Point) -> tuple[tuple[Point, ...], ...]:
    """Segments that join the points with straight lines."""
    return tuple((point,) for point in points)


def quarter(start: Point, corner: Point, end: Point) -> tuple[Point, ...]:
    """The segment that rounds off ``corner`` with a quarter of an ellipse."""

    def handle(x: float, y: float) -> Point:
        return x + _HANDLE * (corner[0] - x), y + _HANDLE * (corner[1] - y)

    return handle(*start), handle(*end), end


def turn(start: Point, end: Point, reach: float) -> tuple[tuple[Point, ...], ...]:
    """Segments that leave ``start`` upright and arrive level, bending within ``reach`` across."""
    across = max(-reach, min(reach, end[0] - start[0]))
    level = (start[0] + across, end[1])
    return (start,), quarter(start, (start[0], end[1]), level), (end,)


def arch(left: float, right: float, y: float, depth: float) -> tuple[tuple[Point, ...], ...]:
    """A cup between two wires, or a cap if ``depth`` is negative."""
    reach = min((right - left) / 2, 1.4 * abs(depth))
    level = (right - reach, y + depth)
    return *turn((left, y), level, reach), quarter(level, (right, y + depth), (right, y))


def rounded(bounds: Bounds, radius: float) -> tuple[tuple[Point, ...], ...]:
    """A rectangle with round corners."""
    left, top, right, bottom = bounds
    segments: list[tuple[Point, ...]] = []
    for start, corner, end in (
        ((left, top + radius), (left, top), (left + radius, top)),
        ((right - radius, top), (right, top), (right, top + radius)),
        ((right, bottom - radius), (right, bottom), (right - radius, bottom)),
        ((left + radius, bottom), (left, bottom), (left, bottom - radius)),
    ):
        segments += (start,), quarter(start, corner, end)
    return tuple(segments)
