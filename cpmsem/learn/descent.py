"""The training loop. Sentences of one shape run through their Program together, as a stack."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from cpmsem.errors import CpmsemError, UsageError
from cpmsem.grammar import Word
from cpmsem.learn.factors import factor_of, matrices_of, operator_of
from cpmsem.model import Model, Sentence
from cpmsem.operators import MEASURES, Measure, Operator
from cpmsem.operators.arrays import alike, each_matrix
from cpmsem.progress import tracked

# The slope with which the logistic curve from a measure to a probability starts.
_SLOPE = 10.0


class Settings(NamedTuple):
    epochs: int
    batch_size: int
    learning_rate: float
    rank: int | None
    seed: int
    device: Any
    progress: bool
    on_epoch: Callable[[int, float], Any] | None


class _Compiled(NamedTuple):
    """A sentence, with the number of the word at each leaf. Those of one ``shape`` can stack."""

    sentence: Sentence
    words: tuple[int, ...]
    shape: Hashable


class _Words:
    """The words of the training set, each with its parameter."""

    def __init__(self, model: Model, sentences: Sequence[Sentence], settings: Settings) -> None:
        self._numbers: dict[tuple[str, str, str], int] = {}
        self.words: list[Word] = []
        self.compiled = [self._compile(sentence) for sentence in sentences]
        operators = [model.meanings.state(word) for word in self.words]
        is_complex = any(each.spectrum.vectors.dtype.kind == "c" for each in operators)
        random = np.random.default_rng(settings.seed)
        self.parameters = [
            factor_of(each, settings.rank, is_complex, random, settings.device)
            for each in operators
        ]
        self._dims = model.meanings.dims

    def _compile(self, sentence: Sentence) -> _Compiled:
        program = sentence.program
        words = [sentence.word(*leaf) for leaf in program.leaves]
        if not words or any(word.state is not None for word in words):
            raise UsageError(f'"{sentence.text}" is not made of the model\'s own words.')
        numbers = tuple(map(self._number, words))
        negates_words = program.negation.reads_word and any(
            step.term.box == "not" for step in program.steps
        )
        return _Compiled(sentence, numbers, (program.steps, numbers if negates_words else ()))

    def _number(self, word: Word) -> int:
        number = self._numbers.setdefault((word.lemma, word.pos, word.sense), len(self.words))
        if number == len(self.words):
            self.words.append(word)
        return number

    def evaluate(self, chosen: Sequence[int]) -> list[torch.Tensor]:
        """The matrix of each of these sentences."""
        matrices = self._matrices({word for i in chosen for word in self.compiled[i].words})
        groups = defaultdict(list)
        for i in chosen:
            groups[self.compiled[i].shape].append(i)
        results: dict[int, torch.Tensor] = {}
        for group in groups.values():
            stacks = [
                torch.stack([matrices[word] for word in column])
                for column in zip(*(self.compiled[i].words for i in group), strict=True)
            ]
            results.update(
                zip(group, self._run(self.compiled[group[0]].sentence, stacks), strict=True)
            )
        return [results[i] for i in chosen]

    def _run(self, sentence: Sentence, stacks: list[torch.Tensor]) -> torch.Tensor:
        leaves = dict(zip(sentence.program.leaves, stacks, strict=True))
        labels = [word.label for word in sentence.words]
        result = sentence.program.run(lambda *leaf: leaves[leaf], self._dims, labels, sentence.word)
        return alike([result, stacks[0]])[0].expand(len(stacks[0]), -1, -1)

    def _matrices(self, words: set[int]) -> dict[int, torch.Tensor]:
        by_size = defaultdict(list)
        for word in sorted(words):
            by_size[self.parameters[word].shape].append(word)
        return {
            word: matrix
            for some in by_size.values()
            for word, matrix in zip(
                some, matrices_of([self.parameters[w] for w in some]), strict=True
            )
        }


def _grades(measure: Measure, matrices: list[torch.Tensor]) -> torch.Tensor:
    """The measure of each pair, given premises and hypotheses in turn."""
    by_size = defaultdict(list)
    for pair, premise in enumerate(matrices[::2]):
        by_size[premise.shape].append(pair)
    grades = []
    for pairs in by_size.values():
        sides = [torch.stack([matrices[2 * pair + side] for pair in pairs]) for side in (0, 1)]
        ships = measure.name in MEASURES and MEASURES[measure.name].function is measure.function
        grades.append(measure(*sides) if ships else each_matrix(measure, *sides))
    return torch.cat(grades)[np.argsort(np.concatenate(list(by_size.values())))]


def descend(
    model: Model,
    pairs: Sequence[tuple[Sentence, Sentence]],
    targets: Sequence[float],
    measure: Measure,
    settings: Settings,
) -> list[tuple[Word, Operator]]:
    """Train by Adam on the cross-entropy of a logistic curve of the measure."""
    try:
        torch.zeros(1, dtype=torch.float64, device=settings.device)
    except (AssertionError, RuntimeError, TypeError) as error:
        raise UsageError(f"torch cannot use the device {settings.device!r}: {error}") from None
    words = _Words(model, [sentence for pair in pairs for sentence in pair], settings)
    kind: dict[str, Any] = {"dtype": torch.float64, "device": settings.device}
    wanted = torch.tensor(targets, **kind)
    # The curve's log slope and its midpoint. The slope stays positive: more is always better.
    curve = torch.tensor([np.log(_SLOPE), (1 + measure.lowest) / 2], **kind, requires_grad=True)
    optimiser = torch.optim.Adam([*words.parameters, curve], settings.learning_rate, fused=True)
    random = np.random.default_rng(settings.seed)
    starts = range(0, len(pairs), settings.batch_size)
    steps = [(epoch, start) for epoch in range(1, settings.epochs + 1) for start in starts]
    for epoch, start in tracked(steps, "Training") if settings.progress else steps:
        if not start:
            order, total = random.permutation(len(pairs)), 0.0
        batch = order[start : start + settings.batch_size]
        optimiser.zero_grad()
        grades = _forward(words, measure, batch)
        logits = curve[0].exp() * (grades - curve[1])
        loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, wanted[batch])
        if not loss.isfinite():
            raise UsageError(f"the loss is {loss.item()} in epoch {epoch}: lower learning_rate.")
        loss.backward()
        optimiser.step()
        total += loss.item() * len(batch)
        if start == starts[-1] and settings.on_epoch:
            settings.on_epoch(epoch, total / len(pairs))
    return list(zip(words.words, map(operator_of, words.parameters), strict=True))


def _forward(words: _Words, measure: Measure, batch: Sequence[int]) -> torch.Tensor:
    try:
        grades = _grades(measure, words.evaluate([2 * i + side for i in batch for side in (0, 1)]))
    except CpmsemError:
        raise
    except (AttributeError, RuntimeError, TypeError) as error:
        raise UsageError(
            f"a rule failed on torch tensors ({error}). In training, your own functions are given "
            "tensors: write them with +, *, @ and cpmsem's functions, which take both."
        ) from error
    if not grades.requires_grad:
        raise UsageError(f"the measure {measure.name} has no gradient with respect to the words.")
    return grades
