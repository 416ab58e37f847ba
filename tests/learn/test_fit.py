import itertools
import pickle

import numpy as np
import pytest
from random_operators import assert_same, predicate

import cpmsem
from cpmsem.errors import UsageError
from cpmsem.experiments import auc
from cpmsem.learn import fit

torch = pytest.importorskip("torch")

NOUNS = [("poodle", "dog"), ("oak", "tree"), ("trout", "fish"), ("sofa", "seat"), ("nun", "woman")]
VERBS = [("sprint", "run"), ("whisper", "talk"), ("devour", "eat"), ("doze", "sleep")]


def random_words(is_complex=False):
    rng = np.random.default_rng(0)
    lemmas = itertools.chain(*NOUNS, *VERBS)
    return {lemma: predicate(rng, 6, "factor", is_complex, rank=3) for lemma in lemmas}


def split():
    """Training pairs, and pairs of new sentences. Each premise has one right hypothesis."""
    parts = ([], []), ([], [])
    cells = list(itertools.product(range(len(NOUNS)), range(len(VERBS))))
    for (n, v), (m, w) in itertools.product(cells, repeat=2):
        if (n == m) == (v == w):
            pairs, labels = parts[n == v]
            repeats = 6 if n == m else 1
            texts = f"some {NOUNS[n][0]}.n {VERBS[v][0]}.v", f"some {NOUNS[m][1]}.n {VERBS[w][1]}.v"
            pairs += [texts] * repeats
            labels += [n == m] * repeats
    return parts


TRAIN, TEST = split()


@pytest.mark.parametrize(
    ("composition", "is_complex"), [("mult", False), ("bmult", True), ("kmult", False)]
)
def test_training_carries_over_to_new_sentences(composition, is_complex):
    words = random_words(is_complex)
    model = cpmsem.english(composition, lexicon=words)
    trained = fit(model, *TRAIN, epochs=15)
    before, after = (auc(TEST[1], each.score(TEST[0])) for each in (model, trained))
    assert before < 0.8 and after > 0.95
    for lemma, word in words.items():
        assert model.word(lemma) == word
        assert trained.word(lemma, "n" if lemma in itertools.chain(*NOUNS) else "v") <= np.eye(6)


def test_it_is_seeded_and_gives_an_ordinary_model(tmp_path):
    model = cpmsem.english("bmult", dim=6)
    losses = []
    first = fit(model, *TRAIN, epochs=2, rank=2, on_epoch=lambda *report: losses.append(report))
    same, other = (fit(model, *TRAIN, epochs=2, rank=2, seed=seed) for seed in (0, 1))
    assert first.word("dog") == same.word("dog") != other.word("dog")
    assert first.word("dog").rank == 2 and first.word("cat") == model.word("cat")
    assert [epoch for epoch, _ in losses] == [1, 2] and losses[1][1] < losses[0][1]
    assert b"torch" not in pickle.dumps(first)
    first.lexicon.save(tmp_path / "words.npz")
    again = cpmsem.english("bmult", lexicon=tmp_path / "words.npz")
    assert_same(again.score(TEST[0]), first.score(TEST[0]))
    assert first.with_composition("meet").entails("no dogs run", "no dogs run")


@pytest.mark.parametrize("negation", ["subtraction", "inverse", "conversational"])
@pytest.mark.parametrize("composition", ["bmult", "kmult"])
def test_negated_words_of_low_rank_train(composition, negation):
    pairs = [("dogs do not run", "poodles do not sprint"), ("no dogs run", "trees do not talk")]
    model = cpmsem.english(composition, negation=negation, dim=6)
    losses = []
    fit(
        model,
        pairs,
        ["entailment", "neutral"],
        rank=2,
        on_epoch=lambda _, loss: losses.append(loss),
    )
    assert losses[-1] < losses[0]


def test_a_users_rules_see_one_matrix_at_a_time():
    def sandwich(state, effect):
        assert np.ndim(state) == 2
        return effect @ state @ effect

    model = cpmsem.english(sandwich, lexicon=random_words())
    trained = fit(model, *TRAIN, epochs=4, measure=lambda a, b: cpmsem.frobenius_similarity(a, b))
    assert auc(TRAIN[1], trained.score(TRAIN[0])) > 0.9
    with pytest.raises(UsageError, match="given tensors"):
        fit(model.with_composition(lambda a, b: a.matrix), *TRAIN)


def test_the_tensors_of_a_grammar_file_train():
    model, pair = cpmsem.load("sweets"), ("John eats sweets", "John scoffs cake")
    trained = fit(model, [pair], [1], measure="k_e", epochs=30)
    assert trained.entails(*pair).strength > model.entails(*pair).k_e


@pytest.mark.parametrize("composition", ["mult", "bmult_switched", "kmult", "summed_addition"])
def test_evaluate_runs_the_sentences_program_on_tensors(composition):
    words = random_words(True)
    sentence = cpmsem.english(composition, lexicon=words)("no dogs devour trout")
    dog = torch.tensor(words["oak"].matrix, requires_grad=True)
    expected = cpmsem.english(composition, lexicon=words | {"dog": words["oak"]})(sentence.text)
    result = sentence.evaluate({"dog": dog})
    assert_same(result.detach(), expected.operator, 1e-7)
    assert torch.autograd.grad(result.real.sum(), dog)[0].abs().sum() > 0
    stack = np.array([words["dog"].matrix, words["oak"].matrix])
    both = sentence.evaluate({("dog", "n"): stack})
    assert_same(both, [sentence.operator.matrix, expected.operator.matrix], 1e-7)


def test_evaluate_stays_on_the_device_and_in_the_type_of_the_tensors():
    sentence = cpmsem.english("mult", dim=4)("dogs do not run")
    result = sentence.evaluate({"dog": torch.eye(4, device="meta")})
    assert (result.device.type, result.dtype) == ("meta", torch.float32)


@pytest.mark.parametrize("name", ["students", "siblings", "sweets", "ladies", "copying"])
def test_contractions_on_tensors_equal_those_on_operators(name):
    model = cpmsem.load(name)
    for text in {text for each in model.judgements if len(each.texts) == 2 for text in each.texts}:
        sentence = model(text)
        word = sentence.content_words[0]
        given = {
            (word.lemma, word.pos, word.sense): torch.tensor(model.meanings.state(word).matrix)
        }
        assert_same(sentence.evaluate(given), sentence.operator)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"labels": [1]}, "2 pairs and 1 labels"),
        ({"labels": [1, 7]}, "a label is"),
        ({"pairs": [("dog", "cat"), "dog"]}, "pair 1"),
        ({"epochs": 0}, "epochs"),
        ({"learning_rate": -1}, "learning_rate"),
        ({"measure": "holds"}, "no gradient"),
        ({"device": "abacus"}, "device"),
        ({"model": cpmsem.english()}, "Choose a composition"),
    ],
)
def test_bad_arguments_are_refused(options, cause):
    given = {
        "model": cpmsem.english("mult", dim=3),
        "pairs": [("dog", "cat")] * 2,
        "labels": [1, 0],
    }
    with pytest.raises(UsageError, match=cause):
        fit(**given | options)
