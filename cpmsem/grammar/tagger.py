"""A part-of-speech tagger: a linear model of each token's tag, given its neighbours."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmsem.grammar.entries import Analysis
from cpmsem.grammar.tokens import key
from cpmsem.grammar.weights import STEPS_PER_COST, numbered, read_weights

# A token bears on the tags of this many tokens on each side.
REACH = 2
BOUNDARY = "|"
_LIKELY_COST = 14
_COST_BUCKET = 6
_HIGHEST_COST = 48


class Clues(NamedTuple):
    """What one token says of the tags around it, and what it is called in pairs of tokens."""

    scores: NDArray[np.int16]
    name: str


def token_features(text: str, initial: bool, analyses: Sequence[Analysis]) -> list[str]:
    """What is known of a token alone. The first feature lists its likely tags."""
    lower = key(text)
    costs: dict[str, int] = {}
    for each in sorted(analyses, key=lambda each: each.cost):
        costs.setdefault(f"{each.pos}.{each.form}", each.cost)
    likely = [tag for tag, cost in costs.items() if cost <= min(costs.values()) + _LIKELY_COST]
    capitals = "A" if len(text) > 1 and text.isupper() else "Aa" if text[0].isupper() else "a"
    known = not any("unknown" in each.tags for each in analyses)
    return [
        "likely " + " ".join([*likely[:1], *sorted(likely[1:])]),
        f"word {lower}",
        f"shape {capitals} {initial and capitals != 'a'} {text.isalpha()} {known}",
        *(f"can {tag} {cost // _COST_BUCKET}" for tag, cost in costs.items()),
        *(f"ending {lower[-n:]}" for n in (2, 3, 4) if len(lower) > n + 1),
    ]


def token_name(text: str, features: Sequence[str], frequent: Set[str]) -> str:
    """A frequent word stands for itself, and any other for its likely tags."""
    return key(text) if key(text) in frequent else features[0]


def pair_features(names: Sequence[str]) -> tuple[Iterator[str], Iterator[str]]:
    """For each token, its pair with the next one, and with the one after that."""
    after = [*names[1:], BOUNDARY, BOUNDARY]
    return map("{} + {}".format, names, after), map("{} _ {}".format, names, after[1:])


class Tagger:
    """Tags are ``pos.form`` for open classes, as in ``v.past``. Without weights there are none.

    ``frequent`` words are told apart by the parser's contexts. ``landmarks`` are the tags, such as
    those of verbs, that matter to a word from any distance.
    """

    def __init__(self, contents: bytes = b"") -> None:
        self._contents = contents
        (matrix,), names = read_weights(contents, ["clues"], ["tags", "frequent", "landmarks"])
        self.tags = names[0] or [""]
        self.frequent, self.landmarks = frozenset(names[1]), frozenset(names[2])
        self._numbers, self._rows = numbered(self.tags), numbered(matrix.rows)
        shape = (len(matrix.rows), 2 * REACH + 1, len(self.tags))
        values = matrix.values[:, 1:] if contents else np.zeros(shape, np.int8)
        self._values = values.reshape(shape)
        self.number = lru_cache(self._number)
        self._margin = [self._clues([BOUNDARY], BOUNDARY)] * REACH

    def __reduce__(self) -> tuple[Any, ...]:
        return Tagger, (self._contents,)

    def _number(self, pos: str, form: str) -> int:
        """The column of :meth:`costs` for an inflection. The last, for no tag, holds zeros."""
        base = self._numbers.get(f"{pos}.base", -1) if form else -1
        return self._numbers.get(f"{pos}.{form}", base)

    def clues(self, text: str, initial: bool, analyses: Sequence[Analysis]) -> Clues:
        features = token_features(text, initial, analyses)
        return self._clues(features, token_name(text, features, self.frequent))

    def _clues(self, features: Sequence[str], name: str) -> Clues:
        rows = [self._rows.get(feature, 0) for feature in features]
        return Clues(self._values[rows].sum(axis=0, dtype=np.int16), name)

    def costs(self, tokens: Sequence[Clues]) -> tuple[NDArray[np.float64], list[str]]:
        """For each token, what each tag costs more than its best; and those best tags."""
        padded = [*self._margin, *tokens, *self._margin]
        clues = np.array([each.scores for each in padded])
        for pairs in pair_features([each.name for each in padded]):
            clues += self._values[[*map(self._rows.get, pairs, repeat(0))]]
        scores = clues[: len(tokens), 0]
        for place in range(1, 2 * REACH + 1):
            scores = scores + clues[place : place + len(tokens), place]
        costs = np.zeros((len(tokens), len(self.tags) + 1))
        costs[:, :-1] = (scores.max(axis=1, keepdims=True) - scores) / STEPS_PER_COST
        best = [self.tags[number] for number in scores.argmax(axis=1).tolist()]
        return np.minimum(costs, _HIGHEST_COST, out=costs), best
