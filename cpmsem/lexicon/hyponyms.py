"""The words of the published model: each is a mixture of its hyponyms' vectors."""

import heapq
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from numbers import Integral
from typing import Any, Self

import numpy as np

from cpmsem import operators
from cpmsem.errors import LexiconError, LimitError, UsageError
from cpmsem.files import PathLike
from cpmsem.lexicon import index
from cpmsem.lexicon.bundled import BundledVectors
from cpmsem.lexicon.derived import DERIVED, DerivedVectors, asks_for_hashes
from cpmsem.lexicon.saved import Entry, entry, save_lexicon
from cpmsem.lexicon.sources import load_taxonomy, load_vectors
from cpmsem.lexicon.taxonomy import PARTS_OF_SPEECH, Taxonomy, spelling
from cpmsem.lexicon.vectors import Vectors
from cpmsem.lexicon.wordnet import WordNet
from cpmsem.operators import Operator
from cpmsem.progress import tracked

DEFAULT_DIM = 50
MAX_DIM = 4096
# Each thread that builds a word holds several copies of so many hyponyms' vectors.
_ROWS_AT_ONCE = 2048
_FEWEST_CACHED, _CACHED_WORDS = 16, 8192
_CACHED_ENTRIES = 3000 * 300 * 300


def hyponym_weights(taxonomy: Taxonomy, senses: Iterable[int]) -> dict[str, float]:
    """The lemmas of some senses and of all their hyponyms, instances left out.

    A lemma's weight is the largest product of the links' weights along a path down to it.

    >>> pets = load_taxonomy([("pug", "dog", 0.5), ("dog", "pet", 0.5)])
    >>> hyponym_weights(pets, pets.senses("pet", "n"))
    {'pet': 1.0, 'dog': 0.5, 'pug': 0.25}
    """
    weights: dict[str, float] = {}
    seen: set[int] = set()
    # No link weighs more than 1, so the heaviest path to a synset is the first to leave the heap.
    heap = sorted((-1.0, synset) for synset in senses)
    while heap:
        negated, synset = heapq.heappop(heap)
        if synset in seen:
            continue
        seen.add(synset)
        for lemma in taxonomy.lemmas(synset):
            weights.setdefault(lemma, -negated)
        for below in taxonomy.related(synset, "hyponym"):
            heapq.heappush(heap, (negated * taxonomy.weight(below, synset), below))
    return weights


def _wordnet_hyponyms(senses: Iterable[int]) -> np.ndarray:
    """The numbers of the same lemmas in WordNet, which has no weights, a level at a time."""
    seen = level = np.unique(np.fromiter(senses, int))
    while len(level):
        level = np.setdiff1d(_joined_rows("hyponym", level), seen)
        seen = np.concatenate([seen, level])
    return np.unique(_joined_rows("members", seen))


def _joined_rows(table: str, numbers: np.ndarray) -> np.ndarray:
    """Some rows of one of WordNet's ragged tables, end to end."""
    bounds = np.asarray(index.starts(table))
    sizes = bounds[numbers + 1] - bounds[numbers]
    offsets = np.repeat(bounds[numbers] - (sizes.cumsum() - sizes), sizes)
    return np.asarray(index.column(table))[offsets + np.arange(len(offsets))].astype(int)


def _mixture(vectors: Vectors, weights: Mapping[str, float]) -> Operator:
    """Σ w·|v⟩⟨v| over some words."""
    words, roots = list(weights), np.sqrt(list(weights.values()))[:, None]
    return _sum_of_rows(
        lambda some: vectors.rows(words[some]) * roots[some], len(words), vectors.dim
    )


def _sum_of_rows(rows_at: Callable[[slice], np.ndarray], count: int, dim: int) -> Operator:
    """Σ |v⟩⟨v| over ``count`` rows, as a factor while that is the smaller form."""
    step = max(_ROWS_AT_ONCE, dim)
    if count <= step:
        rows = rows_at(slice(count))
        rows = rows[rows.any(axis=1)]
        return Operator.from_factor(rows.T) if len(rows) else Operator.zero(dim)
    total: Any = 0
    for start in tracked(range(0, count, step), "Adding up hyponyms"):
        rows = rows_at(slice(start, start + step))
        total = total + rows.T @ rows.conj()
    return Operator.trusted(total)


class HyponymLexicon:
    """Word operators Σ|v⟩⟨v|, over the lemmas of a word's senses and hyponyms (Lewis 2020).

    ``vectors`` and ``taxonomy`` are whatever :func:`load_vectors` and :func:`load_taxonomy` take.
    With no vectors, the bundled ones are cut to ``dim``; with "derived", they are hashes of the
    taxonomy's names. ``normalise`` is "max", "trace", "shared", "soft" or "none".

    >>> vectors = {"pug": [1, 0], "dog": [0, 2]}
    >>> HyponymLexicon(vectors, [("pug", "dog")]).operator("dog", "n").eigenvalues
    array([1.  , 0.25])
    """

    def __init__(
        self,
        vectors: Any = None,
        taxonomy: Any = None,
        dim: int | None = None,
        normalise: str = "max",
    ) -> None:
        if normalise not in operators.NORMALISATIONS:
            choices = ", ".join(operators.NORMALISATIONS)
            raise UsageError(f"{normalise!r} is no normalisation: choose from {choices}.")
        if dim is not None and (isinstance(dim, bool) or not isinstance(dim, Integral) or dim < 1):
            raise UsageError(f"dim must be a whole number, 1 or more, not {dim!r}.")
        self.normalise = normalise
        self.taxonomy = load_taxonomy(taxonomy)
        self._is_hashed = asks_for_hashes(vectors)
        self.vectors = None if vectors is None or self._is_hashed else load_vectors(vectors, dim)
        self.dim = int(dim or DEFAULT_DIM) if self.vectors is None else self.vectors.dim
        if self.dim > MAX_DIM:
            raise LimitError(f"Words have at most {MAX_DIM} dimensions, not {self.dim}.")
        self.space = self._vectors("n")
        self.keeping(_CACHED_ENTRIES)

    def keeping(self, entries: int) -> Self:
        """Empty the cache, and from now on keep as many words as ``entries`` numbers could hold."""
        capacity = min(_CACHED_WORDS, max(_FEWEST_CACHED, entries // self.dim**2))
        self._cached = lru_cache(maxsize=capacity)(self._build)
        return self

    def __repr__(self) -> str:
        return f"<HyponymLexicon: {self.space.name}, dim {self.dim}, normalise {self.normalise}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # The shared scale takes seconds to find, so it travels with the sources.
        found = {key: value for key, value in vars(self).items() if key == "_shared_scale"}
        vectors = DERIVED if self._is_hashed else self.vectors
        return HyponymLexicon, (vectors, self.taxonomy, self.dim, self.normalise), found

    def operator(self, lemma: str, pos: str, sense: str | None = None) -> Operator:
        """The operator of a word in all its senses, or in one such as "crane.n.05"."""
        found = self._cached(entry(lemma, pos, sense))
        if found is None:
            below = " or for any of its hyponyms" if self.taxonomy.senses(lemma, pos) else ""
            raise LexiconError(
                f'{self.space.name} has no vector for "{lemma}"{below}. '
                "Check the spelling, or use vectors that cover it."
            )
        return found

    def knows(self, lemma: str, pos: str) -> bool:
        """Whether the word has vectors. Unless they are the user's, any word has an operator."""
        word = entry(lemma, pos)
        if self.vectors is None:
            return bool(self.taxonomy.senses(word.lemma, word.pos))
        if self.vectors.get(word.lemma) is not None:
            return True
        return self._cached(word) is not None

    def save(self, path: PathLike, words: Iterable[str | tuple[str, ...]]) -> None:
        """Write some words' operators to a file for :func:`load_lexicon`.

        A word is (lemma, pos), (lemma, pos, sense), or a lemma, meant in all its parts of speech.
        """
        entries = []
        for word in [words] if isinstance(words, str) else words:
            if isinstance(word, str):
                parts = [p for p in PARTS_OF_SPEECH if self.taxonomy.senses(spelling(word), p)]
                entries += [entry(word, pos) for pos in parts or PARTS_OF_SPEECH]
            elif isinstance(word, tuple | list) and len(word) in (2, 3):
                entries.append(entry(*word))
            else:
                raise UsageError(f'A word to save is "dog" or ("dog", "n"), not {word!r}.')
        save_lexicon(path, {word: self.operator(*word) for word in tracked(entries, "Saving")})

    def _vectors(self, pos: str) -> Vectors:
        if self.vectors:
            return self.vectors
        derived = DerivedVectors(self.taxonomy, self.dim, pos)
        return derived if self._is_hashed else BundledVectors(self.dim, fallback=derived)

    def _senses(self, word: Entry) -> tuple[int, ...]:
        senses = self.taxonomy.senses(word.lemma, word.pos)
        if word.sense is None:
            return senses
        chosen = self.taxonomy.synset(word.sense)
        if chosen not in senses:
            names = ", ".join(map(self.taxonomy.name, senses)) or "none"
            raise LexiconError(
                f'{word.sense} is not a sense of "{word.lemma}" ({word.pos}), which has {names}.'
            )
        return (chosen,)

    def _unscaled(self, word: Entry) -> Operator:
        senses, vectors = self._senses(word), self._vectors(word.pos)
        if senses and isinstance(vectors, BundledVectors) and isinstance(self.taxonomy, WordNet):
            # The two number their words alike, so no lemma need be spelt out and looked up.
            numbers = _wordnet_hyponyms(senses).tolist()
            return _sum_of_rows(
                lambda some: vectors.word_rows(numbers[some]), len(numbers), self.dim
            )
        return _mixture(vectors, hyponym_weights(self.taxonomy, senses) or {word.lemma: 1.0})

    def _build(self, word: Entry) -> Operator | None:
        mixture = self._unscaled(word)
        if not mixture.trace:
            return None
        scale = self._shared_scale if self.normalise == "shared" else None
        result = operators.normalise(mixture, self.normalise, scale).in_space(self.space)
        _ = result.spectrum  # found now and kept, so that no sentence pays for it
        return result

    @cached_property
    def _shared_scale(self) -> float:
        """A bound on every word: each lies below the sum over its whole part of speech."""
        tops = [self.space.longest() ** 2]  # for a word that the taxonomy lacks
        for pos in PARTS_OF_SPEECH:
            lemmas = [word for word in self.taxonomy.words() if self.taxonomy.senses(word, pos)]
            if lemmas:
                tops.append(_mixture(self._vectors(pos), dict.fromkeys(lemmas, 1.0)).spectrum.top)
        return max(tops)
