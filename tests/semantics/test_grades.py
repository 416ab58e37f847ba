import pickle
import random
from itertools import pairwise, product

import numpy as np
import pytest

import cpmsem
from cpmsem.lexicon import BundledVectors, hashed_vectors, wordnet

MODEL = cpmsem.english()


def is_ordered(narrow, wide):
    return np.linalg.eigvalsh(np.asarray(wide) - np.asarray(narrow)).min() >= -1e-10


def test_a_word_is_the_plain_formula():
    net = wordnet()
    names = ["abstraction.n.06", "attribute.n.02", "entity.n.01"]
    meanings = BundledVectors(128).sense_rows([net.synset(name) for name in names])
    kets = 0.85**0.5 * meanings + 0.15**0.5 * hashed_vectors(names, 128)
    kets /= np.linalg.norm(kets, axis=1, keepdims=True)
    expected = np.linalg.inv(np.eye(128) + 3 * kets.T @ kets)
    assert np.allclose(MODEL.lexicon.operator("attribute", "n", "attribute.n.02"), expected)


@pytest.mark.parametrize("measure", ["strength", "k_max", "k_e"])
@pytest.mark.parametrize(
    ("premise", "nearest_first"),
    [
        ("dog", ["animal", "pet", "cat", "idea"]),
        ("coffee", ["tea", "cider", "idea"]),
        ("a man slices an onion", ["a man chops an onion", "a man sells an onion"]),
        ("a man in a hat", ["a man wearing a hat", "a man selling a hat", "a man selling a car"]),
    ],
)
def test_grades_rise_with_similarity(measure, premise, nearest_first):
    grades = [getattr(MODEL.entails(premise, other), measure) for other in nearest_first]
    assert all(nearer > further for nearer, further in pairwise(grades))


def test_the_words_own_operators_know_a_pet_from_an_idea():
    dog, pet, idea = (MODEL.word(word, "n") for word in ("dog", "pet", "idea"))
    assert cpmsem.k_max(dog, pet) - cpmsem.k_max(dog, idea) > 0.2


@pytest.mark.parametrize(
    ("premise", "near", "far"),
    [
        ("a man wearing a hat", "a man in a hat", "a man in a car"),
        ("a dog chases a cat", "a dog chased a cat", "a cat chases a dog"),
        ("Tom tries to catch a ball", "Tom catches a ball", "Tom paints a fence"),
        ("men evade taxes", "people avoid levies", "people bake bread"),
        ("no dog chases a cat", "no dog chases a pet", "no dog reads a book"),
        ("every dog barks", "Rex barks", "Rex reads"),
        ("a dog runs", "a dog walks", "a dog does not run"),
    ],
)
def test_a_near_paraphrase_earns_credit_but_no_proof(premise, near, far):
    assert 1 > MODEL.entails(premise, near).strength > MODEL.entails(premise, far).strength


def test_conflict_rises_with_similarity_to_what_is_denied():
    premise = "a man slices an onion"
    others = ["no man cuts an onion", "no man chops an onion", "no man sells an onion"]
    proved, near, far = (MODEL.entails(premise, other).conflict for other in others)
    assert proved == 1 > near > far > MODEL.entails(premise, "a dog barks").conflict
    assert MODEL.entails(others[1], premise).conflict == pytest.approx(near, abs=0.1)
    opposed, other = (MODEL.entails("a dog is wet", f"a dog is {w}") for w in ("dry", "brown"))
    assert opposed.conflict > other.conflict


def test_the_costs_in_an_explanation_add_up_to_the_strength():
    result = MODEL.entails("a man in a hat slices an onion", "a man wearing a hat chops an onion")
    explanation = result.explain()
    assert result.strength == pytest.approx(1 / (1 + sum(p.lack for p in explanation.parts)))
    assert any("chop" in remark and "costs" in remark for remark in explanation.remarks)


@pytest.mark.parametrize("vectors", [None, "derived", {"dog": [1, 1j], "cat": [1, 0.9j]}])
def test_the_shortcut_agrees_with_the_matrices(vectors):
    model = pickle.loads(pickle.dumps(cpmsem.english(vectors=vectors, dim=48)))
    words = ["poodle", "dog", "cat", "pet", "animal", "clothes", "shirt", "red car", "car", "wug"]
    for pair in product(words, repeat=2):
        result = model.entails(*pair)
        assert result.holds == is_ordered(*result.operators) == (result.strength == 1), pair


@pytest.mark.parametrize("seed", range(3))
def test_a_weighted_link_is_graded_and_never_taken_for_a_crisp_one(seed):
    rng = random.Random(seed)
    words = [f"w{letter}g" for letter in "bcdfhjkl"]
    links = {
        (words[n], words[rng.randrange(n)]): rng.choice([0.5, 0.8, 1, 1])
        for n in range(1, len(words))
        for _ in range(2)
    }
    model = cpmsem.english(taxonomy=[(*pair, weight) for pair, weight in links.items()], dim=32)
    heaviest = {(word, word): 1.0 for word in words}
    for (lower, upper), weight in links.items():
        for top in words:
            through = weight * heaviest.get((upper, top), 0)
            heaviest[lower, top] = max(through, heaviest.get((lower, top), 0))
    for pair in product(words, repeat=2):
        result, weight = model.entails(*pair), heaviest.get(pair, 0)
        own = [model.word(word, "n") for word in pair]
        assert result.holds == is_ordered(*result.operators) == is_ordered(*own) == (weight == 1)
        assert min(result.k_max, cpmsem.k_max(*own)) >= weight - 1e-9


def test_a_heavier_link_gives_more_strength():
    models = [cpmsem.english(taxonomy=[("wug", "blicket", weight)]) for weight in (0.2, 0.5, 0.99)]
    strengths = [model.entails("a wug runs", "a blicket runs").strength for model in models]
    assert strengths == sorted(set(strengths))
    assert strengths[-1] < 1


def test_more_is_said_of_one_thing_than_a_block_holds():
    nouns = ["doctor", "pianist", "farmer", "sailor", "poet", "gambler", "runner", "socialist"]
    premises, model = [f"Tom is a {noun}." for noun in nouns], cpmsem.english(dim=32)
    for hypothesis, holds in (("Tom is a musician", True), ("Tom is a violinist", False)):
        result = model.entails(premises, hypothesis)
        assert result.holds == result.comparison.holds == (result.strength == 1) == holds
