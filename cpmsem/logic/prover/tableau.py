"""The search for a refutation: a hypertableau over existential graphs.

Every Not is a rule. Where its blocks and links are matched, the regions negated inside it are the
cases to try, and a rule with no cases closes the branch. Each step records the cases that it rests
on, so a closure that does not need a case settles that case's siblings too.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count

from cpmsem.logic.facts import Binding, Placed
from cpmsem.logic.graph import SAME, Concept, Opaque, Region, is_event
from cpmsem.logic.prover.branch import Branch, Instance, Labelled, Lineage, Rule
from cpmsem.logic.prover.knowledge import Knowledge
from cpmsem.logic.prover.matching import Matcher, pattern_of
from cpmsem.logic.prover.steps import Met, Reason, Step

# "Every man has a father" applies for ever. It makes this many generations, and then the tableau
# looks for a world in which the fathers come round again.
MAX_GENERATIONS = 2


class OutOfSteps(Exception):
    """The search has taken all the steps that it was allowed."""


class _Split:
    """An instance whose cases are being tried. A ``guess`` is one case, which proves nothing."""

    def __init__(self, branch: Branch, instance: Instance, guess: Binding | None = None) -> None:
        self.branch, self.instance, self.guess = branch, instance, guess
        self.closures: list[Step] = []


class Tableau(ABC):
    """The individuals and the budget of one search. ``open`` is the branch that did not close.

    The ``named`` individuals are distinct, but for the pairs that a text has ``equated``.
    """

    def __init__(self, knowledge: Knowledge, steps: int) -> None:
        self.knowledge, self.steps = knowledge, steps
        self.open: Branch | None = None
        self.named: set[int] = set()
        self.equated: set[frozenset[int]] = set()
        self._numbers = count()

    def are_distinct(self, one: int, other: int) -> bool:
        are_named = one in self.named and other in self.named
        return are_named and frozenset((one, other)) not in self.equated

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfSteps

    @abstractmethod
    def meet(
        self, branch: Branch, wanted: Opaque, binding: Binding, of_premise: bool
    ) -> Step | None:
        """Show that a labelled region holds."""

    @abstractmethod
    def apply_laws(self, branch: Branch) -> None:
        """Add what follows from the labelled regions that hold."""

    def individual(self, branch: Branch, lineage: Lineage = ()) -> int:
        individual = next(self._numbers)
        branch.said[individual] = {}
        if lineage:
            branch.lineage[individual] = lineage
        return individual

    def assume(
        self,
        branch: Branch,
        region: Region,
        binding: Binding,
        step: Step,
        of_premise: bool,
        lineage: Lineage | None = None,
    ) -> Binding:
        """Add a region to the branch. Its referents become new individuals, unless bound."""
        self.spend(2 + len(region.referents))
        bound = [*region.free, *(r for r in region.referents if r in binding)]
        binding, merges = branch.current(binding, bound)
        step.rest_on(merges)
        lineage = () if lineage is None else (*lineage, (region, binding))
        new = {r: self.individual(branch, lineage) for r in region.referents if r not in binding}
        binding.update(new)
        step.region, step.binding, branch.has_grown = region, binding, True
        for referent, block in region.blocks.items():
            for concept in block:
                self._tell(branch, binding[referent], concept, step, referent in new)
        for role, source, target in region.links:
            if role != SAME and branch.link(role, binding[source], binding[target], step):
                self._wake(branch, role, binding[source], source in new)
        for opaque in region.opaques:
            branch.labelled += (Labelled(opaque, binding, step, of_premise),)
        for inside in region.negations:
            self.deny(branch, Rule(inside, binding, step, of_premise))
        for role, source, target in region.links:
            if role == SAME:
                self.merge(branch, binding[source], binding[target], step)
        return binding

    def deny(self, branch: Branch, rule: Rule) -> None:
        """Add a Not to the branch."""
        region = rule.region
        key = (region, *[rule.binding[referent] for referent in rule.placed])
        if key in branch.done:
            return
        branch.done.add(key)
        branch.rules += (rule,)
        branch.has_grown = True
        blocks = pattern_of(region).blocks
        guarded = {*blocks, *(end for link in region.links for end in link[1:])}
        is_universal = self.knowledge.is_universal
        if (
            region.opaques
            or not guarded.union(rule.fixed).issuperset(region.referents)
            or any(link.role == SAME for link in region.links)
            or any(is_universal(block[0]) for block in blocks.values())
        ):
            branch.unwatched += (rule,)
            return
        branch.to_match.append((rule, None, 0))
        for referent, block in blocks.items():
            _watch(branch.watching, block, rule, referent)
            _watch(branch.watching_new, block[:1], rule, referent)
        for link, roles in pattern_of(region).roles.items():
            _watch(branch.watching, roles, rule, link.source)
            if link.source not in blocks:
                _watch(branch.watching_new, roles, rule, link.source)

    def merge(self, branch: Branch, one: int, other: int, step: Step) -> None:
        """Make two individuals one, or close the branch if their names forbid it."""
        ends, merges = branch.current({0: one, 1: other}, (0, 1))
        kept, lost = sorted(ends.values(), key=lambda each: (each not in self.named, each))
        if kept == lost:
            return
        is_stated = step.reason is Reason.PREMISE
        step = Step(Reason.IDENTITY, (step, *merges)) if merges else step
        if not is_stated and self.are_distinct(kept, lost):
            closure = Step(Reason.NAMES, (step,))
            closure.binding = {0: kept, 1: lost}
            branch.closure = branch.closure or closure
            return
        self.spend(len(branch.targets) // 8 + len(branch.rules))
        branch.merged[lost] = (kept, step)
        for concept, source in branch.said.pop(lost).items():
            self._tell(branch, kept, concept, Step(Reason.IDENTITY, (source, step)), False)
        for (role, source_of), targets in [*branch.targets.items()]:
            for target, why in targets.items():
                if lost in (source_of, target):
                    pair = [kept if end == lost else end for end in (source_of, target)]
                    branch.link(role, pair[0], pair[1], Step(Reason.IDENTITY, (why, step)))
        branch.to_match += [(rule, None, 0) for rule in branch.rules if not rule.region.opaques]
        branch.has_grown = True

    def _tell(
        self, branch: Branch, individual: int, concept: Concept, step: Step, is_new: bool
    ) -> None:
        said = branch.said[individual]
        if not branch.tell(individual, concept, step):
            return
        for other, its_step in said.items() if concept.pos else ():
            if other.pos and branch.closure is None and self.knowledge.excludes(other, concept):
                placed = Placed((other,), (concept,), individual=individual, apart=True)
                met = Met(placed, ((other, concept),))
                branch.closure = Step(Reason.EXCLUSION, (its_step, step, met))
        self._wake(branch, concept, individual, is_new)

    def _wake(self, branch: Branch, fact: Concept | str, individual: int, is_new: bool) -> None:
        """Note the rules that a new concept of an individual, or a link from it, may set off."""
        watching = branch.watching_new if is_new else branch.watching
        if isinstance(fact, str):
            keys: Iterable[Concept | str] = (fact,) if fact in watching else ()
        else:
            below = self.knowledge.below
            keys = [key for key in watching if not isinstance(key, str) and below(fact, key)]
        for key in keys:
            branch.to_match += [(rule, referent, individual) for rule, referent in watching[key]]

    def refute(self, branch: Branch) -> Step | None:
        """The step that closes the branch in every case, or None if some case stays open."""
        splits: list[_Split] = []
        while True:
            if split := self._saturate(branch):
                splits.append(split)
            elif (closure := branch.closure) is None:
                self.open = branch
                return None
            else:
                while splits and (settled := self._settle(splits[-1], closure)):
                    closure = settled
                    splits.pop()
                if not splits:
                    return closure
                if splits[-1].guess is not None:
                    branch = splits.pop().branch
                    branch.is_cut_short = True
                    continue
            split = splits[-1]
            self.spend(len(split.branch.said) // 16)
            branch = split.branch.fork()
            step = Step(Reason.CASE, split.instance.support, opens=branch.bit)
            self._fire(branch, split.instance, len(split.closures), step, split.guess)

    def _settle(self, split: _Split, closure: Step) -> Step | None:
        """The closure of a split's branch, given that of its latest case, if no case is left."""
        bit = split.branch.bit << 1
        if not closure.depends & bit:
            return closure
        split.closures.append(closure)
        if split.guess is not None or len(split.closures) < len(_cases(split.instance)):
            return None
        return Step(Reason.CASES, split.closures, closes=bit)

    def _saturate(self, branch: Branch) -> _Split | None:
        """Fire rules until the branch closes, or is complete, or must split."""
        is_first = True
        while branch.closure is None:
            if branch.to_match:
                pending, branch.to_match = branch.to_match, []
                for rule, referent, individual in _distinct(pending):
                    self._match(branch, rule, referent, individual)
            elif branch.has_grown and (not branch.agenda or (is_first and not branch.depth)):
                branch.has_grown = is_first = False
                for rule in branch.unwatched:
                    self._match(branch, rule, None, 0)
                self.apply_laws(branch)
            elif not branch.agenda:
                if branch.said or branch.nesting:
                    break
                self.individual(branch)  # no world is empty
                branch.has_grown = True
            elif split := self._take_up(branch, heappop(branch.agenda)):
                return split
        return None

    def _match(self, branch: Branch, rule: Rule, referent: int | None, individual: int) -> None:
        """Put a rule's new instances on the agenda: all, or those with a referent in one place."""
        if branch.closure is not None or (referent is not None and individual not in branch.said):
            return
        region, pattern = rule.region, pattern_of(rule.region)
        binding, merges = branch.current(rule.binding, rule.placed)
        if referent is not None and binding.setdefault(referent, individual) != individual:
            return
        matcher = Matcher(self, branch, region, rule.of_premise)
        if not region.negations:
            if (support := matcher.first(binding)) is not None:
                branch.closure = Step(Reason.CLASH, (rule.step, *merges, *support))
                branch.closure.region, branch.closure.binding = region, matcher.binding
            return
        is_goal = rule.step.reason is Reason.DENIAL
        kind = 0 if len(region.negations) == 1 else 1 if is_goal else 2
        for found, support in matcher.every(binding, pattern.needed):
            places = [found[each] for each in pattern.needed]
            if (key := (pattern, *places)) not in branch.done:
                branch.done.add(key)
                generation = max([len(branch.lineage.get(each, ())) for each in places], default=0)
                rank = (generation, kind, next(self._numbers))
                heappush(branch.agenda, Instance(rank, rule, found, (rule.step, *merges, *support)))

    def _take_up(self, branch: Branch, instance: Instance) -> _Split | None:
        cases = _cases(instance)
        if any(self._is_met(branch, case, instance) for case in cases):
            return None
        lineage = self._lineage(branch, instance)
        earlier = [its for region, its in lineage if region in cases]
        if len(earlier) < MAX_GENERATIONS:
            if len(cases) > 1:
                return _Split(branch, instance)
            self._fire(branch, instance, 0, Step(Reason.INSTANCE, instance.support))
        elif len(earlier) == MAX_GENERATIONS and len(cases) == 1:
            things = (r for r in cases[0].referents if not is_event(cases[0].blocks.get(r, ())))
            return _Split(
                branch, instance, {referent: earlier[-1][referent] for referent in things}
            )
        else:
            branch.is_cut_short = True
        return None

    def _is_met(self, branch: Branch, case: Region, instance: Instance) -> bool:
        if case.negations or case.opaques:
            return False
        binding, _ = branch.current(instance.binding, case.free)
        return Matcher(self, branch, case, not instance.rule.of_premise).first(binding) is not None

    def _lineage(self, branch: Branch, instance: Instance) -> Lineage:
        needed = pattern_of(instance.rule.region).needed
        lineages = (branch.lineage.get(instance.binding[referent], ()) for referent in needed)
        return max(lineages, key=len, default=())

    def _fire(
        self,
        branch: Branch,
        instance: Instance,
        case: int,
        step: Step,
        guess: Binding | None = None,
    ) -> None:
        region = _cases(instance)[case]
        binding = {referent: instance.binding[referent] for referent in region.free} | (guess or {})
        lineage = self._lineage(branch, instance)
        self.assume(branch, region, binding, step, instance.rule.of_premise, lineage)


def _cases(instance: Instance) -> list[Region]:
    return instance.rule.region.negations


def _watch(
    watching: dict[Concept | str, tuple[tuple[Rule, int], ...]],
    keys: Iterable[Concept | str],
    rule: Rule,
    referent: int,
) -> None:
    for key in keys:
        watching[key] = (*watching.get(key, ()), (rule, referent))


def _distinct(
    pending: list[tuple[Rule, int | None, int]],
) -> Iterable[tuple[Rule, int | None, int]]:
    """Each rule once for each place, and once in all if it is to be matched everywhere."""
    everywhere = {id(rule) for rule, referent, _ in pending if referent is None}
    return {
        (id(rule), referent, individual): (rule, referent, individual)
        for rule, referent, individual in pending
        if referent is None or id(rule) not in everywhere
    }.values()
