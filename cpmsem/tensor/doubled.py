"""Contracting a tangle of tensors or stacks, kets and bras together, so that gradients pass."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from cpmsem.diagrams import BOXES, Tangle
from cpmsem.errors import LimitError
from cpmsem.operators import Operator
from cpmsem.operators.arrays import Stack, alike, identity_like, namespace
from cpmsem.tensor.contraction import wire_sizes
from cpmsem.tensor.schedule import MAX_ENTRIES


def contract_stacks(
    tangle: Tangle, args: Sequence[Any], dims: Mapping[str, int], names: Sequence[str]
) -> Stack:
    """What a Contraction makes of Operators. An argument that is None is the unit."""
    from opt_einsum import contract, contract_path

    given = {i: arg for i, arg in enumerate(args) if arg is not None}
    stacks = dict(zip(given, alike(given.values()), strict=True))
    blanks = [Operator.zero(stacks[i].shape[-1]) if i in stacks else None for i in range(len(args))]
    sizes = wire_sizes(tangle, blanks, dims, names)
    like = next(iter(stacks.values()))
    xp, kind = namespace(like), {"dtype": like.dtype, "device": like.device}
    batch = np.broadcast_shapes(*(tuple(each.shape[:-2]) for each in stacks.values()))
    discarded = {each.wires[0] for each in tangle.operands if each.kind == "discard"}

    def indices(wires: Sequence[int]) -> list[str]:
        # Discarding joins a wire's ket to its bra.
        bras = [f"{'ket' if wire in discarded else 'bra'} {wire}" for wire in wires]
        return [*(f"ket {wire}" for wire in wires), *bras]

    operands: list[Any] = []
    for wire, size in sizes.items():
        operands += xp.ones((size, size), **kind), indices([wire])
    for operand in tangle.operands:
        if operand.kind == "discard" or operand.source not in stacks:
            continue
        stack = stacks[operand.source]
        stack = xp.broadcast_to(stack, (*batch, *stack.shape[-2:]))
        wires = operand.wires
        if operand.kind == "update":
            stack = _superoperator(operand.box, stack)
            order = [*indices(wires[:1]), *indices(wires[1:])]
        else:
            order = indices(wires)
        operands += xp.reshape(stack, (-1, *[sizes[w] for w in wires] * 2)), ["batch", *order]
    # A spider's open legs repeat an index, so each output gets one of its own.
    ends = indices(tangle.outputs)
    outputs = [f"out {number}" for number in range(len(ends))]
    for wire, inner, outer in zip(tangle.outputs * 2, ends, outputs, strict=True):
        operands += xp.eye(sizes[wire], **kind), [inner, outer]
    path, cost = contract_path(*operands, ["batch", *outputs])
    _require_fits(int(cost.largest_intermediate))
    dim = math.prod(sizes[wire] for wire in tangle.outputs)
    return xp.reshape(contract(*operands, ["batch", *outputs], optimize=path), (*batch, dim, dim))


def _superoperator(box: str, effect: Stack) -> Stack:
    """What the box makes of each matrix |i⟩⟨j|."""
    dim, function = effect.shape[-1], BOXES[box].function
    assert function is not None
    _require_fits(math.prod(effect.shape) * dim * dim)
    one = identity_like(effect)
    units = (one[:, None, :, None] * one[None, :, None, :]).reshape(dim * dim, dim, dim)
    return function(units, effect[..., None, :, :])


def _require_fits(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise LimitError(
            f"the contraction needs an array of {entries:,} entries, and the budget is "
            f"{MAX_ENTRIES:,}: use smaller spaces, or fewer sentences at a time."
        )
