"""The vectors that come with the package: one for each word of WordNet, and one for each sense.

Common verbs also have one for their typical subject, and one for their typical object.
``scripts/build_vectors.py`` distils them all from all-MiniLM-L6-v2. Their coordinates are principal
components, largest first, so the first d of them are good vectors of dimension d.

They are stored by product quantisation. The coordinates are cut into groups, and a row keeps one
byte for each group, which names one of 256 typical values of that group. Everyday words and senses
are cut finely, and the rest coarsely.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from zipfile import ZipFile

import numpy as np

from cpmsem.lexicon import index
from cpmsem.lexicon.derived import DerivedVectors, hashed_vectors
from cpmsem.lexicon.taxonomy import spelling
from cpmsem.lexicon.vectors import CHUNK, Vectors, VectorTable, WordIndex
from cpmsem.lexicon.wordnet import wordnet

STORED_DIM = 300
ROLES = ("subject", "object")
FILE = index.DATA / "vectors.npz"
# The length of the coordinates past the stored ones. They add no meaning, but keep the rank full.
_PADDING = 0.1


@cache
def _array(name: str) -> np.ndarray:
    """An array of the file, mapped and not read: a sentence needs only a few of its rows."""
    with FILE.open("rb") as file, ZipFile(file) as archive, archive.open(f"{name}.npy") as member:
        # The archive is not compressed, so its members' bytes lie in the file as they are.
        start = file.tell()
        np.lib.format.read_magic(member)
        shape, _, dtype = np.lib.format.read_array_header_1_0(member)
        return np.asarray(np.memmap(FILE, dtype, "r", start + member.tell(), shape))


@cache
def _fine_rows(table: str) -> np.ndarray:
    """The numbers of a table's finely cut rows, and after them one that is past every row."""
    bits = np.unpackbits(_array(f"{table}.is_fine"))
    return np.append(np.flatnonzero(bits), len(bits))


def _decoded(table: str, numbers: Sequence[int], dim: int) -> np.ndarray:
    """The first ``dim`` coordinates of some rows of a table, as unit vectors."""
    wanted, fine = np.array(numbers, int), _fine_rows(table)
    fine_before = fine.searchsorted(wanted)
    is_fine = fine[fine_before] == wanted
    rows = np.empty((len(wanted), dim))
    for cut, chosen in (("fine", is_fine), ("coarse", ~is_fine)):
        if chosen.any():
            places = fine_before[chosen] if cut == "fine" else (wanted - fine_before)[chosen]
            codes = _array(f"{table}.{cut}")[places].take(_array(f"{cut}.groups")[:dim], axis=1)
            codebook = _array(f"{cut}.codebook")
            rows[chosen] = codebook.take(codes * np.intp(codebook.shape[1]) + np.arange(dim))
    return unit_rows(rows)


def unit_rows(rows: np.ndarray) -> np.ndarray:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows.conj()).real)
    scaled: np.ndarray = rows / np.where(lengths > 0, lengths, 1)[:, None]
    return scaled


class BundledVectors(Vectors):
    """Unit vectors for WordNet's words and their inflections, of any dimension.

    Any other word takes its vector from ``fallback``, or else has none.

    >>> coffee, tea, cider = BundledVectors().rows(["coffee", "tea", "cider"])
    >>> bool(coffee @ tea > coffee @ cider > 0)
    True
    """

    name = "bundled vectors"

    def __init__(self, dim: int = STORED_DIM, fallback: DerivedVectors | None = None) -> None:
        self.dim, self._fallback = dim, fallback
        self._stored = min(dim, STORED_DIM)

    def __reduce__(self) -> tuple[object, tuple[int, DerivedVectors | None]]:
        return BundledVectors, (self.dim, self._fallback)

    def rows(self, words: Sequence[str]) -> np.ndarray:
        numbers = [self._find(word) for word in words]
        known = [row for row, number in enumerate(numbers) if number is not None]
        unknown = [row for row, number in enumerate(numbers) if number is None]
        rows = np.zeros((len(words), self.dim))
        rows[known] = self._rows("words", [number for number in numbers if number is not None])
        if unknown and self._fallback:
            rows[unknown] = self._fallback.rows([words[row] for row in unknown])
        return rows

    def word_rows(self, numbers: Sequence[int]) -> np.ndarray:
        """The vectors of some of WordNet's lemmas, by their numbers."""
        return self._rows("words", numbers)

    def sense_rows(self, senses: Sequence[int]) -> np.ndarray:
        """The vectors of some of WordNet's synsets, in the same space as the words'."""
        return self._rows("senses", senses)

    def filler(self, verb: str, role: str) -> np.ndarray | None:
        """The vector of what typically has a role in a verb, or None if that is not known.

        >>> vectors = BundledVectors()
        >>> piano, potato = vectors.rows(["piano", "potato"]) @ vectors.filler("play", "object")
        >>> bool(piano > potato)
        True
        """
        if role not in ROLES:
            return None
        rows = np.flatnonzero(_array("verbs") == wordnet().number(verb)).tolist()
        return self._rows(role, rows)[0] if rows else None

    def longest(self) -> float:
        return 1.0

    def _rows(self, table: str, numbers: Sequence[int]) -> np.ndarray:
        rows = _decoded(table, numbers, self._stored)
        if self.dim == self._stored:
            return rows
        padding = hashed_vectors([f"{table} {n}" for n in numbers], self.dim - self._stored)
        return unit_rows(np.hstack([rows, _PADDING * padding]))

    @staticmethod
    def _find(word: str) -> int | None:
        if (number := wordnet().number(word)) is not None:
            return number
        form = spelling(word)
        lemmas = (form, *(lemma for lemma, _, _ in wordnet().analyses(form)))
        return next((n for n in map(wordnet().number, lemmas) if n is not None), None)

    def _table(self) -> VectorTable:
        return self._every_word

    @cached_property
    def _every_word(self) -> VectorTable:
        words = (self._fallback.taxonomy if self._fallback else wordnet()).words()
        matrix = np.empty((len(words), self.dim), np.float16)
        for start in range(0, len(words), CHUNK):
            matrix[start : start + CHUNK] = self.rows(words[start : start + CHUNK])
        return VectorTable(self.name, WordIndex.of(words), matrix)


def typicality(lemma: str, pos: str) -> tuple[float, ...]:
    """For each of a word's senses in WordNet, the cosine of its gloss with the word on its own.

    It says which sense the encoder thinks of first, even where WordNet has no counts.

    >>> money, plant, food = typicality("kale", "n")
    >>> money < min(plant, food)
    True
    """
    if (number := wordnet().number(lemma)) is None:
        return ()
    senses, start = index.row("senses", number), index.starts("senses")[number]
    cosines = _array("typicality")[start : start + len(senses)].tolist()
    return tuple(c / 100 for s, c in zip(senses, cosines, strict=True) if wordnet().pos(s) == pos)
