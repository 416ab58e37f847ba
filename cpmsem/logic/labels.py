"""The laws of labelled regions: monotonicity, scales, counting, and most and few.

Each is shown by a search of its own, on a fork of the branch in which something is supposed.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, combinations_with_replacement, product
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cpmsem.diagrams import DOWN, NEITHER, UP
from cpmsem.logic.branch import Branch, Labelled, Rule
from cpmsem.logic.facts import Binding
from cpmsem.logic.graph import AT_LEAST, INTENSION, SAME, Link, Opaque, Region
from cpmsem.logic.matching import Matcher, pattern_of
from cpmsem.logic.steps import Reason, Step, Support
from cpmsem.logic.tableau import Tableau

MAJORITY, MINORITY = "majority", "minority"
_ORDERS_TRIED = 4
_FORK_STEPS = 30
# An overlap is a new individual, which may bring new majorities without end.
_SHARES_COMBINED = 16


class _Claim(NamedTuple):
    """Regions that are supposed together, or one to be shown. ``bound`` is what they are about."""

    regions: Sequence[Region]
    binding: Binding
    of_premise: bool
    bound: int | None = None


class _Members(NamedTuple):
    """At least ``least`` individuals: one known ``individual``, or those that fit a ``claim``."""

    least: int
    support: Support
    individual: int | None = None
    claim: _Claim | None = None


def _claim(labelled: Labelled, parts: slice = slice(None)) -> _Claim:
    regions = [region for region, _ in labelled.opaque.parts[parts]]
    return _Claim(regions, labelled.binding, labelled.of_premise, labelled.opaque.bound)


_joined: WeakKeyDictionary[Opaque, Region] = WeakKeyDictionary()


def _both(opaque: Opaque) -> Region:
    """A quantifier's noun and scope as one region. It is kept, so that it is planned only once."""
    if (both := _joined.get(opaque)) is None:
        both = _joined[opaque] = Region().absorb(opaque.parts[0][0]).absorb(opaque.parts[1][0])
    return both


class LabelledTableau(Tableau):
    """A tableau that knows the laws of labelled regions."""

    def meet(
        self, branch: Branch, wanted: Opaque, binding: Binding, of_premise: bool
    ) -> Step | None:
        goal = Labelled(wanted, binding, Step(Reason.SUPPOSITION), of_premise)
        if wanted.label == AT_LEAST:
            return self._count(branch, goal)
        for had in branch.labelled:
            if _may_give(had.opaque, wanted) and (step := self._gives(branch, had, goal)):
                return step
        if wanted.share and not wanted.count:
            return self._share(branch, goal)
        if wanted.label == INTENSION and [way for _, way in wanted.parts] == [UP]:
            # What need not exist may exist all the same.
            return self._shows(self._inside(branch, wanted), (), _claim(goal))
        return None

    def _gives(self, branch: Branch, had: Labelled, wanted: Labelled) -> Step | None:
        """One region gives another if each part changes only the way that its polarity allows."""
        binding, merges = branch.current(had.binding, had.opaque.free)
        had = had._replace(binding=binding)
        anchors = [each.binding.get(each.opaque.anchor or -1) for each in (had, wanted)]
        if anchors[0] != anchors[1]:
            return None
        support = [had.step, *merges]
        for number, (_, direction) in enumerate(wanted.opaque.parts):
            forward, backward = (had, wanted), (wanted, had)
            for source, target in {UP: [forward], DOWN: [backward]}.get(
                direction, [forward, backward]
            ):
                if source.opaque.bound is None:
                    world = self._elsewhere(branch, source, target)
                else:
                    world = self._inside(branch, wanted.opaque)
                # A quantifier's scope is only ever said of things that its noun describes.
                given = _claim(source, slice(number + 1))
                step = self._shows(world, [given], _claim(target, slice(number, number + 1)))
                if step is None:
                    return None
                support.append(step)
        return Step(Reason.INCLUSION, support)

    def _inside(self, branch: Branch, wanted: Opaque | None = None) -> Branch:
        """A fork for reasoning about this world. It leaves alone the rule that is being matched."""
        self.spend(_FORK_STEPS + len(branch.said) // 16)
        fork = branch.fork()
        fork.nesting += 1
        fork.agenda, fork.to_match = [], []
        fork.unwatched = tuple(
            rule
            for rule in branch.unwatched
            if not rule.region.opaques or (fork.nesting == 1 and _is_at_hand(rule, wanted))
        )
        return fork

    def _elsewhere(self, branch: Branch, source: Labelled, target: Labelled) -> Branch:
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

    def _shows(
        self, world: Branch, given: Sequence[_Claim], goal: _Claim | None, of: int | None = None
    ) -> Step | None:
        """Suppose ``given`` of one individual, and show ``goal`` of it, or else a contradiction."""
        if of is None and any(claim.bound is not None for claim in given):
            of = self.individual(world)
        # What is supposed of one member may not appeal to the whole again, or there is no end.
        regions = [region for claim in given for region in claim.regions]
        world.labelled = tuple(h for h in world.labelled if h.opaque.parts[0][0] not in regions)
        for claim in given:
            for region in claim.regions:
                supposed = Step(Reason.SUPPOSITION, opens=world.bit)
                self.assume(world, region, _about(claim, of), supposed, claim.of_premise)
        if goal is not None:
            denial = Step(Reason.SUPPOSITION, opens=world.bit)
            self.deny(world, Rule(goal.regions[0], _about(goal, of), denial, goal.of_premise))
        closure = self.refute(world)
        return closure and Step(Reason.INCLUSION, (closure,), closes=world.bit)

    def _share(self, branch: Branch, wanted: Labelled) -> Step | None:
        """What all do, most do, if there are any. What none do, few do."""
        noun, scope = _claim(wanted, slice(1)), _claim(wanted, slice(1, 2))
        if wanted.opaque.share == MINORITY:
            step = self._shows(self._inside(branch, wanted.opaque), [noun, scope], None)
            return step and Step(Reason.MAJORITY, (step,))
        some = self._shows(self._inside(branch, wanted.opaque), (), _some(wanted))
        every = some and self._shows(self._inside(branch, wanted.opaque), [noun], scope)
        return some and every and Step(Reason.MAJORITY, (some, every))

    def apply_laws(self, branch: Branch) -> None:
        if not branch.nesting:
            self._subtract(branch)
            self._combine_shares(branch)

    def _combine_shares(self, branch: Branch) -> None:
        """Two majorities of the same things overlap, and if few do a thing, most do not."""
        shares = [each for each in branch.labelled if each.opaque.share][:_SHARES_COMBINED]
        for one, other in combinations_with_replacement(shares, 2):
            key = (id(one), id(other))
            if key in branch.done or branch.closure:
                continue
            if one is other and one.opaque.share == MINORITY:
                branch.done.add(key)
                step = Step(Reason.MAJORITY, (one.step,))
                self.deny(branch, Rule(_most_do_not(one.opaque), one.binding, step, one.of_premise))
            elif one is not other and one.opaque.share == other.opaque.share == MAJORITY:
                support = self._same_noun(branch, one, other)
                if support is not None:
                    branch.done.add(key)
                    self._overlap(branch, one, other, support)

    def _same_noun(self, branch: Branch, one: Labelled, other: Labelled) -> Support | None:
        first, second = _claim(one, slice(1)), _claim(other, slice(1))
        forward = self._shows(self._inside(branch), [first], second)
        backward = forward and self._shows(self._inside(branch), [second], first)
        return (forward, backward) if forward and backward else None

    def _overlap(self, branch: Branch, one: Labelled, other: Labelled, support: Support) -> None:
        witness = self.individual(branch)
        for claim in map(_claim, (one, other)):
            for region in claim.regions:
                step = Step(Reason.MAJORITY, (one.step, other.step, *support))
                self.assume(branch, region, _about(claim, witness), step, claim.of_premise)

    def _count(self, branch: Branch, wanted: Labelled) -> Step | None:
        """Add up individuals and counted groups that fit, and that have no member in common."""
        goal = _claim(wanted)._replace(regions=[_both(wanted.opaque)])
        found = []
        for members in chain(
            self._groups(branch, wanted.opaque, goal), self._individuals(branch, goal)
        ):
            if members.least >= wanted.opaque.count:
                return Step(Reason.COUNT, members.support, number=wanted.opaque.count)
            found.append(members)
        if sum(each.least for each in found) < wanted.opaque.count:
            return None
        found.sort(key=lambda each: (-each.least, each.individual not in self.named))
        for start in range(min(len(found), _ORDERS_TRIED)):
            chosen: list[_Members] = []
            support: Support = ()
            for members in found[start:]:
                if (apart := self._apart(branch, members, chosen)) is not None:
                    chosen.append(members)
                    support += members.support + apart
                    if sum(each.least for each in chosen) >= wanted.opaque.count:
                        return Step(Reason.COUNT, support, number=wanted.opaque.count)
        return None

    def populate(self, branch: Branch, most: int) -> bool:
        """Give each small count its individuals, for a counter-model. False if none lacked any."""
        has_added = False
        for had in branch.labelled:
            if had.opaque.label == AT_LEAST and had.opaque.count <= most:
                binding, _ = branch.current(had.binding, had.opaque.free)
                claim = _claim(had)._replace(regions=[_both(had.opaque)], binding=binding)
                for _ in range(had.opaque.count - len([*self._individuals(branch, claim)])):
                    member = _about(claim, self.individual(branch))
                    step = Step(Reason.COUNT, (had.step,))
                    self.assume(branch, claim.regions[0], member, step, had.of_premise)
                    has_added = True
        return has_added

    def _individuals(self, branch: Branch, goal: _Claim) -> Iterator[_Members]:
        assert goal.bound is not None
        both = goal.regions[0]
        for individual in [*branch.said]:
            matcher = Matcher(self, branch, both, goal.of_premise)
            if (support := matcher.first(_about(goal, individual))) is None:
                continue
            if not both.negations:
                yield _Members(1, support, individual)
            elif step := self._shows(self._inside(branch), (), goal, individual):
                yield _Members(1, (step,), individual)

    def _groups(self, branch: Branch, wanted: Opaque, goal: _Claim) -> Iterator[_Members]:
        counts = [had for had in branch.labelled if had.opaque.label == AT_LEAST]
        # The newest are the likeliest to be about what is being shown.
        for had in sorted(reversed(counts), key=lambda had: had.opaque.count < wanted.count):
            group = _claim(had)
            if not self._has_the_words(branch, group, goal):
                continue
            if step := self._shows(self._inside(branch, wanted), [group], goal):
                yield _Members(had.opaque.count, (had.step, step), claim=group)

    def _has_the_words(self, branch: Branch, given: _Claim, goal: _Claim) -> bool:
        """Whether each word that ``goal`` says of its individual could come from somewhere."""
        assert goal.bound is not None
        regions = [*given.regions, *(rule.region for rule in branch.rules if rule.region.negations)]
        had = {concept for region in regions for concept in pattern_of(region).concepts}
        below, is_universal = self.knowledge.below, self.knowledge.is_universal
        wanted = (c for region in goal.regions for c in region.blocks.get(goal.bound, ()))
        return all(any(below(one, each) for one in had) or is_universal(each) for each in wanted)

    def _subtract(self, branch: Branch) -> None:
        """Of five dogs, if at most two bark, three do not."""
        groups = [had for had in branch.labelled if had.step.reason is not Reason.COUNT]
        rules = [rule for rule in branch.unwatched if not rule.region.negations]
        for had, rule in product(groups, rules):
            for limit in rule.region.opaques:
                key = (id(had), id(rule), limit)
                if key not in branch.done and _may_subtract(had, rule, limit):
                    branch.done.add(key)
                    if denied := self._is_denied(branch, had, rule, limit):
                        step = Step(Reason.COUNT, (had.step, denied))
                        rest = _remainder(had.opaque, limit)
                        self.assume(branch, rest, rule.binding | had.binding, step, had.of_premise)

    def _is_denied(self, branch: Branch, had: Labelled, rule: Rule, limit: Opaque) -> Step | None:
        """That a count is too high, if it counts things of the same noun as ``had``."""
        reached = _Claim(
            [Region(opaques=[limit]), _both(limit)], rule.binding, rule.of_premise, limit.bound
        )
        if not self._has_the_words(
            branch, _claim(had), reached._replace(regions=[limit.parts[0][0]])
        ):
            return None
        world = self._inside(branch)
        world.unwatched = (rule,)
        return self._shows(world, [reached], None)

    def _apart(
        self, branch: Branch, members: _Members, others: Sequence[_Members]
    ) -> Support | None:
        """The steps that show that ``members`` are none of the ``others``."""
        support: Support = ()
        for other in others:
            claims = [each.claim for each in (members, other) if each.claim]
            known = [each.individual for each in (members, other) if each.individual is not None]
            if not claims and self.are_distinct(*known):
                continue
            world = self._inside(branch)
            world.unwatched = tuple(rule for rule in world.unwatched if not rule.region.opaques)
            if not claims:
                self.merge(world, known[0], known[1], Step(Reason.SUPPOSITION, opens=world.bit))
            if (step := self._shows(world, claims, None, known[0] if known else None)) is None:
                return None
            support += (step,)
        return support


def _is_at_hand(rule: Rule, wanted: Opaque | None) -> bool:
    """Whether a proof about ``wanted`` may use a rule that needs such proofs itself."""
    return wanted not in rule.region.opaques and rule.step.reason is not Reason.DENIAL


def _about(claim: _Claim, individual: int | None) -> Binding:
    if claim.bound is None or individual is None:
        return claim.binding
    return claim.binding | {claim.bound: individual}


def _some(quantifier: Labelled) -> _Claim:
    """That there is something that a quantifier's noun describes."""
    assert quantifier.opaque.bound is not None
    region = Region([quantifier.opaque.bound]).absorb(quantifier.opaque.parts[0][0])
    return _Claim([region], quantifier.binding, quantifier.of_premise)


def _may_give(had: Opaque, wanted: Opaque) -> bool:
    if had.count < wanted.count or [way for _, way in had.parts] != [w for _, w in wanted.parts]:
        return False
    is_any_majority = had.share == wanted.share == MAJORITY and not wanted.count
    return had.label == wanted.label or is_any_majority


def _most_do_not(few: Opaque) -> Region:
    """The rule that if there is anything of the noun, most of those fail the scope."""
    assert few.bound is not None
    (noun, _), (scope, _) = few.parts
    parts = ((noun, NEITHER), (Region(negations=[scope]), UP))
    most = Opaque(MAJORITY, parts, bound=few.bound, share=MAJORITY)
    one_fails = Region([few.bound], negations=[scope], opaques=[most]).absorb(noun)
    # Inside its own case the bound referent is a new individual, and not the one that was matched.
    return Region([few.bound], negations=[one_fails]).absorb(noun)


def _may_subtract(had: Labelled, rule: Rule, limit: Opaque) -> bool:
    are_counts = had.opaque.label == limit.label == AT_LEAST and had.opaque.count >= limit.count
    # Referents are numbered within a text, so one region cannot mix the two texts.
    is_one_text = had.of_premise == rule.of_premise and rule.step.reason is not Reason.DENIAL
    return are_counts and is_one_text and limit.free.isdisjoint(rule.region.referents)


def _remainder(group: Opaque, limit: Opaque) -> Region:
    """The members of a group that are not among fewer than ``limit``, and one of them."""
    assert group.bound is not None and limit.bound is not None
    among = Region([limit.bound], links=[Link(SAME, limit.bound, group.bound)]).absorb(_both(limit))
    parts = ((Region().absorb(_both(group)), UP), (Region(negations=[among]), UP))
    rest = Opaque(AT_LEAST, parts, bound=group.bound, count=group.count - limit.count + 1)
    return Region([group.bound], opaques=[rest]).absorb(_both(rest))
