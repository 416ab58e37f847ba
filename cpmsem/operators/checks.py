"""Turning what a caller gives into numbers, or into an error that names the cause."""

import math
from numbers import Integral, Number, Real

import numpy as np

from cpmsem.errors import LimitError, OperatorError
from cpmsem.operators.forms import require_dense_fits
from cpmsem.operators.numerics import Array, add_to_diagonal, dagger, frobenius, tau

# Asymmetry or a negative eigenvalue up to this share of the whole is taken for rounding.
ACCEPTED_NOISE = 1e-9
LARGEST_ENTRY = 1e300
MAX_DIM = 10**7


def numbers(given: object, what: str, ndim: int) -> tuple[Array, float]:
    """Return a float64 or complex128 copy, and the relative rounding of a narrower input type."""
    shape = "a list of numbers" if ndim == 1 else "a table of numbers with rows of one length"
    try:
        array = np.asarray(given)
        if array.dtype == object and all(isinstance(entry, Number) for entry in array.flat):
            array = array.astype(complex)
    except (ValueError, TypeError, OverflowError, RuntimeError) as error:
        raise OperatorError(f"{what} must be {shape}: {error}") from None
    if array.dtype.kind not in "biufc":
        found = "text" if array.dtype.kind in "US" else f"this {type(given).__name__}"
        raise OperatorError(f"{what} must be {shape}, not {found}")
    if array.ndim != ndim:
        hint = "; for the state of a ket, use Operator.pure" if array.ndim == 1 else ""
        raise OperatorError(f"{what} must be {shape}, but has shape {array.shape}{hint}")
    require_dense_fits(min(array.shape) if ndim == 2 else 0)
    eps = float(np.finfo(array.dtype).eps) if array.dtype.kind in "fc" else 0.0
    if array.dtype.kind == "c" and array.imag.any():
        array = array.astype(np.complex128)
    else:
        array = array.real.astype(np.float64)
    if not np.abs(array).max(initial=0.0) <= LARGEST_ENTRY:
        raise OperatorError(f"{what} has an entry that is NaN, infinite or above {LARGEST_ENTRY}")
    return array, 4 * eps if eps > 1e-10 else 0.0


def positive_matrix(given: object) -> tuple[Array, float]:
    """Return a positive matrix, and the noise seen in it as a share of its top eigenvalue."""
    matrix, rounding = numbers(given, "an operator", 2)
    dim = len(matrix)
    if matrix.shape != (dim, dim) or not dim:
        raise OperatorError(f"an operator must be square and not empty, not {matrix.shape}")
    norm = frobenius(matrix)
    if not norm:
        return matrix, 0.0
    accepted = max(rounding, ACCEPTED_NOISE) * norm
    skew = matrix - dagger(matrix)
    asymmetry = frobenius(skew)
    if asymmetry > 2 * accepted:
        row, column = divmod(int(np.abs(skew).argmax()), dim)
        raise OperatorError(
            f"an operator must be Hermitian, but entry [{row}, {column}] is "
            f"{matrix[row, column]:.10g} and entry [{column}, {row}] is {matrix[column, row]:.10g}"
        )
    if asymmetry:
        matrix = (matrix + dagger(matrix)) / 2
    if not rounding and asymmetry <= tau(1) * norm and _is_clearly_positive(matrix / norm):
        return matrix, 0.0
    values = np.linalg.eigvalsh(matrix)
    if values[0] < -accepted:
        raise OperatorError(
            f"an operator must be positive, but this one has the eigenvalue {values[0]:.6g}; "
            "if that is rounding, give more digits or use Operator.from_factor"
        )
    # Noise that pushed one eigenvalue down has pushed others up, perhaps further.
    return matrix, float(max(rounding * norm, -8 * values[0], asymmetry) / values[-1])


def _is_clearly_positive(unit: Array) -> bool:
    try:
        np.linalg.cholesky(add_to_diagonal(unit, tau(len(unit)) / 8))
    except np.linalg.LinAlgError:
        return False
    return True


def weight(given: object, what: str) -> float:
    """Return a finite number that is not negative."""
    if isinstance(given, Real) and 0 <= given <= LARGEST_ENTRY:  # type: ignore[operator]
        return float(given)
    raise OperatorError(f"{what} must be a finite number, 0 or more, not {given!r}")


def dimension(given: object) -> int:
    """Return a whole number above zero."""
    if not isinstance(given, Integral) or int(given) < 1:
        raise OperatorError(f"a dimension must be a whole number, 1 or more, not {given!r}")
    if int(given) > MAX_DIM:
        raise LimitError(f"dimension {given} is past the limit of {MAX_DIM}: use a smaller space")
    return int(given)


def eigenpairs(values: object, vectors: object) -> tuple[Array, Array, float]:
    """Return eigenvalues, orthonormal columns, and the relative noise seen in them."""
    weights, rounding = numbers(values, "the eigenvalues", 1)
    columns, column_rounding = numbers(vectors, "the eigenvectors", 2)
    dimension(len(columns))
    if columns.shape[1] != len(weights):
        raise OperatorError(
            f"{len(weights)} eigenvalues need as many columns, but there are {columns.shape[1]}"
        )
    rounding = max(rounding, column_rounding)
    accepted = max(rounding, ACCEPTED_NOISE)
    if weights.dtype.kind == "c" or weights.min(initial=0) < -accepted * frobenius(weights):
        raise OperatorError("the eigenvalues of a positive operator are real and not negative")
    skew = math.inf
    if len(weights) <= len(columns) and np.abs(columns).max(initial=0) < 2:
        skew = np.abs(add_to_diagonal(dagger(columns) @ columns, -1.0)).max(initial=0.0)
    if skew > 8 * accepted:
        raise OperatorError(
            "the eigenvectors must be orthonormal columns; for others, use Operator.from_factor"
        )
    if skew > tau(len(columns)):
        columns = np.linalg.qr(columns)[0]
        rounding = max(rounding, 8 * float(skew))
    return np.maximum(weights, 0.0), columns, rounding
