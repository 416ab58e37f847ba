"""Which reading is best, and what is refused."""

import random
from itertools import islice

import pytest
from labelled import labelled_sentences

import cpmsem
from cpmsem.errors import GrammarError, ParseError
from cpmsem.grammar import COST_UNIT
from cpmsem.grammar.forest import Forest

ENGLISH = cpmsem.english()
SHEEP = {"sheep": {"type": "n", "ket": [1, 0]}}


@pytest.mark.parametrize("labelled", labelled_sentences(), ids=lambda each: each.text)
def test_the_labelled_reading_is_the_best(labelled):
    assert labelled.faults(ENGLISH(labelled.text).parse) == []


@pytest.mark.parametrize(
    ("text", "type"),
    [
        ("The ball that boys kick", "n"),
        ("students who study plants", "n"),
        ("The rock that ships strike sinks", "s"),
        ("winter begin", "s"),
        ("researcher publish paper", "s"),
    ],
)
def test_agreement_is_a_preference(text, type):
    assert str(ENGLISH(text).type) == type


def test_a_clash_costs_what_the_file_says_and_reorders_the_readings():
    def toy(cost):
        classes = [
            {"words": "baa", "type": "subject:n.r @ s", "wiring": "subject"},
            {"words": "baa", "type": "noun:n.r @ s", "wiring": "not(noun)", "cost": 5},
        ]
        clash = {"port": "subject", "words": "baa", "heads": "sheep", "cost": cost}
        types = {"n": {"dim": 2}, "s": {"space": "n"}}
        file = {"types": types, "words": SHEEP, "classes": classes, "agreement": [clash]}
        readings = cpmsem.load(file).grammar.chart("sheep baa").readings()
        return [(parse.words[1].entry.cost, parse.cost // COST_UNIT) for parse in readings]

    assert toy(3) == [(0, 3), (5, 5)]
    assert toy(9) == [(5, 5), (0, 9)]


@pytest.mark.parametrize(
    "text", ["In Paris Tom sleeps", "Yesterday Anna left", "Poor Tom left", "Like Tom, Anna smokes"]
)
def test_a_word_that_opens_a_sentence_is_no_part_of_a_name(text):
    assert ENGLISH(text).words[0].pos != "name"


@pytest.mark.parametrize("text", ["Tom does not swim", "the hunter does the dishes", "Tom does"])
def test_does_after_a_subject_is_no_deer(text):
    assert "doe" not in [word.lemma for word in ENGLISH(text).words]


@pytest.mark.parametrize(
    ("text", "word"),
    [("dog the runs", "dog"), ("he run quickly dog", "dog"), ("cat a sleeps", "cat|sleeps|a")],
)
def test_nonsense_is_an_error_that_names_a_word(text, word):
    with pytest.raises(ParseError, match=f'"({word})"'):
        ENGLISH(text)


def test_a_result_says_when_it_read_a_phrase():
    assert "as a phrase" in " ".join(ENGLISH.entails("a red car", "a car").notes)
    assert not ENGLISH.entails("a red car stops", "a car stops").notes


@pytest.mark.parametrize("costs", [(0, 2), (2, 0)])
def test_a_users_own_cost_decides_between_their_entries(costs):
    classes = [
        {"words": "zop = in", "heads": heads, "type": "object:n[object].l", "cost": cost}
        | {"wiring": "product[$](object, unit)"}
        for heads, cost in zip(["adverbial", "postmodifier"], costs, strict=True)
    ]
    model = cpmsem.load({"extends": "english", "classes": classes})
    (word,) = (w for w in model("Tom feeds a dog zop a park").words if w.text == "zop")
    assert word.entry.cost == 0


def test_the_beam_loses_no_reading():
    grammar, rng = ENGLISH.grammar, random.Random(0)
    for labelled in rng.sample([e for e in labelled_sentences() if len(e.text) < 30], 25):
        chart = grammar.chart(labelled.text)
        whole = Forest(chart.supertags.lattice(), grammar.contractions)
        if whole.count() < 500:
            found = list(chart.readings())
            assert len(found) == whole.count() == chart.count()
            assert {p.shape for p in found} == {p.shape for p in whole.readings()}
            assert min(parse.cost for parse in found) == found[0].cost


def test_near_readings_are_those_within_the_gap():
    chart = ENGLISH.grammar.chart("a man sees a dog in a park")
    best, second = islice(chart.readings(), 2)
    gap = (second.cost - best.cost) / COST_UNIT
    assert chart.near(gap)[:2] == [best, second]
    assert chart.near(gap - 0.01) == [best]


@pytest.mark.parametrize("contents", [None, b"no weights", b"PK\x03\x04broken"])
def test_a_missing_or_damaged_file_of_weights_is_named(tmp_path, contents):
    if contents:
        (tmp_path / "mine.npz").write_bytes(contents)
    file = tmp_path / "mine.toml"
    file.write_text('extends = "english"\n[fitted]\npreferences = "mine.npz"')
    with pytest.raises(GrammarError, match=r"mine\.npz"):
        cpmsem.load(file)


@pytest.mark.parametrize(
    ("lists", "cause"),
    [({"pet": "dog"}, 'Did you mean "pet"'), ({"pets": "{beasts}", "beasts": "{pets}"}, "itself")],
)
def test_mistakes_in_shared_lists(lists, cause):
    classes = [{"words": "{pets}", "type": "n", "wiring": "unit"}]
    with pytest.raises(GrammarError, match=cause):
        cpmsem.load(
            {"types": {"n": {"dim": 2}}, "words": SHEEP, "lists": lists, "classes": classes}
        )
