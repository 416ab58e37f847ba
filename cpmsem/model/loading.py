"""The two ways to get a model: English, or a grammar file."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from os import PathLike
from typing import Any

from cpmsem.diagrams import CompositionLike, composition_of
from cpmsem.errors import UsageError
from cpmsem.grammar import Grammar
from cpmsem.grammar_files.reading import FILE_KEYS, build_grammar, read_file
from cpmsem.grammar_files.tables import Table
from cpmsem.languages.english.vocabulary import EnglishVocabulary
from cpmsem.lexicon import HyponymLexicon, load_lexicon, load_taxonomy
from cpmsem.lexicon.constraints import ConstraintLexicon
from cpmsem.model.blocks import BlockModel, ConstraintMeanings
from cpmsem.model.meanings import LexiconMeanings
from cpmsem.model.model import Model


@cache
def _english_grammar() -> Grammar:
    return build_grammar(Table(read_file("english"), FILE_KEYS), EnglishVocabulary())


def english(
    composition: CompositionLike = "meet",
    *,
    vectors: Any = None,
    dim: int | None = None,
    normalise: str | None = None,
    taxonomy: Any = None,
    lexicon: Any = None,
    parser: Any = None,
) -> Model:
    """English, with its words from WordNet. It needs no download.

    The default composition, ``"meet"``, makes the Löwner order mean entailment. ``"mult"``,
    ``"bmult"``, ``"kmult"``, ``"bmult_switched"``, ``"kmult_switched"`` and ``"average"`` are the
    published models of Lewis (2020), and a function of a state and an effect is one of your own.
    ``docs/words.md`` describes the sources of words, and ``docs/lambeq.md`` the ``parser``.

    >>> english().entails("poodles sprint", "dogs run").holds
    True
    """
    grammar = _english_grammar()
    model = wordnet_model(grammar, composition, vectors, dim, normalise, taxonomy, lexicon)
    return model.with_parser(parser)


def wordnet_model(
    grammar: Grammar,
    composition: CompositionLike,
    vectors: Any = None,
    dim: int | None = None,
    normalise: str | None = None,
    taxonomy: Any = None,
    lexicon: Any = None,
) -> Model:
    """A model of a grammar whose open classes come from WordNet."""
    composition = composition_of(composition)
    if lexicon is not None and any(x is not None for x in (vectors, dim, normalise, taxonomy)):
        raise UsageError("a lexicon has its own vectors, dim, normalise and taxonomy: omit them.")
    if taxonomy is not None:
        taxonomy = load_taxonomy(taxonomy)
        grammar = replace(grammar, vocabulary=EnglishVocabulary(taxonomy))
    if composition.name != "meet":
        if lexicon is None:
            lexicon = HyponymLexicon(vectors, taxonomy, dim, normalise or "max")
        elif isinstance(lexicon, str | PathLike):
            lexicon = load_lexicon(lexicon)
        return Model(grammar, LexiconMeanings(lexicon, grammar), composition, "k_e")
    if lexicon is not None or normalise not in (None, "none"):
        raise UsageError(
            "the default model makes its own operators, already between 0 and I; lexicon and "
            "normalise are for the published compositions, such as mult."
        )
    lexicon = ConstraintLexicon(load_taxonomy(None) if taxonomy is None else taxonomy, vectors, dim)
    return BlockModel(grammar, ConstraintMeanings(lexicon, grammar), composition, "strength")
