import itertools

import pytest

import cpmsem
from cpmsem.errors import ParseError

FRENCH = cpmsem.load("french")


def test_its_own_judgements_hold():
    assert FRENCH.check()


def test_a_proof_rests_on_the_files_operators():
    result = FRENCH.entails("aucun chien ne court", "un caniche court")
    assert result.label == "contradiction"
    assert "caniche ⊑ chien" in str(result.proof)


def test_other_operators_give_other_verdicts():
    cats = cpmsem.load({"extends": "french", "words": {"chien": "terrier + chat"}})
    assert cats.entails("aucun chien ne court", "un caniche court").label == "neutral"
    assert cats.entails("aucun chien ne court", "un chat court").label == "contradiction"


@pytest.mark.parametrize(
    ("frame", "noun_widens", "verb_widens"),
    [
        ("un {} {}", True, True),
        ("un {} ne {} pas", True, False),
        ("tout {} {}", False, True),
        ("aucun {} ne {}", False, False),
    ],
)
def test_monotonicity(frame, noun_widens, verb_widens):
    for noun, verb in itertools.product(["caniche", "animal"], ["sprinte", "bouge"]):
        follows = (noun == "animal") == noun_widens and (verb == "bouge") == verb_widens
        result = FRENCH.entails(frame.format("chien", "court"), frame.format(noun, verb))
        assert result.holds == follows, (noun, verb)


def test_several_premises():
    premises = ["tous les chiens sont noirs", "un caniche dort"]
    assert FRENCH.entails(premises, "un animal noir dort").holds


@pytest.mark.parametrize("text", ["aucun chien court", "un chien ne court", "un chien court pas"])
def test_a_negation_needs_both_its_words(text):
    with pytest.raises(ParseError):
        FRENCH(text)
