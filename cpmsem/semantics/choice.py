"""From a user's options to a semantics, and to the words that it has unless it is given others."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from cpmsem.diagrams import (
    SUBTRACTION,
    Composition,
    CompositionLike,
    Negation,
    NegationLike,
    composition_of,
    negation_of,
)
from cpmsem.diagrams.negations import CONVERSATIONAL
from cpmsem.errors import UsageError
from cpmsem.grammar import Grammar
from cpmsem.lexicon import HyponymLexicon
from cpmsem.lexicon.alternatives import Alternatives
from cpmsem.lexicon.constraints import ConstraintLexicon
from cpmsem.lexicon.senses import SenseRules
from cpmsem.logic.prover.question import ASSUMPTIONS
from cpmsem.operators import MeasureLike, measure_of
from cpmsem.semantics.compositional import Compositional
from cpmsem.semantics.constraint_words import ConstraintMeanings
from cpmsem.semantics.interface import Semantics
from cpmsem.semantics.logical import Logical
from cpmsem.semantics.meanings import LexiconMeanings, Meanings


def semantics_of(
    composition: CompositionLike,
    words: Meanings,
    assume: Iterable[str] = (),
    negation: NegationLike | None = None,
    measure: MeasureLike | None = None,
) -> Semantics:
    """The logical semantics for the composition ``"meet"``, and else the compositional one.

    A tensor on several wires is no predicate, so words such as those are composed under Meet too.
    """
    composition = composition_of(composition)
    negation = SUBTRACTION if negation is None else negation_of(negation)
    measure = None if measure in (None, "strength") else measure
    assumed = _assumptions(assume)
    if composition == Logical.composition and words.are_predicates:
        if negation is not SUBTRACTION:
            raise UsageError(
                f"the default model's negation is logical, so it cannot be {negation.name}: choose "
                'a composition too, as in english("mult", negation=...).'
            )
        if measure is not None:
            raise UsageError(
                "the default model's strength comes from its prover. Choose a composition too, as "
                'in english("mult", measure=...), or give the measure to score or matrix.'
            )
        return Logical(assumed)
    if assumed:
        raise UsageError(
            f"assume is for the default model's prover, and {composition.name} composes operators."
        )
    negation = negation_among(negation, lambda: alternatives_of(words))
    grading = measure_of(words.measure if measure is None else measure)
    return Compositional(composition, grading, negation)


def negation_among(choice: NegationLike, alternatives: Callable[[], Alternatives]) -> Negation:
    """A negation. If it is the conversational one, it takes these alternatives."""
    negation = negation_of(choice)
    if negation is CONVERSATIONAL or isinstance(negation.function, Alternatives):
        return replace(CONVERSATIONAL, function=alternatives(), reads_word=True)
    return negation


def alternatives_of(words: Meanings) -> Alternatives:
    """What a negated word suggests among these words."""
    if not isinstance(words, LexiconMeanings):
        raise UsageError(
            "alternatives come from a lexicon, and this grammar writes out its own operators: pass "
            "them as english(lexicon={...}), or give a negation function of your own."
        )
    return Alternatives(words.lexicon)


def revised(
    old: Semantics,
    words: Meanings,
    composition: CompositionLike | None,
    negation: NegationLike | None,
    measure: MeasureLike | None,
) -> Semantics:
    """A semantics with some rules changed. The others stay, as far as the new one has them."""
    composition = old.composition if composition is None else composition_of(composition)
    proves = composition == Logical.composition and words.are_predicates
    if isinstance(old, Compositional) and not proves:
        negation = old.negation if negation is None else negation
        measure = old.measure if measure is None else measure
    assume = old.assume if isinstance(old, Logical) and proves else ()
    return semantics_of(composition, words, assume, negation, measure)


def words_of(
    composition: Composition,
    grammar: Grammar,
    rules: SenseRules,
    vectors: Any,
    dim: int | None,
    normalise: str | None,
) -> Meanings:
    """A taxonomy's words: constraints for the logical semantics, or else mixtures of hyponyms."""
    if composition != Logical.composition:
        lexicon = HyponymLexicon(vectors, rules.taxonomy, dim, normalise or "max")
        return LexiconMeanings(lexicon, grammar)
    if normalise not in (None, "none"):
        raise UsageError(
            "the default model's own words already lie between 0 and I. To reason with mixtures "
            "of hyponyms, pass lexicon=HyponymLexicon(vectors, normalise=...)."
        )
    return ConstraintMeanings(ConstraintLexicon(rules, vectors, dim), grammar)


def _assumptions(assume: Iterable[str] | None) -> frozenset[str]:
    if assume is not None and not isinstance(assume, Iterable):
        raise UsageError(f"assume is a list of names, not {type(assume).__name__}.")
    names = [assume] if isinstance(assume, str) else list(assume or ())
    for name in names:
        if name not in ASSUMPTIONS:
            raise UsageError(f"there is no assumption {name!r}: choose {', '.join(ASSUMPTIONS)}.")
    return frozenset(names)
