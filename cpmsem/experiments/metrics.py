"""How well a grading ranks: the ROC curve, the area under it, and rank correlation."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cpmsem.errors import UsageError

Floats = NDArray[np.float64]


class Roc(NamedTuple):
    """The shares of negatives and of positives that score each threshold or more."""

    false_positive_rate: Floats
    true_positive_rate: Floats
    thresholds: Floats


def _columns(first: ArrayLike, second: ArrayLike) -> tuple[Floats, Floats]:
    try:
        a, b = np.asarray(first, float), np.asarray(second, float)
    except (TypeError, ValueError) as error:
        raise UsageError(f"give two lists of numbers: {error}.") from None
    if a.ndim != 1 or a.shape != b.shape:
        raise UsageError(f"give two lists of one length, not shapes {a.shape} and {b.shape}.")
    if np.isnan(a).any() or np.isnan(b).any():
        raise UsageError("NaN has no rank: leave those pairs out, or give them -inf.")
    return a, b


def _classes(labels: ArrayLike, scores: ArrayLike) -> tuple[Floats, Floats]:
    truth, values = _columns(labels, scores)
    if set(np.unique(truth)) != {0, 1}:
        raise UsageError("labels come first, and must be true or false, with some of each.")
    return values[truth == 1], values[truth == 0]


def roc_curve(labels: ArrayLike, scores: ArrayLike) -> Roc:
    """The ROC curve from (0, 0) to (1, 1), with a point for each distinct score.

    >>> roc_curve([True, False, True], [0.9, 0.5, 0.2]).true_positive_rate
    array([0. , 0.5, 0.5, 1. ])
    """
    positives, negatives = _classes(labels, scores)
    thresholds = np.unique(np.concatenate([positives, negatives]))[::-1]
    false, true = (
        np.append(0.0, 1 - np.searchsorted(np.sort(each), thresholds) / len(each))
        for each in (negatives, positives)
    )
    return Roc(false, true, np.append(np.inf, thresholds))


def auc(labels: ArrayLike, scores: ArrayLike) -> float:
    """The area under the ROC curve: how often a positive outscores a negative, a tie being half.

    >>> auc([True, False, True], [0.9, 0.5, 0.5])
    0.75
    """
    positives, negatives = _classes(labels, scores)
    once = np.ones((1, len(positives))), np.ones((1, len(negatives)))
    return float(weighted_aucs(positives, negatives, *once)[0])


def weighted_aucs(
    positives: Floats,
    negatives: Floats,
    positive_counts: NDArray[Any],
    negative_counts: NDArray[Any],
) -> Floats:
    """One AUC for each row of the counts, which say how often each score was drawn."""
    order = np.argsort(negatives)
    drawn = np.pad(negative_counts[:, order].cumsum(axis=1), ((0, 0), (1, 0)))
    below = drawn[:, np.searchsorted(negatives[order], positives, "left")]
    up_to = drawn[:, np.searchsorted(negatives[order], positives, "right")]
    wins = (positive_counts * (below + up_to)).sum(axis=1) / 2
    return np.asarray(wins / (positive_counts.sum(axis=1) * drawn[:, -1]))


def spearman(first: ArrayLike, second: ArrayLike) -> float:
    """Spearman's ρ, with ties given their mean rank. It is NaN if either list is constant.

    >>> round(spearman([1, 2, 3], [10, 30, 20]), 9)
    0.5
    """
    a, b = map(_centred_ranks, _columns(first, second))
    spread = np.sqrt((a @ a) * (b @ b))
    return float(a @ b / spread) if spread else float("nan")


def _centred_ranks(values: Floats) -> Floats:
    ordered = np.sort(values)
    ends = np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")
    return np.asarray((ends - len(values)) / 2)
