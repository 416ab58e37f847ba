"""Pairs of sentences on torch. Those of one shape run through their Program together."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import torch

from cpmsem.diagrams import Term
from cpmsem.errors import UsageError
from cpmsem.grammar import Word
from cpmsem.learn.factors import matrices_of
from cpmsem.model import Model, Sentence
from cpmsem.operators import MEASURES, Measure
from cpmsem.operators.arrays import alike, each_matrix, overlap, reciprocal, trace

Item = TypeVar("Item")
Matrices = Mapping[int, torch.Tensor]


class _Compiled(NamedTuple):
    """A sentence, with the number of the word at each leaf. Those of one ``shape`` can stack."""

    sentence: Sentence
    words: tuple[int, ...]
    shape: int


class TrainingSet:
    """Numbered pairs of sentences, on numbered ``words``."""

    def __init__(self, model: Model, pairs: Sequence[tuple[Sentence, Sentence]]) -> None:
        self.words: list[Word] = []
        self._numbers: dict[tuple[str, str, str], int] = {}
        self._shapes: dict[Hashable, int] = {}
        self._dims = model.meanings.dims
        self._pairs = [tuple(map(self._compile, pair)) for pair in pairs]
        self._hyponyms = [
            list(self._facing(*pair, pair[0].program.term, pair[1].program.term)) for pair in pairs
        ]

    def _compile(self, sentence: Sentence) -> _Compiled:
        program = sentence.program
        words = [sentence.word(*leaf) for leaf in program.leaves]
        if not words or any(word.state is not None for word in words):
            raise UsageError(f'"{sentence.text}" is not made of the model\'s own words.')
        numbers = tuple(map(self._number, words))
        negates = any(step.term.box == "not" for step in program.steps)
        shape = (program.steps, numbers if negates and program.negation.reads_word else ())
        return _Compiled(sentence, numbers, self._shapes.setdefault(shape, len(self._shapes)))

    def _number(self, word: Word) -> int:
        number = self._numbers.setdefault((word.lemma, word.pos, word.sense), len(self.words))
        if number == len(self.words):
            self.words.append(word)
        return number

    def _facing(
        self, narrow: Sentence, wide: Sentence, one: Term, other: Term
    ) -> Iterator[tuple[int, int]]:
        """The different words in the same place, the one that entailment puts lower first."""
        if (one.box, len(one.args), one.tangle) != (other.box, len(other.args), other.tangle):
            return
        if one.box == "word":
            lower = self._number(narrow.word(one.word, one.role))
            upper = self._number(wide.word(other.word, other.role))
            if lower != upper:
                yield lower, upper
        for first, second in zip(one.args, other.args, strict=True):
            if one.box == "not":
                yield from self._facing(wide, narrow, second, first)
            else:
                yield from self._facing(narrow, wide, first, second)

    def matrices(self, batch: Sequence[int], parameters: Sequence[torch.Tensor]) -> Matrices:
        """The operator of each word that these pairs use."""
        used = sorted({word for i in batch for side in self._pairs[i] for word in side.words})

        def of_one_size(words: list[int]) -> torch.Tensor:
            return matrices_of([parameters[word] for word in words])

        found = _in_groups(used, lambda word: parameters[word].shape, of_one_size)
        return dict(zip(used, found, strict=True))

    def grades(self, batch: Sequence[int], matrices: Matrices, measure: Measure) -> torch.Tensor:
        """The measure of each of these pairs."""

        def run(group: list[_Compiled]) -> torch.Tensor:
            columns = zip(*(each.words for each in group), strict=True)
            stacks = [torch.stack([matrices[word] for word in column]) for column in columns]
            sentence = group[0].sentence
            leaves = dict(zip(sentence.program.leaves, stacks, strict=True))
            labels = [word.label for word in sentence.words]
            result = sentence.program.run(lambda *at: leaves[at], self._dims, labels, sentence.word)
            return alike([result, stacks[0]])[0].expand(len(group), -1, -1)

        sentences = [side for i in batch for side in self._pairs[i]]
        meanings = _in_groups(sentences, lambda each: each.shape, run)
        ships = any(measure.function is each.function for each in MEASURES.values())
        function = measure if ships else lambda a, b: each_matrix(measure, a, b)
        return _of_pairs(function, list(zip(meanings[::2], meanings[1::2], strict=True)))

    def shortfall(self, weights: Mapping[int, float], matrices: Matrices) -> Any:
        """Summed over pairs with these weights: the share of each word outside the one it faces."""
        facing = [(w, words) for i, w in weights.items() if w for words in self._hyponyms[i]]
        if not facing:
            return 0.0
        pairs = [(matrices[lower], matrices[upper]) for _, (lower, upper) in facing]
        inside = _of_pairs(lambda a, b: overlap(a, b) * reciprocal(trace(a)), pairs)
        return (1 - inside) @ inside.new_tensor([weight for weight, _ in facing])


def _of_pairs(function: Callable[..., Any], pairs: list[tuple[Any, Any]]) -> torch.Tensor:
    """A number for each pair of matrices, from a function of two stacks."""

    def of_one_size(group: list[tuple[Any, Any]]) -> Any:
        return function(*(torch.stack(side) for side in zip(*group, strict=True)))

    return torch.stack(_in_groups(pairs, lambda pair: pair[0].shape, of_one_size))


def _in_groups(
    items: Sequence[Item],
    key: Callable[[Item], Hashable],
    function: Callable[[list[Item]], Iterable[Any]],
) -> list[Any]:
    """A result for each item, from a function that takes all those of one key together."""
    groups = defaultdict(list)
    for place, item in enumerate(items):
        groups[key(item)].append(place)
    results: dict[int, Any] = {}
    for places in groups.values():
        results.update(zip(places, function([items[place] for place in places]), strict=True))
    return [results[place] for place in range(len(items))]
