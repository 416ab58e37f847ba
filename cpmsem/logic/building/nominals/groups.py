"""Groups: one referent for several things, of which a predicate holds only together."""

from __future__ import annotations

from cpmsem.diagrams import UP, Term
from cpmsem.diagrams.phrases import DETERMINERS
from cpmsem.logic.building.nominals.counting import number_of
from cpmsem.logic.building.nominals.definites import Definites
from cpmsem.logic.building.nominals.shapes import conjuncts, distributed, noun_of, pooled, unwrapped
from cpmsem.logic.building.scene import Scene
from cpmsem.logic.building.scribe import Scope
from cpmsem.logic.graph import Concept, Link, Opaque, Region

MEMBER = "member"


def group(given: Definites, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
    """Say ``scope`` of the group that a plural or a conjunction denotes."""
    scribe, lexis = given.scribe, given.scribe.lexis
    parts = [*conjuncts(distributed(phrase) or phrase)]
    if len(parts) > 1:
        _listed(given, parts, (), region, scene, scope)
        return
    noun = pooled(noun_of(phrase))

    def describe(referent: int, where: Region) -> None:
        members = Region()
        scribe.describe(noun, scribe.new(members), members, scene)
        where.opaques.append(Opaque(MEMBER, ((members, UP),), referent))
        if phrase.box == "count":
            size = f"{phrase.role} {number_of(lexis, phrase)[1]}"
            scribe.add(Concept(size), referent, where)
        elif phrase.box in ("all", "quantifier"):
            scribe.add(Concept(scribe.label(phrase) or phrase.box), referent, where)

    if phrase.box == "no":
        some = phrase._replace(box="some")
        scribe.negate(region, lambda r: group(given, some, r, scene, scope))
    elif phrase.box == "the" and given.described(noun, scene) is not None:
        scope(given.worded((MEMBER, lexis.wording(noun)), describe), region)
    else:
        # The members exist, and are as many as the phrase says.
        exists = phrase if phrase.box == "count" else Term("some", (noun,))
        scribe.quantify(exists, region, scene, lambda *_: None)
        describe(referent := scribe.new(region), region)
        scope(referent, region)


def _listed(
    given: Definites,
    parts: list[Term],
    members: tuple[int, ...],
    region: Region,
    scene: Scene,
    scope: Scope,
) -> None:
    scribe = given.scribe
    if len(members) < len(parts):
        part = parts[len(members)]

        def go_on(member: int, where: Region) -> None:
            _listed(given, parts, (*members, member), where, scene, scope)

        inner = unwrapped(part)
        if inner.box in DETERMINERS and inner.box not in ("some", "the"):
            group(given, inner, region, scene, go_on)
        else:
            scribe.quantify(part, region, scene, go_on)
        return

    def describe(referent: int, where: Region) -> None:
        # Its size keeps the group from passing for one of only some of its members.
        scribe.add(Concept(f"{MEMBER} × {len(members)}"), referent, where)
        where.links += (Link(MEMBER, referent, member) for member in members)

    if all(member in given.regions for member in members):
        wording = (MEMBER, frozenset(map(given.wording_of, members)))
        scope(given.worded(wording, describe, sure=given.sure.issuperset(members)), region)
    else:
        describe(referent := scribe.new(region), region)
        scope(referent, region)
