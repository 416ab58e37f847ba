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

    ``unless`` holds tags and lemmas. With a ``rank`` the trait is a scale, and its words stand on
    that step of it: "always" is above "often".
    """

    name: str
    pos: str
    lemmas: frozenset[str] = frozenset()
    tags: frozenset[str] = frozenset()
    unless: frozenset[str] = frozenset()
    rank: int = 0

    def fits(self, lemma: str, tags: frozenset[str]) -> bool:
        if lemma in self.lemmas:
            return True
        return (
            not self.tags.isdisjoint(tags)
            and lemma not in self.unless
            and self.unless.isdisjoint(tags)
        )


class Traits:
    """A grammar's traits. Called with a lemma and its part of speech, it names those that fit."""

    def __init__(self, traits: Sequence[Trait], properties: Properties | None) -> None:
        self._traits = traits
        self._of_pos = lru_cache(self._find_of_pos)
        self._properties = properties
        self._names = lru_cache(_CACHED_WORDS)(self._find)
        self.listed = lru_cache(self._listed)
        self.ranks = lru_cache(_CACHED_WORDS)(self._ranks)

    def __call__(self, lemma: str, pos: str) -> frozenset[str]:
        return self._names(lemma, pos)

    def _find(self, lemma: str, pos: str) -> frozenset[str]:
        tags = self._properties(lemma, pos) if self._properties else frozenset()
        own, prefixes = self._of_pos(pos)
        valued = [tag for tag in tags if tag.startswith(prefixes)] if prefixes else []
        return frozenset([trait.name for trait in own if trait.fits(lemma, tags)] + valued)

    def _find_of_pos(self, pos: str) -> tuple[list[Trait], tuple[str, ...]]:
        """A trait named "scale:" has values, and stands for each tag that begins so."""
        own = [trait for trait in self._traits if trait.pos == pos]
        return own, tuple({trait.name for trait in own if trait.name.endswith(":")})

    def _listed(self, name: str, pos: str) -> tuple[str, ...]:
        """The lemmas that are listed as having a trait."""
        fitting = (t for t in self._traits if (t.name, t.pos) == (name, pos))
        return tuple(lemma for trait in fitting for lemma in sorted(trait.lemmas))

    def _ranks(self, lemma: str, pos: str) -> tuple[tuple[str, int], ...]:
        """Each scale that a word is on, with its step."""
        steps = (t for t in self._of_pos(pos)[0] if t.rank and lemma in t.lemmas)
        return tuple((trait.name, trait.rank) for trait in steps)
