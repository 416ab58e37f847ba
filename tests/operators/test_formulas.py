"""The formulas on stacks: equal to the shortcuts on Operators, and with the right gradients."""

import itertools

import numpy as np
import pytest
from random_operators import KINDS, any_predicate, assert_same, gaussian, predicate

from cpmsem import operators as ops
from cpmsem.diagrams import COMPOSITIONS, NEGATIONS
from cpmsem.errors import OperatorError
from cpmsem.operators import MEASURES, Operator
from cpmsem.operators.bilinear import BILINEAR

BINARY = {**COMPOSITIONS, **MEASURES, "satisfaction": ops.satisfaction}
del BINARY["holds"]
UNARY = {**NEGATIONS, "entropy": ops.von_neumann_entropy}
RULES = BINARY | {f"of {name}": lambda a, b, rule=rule: rule(b) for name, rule in UNARY.items()}


@pytest.mark.parametrize("name", RULES)
def test_stacks_and_tensors_give_what_operators_give(name):
    rule, rng = RULES[name], np.random.default_rng(0)
    pairs = [
        (predicate(rng, 6, first, True), predicate(rng, 6, second))
        for first, second in itertools.product(KINDS, repeat=2)
    ]
    expected = [np.asarray(rule(*pair)) for pair in pairs]
    stacks = [np.array([pair[side].matrix for pair in pairs]) for side in (0, 1)]
    assert_same(rule(*stacks), expected, 1e-7)
    torch = pytest.importorskip("torch")
    assert_same(rule(*map(torch.tensor, stacks)), expected, 1e-7)


@pytest.mark.parametrize("is_complex", [False, True])
@pytest.mark.parametrize("shape", ["full", "low rank", "negated"])
@pytest.mark.parametrize("name", RULES)
def test_gradients_agree_with_finite_differences(name, shape, is_complex):
    torch = pytest.importorskip("torch")
    rng = np.random.default_rng(1)
    factors = [gaussian(rng, (4, 5 if shape == "full" else 2), is_complex) for _ in range(2)]
    factors = [torch.tensor(f / (1.2 * np.linalg.norm(f, 2)), requires_grad=True) for f in factors]

    def result(*factors):
        words = [factor @ factor.mH for factor in factors]
        # I − B has the eigenvalue 1 twice, and B the eigenvalue 0.
        return RULES[name](*(map(ops.negate, words) if shape == "negated" else words))

    assert torch.autograd.gradcheck(result, factors, atol=1e-5, fast_mode=True)


@pytest.mark.parametrize("name", ["bmult", "k_e", "k_ba", "fidelity", "representativeness"])
def test_gradients_are_right_where_a_step_would_split_an_eigenvalue(name):
    torch = pytest.importorskip("torch")
    a = torch.tensor(np.diag([0.9, 0.9, 0.2, 0.2]), requires_grad=True)
    b = torch.tensor(np.diag([0.5, 0.5, 0.5, 0.5]), requires_grad=True)
    assert torch.autograd.gradcheck(lambda a, b: RULES[name](a + a.T, b + b.T), (a, b))


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("value", [0.0, 1.0])
def test_gradients_are_finite_at_zero_and_at_the_identity(name, value):
    torch = pytest.importorskip("torch")
    word = (value * torch.eye(3)).requires_grad_()
    result = RULES[name](word, word)
    result.sum().backward()
    assert result.dtype == torch.float32 and result.isfinite().all() and word.grad.isfinite().all()


def test_tensors_of_two_sizes_are_refused():
    with pytest.raises(OperatorError, match="dimensions 2 and 3"):
        ops.bmult(np.zeros((1, 2, 2)), np.eye(3))


def test_the_new_rules_follow_their_definitions():
    rng = np.random.default_rng(2)
    noun, verb = predicate(rng, 5, "factor", True, 3), predicate(rng, 5, "spectrum", True, 2)
    n, v = noun.matrix, verb.matrix
    dn, dv, inverse = np.diag(n.diagonal()), np.diag(v.diagonal()), np.linalg.pinv(n, 1e-10)
    expected = {
        "traced_noun": v * n.trace() / 5,
        "traced_verb": n * v.trace() / 5,
        "traced_addition": (v * n.trace() + n * v.trace()) / 10,
        "summed_noun": v * n.sum() / 25,
        "summed_verb": n * v.sum() / 25,
        "summed_addition": (v * n.sum() + n * v.sum()) / 50,
        "diag_verb": dv * n.sum() / 25,
        "diag_noun": dn * v.sum() / 25,
        "diag": dn @ dv,
        "trace_similarity": (n @ v).trace() / n.trace() / v.trace(),
        "frobenius_similarity": (n @ v).trace() / np.linalg.norm(n) / np.linalg.norm(v),
    }
    for name, value in expected.items():
        assert_same(BINARY[name](noun, verb), value)
    kernel = np.eye(5) - n @ inverse
    assert_same(NEGATIONS["support"](noun), inverse)
    assert_same(NEGATIONS["kernel"](noun), kernel)
    assert_same(NEGATIONS["inverse"](noun), inverse / np.linalg.norm(inverse, 2) + kernel)
    assert_same(NEGATIONS["inverse"](Operator.zero(2)), np.eye(2))


@pytest.mark.parametrize("product", BILINEAR)
def test_the_bilinear_products_keep_graded_hyponymy_and_stay_below_one(product):
    rng = np.random.default_rng(3)
    for _ in range(10):
        noun, verb = any_predicate(rng, 4), any_predicate(rng, 4)
        wide_noun, wide_verb = (ops.average(each, any_predicate(rng, 4)) for each in (noun, verb))
        bound = ops.k_max(noun, wide_noun) * ops.k_max(verb, wide_verb)
        assert ops.k_max(product(noun, verb), product(wide_noun, wide_verb)) >= bound - 1e-9
        assert product(noun, verb) <= Operator.identity(4)
