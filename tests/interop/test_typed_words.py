"""(word, type) pairs, at the textbooks' types and at CCG's."""

import pytest

import cpmsem
from cpmsem.errors import GrammarError, ParseError, UsageError

DEFAULT = cpmsem.english()
BMULT = cpmsem.english("bmult", dim=5)
TYPES = {
    "N": "n",
    "IV": "n.r @ s",
    "TV": "n.r @ s @ n.l",
    "A": "n @ n.l",
    "AUX": "n.r @ s @ s.l @ n",
    "ADV": "s.r @ n.r.r @ n.r @ s",
    "WHO": "n.r @ n @ s.l @ n",
    "WHOM": "n.r @ n @ n.l.l @ s.l",
    "AND": "n.r @ n @ n.l",
    "S": "s",
    "SS": "s.r @ s",
}


def typed(tagged):
    return [(word, TYPES[tag]) for word, tag in (item.split("/") for item in tagged.split())]


@pytest.mark.parametrize(
    ("tagged", "text"),
    [
        ("John/N does/AUX not/AUX like/TV Mary/N", None),
        ("some/A dogs/N do/AUX not/ADV run/IV", None),
        ("dogs/N run/IV not/ADV", "dogs do not run"),
        ("every/A dog/N who/WHO barks/IV runs/IV", None),
        ("cats/N whom/WHOM dogs/N chase/TV run/IV", None),
        ("no/A red/A dogs/N run/IV quickly/ADV ./SS", None),
        ("dogs/N and/AND cats/N are/AUX chased/IV", None),
        ("John/N is/TV not/ADV a/A dog.n.03/N", None),
    ],
)
def test_typed_words_mean_what_the_text_does(tagged, text):
    pairs = typed(tagged)
    text = text or " ".join(word for word, _ in pairs)
    assert repr(DEFAULT(pairs).graph) == repr(DEFAULT(text).graph)
    assert BMULT(pairs).operator.is_close(BMULT(text).operator)


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("former/A presidents/N run/IV", "presidents run"),
        ("dogs/N might/AUX run/IV", "dogs run"),
        ("no/A dogs/N run/IV", "dogs run"),
        ("John/N seeks/TV unicorns/N", "there are unicorns"),
        ("dogs/N are/AUX chased/IV", "dogs chased"),
    ],
)
def test_no_invalid_inference_comes_through_types(premise, hypothesis):
    assert not DEFAULT.entails(typed(premise), hypothesis).holds


@pytest.mark.parametrize("word", ["no", "not", "never", "without", "few", "if", "might"])
@pytest.mark.parametrize("model", [DEFAULT, BMULT])
def test_a_function_word_is_not_lifted_at_any_type(model, word):
    for frame in ("{}/S", "dogs/N {}/IV", "dogs/N run/IV {}/SS"):
        # These have entries of their own there: an ellipsis, and the adjective of "dogs are few".
        if frame.format(word) in ("dogs/N might/IV", "dogs/N few/IV"):
            continue
        with pytest.raises(ParseError, match=f'"{word}"'):
            model(typed(frame.format(word)))


def test_only_published_models_lift_a_content_word_to_a_new_type():
    pairs = [("dogs", "n"), ("cats", "n"), ("chase", "n.r @ n.r @ s")]
    assert BMULT(pairs).operator.is_close(BMULT("dogs chase cats").operator)
    with pytest.raises(ParseError, match='composition="mult"'):
        DEFAULT(pairs)


def test_a_long_list_may_nest_either_way():
    pairs = typed("dogs/N " + "and/AND cats/N " * 8 + "and/AND birds/N run/IV")
    assert all(DEFAULT.entails(each, "birds run").holds for each in DEFAULT(pairs).readings)


def test_every_reduction_is_a_reading():
    sentence = DEFAULT(typed("dogs/N and/AND cats/N with/AND bones/N run/IV"))
    entailed = {DEFAULT.entails(each, "dogs with bones run").holds for each in sentence.readings}
    assert entailed == {True, False}


@pytest.mark.parametrize(
    ("pairs", "error", "cause"),
    [
        ([], ParseError, "no words"),
        ([("dogs",)], UsageError, "a word and its type"),
        ([("dogs", "x")], GrammarError, '"x" is not declared'),
        (typed("dogs/N chase/TV"), ParseError, "chase"),
        (typed("dogs/N don't/AUX run/IV"), ParseError, "'do', \"n't\""),
        (typed("§/N"), ParseError, "not a word"),
    ],
)
def test_bad_pairs_name_their_cause(pairs, error, cause):
    with pytest.raises(error, match=cause):
        DEFAULT(pairs)
