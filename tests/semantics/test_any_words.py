"""The logical semantics on operators that a user made."""

import random

import numpy as np
import pytest

import cpmsem
from cpmsem.errors import LexiconError, UsageError
from cpmsem.lexicon import HyponymLexicon

NOUNS, VERBS = ["dog", "cat", "bird", "owl"], ["sleep", "run", "sing"]
DIM = 3


def random_lexicon(rng, is_complex):
    """Words on a few nested supports, so that many pairs are in order and many are not."""

    def ket():
        return rng.normal(size=DIM) + (1j * rng.normal(size=DIM) if is_complex else 0)

    pure = [np.outer(v, v.conj()) / np.vdot(v, v).real for v in (ket() for _ in range(3))]
    scale = rng.choice([0.3, 2.0])
    return {
        word: scale * sum(w * p for w, p in zip(weights, pure, strict=True))
        for word in NOUNS + VERBS
        for weights in [rng.choice([0, 0.5, 1], 3) + np.eye(3)[0] * 0.01 * (rng.random() < 0.9)]
        if weights.any()
    }


def random_sentence(rng):
    determiner, negated = rng.choice(["some", "every", "no"]), rng.random() < 0.3
    return determiner, rng.choice(NOUNS), negated, rng.choice(VERBS)


def text(sentence):
    determiner, noun, negated, verb = sentence
    return f"{determiner} {noun} {f'does not {verb}' if negated else f'{verb}s'}"


def is_true(sentence, world, inside):
    """A world has things, each a ket with the kets of its deeds. A word is its support."""
    determiner, noun, negated, verb = sentence
    does = [
        any(inside(verb, deed) for deed in deeds) != negated
        for thing, deeds in world
        if inside(noun, thing)
    ]
    return {"some": any(does), "every": all(does), "no": not any(does)}[determiner]


@pytest.mark.parametrize("is_complex", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_the_matrices_decide(seed, is_complex):
    rng, choose = np.random.default_rng(seed), random.Random(seed)
    lexicon = random_lexicon(rng, is_complex)
    lexicon |= {word: np.eye(DIM) / 2 for word in NOUNS + VERBS if word not in lexicon}
    model = cpmsem.english(lexicon=lexicon)
    kets = [matrix @ rng.normal(size=DIM) for matrix in lexicon.values() for _ in range(2)]
    projectors = {w: m @ np.linalg.pinv(m, 1e-9, hermitian=True) for w, m in lexicon.items()}
    member = {
        (w, i): np.allclose(p @ k, k) for w, p in projectors.items() for i, k in enumerate(kets)
    }
    places = range(len(kets))
    worlds = [
        [(choose.choice(places), choose.sample(places, choose.randrange(3))) for _ in range(size)]
        for size in [1, 2, 3] * 40
    ]
    labels = set()
    for _ in range(60):
        premise, hypothesis = random_sentence(choose), random_sentence(choose)
        result = model.entails(text(premise), text(hypothesis))
        narrow, wide = (np.asarray(each) for each in result.operators)
        assert result.holds == (np.linalg.eigvalsh(wide - narrow).min() > -1e-9)
        assert np.linalg.eigvalsh(wide - result.k_max * narrow).min() > -1e-7
        if not result.holds:
            assert np.linalg.eigvalsh(wide - (result.k_max + 1e-3) * narrow).min() < -1e-12
        labels.add(result.label)
        for world in worlds if result.label != "neutral" else ():
            given, claim = (is_true(s, world, lambda *k: member[k]) for s in (premise, hypothesis))
            assert not given or claim == result.holds, (text(premise), text(hypothesis))
    assert {"entailment", "neutral"} <= labels


def words(**diagonals):
    return {word: np.diag(diagonal) for word, diagonal in diagonals.items()}


def test_the_users_order_wins_over_wordnets():
    model = cpmsem.english(lexicon=words(bird=[1, 0, 0], owl=[1, 1, 0], sleep=[0, 0, 1]))
    assert model.entails("a bird sleeps", "an owl sleeps").holds
    assert not model.entails("an owl sleeps", "a bird sleeps").holds
    assert model.entails("no owl sleeps", "no bird sleeps").holds


def test_a_grade_lifts_from_a_word_to_its_sentence():
    model = cpmsem.english(lexicon=words(dog=[1, 0, 0], pet=[0.5, 0.5, 0], sleep=[0, 0, 1]))
    result = model.entails("a dog sleeps", "a pet sleeps")
    assert (result.label, result.k_max) == ("neutral", pytest.approx(0.5))


def test_words_with_disjoint_supports_do_not_entail_everything():
    model = cpmsem.english(lexicon=words(dog=[1, 0, 0], red=[0, 1, 0], cat=[0, 0, 1]))
    assert model.entails("red dog", "dog").holds
    assert not model.entails("red dog", "cat").holds


def test_nouns_exclude_each_other_when_their_supports_are_orthogonal():
    model = cpmsem.english(lexicon=words(dog=[1, 0], cat=[0, 1], pet=[0.5, 0.5], toy=[0.5, 0.4]))
    assert model.entails("Fido is a dog", "Fido is a cat").label == "contradiction"
    assert model.entails("Fido is a pet", "Fido is a toy").label == "neutral"
    denial = model.entails("Fido is a dog", "Fido is not a cat")
    assert denial.holds and denial.operators[0] <= denial.operators[1]


@pytest.mark.parametrize("composition", ["meet", "mult", "kmult"])
def test_a_dict_and_the_file_it_saves_serve_every_composition(composition, tmp_path):
    lexicon = {"dog": np.diag([1, 0.5]), "pet": np.eye(2), ("run", "v"): np.diag([0.5, 1])}
    model = cpmsem.english(composition, lexicon=lexicon)
    assert model.entails("dogs run", "pets run").holds
    model.lexicon.save(tmp_path / "words.npz")
    saved = cpmsem.english(composition, lexicon=tmp_path / "words.npz")
    assert (
        saved.entails("pets run", "dogs run").k_max == model.entails("pets run", "dogs run").k_max
    )


def test_a_grammar_files_operators_gain_every_and_no():
    pets = cpmsem.load("pets")
    for lent in (pets, pets.lexicon):
        model = cpmsem.english(lexicon=lent)
        assert model.entails("every animal sleeps", "every pet sleeps").holds
        assert model.entails("no animals sleep", "a dog sleeps").label == "contradiction"
        assert model.entails("a dog sleeps", "a pet sleeps").k_max == pytest.approx(0.5)


def test_a_grammar_files_inflected_words_serve_their_lemmas():
    words = {"owls": {"type": "n", "ket": [1, 0]}, "birds": {"type": "n", "ket": [0.5, 0]}}
    model = cpmsem.english(lexicon=cpmsem.load({"types": {"n": {"dim": 2}}, "words": words}))
    assert model.entails("a bird sleeps", "an owl sleeps").holds


def test_mixtures_of_hyponyms_reason():
    vectors = {"pug": [1, 0, 0], "dog": [1, 2, 0], "snore": [0, 0, 1]}
    model = cpmsem.english(lexicon=HyponymLexicon(vectors, [("pug", "dog")], normalise="none"))
    assert model.entails("every dog snores", "every pug snores").holds
    assert not model.entails("every pug snores", "every dog snores").holds


def test_a_word_that_the_lexicon_lacks_is_listed_and_entails_only_itself():
    model = cpmsem.english(lexicon=words(dog=[1, 0], pet=[1, 1]))
    result = model.entails("a dog sprints", "a pet sprints")
    assert (result.holds, result.unknown) == (True, ("sprints",))
    assert not model.entails("a dog sprints", "a dog runs").holds


def test_a_function_called_meet_is_the_users_own():
    def meet(state, effect):
        return cpmsem.Operator.zero(state.dim)

    assert cpmsem.english(meet, dim=4)("dogs run").operator.trace == 0


@pytest.mark.parametrize(
    ("lexicon", "error", "cause"),
    [
        ({"dog": np.eye(2), "cat": np.eye(3)}, LexiconError, "one dimension"),
        ({"dog": -np.eye(2)}, LexiconError, "dog"),
        ({}, LexiconError, "empty"),
        ({("dog", "noun"): np.eye(2)}, UsageError, "part of speech"),
        (3, UsageError, "a lexicon is"),
    ],
)
def test_a_bad_lexicon_is_refused_by_its_cause(lexicon, error, cause):
    with pytest.raises(error, match=cause):
        cpmsem.english(lexicon=lexicon)
