"""Which English words exclude each other: antonyms, and kinds that nothing can be at once.

WordNet's sister terms will not do, since it files "pet" and "predator" beside the species. Nor will
its antonyms of nouns, since a parent is also a child.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from cpmsem.lexicon.taxonomy import Taxonomy

_NEGATIVE_PREFIXES = ("un", "non", "non-")
_ENDS = ("first", "last", "top", "bottom", "maximal", "minimal")
_PERSON, _HUMAN = "person.n.01", "homo.n.02"
# Nothing is of two kinds that stand in one row. People are animals, so those two share no row.
_THINGS = """plant.n.02 fungus.n.01 vehicle.n.01 furniture.n.01 building.n.01 clothing.n.01
    musical_instrument.n.01 publication.n.01 body_of_water.n.01 geological_formation.n.01
    celestial_body.n.01 beverage.n.01 baked_goods.n.01 rock.n.01"""
_PARTITIONS = [
    frozenset(row.split())
    for row in (
        f"{_PERSON} {_THINGS}",
        f"animal.n.01 {_THINGS}",
        f"{_PERSON} produce.n.01 vehicle.n.01 furniture.n.01 building.n.01",
        "animal.n.01 produce.n.01",
        "male.n.02 female.n.02",
        "car.n.01 truck.n.01 bicycle.n.01 motorcycle.n.01 vessel.n.02 aircraft.n.01 train.n.01",
        "table.n.02 seat.n.03 bed.n.01 lamp.n.02",
        "guitar.n.01 piano.n.01 violin.n.01 flute.n.01 drum.n.01 cornet.n.01 harp.n.01",
        "circle.n.01 triangle.n.01 quadrilateral.n.01 pentagon.n.03 hexagon.n.01",
    )
]


class Sense(NamedTuple):
    """A word in the sense that was chosen for it, or in none if the taxonomy lacks the word."""

    lemma: str
    pos: str
    synset: int | None


@lru_cache(maxsize=65_536)
def excludes(taxonomy: Taxonomy, one: Sense, other: Sense) -> bool:
    """Whether nothing can be both.

    >>> from cpmsem.lexicon import wordnet
    >>> dog, cat, pet = (Sense(w, "n", wordnet().senses(w, "n")[0]) for w in ("dog", "cat", "pet"))
    >>> excludes(wordnet(), dog, cat), excludes(wordnet(), dog, pet)
    (True, False)
    """
    if one.pos != other.pos or one.lemma == other.lemma:
        return False
    if one.pos != "n":
        if _is_extreme(taxonomy, one) or _is_extreme(taxonomy, other):
            return False
        return _opposes(taxonomy, one, other) or _opposes(taxonomy, other, one)
    if one.synset is None or other.synset is None:
        return False
    first, second = _lineage(taxonomy, one.synset), _lineage(taxonomy, other.synset)
    if one.synset in second or other.synset in first:
        return False
    ours, theirs = _kinds(taxonomy, one.synset), _kinds(taxonomy, other.synset)
    if any(row & (ours - theirs) and row & (theirs - ours) for row in _PARTITIONS):
        return True
    taxa, others = _taxa(taxonomy, one.synset), _taxa(taxonomy, other.synset)
    return bool(taxa - others) and bool(others - taxa)


def _is_extreme(taxonomy: Taxonomy, word: Sense) -> bool:
    """Whether a word names an end of a series. An only child is the first and the last."""
    if any(form == "superlative" for _, _, form in taxonomy.analyses(word.lemma)):
        return True
    heads = () if word.synset is None else (word.synset, *taxonomy.related(word.synset, "head"))
    return any(taxonomy.lemmas(head)[0] in _ENDS for head in heads)


def _opposes(taxonomy: Taxonomy, one: Sense, other: Sense) -> bool:
    if one.pos == "a" and one.lemma in [prefix + other.lemma for prefix in _NEGATIVE_PREFIXES]:
        return True
    if one.synset is None or other.synset is None:
        return False
    # What is huge is large, and so is not tiny. But to sprint is not to do the opposite of walking.
    heads = [taxonomy.related(synset, "head") or (synset,) for synset in (one.synset, other.synset)]
    opposites = {each for head in heads[0] for each in taxonomy.related(head, "antonym")}
    return not opposites.isdisjoint(heads[1]) or any(
        other.lemma == taxonomy.lemmas(opposite)[0] for opposite in opposites
    )


@lru_cache(maxsize=16_384)
def _lineage(taxonomy: Taxonomy, synset: int) -> frozenset[int]:
    found, pending = {synset}, [synset]
    while pending:
        above = set(taxonomy.related(pending.pop(), "hypernym")) - found
        found |= above
        pending += above
    return frozenset(found)


@lru_cache(maxsize=16_384)
def _kinds(taxonomy: Taxonomy, synset: int) -> frozenset[str]:
    return frozenset(map(taxonomy.name, _lineage(taxonomy, synset)))


@lru_cache(maxsize=16_384)
def _taxa(taxonomy: Taxonomy, synset: int) -> frozenset[int]:
    """The species, genera and so on that a living thing belongs to. They form a tree."""
    kinds = _kinds(taxonomy, synset)
    if _PERSON in kinds and taxonomy.senses("homo", "n"):
        synset = taxonomy.synset(_HUMAN)
    elif "animal.n.01" not in kinds and "plant.n.02" not in kinds:
        return frozenset()
    return frozenset(each for each in _lineage(taxonomy, synset) if _is_taxon(taxonomy, each))


def _is_taxon(taxonomy: Taxonomy, synset: int) -> bool:
    groups = taxonomy.related(synset, "member_holonym")
    return any("taxonomic_group.n.01" in _kinds(taxonomy, group) for group in groups)
