"""The training loop."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from cpmsem.errors import CpmsemError, UsageError
from cpmsem.grammar import Word
from cpmsem.learn.batches import TrainingSet
from cpmsem.learn.factors import factor_of, operator_of
from cpmsem.model import Model, Sentence
from cpmsem.operators import Measure, Operator
from cpmsem.progress import tracked

# The slope with which the logistic curve from a measure to a probability starts.
_SLOPE = 10.0


class TrainingOptions(NamedTuple):
    epochs: int
    batch_size: int
    learning_rate: float
    hyponymy: float
    rank: int | None
    seed: int
    device: Any
    progress: bool
    on_epoch: Callable[[int, float], Any] | None


def descend(
    model: Model,
    pairs: Sequence[tuple[Sentence, Sentence]],
    targets: Sequence[float],
    measure: Measure,
    options: TrainingOptions,
) -> list[tuple[Word, Operator]]:
    """Train by Adam, on the cross-entropy of a logistic curve of the measure.

    That alone lets words learn their sentences by heart. So the words of an entailing pair are also
    drawn into order one by one, which by Theorem 5 carries over to sentences that were never seen.
    """
    try:
        wanted = torch.tensor(targets, dtype=torch.float64, device=options.device)
    except (AssertionError, RuntimeError, TypeError) as error:
        raise UsageError(f"torch cannot use the device {options.device!r}: {error}") from None
    data, random = TrainingSet(model, pairs), np.random.default_rng(options.seed)
    states = [model.meanings.state(word) for word in data.words]
    is_complex = any(each.spectrum.vectors.dtype.kind == "c" for each in states)
    factors = [factor_of(each, options.rank, is_complex, random, wanted.device) for each in states]
    # The curve's log slope and its midpoint. The slope stays positive: more is always better.
    curve = wanted.new_tensor([np.log(_SLOPE), (1 + measure.lowest) / 2], requires_grad=True)
    optimiser = torch.optim.Adam([*factors, curve], options.learning_rate, fused=True)

    def loss_of(batch: Sequence[int]) -> torch.Tensor:
        matrices = data.matrices(batch, factors)
        with _naming_the_rules():
            grades = data.grades(batch, matrices, measure)
        if not grades.requires_grad:
            raise UsageError(f"the measure {measure.name} has no gradient in the words.")
        loss = binary_cross_entropy_with_logits(curve[0].exp() * (grades - curve[1]), wanted[batch])
        weights = {i: options.hyponymy * targets[i] / len(batch) for i in batch}
        return loss + data.shortfall(weights, matrices)

    starts = range(0, len(pairs), options.batch_size)
    steps = [(epoch, start) for epoch in range(1, options.epochs + 1) for start in starts]
    for epoch, start in tracked(steps, "Training") if options.progress else steps:
        if not start:
            order, total = random.permutation(len(pairs)).tolist(), 0.0
        batch = order[start : start + options.batch_size]
        loss = loss_of(batch)
        if not loss.isfinite():
            raise UsageError(f"the loss is {loss.item()} in epoch {epoch}: lower learning_rate.")
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        total += loss.item() * len(batch)
        if start == starts[-1] and options.on_epoch:
            options.on_epoch(epoch, total / len(pairs))
    return list(zip(data.words, map(operator_of, factors), strict=True))


@contextmanager
def _naming_the_rules() -> Iterator[None]:
    try:
        yield
    except CpmsemError:
        raise
    except (AttributeError, RuntimeError, TypeError) as error:
        raise UsageError(
            f"a rule failed on torch tensors ({error}). In training, your own functions are given "
            "tensors: write them with +, *, @ and cpmsem's functions, which take both."
        ) from error
