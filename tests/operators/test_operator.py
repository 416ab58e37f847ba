"""The Operator as a value: what it accepts, what it refuses, and how it prints."""

import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from random_operators import KINDS, assert_same, predicate

from cpmsem import operators as ops
from cpmsem.errors import LimitError, OperatorError, UsageError
from cpmsem.operators import NamedBasis, Operator

I2 = Operator.identity(2)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([[np.nan]], "NaN"),
        ([[np.inf]], "infinite"),
        ([[1, 0, 0], [0, 1, 0]], "square"),
        (np.zeros((0, 0)), "empty"),
        ([[1, 1], [0, 1]], "Hermitian"),
        ([[1, 1j], [1j, 1]], "Hermitian"),
        ([[1, 2], [2, 1]], "eigenvalue -1"),
        ([[1e-200, 0], [0, -1e-204]], "positive"),
        ([["1", "0"], ["0", "1"]], "text"),
        ("dog", "text"),
        ([[1, 0], [0]], "rows of one length"),
        ([1, 0], "Operator.pure"),
        (3, "shape"),
        (None, "NoneType"),
        ({"dog": 1}, "dict"),
        ([[10**400]], "table of numbers"),
    ],
)
def test_refuses_what_is_not_positive(given, cause):
    with pytest.raises(OperatorError, match=cause):
        Operator(given)


@pytest.mark.parametrize(
    ("error", "cause", "call"),
    [
        (OperatorError, "dimensions 2 and 3", lambda: ops.k_e(I2, np.eye(3))),
        (OperatorError, "dimensions 2 and 3", lambda: ops.mult(I2, np.eye(3))),
        (OperatorError, "at most 1", lambda: ops.negate(1.001 * I2)),
        (OperatorError, "at most 1", lambda: ops.meet(I2, 2 * I2)),
        (OperatorError, "projectors", lambda: ops.projector_join(I2, I2 / 2)),
        (OperatorError, "0 or more", lambda: -1 * I2),
        (OperatorError, "0 or more", lambda: ops.mixture([(np.nan, I2)])),
        (OperatorError, "0 or more", lambda: ops.leq(I2, I2, tol=-1)),
        (OperatorError, "pairs", lambda: ops.mixture([])),
        (OperatorError, "zero", lambda: I2 / 0),
        (OperatorError, "mult", lambda: I2 * I2),
        (OperatorError, "whole number", lambda: Operator.identity(0)),
        (OperatorError, "whole number", lambda: Operator.pure([])),
        (OperatorError, "orthonormal", lambda: Operator.from_spectrum([1], [[1], [1]])),
        (OperatorError, "not negative", lambda: Operator.from_spectrum([-1], [[1], [0]])),
        (OperatorError, "names", lambda: I2.in_space(NamedBasis("abc"))),
        (OperatorError, "one block", lambda: ops.direct_sum([])),
        (OperatorError, "trace 1", lambda: ops.fidelity(I2, Operator.zero(2))),
        (UsageError, "choose from", lambda: ops.normalise(I2, "top")),
        (UsageError, "needs a scale", lambda: ops.normalise(I2, "shared")),
        (LimitError, "8192", lambda: Operator.identity(10**6).matrix),
        (LimitError, "floating point", lambda: ops.mult(1e-200 * I2, 1e-200 * I2)),
        (LimitError, "floating point", lambda: ops.bmult(1e200 * I2, 1e200 * I2)),
        (LimitError, "Kraus", lambda: ops.kmult_kraus(np.diag(np.arange(500.0)))),
    ],
)
def test_errors_name_their_cause(error, cause, call):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("dim", [3, 10, 100])
@pytest.mark.parametrize("noise", ["float32", "added"])
def test_rounding_noise_stays_noise(dim, noise):
    rng = np.random.default_rng(dim)
    factor = rng.normal(size=(dim, 2))
    factor /= np.linalg.norm(factor, 2)

    def noisy(columns):
        if noise == "float32":
            return Operator(np.float32(columns) @ np.float32(columns).T)
        jitter = 1e-12 * rng.normal(size=(dim, dim))
        return Operator(columns @ columns.T + jitter)

    narrow, wide = noisy(factor[:, :1]), noisy(factor)
    assert (narrow.rank, wide.rank) == (1, 2)
    assert narrow <= wide and ops.negate(wide) <= ops.negate(narrow)
    assert ops.k_max(narrow, wide / 2) == pytest.approx(0.5, rel=1e-4)
    assert ops.k_max(wide, narrow) == 0
    assert ops.negate(wide).rank == dim - 1


def test_a_small_negative_eigenvalue_is_zero():
    assert Operator(np.diag([1, -1e-12])).eigenvalues.tolist() == [1, 0]
    assert ops.negate(np.diag([1 + 1e-12, 0])).eigenvalues.tolist() == [1, 0]


def test_what_vanishes_is_exactly_zero():
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(6, 6)))[0]
    a, b = (Operator(part @ part.T) for part in (turn[:, :2], turn[:, 2:]))
    results = [ops.bmult(a, b), ops.kmult(a, b), ops.meet(a, b), ops.negate(a + b)]
    assert results == [Operator.zero(6)] * 4


@pytest.mark.parametrize("product", [ops.mult, ops.bmult, ops.kmult])
def test_a_long_chain_is_not_lost_in_its_own_margin(product):
    rng = np.random.default_rng(1)
    chain = predicate(rng, 60, "factor", rank=4)
    for _ in range(30):
        chain = product(chain, predicate(rng, 60, "spectrum", rank=4))
    assert 0 < chain.trace < 1e-20
    assert chain / 2 <= chain and not chain <= chain * (1 - 1e-8)


def test_tolerance_can_be_set():
    assert not ops.leq(I2, I2 * (1 - 1e-11))
    pair = ops.Comparison(I2, I2 * (1 - 1e-11), tol=1e-10)
    assert pair.holds and pair.k_max == pair.k_ba == pair.k_e == 1


def test_a_tiny_operator_outside_the_support_is_all_error():
    tiny, large = 1e-30 * Operator.pure([0, 1]), Operator.pure([1, 0])
    pair = ops.Comparison(tiny, large)
    assert (pair.holds, pair.k_max, pair.k_e) == (False, 0, 0)
    assert ops.error_term(tiny, large).is_close(tiny)
    assert ops.witness(tiny, large).tolist() == [0, 1]


def test_is_immutable():
    given = np.eye(2)
    made = [Operator(given), Operator.trusted(given), Operator.from_factor(given)]
    made.append(Operator.from_spectrum([1, 1], given))
    given[0, 0] = 5
    assert made == [I2] * 4 and len(set(made)) == 1
    for array in (np.asarray(I2), I2.eigenvectors, I2.spectrum.values):
        assert not array.flags.writeable
    assert np.array(I2).flags.writeable
    with pytest.raises(AttributeError):
        I2.dim = 3


def test_arithmetic():
    assert np.float64(2) * I2 == I2 * Fraction(2) == sum([I2, I2]) == np.eye(2) + I2
    assert Operator([[Fraction(1, 2)]]).trace == 0.5
    assert I2.is_close(I2 * (1 + 1e-12)) and I2 * (1 + 1e-12) != I2
    assert not I2.is_close(I2 / 2) and not I2.is_close([[1]])
    assert Operator.from_factor(np.zeros((2, 0))) == 0 * I2 == Operator.zero(2)


@pytest.mark.parametrize("kind", KINDS)
def test_pickles_without_its_caches(kind):
    word = predicate(np.random.default_rng(2), 9, kind, True).in_space(NamedBasis("abcdefghi"))
    fresh = pickle.dumps(word)
    assert word.eigenvectors.shape == word.matrix.shape
    assert len(pickle.dumps(word)) == len(fresh)
    copy = pickle.loads(fresh)
    assert_same(copy, word, 1e-15)
    assert copy.space == word.space and not copy.matrix.flags.writeable


def test_a_view_shares_the_spectrum_and_lends_its_names():
    plain = Operator([[0.25, 0], [0, 0.75]])
    pet = plain.in_space(NamedBasis(["dog", "cat"]))
    assert plain.space is None and pet.spectrum is plain.spectrum
    assert pet.nearest(1) == [("cat", 0.75)] and plain.nearest(1) == []
    assert ops.bmult(I2, pet).space == ops.negate(pet).space == pet.space
    assert repr(pet) == "Operator([[0.25, 0], [0, 0.75]]).in_space(NamedBasis(['dog', 'cat']))"
    assert str(pet).splitlines() == ["      dog   cat", "dog  0.25     0", "cat     0  0.75"]


def test_large_operators_print_in_brief():
    class Words:
        basis = None

        def nearest(self, ket, count):
            return [(f"word{np.abs(ket).argmax()}", 1.0)]

    word = Operator.from_spectrum([1, 0.5], np.eye(50)[:, 3:5]).in_space(Words())
    assert str(word) == "dimension 50, rank 2, trace 1.5\neigenvalues 1, 0.5\nnearest word3, word4"
    assert repr(ops.negate(word)) == (
        "<Operator: dimension 50, rank 49, trace 48.5; eigenvalues 1 (48 times), 0.5, 0>"
    )
    assert "in 2 blocks" in repr(ops.direct_sum([word, word]))
    assert repr(Operator.pure([1, 1j])) == "Operator([[1, -1j], [1j, 1]])"


def test_imports_only_numpy():
    code = "import sys, cpmsem.operators; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "cpmsem.operators" in loaded.split()
    assert not {"scipy", "matplotlib", "discopy"} & set(loaded.split())
