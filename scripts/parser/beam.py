"""Fitting the beam: a model of which use a good reading gives each token, from its context."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse

from cpmsem.grammar import Grammar
from cpmsem.grammar.weights import COST_PER_NAT
from scripts.parser.ranking import Pool, placed_words

EPOCHS, BATCH, RATE, DECAY = 8, 100, 0.22, 0.01
SMALLEST = 1.25


class Choices(NamedTuple):
    """A text's uses. Those of one ``group`` compete, and ``shares`` are what each should get."""

    contexts: np.ndarray
    places: np.ndarray
    groups: np.ndarray
    columns: np.ndarray
    priors: np.ndarray
    shares: np.ndarray


def choices(
    pool: Pool, shares: list[float], grammar: Grammar, rows: Mapping[Hashable, int]
) -> Choices:
    """``shares`` has the probability of each reading in the pool."""
    wanted: Counter[Hashable] = Counter()
    for (parse, _), share in zip(pool.candidates.values(), shares, strict=True):
        for place, word in placed_words(parse, grammar):
            wanted[place, word.entry, word.text] += share
    supertags, model = grammar.supertags(pool.tokens), grammar.supertagger
    spoken = [(span.start, word) for span in supertags.spans for word in span.uses.words]
    places = np.array([place for place, _ in spoken])
    columns = np.concatenate([span.uses.labels[:, 0] for span in supertags.spans])
    said = np.array([wanted[place, word.entry, word.text] for place, word in spoken])

    # At each place, one of the silent words is read, or none.
    count, gaps = model.silent_count, np.arange(len(pool.contexts))
    numbers = {word.entry: number for number, word in enumerate(model.unsaid.words[:count])}
    unsaid = np.zeros((len(gaps), count + 1))
    for (place, entry, _), share in wanted.items():
        if entry in numbers:
            unsaid[place, numbers[entry]] = share
    unsaid[:, -1] = 1 - unsaid.sum(axis=1)
    gap_places = gaps.repeat(count + 1)
    return Choices(
        np.array([[rows.get(row, 0) for row in context] for context in pool.contexts]),
        np.concatenate([places, gap_places]),
        np.concatenate([2 * places, 2 * gap_places + 1]),
        np.concatenate([columns, np.tile([*model.unsaid.labels[:count, 0], 0], len(gaps))]),
        np.concatenate([supertags.prior, np.tile([*model.unsaid.costs[:count], 0], len(gaps))]),
        np.concatenate([said, unsaid.ravel()]),
    )


def _joined(texts: list[Choices]) -> Choices:
    shifts = np.cumsum([0, *(len(text.contexts) for text in texts)])
    shifted = [
        text._replace(places=text.places + shift, groups=text.groups + 2 * shift)
        for text, shift in zip(texts, shifts, strict=False)
    ]
    return Choices(*map(np.concatenate, zip(*shifted, strict=True)))


def fit_beam(texts: list[Choices], shape: tuple[int, int], everywhere: list[int]) -> np.ndarray:
    """The costs, by context and column, of a multinomial logistic regression by AdaGrad.

    Each place has one of the contexts ``everywhere``, so those carry the columns' biases.
    """
    rng = np.random.default_rng(0)
    weights, squares = np.zeros(shape, np.float32), np.full(shape, 0.3, np.float32)
    biases, bias_squares = np.zeros(shape[1]), np.full(shape[1], 0.01)
    for _ in range(EPOCHS):
        for batch in np.array_split(rng.permutation(len(texts)), len(texts) // BATCH):
            contexts, places, groups, columns, priors, shares = _joined([texts[i] for i in batch])
            used, local = np.unique(contexts, return_inverse=True)
            bounds = np.arange(0, contexts.size + 1, contexts.shape[1])
            present = sparse.csr_array((np.ones(contexts.size, np.float32), local.ravel(), bounds))
            scores = present @ weights[used] + biases
            odds = np.exp(-priors / COST_PER_NAT - scores[places, columns])
            expected = (
                odds * (np.bincount(groups, shares) / (np.bincount(groups, odds) + 1e-99))[groups]
            )
            slopes = np.bincount(
                places * shape[1] + columns, shares - expected, len(contexts) * shape[1]
            )
            gradient = present.T @ slopes.reshape(-1, shape[1]).astype(np.float32)
            total = slopes.reshape(-1, shape[1]).sum(axis=0) + DECAY * biases
            bias_squares += total**2
            biases[1:] -= (RATE * total / np.sqrt(bias_squares))[1:]
            gradient += DECAY * weights[used]
            squares[used] += gradient**2
            weights[used] -= RATE * gradient / np.sqrt(squares[used])
            weights[0] = weights[:, 0] = 0
    costs = weights * COST_PER_NAT
    costs *= abs(costs) > SMALLEST
    costs[everywhere] += biases * COST_PER_NAT
    return costs
