"""Running a schedule, and keeping track of the scale and the rounding of what it makes."""

from __future__ import annotations

import math
import sys
from collections.abc import Sequence

import numpy as np

from cpmsem.compiler.schedule import Indices, Schedule
from cpmsem.operators import Operator
from cpmsem.operators.forms import Dense, Form, LowRank
from cpmsem.operators.measured import Measured, out_of_range
from cpmsem.operators.numerics import Array, dagger, frobenius, tau
from cpmsem.operators.operator import wrap


def execute(
    schedule: Schedule, arrays: Sequence[Array], dim: int, sources: Sequence[Operator]
) -> Operator:
    """The operator of dimension ``dim`` that a schedule makes of ``arrays``.

    It is as exact as the ``sources`` of those arrays were, less what cancels in the worst step.
    """
    from opt_einsum import contract

    rounding = max((source._measured.precision for source in sources), default=tau(1))
    live: dict[int, tuple[Array, Indices]] = {}
    # Every array is kept near norm 1 by a power of two, so that a long sentence cannot underflow.
    exponent, survival = 0, 1.0
    for number, (array, indices) in enumerate(zip(arrays, schedule.inputs, strict=True)):
        shift = math.frexp(frobenius(array))[1]
        live[number] = array.reshape([schedule.sizes[i] for i in indices]) / 2.0**shift, indices
        exponent += shift
    for number, merge in enumerate(schedule.merges, len(arrays)):
        taken = [live.pop(tensor) for tensor in merge.tensors]
        array = np.asarray(contract(*(item for pair in taken for item in pair), merge.indices))
        norm, bound = frobenius(array), math.prod(frobenius(each) for each, _ in taken)
        if norm <= rounding * bound:
            return Operator.zero(dim)
        survival = min(survival, norm / bound)
        shift = math.frexp(norm)[1]
        live[number] = array / 2.0**shift, merge.indices
        exponent += shift
    ((array, indices),) = live.values()
    result = _on_diagonals(array, indices, schedule).reshape(dim, -1)
    if not schedule.doubled:
        exponent *= 2
    if not sys.float_info.min_exp + 2 < exponent < sys.float_info.max_exp - 12:
        raise out_of_range()
    form = _form(result, 2.0**exponent, schedule.doubled)
    size = frobenius(result) if schedule.doubled else frobenius(result) ** 2
    return wrap(Measured(form, size * 2.0**exponent, min(rounding / survival, 0.5)))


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
