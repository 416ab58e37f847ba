"""The file that holds WordNet: a NumPy archive whose arrays are unpacked when first used.

Synsets are numbered by part of speech and offset, and words alphabetically. A ragged table is two
arrays: ``name`` has its rows end to end, and ``name.sizes`` their lengths.
"""

from functools import cache
from pathlib import Path

import numpy as np

VERSION = 1
DATA = Path(__file__).with_name("data")


def _array(name: str) -> np.ndarray:
    with np.load(DATA / "wordnet.npz", allow_pickle=False) as archive:
        stored = archive[name]
    return stored.astype(stored.dtype.name)  # in this machine's byte order, as memoryview needs


@cache
def column(name: str) -> memoryview:
    """An array of integers. A memoryview is indexed several times faster than an ndarray."""
    return _array(name).data


@cache
def lines(name: str) -> list[str]:
    """An array of text."""
    return _array(name).tobytes().decode("ascii").split("\n")


@cache
def _starts(name: str) -> memoryview:
    return np.insert(np.cumsum(_array(f"{name}.sizes"), dtype=np.int32), 0, 0).data


def row(name: str, number: int, beside: str | None = None) -> tuple[int, ...]:
    """A row of a ragged table, or the same span of the array ``beside`` that runs along it."""
    starts = _starts(name)
    return tuple(column(beside or name)[starts[number] : starts[number + 1]])
