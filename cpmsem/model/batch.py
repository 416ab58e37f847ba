"""Scoring many pairs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cpmsem.errors import UsageError
from cpmsem.model.entailment import MEASURES

if TYPE_CHECKING:
    from cpmsem.model.model import Model


def score(model: Model, pairs: Iterable[tuple[Any, Any]], measure: str) -> NDArray[np.float64]:
    if measure not in MEASURES:
        raise UsageError(f"there is no measure {measure!r}: choose {', '.join(MEASURES)}.")
    return np.array([getattr(model.compare(*model.pair(*pair)), measure) for pair in pairs], float)


def matrix(model: Model, texts: Sequence[Any], measure: str) -> NDArray[np.float64]:
    pairs = ((premise, hypothesis) for premise in texts for hypothesis in texts)
    return score(model, pairs, measure).reshape(len(texts), len(texts))
