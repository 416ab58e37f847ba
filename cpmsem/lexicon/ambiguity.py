"""Words as mixtures of their senses, whose entropy measures ambiguity and not generality."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from cpmsem.arguments import check_count
from cpmsem.errors import LexiconError, LimitError
from cpmsem.files import PathLike
from cpmsem.lexicon.bundled import BundledVectors
from cpmsem.lexicon.derived import DerivedVectors
from cpmsem.lexicon.hyponyms import MAX_DIM
from cpmsem.lexicon.overlay import save_words
from cpmsem.lexicon.saved import Entry, entry
from cpmsem.lexicon.wordnet import wordnet
from cpmsem.operators import Operator

_CACHED_WORDS = 2048


class SenseLexicon:
    """Each word is half its own vector, and half its senses' vectors, weighted by their use.

    The vectors are the bundled ones, and every word has trace 1.

    >>> from cpmsem.operators import von_neumann_entropy as entropy
    >>> words = SenseLexicon()
    >>> entropy(words.operator("bank", "n")) > entropy(words.operator("poodle", "n"))
    True
    """

    def __init__(self, dim: int = 128) -> None:
        self.dim = check_count("dim", dim)
        if self.dim > MAX_DIM:
            raise LimitError(f"Words have at most {MAX_DIM} dimensions, not {self.dim}.")
        self.taxonomy = wordnet()
        self.space = BundledVectors(self.dim, DerivedVectors(self.taxonomy, self.dim))
        self._cached = lru_cache(_CACHED_WORDS)(self._build)

    def __repr__(self) -> str:
        return f"SenseLexicon(dim={self.dim})"

    def __reduce__(self) -> tuple[Any, ...]:
        return SenseLexicon, (self.dim,)

    def operator(self, lemma: str, pos: str, sense: str | None = None) -> Operator:
        """The operator of a word in all its senses, or in one such as "crane.n.05"."""
        return self._cached(entry(lemma, pos, sense))

    def knows(self, lemma: str, pos: str) -> bool:
        """Whether WordNet has the word. Any other is a pure state of its own."""
        return bool(self.taxonomy.senses(*entry(lemma, pos)[:2]))

    def save(self, path: PathLike, words: Iterable[Any]) -> None:
        """Write some words' operators to a file for :func:`load_lexicon`."""
        save_words(self, path, words)

    def _build(self, word: Entry) -> Operator:
        senses = self.taxonomy.senses(word.lemma, word.pos)
        if word.sense is not None:
            if (chosen := self.taxonomy.synset(word.sense)) not in senses:
                raise LexiconError(f'{word.sense} is not a sense of "{word.lemma}" ({word.pos}).')
            rows = self.space.sense_rows([chosen])
        elif senses:
            uses = np.array(self.taxonomy.counts(word.lemma, word.pos)) + 1
            weighted = self.space.sense_rows(senses) * np.sqrt(uses / uses.sum())[:, None]
            rows = np.vstack([self.space.rows([word.lemma]), weighted]) / np.sqrt(2)
        else:
            rows = self.space.rows([word.lemma])
        return Operator.from_factor(rows.T).in_space(self.space)
