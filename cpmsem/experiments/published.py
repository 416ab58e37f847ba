"""The eight models of Lewis (2020) on short phrases, with the work that they have in common shared.

A phrase's shape is known, so nothing is parsed. Both measures and both directions of a pair come
from one decomposition. The tests hold the results to the compiler's on the same English.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial

import numpy as np

from cpmsem import operators
from cpmsem.batch.workers import spread
from cpmsem.experiments.metrics import Floats
from cpmsem.experiments.phrases import PLAIN, Phrase, PhrasePair, Term, negated
from cpmsem.lexicon import HyponymLexicon
from cpmsem.operators import Comparison, Operator, negate
from cpmsem.progress import tracked

MEASURES = {"k_ba": "k_BA", "k_e": "k_E"}
VERB_ONLY, NOUN_ONLY, AVERAGE = BASELINES = ("Verb only", "Noun only", "Average")
_PRODUCTS = {
    AVERAGE: operators.average,
    "Mult": operators.mult,
    "BMult": operators.bmult,
    "BMult switched": operators.bmult_switched,
    "KMult": operators.kmult,
    "KMult switched": operators.kmult_switched,
}
MODELS = (VERB_ONLY, NOUN_ONLY, *_PRODUCTS)
# Scores that differ only by rounding must tie, or an AUC would depend on the machine.
_DIGITS = 12
_WORDS_KEPT = 32


def grade(
    lexicon: HyponymLexicon,
    pairs: Iterable[PhrasePair],
    negations: Sequence[str] = (PLAIN,),
    jobs: int | None = None,
    progress: bool = False,
) -> dict[PhrasePair, Floats]:
    """The scores of each pair and of its mirror image, by negation, model and measure."""
    unordered = list({frozenset(pair): pair for pair in pairs}.values())
    # Wide words recur and cost the most, so pairs that share one are kept together.
    unordered.sort(key=lambda pair: pair[1].verb)
    results = spread(partial(_both_ways, _Words(lexicon), negations), unordered, jobs, threads=True)
    if progress:
        results = tracked(results, f"Comparing at d = {lexicon.dim}", len(unordered))
    scores = {}
    for (first, second), (forward, back) in zip(unordered, results, strict=True):
        scores[first, second], scores[second, first] = forward, back
    return scores


class _Words:
    """Copies of the latest words. An operator keeps each dense matrix that is made of it, which
    for a whole lexicon would come to a gigabyte.
    """

    def __init__(self, lexicon: HyponymLexicon) -> None:
        self._lexicon = lexicon
        self._copy = lru_cache(_WORDS_KEPT)(self._fresh)

    def __reduce__(self) -> tuple[object, ...]:
        return _Words, (self._lexicon,)

    def __call__(self, term: Term) -> Operator:
        operator = self._copy(term.lemma, term.pos)
        return negate(operator) if term.negated else operator

    def _fresh(self, lemma: str, pos: str) -> Operator:
        return Operator.from_spectrum(*self._lexicon.operator(lemma, pos).spectrum)


def _both_ways(words: _Words, negations: Sequence[str], pair: PhrasePair) -> Floats:
    """Scores by direction, negation, model and measure."""
    scores = np.empty((2, len(negations), len(MODELS), len(MEASURES)))
    for column, model in enumerate(MODELS):
        meaning = _meanings(words, model)
        plain = Comparison(meaning(pair[0]), meaning(pair[1]))
        for row, negation in enumerate(negations):
            first, second = map(meaning, negated(pair, negation))
            # A baseline is affine in its words, so negation leaves B − A as it is (section 3.1).
            shared = negation == PLAIN or model in BASELINES
            forward = plain if shared else Comparison(first, second)
            scores[0, row, column] = _measures(forward, first)
            scores[1, row, column] = _measures(forward.reversed(), second)
    return scores.round(_DIGITS)


def _measures(comparison: Comparison, premise: Operator) -> tuple[float, float]:
    """k_BA and k_E of any pair that has this premise, and the difference that was compared."""
    shortfall = 1 - comparison.k_e
    if shortfall and premise is not comparison.a:
        shortfall *= _norm(comparison.a) / _norm(premise)
    return comparison.k_ba, 1 - shortfall


def _norm(operator: Operator) -> float:
    return float(np.linalg.norm(operator.matrix))


def _meanings(word: _Words, model: str) -> Callable[[Phrase], Operator]:
    @cache
    def predicate(verb: Term, object: Term | None) -> Operator:
        if object is None:
            return word(verb)
        if verb.negated:
            return negate(predicate(verb._replace(negated=False), object))
        return _PRODUCTS[model](word(object), word(verb))

    @cache
    def meaning(phrase: Phrase) -> Operator:
        if model not in _PRODUCTS:
            return word(phrase.verb if model == VERB_ONLY else phrase.noun)
        said = predicate(phrase.verb, phrase.object)
        return _PRODUCTS[model](word(phrase.subject), said) if phrase.subject else said

    return meaning


def trace_score(lexicon: HyponymLexicon, pair: PhrasePair) -> float:
    """How much more trace the hypothesis's words have than the premise's, in [−1, 1]."""
    narrow, wide = (
        sum(lexicon.operator(term.lemma, term.pos).trace for term in phrase.terms)
        for phrase in pair
    )
    return round((wide - narrow) / (wide + narrow), _DIGITS)
