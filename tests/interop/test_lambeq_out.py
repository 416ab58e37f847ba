"""Sentences as input to lambeq's rewriters and ansätze."""

import sys

import pytest
from discopy.grammar.pregroup import Spider, Swap, Ty, Word

import cpmsem
from cpmsem.errors import MissingExtraError
from cpmsem.interop import Not

DEFAULT = cpmsem.english()
TEXTS = [
    "some dogs do not chase the cats",
    "dogs that are chased by cats run quickly, and birds sing",
    "every cat that dogs chase wants to sleep in a box",
    "she picked the ball up",
]


@pytest.fixture
def lambeq():
    return pytest.importorskip("lambeq")


def test_predicates_get_the_types_that_lambeq_uses(lambeq):
    diagram = DEFAULT("dogs do not run").to_lambeq()
    types = [str(box.cod) for box in diagram.boxes[:4]]
    assert types == ["n", "n.r @ s @ s.l @ n", "n.r @ s @ s.l @ n", "n.r @ s"]
    assert diagram.cod == lambeq.AtomicType.SENTENCE and diagram.is_pregroup


def test_the_rewriter_finds_determiners_and_auxiliaries(lambeq):
    rewriter = lambeq.Rewriter(["determiner", "auxiliary"])
    diagram = rewriter(DEFAULT("the dog is chasing a cat").to_lambeq()).normal_form()
    assert {box.name for box in diagram.boxes} == {"dog", "chasing", "cat", "CUP"}


@pytest.mark.parametrize("text", TEXTS)
def test_ansatze_take_the_diagram_and_it_comes_back_whole(lambeq, text):
    from lambeq.backend.tensor import Dim

    diagram = DEFAULT(text).to_lambeq()
    n, s = lambeq.AtomicType.NOUN, lambeq.AtomicType.SENTENCE
    circuit = lambeq.IQPAnsatz({n: 1, s: 1}, n_layers=1)(lambeq.RemoveCupsRewriter()(diagram))
    assert len(circuit.cod) == 1 and circuit.free_symbols
    assert lambeq.SpiderAnsatz({n: Dim(2), s: Dim(3)})(diagram).cod == Dim(3)
    assert repr(DEFAULT(diagram).graph) == repr(DEFAULT(text).graph)


def test_a_sentence_with_boxes_goes_box_for_box(lambeq):
    model, n = cpmsem.english("mult", dim=4), Ty("n")
    words = Word("dog", n) @ Word("pet", n)
    sentence = model(words >> Swap(n, n) >> Not(n) @ n >> Spider(2, 1, n))
    assert model(sentence.to_lambeq()).operator.is_close(sentence.operator)


def test_without_the_extra_the_error_says_what_to_install(monkeypatch):
    for name in ("lambeq", "lambeq.backend"):
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(MissingExtraError, match=r'pip install "\.\[lambeq\]"'):
        DEFAULT("dogs run").to_lambeq()
