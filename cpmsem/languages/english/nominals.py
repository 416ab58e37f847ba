"""Tags for what noun phrases need to know: whose a name is, and which scale an adjective is on."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from cpmsem.lexicon.taxonomy import Taxonomy

_TITLES = frozenset(
    ["mr", "mrs", "ms", "miss", "dr", "doctor", "prof", "professor", "sir", "lady", "lord", "aunt"]
) | {"uncle", "president", "senator", "captain", "king", "queen", "judge", "reverend", "madam"}
_SEX_OF_TITLE = dict.fromkeys(["mr", "sir", "lord", "uncle", "king"], "male") | dict.fromkeys(
    ["mrs", "ms", "miss", "lady", "aunt", "queen", "madam"], "female"
)
# The first or last words of the names of places, as in "Lake Erie" and "Marshall Islands".
_PLACE_WORDS = frozenset(
    ["island", "islands", "city", "republic", "kingdom", "county", "lake", "mount", "river"]
) | {"beach", "valley", "springs", "falls", "heights", "street", "bay", "port", "fort", "town"}
_LANDS = ("country.n.02", "state.n.01", "continent.n.01", "national_capital.n.01")
_PLACE_FIELDS = ("noun.location", "noun.object")


class GivenName(NamedTuple):
    sex: str
    is_common: bool


@cache
def given_names() -> dict[str, GivenName]:
    found: dict[str, GivenName] = {}
    sex = ""
    text = files(__package__).joinpath("data/given_names.txt").read_text(encoding="utf-8")
    for line in text.splitlines():
        if line.startswith("["):
            sex = line.strip("[]")
        elif not line.startswith("#"):
            found |= {name.rstrip("*"): GivenName(sex, name[-1] == "*") for name in line.split()}
    return found


def nominal_tags(taxonomy: Taxonomy, lemma: str, pos: str) -> Iterator[str]:
    """The tags of a name, or those of an adjective or adverb that can be compared.

    >>> from cpmsem.lexicon import wordnet
    >>> sorted(nominal_tags(wordnet(), "mr baker", "name"))
    ['name:full', 'name:male', 'name:person', 'name:titled']
    >>> sorted(nominal_tags(wordnet(), "taller", "a"))
    ['converse:short', 'positive:tall', 'scale:tall']
    """
    if pos == "name" and lemma:
        yield from _of_name(taxonomy, lemma)
    elif pos in ("a", "r"):
        yield from _of_quality(taxonomy, lemma, pos)


def _of_name(taxonomy: Taxonomy, name: str) -> Iterator[str]:
    first, *rest = words = name.split()
    spellings = (name, name.replace("&", "and"), f"{name}s", name.rpartition(" the ")[2])
    senses = [
        sense
        for spelling in spellings
        for sense in taxonomy.senses(spelling, "n")
        if taxonomy.is_capitalised(spelling, sense)
    ]
    places = [s for s in senses if taxonomy.is_instance(s) and taxonomy.lexfile(s) in _PLACE_FIELDS]
    is_land = any(_is_land(taxonomy, sense) for sense in places)
    given = given_names().get(first)
    is_place = is_land or (bool(places) and places[0] == senses[0])
    # "a Roman" and "an ATV" are common nouns, but "a Jaguar" is no jaguar.
    is_unknown = not rest and not taxonomy.senses(name, "n")
    if is_unknown or (senses and not taxonomy.is_instance(senses[0])):
        yield "name:kind"
    if rest and (is_place or {first, words[-1]} & _PLACE_WORDS):
        yield "name:place"
    elif rest and first in _TITLES:
        sex = _SEX_OF_TITLE.get(first, "either")
        yield from ("name:person", "name:full", "name:titled", f"name:{sex}")
    elif rest and given and not {"&", "of"} & {*words}:
        yield from ("name:person", "name:full", f"name:{given.sex}")
    elif is_place and given and given.is_common:
        yield from ("name:ambiguous", f"name:{given.sex}", *(["name:place"] if is_land else []))
    elif is_place and _is_also_a_person(taxonomy, name):
        yield from ("name:ambiguous", "name:place")
    elif is_place:
        yield "name:place"
    elif senses and not (given and given.is_common):
        # Einstein is a person, but so is the first Ford that WordNet knows.
        yield "name:unlisted" if taxonomy.lexfile(senses[0]) == "noun.person" else "name:thing"
    elif given and not rest:
        yield from ("name:person" if given.is_common else "name:unlisted", f"name:{given.sex}")
    elif not rest:
        yield "name:unlisted"


def _is_also_a_person(taxonomy: Taxonomy, name: str) -> bool:
    """Whether the name of a place is attested as a person's, as "Washington" is."""
    counted = zip(taxonomy.senses(name, "n"), taxonomy.counts(name, "n"), strict=True)
    return any(count and taxonomy.lexfile(sense) == "noun.person" for sense, count in counted)


def _is_land(taxonomy: Taxonomy, place: int) -> bool:
    kinds = taxonomy.related(place, "instance_hypernym")
    wider = (each for kind in kinds for each in (kind, *taxonomy.related(kind, "hypernym")))
    return any(taxonomy.name(kind) in _LANDS for kind in wider)


def _of_quality(taxonomy: Taxonomy, lemma: str, pos: str) -> Iterator[str]:
    """An adverb such as "earlier" is on the scale of the adjective that is spelled like it."""
    analyses = taxonomy.analyses(lemma)
    pos = "a" if any(part == "a" for _, part, _ in analyses) else pos
    positives = (
        base
        for base, part, form in analyses
        if part == pos and form in ("comparative", "superlative")
    )
    positive = max(positives, key=lambda base: sum(taxonomy.counts(base, pos)), default=lemma)
    if (sense := _scalar_sense(taxonomy, positive, pos)) is None:
        return
    # A scale is named after its sense, so that "bigger" and "larger" share one.
    yield from (f"scale:{taxonomy.lemmas(sense)[0]}", f"positive:{positive}")
    # "early" is opposed to "middle" too, but the converse is the commoner word.
    opposites = [taxonomy.lemmas(each)[0] for each in taxonomy.related(sense, "antonym")]
    if opposites:
        yield f"converse:{max(opposites, key=lambda word: sum(taxonomy.counts(word, pos)))}"


def _scalar_sense(taxonomy: Taxonomy, lemma: str, pos: str) -> int | None:
    """The first sense, or the second if only that has an opposite: "poor" is first "pitiable"."""
    senses = taxonomy.senses(lemma, pos)[:2]
    opposed = (sense for sense in senses if taxonomy.related(sense, "antonym"))
    return next(opposed, senses[0] if senses else None)
