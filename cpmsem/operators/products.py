"""Ways to combine two positive operators. In each, ``effect`` acts on ``state``."""

from collections.abc import Iterable

import numpy as np

from cpmsem.errors import LimitError, OperatorError
from cpmsem.operators import checks, formulas
from cpmsem.operators.algebra import add, is_cheaper_dense, sandwich
from cpmsem.operators.arrays import on_stacks
from cpmsem.operators.forms import Dense, Form, LowRank
from cpmsem.operators.measured import Measured, checked_product, pairing, total
from cpmsem.operators.numerics import Array, add_to_diagonal, dagger
from cpmsem.operators.operator import Operator, OperatorLike, as_operator, combine, same_size

MAX_KRAUS_ENTRIES = 2**26


def _product(form: Form, state: Measured, effect: Measured, bound: float) -> Measured:
    precision = max(state.precision, effect.precision)
    return Measured(form, bound, precision, precision * bound)


def _entrywise(a: Form, b: Form) -> Array:
    if not (a.complement or b.complement):
        return a.matrix * b.matrix
    product = (a.complement or a).matrix * (b.complement or b).matrix
    if not (a.complement and b.complement):
        np.negative(product, out=product)
    np.fill_diagonal(product, a.dense_diagonal() * b.dense_diagonal())
    return product


def _mult(state: Measured, effect: Measured) -> Measured:
    a, b = state.form, effect.form
    bound = checked_product(state.size, effect.size)
    if (
        isinstance(a, LowRank)
        and isinstance(b, LowRank)
        and not (a.rest or b.rest)
        and a.core.ndim == b.core.ndim == 1
        and 2 * a.width * b.width < a.dim
    ):
        frame = (a.frame[:, :, None] * b.frame[:, None, :]).reshape(a.dim, a.width * b.width)
        form: Form = LowRank(0.0, frame, np.outer(a.core, b.core).ravel())
    else:
        form = Dense(_entrywise(a, b))
        # Schur's bound, which keeps the margin for rounding tight along a chain of products.
        bound = min(state.size * effect.peak, effect.size * state.peak)
    return _product(form, state, effect, bound)


@on_stacks(formulas.mult)
def mult(state: OperatorLike, effect: OperatorLike) -> Operator:
    """Multiply entry by entry: the doubled spider (Lewis 2020, eq. 10).

    Commutative, and monotone in both arguments.

    >>> mult([[0.5, 0.5], [0.5, 0.5]], [[1, 0], [0, 0.25]])
    Operator([[0.5, 0], [0, 0.125]])
    """
    return combine(_mult, state, effect)


def _bmult(state: Measured, effect: Measured) -> Measured:
    bound = checked_product(state.size, effect.spectrum.top)
    inner, root, squared = state.form, effect.root, None
    is_thin = not is_cheaper_dense(inner, root.width)
    if root.rest and is_thin and isinstance(inner, LowRank) and inner.rest:
        squared = effect.diagonalised
        if 3 * (root.width + inner.width) > inner.dim:
            _ = squared.matrix  # the result will be compared densely, so this is worth keeping
    return _product(sandwich(root, inner, squared), state, effect, bound)


@on_stacks(formulas.bmult)
def bmult(state: OperatorLike, effect: OperatorLike) -> Operator:
    """Update ``state`` A by ``effect`` B: B^½ A B^½ (Lewis 2020, eq. 11).

    Monotone in ``state`` but not in ``effect``.

    >>> bmult([[0.5, 0.5], [0.5, 0.5]], [[1, 0], [0, 0.25]])
    Operator([[0.5, 0.25], [0.25, 0.125]])
    """
    return combine(_bmult, state, effect)


def _kmult(state: Measured, effect: Measured) -> Measured:
    inner, (values, vectors, rest) = state.form, effect.spectrum
    bound = checked_product(state.size, effect.spectrum.top)
    seen = inner.within(vectors)
    labels = effect.eigenspaces
    if not len(labels) or labels[-1] == len(labels) - 1:
        core = seen.diagonal() * values
    else:
        roots = np.sqrt(values)
        core = seen.matrix * np.outer(roots, roots) * (labels[:, None] == labels)
    if not rest:
        return _product(LowRank(0.0, vectors, core, orthonormal=True), state, effect, bound)
    # The last eigenspace is the complement of the listed ones, with the projector I − UU†.
    is_thin = not is_cheaper_dense(inner, len(values))
    if is_thin and isinstance(inner, LowRank) and isinstance(seen, LowRank):
        shift = rest * inner.rest
        core = core - shift if core.ndim == 1 else add_to_diagonal(core, -shift)
        outside: Form = LowRank(0.0, inner.frame - vectors @ seen.frame, inner.core * rest)
    else:
        shift = 0.0
        complement = LowRank(1.0, vectors, np.full(len(values), -1.0), orthonormal=True)
        outside = sandwich(complement, inner).affine(rest)
    listed = LowRank(shift, vectors, core, orthonormal=True)
    return _product(add([listed, outside]), state, effect, bound)


@on_stacks(formulas.kmult)
def kmult(state: OperatorLike, effect: OperatorLike) -> Operator:
    """Measure ``state`` A by ``effect`` Σ pP: Σ p·PAP (Lewis 2020, eq. 12).

    The P are spectral projectors, so no choice of eigenvectors matters. Monotone in ``state``,
    but neither monotone nor continuous in ``effect``.

    >>> kmult([[0.5, 0.5], [0.5, 0.5]], [[1, 0], [0, 0.25]])
    Operator([[0.5, 0], [0, 0.125]])
    """
    return combine(_kmult, state, effect)


def bmult_switched(state: OperatorLike, effect: OperatorLike) -> Operator:
    """Return :func:`bmult` with the roles exchanged: A^½ B A^½.

    >>> bmult_switched([[1, 0], [0, 0.25]], [[0.5, 0.5], [0.5, 0.5]])
    Operator([[0.5, 0.25], [0.25, 0.125]])
    """
    return bmult(effect, state)


def kmult_switched(state: OperatorLike, effect: OperatorLike) -> Operator:
    """Return :func:`kmult` with the roles exchanged.

    >>> kmult_switched([[1, 0], [0, 0.25]], [[0.5, 0.5], [0.5, 0.5]])
    Operator([[0.5, 0], [0, 0.125]])
    """
    return kmult(effect, state)


def mixture(terms: Iterable[tuple[float, OperatorLike]]) -> Operator:
    """Return Σ wA for pairs (w, A). Weights need not add up to 1 (Bankova et al., section 3.1).

    >>> mixture([(0.9, Operator.pure([1, 0])), (0.1, Operator.pure([0, 1]))])
    Operator([[0.9, 0], [0, 0.1]])
    """
    try:
        given, operators = zip(*terms, strict=True)
    except (TypeError, ValueError):
        raise OperatorError("a mixture needs one or more pairs (weight, operator)") from None
    weights = [checks.weight(weight, "a weight in a mixture") for weight in given]

    def mix(*parts: Measured) -> Measured:
        return total([part.scaled(weight) for weight, part in zip(weights, parts, strict=True)])

    return combine(mix, *operators)


@on_stacks(formulas.average)
def average(state: OperatorLike, effect: OperatorLike) -> Operator:
    """Return (A + B)/2, the baseline of Lewis 2020.

    >>> average([[1, 0], [0, 0]], [[0, 0], [0, 1]])
    Operator([[0.5, 0], [0, 0.5]])
    """
    return combine(lambda *terms: total(terms).scaled(0.5), state, effect)


def bmult_kraus(effect: OperatorLike) -> Array:
    """Return the 1×d×d stack of the K for which ``bmult(A, effect)`` is K A K†.

    >>> bmult_kraus([[4]])
    array([[[2.]]])
    """
    return as_operator(effect)._measured.root.matrix[None]


def kmult_kraus(effect: OperatorLike) -> Array:
    """Return the k×d×d stack of the K = √p·P for which ``kmult(A, effect)`` is Σ K A K†.

    >>> kmult_kraus([[1, 0], [0, 0.25]]).shape
    (2, 2, 2)
    """
    measured = as_operator(effect)._measured
    (values, vectors, rest), labels = measured.spectrum, measured.eigenspaces
    spaces = np.unique(labels[values > 0])
    dim = len(vectors)
    if (len(spaces) + 1) * dim * dim > MAX_KRAUS_ENTRIES:
        raise LimitError(
            f"{len(spaces)} Kraus operators of dimension {dim} are past the limit of "
            f"{MAX_KRAUS_ENTRIES} entries: use a smaller space, or kmult on a closed state"
        )
    weighted = vectors * np.sqrt(values)
    stack = [weighted[:, labels == each] @ dagger(vectors[:, labels == each]) for each in spaces]
    if rest or not stack:
        stack.append(np.sqrt(rest) * (np.eye(dim) - vectors @ dagger(vectors)))
    return np.stack(stack)


def cup(a: OperatorLike, b: OperatorLike) -> float:
    """Join two states by the doubled cup: tr(AᵀB), not tr(AB) (Bankova et al., section 3.3).

    >>> cup([[1, 0], [0, 1]], [[1, 0], [0, 1]])
    2.0
    """
    a, b = same_size(a, b)
    return pairing(a._measured, b._measured, transposed=True)


def counit(a: OperatorLike) -> float:
    """Close a wire by the doubled spider: the sum of all entries, not the trace (ibid., C.1).

    >>> counit([[0.5, 0.5], [0.5, 0.5]])
    2.0
    """
    a = as_operator(a)
    return cup(a, Operator.pure(np.ones(a.dim)))
