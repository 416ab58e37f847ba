"""Compositions: what the abstract Product box does."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cpmsem.diagrams.boxes import BOXES, NEITHER, Box
from cpmsem.errors import OperatorError, UsageError
from cpmsem.operators import Operator
from cpmsem.operators.operator import same_size


@dataclass(frozen=True)
class Composition:
    """A box to stand for Product(state, effect). If ``switched``, the state acts on the effect."""

    name: str
    box: Box
    switched: bool = False

    @property
    def linear(self) -> tuple[int, ...]:
        """The inputs of Product that need not be closed states."""
        return tuple(1 - i if self.switched else i for i in self.box.linear)


COMPOSITIONS = {
    each.name: each
    for each in (
        Composition("meet", BOXES["meet"]),
        Composition("mult", BOXES["mult"]),
        Composition("bmult", BOXES["bmult"]),
        Composition("kmult", BOXES["kmult"]),
        Composition("bmult_switched", BOXES["bmult"], switched=True),
        Composition("kmult_switched", BOXES["kmult"], switched=True),
        Composition("average", BOXES["average"]),
    )
}
CompositionLike = str | Composition | Callable[[Operator, Operator], Any]


# Compared by identity, since a callable object need not be hashable.
@dataclass(frozen=True, eq=False)
class _Checked:
    """A user's product, whose results are checked to be positive and of the right size."""

    function: Callable[[Operator, Operator], Any]

    def __call__(self, state: Operator, effect: Operator) -> Operator:
        result = self.function(state, effect)
        try:
            return same_size(result, state)[0]
        except OperatorError as error:
            raise OperatorError(f"the composition function's result is refused: {error}") from error


def composition_of(choice: CompositionLike) -> Composition:
    """A composition from its name, or from a function of a state and the effect that acts on it.

    >>> composition_of("kmult_switched").box.name
    'kmult'
    """
    if isinstance(choice, Composition):
        return choice
    if callable(choice):
        name = getattr(choice, "__name__", "custom")
        return Composition(name, Box("custom", "f", (NEITHER, NEITHER), _Checked(choice)))
    if isinstance(choice, str) and (name := choice.lower().replace("-", "_")) in COMPOSITIONS:
        return COMPOSITIONS[name]
    raise UsageError(
        f"there is no composition {choice!r}: choose {', '.join(COMPOSITIONS)}, or pass a function."
    )
