"""Slicing a circuit into rows, from its open wires upwards, with few bends and crossings."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, product
from typing import NamedTuple

from cpmsem.display.circuit import Circuit, Glyph

_CAP, _CUP, _SWAP = Glyph("cap"), Glyph("cup"), Glyph("swap")
_ANY_ORDER = ("spider", "pill")


class Leg(NamedTuple):
    """An upright stretch of wire. It rises to output ``slot`` of ``part``, or else to a cap.

    Whatever has the same ``column`` is drawn on one vertical line.
    """

    wire: int
    column: int
    part: int | None = None
    slot: int = 0


class Piece(NamedTuple):
    """A glyph between the legs above it and those below it."""

    glyph: Glyph
    column: int
    above: tuple[Leg, ...]
    below: tuple[Leg, ...]


Row = list[Leg | Piece]


def rows_of(circuit: Circuit, level: bool) -> tuple[tuple[Leg, ...], list[Row]]:
    """The open legs, and the rows from the lowest up. ``level`` puts all states in the top row."""
    slicer = _Slicer(circuit, level)
    return tuple(slicer.front), list(slicer.rows())


class _Slicer:
    def __init__(self, circuit: Circuit, level: bool) -> None:
        self.parts = circuit.parts
        self.loops = list(circuit.loops)
        self.waiting = set(range(len(self.parts)))
        self.columns = count()
        # The outputs on each wire that no leg rises to yet.
        self.sources: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self.ends: dict[int, list[int]] = defaultdict(list)
        self.takers: dict[int, int] = {}
        for index, part in enumerate(self.parts):
            for slot, wire in enumerate(part.outputs):
                self.sources[wire].append((index, slot))
            for wire in part.inputs + part.outputs:
                self.ends[wire].append(index)
            self.takers.update(dict.fromkeys(part.inputs, index))
        self.depths = self.measured_depths() if level else [0] * len(self.parts)
        self.front = [self.leg(wire) for wire in circuit.outputs]

    def measured_depths(self) -> list[int]:
        """How many parts lie above each part. A loop counts once round."""
        depths = [0] * len(self.parts)
        pending = set(self.waiting)
        while pending:
            above = {
                i: [j for w in self.parts[i].inputs for j, _ in self.sources[w]] for i in pending
            }
            ready = [i for i in pending if pending.isdisjoint(above[i])] or [min(pending)]
            for i in ready:
                depths[i] = 1 + max((depths[j] for j in above[i]), default=0)
            pending.difference_update(ready)
        return depths

    def leg(self, wire: int, column: int | None = None) -> Leg:
        column = next(self.columns) if column is None else column
        source = self.sources[wire].pop(0) if self.sources[wire] else (None, 0)
        return Leg(wire, column, *source)

    def rows(self) -> Iterator[Row]:
        while self.waiting or self.front or self.loops:
            row = self.opened() or self.closed() or self.crossed(self.groups()) or self.started()
            yield row
            self.front = [
                leg for item in row for leg in (item.above if isinstance(item, Piece) else (item,))
            ]

    def places(self) -> dict[int, list[int]]:
        """For each part that legs rise to, where those legs are in the front."""
        places = defaultdict(list)
        for position, leg in enumerate(self.front):
            if leg.part is not None:
                places[leg.part].append(position)
        return places

    def row_with(self, pieces: Sequence[tuple[int, Piece]]) -> Row:
        """The front with each piece put in at its position, in place of the legs below it."""
        row: Row = list(self.front)
        for position, piece in sorted(pieces, key=lambda each: each[0])[::-1]:
            row[position : position + len(piece.below)] = [piece]
        return row if pieces else []

    def piece(self, index: int, position: int) -> Piece:
        """Take a part off the waiting list, and stand it on the legs from ``position`` on."""
        part = self.parts[index]
        self.waiting.remove(index)
        below = tuple(self.front[position : position + len(part.outputs)])
        upright = _upright(part.glyph, len(below))
        column = next(self.columns) if upright is None else below[upright].column
        order = list(range(len(part.inputs)))
        if len(order) > 1 and part.glyph.form in _ANY_ORDER:
            order.sort(key=lambda i: self.side(part.inputs[i], position))
        upright = _upright(part.glyph, len(order))
        above = tuple(
            self.leg(part.inputs[i], column if place == upright else None)
            for place, i in enumerate(order)
        )
        acting = None if part.glyph.acting is None else order.index(part.glyph.acting)
        return Piece(part.glyph._replace(acting=acting), column, above, below)

    def side(self, wire: int, position: int) -> tuple[int, int]:
        """A key that sorts inputs towards the legs that they lead to, or else into word order."""
        wires, pending = {wire}, [wire]
        behind: set[int] = set()
        while pending:
            for index in self.waiting.intersection(self.ends[pending.pop()]) - behind:
                behind.add(index)
                part = self.parts[index]
                # States in a level row keep their order, whatever wires must cross for it.
                if self.depths[index] and part.glyph.form == "state":
                    continue
                pending += {*part.inputs, *part.outputs} - wires
                wires.update(part.inputs, part.outputs)
        offsets = [i - position for i, leg in enumerate(self.front) if leg.wire in wires]
        if offsets:
            nearest = min(offsets, key=abs)
            return (0 if nearest < 0 else 2), -nearest
        parts = [self.parts[index] for index in behind]
        states = [part for part in parts if part.glyph.form == "state"]
        return 1, min((part.word for part in states or parts), default=0)

    def opened(self) -> Row:
        """A row of cups and effects, for the part with most legs of those that lack some."""
        for index, places in sorted(self.places().items(), key=lambda each: -len(each[1])):
            if pieces := list(self.openings(index, places)):
                return self.row_with(pieces)
        return []

    def openings(self, index: int, places: list[int]) -> Iterator[tuple[int, Piece]]:
        """A piece for each missing leg of a part that is next to one that it has."""
        outputs = self.parts[index].outputs
        for position, step in product(places, (-1, 1)):
            slot = self.front[position].slot + step
            missing = 0 <= slot < len(outputs) and (index, slot) in self.sources[outputs[slot]]
            if missing and (piece := self.opening(outputs[slot], position)):
                if piece.glyph.form != "box":
                    # The leg that is wanted goes on the near side.
                    legs = sorted(piece.above, key=lambda leg: (leg.part == index) == (step < 0))
                    pairs = zip(legs, piece.above, strict=True)
                    above = tuple(leg._replace(column=place.column) for leg, place in pairs)
                    piece = piece._replace(above=above)
                yield position + (step > 0), piece

    def opening(self, wire: int, position: int) -> Piece | None:
        """The cup or effect that ``wire`` runs down to, unless it is reached another way."""
        passed = set()
        while (index := self.takers.get(wire)) in self.waiting and index not in passed:
            assert index is not None
            passed.add(index)
            outputs = self.parts[index].outputs
            if not outputs:
                return self.piece(index, position)
            if any(leg.part == index for leg in self.front):
                return None
            wire = outputs[0]
        return self.cup(wire) if len(self.sources[wire]) == 2 else None

    def cup(self, wire: int) -> Piece:
        return Piece(_CUP, next(self.columns), (self.leg(wire), self.leg(wire)), ())

    def groups(self) -> list[list[int]]:
        """The positions of the legs, in the order wanted, of each cap or part that has them all."""
        caps = defaultdict(list)
        for position, leg in enumerate(self.front):
            if leg.part is None:
                caps[leg.wire].append(position)
        whole = [places for places in caps.values() if len(places) == 2]
        for index, places in self.places().items():
            if len(places) == len(self.parts[index].outputs):
                if self.parts[index].glyph.form not in _ANY_ORDER:
                    places.sort(key=lambda position: self.front[position].slot)
                whole.append(places)
        return whole

    def closed(self) -> Row:
        """A row of the caps and parts whose legs are side by side."""
        groups = self.groups()
        deepest = max(map(self.depth, groups), default=0)
        due = [g for g in groups if self.front[g[0]].part is None or self.depth(g) == deepest]
        # Wires are crossed first if that lets parts of one depth share a row.
        if deepest and (row := self.crossed(due)):
            return row
        pieces = []
        for first, *_ in list(filter(_adjacent, due)) or filter(_adjacent, groups):
            if (part := self.front[first].part) is None:
                cap = Piece(_CAP, next(self.columns), (), tuple(self.front[first : first + 2]))
                pieces.append((first, cap))
            else:
                pieces.append((first, self.piece(part, first)))
        return self.row_with(pieces)

    def depth(self, group: list[int]) -> int:
        part = self.front[group[0]].part
        return 0 if part is None else self.depths[part]

    def crossed(self, groups: list[list[int]]) -> Row:
        """A row in which wires cross so that the legs of each group end up side by side."""
        keys = {position: (float(position), -1, 0) for position in range(len(self.front))}
        tidy = list(filter(_adjacent, self.groups()))
        for group in groups:
            # What lies wholly between the legs is closed first, unless it must share their row.
            nests = any(min(group) < other[0] < max(group) for other in tidy if other != group)
            if self.depth(group) or not nests:
                middle = sum(group) / len(group)
                keys.update((place, (middle, group[0], i)) for i, place in enumerate(group))
        order = sorted(keys, key=keys.__getitem__)
        moved = [position for position, source in enumerate(order) if position != source]
        if not moved:
            return []
        span = slice(moved[0], moved[-1] + 1)
        below = tuple(self.front[span])
        above = tuple(
            self.front[source]._replace(column=leg.column)
            for source, leg in zip(order[span], below, strict=True)
        )
        return self.row_with([(moved[0], Piece(_SWAP, next(self.columns), above, below))])

    def started(self) -> Row:
        """A row that begins, at the right, what no leg leads to: a loop or a separate diagram."""
        position = len(self.front)
        if effects := [i for i in sorted(self.waiting) if not self.parts[i].outputs]:
            return self.row_with([(position, self.piece(effects[0], position))])
        wires = [wire for wire, sources in self.sources.items() if sources]
        wire = max(wires, key=lambda w: len(self.sources[w])) if wires else self.loops.pop()
        return self.row_with([(position, self.cup(wire))])


def _upright(glyph: Glyph, legs: int) -> int | None:
    """Which of the legs on one side of a glyph runs straight to its centre, if one does."""
    return legs // 2 if legs == 1 or (legs % 2 and glyph.form == "spider") else None


def _adjacent(positions: list[int]) -> bool:
    return positions == list(range(positions[0], positions[0] + len(positions)))
