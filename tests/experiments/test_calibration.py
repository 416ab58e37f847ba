from itertools import product

import numpy as np
import pytest

import cpmsem
from cpmsem.errors import DataError, UsageError
from cpmsem.experiments import calibrate
from cpmsem.experiments.calibration import Grades, fit_thresholds

MODEL = cpmsem.english()


def accuracy(grades, labels, entailment, contradiction):
    def answer(each):
        support, conflict = each.strength - entailment, each.conflict - contradiction
        if max(support, conflict) < 0:
            return "neutral"
        return "entailment" if support >= conflict else "contradiction"

    return sum(answer(each) == label for each, label in zip(grades, labels, strict=True))


@pytest.mark.parametrize("seed", range(3))
def test_no_point_of_a_grid_does_better(seed):
    rng = np.random.default_rng(seed)
    centres = {"entailment": (0.7, 0.2), "contradiction": (0.3, 0.6), "neutral": (0.35, 0.25)}
    labels = rng.choice(list(centres), 150).tolist()
    grades = [Grades("neutral", *rng.normal(centres[k], 0.1).clip(0, 0.99)) for k in labels]
    grid = product(np.linspace(0, 1, 21), repeat=2)
    best = max(accuracy(grades, labels, *point) for point in grid)
    assert accuracy(grades, labels, *fit_thresholds(grades, labels)) >= best


def test_thresholds_stay_at_one_where_lower_ones_do_not_help():
    grades = [Grades("entailment", 1, 0), Grades("neutral", 0.9, 0.9), Grades("neutral", 0.2, 0.2)]
    assert fit_thresholds(grades, ["neutral", "neutral", "entailment"]) == (1, 1)
    assert fit_thresholds(grades[:1], [True]) == (1, 1)


def test_equal_grades_are_never_parted():
    grades = [Grades("neutral", 0.5, 0)] * 3
    assert fit_thresholds(grades, [True, False, False]).entailment == 1
    assert fit_thresholds(grades, [True, True, False]).entailment == 0.5


def test_calibrated_labels_fit_the_pairs_and_leave_the_model_alone():
    rows = [
        ("a dog sleeps", "a pet sleeps", "entailment"),
        ("a dog sleeps", "a banker sings", "neutral"),
        ("a dog sleeps", "no pet sleeps", "contradiction"),
        ("a poodle sleeps", "a dog sleeps", "entailment"),
    ]
    pairs, labels = [row[:2] for row in rows], [row[2] for row in rows]
    thresholds = calibrate(MODEL, [*pairs, ("", "a dog")], [*labels, "neutral"], jobs=1)
    assert [MODEL.entails(*pair).label_at(**thresholds._asdict()) for pair in pairs] == labels
    assert MODEL.entails(*pairs[0]).label_at() == "neutral"


@pytest.mark.parametrize(
    ("pairs", "labels", "error", "message"),
    [
        ([("dog", "cat")], [], UsageError, "1 pairs and 0 labels"),
        ([("dog", "cat")], "neutral", UsageError, "one for each pair"),
        ([("dog", "cat")], ["maybe"], DataError, "not a known label"),
        ([("dog", "cat")], [None], DataError, "there are none"),
        ([], [], DataError, "there are none"),
        ([("", "cat")], [True], DataError, "no pair can be read"),
    ],
)
def test_bad_input(pairs, labels, error, message):
    with pytest.raises(error, match=message):
        calibrate(MODEL, pairs, labels, jobs=1)
