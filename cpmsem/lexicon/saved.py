"""Lexicons in files: operators named by lemma, part of speech and sense, parted by tabs."""

import os
from collections.abc import Mapping
from typing import NamedTuple, Protocol

import numpy as np

from cpmsem.errors import LexiconError, UsageError
from cpmsem.files import PathLike
from cpmsem.lexicon.taxonomy import PARTS_OF_SPEECH, spelling
from cpmsem.operators import Operator, Space, load_operators, save_operators


class Lexicon(Protocol):
    """What a model asks of its words."""

    @property
    def dim(self) -> int:
        """The dimension of every operator."""

    @property
    def space(self) -> Space:
        """What finds the words nearest to a ket."""

    def operator(self, lemma: str, pos: str, sense: str | None = None) -> Operator:
        """The operator of a word, or a LexiconError."""

    def knows(self, lemma: str, pos: str) -> bool:
        """Whether the word has an operator."""


class Entry(NamedTuple):
    """A word of a lexicon, in one sense or in all."""

    lemma: str
    pos: str
    sense: str | None = None


def entry(lemma: str, pos: str, sense: str | None = None) -> Entry:
    """Check a user's word, and spell it as lexicons do."""
    if not isinstance(lemma, str) or not (spelt := spelling(lemma)):
        raise UsageError(f"A word must be text that is not empty, not {lemma!r}.")
    if pos not in PARTS_OF_SPEECH:
        raise UsageError(f"{pos!r} is not a part of speech: write n, v, a or r.")
    if sense is not None and not isinstance(sense, str):
        raise UsageError(f'A sense is a name such as "crane.n.05", not {sense!r}.')
    return Entry(spelt, pos, sense)


def save_lexicon(path: PathLike, words: Mapping[Entry, Operator]) -> None:
    """Write words for :func:`load_lexicon`."""
    if not words:
        raise UsageError("There are no words to save.")
    names = ("\t".join(part for part in word if part is not None) for word in words)
    save_operators(path, dict(zip(names, words.values(), strict=True)))


class SavedLexicon:
    """The words of a file, which need neither vectors nor a taxonomy. It is its own Space."""

    basis = None

    def __init__(self, path: PathLike) -> None:
        self._path = os.path.abspath(os.path.expanduser(path))
        self._operators: dict[Entry, Operator] = {}
        for name, operator in load_operators(self._path).items():
            parts = name.split("\t")
            if len(parts) not in (2, 3) or parts[1] not in PARTS_OF_SPEECH:
                raise LexiconError(f"{path} holds operators, not a lexicon: use load_operators.")
            self._operators[Entry(*parts)] = operator
        dims = {operator.dim for operator in self._operators.values()}
        if len(dims) != 1:
            raise LexiconError(f"{path} is not a lexicon: that has words, all of one dimension.")
        self.dim = dims.pop()
        self.words = tuple(self._operators)

    def __repr__(self) -> str:
        return f"load_lexicon({self._path!r})"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return SavedLexicon, (self._path,)

    @property
    def space(self) -> Space:
        return self

    def operator(self, lemma: str, pos: str, sense: str | None = None) -> Operator:
        """The operator of a word, as it was saved."""
        word = entry(lemma, pos, sense)
        if word not in self._operators:
            raise LexiconError(
                f'{self._path} has no operator for "{lemma}" ({sense or pos}). '
                "Save the lexicon again with that word."
            )
        return self._operators[word].in_space(self)

    def knows(self, lemma: str, pos: str) -> bool:
        """Whether the word was saved."""
        return entry(lemma, pos) in self._operators

    def nearest(self, ket: np.ndarray, count: int = 5) -> list[tuple[str, float]]:
        """The words with the largest share of their trace along a ket."""
        unit = np.asarray(ket) / (np.linalg.norm(ket) or 1.0)
        shares: dict[str, float] = {}
        for word, operator in self._operators.items():
            share = np.linalg.norm(unit.conj() @ operator.factor) ** 2 / (operator.trace or 1.0)
            shares[word.lemma] = max(float(share), shares.get(word.lemma, 0.0))
        return sorted(shares.items(), key=lambda pair: -pair[1])[:count]


def load_lexicon(path: PathLike) -> SavedLexicon:
    """Read the words that ``lexicon.save(path, words)`` wrote.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_lexicon(f"{folder}/words.npz", {Entry("dog", "n"): Operator.pure([1, 0])})
    ...     load_lexicon(f"{folder}/words.npz").operator("dog", "n").rank
    1
    """
    return SavedLexicon(path)
