"""The boxes ``only`` and ``except``, as first-order graphs with identity."""

from __future__ import annotations

from cpmsem.diagrams import NEITHER, Term
from cpmsem.diagrams.boxes import COUNTS
from cpmsem.logic.building.nominals.counting import bound
from cpmsem.logic.building.nominals.shapes import (
    UNIT,
    core,
    distributed,
    is_bare,
    is_definite,
    noun_of,
    unwrapped,
)
from cpmsem.logic.building.scene import Scene
from cpmsem.logic.building.scribe import Scope, Scribe
from cpmsem.logic.graph import SAME, Link, Region

# The label of an "only" that excludes everything else, and claims nothing of its own phrase.
IF_ANY = "if any"
_UNIVERSALS = ("all", "any", "no")


def only(scribe: Scribe, term: Term, region: Region, scene: Scene, scope: Scope) -> None:
    """The phrase has the scope, and nothing else has.

    With the label ``also``, the phrase has it and something else has; with ``other``, something
    else has it and the phrase has not.
    """
    (phrase,) = term.args

    def something_else(where: Region) -> None:
        other = scribe.new(where)
        scope(other, where)
        _outside(scribe, phrase, other, where, scene)

    if term.role == IF_ANY:
        scribe.negate(region, something_else)
    elif term.role == "other":
        scribe.negate(region, lambda r: scribe.quantify(phrase, r, scene, scope))
        scope(scribe.new(region), region)
    elif phrase.box == "count" and COUNTS[phrase.role] == (0, None) and not term.labels:
        scribe.quantify(phrase._replace(labels=("exactly",)), region, scene, scope)
    else:
        scribe.quantify(phrase, region, scene, scope)
        if not _has_extension(phrase):
            label = " ".join([term.box, *term.labels, scribe.lexis.spelled(phrase)])
            region.opaques.append(bound(scribe, label, UNIT, (NEITHER, NEITHER), scene, scope))
        elif term.labels:
            something_else(region)
        else:
            scribe.negate(region, something_else)


def exception(scribe: Scribe, term: Term, region: Region, scene: Scene, scope: Scope) -> None:
    """The whole less the exceptions has the scope, and with them it is the other way round."""
    whole, excepted = unwrapped(term.args[0]), term.args[1]
    noun = noun_of(whole)
    if whole.box == "the":
        whole = Term("all", (whole,))
    box = "some" if whole.box == "any" and region.licensed else whole.box

    def fails(referent: int, where: Region) -> None:
        scribe.negate(where, lambda r: scope(referent, r))

    def unusual(referent: int, where: Region) -> None:
        (scope if box == "no" else fails)(referent, where)

    def other(where: Region, then: Scope) -> None:
        def if_not_excepted(referent: int, inside: Region) -> None:
            _outside(scribe, excepted, referent, inside, scene)
            then(referent, inside)

        scribe.some(noun, where, scene, if_not_excepted)

    def exceptional(referent: int, where: Region) -> None:
        scribe.describe(noun, referent, where, scene)
        unusual(referent, where)

    is_other = whole.box == "some" and is_definite(excepted)
    if box in _UNIVERSALS and excepted.box == "count":
        scribe.quantify(
            Term("count", (excepted.args[0], noun), ("exactly",)), region, scene, unusual
        )
    elif not _has_extension(excepted) or not (whole.box in _UNIVERSALS or is_other):
        label = f"{term.box} {scribe.lexis.spelled(term)}"
        region.opaques.append(bound(scribe, label, noun, (NEITHER, NEITHER), scene, scope))
    elif box == "some":
        other(region, scope)
    else:
        scribe.negate(region, lambda r: other(r, unusual))
        scribe.quantify(excepted, region, scene, exceptional)
        if box != "no" and is_bare(excepted):
            scribe.quantify(Term("no", (excepted,)), region, scene, scope)


def _alternatives(phrase: Term) -> list[Term]:
    phrase = unwrapped(phrase) if phrase.box != "anaphor" else phrase
    if phrase.box in ("group", "either"):
        return _alternatives(phrase.args[0])
    joined = distributed(phrase)
    return [each for part in joined.args for each in _alternatives(part)] if joined else [phrase]


def _has_extension(phrase: Term) -> bool:
    """Whether it is clear which things the phrase covers, as it is not for "most dogs"."""
    return all(
        is_definite(part) or is_bare(part) or part.box in ("some", "anaphor")
        for part in _alternatives(phrase)
    )


def _outside(scribe: Scribe, phrase: Term, referent: int, region: Region, scene: Scene) -> None:
    """Say that ``referent`` is none of the things that the phrase covers."""

    def same(other: int, where: Region) -> None:
        where.links.append(Link(SAME, referent, other))

    for part in _alternatives(phrase):
        noun, inside = noun_of(part), Region(licensed=True)
        is_one = is_definite(part) and not scribe.lexis.is_plural(core(noun))
        if is_one or part.box == "anaphor":
            scribe.quantify(part, inside, scene, same)
        else:
            scribe.describe(noun, referent, inside, scene)
        region.deny(inside)
