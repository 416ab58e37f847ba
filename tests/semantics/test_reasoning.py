"""What the prover makes of English, and how it shows its work."""

import pytest
from nltk.sem.evaluate import Assignment, Model
from nltk.sem.logic import Expression

import cpmsem
from cpmsem.errors import UsageError
from cpmsem.logic.prover import question as questions

MODEL = cpmsem.english()
E, C, N = "entailment", "contradiction", "neutral"
CASES = [
    # Propositional logic
    ("If Tom sings, Anna dances. Anna does not dance.", "Tom does not sing", E),
    ("If Tom sings, Anna dances. Anna dances.", "Tom sings", N),
    (
        "Tom sings or Anna sings. If Tom sings, Bob leaves. If Anna sings, Bob leaves.",
        "Bob leaves",
        E,
    ),
    ("If Tom sings, Bob leaves. If Tom does not sing, Bob leaves.", "Bob does not leave", C),
    ("If Tom sings, Anna dances. If Anna dances, Bob leaves.", "If Tom sings, Bob leaves", E),
    # Identity
    ("Tom is the captain. The captain sings.", "Tom sings", E),
    ("Tom is the captain. The captain sings.", "Tom does not sing", C),
    ("Tom is the captain", "Bob is the captain", C),
    ("Tom sings", "Tom is Bob", N),
    ("Tully is Cicero. Cicero sings.", "Tully sings", E),
    # Exclusion
    ("Fido is a poodle", "Fido is a cat", C),
    ("Fido is a poodle", "Fido is not a horse", E),
    ("Fido is a dog", "Fido is a pet", N),
    ("Fido is a dog", "Fido is a predator", N),
    ("Fido is a puppy", "Fido is a poodle", N),
    ("Tom is a parent", "Tom is a child", N),
    ("Tom is a doctor", "Tom is a teacher", N),
    ("The box is empty", "The box is full", C),
    ("Tom is happy", "Tom is unhappy", C),
    ("Tom is not happy", "Tom is unhappy", N),
    ("A dog is asleep", "A dog is awake", N),
    ("Tom was asleep", "Tom was awake", N),
    ("Tom is the first son", "Tom is the last son", N),
    ("Tom sings", "No dog is a cat", N),
    # The premises win over the lexicon.
    ("All dogs are cats. Fido is a dog.", "Fido is a cat", E),
    ("All dogs are cats", "There are no dogs", N),
    ("All dogs are birds. All birds are cats.", "There are no dogs", N),
    ("No whale is a mammal. Moby is a whale.", "Moby is not a mammal", E),
    ("No whale is a mammal", "There are no whales", N),
    ("A black and white dog runs", "A dog runs", E),
    ("A black and white dog runs", "Pigs fly", N),
    # Counting
    ("Tom and Anna sing", "At least two people sing", E),
    ("Tom and Anna sing", "At least three people sing", N),
    ("A doctor sings and a teacher sings", "At least two people sing", N),
    ("Two dogs sleep and three cats sleep", "At least five animals sleep", E),
    ("Two dogs sleep and three pets sleep", "At least five animals sleep", N),
    ("At most two people sing. Tom sings. Anna sings.", "Bob does not sing", E),
    ("Three poodles sleep. Every dog is black.", "Three black dogs sleep", E),
    ("Three dogs sleep. Every dog barks or howls.", "Three dogs bark or three dogs howl", N),
    ("There are five dogs. At most two dogs bark.", "At least three dogs do not bark", E),
    ("There are five dogs. At most two dogs bark.", "At least four dogs do not bark", N),
    ("Two birds bite exactly two cats", "Two animals bite exactly two cats", E),
    ("Exactly three dogs chase exactly two cats", "Three dogs chase at most four cats", E),
    # Most and few
    ("Most dogs bark. Most dogs run.", "Some dog barks and runs", E),
    ("Most dogs bark. Most dogs run.", "Most dogs bark and run", N),
    ("Most dogs bark. Most poodles run.", "Some dog barks and runs", N),
    ("Most dogs bark", "Most dogs do not bark", C),
    ("Most dogs bark", "Few dogs bark", C),
    ("Every dog barks. Fido is a dog.", "Most dogs bark", E),
    ("Most dogs bark. Every animal that barks is happy.", "Most dogs are happy", E),
]


@pytest.mark.parametrize(("premise", "hypothesis", "label"), CASES)
def test_label(premise, hypothesis, label):
    result = MODEL.entails(premise, hypothesis)
    assert result.label == label
    assert (result.operators[0] <= result.operators[1]) == result.holds
    assert (result.proof is None) == (label == N)
    assert (result.conflict == 1) == (label == C)
    assert not result.gave_up
    for step in result.proof or ():
        assert step.statement and step.rule
        assert all(0 < used < step.number for used in step.uses)


def test_a_proof_cites_its_premises_its_rules_and_its_words():
    result = MODEL.entails(["Cats purr.", "Every dog barks.", "Fido is a poodle."], "Fido barks")
    assert repr(result.proof).splitlines() == [
        "1. “Every dog barks”. (premise 2)",
        "2. “Fido is a poodle”. (premise 3)",
        "3. So Fido barks. (universal instantiation from 1, 2; poodle ⊑ dog)",
        "4. So “Fido barks”. (conjunction from 3)",
    ]
    assert repr(result.explain()).startswith(repr(result.proof))


def test_premises_that_contradict_each_other_say_so_and_prove_nothing_else():
    premises = ["No dog barks.", "Anna sings.", "A poodle barks."]
    for hypothesis, label in [("Pigs fly", N), ("No pig flies", N), ("Anna sings", E)]:
        result = MODEL.entails(premises, hypothesis)
        assert (result.label, result.inconsistent) == (label, True)
        assert "Premises 1 and 3" in result.notes[0]
    assert not MODEL.entails(premises[:2], "Pigs fly").inconsistent


@pytest.mark.parametrize(
    "pair",
    [
        ("Some dogs bark", "All dogs bark"),
        ("If Tom sings, Anna dances. Anna dances.", "Tom sings"),
        ("Three dogs bark", "Four dogs bark"),
        ("Exactly two dogs bark", "Every dog barks"),
        ("Every dog chases a cat", "Every cat is chased by a dog"),
        ("Every man loves a woman. Every woman loves a man. Tom is a man.", "Tom sings"),
        ("Tom might sing", "Tom sings"),
        ("Tom was happy", "Tom is happy"),
        ("Fido is a dog", "Fido is a cat"),
    ],
)
def test_a_countermodel_satisfies_the_premises_and_not_the_hypothesis(pair):
    result = MODEL.entails(*pair)
    world = result.countermodel
    assert isinstance(world, Model)
    formulas = (str(each.formula) for each in (result.premise, result.hypothesis))
    assert [world.evaluate(each, Assignment(world.domain)) for each in formulas] == [True, False]


def test_there_is_no_countermodel_to_what_holds_or_is_not_first_order():
    assert MODEL.entails("poodles run", "dogs run").countermodel is None
    assert MODEL.entails("most dogs run", "all dogs run").countermodel is None


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("every dog is black", "all x.(dog(x) -> black(x))"),
        ("no dog runs", "-exists x.(dog(x) & exists v.(run(v) & present(v) & subject(v,x)))"),
    ],
)
def test_formula(text, formula):
    assert MODEL(text).formula == Expression.fromstring(formula)


def test_a_limit_is_no_silent_neutral(monkeypatch):
    monkeypatch.setattr(questions, "STEPS_PER_CLAIM", 0)
    monkeypatch.setattr(questions, "BASE_STEPS", 5)
    result = MODEL.entails("Every dog barks. Fido is a poodle.", "Fido barks")
    assert (result.label, result.gave_up, result.countermodel) == (N, True, None)
    assert "limit" in repr(result)


def test_nonempty_gives_each_noun_an_instance_unless_the_premises_deny_it():
    aristotle = cpmsem.english(assume=["nonempty"])
    assert MODEL.entails("every dog barks", "some dog barks").label == N
    assert aristotle.entails("every dog barks", "some dog barks").label == E
    assert aristotle.entails("every dog barks", "no dog barks").label == C
    denied = aristotle.entails("There are no unicorns", "Some unicorn flies")
    assert (denied.label, denied.inconsistent) == (C, False)


def test_in_one_scene_indefinites_may_be_the_same_things():
    captions = cpmsem.english(assume=["one_scene"])
    pair = ("a boy is running", "a boy is not running")
    assert (MODEL.entails(*pair).label, captions.entails(*pair).label) == (N, C)
    assert captions.entails("a boy is running", "a girl is not running").label == N


def test_an_assumption_is_checked():
    with pytest.raises(UsageError, match="nonempty, one_scene"):
        cpmsem.english(assume=["one scene"])
    with pytest.raises(UsageError, match="kmult"):
        cpmsem.english("kmult", assume=["nonempty"])


def test_label_at_keeps_what_is_proved_and_grades_the_rest():
    near = MODEL.entails("a man slices an onion", "a man chops an onion")
    assert near.label == near.label_at(1, 1) == N
    assert near.label_at(entailment=near.strength) == E
    assert MODEL.entails("no dog runs", "a dog runs").label_at(0, 0) == C
    with pytest.raises(UsageError, match="from 0 to 1"):
        near.label_at(entailment=60)
