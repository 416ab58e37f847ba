"""The record of a derivation: each step, with what it rests on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from cpmsem.logic.facts import Binding, Placed
from cpmsem.logic.graph import Concept, Region


class Reason(Enum):
    # What a search starts from.
    PREMISE = auto()
    HYPOTHESIS = auto()
    DENIAL = auto()  # of the hypothesis
    DEFINITE = auto()  # what a text takes for granted
    GRANTED = auto()  # a name or a definite that only the hypothesis has
    POSTULATE = auto()
    NONEMPTY = auto()
    ONE_SCENE = auto()
    # What it adds.
    INSTANCE = auto()  # of a universal or a conditional
    CASE = auto()
    SUPPOSITION = auto()
    IDENTITY = auto()  # what holds of one individual holds of it under another description
    INCLUSION = auto()  # one labelled region gives another
    COUNT = auto()
    MAJORITY = auto()
    # How a branch closes.
    CLASH = auto()  # what a Not denies is the case
    EXCLUSION = auto()
    NAMES = auto()
    CASES = auto()


class Met(NamedTuple):
    """A block that a claim asked for, with the words that gave it: (had, wanted) for each."""

    placed: Placed
    words: tuple[tuple[Concept, Concept], ...]


class Step:
    """One step. It may assert a ``region``, whose referents ``binding`` makes individuals of.

    ``depends`` has one bit for each open case or supposition that the step rests on. ``number``
    says which sentence of a text it is.
    """

    __slots__ = ("binding", "depends", "met", "number", "reason", "region", "uses")

    def __init__(
        self,
        reason: Reason,
        support: Iterable[Step | Met] = (),
        opens: int = 0,
        closes: int = 0,
        number: int = 0,
    ) -> None:
        self.reason, self.number = reason, number
        self.uses: list[Step] = []
        self.met: list[Met] = []
        self.region: Region | None = None
        self.binding: Binding = {}
        self.depends = opens
        self.rest_on(support)
        self.depends &= ~closes

    def rest_on(self, support: Iterable[Step | Met]) -> None:
        for each in support:
            if isinstance(each, Step):
                self.uses.append(each)
                self.depends |= each.depends
            else:
                self.met.append(each)

    def walk(
        self, uses_of: Callable[[Step], Iterable[Step]] = attrgetter("uses")
    ) -> Iterator[Step]:
        """This step and all that it rests on, each once, and each after those that it uses."""
        seen = {self}
        pending = [(self, iter(uses_of(self)))]
        while pending:
            step, uses = pending[-1]
            if (used := next((each for each in uses if each not in seen), None)) is None:
                pending.pop()
                yield step
            else:
                seen.add(used)
                pending.append((used, iter(uses_of(used))))


# The steps and the blocks that a match used.
Support = tuple[Step | Met, ...]
