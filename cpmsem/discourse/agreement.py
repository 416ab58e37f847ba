"""Agreement in gender and number, from the traits that a grammar gives its nouns and names.

A noun has the trait of each gender that it takes, and ``rarely masculine`` or ``rarely plural``
for a pronoun that it takes at a pinch, as "dog" takes "he" and "committee" takes "they".
"""

from __future__ import annotations

from collections.abc import Iterable

from cpmsem.diagrams.phrases import JUNCTIONS
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.passage import Wording
from cpmsem.discourse.phrases import determiner, is_disjunction, spine

PERSONAL = ("masculine", "feminine")
NEUTER, PLURAL = "neuter", "plural"
GENDERS = (*PERSONAL, NEUTER)
UNSURE, RARE = 1, 6
# What it costs to take a name that is not known for the name of a thing.
NAMED_THING = 5
# The gender that follows from what a name's traits say of its bearer.
_BEARERS = {"male": "masculine", "female": "feminine", "place": NEUTER}

# What each kind of pronoun costs: a gender for one in the singular, or "plural".
Agreement = dict[str, int]


def of_traits(traits: Iterable[str]) -> Agreement:
    traits = set(traits)
    usual = [gender for gender in GENDERS if gender in traits]
    rare = {kind: RARE for kind in (*GENDERS, PLURAL) if f"rarely {kind}" in traits}
    return rare | dict.fromkeys(usual, UNSURE * (len(usual) > 1))


def of_phrase(phrase: Node, wording: Wording) -> Agreement:
    head, outer = spine(phrase)[-1], determiner(phrase)
    if head.box == "name":
        return of_name(head, wording)
    if head.box in JUNCTIONS:
        return of_phrase(head.args[0], wording) if is_disjunction(head) else {PLURAL: 0}
    if outer and outer.role == "value" and head.is_empty:
        # No pronoun takes up a mere number, as in "1990" or "two hours".
        return {}
    if outer and outer.box == "count" and outer.role != "value":
        numbers = [wording.role(each) for each in outer.args[0].walk() if each.box == "number"]
        return of_one(head, wording) if numbers == ["1"] else {PLURAL: 0}
    if outer and "singular" in wording.traits_of(wording.word(outer).lemma, "determiner"):
        return of_one(head, wording)
    return {PLURAL: 0} if head.box == "pronoun" else of_noun(head, wording)


def of_noun(head: Node, wording: Wording) -> Agreement:
    if head.box != "word":
        return {NEUTER: 0}
    if wording.word(head).form == PLURAL or PLURAL in wording.traits(head):
        return {PLURAL: 0}
    return of_one(head, wording)


def of_one(head: Node, wording: Wording) -> Agreement:
    """The agreement of one of the things that a noun describes, as in "one of the dogs"."""
    known = of_traits(wording.traits(head)) if head.box == "word" else {}
    return known or dict.fromkeys(GENDERS, UNSURE)


def of_name(name: Node, wording: Wording) -> Agreement:
    """The first of a name's words that is known decides, as "Mrs" and "Anna" do."""
    nodes = sorted((each for each in name.walk() if each.box == "word"), key=lambda n: n.word)
    spoken = [node for node in nodes if not node.labels]
    for node in (*spoken, *nodes):
        if known := of_traits(_BEARERS.get(trait, trait) for trait in wording.traits(node)):
            return known
    if any("time" in wording.traits_of(wording.word(node).lemma, "n") for node in spoken):
        return {NEUTER: RARE}
    if any(len(text) > 1 and text.isupper() for text in (wording.text(n.word) for n in spoken)):
        # An acronym names a firm or a thing.
        return {NEUTER: NAMED_THING, PLURAL: NAMED_THING - UNSURE}
    return {NEUTER: NAMED_THING, PLURAL: NAMED_THING + UNSURE} | dict.fromkeys(PERSONAL, UNSURE)


def kind_of(pronoun: Node) -> str:
    """The gender or the number that a pronoun asks for. One of the speaker or hearer has none."""
    return next((label for label in pronoun.labels if label in (*GENDERS, PLURAL)), "")


def is_personal(agreement: Agreement) -> bool:
    return any(agreement.get(gender, RARE) <= UNSURE for gender in PERSONAL)


def names_people(phrase: Node, wording: Wording) -> bool:
    head = spine(phrase)[-1]
    if head.box == "pronoun":
        return kind_of(head) != NEUTER
    return is_personal(of_name(head, wording) if head.box == "name" else of_one(head, wording))


def both(first: Agreement, second: Agreement) -> Agreement:
    """What two descriptions of one thing allow. If they allow nothing, what the first does."""
    return {kind: second[kind] for kind in first if kind in second} or first


def is_sure(agreement: Agreement) -> bool:
    return 0 in agreement.values()
