"""A chart parser for pregroups: cubic in the sentence's length, with every reduction kept.

Reading a simple type either pushes it on a stack or closes the type on top with a cup. The chart
holds all stacks at once. For each point in the lattice it maps every type that can be on top to
the least cost of reducing what came after that type; what may lie under a type is the chart's
entry for the point before it. Readings are drawn from the chart on demand, cheapest first.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Set
from functools import cached_property
from itertools import count, islice, takewhile
from math import prod
from typing import Any

from cpmsem.errors import LimitError
from cpmsem.grammar.entries import Word
from cpmsem.grammar.lattice import EDGE, Choices, Contractions, Lattice
from cpmsem.grammar.lookahead import Ahead, Lookahead
from cpmsem.grammar.parse import Parse

MAX_PARSE_STEPS = 12_000_000
# A cup to a right adjoint costs 1 for each token that it spans. That only breaks ties, in favour
# of attaching a modifier to the nearest head. The target's cup is free, or it would undo that.
COST_UNIT = 32
_BOTTOM = 0

# (top, point): all that lies between the type ``top`` and ``point`` reduces to nothing.
Item = tuple[int, int]
# A word read, a cup made, or nothing.
Event = tuple[int, Word] | tuple[int, int] | None


class Chart:
    """Every reduction of ``lattice`` to one of the lookahead's targets.

    Without one nothing is pruned, and :meth:`closest` says how far reduction gets.
    """

    def __init__(
        self,
        lattice: Lattice,
        contractions: Contractions,
        lookahead: Lookahead | None,
    ) -> None:
        self._closes, self._reaches_back = contractions.closes, contractions.reaches_back
        # A point is a boundary between words, or the place just after one simple type.
        self._tops: list[dict[int, int]] = [{_BOTTOM: 0}]
        self._kind, self._before, self._token = [EDGE], [-1], [0]
        self._arrivals: dict[int, list[tuple[int, int, Word | None]]] = {}
        self._steps, self._length = 0, len(lattice)
        if lookahead:
            ahead = lookahead.along(lattice)
        else:
            kinds = frozenset(range(EDGE, len(self._closes)))
            ahead = [Ahead(kinds, None, kinds, kinds)] * (len(lattice) + 1)
        arriving: list[list[tuple[int, int, Word | None]]] = [[] for _ in range(len(lattice) + 1)]
        point = _BOTTOM
        for token in range(len(lattice) + 1):
            closable, silent, on_top, on_top_then = ahead[token]
            if token:
                point = self._boundary(arriving[token], on_top)
            if silent and (ends := self._read(silent, point, token, closable)):
                point = self._boundary([(point, 0, None), *ends], on_top_then)
            for length, choices in lattice[token] if token < len(lattice) else ():
                end = token + length
                arriving[end] += self._read(choices, point, token, ahead[end].closable)
        self._end = point
        ends = self._read(lookahead.targets, point, len(lattice), set()) if lookahead else []
        self._goals = [end for end in ends if _BOTTOM in self._tops[end[0]]]

    def _read(
        self, choices: Choices, start: int, token: int, closable: Set[int]
    ) -> list[tuple[int, int, Word | None]]:
        tops, kinds, before, tokens = self._tops, self._kind, self._before, self._token
        points, inside = [start], token < self._length
        if choices.inner:
            closable = closable | choices.inner
        for parent, kind in choices.steps:
            previous = points[parent]
            if previous < 0:
                points.append(-1)
                continue
            closes, rate = self._closes[kind], inside and self._reaches_back[kind]
            reached: dict[int, int] = {}
            for top, cost in tops[previous].items():
                if kinds[top] in closes:
                    cost += rate * (token - tokens[top])
                    under = tops[before[top]]
                    self._steps += len(under)
                    for lower, rest in under.items():
                        if lower not in reached or cost + rest < reached[lower]:
                            reached[lower] = cost + rest
            if kind in closable and tops[previous]:
                reached[len(tops)] = 0
            if not reached:
                points.append(-1)
                continue
            points.append(len(tops))
            tops.append(reached)
            kinds.append(kind)
            before.append(previous)
            tokens.append(token)
        if self._steps > MAX_PARSE_STEPS:
            raise LimitError(
                f"the sentence is too long and ambiguous to parse in {MAX_PARSE_STEPS:,} steps; "
                "split it into shorter ones."
            )
        return [
            (points[node], cost * COST_UNIT, word)
            for node, cost, word in choices.ends
            if points[node] >= 0
        ]

    def _boundary(self, arrivals: list[tuple[int, int, Word | None]], on_top: Set[int]) -> int:
        merged: dict[int, int] = {}
        kinds = self._kind
        for source, cost, _ in arrivals:
            for top, rest in self._tops[source].items():
                if kinds[top] in on_top and (top not in merged or cost + rest < merged[top]):
                    merged[top] = cost + rest
        self._arrivals[len(self._tops)] = arrivals
        self._tops.append(merged)
        self._kind.append(EDGE)
        self._before.append(-1)
        self._token.append(-1)
        return len(self._tops) - 1

    def _ways(self, item: Item) -> Iterator[tuple[int, tuple[Item, ...], Event]]:
        """Each last step that can end ``item``: the least cost that way, and what is left."""
        top, point = item
        tops = self._tops
        if point in self._arrivals:
            for source, cost, word in self._arrivals[point]:
                if top in tops[source]:
                    yield cost + tops[source][top], ((top, source),), word and (source, word)
            return
        previous, kind = self._before[point], self._kind[point]
        closes = self._closes[kind]
        rate = self._token[point] < self._length and self._reaches_back[kind]
        for left, inner in tops[previous].items():
            if self._kind[left] in closes and top in tops[outside := self._before[left]]:
                cost = inner + tops[outside][top] + rate * (self._token[point] - self._token[left])
                yield cost, ((top, outside), (left, previous)), (left, point)

    def _derive(self, starts: list[tuple[int, list[Item]]]) -> Iterator[Parse]:
        # The chart gives the exact cost of finishing a derivation, so this search never strays.
        # The newest entry wins ties: equally cheap readings are then finished one at a time.
        newest = count(0, -1)
        agenda: list[tuple[int, int, Any, Any]] = []
        for cost, items in reversed(starts):
            heapq.heappush(agenda, (cost, next(newest), _stacked(items, None), None))
        while agenda:
            cost, _, pending, events = heapq.heappop(agenda)
            while pending and pending[0][0] == pending[0][1]:
                pending = pending[1]
            if pending is None:
                yield self._assemble(events, cost)
                continue
            item, rest = pending
            cost -= self._tops[item[1]][item[0]]
            for way_cost, parts, event in reversed(list(self._ways(item))):
                state = (cost + way_cost, next(newest), _stacked(parts, rest), (event, events))
                heapq.heappush(agenda, state)

    def _assemble(self, events: Any, cost: int) -> Parse:
        words: list[Word] = []
        cups = []
        position: dict[int, int] = {}
        while events:
            event, events = events
            if event and isinstance(event[1], Word):
                point, word = event
                words.append(word)
                first = len(position)
                for offset in reversed(range(len(word.type))):
                    position[point] = first + offset
                    point = self._before[point]
            elif event:
                cups.append(event)
        # The cups that reach the target are the parse's open wires.
        inner = sorted((position[a], position[b]) for a, b in cups if b in position)
        return Parse(tuple(words), tuple(inner), cost)

    @cached_property
    def costs(self) -> dict[str, int]:
        """The cost of the best reading for each target that has one, by the target's lemma."""
        return {
            word.lemma: cost + self._tops[point][_BOTTOM]
            for point, cost, word in self._goals
            if word
        }

    def readings(self, target: str | None = None) -> Iterator[Parse]:
        """The reductions, to one target or to any, best first."""
        return self._derive(
            [
                (self.costs[word.lemma], [(_BOTTOM, point)])
                for point, _, word in self._goals
                if word and target in (None, word.lemma)
            ]
        )

    def near(self, gap: float, most: int = 8) -> list[Parse]:
        """The best reading, and up to ``most`` in all that cost at most ``gap`` more."""
        readings = self.readings()
        best = next(readings)
        close = takewhile(lambda parse: parse.cost <= best.cost + gap * COST_UNIT, readings)
        return [best, *islice(close, most - 1)]

    def count(self) -> int:
        """How many reductions there are, without listing them."""
        totals: dict[Item, int] = {}
        goals = [(_BOTTOM, point) for point, _, _ in self._goals]
        pending = list(goals)
        while pending:
            item = pending.pop()
            if item[0] == item[1] or item in totals:
                continue
            ways = [[p for p in parts if p[0] != p[1]] for _, parts, _ in self._ways(item)]
            if missing := [part for parts in ways for part in parts if part not in totals]:
                pending += [item, *missing]
            else:
                totals[item] = sum(prod(totals[part] for part in parts) for parts in ways)
        return sum(totals.get(goal, 1) for goal in goals)

    def closest(self, penalty: dict[int, int]) -> Parse:
        """The partial reduction whose leftover types cost least, by ``penalty`` for each kind."""
        # For each type, the cheapest stack that has it on top: its cost, and the type under it.
        stacks = {_BOTTOM: (0, _BOTTOM)}

        def cheapest(point: int) -> tuple[int, int]:
            return min((stacks[top][0] + cost, top) for top, cost in self._tops[point].items())

        for point, kind in enumerate(self._kind):
            if kind >= 0:
                cost, under = cheapest(self._before[point])
                stacks[point] = (cost + penalty[kind] * COST_UNIT, under)
        cost, top = cheapest(self._end)
        items = [(top, self._end)]
        while top != _BOTTOM:
            items.append((stacks[top][1], self._before[top]))
            top = stacks[top][1]
        return next(self._derive([(cost, items[::-1])]))


def _stacked(items: Any, rest: Any) -> Any:
    """Push items on a linked list, so that the rightmost is taken first."""
    for item in items:
        rest = (item, rest)
    return rest
