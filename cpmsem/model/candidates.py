"""A text's best reading as each kind of phrase, and the choice of a kind for two texts."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from cpmsem.grammar.chart import COST_UNIT
from cpmsem.model.sentence import Sentence

if TYPE_CHECKING:
    from cpmsem.model.model import Model


class Candidates:
    """``best`` is the best reading of all, and ``costs`` has every target that the text reaches.

    A sentence that was given as it is, with no chart, has no other.
    """

    def __init__(self, best: Sentence, costs: Mapping[str, int] | None = None) -> None:
        self.best = best
        self.costs = costs or {}
        self.target = min(self.costs, key=self.costs.__getitem__, default="")
        self._by_target = {self.target: best}

    @classmethod
    def parsed(cls, model: Model, text: str) -> Candidates:
        make_chart = partial(model.grammar.chart, text)
        chart = make_chart()
        parse = next(chart.readings())
        best = Sentence(model, parse.words, parse, chart=make_chart, text=text)
        _ = best.program
        return cls(best, chart.costs)

    def read_as(self, target: str) -> Sentence:
        if target not in self._by_target:
            self._by_target.setdefault(target, self.best.read_as(target))
        return self._by_target[target]


def matched(first: Candidates, second: Candidates) -> tuple[Sentence, Sentence]:
    """Two best readings or, if they are of different kinds, two of the kind of one of them."""
    shared = {first.target, second.target} & first.costs.keys() & second.costs.keys()
    if first.best.type == second.best.type or not shared:
        return first.best, second.best
    # The pair pays for being phrases once, so beside "farm", "goat farm" is no sentence.
    price = {t: cost * COST_UNIT for t, cost in first.best.model.grammar.targets.items()}
    target = min(sorted(shared), key=lambda t: first.costs[t] + second.costs[t] - price[t])
    return first.read_as(target), second.read_as(target)
