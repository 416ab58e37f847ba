"""Every way of storing an operator gives what the dense formula gives."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from random_operators import (
    KINDS,
    assert_same,
    gaussian,
    plain_bmult,
    plain_k_max,
    plain_kmult,
    plain_meet,
    predicate,
)

from cpmsem import operators as ops
from cpmsem.operators import Comparison, Operator, direct_sum

PRODUCTS = {
    ops.mult: np.multiply,
    ops.bmult: plain_bmult,
    ops.kmult: plain_kmult,
    ops.meet: plain_meet,
    ops.average: lambda a, b: (a + b) / 2,
}


def pairs(dim, first_complex, second_complex):
    rng = np.random.default_rng(dim)
    for first, second in itertools.product(KINDS, repeat=2):
        yield predicate(rng, dim, first, first_complex), predicate(rng, dim, second, second_complex)


def assert_describes(operator, matrix):
    assert_same(operator, matrix)
    assert_same(operator.trace, matrix.trace().real)
    assert_same(operator.eigenvalues, np.linalg.eigvalsh(matrix)[::-1])
    vectors, factor = operator.eigenvectors, operator.factor
    assert_same(vectors.conj().T @ vectors, np.eye(len(matrix)))
    assert_same(matrix @ vectors, vectors * operator.eigenvalues)
    assert_same(factor @ factor.conj().T, matrix)
    assert factor.shape == (len(matrix), operator.rank)


def assert_compares(a, b):
    pair, x, y = Comparison(a, b), a.matrix, b.matrix
    values = np.linalg.eigvalsh(y - x)
    assert_same(pair.spectrum, values[::-1])
    assert pair.holds == (values[0] > -1e-11) == (pair.k_max == 1) == (a <= b) == (b >= a)
    if np.abs(values).max() > 1e-11 and a.trace and b.trace:
        assert_same(pair.k_ba, values.sum() / np.abs(values).sum())
        assert_same(pair.k_e, 1 - np.linalg.norm(values[values < 0]) / np.linalg.norm(x))
        assert_same(pair.reversed().k_e, 1 - np.linalg.norm(values[values > 0]) / np.linalg.norm(y))
    return pair


FIELDS = [(False, False), (True, True), (False, True), (True, False)]
SPACES = [(dim, *field) for dim in (1, 2, 7) for field in FIELDS] + [(42, *f) for f in FIELDS[::2]]


@pytest.mark.parametrize("space", SPACES, ids=str)
@pytest.mark.parametrize("product", PRODUCTS, ids=lambda product: product.__name__)
def test_products(product, space):
    previous = Operator.identity(space[0])
    for a, b in pairs(*space):
        result = product(a, b)
        assert_describes(result, PRODUCTS[product](a.matrix, b.matrix))
        assert_compares(previous, result)
        previous = result


@pytest.mark.parametrize("space", [*SPACES, (42, True, True), (42, True, False)], ids=str)
def test_order(space):
    for a, b in pairs(*space):
        assert_same(assert_compares(a, b).k_max, plain_k_max(a.matrix, b.matrix), 1e-8)
        assert assert_compares(a, a + b).holds
        assert_same(ops.k_max(a, (a + b) / 4), plain_k_max(a.matrix, (a + b).matrix / 4), 1e-7)
        surplus, error = ops.split(a, b)
        assert_same(surplus - error, b - a)
        assert_same(surplus @ error, 0)
        assert ops.entails_with_error(a, b, error)
        if (ket := ops.witness(a, b)) is None:
            assert a <= b
        else:
            assert_same(np.vdot(ket, (a - b) @ ket), np.linalg.eigvalsh(a - b)[-1])


@pytest.mark.parametrize("complex_", [False, True])
def test_wide_words(complex_):
    rng = np.random.default_rng(0)
    for rank in (33, 45, 90, 130):
        a, b, c = (predicate(rng, 100, k, complex_, rank) for k in ("factor", "negated", "factor"))
        assert_describes(a, a.matrix)
        assert_compares(a, c)
        for product in (ops.bmult, ops.kmult):
            assert_same(product(a, b), PRODUCTS[product](a.matrix, b.matrix), 1e-9)
            assert_compares(product(a, b), product(b, c))


@pytest.mark.parametrize("kind", KINDS)
def test_kraus_operators_give_the_same_maps(kind):
    rng = np.random.default_rng(1)
    state, effect = predicate(rng, 9, "dense", True), predicate(rng, 9, kind, True)
    for product, kraus in [(ops.bmult, ops.bmult_kraus), (ops.kmult, ops.kmult_kraus)]:
        for b in (effect, Operator.zero(9)):
            assert_same(sum(k @ state.matrix @ k.conj().T for k in kraus(b)), product(state, b))


def test_direct_sums_agree_with_their_dense_matrices():
    rng = np.random.default_rng(2)
    for kinds in itertools.permutations(KINDS[1:5], 3):
        a = direct_sum(predicate(rng, d, k, True) for d, k in zip((3, 5, 2), kinds, strict=True))
        b = direct_sum(predicate(rng, d, "shifted") for d in (3, 5, 2))
        recut = direct_sum(b.blocks[::-1])
        assert_describes(a, a.matrix)
        assert_same(ops.negate(a), np.eye(10) - a)
        for other in (b, recut, Operator(b.matrix)):
            assert_same(assert_compares(a, other).k_max, plain_k_max(a.matrix, other.matrix))
            if (ket := ops.witness(a, other)) is not None:
                assert_same(np.vdot(ket, (a - other) @ ket), np.linalg.eigvalsh(a - other)[-1])
            for product, plain in PRODUCTS.items():
                assert_same(product(a, other), plain(a.matrix, other.matrix))
        assert len(ops.meet(a, b).blocks) == len((a / 2).blocks) == 3


def test_large_spaces_are_never_made_dense():
    rng = np.random.default_rng(3)
    dog, runs = (predicate(rng, 20_000, "factor", rank=3) for _ in range(2))
    for product in (ops.bmult, ops.kmult):
        pair = Comparison(product(dog, ops.negate(runs)), product(dog / 2, ops.negate(runs)))
        assert (pair.k_e, pair.k_max) == pytest.approx((0.5, 0.5))
    blocks = direct_sum([predicate(rng, 64, "negated")] * 300)
    assert ops.k_max(blocks, blocks / 4) == pytest.approx(0.25)


def test_one_spectrum_serves_a_comparison(monkeypatch):
    calls, eigvalsh = [], np.linalg.eigvalsh
    monkeypatch.setattr(np.linalg, "eigvalsh", lambda m: calls.append(len(m)) or eigvalsh(m))
    rng = np.random.default_rng(4)
    words = [predicate(rng, 100, "spectrum", rank=10) for _ in range(4)]
    monkeypatch.delattr(np.linalg, "eigh")
    pair = Comparison(ops.bmult(*words[:2]), ops.kmult(*words[2:]))
    assert not pair.holds and pair.k_ba < 1 and pair.k_e < 1 and pair.reversed().k_e < 1
    assert calls == [20]


def test_threads_share_words_and_get_equal_results():
    def scores(run):
        rng = np.random.default_rng(7)
        words = [predicate(rng, 64, kind) for kind in KINDS]
        couples = list(itertools.product(words, repeat=2))
        return list(run(lambda two: ops.k_e(ops.bmult(*two), ops.kmult(*two)), couples))

    with ThreadPoolExecutor(4) as pool:
        assert scores(pool.map) == scores(map)


@pytest.mark.parametrize("is_complex", [False, True])
@pytest.mark.parametrize("least", [0.1, 1e-9, 1e-13, 0, -1e-13, -1e-9, -0.1])
def test_the_order_is_the_same_before_and_after_the_spectrum_is_known(least, is_complex):
    rng = np.random.default_rng(7)
    turn = np.linalg.qr(gaussian(rng, (120, 120), is_complex))[0]
    narrow = np.diag(rng.uniform(0.5, 1, 120))
    wide = narrow + (turn * [least, *rng.uniform(0.1, 1, 119)]) @ turn.conj().T
    a, b = (ops.mult(each, np.ones((120, 120))) for each in (narrow, wide))
    quick, plain = Comparison(a, b), Comparison(a, b)
    assert plain.spectrum[-1] == pytest.approx(least, abs=1e-12)
    assert (quick.holds, quick.k_e, quick.k_max) == (plain.holds, plain.k_e, plain.k_max)
    assert quick.holds == (least > -1e-12)


@pytest.mark.parametrize("is_complex", [False, True])
@pytest.mark.parametrize("product", [ops.bmult, ops.kmult])
def test_a_narrow_operator_against_one_of_full_rank(product, is_complex):
    rng = np.random.default_rng(8)
    narrow, state, effect = (
        Operator.from_factor(gaussian(rng, (60, width), is_complex) / 30) for width in (5, 70, 80)
    )
    wide = product(state, effect)
    for a in (narrow, ops.negate(narrow)):
        assert_compares(a, wide)
        assert_compares(wide, a)


@pytest.mark.parametrize("is_complex", [False, True])
@pytest.mark.parametrize("is_negated", [False, True])
@pytest.mark.parametrize("product", [ops.bmult, ops.kmult])
def test_a_wide_state_under_a_narrow_negated_effect(product, is_negated, is_complex):
    rng = np.random.default_rng(1)
    wide, narrow = (
        ops.normalise(Operator.from_factor(gaussian(rng, (40, width), is_complex)), "max")
        for width in (36, 4)
    )
    dense = np.eye(40) - wide.matrix if is_negated else wide.matrix
    found = product(ops.negate(wide) if is_negated else wide, ops.negate(narrow))
    assert_describes(found, PRODUCTS[product](dense, np.eye(40) - narrow.matrix))
