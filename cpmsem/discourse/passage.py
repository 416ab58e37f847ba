"""The input to discourse: parsed sentences, with their words numbered in one sequence."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from cpmsem.diagrams import Term
from cpmsem.discourse.choices import Choices
from cpmsem.discourse.nodes import Node
from cpmsem.grammar import Word


class Utterance(NamedTuple):
    """One sentence's tree, and the position of its first word. ``pins`` count from that word."""

    tree: Term
    start: int
    pins: Mapping[int, str]


class Passage(NamedTuple):
    """Sentences in spoken order, and what fixes their reading.

    ``refused`` has the positions of pronouns whose antecedents proved to be out of reach.
    """

    utterances: Sequence[Utterance]
    choices: Choices
    refused: frozenset[int] = frozenset()

    def shifted(self, words: int) -> Passage:
        """The same passage, with so many words before it."""
        utterances = [each._replace(start=each.start + words) for each in self.utterances]
        return Passage(utterances, self.choices, frozenset(at + words for at in self.refused))


class Wording:
    """What the words at a passage's positions are, and what the grammar knows of them."""

    def __init__(
        self,
        word_of: Callable[[int, str], Word],
        traits_of: Callable[[str, str], frozenset[str]],
        utterances: Sequence[Utterance],
    ) -> None:
        self._word_of = word_of
        self.traits_of = traits_of
        self._starts = sorted(each.start for each in utterances)
        self._pins = {u.start + at: pin for u in utterances for at, pin in u.pins.items()}
        # A number needs no effect, since it may wait for a later pronoun.
        self._unmet = {at for at, pin in self._pins.items() if not pin.isdigit()}

    def word(self, node: Node) -> Word:
        """The word that a box came from, or the one that its wiring names."""
        return self._word_of(node.word, node.role if node.box == "word" else "")

    def text(self, position: int) -> str:
        return self._word_of(position, "").text

    def traits(self, node: Node) -> frozenset[str]:
        word = self.word(node)
        return self.traits_of(word.lemma, word.pos)

    def role(self, node: Node) -> str:
        """A product's role, which may be its word's lemma."""
        return self.word(node).lemma if node.role == "$" else node.role

    def in_sentence(self, position: int) -> int:
        """A position, counted from the first word of its own sentence."""
        return position - self._starts[bisect_right(self._starts, position) - 1]

    def phrase(self, node: Node) -> str:
        """The words of a constituent as they were spoken, shortened if there are many."""
        first = node.word - self.in_sentence(node.word)
        own = [
            each.word for each in node.walk() if each.word - self.in_sentence(each.word) == first
        ]
        words = [text for at in range(min(own), max(own) + 1) if (text := self.text(at))]
        return " ".join(words if len(words) <= 5 else [*words[:4], "…"]).replace(" '", "'")

    def pin(self, position: int) -> str:
        return self._pins.get(position, "")

    def meet(self, position: int) -> None:
        """Note that the pin on a word has had its effect."""
        self._unmet.discard(position)

    def fail(self, position: int) -> None:
        """Note that the pin on a word cannot be followed."""
        self._unmet.add(position)

    def unmet(self) -> list[tuple[int, str]]:
        """The pins that were not followed, each with its word's position."""
        return [(at, self._pins[at]) for at in sorted(self._unmet)]
