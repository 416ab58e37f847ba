"""The other readings of a text: all of them in order, and the few that are nearly as likely."""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import count
from typing import TYPE_CHECKING, TypeVar

from cpmsem.discourse import may_have_near_order
from cpmsem.errors import CpmsemError
from cpmsem.grammar import COST_UNIT
from cpmsem.model.readings import meaning

if TYPE_CHECKING:
    from cpmsem.model.sentence import Sentence

# A parse that costs at most this much more than the best is about as likely.
NEAR_PARSE = 3
MAX_RIVALS = 3

Key = TypeVar("Key")
Value = TypeVar("Value")


def best_first(parses: Iterator[Sentence], gap: float | None) -> Iterator[Sentence]:
    """Every choice of antecedents and scopes for each of ``parses``, which come cheapest first.

    This is Lawler's method. A reading's successors each take the next option at one decision, no
    earlier than the last that it changed, so every reading is reached once.
    """
    first = next(parses)
    limit = float("inf") if gap is None else first.cost + gap * COST_UNIT
    order = count()
    agenda: list[tuple[int, int, Sentence, int]] = [(first.cost, next(order), first, 0)]
    while agenda and agenda[0][0] <= limit:
        cost, _, reading, start = heapq.heappop(agenda)
        yield reading.revised(is_chosen=True)
        if not reading.choices and (following := next(parses, None)):
            heapq.heappush(agenda, (following.cost, next(order), following, 0))
        try:
            decisions = reading.interpretation.decisions
        except CpmsemError:
            continue
        for index, decision in enumerate(decisions[start:], start):
            for option in decision.options[decision.taken + 1 :][:1]:
                successor = reading.revised(choices={**reading.choices, decision.site: option.name})
                extra = (option.cost - decision.option.cost) * COST_UNIT
                heapq.heappush(agenda, (cost + extra, next(order), successor, index))


def near_choices(sentence: Sentence) -> list[Sentence]:
    """Readings of the same parse that take other antecedents, about as good as the best."""
    if sentence.is_plain and not any(may_have_near_order(u.tree) for u in sentence.utterances):
        return []
    doubts = {
        decision.site: [option.name for option in decision.near]
        for decision in sentence.interpretation.decisions
        if decision.site not in sentence.choices and decision.near
    }
    return [sentence.revised(choices={**sentence.choices, **each}) for each in covering(doubts)]


def near_parses(sentence: Sentence) -> list[Sentence]:
    """Parses of the same kind, about as good as the best, that mean something else."""
    others = [p for p in sentence.parses(NEAR_PARSE) if p.parse != sentence.parse]
    distinct: dict[Hashable, Sentence] = {}
    for other in others:
        if other.type == sentence.type and compiles(other):
            distinct.setdefault(meaning(other), other)
    if distinct:
        distinct.pop(meaning(sentence), None)
    return [*distinct.values()][:MAX_RIVALS]


def covering(doubts: Mapping[Key, Sequence[Value]]) -> list[dict[Key, Value]]:
    """A few ways to settle some doubts otherwise, which between them try every alternative.

    While the alternatives are few, each is also tried on its own.
    """
    singly = [{key: value} for key, values in doubts.items() for value in values]
    depth = min(MAX_RIVALS, max(map(len, doubts.values()), default=0))
    together = [{k: values[i] for k, values in doubts.items() if values[i:]} for i in range(depth)]
    if len(singly) > MAX_RIVALS:
        return together
    return singly + [each for each in together if each not in singly]


def compiles(reading: Sentence) -> bool:
    """Whether a reading has a meaning under its model."""
    try:
        reading.model.semantics.check(reading)
    except CpmsemError:
        return False
    return True
