"""How a Hermitian matrix is stored: dense, as c·I + F·C·F†, or block by block.

Forms are the arithmetic under :class:`Operator`. They check nothing and need not be positive.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from cpmsem.errors import LimitError
from cpmsem.lazy import lazy
from cpmsem.operators.numerics import (
    Array,
    add_to_diagonal,
    block_diagonal,
    congruence,
    dagger,
    frobenius,
    frozen,
)

MAX_DENSE_DIM = 8192


def require_dense_fits(dim: int) -> None:
    """Refuse a dense matrix of more than half a gigabyte."""
    if dim > MAX_DENSE_DIM:
        raise LimitError(
            f"a dense operator of dimension {dim} is past the limit of {MAX_DENSE_DIM}: "
            "use a smaller space, or keep it as a factor or as blocks"
        )


class Spectrum(NamedTuple):
    """Eigenvalues with orthonormal columns, and the one eigenvalue on their complement."""

    values: Array
    vectors: Array
    rest: float

    @property
    def spare(self) -> int:
        """The multiplicity of ``rest``."""
        return len(self.vectors) - len(self.values)

    @property
    def top(self) -> float:
        """The largest eigenvalue, or 0."""
        return float(self.values.max(initial=max(self.rest, 0.0) if self.spare else 0.0))

    def cleaned(self, noise: float) -> "Spectrum":
        """Sort downwards, take noise for zero, and leave out what equals ``rest``."""
        rest = self.rest if self.spare and self.rest > noise else 0.0
        values = np.where(self.values > noise, self.values, 0.0)
        order = np.argsort(-values, kind="stable")
        order = order[np.abs(values[order] - rest) > noise]
        unchanged = np.array_equal(order, np.arange(len(values)))
        vectors = self.vectors if unchanged else self.vectors[:, order]
        return Spectrum(frozen(values[order]), frozen(vectors), rest)

    def completed(self) -> "Spectrum":
        """List all d eigenvectors, by descending eigenvalue."""
        if not self.spare:
            return self
        require_dense_fits(len(self.vectors))
        others = np.linalg.qr(self.vectors, mode="complete")[0][:, len(self.values) :]
        values = np.concatenate([self.values, np.full(self.spare, self.rest)])
        order = np.argsort(-values, kind="stable")
        return Spectrum(values[order], np.hstack([self.vectors, others])[:, order], 0.0)

    def map(self, function: Callable[[Array], Array]) -> "LowRank":
        """Apply a function to the eigenvalues."""
        mapped = function(np.concatenate([self.values, (self.rest,)]))
        rest = float(mapped[-1]) if self.spare else 0.0
        return LowRank(rest, self.vectors, mapped[:-1] - rest, orthonormal=True)

    def form(self) -> "LowRank":
        """Return the matrix that has this spectrum."""
        return self.map(lambda values: values)


class Form:
    """A Hermitian matrix. Subclasses override what they can do without the dense one."""

    dim: int
    # For I − M, the form of M: a dense M serves both wherever the diagonal is handled apart.
    complement: "Form | None" = None

    def build(self) -> Array:
        """Return the dense matrix as a new array."""
        raise NotImplementedError

    def glance(self) -> Array:
        """Return the dense matrix without keeping it, unless it is kept already."""
        if "matrix" in self.__dict__:
            return self.matrix
        require_dense_fits(self.dim)
        return frozen(self.build())

    @lazy
    def matrix(self) -> Array:
        return self.glance()

    def trace(self) -> float:
        return float(self.matrix.trace().real)

    def norm(self) -> float:
        return frobenius(self.matrix)

    def affine(self, factor: float, shift: float = 0.0) -> "Form":
        """Return factor·M + shift·I."""
        scaled = self.matrix * factor
        return Dense(add_to_diagonal(scaled, shift) if shift else scaled)

    def diagonal(self) -> Array:
        return self.matrix.diagonal().real

    def dense_diagonal(self) -> Array:
        """Return the diagonal, from the dense matrix that this form or its complement keeps."""
        if self.complement:
            return 1 - self.complement.matrix.diagonal().real
        return self.matrix.diagonal().real

    def within(self, columns: Array) -> "Form":
        """Return U†MU for orthonormal columns U."""
        return _Product(columns, self.matrix @ columns)

    def principal(self, start: int, stop: int) -> "Form":
        """Return the square block on the diagonal between two positions."""
        return Dense(self.matrix[start:stop, start:stop])

    def transposed(self) -> "Form":
        return Dense(self.matrix.T)

    def decompose(self) -> Spectrum:
        values, vectors = np.linalg.eigh(self.matrix)
        return Spectrum(values, vectors, 0.0)


class Dense(Form):
    """All d² entries. The array is handed over, not copied."""

    def __init__(self, matrix: Array) -> None:
        self.dim = len(matrix)
        self.__dict__["matrix"] = frozen(matrix)

    def __reduce__(self) -> tuple[Any, ...]:
        return Dense, (self.matrix,)


class _Product(Form):
    """X†Y, whose diagonal costs far less than the whole."""

    def __init__(self, left: Array, right: Array) -> None:
        self.dim, self.left, self.right = left.shape[1], left, right

    def build(self) -> Array:
        return dagger(self.left) @ self.right

    def diagonal(self) -> Array:
        return np.einsum("ij,ij->j", self.left.conj(), self.right).real


class LowRank(Form):
    """rest·I + F·C·F†, with a d×r frame F and a Hermitian core C, a vector if it is diagonal."""

    def __init__(self, rest: float, frame: Array, core: Array, orthonormal: bool = False) -> None:
        self.dim, self.width = frame.shape
        self.rest = rest
        self.frame = frame
        self.core = core
        self.orthonormal = orthonormal

    def __reduce__(self) -> tuple[Any, ...]:
        return LowRank, (self.rest, self.frame, self.core, self.orthonormal)

    def build(self) -> Array:
        if self.rest == 1 and self.complement and "matrix" in vars(self.complement):
            return add_to_diagonal(-self.complement.matrix, 1.0)
        matrix = congruence(self.frame, self.core)
        return add_to_diagonal(matrix, self.rest) if self.rest else matrix

    def trace(self) -> float:
        if self.orthonormal:
            inner = self.core.sum() if self.core.ndim == 1 else self.core.trace()
        elif self.core.ndim == 1:
            inner = np.einsum("ij,ij->j", self.frame.conj(), self.frame) @ self.core
        else:
            inner = np.vdot(self.frame, self.frame @ self.core)
        return float(inner.real) + self.rest * self.dim

    def norm(self) -> float:
        if self.orthonormal:
            shift = self.rest if self.core.ndim == 1 else self.rest * np.eye(self.width)
            outside = self.rest * math.sqrt(self.dim - self.width)
            return math.hypot(frobenius(self.core + shift), outside)
        if 2 * self.width > self.dim:
            return super().norm()
        gram = dagger(self.frame) @ self.frame
        inner = gram * self.core if self.core.ndim == 1 else gram @ self.core
        unit = max(frobenius(inner), abs(self.rest)) or 1.0
        inner, rest = inner / unit, self.rest / unit
        squares = ((inner * inner.T).sum() + 2 * rest * inner.trace()).real + rest**2 * self.dim
        # Where the terms all but cancel, their squares have lost the digits.
        return unit * math.sqrt(squares) if squares > 1e-3 else super().norm()

    def affine(self, factor: float, shift: float = 0.0) -> "LowRank":
        if factor == 1 and not shift:
            return self
        return LowRank(self.rest * factor + shift, self.frame, self.core * factor, self.orthonormal)

    def apply(self, columns: Array) -> Array:
        """Return M·X."""
        overlap = dagger(self.frame) @ columns
        weighted = self.core[:, None] * overlap if self.core.ndim == 1 else self.core @ overlap
        image = self.frame @ weighted
        if self.rest:
            image += columns if self.rest == 1 else self.rest * columns
        return image

    def diagonal(self) -> Array:
        weighted = self.frame * self.core if self.core.ndim == 1 else self.frame @ self.core
        return np.einsum("ij,ij->i", weighted, self.frame.conj()).real + self.rest

    def within(self, columns: Array) -> "LowRank":
        return LowRank(self.rest, dagger(columns) @ self.frame, self.core)

    def principal(self, start: int, stop: int) -> "LowRank":
        return LowRank(self.rest, self.frame[start:stop], self.core)

    def transposed(self) -> "LowRank":
        return LowRank(self.rest, self.frame.conj(), self.core.conj(), self.orthonormal)

    def decompose(self) -> Spectrum:
        frame, core = self.frame, self.core
        if not self.orthonormal:
            if self.width > 0.7 * self.dim:
                return super().decompose()
            frame, coordinates = np.linalg.qr(frame)
            core = congruence(coordinates, core)
        if core.ndim == 2:
            core, turn = np.linalg.eigh(core)
            frame = frame @ turn
        return Spectrum(core + self.rest, frame, self.rest)


class BlockDiagonal(Form):
    """A direct sum."""

    def __init__(self, parts: Sequence[Form]) -> None:
        self.parts = tuple(parts)
        self.dim = sum(part.dim for part in parts)

    def __reduce__(self) -> tuple[Any, ...]:
        return BlockDiagonal, (self.parts,)

    def build(self) -> Array:
        return block_diagonal([part.glance() for part in self.parts])

    def trace(self) -> float:
        return sum(part.trace() for part in self.parts)

    def norm(self) -> float:
        return math.hypot(*(part.norm() for part in self.parts))

    def affine(self, factor: float, shift: float = 0.0) -> "BlockDiagonal":
        return BlockDiagonal([part.affine(factor, shift) for part in self.parts])

    def diagonal(self) -> Array:
        return np.concatenate([part.diagonal() for part in self.parts])

    def placed(self) -> Iterator[tuple[int, Form]]:
        """Yield each part, after the position at which it starts."""
        starts = accumulate((part.dim for part in self.parts), initial=0)
        return zip(starts, self.parts, strict=False)

    def principal(self, start: int, stop: int) -> Form:
        parts = [
            part.principal(max(start - at, 0), min(stop - at, part.dim))
            for at, part in self.placed()
            if at < stop and start < at + part.dim
        ]
        return parts[0] if len(parts) == 1 else BlockDiagonal(parts)

    def transposed(self) -> "BlockDiagonal":
        return BlockDiagonal([part.transposed() for part in self.parts])

    def decompose(self) -> Spectrum:
        require_dense_fits(self.dim)
        spectra = [part.decompose().completed() for part in self.parts]
        values = np.concatenate([spectrum.values for spectrum in spectra])
        return Spectrum(values, block_diagonal([spectrum.vectors for spectrum in spectra]), 0.0)


def scalar(dim: int, value: float) -> LowRank:
    """Return value·I."""
    return LowRank(value, np.empty((dim, 0)), np.empty(0), orthonormal=True)
