"""The measures that Bankova et al. use, or set the graded order against."""

import math

import numpy as np

from cpmsem.errors import OperatorError
from cpmsem.operators.checks import ACCEPTED_NOISE
from cpmsem.operators.forms import Spectrum
from cpmsem.operators.measured import Measured, checked_product
from cpmsem.operators.numerics import Array, dagger, frobenius
from cpmsem.operators.operator import Operator, OperatorLike, same_size, wrap
from cpmsem.operators.order import k_max


def _densities(*given: OperatorLike) -> list[Operator]:
    operators = same_size(*given)
    if not all(operator.trace for operator in operators):
        raise OperatorError("this measure needs a state, and zero cannot be scaled to trace 1")
    return [operator / operator.trace for operator in operators]


def satisfaction(state: OperatorLike, predicate: OperatorLike) -> float:
    """Return tr(ρA), how far the state ρ satisfies A (Bankova et al., section 4.1).

    >>> satisfaction([[0.5, 0], [0, 0.5]], [[1, 0], [0, 0]])
    0.5
    """
    state, predicate = same_size(state, predicate)
    return max(0.0, float(np.vdot(state.matrix, predicate.matrix).real))


def _logarithm(values: Array) -> Array:
    return np.log(np.where(values > 0, values, 1.0))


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
    cross = np.vdot(rho.matrix, sigma.spectrum.map(_logarithm).matrix).real
    return max(0.0, -von_neumann_entropy(rho) - float(cross))


def representativeness(a: OperatorLike, b: OperatorLike) -> float:
    """Return 1/(1 + relative entropy), the measure of Balkır (2014), in [0, 1].

    >>> round(representativeness([[1, 0], [0, 0]], [[0.5, 0], [0, 0.5]]), 4)
    0.5906
    """
    return 1 / (1 + relative_entropy(a, b))


def fidelity(a: OperatorLike, b: OperatorLike) -> float:
    """Return tr √(ρ^½ σ ρ^½) at trace 1: symmetric, and |⟨u|v⟩| for pure states.

    >>> round(fidelity(Operator.pure([1, 0]), Operator.pure([3, 4])), 9)
    0.6
    """
    rho, sigma = _densities(a, b)
    return min(1.0, float(np.linalg.norm(dagger(rho.factor) @ sigma.factor, "nuc")))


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
