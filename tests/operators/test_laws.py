"""The papers' theorems and equations, each under the hypotheses that make it true."""

import numpy as np
import pytest
from random_operators import any_predicate, assert_same, eigenspaces, gaussian, predicate

from cpmsem import operators as ops
from cpmsem.operators import Operator, bmult, k_max, kmult, meet, mult, negate


@pytest.fixture(params=range(40))
def draw(request):
    rng = np.random.default_rng(request.param)
    dim = (2, 3, 4, 6, 44)[request.param % 5]
    return lambda count: [any_predicate(rng, dim) for _ in range(count)]


def test_theorem_2_gives_the_largest_k(draw):
    a, other = draw(2)
    b = (a + other) / 3
    k = k_max(a, b)
    assert 1 / 3 - 1e-9 <= k <= 1
    assert np.linalg.eigvalsh(b - k * a)[0] > -1e-10
    assert k == 1 or not (k + 1e-4) * a <= b


def test_theorem_3_k_is_continuous_inside_the_support(draw):
    a, rho = draw(2)
    b = (a + rho) / 4
    k = k_max(a, b)
    for delta in (1e-2, 1e-4, 1e-6):
        # ρ ⊑ 4B, so λmax(B⁺A) rises by at most 4δ.
        assert 1 / (1 / k + 4 * delta) - 1e-9 <= k_max(a + delta * rho, b) <= k + 1e-9


def test_transitivity(draw):
    a, x, y = draw(3)
    b = (a + x) / 3
    c = (b + y) / 3
    assert k_max(a, c) >= k_max(a, b) * k_max(b, c) - 1e-9 > 0
    assert a <= a + x <= a + x + y


def test_contraposition(draw):
    a, b = draw(2)
    assert negate(ops.average(a, b)) >= negate(ops.average(a, Operator.identity(a.dim)))
    assert (a <= b) == (negate(b) <= negate(a))
    assert_same(ops.k_ba(negate(b), negate(a)), ops.k_ba(a, b))
    assert_same(ops.error_term(negate(b), negate(a)), ops.error_term(a, b))
    assert negate(negate(a)) <= a <= negate(negate(a))


def test_products_are_monotone_where_they_should_be(draw):
    a, x, b, y = draw(4)
    wider_a, wider_b = (a + x) / 3, (b + y) / 3
    k, m = k_max(a, wider_a), k_max(b, wider_b)
    assert k_max(mult(a, b), mult(wider_a, wider_b)) >= k * m - 1e-6
    for product in (mult, bmult, kmult):
        assert product(a, b) <= product(a + x, b)
        assert k_max(product(a, b), product(wider_a, b)) >= k - 1e-6


def test_lewis_equations_20_to_33(draw):
    noun, verb = draw(2)
    assert_same(mult(negate(noun), verb), np.diag(np.diag(verb)) - mult(noun, verb))
    assert_same(bmult(negate(noun), verb), verb - bmult(noun, verb))
    assert_same(kmult(negate(noun), verb), verb - kmult(noun, verb))
    assert_same(mult(noun, negate(verb)), np.diag(np.diag(noun)) - mult(noun, verb))
    # The "diag" of eq. 33 is the part within the verb's eigenspaces, its kernel included.
    pinched = sum(p @ noun.matrix @ p for _, p in eigenspaces(verb.matrix))
    assert_same(kmult(noun, negate(verb)), pinched - kmult(noun, verb), 1e-8)


def test_meet_laws(draw):
    a, b, c = draw(3)
    both = meet(a, b)
    assert both <= a and both <= b
    assert_same(both, meet(b, a))
    assert_same(meet(both, c), meet(a, meet(b, c)), 1e-9)
    assert_same(meet(a, Operator.identity(a.dim)), a)
    assert meet(a, Operator.zero(a.dim)).trace == 0
    assert meet(meet(a, c), b) <= both
    assert meet(a / 2, b / 3) <= both


def test_meet_adds_constraints():
    rng = np.random.default_rng(0)
    p, q = (100 * f @ f.conj().T for f in (gaussian(rng, (20, 4), True) for _ in range(2)))
    a, b, both = (np.linalg.inv(np.eye(20) + m) for m in (p, q, p + q))
    assert_same(meet(a, b), both)


def test_shared_and_soft_keep_the_order(draw):
    a, x = draw(2)
    a, b = 30 * a, 30 * a + 50 * x
    scale = ops.shared_scale([a, b])
    for method in ("shared", "soft"):
        low, high = (ops.normalise(each, method, scale) for each in (a, b))
        assert low <= high <= Operator.identity(a.dim)
    assert_same(ops.normalise(b, "soft"), b @ np.linalg.inv(b.matrix + np.eye(b.dim)))
    assert_same(ops.normalise(b, "max"), b.matrix / np.linalg.norm(b, 2))
    assert_same(ops.normalise(b, "trace"), b.matrix / np.trace(b))


def test_quantum_logic():
    rng = np.random.default_rng(1)
    shared, left, right = (gaussian(rng, (9, 2), True) for _ in range(3))
    p, q = (ops.support(Operator.from_factor(np.hstack([shared, own]))) for own in (left, right))
    assert_same(ops.projector_meet(p, q), shared @ np.linalg.pinv(shared))
    join, complement = ops.projector_join(p, q), ops.projector_complement
    assert join.rank == 6 and p <= join and ops.is_projector(join)
    assert_same(complement(join), ops.projector_meet(complement(p), complement(q)))


def test_measures_agree_with_their_formulas():
    from scipy.linalg import logm

    rng = np.random.default_rng(2)
    a, b = (predicate(rng, 5, "shifted", True, 3) for _ in range(2))
    rho, sigma = a.matrix / a.trace, b.matrix / b.trace
    assert_same(ops.satisfaction(a, b), np.trace(a @ b))
    assert_same(ops.cup(a, b), np.trace(a.matrix.T @ b))
    assert_same(ops.von_neumann_entropy(a), -np.trace(rho @ logm(rho)))
    assert_same(ops.fidelity(a, b), np.sqrt(np.linalg.eigvals(rho @ sigma).real).sum())
    divergence = np.trace(rho @ (logm(rho) - logm(sigma)))
    assert_same(ops.representativeness(a, b), 1 / (1 + divergence))
    assert ops.representativeness(a, Operator.pure([1, 0, 0, 0, 0])) == 0


@pytest.mark.parametrize(
    ("x", "y", "ordered"),
    [
        ([1, 1, 1], [2, 7, 1], True),
        ([3, 2, 1], [1, 0, 0], True),
        ([3, 2, 1], [9, 4, 1], True),
        ([2, 2, 1], [3, 6, 1], True),
        ([3, 2, 1], [3, 2, 1], True),
        ([3, 2, 1], [0, 1, 0], False),
        ([3, 2, 1], [8, 1, 1], False),
        ([1, 0, 0], [1, 1, 1], False),
    ],
)
def test_bayesian_order(x, y, ordered):
    turn = np.linalg.qr(gaussian(np.random.default_rng(3), (3, 3), True))[0]
    rho, sigma = Operator.from_spectrum(x, turn), Operator.from_spectrum(y, turn)
    assert ops.bayesian_leq(rho, sigma) is ordered
    assert ops.bayesian_leq(rho, np.diag(y)) is (x == [1, 1, 1])


@pytest.mark.parametrize("method", ["shared", "soft"])
@pytest.mark.parametrize("dim", [3, 20, 64])
def test_hyponym_sets_of_similar_vectors_stay_ordered(method, dim):
    rng = np.random.default_rng(dim)

    def hyponym_and_hypernym():
        count = rng.integers(2, dim + 5)
        spread = 10 ** rng.uniform(-2, 0)
        vectors = rng.normal(size=(dim, 1)) + spread * rng.normal(size=(dim, count))
        words = [Operator.from_factor(vectors[:, :end]) for end in (rng.integers(1, count), count)]
        return [ops.normalise(word, method, ops.shared_scale(words)) for word in words]

    for _ in range(15):
        (dog, animal), (run, move) = hyponym_and_hypernym(), hyponym_and_hypernym()
        assert dog <= animal and not animal <= dog
        assert mult(dog, run) <= mult(animal, move) and meet(dog, run) <= meet(animal, move)
        for product in (bmult, kmult):
            assert product(negate(animal), negate(run)) <= product(negate(dog), negate(run))
