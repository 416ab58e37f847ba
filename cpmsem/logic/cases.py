"""Placement case by case, for what "or" and "all" give when no single placement does."""

from __future__ import annotations

from collections.abc import Hashable

from cpmsem.errors import LimitError
from cpmsem.logic.facts import Binding, Block, Facts, Placed
from cpmsem.logic.graph import INTENSION, Concept, Graph, Region
from cpmsem.logic.placement import Constraints, Placement, Placer

# "Every man has a father" can be applied for ever, so each rule fires this often on a branch.
_MOST_USES = 12
# The search by cases gives up, with no proof, once the placement has taken this many steps.
MAX_CASE_STEPS = 20_000

_Found = tuple[Facts, Placement]


class CasePlacer(Placer):
    """A placer that can also use Not(X, Not A, Not B) as a rule: where X holds, A or B does.

    It denies the goal, and fires rules until a Not with nothing negated inside it is contradicted
    in every case. Facts only grow, so the order of the rules never has to be tried again.
    """

    def derive(
        self, facts: Facts, region: Region, binding: Binding, of_premise: bool, strict: bool
    ) -> Placement | None:
        direct = self.place(facts, region, binding, of_premise, strict)
        if direct:
            return direct
        if not any(r.negations for r in (*region.negations, *(n[0] for n in facts.negations))):
            return None
        denied = facts._replace(negations=((region, binding, of_premise), *facts.negations))
        pairs = self._refute(denied, {})
        return None if pairs is None else Placement(0, tuple(dict.fromkeys(pairs)))

    def _refute(
        self, facts: Facts, fired: dict[Region, frozenset[Hashable]]
    ) -> tuple[Placed, ...] | None:
        for rule, outer, of_premise in sorted(facts.negations, key=lambda n: len(n[0].negations)):
            used = fired.get(rule, frozenset())
            if len(used) >= _MOST_USES:
                continue
            needed = sorted(frozenset().union(*(case.free for case in rule.negations)))
            for binding, pairs in self.instances(facts, rule, outer, of_premise):
                if self.steps > MAX_CASE_STEPS:
                    return None
                key = tuple(binding[referent] for referent in needed)
                if key in used or any(
                    not case.negations and self.place(facts, case, binding, of_premise, True)
                    for case in rule.negations
                ):
                    continue
                for case in rule.negations:
                    more, _ = self.assume(facts, case, binding, of_premise)
                    if (found := self._refute(more, fired | {rule: used | {key}})) is None:
                        return None
                    pairs += found
                return pairs
        return None


def best_placement(premise: Graph, hypothesis: Graph, constraints: Constraints) -> list[Placed]:
    """The hypothesis placed on the premise as well as it can be. What is left over faces I."""
    found = _exact(premise, hypothesis, constraints) or _nearest(premise, hypothesis, constraints)
    facts, placement = found
    if placement.cost and (premise.extensional or hypothesis.extensional):
        # "seeks a poodle" is near "chases a dog". One block that faces I keeps it from holding.
        plain = premise.extensional or premise, hypothesis.extensional or hypothesis
        other_facts, (cost, pairs) = _nearest(*plain, constraints)
        if cost + 1 < placement.cost:
            lacking = Placed(Block(), Placer(constraints).block([Concept(INTENSION)]))
            facts, placement = other_facts, Placement(cost + 1, (*pairs, lacking))
    used = {pair.individual for pair in placement.pairs}
    spare = (block for i, block in facts.blocks.items() if i not in used and block.concepts)
    return [*placement.pairs, *(Placed(block, Block()) for block in spare)]


def refutation(premise: Graph, hypothesis: Graph, constraints: Constraints) -> list[Placed] | None:
    """An exact placement of the hypothesis's negation on the premise, if there is one."""
    found = _derive(CasePlacer(constraints), premise, hypothesis.denial, True, hypothesis.names)
    return found and list(found[1].pairs)


def _exact(premise: Graph, hypothesis: Graph, constraints: Constraints) -> _Found | None:
    goal, names, granted = hypothesis.whole, hypothesis.names, hypothesis.granted
    found = _derive(CasePlacer(constraints), premise, goal, True, names)
    if found or len(granted) == len(names):
        return found
    # "John did not eat" gives "John did not eat the cake", unless the premise denies the cake.
    found = _derive(CasePlacer(constraints), premise, goal, True, granted)
    return found if found and refutation(hypothesis, premise, constraints) is None else None


def _nearest(premise: Graph, hypothesis: Graph, constraints: Constraints) -> _Found:
    """The placement that lacks least, where there is no exact one."""
    try:
        found = _derive(Placer(constraints), premise, hypothesis.whole, strict=False)
    except LimitError:
        # The verdict is settled by now, so a greedy placement is better than a refusal.
        found = _derive(Placer(constraints, width=1), premise, hypothesis.whole, strict=False)
    assert found is not None
    return found


def _derive(
    placer: Placer, premise: Graph, goal: Region, strict: bool, granted: tuple[Region, ...] = ()
) -> _Found | None:
    try:
        facts, _ = placer.assume(Facts({}), premise.whole, {}, True)
        binding: Binding = {}
        # "everybody sleeps" gives "John sleeps", though it does not mention him.
        for definite in granted if facts.negations or facts.opaques else ():
            if not definite.free <= binding.keys():
                continue
            if known := next(placer.instances(facts, definite, binding, False), None):
                binding = known[0]
            else:
                facts, binding = placer.assume(facts, definite, binding, True)
        placement = placer.derive(facts, goal, {}, False, strict)
    except RecursionError:
        raise LimitError("the sentences nest too deeply to be lined up.") from None
    return placement and (facts, placement)
