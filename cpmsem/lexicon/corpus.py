"""Words from a corpus, which is read once and never held."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from os import PathLike
from textwrap import shorten
from typing import Any, NamedTuple

import numpy as np

from cpmsem.arguments import check_count
from cpmsem.errors import LexiconError, UsageError
from cpmsem.lexicon.bundled import BundledVectors
from cpmsem.lexicon.contexts import leading_directions, lexicon_of
from cpmsem.lexicon.encoders import Encoder, HubEncoder, Tokens, WindowEncoder
from cpmsem.lexicon.saved import ListedLexicon
from cpmsem.lexicon.sources import load_vectors
from cpmsem.lexicon.taxonomy import spelling
from cpmsem.lexicon.wordnet import wordnet
from cpmsem.operators import Operator
from cpmsem.operators import normalise as scaled
from cpmsem.operators.numerics import Array, dagger, triangle
from cpmsem.progress import tracked

DEFAULT_DIM = 20
# The mean, and the directions that are kept, are those of the first so many tokens.
SAMPLE = 50_000
_BATCH = 256
_CACHED_FORMS = 200_000
_TOKEN = re.compile(r"\w+(?:[-'’]\w+)*|[^\w\s]")


class _Batch(NamedTuple):
    """A row for each occurrence, and the lemmas that it counts for."""

    rows: Array
    lemmas: list[tuple[str, ...]]


def from_corpus(
    sentences: Iterable[str | Tokens],
    encoder: str | Callable[[Tokens], Any] = "window",
    *,
    dim: int | None = None,
    words: Iterable[str] | None = None,
    min_count: int = 1,
    vectors: Any = None,
    window: int = 5,
    centre: bool = True,
    lemmatise: bool = True,
    normalise: str = "trace",
    progress: bool = True,
) -> ListedLexicon:
    """A lexicon in which each word is the mixture of its occurrences in some text.

    ``sentences`` are strings or lists of tokens, such as the lines of an open file.
    ``encoder`` is "window", "hf:owner/name", or a function from a sentence's tokens to their rows.
    ``dim`` is the operators' dimension: 20, or that of the vectors if they have fewer.
    ``words`` are the lemmas to keep, by default all that occur ``min_count`` times or more.
    ``vectors`` and ``window`` are for the window: the bundled vectors, five tokens each side.
    ``centre`` takes away the mean occurrence, which would otherwise make all words alike.
    ``lemmatise`` counts a form for each lemma that WordNet gives it: "banks" for "bank".
    ``normalise`` is one of the methods of :func:`cpmsem.normalise`.

    >>> text = ["The bank lends money.", "We fished from the river's banks."]
    >>> from_corpus(text, dim=4).operator("bank", "n").rank
    2
    """
    if isinstance(sentences, str | bytes | PathLike) or not isinstance(sentences, Iterable):
        raise UsageError("sentences is a list or a stream of them; for a file, pass open(path).")
    check_count("min_count", min_count)
    check_count("dim", 1 if dim is None else dim)
    scaled(Operator.zero(1), normalise, 1.0)  # so that a wrong name costs no wait
    wanted = (
        None if words is None else {*map(spelling, [words] if isinstance(words, str) else words)}
    )
    encode = _encoder(encoder, vectors, check_count("window", window))
    stream = tracked(sentences, "Reading") if progress else sentences
    occurrences = _Occurrences()
    for batch in _reduced(_batches(stream, encode, wanted, lemmatise), dim, centre):
        occurrences.add(batch)
    kept = [lemma for lemma, count in occurrences.counts.items() if count >= min_count]
    if missing := sorted((wanted or set()).difference(kept)):
        raise LexiconError(
            f"{shorten(', '.join(missing), 120, placeholder=' and more')}: not in the corpus "
            f"{min_count} or more times with a context."
        )
    if not kept:
        raise LexiconError(
            f"no word of the corpus occurs {min_count} or more times with a context."
        )
    mixtures = {lemma: occurrences.take(lemma) for lemma in kept}
    return lexicon_of(mixtures, normalise, _keys_of if lemmatise else None)


def _keys_of(lemma: str) -> list[Any]:
    """The lemma in each part of speech that WordNet gives it, or else in all."""
    return sorted({(lemma, pos) for _, pos, _ in wordnet().analyses(lemma)}) or [lemma]


def _encoder(choice: Any, vectors: Any, window: int) -> Encoder:
    if choice == "window":
        return WindowEncoder(BundledVectors() if vectors is None else load_vectors(vectors), window)
    if vectors is not None:
        raise UsageError('vectors are for the encoder "window": leave them out.')
    if isinstance(choice, str) and choice.startswith("hf:"):
        return HubEncoder(choice.removeprefix("hf:"))
    if not callable(choice):
        raise UsageError(f'an encoder is "window", "hf:owner/name" or a function, not {choice!r}.')
    return lambda sentences: np.concatenate([_encoded(choice, tokens) for tokens in sentences])


def _encoded(function: Callable[[Tokens], Any], tokens: Tokens) -> Array:
    rows = np.asarray(function(tokens))
    if rows.ndim != 2 or len(rows) != len(tokens) or not np.isfinite(rows).all():
        raise LexiconError(
            f"the encoder must give a finite row for each of {len(tokens)} tokens, but it gave an "
            f"array of shape {rows.shape} for {' '.join(tokens)[:60]!r}."
        )
    return rows


def _tokens(sentence: Any) -> Tokens:
    if isinstance(sentence, str):
        return _TOKEN.findall(sentence)
    if isinstance(sentence, Sequence) and all(isinstance(token, str) for token in sentence):
        return list(sentence)
    raise UsageError(f"a sentence is text or a list of tokens, not {sentence!r:.60}.")


def _batches(
    sentences: Iterable[Any], encode: Encoder, wanted: set[str] | None, lemmatise: bool
) -> Iterator[_Batch]:
    """Encode the sentences that have a word to keep."""

    @lru_cache(_CACHED_FORMS)
    def lemmas_of(token: str) -> tuple[str, ...]:
        form = spelling(token)
        analyses = wordnet().analyses(form) if lemmatise else ()
        found = {lemma for lemma, _, _ in analyses}
        # A grammar may take "taller" for a word of its own.
        found |= {form for _, pos, _ in analyses if pos in "ar"}
        lemmas = found or ({form} if any(map(str.isalpha, form)) else set())
        return tuple(sorted(lemmas if wanted is None else lemmas & wanted))

    useful = (tokens for tokens in map(_tokens, sentences) if any(map(lemmas_of, tokens)))
    while some := list(islice(useful, _BATCH)):
        rows = encode(some)
        tokens = list(chain.from_iterable(some))
        places = np.flatnonzero(rows.any(axis=1))
        yield _Batch(rows[places], [lemmas_of(tokens[place]) for place in places])


def _reduced(batches: Iterator[_Batch], dim: int | None, centre: bool) -> Iterator[_Batch]:
    """The batches in ``dim`` principal components, which the first of them decide."""
    first: list[_Batch] = []
    count = 0
    while count < SAMPLE and (batch := next(batches, None)) is not None:
        first.append(batch)
        count += len(batch.rows)
    if not count:
        return
    mean = sum(batch.rows.sum(axis=0) for batch in first) / count if centre else 0.0
    gram = sum(dagger(batch.rows - mean) @ (batch.rows - mean) for batch in first)
    basis = leading_directions(gram, dim or min(DEFAULT_DIM, first[0].rows.shape[1]))
    batches = chain(iter(first), batches)
    del first
    for rows, lemmas in batches:
        yield _Batch((rows - mean) @ basis, lemmas)


class _Occurrences:
    """Each lemma's rows so far. Once they outnumber the columns, a triangle stands for them."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._rows: dict[str, Array] = {}

    def add(self, batch: _Batch) -> None:
        places = defaultdict(list)
        for place, lemmas in enumerate(batch.lemmas):
            for lemma in lemmas:
                places[lemma].append(place)
        for lemma, found in places.items():
            self.counts[lemma] += len(found)
            rows = np.concatenate([self._rows.get(lemma, batch.rows[:0]), batch.rows[found]])
            self._rows[lemma] = triangle(rows) if len(rows) > 2 * rows.shape[1] else rows

    def take(self, lemma: str) -> Operator:
        return Operator.from_factor(self._rows.pop(lemma).T)
