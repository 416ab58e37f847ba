"""A transitive sentence under Mult in DisCoPy and lambeq, rewritten by hand as binary spiders.

Each word after the first is laid between two spiders, so that no array has more than three wires.
The spiders are plain boxes, which both libraries evaluate far faster than their own Spider.
"""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

import numpy as np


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
