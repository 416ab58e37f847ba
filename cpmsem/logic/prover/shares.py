"""The laws of most and few."""

from __future__ import annotations

from itertools import combinations_with_replacement

from cpmsem.diagrams import NEITHER, UP
from cpmsem.logic.graph import Opaque, Region
from cpmsem.logic.prover.branch import Branch, Labelled, Rule
from cpmsem.logic.prover.steps import Reason, Step, Support
from cpmsem.logic.prover.supposition import Claim, about, claim_of, inside, shows
from cpmsem.logic.prover.tableau import Tableau

MAJORITY, MINORITY = "majority", "minority"
# An overlap is a new individual, which may bring new majorities without end.
_SHARES_COMBINED = 16


def share(tableau: Tableau, branch: Branch, wanted: Labelled) -> Step | None:
    """What all do, most do, if there are any. What none do, few do."""
    noun, scope = claim_of(wanted, slice(1)), claim_of(wanted, slice(1, 2))
    if wanted.opaque.share == MINORITY:
        step = shows(tableau, inside(tableau, branch, wanted.opaque), [noun, scope], None)
        return step and Step(Reason.MAJORITY, (step,))
    some = shows(tableau, inside(tableau, branch, wanted.opaque), (), _some(wanted))
    every = some and shows(tableau, inside(tableau, branch, wanted.opaque), [noun], scope)
    return some and every and Step(Reason.MAJORITY, (some, every))


def _some(quantifier: Labelled) -> Claim:
    """That there is something that a quantifier's noun describes."""
    assert quantifier.opaque.bound is not None
    region = Region([quantifier.opaque.bound]).absorb(quantifier.opaque.parts[0][0])
    return Claim([region], quantifier.binding, quantifier.of_premise)


def combine_shares(tableau: Tableau, branch: Branch) -> None:
    """Two majorities of the same things overlap, and if few do a thing, most do not."""
    shares = [each for each in branch.labelled if each.opaque.share][:_SHARES_COMBINED]
    for one, other in combinations_with_replacement(shares, 2):
        key = (id(one), id(other))
        if key in branch.done or branch.closure:
            continue
        if one is other and one.opaque.share == MINORITY:
            branch.done.add(key)
            step = Step(Reason.MAJORITY, (one.step,))
            tableau.deny(branch, Rule(_most_do_not(one.opaque), one.binding, step, one.of_premise))
        elif one is not other and one.opaque.share == other.opaque.share == MAJORITY:
            support = _same_noun(tableau, branch, one, other)
            if support is not None:
                branch.done.add(key)
                _overlap(tableau, branch, one, other, support)


def _same_noun(tableau: Tableau, branch: Branch, one: Labelled, other: Labelled) -> Support | None:
    first, second = claim_of(one, slice(1)), claim_of(other, slice(1))
    forward = shows(tableau, inside(tableau, branch), [first], second)
    backward = forward and shows(tableau, inside(tableau, branch), [second], first)
    return (forward, backward) if forward and backward else None


def _overlap(
    tableau: Tableau, branch: Branch, one: Labelled, other: Labelled, support: Support
) -> None:
    witness = tableau.individual(branch)
    for claim in map(claim_of, (one, other)):
        for region in claim.regions:
            step = Step(Reason.MAJORITY, (one.step, other.step, *support))
            tableau.assume(branch, region, about(claim, witness), step, claim.of_premise)


def _most_do_not(few: Opaque) -> Region:
    """The rule that if there is anything of the noun, most of those fail the scope."""
    assert few.bound is not None
    (noun, _), (scope, _) = few.parts
    parts = ((noun, NEITHER), (Region(negations=[scope]), UP))
    most = Opaque(MAJORITY, parts, bound=few.bound, share=MAJORITY)
    one_fails = Region([few.bound], negations=[scope], opaques=[most]).absorb(noun)
    # Inside its own case the bound referent is a new individual, and not the one that was matched.
    return Region([few.bound], negations=[one_fails]).absorb(noun)
