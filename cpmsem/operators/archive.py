"""The file format: an .npz of plain arrays, with a JSON index under the name "cpmsem"."""

import json
import math
import zipfile
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from cpmsem.errors import DataError
from cpmsem.files import PathLike, replacing
from cpmsem.operators import checks
from cpmsem.operators.forms import Dense, Form, LowRank, scalar
from cpmsem.operators.gap import difference_eigenvalues
from cpmsem.operators.measured import Measured
from cpmsem.operators.numerics import Array, dagger, frobenius

FORMAT = "cpmsem operators"
VERSION = 1
INDEX = "cpmsem"


class StoredOperator(NamedTuple):
    """One stored operator: its numbers, or else its blocks."""

    measured: Measured | None
    basis: tuple[str, ...] | None
    blocks: tuple["StoredOperator", ...]


def _describe(record: StoredOperator, arrays: dict[str, Array]) -> dict[str, Any]:
    def stored(array: Array) -> str:
        arrays[key := f"a{len(arrays)}"] = array
        return key

    entry: dict[str, Any] = {"basis": record.basis}
    if record.blocks or record.measured is None:
        return entry | {"blocks": [_describe(block, arrays) for block in record.blocks]}
    measured, form = record.measured, record.measured.form
    entry |= {"size": measured.size, "precision": measured.precision, "floor": measured.floor}
    if not isinstance(form, LowRank):
        return entry | {"matrix": stored(form.matrix)}
    entry |= {"rest": form.rest, "orthonormal": form.orthonormal}
    return entry | {"frame": stored(form.frame), "core": stored(form.core)}


def write_archive(path: PathLike, records: Mapping[str, StoredOperator]) -> None:
    """Write records under their names. A failure leaves any earlier file as it was."""
    arrays: dict[str, Any] = {}
    entries = {name: _describe(record, arrays) for name, record in records.items()}
    index = json.dumps({"format": FORMAT, "version": VERSION, "operators": entries})
    arrays[INDEX] = np.frombuffer(index.encode(), np.uint8)
    try:
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez(file, **arrays)
    except OSError as error:
        raise DataError(f"cannot write {path}: {error.strerror}") from error


def _numbers(array: Array, ndim: int) -> Array:
    """Stored numbers may be results, which can be larger than any that a user may type."""
    if array.dtype not in (np.float64, np.complex128) or array.ndim != ndim:
        raise ValueError("an array has the wrong type or shape")
    if not np.isfinite(array).all():
        raise ValueError("an entry is NaN or infinite")
    return array


def _weight(entry: dict[str, Any], key: str) -> float:
    if not 0 <= entry[key] < math.inf:
        raise ValueError(f"{key} is negative or not finite")
    return float(entry[key])


def _form(entry: dict[str, Any], arrays: Mapping[str, Array]) -> Form:
    if "matrix" in entry:
        matrix = _numbers(arrays[entry["matrix"]], 2)
        if matrix.shape[0] != matrix.shape[1]:
            raise ValueError("a matrix is not square")
        checks.require_dense_fits(len(matrix))
        return Dense(matrix)
    frame = _numbers(arrays[entry["frame"]], 2)
    checks.dimension(len(frame))
    core = arrays[entry["core"]]
    core = _numbers(core, 1 if core.ndim == 1 else 2)
    if set(core.shape) != {frame.shape[1]}:
        raise ValueError("a core does not fit its frame")
    if entry["orthonormal"]:
        checks.eigenpairs(np.ones(len(core)), frame)
    return LowRank(_weight(entry, "rest"), frame, core, bool(entry["orthonormal"]))


def _require_positive(form: Form, size: float, noise: float) -> None:
    inner = form.core if isinstance(form, LowRank) else form.matrix
    values = difference_eigenvalues(scalar(form.dim, 0.0), form)
    slack = max(8 * noise, checks.ACCEPTED_NOISE * size)
    skew = frobenius(inner - dagger(inner))
    if skew > max(slack, checks.ACCEPTED_NOISE * frobenius(inner)) or values.min() < -slack:
        raise ValueError("an operator is not positive")
    if values.max() > size + slack:
        raise ValueError("an operator is larger than the index says")


def _rebuild(entry: dict[str, Any], arrays: Mapping[str, Array]) -> tuple[StoredOperator, int]:
    basis = None if entry["basis"] is None else tuple(entry["basis"])
    if "blocks" in entry:
        blocks, dims = zip(*(_rebuild(block, arrays) for block in entry["blocks"]), strict=True)
        record, dim = StoredOperator(None, basis, blocks), sum(dims)
    else:
        form = _form(entry, arrays)
        size, precision, floor = (_weight(entry, key) for key in ("size", "precision", "floor"))
        _require_positive(form, size, max(floor, precision * size))
        record, dim = StoredOperator(Measured(form, size, precision, floor), basis, ()), form.dim
    if basis is not None and len(basis) != dim:
        raise ValueError("the basis names do not fit their operator")
    return record, dim


def read_archive(path: PathLike) -> dict[str, StoredOperator]:
    """Read and check every record of a file."""
    try:
        with open(path, "rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
            index = json.loads(arrays[INDEX].tobytes()) if INDEX in arrays else {}
            if index.get("format") != FORMAT:
                raise DataError(f"{path} is an archive, but save_operators did not write it")
            if index["version"] > VERSION:
                raise DataError(
                    f"{path} has format version {index['version']}, and this release reads up to "
                    f"{VERSION}: upgrade cpmsem"
                )
            return {name: _rebuild(entry, arrays)[0] for name, entry in index["operators"].items()}
    except DataError:
        raise
    except OSError as error:
        raise DataError(f"cannot read {path}: {error.strerror or error}") from error
    except (
        zipfile.BadZipFile, zlib.error, EOFError, ValueError, KeyError, TypeError, AttributeError,
        RuntimeError, MemoryError, OverflowError,
    ) as error:  # fmt: skip
        raise DataError(
            f"{path} is cut short, damaged or not a file of operators ({error}): "
            "write it again with save_operators"
        ) from error


def read_single(path: PathLike) -> StoredOperator:
    """Read a file that holds one record."""
    records = read_archive(path)
    if len(records) != 1:
        raise DataError(f"{path} holds {len(records)} operators, not one: use load_operators")
    return next(iter(records.values()))
