"""From a circuit's rows to shapes. Wires run straight down, and bend only beside their glyph."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from cpmsem.display import glyphs
from cpmsem.display.circuit import Circuit
from cpmsem.display.rows import Leg, Piece, Row, rows_of
from cpmsem.display.shapes import Point, Shape, arch, lines, turn
from cpmsem.display.spacing import Spacing

_CLEARANCE = 5.5
_LEG_GAP = 18
_OVERHANG = 10
_ARM = 15
_ARCH = 12
_STEM = 10
_APART = 10
# How far past a glyph's side its outer legs stand. Other glyphs overhang theirs.
_LEG_REACH = {"pill": _ARM, "spider": _ARM - 5}
_BENDS = ("cap", "cup", "swap")
_SPANNING = ("state", "box")


class Layout(NamedTuple):
    """Shapes that stand on the line y = 0, and the x of each wire that ends on that line."""

    shapes: list[Shape]
    ports: list[float]


def layout_of(circuit: Circuit, rooms: Sequence[float], level: bool) -> Layout:
    """Lay a circuit out, with ``rooms[i]`` free to the right of its i-th open wire."""
    ports, rows = rows_of(circuit, level)
    spacing = Spacing()
    for (left, right), room in zip(pairwise(ports), rooms, strict=False):
        spacing.keep(left.column, right.column, room)
    for row in rows:
        _space(row, spacing)
    painter = _Painter(circuit, spacing.solved(), ports)
    for row in rows:
        painter.paint(row)
    return Layout(painter.wires + painter.bodies, [painter.x[leg.column] for leg in ports])


def _space(row: Row, spacing: Spacing) -> None:
    for first, second in pairwise(row):
        for (left, reach), (right, back) in product(_edges(first, -1), _edges(second, 0)):
            spacing.keep(left, right, reach + back + 2 * _CLEARANCE)
    for piece in row:
        if not isinstance(piece, Piece):
            continue
        form, half = piece.glyph.form, glyphs.half_width(piece.glyph)
        for legs in (piece.below, piece.above):
            if len(legs) < 2:
                continue
            arm = half + _LEG_REACH.get(form, -_OVERHANG)
            for left_leg, right_leg in pairwise(legs):
                spacing.keep(left_leg.column, right_leg.column, _LEG_GAP)
            if form not in _BENDS:
                spacing.keep(legs[0].column, piece.column, max(arm, 1))
                spacing.keep(piece.column, legs[-1].column, max(arm, 1))
            if form not in ("swap", "cup"):
                spacing.centre(piece.column, [leg.column for leg in legs])


def _edges(item: Leg | Piece, side: int) -> Iterator[tuple[int, float]]:
    """The columns at an item's left (0) or right (−1), each with how far the item juts past it."""
    if isinstance(item, Leg):
        yield item.column, 1
        return
    glyph = item.glyph
    if glyph.form not in _BENDS:
        yield item.column, max(glyphs.half_width(glyph), glyphs.note_reach(glyph) if side else 0)
    for legs in (item.above, item.below):
        if legs and glyph.form in _SPANNING and len(legs) > 1:
            note = glyphs.note_reach(glyph) - glyphs.half_width(glyph) if side else 0
            yield legs[side].column, _OVERHANG + max(note, 0)
        elif legs:
            yield legs[side].column, 1


class _Painter:
    """Draws rows from the bottom up, remembering where each column's wire was left."""

    def __init__(self, circuit: Circuit, x: dict[int, float], ports: Sequence[Leg]) -> None:
        self.circuit = circuit
        self.x = x
        self.floor = 0.0
        self.feet = {leg.column: 0.0 for leg in ports}
        self.wires: list[Shape] = []
        self.bodies: list[Shape] = []

    def paint(self, row: Row) -> None:
        pieces = [item for item in row if isinstance(item, Piece)]
        if not self.feet and self.floor:
            self.floor -= _APART
        self.floor = min(self.bend(p) if p.glyph.form in _BENDS else self.part(p) for p in pieces)

    def wire(self, leg: Leg, segments: Sequence[tuple[Point, ...]]) -> None:
        self.wires.append(self.circuit.stroke(leg.wire, segments))

    def rise(self, leg: Leg, y: float) -> Point:
        """Draw a leg up to ``y``, where it ends."""
        x, foot = self.x[leg.column], self.feet.pop(leg.column)
        if foot != y:
            self.wire(leg, lines((x, foot), (x, y)))
        return x, y

    def bend(self, piece: Piece) -> float:
        """Draw a cap, a cup or a crossing, and return the y of its top."""
        legs = piece.below or piece.above
        left, right = self.x[legs[0].column], self.x[legs[-1].column]
        floor = self.floor
        if piece.glyph.form == "swap":
            top = floor - min(70, 14 + (right - left) / 4)
            middle = (floor + top) / 2
            targets = list(piece.above)
            for leg in piece.below:
                target = next(t for t in targets if t._replace(column=leg.column) == leg)
                targets.remove(target)
                (start, _), end = self.rise(leg, floor), self.x[target.column]
                self.wire(leg, [((start, floor),), ((start, middle), (end, middle), (end, top))])
        elif piece.glyph.form == "cup":
            depth = min(_ARCH + 4, (right - left) / 2)
            top = floor - _STEM - depth
            self.wire(legs[0], arch(left, right, top, depth))
        else:
            depth = min(_ARCH, (right - left) / 2)
            for leg in legs:
                self.rise(leg, floor)
            self.wire(legs[0], arch(left, right, floor, -depth))
            top = floor - depth - 2
        self.feet.update((leg.column, top) for leg in piece.above)
        return top

    def part(self, piece: Piece) -> float:
        """Draw a glyph with the ends of its wires, and return the y of its top."""
        glyph = piece.glyph
        x, half, tall = self.x[piece.column], glyphs.half_width(glyph), glyphs.half_height(glyph)
        spans = glyph.form in _SPANNING
        drop = _ARM if len(piece.below) > 1 and not spans else tall
        y = self.floor - _STEM - drop - (5 if glyph.note and glyph.form == "pill" else 0)
        lift = _ARM if len(piece.above) > 1 and not spans else tall
        if spans:
            sides = [legs for legs in (piece.above, piece.below) if len(legs) > 1]
            left = min([x - half, *(self.x[legs[0].column] - _OVERHANG for legs in sides)])
            right = max([x + half, *(self.x[legs[-1].column] + _OVERHANG for legs in sides)])
            x, half = (left + right) / 2, (right - left) / 2
        for leg in piece.below:
            start = self.rise(leg, y + drop)
            if drop != tall:
                self.arm(leg, start, (x, y), half)
        for position, leg in enumerate(piece.above):
            self.feet[leg.column] = y - lift
            start = (self.x[leg.column], y - lift)
            if position == glyph.acting and spans:
                self.bodies.append(glyphs.arrowhead_down(*start))
            elif position == glyph.acting:
                direction = 1 if start[0] < x else -1
                self.bodies.append(glyphs.arrowhead(x - direction * (half + 1), y, direction))
                self.arm(leg, start, (x, y), half + 6)
            elif lift != tall:
                self.arm(leg, start, (x, y), half)
        self.bodies += glyphs.body(glyph, x, half, y, bool(piece.above))
        return y - lift

    def arm(self, leg: Leg, start: Point, centre: Point, half: float) -> None:
        """Bend a leg in to the side of a round glyph, or to its middle if it is a spider."""
        across = start[0] - centre[0]
        stop = 0 if half < _CLEARANCE else half if across > 0 else -half
        self.wire(leg, turn(start, (centre[0] + stop, centre[1]), 1.4 * _ARM))
