"""Grading pairs of short phrases under each row of a table, by the compiler's own Programs.

A phrase's tree is known, so a composition needs no parse. One Program makes a pair's phrases under
all the negations, and one decomposition serves both directions and every grading of the order.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from cpmsem.batch.workers import one_blas_thread, spread
from cpmsem.diagrams import COMPOSITIONS, SUBTRACTION, Composition, Negation, Term
from cpmsem.errors import CpmsemError, OperatorError
from cpmsem.experiments.metrics import Floats
from cpmsem.experiments.phrases import PhrasePair, negated
from cpmsem.grammar import Entry, Type, Word
from cpmsem.model import Entailment, Model
from cpmsem.model.batch import THREADS_FROM
from cpmsem.operators import Comparison, Measure, Operator
from cpmsem.operators.operator import as_operator, uncached
from cpmsem.operators.order import settle
from cpmsem.progress import tracked
from cpmsem.tensor.program import Program, compile_together

VERB_ONLY, NOUN_ONLY, AVERAGE = "Verb only", "Noun only", "Average"
PUBLISHED = {
    VERB_ONLY: Composition.of(lambda noun, verb: verb, "verb_only", linear=True),
    NOUN_ONLY: Composition.of(lambda noun, verb: noun, "noun_only", linear=True),
    AVERAGE: COMPOSITIONS["average"],
    "Mult": COMPOSITIONS["mult"],
    "BMult": COMPOSITIONS["bmult"],
    "BMult switched": COMPOSITIONS["bmult_switched"],
    "KMult": COMPOSITIONS["kmult"],
    "KMult switched": COMPOSITIONS["kmult_switched"],
}
# These are affine in their words, so I − A leaves B − A as it is (Lewis 2020, section 3.1).
_AFFINE = (VERB_ONLY, NOUN_ONLY, AVERAGE)
# Scores that differ only by rounding must tie, or an AUC would depend on the machine.
DIGITS = 12
# The comparisons that are decomposed together.
_STACKED = 8
_BARE = Entry("word", Type(), ())


Lemma = tuple[str, str]


class Grades(NamedTuple):
    """Each pair's scores by negation, row and measure, and the trace of each word.

    A score is NaN where a Model cannot read the pair, or the measure is not defined.
    """

    scores: dict[PhrasePair, Floats]
    traces: dict[Lemma, float]


@dataclass(frozen=True)
class Grader:
    """Grades by ``measures``. A row is a Composition on the words of ``lexicon``, or a Model."""

    lexicon: Any
    rows: Mapping[str, Composition | Model]
    measures: Sequence[Measure]
    negation: Negation = SUBTRACTION
    jobs: int | None = None
    progress: bool = False

    def __call__(self, wanted: Mapping[PhrasePair, Sequence[str]]) -> Grades:
        """Grade each pair and its mirror image, under the negations that are given for it."""
        # Of a pair and its mirror image, the one with more negations stands for both.
        ranked = sorted(wanted, key=lambda pair: len(wanted[pair]))
        unordered = _chained({frozenset(pair): pair for pair in ranked}.values())
        tasks = [(pair, wanted[pair]) for pair in unordered]
        shape = len(self.rows), len(self.measures)
        tables = [np.empty((2, len(negations), *shape)) for _, negations in tasks]
        rules = {name: row for name, row in self.rows.items() if isinstance(row, Composition)}
        places = [at for at, name in enumerate(self.rows) if name in rules]
        work = partial(_composed, self.lexicon, rules, self.negation, self.measures)
        # Small matrices are mostly Python, which threads would only fight over.
        jobs = 1 if self.jobs is None and self.lexicon.dim < THREADS_FROM else self.jobs
        label = f"Comparing at d = {self.lexicon.dim}"
        results = self._tracked(spread(work, tasks, jobs, threads=True), label, len(tasks))
        graded = Grades({}, {})
        # BLAS's own threads gain nothing on such small matrices, and stall if a core is busy.
        with nullcontext() if self.jobs == 1 else one_blas_thread():
            for table, (scores, traces) in zip(tables, results, strict=True):
                table[:, :, places] = scores
                graded.traces.update(traces)
        for at, (name, row) in enumerate(self.rows.items()):
            if isinstance(row, Model):
                texts = [negated(pair, how) for pair, negations in tasks for how in negations]
                read = iter(self._read(name, row, texts))
                for table in tables:
                    table[:, :, at] = np.stack([*islice(read, table.shape[1])], axis=1)
        for (first, second), table in zip(unordered, tables, strict=True):
            graded.scores[first, second], graded.scores[second, first] = table.round(DIGITS)
        return graded

    def _read(self, name: str, model: Model, pairs: Sequence[PhrasePair]) -> list[Floats]:
        """A Model's scores on the pairs as typed English."""
        texts = ((first.english, second.english) for first, second in pairs)
        results = model.stream(texts, partial(_both_ways, self.measures), self.jobs)
        answers = list(self._tracked(results, name, len(pairs)))
        if isinstance(answers[0], CpmsemError) and all(isinstance(a, CpmsemError) for a in answers):
            answers[0].args = (f"the model {name} fails on every pair: {answers[0]}",)
            raise answers[0]
        failed = np.full((2, len(self.measures)), np.nan)
        return [failed if isinstance(each, CpmsemError) else each for each in answers]

    def _tracked(self, results: Iterator[Any], label: str, total: int) -> Iterator[Any]:
        return tracked(results, label, total) if self.progress else results


def _chained(pairs: Iterable[PhrasePair]) -> list[PhrasePair]:
    """The pairs in an order that keeps those with a phrase in common near each other.

    A word is then needed for only a short while, so a lexicon need not keep them all.
    """
    having = defaultdict(list)
    for pair in pairs:
        for phrase in pair:
            having[phrase].append(pair)
    ordered: dict[PhrasePair, None] = {}
    waiting = [*reversed(having)]
    while waiting:
        for pair in having.pop(waiting.pop(), ()):
            ordered[pair] = None
            waiting += pair
    return [*ordered]


def _both_ways(measures: Sequence[Measure], result: Entailment) -> Floats:
    return np.array([_grades(measures, way.comparison) for way in (result, result.reversed())])


def _grades(measures: Sequence[Measure], comparison: Comparison) -> list[float]:
    def grade(measure: Measure) -> float:
        try:
            return measure.of(comparison)
        except OperatorError:
            return np.nan

    return [*map(grade, measures)]


def _composed(
    lexicon: Any,
    rules: Mapping[str, Composition],
    negation: Negation,
    measures: Sequence[Measure],
    task: tuple[PhrasePair, Sequence[str]],
) -> tuple[Floats, dict[Lemma, float]]:
    """One pair's scores by direction, negation, rule and measure, and its words' traces."""
    pair, negations = task
    phrases = [phrase for how in negations for phrase in negated(pair, how)]
    lemmas = list(dict.fromkeys(term[:2] for phrase in pair for term in phrase.terms))
    trees = tuple(phrase.tree(lemmas) for phrase in phrases)
    words = [Word(lemma, _BARE, lemma, pos) for lemma, pos in lemmas]
    # An operator keeps each dense matrix that is made of it, which for a lexicon is a gigabyte.
    states = [uncached(as_operator(lexicon.operator(*lemma, None))) for lemma in lemmas]

    def compared(name: str) -> list[Comparison]:
        program = _compiled(trees, rules[name], negation)
        try:
            meanings: list[Operator] = program.run(
                lambda at, _: states[at], {}, word_at=lambda at, _: words[at]
            )
        except CpmsemError as error:
            error.args = (f'{name}, on "{pair[0].english}": {error}',)
            raise
        first = Comparison(meanings[0], meanings[1])
        alike = (
            first.shifted if name in _AFFINE and negation.name == SUBTRACTION.name else Comparison
        )
        return [first, *map(alike, meanings[2::2], meanings[3::2])]

    comparisons = chain.from_iterable(map(compared, rules))
    scores = []
    while some := list(islice(comparisons, _STACKED)):
        settle(some)
        scores += [[_grades(measures, way) for way in (each, each.reversed())] for each in some]
    table = np.reshape(scores, (len(rules), len(negations), 2, -1)).transpose(2, 1, 0, 3)
    return table, {lemma: state.trace for lemma, state in zip(lemmas, states, strict=True)}


@lru_cache(maxsize=256)
def _compiled(trees: tuple[Term, ...], composition: Composition, negation: Negation) -> Program:
    return compile_together(trees, composition, negation)
