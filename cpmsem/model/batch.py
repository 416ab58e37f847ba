"""Scoring many pairs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sized
from functools import partial
from itertools import chain, islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from cpmsem.arguments import check_collection
from cpmsem.batch.workers import spread
from cpmsem.errors import CpmsemError, UsageError
from cpmsem.model.candidates import Candidates, matched
from cpmsem.model.entailment import OF_THE_VERDICT, Entailment
from cpmsem.operators import Comparison, Measure, MeasureLike, measure_of
from cpmsem.operators.order import settle
from cpmsem.progress import tracked

if TYPE_CHECKING:
    from cpmsem.model.model import Model
    from cpmsem.model.sentence import Sentence

Item = TypeVar("Item")
Result = TypeVar("Result")
Reader = Callable[[Entailment], float]
# Two texts' numbers, and whether each direction has to be worked out.
Cell = tuple[int, int, bool, bool]

# From this dimension on, a comparison is mostly BLAS.
THREADS_FROM = 150
# The pairs whose spectra a thread finds together, and the memory that their operators may take.
_STACKED_PAIRS, _STACKED_BYTES = 8, 32_000_000


def reader_of(measure: MeasureLike) -> Reader:
    """What reads a measure off an Entailment."""
    if isinstance(measure, str) and measure in OF_THE_VERDICT:
        return attrgetter(measure)
    if measure == "similarity":
        return similarity
    try:
        return partial(_graded, measure_of(measure))
    except UsageError as error:
        raise UsageError(
            str(error).replace("choose ", "choose strength, conflict, similarity, ")
        ) from None


def _graded(measure: Measure, result: Entailment) -> float:
    return measure.of(result.comparison)


def similarity(result: Entailment, measure: MeasureLike | None = None) -> float:
    """The mean of a measure in both directions. By default it is the one that suits the model."""
    if measure is None:
        measure = result.premise.model.semantics.similarity
    read = reader_of(measure)
    return (read(result) + read(result.reversed())) / 2


def stream(
    model: Model,
    pairs: Iterable[Any],
    function: Callable[[Entailment], Result],
    jobs: int | None,
    needs_order: bool = True,
) -> Iterator[Result | CpmsemError]:
    check_collection(pairs, "pairs is a list of (premise, hypothesis) pairs")
    return _in_stacks(model, partial(_judge, model, function, needs_order), pairs, jobs)


def _in_stacks(
    model: Model,
    work: Callable[[list[Item]], list[Result]],
    items: Iterable[Item],
    jobs: int | None,
) -> Iterator[Result]:
    """Spread work on lists of items: several to a list where threads share it, and else one."""
    dim = model.semantics.dense_dim(model.meanings)
    threads = dim >= THREADS_FROM
    size = max(1, min(_STACKED_PAIRS, _STACKED_BYTES // (24 * dim * dim))) if threads else 1
    rest = iter(items)
    lists = iter(lambda: list(islice(rest, size)), [])
    return chain.from_iterable(spread(work, lists, jobs, threads))


def _judge(
    model: Model, function: Callable[[Entailment], Result], needs_order: bool, pairs: list[Any]
) -> list[Result | CpmsemError]:
    results = [_attempt(partial(_compared, model), pair) for pair in pairs]
    if needs_order and len(results) > 1:
        found = [_attempt(attrgetter("comparison"), result) for result in results]
        settle([each for each in found if isinstance(each, Comparison)])
    return [_attempt(function, result) for result in results]


def _compared(model: Model, pair: Any) -> Entailment:
    if not isinstance(pair, tuple | list | np.ndarray) or len(pair) != 2:
        raise UsageError(f"expected a (premise, hypothesis) pair, not {str(pair)[:60]!r}.")
    return model.compare(*model.pair(*pair))


def _attempt(function: Callable[[Any], Result], given: Any) -> Result | CpmsemError:
    if isinstance(given, CpmsemError):
        return given
    try:
        return function(given)
    except CpmsemError as error:
        # Its frames would keep the chart alive for as long as the results are.
        return error.with_traceback(None)


def score(
    model: Model, pairs: Iterable[Any], measure: MeasureLike, jobs: int | None
) -> NDArray[np.float64]:
    results = stream(model, pairs, reader_of(measure), jobs, _needs_order(model, measure))
    total = len(pairs) if isinstance(pairs, Sized) else None
    values = (_raised(r, f"pair {i}") for i, r in enumerate(tracked(results, "Scoring", total)))
    return np.fromiter(values, float)


def matrix(
    model: Model, texts: Iterable[Any], measure: MeasureLike, jobs: int | None
) -> NDArray[np.float64]:
    check_collection(texts, "texts is a list of sentences")
    read = reader_of(measure)
    candidates = [model.candidates(text) for text in texts]
    size = len(candidates)
    _prepare_all(model, candidates)
    is_open = _open_cells(model, candidates, measure)
    either_way = np.triu(is_open | is_open.T)

    def cells() -> Iterator[Cell]:
        for i, row in enumerate(either_way):
            yield from ((i, j, is_open[i, j], is_open[j, i]) for j in np.flatnonzero(row).tolist())

    work = partial(_both_ways, candidates, read, _needs_order(model, measure))
    table = np.zeros((size, size))
    results = tracked(_in_stacks(model, work, cells(), jobs), "Comparing", int(either_way.sum()))
    for (i, j, *_), (forward, back) in zip(cells(), results, strict=True):
        table[i, j], table[j, i] = forward, back
    return table


def _open_cells(
    model: Model, candidates: list[Candidates], measure: MeasureLike
) -> NDArray[np.bool_]:
    """The cells that must be worked out. The others are known to be 0."""
    firsts = [each.first for each in candidates]
    is_crisp = measure == "holds" and len(firsts) > 1
    may_hold = model.semantics.may_hold(firsts, model.meanings) if is_crisp else None
    if may_hold is None:
        return np.ones((len(firsts), len(firsts)), bool)
    # That says nothing of a pair that is compared in other readings.
    types = np.array([str(first.type) for first in firsts])
    return may_hold | (types[:, None] != types) | np.array([*map(_is_unresolved, firsts)])


def _is_unresolved(sentence: Sentence) -> bool:
    """Whether it has a pronoun or an ellipsis that a premise could resolve."""
    return not sentence.is_plain and bool(
        sentence.interpretation.free or sentence.interpretation.unmet
    )


def _prepare_all(model: Model, candidates: list[Candidates]) -> None:
    """Evaluate each reading that some pair will use, so that no worker does it again."""
    mixed = len({each.first.type for each in candidates}) > 1
    kinds = {(each.target, *each.costs.items()): each for each in candidates if mixed}.values()
    for each in tracked(candidates, "Evaluating"):
        others = [other for other in kinds if other.target != each.target]
        for sentence in {each.first, *(matched(each, other)[0] for other in others)}:
            model.semantics.prepare(sentence)


def _both_ways(
    candidates: list[Candidates], read: Reader, needs_order: bool, cells: list[Cell]
) -> list[tuple[float, float]]:
    results = [_compared_both_ways(candidates[i], candidates[j]) for i, j, *_ in cells]
    if needs_order and len(results) > 1:
        settle([result.comparison for both in results for result in both])
    values = []
    for (i, j, is_open, back_is_open), (forward, back) in zip(cells, results, strict=True):
        value = read(forward) if is_open else 0.0
        if i == j:
            values.append((value, value))
        else:
            values.append((value, read(back) if back_is_open else 0.0))
    return values


def _compared_both_ways(one: Candidates, other: Candidates) -> tuple[Entailment, Entailment]:
    (first, second), back = matched(one, other), matched(other, one)
    forward = first.model.compare(first, second)
    # The way back shares the work, unless a pronoun makes it a pair of other readings.
    shares = back[0] is second and back[1] is first
    return forward, forward.reversed() if shares else first.model.compare(*back)


def _needs_order(model: Model, measure: MeasureLike) -> bool:
    """Whether a measure is read from the spectrum of B − A."""
    if measure == "strength":
        return getattr(model.semantics.measure, "grades_order", False)
    return measure not in ("conflict", "similarity") and measure_of(measure).grades_order


def _raised(result: float | CpmsemError, where: str) -> float:
    if isinstance(result, CpmsemError):
        result.args = (f"{where}: {result}",)
        raise result
    return result
