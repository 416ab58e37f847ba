"""Vectors made from hashes, which know nothing that the taxonomy does not."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import shake_128

import numpy as np

from cpmsem.lexicon.taxonomy import PARTS_OF_SPEECH, Taxonomy
from cpmsem.lexicon.vectors import CHUNK, Vectors, VectorTable, WordIndex

DERIVED = "derived"
"""What ``vectors=`` takes to ask for hashes in place of the bundled vectors."""

# The shares of a word itself, its first sense, and that sense's three nearest hypernyms.
_SHARES = (4, 3, 3, 2, 1)


def _hashes(keys: Sequence[str], dim: int) -> np.ndarray:
    """Odd integers from -255 to 255, which add up exactly on every platform."""
    digests = [shake_128(key.encode(errors="surrogatepass")).digest(dim) for key in keys]
    octets = np.frombuffer(b"".join(digests), np.uint8).reshape(len(keys), dim)
    return 2 * octets.astype(np.int16) - 255


def _unit(rows: np.ndarray) -> np.ndarray:
    vectors = rows.astype(np.float64)
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return vectors


def asks_for_hashes(vectors: object) -> bool:
    """Whether a ``vectors=`` option is the name of the derived vectors."""
    return isinstance(vectors, str) and vectors == DERIVED


def hashed_vectors(keys: Sequence[str], dim: int) -> np.ndarray:
    """A unit row for each key, from its SHAKE-128 hash: the same on all platforms and releases.

    Different keys are nearly orthogonal, with cosines of about 1/√dim.

    >>> hashed_vectors(["dog", "cat"], 3).shape
    (2, 3)
    """
    return _unit(_hashes(keys, dim))


class DerivedVectors(Vectors):
    """A unit vector for any word: its hash, mixed with those of its first sense and hypernyms.

    The sense is taken in ``pos``, or else in the first part of speech that has one.

    >>> from cpmsem.lexicon.wordnet import wordnet
    >>> poodle, corgi, car = DerivedVectors(wordnet(), 300).rows(["poodle", "corgi", "car"])
    >>> bool(poodle @ corgi > 0.15 > abs(poodle @ car))
    True
    """

    name = "derived vectors"

    def __init__(self, taxonomy: Taxonomy, dim: int, pos: str = "n") -> None:
        self.taxonomy, self.dim, self._pos = taxonomy, dim, pos

    def __reduce__(self) -> tuple[object, tuple[Taxonomy, int, str]]:
        return DerivedVectors, (self.taxonomy, self.dim, self._pos)

    def rows(self, words: Sequence[str]) -> np.ndarray:
        return _unit(self._integer_rows(words))

    def _integer_rows(self, words: Sequence[str]) -> np.ndarray:
        keys: dict[str, int] = {}
        steps: dict[int, tuple[int, int]] = {}
        lineages = []
        for word in words:
            own = keys.setdefault(word, len(keys))
            synset = self._first_sense(word)
            if synset is None:
                lineages += [own] * len(_SHARES)
                continue
            lineages.append(own)
            for _ in _SHARES[1:]:
                if synset not in steps:
                    head = keys.setdefault(self.taxonomy.lemmas(synset)[0], len(keys))
                    steps[synset] = head, self._parent(synset)
                head, synset = steps[synset]
                lineages.append(head)
        hashes = _hashes(list(keys), self.dim)
        levels = np.array(lineages, np.intp).reshape(-1, len(_SHARES)).T
        # The shares have an odd sum, so every entry is odd and no vector is zero.
        total = np.zeros((len(words), self.dim), np.int16)
        for share, level in zip(_SHARES, levels, strict=True):
            total += share * hashes[level]
        return total

    def longest(self) -> float:
        return 1.0

    def _first_sense(self, word: str) -> int | None:
        for pos in (self._pos, *PARTS_OF_SPEECH):
            for synset in self.taxonomy.senses(word, pos):
                return synset
        return None

    def _parent(self, synset: int) -> int:
        for relation in ("hypernym", "instance_hypernym", "head"):
            for parent in self.taxonomy.related(synset, relation):
                return parent
        return synset

    def _table(self) -> VectorTable:
        return self._every_word

    @cached_property
    def _every_word(self) -> VectorTable:
        """Each word in each of its parts of speech, not scaled: it is only searched."""
        words: list[str] = []
        blocks = []
        for pos in PARTS_OF_SPEECH:
            lemmas = [word for word in self.taxonomy.words() if self.taxonomy.senses(word, pos)]
            vectors = DerivedVectors(self.taxonomy, self.dim, pos)
            for start in range(0, len(lemmas), CHUNK):
                blocks.append(vectors._integer_rows(lemmas[start : start + CHUNK]))
            words += lemmas
        return VectorTable(self.name, WordIndex.of(words), np.concatenate(blocks))
