"""The sentences of Bankova et al.: the bundled grammars, the worked cases and the theorems."""

import pickle
from itertools import product

import numpy as np
import pytest
from paper_cases import SENTENCE_CASES, check
from random_operators import any_predicate, assert_same

from cpmsem import Operator, k_max, leq, load
from cpmsem.grammar_files.reading import bundled_grammars

WORLDS = [name for name in bundled_grammars() if name != "english"]
WHO = {"type": "x:n.r @ n @ clause:s.l @ y:n", "wiring": "spider(x, y); counit(clause)"}
VERB = "n.r @ s @ o.l"


def world(dims, **words):
    types = {atom: {"dim": dim} for atom, dim in zip("nso", dims, strict=True)}
    written = {text: {"type": type, "matrix": given} for text, (type, given) in words.items()}
    return load({"types": types, "words": {**written, "who": WHO}})


def phrase(text):
    def meaning(subject, verb, object):
        dims = subject.dim, verb.dim // subject.dim // object.dim, object.dim
        model = world(dims, subject=("n", subject), verb=(VERB, verb), object=("o", object))
        return model(text).operator

    return meaning


svo, who = phrase("subject verb object"), phrase("subject who verb object")


def test_the_six_worlds_are_bundled():
    assert {"pets", "students", "siblings", "sweets", "ladies", "copying"} <= set(WORLDS)


@pytest.mark.parametrize("name", WORLDS)
def test_bundled_judgements_hold_before_and_after_pickling(name):
    model = load(name)
    assert len(model.judgements) >= 3
    assert model.check(), model.check()
    assert pickle.loads(pickle.dumps(model)).check()


@pytest.mark.parametrize("case", SENTENCE_CASES, ids=lambda case: case["name"])
def test_sentence_cases_through_the_compiler(case):
    check(case, svo=svo, who=who)


@pytest.mark.parametrize("dims", list(product((2, 3), (1, 2, 3), (2, 3))))
def test_sentences_and_relative_clauses_equal_the_doubled_formulas(dims):
    rng = np.random.default_rng(dims)
    for _ in range(4):
        a, v, b = (any_predicate(rng, dim) for dim in (dims[0], np.prod(dims), dims[2]))
        doubled = a.matrix, v.matrix.reshape(dims * 2), b.matrix
        assert_same(svo(a, v, b), np.einsum("pt,pqrtuv,rv->qu", *doubled))
        assert_same(who(a, v, b), np.einsum("pt,pqrtuv,rv->pt", *doubled))


def hyponym_pair(rng, dim, k):
    """A, and B = kA + D, so that A is a k-hyponym of B."""
    narrow = any_predicate(rng, dim)
    return narrow, k * narrow + 0.3 * any_predicate(rng, dim)


@pytest.mark.parametrize("meaning", [svo, who], ids=["theorem 4", "theorem 6"])
def test_hyponymy_of_subject_and_object_multiplies(meaning):
    rng = np.random.default_rng(4)
    for _ in range(40):
        dims = rng.integers(1, 4, 3)
        first, second = rng.uniform(0.05, 1, 2)
        (a, b), (c, d) = hyponym_pair(rng, dims[0], first), hyponym_pair(rng, dims[2], second)
        verb = any_predicate(rng, dims.prod())
        narrow, wide = meaning(a, verb, c), meaning(b, verb, d)
        assert np.linalg.eigvalsh(wide - first * second * narrow).min() > -1e-12
        assert k_max(narrow, wide) >= k_max(a, b) * k_max(c, d) - 1e-8


@pytest.mark.parametrize("crisp", [False, True], ids=["theorem 5", "corollary 1"])
def test_hyponymy_of_every_word_multiplies(crisp):
    rng = np.random.default_rng(5)
    types = ["n @ n.l", "n", VERB, "o", VERB, "o @ o.l", "o", "s.r @ s"]
    for _ in range(15):
        sizes = dict(zip("nso", map(int, rng.integers(1, 4, 3)), strict=True))
        strengths = np.ones(len(types)) if crisp else rng.uniform(0.3, 1, len(types))
        words = {}
        for i, (type, k) in enumerate(zip(types, strengths, strict=True)):
            dim = np.prod([sizes[wire[0]] for wire in type.split(" @ ")])
            narrow, wide = hyponym_pair(rng, dim, k)
            words |= {f"a{i}": (type, narrow), f"b{i}": (type, wide)}
        model = world(sizes.values(), **words)
        text = "x0 x1 who x2 x3 x4 x5 x6 x7"
        result = model.entails(text.replace("x", "a"), text.replace("x", "b"))
        assert result.strength >= strengths.prod() - 1e-8
        assert result.holds or not crisp


def test_the_product_bound_does_not_pass_through_negation():
    model = load({"extends": "pets", "words": {"tame": "1/2 dog + 3/4 cat"}})
    assert model.entails("dog", "tame").strength == pytest.approx(0.5)
    assert model.entails("not tame", "not dog").strength == 0


def test_a_word_is_a_named_operator():
    pet = load("pets").word("pet")
    assert pet.space.basis == ("dog", "cat")
    assert leq(pet, Operator.identity(2) / 2) and pet.trace == 1
    sentence = load("siblings")("Gretel likes gingerbread").operator
    assert sentence.nearest(1) == [("Gretel⊗gingerbread", pytest.approx(1))]
