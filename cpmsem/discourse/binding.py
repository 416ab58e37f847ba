"""What the syntax round a pronoun rules out: binding theory, and subjects that mean nothing."""

from __future__ import annotations

from collections.abc import Iterator

from cpmsem.discourse.agreement import NEUTER, kind_of
from cpmsem.discourse.mentions import Kind, Mention, Place
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.passage import Wording
from cpmsem.discourse.phrases import is_link, is_nominal, is_subject
from cpmsem.discourse.predicates import backbone
from cpmsem.discourse.record import DiscourseRecord

REFLEXIVE, OBLIQUE = "reflexive", "oblique"


def apart(pronoun: Node, place: Place, record: DiscourseRecord) -> frozenset[Mention]:
    """The referents that a plain pronoun cannot mean, with the members of any that is a group."""
    found = [each for each in _disjoint(pronoun, place, record) if each]
    return frozenset(m.referent for each in found for m in (each, *each.referent.members))


def _disjoint(pronoun: Node, place: Place, record: DiscourseRecord) -> Iterator[Mention | None]:
    parent, wording = pronoun.parent, record.wording
    assert parent is not None
    if place.arguments is not None and not _links_by(parent, "place", wording):
        # Principle B: "Tom saw him".
        yield from (place.subject, *place.arguments)
    if is_subject(pronoun):
        if OBLIQUE in pronoun.labels:
            # "Tom wants him to leave"
            yield place.subject
        # Principle C: "he thanked Bob".
        yield from (record.known(n) for n in parent.args[1].walk() if n.box in ("name", "the"))
    for outer in pronoun.ancestors():
        if outer.is_product("subject"):
            break
        if _links_by(outer, "argument", wording):
            # i-within-i: "a friend of his brother".
            yield from (noun for noun in place.commanders[-1:] if not noun.is_complete)


def _links_by(node: Node, trait: str, wording: Wording) -> bool:
    return is_link(node) and trait in wording.traits_of(wording.role(node), "role")


def is_only_supposed(antecedent: Mention, pronoun: Node, wording: Wording) -> bool:
    """Whether a pronoun goes on supposing what was wanted: "Tom wants a cat. It must be black".

    In a plain claim, such as "it is black", the pronoun shows that there is such a thing.
    """
    governors = antecedent.node.ancestors() if antecedent.kind is Kind.INDEFINITE else ()
    governor = next((each for each in governors if each.box == "product"), None)
    if governor is None or governor.is_product("subject") or governor.parent is None:
        return False
    is_sought = governor.parent.is_product("intensional") or any(
        "intensional" in wording.traits(each)
        for each in backbone(governor, wording)
        if each.box == "word"
    )
    clause = pronoun.parent.args[1] if pronoun.parent and is_subject(pronoun) else pronoun
    around = (*pronoun.ancestors(), *backbone(clause, wording))
    return is_sought and any(_is_modal(each, wording) for each in around)


def _is_modal(node: Node, wording: Wording) -> bool:
    is_to_come = node.box == "tense" and "unrealised" in wording.traits_of(node.role, "tense")
    return is_to_come or "opaque" in (node.box, node.role)


def is_expletive(pronoun: Node, wording: Wording) -> bool:
    """Whether it stands for nothing, as in "it rains" and "it seems that Tom left"."""
    if kind_of(pronoun) != NEUTER or pronoun.parent is None or not is_subject(pronoun):
        return False
    nodes = list(pronoun.parent.args[1].walk())
    taker = next((each for each in nodes if each.is_product("opaque")), None)
    if taker and taker.args[1].box == "word" and not is_nominal(taker, wording):
        complement, word = taker.args
        has_clause = any(each.is_product("subject") for each in complement.walk())
        is_passive = any(each.box == "passive" for each in taker.ancestors())
        raises = is_passive or "raising" in wording.traits(word)
        if wording.word(word).pos == "a" or (has_clause and raises):
            return True
    first = min((n for n in nodes if n.box == "word"), key=lambda n: n.word, default=None)
    return first is not None and "impersonal" in wording.traits(first)
