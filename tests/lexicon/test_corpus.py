import numpy as np
import pytest
from random_operators import assert_same, gaussian

import cpmsem
from cpmsem.errors import CpmsemError
from cpmsem.lexicon import corpus, from_contexts, from_corpus, load_lexicon

TEXT = [
    "The bank lends money and pays interest on savings.",
    "She took a loan from the bank to pay her debts.",
    "Banks charge fees for credit and cash.",
    "We fished from the muddy bank of the stream.",
    "Reeds and willows grow on the bank near the water.",
    "The river floods the muddy valley with water.",
    "Fish swim in the river among the reeds.",
]


@pytest.mark.parametrize("is_complex", [False, True])
def test_a_word_is_the_mixture_of_its_occurrences(is_complex):
    rng = np.random.default_rng(0)
    rows = {
        "bank": gaussian(rng, (9, 6), is_complex),
        ("run", "v"): gaussian(rng, (2, 6), is_complex),
    }
    expected = sum(np.outer(row, row.conj()) for row in rows["bank"])
    assert_same(from_contexts(rows).operator("bank", "n"), expected / expected.trace())
    reduced = from_contexts(rows, dim=3, normalise="none")
    singular = np.linalg.svd(np.vstack(list(rows.values())), compute_uv=False)
    assert_same(
        reduced.operator("bank", "n") + reduced.operator("run", "v"), np.diag(singular[:3] ** 2)
    )


def test_a_window_is_the_mean_of_the_neighbours_in_one_sentence():
    vectors = {"ga": [1, 0, 0], "bu": [0, 1, 0], "zo": [0, 0, 2]}
    text = iter(["ga bu zo, ga", ["zo", "bu"], "", "bu"])
    options = {"vectors": vectors, "window": 1, "centre": False, "normalise": "none"}
    uses = np.array([[0.5, 0, 1], [0, 0, 2]])
    found = from_corpus(text, **options).operator("bu", "n")
    assert_same(found.eigenvalues, np.linalg.eigvalsh(uses.T @ uses)[::-1])


def test_a_stream_longer_than_the_sample_loses_nothing(monkeypatch):
    monkeypatch.setattr(corpus, "SAMPLE", 10)
    rows = gaussian(np.random.default_rng(1), (900, 3), False)
    feed = iter(rows)
    lexicon = from_corpus(
        ("ga" for _ in rows), lambda tokens: [next(feed)], centre=False, normalise="none"
    )
    assert_same(lexicon.operator("ga", "n").eigenvalues, np.linalg.eigvalsh(rows.T @ rows)[::-1])


def test_entropy_falls_in_context_and_the_words_serve_both_semantics(tmp_path):
    from_corpus(TEXT, dim=8).save(tmp_path / "words.npz")
    lexicon = load_lexicon(tmp_path / "words.npz")
    assert lexicon.operator("bank", "n").rank == 5 and not lexicon.knows("river", "v")
    model = cpmsem.english("bmult", lexicon=lexicon)
    alone, composed = (model(text).read_as("n").operator for text in ("bank", "muddy bank"))
    assert cpmsem.von_neumann_entropy(composed) < 0.7 * cpmsem.von_neumann_entropy(alone)
    logical = cpmsem.english(lexicon=lexicon)
    assert logical.entails("no fish swim", "no muddy fish swim")
    assert not logical.entails("fish swim", "banks swim")


def test_a_hugging_face_encoder_averages_word_pieces_and_cuts_nothing(tmp_path):
    transformers = pytest.importorskip("transformers")
    torch = pytest.importorskip("torch")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "ga", "bu", "##zo"]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    transformers.BertTokenizer(vocabulary, model_max_length=8).save_pretrained(tmp_path)
    sizes = {"hidden_size": 4, "num_attention_heads": 1, "intermediate_size": 4}
    torch.manual_seed(0)
    config = transformers.BertConfig(vocab_size=8, num_hidden_layers=1, **sizes)
    (bert := transformers.BertModel(config).eval()).save_pretrained(tmp_path)
    options = {"centre": False, "normalise": "none", "lemmatise": False}
    lexicon = from_corpus(["ga buzo", "ga " * 20 + "bu"], f"hf:{tmp_path}", **options)
    states = bert(torch.tensor([[2, 5, 6, 7, 3]])).last_hidden_state[0].detach().numpy()
    assert_same(lexicon.operator("buzo", "n").trace, (states[2:4].mean(axis=0) ** 2).sum(), 1e-5)
    assert lexicon.operator("bu", "n").rank == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: from_contexts({}), "not empty"),
        (lambda: from_contexts({"a": [1, 2]}), "a row for each"),
        (lambda: from_contexts({"a": [[np.nan]]}), "NaN"),
        (lambda: from_contexts({"a": [[1]], "b": [[1, 2]]}), "one length"),
        (lambda: from_contexts({"a": [[1]]}, dim=2), "more than the vectors have"),
        (lambda: from_corpus("corpus.txt"), r"open\(path\)"),
        (lambda: from_corpus([]), "no word of the corpus"),
        (lambda: from_corpus([3]), "text or a list of tokens"),
        (lambda: from_corpus(TEXT, "bert"), "an encoder is"),
        (lambda: from_corpus(TEXT, words=["bank", "zebra"]), "zebra: not in the corpus"),
        (lambda: from_corpus(TEXT, lambda tokens: [[1.0]]), "row for each"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(CpmsemError, match=cause):
        call()
