"""Running a schedule, and keeping track of the scale and the rounding of what it makes."""

from __future__ import annotations

import math
import sys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cpmsem.operators import Operator
from cpmsem.operators.forms import Dense, Form, LowRank
from cpmsem.operators.measured import Measured, out_of_range
from cpmsem.operators.numerics import Array, dagger, frobenius, tau
from cpmsem.operators.operator import wrap
from cpmsem.tensor.schedule import Indices, Schedule


class _Tensor(NamedTuple):
    array: Array
    indices: Indices
    norm: float
    halves: frozenset[str]


def execute(
    schedule: Schedule, arrays: Sequence[Array], dim: int, sources: Sequence[Operator]
) -> Operator:
    """The operator of dimension ``dim`` that a schedule makes of ``arrays``.

    It is as exact as the ``sources`` of those arrays were, less what cancels in the worst step.
    """
    from opt_einsum import contract

    noise = max(_noise(source) for source in sources)
    live: dict[int, _Tensor] = {}
    # Every array is kept near norm 1 by a power of two, so that a long sentence cannot underflow.
    exponent, precision = 0, 0.0
    for number, (array, indices) in enumerate(zip(arrays, schedule.inputs, strict=True)):
        norm, shift = math.frexp(frobenius(array))
        array = array.reshape([schedule.sizes[index] for index in indices]) / 2.0**shift
        half = "bra" if schedule.doubled and 2 * number >= len(arrays) else "ket"
        live[number] = _Tensor(array, indices, norm, frozenset([half]))
        exponent += shift
    for number, merge in enumerate(schedule.merges, len(arrays)):
        taken = [live.pop(tensor) for tensor in merge.tensors]
        operands = [item for each in taken for item in (each.array, each.indices)]
        array = np.asarray(contract(*operands, merge.indices))
        halves = frozenset().union(*(each.halves for each in taken))
        # Errors in a sum of n products grow as √n.
        rounding = max(noise, tau(math.isqrt(merge.multiplications // array.size) + 1))
        # Within one half the entries are amplitudes, whose squares are what rounding can hide.
        negligible = rounding if len(halves) > 1 else max(rounding, math.sqrt(tau(1)))
        norm, bound = frobenius(array), math.prod(each.norm for each in taken)
        if norm <= negligible * bound:
            return Operator.zero(dim)
        precision = max(precision, rounding * bound / norm)
        norm, shift = math.frexp(norm)
        live[number] = _Tensor(array / 2.0**shift, merge.indices, norm, halves)
        exponent += shift
    ((array, indices, norm, _),) = live.values()
    result = _on_diagonals(array, indices, schedule).reshape(dim, -1)
    if not schedule.doubled:
        exponent *= 2
    if not sys.float_info.min_exp + 2 < exponent < sys.float_info.max_exp - 12:
        raise out_of_range()
    form = _form(result, 2.0**exponent, schedule.doubled)
    size = norm if schedule.doubled else norm**2
    return wrap(Measured(form, size * 2.0**exponent, min(precision, 0.5)))


def _noise(source: Operator) -> float:
    """The relative noise that an operator is known to have, beyond the rounding of float64."""
    precision = source.precision
    return precision if precision > tau(source.dim) else 0.0


def _on_diagonals(array: Array, indices: Indices, schedule: Schedule) -> Array:
    """Spread a result over outputs that repeat an index, as a spider's open legs do."""
    if indices == schedule.outputs:
        return array
    whole = np.zeros([schedule.sizes[index] for index in schedule.outputs], array.dtype)
    # With one operand and nothing to sum, einsum gives a view that can be written to.
    axes = [indices.index(index) for index in schedule.outputs]
    np.einsum(whole, axes, list(range(len(indices))))[...] = array
    return whole


def _form(result: Array, scale: float, doubled: bool) -> Form:
    if doubled:
        return Dense((result + dagger(result)) * (scale / 2))
    dim, width = result.shape
    form = LowRank(0.0, result, np.full(width, scale))
    return form if width < dim else Dense(form.matrix)
