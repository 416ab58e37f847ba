"""What the builder may ask about the words of a tree."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from cpmsem.diagrams import Term
from cpmsem.grammar import Word
from cpmsem.grammar.traits import Traits
from cpmsem.logic.building.binding import without_binding
from cpmsem.logic.graph import Concept


class Lexis:
    """The lemmas, inflections and traits of the words that a tree's boxes came from."""

    def __init__(self, word_of: Callable[[int, str], Word], traits_of: Traits) -> None:
        self.word_of = word_of
        self.traits_of = traits_of
        self._concepts: dict[Hashable, Concept] = {}

    def word(self, term: Term) -> Word:
        return self.word_of(term.word, term.role if term.box == "word" else "")

    def label(self, term: Term) -> str:
        return self.word_of(term.word, "").lemma if term.role == "$" else term.role

    def concept(self, term: Term) -> Concept:
        key = term.word, term.box, term.labels
        if key not in self._concepts:
            word = self.word(term)
            pos = word.pos or _part_of_speech(word, term)
            self._concepts[key] = Concept(word.lemma, pos, word.sense)
        return self._concepts[key]

    def traits(self, term: Term) -> frozenset[str]:
        """The traits of a single word. A phrase has none."""
        return self.traits_of(*self.concept(term)[:2]) if term.box == "word" else frozenset()

    def is_cautious(self, term: Term) -> bool:
        """Whether the wiring that ``term`` comes from needs licences."""
        return self.word_of(term.word, "").entry.cautious

    def role_is(self, role: str, trait: str) -> bool:
        return role in self.traits_of.listed(trait, "role")

    def is_plural(self, noun: Term) -> bool:
        return noun.box == "word" and (
            self.word(noun).form == "plural" or "plural" in self.traits(noun)
        )

    def wording(self, term: Term) -> Hashable:
        """Equal for two phrases exactly when they say the same in the same words."""
        return tuple(
            (each.box, self.label(each), each.labels[1:], each.box == "word" and self.concept(each))
            for each in without_binding(term).walk()
        )

    def spelled(self, term: Term) -> str:
        """The lemmas and labels of a phrase, to name a mark or a role after it."""
        return " ".join(
            self.word(each).lemma if each.box == "word" else self.label(each)
            for each in without_binding(term).walk()
            if each.box in ("word", "number") or each.role == "$"
        )


def values(traits: frozenset[str], name: str) -> list[str]:
    """The values of a trait that has them, as ``scale:tall`` has."""
    prefix = f"{name}:"
    return sorted(trait.removeprefix(prefix) for trait in traits if trait.startswith(prefix))


def _part_of_speech(word: Word, term: Term) -> str:
    """A word that its grammar gives no part of speech is known by its type."""
    result = next((simple.base for simple in word.type if simple.z == 0), "")
    inputs = {simple.base for simple in word.type if simple.is_input}
    if term.labels or (result == "n" and not inputs):
        return "n"
    if result in inputs:
        return "a" if result == "n" else "r"
    return "v" if inputs else "name"
