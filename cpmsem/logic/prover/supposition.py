"""Proofs inside a proof: on a fork of the branch, something is supposed and something shown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cpmsem.logic.facts import Binding
from cpmsem.logic.graph import Opaque, Region
from cpmsem.logic.prover.branch import Branch, Labelled, Rule
from cpmsem.logic.prover.steps import Reason, Step
from cpmsem.logic.prover.tableau import Tableau

_FORK_STEPS = 30
_joined: WeakKeyDictionary[Opaque, Region] = WeakKeyDictionary()


class Claim(NamedTuple):
    """Regions that are supposed together, or one to be shown. ``bound`` is what they are about."""

    regions: Sequence[Region]
    binding: Binding
    of_premise: bool
    bound: int | None = None


def claim_of(labelled: Labelled, parts: slice = slice(None)) -> Claim:
    regions = [region for region, _ in labelled.opaque.parts[parts]]
    return Claim(regions, labelled.binding, labelled.of_premise, labelled.opaque.bound)


def both_parts(opaque: Opaque) -> Region:
    """A quantifier's noun and scope as one region. It is kept, so that it is planned only once."""
    if (both := _joined.get(opaque)) is None:
        both = _joined[opaque] = Region().absorb(opaque.parts[0][0]).absorb(opaque.parts[1][0])
    return both


def about(claim: Claim, individual: int | None) -> Binding:
    if claim.bound is None or individual is None:
        return claim.binding
    return claim.binding | {claim.bound: individual}


def inside(tableau: Tableau, branch: Branch, wanted: Opaque | None = None) -> Branch:
    """A fork for reasoning about this world. It leaves alone the rule that is being matched."""
    tableau.spend(_FORK_STEPS + len(branch.said) // 16)
    fork = branch.fork()
    fork.nesting += 1
    fork.agenda, fork.to_match = [], []
    fork.unwatched = tuple(
        rule
        for rule in branch.unwatched
        if not rule.region.opaques or (fork.nesting == 1 and _is_at_hand(rule, wanted))
    )
    return fork


def _is_at_hand(rule: Rule, wanted: Opaque | None) -> bool:
    """Whether a proof about ``wanted`` may use a rule that needs such proofs itself."""
    return wanted not in rule.region.opaques and rule.step.reason is not Reason.DENIAL


def shows(
    tableau: Tableau,
    world: Branch,
    given: Sequence[Claim],
    goal: Claim | None,
    of: int | None = None,
) -> Step | None:
    """Suppose ``given`` of one individual, and show ``goal`` of it, or else a contradiction."""
    if of is None and any(claim.bound is not None for claim in given):
        of = tableau.individual(world)
    # What is supposed of one member may not appeal to the whole again, or there is no end.
    regions = [region for claim in given for region in claim.regions]
    world.labelled = tuple(h for h in world.labelled if h.opaque.parts[0][0] not in regions)
    for claim in given:
        for region in claim.regions:
            supposed = Step(Reason.SUPPOSITION, opens=world.bit)
            tableau.assume(world, region, about(claim, of), supposed, claim.of_premise)
    if goal is not None:
        denial = Step(Reason.SUPPOSITION, opens=world.bit)
        tableau.deny(world, Rule(goal.regions[0], about(goal, of), denial, goal.of_premise))
    closure = tableau.refute(world)
    return closure and Step(Reason.INCLUSION, (closure,), closes=world.bit)
