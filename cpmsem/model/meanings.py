"""Where a model's words get their operators."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Protocol

from cpmsem.errors import UsageError
from cpmsem.grammar import Entry, Grammar, Type, Word
from cpmsem.lexicon import PARTS_OF_SPEECH
from cpmsem.operators import Operator, Space

_BARE = Entry("word", Type(), ())


class Meanings(Protocol):
    """The spaces of a grammar's types, and the operators of its words."""

    @property
    def dims(self) -> Mapping[str, int]:
        """The dimension of each atomic type."""

    def state(self, word: Word) -> Operator:
        """A word's own operator."""

    def named(self, name: str, pos: str = "") -> Word:
        """The word that a wiring or a user names."""

    def knows(self, word: Word) -> bool:
        """False for a word that is only a concept of its own."""

    def space(self, type: Type) -> Space | None:
        """What describes the states of a type: basis names or nearest words."""


class LexiconMeanings:
    """Every wire is one space, and a lexicon makes each word's operator on demand."""

    def __init__(self, lexicon: Any, grammar: Grammar) -> None:
        self.lexicon = lexicon
        self.vocabulary = grammar.vocabulary
        self.dims = {Type(atom)[0].base: lexicon.dim for atom in grammar.atoms}

    def state(self, word: Word) -> Operator:
        pos = word.pos if word.pos in PARTS_OF_SPEECH else "n"
        operator: Operator = self.lexicon.operator(word.lemma, pos, word.sense or None)
        return operator

    def named(self, name: str, pos: str = "") -> Word:
        if not isinstance(name, str) or not name.strip() or pos not in ("", *PARTS_OF_SPEECH):
            raise UsageError(
                f"give a word as text, and one of the parts of speech {', '.join(PARTS_OF_SPEECH)}."
            )
        lemma = " ".join(name.lower().split())
        known = self.vocabulary.analyses(lemma, True) if self.vocabulary else ()
        fitting = [each for each in known if each.pos == (pos or each.pos) and each.pos != "name"]
        if not fitting:
            return Word(name, _BARE, lemma, pos or "n")
        best = min(fitting, key=lambda each: (each.lemma != lemma, each.cost))
        return Word(name, _BARE, best.lemma, best.pos, best.sense)

    def knows(self, word: Word) -> bool:
        if word.pos not in PARTS_OF_SPEECH or self.lexicon.knows(word.lemma, word.pos):
            return True
        # "taller" is a concept of its own, but no unknown word.
        analyses = self.vocabulary.analyses(word.lemma, False) if self.vocabulary else ()
        return any("degree" in each.tags for each in analyses)

    def space(self, type: Type) -> Space | None:
        return self.lexicon.space if len(type) == 1 else None
