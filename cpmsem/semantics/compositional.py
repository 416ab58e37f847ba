"""The papers' semantics: a sentence is one operator, composed from those of its words."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import cast

from cpmsem.diagrams import SUBTRACTION, Composition, Negation, Term
from cpmsem.errors import CompileError
from cpmsem.grammar import Type
from cpmsem.lazy import lazy
from cpmsem.operators import Measure, Operator
from cpmsem.semantics import theorem5
from cpmsem.semantics.explanation import Explanation
from cpmsem.semantics.interface import Label, Reading, Semantics, Verdict
from cpmsem.semantics.meanings import Meanings
from cpmsem.tensor import Program, compile_tree


@dataclass(frozen=True)
class Compositional(Semantics):
    composition: Composition
    measure: Measure
    negation: Negation = SUBTRACTION
    takes_any_diagram = True
    similarity = "frobenius_similarity"

    @property
    def product(self) -> Composition:
        return self.composition

    def compile(self, tree: Term, type: Type) -> Program:
        return compile_tree(tree, type, self.composition, self.negation)

    def check(self, sentence: Reading) -> None:
        _ = sentence.program

    def meaning(self, sentence: Reading) -> Hashable:
        def box(term: Term) -> Hashable:
            if term.box != "word":
                return term.box, term.labels, len(term.args), term.tangle
            word = sentence.word(term.word, term.role)
            return word.lemma, word.pos, word.sense

        return sentence.type, *map(box, sentence.program.term.walk())

    def composed(self, sentence: Reading) -> Program:
        return sentence.program

    def evaluate(self, sentence: Reading, words: Meanings) -> Operator:
        result: Operator = sentence.run(sentence.program)
        space = words.space(sentence.type)
        return result if space is None else result.in_space(space)

    def compare(self, premise: Reading, hypothesis: Reading, words: Meanings) -> Verdict:
        if words.space(premise.type) != words.space(hypothesis.type):
            raise _apart(premise, hypothesis)
        return _Ordered(premise, hypothesis, self.measure)

    def prepare(self, sentence: Reading) -> None:
        _ = sentence.operator

    def dense_dim(self, words: Meanings) -> int:
        return max(words.dims.values(), default=1)


class _Ordered(Verdict):
    """Two sentences' own operators in the graded Löwner order."""

    def __init__(self, premise: Reading, hypothesis: Reading, measure: Measure) -> None:
        super().__init__(premise, hypothesis)
        self._measure = measure

    @property
    def operators(self) -> tuple[Operator, Operator]:
        narrow, wide = self.premise.operator, self.hypothesis.operator
        if narrow.dim != wide.dim:
            raise _apart(self.premise, self.hypothesis)
        return narrow, wide

    @property
    def holds(self) -> bool:
        return self.comparison.holds

    @property
    def strength(self) -> float:
        return self._measure.of(self.comparison)

    @lazy
    def _denials(self) -> list[_Ordered]:
        """Where one sentence is the negation of X, the other against X.

        A ⊑ I − B alone would say little here: products shrink, so most sentences satisfy it.
        """
        sides = ((self.premise, self.hypothesis), (self.hypothesis, self.premise))
        return [
            _Ordered(other, cast(Reading, _Denied(sentence)), self._measure)
            for other, sentence in sides
            if sentence.program.term.box == "not"
        ]

    @property
    def contradicts(self) -> bool:
        return any(denial.holds for denial in self._denials)

    @property
    def conflict(self) -> float:
        grades = (denial.strength for denial in self._denials)
        return max(0.0, *grades) if self._denials else 0.0

    @property
    def label(self) -> Label:
        # Products shrink, so "dogs run" may lie below "no dogs run" too.
        return "contradiction" if self.contradicts else "entailment" if self.holds else "neutral"

    @property
    def notes(self) -> tuple[str, ...]:
        if not (self.contradicts and self.holds):
            return ()
        return (
            "One sentence denies the other, and that decides the label. The operators are in order "
            "too, but only because products shrink.",
        )

    @property
    def senses(self) -> dict[str, str]:
        words = (*self.premise.content_words, *self.hypothesis.content_words)
        return {word.lemma: word.sense for word in words if word.sense}

    def explain(self) -> Explanation:
        whole = theorem5.explain(self.premise, self.hypothesis, self.comparison, self._measure)
        for denial in self._denials:
            if denial.holds:
                remark = f'"{denial.premise.text}" lies below {denial.hypothesis.text}.'
                return replace(whole, parts=denial.explain().parts, bound=None, remarks=(remark,))
        return whole

    def reversed(self) -> Verdict:
        back = _Ordered(self.hypothesis, self.premise, self._measure)
        back.comparison = self.comparison.reversed()
        return back


class _Denied:
    """A negated sentence without its negation."""

    def __init__(self, sentence: Reading) -> None:
        self.text = f'what "{sentence.text}" denies'
        self.words, self.type, self.run = sentence.words, sentence.type, sentence.run
        self.program = replace(sentence.program, term=sentence.program.term.args[0])

    @lazy
    def operator(self) -> Operator:
        return self.run(self.program)


def _apart(premise: Reading, hypothesis: Reading) -> CompileError:
    first, second = (
        f'"{each.text}" ({each.type}, dimension {each.operator.dim})'
        for each in (premise, hypothesis)
    )
    return CompileError(
        f"{first} and {second} lie in different spaces, so they cannot be compared."
    )
