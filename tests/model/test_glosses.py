"""No two readings mean the same, and each says what sets it apart."""

import pytest

import cpmsem
from cpmsem.logic.graph import Concept, Graph, Link, Region
from cpmsem.logic.signature import signature

ENGLISH = cpmsem.english()
AMBIGUOUS = [
    "a man sees a dog in a park",
    "every cat in the park is sleeping on a bench",
    "old men and women with dogs walk",
    "Tom met Bob. He saw a dog in a park.",
    "people who eat fish",
    "every student reads a book in a library",
]


@pytest.mark.parametrize("composition", ["meet", "kmult"])
@pytest.mark.parametrize("text", AMBIGUOUS[::2])
def test_glosses_tell_readings_apart(text, composition):
    readings = cpmsem.english(composition)(text).readings[:12]
    glosses = [reading.gloss for reading in readings]
    assert len(set(glosses)) == len(glosses) > 1 and all(glosses)


@pytest.mark.parametrize("text", AMBIGUOUS)
def test_no_two_readings_have_one_formula(text):
    readings = ENGLISH(text).readings[:12]
    assert len({(each.type, str(each.graph)) for each in readings}) == len(readings)
    assert len({each.gloss for each in readings}) == len(readings)


def test_an_adjunct_is_one_reading_however_it_is_reduced():
    readings = ENGLISH("a dog is sleeping in a park").readings
    assert readings.reductions > len(readings)
    same = [each for each in readings if ENGLISH.entails(each, readings[0]).label == "entailment"]
    assert [each for each in same if ENGLISH.entails(readings[0], each).holds] == readings[:1]


def test_a_gloss_names_the_attachment():
    glosses = [each.gloss for each in ENGLISH("a man sees a dog in a park").readings[:2]]
    assert glosses == ['in a park: where "sees" happens', "in a park: where the dog is"]
    assert ENGLISH("a man sees a dog in a park").gloss == glosses[0]
    assert cpmsem.load("sweets")("John eats cake").gloss == ""


def test_readings_are_a_sequence():
    readings = ENGLISH("a man sees a dog in a park").readings
    listed = list(readings)
    assert readings[-1] is listed[-1] and readings[::-1] == listed[::-1] and readings[:0] == []
    with pytest.raises(IndexError, match="numbered 0 to"):
        readings[len(listed)]


def test_a_signature_ignores_numbering_and_order_and_nothing_else():
    def graph(dog, cat, event, subject, object):
        words = {dog: "dog", cat: "cat", event: "chase"}
        blocks = {referent: [Concept(words[referent], "n")] for referent in sorted(words)}
        links = sorted([Link("subject", event, subject), Link("object", event, object)])
        return signature(Graph(Region(sorted(words), blocks, links), ()))

    assert graph(1, 2, 3, 1, 2) == graph(3, 1, 2, 3, 1) != graph(1, 2, 3, 2, 1)
