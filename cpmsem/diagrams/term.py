"""The normal form of a network: a tree of boxes, each on closed states."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple


class Operand(NamedTuple):
    """One tensor of a tangle.

    A ``state`` is argument ``source`` of the term, spread over ``wires``. An ``update`` is the map
    from ``wires[0]`` to ``wires[1]`` that ``box`` makes of that argument. A ``discard`` traces out.
    """

    kind: Literal["state", "update", "discard"]
    wires: tuple[int, ...]
    source: int = -1
    box: str = ""


class Tangle(NamedTuple):
    """A linear network that is no tree. A wire with other than two ends is a spider.

    ``bases`` has every wire, with its atomic type or ``""``.
    """

    operands: tuple[Operand, ...]
    outputs: tuple[int, ...]
    bases: tuple[tuple[int, str], ...]


class Term(NamedTuple):
    """A box on closed states. ``word`` and ``labels`` are as in a Node.

    The box ``contract`` stands for a ``tangle`` of its arguments.
    """

    box: str
    args: tuple[Term, ...] = ()
    labels: tuple[str, ...] = ()
    word: int = 0
    tangle: Tangle | None = None

    @property
    def role(self) -> str:
        """The first label, if there is one."""
        return self.labels[0] if self.labels else ""

    def walk(self) -> Iterator[Term]:
        """This term and all that are inside it, outermost first."""
        pending = [self]
        while pending:
            yield (term := pending.pop())
            pending += reversed(term.args)
