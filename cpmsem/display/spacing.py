"""Placing columns on a line, given the least gaps between them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from graphlib import TopologicalSorter
from math import inf

_SWEEPS = 8
_Gaps = dict[int, dict[int, float]]


class Spacing:
    """Gaps that must be kept, and columns that should lie midway between others."""

    def __init__(self) -> None:
        self._lefts: _Gaps = defaultdict(dict)
        self._rights: _Gaps = defaultdict(dict)
        self._middles: list[tuple[int, Sequence[int]]] = []

    def keep(self, left: int, right: int, gap: float) -> None:
        """Keep column ``right`` at least ``gap`` to the right of column ``left``."""
        gap = max(gap, self._lefts[right].get(left, 0))
        self._lefts[right][left] = self._rights[left][right] = gap

    def centre(self, column: int, legs: Sequence[int]) -> None:
        """Prefer ``legs`` close together, with ``column`` at their middle. Later wishes prevail."""
        self._middles.append((column, legs))

    def solved(self) -> dict[int, float]:
        """Each column's x. One that has no neighbour is at 0."""
        x = self._packed()
        middles = {column for column, _ in self._middles}
        for _ in range(_SWEEPS):
            for column, legs in reversed(self._middles):
                for leg in legs:
                    if leg not in middles:
                        self._slide(x, leg, x[column])
                self._slide(x, column, (x[legs[0]] + x[legs[-1]]) / 2)
        return self._centred(x)

    def _packed(self) -> dict[int, float]:
        """Packing to the left keeps every gap, and so does packing to the right: take the mean."""
        order = list(TopologicalSorter(self._lefts).static_order())
        least: dict[int, float] = {}
        most: dict[int, float] = {}
        for column in order:
            least[column] = max((least[c] + g for c, g in self._lefts[column].items()), default=0)
        width = max(least.values(), default=0)
        for column in reversed(order):
            gaps = self._rights[column].items()
            most[column] = min((most[c] - gap for c, gap in gaps), default=width)
        return defaultdict(float, {column: (least[column] + most[column]) / 2 for column in order})

    def _slide(self, x: dict[int, float], column: int, wanted: float) -> None:
        """Move one column towards ``wanted`` until it meets a neighbour."""
        least = max((x[c] + gap for c, gap in self._lefts[column].items()), default=-inf)
        most = min((x[c] - gap for c, gap in self._rights[column].items()), default=inf)
        x[column] = min(max(wanted, least), most)

    def _centred(self, rough: dict[int, float]) -> dict[int, float]:
        """Pin the columns in order of priority. Those not yet pinned make way."""
        x: dict[int, float] = defaultdict(float)
        least: dict[int, float] = {}
        most_negated: dict[int, float] = {}

        def pin(column: int, wanted: float) -> None:
            if column not in x:
                x[column] = min(
                    max(wanted, least.get(column, -inf)), -most_negated.get(column, -inf)
                )
                _raise(least, self._rights, column, x[column])
                _raise(most_negated, self._lefts, column, -x[column])

        for column, legs in reversed(self._middles):
            shift = x[column] - (rough[legs[0]] + rough[legs[-1]]) / 2 if column in x else 0
            for leg in legs:
                pin(leg, rough[leg] + shift)
            pin(column, (x[legs[0]] + x[legs[-1]]) / 2)
        for column, wanted in rough.items():
            pin(column, wanted)
        return x


def _raise(bounds: dict[int, float], gaps: _Gaps, column: int, bound: float) -> None:
    """Raise a column's lower bound, and with it those of all the columns beyond it."""
    pending = [(column, bound)]
    while pending:
        column, bound = pending.pop()
        if bound > bounds.get(column, -inf):
            bounds[column] = bound
            pending += ((beyond, bound + gap) for beyond, gap in gaps[column].items())
