"""The logical semantics: a prover lines two graphs up, and their blocks are compared."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from cpmsem.diagrams import COMPOSITIONS, Term
from cpmsem.errors import UsageError
from cpmsem.grammar import Type
from cpmsem.logic.prover import sieve
from cpmsem.logic.prover.question import NONEMPTY
from cpmsem.logic.signature import signature
from cpmsem.operators import Operator
from cpmsem.semantics.interface import Reading, Semantics, Verdict
from cpmsem.semantics.logical_verdict import LogicalVerdict
from cpmsem.semantics.meanings import Meanings
from cpmsem.tensor import Program


@dataclass(frozen=True)
class Logical(Semantics):
    assume: frozenset[str] = frozenset()
    composition = COMPOSITIONS["meet"]
    takes_any_diagram = False
    similarity = "strength"

    @property
    def product(self) -> None:
        return None

    def compile(self, tree: Term, type: Type) -> Program:
        return Program(tree, self.composition, abstract=True)

    def check(self, sentence: Reading) -> None:
        _ = sentence.graph

    def meaning(self, sentence: Reading) -> Hashable:
        return sentence.type, signature(sentence.graph)

    def composed(self, sentence: Reading) -> Program:
        raise UsageError(
            "the default model proves, and has no gradient. Choose a composition, as in "
            'english("mult"); trained words then serve the default one too, by with_composition.'
        )

    def evaluate(self, sentence: Reading, words: Meanings) -> Operator:
        return words.blocks(sentence.graph, None).sum_of(sentence.graph)

    def compare(self, premise: Reading, hypothesis: Reading, words: Meanings) -> Verdict:
        return LogicalVerdict(premise, hypothesis, words, self.assume)

    def prepare(self, sentence: Reading) -> None:
        _ = sentence.graph

    def may_hold(self, sentences: Sequence[Reading], words: Meanings) -> sieve.Flags | None:
        graphs = [sentence.graph for sentence in sentences]
        order = words.possible_order(sieve.words_of(graphs))
        return None if order is None else sieve.may_entail(graphs, order, NONEMPTY in self.assume)

    def dense_dim(self, words: Meanings) -> int:
        return 0
