"""Antecedents and scope orders as readings, and pins."""

from itertools import islice

import pytest

import cpmsem
from cpmsem.errors import LimitError, UsageError
from cpmsem.model.alternatives import near_choices


@pytest.fixture(scope="module")
def model():
    return cpmsem.english()


def choices(reading):
    return "; ".join(decision.gloss for decision in reading.interpretation.decisions)


def notes(sentence):
    """The choices of each reading of the best parse."""
    parses = [part.parse for part in sentence.parts]
    readings = islice(sentence.readings, 60)
    return [choices(r) for r in readings if [part.parse for part in r.parts] == parses]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Every student reads a book", ["Every student > a book", "a book > Every student"]),
        ("Every dog does not bark", ["Every dog > not", "not > Every dog"]),
        ("A dog chases a cat", [""]),
        ("Every dog chases every cat", [""]),
        ("Tom met Bob. He smiled.", ["he = Tom", "he = Bob", "he has no antecedent"]),
        (
            "A man met a man. He smiled.",
            ["he = A man", "he = a man", "he has no antecedent"],
        ),
        (
            "A man came. A man left. He smiled.",
            ["he = A man (2 of 2)", "he = A man (1 of 2)", "he has no antecedent"],
        ),
        ("Tom shaves himself", [""]),
        ("Every girl fed her cat", ["her = Every girl", "her has no antecedent"]),
    ],
)
def test_the_readings_in_order(model, text, expected):
    assert notes(model(text)) == expected


def test_three_quantifiers_have_the_orders_that_differ(model):
    # Of the six orders of ∀∃∃, two pairs differ only in which ∃ comes first.
    assert len(notes(model("Every teacher gave a student a book"))) == 4


def test_the_inverse_scope_is_the_second_reading_and_the_stronger(model):
    surface, inverse = model("Every student reads a book").readings[:2]
    assert model.entails(inverse, surface).label == "entailment"
    assert model.entails(surface, inverse).label == "neutral"
    assert model("Every student reads a book").rivals == []


def test_readings_come_cheapest_first_and_once_each(model):
    text = model("Tom met Bob. He gave every boy his dog. So did Anna.")
    found = list(islice(text.alternatives(), 80))
    assert [each.cost for each in found] == sorted(each.cost for each in found)
    keys = [
        (tuple(part.parse for part in each.parts), *sorted(each.choices.items())) for each in found
    ]
    assert len(set(keys)) == len(keys)


def test_a_chosen_reading_has_no_rivals(model):
    text = model("Tom met Bob. He smiled.")
    assert [rival.notes for rival in text.rivals] == [('"he" is taken to mean "Bob".',)]
    first, second = text.readings[:2]
    assert model.entails(first, "Tom smiled").label == "entailment"
    assert model.entails(["Anna sang", second], "Bob smiled").label == "entailment"


def test_every_doubt_of_a_long_text_has_a_rival(model):
    text = model(["Tom met Bob. He smiled.", "Anna met Mary. She sang."] * 20)
    assert len(text.rivals) <= 7
    assert model.entails(text, "Anna sang").label == "neutral"


@pytest.mark.parametrize(
    "text",
    [
        "Tom met Bob. He[Jim] smiled.",
        "Tom does not own a car. It[car] is red.",
        "Tom does not own a car[1]. It[1] is red.",
        "A dog[loud] barks",
        "Tom sang and Anna did[strict] too",
        "Every[wide x] dog barks",
    ],
)
def test_a_pin_that_cannot_be_followed_is_refused(model, text):
    with pytest.raises(UsageError, match="cannot be followed"):
        model(text)
    with pytest.raises(UsageError, match="cannot be followed"):
        model.entails("Tom sings", text)


def test_a_hypothesis_may_be_pinned_to_its_premises(model):
    premises = ["A dog chased a cat.", "The cat was black."]
    assert model.entails(premises, "It[dog] chased a cat").label == "entailment"
    assert model.entails(premises, "It[cat] chased a cat").label == "neutral"


def test_numbered_pronouns_with_no_antecedent_are_different_people(model):
    assert model.entails("He[1] sings. He[2] dances.", "He[1] sings").label == "entailment"
    assert model.entails("He[1] sings. He[2] dances.", "He[1] dances").label == "neutral"


def test_references_that_grow_without_bound_are_refused(model):
    with pytest.raises(LimitError, match="use a name"):
        _ = model(["Tom's father sings.", *["His[father] father sings."] * 200])


@pytest.mark.parametrize(
    "text",
    [
        "every student read a book",
        "no student read two books",
        "a member of every club sang",
        "Tom did not see someone",
        "Tom did not read some books",
    ],
)
def test_no_near_scope_order_is_skipped(text):
    sentence = cpmsem.english()(text)
    has_near = any(decision.near for decision in sentence.interpretation.decisions)
    assert bool(near_choices(sentence)) == has_near
