"""Your own world: a model from a grammar file, or from a dict of the same shape."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from cpmsem.diagrams import CompositionLike, NegationLike, composition_of
from cpmsem.errors import GrammarError, UsageError
from cpmsem.files import PathLike
from cpmsem.grammar_files.reading import (
    FILE_KEYS,
    build_grammar,
    declared_types,
    extended,
    read_file,
)
from cpmsem.grammar_files.spaces import SPACE_KEYS, Spaces
from cpmsem.grammar_files.tables import TomlTable, within
from cpmsem.grammar_files.words import Words
from cpmsem.languages.english.vocabulary import EnglishVocabulary
from cpmsem.model.judgements import read_judgements
from cpmsem.model.loading import english, open_words
from cpmsem.model.model import Model
from cpmsem.model.written import WrittenMeanings
from cpmsem.operators import MeasureLike
from cpmsem.semantics import Meanings, semantics_of


def load(
    source: PathLike | Mapping[str, Any],
    composition: CompositionLike | None = None,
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
    """The model of a bundled grammar, of a grammar file or its text, or of a dict with its keys.

    ``composition`` replaces the file's own. The other arguments are those of :func:`english`; those
    that choose words are for grammars that extend English. See ``docs/grammar-files.md``.

    >>> round(load("students").entails("Annie enjoys holidays", "students enjoy holidays").k_max, 3)
    0.667
    """
    if source == "english":
        # english() keeps the grammar that it has built.
        return english(
            "meet" if composition is None else composition,
            negation=negation,
            measure=measure,
            vectors=vectors,
            dim=dim,
            normalise=normalise,
            taxonomy=taxonomy,
            lexicon=lexicon,
            parser=parser,
            assume=assume,
        )
    composition = None if composition is None else composition_of(composition)
    sources = (vectors, dim, normalise, taxonomy, lexicon)
    if isinstance(source, str) and "\n" in source:
        source = _tables_of(source)
    if isinstance(source, Mapping):
        where = "the grammar"
        with within(where):
            data = extended({"name": "world", **source}, Path())
    else:
        where, data = str(source), read_file(source)
    with within(where):
        file = TomlTable(data, FILE_KEYS)
        file.get("description", "")
        own = composition_of(file.data.get("composition", "mult"))
        types = declared_types(file)
        spaces = _spaces(file, types)
        words = Words(file, types, spaces)
        grammar = build_grammar(file, None if spaces else EnglishVocabulary(), words.listed)
        judgements = read_judgements(file)
        if spaces:
            written = WrittenMeanings(spaces, words.definitions)
            written.check(grammar)
    meanings: Meanings
    if not spaces:
        grammar, meanings = open_words(grammar, composition or own, *sources)
    elif any(each is not None for each in sources):
        raise UsageError(
            f"{where} writes out its own operators; vectors, dim, normalise, taxonomy and lexicon "
            'are for grammars with extends = "english".'
        )
    else:
        meanings = written
    semantics = semantics_of(composition or own, meanings, assume, negation, measure)
    model = Model(grammar, meanings, semantics)
    model.judgements = judgements
    return model.with_parser(parser)


def _tables_of(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (RecursionError, tomllib.TOMLDecodeError) as error:
        raise GrammarError(f"the grammar: {error}") from None


def _spaces(file: TomlTable, types: Mapping[str, TomlTable]) -> Spaces | None:
    """The spaces that the file declares, or None if its words come from WordNet."""
    if "vocabulary" not in file:
        if not file.get("words", {}):
            raise GrammarError('there are no [words]: list some, or write extends = "english".')
        return Spaces(types)
    if file.get("vocabulary", "") != "wordnet":
        raise GrammarError('the only vocabulary is "wordnet".')
    for atom, table in types.items():
        if any(key in table for key in SPACE_KEYS):
            raise GrammarError(
                f'type "{atom}": with words from WordNet, every type has the one space that the '
                "arguments dim or vectors give."
            )
    return None
