"""A model with new operators for some of its words."""

from __future__ import annotations

from collections.abc import Iterable

from cpmsem.grammar import Word
from cpmsem.lexicon.overlay import OverlaidLexicon
from cpmsem.lexicon.saved import entry
from cpmsem.lexicon.taxonomy import PARTS_OF_SPEECH
from cpmsem.model.model import Model
from cpmsem.model.written import WrittenMeanings
from cpmsem.operators import Operator
from cpmsem.semantics import LexiconMeanings


def with_words(model: Model, words: Iterable[tuple[Word, Operator]]) -> Model:
    """The same grammar and rules, with these operators in place of the words' own."""
    if isinstance(model.meanings, WrittenMeanings):
        return model.with_meanings(model.meanings.replacing(words))
    replaced = {
        entry(word.lemma, word.pos if word.pos in PARTS_OF_SPEECH else "n", word.sense or None): new
        for word, new in words
    }
    lexicon = OverlaidLexicon(model.lexicon, replaced)
    return model.with_meanings(LexiconMeanings(lexicon, model.grammar))
