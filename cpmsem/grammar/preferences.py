"""Fitted preferences: what each use of a word costs, beside its class's own cost."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cpmsem.grammar.entries import Entry, Word
from cpmsem.grammar.tagger import BOUNDARY
from cpmsem.grammar.weights import STEPS_PER_COST, numbered, read_weights

# Scales are stored as hundredths.
SCALE_STEPS = 100
# The tagger has little to go on in a short text, so these lengths each give it their own weight.
_LENGTHS = (2, 3, 5)

_written = lru_cache(4096)(str)


def entry_key(entry: Entry) -> str:
    """What weights call an entry. It outlasts changes to its cost or wiring."""
    return f"{entry.name}: {_written(entry.type)}"


def column_key(word: Word) -> str:
    """Spoken words of one type share their weights for contexts."""
    return _written(word.type) if word.text else entry_key(word.entry)


def lemma_key(word: Word) -> str:
    """A verb prefers some classes to others, and a preposition some types.

    Phrases are too rare for that. They share a weight, which offsets those of their words.
    """
    if " " in word.text:
        return f"a phrase as {word.entry.name if word.form else 'listed'}"
    return f"{word.lemma} as {word.entry.name if word.form else _written(word.type)}"


def length_key(tokens: int) -> str:
    return f"tagger, past {sum(tokens > length for length in _LENGTHS)} lengths"


def contexts(
    names: Sequence[str], tags: Sequence[str], landmarks: Set[str]
) -> list[Iterator[tuple[str, ...]]]:
    """For each kind of context, its value at each token and at the end.

    ``names`` has the frequent words, and the tags of the others.
    """
    tag, name = [*tags, BOUNDARY], [*names, BOUNDARY]
    tag_before, name_before = [BOUNDARY, *tags], [BOUNDARY, *names]
    tag_after, name_after = [*tag[1:], BOUNDARY], [*name[1:], BOUNDARY]

    def nearest(along: Iterable[str]) -> list[str]:
        last = BOUNDARY
        return [last := each if each in landmarks else last for each in along]

    landmark_before = nearest(tag_before)
    landmark_after = nearest(reversed(tag_after))[::-1]
    values: dict[str, tuple[Sequence[str], ...]] = {
        "tag": (tag,),
        "before": (name_before,),
        "after": (name_after,),
        "with before": (tag_before, name),
        "with after": (name, tag_after),
        "between": (tag_before, tag, tag_after),
        "two before": ([BOUNDARY, *name_before[:-1]], tag_before),
        "two after": (tag_after, [*name_after[1:], BOUNDARY]),
        "landmark before": (landmark_before, tag),
        "landmark after": (tag, landmark_after),
    }
    return [zip(repeat(kind), *columns) for kind, columns in values.items()]


class Preferences:
    """Weights for the entries that a grammar had when they were fitted. Others have none.

    ``weights[context, column]`` holds two: what a use costs more in that context, and how much
    less often a good reading has it there, which only the beam reads.
    """

    def __init__(self, contents: bytes = b"") -> None:
        self._contents = contents
        matrices = ["contexts", "biases", "scales", "rates"]
        (in_context, *lists), (entries,) = read_weights(contents, matrices, ["entries"])
        biases, scales, rates = (
            dict(zip(each.rows[1:], each.values[1:, -1].tolist(), strict=True)) for each in lists
        )
        self.rates: dict[str, float] = rates
        self._biases, self._scales = biases, scales
        self._entries = frozenset(entries)
        self._rows = numbered(tuple(row.split("\t")) for row in in_context.rows)
        self._columns = numbered(in_context.columns[::2])
        self.weights = in_context.values.reshape(len(self._rows), -1, 2)

    def __reduce__(self) -> tuple[Any, ...]:
        return Preferences, (self._contents,)

    def scale(self, name: str) -> float:
        """The weight of one source of evidence, such as a word's rarity."""
        return float(self._scales.get(name, SCALE_STEPS) / SCALE_STEPS)

    def fitted(self, word: Word) -> tuple[int, float]:
        """The column of a use's entry, and its bias. Both are 0 if it was not fitted."""
        if (name := entry_key(word.entry)) not in self._entries:
            return 0, 0
        bias = self._biases.get(name, 0) / STEPS_PER_COST
        return self._columns.get(column_key(word), 0), bias

    def lemma_bias(self, key: str) -> float:
        return float(self._biases.get(key, 0) / STEPS_PER_COST)

    def rows(self, found: Sequence[Iterable[tuple[str, ...]]]) -> NDArray[np.intp]:
        """The row of each of :func:`contexts`."""
        return np.array([[*map(self._rows.get, each, repeat(0))] for each in found])
