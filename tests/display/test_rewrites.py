"""The steps to the normal form, the meaning of doubled circuits, and diagrams with no parse."""

import numpy as np
import pytest
from discopy.grammar.pregroup import Cup, Spider, Swap, Ty
from picture_geometry import crossings, faults, loose_ends

import cpmsem
from cpmsem.display import VIEWS
from cpmsem.display.circuit import Key
from cpmsem.display.doubling import doubled, separated
from cpmsem.display.terms import unfolded
from cpmsem.interop import BMult, Discard, KMult, Meet, Not, State

n = Ty("n")


def positive(seed, dim):
    real, imaginary = np.random.default_rng(seed).normal(size=(2, dim, dim))
    matrix = (real + 1j * imaginary) @ (real + 1j * imaginary).conj().T
    return matrix / np.trace(matrix).real


MATRICES = {"a": positive(0, 2), "b": positive(1, 2), "pair": positive(2, 4)}
a, b = State("a", n, MATRICES["a"]), State("b", n, MATRICES["b"])
pair = State("pair", n @ n, MATRICES["pair"])
LINEAR = {
    "spider": a @ b >> Spider(2, 1, n),
    "copy": a >> Spider(1, 2, n),
    "swap": pair >> Swap(n, n),
    "discard": pair >> n @ Discard(n),
    "counit": pair >> n @ Spider(1, 0, n),
    "cup": pair @ State("b", n.r, MATRICES["b"]) >> n @ Cup(n, n.r),
    "bmult": pair @ a >> n @ BMult(n),
    "kmult": a @ b >> Swap(n, n) >> KMult(n),
}
MODEL = cpmsem.english("mult", dim=2)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("dogs chase cats", ""),
        ("some dogs run", "Plain wire"),
        ("no dog barks", "No"),
        ("every poodle runs or swims", "Unit, Unit, Or, All"),
        ("dogs and cats run", "And"),
        ("dogs do not chase any cat", "Any"),
        ("mice are eaten by cats", "Plain wire, Passive"),
        ("not every dog barks", "Scope"),
        ("no dog and no cat sings", "Distribute"),
        ("dogs quickly run", "Unit"),
        ("dogs run quickly", "Adverb"),
        ("dogs sleep in every park", "Scope"),
    ],
)
def test_steps_lead_from_the_wiring_to_the_normal_form(text, rules):
    for name in ("kmult", "bmult_switched", "mult"):
        sentence = cpmsem.english(name)(text)
        steps = sentence.rewrites()
        assert steps[0].picture.shapes == sentence.picture("wiring").shapes
        assert steps[-1].picture.shapes == sentence.picture("normal").shapes
    steps = cpmsem.english("kmult")(text).rewrites()
    assert ", ".join(step.rule.partition(":")[0] for step in steps[2:]) == rules
    assert faults(steps.picture) == []


@pytest.mark.parametrize("composition", ["meet", lambda state, effect: state])
def test_other_compositions_reach_their_normal_form(composition):
    sentence = cpmsem.english(composition)("some dogs chase every cat")
    assert sentence.rewrites()[-1].picture.shapes == sentence.picture("normal").shapes


def test_spiders_fuse_in_a_step_of_their_own():
    steps = MODEL(pair @ a >> n @ Spider(2, 1, n) >> Spider(2, 1, n)).rewrites()
    assert steps[-1].rule.startswith("Fuse")
    assert [step.picture.svg().count("<circle") for step in steps] == [2, 1]


def test_steps_show_themselves_with_their_rules():
    steps = cpmsem.english("kmult")("no dog barks").rewrites()
    assert all(step.rule in steps._repr_mimebundle_()["text/plain"] for step in steps)
    assert "<img" in steps[1]._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize("diagram", [*LINEAR.values(), a @ b >> n @ Not(n) >> Meet(n)])
def test_a_users_diagram_draws(diagram):
    sentence = MODEL(diagram)
    for view in VIEWS[:4]:
        picture = sentence.picture(view)
        assert faults(picture) == []
        assert loose_ends(picture) == len(diagram.cod) * (2 if view == "doubled" else 1)


def test_a_swap_is_one_crossing():
    assert crossings(MODEL(LINEAR["swap"]).picture()) == 1


def tensor_of(part, named):
    """What a doubled glyph says it is, with an axis for each input and then each output."""
    glyph, legs = part.glyph, len(part.inputs + part.outputs)
    if glyph.form in ("spider", "cup", "cap"):
        tensor = np.zeros((2,) * legs)
        tensor[(0,) * legs] = tensor[(1,) * legs] = 1
        return tensor
    if glyph.form == "state":
        tensor = MATRICES[glyph.text].reshape((2,) * legs)
        return tensor if legs == 2 else tensor.transpose(0, 2, 1, 3)
    values, vectors = np.linalg.eigh(named(glyph.text.strip("√K()")))
    kraus = np.einsum("k,ok,ik->iok", np.sqrt(values), vectors, vectors.conj())
    if legs == 2:
        return kraus.sum(axis=2).conj() if glyph.conjugate else kraus.sum(axis=2)
    return kraus.conj().transpose(0, 2, 1) if glyph.conjugate else kraus


@pytest.mark.parametrize("name", LINEAR)
def test_the_doubled_circuit_contracts_to_the_sentences_operator(name):
    sentence = MODEL(LINEAR[name])
    circuit = doubled(Key(sentence.words).circuit(unfolded(sentence.program.term)))
    pieces = {}
    for piece in separated(circuit):
        naming = next((p for p in piece.parts if p.glyph.text.startswith("= ")), None)
        parts = [part for part in piece.parts if part != naming]
        name, wires = (naming.glyph.text[2:], naming.inputs) if naming else ("", piece.outputs)
        pieces[name] = parts, wires

    def named(name):
        parts, wires = pieces[name]
        operands = [x for p in parts for x in (tensor_of(p, named), list(p.inputs + p.outputs))]
        return np.einsum(*operands, [*wires[::2], *wires[1::2]])

    result = named("")
    expected = np.asarray(sentence.operator)
    assert np.allclose(result.reshape(expected.shape), expected)


@pytest.mark.parametrize("composition", ["meet", "kmult"])
def test_a_text_has_a_row_for_each_sentence_and_rewrites_to_one_diagram(composition):
    text = cpmsem.english(composition)("A man walks. He whistles. No dog barks.")
    for view in ("parse", "wiring"):
        picture = text.picture(view)
        assert faults(picture) == [] and loose_ends(picture) == 3
        assert picture.width <= max(part.picture(view).width for part in text.parts) + 1
    steps = text.rewrites()
    assert any(rule.startswith("Resolve") for rule, _ in steps)
    assert steps[-1].picture.shapes == text.picture("normal").shapes
    assert loose_ends(steps[-1].picture) == 1
