"""Vectors from the Hugging Face Hub: a file in a repository, or a model's token embeddings."""

import importlib
import itertools
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from cpmsem.errors import LexiconError, MissingExtraError
from cpmsem.lexicon.vectors import Vectors, VectorTable, WordIndex

_EMBEDDINGS = ("word_embeddings.weight", "embedding.weight", "embed_tokens.weight", "shared.weight")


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


class TokenVectors(Vectors):
    """A word's vector is the mean of its tokens' input embeddings, so phrases have one too.

    ``source`` is a repository or a folder, with tokenizer.json and model.safetensors in it.
    """

    def __init__(self, source: str | Path) -> None:
        self._source = source.resolve() if isinstance(source, Path) else source
        self.name = source.name if isinstance(source, Path) else source
        tokenizers, safetensors = _extra("tokenizers"), _extra("safetensors")
        tokens, weights = (
            source / file if isinstance(source, Path) else download(source, file)
            for file in ("tokenizer.json", "model.safetensors")
        )
        try:
            self._tokenizer = tokenizers.Tokenizer.from_file(str(tokens))
            with safetensors.safe_open(weights, "numpy") as tensors:
                names = [name for name in tensors.keys() if name.endswith(_EMBEDDINGS)]  # noqa: SIM118
                self._matrix = tensors.get_tensor(names[0]) if names else np.empty((0, 0))
        except Exception as fault:  # Both libraries raise the bare class.
            raise LexiconError(
                f"Cannot read tokenizer.json and model.safetensors of {source}: {fault}"
            ) from fault
        if len(self._matrix) < self._tokenizer.get_vocab_size():
            raise LexiconError(f"{source} has no embedding for each of its tokens.")
        self.dim = self._matrix.shape[1]
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        added = self._tokenizer.get_added_tokens_decoder()
        self._special = {number for number, token in added.items() if token.special}

    def __reduce__(self) -> tuple[object, tuple[str | Path]]:
        return TokenVectors, (self._source,)

    def rows(self, words: Sequence[str]) -> np.ndarray:
        encodings = self._tokenizer.encode_batch(list(words), add_special_tokens=False)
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
        return VectorTable(self.name, WordIndex.of(tokens), matrix)
