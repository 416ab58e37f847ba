"""The products, negations and measures as formulas on stacks, for NumPy and torch alike.

The public functions come here when they are given a tensor or a stack. Given Operators, they keep
low rank and blocks, and the tests hold those shortcuts to these formulas.
"""

from cpmsem.operators.arrays import (
    Eigensystem,
    Stack,
    adjoint,
    constant,
    eigenvalues,
    identity_like,
    namespace,
    norm,
    overlap,
    reciprocal,
    root,
    rounding,
    trace,
    where_positive,
)


def _square_root(a: Stack) -> Stack:
    return Eigensystem.of(a).map(root, lambda values: reciprocal(2 * root(values)))


def _density(a: Stack) -> Stack:
    return a * reciprocal(trace(a))[..., None, None]


def mult(state: Stack, effect: Stack) -> Stack:
    return state * effect


def bmult(state: Stack, effect: Stack) -> Stack:
    half = _square_root(effect)
    return half @ state @ half


def kmult(state: Stack, effect: Stack) -> Stack:
    system = Eigensystem.of(effect)
    values, vectors = system.moving()
    kept = (adjoint(vectors) @ state @ vectors) * (system.together * values[..., None, :])
    return vectors @ kept @ adjoint(vectors)


def average(state: Stack, effect: Stack) -> Stack:
    return (state + effect) / 2


def meet(a: Stack, b: Stack) -> Stack:
    both = b @ namespace(a).linalg.pinv(a + b - a @ b, rtol=rounding(a)) @ a
    return (both + adjoint(both)) / 2


def negate(a: Stack) -> Stack:
    return identity_like(a) - a


def support(a: Stack) -> Stack:
    xp = namespace(a)
    return Eigensystem.of(a).map(xp.sign, xp.zeros_like)


def support_inverse(a: Stack) -> Stack:
    return Eigensystem.of(a).map(reciprocal, lambda values: -(reciprocal(values) ** 2))


def top_scaled(a: Stack) -> Stack:
    return a * reciprocal(namespace(a).linalg.eigvalsh(a)[..., -1:, None])


def satisfaction(state: Stack, predicate: Stack) -> Stack:
    return overlap(state, predicate)


def _surplus_and_error(a: Stack, b: Stack) -> tuple[Stack, Stack]:
    """The eigenvalues of D and of E, where B − A = D − E."""
    xp = namespace(a)
    values = eigenvalues(b - a, norm(constant(a)) + norm(constant(b)))
    return xp.where(values > 0, values, 0.0), xp.where(values < 0, -values, 0.0)


def k_ba(a: Stack, b: Stack) -> Stack:
    surplus, error = (values.sum(-1) for values in _surplus_and_error(a, b))
    return 1 - 2 * error * reciprocal(surplus + error)


def k_e(a: Stack, b: Stack) -> Stack:
    _, error = _surplus_and_error(a, b)
    return 1 - root((error**2).sum(-1)) * reciprocal(norm(a))


def _is_supported(a: Stack, b: Stack) -> Stack:
    """Whether the support of A lies in that of B."""
    a, b = constant(a), constant(b)
    return overlap(a, negate(support(b))) <= rounding(a) * trace(a)


def k_max(a: Stack, b: Stack) -> Stack:
    xp = namespace(a)
    whiten = Eigensystem.of(b).map(
        lambda values: reciprocal(root(values)), lambda values: -(reciprocal(values) ** 1.5) / 2
    )
    ratio = xp.linalg.eigvalsh(whiten @ a @ whiten)[..., -1]
    return _is_supported(a, b) / xp.where(ratio > 1 + rounding(a), ratio, 1.0)


def fidelity(a: Stack, b: Stack) -> Stack:
    inner = bmult(_density(b), _density(a))
    return root(eigenvalues(inner, trace(constant(inner)))).sum(-1)


def von_neumann_entropy(state: Stack) -> Stack:
    rho = _density(state)
    values = eigenvalues(rho, trace(constant(rho)))
    return -(values * where_positive(namespace(rho).log, values)).sum(-1)


def representativeness(a: Stack, b: Stack) -> Stack:
    log = namespace(a).log
    logarithm = Eigensystem.of(_density(b)).map(lambda v: where_positive(log, v), reciprocal)
    supported = _is_supported(a, b)
    relative_entropy = -von_neumann_entropy(a) - overlap(_density(a), logarithm)
    return supported / (1 + supported * relative_entropy)


def trace_similarity(a: Stack, b: Stack) -> Stack:
    return overlap(_density(a), _density(b))


def frobenius_similarity(a: Stack, b: Stack) -> Stack:
    return overlap(a, b) * reciprocal(norm(a) * norm(b))
