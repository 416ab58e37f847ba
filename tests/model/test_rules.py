"""Compositions, negations and measures, as names and as the user's functions."""

import numpy as np
import pytest
from random_operators import assert_same, predicate

import cpmsem
from cpmsem.errors import CompileError, UsageError
from cpmsem.operators.bilinear import BILINEAR

RNG = np.random.default_rng(0)
WORDS = {word: predicate(RNG, 4, "factor", rank=3) for word in ("dog", "cat", "run", "chase")}
WORDS |= {"animal": (WORDS["dog"] + WORDS["cat"]) / 2, "move": (WORDS["run"] + np.eye(4)) / 2}
DOG, RUN = WORDS["dog"].matrix, WORDS["run"].matrix


def english(composition="mult", **rules):
    return cpmsem.english(composition, lexicon=WORDS, **rules)


def test_a_negation_is_a_name_or_a_function():
    expected = DOG * (np.eye(4) - RUN @ np.linalg.pinv(RUN, 1e-10))
    for negation in ("kernel", cpmsem.kernel, lambda state, word: cpmsem.kernel(state)):
        assert_same(english(negation=negation)("dogs do not run").operator, expected)


def test_a_negation_is_told_the_word_that_was_negated():
    seen = []

    def noting(state, word):
        seen.append(word and (word.lemma, word.pos))
        return cpmsem.negate(state)

    model = english(negation=noting)
    for text in ("dogs do not run", "dogs do not chase cats", "every dog runs"):
        assert_same(model(text).operator, english()(text).operator)
    assert seen == [("run", "v"), None, None, None]


def test_explain_reads_the_polarity_of_the_negation():
    for negation, polarity in (("kernel", "antitone"), ("inverse", "neither")):
        result = english(negation=negation).entails("dogs do not move", "dogs do not run")
        assert result.explain().parts[1].polarity == polarity


def test_a_contradiction_is_found_under_any_negation():
    result = english(negation="inverse").entails("dogs run", "no dogs run")
    assert result.label == "contradiction" and result.conflict == 1
    assert [(part.premise, part.holds) for part in result.explain().parts] == [
        ("dogs", True),
        ("run", True),
    ]


def test_a_measure_is_a_name_or_a_function_everywhere():
    pair = ("dogs run", "animals move")
    expected = cpmsem.fidelity(*english().entails(*pair).operators)
    for measure in ("fidelity", cpmsem.fidelity, lambda a, b: cpmsem.fidelity(a, b)):
        assert english(measure=measure).entails(*pair).strength == expected
        assert english().score([pair], measure=measure)[0] == expected
        assert english().matrix(pair, measure=measure)[0, 1] == expected
        assert english().similarity(*pair, measure) == pytest.approx(expected)
    world = cpmsem.load("pets", measure="k_ba")
    assert world.entails("dog", "pet").strength == world.entails("dog", "pet").k_ba


def test_similarity_is_the_cosine_of_two_operators():
    a, b = DOG * RUN, WORDS["cat"].matrix * RUN
    cosine = (a * b).sum() / np.linalg.norm(a) / np.linalg.norm(b)
    assert english().similarity("dogs run", "cats run") == pytest.approx(cosine)
    assert english().score([("dogs run", "cats run")], "similarity") == pytest.approx([cosine])


def test_the_default_model_has_a_similarity_and_takes_measures_in_batches():
    model = cpmsem.english()
    near, far = (model.similarity("dogs run", text) for text in ("wolves run", "ideas melt"))
    assert model.similarity("dogs run", "dogs run") == 1 > near > far
    assert model.score([("dogs run", "dogs run")], cpmsem.fidelity) == pytest.approx([1])


@pytest.mark.parametrize("product", BILINEAR)
def test_theorem_5_bounds_the_products_that_keep_hyponymy(product):
    result = english(product.__name__).entails("dogs run", "animals move")
    bound = cpmsem.k_max(DOG, WORDS["animal"]) * cpmsem.k_max(RUN, WORDS["move"])
    assert_same(result.premise.operator, product(DOG, RUN))
    assert 0 < result.explain().bound == pytest.approx(bound) and result.k_max >= bound - 1e-9


def test_a_users_product_has_a_bound_only_if_it_is_declared_linear():
    def scaled(noun, verb):
        return verb * (noun.trace / 4)

    pair = ("dogs run", "animals move")
    assert english(scaled).entails(*pair).explain().bound is None
    declared = english(cpmsem.Composition.of(scaled, linear=True))
    assert declared.entails(*pair).explain().bound > 0


def test_changing_one_rule_keeps_the_others():
    model = english(negation="kernel", measure="k_ba").with_composition("bmult")
    assert (model.negation.name, model.measure) == ("kernel", "k_ba")
    assert model.with_composition("meet").measure == "strength"


def test_rules_reach_other_processes():
    model = english(negation=lambda state, word: state / 2, measure=lambda a, b: a.trace)
    assert model.score([("dogs do not run", "cats run")] * 2, jobs=2) == pytest.approx(
        [(DOG * RUN).trace() / 2] * 2
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"negation": "opposite"}, "no negation 'opposite': choose subtraction"),
        ({"measure": "cosine"}, "no measure 'cosine'"),
        ({"negation": lambda state: state}, r"two arguments, \(state, word\)"),
        ({"composition": "meet", "negation": "kernel"}, "negation is logical"),
        ({"composition": "meet", "measure": "k_e"}, "comes from its prover"),
    ],
)
def test_wrong_rules_are_refused(options, cause):
    with pytest.raises(UsageError, match=cause):
        english(**options)


def test_what_a_users_rule_gives_is_checked():
    with pytest.raises(CompileError, match=r"negation function's result.*must be positive"):
        _ = english(negation=lambda state, word: -state.matrix)("dogs do not run").operator
    with pytest.raises(UsageError, match="must give a real number"):
        english().score([("dog", "cat")], lambda a, b: float("nan"))


def test_a_grammar_may_be_given_as_text():
    with pytest.raises(cpmsem.CpmsemError, match="the grammar: "):
        cpmsem.load("format = 1\n[words")
    assert cpmsem.load('format = 1\nextends = "pets"\n').entails("dog", "dog")
