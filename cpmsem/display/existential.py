"""An existential graph as shapes: a level line for each referent, and a frame round each region.

A line starts in the region that introduces its referent. What is said of the referent sits on the
line, and a link is an arrow from one line to another. Each of these goes as far left as the lines
that it touches or crosses allow, so nothing can overlap.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from cpmsem.display.circuit import WORD_FILL
from cpmsem.display.shapes import (
    BLUE,
    GREY,
    INK,
    PAPER,
    RED,
    THIN,
    Disc,
    Label,
    Path,
    Shape,
    lines,
    rounded,
    text_width,
)
from cpmsem.display.terms import MAX_BOXES
from cpmsem.errors import LimitError
from cpmsem.logic.formula import role_name
from cpmsem.logic.graph import SAME, Graph, Link, Opaque, Region

_WORD_SIZE, _NOTE_SIZE = 14, 11
_HALF_PILL, _PADDING, _GAP = 11, 8, 12
_PITCH, _HEADING, _FOOT = 46, 20, 8
_LINE = 1.8
# Peirce shaded what lies inside an odd number of negations.
_SHADED = "#fdecea"
_LABELLED = "#f3f7fc"


class _Said(NamedTuple):
    track: int
    left: float
    right: float
    text: str


class _Arrow(NamedTuple):
    source: int
    target: int
    x: float
    role: str


@dataclass
class _Line:
    """``stops`` has the left and right of each thing on the line, from its first dot on."""

    name: str
    track: int
    stops: list[tuple[float, float]]


@dataclass
class _Frame:
    """A region's border. ``above`` and ``below`` are how far it juts past its outer tracks."""

    heading: str
    colour: str
    fill: str
    tracks: range
    left: float = 0
    right: float = 0
    above: float = 0
    below: float = 0
    inner: list[_Frame] = field(default_factory=list)


def graph_shapes(graph: Graph) -> list[Shape]:
    """The whole graph, with its names and definites outside every frame."""
    regions = [region for region, _ in graph.whole.walk()]
    if sum(1 + len(region.blocks) + len(region.links) for region in regions) > MAX_BOXES:
        raise LimitError(f"a picture has at most {MAX_BOXES:,} boxes: draw a part of the text.")
    placer = _Placer()
    page = _Frame("", INK, PAPER, range(0))
    placer.fill(page, graph.whole, [*sorted(graph.whole.free), *graph.whole.referents], 0, False)
    return [*_Painter(placer, page).shapes()]


def _depth(region: Region, introduced: Iterable[int] = ()) -> int:
    """How many tracks a region's own referents need. Frames side by side share theirs."""
    inner = [*map(_depth, region.negations), *map(_opaque_depth, region.opaques)]
    return len({*region.referents}.difference(introduced)) + max(inner, default=0)


def _opaque_depth(opaque: Opaque) -> int:
    bound = [] if opaque.bound is None else [opaque.bound]
    return len(bound) + max(_depth(part, bound) for part, _ in opaque.parts)


class _Placer:
    """Gives everything its tracks and its x. ``edge`` is how far each track is taken."""

    def __init__(self) -> None:
        self.edge: dict[int, float] = defaultdict(float)
        self.in_scope: dict[int, _Line] = {}
        self.lines: list[_Line] = []
        self.said: list[_Said] = []
        self.arrows: list[_Arrow] = []

    def fill(
        self, frame: _Frame, region: Region, referents: Iterable[int], first: int, negated: bool
    ) -> None:
        """Place a region in a frame, with new ``referents`` on the tracks from ``first`` on."""
        outer = dict(self.in_scope)
        first = self.introduce(referents, first)
        for referent, concepts in region.blocks.items():
            if concepts:
                self.say(self.in_scope[referent], ", ".join(map(str, concepts)))
        for link in region.links:
            self.link(link)
        for inside in region.negations:
            fill = PAPER if negated else _SHADED
            inner = self.opened("not", RED, fill, inside.free, first, _depth(inside))
            self.fill(inner, inside, inside.referents, first, not negated)
            self.close(inner, frame)
        for opaque in region.opaques:
            self.close(self.labelled(opaque, first, negated), frame)
        self.in_scope = outer

    def labelled(self, opaque: Opaque, first: int, negated: bool) -> _Frame:
        about = f" (x{opaque.anchor})" if opaque.anchor is not None else ""
        depth = _opaque_depth(opaque)
        frame = self.opened(f"{opaque}{about}", BLUE, _LABELLED, opaque.free, first, depth)
        outer = dict(self.in_scope)
        bound = [] if opaque.bound is None else [opaque.bound]
        first = self.introduce(bound, first)
        for number, (part, _) in enumerate(opaque.parts):
            own = [referent for referent in part.referents if referent not in bound]
            if len(opaque.parts) == 1:
                self.fill(frame, part, own, first, negated)
                continue
            heading = "such that" if number else "of"
            inner = self.opened(
                heading, BLUE, PAPER, {*part.free, *bound}, first, _depth(part, bound)
            )
            self.fill(inner, part, own, first, negated)
            self.close(inner, frame)
        self.in_scope = outer
        return frame

    def introduce(self, referents: Iterable[int], first: int) -> int:
        """Start a line for each referent, and return the next free track."""
        new = dict.fromkeys(referents)
        for track, referent in enumerate(new, first):
            name = f"x{referent}"
            start = self.edge[track] + text_width(name, _NOTE_SIZE) + 7
            self.in_scope[referent] = _Line(name, track, [(start, start)])
            self.lines.append(self.in_scope[referent])
            self.edge[track] = start + _GAP
        return first + len(new)

    def say(self, line: _Line, text: str) -> None:
        left = self.edge[line.track]
        right = left + text_width(text, _WORD_SIZE) + 2 * _PADDING
        self.said.append(_Said(line.track, left, right, text))
        line.stops.append((left, right))
        self.edge[line.track] = right + _GAP

    def link(self, link: Link) -> None:
        source, target = self.in_scope[link.source], self.in_scope[link.target]
        role = "=" if link.role == SAME else role_name(link.role)
        if source is target:
            self.say(source, f"[{role}]")
            return
        crossed = range(min(source.track, target.track), max(source.track, target.track) + 1)
        x = max(self.edge[track] for track in crossed)
        self.arrows.append(_Arrow(source.track, target.track, x, role))
        source.stops.append((x, x))
        target.stops.append((x, x))
        self.edge.update(dict.fromkeys(crossed, x + _GAP))
        # The role is written in the gap that leads to the target, so that gap's tracks make room.
        beside = target.track + (1 if source.track > target.track else -1)
        for track in (target.track, beside):
            self.edge[track] = x + text_width(role, _NOTE_SIZE) + _GAP + 4

    def opened(
        self, heading: str, colour: str, fill: str, free: Iterable[int], first: int, depth: int
    ) -> _Frame:
        """A frame over the tracks of the referents from further out, and ``depth`` new ones."""
        used = [*(self.in_scope[each].track for each in free), *range(first, first + depth)]
        tracks = range(min(used, default=first), max(used, default=first) + 1)
        left = max(self.edge[track] for track in tracks)
        self.edge.update(dict.fromkeys(tracks, left + _GAP))
        return _Frame(heading, colour, fill, tracks, left)

    def close(self, frame: _Frame, outer: _Frame) -> None:
        # Only a frame with nothing in it can lie past the tracks that were reserved.
        frame.tracks = range(
            frame.tracks.start, max(each.tracks.stop for each in (frame, *frame.inner))
        )
        top, bottom = frame.tracks[0], frame.tracks[-1]
        headed = frame.left + text_width(frame.heading, _NOTE_SIZE) + 2 * _PADDING
        frame.right = max(headed, *(self.edge[track] for track in frame.tracks))
        tops = (each.above for each in frame.inner if each.tracks[0] == top)
        bottoms = (each.below for each in frame.inner if each.tracks[-1] == bottom)
        frame.above = max(tops, default=_HALF_PILL) + _HEADING
        frame.below = max(bottoms, default=_HALF_PILL) + _FOOT
        self.edge.update(dict.fromkeys(frame.tracks, frame.right + _GAP))
        outer.inner.append(frame)


def _frames(frame: _Frame) -> Iterator[_Frame]:
    """The frames inside one, outermost first."""
    for inner in frame.inner:
        yield inner
        yield from _frames(inner)


class _Painter:
    """Spaces the tracks so that the frames' borders fit between them, and draws."""

    def __init__(self, placed: _Placer, page: _Frame) -> None:
        self.placed = placed
        self.frames = list(_frames(page))
        tracks = range(max(placed.edge, default=0) + 1)
        self.above, self.below = ([float(_HALF_PILL) for _ in tracks] for _ in range(2))
        for frame in self.frames:
            top, bottom = frame.tracks[0], frame.tracks[-1]
            self.above[top] = max(self.above[top], frame.above)
            self.below[bottom] = max(self.below[bottom], frame.below)
        between = _PITCH - 2 * _HALF_PILL
        gaps = (self.below[track - 1] + between + self.above[track] for track in tracks[1:])
        self.y = [0.0, *accumulate(gaps)]

    def shapes(self) -> Iterator[Shape]:
        for frame in self.frames:
            top = self.y[frame.tracks[0]] - frame.above
            bottom = self.y[frame.tracks[-1]] + frame.below
            border = rounded((frame.left, top, frame.right, bottom), 9)
            yield Path("outline", border, THIN, frame.colour, frame.fill)
            x = frame.left + _PADDING
            yield Label(x, top + 14, frame.heading, _NOTE_SIZE, "start", False, frame.colour)
        for line in self.placed.lines:
            yield from self._line(line)
        for arrow in self.placed.arrows:
            yield from self._arrow(arrow)
        for track, left, right, text in self.placed.said:
            y = self.y[track]
            pill = rounded((left, y - _HALF_PILL, right, y + _HALF_PILL), 5)
            yield Path("box", pill, fill=WORD_FILL)
            yield Label((left + right) / 2, y + 4.5, text, _WORD_SIZE)

    def _line(self, line: _Line) -> Iterator[Shape]:
        x, y = line.stops[0][0], self.y[line.track]
        yield Label(x - 6, y + 3.5, line.name, _NOTE_SIZE, "end", True, GREY)
        for (_, start), (end, _) in pairwise(line.stops):
            yield Path("wire", lines((start, y), (end, y)), _LINE)
        yield Disc(x, y, 3, INK)

    def _arrow(self, arrow: _Arrow) -> Iterator[Shape]:
        x, start, end = arrow.x, self.y[arrow.source], self.y[arrow.target]
        way = 1 if end > start else -1
        yield Path("wire", lines((x, start), (x, end)))
        yield Disc(x, start, 2, INK)
        if arrow.role == "=":
            yield Disc(x, end, 2, INK)
        else:
            back = end - 9 * way
            head = lines((x, end - way), (x - 3.5, back), (x + 3.5, back))
            yield Path("mark", head, 0.6, fill=INK)
        yield Label(x + 6, end - 20 * way + 3.5, arrow.role, _NOTE_SIZE, "start", True)
