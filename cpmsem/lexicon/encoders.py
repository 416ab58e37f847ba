"""Encoders, which give each token of a sentence a vector for that one occurrence."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from cpmsem.errors import LexiconError, MissingExtraError
from cpmsem.lexicon.vectors import Vectors
from cpmsem.operators.numerics import Array

Tokens = Sequence[str]
# For some sentences, one row for each of their tokens in order. A row of zeros is no occurrence.
Encoder = Callable[[Sequence[Tokens]], Array]

_CACHED_TOKENS = 50_000
_MAX_PIECES, _SENTENCES_AT_ONCE = 512, 32


class WindowEncoder:
    """An occurrence is the mean of the vectors of the words within ``window`` of it."""

    def __init__(self, vectors: Vectors, window: int) -> None:
        self._window = window
        self._vector = lru_cache(_CACHED_TOKENS)(lambda token: vectors.rows([token.lower()])[0])

    def __call__(self, sentences: Sequence[Tokens]) -> Array:
        rows = np.array([self._vector(token) for tokens in sentences for token in tokens])
        lengths = np.array([len(tokens) for tokens in sentences])
        ends = np.repeat(lengths.cumsum(), lengths)
        places = np.arange(len(rows))
        first = np.maximum(places - self._window, ends - np.repeat(lengths, lengths))
        last = np.minimum(places + self._window + 1, ends)

        def around(values: Array) -> Array:
            so_far = np.concatenate([np.zeros_like(values[:1]), values.cumsum(axis=0)])
            return np.asarray(so_far[last] - so_far[first] - values)

        counts = around(rows.any(axis=1).astype(int))[:, None]
        return np.asarray(around(rows) * (counts > 0) / np.maximum(counts, 1))


class HubEncoder:
    """An occurrence is the mean of its word pieces in a Hugging Face model's last layer."""

    def __init__(self, name: str) -> None:
        try:
            import torch
            from transformers import AutoModel, AutoTokenizer
        except ImportError as fault:
            raise MissingExtraError(
                "This encoder needs torch and transformers, from the extra cpmsem[encoder]. "
                'In a clone of cpmsem, run: pip install ".[encoder]"'
            ) from fault
        try:
            # Byte-level tokenizers know a word by the space before it.
            self._tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
            model = AutoModel.from_pretrained(name, use_safetensors=True)
        except (OSError, ValueError) as fault:
            cause = str(fault).strip().partition("\n")[0]
            raise LexiconError(
                f"Cannot load the encoder {name} ({cause}). Check the name and the connection, "
                'or give "hf:" and the path of a copy.'
            ) from fault
        self._tokenizer.pad_token = self._tokenizer.pad_token or self._tokenizer.eos_token
        self._tokenizer.padding_side = "right"
        model = model.get_encoder() if model.config.is_encoder_decoder else model
        self._model: Any = model.eval().to("cuda" if torch.cuda.is_available() else "cpu")

    def __call__(self, sentences: Sequence[Tokens]) -> Array:
        # Sentences of like length are encoded together, so that little is padding.
        order = sorted(range(len(sentences)), key=lambda number: len(sentences[number]))
        found: dict[int, Array] = {}
        for start in range(0, len(order), _SENTENCES_AT_ONCE):
            some = order[start : start + _SENTENCES_AT_ONCE]
            found.update(zip(some, self._encode([list(sentences[i]) for i in some]), strict=True))
        return np.concatenate([found[number] for number in range(len(sentences))])

    def _encode(self, sentences: list[list[str]]) -> list[Array]:
        import torch

        # A sentence that is too long for the model goes on in a further row, so no word is lost.
        batch = self._tokenizer(
            sentences,
            is_split_into_words=True,
            padding=True,
            truncation=True,
            max_length=min(_MAX_PIECES, self._tokenizer.model_max_length),
            return_overflowing_tokens=True,
            return_tensors="pt",
        )
        owners = batch.pop("overflow_to_sample_mapping").tolist()
        with torch.inference_mode():
            layer = self._model(**batch.to(self._model.device)).last_hidden_state
        states = layer.float().cpu().numpy()
        sums = [np.zeros((len(tokens), states.shape[-1])) for tokens in sentences]
        pieces = [np.zeros((len(tokens), 1)) for tokens in sentences]
        for row, owner in enumerate(owners):
            for state, token in zip(states[row], batch.word_ids(row), strict=True):
                if token is not None:
                    sums[owner][token] += state
                    pieces[owner][token] += 1
        return [total / np.maximum(count, 1) for total, count in zip(sums, pieces, strict=True)]
