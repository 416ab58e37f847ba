"""The readings of a text, best first."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from sys import maxsize
from typing import Protocol, TypeVar, overload

from cpmsem.errors import LimitError
from cpmsem.grammar import Chart, Parse
from cpmsem.lazy import lazy
from cpmsem.rich import Displayable

MAX_READING_INDEX = 10_000


class _Parsed(Protocol):
    parse: Parse | None


Reading = TypeVar("Reading", bound=_Parsed)


class Readings(Sequence[Reading], Displayable):
    """The readings in a packed chart. Counting them does not list them."""

    def __init__(self, chart: Chart, reading_of: Callable[[Parse], Reading]) -> None:
        self._chart = chart
        self._reading_of = reading_of

    @lazy
    def total(self) -> int:
        """How many there are, even if ``len`` cannot hold the number."""
        return self._chart.count()

    def __len__(self) -> int:
        return min(self.total, maxsize)

    def __iter__(self) -> Iterator[Reading]:
        return map(self._reading_of, self._chart.readings())

    @overload
    def __getitem__(self, index: int) -> Reading: ...
    @overload
    def __getitem__(self, index: slice) -> list[Reading]: ...
    def __getitem__(self, index: int | slice) -> Reading | list[Reading]:
        if isinstance(index, int) and not -len(self) <= index < len(self):
            raise IndexError(
                f"there is no reading {index}: they are numbered 0 to {len(self) - 1}."
            )
        chosen = range(len(self))[index]
        positions = chosen if isinstance(chosen, range) else range(chosen, chosen + 1)
        last = max(positions[0], positions[-1]) if positions else -1
        if last >= MAX_READING_INDEX:
            raise LimitError(f"only the best {MAX_READING_INDEX:,} readings can be indexed.")
        best = list(islice(self, last + 1))
        return [best[i] for i in positions] if isinstance(index, slice) else best[last]

    def __repr__(self) -> str:
        more = [f"… and {self.total - 5:,} more"] if self.total > 5 else []
        return "\n".join([*(f"{i}: {s.parse}" for i, s in enumerate(self[:5])), *more])
