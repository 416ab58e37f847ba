"""Counting: named individuals and counted groups add up, if they have no member in common."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

from cpmsem.diagrams import UP
from cpmsem.logic.graph import AT_LEAST, SAME, Link, Opaque, Region
from cpmsem.logic.prover.branch import Branch, Labelled, Rule
from cpmsem.logic.prover.matching import Matcher, pattern_of
from cpmsem.logic.prover.steps import Reason, Step, Support
from cpmsem.logic.prover.supposition import Claim, about, both_parts, claim_of, inside, shows
from cpmsem.logic.prover.tableau import Tableau

_ORDERS_TRIED = 4


class _Members(NamedTuple):
    """At least ``least`` individuals: one known ``individual``, or those that fit a ``claim``."""

    least: int
    support: Support
    individual: int | None = None
    claim: Claim | None = None


def count(tableau: Tableau, branch: Branch, wanted: Labelled) -> Step | None:
    """Add up individuals and counted groups that fit, and that have no member in common."""
    goal = claim_of(wanted)._replace(regions=[both_parts(wanted.opaque)])
    found = []
    for members in chain(
        _groups(tableau, branch, wanted.opaque, goal), _individuals(tableau, branch, goal)
    ):
        if members.least >= wanted.opaque.count:
            return Step(Reason.COUNT, members.support, number=wanted.opaque.count)
        found.append(members)
    if sum(each.least for each in found) < wanted.opaque.count:
        return None
    found.sort(key=lambda each: (-each.least, each.individual not in tableau.named))
    for start in range(min(len(found), _ORDERS_TRIED)):
        chosen: list[_Members] = []
        support: Support = ()
        for members in found[start:]:
            if (apart := _apart(tableau, branch, members, chosen)) is not None:
                chosen.append(members)
                support += members.support + apart
                if sum(each.least for each in chosen) >= wanted.opaque.count:
                    return Step(Reason.COUNT, support, number=wanted.opaque.count)
    return None


def _individuals(tableau: Tableau, branch: Branch, goal: Claim) -> Iterator[_Members]:
    assert goal.bound is not None
    both = goal.regions[0]
    for individual in [*branch.said]:
        matcher = Matcher(tableau, branch, both, goal.of_premise)
        if (support := matcher.first(about(goal, individual))) is None:
            continue
        if not both.negations:
            yield _Members(1, support, individual)
        elif step := shows(tableau, inside(tableau, branch), (), goal, individual):
            yield _Members(1, (step,), individual)


def _groups(tableau: Tableau, branch: Branch, wanted: Opaque, goal: Claim) -> Iterator[_Members]:
    counts = [had for had in reversed(branch.labelled) if had.opaque.label == AT_LEAST]
    # The newest are the likeliest to be about what is being shown.
    for had in sorted(counts, key=lambda had: had.opaque.count < wanted.count):
        group = claim_of(had)
        if not _has_the_words(tableau, branch, group, goal):
            continue
        if step := shows(tableau, inside(tableau, branch, wanted), [group], goal):
            yield _Members(had.opaque.count, (had.step, step), claim=group)


def _has_the_words(tableau: Tableau, branch: Branch, given: Claim, goal: Claim) -> bool:
    """Whether each word that ``goal`` says of its individual could come from somewhere."""
    assert goal.bound is not None
    regions = [*given.regions, *(rule.region for rule in branch.rules if rule.region.negations)]
    had = {concept for region in regions for concept in pattern_of(region).concepts}
    below, is_universal = tableau.knowledge.below, tableau.knowledge.is_universal
    wanted = (c for region in goal.regions for c in region.blocks.get(goal.bound, ()))
    return all(any(below(one, each) for one in had) or is_universal(each) for each in wanted)


def _apart(
    tableau: Tableau, branch: Branch, members: _Members, others: Sequence[_Members]
) -> Support | None:
    """The steps that show that ``members`` are none of the ``others``."""
    support: Support = ()
    for other in others:
        claims = [each.claim for each in (members, other) if each.claim]
        known = [each.individual for each in (members, other) if each.individual is not None]
        if not claims and tableau.are_distinct(*known):
            continue
        world = inside(tableau, branch)
        world.unwatched = tuple(rule for rule in world.unwatched if not rule.region.opaques)
        if not claims:
            tableau.merge(world, known[0], known[1], Step(Reason.SUPPOSITION, opens=world.bit))
        if (step := shows(tableau, world, claims, None, known[0] if known else None)) is None:
            return None
        support += (step,)
    return support


def subtract(tableau: Tableau, branch: Branch) -> None:
    """Of five dogs, if at most two bark, three do not."""
    groups = [had for had in branch.labelled if had.step.reason is not Reason.COUNT]
    rules = [rule for rule in branch.unwatched if not rule.region.negations]
    for had, rule in product(groups, rules):
        for limit in rule.region.opaques:
            key = (id(had), id(rule), limit)
            if key not in branch.done and _may_subtract(had, rule, limit):
                branch.done.add(key)
                if denied := _is_denied(tableau, branch, had, rule, limit):
                    step = Step(Reason.COUNT, (had.step, denied))
                    rest = _remainder(had.opaque, limit)
                    tableau.assume(branch, rest, rule.binding | had.binding, step, had.of_premise)


def _may_subtract(had: Labelled, rule: Rule, limit: Opaque) -> bool:
    are_counts = had.opaque.label == limit.label == AT_LEAST and had.opaque.count >= limit.count
    # Referents are numbered within a text, so one region cannot mix the two texts.
    is_one_text = had.of_premise == rule.of_premise and rule.step.reason is not Reason.DENIAL
    return are_counts and is_one_text and limit.free.isdisjoint(rule.region.referents)


def _is_denied(
    tableau: Tableau, branch: Branch, had: Labelled, rule: Rule, limit: Opaque
) -> Step | None:
    """That a count is too high, if it counts things of the same noun as ``had``."""
    reached = Claim(
        [Region(opaques=[limit]), both_parts(limit)], rule.binding, rule.of_premise, limit.bound
    )
    if not _has_the_words(
        tableau, branch, claim_of(had), reached._replace(regions=[limit.parts[0][0]])
    ):
        return None
    world = inside(tableau, branch)
    world.unwatched = (rule,)
    return shows(tableau, world, [reached], None)


def _remainder(group: Opaque, limit: Opaque) -> Region:
    """The members of a group that are not among fewer than ``limit``, and one of them."""
    assert group.bound is not None and limit.bound is not None
    among = Region([limit.bound], links=[Link(SAME, limit.bound, group.bound)]).absorb(
        both_parts(limit)
    )
    parts = ((Region().absorb(both_parts(group)), UP), (Region(negations=[among]), UP))
    rest = Opaque(AT_LEAST, parts, bound=group.bound, count=group.count - limit.count + 1)
    return Region([group.bound], opaques=[rest]).absorb(both_parts(rest))


def populate(tableau: Tableau, branch: Branch, most: int) -> bool:
    """Give each small count its individuals, for a counter-model. False if none lacked any."""
    has_added = False
    for had in branch.labelled:
        if had.opaque.label == AT_LEAST and had.opaque.count <= most:
            binding, _ = branch.current(had.binding, had.opaque.free)
            claim = claim_of(had)._replace(regions=[both_parts(had.opaque)], binding=binding)
            for _ in range(had.opaque.count - len([*_individuals(tableau, branch, claim)])):
                member = about(claim, tableau.individual(branch))
                step = Step(Reason.COUNT, (had.step,))
                tableau.assume(branch, claim.regions[0], member, step, had.of_premise)
                has_added = True
    return has_added
