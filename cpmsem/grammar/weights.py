"""Files of fitted weights: sparse tables of small integers, with named rows and columns."""

from __future__ import annotations

import io
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from cpmsem.errors import GrammarError

# A use that is e times less likely costs 6 more, and a weight is a number of half costs.
COST_PER_NAT = 6
STEPS_PER_COST = 2
_MOST_CELLS = 1 << 27


class Matrix(NamedTuple):
    """Weights by name. Row 0 and column 0 have the empty name, and hold zeros."""

    rows: list[str]
    columns: list[str]
    values: NDArray[np.int8]


EMPTY = Matrix([""], ["", ""], np.zeros((1, 2), np.int8))


def write_weights(matrices: Mapping[str, Matrix], names: Mapping[str, Sequence[str]]) -> bytes:
    """The contents of an ``.npz`` file with these matrices and lists of names."""
    arrays: dict[str, Any] = {key: _joined(items) for key, items in names.items()}
    for key, (rows, columns, values) in matrices.items():
        cells = np.flatnonzero(values)
        arrays |= {
            f"{key}.rows": _joined(rows),
            f"{key}.columns": _joined(columns),
            f"{key}.skips": np.diff(cells, prepend=0).astype(np.uint32),
            f"{key}.values": values.ravel()[cells],
        }
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()


def read_weights(
    contents: bytes, matrices: Iterable[str], names: Iterable[str]
) -> tuple[list[Matrix], list[list[str]]]:
    """What :func:`write_weights` wrote. No contents stand for no weights."""
    if not contents:
        return [EMPTY for _ in matrices], [[] for _ in names]
    try:
        with np.load(io.BytesIO(contents)) as file:
            return [_matrix(file, key) for key in matrices], [_split(file[key]) for key in names]
    except (BadZipFile, EOFError, LookupError, OSError, TypeError, ValueError, zlib.error):
        raise GrammarError("it is not a file of weights of this kind, or it is damaged.") from None


def _matrix(file: Any, key: str) -> Matrix:
    rows, columns = _split(file[f"{key}.rows"]), _split(file[f"{key}.columns"])
    if len(rows) * len(columns) > _MOST_CELLS:
        raise ValueError
    values = np.zeros((len(rows), len(columns)), np.int8)
    values.ravel()[np.cumsum(file[f"{key}.skips"])] = file[f"{key}.values"]
    return Matrix(rows, columns, values)


def _joined(names: Sequence[str]) -> NDArray[np.uint8]:
    return np.frombuffer("".join(f"{name}\n" for name in names).encode(), np.uint8)


def _split(joined: NDArray[np.uint8]) -> list[str]:
    return joined.tobytes().decode().split("\n")[:-1]


def numbered(names: Iterable[Any]) -> dict[Any, int]:
    """The position of each name."""
    return {name: number for number, name in enumerate(names)}
