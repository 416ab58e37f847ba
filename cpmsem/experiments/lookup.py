"""Hyponymy read straight from a taxonomy: the ground truth of the sets, and a baseline."""

from functools import lru_cache

from cpmsem.experiments.phrases import PhrasePair, PhraseWord
from cpmsem.lexicon import Taxonomy


@lru_cache(maxsize=4096)
def _above(taxonomy: Taxonomy, lemma: str, pos: str) -> frozenset[int]:
    found: set[int] = set()
    level = set(taxonomy.senses(lemma, pos))
    while level:
        found |= level
        level = {up for sense in level for up in taxonomy.related(sense, "hypernym")} - found
    return frozenset(found)


def is_below(taxonomy: Taxonomy, narrow: PhraseWord, wide: PhraseWord) -> bool:
    """Whether some sense of one word is a sense of the other, or a hyponym of one."""
    senses = taxonomy.senses(wide.lemma, wide.pos)
    return narrow == wide or not _above(taxonomy, narrow.lemma, narrow.pos).isdisjoint(senses)


def share_below(taxonomy: Taxonomy, pair: PhrasePair) -> float:
    """The share of the premise's words that lie below the hypothesis's word in the same role."""
    found = [is_below(taxonomy, *two) for two in zip(pair[0].terms, pair[1].terms, strict=True)]
    return sum(found) / len(found)


def uses(taxonomy: Taxonomy, lemma: str, sense: int) -> int:
    """How often a word is tagged in one sense."""
    pos = taxonomy.pos(sense)
    return taxonomy.counts(lemma, pos)[taxonomy.senses(lemma, pos).index(sense)]
