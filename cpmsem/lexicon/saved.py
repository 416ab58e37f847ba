"""Lexicons that list their words. In a file, tabs part a lemma, its part of speech and sense."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, Protocol

import numpy as np

from cpmsem.errors import LexiconError, OperatorError, UsageError
from cpmsem.files import PathLike
from cpmsem.lexicon.taxonomy import PARTS_OF_SPEECH, spelling
from cpmsem.operators import Operator, OperatorLike, Space, load_operators, save_operators
from cpmsem.operators.operator import as_operator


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


def entries_of(key: object) -> list[Entry]:
    """The words that a key stands for: a bare lemma is meant in every part of speech."""
    if isinstance(key, str):
        return [entry(key, pos) for pos in PARTS_OF_SPEECH]
    if isinstance(key, tuple | list) and len(key) in (2, 3):
        return [entry(*key)]
    raise UsageError(f'A word is "dog" or ("dog", "n"), not {key!r}.')


def chosen_entries(keys: Iterable[Any], is_known: Callable[[Entry], bool]) -> list[Entry]:
    """The words that some keys name. A bare lemma is meant in each part of speech that it has."""
    chosen: list[Entry] = []
    for key in [keys] if isinstance(keys, str) else keys:
        named = entries_of(key)
        chosen += [word for word in named if is_known(word)] or named
    return chosen


def save_lexicon(path: PathLike, words: Mapping[Entry, Operator]) -> None:
    """Write words for :func:`load_lexicon`."""
    if not words:
        raise UsageError("There are no words to save.")
    names = ("\t".join(part for part in word if part is not None) for word in words)
    save_operators(path, dict(zip(names, words.values(), strict=True)))


class ListedLexicon:
    """Words with their operators, which need neither vectors nor a taxonomy. It is its own Space.

    A key is a lemma, meant in every part of speech, or (lemma, pos), or (lemma, pos, sense).

    >>> ListedLexicon({"dog": [[1, 0], [0, 0]]}).operator("dog", "n").rank
    1
    """

    basis = None
    has_names = True

    def __init__(self, words: Mapping[Any, OperatorLike], name: str = "the lexicon") -> None:
        self.name = name
        self._operators: dict[Entry, Operator] = {}
        # A bare lemma goes in first, so that one with its part of speech takes precedence.
        for key in sorted(words, key=lambda key: not isinstance(key, str)):
            try:
                operator = as_operator(words[key])
            except OperatorError as error:
                raise LexiconError(f"the word {key!r} of {name}: {error}") from None
            self._operators |= dict.fromkeys(entries_of(key), operator)
        dims = {operator.dim: word.lemma for word, operator in self._operators.items()}
        if len(dims) != 1:
            found = ", ".join(f'"{lemma}" has {dim}' for dim, lemma in dims.items())
            raise LexiconError(
                f"{name} must have words, all of one dimension: {found or 'it is empty'}."
            )
        (self.dim,) = dims
        self.words = tuple(self._operators)

    def __repr__(self) -> str:
        return f"<Lexicon of {len({word.lemma for word in self.words})} words, dim {self.dim}>"

    @property
    def space(self) -> Space:
        return self

    def operator(self, lemma: str, pos: str, sense: str | None = None) -> Operator:
        """The operator of a word, as it was given."""
        word = entry(lemma, pos, sense)
        if word not in self._operators:
            raise LexiconError(
                f'{self.name} has no operator for "{lemma}" ({sense or pos}): add that word to it.'
            )
        return self._operators[word].in_space(self)

    def knows(self, lemma: str, pos: str) -> bool:
        """Whether the word was given."""
        return entry(lemma, pos) in self._operators

    def save(self, path: PathLike, words: Iterable[Any] | None = None) -> None:
        """Write all the words, or some of them, to a file for :func:`load_lexicon`."""
        chosen = chosen_entries(
            self.words if words is None else words, self._operators.__contains__
        )
        save_lexicon(path, {word: self.operator(*word).in_space(None) for word in chosen})

    def nearest(self, ket: np.ndarray, count: int = 5) -> list[tuple[str, float]]:
        """The words with the largest share of their trace along a ket."""
        unit = np.asarray(ket) / (np.linalg.norm(ket) or 1.0)
        shares: dict[str, float] = {}
        for word, operator in self._operators.items():
            share = np.linalg.norm(unit.conj() @ operator.factor) ** 2 / (operator.trace or 1.0)
            shares[word.lemma] = max(float(share), shares.get(word.lemma, 0.0))
        return sorted(shares.items(), key=lambda pair: -pair[1])[:count]


class SavedLexicon(ListedLexicon):
    """The words of a file."""

    def __init__(self, path: PathLike) -> None:
        whole = os.path.abspath(os.path.expanduser(path))
        words = {tuple(name.split("\t")): each for name, each in load_operators(whole).items()}
        if any(len(word) not in (2, 3) or word[1] not in PARTS_OF_SPEECH for word in words):
            raise LexiconError(f"{path} holds operators, not a lexicon: use load_operators.")
        super().__init__(words, whole)

    def __repr__(self) -> str:
        return f"load_lexicon({self.name!r})"


def as_lexicon(source: Any) -> Lexicon:
    """A lexicon from a path, a mapping of words to operators, or an object that is one already."""
    if isinstance(source, str | os.PathLike):
        return load_lexicon(source)
    if isinstance(source, Mapping):
        return ListedLexicon(source)
    if missing := [name for name in ("dim", "operator", "knows") if not hasattr(source, name)]:
        raise UsageError(
            "a lexicon is a path, a dict of words and operators, or an object with dim, operator "
            f"and knows; this {type(source).__name__} has no {' and no '.join(missing)}."
        )
    lexicon: Lexicon = source
    return lexicon


def load_lexicon(path: PathLike) -> SavedLexicon:
    """Read the words that ``lexicon.save(path, words)`` wrote.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_lexicon(f"{folder}/words.npz", {Entry("dog", "n"): Operator.pure([1, 0])})
    ...     load_lexicon(f"{folder}/words.npz").operator("dog", "n").rank
    1
    """
    return SavedLexicon(path)
