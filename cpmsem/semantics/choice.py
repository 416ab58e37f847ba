"""From a user's options to a semantics, and to the words that it has unless it is given others."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from cpmsem.diagrams import Composition, CompositionLike, composition_of
from cpmsem.errors import UsageError
from cpmsem.grammar import Grammar
from cpmsem.lexicon import HyponymLexicon, Taxonomy, load_taxonomy
from cpmsem.lexicon.constraints import ConstraintLexicon
from cpmsem.semantics.compositional import Compositional
from cpmsem.semantics.constraint_words import ConstraintMeanings
from cpmsem.semantics.interface import Semantics
from cpmsem.semantics.logical import ASSUMPTIONS, Logical
from cpmsem.semantics.meanings import LexiconMeanings, Meanings


def semantics_of(
    composition: CompositionLike, words: Meanings, assume: Iterable[str] = ()
) -> Semantics:
    """The logical semantics for the composition ``"meet"``, and else the compositional one.

    A tensor on several wires is no predicate, so words such as those are composed under Meet too.
    """
    composition = composition_of(composition)
    assumed = _assumptions(assume)
    if composition == Logical.composition and words.are_predicates:
        return Logical(assumed)
    if assumed:
        raise UsageError(
            f"assume is for the default model's prover, and {composition.name} composes operators."
        )
    return Compositional(composition, words.measure)


def words_of(
    composition: Composition,
    grammar: Grammar,
    taxonomy: Taxonomy | None,
    vectors: Any,
    dim: int | None,
    normalise: str | None,
) -> Meanings:
    """A taxonomy's words: constraints for the logical semantics, or else mixtures of hyponyms."""
    if composition != Logical.composition:
        return LexiconMeanings(HyponymLexicon(vectors, taxonomy, dim, normalise or "max"), grammar)
    if normalise not in (None, "none"):
        raise UsageError(
            "the default model's own words already lie between 0 and I. To reason with mixtures "
            "of hyponyms, pass lexicon=HyponymLexicon(vectors, normalise=...)."
        )
    return ConstraintMeanings(ConstraintLexicon(load_taxonomy(taxonomy), vectors, dim), grammar)


def _assumptions(assume: Iterable[str] | None) -> frozenset[str]:
    if assume is not None and not isinstance(assume, Iterable):
        raise UsageError(f"assume is a list of names, not {type(assume).__name__}.")
    names = [assume] if isinstance(assume, str) else list(assume or ())
    for name in names:
        if name not in ASSUMPTIONS:
            raise UsageError(f"there is no assumption {name!r}: choose {', '.join(ASSUMPTIONS)}.")
    return frozenset(names)
