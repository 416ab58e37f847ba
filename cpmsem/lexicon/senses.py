"""Choosing the sense that each word keeps in both sentences of a pair."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from cpmsem.lexicon.constraints import ConstraintLexicon

Senses = dict[tuple[str, str], int]
# A lemma, its part of speech, and the sense that the user pinned, if any.
Use = tuple[str, str, str]

_LEAST_NARROW = 0.1
_LEAST_WIDE = 0.01
_LEAST_JOINT = 0.02


def choose_senses(
    lexicon: ConstraintLexicon, first: Sequence[Use], second: Sequence[Use]
) -> Senses:
    """Senses other than the first, where a word of one sentence is then a kind of one in the other.

    The likeliest related pairs are settled first. A pinned sense holds for the word everywhere.
    """
    chosen = {
        (lemma, pos): lexicon.taxonomy.synset(pinned)
        for lemma, pos, pinned in (*second, *first)
        if pinned
    }
    ours, theirs = {use[:2] for use in first}, {use[:2] for use in second}
    candidates = [
        (likelihood, one, sense, other, its_sense)
        for one, other in product(ours - theirs, theirs - ours)
        if one[1] == other[1]
        for likelihood, sense, its_sense in _related(lexicon, one[0], other[0], one[1])
    ]
    # Ties are broken by the words, so that a pair and its reverse get the same senses.
    candidates.sort(key=lambda each: (-each[0], sorted([each[1:3], each[3:]])))
    for _, one, sense, other, its_sense in candidates:
        if chosen.get(one, sense) == sense and chosen.get(other, its_sense) == its_sense:
            chosen[one], chosen[other] = sense, its_sense
    return chosen


@lru_cache(maxsize=16_384)
def _related(
    lexicon: ConstraintLexicon, one: str, other: str, pos: str
) -> tuple[tuple[float, int, int], ...]:
    """The believable pairs of senses of which one has all the other's constraints."""
    forward = _below(lexicon, one, other, pos)
    return (*forward, *((p, b, a) for p, a, b in _below(lexicon, other, one, pos)))


def _below(
    lexicon: ConstraintLexicon, narrow: str, wide: str, pos: str
) -> list[tuple[float, int, int]]:
    found = []
    for rank, (sense, share) in enumerate(lexicon.ranked(narrow, pos)):
        if rank and share < _LEAST_NARROW:
            continue
        constraints = lexicon.constraints(narrow, pos, sense)
        for its_rank, (its_sense, its_share) in enumerate(lexicon.ranked(wide, pos)):
            if lexicon.constraints(wide, pos, its_sense) <= constraints:
                found.append((share * its_share, sense, its_sense))
    return found
