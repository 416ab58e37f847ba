"""A lecturer's sheets: each kind of exercise, its hints, and the faults that a file can have."""

import itertools

import pytest

from cpmsem.errors import GrammarError, UsageError
from cpmsem.notebook.course import Sheet, load_sheet

SOLUTIONS = {
    1: "n @ n.l",
    2: "nʳ·n·nˡ",
    4: "entailment",
    5: " Neutral ",
    6: "entailment",
    7: "a dog runs",
    8: "1/4",
}


@pytest.fixture(scope="module")
def bundled():
    return load_sheet("first-steps")


def one(**exercise):
    return Sheet({"exercises": [{"question": "Well?", **exercise}]})[1]


@pytest.mark.parametrize("number", SOLUTIONS)
def test_the_bundled_sheet_has_the_solutions_that_one_finds_by_hand(bundled, number):
    assert bundled.check(number, SOLUTIONS[number]).verdict == "correct"


def test_some_readings_are_right_and_some_are_wrong(bundled):
    marks = [bundled.check(3, number) for number, _ in bundled[3].task.choices]
    assert {bool(mark) for mark in marks} == {True, False}


@pytest.mark.parametrize(
    ("number", "answer", "hint"),
    [
        (1, "n.r @ n", "stands on the right"),
        (1, "n", "One wire is missing. Only nˡ"),
        (1, "n @ n.l @ s", "one s too many"),
        (2, "n.l", "no wire joins"),
        (2, "n.r @ n @ n.l.l", "One nˡˡ is the wrong adjoint. Only nˡ"),
        (4, "neutral", "Suppose that some poodle sprints"),
        (4, "maybe", '"neutral"'),
        (6, "neutral", "order of the factors"),
        (7, "an organism travels", "goes the other way"),
        (7, "a car rusts", 'does not entail "an animal moves". After "a"'),
        (7, "animals run", 'Do without "animal"'),
        (7, "a dgo runs", 'Did you mean "dog"?'),
        (8, 0.75, "suits the first direction"),
        (8, 0.1, "a larger k"),
        (8, 0.5, "is not positive"),
        (8, "a quarter", "is not a number"),
    ],
)
def test_a_mistake_gets_its_hint(bundled, number, answer, hint):
    feedback = bundled.check(number, answer)
    assert feedback.verdict == "not yet" and hint in feedback.message


def reduces(wires):
    """Whether (atom, z) pairs cancel to s, by trying every contraction in turn."""
    pairs = (i for i in range(len(wires) - 1) if wires[i + 1] == (wires[i][0], wires[i][1] + 1))
    return wires == [("s", 0)] or any(reduces(wires[:i] + wires[i + 2 :]) for i in pairs)


def test_a_type_is_right_exactly_when_it_reduces():
    exercise = one(kind="type", words=["dogs : n", "chase : ?", "cats : n"])
    simples = [("n", -1), ("n", 0), ("n", 1), ("s", 0)]
    for wires in itertools.product(simples, repeat=3):
        written = " @ ".join(atom + ("", ".r", ".l")[z] for atom, z in wires)
        assert bool(exercise.check(written)) == reduces([("n", 0), *wires, ("n", 0)])


def test_the_given_sentence_is_no_answer():
    exercise = one(kind="sentence", entails="a dog runs")
    assert "that you were given" in exercise.check("A dog runs.").message


def test_premises_that_contradict_each_other_are_no_answer():
    assert not one(kind="sentence", entails="a dog runs").check("A cat sleeps. No cat sleeps.")


def test_a_verdict_may_have_several_premises():
    premises = ["Every dog barks.", "Rex is a dog."]
    assert one(kind="verdict", premise=premises, hypothesis="Rex barks.").check("entailment")


def test_a_grammar_file_is_found_beside_the_sheet_and_travels_with_it(tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "students"')
    (tmp_path / "sheet.toml").write_text(
        'grammar = "mine.toml"\n[[exercises]]\nname = "a"\nkind = "grade"\nquestion = "k_max?"\n'
        'premise = "Annie"\nhypothesis = "students"'
    )
    data = load_sheet(tmp_path / "sheet.toml").data
    (tmp_path / "mine.toml").unlink()
    assert Sheet(data).check("a", 0.333) and not Sheet(data).check("a", 0.33)


PAIR = {"premise": "a dog runs", "hypothesis": "an animal runs"}


@pytest.mark.parametrize(
    ("exercise", "message"),
    [
        ({"kind": "verdcit"}, 'Did you mean "verdict"'),
        ({"kind": "verdict", "premise": "a dog runs"}, '"hypothesis" is missing'),
        ({"kind": "verdict", **PAIR, "premise": 3}, "text in quotes"),
        ({"kind": "verdict", **PAIR, "premise": "dogs chase the"}, "dogs chase the"),
        ({"kind": "verdict", **PAIR, "hnit": ""}, 'Did you mean "hint"'),
        ({"kind": "verdict", **PAIR, "composition": "mlut"}, "mlut"),
        ({"kind": "verdict", **PAIR, "mistakes": [{"hint": ""}]}, "mistake 1: say which"),
        ({"kind": "verdict", **PAIR, "mistakes": [{"answer": "no", "hint": ""}]}, '"neutral"'),
        ({"kind": "number", "answer": 1, "mistakes": [{"answer": 1, "hint": ""}]}, "right answer"),
        ({"kind": "type", "words": ["dogs : n"]}, 'has "\\?"'),
        ({"kind": "sentence"}, "asks for nothing"),
        ({"kind": "reading", "text": "a dog runs", "entails": "a cat runs"}, "no reading"),
        ({"kind": "grade", "A": [[1, 2], [2, 1]], "B": [[1, 0], [0, 1]]}, "positive"),
        ({"kind": "grade", **PAIR, "measure": "size"}, "k_max, k_e, k_ba"),
    ],
)
def test_a_fault_in_the_file_is_named_with_its_exercise(exercise, message):
    with pytest.raises(GrammarError, match=f"exercise 1: .*{message}"):
        one(**exercise)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"title = ", "sheet.toml"),
        (b"\xff\xfe", "utf-8"),
        (b"format = 2", "format 2"),
        (b"exercises = [1]", "a table"),
        (b"grammar = 1", "text in quotes"),
        (b"", "no \\[\\[exercises"),
    ],
)
def test_a_file_that_is_no_sheet_is_refused(tmp_path, content, message):
    (tmp_path / "sheet.toml").write_bytes(content)
    with pytest.raises(GrammarError, match=message):
        load_sheet(tmp_path / "sheet.toml")


def test_missing_sheets_and_exercises_list_those_that_there_are(bundled):
    with pytest.raises(GrammarError, match="course, first-steps"):
        load_sheet("week-99")
    with pytest.raises(UsageError, match="choose 1, 2"):
        bundled.check(99, "")


def test_a_sheet_shows_its_text_as_text():
    sheet = Sheet(
        {"title": "<i>", "exercises": [{"kind": "number", "question": "<u>", "answer": 1}]}
    )
    html = sheet._repr_mimebundle_()["text/html"]
    assert "&lt;i&gt;" in html and "&lt;u&gt;" in html and "<u>" not in html
