"""Scoring many pairs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sized
from functools import partial
from itertools import combinations_with_replacement
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from cpmsem.batch.workers import spread
from cpmsem.errors import CpmsemError, UsageError
from cpmsem.model.candidates import Candidates, matched
from cpmsem.model.entailment import MEASURES, Entailment
from cpmsem.progress import tracked

if TYPE_CHECKING:
    from cpmsem.model.model import Model

Result = TypeVar("Result")
Measure = Callable[[Entailment], float]

# From this dimension on, a comparison is mostly BLAS.
_THREADS_FROM = 150


def stream(
    model: Model, pairs: Iterable[Any], function: Callable[[Entailment], Result], jobs: int | None
) -> Iterator[Result | CpmsemError]:
    _check_collection(pairs, "pairs is a list of (premise, hypothesis) pairs")
    return spread(partial(_judge, model, function), pairs, jobs, _suits_threads(model))


def _judge(
    model: Model, function: Callable[[Entailment], Result], pair: Any
) -> Result | CpmsemError:
    if not isinstance(pair, tuple | list | np.ndarray) or len(pair) != 2:
        return UsageError(f"expected a (premise, hypothesis) pair, not {str(pair)[:60]!r}.")
    try:
        return function(model.compare(*model.pair(*pair)))
    except CpmsemError as error:
        # Its frames would keep the chart alive for as long as the results are.
        return error.with_traceback(None)


def score(
    model: Model, pairs: Iterable[Any], measure: str, jobs: int | None
) -> NDArray[np.float64]:
    results = stream(model, pairs, _measure(measure), jobs)
    total = len(pairs) if isinstance(pairs, Sized) else None
    values = (_raised(r, f"pair {i}") for i, r in enumerate(tracked(results, "Scoring", total)))
    return np.fromiter(values, float)


def matrix(
    model: Model, texts: Iterable[Any], measure: str, jobs: int | None
) -> NDArray[np.float64]:
    _check_collection(texts, "texts is a list of sentences")
    read = _measure(measure)
    candidates = [model.candidates(text) for text in texts]
    size = len(candidates)
    _prepare_all(model, candidates)
    cells = partial(combinations_with_replacement, range(size), 2)
    both = spread(partial(_both_ways, candidates, read), cells(), jobs, _suits_threads(model))
    table = np.empty((size, size))
    results = tracked(both, "Comparing", size * (size + 1) // 2)
    for (i, j), (forward, back) in zip(cells(), results, strict=True):
        table[i, j], table[j, i] = forward, back
    return table


def _prepare_all(model: Model, candidates: list[Candidates]) -> None:
    """Evaluate each reading that some pair will use, so that no worker does it again."""
    kinds = {(each.target, *each.costs.items()): each for each in candidates}.values()
    for each in tracked(candidates, "Evaluating"):
        others = [other for other in kinds if other.target != each.target]
        for sentence in {each.best, *(matched(each, other)[0] for other in others)}:
            model.semantics.prepare(sentence)


def _both_ways(
    candidates: list[Candidates], read: Measure, cell: tuple[int, int]
) -> tuple[float, float]:
    first, second = matched(candidates[cell[0]], candidates[cell[1]])
    result = first.model.compare(first, second)
    # Reversed first: it takes the one spectrum that serves both, so no shortcut is tried in vain.
    back = result.reversed()
    return read(result), read(back)


def _measure(name: str) -> Measure:
    if name not in MEASURES:
        raise UsageError(f"there is no measure {name!r}: choose {', '.join(MEASURES)}.")
    return attrgetter(name)


def _raised(result: float | CpmsemError, where: str) -> float:
    if isinstance(result, CpmsemError):
        result.args = (f"{where}: {result}",)
        raise result
    return result


def _check_collection(given: object, expected: str) -> None:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise UsageError(f"{expected}, not {type(given).__name__}.")


def _suits_threads(model: Model) -> bool:
    return model.semantics.dense_dim(model.meanings) >= _THREADS_FROM
