"""Placement case by case, for what "or" and "all" give when no single placement does."""

from __future__ import annotations

from collections.abc import Hashable

from cpmsem.errors import LimitError
from cpmsem.logic.facts import Binding, Facts, Placed, WordOrder
from cpmsem.logic.graph import Graph, Region
from cpmsem.logic.placement import Placement, Placer, with_spare_blocks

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


def exact_placement(premise: Graph, hypothesis: Graph, words: WordOrder) -> list[Placed] | None:
    """The hypothesis placed on the premise with every pair of blocks in order, if it can be."""
    found = _exact(premise, hypothesis, words)
    return found and with_spare_blocks(found[1].pairs, found[0])


def refutation(premise: Graph, hypothesis: Graph, words: WordOrder) -> list[Placed] | None:
    """An exact placement of the hypothesis's negation on the premise, if there is one."""
    found = _derive(CasePlacer(words), premise, hypothesis.denial, True, hypothesis.names)
    return found and list(found[1].pairs)


def _exact(premise: Graph, hypothesis: Graph, words: WordOrder) -> _Found | None:
    goal, names, granted = hypothesis.whole, hypothesis.names, hypothesis.granted
    found = _derive(CasePlacer(words), premise, goal, True, names)
    if found or len(granted) == len(names):
        return found
    # "John did not eat" gives "John did not eat the cake", unless the premise denies the cake.
    found = _derive(CasePlacer(words), premise, goal, True, granted)
    return found if found and refutation(hypothesis, premise, words) is None else None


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
