"""Agreement, as a preference: a reading pays for each pair of words that clash."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cpmsem.grammar.entries import Word
from cpmsem.grammar.lattice import COST_UNIT
from cpmsem.grammar.parse import Parse
from cpmsem.grammar.tokens import key

# So many readings at most are held back while a cheaper one is looked for.
_MOST_WAITING = 48


@dataclass(frozen=True)
class Clash:
    """One of ``words`` pays ``cost`` if the phrase on its ``port`` is headed by one of ``heads``.

    Both hold spellings, names of classes and inflections, such as ``n.plural``. A word that has one
    of the ports ``through`` is not the head of its phrase: that is found on the port.
    """

    port: str
    words: frozenset[str]
    heads: frozenset[str]
    through: tuple[str, ...]
    cost: int


def clashes(parse: Parse, rules: Sequence[Clash]) -> list[tuple[int, int]]:
    """The position and the cost of each word that clashes with its argument."""
    found = []
    for position, word in enumerate(parse.words):
        for rule in rules:
            if rule.port in word.entry.ports and _is_among(word, rule.words):
                head = _head(parse, position, rule)
                if head and _is_among(head, rule.heads):
                    found.append((position, rule.cost))
    return found


def with_agreement(readings: Iterator[Parse], rules: Sequence[Clash]) -> Iterator[Parse]:
    """Readings that come cheapest first, in their order once they have paid for their clashes."""
    waiting: list[tuple[int, int, Parse]] = []
    for number, parse in enumerate(readings):
        while waiting and (waiting[0][0] <= parse.cost or len(waiting) > _MOST_WAITING):
            yield heapq.heappop(waiting)[2]
        if extra := sum(cost for _, cost in clashes(parse, rules)):
            dearer = replace(parse, cost=parse.cost + extra * COST_UNIT)
            heapq.heappush(waiting, (dearer.cost, number, dearer))
        else:
            yield parse
    yield from (parse for _, _, parse in sorted(waiting))


def _is_among(word: Word, marks: frozenset[str]) -> bool:
    return f"{word.pos}.{word.form}" in marks or key(word.text) in marks or word.entry.name in marks


def _head(parse: Parse, position: int, rule: Clash) -> Word | None:
    port = rule.port
    # A word may offer its own head to its argument, so the way can be a circle.
    for _ in parse.words:
        if (supplier := parse.supplier(position, port)) is None:
            break
        position, word = supplier, parse.words[supplier]
        onward = [each for each in rule.through if each in word.entry.ports]
        if not onward or key(word.text) in rule.heads:
            return word
        port = onward[0]
    return None
