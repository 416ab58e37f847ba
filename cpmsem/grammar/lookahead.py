"""What the rest of a sentence could still close, so that the parser pushes nothing else."""

from __future__ import annotations

from collections.abc import Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from cpmsem.grammar.entries import Word
from cpmsem.grammar.lattice import EDGE, Choices, Contractions, Lattice, mask_of

_CACHED = 4096

Neighbours = frozenset[tuple[int, int]]


class Ahead(NamedTuple):
    """At one place: the types that something later could close, and the silent words of use.

    ``on_top`` is what may be on top of the stack there, and ``on_top_then`` after a silent word.
    """

    closable: Set[int]
    silent: Choices | None
    on_top: Set[int]
    on_top_then: Set[int]


class Lookahead:
    """``targets`` are words with the adjoint of each target type, which end every reduction."""

    def __init__(
        self, contractions: Contractions, targets: Choices, silent: Sequence[Word]
    ) -> None:
        self.targets = targets
        self._contractions = contractions
        self._silent = [(word, [*map(contractions.number, word.type)]) for word in silent]
        cached = lru_cache(_CACHED)
        self._at, self._later = cached(self._ahead), cached(self._closable)
        self._pruned, self._closed_from = cached(self._prune), cached(self._closed_by_first)
        self._chains = lru_cache(2)(self._chained)
        self._pruned(-1)  # so that their neighbours are known from the start

    def along(self, lattice: Lattice) -> list[Ahead]:
        """What lies ahead of each token, and of the end."""
        # Types are numbered as they are met, and a new one may close an old one.
        neighbours = self._contractions.neighbours
        known = len(self._contractions)
        later = self.targets.types
        found = [self._at(self._later(later, known), self.targets.firsts, neighbours, known)]
        for options in reversed(lattice):
            firsts = 0
            for _, choices in options:
                later |= choices.types
                firsts |= choices.firsts
            found.append(self._at(self._later(later, known), firsts, neighbours, known))
        return found[::-1]

    def _closable(self, later: int, known: int) -> tuple[frozenset[int], int]:
        """What the types in ``later`` close, with the silent words that they make usable."""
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
        return frozenset(closable), mask_of(usable)

    def _ahead(
        self, later: tuple[frozenset[int], int], firsts: int, neighbours: Neighbours, known: int
    ) -> Ahead:
        closable, usable = later
        closes, then = self._contractions.closes, self._closed_from(firsts, neighbours, known)
        usable = mask_of(
            number
            for number, (_, kinds) in enumerate(self._silent)
            if usable >> number & 1 and (not kinds or closes[kinds[-1]] or kinds[-1] in then)
        )
        if not usable:
            return Ahead(closable, None, then, then)
        silent = self._pruned(usable)
        on_top = self._closed_from(firsts | silent.firsts, neighbours, known)
        return Ahead(closable, silent, on_top, then)

    def _closed_by_first(self, firsts: int, neighbours: Neighbours, known: int) -> frozenset[int]:
        """What can be closed under a word that begins with one of ``firsts``.

        That type closes it, or is itself closed, and then the type after its closer is in the same
        position. If the closer ends its word, any type may come next.
        """
        chains = self._chains(neighbours, known)
        reached = [kind for kind in range(known) if firsts >> kind & 1]
        for kind in reached:
            if kind == EDGE:
                return frozenset(range(EDGE, known))
            reached += chains[kind].difference(reached)
        return frozenset([EDGE]).union(*(self._contractions.closes[kind] for kind in reached))

    def _chained(self, neighbours: Neighbours, known: int) -> list[set[int]]:
        """For each type, the types that follow one that closes it."""
        chains: list[set[int]] = [set() for _ in range(known)]
        for closer, following in neighbours:
            for kind in self._contractions.closes[closer].intersection(range(known)):
                chains[kind].add(following)
        return chains

    def _prune(self, usable: int) -> Choices:
        words = (word for number, (word, _) in enumerate(self._silent) if usable >> number & 1)
        return Choices([(word, 0) for word in words], self._contractions)


def _may_reduce(kinds: list[int], closes: list[set[int]], closable: set[int]) -> bool:
    """Each type must close one before it, or be closed by one after it, in the word or beyond."""
    return all(
        closes[kind] or kind in closable or any(kind in closes[other] for other in kinds[i + 1 :])
        for i, kind in enumerate(kinds)
    )
