import numpy as np
import pytest
from random_operators import assert_same

import cpmsem
from cpmsem.errors import LexiconError, UsageError


@pytest.fixture(scope="module")
def model():
    return cpmsem.english("bmult", negation="conversational")


def test_not_a_dog_suggests_other_animals_and_never_a_dog(model):
    found = model.alternatives("dog")
    assert {"cat", "wolf"} <= found.keys() and len(found) == 10
    assert list(found.values()) == sorted(found.values(), reverse=True)
    many = model.alternatives("dog", count=500)
    assert many.keys().isdisjoint({"dog", "poodle", "puppy", "domestic dog", "animal", "canine"})
    graded = model.alternatives("dogs", among=["poodle", "dog", "domestic dog", "car", "cats"])
    assert graded["cats"] == found["cat"] > 3 * graded["car"]
    assert min(found.values()) > graded["poodle"] > graded["dog"] == graded["domestic dog"] == 0


@pytest.mark.parametrize(
    ("pos", "other", "denied"),
    [
        ("n", "cat", ["dog", "poodle"]),
        ("n", "truck", ["car", "taxi"]),
        ("n", "pear", ["apple"]),
        ("a", "blue", ["red"]),
    ],
)
def test_the_operator_is_nearer_to_an_alternative_than_to_the_word(model, pos, other, denied):
    word = denied[0]
    assert other in model.alternatives(word, pos=pos)
    negated = model.negation(model.word(word, pos), model.meanings.named(word, pos))
    near = {w: cpmsem.trace_similarity(negated, model.word(w, pos)) for w in (other, *denied)}
    assert max(near, key=near.get) == other


def test_not_a_dog_is_what_the_alternatives_have_and_dog_lacks(model):
    def state(word):
        return model.word(word, "n").matrix / model.word(word, "n").trace

    found = model.alternatives("dog")
    others = sum(p * state(word) for word, p in found.items()) / sum(found.values())
    values, vectors = np.linalg.eigh(others - state("dog"))
    expected = (vectors * np.maximum(values, 0) / values.max()) @ vectors.T
    assert_same(model("not a dog").operator, expected)
    assert_same(model("some non-dogs run").operator, cpmsem.bmult(expected, model.word("run", "v")))
    subject = model.word("pet", "n")
    assert_same(model("the pet is not a dog").operator, cpmsem.bmult(subject, expected), 1e-7)


def test_phrases_quantifiers_and_unknown_words_keep_subtraction(model):
    plain = model.with_rules(negation="subtraction")
    for text in ("dogs do not chase cats", "every dog runs", "some non-wugs run"):
        assert_same(model(text).operator, plain(text).operator)


def test_a_sense_chooses_the_alternatives(model):
    assert model.alternatives("crane.n.05", among=["heron", "bulldozer"])["heron"] > 0.1
    assert next(iter(model.alternatives("crane.n.04", among=["heron", "winch"]))) == "winch"


def test_the_default_model_has_the_same_alternatives(model):
    assert cpmsem.english().alternatives("dog") == model.alternatives("dog")


def test_a_listed_lexicon_is_judged_by_its_own_operators():
    blick, dax = np.diag([1.0, 1, 0]), np.diag([0.0, 1, 1])
    words = {"blick": blick, "dax": dax, "fep": np.diag([0.5, 0, 0]), "wug": np.diag([0.0, 0, 1])}
    model = cpmsem.english("mult", lexicon=words)
    assert model.alternatives("blick") == {"dax": pytest.approx(0.25)}
    with pytest.raises(LexiconError, match="zorp"):
        model.alternatives("blick", among=["zorp"])


def test_what_has_no_alternatives_is_refused(model):
    with pytest.raises(UsageError, match="writes out its own operators"):
        cpmsem.load("pets").alternatives("dog")
    with pytest.raises(UsageError, match="list of words"):
        model.alternatives("dog", among="cat")
