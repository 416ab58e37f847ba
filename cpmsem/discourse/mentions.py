"""Mentions of discourse referents, and the regions from which they can be reached."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from cpmsem.discourse.agreement import PLURAL, Agreement
from cpmsem.discourse.nodes import Node


class Kind(Enum):
    # A name or a definite, which can be reached from anywhere.
    DEFINITE = auto()
    # An indefinite, which can be reached until its region ends.
    INDEFINITE = auto()
    # A quantifier, which binds within its scope and afterwards leaves the set that it spoke of.
    QUANTIFIER = auto()
    # Several noun phrases together.
    GROUP = auto()


@dataclass(eq=False)
class Region:
    """A box of discourse representation theory: a negation, a disjunct or a quantifier's scope."""

    is_open: bool = True
    # Whether the next sentence goes on inside it.
    is_resumed: bool = False


class Parallel(NamedTuple):
    """The subject of an ellipsis's ``source``, its own ``subject``, and its word's position."""

    source: Mention | None
    subject: Mention | None
    word: int


class Place(NamedTuple):
    """Where in its sentence a phrase stands.

    ``commanders`` are the subjects and the modified nouns round it, innermost last. ``arguments``
    are the noun phrases of its own predicate so far. ``claim`` is the least part of the sentence
    in which a quantifier here takes scope, and ``tense`` is the tense box above that part.
    """

    claim: Node
    subject: Mention | None = None
    commanders: tuple[Mention, ...] = ()
    arguments: list[Mention] | None = None
    tense: Node | None = None
    # How many clauses and noun phrases it lies within.
    depth: int = 0
    # The ellipsis whose copy it lies within.
    parallel: Parallel | None = None


class Predicate(NamedTuple):
    """A verb phrase that has been said of a ``subject``, and the adverbials of its clause."""

    node: Node
    adjuncts: Sequence[Node]
    subject: Mention | None
    sentence: int
    depth: int
    # The region round its clause. Once that has ended, the clause was only supposed.
    region: Region
    # The word whose tense and modality are the clause's own.
    finite: int = -1


@dataclass(eq=False)
class Mention:
    """A noun phrase. A pronoun, or a name that is used again, is the ``same`` as an earlier one."""

    node: Node
    kind: Kind
    agreement: Agreement
    sentence: int
    place: Place
    # The region round the phrase and, for a quantifier, the one that it opens.
    region: Region
    scope: Region | None = None
    same: Mention | None = None
    members: list[Mention] = field(default_factory=list)
    is_subject: bool = False
    is_prominent: bool = False
    # Whether it is a pronoun that takes each member of a plural subject in turn.
    is_bound: bool = False
    # False while the phrase's own modifiers are being read.
    is_complete: bool = True

    @property
    def referent(self) -> Mention:
        """The mention that brought in what this one refers to."""
        return self.same or self

    @property
    def is_plural(self) -> bool:
        return self.agreement.get(PLURAL) == 0

    @property
    def is_fixed(self) -> bool:
        """Whether it is the same individual, or the same group, wherever it is spoken of."""
        return self.referent.kind is Kind.DEFINITE and not self.is_bound

    @property
    def binds(self) -> bool:
        """Whether it is a quantifier whose scope has not ended."""
        return self.scope is not None and self.scope.is_open

    @property
    def is_accessible(self) -> bool:
        if self.kind is Kind.GROUP:
            return all(member.referent.is_accessible for member in self.members)
        return self.kind is Kind.DEFINITE or self.region.is_open or self.binds
