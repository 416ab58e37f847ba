import random

import pytest

import cpmsem
from cpmsem.grammar import Tokeniser, Type

ENGLISH = cpmsem.english()


@pytest.mark.parametrize(
    "typed",
    [
        "The dogs don't run.",
        "the  dogs\tdon’t run!\n",
        "THE DOGS DO NOT RUN",
        "\ufeff“The dogs do not run.”",
        "the dogs, do not run",
        "the\u00a0dogs do not run...",
        "The Dogs Do Not Run",
    ],
)
def test_text_as_typed_means_the_same(typed):
    assert repr(ENGLISH(typed).graph) == repr(ENGLISH("the dogs do not run").graph)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("1,000 dogs, 3.5 cats", ("1,000", "dogs", ",", "3.5", "cats")),
        ("long-haired", ("long", "haired")),
        ("-5 and 3-4", ("-5", "and", "3-4")),
        ("कुत्ते दौड़ते हैं", ("कुत्ते", "दौड़ते", "हैं")),
        ("e\u0301te\u0301", ("été",)),
    ],
)
def test_tokens(text, tokens):
    assert Tokeniser()(text) == tokens


@pytest.mark.parametrize("text", ["", "  ", "...", "dogs chase the", "% $", "run run the of"])
def test_what_is_no_english_is_an_error(text):
    with pytest.raises(cpmsem.CpmsemError):
        ENGLISH(text)


def test_types_read_back():
    for text in ["n", "1", "n.r @ s @ n.l", "s.r @ n.r.r @ n[gap].l.l"]:
        assert str(Type(text)) == text
        assert Type(text).l.r == Type(text) == Type(text).r.l
    assert Type("nʳ·s·nˡˡ") == Type("n.r @ s @ n.ll")


def test_fuzzed_sentences_get_a_result_or_our_error_and_lose_no_word():
    rng = random.Random(1)
    listed = sorted(ENGLISH.grammar.words)
    content = (
        "dog dogs run running chased red small John quickly wug 3 crane.n.05 x.n.9 é ' - . <b>"
    )
    models, parsed = [ENGLISH, cpmsem.english("kmult", dim=4)], 0
    for _ in range(1200):
        pools = [rng.choice([listed, content.split(), content.split()[:9]]) for _ in range(6)]
        text = " ".join(map(rng.choice, pools[: rng.randint(1, 6)]))
        model = rng.choice(models)
        try:
            sentence = model(text)
            assert model.entails(text, text).holds, text
            assert 0 <= model.entails(text, "a dog runs").strength <= 1
        except cpmsem.CpmsemError:
            continue
        parsed += 1
        assert sum(map(str.isalnum, sentence.text)) >= sum(map(str.isalnum, text)), text
    assert parsed > 100
