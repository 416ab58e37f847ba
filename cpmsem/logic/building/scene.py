"""What is still pending while the builder walks down to a predicate."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from cpmsem.diagrams import Polarity, Term
from cpmsem.logic.graph import Concept, Region


class Outside(NamedTuple):
    """The region in which a clause stands, and the last referent that was made before it."""

    region: Region
    last_referent: int


class Scene(NamedTuple):
    """What the boxes further out have still to say, on the way down to a predicate."""

    # Empty for the tense that the grammar leaves unmarked.
    tense: str = ""
    gap: int | None = None
    # The noun by which a relative adjective is measured.
    standard: Concept | None = None
    tensed: bool = False
    aspect: str = ""
    open_role: str = "subject"
    particle: str = ""
    arguments: tuple[tuple[str, Term], ...] = ()
    adjuncts: tuple[tuple[str, Term], ...] = ()
    # Whether the predicate modifies the noun that is its standard.
    attributive: bool = False
    # What an adjective is limited to, as "bad" is by "at" in "bad at chess".
    respect: Concept | None = None
    # The direction of an object that the wiring says need not exist.
    intension: Polarity | None = None
    # Whether the clause's own negations deny the predicate.
    denied: bool = False
    # Where the predicate's presuppositions go, past those negations.
    outside: Outside | None = None
    # Says more of the predicate's event: that it is seen, or comes before another.
    relate: Callable[[int, Region], None] | None = None

    def fresh(self, standard: Concept | None = None) -> Scene:
        """The scene for a part of the phrase, to which nothing pending applies."""
        return Scene(self.tense, self.gap, standard)
