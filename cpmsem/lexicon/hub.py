"""Vectors from the Hugging Face Hub: a file in a repository, or a model's token embeddings."""

import importlib
import itertools
import json
import zlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from cpmsem.errors import LexiconError, MissingExtraError
from cpmsem.lexicon.vectors import Vectors, VectorTable, WordIndex

_EMBEDDINGS = tuple(
    f"{name}.weight"
    for name in ("embedding", "embeddings", "embed_tokens", "embed_in", "shared", "wte")
)
# How byte-level and SentencePiece vocabularies write the space before a word.
_SPACE_MARKS = ("Ġ", "▁")


def _extra(module: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as fault:
        raise MissingExtraError(
            f"These vectors need {module}, from the extra cpmsem[hub]. "
            'In a clone of cpmsem, run: pip install ".[hub]"'
        ) from fault


def download(repository: str, file: str) -> Path:
    """A file of the Hub. Once it is in the Hub's cache, the network is left alone."""
    hub = _extra("huggingface_hub")
    try:
        cached = hub.try_to_load_from_cache(repository, file)
        return Path(cached if isinstance(cached, str) else hub.hf_hub_download(repository, file))
    except Exception as fault:  # The client's errors share no base class.
        cause = str(fault).strip().partition("\n")[0]
        raise LexiconError(
            f"Cannot get {file} of {repository} from Hugging Face ({cause}). "
            "Check the name and the connection, or give the path of a copy."
        ) from fault


def _embeddings(weights: Path, vocabulary_size: int) -> np.ndarray | None:
    """The table of a safetensors file that has a row for each token."""
    with _extra("safetensors").safe_open(weights, "numpy") as tensors:
        for name in tensors.keys():  # noqa: SIM118
            table = tensors.get_slice(name)
            if name.endswith(_EMBEDDINGS) and table.get_shape()[0] >= vocabulary_size:
                is_bfloat = table.get_dtype() == "BF16"
                return _bfloats(weights, name) if is_bfloat else tensors.get_tensor(name)
    return None


def _bfloats(weights: Path, name: str) -> np.ndarray:
    """NumPy has no bfloat16, which is the upper half of a float32."""
    with weights.open("rb") as file:
        entry = json.loads(file.read(int.from_bytes(file.read(8), "little")))[name]
        start, end = entry["data_offsets"]
        halves = np.fromfile(file, "<u2", (end - start) // 2, offset=start)
    return np.left_shift(halves, 16, dtype=np.uint32).view(np.float32).reshape(entry["shape"])


def _reopen(source: str | Path, checksum: int) -> "TokenVectors":
    vectors = TokenVectors(source)
    if vectors.checksum != checksum:
        raise LexiconError(f"{source} has changed since its vectors were loaded.")
    return vectors


class TokenVectors(Vectors):
    """A word's vector is the mean of its tokens' input embeddings, so phrases have one too.

    ``source`` is a repository or a folder, with tokenizer.json and model.safetensors in it.
    """

    def __init__(self, source: str | Path) -> None:
        self._source = source.resolve() if isinstance(source, Path) else source
        self.name = source.name if isinstance(source, Path) else source
        tokenizers, _ = _extra("tokenizers"), _extra("safetensors")
        tokens, weights = (
            source / file if isinstance(source, Path) else download(source, file)
            for file in ("tokenizer.json", "model.safetensors")
        )
        try:
            self._recipe = tokens.read_text("utf-8")
            self._tokenizer = tokenizers.Tokenizer.from_str(self._recipe)
            matrix = _embeddings(weights, self._tokenizer.get_vocab_size())
        except Exception as fault:  # Both libraries raise the bare class.
            raise LexiconError(
                f"Cannot read tokenizer.json and model.safetensors of {source}: {fault}"
            ) from fault
        if matrix is None:
            raise LexiconError(f"{source} has no embedding for each of its tokens.")
        self._matrix, self.dim = matrix, matrix.shape[1]
        # To a byte-level tokenizer, text with no space before it is the rest of a word.
        self._prefix = " " if '"ByteLevel"' in self._recipe else ""
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        added = self._tokenizer.get_added_tokens_decoder()
        self._special = {number for number, token in added.items() if token.special}

    def __reduce__(self) -> tuple[object, tuple[str | Path, int]]:
        return _reopen, (self._source, self.checksum)

    @cached_property
    def checksum(self) -> int:
        """Of the tokenizer and the embeddings, as they were loaded."""
        return zlib.crc32(self._matrix.data, zlib.crc32(self._recipe.encode()))

    def rows(self, words: Sequence[str]) -> np.ndarray:
        texts = [self._prefix + word for word in words]
        encodings = self._tokenizer.encode_batch(texts, add_special_tokens=False)
        # A word with an unknown token in it has no vector.
        pieces: list[list[int]] = [
            each.ids if self._special.isdisjoint(each.ids) else [] for each in encodings
        ]
        found = np.zeros((len(words), self.dim))
        by_length = sorted(range(len(words)), key=lambda row: len(pieces[row]))
        for length, group in itertools.groupby(by_length, key=lambda row: len(pieces[row])):
            if length:
                at = list(group)
                tokens = self._matrix[np.array([pieces[row] for row in at])]
                found[at] = tokens.mean(axis=1, dtype=np.float64)
        return found

    def _table(self) -> VectorTable:
        return self._tokens

    @cached_property
    def _tokens(self) -> VectorTable:
        vocabulary = self._tokenizer.get_vocab()
        tokens = sorted(vocabulary.keys(), key=vocabulary.get)
        tokens = [token for token in tokens if vocabulary[token] not in self._special]
        matrix = self._matrix[[vocabulary[token] for token in tokens]]
        words = [
            self._tokenizer.decode([vocabulary[token]]).strip()
            if token.startswith(_SPACE_MARKS)
            else token
            for token in tokens
        ]
        return VectorTable(self.name, WordIndex.of(words), matrix)
