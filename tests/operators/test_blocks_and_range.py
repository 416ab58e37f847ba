import numpy as np
import pytest
from random_operators import any_predicate, assert_same, gaussian

import cpmsem
from cpmsem import operators as ops
from cpmsem.diagrams import COMPOSITIONS, NEGATIONS
from cpmsem.errors import LimitError
from cpmsem.operators import MEASURES, Comparison, Operator, direct_sum, forms
from cpmsem.operators.order import settle

OF_TWO = {**COMPOSITIONS, **MEASURES, "cup": ops.cup, "satisfaction": ops.satisfaction}


def blocks(rng, dims):
    return direct_sum(any_predicate(rng, dim) for dim in dims)


@pytest.mark.parametrize("other", [(3, 2, 4, 3), (5, 4, 3), "scalar"])
def test_no_operation_makes_a_direct_sum_dense(monkeypatch, other):
    rng = np.random.default_rng(0)
    a = blocks(rng, (3, 2, 4, 3))
    b = Operator.identity(12) / 2 if other == "scalar" else blocks(rng, other)
    ket = Operator.pure(gaussian(rng, 12, True))
    calls = [
        *(lambda a, b, rule=rule: rule(a, b) for rule in OF_TWO.values()),
        *(lambda a, b, rule=rule: rule(a) for rule in NEGATIONS.values()),
        *(lambda a, b, how=how: ops.normalise(a, how) for how in ("trace", "max", "soft")),
        lambda a, b: ops.error_term(a, b),
        lambda a, b: ops.satisfaction(ket, a),
        lambda a, b: ops.satisfaction(Operator.pure(ops.witness(a, b)), a),
        lambda a, b: [ops.counit(a), ops.von_neumann_entropy(a), a.rank, a.is_close(b), a == b],
    ]
    with monkeypatch.context() as patch:
        patch.setattr(forms, "MAX_DENSE_DIM", 11)
        found = [call(a, b) for call in calls]
        assert len({a, direct_sum(a.blocks)}) == 1
    for call, result in zip(calls, found, strict=True):
        assert_same(result, call(Operator(a.matrix), Operator(b.matrix)), 1e-7)


def test_a_long_sentence_is_explained():
    hypothesis = "dogs, cats and birds chase mice, rats and frogs in parks and gardens"
    witness = cpmsem.english().entails("cats sleep", hypothesis).explain().witness
    assert witness.premise > witness.hypothesis


@pytest.mark.parametrize("pairing", [ops.cup, ops.satisfaction])
def test_a_pairing_outside_floating_point_is_refused(pairing):
    tiny, huge = Operator(np.eye(2) * 1e-200), Operator(np.eye(2) * 1e200)
    for extreme in (tiny, huge):
        with pytest.raises(LimitError, match="too large or too small"):
            pairing(extreme, extreme)
    assert pairing(tiny, huge) == pytest.approx(2)
    assert pairing(np.diag([1e-200, 0]), np.diag([0, 1e-200])) == 0


def test_similarities_do_not_depend_on_scale():
    a, b = np.diag([1.0, 0.0]), np.diag([3.0, 4.0])
    for scale in (1e-200, 1e200):
        assert ops.frobenius_similarity(a * scale, b * scale) == pytest.approx(0.6)
        assert ops.trace_similarity(a * scale, b * scale) == pytest.approx(3 / 7)


def test_spectra_found_in_stacks_are_those_found_alone():
    rng = np.random.default_rng(1)
    pairs = [(any_predicate(rng, dim), any_predicate(rng, dim)) for dim in (3, 60, 110) * 8]
    pairs.append((Operator(np.eye(110) / 4), Operator(np.eye(110) + 0.1)))
    together = [Comparison(*pair) for pair in pairs]
    settle(together)
    for comparison, (a, b) in zip(together, pairs, strict=True):
        back, alone = comparison.reversed(), Comparison(b, a)
        assert_same([back.k_e, back.k_ba, back.holds], [alone.k_e, alone.k_ba, alone.holds])
        assert_same(comparison.spectrum, np.linalg.eigvalsh(b - a)[::-1])
