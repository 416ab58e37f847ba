"""The products that keep hyponymy (De las Cuevas, Klingler, Lewis and Netzer 2020).

Each is completely positive in both the state n (the noun) and the effect v (the verb), and so is
monotone in both. ΣA is the sum of A's entries and dg(A) its diagonal. The divisors keep the
results below I. Mult belongs here too.
"""

from typing import Any

import numpy as np

from cpmsem.operators import arrays
from cpmsem.operators.arrays import Stack, is_stack, one_space
from cpmsem.operators.forms import Dense
from cpmsem.operators.measured import Measured
from cpmsem.operators.operator import Operator, OperatorLike, combine, same_size
from cpmsem.operators.products import average, counit, mult


def _operands(state: OperatorLike, effect: OperatorLike) -> list[Any]:
    pair = (state, effect)
    return one_space(pair) if any(map(is_stack, pair)) else same_size(*pair)


def _mean_eigenvalue(a: Operator | Stack) -> Any:
    if isinstance(a, Operator):
        return a.trace / a.dim
    return arrays.trace(a)[..., None, None] / a.shape[-1]


def _mean_entry(a: Operator | Stack) -> Any:
    if isinstance(a, Operator):
        return counit(a) / a.dim**2
    return a.real.sum((-2, -1))[..., None, None] / a.shape[-1] ** 2


def _dephased(measured: Measured) -> Measured:
    form = Dense(np.diag(np.maximum(measured.form.diagonal(), 0.0)))
    return Measured(form, measured.size, measured.precision, measured.floor)


def _diagonal(a: Operator | Stack) -> Any:
    return combine(_dephased, a) if isinstance(a, Operator) else a * arrays.identity_like(a)


def traced_noun(state: OperatorLike, effect: OperatorLike) -> Operator:
    """Return v·tr(n)/d.

    >>> traced_noun([[1, 0], [0, 0]], [[1, 1], [1, 1]])
    Operator([[0.5, 0.5], [0.5, 0.5]])
    """
    noun, verb = _operands(state, effect)
    return verb * _mean_eigenvalue(noun)


def traced_verb(state: OperatorLike, effect: OperatorLike) -> Operator:
    """Return n·tr(v)/d."""
    return traced_noun(effect, state)


def traced_addition(state: OperatorLike, effect: OperatorLike) -> Operator:
    """Return the mean of :func:`traced_noun` and :func:`traced_verb`."""
    return average(traced_noun(state, effect), traced_verb(state, effect))


def summed_noun(state: OperatorLike, effect: OperatorLike) -> Operator:
    """Return v·Σn/d².

    >>> summed_noun([[1, 0], [0, 0]], [[1, 1], [1, 1]])
    Operator([[0.25, 0.25], [0.25, 0.25]])
    """
    noun, verb = _operands(state, effect)
    return verb * _mean_entry(noun)


def summed_verb(state: OperatorLike, effect: OperatorLike) -> Operator:
    """Return n·Σv/d²."""
    return summed_noun(effect, state)


def summed_addition(state: OperatorLike, effect: OperatorLike) -> Operator:
    """Return the mean of :func:`summed_noun` and :func:`summed_verb`."""
    return average(summed_noun(state, effect), summed_verb(state, effect))


def diag_verb(state: OperatorLike, effect: OperatorLike) -> Operator:
    """Return dg(v)·Σn/d².

    >>> diag_verb([[1, 0], [0, 0]], [[1, 1], [1, 1]])
    Operator([[0.25, 0], [0, 0.25]])
    """
    noun, verb = _operands(state, effect)
    return _diagonal(verb) * _mean_entry(noun)


def diag_noun(state: OperatorLike, effect: OperatorLike) -> Operator:
    """Return dg(n)·Σv/d²."""
    return diag_verb(effect, state)


def diag(state: OperatorLike, effect: OperatorLike) -> Operator:
    """Return dg(n)·dg(v)."""
    noun, verb = _operands(state, effect)
    return mult(_diagonal(noun), verb)


BILINEAR = (
    *(traced_noun, traced_verb, traced_addition),
    *(summed_noun, summed_verb, summed_addition),
    *(diag_noun, diag_verb, diag),
)
