import json
from dataclasses import replace
from math import prod

import numpy as np
import pytest

import cpmsem
from cpmsem.tensor import constituents


def rows(result):
    return [(part.premise, part.sign, part.hypothesis) for part in result.explain().parts]


def test_the_papers_example_has_its_bound():
    result = cpmsem.load("siblings").entails("Gretel likes gingerbread", "the siblings like sweets")
    explanation = result.explain()
    assert [part.premise for part in explanation.parts] == ["Gretel", "likes", "gingerbread"]
    assert [part.strength for part in explanation.parts] == pytest.approx([0.5, 1, 0.5])
    assert explanation.bound == pytest.approx(0.25)
    assert explanation.k_max == pytest.approx(result.k_max)


def test_a_witness_is_written_in_basis_names():
    witness = cpmsem.load("pets").entails("pet", "dog").explain().witness
    assert witness.description == "|cat⟩"
    assert (witness.premise, witness.hypothesis) == pytest.approx((0.5, 0))


def test_different_structures_meet_at_a_constituent():
    result = cpmsem.english("mult", vectors="derived").entails(
        "red poodles chase cats", "dogs chase cats"
    )
    assert rows(result) == [
        ("red poodles", "⊑", "dogs"),
        ("chase", "⊑", "chase"),
        ("cats", "⊑", "cats"),
    ]


def test_negation_turns_the_polarity_round():
    result = cpmsem.english().entails("no dogs chase cats", "no poodles chase animals")
    assert {("dog", "⊒", "poodle"), ("cat", "⋣", "animal")} <= set(rows(result))
    published = cpmsem.english("mult").entails("dogs do not run", "dogs do not sprint")
    assert [part.polarity for part in published.explain().parts] == ["monotone", "antitone"]


def test_no_bound_is_claimed_through_a_nonlinear_input():
    model = cpmsem.english("bmult")
    assert model.entails("dogs run", "dogs sleep").explain().bound is None
    acted_on = model.entails("dogs run", "animals run").explain()
    assert acted_on.bound == pytest.approx(cpmsem.k_max(model.word("dog"), model.word("animal")))


def test_a_contradiction_shows_what_is_denied():
    result = cpmsem.english().entails("the man sprints", "the man does not run")
    assert "sprint ∧ [present] ⊑ run ∧ [present]" in repr(result.explain())


TEXTS = [
    "poodles sprint",
    "dogs run",
    "big dogs run",
    "animals do not run",
    "dogs do not move",
    "dogs chase cats",
    "animals that run chase animals",
    "no dogs run",
]


@pytest.mark.parametrize("composition", ["meet", "mult", "bmult", "kmult_switched", "average"])
def test_bounds_and_witnesses_are_true(composition):
    model = cpmsem.english(composition, dim=None if composition == "meet" else 6)
    for premise in TEXTS:
        for hypothesis in TEXTS:
            result = model.entails(premise, hypothesis)
            explanation = result.explain()
            json.dumps(explanation.as_dict())
            narrow, wide = map(np.asarray, result.operators)
            if explanation.bound is not None:
                assert np.linalg.eigvalsh(wide - explanation.bound * narrow).min() > -1e-9
            assert (explanation.witness is None) == result.holds
            if witness := explanation.witness:
                assert witness.premise == pytest.approx(witness.ket @ narrow @ witness.ket)
                assert witness.ket @ (narrow - wide) @ witness.ket > 0
            if all(part.holds for part in explanation.parts):
                assert result.holds or result.contradicts


@pytest.mark.parametrize("name", ["students", "siblings", "sweets", "ladies", "copying"])
def test_constituents_of_a_contraction_compose_to_the_whole(name):
    model = cpmsem.load(name)
    pairs = [each.texts for each in model.judgements if len(each.texts) == 2]
    assert pairs
    for pair in pairs:
        result = model.entails(*pair)
        sentence = result.premise
        nested = replace(sentence.program, term=constituents._nested(sentence.program.term))
        assert sentence.run(nested).is_close(sentence.operator)
        explanation = result.explain()
        if explanation.bound is not None:
            assert explanation.bound == pytest.approx(prod(p.strength for p in explanation.parts))
            assert explanation.bound <= result.k_max + 1e-9
