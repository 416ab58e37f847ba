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
# Credit rises with the cosine. This share of it comes as a smooth step, from related words to
# near-synonyms, with this middle and this width.
_STEP, _MIDDLE, _WIDTH = 0.45, 0.5, 0.06
# Words that contrast are used alike, so their vectors lie close together. They keep only part of
# their credit: antonyms, words that exclude each other, and two kinds of one thing.
_OPPOSITE, _EXCLUSIVE, _SISTER = 0.1, 0.15, 0.45
# This much is kept by all but antonyms, so a cat is nearer to a dog than an idea is.
_SLIGHT = 0.15
# The credit for an order that holds in other senses is their chance, to this power.
_CHANCE_POWER = 0.12


def _for_cosine(cosine: float) -> float:
    if cosine <= 0:
        return 0.0
    step = 1 / (1 + exp((_MIDDLE - cosine) / _WIDTH))
    return MOST * (_STEP * step + (1 - _STEP) * cosine)


# Pairs of senses, each by its place among its word's.
_Places = tuple[tuple[int, int], ...]


class Usage(NamedTuple):
    """A word in the sense that was chosen for it, if it has any."""

    lemma: str
    pos: str
    sense: int | None


class _Relatives(NamedTuple):
    """Where each of a word's senses stands, those below any sense, and its opposites.

    Those below are the bits of an integer.
    """

    places: dict[int | str, int]
    below: dict[int | str, int]
    opposites: frozenset[int]


class Credit:
    """The share, from 0 to ``MOST``, of a wider word's constraints that a narrower one is granted.

    It rises with the cosine of their vectors, and with the chance of senses that are in order.
    """

    def __init__(self, lexicon: ConstraintLexicon) -> None:
        self._lexicon = lexicon
        self._likeness = lru_cache(CACHE_SIZE)(self._find_likeness)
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

    def _find_likeness(self, narrow: Usage, wide: Usage) -> tuple[float, _Places]:
        """The credit in the senses chosen, and the places of the senses that are in order."""
        credit = _for_cosine(float(np.vdot(self._row(narrow), self._row(wide)).real))
        if narrow.pos != wide.pos or narrow.sense is None or wide.sense is None:
            return credit, ()
        if weight := self._weighted(narrow.sense).get(wide.sense):
            return min(weight, MOST), ()
        ours, theirs = self._relatives(narrow[:2]), self._relatives(wide[:2])
        if not ours.opposites.isdisjoint(theirs.places):
            return _OPPOSITE * credit, ()
        shared = ours.below.keys() & theirs.places.keys()
        in_order = [
            (one, theirs.places[sense])
            for sense in shared
            for one in range(ours.below[sense].bit_length())
            if ours.below[sense] >> one & 1
        ]
        if credit > _SLIGHT and not in_order:
            credit -= _SLIGHT
            links = self._lexicon.links
            if self._lexicon.rules.excludes(narrow, wide):
                credit *= _EXCLUSIVE
            elif wide.pos != "v" and {*links(narrow.sense)} & {*links(wide.sense)}:
                credit *= _SISTER
            credit += _SLIGHT
        return credit, tuple(in_order)

    def _find_weighted(self, sense: int) -> dict[int | str, float]:
        """The senses that one reaches only by weighted links, each with its heaviest path."""
        constraints = self._lexicon.of_sense(sense)
        if all(each.share == 1 for each in constraints):
            return {}
        constraints = heaviest(constraints)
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
            rows = unit_rows(rows + sense_rows(vectors, taxonomy, [usage.sense]))
        row: np.ndarray = rows[0]
        return row

    def _find_relatives(self, word: Lexeme) -> _Relatives:
        lexicon, senses = self._lexicon, self._lexicon.chooser.senses(word)
        below: dict[int | str, int] = {}
        for place, sense in enumerate(senses):
            for source, _, share in lexicon.constraints(*word, sense):
                if share == 1:
                    below[source] = below.get(source, 0) | 1 << place
        opposites = (each for s in senses for each in lexicon.taxonomy.related(s, "antonym"))
        return _Relatives({s: place for place, s in enumerate(senses)}, below, frozenset(opposites))
