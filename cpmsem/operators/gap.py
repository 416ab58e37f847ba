"""The difference B − A of two positive matrices, and what its spectrum says of the order."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cpmsem.lazy import lazy
from cpmsem.operators.algebra import add, sandwich
from cpmsem.operators.forms import Dense, Form, LowRank, Spectrum, scalar
from cpmsem.operators.measured import Measured
from cpmsem.operators.numerics import (
    EPS,
    Array,
    add_to_diagonal,
    congruence,
    dagger,
    frobenius,
    square,
    triangle,
)

# Below this dimension the dense difference costs less than finding a joint span.
SMALLEST_WORTH_REDUCING = 40
# So does it when the joint span fills more than this share of the space.
WIDEST_WORTH_REDUCING = 0.8
# Below this dimension a factorisation that may fail saves too little of the spectrum's cost.
SMALLEST_WORTH_FACTORING = 100
# An operator this much smaller than the other may hide in the other's rounding.
DWARFED = 1e-3
# NumPy lets other threads run only during a call that has more outputs than this.
FREES_THE_GIL = 500
# A matrix that fills this share of a stack's rows joins it, since fewer calls wait for the GIL.
_WORTH_PADDING = 0.95


class Difference(NamedTuple):
    """In some basis, shift·I with ``corner`` added to its first rows and columns.

    A corner that is diagonal is a vector.
    """

    dim: int
    shift: float
    corner: Array

    @classmethod
    def of(cls, lower: Form, upper: Form) -> "Difference":
        """Return upper − lower, with the smallest corner that is worth finding."""
        dim = lower.dim
        if lower is upper:
            return cls(dim, 0.0, np.empty(0))
        if isinstance(lower, LowRank) and isinstance(upper, LowRank):
            inner = _in_joint_span(lower, upper) if dim >= SMALLEST_WORTH_REDUCING else None
            if inner is not None:
                return cls(dim, upper.rest - lower.rest, inner)
        return cls(dim, 0.0, upper.matrix - lower.matrix)

    def eigenvalues(self, of_corner: Array | None = None) -> Array:
        """Return all d eigenvalues, unsorted, given those of the corner if they are at hand."""
        if of_corner is None:
            of_corner = self.corner if self.corner.ndim == 1 else np.linalg.eigvalsh(self.corner)
        values = np.full(self.dim, self.shift)
        values[: len(of_corner)] += of_corner
        return values


def difference_eigenvalues(lower: Form, upper: Form) -> Array:
    """Return the d eigenvalues of upper − lower, unsorted, from one ``eigvalsh``."""
    return Difference.of(lower, upper).eigenvalues()


def _in_joint_span(lower: LowRank, upper: LowRank) -> Array | None:
    """Return the difference of the low-rank parts within their span, if that is narrow enough."""
    if _basis_width(upper) < _basis_width(lower):
        inner = _in_joint_span(upper, lower)
        return None if inner is None else -inner
    if upper.orthonormal and upper.width:
        return _beside_basis(lower, upper)
    if not lower.width + upper.width:
        return np.empty(0)
    if lower.width + upper.width > WIDEST_WORTH_REDUCING * lower.dim:
        return None
    coordinates = triangle(np.concatenate([lower.frame, upper.frame], axis=1))
    width = lower.width
    inner = congruence(coordinates[:, width:], upper.core)
    return _add_to_corner(inner, congruence(coordinates[:width, :width], -lower.core))


def _basis_width(form: LowRank) -> int:
    """Return how many orthonormal columns are at hand."""
    return form.width if form.orthonormal else 0


def _beside_basis(lower: LowRank, upper: LowRank) -> Array | None:
    """Do the same where the upper frame is orthonormal, so only the lower one needs reducing."""
    basis, frame, width = upper.frame, lower.frame, upper.width
    if not lower.width:
        return upper.core.copy()
    if frame is basis and lower.core.ndim == upper.core.ndim:
        return upper.core - lower.core
    if width == upper.dim and 2 * lower.width < width:
        # Nothing is reduced, but turning the narrow one is cheaper than building the wide one.
        return _add_to_corner(congruence(dagger(basis) @ frame, -lower.core), square(upper.core))
    if lower.width + width > WIDEST_WORTH_REDUCING * lower.dim:
        return None
    along = dagger(basis) @ frame
    coordinates = np.concatenate([along, triangle(frame - basis @ along)])
    return _add_to_corner(congruence(coordinates, -lower.core), square(upper.core))


def _add_to_corner(matrix: Array, corner: Array) -> Array:
    matrix = matrix.astype(np.result_type(matrix, corner), copy=False)
    matrix[: len(corner), : len(corner)] += corner
    return matrix


class Gap:
    """One pair of blocks under comparison."""

    def __init__(self, lower: Measured, upper: Measured, tol: float | None = None) -> None:
        self.lower, self.upper, self.tol = lower, upper, tol
        # Another gap whose difference is minus this one's, or the same as this one's.
        self._opposite: Gap | None = None
        self._twin: Gap | None = None
        if tol is None:
            self.noise = lower.noise + upper.noise
        else:
            self.noise = tol * max(lower.size, upper.size)

    @lazy
    def values(self) -> Array:
        """The eigenvalues of B − A, with noise taken for zero."""
        if self._opposite is not None:
            return 0.0 - self._opposite.values
        if self._twin is not None:
            return self._denoised(self._twin.values.copy())
        return self._denoised(difference_eigenvalues(self.lower.form, self.upper.form))

    def _denoised(self, values: Array) -> Array:
        values[np.abs(values) <= self.noise] = 0.0
        return values

    def reversed(self) -> "Gap":
        """Return A − B, which needs no second decomposition."""
        back = Gap(self.upper, self.lower, self.tol)
        back._opposite = self
        return back

    def shifted(self, lower: Measured, upper: Measured) -> "Gap":
        """Return the gap of two other matrices that are known to have this difference."""
        other = Gap(lower, upper, self.tol)
        other._twin = self
        return other

    @property
    def _is_own_work(self) -> bool:
        """Whether the eigenvalues have still to be found, and by this gap."""
        return "values" not in self.__dict__ and not self._opposite and not self._twin

    def decompose(self) -> Spectrum:
        """Return the spectrum of B − A with its eigenvectors."""
        return add([self.upper.form, self.lower.form.affine(-1.0)]).decompose()

    @lazy
    def hidden_error(self) -> Spectrum | None:
        """The part of a tiny A outside the support of B, which B − A is too coarse to show."""
        dwarfed = 0 < self.lower.size < DWARFED * self.upper.size
        if dwarfed and self.tol is None and self.values.min() == 0:
            return self._support_test[1]
        return None

    @lazy
    def _proved(self) -> bool:
        """Whether Cholesky, at a sixth of the spectrum's cost, shows B − A to exceed its noise."""
        lower, upper = self.lower.form, self.upper.form
        if not self._is_own_work or lower.dim < SMALLEST_WORTH_FACTORING:
            return False
        if not (isinstance(lower, Dense) and isinstance(upper, Dense)):
            return False
        if (upper.diagonal() <= lower.diagonal()).any():
            return False
        margin = 2 * max(self.noise, self.lower.noise + self.upper.noise)
        try:
            np.linalg.cholesky(add_to_diagonal(upper.matrix - lower.matrix, -margin))
        except np.linalg.LinAlgError:
            return False
        return True

    @property
    def _all_error(self) -> bool:
        """Whether the opposite order is proved, so that E is the whole of A − B."""
        return self._opposite is not None and self._opposite._proved

    @property
    def holds(self) -> bool:
        if self._proved or self._all_error:
            return self._proved
        return bool(self.values.min() >= 0) and self.hidden_error is None

    @property
    def traces(self) -> tuple[float, float]:
        """The traces of D and of E, where B − A = D − E."""
        if self._proved or self._all_error:
            gain = self.upper.trace - self.lower.trace
            return max(gain, 0.0), max(-gain, 0.0)
        return float(np.maximum(self.values, 0.0).sum()), -float(np.minimum(self.values, 0.0).sum())

    @property
    def error_norm(self) -> float:
        """The Frobenius norm of the error term E."""
        if self._proved:
            return 0.0
        if self._all_error:
            return frobenius(self.lower.form.matrix - self.upper.form.matrix)
        if (hidden := self.hidden_error) is not None:
            return math.hypot(frobenius(hidden.values), hidden.rest * math.sqrt(hidden.spare))
        return frobenius(np.minimum(self.values, 0.0))

    @property
    def k_max(self) -> float:
        if self.holds:
            return 1.0
        strength, leak = self._support_test
        return min(strength, 1 - EPS) if leak is None else 0.0

    @lazy
    def _support_test(self) -> tuple[float, Spectrum | None]:
        """Return 1/λmax(B⁺A), and the part of A in the kernel of B if that is more than noise."""
        lower, upper = self.lower, self.upper
        spectrum, top = upper.spectrum, upper.spectrum.top
        if not top:
            return 0.0, lower.spectrum
        # Both are brought to size 1, so that nothing overflows.
        unit = lower.form.affine(1 / lower.size)
        whiten = spectrum.map(lambda v: np.sqrt(top / np.where(v > 0, v, np.inf)))
        ratio = _top_eigenvalue(sandwich(whiten, unit))
        strength = top / lower.size / ratio if ratio > 0 else math.inf
        if spectrum.values.all() and (spectrum.rest or not spectrum.spare):
            return strength, None
        outside = sandwich(spectrum.map(lambda v: (v == 0) * 1.0), unit)
        noise = max(upper.resolution / top * ratio, lower.noise / lower.size, self.tol or 0.0)
        if _top_eigenvalue(outside) <= noise:
            return strength, None
        return strength, outside.affine(lower.size).decompose()


def find_spectra(gaps: Iterable[Gap]) -> None:
    """Find the eigenvalues of several gaps in stacks, during which other threads can run."""
    pending = []
    for gap in gaps:
        if gap._is_own_work and not gap._proved:
            difference = Difference.of(gap.lower.form, gap.upper.form)
            if difference.corner.ndim == 1:
                gap.values = gap._denoised(difference.eigenvalues())
            else:
                pending.append((gap, difference))
    # Corners of like size share a stack. The zeros that pad one are eigenvalues that it has anyway.
    pending.sort(key=lambda item: (item[1].dim, len(item[1].corner)))
    while pending:
        dim, size = pending[-1][1].dim, len(pending[-1][1].corner)
        alike = [item for item in pending if item[1].dim == dim]
        near = sum(len(difference.corner) > _WORTH_PADDING * size for _, difference in alike)
        group = alike[-max(near, FREES_THE_GIL // size + 1) :]
        del pending[-len(group) :]
        corners = [difference.corner for _, difference in group]
        stack = np.zeros((len(group), size, size), np.result_type(*corners))
        for layer, corner in zip(stack, corners, strict=True):
            layer[: len(corner), : len(corner)] = corner
        for (gap, difference), values in zip(group, np.linalg.eigvalsh(stack), strict=True):
            gap.values = gap._denoised(difference.eigenvalues(values))


def _top_eigenvalue(form: Form) -> float:
    return float(difference_eigenvalues(scalar(form.dim, 0.0), form).max())
