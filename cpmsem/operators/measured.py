"""A positive matrix together with what is known of its size and of its rounding."""

import math
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from cpmsem.errors import LimitError
from cpmsem.lazy import lazy
from cpmsem.operators.algebra import add, trace_of_product
from cpmsem.operators.forms import Form, LowRank, Spectrum, scalar
from cpmsem.operators.numerics import Array, frozen, tau


class Measured:
    """The numbers of an Operator, shared by all its views.

    ``size`` is at least the top eigenvalue and at most the trace, and costs no decomposition.
    ``precision`` is the relative noise of the inputs. ``floor`` is the absolute noise left by the
    step that made the matrix: a small result of large operands is only as exact as they were.
    """

    def __init__(
        self,
        form: Form,
        bound: float = math.inf,
        precision: float = 0.0,
        floor: float = 0.0,
        trace: float | None = None,
    ) -> None:
        if trace is None:
            trace = form.trace()
        if not math.isfinite(trace):
            raise out_of_range()
        if trace <= floor:
            form, trace, floor = scalar(form.dim, 0.0), 0.0, 0.0
        self.form = form
        self.trace = trace
        self.size = min(bound, trace)
        self.precision = max(precision, tau(form.dim))
        self.floor = floor
        self.negation: Measured | None = None  # kept by negate, with all that it caches
        self.noise = max(floor, self.precision * self.size)

    def __reduce__(self) -> tuple[Any, ...]:
        return Measured, (self.form, self.size, self.precision, self.floor, self.trace)

    @lazy
    def norm(self) -> float:
        """The Frobenius norm."""
        return self.form.norm()

    @lazy
    def peak(self) -> float:
        """The largest entry."""
        return float(self.form.dense_diagonal().max())

    @lazy
    def spectrum(self) -> Spectrum:
        """The spectrum, with noise taken out."""
        raw = self.form.decompose()
        return raw.cleaned(self._resolution(raw))

    @lazy
    def eigenvectors(self) -> Array:
        """A full set of eigenvectors, by descending eigenvalue."""
        return frozen(self.spectrum.completed().vectors)

    @lazy
    def resolution(self) -> float:
        """The gap below which two eigenvalues are one."""
        return self._resolution(self.spectrum)

    @lazy
    def eigenspaces(self) -> Array:
        """For each listed eigenvalue, the number of its eigenspace, counting from 0."""
        values = self.spectrum.values
        return np.cumsum(np.diff(values, prepend=values[:1]) < -self.resolution)

    @lazy
    def root(self) -> LowRank:
        """The positive square root."""
        return self.spectrum.map(np.sqrt)

    @lazy
    def diagonalised(self) -> LowRank:
        """The square of :attr:`root`."""
        return self.spectrum.form()

    def _resolution(self, spectrum: Spectrum) -> float:
        return max(self.floor, self.precision * spectrum.top)

    def scaled(self, factor: float) -> "Measured":
        """Multiply by a number that is not negative."""
        if factor == 1:
            return self
        bound = checked_product(self.size, factor)
        return Measured(self.form.affine(factor), bound, self.precision, self.floor * factor)


def total(terms: Sequence[Measured]) -> Measured:
    """Add positive matrices."""
    return Measured(
        add([term.form for term in terms]),
        sum(term.size for term in terms),
        max(term.precision for term in terms),
        sum(term.floor for term in terms),
    )


def pairing(a: Measured, b: Measured, transposed: bool = False) -> float:
    """Return tr(AB), or tr(AᵀB). It is worked out at size 1, so only the result can overflow."""
    shifts = [max(math.frexp(each.size)[1], sys.float_info.min_exp) for each in (a, b)]
    first, second = (m.form.affine(2.0**-shift) for m, shift in zip((a, b), shifts, strict=True))
    value = trace_of_product(first.transposed() if transposed else first, second)
    if value <= 0:
        return 0.0
    if not -307 < math.log10(value) + sum(shifts) * math.log10(2) < 305:
        raise out_of_range()
    return math.ldexp(value, sum(shifts))


def checked_product(first: float, second: float) -> float:
    """Multiply two sizes. An underflow would give zero, which entails everything."""
    product = first * second
    if first and second and not sys.float_info.min <= product <= 1e305:
        raise out_of_range()
    return product


def out_of_range() -> LimitError:
    return LimitError(
        "the result is too large or too small for floating point (1e-308 to 1e305): "
        "normalise the operators, or compose fewer of them"
    )
