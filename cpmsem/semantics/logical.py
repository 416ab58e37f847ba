"""The logical semantics: a prover lines two graphs up, and their blocks are compared."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from cpmsem.diagrams import COMPOSITIONS, DOWN, UP, Term
from cpmsem.grammar import Type
from cpmsem.lazy import lazy
from cpmsem.logic.cases import exact_placement, refutation
from cpmsem.logic.facts import Placed, written
from cpmsem.logic.nearest import nearest_denial, nearest_placement
from cpmsem.operators import Operator, direct_sum, negate, witness
from cpmsem.semantics.blocks import Blocks
from cpmsem.semantics.explanation import Explanation, Part, Witness
from cpmsem.semantics.interface import Label, Reading, Semantics, Verdict
from cpmsem.semantics.meanings import Meanings
from cpmsem.tensor import Program

ASSUMPTIONS = ("nonempty", "one_scene")
TOLERANCE = 1e-10


@dataclass(frozen=True)
class Logical(Semantics):
    assume: frozenset[str] = frozenset()
    composition = COMPOSITIONS["meet"]
    measure = "strength"
    takes_any_diagram = False

    @property
    def product(self) -> None:
        return None

    def compile(self, tree: Term, type: Type) -> Program:
        return Program(tree, self.composition, abstract=True)

    def evaluate(self, sentence: Reading, words: Meanings) -> Operator:
        return words.blocks(sentence.graph.concepts, ()).sum_of(sentence.graph)

    def compare(self, premise: Reading, hypothesis: Reading, words: Meanings) -> Verdict:
        return _Proved(premise, hypothesis, words)

    def prepare(self, sentence: Reading) -> None:
        _ = sentence.graph

    def dense_dim(self, words: Meanings) -> int:
        return 0


class _Proved(Verdict):
    """The hypothesis's blocks placed on the premise's, and the two direct sums compared."""

    def __init__(self, premise: Reading, hypothesis: Reading, words: Meanings) -> None:
        super().__init__(premise, hypothesis)
        self._words = words

    @lazy
    def _blocks(self) -> Blocks:
        return self._words.blocks(self.premise.graph.concepts, self.hypothesis.graph.concepts)

    @lazy
    def placement(self) -> tuple[Placed, ...]:
        """The pairs of blocks, in the order in which ``operators`` has them."""
        graphs = self.premise.graph, self.hypothesis.graph
        pairs = exact_placement(*graphs, self._blocks)
        if pairs is None:
            pairs = nearest_placement(*graphs, self._blocks)
        return tuple(self._blocks.faced(pairs))

    @lazy
    def refutation(self) -> tuple[Placed, ...] | None:
        """The placement by which one sentence entails the other's negation, if there is one."""
        first, second = self.premise.graph, self.hypothesis.graph
        for graphs in ((first, second), (second, first)):
            if (pairs := refutation(*graphs, self._blocks)) is not None:
                return tuple(self._blocks.faced(pairs))
        return None

    def _lack(self, pair: Placed) -> float:
        return self._blocks.lack(pair.narrow, pair.wide)

    def _block_operators(self, pair: Placed) -> tuple[Operator, Operator]:
        """The premise's block and the hypothesis's."""
        narrow, wide = self._blocks.operators(pair.narrow, pair.wide)
        if pair.negated:
            wide = negate(wide)
        return (negate(wide), negate(narrow)) if pair.flipped else (narrow, wide)

    @lazy
    def _sums(self) -> tuple[Operator, Operator]:
        identity = Operator.identity(max(self._words.dims.values()))
        pairs = [*map(self._block_operators, self.placement)] or [(identity, identity)]
        return direct_sum([a for a, _ in pairs]), direct_sum([b for _, b in pairs])

    @property
    def operators(self) -> tuple[Operator, Operator]:
        return self._sums

    @lazy
    def _lacking(self) -> float:
        return sum(map(self._lack, self.placement))

    @property
    def holds(self) -> bool:
        return self._lacking <= TOLERANCE

    @property
    def strength(self) -> float:
        """1 / (1 + all that the pairs of blocks lack): 1 exactly when the order holds."""
        return 1.0 if self.holds else 1 / (1 + self._lacking)

    @property
    def contradicts(self) -> bool:
        return self.refutation is not None

    @property
    def conflict(self) -> float:
        if self.contradicts:
            return 1.0
        pairs = nearest_denial(self.premise.graph, self.hypothesis.graph, self._blocks)
        return 1 / (1 + sum(map(self._lack, self._blocks.faced(pairs))))

    @property
    def label(self) -> Label:
        return "entailment" if self.holds else "contradiction" if self.contradicts else "neutral"

    def reversed(self) -> Verdict:
        return _Proved(self.hypothesis, self.premise, self._words)

    def explain(self) -> Explanation:
        parts, k_max = tuple(map(self._part, self.placement)), self.comparison.k_max
        remarks = [f"k_max is {k_max:.3g}, the least of the blocks'."]
        if any(not pair.narrow for pair in self.placement):
            remarks.append("A block, [link] or [region] that finds no place faces I.")
        if self.holds and (granted := self._granted()):
            remarks.append(f"The hypothesis is granted what it only names: {', '.join(granted)}.")
        if not self.holds and self.refutation is not None:
            facts = (f"{written(p.narrow)} ⊑ {written(p.wide)}" for p in self.refutation)
            remarks.append(
                f"One sentence denies what the other gives: {', '.join(dict.fromkeys(facts))}."
            )
        return Explanation(parts, k_max, None, self._witness(), tuple(remarks))

    def _granted(self) -> list[str]:
        """The hypothesis's names and definites whose blocks the premise was lent."""
        lent = {
            tuple(concepts)
            for definite in self.hypothesis.graph.granted
            for concepts in definite.blocks.values()
        }.difference(concepts for concepts, _ in self.premise.graph.blocks)
        used = (written(pair.narrow) for pair in self.placement if pair.narrow in lent)
        return [*dict.fromkeys(used)]

    def _part(self, pair: Placed) -> Part:
        lack = self._lack(pair)
        holds = lack <= TOLERANCE
        premise, hypothesis = written(pair.premise), written(pair.hypothesis)
        if pair.negated:
            wide = f"¬({written(pair.wide)})"
            premise, hypothesis = (wide, hypothesis) if pair.flipped else (premise, wide)
        strength = 1.0 if holds else 1 / (1 + lack)
        return Part(premise, hypothesis, DOWN if pair.flipped else UP, strength, holds)

    def _witness(self) -> Witness | None:
        """A state in the block that lacks most, described by the words that it parts."""
        if self.holds:
            return None
        index = int(np.argmax([*map(self._lack, self.placement)]))
        pair, dims = self.placement[index], [block.dim for block in self.operators[0].blocks]
        ket = witness(*self._block_operators(pair))
        if ket is None:
            return None
        whole = np.pad(ket, (sum(dims[:index]), sum(dims[index + 1 :])))
        narrow, wide = written(pair.narrow), written(pair.wide)
        description = f"a state that passes for {narrow} but not for {wide}"
        if pair.negated:
            description = f"a state in the block of ¬({wide})"
        elif not pair.narrow:
            description = f"a state that does not pass for {wide}"
        return Witness.of(whole, description, *self.operators)

    @property
    def senses(self) -> dict[str, str]:
        found: dict[str, dict[str, None]] = {}
        for concept in self.premise.graph.concepts + self.hypothesis.graph.concepts:
            if sense := self._blocks.sense(concept):
                found.setdefault(concept.lemma, {})[sense] = None
        return {lemma: " and ".join(names) for lemma, names in found.items()}
