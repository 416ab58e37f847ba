"""A bubble for pregroup diagrams, on which DisCoPy 1.2's own ``bubble`` method fails."""

from typing import Any

from discopy import frobenius
from discopy.grammar import pregroup


class Bubble(frobenius.Bubble, pregroup.Box):
    """A ring round a pregroup diagram."""


def bubble_round(diagram: Any) -> Any:
    factory = Bubble if isinstance(diagram, pregroup.Diagram) else frobenius.Bubble
    return factory(diagram, drawing_name="¬")
