"""Choosing the sense that each word keeps in both sentences of a pair."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from cpmsem.lexicon.constraints import ConstraintLexicon, Constraints

Senses = dict[tuple[str, str], int]
# A lemma, its part of speech, and the sense that the user pinned, if any.
Use = tuple[str, str, str]

# What a sense other than the narrower word's first needs: its own share of that word's uses, and
# the product of that share with the wider sense's. Verbs have many more senses, and need more.
_LEAST_SHARES = {"v": (0.1, 0.05)}
_LEAST_OTHERWISE = (0.05, 0.01)
# With fewer tagged uses than this, the order of a word's senses says little.
_RARE = 10
# Tagged uses from which a word counts as an everyday one.
_EVERYDAY = 60


def choose_senses(
    lexicon: ConstraintLexicon, first: Sequence[Use], second: Sequence[Use]
) -> Senses:
    """Senses other than the first, where a word of one sentence is then a kind of one in the other.

    Words in which the sentences differ are settled first, the likeliest pairs before the others.
    A pinned sense holds for the word everywhere.
    """
    chosen = {
        (lemma, pos): lexicon.taxonomy.synset(pinned)
        for lemma, pos, pinned in (*second, *first)
        if pinned
    }
    ours, theirs = {use[:2] for use in first}, {use[:2] for use in second}
    changed = ours ^ theirs
    candidates = [
        ((one in changed) + (other in changed) + likelihood, one, sense, other, its_sense)
        for one, other in product(ours, theirs)
        if one[1] == other[1]
        and one != other
        and (one in changed or other in changed or not changed)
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
    pairs = _pairs_in_order(lexicon, narrow, wide, pos)
    if not pairs or _contrast(lexicon, narrow, wide, pos):
        return []
    first, its_first = lexicon.ranked(narrow, pos)[0][0], lexicon.ranked(wide, pos)[0][0]
    is_rare = sum(lexicon.taxonomy.counts(narrow, pos)) < _RARE
    least, least_joint = _LEAST_SHARES.get(pos, _LEAST_OTHERWISE)
    return [
        (share * its_share, sense, its_sense)
        for sense, share, its_sense, its_share in pairs
        if sense == first
        or (is_rare and its_sense == its_first)
        or (share >= least and share * its_share >= least_joint)
    ]


def could_be_below(lexicon: ConstraintLexicon, narrow: str, wide: str, pos: str) -> bool:
    """Whether one word lies below the other in any senses at all, however rare."""
    return narrow != wide and bool(_pairs_in_order(lexicon, narrow, wide, pos))


@lru_cache(maxsize=16_384)
def _pairs_in_order(
    lexicon: ConstraintLexicon, narrow: str, wide: str, pos: str
) -> tuple[tuple[int, float, int, float], ...]:
    wider = _constrained(lexicon, wide, pos)
    return tuple(
        (sense, share, its_sense, its_share)
        for sense, share, constraints in _constrained(lexicon, narrow, pos)
        for its_sense, its_share, its_constraints in wider
        if its_constraints <= constraints
    )


@lru_cache(maxsize=16_384)
def _constrained(
    lexicon: ConstraintLexicon, lemma: str, pos: str
) -> tuple[tuple[int, float, Constraints], ...]:
    ranked = lexicon.ranked(lemma, pos)
    return tuple((sense, share, lexicon.constraints(lemma, pos, sense)) for sense, share in ranked)


def _contrast(lexicon: ConstraintLexicon, narrow: str, wide: str, pos: str) -> bool:
    """Whether two everyday words are first of all different kinds of one thing.

    A boy and a man are kinds of male, so a speaker who says one and not the other means the
    difference, though "boy" can also be said of a man.
    """
    taxonomy = lexicon.taxonomy
    if min(sum(taxonomy.counts(word, pos)) for word in (narrow, wide)) < _EVERYDAY:
        return False
    (first, _), (its_first, _) = lexicon.ranked(narrow, pos)[0], lexicon.ranked(wide, pos)[0]
    own = lexicon.constraints(narrow, pos, first)
    parents = map(taxonomy.name, taxonomy.related(its_first, "hypernym"))
    return taxonomy.name(its_first) not in own and not own.isdisjoint(parents)
