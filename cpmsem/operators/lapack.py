"""Decompositions."""

import numpy as np

from cpmsem.operators.numerics import Array


def eigvalsh(matrix: Array) -> Array:
    """Return the ascending eigenvalues of a Hermitian matrix, which may be overwritten."""
    return np.linalg.eigvalsh(matrix)


def triangle(columns: Array) -> Array:
    """Return R of the QR decomposition of a tall matrix, which may be overwritten."""
    return np.linalg.qr(columns, mode="r")
