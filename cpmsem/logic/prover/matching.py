"""Finding where a region's blocks, links and labels hold on a branch: its homomorphisms."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from cpmsem.logic.facts import Binding, Placed
from cpmsem.logic.graph import AGENT, SAME, Concept, Link, Opaque, Region
from cpmsem.logic.plan import SearchPlan, plan_of
from cpmsem.logic.prover.branch import Branch
from cpmsem.logic.prover.knowledge import Knowledge
from cpmsem.logic.prover.steps import Met, Step, Support

_SUBJECT, _OBJECT = "subject", "object"
# Of a thing about which a long text says more than this, a proof shows only the words that it uses.
LONGEST_BLOCK = 5
Match = tuple[Binding, Support]


class Search(Protocol):
    """What a matcher asks of the search that it serves."""

    knowledge: Knowledge

    def spend(self, steps: int) -> None: ...

    def meet(
        self, branch: Branch, wanted: Opaque, binding: Binding, of_premise: bool
    ) -> Step | None: ...


class Pattern:
    """What is worked out once for each region that is matched."""

    def __init__(self, region: Region) -> None:
        self.blocks = {referent: tuple(block) for referent, block in region.blocks.items()}
        inside = (block for inner, _ in region.walk() for block in inner.blocks.values())
        self.concepts = frozenset(concept for block in inside for concept in block)
        self.own = frozenset(region.referents)
        # The referents that its Nots speak of. Of the rest it matters only that there are some.
        self.needed = tuple(sorted(frozenset().union(*(case.free for case in region.negations))))
        with_object = {link.source for link in region.links if link.role == _OBJECT}
        self.roles = {link: _roles(link, link.source in with_object) for link in region.links}


def _roles(link: Link, has_object: bool) -> tuple[str, ...]:
    """The roles that meet a link. Whoever breaks a window damages it, but does not break."""
    if link.role == AGENT or (link.role == _SUBJECT and has_object):
        return (_SUBJECT, AGENT)
    return (link.role,)


_patterns: WeakKeyDictionary[Region, Pattern] = WeakKeyDictionary()


def pattern_of(region: Region) -> Pattern:
    if (pattern := _patterns.get(region)) is None:
        pattern = _patterns[region] = Pattern(region)
    return pattern


class Matcher:
    """Matches one region on a branch, leaving its Nots aside.

    It remembers what it finds, so it serves one branch, unchanged, and one binding.
    """

    def __init__(self, search: Search, branch: Branch, region: Region, of_premise: bool) -> None:
        self._search, self._branch, self._of_premise = search, branch, of_premise
        self._region, self._pattern = region, pattern_of(region)
        self._below: Callable[[Concept, Concept], bool] = search.knowledge.below
        self._memo: dict[Any, Any] = {}
        # Where the latest search for one match left each referent.
        self.binding: Binding = {}

    def first(self, binding: Binding) -> Support | None:
        """One match, given the places of the free referents and perhaps of some of its own."""
        plan = plan_of(self._region, self._pattern.own.intersection(binding))
        self.binding = dict(binding)
        return self._holds(plan, self.binding, plan.parts)

    def every(self, binding: Binding, wanted: Iterable[int]) -> Iterator[Match]:
        """A match for each way to place the referents that are ``wanted``."""
        plan = plan_of(self._region, self._pattern.own.intersection(binding))
        return self._extend((plan,), dict(binding), (), frozenset(wanted).difference(binding))

    def _extend(
        self,
        plans: tuple[SearchPlan, ...],
        binding: Binding,
        support: Support,
        wanted: frozenset[int],
    ) -> Iterator[Match]:
        if not plans:
            yield dict(binding), support
            return
        plan = plans[0]
        opened = tuple(part for part in plan.parts if _places_any(part, wanted))
        closed = tuple(part for part in plan.parts if not _places_any(part, wanted))
        for own in self._place(plan, binding):
            if (rest := self._holds(plan, binding, closed)) is not None:
                yield from self._extend(opened + plans[1:], binding, support + own + rest, wanted)

    def _place(self, plan: SearchPlan, binding: Binding) -> Iterator[Support]:
        """Put the plan's referent on each individual that has its block, in turn."""
        referent = plan.referent
        if referent is None:
            yield ()
            return
        candidates = self._candidates(plan, referent, binding)
        self._search.spend(1 + len(candidates))
        for individual in candidates:
            if (support := self._block(referent, individual)) is not None:
                binding[referent] = individual
                yield support

    def _holds(
        self, plan: SearchPlan, binding: Binding, parts: tuple[SearchPlan, ...]
    ) -> Support | None:
        """The plan's own claims, and some match of each of ``parts``."""
        support: Support = ()
        found: Support | None
        labelled = []
        for claim in plan.claims:
            if isinstance(claim, Link):
                found = self._link(claim, binding)
            elif isinstance(claim, int):
                found = self._block(claim, binding[claim])
            else:
                labelled.append(claim)
                continue
            if found is None:
                return None
            support += found
        for part in parts:
            if (found := self._some(part, binding)) is None:
                return None
            support += found
        # These need a proof of their own, so they come last.
        for claim in labelled:
            if isinstance(claim, Opaque):
                if (step := self._label(claim, binding)) is None:
                    return None
                support += (step,)
        return support

    def _some(self, plan: SearchPlan, binding: Binding) -> Support | None:
        key = (id(plan), *[binding[referent] for referent in plan.needs])
        if key not in self._memo:
            self._memo[key] = None
            for own in self._place(plan, binding):
                if (rest := self._holds(plan, binding, plan.parts)) is not None:
                    self._memo[key] = own + rest
                    break
        found: Support | None = self._memo[key]
        return found

    def _candidates(self, plan: SearchPlan, referent: int, binding: Binding) -> list[int]:
        branch = self._branch
        for link in plan.claims:
            if not isinstance(link, Link) or link.source == link.target:
                continue
            is_source = link.source == referent
            other = binding[link.target if is_source else link.source]
            if link.role == SAME:
                return [other]
            index = branch.sources if is_source else branch.targets
            roles = self._pattern.roles[link]
            return [i for role in roles for i in index.get((role, other), ()) if i in branch.said]
        for wanted in self._pattern.blocks.get(referent, ()):
            if not self._search.knowledge.is_universal(wanted):
                below = self._below
                found = (
                    i for had, its in branch.holders.items() if below(had, wanted) for i in its
                )
                return [i for i in dict.fromkeys(found) if i in branch.said]
        return [*branch.said]

    def _block(self, referent: int, individual: int) -> Support | None:
        if not (wide := self._pattern.blocks.get(referent)):
            return ()
        said, words = self._branch.said[individual], []
        for wanted in wide:
            if wanted in said:
                words.append((wanted, wanted))
                continue
            for had in said:
                if self._below(had, wanted):
                    words.append((had, wanted))
                    break
            else:
                if not self._search.knowledge.is_universal(wanted):
                    return None
        narrow = said if len(said) <= LONGEST_BLOCK else [had for had, _ in words]
        placed = Placed(tuple(narrow), wide, self._of_premise, False, individual)
        return (Met(placed, tuple(words)), *[said[had] for had, _ in words])

    def _link(self, link: Link, binding: Binding) -> Support | None:
        source, target = binding[link.source], binding[link.target]
        if link.role == SAME:
            return () if source == target else None
        for role in self._pattern.roles[link]:
            if (targets := self._branch.targets.get((role, source))) and target in targets:
                return (targets[target],)
        return None

    def _label(self, wanted: Opaque, binding: Binding) -> Step | None:
        key = (wanted, *[binding[referent] for referent in wanted.free])
        if key not in self._memo:
            places = {referent: binding[referent] for referent in wanted.free}
            self._memo[key] = self._search.meet(self._branch, wanted, places, self._of_premise)
        step: Step | None = self._memo[key]
        return step


def _places_any(plan: SearchPlan, referents: frozenset[int]) -> bool:
    return bool(referents) and (
        plan.referent in referents or any(_places_any(part, referents) for part in plan.parts)
    )
