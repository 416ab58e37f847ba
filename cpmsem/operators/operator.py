"""The positive operator: an immutable value that refuses what is not one."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from numbers import Number
from typing import Any, TypeAlias, Union

import numpy as np
from numpy.typing import ArrayLike

from cpmsem.errors import OperatorError
from cpmsem.files import PathLike
from cpmsem.operators import checks, text
from cpmsem.operators.archive import StoredOperator, read_single, write_archive
from cpmsem.operators.forms import BlockDiagonal, Dense, LowRank, Spectrum, scalar
from cpmsem.operators.gap import Gap
from cpmsem.operators.measured import Measured, checked_product, total
from cpmsem.operators.numerics import Array, frobenius
from cpmsem.operators.spaces import NamedBasis, Space
from cpmsem.rich import Displayable

OperatorLike: TypeAlias = Union["Operator", ArrayLike]


class Operator(Displayable):
    """A positive semidefinite matrix, real or complex. ``<=`` is the Löwner order.

    >>> dog, cat = Operator.pure([1, 0]), Operator.pure([0, 1])
    >>> pet = (dog + cat) / 2
    >>> pet
    Operator([[0.5, 0], [0, 0.5]])
    >>> dog <= pet, dog / 2 <= pet
    (False, True)
    """

    __slots__ = ("_blocks", "_measured", "_space")
    __array_priority__ = 1000  # so that a NumPy number times an Operator is an Operator

    _measured: Measured
    _space: Space | None
    _blocks: tuple["Operator", ...]

    def __init__(self, matrix: OperatorLike) -> None:
        if isinstance(matrix, Operator):
            self._measured, self._space = matrix._measured, matrix._space
            self._blocks = matrix._blocks
            return
        array, noise = checks.positive_matrix(matrix)
        self._measured = Measured(Dense(array), frobenius(array), noise)
        self._space, self._blocks = None, ()

    @staticmethod
    def pure(ket: ArrayLike) -> "Operator":
        """Return |v⟩⟨v|. The ket is not normalised."""
        vector, noise = checks.numbers(ket, "a ket", 1)
        return _from_columns(vector[:, None], noise)

    @staticmethod
    def from_factor(factor: ArrayLike) -> "Operator":
        """Return F·F†, the sum of the pure states of the columns of F."""
        return _from_columns(*checks.numbers(factor, "a factor", 2))

    @staticmethod
    def from_spectrum(values: ArrayLike, vectors: ArrayLike, rest: float = 0.0) -> "Operator":
        """Give orthonormal columns their eigenvalues, and their complement ``rest``."""
        weights, columns, noise = checks.eigenpairs(values, vectors)
        spectrum = Spectrum(weights, columns, checks.weight(rest, "rest"))
        return wrap(Measured(spectrum.form(), spectrum.top, noise))

    @staticmethod
    def identity(dim: int) -> "Operator":
        """Return I, which is true of everything."""
        return wrap(Measured(scalar(checks.dimension(dim), 1.0), 1.0))

    @staticmethod
    def zero(dim: int) -> "Operator":
        """Return 0, which is true of nothing."""
        return wrap(Measured(scalar(checks.dimension(dim), 0.0)))

    @staticmethod
    def trusted(matrix: ArrayLike) -> "Operator":
        """Take a copy of a matrix that is known to be positive, without checking it."""
        array = np.array(matrix, dtype=complex if np.iscomplexobj(matrix) else float)
        return wrap(Measured(Dense(array), frobenius(array)))

    @property
    def dim(self) -> int:
        """The dimension d of the space."""
        return self._measured.form.dim

    @property
    def matrix(self) -> Array:
        """The d×d matrix, read-only."""
        return self._measured.form.matrix

    @property
    def trace(self) -> float:
        """The sum of the eigenvalues."""
        return self._measured.trace

    @property
    def spectrum(self) -> Spectrum:
        """The compact ``(values, vectors, rest)`` that :meth:`from_spectrum` takes."""
        return self._measured.spectrum

    @property
    def eigenvalues(self) -> Array:
        """All d eigenvalues, descending."""
        if self._blocks:
            listed = [block.eigenvalues for block in self._blocks]
        else:
            listed = [self.spectrum.values, np.full(self.spectrum.spare, self.spectrum.rest)]
        return np.sort(np.concatenate(listed))[::-1]

    @property
    def eigenvectors(self) -> Array:
        """The d×d unitary whose columns go with :attr:`eigenvalues`."""
        return self._measured.eigenvectors

    @property
    def rank(self) -> int:
        """The dimension of the support."""
        return int(np.count_nonzero(self.eigenvalues))

    @property
    def factor(self) -> Array:
        """A d×rank matrix F with orthogonal columns, such that F·F† is the operator."""
        values, vectors, rest = self.spectrum
        if rest or self._blocks:
            values, vectors = self.eigenvalues, self.eigenvectors
        return vectors[:, values > 0] * np.sqrt(values[values > 0])

    @property
    def blocks(self) -> tuple["Operator", ...]:
        """The parts of a :func:`direct_sum`. Any other operator is its own one block."""
        return self._blocks or (self,)

    @property
    def space(self) -> Space | None:
        """What gives names to directions, if anything does."""
        return self._space

    @property
    def precision(self) -> float:
        """The share of the top eigenvalue below which its entries are only rounding."""
        return self._measured.precision

    def in_space(self, space: Space | None) -> "Operator":
        """Return the same operator, with its cached spectrum, in ``space``."""
        if space is not None and space.basis is not None and len(space.basis) != self.dim:
            raise OperatorError(f"{len(space.basis)} names do not fit dimension {self.dim}")
        return wrap(self._measured, space, self._blocks)

    def nearest(self, count: int = 5) -> list[tuple[str, float]]:
        """Return the names that the operator is most true of, with their scores."""
        return text.nearest(self._measured, self._space, count)

    def is_close(self, other: OperatorLike, tol: float = 1e-9) -> bool:
        """Say whether ‖A − B‖ is within ``tol`` of the larger norm, or within known noise."""
        other = as_operator(other)
        if self.dim != other.dim:
            return False
        a, b = self._measured, other._measured
        allowed = max(checks.weight(tol, "tol") * max(a.norm, b.norm), a.noise, b.noise)
        return _distance(self, other) <= allowed

    def save(self, path: PathLike) -> None:
        """Write the operator to a file, as :func:`save_operators` does."""
        write_archive(path, {"operator": to_record(self)})

    @staticmethod
    def load(path: PathLike) -> "Operator":
        """Read a file that holds one operator."""
        return from_record(read_single(path))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.matrix, dtype) if copy else np.asarray(self.matrix, dtype)

    def __add__(self, other: OperatorLike) -> "Operator":
        if isinstance(other, int) and other == 0:  # the start of sum()
            return self
        return combine(lambda *terms: total(terms), self, other)

    __radd__ = __add__

    def __mul__(self, factor: float) -> "Operator":
        if not isinstance(factor, Number):
            raise OperatorError("* takes a number; operators multiply by mult, bmult or kmult")
        scale = checks.weight(factor, "the factor of a positive operator")
        return combine(lambda measured: measured.scaled(scale), self)

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> "Operator":
        if not checks.weight(divisor, "the divisor of a positive operator"):
            raise OperatorError("an operator cannot be divided by zero")
        return self * (1 / divisor)

    # A difference or a matrix product need not be positive, so these give plain arrays.
    def __sub__(self, other: OperatorLike) -> Array:
        return self.matrix - np.asarray(other)

    def __rsub__(self, other: ArrayLike) -> Array:
        return np.asarray(other) - self.matrix

    def __matmul__(self, other: OperatorLike) -> Array:
        return self.matrix @ np.asarray(other)

    def __rmatmul__(self, other: ArrayLike) -> Array:
        return np.asarray(other) @ self.matrix

    def __le__(self, other: OperatorLike) -> bool:
        return all(gap.holds for gap in gaps(self, other))

    def __ge__(self, other: OperatorLike) -> bool:
        return all(gap.holds for gap in gaps(other, self))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Operator):
            return NotImplemented
        if self._measured is other._measured:
            return True
        return self.dim == other.dim and not _distance(self, other)

    def __hash__(self) -> int:
        return hash((_diagonal(self) + 0.0).tobytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return wrap, (self._measured, self._space, self._blocks)

    def __repr__(self) -> str:
        return text.one_line(self._measured, self._space, len(self._blocks))

    def __str__(self) -> str:
        return text.table(self._measured, self._space, len(self._blocks))


def wrap(
    measured: Measured, space: Space | None = None, blocks: tuple[Operator, ...] = ()
) -> Operator:
    """Make an Operator of numbers that are known to be positive."""
    operator = object.__new__(Operator)
    operator._measured, operator._space, operator._blocks = measured, space, blocks
    return operator


def _from_columns(columns: Array, noise: float) -> Operator:
    dim, length = checks.dimension(len(columns)), frobenius(columns)
    checked_product(length, length)
    # Unit-sized frames keep the products of frames inside the range of float64.
    unit = 1.0 if 1e-20 < length < 1e20 or not length else length
    form = LowRank(0.0, columns / unit, np.full(columns.shape[1], unit * unit))
    return wrap(Measured(form if form.width < dim else Dense(form.matrix), precision=noise))


def as_operator(given: OperatorLike) -> Operator:
    """Return an Operator as it is, and check anything else."""
    return given if isinstance(given, Operator) else Operator(given)


def uncached(operator: Operator) -> Operator:
    """Return an equal operator that keeps for itself whatever is worked out from it."""
    old = operator._measured
    if operator._blocks or not isinstance(old.form, LowRank):
        form = old.form
    else:
        form = LowRank(old.form.rest, old.form.frame, old.form.core, old.form.orthonormal)
    fresh = Measured(form, old.size, old.precision, old.floor, old.trace)
    return wrap(fresh, operator._space, operator._blocks)


def same_size(*given: OperatorLike) -> list[Operator]:
    """Return the arguments as Operators, which must have one dimension."""
    operators = [as_operator(each) for each in given]
    for other in operators[1:]:
        if other.dim != operators[0].dim:
            raise OperatorError(
                f"operators of dimensions {operators[0].dim} and {other.dim} cannot be combined "
                "or compared: both must act on the same space"
            )
    return operators


def aligned_blocks(operators: Sequence[Operator]) -> list[tuple[Operator, ...]]:
    """Cut direct sums where all of them can be cut, and pair up the pieces.

    A multiple of I can be cut anywhere. If there is no such place, return nothing.
    """
    if not any(each._blocks for each in operators):
        return []
    sums = [each for each in operators if not _is_scalar(each)]
    ends = sorted(set.intersection(*(set(accumulate(b.dim for b in s.blocks)) for s in sums)))
    if len(ends) == 1 and all(len(each._blocks) != 1 for each in sums):
        return []
    return list(zip(*(_pieces(each, ends) for each in operators), strict=True))


def _is_scalar(operator: Operator) -> bool:
    form = operator._measured.form
    return isinstance(form, LowRank) and not form.width


def _pieces(operator: Operator, ends: Sequence[int]) -> Iterator[Operator]:
    if _is_scalar(operator):
        value = operator.spectrum.rest
        yield from (Operator.identity(end - start) * value for start, end in pairwise([0, *ends]))
        return
    group: list[Operator] = []
    position, cuts = 0, set(ends)
    for block in operator.blocks:
        group.append(block)
        if (position := position + block.dim) in cuts:
            yield block if len(group) == 1 else direct_sum(group)
            group = []


def _diagonal(operator: Operator) -> Array:
    """Return the diagonal of the matrix to the last bit, so that equal operators hash alike."""
    if operator._blocks:
        return np.concatenate([_diagonal(block) for block in operator._blocks])
    return operator.matrix.diagonal().real


def _distance(a: Operator, b: Operator) -> float:
    """Return ‖A − B‖ in the Frobenius norm."""
    if rows := aligned_blocks((a, b)):
        return math.hypot(*(_distance(*row) for row in rows))
    return frobenius(a._measured.form.glance() - b._measured.form.glance())


def combine(function: Callable[..., Measured], *given: OperatorLike) -> Operator:
    """Apply an operation, block by block where it can be. The result keeps the first space."""
    operators = same_size(*given)
    space = next((each._space for each in operators if each._space is not None), None)
    if rows := aligned_blocks(operators):
        return direct_sum(combine(function, *row) for row in rows).in_space(space)
    return wrap(function(*[each._measured for each in operators]), space)


def gaps(lower: OperatorLike, upper: OperatorLike, tol: float | None = None) -> list[Gap]:
    """Return the difference of two operators, one piece for each pair of blocks."""
    pair = same_size(lower, upper)
    if rows := aligned_blocks(pair):
        return [gap for a, b in rows for gap in gaps(a, b, tol)]
    return [Gap(pair[0]._measured, pair[1]._measured, tol)]


def direct_sum(blocks: Iterable[OperatorLike]) -> Operator:
    """Return the block-diagonal operator A ⊕ B ⊕ …, which is made dense only on demand.

    >>> direct_sum([[[1]], [[0.5]]]).matrix
    array([[1. , 0. ],
           [0. , 0.5]])
    """
    operators = tuple(as_operator(block) for block in blocks)
    if not operators:
        raise OperatorError("a direct sum needs at least one block")
    parts = [operator._measured for operator in operators]
    whole = Measured(
        BlockDiagonal([part.form for part in parts]),
        max(part.size for part in parts),
        max(part.precision for part in parts),
        max(part.floor for part in parts),
        trace=sum(part.trace for part in parts),
    )
    return wrap(whole, None, operators)


def to_record(operator: Operator) -> StoredOperator:
    """Return what a file keeps of an operator."""
    basis = None if operator._space is None else operator._space.basis
    return StoredOperator(operator._measured, basis, tuple(map(to_record, operator._blocks)))


def from_record(record: StoredOperator) -> Operator:
    """Rebuild an operator from what a file kept."""
    space = None if record.basis is None else NamedBasis(record.basis)
    if record.measured is None:
        return direct_sum(map(from_record, record.blocks)).in_space(space)
    return wrap(record.measured, space)
