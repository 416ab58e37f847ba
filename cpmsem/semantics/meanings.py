"""Where a model's words get their operators."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any

from cpmsem.errors import UsageError
from cpmsem.grammar import Entry, Grammar, Type, Word
from cpmsem.lazy import lazy
from cpmsem.lexicon import PARTS_OF_SPEECH
from cpmsem.lexicon.overlay import OverlaidLexicon
from cpmsem.lexicon.saved import entry
from cpmsem.logic.graph import Concept, Graph
from cpmsem.logic.prover.sieve import Order
from cpmsem.operators import Operator, Space
from cpmsem.operators.operator import as_operator
from cpmsem.semantics.blocks import Blocks
from cpmsem.semantics.operator_words import OperatorOrder, WordBlocks

_BARE = Entry("word", Type(), ())


class Meanings(ABC):
    """A source of words: the spaces of a grammar's types, and the operators of its words.

    ``dims`` has the dimension of each atomic type, and ``lexicon`` is what makes the operators.
    """

    dims: Mapping[str, int]
    lexicon: Any
    # The grading that suits these operators when they are composed.
    measure = "k_e"

    @property
    def are_predicates(self) -> bool:
        """Whether every operator lies on one wire, so that it can be said of one referent."""
        return True

    @abstractmethod
    def state(self, word: Word) -> Operator:
        """A word's own operator."""

    @abstractmethod
    def named(self, name: str, pos: str = "") -> Word:
        """The word that a wiring or a user names."""

    @abstractmethod
    def knows(self, word: Word) -> bool:
        """False for a word that is only a concept of its own."""

    @abstractmethod
    def space(self, type: Type) -> Space | None:
        """What describes the states of a type: basis names or nearest words."""

    @abstractmethod
    def predicate(self, concept: Concept) -> Operator | None:
        """The operator of a word of a graph, or None if it is only a concept of its own."""

    @abstractmethod
    def replacing(self, words: Iterable[tuple[Word, Operator]]) -> Meanings:
        """The same source, with new operators for some words."""

    def blocks(self, first: Graph, second: Graph | None) -> Blocks:
        """How the words of two texts lie in the order, and the blocks that they make."""
        return WordBlocks(
            self._operator_order, first.concepts + (second.concepts if second else ())
        )

    def possible_order(self, words: set[Concept]) -> Order | None:
        """For each word, the others that could lie below it, if that is quick to find for many."""
        return None

    @lazy
    def _operator_order(self) -> OperatorOrder:
        return OperatorOrder(self.predicate)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_operator_order"}


class LexiconMeanings(Meanings):
    """Every wire is one space, and a lexicon makes each word's operator on demand."""

    def __init__(self, lexicon: Any, grammar: Grammar) -> None:
        self.lexicon = lexicon
        self._grammar = grammar
        self.vocabulary = grammar.vocabulary
        self.dims = {Type(atom)[0].base: lexicon.dim for atom in grammar.atoms}

    def state(self, word: Word) -> Operator:
        pos = word.pos if word.pos in PARTS_OF_SPEECH else "n"
        return as_operator(self.lexicon.operator(word.lemma, pos, word.sense or None))

    def replacing(self, words: Iterable[tuple[Word, Operator]]) -> Meanings:
        replaced = {
            entry(
                word.lemma, word.pos if word.pos in PARTS_OF_SPEECH else "n", word.sense or None
            ): new
            for word, new in words
        }
        return LexiconMeanings(OverlaidLexicon(self.lexicon, replaced), self._grammar)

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
        return getattr(self.lexicon, "space", None) if len(type) == 1 else None

    def predicate(self, concept: Concept) -> Operator | None:
        lemma, pos, sense = concept[:3]
        if pos == "name":
            # The user may give Tom an operator, but Rose is not the flower that a taxonomy knows.
            if not getattr(self.lexicon, "has_names", False):
                return None
            pos = "n"
        if pos not in PARTS_OF_SPEECH:
            return None
        if not sense and not self.lexicon.knows(lemma, pos):
            return None
        return as_operator(self.lexicon.operator(lemma, pos, sense or None))
