"""How far one word meets the constraints of another that it does not lie below."""

from __future__ import annotations

from functools import lru_cache
from math import exp
from typing import NamedTuple

import numpy as np

from cpmsem.lexicon.bundled import unit_rows
from cpmsem.lexicon.constraints import CACHE_SIZE, ConstraintLexicon, heaviest
from cpmsem.lexicon.senses import Lexeme, Shortfalls, sense_rows

# No near miss is an entailment, so some of a constraint is always left unmet.
MOST = 0.95
# The credit for a cosine of 1.
_SIMILAR = 0.9
# What is left of that between opposites, whose vectors lie close together.
_OPPOSITE = 0.2
# The credit for an order that holds in other senses is their chance, to this power.
_CHANCE_POWER = 0.15


class Usage(NamedTuple):
    """A word in the sense that was chosen for it, if it has any."""

    lemma: str
    pos: str
    sense: int | None


class _Relatives(NamedTuple):
    """Where each of a word's senses stands, those that lie below any sense, and its opposites."""

    places: dict[int | str, int]
    below: dict[int | str, list[int]]
    opposites: frozenset[int]


class Credit:
    """The share, from 0 to ``MOST``, of a wider word's constraints that a narrower one is granted.

    It rises with the cosine of their vectors, and with the chance of senses that are in order.
    """

    def __init__(self, lexicon: ConstraintLexicon) -> None:
        self._lexicon = lexicon
        self._likeness = lru_cache(4 * CACHE_SIZE)(self._find_likeness)
        self._weighted = lru_cache(CACHE_SIZE // 4)(self._find_weighted)
        self._row = lru_cache(CACHE_SIZE // 4)(self._find_row)
        self._relatives = lru_cache(CACHE_SIZE // 4)(self._find_relatives)

    def between(self, narrow: Usage, wide: Usage, shortfalls: Shortfalls) -> float:
        """``shortfalls`` score the senses of each word whose sense the user left open."""
        credit, in_order = self._likeness(narrow, wide)
        if in_order and narrow[:2] in shortfalls and wide[:2] in shortfalls:
            ours, theirs = shortfalls[narrow[:2]], shortfalls[wide[:2]]
            shortfall = min(ours[one] + theirs[other] for one, other in in_order)
            credit += (MOST - credit) * exp(-_CHANCE_POWER * shortfall)
        return credit

    def _find_likeness(self, narrow: Usage, wide: Usage) -> tuple[float, list[tuple[int, int]]]:
        """The credit in the senses chosen, and where the pairs of senses stand that are in order."""
        credit = _SIMILAR * max(float(np.vdot(self._row(narrow), self._row(wide)).real), 0.0)
        if narrow.pos != wide.pos or narrow.sense is None or wide.sense is None:
            return credit, []
        credit = max(credit, min(self._weighted(narrow.sense).get(wide.sense, 0.0), MOST))
        ours, theirs = self._relatives(narrow[:2]), self._relatives(wide[:2])
        if not ours.opposites.isdisjoint(theirs.places):
            return _OPPOSITE * credit, []
        shared = ours.below.keys() & theirs.places.keys()
        return credit, [(one, theirs.places[s]) for s in shared for one in ours.below[s]]

    def _find_weighted(self, sense: int) -> dict[int | str, float]:
        """The senses that one reaches only by weighted links, each with its heaviest path."""
        constraints = heaviest(self._lexicon.of_sense(sense))
        return {each.source: each.share for each in constraints if each.share < 1}

    def _find_row(self, usage: Usage) -> np.ndarray:
        """Halfway between the word's vector and its sense's. Tom has none: he is no tomcat."""
        vectors, taxonomy = self._lexicon.vectors, self._lexicon.taxonomy
        if vectors is None:
            return np.zeros(0)
        if usage.sense is None and usage.pos == "name":
            return np.zeros(vectors.dim)
        rows = unit_rows(vectors.rows([usage.lemma]))
        if usage.sense is not None:
            rows = unit_rows(rows + _SENSE * sense_rows(vectors, taxonomy, [usage.sense]))
        row: np.ndarray = rows[0]
        return row

    def _find_relatives(self, word: Lexeme) -> _Relatives:
        lexicon, senses = self._lexicon, self._lexicon.chooser.senses(word)
        below: dict[int | str, list[int]] = {}
        for place, sense in enumerate(senses):
            for constraint in lexicon.constraints(*word, sense):
                if constraint.share == 1:
                    below.setdefault(constraint.source, []).append(place)
        opposites = (each for s in senses for each in lexicon.taxonomy.related(s, "antonym"))
        return _Relatives({s: place for place, s in enumerate(senses)}, below, frozenset(opposites))


_SENSE = 1.0
