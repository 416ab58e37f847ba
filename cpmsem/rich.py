"""The hook through which values show themselves in Jupyter."""

from importlib import import_module
from typing import Any


class Displayable:
    """Mixin whose rich form is made by :mod:`cpmsem.notebook`.

    The renderer is looked up when a notebook asks, so that programs never load the drawing code.
    """

    __slots__ = ()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, Any]:
        bundle: dict[str, Any] = import_module("cpmsem.notebook").mimebundle(self)
        return bundle
