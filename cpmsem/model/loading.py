"""The two ways to get a model: English, or a grammar file."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from cpmsem.diagrams import CompositionLike, NegationLike, composition_of
from cpmsem.errors import UsageError
from cpmsem.grammar import Grammar
from cpmsem.grammar_files.reading import FILE_KEYS, build_grammar, read_file
from cpmsem.grammar_files.tables import TomlTable
from cpmsem.languages.english.senses import EnglishSenses
from cpmsem.languages.english.vocabulary import EnglishVocabulary
from cpmsem.lexicon import PARTS_OF_SPEECH, load_taxonomy
from cpmsem.lexicon.saved import as_lexicon
from cpmsem.model.model import Model
from cpmsem.model.written import WrittenMeanings
from cpmsem.operators import MeasureLike, Operator
from cpmsem.semantics import LexiconMeanings, Meanings, semantics_of, words_of


@cache
def _english_grammar() -> Grammar:
    return build_grammar(
        TomlTable(read_file("english"), FILE_KEYS), EnglishVocabulary(), is_trusted=True
    )


def english(
    composition: CompositionLike = "meet",
    *,
    negation: NegationLike | None = None,
    measure: MeasureLike | None = None,
    vectors: Any = None,
    dim: int | None = None,
    normalise: str | None = None,
    taxonomy: Any = None,
    lexicon: Any = None,
    parser: Any = None,
    assume: Iterable[str] = (),
) -> Model:
    """English, with its words from WordNet. It needs no download.

    The default composition, ``"meet"``, makes the Löwner order mean entailment. ``"mult"``,
    ``"bmult"``, ``"kmult"``, ``"bmult_switched"``, ``"kmult_switched"`` and ``"average"`` are the
    published models of Lewis (2020), and a function of a state and an effect is one of your own.
    ``negation`` and ``measure`` are names or functions too; ``docs/research.md`` lists the rules.
    ``docs/words.md`` describes the sources of words, and ``docs/discopy.md`` the ``parser``.
    ``assume`` may hold ``"nonempty"`` and ``"one_scene"``; see ``docs/inferences.md``.

    >>> english().entails("poodles sprint", "dogs run").holds
    True
    """
    sources = (vectors, dim, normalise, taxonomy, lexicon)
    grammar, meanings = open_words(_english_grammar(), composition, *sources)
    semantics = semantics_of(composition, meanings, assume, negation, measure)
    return Model(grammar, meanings, semantics).with_parser(parser)


def open_words(
    grammar: Grammar,
    composition: CompositionLike,
    vectors: Any = None,
    dim: int | None = None,
    normalise: str | None = None,
    taxonomy: Any = None,
    lexicon: Any = None,
) -> tuple[Grammar, Meanings]:
    """The words of a grammar with open classes, and the grammar with their vocabulary."""
    composition = composition_of(composition)
    if lexicon is not None and any(x is not None for x in (vectors, dim, normalise, taxonomy)):
        raise UsageError("a lexicon has its own vectors, dim, normalise and taxonomy: omit them.")
    if taxonomy is not None:
        taxonomy = load_taxonomy(taxonomy)
        grammar = replace(grammar, vocabulary=EnglishVocabulary(taxonomy))
    if lexicon is None:
        rules = EnglishSenses(load_taxonomy(taxonomy))
        meanings = words_of(composition, grammar, rules, vectors, dim, normalise)
    else:
        meanings = LexiconMeanings(as_lexicon(_lent(lexicon, grammar)), grammar)
    return grammar, meanings


def _lent(lexicon: Any, grammar: Grammar) -> Any:
    """Another model's words. A grammar file's are listed as spelt, so their lemmas are added."""
    if isinstance(lexicon, Model):
        lexicon = lexicon.lexicon
    if not isinstance(lexicon, WrittenMeanings):
        return lexicon
    written = lexicon.one_wire_operators()
    words: dict[Any, Operator] = {}
    for spelt, operator in written.items():
        for each in grammar.vocabulary.analyses(spelt, False) if grammar.vocabulary else ():
            if each.pos in PARTS_OF_SPEECH and each.lemma not in written:
                words.setdefault((each.lemma, each.pos), operator)
    return words | written
