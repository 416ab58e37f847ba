"""Negations: what the Not box does."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from cpmsem import operators
from cpmsem.diagrams.boxes import BOXES, DOWN, NEITHER, Box, Polarity
from cpmsem.diagrams.compositions import apply_checked
from cpmsem.grammar import Word
from cpmsem.operators.rules import name_of, named, require_two_arguments


@dataclass(frozen=True, eq=False)
class Negation:
    """A function to stand for Not. It is "antitone" if it reverses the order.

    One that ``reads_word`` takes the negated Word too, or None for a phrase.
    """

    name: str
    function: Callable[..., Any]
    polarity: Polarity = NEITHER
    reads_word: bool = False

    @property
    def box(self) -> Box:
        """Not's row in the table of boxes, under this negation."""
        return replace(BOXES["not"], polarity=(self.polarity,), function=self.__call__)

    def __call__(self, state: Any, word: Word | None = None) -> Any:
        if not self.reads_word:
            return self.function(state)
        return apply_checked(lambda one: self.function(one, word), [state], "negation")

    def __repr__(self) -> str:
        return f"<Negation {self.name}>"


SUBTRACTION = Negation("subtraction", operators.negate, DOWN)
# A model gives this one its own words. With none to read, it is subtraction.
CONVERSATIONAL = Negation("conversational", operators.negate)
NEGATIONS = {
    each.name: each
    for each in (
        SUBTRACTION,
        Negation("support", operators.support_inverse),
        Negation("kernel", operators.kernel, DOWN),
        Negation("inverse", operators.inverse_negation),
        CONVERSATIONAL,
    )
}
NegationLike = str | Negation | Callable[..., Any]


def negation_of(choice: NegationLike) -> Negation:
    """A negation from its name, or from a function of a state and the word that it belongs to.

    >>> negation_of("kernel").polarity, negation_of(lambda state, word: state).polarity
    ('antitone', 'neither')
    """
    if isinstance(choice, Negation):
        return choice
    if not callable(choice):
        return named("negation", NEGATIONS, choice)
    for negation in NEGATIONS.values():
        if negation.function is choice:
            return negation
    require_two_arguments("negation", choice, "state, word")
    return Negation(name_of(choice), choice, reads_word=True)
