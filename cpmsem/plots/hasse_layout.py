"""The layout of a Hasse diagram: classes, covers, rows, and places that keep labels apart."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
_SWEEPS = 12


class Order(NamedTuple):
    """A relation closed under transitivity, with items that entail each other in one class.

    ``covers`` are pairs (lower class, upper class) with nothing between them. ``gaps`` are the
    pairs of items that only the closure relates.
    """

    classes: list[list[int]]
    covers: list[tuple[int, int]]
    gaps: list[tuple[int, int]]


def order_of(below: NDArray[np.bool_]) -> Order:
    """The order that a square table of "i lies below j" generates."""
    below = below | np.eye(len(below), dtype=bool)
    closed = below.copy()
    for middle in range(len(closed)):
        closed |= np.outer(closed[:, middle], closed[middle])
    leaders = (closed & closed.T).argmax(axis=1)
    firsts = np.unique(leaders)
    strict = closed[np.ix_(firsts, firsts)] & ~np.eye(len(firsts), dtype=bool)
    return Order(
        [np.flatnonzero(leaders == first).tolist() for first in firsts],
        [(i, j) for i, j in np.argwhere(strict & ~(strict @ strict)).tolist()],
        [(i, j) for i, j in np.argwhere(closed & ~below).tolist()],
    )


def arrange(
    widths: Sequence[float], covers: Sequence[tuple[int, int]], gap: float
) -> tuple[list[tuple[float, int]], list[list[int]], float]:
    """Give each node an (x, row), each cover a path of nodes, and the whole a width.

    Row 0 is at the bottom. A cover that skips rows gets a node of no width in each, so that it
    passes between labels. Unconnected parts stand side by side.
    """
    widths, rows = list(widths), _rows(len(widths), covers)
    paths = []
    for lower, upper in covers:
        between = range(rows[lower] + 1, rows[upper])
        paths.append([lower, *range(len(rows), len(rows) + len(between)), upper])
        rows += between
        widths += [0.0] * len(between)
    links = np.zeros((len(rows), len(rows)), bool)
    for path in paths:
        links[path[:-1], path[1:]] = True
    room = np.array(widths) + gap
    x, edge = np.zeros(len(rows)), -gap / 2
    for part in order_of(links | links.T).classes:
        levels = [[n for n in part if rows[n] == row] for row in sorted({rows[n] for n in part})]
        _settle(x, levels, links, room)
        x[part] += edge - (x - room / 2)[part].min()
        edge = (x + room / 2)[part].max()
    return list(zip(x.tolist(), rows, strict=True)), paths, edge - gap / 2


def _settle(x: Floats, levels: list[list[int]], links: NDArray[np.bool_], room: Floats) -> None:
    """Sweep down and up the rows, drawing each node to the mean of its neighbours."""
    for sweep in range(_SWEEPS):
        guides = links.T if sweep % 2 else links
        for level in levels if sweep % 2 else levels[::-1]:
            near = {n: guides[n] if guides[n].any() else guides[:, n] for n in level}
            wanted = {n: x[each].mean() if each.any() else 0.0 for n, each in near.items()}
            level.sort(key=wanted.__getitem__)
            x[level] = _spread(np.array([wanted[n] for n in level]), room[level])


def _rows(count: int, covers: Sequence[tuple[int, int]]) -> list[int]:
    """Hang each node as high as it can go, then lower each top node onto those that it covers."""
    depth = [0] * count
    for _ in range(count):
        for lower, upper in covers:
            depth[lower] = max(depth[lower], depth[upper] + 1)
    for node in range(count):
        if not depth[node]:
            depth[node] = min((depth[a] - 1 for a, b in covers if b == node), default=0)
    return [max(depth) - each for each in depth]


def _spread(wanted: Floats, room: Floats) -> Floats:
    """The places nearest to those wanted that keep their order and give each its room."""
    offsets = np.cumsum(room) - room / 2
    runs: list[list[float]] = []
    for shift in wanted - offsets:
        runs.append([shift])
        while len(runs) > 1 and np.mean(runs[-2]) > np.mean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    return offsets + np.array([np.mean(run) for run in runs for _ in run])
