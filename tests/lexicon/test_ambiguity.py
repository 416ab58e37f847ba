import numpy as np
import pytest
from random_operators import assert_same

import cpmsem
from cpmsem.errors import LexiconError
from cpmsem.lexicon import BundledVectors, SenseLexicon, load_lexicon, wordnet


def test_a_word_is_half_itself_and_half_its_senses():
    vectors, counts = BundledVectors(16), wordnet().counts("bank", "n")
    rows = [*vectors.rows(["bank"]), *vectors.sense_rows(wordnet().senses("bank", "n"))]
    weights = [0.5, *((count + 1) / (sum(counts) + len(counts)) / 2 for count in counts)]
    expected = sum(weight * np.outer(row, row) for weight, row in zip(weights, rows, strict=True))
    lexicon = SenseLexicon(16)
    assert_same(lexicon.operator("bank", "n"), expected)
    assert_same(lexicon.operator("bank", "n", "bank.n.01"), np.outer(rows[1], rows[1]))
    assert lexicon.operator("wug", "n").rank == 1 and not lexicon.knows("wug", "n")
    with pytest.raises(LexiconError, match="not a sense"):
        lexicon.operator("bank", "n", "dog.n.01")


def test_its_words_are_saved_in_the_parts_of_speech_that_they_have(tmp_path):
    lexicon = SenseLexicon(16)
    lexicon.save(tmp_path / "words.npz", ["bank", ("river", "n")])
    words = load_lexicon(tmp_path / "words.npz")
    assert [word[:2] for word in words.words] == [("bank", "n"), ("bank", "v"), ("river", "n")]
    given, saved = (cpmsem.english("kmult", lexicon=each) for each in (lexicon, words))
    assert_same(given.similarity("river bank", "bank"), saved.similarity("river bank", "bank"))
