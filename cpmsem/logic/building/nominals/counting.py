"""Numerals, and the quantifiers that first-order logic cannot spell out."""

from __future__ import annotations

from cpmsem.diagrams import DIRECTIONS, NEITHER, UP, Polarity, Term
from cpmsem.diagrams.boxes import COUNTS
from cpmsem.logic.building.lexis import Lexis
from cpmsem.logic.building.nominals.shapes import core, pooled
from cpmsem.logic.building.numerals import numeral
from cpmsem.logic.building.scene import Scene
from cpmsem.logic.building.scribe import Scope, Scribe
from cpmsem.logic.graph import AT_LEAST, Concept, Opaque, Region


def number_of(lexis: Lexis, count: Term) -> tuple[int | None, str]:
    """The whole number that a count names, if it names one, and its spelling."""
    parts = [lexis.label(term) for term in count.args[0].walk() if term.box == "number"]
    is_range = any(term.box in ("or", "and") for term in count.args[0].walk())
    number = None if is_range else numeral(parts)
    return number, " ".join(parts) if number is None else str(number)


def counted(relation: str, number: int, noun: Term) -> Term:
    return Term("count", (Term("number", labels=(str(number),)), noun), (relation,))


def count(scribe: Scribe, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
    numbers, noun = phrase.args
    if numbers.box in ("or", "and") and phrase.role == "cardinal":
        low, high = (Term("count", (number, noun), ("at least",)) for number in numbers.args)
        # "two or three" is one or the other, and "between two and five" has both bounds.
        high = high._replace(labels=("at most",)) if numbers.box == "and" else high
        scribe.quantify(numbers._replace(args=(low, high)), region, scene, scope)
        return
    number, spelled = number_of(scribe.lexis, phrase)
    noun = pooled(noun)
    reached, missed = COUNTS[phrase.role]
    if reached is None and missed is None:

        def marked(referent: int, where: Region) -> None:
            scribe.add(Concept(spelled), referent, where)
            scope(referent, where)

        scribe.some(noun, region, scene, marked)
    elif number is None or 0 in (number + step for step in (reached, missed) if step is not None):
        if number is not None and reached is not None and missed is not None:
            scribe.negate(region, lambda r: scribe.some(noun, r, scene, scope))
            return
        label = f"{phrase.role} {spelled}"
        region.opaques.append(bound(scribe, label, noun, (NEITHER, NEITHER), scene, scope))
    else:
        if reached is not None:
            at_least(scribe, number + reached, noun, region, scene, scope)
        if missed is not None:
            too_many = number + missed
            scribe.negate(region, lambda r: at_least(scribe, too_many, noun, r, scene, scope))


def at_least(
    scribe: Scribe, least: int, noun: Term, region: Region, scene: Scene, scope: Scope
) -> None:
    scribe.some(noun, region, scene, scope)
    if least > 1:
        region.opaques.append(bound(scribe, AT_LEAST, noun, (UP, UP), scene, scope, least))


def quantifier(scribe: Scribe, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
    """A labelled region, with the laws that the box's further labels give it."""
    noun, laws = pooled(phrase.args[0]), phrase.labels[3:]
    directions = (DIRECTIONS[phrase.labels[1]], DIRECTIONS[phrase.labels[2]])
    label = scribe.label(phrase)
    if "relative" in laws:
        label = f"{label} {scribe.lexis.spelled(core(noun))}"
    opaque = bound(scribe, label, noun, directions, scene, scope)
    opaque.share = next((law for law in laws if law in ("majority", "minority")), "")
    # A larger majority gives "most", and does not follow from it.
    opaque.count = int("large" in laws)
    region.opaques.append(opaque)
    if set(laws) - {"minority"}:
        at_least(scribe, numeral(laws) or 1, noun, region, scene, scope)


def bound(
    scribe: Scribe,
    label: str,
    noun: Term,
    directions: tuple[Polarity, Polarity],
    scene: Scene,
    scope: Scope,
    count: int = 0,
) -> Opaque:
    """A labelled region that binds a referent in a restrictor and a scope."""
    referent = scribe.new(None)
    restrictor, claim = Region(licensed=True), Region(licensed=True)
    scribe.describe(noun, referent, restrictor, scene)
    scope(referent, claim)
    parts = ((restrictor, directions[0]), (claim, directions[1]))
    return Opaque(label, parts, bound=referent, count=count)
