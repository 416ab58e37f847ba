"""What the rest of a sentence could still close, so that the parser pushes nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cpmsem.grammar.entries import Word
from cpmsem.grammar.lattice import Choices, Contractions, Lattice, mask_of

_CACHED = 4096


class Ahead(NamedTuple):
    """At one place: the types that something later could close, and the silent words of use."""

    closable: set[int]
    silent: Choices | None


class Lookahead:
    """``targets`` are words with the adjoint of each target type, which end every reduction."""

    def __init__(
        self, contractions: Contractions, targets: Choices, silent: Sequence[Word]
    ) -> None:
        self.targets = targets
        self._contractions = contractions
        self._silent = [(word, [*map(contractions.number, word.type)]) for word in silent]
        self._before = lru_cache(_CACHED)(self._ahead)
        self._pruned = lru_cache(_CACHED)(self._prune)

    def along(self, lattice: Lattice) -> list[Ahead]:
        """What lies ahead of each token, and of the end."""
        # Types are numbered as they are met, and a new one may close an old one.
        known = len(self._contractions)
        later = self.targets.types
        found = [self._before(later, known)]
        for options in reversed(lattice):
            for _, choices in options:
                later |= choices.types
            found.append(self._before(later, known))
        return found[::-1]

    def _ahead(self, later: int, known: int) -> Ahead:
        closes = self._contractions.closes
        closable = set().union(*(closes[kind] for kind in range(known) if later >> kind & 1))
        usable: set[int] = set()
        while new := [
            number
            for number, (_, kinds) in enumerate(self._silent)
            if number not in usable and _may_reduce(kinds, closes, closable)
        ]:
            usable.update(new)
            closable.update(*(closes[kind] for number in new for kind in self._silent[number][1]))
        return Ahead(closable, self._pruned(mask_of(usable)) if usable else None)

    def _prune(self, usable: int) -> Choices:
        words = (word for number, (word, _) in enumerate(self._silent) if usable >> number & 1)
        return Choices([(word, 0) for word in words], self._contractions)


def _may_reduce(kinds: list[int], closes: list[set[int]], closable: set[int]) -> bool:
    """Each type must close one before it, or be closed by one after it, in the word or beyond."""
    return all(
        closes[kind] or kind in closable or any(kind in closes[other] for other in kinds[i + 1 :])
        for i, kind in enumerate(kinds)
    )
