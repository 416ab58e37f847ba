"""Traits: what a word's meaning allows, in whichever frame or form the word is used."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

_CACHED_WORDS = 20_000

# What a language pack knows of a lemma in a part of speech, as tags such as "verb.motion".
Properties = Callable[[str, str], frozenset[str]]


@dataclass(frozen=True)
class Trait:
    """Words of ``pos`` have it if they are listed, or have one of ``tags`` and none of ``unless``.

    ``unless`` holds tags and lemmas.
    """

    name: str
    pos: str
    lemmas: frozenset[str] = frozenset()
    tags: frozenset[str] = frozenset()
    unless: frozenset[str] = frozenset()

    def fits(self, lemma: str, tags: frozenset[str]) -> bool:
        if lemma in self.lemmas:
            return True
        return bool(self.tags & tags) and self.unless.isdisjoint({lemma, *tags})


def trait_finder(
    traits: Sequence[Trait], properties: Properties | None
) -> Callable[[str, str], frozenset[str]]:
    """A function from a lemma and its part of speech to the names of its traits."""

    @lru_cache(_CACHED_WORDS)
    def traits_of(lemma: str, pos: str) -> frozenset[str]:
        tags = properties(lemma, pos) if properties else frozenset()
        return frozenset(t.name for t in traits if t.pos == pos and t.fits(lemma, tags))

    return traits_of
