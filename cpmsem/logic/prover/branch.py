"""A branch of a tableau: individuals, what is known of them, and what is still to be done."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from cpmsem.logic.facts import Binding
from cpmsem.logic.graph import Concept, Opaque, Region
from cpmsem.logic.prover.steps import Step, Support


class Rule(NamedTuple):
    """Not(X, Not A, Not B), which says that wherever X holds, A or B does.

    ``of_premise`` says which text it comes from. ``fixed`` lists the region's own referents
    that ``binding`` places, as it does the names of a hypothesis that is denied.
    """

    region: Region
    binding: Binding
    step: Step
    of_premise: bool
    fixed: tuple[int, ...] = ()

    @property
    def placed(self) -> Iterable[int]:
        return (*self.region.free, *self.fixed)


class Labelled(NamedTuple):
    """A labelled region that holds."""

    opaque: Opaque
    binding: Binding
    step: Step
    of_premise: bool


class Instance(NamedTuple):
    """A rule whose condition is met. Instances are taken up in the order of their ``rank``."""

    rank: tuple[int, int, int]
    rule: Rule
    binding: Binding
    support: Support


# The regions that brought an individual into being, one from another, each with its binding.
Lineage = tuple[tuple[Region, Binding], ...]


class Branch:
    """Its values are never changed in place, so a fork needs only shallow copies."""

    def __init__(self) -> None:
        self.said: dict[int, dict[Concept, Step]] = {}
        self.holders: dict[Concept, tuple[int, ...]] = {}
        # By role and source, each target; by role and target, the sources.
        self.targets: dict[tuple[str, int], dict[int, Step]] = {}
        self.sources: dict[tuple[str, int], tuple[int, ...]] = {}
        self.labelled: tuple[Labelled, ...] = ()
        self.lineage: dict[int, Lineage] = {}
        # An individual that turned out to be another, and the step that showed it.
        self.merged: dict[int, tuple[int, Step]] = {}
        self.rules: tuple[Rule, ...] = ()
        # By concept or role: the rules that a new such fact may set off, each with its referent.
        self.watching: dict[Concept | str, tuple[tuple[Rule, int], ...]] = {}
        # The same for a new individual, of which all is new, so one concept of a block is enough.
        self.watching_new: dict[Concept | str, tuple[tuple[Rule, int], ...]] = {}
        # Rules that no single fact sets off, which are tried again whenever the branch has grown.
        self.unwatched: tuple[Rule, ...] = ()
        self.to_match: list[tuple[Rule, int | None, int]] = []
        self.agenda: list[Instance] = []
        self.done: set[object] = set()
        self.has_grown = True
        self.closure: Step | None = None
        # How many cases and suppositions it lies inside, and how many of those are suppositions.
        self.depth = self.nesting = 0
        self.is_cut_short = False

    @property
    def bit(self) -> int:
        """What marks the steps that rest on its innermost case or supposition."""
        return 1 << self.depth

    def copy(self) -> Branch:
        other = object.__new__(Branch)
        vars(other).update(vars(self))
        for name in _CONTAINERS:
            setattr(other, name, getattr(self, name).copy())
        return other

    def fork(self) -> Branch:
        """A copy that lies inside one more case or supposition."""
        fork = self.copy()
        fork.depth += 1
        return fork

    def tell(self, individual: int, concept: Concept, step: Step) -> bool:
        """Say a concept of an individual. False if that was known."""
        said = self.said[individual]
        if concept in said:
            return False
        self.said[individual] = {**said, concept: step}
        self.holders[concept] = (*self.holders.get(concept, ()), individual)
        return True

    def link(self, role: str, source: int, target: int, step: Step) -> bool:
        """Add a link. False if it was known."""
        targets = self.targets.get((role, source), {})
        if target in targets:
            return False
        self.targets[role, source] = {**targets, target: step}
        self.sources[role, target] = (*self.sources.get((role, target), ()), source)
        return True

    def current(self, binding: Binding, referents: Iterable[int]) -> tuple[Binding, Support]:
        """The places of some referents after all merges, and the steps of those merges."""
        if not self.merged:
            return {referent: binding[referent] for referent in referents}, ()
        found, steps = {}, []
        for referent in referents:
            individual = binding[referent]
            while individual in self.merged:
                individual, step = self.merged[individual]
                steps.append(step)
            found[referent] = individual
        return found, tuple(steps)


_CONTAINERS = [name for name, each in vars(Branch()).items() if isinstance(each, dict | list | set)]
