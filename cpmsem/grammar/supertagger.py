"""Supertagging: each use of each word gets its cost in context, and a beam drops unlikely ones."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from math import inf
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmsem.grammar.entries import Entry, Word
from cpmsem.grammar.lattice import COST_UNIT, Contractions, Lattice, Options
from cpmsem.grammar.parse import Parse
from cpmsem.grammar.preferences import Preferences, contexts, lemma_key, length_key
from cpmsem.grammar.tagger import Clues, Tagger
from cpmsem.grammar.weights import STEPS_PER_COST, numbered

RARITY = "rarity"


class Uses(NamedTuple):
    """The uses of one word or phrase, with what each has whatever its context.

    ``labels`` has a row for each: its column of weights, its tag and its type. A word is ``novel``
    if it is listed in a class that was not fitted, so that its neighbours cannot be foreseen.
    ``supplies`` is the mask of the kinds that any of the uses supplies.
    """

    words: list[Word]
    places: dict[Entry, int]
    types: list[int]
    rarities: list[int]
    costs: NDArray[np.float64]
    labels: NDArray[np.intp]
    novel: bool
    supplies: int


class Span(NamedTuple):
    start: int
    length: int
    uses: Uses


def is_tagged(uses: Sequence[tuple[Word, int]]) -> bool:
    """Whether the tagger shares in judging a word's rarity: not for a phrase or a listed word."""
    return all(word.form and " " not in word.text for word, _ in uses[:1])


class Supertagger:
    """Weighs the uses of words. ``silent`` words may stand anywhere, and ``targets`` at the end."""

    def __init__(
        self,
        tagger: Tagger,
        preferences: Preferences,
        contractions: Contractions,
        silent: Sequence[Word],
        targets: Sequence[Word],
    ) -> None:
        self.tagger, self.preferences, self.contractions = tagger, preferences, contractions
        self._known: dict[Entry, tuple[int, int, float]] = {}
        # Both are weighed at every place, so their weights are kept side by side.
        self.unsaid = self.uses([(word, 0) for word in (*silent, *targets)])
        self.unsaid_weights = preferences.weights.take(self.unsaid.labels[:, 0], axis=1)
        self.silent_count = len(silent)
        # What a text is expected to be: the cheapest target.
        self.goal = min(targets, key=lambda word: word.entry.cost).lemma
        self.target_trie = contractions.trie(tuple(self.unsaid.types[len(silent) :]))

    def uses(self, found: Sequence[tuple[Word, int]]) -> Uses:
        """Weigh words, each given with the cost of its rarity."""
        rarity_scale = self.preferences.scale(RARITY) if is_tagged(found) else 1
        types, costs, labels = [], [], []
        for word, rarity in found:
            if word.entry not in self._known:
                column, bias = self.preferences.fitted(word)
                number = self.contractions.numbers[word.type]
                self._known[word.entry] = number, column, word.entry.cost + bias
            number, column, cost = self._known[word.entry]
            types.append(number)
            cost += self.preferences.lemma_bias(lemma_key(word)) if column else 0
            costs.append(cost + rarity * rarity_scale)
            tag = -1 if " " in word.text else self.tagger.number(word.pos, word.form)
            labels.append((column, tag, number))
        words = [word for word, _ in found]
        novel = any(not (c or word.form) for word, (c, _, _) in zip(words, labels, strict=True))
        table = np.array(labels, np.intp).reshape(-1, 3)
        supplies = reduce(or_, map(self.contractions.supplies.__getitem__, types), 0)
        rarities = [rarity for _, rarity in found]
        places = numbered(word.entry for word in words)
        return Uses(words, places, types, rarities, np.array(costs, float), table, novel, supplies)


class Supertags:
    """The uses of a sentence's words in their contexts. ``spans`` are in the order of their starts.

    Each use has a cost, and a surprise: how much less likely than the likeliest use of its token
    a good reading is to have it. A silent word is compared with there being none.
    """

    def __init__(self, model: Supertagger, spans: Sequence[Span], clues: Sequence[Clues]) -> None:
        self._model, self.spans, self.length = model, spans, len(clues)
        self.goal = model.goal
        tagger, preferences = model.tagger, model.preferences
        tag_costs, self.tags = tagger.costs(clues)
        self.names = [
            each.name if each.name in tagger.frequent else tag
            for each, tag in zip(clues, self.tags, strict=True)
        ]
        rows = preferences.rows(contexts(self.names, self.tags, tagger.landmarks))

        sizes = [len(span.uses.words) for span in spans]
        starts = np.array([span.start for span in spans]).repeat(sizes)
        columns, tags, self._types = np.concatenate([span.uses.labels for span in spans]).T
        self.tag_costs = tag_costs[starts, tags]
        self.prior = np.concatenate([span.uses.costs for span in spans])
        self.prior += self.tag_costs * preferences.scale(length_key(self.length))
        cells = (rows * preferences.weights.shape[1]).take(starts, axis=1) + columns
        weights = preferences.weights.reshape(-1, 2).take(cells, axis=0).sum(axis=0, dtype=np.int16)
        costs, surprises = self.prior + weights.T / STEPS_PER_COST
        self._costs = np.rint(costs * COST_UNIT)
        least = np.full(self.length, inf)
        np.minimum.at(least, starts, surprises)
        self._surprises = (surprises - least[starts]) * (columns > 0)

        weights = model.unsaid_weights.take(rows, axis=0).sum(axis=0, dtype=np.int16)
        unsaid = weights / STEPS_PER_COST + model.unsaid.costs[:, None]
        self._unsaid_costs = np.rint(unsaid[..., 0] * COST_UNIT)
        fitted = model.unsaid.labels[:, 0] > 0
        self._silent_surprises = (unsaid[..., 1] * fitted)[:, : model.silent_count]

    def strains(self, parse: Parse) -> list[float]:
        """How much more each word of a reading costs than the cheapest use of its text."""
        costs, first, spans = self._costs.tolist(), 0, {}
        for start, _, uses in self.spans:
            spans[start, uses.words[0].text] = uses, costs[first : first + len(uses.words)]
            first += len(uses.words)
        found = []
        for at, word in zip(parse.starts, parse.words, strict=False):
            if word.text:
                uses, own = spans[at, word.text]
                found.append(own[uses.places[word.entry]] - min(own))
            else:
                found.append(self._unsaid_costs[at, self._model.unsaid.places[word.entry]])
        return [strain / COST_UNIT for strain in found]

    def is_whole(self, beam: float) -> bool:
        """Whether a beam keeps every use."""
        return bool((self._surprises <= beam).all() and (self._silent_surprises <= beam).all())

    def lattice(self, beam: float = inf) -> Lattice:
        """The uses whose surprise is at most ``beam``, and the partners that likely ones need."""
        unsaid, trie = self._model.unsaid, self._model.contractions.trie
        kept = self._surprises <= beam
        self._add_partners(kept, beam)
        spoken: list[list[Options]] = [[] for _ in range(self.length)]
        chosen = [*kept.nonzero()[0].tolist(), len(kept)]
        costs, numbers = self._costs[kept].tolist(), self._types[kept].tolist()
        first = done = 0
        for start, length, uses in self.spans:
            words, begun, end = [], done, first + len(uses.words)
            while chosen[done] < end:
                words.append(uses.words[chosen[done] - first])
                done += 1
            if words:
                types = trie(tuple(numbers[begun:done]))
                spoken[start].append(Options(length, types, words, costs[begun:done]))
            first = end

        grouped: dict[int, tuple[list[int], list[Word], list[float]]] = {}
        places, members = np.nonzero(self._silent_surprises <= beam)
        costs = self._unsaid_costs[places, members].tolist()
        for place, number, cost in zip(places.tolist(), members.tolist(), costs, strict=True):
            numbers, words, their_costs = grouped.setdefault(place, ([], [], []))
            numbers.append(unsaid.types[number])
            words.append(unsaid.words[number])
            their_costs.append(cost)
        silent: list[Options | None] = [None] * (self.length + 1)
        for place, (numbers, words, costs) in grouped.items():
            silent[place] = Options(0, trie(tuple(numbers)), words, costs)

        count = self._model.silent_count
        costs = self._unsaid_costs[-1, count:].tolist()
        targets = Options(0, self._model.target_trie, unsaid.words[count:], costs)
        return Lattice(spoken, silent, targets)

    def _add_partners(self, kept: NDArray[np.bool_], beam: float) -> None:
        """A rare word may take a wire that no context foresees, as "stone" takes "lion"."""
        contractions = self._model.contractions
        supplied = self._model.unsaid.supplies
        for number in self._types[kept].tolist():
            supplied |= contractions.supplies[number]
        likely = set(self._types[self._surprises <= beam / 2].tolist())
        lacking = 0
        for number in likely:
            for wanted in contractions.wants[number]:
                if not wanted & supplied:
                    lacking |= wanted
        first = 0
        for _, _, uses in self.spans if lacking else ():
            if uses.supplies & lacking:
                offers = map(contractions.supplies.__getitem__, uses.types)
                kept[[first + i for i, offer in enumerate(offers) if offer & lacking]] = True
            first += len(uses.words)
