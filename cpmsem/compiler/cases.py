"""Placement case by case, for what "or" and "all" give when no single placement does."""

from __future__ import annotations

from collections.abc import Hashable

from cpmsem.compiler.facts import Binding, Block, Facts, Placed
from cpmsem.compiler.graph import INTENSION, Concept, Graph, Region
from cpmsem.compiler.placement import Constraints, Placement, Placer
from cpmsem.errors import LimitError

# "Every man has a father" can be applied for ever, so each rule fires this often on a branch.
_MOST_USES = 12
# The search by cases gives up, with no proof, once the placement has taken this many steps.
MAX_CASE_STEPS = 20_000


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
    goal = hypothesis.whole
    facts, placement = _derive(CasePlacer(constraints), premise, hypothesis, goal, strict=True)
    if placement is None:
        facts, placement = _nearest(premise, hypothesis, constraints)
        if premise.extensional or hypothesis.extensional:
            # "seeks a poodle" is near "chases a dog". One block that faces I keeps it from holding.
            plain = premise.extensional or premise, hypothesis.extensional or hypothesis
            other_facts, (cost, pairs) = _nearest(*plain, constraints)
            if cost + 1 < placement.cost:
                lacking = Placed(Block(), Placer(constraints).block([Concept(INTENSION)]))
                facts, placement = other_facts, Placement(cost + 1, (*pairs, lacking))
    used = {pair.individual for pair in placement.pairs}
    spare = (block for i, block in facts.blocks.items() if i not in used and block.concepts)
    return [*placement.pairs, *(Placed(block, Block()) for block in spare)]


def _nearest(
    premise: Graph, hypothesis: Graph, constraints: Constraints
) -> tuple[Facts, Placement]:
    """The placement that lacks least, where there is no exact one."""
    goal = hypothesis.whole
    try:
        facts, placement = _derive(Placer(constraints), premise, hypothesis, goal, strict=False)
    except LimitError:
        # The verdict is settled by now, so a greedy placement is better than a refusal.
        greedy = Placer(constraints, width=1)
        facts, placement = _derive(greedy, premise, hypothesis, goal, strict=False)
    assert placement is not None
    return facts, placement


def refutation(premise: Graph, hypothesis: Graph, constraints: Constraints) -> list[Placed] | None:
    """An exact placement of the hypothesis's negation on the premise, if there is one."""
    _, placement = _derive(
        CasePlacer(constraints), premise, hypothesis, hypothesis.denial, strict=True
    )
    return None if placement is None else list(placement.pairs)


def _derive(
    placer: Placer, premise: Graph, hypothesis: Graph, goal: Region, strict: bool
) -> tuple[Facts, Placement | None]:
    try:
        facts, _ = placer.assume(Facts({}), premise.whole, {}, True)
        # "everybody sleeps" gives "John sleeps", though it does not mention him.
        for name in hypothesis.names if strict and (facts.negations or facts.opaques) else ():
            if placer.place(facts, name, {}, False, True) is None:
                facts, _ = placer.assume(facts, name, {}, True)
        return facts, placer.derive(facts, goal, {}, False, strict)
    except RecursionError:
        raise LimitError("the sentences nest too deeply to be lined up.") from None
