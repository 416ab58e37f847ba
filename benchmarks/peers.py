"""The same work in other libraries: DisCoPy, lambeq, and a neural classifier.

A transitive sentence under Mult is rewritten by hand as binary spiders. Each word after the first
is laid between two, so that no array has more than three wires. The spiders are plain boxes, which
both libraries evaluate far faster than their own Spider.
"""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

import numpy as np

from benchmarks.measure import timed


def _contracted(tensor: Any, words: Sequence[np.ndarray]) -> np.ndarray:
    dim = len(words[0])
    wire, delta = tensor.Dim(dim), np.zeros((dim, dim, dim))
    np.fill_diagonal(delta, 1)
    diagram = tensor.Box("word", tensor.Dim(1), wire @ wire, words[0])
    for number, word in enumerate(words[1:]):
        diagram >>= tensor.Box("copy", wire, wire @ wire, delta) @ wire
        diagram >>= wire @ tensor.Box(f"word {number}", wire, wire, word) @ wire
        diagram >>= wire @ tensor.Box("merge", wire @ wire, wire, delta)
    result = diagram.eval()
    return np.asarray(getattr(result, "array", result))


def with_discopy(words: Sequence[np.ndarray]) -> np.ndarray:
    from discopy import tensor

    return _contracted(tensor, words)


def with_lambeq(words: Sequence[np.ndarray]) -> np.ndarray:
    from lambeq.backend import tensor

    return _contracted(tensor, words)


PEERS = {"DisCoPy": with_discopy, **({"lambeq": with_lambeq} if find_spec("lambeq") else {})}


def classified(name: str, pairs: Sequence[tuple[str, str]]) -> tuple[float, list[str]]:
    """A loaded NLI model's time on every core, in batches of like length, and its labels."""
    from transformers import pipeline

    classify = pipeline("text-classification", name, device="cpu", batch_size=16)
    ordered = sorted(pairs, key=lambda pair: len(" ".join(pair)))
    inputs = [{"text": premise, "text_pair": hypothesis} for premise, hypothesis in ordered]
    classify(inputs[:2])
    seconds, answers = timed(classify, inputs)
    labels = {pair: answer["label"].lower() for pair, answer in zip(ordered, answers, strict=True)}
    return seconds, [labels[pair] for pair in pairs]
