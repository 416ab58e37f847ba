"""The Löwner order and its gradings. A ⊑ B, "A entails B", means that B − A is positive."""

import math
from collections.abc import Iterable

import numpy as np

from cpmsem.lazy import lazy
from cpmsem.operators import checks, formulas
from cpmsem.operators.arrays import on_stacks
from cpmsem.operators.forms import Spectrum
from cpmsem.operators.gap import Gap, find_spectra
from cpmsem.operators.measured import Measured
from cpmsem.operators.numerics import Array, frozen
from cpmsem.operators.operator import Operator, OperatorLike, combine, gaps, same_size


class Comparison:
    """A against B. Each result is worked out when first asked for, and kept.

    All but ``k_max`` come from one spectrum, that of B − A. Eigenvalues within rounding of zero
    count as zero; ``tol`` sets that margin instead, as a share of the larger operator's size.

    >>> pair = Comparison([[1, 0], [0, 0]], [[0.5, 0], [0, 0.75]])
    >>> pair.holds, round(pair.k_max, 9), pair.k_ba, pair.k_e
    (False, 0.5, 0.2, 0.5)
    """

    def __init__(self, a: OperatorLike, b: OperatorLike, tol: float | None = None) -> None:
        self.a, self.b = same_size(a, b)
        self._gaps = gaps(self.a, self.b, tol if tol is None else checks.weight(tol, "tol"))

    @lazy
    def spectrum(self) -> Array:
        """The eigenvalues of B − A, descending."""
        return frozen(np.sort(np.concatenate([gap.values for gap in self._gaps]))[::-1])

    @lazy
    def holds(self) -> bool:
        """Whether A ⊑ B. It does exactly when ``k_max`` is 1."""
        return all(gap.holds for gap in self._gaps)

    @lazy
    def k_max(self) -> float:
        """See :func:`k_max`."""
        return min(gap.k_max for gap in self._gaps)

    @lazy
    def k_ba(self) -> float:
        """See :func:`k_ba`."""
        surplus, error = map(math.fsum, zip(*(gap.traces for gap in self._gaps), strict=True))
        return (surplus - error) / (surplus + error) if error else 1.0

    @lazy
    def k_e(self) -> float:
        """See :func:`k_e`."""
        error = math.hypot(*[gap.error_norm for gap in self._gaps])
        if not error:
            return 1.0
        share = 1 - error / math.hypot(*[gap.lower.norm for gap in self._gaps])
        return share if share > self.a._measured.precision else 0.0

    def reversed(self) -> "Comparison":
        """Return B against A, without a second decomposition."""
        back = object.__new__(Comparison)
        back.a, back.b, back._gaps = self.b, self.a, [gap.reversed() for gap in self._gaps]
        return back

    def shifted(self, a: Operator, b: Operator) -> "Comparison":
        """Compare two operators that are known to differ by this B − A, with no decomposition."""
        other = Comparison(a, b)
        if len(self._gaps) == len(other._gaps) == 1:
            other._gaps = [self._gaps[0].shifted(a._measured, b._measured)]
        return other

    def __repr__(self) -> str:
        return f"<Comparison: holds={self.holds}, k_ba={self.k_ba:.4g}, k_e={self.k_e:.4g}>"


def settle(comparisons: Iterable[Comparison]) -> None:
    """Do the decompositions of several comparisons together, while other threads run."""
    find_spectra(gap for comparison in comparisons for gap in comparison._gaps)


def leq(a: OperatorLike, b: OperatorLike, tol: float | None = None) -> bool:
    """Say whether A ⊑ B: whether B − A is positive (Bankova et al., section 4.1).

    >>> leq([[1, 0], [0, 0]], [[1, 0], [0, 1]])
    True
    """
    return Comparison(a, b, tol).holds


@on_stacks(formulas.k_max)
def k_max(a: OperatorLike, b: OperatorLike) -> float:
    """Return the largest k in [0, 1] with kA ⊑ B (Bankova et al., Theorem 2).

    It is 1/λmax(B⁺A), capped at 1, if the support of A lies in that of B, and otherwise 0.

    >>> k_max([[1, 0], [0, 0]], [[0.5, 0], [0, 0.5]])
    0.5
    """
    return Comparison(a, b).k_max


@on_stacks(formulas.k_ba)
def k_ba(a: OperatorLike, b: OperatorLike) -> float:
    """Return tr(D − E) / tr(D + E), in [−1, 1], and 1 for A = B (Lewis 2020, eq. 4).

    >>> k_ba([[1, 0], [0, 0]], [[0.5, 0], [0, 0.75]])
    0.2
    """
    return Comparison(a, b).k_ba


@on_stacks(formulas.k_e)
def k_e(a: OperatorLike, b: OperatorLike) -> float:
    """Return 1 − ‖E‖/‖A‖ in the Frobenius norm, and 1 for A = 0 (Lewis 2020, eq. 5).

    >>> k_e([[1, 0], [0, 0]], [[0.5, 0], [0, 0.75]])
    0.5
    """
    return Comparison(a, b).k_e


def _error_spectrum(gap: Gap) -> Spectrum:
    if gap.hidden_error is not None:
        return gap.hidden_error.cleaned(gap.lower.noise)
    values, vectors, rest = gap.decompose()
    return Spectrum(-values, vectors, -rest).cleaned(gap.noise)


def _error(lower: Measured, upper: Measured) -> Measured:
    gap = Gap(lower, upper)
    spectrum = _error_spectrum(gap)
    floor = gap.noise if gap.hidden_error is None else lower.noise
    return Measured(spectrum.form(), spectrum.top, max(lower.precision, upper.precision), floor)


def error_term(a: OperatorLike, b: OperatorLike) -> Operator:
    """Return E, the positive part of A − B: what B lacks (Lewis 2020, section 2.2).

    >>> error_term([[1, 0], [0, 0]], [[0.25, 0], [0, 1]])
    Operator([[0.75, 0], [0, 0]])
    """
    return combine(_error, a, b)


def split(a: OperatorLike, b: OperatorLike) -> tuple[Operator, Operator]:
    """Return the positive D and E, with orthogonal supports, such that B − A = D − E.

    >>> split([[1, 0], [0, 0]], [[0.25, 0], [0, 1]])
    (Operator([[0, 0], [0, 1]]), Operator([[0.75, 0], [0, 0]]))
    """
    a, b = same_size(a, b)
    return error_term(b, a), error_term(a, b)


def entails_with_error(a: OperatorLike, b: OperatorLike, error: OperatorLike) -> bool:
    """Say whether A entails B to the extent E: A ⊑ B + E (Bankova et al., section 4.3).

    >>> entails_with_error([[1, 0], [0, 0]], [[0, 0], [0, 1]], [[1, 0], [0, 0]])
    True
    """
    a, b, error = same_size(a, b, error)
    return leq(a, b + error)


def witness(a: OperatorLike, b: OperatorLike, tol: float | None = None) -> Array | None:
    """Return the unit ket that most satisfies A more than B, or None if A ⊑ B.

    There is one exactly when the order fails (Bankova et al., Lemma 1).

    >>> witness([[1, 0], [0, 1]], [[1, 0], [0, 0.5]])
    array([0., 1.])
    """
    pieces = Comparison(a, b, tol)._gaps
    failing = [index for index, gap in enumerate(pieces) if not gap.holds]
    if not failing:
        return None
    worst = min(failing, key=lambda index: pieces[index].values.min())
    gap = pieces[worst]
    if gap.hidden_error is None:
        values, vectors, rest = gap.decompose()
        excess = Spectrum(-values, vectors, -rest)
    else:
        excess = gap.hidden_error
    if excess.spare and excess.rest > excess.values.max(initial=-np.inf):
        excess = excess.completed()
    ket = excess.vectors[:, excess.values.argmax()]
    largest = ket[np.abs(ket).argmax()]
    before = sum(piece.lower.form.dim for piece in pieces[:worst])
    after = sum(piece.lower.form.dim for piece in pieces[worst + 1 :])
    return np.pad(ket * (abs(largest) / largest) + 0.0, (before, after))
