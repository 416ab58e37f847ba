"""English under each published composition, against the formulas of Lewis (2020) in NumPy."""

import numpy as np
import pytest
from random_operators import assert_same, plain_bmult, plain_kmult

import cpmsem
from cpmsem.errors import CompileError

DIM = 6
PRODUCTS = {
    "mult": np.multiply,
    "bmult": plain_bmult,
    "kmult": plain_kmult,
    "bmult_switched": lambda a, b: plain_bmult(b, a),
    "kmult_switched": lambda a, b: plain_kmult(b, a),
    "average": lambda a, b: (a + b) / 2,
}
WORDS = {"dog": "n", "cat": "n", "run": "v", "sleep": "v", "chase": "v", "red": "a"}
# (a, b) is b acting on a, and [a] is I − a.
FORMULAS = {
    "dogs run": ("dog", "run"),
    "some dogs run": ("dog", "run"),
    "dogs chase cats": ("dog", ("cat", "chase")),
    "cats are chased by dogs": ("dog", ("cat", "chase")),
    "dogs do not run": ("dog", ["run"]),
    "non-dogs run": (["dog"], "run"),
    "non-dogs do not run": (["dog"], ["run"]),
    "dogs do not chase cats": ("dog", [("cat", "chase")]),
    "dogs chase non-cats": ("dog", (["cat"], "chase")),
    "red dogs run": (("dog", "red"), "run"),
    "dogs that chase cats run": (("dog", ("cat", "chase")), "run"),
    "dogs that do not sleep run": (("dog", ["sleep"]), "run"),
    "dogs and cats run": (("dog", "cat"), "run"),
    "dogs run and cats sleep": (("dog", "run"), ("cat", "sleep")),
    "dogs or cats run": ([(["dog"], ["cat"])], "run"),
    "no dogs run": [("dog", "run")],
    "all dogs run": [("dog", ["run"])],
    "dogs chase no cats": ("dog", [("cat", "chase")]),
    "all dogs chase all cats": [("dog", [[("cat", ["chase"])]])],
}
TYPED = {
    (("chase", "s @ n.l"), ("cats", "n")): ("cat", "chase"),
    (("dogs", "n"), ("chase", "n.r @ s @ n.l"), ("cats", "n")): ("dog", ("cat", "chase")),
}


def by_formula(formula, model, product):
    if isinstance(formula, str):
        return model.word(formula, WORDS[formula]).matrix
    parts = [by_formula(part, model, product) for part in formula]
    return np.eye(DIM) - parts[0] if isinstance(formula, list) else product(*parts)


@pytest.mark.parametrize("name", PRODUCTS)
def test_sentences_equal_the_published_formulas(name):
    model = cpmsem.english(name, dim=DIM)
    for source, formula in (FORMULAS | TYPED).items():
        expected = by_formula(formula, model, PRODUCTS[name])
        np.testing.assert_allclose(model(source).operator, expected, atol=1e-9, err_msg=str(source))
    verb_phrase = model("chase cats").read_as("p[base]")
    assert_same(verb_phrase, by_formula(("cat", "chase"), model, PRODUCTS[name]))


def test_a_function_of_ones_own_is_the_product():
    def sandwich(state, effect):
        return effect.matrix @ state.matrix @ effect.matrix

    model = cpmsem.english(sandwich, dim=DIM)
    for text, formula in FORMULAS.items():
        assert_same(model(text), by_formula(formula, model, lambda a, b: b @ a @ b))
    assert "sandwich" in repr(model)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda a, b: -a.matrix, "must be positive"),
        (lambda a, b: np.eye(2), "dimensions 2 and 6"),
        (lambda a, b: None, "table of numbers"),
    ],
)
def test_a_function_must_give_a_positive_operator_of_the_same_size(function, cause):
    with pytest.raises(CompileError, match=f"composition function's result.*{cause}"):
        _ = cpmsem.english(function, dim=DIM)("dogs run").operator


def test_a_comparison_is_an_ordinary_modifier():
    model = cpmsem.english("kmult", dim=6)
    sentence = model("dogs are taller than cats")
    dog, taller, cat = map(model.meanings.state, sentence.content_words)
    assert sentence.operator.is_close(cpmsem.kmult(dog, cpmsem.kmult(taller, cat)))
    assert "more" in [word.lemma for word in model("dogs are more careful than cats").content_words]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("the dogs each run", "dogs run"),
        ("dogs are running", "dogs run"),
        ("Dogs run. Cats sleep.", "dogs run and cats sleep"),
        ("a dog bit itself", "a dog bit a dog"),
    ],
)
def test_boxes_that_speak_of_referents_are_plain_wires(text, plain):
    model = cpmsem.english("bmult", dim=6)
    assert model(text).operator.is_close(model(plain).operator)


@pytest.mark.parametrize("text", ["both dogs run", "neither dog runs", "only dogs run"])
def test_what_one_operator_cannot_hold_is_refused(text):
    with pytest.raises(CompileError, match="no meaning under the composition mult"):
        cpmsem.english("mult", dim=2)(text)
