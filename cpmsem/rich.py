"""The hook through which values show themselves in Jupyter.

Cards know every kind of value, so they lie above them all and no value may import them. The
package's ``__init__``, which lies above both, hands them in.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeVar

Bundle = dict[str, Any]
Value = TypeVar("Value")


class Displayable:
    """Mixin for a value that has a card in :mod:`cpmsem.cards`."""

    __slots__ = ()
    _render: ClassVar[Callable[[object], Bundle]]

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Bundle:
        return Displayable._render(self)


@dataclass(frozen=True)
class Foreign(Displayable):
    """A value of another library's class, with the kind of card that it gets."""

    value: Any
    kind: Literal["formula", "countermodel"]


def with_card(value: Value, kind: Literal["formula", "countermodel"]) -> Value:
    """The same object, which from now on shows itself in Jupyter. Its class is left alone."""
    vars(value)["_repr_mimebundle_"] = Foreign(value, kind)._repr_mimebundle_
    return value


def show_with(render: Callable[[object], Bundle]) -> None:
    """Set the function that gives any Displayable's card, by MIME type."""
    Displayable._render = render
