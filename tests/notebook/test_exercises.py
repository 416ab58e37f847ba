"""Typical wrong answers get the hint that fits them. test_course.py runs the solutions."""

import re
from pathlib import Path

import numpy as np
import pytest

import cpmsem
from cpmsem.errors import UsageError
from cpmsem.notebook.course import check, markers

nbformat = pytest.importorskip("nbformat")

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "7-your-own-grammar.ipynb"
CELLS = "\n".join(cell.source for cell in nbformat.read(NOTEBOOK, as_version=4).cells)
GARDEN = re.search(r'garden = """(.*?)"""', CELLS, re.S)[1]
SEAL, GOLDFISH = np.array([0.6, 0.8]), np.array([0.0, 1.0])
EYE = np.eye(2)
norm = np.linalg.norm


def root(b):
    values, vectors = np.linalg.eigh(b)
    return vectors @ np.diag(values**0.5) @ vectors.T


def root_by_rows(b):
    values, vectors = np.linalg.eigh(b)
    return vectors.T @ np.diag(values**0.5) @ vectors


def error(a, b):
    return np.minimum(np.linalg.eigvalsh(b - a), 0)


def fears(*pairs):
    return GARDEN, f'fears = {{ type = "n.r @ s @ n.l", relation = {list(pairs)} }}'


WRONG = [
    ("1.1", "every animal chases an animal", "only get narrower"),
    ("1.1", "every poodle chases a tabby", "only get wider"),
    ("1.1", "every dog chases an animal", "Change both"),
    ("1.1", "a poodle runs", "Keep the frame"),
    ("1.1", "every poodle chases the", "does not reduce"),
    ("1.1", "every blorft chases an animal", "does not know blorft"),
    ("1.2", "a dog does not run", "some other animal"),
    ("1.2", "a dog runs", "Now deny it"),
    ("1.2", "no poodles run", "Do without"),
    ("2.1", [(2, 3), (5, 6)], '"old dogs"'),
    ("2.1", [(0, 1)], "joins n to nˡ"),
    ("2.1", [(0, 3), (1, 6)], "cross"),
    ("2.1", [(1, 2), (2, 3)], "only one cup"),
    ("2.1", [(6, 7)], "0 to 6"),
    ("2.2", "s @ s.l", "on its right"),
    ("2.2", "s.r", "does not reduce"),
    ("2.2", "s @ s.r", "cancels itself"),
    ("2.2", "adv", "only n, s"),
    ("2.3", "n.r @ n @ s.l @ n", 'type of "who"'),
    ("2.3", "n.r @ n @ n @ s.l", "Only nˡˡ"),
    ("2.3", "n.r @ n @ s.l @ n.l.l", "Cups nest"),
    ("2.3", "n @ n.l.l @ s.l", "One wire is missing. Only nʳ"),
    ("2.3", "n.r @ n @ n.l.l @ s.l @ n.l", "one nˡ too many"),
    ("2.3", "n.l.l @ s.l", "no wire joins"),
    ("2.4", 99, "or its number"),
    ("3.1", 0.25 * SEAL + 0.75 * GOLDFISH, "superposition"),
    ("3.1", cpmsem.Operator.pure(0.25 * SEAL + 0.75 * GOLDFISH), "add the kets first"),
    ("3.1", 0.75 * np.outer(SEAL, SEAL) + 0.25 * np.outer(GOLDFISH, GOLDFISH), "wrong way round"),
    ("3.1", np.diag([0.25, 0.75]), "basis vectors"),
    ("3.2", [1, 0], "No basis vector"),
    ("3.2", [1, -1], "A to 0.100, but B to 0.650"),
    ("3.3", (EYE, 2 * EYE), "no entry of A is larger"),
    ("3.3", (2 * EYE, EYE), "eigenvalue -1"),
    ("3.3", ([[1, 2], [2, 1]], EYE), "A is refused"),
    ("4.1", 0.333, "k_max(B, A)"),
    ("4.1", 2, "reciprocal"),
    ("4.1", 0.25, "a larger k"),
    ("4.2", lambda a, b: 1 - norm(error(b, a)) / norm(a), "used D"),
    ("4.2", lambda a, b: 1 - norm(error(a, b)) / norm(b), "norm of A"),
    ("4.2", lambda a, b: 1 - norm((b - a).clip(max=0)) / norm(a), "negative entries"),
    ("4.2", lambda a, b: 1 + error(a, b).sum() / a.trace(), "not the trace"),
    ("4.2", lambda a, b: 1 / 0, "raised ZeroDivisionError"),
    ("4.2", lambda a, b: None, "returned nothing"),
    ("4.3", (EYE, 0.99 * EYE), "cannot have full rank"),
    ("4.3", (EYE, np.diag([1, 0])), "smaller"),
    ("5.1", lambda a, b: np.sqrt(b) @ a @ np.sqrt(b), "root of each entry"),
    ("5.1", lambda a, b: root(a) @ b @ root(a), "changed places"),
    ("5.1", lambda a, b: root(b) * a * root(b), "matrix product is @"),
    ("5.1", lambda a, b: root_by_rows(b) @ a @ root_by_rows(b), "not rows"),
    ("5.1", lambda a, b: a @ b, "not symmetric"),
    ("5.2", [[0.75, 0], [0, 0]], "That is Mult"),
    ("5.2", [[0.729, 0.125], [0.125, 0.021]], "That is BMult"),
    ("5.2", [[0.5, 0], [0, 0.25]], "standard basis"),
    ("5.3", (EYE / 2, EYE), "still in order"),
    ("5.3", (EYE, np.diag([1, 0])), "B ⊑ C fails"),
    ("6.1", (EYE / 2, EYE), "crisp order does reverse"),
    ("6.1", (EYE / 2, EYE / 3), "needs a kernel"),
    ("6.1", (2 * EYE, EYE), "below I"),
    ("6.2", {"some": ("up", "up"), "no": ("down", "down"), "every": ("up", "up")}, "every animal"),
    ("6.2", {"some": ("up", "up"), "no": ("down", "up"), "every": ("down", "up")}, "no dog moves"),
    ("6.3", "no dog runs", "an exception"),
    ("6.3", "some animal does not run", "says less"),
    ("6.3", "not all dogs run", "Do without"),
    ("7.1", fears("Rex, Tom", "Fido, Tom", "Rex, Fido"), "subject and then the object"),
    ("7.1", (GARDEN, "fears = {"), "not TOML"),
    ("7.1", (GARDEN, 'fear = "chases"'), 'begin "fears ="'),
    ("7.2", (GARDEN, 'pets = "1/4 Rex + 1/4 Fido + 1/2 Tom"'), "Who else"),
    ("7.2", (GARDEN, 'pets = "1/4 Rex + 1/2 Fido"'), "add up to 0.75"),
    ("7.3", 5 / 6, "not as a whole one"),
    ("7.3", 0.25, "the other way"),
]


@pytest.mark.parametrize(("exercise", "answer", "hint"), WRONG, ids=[row[0] for row in WRONG])
def test_a_mistake_gets_its_hint(exercise, answer, hint):
    feedback = check(exercise, answer)
    assert not feedback
    assert hint in feedback.message


def test_a_wrong_reading_is_named_by_what_it_means():
    seen = cpmsem.english(composition="mult")("a man sees a dog in a park")
    model = cpmsem.english()
    for reading in seen.readings:
        feedback = check("2.4", reading)
        assert bool(feedback) == model.entails(reading, "a dog is in a park").holds
        assert feedback or f"You chose the reading ({reading.gloss})" in feedback.message
    assert {bool(check("2.4", reading)) for reading in seen.readings} == {True, False}


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("1.1", "Every terrier chases a mammal."),
        ("1.2", "no animal moves"),
        ("2.1", {(2, 1), (6, 5), (3, 0)}),
        ("2.2", "s.r @ n.r.r @ n.r @ s"),
        ("3.2", np.array([0.7, 0.6])),
        ("6.3", "a dog doesn't run"),
    ],
)
def test_right_answers_other_than_the_solutions_pass(exercise, answer):
    assert check(exercise, answer).verdict == "correct"


@pytest.mark.parametrize("exercise", sorted(markers()))
def test_nonsense_gets_a_hint_and_not_an_exception(exercise):
    pairs = [(None, None), ("a", "b"), (np.full((2, 2), np.nan),) * 2, [[1, 2], [3]]]
    for answer in (None, "", "?", -7, float("nan"), [], {}, np.ones(5), EYE * 9, len, *pairs):
        assert check(exercise, answer).verdict == "not yet"


def test_there_is_no_such_exercise():
    with pytest.raises(UsageError, match=r"choose 1\.1"):
        check("9.9", 1)
