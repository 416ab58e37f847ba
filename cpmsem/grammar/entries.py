"""Lexical entries, and the word classes that hand them out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from cpmsem.grammar.types import Type, read_ports


@dataclass(frozen=True, eq=False)
class Entry:
    """One way to use a word: a type, names for its wires, and a wiring.

    ``wiring`` is in the language of :mod:`cpmsem.diagrams.wiring`. Left empty, the word's operator
    is lifted by its type. The parser prefers entries of lower ``cost``, and leaves out those that
    are ``typed_only``: they serve sentences that come with their types. A ``cautious`` entry
    allows only the inferences that its word's traits license.
    """

    name: str
    type: Type
    ports: tuple[str, ...]
    wiring: str = ""
    cost: int = 0
    typed_only: bool = False
    cautious: bool = False

    @classmethod
    def of(cls, name: str, type: str, wiring: str = "", cost: int = 0) -> Entry:
        """An entry from a written type, such as ``"subject:n.r @ s"``."""
        return cls(name, *read_ports(type), wiring, cost)


class Word(NamedTuple):
    """A word as used in a sentence. A silent word, which is understood but not said, has no text.

    ``lemma``, ``pos`` and ``sense`` say which operator it stands for. ``sense`` is empty unless
    the user or the grammar chose one. ``state`` is an operator that a diagram gave it instead.
    ``form`` is the inflection of an open-class word, such as ``"plural"``.
    """

    text: str
    entry: Entry
    lemma: str
    pos: str = ""
    sense: str = ""
    state: Any = None
    form: str = ""

    @property
    def type(self) -> Type:
        return self.entry.type

    @property
    def label(self) -> str:
        """What to print for the word."""
        return self.text or "∅"


class Examples(NamedTuple):
    """The entries of one class, and texts whose best reading uses one of them."""

    entries: tuple[Entry, ...]
    texts: tuple[str, ...]


class Analysis(NamedTuple):
    """What a vocabulary knows of a form. ``cost`` is higher for rarer analyses."""

    lemma: str
    pos: str
    form: str
    cost: int = 0
    tags: frozenset[str] = frozenset()
    sense: str = ""


class Vocabulary(Protocol):
    """The source of a grammar's open classes."""

    def analyses(self, text: str, initial: bool) -> Sequence[Analysis]:
        """Every analysis of a known word. ``initial``: its capital letter says nothing."""

    def guesses(self, text: str, initial: bool) -> Sequence[Analysis]:
        """What a token that is not known might be."""

    def properties(self, lemma: str, pos: str) -> frozenset[str]:
        """The tags by which a grammar gives a word its traits."""

    def starts_phrase(self, words: str) -> bool:
        """Whether some longer entry begins with these words."""


@dataclass(frozen=True)
class OpenClass:
    """Entries for every word of a part of speech, or for those with given tags or lemmas.

    Of the classes in one ``group``, only the first that fits a word applies.
    """

    pos: str
    entries: tuple[tuple[frozenset[str], Entry], ...]
    tags: frozenset[str] = frozenset()
    lemmas: frozenset[str] = frozenset()
    group: str = ""
    unless: frozenset[str] = frozenset()

    def fits(self, analysis: Analysis) -> bool:
        if analysis.pos != self.pos or analysis.lemma in self.unless:
            return False
        unrestricted = not self.tags and not self.lemmas
        return unrestricted or analysis.lemma in self.lemmas or bool(self.tags & analysis.tags)
