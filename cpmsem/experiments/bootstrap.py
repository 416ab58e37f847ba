"""Resampling a set of pairs, and testing one model's AUCs against another's."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cpmsem.experiments.metrics import Floats, weighted_aucs

LEVEL = 0.05


@lru_cache(maxsize=8)
def _draws(size: int, resamples: int, seed: int, stream: int) -> NDArray[np.intp]:
    """How often each resample draws each row.

    Each row is drawn equally often over all resamples (a balanced bootstrap), so that their mean
    owes almost nothing to the seed.
    """
    deck = np.random.default_rng([seed, stream]).permutation(size * resamples) % size
    cells = deck + size * np.repeat(np.arange(resamples), size)
    return np.bincount(cells, minlength=size * resamples).reshape(resamples, size)


def bootstrap_aucs(positives: Floats, negatives: Floats, resamples: int, seed: int) -> Floats:
    """The AUC of each resample, or with none that of the scores as they are.

    Positives and negatives are drawn apart. One seed draws the same rows for every model, which is
    what pairs the t-test.
    """
    counts = [
        _draws(len(scores), resamples, seed, stream) if resamples else np.ones((1, len(scores)))
        for stream, scores in enumerate((positives, negatives))
    ]
    return weighted_aucs(positives, negatives, counts[0], counts[1])


def significantly_better(aucs: Floats, rival: Floats, tests: int) -> bool:
    """Whether a two-sided paired t-test favours ``aucs``, by Bonferroni's rule for ``tests``."""
    from scipy.special import stdtr

    gains = aucs - rival
    if len(gains) < 2 or gains.mean() <= 0:
        return False
    error = gains.std(ddof=1) / np.sqrt(len(gains))
    return not error or bool(2 * stdtr(len(gains) - 1, -gains.mean() / error) < LEVEL / tests)
