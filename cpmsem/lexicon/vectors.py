"""Word vectors: what they offer, and a table of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cpmsem.errors import LexiconError
from cpmsem.lexicon.taxonomy import spelling

CHUNK = 4096
"""How many vectors are held in double precision at a time."""
# So many rows in single precision stay in the processor's cache.
_SKETCH_CHUNK = 512
_SINGLE_ROUNDING = 1e-4
# A larger table is searched where it lies, since its sketch would be held in memory.
_LARGEST_SKETCH = 2**27


class Vectors(ABC):
    """A vector for each of some words. ``name`` says where they came from.

    Vectors are also the Space of the operators made from them.
    """

    name: str
    dim: int
    basis: tuple[str, ...] | None = None

    def __repr__(self) -> str:
        return f"<Vectors {self.name}, dim {self.dim}>"

    @abstractmethod
    def rows(self, words: Sequence[str]) -> np.ndarray:
        """A new double-precision matrix of the words' vectors, with zeros for unknown words."""

    @abstractmethod
    def _table(self) -> "VectorTable":
        """The vectors that :meth:`nearest` chooses from, the longest among them."""

    def get(self, word: str) -> np.ndarray | None:
        """The word's vector, or None if it has none."""
        vector = self.rows([word])[0]
        return vector if vector.any() else None

    def nearest(self, ket: ArrayLike, count: int = 5) -> list[tuple[str, float]]:
        """The words closest to a ket, each with its squared cosine, since a ket has no sign."""
        vector = np.asarray(ket)
        if vector.shape != (self.dim,) or not np.isfinite(vector).all() or not vector.any():
            raise LexiconError(f"A ket here is {self.dim} finite numbers, not all zero.")
        return self.most_satisfying(vector[:, None] / np.linalg.norm(vector), count)

    def most_satisfying(self, factor: np.ndarray, count: int) -> list[tuple[str, float]]:
        """The words whose unit vectors v have the largest ⟨v|F·F†|v⟩, in one pass."""
        table, bras = self._table(), factor.conj()
        best: dict[str, float] = {}
        searched = 0
        # A word may have several rows, so the leading ones may not name enough words.
        while len(best) < count and searched < len(table.matrix):
            searched = 2 * max(searched, count)
            for row, weight in table.leading(bras, searched):
                best.setdefault(table.index.word(row), weight)
        return list(best.items())[:count]

    def longest(self) -> float:
        """The greatest length of a vector."""
        return float(self._table().lengths.max())


def _keys(words: Iterable[str]) -> np.ndarray:
    encoded = (word.encode(errors="surrogatepass") for word in words)
    return np.frombuffer(b"".join([blake2b(w, digest_size=8).digest() for w in encoded]), "<u8")


class WordIndex(NamedTuple):
    """Words and their rows as flat arrays, which can be mapped from a file with nothing to build.

    ``keys`` are sorted 64-bit hashes, and ``targets`` their rows. Word i is the UTF-8 in
    ``text[starts[i]:starts[i + 1]]``.
    """

    keys: np.ndarray
    targets: np.ndarray
    starts: np.ndarray
    text: np.ndarray

    @classmethod
    def of(cls, words: Sequence[str]) -> "WordIndex":
        """Index words as written and, after those, as lemmas ("New_York" as "new york")."""
        lemmas = [(row, s) for row, word in enumerate(words) if (s := spelling(word)) != word]
        keys = _keys([*words, *(lemma for _, lemma in lemmas)])
        targets = np.array([*range(len(words)), *(row for row, _ in lemmas)], "<i8")
        order = np.argsort(keys, kind="stable")
        encoded = [word.encode(errors="replace") for word in words]
        starts = np.cumsum([0, *map(len, encoded)]).astype("<i8")
        return cls(keys[order], targets[order], starts, np.frombuffer(b"".join(encoded), "u1"))

    def find(self, words: Sequence[str]) -> np.ndarray:
        """The first row of each word, or -1."""
        keys = _keys(words)
        at = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[at] == keys, self.targets[at], -1)

    def word(self, row: int) -> str:
        """The word of a row, as written."""
        return self.text[self.starts[row] : self.starts[row + 1]].tobytes().decode()


class VectorTable(Vectors):
    """Vectors as the rows of a matrix.

    >>> table = VectorTable("toy", WordIndex.of(["Hot_dog", "cat"]), np.eye(2))
    >>> table.get("hot dog"), table.get("dog"), table.nearest([0, -3], 1)
    (array([1., 0.]), None, [('cat', 1.0)])
    """

    def __init__(self, name: str, index: WordIndex, matrix: np.ndarray) -> None:
        self.name, self.index, self.matrix, self.dim = name, index, matrix, matrix.shape[1]
        self._dtype = np.result_type(matrix.dtype, np.float64)
        self._latest: tuple[np.ndarray, np.ndarray] | None = None

    def rows(self, words: Sequence[str]) -> np.ndarray:
        at = self.index.find(words)
        found = np.zeros((len(words), self.dim), self._dtype)
        found[at >= 0] = self.matrix[at[at >= 0]]
        return found

    def chunks(self) -> Iterable[np.ndarray]:
        """The matrix in double precision, a few rows at a time."""
        for start in range(0, len(self.matrix), CHUNK):
            yield self.matrix[start : start + CHUNK].astype(self._dtype)

    @cached_property
    def lengths(self) -> np.ndarray:
        """The length of each row."""
        return np.concatenate([np.linalg.norm(chunk, axis=1) for chunk in self.chunks()])

    def leading(self, bras: np.ndarray, count: int) -> list[tuple[int, float]]:
        """The first ``count`` rows v by |v·bras|² / |v|², each with that value."""
        rows = self._shortlist(bras, count)
        weights = np.concatenate(
            [
                (np.abs(self.matrix[some].astype(self._dtype) @ bras) ** 2).sum(axis=1)
                for some in np.array_split(rows, len(rows) // CHUNK + 1)
            ]
        )
        weights /= np.where(self.lengths[rows] > 0, self.lengths[rows], 1) ** 2
        order = np.argsort(-weights, kind="stable")[:count]
        return list(zip(rows[order].tolist(), weights[order].tolist(), strict=True))

    def _shortlist(self, bras: np.ndarray, count: int) -> np.ndarray:
        """Some rows, among which are the leading ones. They are found from a byte a number."""
        is_worth_it = max(CHUNK, count) < len(self.matrix) and self.matrix.size <= _LARGEST_SKETCH
        if not (is_worth_it and bras.any()) or self._dtype.kind == "c":
            return np.arange(len(self.matrix))
        # An operator is shown as HTML and as text, so each question comes twice.
        if (latest := self._latest) is None or not np.array_equal(latest[0], bras):
            latest = self._latest = bras.copy(), self._rough_lengths(bras)
        roots, errors = latest[1], self._sketch[2]
        return np.flatnonzero(roots + errors >= np.partition(roots - errors, -count)[-count])

    def _rough_lengths(self, bras: np.ndarray) -> np.ndarray:
        """|v·bras| for each unit row of the sketch, scaled so that no error in v is magnified."""
        codes, units, _ = self._sketch
        columns = np.hstack([bras.real, bras.imag]) if bras.dtype.kind == "c" else bras
        columns = (columns / np.linalg.norm(bras, 2)).astype(np.float32)
        pieces = np.array_split(codes, len(codes) // _SKETCH_CHUNK)
        image = np.concatenate([piece.astype(np.float32) @ columns for piece in pieces])
        return np.asarray(np.sqrt(np.einsum("ij,ij->i", image, image)) * units)

    @cached_property
    def _sketch(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each unit row in whole multiples of a step of its own, that step, and the error."""
        codes, units, errors = np.empty(self.matrix.shape, np.int8), [], []
        for number, rows in enumerate(self.chunks()):
            place = slice(number * CHUNK, (number + 1) * CHUNK)
            rows /= np.where(self.lengths[place] > 0, self.lengths[place], 1)[:, None]
            unit = np.abs(rows).max(axis=1, keepdims=True, initial=_SINGLE_ROUNDING) / 127
            codes[place] = np.rint(rows / unit)
            units.append(unit[:, 0])
            errors.append(np.linalg.norm(rows - codes[place] * unit, axis=1) + _SINGLE_ROUNDING)
        return codes, np.concatenate(units), np.concatenate(errors)

    def _table(self) -> "VectorTable":
        return self


def table_of(name: str, words: Sequence[object], vectors: ArrayLike) -> VectorTable:
    """Check and copy vectors that are in memory already."""
    if not len(words):
        raise LexiconError("There are no word vectors: the mapping is empty.")
    for word in words:
        if not isinstance(word, str):
            raise LexiconError(f"Vectors must be keyed by words, and {word!r} is not text.")
    try:
        matrix = np.array(vectors)
    except ValueError:  # ragged
        matrix = np.empty(0)
    if matrix.ndim != 2 or not matrix.shape[1] or matrix.dtype.kind not in "biufc":
        raise LexiconError("Word vectors must be flat lists of numbers, all of the same length.")
    finite = np.isfinite(matrix).all(axis=1)
    if not finite.all():
        raise LexiconError(f'The vector of "{words[int(finite.argmin())]}" has NaN or infinity.')
    return VectorTable(name, WordIndex.of([str(word) for word in words]), matrix)
