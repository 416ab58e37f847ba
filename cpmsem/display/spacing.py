"""Placing columns on a line, given the least gaps between them."""

from __future__ import annotations

from collections import defaultdict
from graphlib import TopologicalSorter

_SWEEPS = 12


class Spacing:
    """Gaps that must be kept, and columns that should lie midway between two others."""

    def __init__(self) -> None:
        self._lefts: dict[int, dict[int, float]] = defaultdict(dict)
        self._rights: dict[int, dict[int, float]] = defaultdict(dict)
        self._middles: list[tuple[int, int, int]] = []

    def keep(self, left: int, right: int, gap: float) -> None:
        """Keep column ``right`` at least ``gap`` to the right of column ``left``."""
        gap = max(gap, self._lefts[right].get(left, 0))
        self._lefts[right][left] = self._rights[left][right] = gap

    def centre(self, column: int, left: int, right: int) -> None:
        """Prefer ``left`` and ``right`` close together, with ``column`` midway between them."""
        self._middles.append((column, left, right))

    def solved(self) -> dict[int, float]:
        """Each column's x. One that has no neighbour is at 0."""
        order = list(TopologicalSorter(self._lefts).static_order())
        packed: dict[int, float] = {}
        for column in order:
            packed[column] = max((packed[c] + g for c, g in self._lefts[column].items()), default=0)
        width = max(packed.values(), default=0)
        x: dict[int, float] = defaultdict(float)
        for column in reversed(order):
            x[column] = min((x[c] - g for c, g in self._rights[column].items()), default=width)
        # Packing to the left keeps every gap, and so does packing to the right: so does their mean.
        x.update((column, (x[column] + packed[column]) / 2) for column in order)
        middles = {column for column, _, _ in self._middles}
        for _ in range(_SWEEPS):
            for column, left, right in reversed(self._middles):
                for end in (left, right):
                    if end not in middles:
                        self._move(x, end, x[column])
                self._move(x, column, (x[left] + x[right]) / 2)
        return x

    def _move(self, x: dict[int, float], column: int, wanted: float) -> None:
        least = max((x[c] + gap for c, gap in self._lefts[column].items()), default=wanted)
        most = min(
            (x[c] - gap for c, gap in self._rights[column].items()), default=max(wanted, least)
        )
        x[column] = min(max(wanted, least), most)
