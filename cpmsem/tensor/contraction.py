"""Contracting a tangle of states, updates and discards.

A state enters as a factor F of FF†, and an update as its Kraus operators. Contracting the kets
alone then gives a factor of the result, with a column for each choice of the inputs' columns.
Where those are too many, the bras are contracted as well. Spiders are only shared indices.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cpmsem.diagrams import BOXES, Operand, Tangle
from cpmsem.errors import CompileError
from cpmsem.operators import Operator
from cpmsem.operators.numerics import Array
from cpmsem.tensor.execution import execute
from cpmsem.tensor.schedule import Indices, Schedule, schedule_of

_CACHED_SCHEDULES = 1024
# Below this many products, looking for a cheaper schedule takes longer than running this one.
_CHEAP = 100_000


class Contraction:
    """A tangle on its arguments, planned but not yet run. An argument that is None is the unit.

    ``dims`` gives each atomic type's dimension, and ``names`` names the arguments in the plan.
    """

    def __init__(
        self,
        tangle: Tangle,
        args: Sequence[Operator | None],
        dims: Mapping[str, int],
        names: Sequence[str],
    ) -> None:
        sizes = wire_sizes(tangle, args, dims, names)
        self._dim = math.prod(sizes[wire] for wire in tangle.outputs)
        self._operands: list[tuple[Operand, Operator, int]] = []
        tensors: list[tuple[str, tuple[int, ...], int]] = []
        linear = [operand for operand in tangle.operands if operand.kind != "discard"]
        # A wire that meets no tensor is a bare spider, which is the unit.
        bare = sizes.keys() - {wire for operand in linear for wire in operand.wires}
        for operand in (*linear, *(Operand("state", (wire,)) for wire in sorted(bare))):
            arg = args[operand.source] if operand.source >= 0 else None
            name = "unit" if arg is None else names[operand.source]
            arg = unit(sizes[operand.wires[0]]) if arg is None else arg
            self._operands.append((operand, arg, width := _width(operand, arg)))
            tensors.append((name, operand.wires, width))
        discarded = frozenset(o.wires[0] for o in tangle.operands if o.kind == "discard")
        outline = _Outline(tuple(tensors), tangle.outputs, discarded, tuple(sizes.items()))
        self.schedule = _cheapest(outline, self._dim)

    def run(self) -> Operator:
        """The state that the tangle makes."""
        self.schedule.require_fits()
        arrays = [_ket_half(*each) for each in self._operands]
        if self.schedule.doubled:
            arrays = arrays + [array.conj() for array in arrays]
        return execute(self.schedule, arrays, self._dim, [arg for _, arg, _ in self._operands])


def unit(dim: int) -> Operator:
    """The doubled spider's unit, whose entries are all 1."""
    return Operator.pure(np.ones(dim))


def _width(operand: Operand, arg: Operator) -> int:
    """At most how many columns or Kraus operators an operand has, found without making them."""
    values, _, rest = spectrum = arg.spectrum
    if operand.kind == "state":
        return max(1, int(np.count_nonzero(values)) + (spectrum.spare if rest else 0))
    # KMult has a Kraus operator for each eigenvalue, and BMult has only one.
    return max(1, len({*values, rest} - {0})) if operand.box == "kmult" else 1


def _ket_half(operand: Operand, arg: Operator, width: int) -> Array:
    """An operand as an array: its wires, then an axis for its columns or Kraus operators."""
    kraus = BOXES[operand.box].kraus if operand.kind == "update" else None
    array = arg.factor if kraus is None else kraus(arg).T.reshape(arg.dim**2, -1)
    return (
        array if array.shape[1] == width else np.pad(array, ((0, 0), (0, width - array.shape[1])))
    )


class _Outline(NamedTuple):
    """All that a schedule depends on. A tensor is its name, its wires and its count of columns."""

    tensors: tuple[tuple[str, tuple[int, ...], int], ...]
    outputs: tuple[int, ...]
    discarded: frozenset[int]
    sizes: tuple[tuple[int, int], ...]


@lru_cache(_CACHED_SCHEDULES)
def _cheapest(outline: _Outline, dim: int) -> Schedule:
    def cost(schedule: Schedule) -> tuple[bool, int]:
        # A factor with as many columns as rows has still to be multiplied out.
        wide = not schedule.doubled and schedule.result_entries >= dim * dim
        finishing = schedule.result_entries * dim if wide else 0
        return not schedule.fits, schedule.multiplications + finishing

    single = _schedule(outline, doubled=False)
    if single.result_entries == dim or cost(single) < (False, _CHEAP):
        return single
    return min(single, _schedule(outline, doubled=True), key=cost)


def _schedule(outline: _Outline, doubled: bool) -> Schedule:
    tensors, outputs, discarded, dims = outline

    def kets(wires: Sequence[int]) -> Indices:
        return tuple(f"ket {wire}" for wire in wires)

    def bras(wires: Sequence[int]) -> Indices:
        # Discarding joins a wire's ket to its bra.
        return tuple(f"{'ket' if wire in discarded else 'bra'} {wire}" for wire in wires)

    columns = {f"column {number}": width for number, (_, _, width) in enumerate(tensors)}
    sizes = {f"{half} {wire}": size for wire, size in dims for half in ("ket", "bra")}
    sizes |= columns
    named = list(zip(tensors, columns, strict=True))
    ket_half = [(name, (*kets(wires), column)) for (name, wires, _), column in named]
    if not doubled:
        return schedule_of(
            ket_half, (*kets((*outputs, *sorted(discarded))), *columns), sizes, False
        )
    bra_half = [(f"{name}†", (*bras(wires), column)) for (name, wires, _), column in named]
    return schedule_of(ket_half + bra_half, kets(outputs) + bras(outputs), sizes, True)


def wire_sizes(
    tangle: Tangle, args: Sequence[Operator | None], dims: Mapping[str, int], names: Sequence[str]
) -> dict[int, int]:
    """Each wire's dimension, from its type or else from the operators that it meets."""
    for _, base in tangle.bases:
        if base and base not in dims:
            raise CompileError(f'the type "{base}" has no space; the types are {", ".join(dims)}.')
    sizes = {wire: dims[base] for wire, base in tangle.bases if base}
    claims: list[tuple[Operand, tuple[int, ...], int]] = []
    for operand in tangle.operands:
        if operand.kind == "discard" or (arg := args[operand.source]) is None:
            continue
        # An operator on several wires may know the dimension of each.
        known = getattr(arg.space, "sizes", ())
        if operand.kind == "update":
            known = (arg.dim, arg.dim)
        if len(known) == len(operand.wires):
            claims += ((operand, (w,), size) for w, size in zip(operand.wires, known, strict=True))
        else:
            claims.append((operand, operand.wires, arg.dim))
    # A size that is found may settle another, so this goes on until nothing is learned.
    known_before = -1
    while known_before < len(sizes):
        known_before = len(sizes)
        for _, wires, dim in claims:
            if len(unknown := [wire for wire in wires if wire not in sizes]) == 1:
                others = math.prod(sizes.get(wire, 1) for wire in wires)
                sizes[unknown[0]] = max(1, dim // others)
    for wire, _ in tangle.bases:
        if wire not in sizes and len(set(dims.values())) != 1:
            raise CompileError("a wire has no type, and meets nothing that gives its dimension.")
        sizes.setdefault(wire, min(dims.values(), default=1))
    for operand, wires, dim in claims:
        if math.prod(sizes[wire] for wire in wires) != dim:
            raise CompileError(
                f"{names[operand.source]} has dimension {dim}, but it is put on wires of dimension "
                f"{'×'.join(str(sizes[wire]) for wire in wires)}."
            )
    return sizes
