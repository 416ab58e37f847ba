import pickle
import random

import fragment
import numpy as np
import pytest
from judged_pairs import judgements

import cpmsem
from cpmsem.errors import CompileError, LimitError, UsageError

MODEL = cpmsem.english()
JUDGEMENTS = judgements("judgements.txt")


def test_a_model_checker_finds_no_fault_in_generated_english():
    tally, faults = fragment.judge(MODEL, pairs=1000)
    assert faults == []
    assert min(tally["accepted"], tally["contradictions"], tally["steps"]) > 10


def test_holds_is_the_loewner_order_of_the_exposed_operators():
    rng = random.Random(3)
    trees = [fragment.sentence(rng) for _ in range(60)]
    pairs = [(fragment.text(t), fragment.text(fragment.near_miss(t, rng))) for t in trees]
    pairs += [(premise, hypothesis) for premise, _, hypothesis in JUDGEMENTS]
    model, verdicts = cpmsem.english(dim=48), set()
    for pair in pairs:
        result = model.entails(*pair)
        narrow, wide = result.operators
        gaps = [b.matrix - a.matrix for a, b in zip(narrow.blocks, wide.blocks, strict=True)]
        ordered = np.linalg.eigvalsh(np.array(gaps)).min() >= -1e-10
        assert result.holds == ordered == (result.strength == 1) == (result.k_max == 1), pair
        verdicts.add(result.holds)
    assert verdicts == {True, False}


def test_words_are_graded_by_the_taxonomy():
    holds, near, far = MODEL.score([("dog", "animal"), ("dog", "pet"), ("car", "pet")])
    assert holds == 1 > near > far
    assert MODEL.word("poodle", "n") <= MODEL.word("dogs", "n") <= MODEL.word("animal", "n")
    assert not MODEL.word("dog", "n") <= MODEL.word("cat", "n")


@pytest.mark.parametrize(
    "pair",
    [
        ("men evade taxes", "people avoid levies"),
        ("men do not avoid levies", "people do not evade taxes"),
    ],
)
def test_an_object_that_need_not_exist_comes_near_one_that_does(pair):
    result = MODEL.entails(*pair)
    assert not result.holds
    assert result.strength > 0.5 > result.reversed().strength


def test_a_modified_noun_is_the_meet_of_its_words():
    both = cpmsem.meet(MODEL.word("car", "n"), MODEL.word("red", "a"))
    assert MODEL("red car").operator.is_close(both)


def test_a_sentence_has_a_block_for_each_referent_and_negates_those_under_not():
    dogs, run, _ = MODEL("dogs run").operator.blocks
    assert dogs.is_close(MODEL.word("dog", "n"))
    assert MODEL("dogs do not run").operator.blocks[1].is_close(np.eye(run.dim) - run.matrix)


@pytest.mark.parametrize(
    "pair",
    [
        ("a dog chases a cat", "a dog is chased by a cat"),
        ("a dog is in a car", "a dog is under a car"),
        ("two dogs run", "five dogs run"),
        ("John may run", "John should run"),
        ("few poodles run", "few dogs run"),
        ("a future student", "an alleged student"),
    ],
)
def test_the_operators_of_sentences_hold_their_links_and_regions(pair):
    first, second = (MODEL(text).operator for text in pair)
    assert not first <= second
    assert MODEL("no dogs chase cats").operator <= MODEL("no poodles chase cats").operator


@pytest.mark.parametrize("composition", ["meet", "kmult"])
def test_a_misspelt_word_is_listed_and_a_comparative_is_not(composition):
    assert cpmsem.english(composition).entails("dgos run", "taller dogs run").unknown == ("dgos",)


def test_the_result_shows_senses_and_unknown_words():
    result = MODEL.entails("a crane chases wugs", "a bird chases wugs")
    assert result.holds
    assert result.senses["crane"] == "crane.n.05"
    assert result.unknown == ("wugs",)
    assert MODEL.entails("a crane.n.04 falls", "a crane falls").senses["crane"] == "crane.n.04"


def test_the_user_chooses_another_reading():
    text = "a man sees a dog in a park"
    readings = MODEL(text).readings
    assert not MODEL.entails(text, "a dog is in a park")
    assert any(MODEL.entails(reading, "a dog is in a park") for reading in readings[:3])


def test_similar_vectors_earn_partial_credit_but_no_entailment():
    vectors = {"dog": [1, 0.1, 0], "cat": [1, -0.1, 0], "canine": [1, 0, 0], "feline": [1, 0, 0.1]}
    apart = {**vectors, "cat": [0, 1, 0], "feline": [0, 0, 1]}
    close, far = (cpmsem.english(vectors=v).entails("dog", "cat") for v in (vectors, apart))
    assert far.strength < close.strength < 1
    assert cpmsem.english(vectors=vectors).entails("no dogs run", "no poodles sprint").holds


def test_a_taxonomy_of_ones_own():
    model = cpmsem.english(taxonomy=[("wug", "blicket"), ("blicket", "toma")])
    assert model.entails("a wug runs", "some tomas run").holds
    assert not model.entails("a toma runs", "a wug runs").holds


def test_a_model_survives_a_trip_to_another_process():
    assert pickle.loads(pickle.dumps(MODEL)).entails("no dogs run", "no poodles run").holds


@pytest.mark.parametrize("text", ["most dogs run", "dogs might run", "two dogs run"])
def test_the_published_compositions_refuse_what_has_no_meaning_there(text):
    with pytest.raises(CompileError, match="no meaning under the composition kmult"):
        cpmsem.english("kmult")(text)


def test_options_that_mean_nothing_here_are_refused():
    with pytest.raises(UsageError, match="dim"):
        cpmsem.english(dim=4)
    with pytest.raises(UsageError, match="normalise"):
        cpmsem.english(normalise="trace")


def test_deep_negation_cancels_in_pairs():
    assert MODEL.entails("dogs do " + "not " * 40 + "run", "dogs run").holds
    assert MODEL.entails("the dogs do " + "not " * 41 + "run", "the dogs run").contradicts


def test_a_sentence_that_unfolds_too_far_is_refused():
    many = "dogs and cats and birds and mice"
    with pytest.raises(LimitError, match="things and events"):
        MODEL.entails(f"{many} chase {many} in {many} on {many} at {many}", "dogs run")
