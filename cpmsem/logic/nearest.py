"""The graded search: how near a hypothesis comes, where nothing proves it."""

from __future__ import annotations

from cpmsem.errors import LimitError
from cpmsem.logic.facts import Facts, Placed, WordOrder
from cpmsem.logic.graph import INTENSION, Concept, Graph, Region
from cpmsem.logic.placement import Placement, Placer, with_spare_blocks


def nearest_placement(premise: Graph, hypothesis: Graph, words: WordOrder) -> list[Placed]:
    """The hypothesis placed on the premise as well as it can be. What is left over faces I."""
    facts, placement = _nearest(premise.whole, hypothesis.whole, words)
    if placement.cost and (premise.extensional or hypothesis.extensional):
        # "seeks a poodle" is near "chases a dog". One block that faces I keeps it from holding.
        first, second = premise.extensional or premise, hypothesis.extensional or hypothesis
        other_facts, (cost, pairs) = _nearest(first.whole, second.whole, words)
        if cost + 1 < placement.cost:
            lacking = Placed((), (Concept(INTENSION),))
            facts, placement = other_facts, Placement(cost + 1, (*pairs, lacking))
    return with_spare_blocks(placement.pairs, facts)


def nearest_denial(first: Graph, second: Graph, words: WordOrder) -> list[Placed]:
    """The negation of one sentence placed on the other, whichever way round fits better."""
    ways = ((first.whole, second.denial), (second.whole, first.denial))
    placements = (_nearest(given, goal, words)[1] for given, goal in ways)
    return [*min(placements, key=lambda placement: placement.cost).pairs]


def _nearest(given: Region, goal: Region, words: WordOrder) -> tuple[Facts, Placement]:
    try:
        return _placed(Placer(words), given, goal)
    except LimitError:
        # The verdict is settled by now, so a greedy placement is better than a refusal.
        return _placed(Placer(words, width=1), given, goal)


def _placed(placer: Placer, given: Region, goal: Region) -> tuple[Facts, Placement]:
    try:
        facts, _ = placer.assume(Facts({}), given, {}, True)
        placement = placer.place(facts, goal, {}, False, strict=False)
    except RecursionError:
        raise LimitError("the sentences nest too deeply to be lined up.") from None
    assert placement is not None
    return facts, placement
