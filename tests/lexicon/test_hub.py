import pickle
import sys
import zipfile

import numpy as np
import pytest

from cpmsem.errors import LexiconError, MissingExtraError
from cpmsem.lexicon import HyponymLexicon, load_vectors


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A folder that stands in for the Hub."""
    client = pytest.importorskip("huggingface_hub")

    def download(repository, file):
        (tmp_path / repository / file).stat()
        return str(tmp_path / repository / file)

    monkeypatch.setattr(client, "try_to_load_from_cache", lambda repository, file: None)
    monkeypatch.setattr(client, "hf_hub_download", download)
    return tmp_path


def test_glove_by_name(hub):
    (hub / "stanfordnlp/glove").mkdir(parents=True)
    with zipfile.ZipFile(hub / "stanfordnlp/glove/glove.6B.zip", "w") as archive:
        for dim in (50, 100):
            archive.writestr(f"glove.6B.{dim}d.txt", "dog" + " 1" * dim)
    assert load_vectors("hf:stanfordnlp/glove").dim == 50
    assert HyponymLexicon("hf:stanfordnlp/glove", dim=100).operator("dog", "n").dim == 100
    assert load_vectors("hf:stanfordnlp/glove/glove.6B.zip/glove.6B.100d.txt").dim == 100
    with pytest.raises(LexiconError, match=r"Cannot get vectors\.txt of no/such"):
        load_vectors("hf:no/such/vectors.txt")


def test_an_archive_in_the_hubs_cache_is_a_link_to_a_file_with_no_suffix(hub):
    (hub / "a/b").mkdir(parents=True)
    with zipfile.ZipFile(hub / "blob", "w") as archive:
        archive.writestr("v.txt", "dog 1 2\n")
    (hub / "a/b/v.zip").symlink_to(hub / "blob")
    assert pickle.loads(pickle.dumps(load_vectors(hub / "a/b/v.zip"))).dim == 2


def test_a_word_is_the_mean_of_its_tokens(hub):
    tokenizers, tensors = map(pytest.importorskip, ("tokenizers", "safetensors.numpy"))
    folder = hub / "owner/model"
    folder.mkdir(parents=True)
    vocabulary = {"[UNK]": 0, "hot": 1, "dog": 2, "##s": 3}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    tokenizer.add_special_tokens(["[UNK]"])
    tokenizer.enable_padding(length=8)
    tokenizer.save(str(folder / "tokenizer.json"))
    matrix = np.random.default_rng(0).normal(size=(4, 6)).astype(np.float32)
    tensors.save_file({"embeddings.word_embeddings.weight": matrix}, folder / "model.safetensors")
    for source in ("hf:owner/model", folder):
        vectors = pickle.loads(pickle.dumps(load_vectors(source)))
        assert np.allclose(vectors.get("hot dogs"), matrix[1:].mean(axis=0))
        assert vectors.get("hot cat") is None
        assert vectors.nearest(matrix[2], 1)[0][0] == "dog"
    pairs = [("hot dog", "dog"), ("hot", "dog")]
    assert HyponymLexicon(vectors, pairs).operator("dog", "n").rank == 2


@pytest.fixture
def byte_level(tmp_path):
    """A folder with a tokenizer like GPT-2's, in which " ox" is one token and "ox" two."""
    tokenizers = pytest.importorskip("tokenizers")
    vocabulary = {"o": 0, "x": 1, "Ġ": 2, "Ġo": 3, "Ġox": 4}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE(vocabulary, [("Ġ", "o"), ("Ġo", "x")]))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = tokenizers.decoders.ByteLevel()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    return tmp_path


@pytest.mark.parametrize("name", ["transformer.wte.weight", "wte.weight", "token_embedding.weight"])
@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_gpt2s_table_and_tokens(byte_level, name, dtype):
    torch, tensors = map(pytest.importorskip, ("torch", "safetensors.torch"))
    table = torch.arange(15.0).reshape(5, 3).cos().to(getattr(torch, dtype))
    weights = {"position_embedding.weight": table[:2].clone(), name: table}
    tensors.save_file(weights, byte_level / "model.safetensors")
    vectors = load_vectors(byte_level)
    assert vectors.get("ox").tolist() == table[4].tolist()
    assert vectors.nearest(vectors.get("ox"), 1)[0][0] == "ox"


def test_another_process_refuses_a_model_that_has_changed(byte_level):
    save = pytest.importorskip("safetensors.numpy").save_file
    save({"shared.weight": np.eye(5)}, byte_level / "model.safetensors")
    vectors = load_vectors(byte_level)
    save({"shared.weight": 2 * np.eye(5)}, byte_level / "model.safetensors")
    with pytest.raises(LexiconError, match="has changed"):
        pickle.loads(pickle.dumps(vectors))


def test_a_real_sentence_transformer():
    for module in ("huggingface_hub", "tokenizers", "safetensors"):
        pytest.importorskip(module)
    try:
        vectors = load_vectors("hf:sentence-transformers/all-MiniLM-L6-v2")
    except LexiconError as error:
        if "Cannot get" not in str(error):
            raise
        pytest.skip("Hugging Face cannot be reached")
    assert vectors.dim == 384
    assert np.allclose(vectors.get("hot dog"), (vectors.get("hot") + vectors.get("dog")) / 2)
    assert [word for word, _ in vectors.nearest(vectors.get("dog"), 2)] == ["dog", "dogs"]


def test_without_the_extra_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    with pytest.raises(MissingExtraError, match=r"cpmsem\[hub\]"):
        load_vectors("hf:stanfordnlp/glove")
