"""Words from their occurrences: each is Σ|v⟩⟨v| over one vector a use (Meyer and Lewis 2020)."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cpmsem import operators
from cpmsem.arguments import check_count
from cpmsem.errors import LexiconError, OperatorError, UsageError
from cpmsem.lexicon.saved import ListedLexicon
from cpmsem.operators import Operator, checks
from cpmsem.operators.numerics import Array


def from_contexts(
    contexts: Mapping[Any, ArrayLike], dim: int | None = None, normalise: str = "trace"
) -> ListedLexicon:
    """A lexicon in which each word is the mixture of its occurrences.

    ``contexts`` has a matrix for each lemma, or (lemma, pos), with a row for each occurrence.
    ``dim`` keeps that many of the rows' leading singular directions, the same for every word.
    ``normalise`` is one of the methods of :func:`cpmsem.normalise`.

    >>> from_contexts({"bank": [[1, 0], [1, 0], [1, 0], [0, 1]]}).operator("bank", "n").matrix
    array([[0.75, 0.  ],
           [0.  , 0.25]])
    """
    if not isinstance(contexts, Mapping) or not contexts:
        raise UsageError('contexts is a dict that is not empty, such as {"bank": rows}.')
    words = {word: _rows(word, given) for word, given in contexts.items()}
    widths = {rows.shape[1]: word for word, rows in words.items()}
    if len(widths) > 1:
        found = ", ".join(f"{word!r} has {width}" for width, word in widths.items())
        raise LexiconError(f"all vectors must have one length: {found}.")
    if dim is not None:
        basis = leading_directions(sum(rows.conj().T @ rows for rows in words.values()), dim)
        words = {word: rows @ basis for word, rows in words.items()}
    return lexicon_of(
        {word: Operator.from_factor(rows.T) for word, rows in words.items()}, normalise
    )


def _rows(word: object, given: ArrayLike) -> Array:
    try:
        rows, _ = checks.numbers(given, "its contexts, a row for each,", 2)
    except OperatorError as error:
        cause = str(error).partition("; ")[0]
        raise LexiconError(f"the word {word!r}: {cause}.") from None
    if not rows.any():
        raise LexiconError(f"the word {word!r} has no occurrence with a vector that is not zero.")
    return rows


def leading_directions(gram: Any, dim: int) -> Array:
    """The orthonormal columns on which rows with this Gram matrix keep most of their length."""
    if check_count("dim", dim) > len(gram):
        raise LexiconError(f"dim={dim} is more than the vectors have, which is {len(gram)}.")
    basis: Array = np.linalg.eigh(gram)[1][:, : -dim - 1 : -1]
    # Mult is not blind to signs, so they are fixed here and not by LAPACK.
    largest = basis[np.abs(basis).argmax(axis=0), np.arange(dim)]
    return np.asarray(basis * (np.abs(largest) / largest))


def lexicon_of(
    words: Mapping[Any, Operator], normalise: str, keys_of: Callable[[Any], list[Any]] | None = None
) -> ListedLexicon:
    """Mixtures of occurrences, scaled, as a lexicon. A word may serve under several keys."""
    scale = operators.shared_scale(words.values()) if normalise == "shared" else None
    scaled: dict[Any, Operator] = {}
    for word, mixture in words.items():
        keys = keys_of(word) if keys_of else [word]
        scaled |= dict.fromkeys(keys, operators.normalise(mixture, normalise, scale))
    return ListedLexicon(scaled, "the lexicon made from text")
