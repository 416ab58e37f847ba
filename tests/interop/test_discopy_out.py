"""Sentences as DisCoPy diagrams, and back."""

import pickle

import numpy as np
import pytest
from discopy import tensor
from discopy.grammar.pregroup import Category, Cup, Functor, Ty, Word

import cpmsem
from cpmsem.diagrams import COMPOSITIONS
from cpmsem.grammar_files.reading import bundled_grammars
from cpmsem.model.worlds import load

DEFAULT = cpmsem.english()
n, s = Ty("n"), Ty("s")
ANY_MODEL = [
    "some dogs do not chase cats",
    "every dog.n.03 that cats chase runs",
    "dogs chased by cats run, and birds sing",
    "John is not a non-dog",
    "red",
]
DEFAULT_ONLY = [
    "at most 1,000 dogs might run in the park",
    "a former president wants to sleep if two cats purr",
    "somebody whose dog barks (loudly) runs",
    "she picked the ball up",
    "Tom met Bob. He smiled.",
    "Tom met Bob, and he[Bob] smiled",
    "every dog chases a cat",
]


def test_the_diagram_is_the_one_that_a_user_would_build():
    words = Word("dogs", n) @ Word("chase", n.r @ s @ n.l) @ Word("cats", n)
    assert DEFAULT("dogs chase cats").diagram == words >> Cup(n, n.r) @ s @ Cup(n.l, n)


def test_yanking_the_wired_diagram_leaves_only_boxes():
    boxes = DEFAULT("dogs do not run").wired.normal_form().boxes
    assert sorted(box.name for box in boxes) == ["dogs", "not", "product[subject]", "run"]


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_round_trips_keep_the_operator(composition):
    model = DEFAULT if composition == "meet" else cpmsem.english(composition, dim=5)
    for text in ANY_MODEL:
        sentence = model(text)
        assert model(sentence.diagram).parse.cups == sentence.parse.cups
        for diagram in (sentence.diagram, sentence.wired):
            assert model(diagram).operator.is_close(sentence.operator), text


@pytest.mark.parametrize("text", ANY_MODEL + DEFAULT_ONLY)
def test_round_trips_keep_each_readings_claims(text):
    for reading in DEFAULT(text).readings[:3]:
        for diagram in (reading.diagram, reading.wired, DEFAULT(reading.wired).diagram):
            back = DEFAULT(diagram)
            assert repr(back.graph) == repr(reading.graph)
            assert back.graph.concepts == reading.graph.concepts
            assert DEFAULT.entails(back, reading).holds


@pytest.mark.parametrize("text", ANY_MODEL + DEFAULT_ONLY[2:3])
def test_discopys_own_operations_keep_the_meaning(text):
    sentence = DEFAULT(text)
    same = Functor(lambda type: type, lambda box: box)
    for diagram in (sentence.diagram, sentence.wired):
        for changed in (diagram.normal_form(), same(diagram), pickle.loads(pickle.dumps(diagram))):
            assert repr(DEFAULT(changed).graph) == repr(sentence.graph)


def test_a_readings_choices_do_not_follow_its_boxes_into_a_larger_diagram():
    chosen = DEFAULT("every dog chases a[wide] cat").diagram
    conjunction = Word("and", s.r @ s @ s.l) @ DEFAULT("birds sing").diagram
    larger = chosen @ conjunction >> Cup(s, s.r) @ s @ Cup(s.l, s)
    assert DEFAULT.entails(larger, "birds sing").holds


def test_discopy_draws_both(tmp_path):
    sentence = DEFAULT("dogs that chase cats do not sleep")
    for diagram in (sentence.diagram, sentence.wired):
        diagram.draw(path=str(tmp_path / "picture.svg"), show=False)
        assert "chase" in (tmp_path / "picture.svg").read_text()


def test_a_tensor_functor_contracts_the_diagram():
    random = np.random.default_rng(0)
    shapes = {"dogs": 2, "chase": (2, 3, 2), "cats": 2}
    arrays = {name: random.normal(size=shape) for name, shape in shapes.items()}
    functor = tensor.Functor({n: 2, s: 3}, lambda box: arrays[box.name], Category(), float)
    result = functor(DEFAULT("dogs chase cats").diagram).array
    assert np.allclose(result, np.einsum("i,isj,j->s", *arrays.values()))


def test_a_functor_that_renames_a_word_changes_the_meaning():
    rename = Functor(lambda t: t, lambda box: Word("poodles", n) if box.name == "dogs" else box)
    sentence = DEFAULT("dogs do not run")
    for diagram in (sentence.diagram, sentence.wired):
        renamed = DEFAULT(rename(diagram))
        assert DEFAULT.entails(renamed, sentence).holds
        assert not DEFAULT.entails(sentence, renamed).holds


@pytest.mark.parametrize("name", [name for name in bundled_grammars() if name != "english"])
def test_bundled_grammars_round_trip(name):
    model = load(name)
    texts = {text for judgement in model.judgements for text in judgement.texts}
    assert texts
    for text in texts:
        sentence = model(text)
        for diagram in (
            sentence.diagram,
            sentence.wired.normal_form(),
            model(sentence.wired).wired,
        ):
            assert model(diagram).operator.is_close(sentence.operator), text


def test_a_wiring_with_loops_and_shared_wires_round_trips():
    wirings = {
        "twice": ("x:n.r @ a:n @ b:n", "spider(x, a, b)"),
        "both": ("x:n.r @ y:n.r @ n", "spider(x, y, y, word)"),
        "drop": ("x:n.r @ n @ y:n.l", "discard(x); y"),
    }
    grammar = {
        "types": {"n": {"basis": ["up", "down"]}},
        "words": {name: {"type": "n", "matrix": [[0.6, 0.2], [0.2, 0.3]]} for name in ["it"]},
        "classes": [
            {"words": name, "type": type, "wiring": wiring.replace("word", '"it"')}
            for name, (type, wiring) in wirings.items()
        ],
    }
    model = load(grammar)
    for text in ("it twice both", "it drop it twice both"):
        sentence = model(text)
        for diagram in (sentence.wired, model(sentence.wired).wired):
            assert model(diagram).operator.is_close(sentence.operator)


def test_another_grammar_of_the_same_name_uses_its_own_wirings():
    def world(wiring):
        return load(
            {
                "types": {"n": {"basis": ["up", "down"]}},
                "words": {"it": {"type": "n", "ket": "up"}},
                "classes": [{"words": "un", "type": "n @ x:n.l", "wiring": wiring}],
            }
        )

    assert np.allclose(world("not(x)")(world("x")("un it").diagram).operator, np.diag([0, 1]))
