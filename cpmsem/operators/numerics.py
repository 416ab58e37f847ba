"""Tolerances, and the few matrix routines on which everything else stands."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

EPS = float(np.finfo(np.float64).eps)


def tau(dim: int) -> float:
    """Return the share of the top eigenvalue below which float64 shows only rounding."""
    return 8 * dim * EPS


def frozen(array: Array) -> Array:
    """Make ``array`` read-only, and return it."""
    array.setflags(write=False)
    return array


def dagger(matrix: Array) -> Array:
    """Return the conjugate transpose, which for a real matrix is a view."""
    return matrix.conj().T if matrix.dtype.kind == "c" else matrix.T


def frobenius(array: Array) -> float:
    """Return the root of the sum of squares, even where the squares leave float64."""
    flat = array.ravel(order="K")
    squares = float(np.vdot(flat, flat).real)
    if 1e-280 < squares < 1e280:
        return math.sqrt(squares)
    largest = float(np.abs(flat).max(initial=0.0))
    return largest * float(np.linalg.norm(np.abs(flat) / largest)) if largest else 0.0


def add_to_diagonal(matrix: Array, amount: float | Array) -> Array:
    """Add to the diagonal in place, and return the matrix."""
    matrix.flat[:: len(matrix) + 1] += amount
    return matrix


def block_diagonal(blocks: Sequence[Array]) -> Array:
    """Lay matrices, square or not, along the diagonal of one."""
    shape = sum(b.shape[0] for b in blocks), sum(b.shape[1] for b in blocks)
    whole = np.zeros(shape, np.result_type(*{block.dtype for block in blocks}))
    row = column = 0
    for block in blocks:
        height, width = block.shape
        whole[row : row + height, column : column + width] = block
        row, column = row + height, column + width
    return whole


def triangle(columns: Array) -> Array:
    """Return the R of a QR decomposition."""
    return np.asarray(np.linalg.qr(columns, mode="r"))


def square(core: Array) -> Array:
    """Return a core as a matrix. A diagonal core is stored as a vector."""
    return np.diag(core) if core.ndim == 1 else core


def congruence(frame: Array, core: Array) -> Array:
    """Return F·C·F† as a new array."""
    if core.ndim == 2:
        return frame @ core @ dagger(frame)
    if frame.size > 2000 and frame.dtype.kind == "f":
        # NumPy does X·Xᵀ in half the work of X·Yᵀ.
        if core.min() >= 0:
            root = frame * np.sqrt(core)
            return root @ root.T
        if core.max() <= 0:
            product = congruence(frame, -core)
            return np.negative(product, out=product)
    return (frame * core) @ dagger(frame)
