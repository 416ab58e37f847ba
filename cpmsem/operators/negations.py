"""The negations of Rodatz, Shaikh and Yeh (2021), besides I − A."""

import numpy as np

from cpmsem.operators import formulas
from cpmsem.operators.arrays import on_stacks
from cpmsem.operators.logic import negate, support
from cpmsem.operators.measured import Measured, checked_product
from cpmsem.operators.operator import Operator, OperatorLike, combine
from cpmsem.operators.scaling import normalise


def _pseudoinverse(measured: Measured) -> Measured:
    values, _, rest = measured.spectrum
    least = float(values[values > 0].min(initial=rest or np.inf))
    bound = checked_product(1 / least, 1.0)
    form = measured.spectrum.map(lambda values: 1 / np.where(values > 0, values, np.inf))
    return Measured(form, bound, measured.precision)


@on_stacks(formulas.support_inverse)
def support_inverse(a: OperatorLike) -> Operator:
    """Return A⁺, the inverse on the support of A. It need not lie below I.

    >>> support_inverse([[0.5, 0], [0, 0]])
    Operator([[2, 0], [0, 0]])
    """
    return combine(_pseudoinverse, a)


def kernel(a: OperatorLike) -> Operator:
    """Return I − AA⁺, the projector onto the kernel of A. It reverses the order.

    >>> kernel([[0.5, 0], [0, 0]])
    Operator([[0, 0], [0, 1]])
    """
    return negate(support(a))


@on_stacks(formulas.top_scaled)
def _top_scaled(a: Operator) -> Operator:
    return normalise(a, "max")


def inverse_negation(a: OperatorLike) -> Operator:
    """Return A⁺/λmax(A⁺) + (I − AA⁺): least where A is greatest, and 1 on its kernel.

    >>> inverse_negation([[1, 0, 0], [0, 0.5, 0], [0, 0, 0]])
    Operator([[0.5, 0, 0], [0, 1, 0], [0, 0, 1]])
    """
    return _top_scaled(support_inverse(a)) + kernel(a)
