"""The hook through which values show themselves in Jupyter.

Cards know every kind of value, so they lie above them all and no value may import them. The
package's ``__init__``, which lies above both, hands them in.
"""

from collections.abc import Callable
from typing import Any, ClassVar

Bundle = dict[str, Any]


class Displayable:
    """Mixin for a value that has a card in :mod:`cpmsem.cards`."""

    __slots__ = ()
    _render: ClassVar[Callable[[object], Bundle]]

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Bundle:
        return Displayable._render(self)


def show_with(render: Callable[[object], Bundle]) -> None:
    """Set the function that gives any Displayable's card, by MIME type."""
    Displayable._render = render
