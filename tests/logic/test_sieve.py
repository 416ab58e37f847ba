"""A matrix of crisp questions refuses most cells from their words, and never one that holds."""

from random import Random

import fragment
import numpy as np
import pytest

import cpmsem
from cpmsem.semantics.logical_verdict import LogicalVerdict

# Each group has an entailment that the words of its two texts do not show, or show only together.
GROUPS = [
    ["Tom is a dog", "Tom is not a cat", "Tom is not a poodle", "no cat is Tom"],
    ["Tom is taller than Ann", "Ann is not taller than Tom", "Ann is shorter than Tom"],
    ["a bird flies", "a bird flies and no dog is a cat", "every poodle is a dog"],
    ["no animal moves", "no dog runs", "every dog sleeps", "there is no dog", "the dog runs"],
    ["Zainab sleeps", "somebody sleeps", "everybody sleeps", "nobody is awake", "Tom sleeps"],
    ["a man is eating", "a man eats", "no man is eating food", "he eats", "no man eats"],
    ["three dogs run", "at most two dogs run", "not all dogs run", "most dogs do not run"],
    ["a crane.n.04 moves", "a crane moves", "a device moves", "a bird moves"],
    ["fake gun", "gun", "goat farm", "farm", "dogs run"],
    ["a dog runs and no dog runs", "a dog runs", "no dog runs", "no poodle sprints"],
]


def one_by_one(model, texts):
    return np.array([[model.entails(a, b).holds for b in texts] for a in texts], float)


@pytest.mark.parametrize("assume", [[], ["nonempty"]])
@pytest.mark.parametrize("texts", GROUPS, ids=lambda texts: texts[0])
def test_the_matrix_agrees_with_single_questions(texts, assume):
    model = cpmsem.english(assume=assume)
    assert np.array_equal(model.matrix(texts, "holds", jobs=1), one_by_one(model, texts))


@pytest.mark.parametrize("seed", range(4))
def test_the_matrix_agrees_on_generated_sentences(seed):
    random, model = Random(seed), cpmsem.english()
    trees = [fragment.sentence(random) for _ in range(5)]
    trees += [fragment.near_miss(tree, random) for tree in trees]
    texts = [fragment.text(tree) for tree in trees]
    assert np.array_equal(model.matrix(texts, "holds", jobs=1), one_by_one(model, texts))


def test_unrelated_texts_are_never_put_to_the_prover(monkeypatch):
    texts = ["a poodle barks", "no tulip wilts", "every pianist sneezes", "no chef is frying eggs"]
    asked, holds = set(), LogicalVerdict.holds.fget

    def noting(verdict):
        asked.add((verdict.premise.text, verdict.hypothesis.text))
        return holds(verdict)

    monkeypatch.setattr(LogicalVerdict, "holds", property(noting))
    assert np.array_equal(cpmsem.english().matrix(texts, "holds", jobs=1), np.eye(len(texts)))
    assert asked == {(text, text) for text in texts}


def test_a_matrix_of_one_text_or_none():
    assert cpmsem.english().matrix([], "holds").shape == (0, 0)
    assert cpmsem.english().matrix(["a dog runs"], "holds").tolist() == [[1.0]]
