"""Placing the blocks of one graph on those of another.

The search only lines blocks up. Whether one lies below another, and how nearly, is for the
source of words to say.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from cpmsem.diagrams import DOWN, UP
from cpmsem.errors import LimitError
from cpmsem.logic.facts import Binding, Block, Facts, Placed, WordOrder
from cpmsem.logic.graph import CAUSER, Concept, Link, Opaque, Region
from cpmsem.logic.plan import Claim, Plan, plan_of

MAX_PLACEMENT_STEPS = 250_000
# To the search, a broken link is as bad as a noun far off, so subjects stay on subjects.
_BROKEN_LINK = 12
_NOTHING: Block = ()
_SOMETHING = Concept("something")


class Placement(NamedTuple):
    """Pairs of blocks, and how badly they fit in all. A cost of 0 is a proof."""

    cost: float
    pairs: tuple[Placed, ...]


_DONE = Placement(0, ())


class _Goal(NamedTuple):
    """One attempt to place a region. If ``strict``, only a cost of 0 will do."""

    facts: Facts
    region: Region
    of_premise: bool
    strict: bool
    memo: dict[Any, Placement | None]


def _is_kept(goal: _Goal, link: Link, binding: Binding) -> bool:
    role, source, target = link
    source, target, links = binding[source], binding[target], goal.facts.links
    if (role, source, target) in links:
        return True
    # Whoever breaks a window is the subject of damaging it, but does not break.
    if role == "subject" and (CAUSER, source, target) in links:
        return any(other[:2] == ("object", link.source) for other in goal.region.links)
    return role == CAUSER and ("subject", source, target) in links


class Placer:
    """Finds the best placement that keeps links, puts Not on Not, and label on label.

    The search for an exact placement is complete. Otherwise each referent is tried in the ``width``
    places that fit best, given what is already placed.
    """

    def __init__(self, words: WordOrder, width: int = 3) -> None:
        self._width = width
        self._misfit = words.misfit
        self._individuals = count()
        self.steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_PLACEMENT_STEPS:
            raise LimitError(
                f"lining the two sentences up takes more than {MAX_PLACEMENT_STEPS:,} steps: "
                "they are too long or too repetitive."
            )

    def assume(
        self, facts: Facts, region: Region, binding: Binding, of_premise: bool
    ) -> tuple[Facts, Binding]:
        """The facts with ``region`` added, its referents as new individuals."""
        self.spend(4 + len(region.referents) + len(facts.blocks) // 8)
        new = dict(zip(region.referents, self._individuals, strict=False))
        binding = binding | new
        blocks = facts.blocks | dict.fromkeys(new.values(), _NOTHING)
        for referent, concepts in region.blocks.items():
            known = blocks.get(binding[referent], _NOTHING)
            blocks[binding[referent]] = (*known, *concepts)
        more = Facts(
            blocks,
            facts.links.union((role, binding[a], binding[b]) for role, a, b in region.links),
            (*facts.negations, *((inside, binding, of_premise) for inside in region.negations)),
            (*facts.opaques, *((inside, binding, of_premise) for inside in region.opaques)),
            {**facts.definites, **{text: binding[r] for r, text in region.wordings.items()}},
        )
        return more, binding

    def place(
        self, facts: Facts, region: Region, binding: Binding, of_premise: bool, strict: bool
    ) -> Placement | None:
        """The best placement of ``region`` on the facts. None only if ``strict``."""
        goal = _Goal(facts, region, of_premise, strict, {})
        return self._solve(goal, plan_of(region), dict(binding))

    def derive(
        self, facts: Facts, region: Region, binding: Binding, of_premise: bool, strict: bool
    ) -> Placement | None:
        """Like :meth:`place`. A subclass may know more ways to a proof."""
        return self.place(facts, region, binding, of_premise, strict)

    def _solve(self, goal: _Goal, plan: Plan, binding: Binding) -> Placement | None:
        cost, pairs = _DONE
        for claim in plan.claims:
            if (found := self._claim(goal, claim, binding)) is None:
                return None
            cost, pairs = cost + found.cost, pairs + found.pairs
        for part in plan.parts:
            key = (part.referent, *[binding[referent] for referent in part.needs])
            if key not in goal.memo:
                goal.memo[key] = self._choose(goal, part, binding)
            if (found := goal.memo[key]) is None:
                return None
            cost, pairs = cost + found.cost, pairs + found.pairs
        return Placement(cost, pairs)

    def _choose(self, goal: _Goal, plan: Plan, binding: Binding) -> Placement | None:
        assert plan.referent is not None
        best = None
        for least, cost, individual, pair in self._likeliest(goal, plan, binding):
            if best and least >= best.cost:
                break
            self.spend(1 + len(plan.claims))
            binding[plan.referent] = individual
            rest = self._solve(goal, plan, binding)
            if rest and (best is None or cost + rest.cost < best.cost):
                best = Placement(cost + rest.cost, pair + rest.pairs)
        return best

    def _likeliest(
        self, goal: _Goal, plan: Plan, binding: Binding
    ) -> list[tuple[float, float, int, tuple[Placed, ...]]]:
        """The places worth trying, each after its cost with that of the links that it breaks."""
        assert plan.referent is not None
        links = [claim for claim in plan.claims if isinstance(claim, Link)]
        ranked = []
        for option in self._options(goal, plan.referent):
            least, binding[plan.referent] = option[:2]
            for link in links:
                if not _is_kept(goal, link, binding):
                    least += _BROKEN_LINK
            ranked.append((least, *option))
        self.spend(len(ranked) // 4)
        ranked.sort(key=lambda each: each[0])
        return [each for each in ranked if not each[0]] if goal.strict else ranked[: self._width]

    def _options(self, goal: _Goal, referent: int) -> Any:
        """Where a referent can go, the best fit first."""
        if referent not in goal.memo:
            self.spend(len(goal.facts.blocks))
            wide = tuple(goal.region.blocks.get(referent, ()))
            options: list[tuple[float, int, tuple[Placed, ...]]] = []
            if not goal.strict:
                # Finding no place is being placed on an individual of which nothing is known.
                alone = wide if wide else (_SOMETHING,)
                pair = Placed(_NOTHING, alone, goal.of_premise)
                options.append((self._misfit(_NOTHING, alone), next(self._individuals), (pair,)))
            # "the dog" is the same dog in both sentences.
            same = goal.facts.definites.get(goal.region.wordings.get(referent))
            places = goal.facts.blocks if same is None else {same: goal.facts.blocks[same]}
            for individual, narrow in places.items():
                cost = self._misfit(narrow, wide)
                if not (goal.strict and cost):
                    pair = Placed(narrow, wide, goal.of_premise, False, individual)
                    options.append((cost, individual, (pair,) if wide else ()))
            options.sort(key=lambda option: option[0])
            goal.memo[referent] = options  # type: ignore[assignment]
        return goal.memo[referent]

    def _claim(self, goal: _Goal, claim: Claim, binding: Binding) -> Placement | None:
        if isinstance(claim, Link):
            if _is_kept(goal, claim, binding):
                return _DONE
            if goal.strict:
                return None
            unplaced = self._unplaced(goal, [([Concept(claim.role)], False)])
            return unplaced._replace(cost=_BROKEN_LINK)
        if isinstance(claim, int):
            narrow = goal.facts.blocks.get(binding[claim], _NOTHING)
            wide = tuple(goal.region.blocks[claim])
            if (cost := self._misfit(narrow, wide)) and goal.strict:
                return None
            return Placement(cost, (Placed(narrow, wide, goal.of_premise, False, binding[claim]),))
        key = (claim, *[binding[referent] for referent in claim.free])
        if key not in goal.memo:
            goal.memo[key] = self._region(goal, claim, binding)
        return goal.memo[key]

    def _region(self, goal: _Goal, claim: Region | Opaque, binding: Binding) -> Placement | None:
        if isinstance(claim, Region):
            candidates = self._on_negations(goal, claim, binding)
        else:
            candidates = self._on_opaques(goal, claim, binding)
        best = None
        for found in candidates:
            if found and (best is None or found.cost < best.cost):
                best = found
                if not best.cost:
                    break
        return best if best or goal.strict else self._unplaced(goal, _contents(claim))

    def _unplaced(self, goal: _Goal, blocks: list[tuple[list[Concept], bool]]) -> Placement:
        self.spend(len(blocks))
        pairs = tuple(Placed(_NOTHING, tuple(b), goal.of_premise, neg) for b, neg in blocks)
        return Placement(sum(self._misfit(_NOTHING, pair.wide) for pair in pairs), pairs)

    def _on_negations(
        self, goal: _Goal, inside: Region, binding: Binding
    ) -> Iterator[Placement | None]:
        """Not Y gives Not X when X gives Y, so inside a Not the two sides are exchanged."""
        if goal.facts.negations:
            outer = goal.facts._replace(negations=())
            facts, _ = self.assume(outer, inside, binding, goal.of_premise)
            for other, its_binding, of_premise in goal.facts.negations:
                yield self.place(facts, other, its_binding, of_premise, goal.strict)

    def _on_opaques(
        self, goal: _Goal, wanted: Opaque, binding: Binding
    ) -> Iterator[Placement | None]:
        for had, its_binding, of_premise in goal.facts.opaques:
            if (
                had.label == wanted.label
                and had.count >= wanted.count
                and [d for _, d in had.parts] == [d for _, d in wanted.parts]
                and its_binding.get(had.anchor or -1) == binding.get(wanted.anchor or -1)
            ):
                yield self._inside(
                    goal, (had, its_binding, of_premise), (wanted, binding, goal.of_premise)
                )

    def _inside(
        self, goal: _Goal, had: tuple[Opaque, Binding, bool], wanted: tuple[Opaque, Binding, bool]
    ) -> Placement | None:
        shared = next(self._individuals)
        # A quantifier ranges over this world; under "might", what is known of it does not count.
        start = Facts({}) if had[0].bound is None else Facts(goal.facts.blocks, goal.facts.links)
        cost, pairs = _DONE
        for number, (_, direction) in enumerate(had[0].parts):
            ways = [(had, wanted)] * (direction != DOWN) + [(wanted, had)] * (direction != UP)
            for (source, source_binding, source_side), (target, target_binding, side) in ways:
                facts, bound = start, source_binding | {source.bound or -2: shared}
                # A quantifier's scope is only ever said of things that its noun describes.
                for part, _ in source.parts[: number + 1]:
                    facts, bound = self.assume(facts, part, bound, source_side)
                target_binding = target_binding | {target.bound or -2: shared}
                part = target.parts[number][0]
                if (found := self.derive(facts, part, target_binding, side, goal.strict)) is None:
                    return None
                cost, pairs = cost + found.cost, pairs + found.pairs
        return Placement(cost, pairs)

    def instances(
        self, facts: Facts, region: Region, binding: Binding, of_premise: bool
    ) -> Iterator[tuple[Binding, tuple[Placed, ...]]]:
        """Every exact placement of a region's blocks, links and labels, leaving its Nots aside."""
        goal = _Goal(facts, region, of_premise, True, {})

        def extend(
            plans: tuple[Plan, ...], binding: Binding, pairs: tuple[Placed, ...]
        ) -> Iterator[tuple[Binding, tuple[Placed, ...]]]:
            if not plans:
                yield binding, pairs
                return
            plan = plans[0]
            options = [(0, 0, ())] if plan.referent is None else self._options(goal, plan.referent)
            for _, individual, found in options:
                self.spend(1)
                wider = binding if plan.referent is None else binding | {plan.referent: individual}
                for claim in plan.claims:
                    if not isinstance(claim, Region):
                        if (placed := self._claim(goal, claim, wider)) is None:
                            break
                        found += placed.pairs
                else:
                    yield from extend(plan.parts + plans[1:], wider, pairs + found)

        return extend((plan_of(region),), binding, ())


def _contents(claim: Region | Opaque) -> list[tuple[list[Concept], bool]]:
    """The blocks of a region that found no place, after one for the region itself."""
    holder = Region(negations=[claim]) if isinstance(claim, Region) else Region(opaques=[claim])
    inner = [(b, negated) for region, negated in holder.walk() for b in region.blocks.values()]
    return [([Concept("not" if isinstance(claim, Region) else str(claim))], False), *inner]


def with_spare_blocks(pairs: Sequence[Placed], facts: Facts) -> list[Placed]:
    """The pairs, and then each block of the premise that the hypothesis does not need."""
    used = {pair.individual for pair in pairs}
    spare = (block for individual, block in facts.blocks.items() if individual not in used)
    return [*pairs, *(Placed(block, ()) for block in spare if block)]
