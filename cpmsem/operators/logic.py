"""Negation and conjunction of predicates: operators between 0 and I."""

from collections.abc import Callable

import numpy as np

from cpmsem.errors import OperatorError
from cpmsem.operators import formulas
from cpmsem.operators.arrays import on_stacks
from cpmsem.operators.checks import ACCEPTED_NOISE
from cpmsem.operators.forms import Spectrum
from cpmsem.operators.measured import Measured
from cpmsem.operators.numerics import Array, dagger
from cpmsem.operators.operator import Operator, OperatorLike, as_operator, combine, same_size


def _excess(predicate: Measured, operation: str) -> float:
    """Return by how much rounding took the top eigenvalue past 1. Refuse more than rounding."""
    if predicate.size <= 1 + predicate.precision:
        return 0.0
    top = predicate.spectrum.top
    if top > 1 + max(predicate.resolution, ACCEPTED_NOISE):
        raise OperatorError(
            f"{operation} needs eigenvalues of at most 1, but this operator has {top:.10g}: "
            'normalise it first, by "max", "shared" or "soft"'
        )
    return max(top - 1, 0.0)


def _negate(predicate: Measured) -> Measured:
    if predicate.negation is None:
        precision = max(predicate.precision, 8 * _excess(predicate, "negation (I − A)"))
        form = predicate.form.affine(-1.0, 1.0)
        form.complement = predicate.form
        predicate.negation = Measured(form, 1.0, precision, max(precision, predicate.floor))
    return predicate.negation


@on_stacks(formulas.negate)
def negate(a: OperatorLike) -> Operator:
    """Return I − A, which reverses the order (Lewis 2020, eq. 13). A must lie below I.

    >>> negate([[1, 0], [0, 0.25]])
    Operator([[0, 0], [0, 0.75]])
    """
    return combine(_negate, a)


def _constraint_root(values: Array) -> Array:
    """Return √(1/λ − 1) on the support, and 0 on the kernel."""
    return np.sqrt(np.maximum(1 / np.where(values > 0, values, 1.0) - 1, 0.0))


def _singular(
    spectra: list[Spectrum], function: Callable[[Array], Array], span: Array
) -> tuple[Array, Array]:
    """Return the singular values of f(A) stacked on f(B) within ``span``, and their directions."""
    stacked = np.concatenate([spectrum.map(function).apply(span) for spectrum in spectra])
    _, values, turn = np.linalg.svd(stacked, full_matrices=False)
    return values, span @ dagger(turn)


def _meet(a: Measured, b: Measured) -> Measured:
    precision = max(a.precision, b.precision, 8 * _excess(a, "meet"), 8 * _excess(b, "meet"))
    spectra = [a.spectrum, b.spectrum]
    if thin := [spectrum.vectors for spectrum in spectra if not spectrum.rest]:
        span, rest = min(thin, key=lambda vectors: vectors.shape[1]), 0.0
    else:
        span = np.linalg.qr(np.hstack([spectrum.vectors for spectrum in spectra]))[0]
        rest = 1 / max(1 / a.spectrum.rest + 1 / b.spectrum.rest - 1, 1.0)
    kernel = span[:, :0]
    if any(not s.values.all() or (s.spare and not s.rest) for s in spectra):
        # What either operator rules out, the meet rules out.
        leaks, span = _singular(spectra, lambda values: (values == 0) * 1.0, span)
        outside = leaks**2 > precision
        kernel, span = span[:, outside], span[:, ~outside]
    roots, span = _singular(spectra, _constraint_root, span)
    values = np.concatenate([1 / (1 + roots**2), np.zeros(kernel.shape[1])])
    spectrum = Spectrum(values, np.hstack([span, kernel]), rest)
    floor = max(a.resolution, b.resolution) * min(a.size, b.size) / (max(a.size, b.size) or 1.0)
    return Measured(spectrum.cleaned(floor).form(), spectrum.top, precision, floor)


@on_stacks(formulas.meet)
def meet(a: OperatorLike, b: OperatorLike) -> Operator:
    """Return B(A + B − AB)⁺A, a conjunction of predicates. Both must lie below I.

    With A = (I + P)⁻¹ and B = (I + Q)⁻¹ it is (I + P + Q)⁻¹: constraints add up. It is
    commutative, associative, monotone in both arguments and below both, and I is its unit.

    >>> meet([[1, 0], [0, 0.5]], [[0.25, 0], [0, 0.5]])
    Operator([[0.25, 0], [0, 0.333333]])
    """
    return combine(_meet, a, b)


def is_projector(a: OperatorLike) -> bool:
    """Say whether every eigenvalue is 0 or 1.

    >>> is_projector([[0.5, 0.5], [0.5, 0.5]])
    True
    """
    a = as_operator(a)
    values = a.eigenvalues
    noise = max(a._measured.noise, ACCEPTED_NOISE)
    return bool(np.all(np.minimum(values, np.abs(values - 1)) <= noise))


def _support(measured: Measured) -> Measured:
    return Measured(measured.spectrum.map(np.sign), 1.0, measured.precision)


@on_stacks(formulas.support)
def support(a: OperatorLike) -> Operator:
    """Return the projector onto the support of A.

    >>> support([[0.25, 0], [0, 0]])
    Operator([[1, 0], [0, 0]])
    """
    return combine(_support, a)


def _projectors(*given: OperatorLike) -> list[Operator]:
    operators = same_size(*given)
    if not all(map(is_projector, operators)):
        raise OperatorError(
            "quantum logic needs projectors, whose eigenvalues are 0 or 1: "
            "take support(A) first, or use meet and negate"
        )
    return operators


def projector_meet(p: OperatorLike, q: OperatorLike) -> Operator:
    """Project onto the intersection of two subspaces (Bankova et al., section 4.2).

    >>> projector_meet([[1, 0], [0, 0]], [[0.5, 0.5], [0.5, 0.5]])
    Operator([[0, 0], [0, 0]])
    """
    return support(meet(*_projectors(p, q)))


def projector_join(p: OperatorLike, q: OperatorLike) -> Operator:
    """Project onto the span of two subspaces (Bankova et al., section 4.2).

    >>> projector_join([[1, 0], [0, 0]], [[0.5, 0.5], [0.5, 0.5]])
    Operator([[1, 0], [0, 1]])
    """
    p, q = _projectors(p, q)
    return support(p + q)


def projector_complement(p: OperatorLike) -> Operator:
    """Project onto the orthogonal complement of a subspace (Bankova et al., section 4.2).

    >>> projector_complement([[1, 0], [0, 0]])
    Operator([[0, 0], [0, 1]])
    """
    return negate(*_projectors(p))
