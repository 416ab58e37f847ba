"""Random operators in each way that they can be stored, and the textbook formulas in NumPy."""

import numpy as np

from cpmsem.operators import Operator, bmult, negate, normalise

KINDS = ("dense", "factor", "spectrum", "negated", "shifted", "repeated", "product", "identity")


def gaussian(rng, shape, complex_):
    return rng.normal(size=shape) + (1j * rng.normal(size=shape) if complex_ else 0)


def predicate(rng, dim, kind, complex_=False, rank=None):
    """Return a random operator between 0 and I."""
    rank = rank or int(rng.integers(1, max(2, dim // 3 + 1)))
    factor = gaussian(rng, (dim, rank), complex_)
    factor /= 1.1 * np.linalg.norm(factor, 2)
    basis = np.linalg.qr(factor)[0]
    width = basis.shape[1]
    match kind:
        case "dense":
            return Operator(factor @ factor.conj().T)
        case "factor":
            return Operator.from_factor(factor)
        case "spectrum":
            return Operator.from_spectrum(rng.uniform(0.05, 1, width), basis)
        case "negated":
            return negate(normalise(Operator.from_factor(factor), "max"))
        case "shifted":
            return Operator.from_spectrum(rng.uniform(0.05, 1, width), basis, rest=0.6)
        case "repeated":
            return Operator.from_spectrum(rng.choice([0, 0.25, 1], width), basis, rest=0.5)
        case "product":
            state = predicate(rng, dim, "shifted", complex_)
            return bmult(state, Operator.from_spectrum(rng.uniform(0.05, 1, width), basis))
    return Operator.identity(dim)


def any_predicate(rng, dim):
    kind = KINDS[rng.integers(len(KINDS))]
    return predicate(rng, dim, kind, bool(rng.integers(2)), int(rng.integers(1, dim + 1)))


def eigenspaces(matrix):
    values, vectors = np.linalg.eigh(matrix)
    for group in np.split(np.arange(len(values)), np.flatnonzero(np.diff(values) > 1e-11) + 1):
        value = values[group].mean()
        yield (value if value > 1e-11 else 0), vectors[:, group] @ vectors[:, group].conj().T


def plain_bmult(a, b):
    root = sum(np.sqrt(value) * projector for value, projector in eigenspaces(b))
    return root @ a @ root


def plain_kmult(a, b):
    return sum(value * projector @ a @ projector for value, projector in eigenspaces(b))


def plain_meet(a, b):
    return b @ np.linalg.pinv(a + b - a @ b, 1e-11) @ a


def plain_k_max(a, b):
    inverse = np.linalg.pinv(b, 1e-11, hermitian=True)
    if np.abs(a - b @ inverse @ a).max() > 1e-8:
        return 0.0
    return 1 / max(1, np.linalg.eigvals(inverse @ a).real.max())


def assert_same(got, expected, atol=1e-10):
    np.testing.assert_allclose(np.asarray(got), np.asarray(expected), rtol=0, atol=atol)
