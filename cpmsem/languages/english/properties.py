"""What a taxonomy knows of a word's meaning, as the tags from which a grammar draws traits.

docs/inferences.md lists the tags. Most describe the word's first sense.
"""

from collections.abc import Iterator
from functools import lru_cache

from cpmsem.languages.english.nominals import nominal_tags
from cpmsem.lexicon.taxonomy import Taxonomy

_CACHED_SENSES = 20_000
_WIDER = ("hypernym", "instance_hypernym", "head")
# A verb and the noun made from it share at least so many letters.
_STEM = 4
_INTRANSITIVE = {1, 2, 4, 22}
_NOUNS_OF_ADJECTIVES = ("attribute", "derivation", "pertainym")


def properties(taxonomy: Taxonomy, lemma: str, pos: str) -> frozenset[str]:
    """The tags of a lemma in a part of speech.

    >>> from cpmsem.lexicon import wordnet
    >>> {"known", "noun.animal", "below:dog.n.01"} <= properties(wordnet(), "poodle", "n")
    True
    >>> "gloss:manner" in properties(wordnet(), "softly", "r")
    True
    """
    senses, nominal = taxonomy.senses(lemma, pos), frozenset(nominal_tags(taxonomy, lemma, pos))
    if not senses:
        return nominal.union(_of_unlisted(taxonomy, lemma, pos))
    # WordNet's first "crane" is a writer.
    first = next((sense for sense in senses if not taxonomy.is_instance(sense)), senses[0])
    tags = {"known", *nominal, *_of_sense(taxonomy, first)}
    kinds = {*map(taxonomy.lexfile, senses)}.union(_lineage(taxonomy, *senses))
    tags.update([f"any:{name}" for name in kinds])
    if taxonomy.is_instance(senses[0]):
        tags.update(["instance", *(f"instance:{name}" for name in _lineage(taxonomy, senses[0]))])
        tags.update(f"within:{name}" for name in _surroundings(taxonomy, senses[0]))
    if pos == "v":
        tags.update(_of_verb(taxonomy, lemma, first))
    elif pos == "n" and taxonomy.lexfile(first) == "noun.act":
        related = (s for s in taxonomy.related(first, "derivation") if taxonomy.pos(s) == "v")
        verbs = (verb for sense in related for verb in taxonomy.lemmas(sense))
        tags.update(f"deed:{verb}" for verb in verbs if verb[:_STEM] == lemma[:_STEM])
    elif pos == "a":
        tags.update(_of_adjective(taxonomy, first))
    elif pos == "r":
        for adjective in taxonomy.related(first, "pertainym"):
            tags.update(["derived", *_of_sense(taxonomy, adjective)])
    return frozenset(tags)


def _of_sense(taxonomy: Taxonomy, sense: int) -> Iterator[str]:
    yield taxonomy.lexfile(sense)
    yield from (f"below:{name}" for name in _lineage(taxonomy, sense))
    yield from (f"gloss:{cue}" for cue in taxonomy.cues(sense))


def _surroundings(taxonomy: Taxonomy, place: int) -> Iterator[str]:
    """The names of the places that hold all of this one."""
    if taxonomy.lexfile(place) == "noun.location":
        for whole in _wholes(taxonomy, place):
            names = taxonomy.lemmas(whole)
            yield from (name for name in names if taxonomy.senses(name, "n")[0] == whole)


def _wholes(taxonomy: Taxonomy, part: int) -> set[int]:
    """What straddles a border lies only in what holds both sides."""
    sides = [{side, *_wholes(taxonomy, side)} for side in taxonomy.related(part, "part_holonym")]
    return set.intersection(*sides) if sides else set()


def _of_verb(taxonomy: Taxonomy, lemma: str, first: int) -> Iterator[str]:
    yield from (f"frame:{number}" for number in taxonomy.frames(lemma))
    yield from (f"first frame:{number}" for number in taxonomy.sense_frames(first))
    if " " in lemma:
        yield f"ending:{lemma.partition(' ')[2]}"
    for effect in taxonomy.related(first, "cause"):
        if taxonomy.sense_frames(effect) <= _INTRANSITIVE and lemma not in taxonomy.lemmas(effect):
            yield f"causes:{taxonomy.lemmas(effect)[0]}"
    causers = (s for s in taxonomy.senses(lemma, "v") if taxonomy.related(s, "cause"))
    if any(lemma in taxonomy.lemmas(e) for s in causers for e in taxonomy.related(s, "cause")):
        yield "causes itself"


def _of_adjective(taxonomy: Taxonomy, first: int) -> Iterator[str]:
    if taxonomy.related(first, "antonym"):
        yield "opposed"
    for sense in (first, *taxonomy.related(first, "head")):
        for opposite in taxonomy.related(sense, "antonym"):
            yield f"antonym:{taxonomy.lemmas(opposite)[0]}"
        for relation in _NOUNS_OF_ADJECTIVES:
            for noun in taxonomy.related(sense, relation):
                yield f"of:{taxonomy.lexfile(noun)}"
                yield from (f"of:{name}" for name in _lineage(taxonomy, noun))


def _of_unlisted(taxonomy: Taxonomy, lemma: str, pos: str) -> Iterator[str]:
    """What its parts show of a word that is not listed, as "taller" and "red-haired" are not."""
    for base, part, form in taxonomy.analyses(lemma):
        if part == pos and form in ("comparative", "superlative"):
            yield from ("degree", *properties(taxonomy, base, pos))
    if "-" in lemma:
        yield from ("hyphenated", f"prefix:{lemma.partition('-')[0]}")
        # "haired", "eyed" and "legged" are made from nouns.
        last = lemma.rpartition("-")[2]
        stems = (last[:-2], last[:-1], last[:-3]) if last.endswith("ed") else (last,)
        if any(taxonomy.senses(stem, "n") for stem in stems):
            yield "suffix:noun"
    elif pos == "v" and " " in lemma:
        # A particle that makes no idiom only narrows its verb.
        yield from properties(taxonomy, lemma.partition(" ")[0], pos) - {"known"}


def _lineage(taxonomy: Taxonomy, *senses: int) -> Iterator[str]:
    """The names of some senses and of all above them."""
    found = [*senses]
    for narrow in found:
        name, wider = _named_step(taxonomy, narrow)
        found += [each for each in wider if each not in found]
        yield name


@lru_cache(_CACHED_SENSES)
def _named_step(taxonomy: Taxonomy, sense: int) -> tuple[str, tuple[int, ...]]:
    """A sense's name, and the senses one step above it."""
    wider = (each for way in _WIDER for each in taxonomy.related(sense, way))
    return taxonomy.name(sense), tuple(wider)
