"""Labelled regions: one gives another by monotonicity and by its scale, or by counting."""

from __future__ import annotations

from cpmsem.diagrams import DOWN, UP
from cpmsem.logic.facts import Binding
from cpmsem.logic.graph import AT_LEAST, INTENSION, Opaque
from cpmsem.logic.prover.branch import Branch, Labelled
from cpmsem.logic.prover.counting import count, subtract
from cpmsem.logic.prover.shares import MAJORITY, combine_shares, share
from cpmsem.logic.prover.steps import Reason, Step
from cpmsem.logic.prover.supposition import claim_of, inside, shows
from cpmsem.logic.prover.tableau import Tableau


class LabelledTableau(Tableau):
    """A tableau that knows the laws of labelled regions."""

    def meet(
        self, branch: Branch, wanted: Opaque, binding: Binding, of_premise: bool
    ) -> Step | None:
        goal = Labelled(wanted, binding, Step(Reason.SUPPOSITION), of_premise)
        if wanted.label == AT_LEAST:
            return count(self, branch, goal)
        for had in branch.labelled:
            if _may_give(had.opaque, wanted) and (step := _gives(self, branch, had, goal)):
                return step
        if wanted.share and not wanted.count:
            return share(self, branch, goal)
        if wanted.label == INTENSION and [way for _, way in wanted.parts] == [UP]:
            # What need not exist may exist all the same.
            return shows(self, inside(self, branch, wanted), (), claim_of(goal))
        return None

    def apply_laws(self, branch: Branch) -> None:
        if not branch.nesting:
            subtract(self, branch)
            combine_shares(self, branch)


def _may_give(had: Opaque, wanted: Opaque) -> bool:
    if had.count < wanted.count or [way for _, way in had.parts] != [w for _, w in wanted.parts]:
        return False
    is_any_majority = had.share == wanted.share == MAJORITY and not wanted.count
    return had.label == wanted.label or is_any_majority


def _gives(tableau: Tableau, branch: Branch, had: Labelled, wanted: Labelled) -> Step | None:
    """One region gives another if each part changes only the way that its polarity allows."""
    binding, merges = branch.current(had.binding, had.opaque.free)
    had = had._replace(binding=binding)
    anchors = [each.binding.get(each.opaque.anchor or -1) for each in (had, wanted)]
    if anchors[0] != anchors[1]:
        return None
    support = [had.step, *merges]
    for number, (_, direction) in enumerate(wanted.opaque.parts):
        forward, backward = (had, wanted), (wanted, had)
        ways = {UP: [forward], DOWN: [backward]}.get(direction, [forward, backward])
        for source, target in ways:
            if source.opaque.bound is None:
                world = _elsewhere(tableau, branch, source, target)
            else:
                world = inside(tableau, branch, wanted.opaque)
            # A quantifier's scope is only ever said of things that its noun describes.
            given = claim_of(source, slice(number + 1))
            step = shows(tableau, world, [given], claim_of(target, slice(number, number + 1)))
            if step is None:
                return None
            support.append(step)
    return Step(Reason.INCLUSION, support)


def _elsewhere(tableau: Tableau, branch: Branch, source: Labelled, target: Labelled) -> Branch:
    """A world for what might be, or is wanted or believed. This world's facts do not count.

    Only a thing that ``source`` names and ``target`` describes anew keeps its description:
    whoever may meet the doctor may meet a doctor.
    """
    world = Branch()
    world.depth, world.nesting = branch.depth + 1, branch.nesting + 1
    had, wanted = ({each.binding[r] for r in each.opaque.free} for each in (source, target))
    world.said = {individual: {} for individual in had | wanted}
    for individual in had - wanted:
        for concept, step in branch.said[individual].items():
            world.tell(individual, concept, step)
    return world
