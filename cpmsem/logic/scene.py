"""What is still pending while the builder walks down to a predicate."""

from __future__ import annotations

from typing import NamedTuple

from cpmsem.diagrams import Term
from cpmsem.logic.graph import Concept


class Scene(NamedTuple):
    """What the boxes further out have still to say, on the way down to a predicate."""

    tense: str = "present"
    gap: int | None = None
    standard: Concept | None = None
    tensed: bool = False
    open_role: str = "subject"
    particle: str = ""
    arguments: tuple[tuple[str, Term], ...] = ()
    adjuncts: tuple[tuple[str, Term], ...] = ()

    def fresh(self, standard: Concept | None = None) -> Scene:
        """The scene for a part of the phrase, to which nothing pending applies."""
        return Scene(self.tense, self.gap, standard)
