"""A chart parser for pregroups: cubic in the sentence's length, with every reduction kept.

Reading a simple type either pushes it on a stack or closes the type on top with a cup. The chart
holds all stacks at once. For each point in the lattice it maps every type that can be on top to
the least cost of reducing what came after that type; what may lie under a type is the chart's
entry for the point before it. Readings are drawn from the chart on demand, cheapest first.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from itertools import count
from math import inf, prod
from operator import itemgetter
from typing import Any

from cpmsem.errors import LimitError
from cpmsem.grammar.entries import Word
from cpmsem.grammar.lattice import COST_UNIT, EDGE, Contractions, Lattice, Options
from cpmsem.grammar.lookahead import Ahead, look_ahead
from cpmsem.grammar.parse import Parse

MAX_PARSE_STEPS = 12_000_000
_BOTTOM = 0

# (top, point): all that lies between the type ``top`` and ``point`` reduces to nothing.
Item = tuple[int, int]
# A word read, a cup made, or nothing.
Event = tuple[int, Word] | tuple[int, int] | None
# The point just after a word, its cost, and the word. Without a word, no silent word was read.
Arrival = tuple[int, float, Word | None]


class Forest:
    """Every reduction of ``lattice`` to one of its targets."""

    def __init__(
        self, lattice: Lattice, contractions: Contractions, ahead: Sequence[Ahead] | None = None
    ) -> None:
        self._closes, self._rates = contractions.closes, contractions.rates
        # A point is a boundary between words, or the place just after one simple type.
        self._tops: list[dict[int, float]] = [{_BOTTOM: 0}]
        self._kind, self._before, self._token = [EDGE], [-1], [0]
        self._arrivals: dict[int, list[Arrival]] = {}
        self._steps, self._length = 0, len(lattice.spoken)
        ahead = ahead or look_ahead(lattice, contractions)
        arriving: list[list[Arrival]] = [[] for _ in ahead]
        point = _BOTTOM
        for token, (closable, silent, on_top, on_top_then) in enumerate(ahead):
            if token:
                point = self._boundary(arriving[token], on_top)
            if silent and (ends := self._read(silent, point, token, closable)):
                point = self._boundary([(point, 0, None), *ends], on_top_then)
            for options in lattice.spoken[token] if token < self._length else ():
                end = token + options.length
                arriving[end] += self._read(options, point, token, ahead[end][0])
        self._end = point
        self._goals = [
            (cost + self._tops[end][_BOTTOM], end, word.lemma)
            for end, cost, word in self._read(lattice.targets, point, self._length, 0)
            if word and _BOTTOM in self._tops[end]
        ]

    @property
    def targets(self) -> list[str]:
        """The targets that the lattice reduces to."""
        return [target for _, _, target in self._goals]

    def _read(self, options: Options, start: int, token: int, closable: int) -> list[Arrival]:
        tops, kinds, before, tokens = self._tops, self._kind, self._before, self._token
        if not tops[start]:
            return []
        _, trie, words, costs = options
        # The target's cup is free, or it would undo the preference for short cups.
        points, inside = [start], token < self._length
        closable |= trie.inner
        steps = self._steps
        for parent, kind in zip(trie.parents, trie.kinds, strict=True):
            previous = points[parent]
            if previous < 0:
                points.append(-1)
                continue
            closes = self._closes[kind]
            reached: dict[int, float] = {}
            for top, cost in tops[previous].items():
                if kinds[top] in closes:
                    cost += inside and self._rates[kind] * (token - tokens[top])
                    under = tops[before[top]]
                    steps += len(under)
                    for lower, rest in under.items():
                        if lower not in reached or cost + rest < reached[lower]:
                            reached[lower] = cost + rest
            if closable >> kind & 1:
                reached[len(tops)] = 0
            elif not reached:
                points.append(-1)
                continue
            points.append(len(tops))
            tops.append(reached)
            kinds.append(kind)
            before.append(previous)
            tokens.append(token)
        self._steps = steps
        if steps > MAX_PARSE_STEPS:
            raise LimitError(
                f"the sentence is too long and ambiguous to parse in {MAX_PARSE_STEPS:,} steps; "
                "split it into shorter ones."
            )
        return [
            (points[node], costs[i], words[i])
            for i, node in enumerate(trie.ends)
            if points[node] >= 0
        ]

    def _boundary(self, arrivals: list[Arrival], on_top: int) -> int:
        merged: dict[int, float] = {}
        kinds, tops = self._kind, self._tops
        for source, cost, _ in arrivals:
            for top, rest in tops[source].items():
                if top in merged:
                    if cost + rest < merged[top]:
                        merged[top] = cost + rest
                elif on_top >> kinds[top] & 1:
                    merged[top] = cost + rest
        self._arrivals[len(tops)] = arrivals
        tops.append(merged)
        kinds.append(EDGE)
        self._before.append(-1)
        self._token.append(-1)
        return len(tops) - 1

    def _ways(self, top: int, point: int) -> list[tuple[float, tuple[Item, ...], Event]]:
        """Each last step that can end an item: the least cost that way, and what is left."""
        tops = self._tops
        ways: list[tuple[float, tuple[Item, ...], Event]] = []
        if point in self._arrivals:
            for source, cost, word in self._arrivals[point]:
                if top in tops[source]:
                    ways.append(
                        (cost + tops[source][top], ((top, source),), word and (source, word))
                    )
            return ways
        previous, kind, token = self._before[point], self._kind[point], self._token[point]
        closes = self._closes[kind]
        rate = token < self._length and self._rates[kind]
        for left, inner in tops[previous].items():
            if self._kind[left] in closes and top in tops[outside := self._before[left]]:
                cost = inner + tops[outside][top] + rate * (token - self._token[left])
                ways.append((cost, ((top, outside), (left, previous)), (left, point)))
        return ways

    def _derive(
        self, starts: list[tuple[float, list[Item], str]], limit: float = inf
    ) -> Iterator[Parse]:
        # The chart gives the exact cost of finishing a derivation, so this search never strays.
        # The newest entry wins ties: equally cheap readings are then finished one at a time.
        newest = count(0, -1)
        agenda: list[tuple[float, int, Any, Any, str]] = []
        for cost, items, target in reversed(starts):
            if cost <= limit:
                heapq.heappush(agenda, (cost, next(newest), _stacked(items, None), None, target))
        while agenda:
            cost, _, pending, events, target = heapq.heappop(agenda)
            while pending:
                (top, point), pending = pending
                if top == point:
                    continue
                ways = self._ways(top, point)
                if len(ways) > 1:
                    ways.sort(key=itemgetter(0))
                    for way_cost, parts, event in reversed(ways[1:]):
                        if (total := cost + way_cost - ways[0][0]) <= limit:
                            rest, more = _stacked(parts, pending), (event, events)
                            heapq.heappush(agenda, (total, next(newest), rest, more, target))
                _, parts, event = ways[0]
                for item in parts:
                    pending = (item, pending)
                events = (event, events)
            yield self._assemble(events, cost, target)

    def _assemble(self, events: Any, cost: float, target: str) -> Parse:
        words: list[Word] = []
        cups = []
        position: dict[int, int] = {}
        while events:
            event, events = events
            if event and isinstance(event[1], Word):
                point, word = event
                words.append(word)
                first = len(position)
                for offset in reversed(range(len(word.entry.type))):
                    position[point] = first + offset
                    point = self._before[point]
            elif event:
                cups.append(event)
        # The cups that reach the target are the parse's open wires.
        inner = sorted((position[a], position[b]) for a, b in cups if b in position)
        return Parse(tuple(words), tuple(inner), round(cost), target)

    def readings(self, target: str | None = None, limit: float = inf) -> Iterator[Parse]:
        """The reductions, to one target or to any, cheapest first and up to a cost."""
        goals = [goal for goal in self._goals if target in (None, goal[2])]
        return self._derive([(cost, [(_BOTTOM, end)], name) for cost, end, name in goals], limit)

    def count(self) -> int:
        """How many reductions there are, without listing them."""
        totals: dict[Item, int] = {}
        goals = [(_BOTTOM, point) for _, point, _ in self._goals]
        pending = list(goals)
        while pending:
            item = pending.pop()
            if item[0] == item[1] or item in totals:
                continue
            ways = [[p for p in parts if p[0] != p[1]] for _, parts, _ in self._ways(*item)]
            if missing := [part for parts in ways for part in parts if part not in totals]:
                pending += [item, *missing]
            else:
                totals[item] = sum(prod(totals[part] for part in parts) for parts in ways)
        return sum(totals.get(goal, 1) for goal in goals)

    def closest(self, penalty: dict[int, int]) -> Parse:
        """The partial reduction whose leftover types cost least, by ``penalty`` for each kind."""
        # For each type, the cheapest stack that has it on top: its cost, and the type under it.
        stacks: dict[int, tuple[float, int]] = {_BOTTOM: (0, _BOTTOM)}

        def cheapest(point: int) -> tuple[float, int]:
            return min((stacks[top][0] + cost, top) for top, cost in self._tops[point].items())

        for point, kind in enumerate(self._kind):
            if kind != EDGE:
                cost, under = cheapest(self._before[point])
                stacks[point] = (cost + penalty[kind] * COST_UNIT, under)
        cost, top = cheapest(self._end)
        items = [(top, self._end)]
        while top != _BOTTOM:
            items.append((stacks[top][1], self._before[top]))
            top = stacks[top][1]
        return next(self._derive([(cost, items[::-1], "")]))


def _stacked(items: Any, rest: Any) -> Any:
    """Push items on a linked list, so that the rightmost is taken first."""
    for item in items:
        rest = (item, rest)
    return rest
