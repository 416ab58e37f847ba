"""The explorer's controls, worked from Python. test_browser.py works them in a browser."""

import sys
from contextlib import suppress

import pytest

import cpmsem
from cpmsem.errors import MissingExtraError, ParseError, UsageError

pytest.importorskip("ipywidgets")


def test_every_composition_and_view_shows_its_own_result():
    explorer = cpmsem.explore("dogs run", "cats do not sleep", dim=40)
    cards = set()
    for name in explorer.composition.options[:7]:
        explorer.composition.value = name
        wanted = cpmsem.english(name, dim=40).entails("dogs run", "cats do not sleep")
        assert explorer.result.k_e == pytest.approx(wanted.k_e)
        for view in explorer.view.options:
            explorer.view.value = view
            cards.add(explorer.card.value)
    assert len(cards) == 7 * 5


def test_meet_is_the_default_model_wherever_one_starts():
    explorer = cpmsem.explore("dogs chase cats", "cats chase dogs", composition="mult")
    assert explorer.result.holds
    explorer.composition.value = "meet"
    assert not explorer.result.holds


def test_a_reading_lasts_until_its_own_text_changes():
    explorer = cpmsem.explore("a man sees a dog in a park", "a dog is in a park")
    menu, readings = (
        explorer.readings[0],
        explorer.result.premise.model(explorer.premise.value).readings,
    )
    assert [name for name, _ in menu.options[1:]] == [
        f"{i}: {r.gloss}" for i, r in enumerate(readings)
    ]
    menu.value = 1
    explorer.hypothesis.value = "an animal is in a park"
    explorer.view.value = "normal"
    assert explorer.result.premise.gloss == readings[1].gloss and menu.value == 1
    explorer.premise.value = "a boy sees a dog in a park"
    assert not explorer.result.premise.is_chosen and menu.label == "best reading"


def test_an_error_is_shown_in_place_and_goes_away():
    explorer = cpmsem.explore("dogs chase the", "dogs run")
    assert isinstance(explorer.result, ParseError)
    assert "How far it got" in explorer.card.value
    explorer.premise.value = "poodles run"
    assert explorer.result.label == "entailment"


def test_one_sentence_is_drawn_and_none_is_asked_for():
    explorer = cpmsem.explore(model="students")
    assert explorer.result is None and "Type a sentence" in explorer.card.value
    explorer.hypothesis.value = "Annie enjoys holidays"
    assert explorer.result.text == "Annie enjoys holidays"
    assert "Type a premise as well" in explorer.card.value


def test_a_view_that_is_refused_leaves_the_verdict():
    long = " and ".join(["a big black dog chases a cat"] * 3)
    explorer = cpmsem.explore(long, "a dog chases a cat")
    explorer.view.value = "doubled"
    assert "Not drawn" in explorer.card.value and "entailment" in explorer.card.value


def test_a_models_own_words_serve_the_other_compositions():
    vectors = {"dog": [1.0, 0.5], "cat": [0.2, 1.0], "run": [1.0, 1.0], "sprint": [0.0, 1.0]}
    explorer = cpmsem.explore("dogs run", "cats run", model=cpmsem.english("mult", vectors=vectors))
    explorer.composition.value = "bmult"
    wanted = cpmsem.english("bmult", vectors=vectors).entails("dogs run", "cats run")
    assert explorer.result.strength == pytest.approx(wanted.strength)


def test_a_users_rules_are_offered_by_name():
    def blend(state, effect):
        return cpmsem.average(state, effect)

    rules = {"negation": "kernel", "measure": cpmsem.k_max, "dim": 20}
    texts = "poodles run", "dogs do not sleep"
    explorer = cpmsem.explore(*texts, composition="mult", compositions=[blend], **rules)
    assert explorer.composition.options[:3] == ("mult", "blend", "meet")
    explorer.composition.value = "blend"
    assert explorer.result.k_e == pytest.approx(cpmsem.english(blend, **rules).entails(*texts).k_e)
    assert "composition blend; negation kernel; strength is k_max" in explorer.card.value


def test_a_fault_in_a_users_rule_does_not_leave_the_old_card():
    def broken(state, effect):
        return 1 / 0

    explorer = cpmsem.explore(compositions=[broken])
    with suppress(ZeroDivisionError):
        explorer.composition.value = "broken"
    assert "division by zero" in explorer.card.value and "entails" not in explorer.card.value


def test_a_busy_sign_shows_while_it_works():
    explorer, signs = cpmsem.explore(), []
    explorer.status.observe(lambda change: signs.append(change["new"]), "value")
    explorer.view.value = "graph"
    assert signs == ["Working…", ""]


def test_misplaced_arguments_are_named():
    with pytest.raises(UsageError, match="model="):
        cpmsem.explore(cpmsem.english())
    with pytest.raises(UsageError, match="omit dim"):
        cpmsem.explore(model=cpmsem.english(), dim=5)


def test_without_ipywidgets_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    with pytest.raises(MissingExtraError, match=r"\.\[notebook\]"):
        cpmsem.explore()
