"""Texts through every interface, and under the published compositions."""

import pickle
from itertools import permutations

import numpy as np
import pytest

import cpmsem
from cpmsem.errors import ParseError

PREMISES = ["Every poodle barks.", "If Rex barks, Tom wakes.", "Rex is a poodle."]


@pytest.fixture(scope="module")
def model():
    return cpmsem.english()


@pytest.fixture(scope="module")
def mult():
    return cpmsem.english("mult", dim=8)


def test_premises_come_in_any_order_and_any_form(model):
    for order in permutations(PREMISES):
        for premises in (list(order), order, " ".join(order), [model(order[0]), *order[1:]]):
            assert model.entails(premises, "Tom wakes").label == "entailment"
    assert model.entails(PREMISES[1:], "Tom wakes").label == "neutral"


def test_a_list_of_typed_words_is_still_one_sentence(model):
    typed = [("dogs", "n"), ("bark", "n.r @ s")]
    assert len(model(typed).parts) == 1
    assert model.entails(["Tom sings", typed], "animals bark and Tom sings").label == "entailment"


def test_batches_take_texts(model):
    pairs = [(PREMISES, "Tom wakes"), (" ".join(PREMISES), ["Rex barks", "Tom wakes"])]
    assert list(model.score(pairs, jobs=1)) == [1, 1]
    assert list(model.stream(pairs, lambda result: result.label, jobs=1)) == ["entailment"] * 2
    table = model.matrix(["A man walks. He sings.", ["A man sings"], "He sings"], jobs=1)
    assert (table == 1).tolist() == [[True, True, True], [False, True, True], [False, False, True]]


def test_each_sentence_is_parsed_once(model):
    assert model("Tom sings. Anna dances.").parts[1] is model("Anna dances.")


def test_a_text_has_every_stage(model):
    text = model("A man walks. He whistles. Tom listens.")
    assert [word.text for word in text.words][2:5] == ["walks", ".", "He"]
    assert str(text.parse).endswith("→ s")
    assert text.tree.box == "text" and len(text.tree.args) == 3
    assert "whistles" in repr(text.plan)
    assert {word.lemma for word in text.content_words} == {
        "man",
        "walk",
        "whistle",
        "tom",
        "listen",
        "person",
    }
    for view in ("parse", "wiring", "normal", "graph"):
        assert "whistle" in text.to_svg(view)


def test_a_text_survives_being_sent_and_adopted(model, mult):
    premise, hypothesis = pickle.loads(pickle.dumps(model.pair("A man walks.", "He walks.")))
    assert premise.model.compare(premise, hypothesis).label == "entailment"
    other = model.with_composition("meet")
    assert other(model("Tom met Bob. He[Bob] smiled.")).graph.layout == (
        model("Tom met Bob. Bob smiled.").graph.layout
    )


def test_a_text_comes_back_from_discopy(model):
    diagram = model("A man walks. He whistles.").diagram
    assert model.entails(diagram, "A man whistles").label == "entailment"


def test_a_phrase_among_sentences_is_refused(model):
    with pytest.raises(ParseError, match='part 2 of the text, "very tall"'):
        model(["Tom sings", "very tall"])


def test_a_long_text_is_read_without_deep_recursion(model, mult):
    sentences = ["A farmer owns a donkey.", "He feeds it.", "So does Anna."] * 70
    assert model.entails(sentences, "Anna feeds a donkey").label == "entailment"
    assert len(mult(sentences).program.steps) > 210
    assert len(mult(sentences).parse.open) == 1


def test_a_published_text_is_the_product_of_its_sentences(mult):
    sentences = ["Dogs chase cats.", "Birds sing.", "Fish do not walk."]
    expected = np.prod([np.asarray(mult(each)) for each in sentences], axis=0)
    assert np.allclose(mult(sentences), expected, atol=1e-14)


@pytest.mark.parametrize("composition", ["mult", "bmult", "kmult"])
@pytest.mark.parametrize(
    ("text", "spelt_out"),
    [
        ("A dog runs. It barks.", "A dog runs. A dog barks."),
        ("The cat washes itself.", "The cat washes the cat."),
        ("Dogs run. Cats do too.", "Dogs run. Cats run."),
    ],
)
def test_a_published_pronoun_has_its_antecedents_operator(composition, text, spelt_out):
    paper = cpmsem.english(composition, dim=8)
    assert np.allclose(paper(text), paper(spelt_out), atol=1e-14)


def test_a_published_hypothesis_takes_up_the_premise(mult):
    result = mult.entails("A dog runs.", "It barks.")
    assert np.allclose(result.hypothesis, mult("A dog barks."))
    assert np.allclose(result.premise, mult("A dog runs."))


def test_a_pair_is_read_only_in_ways_that_compile():
    kmult = cpmsem.english("kmult", dim=8)
    for pair in permutations(["dogs do not run", "dog"]):
        assert 0 <= kmult.entails(*pair).strength <= 1


def test_a_grammar_of_ones_own_reads_texts():
    pets = cpmsem.load("pets")
    noun = next(word for word, uses in pets.grammar.words.items() if str(uses[0].type) == "n")
    assert pets([noun, noun]).operator.dim == pets(noun).operator.dim


def test_a_text_is_read_in_the_best_way_that_its_composition_can_compile():
    kmult = cpmsem.english("kmult", dim=8)
    assert [word.pos for word in kmult("feed poodles").content_words] == ["v", "n"]
    assert 0 <= kmult.entails("feed poodles", "feed dogs").strength <= 1
