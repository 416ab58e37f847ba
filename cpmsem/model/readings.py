"""The readings of a text, best first, of which no two mean the same."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import count, islice
from threading import Lock
from typing import TYPE_CHECKING, overload

from cpmsem.errors import CpmsemError
from cpmsem.grammar import COST_UNIT, Chart
from cpmsem.rich import Displayable

if TYPE_CHECKING:
    from cpmsem.model.sentence import Sentence

# A long sentence has billions of reductions. So many of the cheapest are searched for readings.
MAX_REDUCTIONS = 1000
# A text of several sentences searches fewer, since each takes longer, but at least so many.
_FEWEST_REDUCTIONS = 20
_LISTED = 5


def meaning(reading: Sentence) -> Hashable:
    """A value that two readings of a text share just if they mean the same."""
    return reading.model.semantics.meaning(reading)


class Readings(Sequence["Sentence"], Displayable):
    """Each parse with each choice of antecedents and scopes, made when it is first asked for.

    Those that are far-fetched, that have no meaning, or that mean what a better one does, are left
    out. ``len`` has to make them all, and a slice only those that it holds.
    """

    def __init__(self, sentence: Sentence, chart: Callable[[], Chart] | None) -> None:
        self._sentence, self._chart = sentence, chart
        self._made: list[Sentence] = []
        self._coming, self._lock = self._distinct(), Lock()

    def _distinct(self) -> Iterator[Sentence]:
        most = max(_FEWEST_REDUCTIONS, MAX_REDUCTIONS // len(self._sentence.parts) ** 2)
        readings = islice(self._sentence.alternatives(), most)
        yield (best := next(readings))
        limit = best.cost + best.model.grammar.far_fetched * COST_UNIT
        seen = set()
        with suppress(CpmsemError):
            seen.add(meaning(best))
        for reading in readings:
            if reading.cost > limit:
                return
            try:
                found = meaning(reading)
            except CpmsemError:
                continue
            if found not in seen:
                seen.add(found)
                yield reading

    def _first(self, number: int) -> list[Sentence]:
        with self._lock:
            for reading in islice(self._coming, max(0, number - len(self._made))):
                vars(reading)["readings"] = self
                self._made.append(reading)
            return self._made[:number]

    @property
    def reductions(self) -> int:
        """How many parses a sentence has, whatever they mean. Counting does not list them."""
        return self._chart().count() if self._chart else 1

    def __len__(self) -> int:
        return len(self._first(MAX_REDUCTIONS))

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Sentence]:
        for number in count():
            if not (found := self._first(number + 1)[number:]):
                return
            yield found[0]

    @overload
    def __getitem__(self, index: int) -> Sentence: ...
    @overload
    def __getitem__(self, index: slice) -> list[Sentence]: ...
    def __getitem__(self, index: int | slice) -> Sentence | list[Sentence]:
        if isinstance(index, slice):
            is_forward = min(index.start or 0, index.stop or -1, index.step or 1) >= 0
            return self._first(index.stop if is_forward else MAX_REDUCTIONS)[index]
        made = self._first(min(index + 1, MAX_REDUCTIONS) if index >= 0 else MAX_REDUCTIONS)
        if not -len(made) <= index < len(made):
            raise IndexError(
                f"there is no reading {index}: they are numbered 0 to {len(self) - 1}."
            )
        return made[index]

    def __repr__(self) -> str:
        shown = self[: _LISTED + 1]
        lines = [f"{i}: {each.gloss or each.parse}" for i, each in enumerate(shown[:_LISTED])]
        return "\n".join([*lines, *(["… and more"] if shown[_LISTED:] else [])])
