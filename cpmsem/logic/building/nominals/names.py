"""Proper names: the words that make one up, and the sort of thing that bears it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cpmsem.diagrams import Term
from cpmsem.logic.building.lexis import Lexis, values
from cpmsem.logic.building.nominals.shapes import core, owner_of
from cpmsem.logic.building.scribe import CONNECTIVES
from cpmsem.logic.graph import Concept


class Name(NamedTuple):
    """The wording of a name. Only a person goes by a part of one, as Anna Baker by "Baker"."""

    words: tuple[str, ...]
    has_short_forms: bool = False
    is_titled: bool = False

    def shares(self, other: Name) -> bool:
        return self.words[-1] == other.words[-1]

    def shortens(self, other: Name) -> bool:
        return other.has_short_forms and set(self.words) < set(other.words)

    def __str__(self) -> str:
        return " ".join(self.words)


class Bearer(NamedTuple):
    """What a name says of its bearer, and the sort that is only ``presumed`` of it."""

    name: Name
    concepts: tuple[Concept, ...]
    presumed: Concept | None
    is_proper: bool


def bearer(lexis: Lexis, name: Term, is_subject: bool) -> Bearer:
    """Its sort is the noun that the wiring quotes, or else comes from the name's traits."""
    words = sorted((term for term in name.walk() if term.box == "word"), key=lambda t: t.word)
    own = [lexis.concept(word) for word in words if not word.labels]
    quoted = [lexis.concept(word) for word in words if word.labels]
    numbers = [lexis.label(term) for term in name.walk() if term.box == "number"]
    spelled = " ".join([*(concept.lemma for concept in own), *numbers])
    traits = lexis.traits_of(spelled, "name")
    sorts = [Concept(noun, "n") for noun in values(traits, "sort")]
    presumed = [Concept(noun, "n") for noun in values(traits, "presumed")]
    is_acronym = any(lexis.word(word).text.isupper() for word in words)
    if len(own) <= 1 and quoted:
        sorts, presumed = quoted, []
    elif presumed and is_subject and not is_acronym:
        sorts = []
    else:
        presumed = []
    concept = own[0] if len(own) == 1 and own[0].sense else Concept(spelled, "name")
    if "ambiguous" in traits and (quoted or not sorts):
        # The taxonomy would take this Florence for the city.
        concept = Concept(spelled)
    wording = Name(tuple(spelled.split()), "short forms" in traits, "titled" in traits)
    return Bearer(wording, (*sorts, concept), next(iter(presumed), None), "indexical" not in traits)


def subject_names(tree: Term) -> frozenset[int]:
    """The positions of the names that are subjects, or the owners of subjects."""
    subjects = (t.args[0] for t in tree.walk() if t.box == "product" and t.role == "subject")
    return frozenset(position for subject in subjects for position in _names(subject))


def _names(phrase: Term) -> Iterator[int]:
    phrase = core(phrase)
    if phrase.box == "name":
        yield phrase.word
    elif phrase.box == "the" and (owner := owner_of(phrase.args[0])):
        yield from _names(owner)
    elif phrase.box in (*CONNECTIVES, "antecedent", "only", "group", "either", "each"):
        for part in phrase.args:
            yield from _names(part)
