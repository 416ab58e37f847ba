"""From grades to labels: the two thresholds that suit the user's own labelled pairs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from cpmsem.errors import CpmsemError, DataError, UsageError
from cpmsem.experiments.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, NON_ENTAILMENT, Labels
from cpmsem.model import Entailment, Model

# Each threshold is fitted with the other held still. They hardly interact, so this settles them.
_ROUNDS = 3


class Thresholds(NamedTuple):
    """What ``Entailment.label_at`` takes: the least ``strength``, and the least ``conflict``."""

    entailment: float = 1.0
    contradiction: float = 1.0


class Grades(NamedTuple):
    """What is proved of a pair, and its two grades."""

    label: str
    strength: float
    conflict: float


def grades_of(result: Entailment) -> Grades:
    return Grades(result.label, result.strength, result.conflict)


def calibrate(
    model: Model, pairs: Iterable[Any], labels: Iterable[object], *, jobs: int | None = None
) -> Thresholds:
    """The thresholds at which ``label_at`` gets most of some labelled pairs right.

    ``pairs`` are (premise, hypothesis). ``labels`` has one for each: "entailment", "contradiction"
    and "neutral", or True and False. Pairs that the model cannot read are left out. ``jobs`` is as
    for ``Model.score``.

    >>> from cpmsem import english
    >>> model = english()
    >>> pairs = [("a dog runs", "a pet runs"), ("a dog runs", "a car runs")]
    >>> thresholds = calibrate(model, pairs, [True, False])
    >>> [model.entails(*pair).label_at(*thresholds) for pair in pairs]
    ['entailment', 'neutral']
    """
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        raise UsageError(f"labels is a list with one for each pair, not {type(labels).__name__}.")
    gold = _read(labels)
    results = list(model.stream(pairs, grades_of, jobs))
    _check_lengths(results, gold)
    readable = [row for row in zip(results, gold, strict=True) if isinstance(row[0], Grades)]
    if not readable and results and isinstance(results[0], CpmsemError):
        raise DataError(f"no pair can be read, so there is nothing to fit. The first: {results[0]}")
    return fit_thresholds([grades for grades, _ in readable], [label for _, label in readable])


def fit_thresholds(results: Iterable[Any], labels: Iterable[object]) -> Thresholds:
    """Like :func:`calibrate`, for anything that has a ``label``, ``strength`` and ``conflict``.

    A threshold lies midway between the grades that it parts, and stays at 1 unless a lower one gets
    more pairs right.

    >>> graded = [Grades("neutral", 0.75, 0.1), Grades("neutral", 0.25, 0.1)]
    >>> fit_thresholds(graded, ["entailment", "neutral"])
    Thresholds(entailment=0.5, contradiction=1.0)
    """
    results, gold = list(results), _read(labels)
    _check_lengths(results, gold)
    if not any(gold):
        raise DataError("thresholds are fitted to labelled pairs, and there are none.")
    # No threshold changes what is proved.
    rows = [
        (r, label) for r, label in zip(results, gold, strict=True) if label and r.label == NEUTRAL
    ]
    strength = np.array([result.strength for result, _ in rows])
    conflict = np.array([result.conflict for result, _ in rows])
    is_right = {
        answer: np.array([_agrees(answer, label) for _, label in rows], int)
        for answer in (ENTAILMENT, CONTRADICTION, NEUTRAL)
    }

    def best(answer: str, grades: np.ndarray, rival: str, its_margin: np.ndarray) -> float:
        """A pair gets ``answer`` once its grade is further past the threshold than its rival is."""
        otherwise = np.where(its_margin >= 0, is_right[rival], is_right[NEUTRAL])
        return _best_cut(grades - np.maximum(its_margin, 0), is_right[answer] - otherwise)

    entailment = contradiction = 1.0
    for _ in range(_ROUNDS):
        entailment = best(ENTAILMENT, strength, CONTRADICTION, conflict - contradiction)
        contradiction = best(CONTRADICTION, conflict, ENTAILMENT, strength - entailment)
    return Thresholds(entailment, contradiction)


def _best_cut(values: np.ndarray, gains: np.ndarray) -> float:
    """The threshold above which ``gains`` add up to most. Of equally good ones, the highest."""
    levels, level_of = np.unique(-values[values >= 0], return_inverse=True)
    totals = np.cumsum(np.bincount(level_of, gains[values >= 0]))
    if not len(totals) or totals.max() <= 0:
        return 1.0
    last = int(totals.argmax())
    return -float(levels[last : last + 2].mean())


def _agrees(answer: str, label: str) -> bool:
    return answer != ENTAILMENT if label == NON_ENTAILMENT else answer == label


def _read(labels: Iterable[object]) -> list[str]:
    reader = Labels()
    return ["" if label is None else reader.read(str(label)) for label in labels]


def _check_lengths(pairs: Sequence[object], labels: Sequence[str]) -> None:
    if len(pairs) != len(labels):
        raise UsageError(f"there are {len(pairs)} pairs and {len(labels)} labels: give one each.")
