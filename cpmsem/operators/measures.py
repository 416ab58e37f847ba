"""Measures besides the graded order: similarities, entropies and the Bayesian order."""

import math

import numpy as np

from cpmsem.errors import OperatorError
from cpmsem.operators import formulas
from cpmsem.operators.algebra import trace_of_product
from cpmsem.operators.arrays import on_stacks
from cpmsem.operators.checks import ACCEPTED_NOISE
from cpmsem.operators.forms import BlockDiagonal, Form, Spectrum
from cpmsem.operators.measured import Measured, checked_product, pairing
from cpmsem.operators.numerics import Array, dagger, frobenius
from cpmsem.operators.operator import Operator, OperatorLike, aligned_blocks, same_size, wrap
from cpmsem.operators.order import k_max


def _densities(*given: OperatorLike) -> list[Operator]:
    operators = same_size(*given)
    if not all(operator.trace for operator in operators):
        raise OperatorError("this measure needs a state, and zero cannot be scaled to trace 1")
    return [operator / operator.trace for operator in operators]


@on_stacks(formulas.satisfaction)
def satisfaction(state: OperatorLike, predicate: OperatorLike) -> float:
    """Return tr(ρA), how far the state ρ satisfies A (Bankova et al., section 4.1).

    >>> satisfaction([[0.5, 0], [0, 0.5]], [[1, 0], [0, 0]])
    0.5
    """
    state, predicate = same_size(state, predicate)
    return pairing(state._measured, predicate._measured)


@on_stacks(formulas.trace_similarity)
def trace_similarity(a: OperatorLike, b: OperatorLike) -> float:
    """Return tr(AB) / (tr A · tr B), in [0, 1] (Rodatz, Shaikh and Yeh 2021).

    It is 1 only for two equal pure states, and 0 if either operator is zero.

    >>> trace_similarity([[1, 0], [0, 1]], [[1, 0], [0, 1]])
    0.5
    """
    a, b = same_size(a, b)
    return min(1.0, satisfaction(a / a.trace, b / b.trace)) if a.trace and b.trace else 0.0


@on_stacks(formulas.frobenius_similarity)
def frobenius_similarity(a: OperatorLike, b: OperatorLike) -> float:
    """Return tr(AB) / (‖A‖·‖B‖), the cosine of two matrices (Meyer and Lewis 2020).

    It is 1 when one is a multiple of the other, and 0 if either is zero.

    >>> round(frobenius_similarity([[1, 0], [0, 0]], [[3, 0], [0, 4]]), 9)
    0.6
    """
    a, b = same_size(a, b)
    if not (a.trace and b.trace):
        return 0.0
    return min(1.0, satisfaction(a / a._measured.norm, b / b._measured.norm))


def _logarithm(values: Array) -> Array:
    return np.log(np.where(values > 0, values, 1.0))


def _matrix_logarithm(a: Operator) -> Form:
    if a._blocks:
        return BlockDiagonal([_matrix_logarithm(block) for block in a._blocks])
    return a.spectrum.map(_logarithm)


@on_stacks(formulas.von_neumann_entropy)
def von_neumann_entropy(state: OperatorLike) -> float:
    """Return −tr(ρ ln ρ), in nats, for the state scaled to trace 1.

    >>> round(von_neumann_entropy([[0.5, 0], [0, 0.5]]), 4)
    0.6931
    """
    values = _densities(state)[0].eigenvalues
    return max(0.0, -float(values @ _logarithm(values)))


def relative_entropy(a: OperatorLike, b: OperatorLike) -> float:
    """Return tr ρ(ln ρ − ln σ) at trace 1. It is infinite unless supp ρ lies in supp σ.

    >>> round(relative_entropy([[1, 0], [0, 0]], [[0.5, 0], [0, 0.5]]), 4)
    0.6931
    """
    rho, sigma = _densities(a, b)
    if not k_max(rho, sigma):
        return math.inf
    cross = trace_of_product(rho._measured.form, _matrix_logarithm(sigma))
    return max(0.0, -von_neumann_entropy(rho) - cross)


@on_stacks(formulas.representativeness)
def representativeness(a: OperatorLike, b: OperatorLike) -> float:
    """Return 1/(1 + relative entropy), the measure of Balkır (2014), in [0, 1].

    >>> round(representativeness([[1, 0], [0, 0]], [[0.5, 0], [0, 0.5]]), 4)
    0.5906
    """
    return 1 / (1 + relative_entropy(a, b))


@on_stacks(formulas.fidelity)
def fidelity(a: OperatorLike, b: OperatorLike) -> float:
    """Return tr √(ρ^½ σ ρ^½) at trace 1: symmetric, and |⟨u|v⟩| for pure states.

    >>> round(fidelity(Operator.pure([1, 0]), Operator.pure([3, 4])), 9)
    0.6
    """
    return min(1.0, _root_overlap(*_densities(a, b)))


def _root_overlap(a: Operator, b: Operator) -> float:
    if rows := aligned_blocks((a, b)):
        return sum(_root_overlap(*row) for row in rows)
    return float(np.linalg.svdvals(dagger(a.factor) @ b.factor).sum())


def bayesian_transform(state: OperatorLike) -> Operator:
    """Replace the descending eigenvalues by their running products (Bankova et al., A.1).

    This is the transform as printed. It does not embed :func:`bayesian_leq` in the Löwner order,
    and within a repeated eigenvalue it depends on the choice of eigenvectors.

    >>> bayesian_transform([[0.75, 0], [0, 0.25]])
    Operator([[0.75, 0], [0, 0.1875]])
    """
    (state,) = same_size(state)
    with np.errstate(over="ignore", invalid="ignore"):
        spectrum = Spectrum(np.cumprod(state.eigenvalues), state.eigenvectors, 0.0)
    bound = checked_product(spectrum.top, 1.0)
    return wrap(Measured(spectrum.form(), bound, state._measured.precision), state.space)


def bayesian_leq(a: OperatorLike, b: OperatorLike) -> bool:
    """Say whether σ is at least as informative as ρ in the order of Coecke and Martin (2011).

    At trace 1, some common eigenbasis must list both spectra x and y in descending order, with
    xᵢ·yᵢ₊₁ ≤ xᵢ₊₁·yᵢ. The uniform state is least, and pure states are maximal.

    >>> bayesian_leq([[0.5, 0], [0, 0.5]], [[1, 0], [0, 0]])
    True
    """
    rho, sigma = _densities(a, b)
    x, y = rho.eigenvalues, sigma.eigenvalues
    noise = max(rho._measured.noise, sigma._measured.noise, ACCEPTED_NOISE * max(x[0], y[0]))
    # If a basis sorts both spectra, it sorts their sum, so it is an eigenbasis of the sum.
    basis = (rho + sigma).eigenvectors
    sorts_both = all(
        frobenius(state.matrix @ basis - basis * values) <= noise * math.sqrt(len(x))
        for state, values in ((rho, x), (sigma, y))
    )
    return sorts_both and bool(np.all(x[:-1] * y[1:] <= x[1:] * y[:-1] + noise * (x + y)[:-1]))
