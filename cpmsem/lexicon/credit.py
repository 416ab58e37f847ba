"""How far one word meets the constraints of another that it does not lie below."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cpmsem.lexicon.bundled import unit_rows
from cpmsem.lexicon.constraints import CACHE_SIZE, ConstraintLexicon, heaviest
from cpmsem.lexicon.senses import Lexeme, sense_rows

# No near miss is an entailment, so some of a constraint is always left unmet.
MOST = 0.95
# The credit for a cosine of 1, and the cosine up to which vectors are unrelated.
_SIMILAR, _UNRELATED = 0.9, 0.0
# The credit of a word that lies below another only in senses that are very unlikely.
_OTHER_SENSE = 0.6
# What is left of the credit for similarity between opposites, whose vectors lie close together.
_OPPOSITE = 0.2


class Usage(NamedTuple):
    """A word in the sense that was chosen for it, if it has any. The user may have pinned it."""

    lemma: str
    pos: str
    sense: int | None
    is_pinned: bool = False


class _Relatives(NamedTuple):
    """A word's senses, and all that lie above any of them, each with its chance; its opposites."""

    senses: dict[int, float]
    above: dict[int | str, float]
    opposites: frozenset[int]


class Credit:
    """The share, from 0 to ``MOST``, of a wider word's constraints that a narrower word is granted.

    It rises with the cosine of their vectors. It is high if the order holds in other senses.
    """

    def __init__(self, lexicon: ConstraintLexicon) -> None:
        self._lexicon = lexicon
        self.between = lru_cache(4 * CACHE_SIZE)(self._between)
        self._weighted = lru_cache(CACHE_SIZE // 4)(self._find_weighted)
        self._row = lru_cache(CACHE_SIZE // 4)(self._find_row)
        self._relatives = lru_cache(CACHE_SIZE // 4)(self._find_relatives)

    def _between(self, narrow: Usage, wide: Usage) -> float:
        cosine = float(np.vdot(self._row(narrow), self._row(wide)).real)
        credit = _SIMILAR * max(cosine - _UNRELATED, 0) / (1 - _UNRELATED)
        if narrow.pos != wide.pos or narrow.sense is None or wide.sense is None:
            return credit
        if links := self._weighted(narrow.sense):
            credit = max(credit, min(links.get(wide.sense, 0.0), MOST))
        ours, theirs = self._relatives(narrow[:2]), self._relatives(wide[:2])
        if not ours.opposites.isdisjoint(theirs.senses):
            return _OPPOSITE * credit
        shared = ours.above.keys() & theirs.senses.keys()
        if shared and not (narrow.is_pinned or wide.is_pinned):
            chance = max(ours.above[sense] * theirs.senses[sense] for sense in shared)
            credit += (MOST - credit) * (_OTHER_SENSE + (1 - _OTHER_SENSE) * chance**0.25)
        return credit

    def _find_weighted(self, sense: int) -> dict[int | str, float]:
        """The senses that one reaches only by weighted links, each with its heaviest path."""
        constraints = heaviest(self._lexicon.of_sense(sense))
        return {each.source: each.share for each in constraints if each.share < 1}

    def _find_row(self, usage: Usage) -> np.ndarray:
        """Halfway between the word's vector and its sense's. Tom is not near a tomcat."""
        vectors, taxonomy = self._lexicon.vectors, self._lexicon.taxonomy
        if vectors is None:
            return np.zeros(0)
        if usage.sense is None and usage.pos == "name":
            return np.zeros(vectors.dim)
        row = unit_rows(vectors.rows([usage.lemma]))
        if usage.sense is not None:
            row = unit_rows(row + _SENSE * sense_rows(vectors, taxonomy, [usage.sense]))
        found: np.ndarray = row[0]
        return found

    def _find_relatives(self, word: Lexeme) -> _Relatives:
        related, chances = self._lexicon.taxonomy.related, self._lexicon.chooser.chances(word)
        above: dict[int | str, float] = {}
        for sense, chance in sorted(chances.items(), key=lambda each: each[1]):
            constraints = self._lexicon.of_sense(sense)
            above |= {each.source: chance for each in constraints if each.share == 1}
        opposites = frozenset(other for sense in chances for other in related(sense, "antonym"))
        return _Relatives(chances, above, opposites)


_SENSE = 1.0
