"""``fit``: its arguments, and the model that it gives back."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from importlib.util import find_spec
from numbers import Integral, Real
from typing import Any

import numpy as np

from cpmsem.arguments import check_collection, check_count
from cpmsem.errors import CpmsemError, MissingExtraError, UsageError
from cpmsem.model import Model, Sentence
from cpmsem.operators import MeasureLike, measure_of
from cpmsem.progress import tracked

_LABELS = {"entailment": 1.0, "neutral": 0.0, "contradiction": 0.0}


def fit(
    model: Model,
    pairs: Iterable[Any],
    labels: Iterable[Any],
    *,
    measure: MeasureLike | None = None,
    epochs: int = 10,
    batch_size: int = 64,
    learning_rate: float = 0.01,
    hyponymy: float = 2.0,
    rank: int | None = None,
    seed: int = 0,
    device: Any = "cpu",
    progress: bool = True,
    on_epoch: Callable[[int, float], Any] | None = None,
) -> Model:
    """A new model, in which the words of ``pairs`` are trained so that the measure fits ``labels``.

    ``pairs`` are (premise, hypothesis), as for ``score``.
    ``labels`` are true or false, numbers from 0 to 1, or "entailment", "neutral", "contradiction".
    ``measure`` is the one to train, by default the model's; the new model has it for its own.
    ``epochs``, ``batch_size`` and ``learning_rate`` are those of Adam.
    ``hyponymy`` weighs a term that puts the words of an entailing pair in order, place by place.
    ``rank`` is the most that a trained word may have, by default its dimension.
    ``seed`` decides the order of the pairs, and the noise that words of low rank start with.
    ``device`` is where torch works, in double precision.
    ``on_epoch`` is called with each epoch's number and its mean loss.
    """
    if not isinstance(model, Model):
        raise UsageError('give a model first, such as cpmsem.english("mult").')
    if find_spec("torch") is None:
        raise MissingExtraError(
            'training needs torch: in a clone of cpmsem, pip install ".[learn]".'
        )
    from cpmsem.learn.descent import TrainingOptions, descend

    if not _amount("learning_rate", learning_rate):
        raise UsageError("learning_rate must be above 0.")
    if not isinstance(seed, Integral) or not 0 <= int(seed) < 2**63:
        raise UsageError(f"seed must be a whole number, 0 or more, not {seed!r}.")
    options = TrainingOptions(
        check_count("epochs", epochs),
        check_count("batch_size", batch_size),
        float(learning_rate),
        _amount("hyponymy", hyponymy),
        None if rank is None else check_count("rank", rank),
        int(seed),
        device,
        progress,
        on_epoch,
    )
    pairs, targets = _listed("pairs", pairs), [*map(_target, _listed("labels", labels))]
    if not pairs or len(pairs) != len(targets):
        raise UsageError(
            f"give one or more pairs, and a label for each: these are {len(pairs):,} pairs and "
            f"{len(targets):,} labels."
        )
    numbered = enumerate(tracked(pairs, "Parsing") if progress else pairs)
    sentences = [_read(model, number, pair) for number, pair in numbered]
    model = model.with_rules(measure=measure)
    grading = measure_of(model.semantics.measure or "k_e")
    if grading.name == "holds":
        raise UsageError("holds is true or false, and has no gradient: train k_e or k_ba.")
    trained = descend(model, sentences, targets, grading, options)
    return model.with_meanings(model.meanings.replacing(trained))


def _amount(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < np.inf:
        raise UsageError(f"{name} must be a finite number that is not negative, not {value!r}.")
    return float(value)


def _listed(name: str, given: Iterable[Any]) -> list[Any]:
    check_collection(given, f"{name} is a list")
    return list(given.tolist() if hasattr(given, "tolist") else given)


def _target(label: Any) -> float:
    if isinstance(label, str) and label in _LABELS:
        return _LABELS[label]
    if isinstance(label, Real | np.bool_) and 0 <= float(label) <= 1:
        return float(label)
    raise UsageError(
        f"a label is true or false, a number from 0 to 1, or one of {', '.join(_LABELS)}; "
        f"not {label!r:.60}."
    )


def _read(model: Model, number: int, pair: Any) -> tuple[Sentence, Sentence]:
    if not isinstance(pair, tuple | list | np.ndarray) or len(pair) != 2:
        raise UsageError(f"pair {number}: expected (premise, hypothesis), not {pair!r:.60}.")
    try:
        premise, hypothesis = model.pair(*pair)
        model.compare(premise, hypothesis)
    except CpmsemError as error:
        error.args = (f"pair {number}: {error}",)
        raise
    premise.model.semantics.composed(premise)
    return premise, hypothesis
