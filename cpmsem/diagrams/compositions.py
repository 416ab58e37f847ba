"""Compositions: what the abstract Product box does."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from cpmsem import operators
from cpmsem.diagrams.boxes import BOXES, NEITHER, UP, Box
from cpmsem.errors import OperatorError
from cpmsem.operators import Operator
from cpmsem.operators.arrays import each_matrix, is_stack, one_space
from cpmsem.operators.bilinear import BILINEAR
from cpmsem.operators.operator import same_size
from cpmsem.operators.rules import name_of, named, require_two_arguments

Product = Callable[[Any, Any], Any]


@dataclass(frozen=True, repr=False)
class Composition:
    """A box to stand for Product(state, effect). If ``switched``, the state acts on the effect."""

    name: str
    box: Box
    switched: bool = False

    @classmethod
    def of(
        cls, function: Product, name: str = "", *, monotone: bool = False, linear: bool = False
    ) -> Composition:
        """A function of a state and an effect, with what you know of it, for ``explain`` to use.

        ``monotone`` declares that it keeps the order in both inputs. ``linear`` declares that it
        is completely positive in each, so that it keeps grades too. Neither is checked.

        >>> Composition.of(lambda noun, verb: verb * noun.trace, "scaled", linear=True)
        <Composition scaled>
        """
        require_two_arguments("composition", function, "state, effect")
        name = name or name_of(function)
        polarity = (UP, UP) if monotone or linear else (NEITHER, NEITHER)
        product = _Checked(function)
        return cls(name, Box("custom", name, polarity, product, (0, 1) if linear else ()))

    @property
    def linear(self) -> tuple[int, ...]:
        """The inputs of Product that need not be closed states, since they can be contracted."""
        inputs = self.box.linear if self.box.name in BOXES else ()
        return tuple(1 - i if self.switched else i for i in inputs)

    def __call__(self, state: Any, effect: Any) -> Any:
        assert self.box.function is not None
        return self.box.function(*((effect, state) if self.switched else (state, effect)))

    def __repr__(self) -> str:
        return f"<Composition {self.name}>"


# Compared by identity, since a callable object need not be hashable.
@dataclass(frozen=True, eq=False)
class _Checked:
    """A user's product, whose results are checked to be positive and of the right size."""

    function: Product

    def __call__(self, state: Any, effect: Any) -> Any:
        return apply_checked(self.function, (state, effect), "composition")


def apply_checked(function: Callable[..., Any], states: Sequence[Any], rule: str) -> Any:
    """What a user's rule makes of ``states``, as a value of the same kind and dimension."""

    def checked(fit: Callable[..., list[Any]], *given: Any) -> Any:
        result = function(*given)
        try:
            return fit(result, given[0])[0]
        except OperatorError as error:
            raise OperatorError(f"the {rule} function's result is refused: {error}") from error

    if any(map(is_stack, states)):
        return each_matrix(partial(checked, lambda *pair: one_space(pair)), *one_space(states))
    return checked(same_size, *states)


def _bilinear(function: Callable[..., Operator]) -> Composition:
    name = function.__name__
    return Composition(name, Box(name, name, (UP, UP), function, linear=(0, 1)))


PUBLISHED = (
    Composition("mult", BOXES["mult"]),
    Composition("bmult", BOXES["bmult"]),
    Composition("kmult", BOXES["kmult"]),
    Composition("bmult_switched", BOXES["bmult"], switched=True),
    Composition("kmult_switched", BOXES["kmult"], switched=True),
    Composition("average", BOXES["average"]),
)
COMPOSITIONS = {
    each.name: each
    for each in (Composition("meet", BOXES["meet"]), *PUBLISHED, *map(_bilinear, BILINEAR))
}
CompositionLike = str | Composition | Product


def composition_of(choice: CompositionLike) -> Composition:
    """A composition from its name, or from a function of a state and the effect that acts on it.

    >>> composition_of("kmult_switched").box.name
    'kmult'
    """
    if isinstance(choice, Composition):
        return choice
    if not callable(choice):
        return named("composition", COMPOSITIONS, choice)
    for name, composition in COMPOSITIONS.items():
        if getattr(operators, name) is choice:
            return composition
    return Composition.of(choice)
