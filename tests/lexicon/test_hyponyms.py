import hashlib
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from cpmsem.errors import DataError, LexiconError, LimitError, UsageError
from cpmsem.lexicon import HyponymLexicon, hashed_vectors, load_lexicon, wordnet
from cpmsem.lexicon.bundled import BundledVectors
from cpmsem.lexicon.hyponyms import hyponym_weights
from cpmsem.operators import Operator, save_operators

wn = wordnet()


def lemmas_below(synsets):
    found = set()
    for synset in synsets:
        found |= {*wn.lemmas(synset), *lemmas_below(wn.related(synset, "hyponym"))}
    return found


def random_vectors(words, dim=12, dtype=float):
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(len(words), dim)) + 1j * rng.normal(size=(len(words), dim))
    rows = rows if dtype is complex else rows.real.astype(dtype)
    return dict(zip(sorted(words), rows, strict=True))


@pytest.mark.parametrize("dtype", [float, complex])
@pytest.mark.parametrize(
    ("lemma", "pos"), [("poodle", "n"), ("city", "n"), ("run", "v"), ("animal", "n"), ("big", "a")]
)
def test_a_word_is_the_papers_sum(lemma, pos, dtype):
    words = lemmas_below(wn.senses(lemma, pos))
    vectors = random_vectors({*sorted(words)[1:], "paris", "rome"}, dtype=dtype)
    total = sum(np.outer(v, v.conj()) for word, v in vectors.items() if word in words)
    expected = {
        "none": total,
        "max": total / np.linalg.eigvalsh(total)[-1],
        "trace": total / np.trace(total),
        "soft": total @ np.linalg.inv(total + np.eye(12)),
    }
    for method, matrix in expected.items():
        assert np.allclose(HyponymLexicon(vectors, normalise=method).operator(lemma, pos), matrix)


def test_a_weighted_link_gives_graded_hyponymy():
    lexicon = HyponymLexicon({"dog": [1, 0], "pet": [0, 1]}, [("dog", "pet", 0.25)], None, "none")
    assert np.allclose(lexicon.operator("pet", "n"), np.diag([0.25, 1]))


def test_single_precision_vectors_give_the_exact_rank():
    words = lemmas_below(wn.senses("poodle", "n"))
    lexicon = HyponymLexicon(random_vectors(words, 300, np.float32))
    assert lexicon.operator("poodle", "n").rank == len(words) == 6


def test_a_sense_restricts_the_word():
    lexicon = HyponymLexicon(normalise="none")
    bird, crane = lexicon.operator("crane", "n", "crane.n.05"), lexicon.operator("crane", "n")
    assert bird.rank == len(lemmas_below([wn.synset("crane.n.05")]))
    assert bird <= crane
    assert not crane <= bird
    with pytest.raises(LexiconError, match=r'not a sense of "crane".*crane\.n\.05'):
        lexicon.operator("crane", "n", "dog.n.01")


def test_words_that_the_taxonomy_or_the_vectors_lack():
    lexicon = HyponymLexicon({"zorb": [3, 4], "poodle": [1, 0]})
    assert np.allclose(lexicon.operator("Zorb", "v"), np.outer([0.6, 0.8], [0.6, 0.8]))
    assert [lexicon.knows(w, "n") for w in ("zorb", "dog", "car", "blick")] == [1, 1, 0, 0]
    with pytest.raises(LexiconError, match='"car" or for any of its hyponyms'):
        lexicon.operator("car", "n")
    derived = HyponymLexicon()
    assert not derived.knows("blick", "n")
    assert derived.operator("blick", "n").rank == 1
    assert not derived.operator("blick", "n").is_close(derived.operator("zorb", "n"))


@pytest.mark.parametrize("method", ["shared", "soft"])
@pytest.mark.parametrize("seed", range(3))
def test_crisp_hyponymy_is_kept_below_the_identity(method, seed):
    rng = random.Random(seed)
    pairs = [(f"w{n}", f"w{rng.randrange(n)}") for n in range(1, 40) for _ in range(2)]
    vectors = random_vectors({f"w{n}" for n in range(40)}) | {
        "outsider": np.full(12, 3.0 * seed + 1)
    }
    for source in (vectors, None):
        lexicon = HyponymLexicon(source, pairs, normalise=method)
        for hyponym, hypernym in pairs:
            assert lexicon.operator(hyponym, "n") <= lexicon.operator(hypernym, "n")
        for word in vectors:
            assert lexicon.operator(word, "n") <= Operator.identity(lexicon.dim)


def test_hashed_vectors_are_fixed_by_their_keys():
    entries = np.array([2 * octet - 255 for octet in hashlib.shake_128(b"dog").digest(7)])
    assert np.array_equal(
        hashed_vectors(["cat", "dog"], 7)[1], entries / np.sqrt(entries @ entries)
    )
    rows = hashed_vectors([str(n) for n in range(100)], 400)
    assert np.abs(rows @ rows.T - np.eye(100)).max() < 0.25
    assert hashed_vectors([], 3).shape == (0, 3)


def test_derived_vectors_of_related_words_are_similar():
    space = HyponymLexicon("derived", dim=300).space
    poodle, corgi, sedan, coupe = space.rows(["poodle", "corgi", "sedan", "coupe"])
    assert min(poodle @ corgi, sedan @ coupe) > 0.2 > max(abs(poodle @ coupe), abs(corgi @ sedan))
    assert np.array_equal(space.get("corgi"), corgi)


def test_an_operator_names_its_nearest_words():
    lexicon = HyponymLexicon(taxonomy=[("poodle", "dog"), ("sedan", "car")])
    assert lexicon.operator("sedan", "n").nearest(1)[0][0] == "sedan"


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"vectors": {"a": [1, 2]}, "dim": 3}, LexiconError, "dim=3 conflicts"),
        ({"dim": 0}, UsageError, "whole number"),
        ({"dim": 2.5}, UsageError, "whole number"),
        ({"dim": 10**9}, LimitError, "at most 4096"),
        ({"normalise": "top"}, UsageError, "trace, max"),
    ],
)
def test_bad_settings(arguments, error, message):
    with pytest.raises(error, match=message):
        HyponymLexicon(**arguments)


@pytest.mark.parametrize("word", [("", "n"), (3, "n"), ("dog", "noun"), ("dog", "n", 1)])
def test_bad_words(word):
    with pytest.raises(UsageError):
        HyponymLexicon().operator(*word)


def test_threads_and_pickles_agree():
    lexicon, words = HyponymLexicon(dim=20), ["dog", "car", "tree", "fish"] * 5
    with ThreadPoolExecutor(4) as pool:
        built = list(pool.map(lambda word: lexicon.operator(word, "n"), words))
    assert lexicon.operator("dog", "n") is lexicon.operator("dog", "n")
    pickled = pickle.dumps(lexicon)
    assert len(pickled) < 300
    copy = pickle.loads(pickled)
    assert all(copy.operator(w, "n").is_close(o) for w, o in zip(words, built, strict=True))


def test_saving_and_loading(tmp_path):
    lexicon, path = HyponymLexicon(), tmp_path / "words.npz"
    lexicon.save(path, ["Run", ("hot dog", "n"), ("crane", "n", "crane.n.05")])
    saved = pickle.loads(pickle.dumps(load_lexicon(path)))
    assert saved.dim == 50
    for word in [("run", "v"), ("run", "n"), ("hot dog", "n"), ("crane", "n", "crane.n.05")]:
        assert saved.operator(*word).is_close(lexicon.operator(*word))
    assert saved.operator("hot dog", "n").nearest(1)[0][0] == "hot dog"
    assert saved.knows("run", "v")
    assert not saved.knows("crane", "n")
    with pytest.raises(LexiconError, match='no operator for "cat"'):
        saved.operator("cat", "n")


def test_files_that_are_no_lexicon(tmp_path):
    save_operators(tmp_path / "plain.npz", {"dog": [[1]]})
    with pytest.raises(LexiconError, match="not a lexicon"):
        load_lexicon(tmp_path / "plain.npz")
    with pytest.raises(DataError, match=r"missing\.npz"):
        load_lexicon(tmp_path / "missing.npz")


def test_a_word_needs_no_heavy_import():
    code = (
        "import sys; from cpmsem.lexicon import HyponymLexicon as L; L().operator('dog', 'n');"
        "print({'nltk', 'tqdm', 'scipy', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(("lemma", "pos"), [("poodle", "n"), ("animal", "n"), ("move", "v")])
def test_wordnets_words_by_number_are_the_sums_over_their_hyponyms(lemma, pos):
    lexicon = HyponymLexicon(dim=20, normalise="none")
    lemmas = hyponym_weights(lexicon.taxonomy, lexicon.taxonomy.senses(lemma, pos))
    rows = BundledVectors(20).rows([*lemmas])
    np.testing.assert_allclose(lexicon.operator(lemma, pos).matrix, rows.T @ rows, atol=1e-9)
