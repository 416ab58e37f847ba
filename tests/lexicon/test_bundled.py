import pickle

import numpy as np
import pytest

from cpmsem.lexicon import BundledVectors, HyponymLexicon, wordnet
from cpmsem.lexicon.bundled import FILE, _array, typicality
from cpmsem.lexicon.derived import DerivedVectors

wn = wordnet()


def test_the_file_is_small_and_lines_up_with_wordnet():
    assert FILE.stat().st_size <= 8_000_000
    with np.load(FILE) as arrays:
        assert len(arrays["words.fine"]) + len(arrays["words.coarse"]) == len(wn.words())
        assert len(arrays["senses.fine"]) + len(arrays["senses.coarse"]) == len(wn)
        assert all(np.array_equal(arrays[name], _array(name)) for name in arrays)
    assert len(typicality("run", "v")) == len(wn.senses("run", "v"))
    assert typicality("blick", "n") == ()


@pytest.mark.parametrize("dim", [50, 300, 400])
@pytest.mark.parametrize(
    ("word", "near", "far"),
    [
        ("coffee", "tea", "cider"),
        ("dog", "pet", "idea"),
        ("slice", "chop", "sell"),
        ("ice cream", "cake", "glacier"),
        ("oboe", "bassoon", "hammer"),
    ],
)
def test_similar_words_have_similar_vectors(dim, word, near, far):
    rows = BundledVectors(dim).rows([word, near, far])
    assert np.allclose(np.linalg.norm(rows, axis=1), 1)
    assert rows[0] @ rows[1] > rows[0] @ rows[2]


def test_senses_lie_in_the_space_of_words():
    vectors = BundledVectors()
    senses = vectors.sense_rows([wn.synset("mouse.n.01"), wn.synset("mouse.n.04")])
    assert (vectors.rows(["rat", "keyboard"]) @ senses.T).argmax(axis=1).tolist() == [0, 1]


def test_a_lower_dimension_is_the_first_coordinates():
    short, long = BundledVectors(20).get("dog"), BundledVectors().get("dog")
    assert np.allclose(short, long[:20] / np.linalg.norm(long[:20]))


def test_a_broad_word_has_full_rank_past_the_stored_dimensions():
    assert HyponymLexicon(dim=320).operator("tool", "n").rank == 320


def test_other_spellings_and_unknown_words():
    vectors = BundledVectors(10)
    assert np.array_equal(vectors.rows(["Hot_dog", "geese"]), vectors.rows(["hot dog", "goose"]))
    assert vectors.get("blick") is None
    assert vectors.rows([]).shape == (0, 10)
    derived = DerivedVectors(wn, 10)
    filled = pickle.loads(pickle.dumps(BundledVectors(10, derived))).rows(["blick", "dog"])
    assert np.array_equal(filled, [derived.get("blick"), vectors.get("dog")])


def test_they_are_the_default_and_the_derived_ones_have_a_name():
    assert np.array_equal(HyponymLexicon().space.get("dog"), BundledVectors(50).get("dog"))
    hashed = pickle.loads(pickle.dumps(HyponymLexicon("derived")))
    assert np.array_equal(hashed.space.get("dog"), DerivedVectors(wn, 50).get("dog"))


def test_nearest_words_come_from_the_users_taxonomy():
    lexicon = HyponymLexicon(taxonomy=[("caniche", "chien"), ("poodle", "chien")])
    assert lexicon.operator("caniche", "n").nearest(1)[0][0] == "caniche"
