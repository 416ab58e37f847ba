"""Decompositions that let other threads run.

NumPy keeps the GIL through any routine whose output has under 500 entries, which takes in
``eigvalsh`` and ``qr`` at every size that matters here. So these call the LAPACK that NumPy has
already loaded, through ctypes. Where that has other names (Accelerate, MKL, Windows), NumPy's own
functions give the same results, one thread at a time.
"""

import ctypes
from collections.abc import Callable
from functools import cache
from importlib import import_module

import numpy as np

from cpmsem.operators.numerics import Array

# Below this size the call is over before another thread could use the time.
SMALLEST_WORTH_RELEASING = 32
COLUMN_MAJOR = 102
# LAPACK takes its block size from the workspace. Narrow blocks suit matrices that fit in cache.
BLOCK = 12

_ARGUMENTS = {"c": ctypes.c_char, "i": ctypes.c_int64, "p": ctypes.c_void_p}
_SIGNATURES = {
    "dsyev": "ccipippi",
    "zheev": "ccipippip",
    "dgeqrf": "iipippi",
    "dorgqr": "iiipippi",
}


@cache
def _routine(name: str) -> Callable[..., int] | None:
    try:
        library = ctypes.CDLL(import_module("numpy.linalg._umath_linalg").__file__)
    except (ImportError, OSError):
        return None
    # Only these names promise 64-bit integers: those of NumPy 2's wheels, and of NumPy 1's.
    for prefix in ("scipy_", ""):
        if routine := getattr(library, f"{prefix}LAPACKE_{name}_work64_", None):
            routine.argtypes = [ctypes.c_int, *(_ARGUMENTS[kind] for kind in _SIGNATURES[name])]
            routine.restype = ctypes.c_int64
            return routine
    return None


def _call(routine: Callable[..., int], *arguments: object) -> None:
    raw = [each.ctypes.data if isinstance(each, np.ndarray) else each for each in arguments]
    if status := routine(COLUMN_MAJOR, *raw):
        raise np.linalg.LinAlgError(f"LAPACK failed with status {status}")


def eigvalsh(matrix: Array) -> Array:
    """Return the ascending eigenvalues of a Hermitian matrix, which may be overwritten."""
    size, real = len(matrix), matrix.dtype.kind != "c"
    routine = _routine("dsyev" if real else "zheev")
    if routine is None or size < SMALLEST_WORTH_RELEASING:
        return np.linalg.eigvalsh(matrix)
    # Read by columns, a row-major matrix is its own conjugate, which has the same eigenvalues.
    matrix = np.require(matrix, float if real else complex, ["C", "W", "A"])
    values, work = np.empty(size), np.empty((BLOCK + 2) * size, matrix.dtype)
    extra = [] if real else [np.empty(3 * size)]
    _call(routine, b"N", b"L", size, matrix, size, values, work, len(work), *extra)
    return values


def _householder(columns: Array) -> tuple[Array, Array] | None:
    height, width = columns.shape
    routine = _routine("dgeqrf")
    if routine is None or columns.dtype != float or not SMALLEST_WORTH_RELEASING <= width <= height:
        return None
    packed, scales, work = np.array(columns, order="F"), np.empty(width), np.empty(BLOCK * width)
    _call(routine, height, width, packed, height, scales, work, len(work))
    return packed, scales


def triangle(columns: Array) -> Array:
    """Return the R of a QR decomposition."""
    if (reflected := _householder(columns)) is None:
        return np.asarray(np.linalg.qr(columns, mode="r"))
    return np.triu(reflected[0][: columns.shape[1]])


def qr(columns: Array) -> tuple[Array, Array]:
    """Return orthonormal columns Q and a triangle R whose product is ``columns``."""
    routine = _routine("dorgqr")
    if routine is None or (reflected := _householder(columns)) is None:
        return np.linalg.qr(columns)
    (packed, scales), (height, width) = reflected, columns.shape
    upper, work = np.triu(packed[:width]), np.empty(BLOCK * width)
    _call(routine, height, width, width, packed, height, scales, work, len(work))
    return packed, upper
