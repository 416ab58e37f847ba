"""Contracting a tangle of states, updates and discards."""

from collections.abc import Mapping, Sequence

from cpmsem.diagrams import Tangle
from cpmsem.errors import CompileError
from cpmsem.operators import Operator


def contract(tangle: Tangle, args: Sequence[Operator], dims: Mapping[str, int]) -> Operator:
    """The state that ``tangle`` makes of ``args``. ``dims`` gives each atomic type's dimension."""
    raise CompileError("this diagram is not a tree of boxes.")
