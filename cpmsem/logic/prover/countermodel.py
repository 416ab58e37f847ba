"""A counter-model, read off an open branch and confirmed by NLTK's model checker."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from cpmsem.logic.facts import Binding
from cpmsem.logic.formula import (
    MAX_UNFOLDED_COUNT,
    Translation,
    concept_name,
    is_situation,
    role_name,
    symbol,
)
from cpmsem.logic.graph import Concept, Graph, Opaque
from cpmsem.logic.prover.branch import Branch
from cpmsem.logic.prover.counting import populate
from cpmsem.logic.prover.labels import LabelledTableau
from cpmsem.logic.prover.question import Question
from cpmsem.logic.prover.tableau import OutOfSteps

# NLTK tries every individual for every variable, so a larger world takes too long to confirm.
MAX_INDIVIDUALS, MAX_ASSIGNMENTS = 60, 500_000
_ROUNDS = 3


def countermodel(question: Question, premise: Graph, hypothesis: Graph) -> Any:
    """An NLTK model that satisfies the premise's formula and not the hypothesis's, or None."""
    from nltk.sem.evaluate import Assignment, Model, Valuation

    tableau = question.counterexample()
    branch = _populated(tableau) if tableau else None
    if branch is None or len(branch.said) > MAX_INDIVIDUALS:
        return None
    given, denied = Translation(premise), Translation(hypothesis)
    if not (given.is_first_order and denied.is_first_order):
        return None
    world = _World(question, branch, given.concepts | denied.concepts)
    relations = {name: world.relations[name] for name in given.symbols | denied.symbols}
    bearers = {
        constant: world.bearer(name, constant)
        for constant, name in (given.constants | denied.constants).items()
    }
    # Words that are spelt alike may be predicates of different numbers of arguments.
    if any(len({*map(len, tuples)}) > 1 for tuples in relations.values()):
        return None
    if len(world.domain) ** max(map(_depth, (given.formula, denied.formula))) > MAX_ASSIGNMENTS:
        return None
    valuation = Valuation(sorted({**relations, **bearers}.items()))
    model = Model(world.domain, valuation)
    nothing = Assignment(model.domain)
    holds = model.satisfy(given.formula, nothing) and not model.satisfy(denied.formula, nothing)
    return model if holds else None


def _depth(formula: Any) -> int:
    """How deeply a formula's quantifiers nest."""
    parts = [
        getattr(formula, name) for name in ("term", "first", "second") if hasattr(formula, name)
    ]
    binds = hasattr(formula, "variable") and bool(parts)
    return binds + max(map(_depth, parts), default=0)


def _populated(tableau: LabelledTableau) -> Branch | None:
    """The open branch, with as many individuals as its numerals count."""
    try:
        for _ in range(_ROUNDS):
            branch = tableau.open
            if branch is None or not populate(tableau, branch, MAX_UNFOLDED_COUNT):
                return branch
            if tableau.refute(branch):
                return None
    except OutOfSteps:
        return None
    return None


class _World:
    """A branch's individuals under names of their own, and the relations that hold among them."""

    def __init__(self, question: Question, branch: Branch, concepts: Iterable[Concept]) -> None:
        self._knowledge, self._branch, self._concepts = question.knowledge, branch, concepts
        self._counts: Counter[str] = Counter()
        self.domain: set[str] = set()
        self.relations: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        self._names = {individual: self._new(said) for individual, said in branch.said.items()}
        for individual, said in branch.said.items():
            self._say(said, self._names[individual], ())
        for (role, source), targets in branch.targets.items():
            for target in targets:
                if source in self._names and target in self._names:
                    self.relations[symbol(role_name(role))].add(
                        (self._names[source], self._names[target])
                    )
        for held in branch.labelled:
            self._situate(held.opaque, self._named(held.binding, held.opaque.free), ())

    def bearer(self, name: tuple[Concept, ...], constant: str) -> str:
        for individual, said in self._branch.said.items():
            if all(any(had.lemma == part.lemma for had in said) for part in name):
                return self._names[individual]
        self.domain.add(constant)
        return constant

    def _named(self, binding: Binding, referents: Iterable[int]) -> dict[int, str]:
        places, _ = self._branch.current(binding, referents)
        return {referent: self._names[individual] for referent, individual in places.items()}

    def _new(self, said: Iterable[Concept], otherwise: str = "thing") -> str:
        """ "Tom" for one who has a name, and else "dog1" or "bark2"."""
        plain = [concept for concept in said if not concept.against]
        name = " ".join(concept.lemma.title() for concept in plain if concept.pos == "name")
        if not name or name in self.domain:
            kind = next((c.lemma for c in plain if c.pos in ("n", "v")), name or otherwise)
            self._counts[kind] += 1
            name = f"{kind}{self._counts[kind]}"
        self.domain.add(name)
        return name

    def _say(self, said: Iterable[Concept], name: str, situation: tuple[str, ...]) -> None:
        knowledge = self._knowledge
        for wanted in self._concepts:
            if knowledge.is_universal(wanted) or any(knowledge.below(had, wanted) for had in said):
                self.relations[symbol(concept_name(wanted), bool(situation))].add(
                    (name, *situation)
                )

    def _situate(self, opaque: Opaque, names: dict[int, str], outer: tuple[str, ...]) -> None:
        """Add a situation in which all that a labelled region asserts holds."""
        if not is_situation(opaque):
            return
        region, situation = opaque.parts[0][0], self._new((), "situation")
        anchor = () if opaque.anchor is None else (names[opaque.anchor],)
        for rank in range(opaque.count + 1):
            label = symbol(str(replace(opaque, count=rank)), bool(outer))
            self.relations[label].add((situation, *anchor, *outer))
        names = names | {r: self._new(region.blocks.get(r, ())) for r in region.referents}
        for referent, block in region.blocks.items():
            self._say(block, names[referent], (situation,))
        for role, source, target in region.links:
            self.relations[symbol(role_name(role), True)].add(
                (names[source], names[target], situation)
            )
        for inner in region.opaques:
            self._situate(inner, names, (situation,))
