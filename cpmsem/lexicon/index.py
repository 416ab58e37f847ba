"""The file that holds WordNet: a NumPy archive whose arrays are unpacked when first used.

Synsets are numbered by part of speech and offset, and words alphabetically. A ragged table is two
arrays: ``name`` has its rows end to end, and ``name.sizes`` their lengths.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

VERSION = 1
DATA = Path(__file__).with_name("data")
_PAGE = 16


def _array(name: str) -> np.ndarray:
    with np.load(DATA / "wordnet.npz", allow_pickle=False) as archive:
        stored = archive[name]
    # In this machine's byte order, as memoryview needs.
    return stored.astype(stored.dtype.name, copy=False).view(stored.dtype.name)


@cache
def column(name: str) -> memoryview:
    """An array of integers. A memoryview is indexed several times faster than an ndarray."""
    return _array(name).data


@cache
def lines(name: str) -> list[str]:
    """An array of text."""
    return _array(name).tobytes().decode("ascii").split("\n")


class SortedLines:
    """An alphabetical array of text, in pages: one string for each line takes five times the room.

    >>> words = SortedLines("words")
    >>> words[words.number("poodle")], words.number("wug"), [*words.starting("poodle")]
    ('poodle', None, ['poodle', 'poodle dog'])
    """

    def __init__(self, name: str) -> None:
        codes = _array(name)
        text, ends = str(codes.data, "ascii"), np.flatnonzero(codes == ord("\n"))
        cuts = [-1, *ends[_PAGE - 1 :: _PAGE].tolist(), len(text)]
        self._pages = [text[before + 1 : end] for before, end in pairwise(cuts)]

    def __getitem__(self, number: int) -> str:
        return self._pages[number // _PAGE].split("\n")[number % _PAGE]

    def number(self, line: str) -> int | None:
        page = self._page(line)
        lines = self._pages[page].split("\n")
        return page * _PAGE + lines.index(line) if line in lines else None

    def starting(self, prefix: str) -> Iterator[str]:
        for page in range(self._page(prefix), len(self._pages)):
            lines = self._pages[page].split("\n")
            for line in lines[bisect_left(lines, prefix) :]:
                if not line.startswith(prefix):
                    return
                yield line

    def _page(self, line: str) -> int:
        """Where a line belongs. A page sorts as its first line does, and before it with a space."""
        return max(0, bisect_left(self._pages, f"{line} ") - 1)


@cache
def starts(name: str) -> memoryview:
    """Where each row of a ragged table starts, and where the last one ends."""
    sizes = _array(f"{name}.sizes")
    found = np.zeros(len(sizes) + 1, np.int32)
    found[1:] = sizes
    return np.cumsum(found, out=found).data


def row(name: str, number: int, beside: str | None = None) -> tuple[int, ...]:
    """A row of a ragged table, or the same span of the array ``beside`` that runs along it."""
    bounds = starts(name)
    start, end = bounds[number], bounds[number + 1]
    return tuple(column(beside or name)[start:end]) if start < end else ()
