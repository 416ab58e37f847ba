"""Fitting what uses cost: a log-linear model of which of a text's readings are good."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from cpmsem.grammar import COST_UNIT, Grammar, Parse, Word
from cpmsem.grammar.agreement import clashes, with_agreement
from cpmsem.grammar.forest import Forest
from cpmsem.grammar.preferences import column_key, contexts, entry_key, lemma_key, length_key
from cpmsem.grammar.supertagger import RARITY, Supertags, is_tagged
from cpmsem.grammar.weights import COST_PER_NAT
from scripts.parser.lessons import Lesson

READINGS_A_ROUND = 14
# The deviation, in costs, of the Gaussian prior of each kind of weight.
DEVIATIONS = {"context": 1.5, "entry": 3, "class": 3, "lemma": 2.5, "scale": 0.02, "rate": 0.15}
# The means of the scales. The tagger's corpora have few sentences as short as a classroom's.
SCALES = {RARITY: 0.75} | {length_key(n): x for n, x in {2: 0.25, 3: 0.3, 5: 0.55, 6: 0.85}.items()}
# A weight, by its kind and its name. A context's name is its row and its column.
Name = tuple[str, Hashable]


class Candidate(NamedTuple):
    parse: Parse
    loss: float


class Pool:
    """The readings of a lesson's text that have been met so far."""

    def __init__(self, lesson: Lesson, grammar: Grammar) -> None:
        self.lesson, self.tokens = lesson, grammar.tokens(lesson.text)
        self.candidates: dict[Hashable, Candidate] = {}
        self.supertags: Supertags = grammar.supertags(self.tokens)
        tags = self.supertags
        self.contexts = [
            *zip(*contexts(tags.names, tags.tags, grammar.tagger.landmarks), strict=True)
        ]

    def extend(self, grammar: Grammar) -> None:
        """Add the best readings of all, and the best of those that the lesson allows."""
        self.supertags = grammar.supertags(self.tokens)
        lattice = self.supertags.lattice()
        lattices = [lattice]
        if allows := self.lesson.allows:
            spoken = [
                [
                    grammar.contractions.options(length, kept)
                    for length, _, words, costs in options
                    if (kept := [u for u in zip(words, costs, strict=True) if allows(start, u[0])])
                ]
                for start, options in enumerate(lattice.spoken)
            ]
            lattices.append(lattice._replace(spoken=spoken))
        for each in lattices:
            readings = Forest(each, grammar.contractions).readings()
            for parse in islice(with_agreement(readings, grammar.agreement), READINGS_A_ROUND):
                if (key := (parse.shape, *parse.starts, parse.target)) not in self.candidates:
                    self.candidates[key] = Candidate(parse, self.lesson.loss(parse))

    @property
    def is_usable(self) -> bool:
        best = min(self.candidates.values(), key=lambda each: each.loss, default=None)
        return bool(best and (not self.lesson.accepts or self.lesson.accepts(best.parse)))

    def evidence(self) -> dict[tuple[int, Hashable], tuple[int, bool, float]]:
        """Each spoken use's rarity, whether that is scaled, and the tagger's cost."""
        found, costs = {}, iter(self.supertags.tag_costs.tolist())
        for start, _, uses in self.supertags.spans:
            rated = [*zip(uses.words, uses.rarities, strict=True)]
            for word, rarity in rated:
                found[start, (word.entry, word.text)] = rarity, is_tagged(rated), next(costs)
        return found


def placed_words(parse: Parse, grammar: Grammar) -> Iterator[tuple[int, Word]]:
    """A reading's words and its target, each with its place."""
    target = next(w for w in grammar.supertagger.unsaid.words[::-1] if w.lemma == parse.target)
    return zip(parse.starts, (*parse.words, target), strict=True)


class Ranking:
    """The costs of all the pools' readings, as ``fixed + design @ weights``."""

    def __init__(self, pools: list[Pool], grammar: Grammar, rows: set[tuple[str, ...]]) -> None:
        self.pools, self._grammar, self._rows = pools, grammar, rows
        self.names: dict[Name, int] = {}
        self._features: list[dict[Name, float]] = []
        fixed, parts, ends = [], [], [0]
        for pool in pools:
            evidence, numbers = pool.evidence(), {}
            for parse, _ in pool.candidates.values():
                cost = sum(cost for _, cost in clashes(parse, grammar.agreement))
                for place, word in placed_words(parse, grammar):
                    use = place, (word.entry, word.text)
                    rarity, is_scaled, tag_cost = evidence.get(use, (0, False, 0))
                    cost += word.entry.cost + rarity * (not is_scaled)
                    if use not in numbers:
                        scaled = {RARITY: rarity * is_scaled}
                        scaled[length_key(len(pool.tokens))] = tag_cost
                        numbers[use] = self._add(self._of_use(pool.contexts[place], word, scaled))
                    parts.append(numbers[use])
                parts.append(self._add(_cup_lengths(parse)))
                ends.append(len(parts))
                fixed.append(cost)
        self.fixed = np.array(fixed, float)
        columns = [self.names.setdefault(n, len(self.names)) for f in self._features for n in f]
        values = [value for features in self._features for value in features.values()]
        bounds = np.cumsum([0, *map(len, self._features)])
        self._of_parts = sparse.csr_array((values, columns, bounds), dtype=float)
        self._parts = sparse.csr_array((np.ones(len(parts)), parts, ends))
        self._sizes = np.array([len(pool.candidates) for pool in pools])
        self.firsts = np.cumsum(self._sizes) - self._sizes
        losses = np.array([each.loss for pool in pools for each in pool.candidates.values()])
        self.good = losses == np.minimum.reduceat(losses, self.firsts).repeat(self._sizes)

    def _add(self, features: dict[Name, float]) -> int:
        self._features.append(features)
        return len(self._features) - 1

    def _of_use(
        self, context: tuple[tuple[str, ...], ...], word: Word, scaled: dict[str, float]
    ) -> dict[Name, float]:
        column = column_key(word)
        names: list[Name] = [("context", (row, column)) for row in context if row in self._rows]
        names += [("entry", entry_key(word.entry)), ("class", word.entry.name)]
        if word.text:
            names.append(("lemma", lemma_key(word)))
        return dict.fromkeys(names, 1.0) | {("scale", name): x for name, x in scaled.items()}

    def costs(self, weights: np.ndarray) -> np.ndarray:
        return self.fixed + self._parts @ (self._of_parts @ weights)

    def shares(self, costs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each reading's probability in its pool, and the logarithm of each pool's total."""
        least = np.minimum.reduceat(costs, self.firsts)
        odds = np.exp((least.repeat(self._sizes) - costs) / COST_PER_NAT)
        totals = np.add.reduceat(odds, self.firsts)
        return odds / totals.repeat(self._sizes), np.log(totals) - least / COST_PER_NAT

    def fit(self) -> np.ndarray:
        """The weights under which the good readings are likeliest."""
        kinds = [kind for kind, _ in self.names]
        deviations = np.array([DEVIATIONS[kind] for kind in kinds])
        means = np.array([*map(_mean, self.names)])
        importance = np.array([pool.lesson.weight for pool in self.pools])
        margins = np.repeat([pool.lesson.margin for pool in self.pools], self._sizes) * ~self.good

        def objective(standard: np.ndarray) -> tuple[float, np.ndarray]:
            costs = self.costs(means + deviations * standard)
            of_all, all_total = self.shares(costs - margins)
            of_good, good_total = self.shares(np.where(self.good, costs, np.inf))
            slopes = (of_good - of_all) * importance.repeat(self._sizes) / COST_PER_NAT
            gradient = deviations * (slopes @ self._parts @ self._of_parts) + standard
            return importance @ (all_total - good_total) + standard @ standard / 2, gradient

        # A longer cup never costs less, so ties go to the nearest head.
        lowest = np.where(np.array(kinds) == "rate", 0, -np.inf)
        result = optimize.minimize(
            objective,
            np.zeros(len(kinds)),
            jac=True,
            method="L-BFGS-B",
            bounds=optimize.Bounds(lowest, np.inf),
            options={"maxiter": 80},
        )
        return means + deviations * result.x


def _mean(name: Name) -> float:
    kind, which = name
    return SCALES[str(which)] if kind == "scale" else (kind == "rate") / COST_UNIT


def _cup_lengths(parse: Parse) -> dict[Name, float]:
    places, lengths = parse.starts, Counter[Name]()
    for left, right in parse.cups:
        position, simple = parse.wires[right]
        if simple.z > 0:
            lengths["rate", str(simple)] += places[position] - places[parse.wires[left][0]]
    return dict(lengths)
