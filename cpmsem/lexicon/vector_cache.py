"""A vector file is read once into a cache file, which is memory-mapped afterwards.

A cache file holds the matrix in single precision, the four arrays of a WordIndex, and a footer with
their checksum and sizes. Its name is a hash of the source's path, then one of the source's size and
dates. It is moved into place only when whole, so neither an interruption nor a second process can
spoil it.
"""

import os
import struct
import time
import zlib
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import numpy as np
from platformdirs import user_cache_path

from cpmsem.errors import LexiconError
from cpmsem.files import replacing
from cpmsem.lexicon.vectors import VectorTable, WordIndex

_MAGIC = b"cpmsemV2"
_FOOTER = struct.Struct("<8s5q")
_ABANDONED_AFTER = 3600  # seconds without a write


def cache_folder() -> Path:
    """The folder that CPMSEM_CACHE names, or the platform's cache folder."""
    chosen = os.environ.get("CPMSEM_CACHE")
    return Path(chosen).expanduser() if chosen else user_cache_path("cpmsem", appauthor=False)


class _Contents(NamedTuple):
    words: WordIndex
    matrix: np.ndarray
    checksum: int


class FileVectors(VectorTable):
    """The vectors of a file, or of one member of a zip archive."""

    def __init__(self, path: Path, member: str | None = None) -> None:
        # A link is not followed: its own suffix says how the file is packed.
        self._path, self._member = path.parent.resolve() / path.name, member
        self._cached, contents = _load(self._path, member)
        self._checksum = contents.checksum
        super().__init__(Path(member or path).name, contents.words, contents.matrix)

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        """Another process gets these very vectors, whatever has become of their file."""
        if not self._cached.is_file():
            return VectorTable, (self.name, self.index, self.matrix)
        return _reopen, (self.name, self._cached, self._checksum, self._path, self._member)


def _reopen(name: str, cached: Path, checksum: int, path: Path, member: str | None) -> VectorTable:
    # A worker on another machine has the source, but not this cache.
    contents = _open(cached) or (_load(path, member)[1] if path.is_file() else None)
    if contents is None or contents.checksum != checksum:
        raise LexiconError(f"{path} is missing or has changed since its vectors were loaded.")
    return VectorTable(name, contents.words, contents.matrix)


def _load(path: Path, member: str | None) -> tuple[Path, _Contents]:
    """The source's cache file, which is written if need be, and what it holds."""
    stamp, status = _stamp(path), path.stat()
    # ctime and inode catch an edit that keeps the size and puts the old date back.
    state = _digest(stamp, status.st_ctime_ns, status.st_ino, _MAGIC)
    cached = cache_folder().absolute() / f"{_digest(str(path), member)}-{state}.vectors"
    if (contents := _open(cached)) is not None:
        return cached, contents
    try:
        _write(cached, path, member)
    except OSError as fault:
        raise LexiconError(
            f"Cannot write to the cache folder {cached.parent}: {fault.strerror}. "
            "Set CPMSEM_CACHE to a folder that can be written to."
        ) from fault
    if (contents := _open(cached)) is None or _stamp(path) != stamp:
        raise LexiconError(f"{path} changed while it was being read. Try again.")
    _sweep(cached)
    return cached, contents


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _digest(*facts: object) -> str:
    return blake2b(ascii(facts).encode(), digest_size=8).hexdigest()


def _write(cached: Path, path: Path, member: str | None) -> None:
    from cpmsem.lexicon.vector_formats import read_blocks  # only a first read needs its imports

    cached.parent.mkdir(parents=True, exist_ok=True)
    words: list[str] = []
    checksum = 0
    with replacing(cached) as scratch, scratch.open("wb") as file:
        for block, matrix in read_blocks(path, member):
            words += block
            file.write(numbers := matrix.astype("<f4").tobytes())
            checksum = zlib.crc32(numbers, checksum)
        file.write(bytes(-file.tell() % 8))
        index = WordIndex.of(words)
        file.writelines(array.tobytes() for array in index)
        checksum = zlib.crc32(index.starts.data, zlib.crc32(index.text.data, checksum))
        sizes = len(words), matrix.shape[1], len(index.keys), len(index.text)
        file.write(_FOOTER.pack(_MAGIC, checksum, *sizes))
        file.flush()
        os.fsync(file.fileno())


def _open(cached: Path) -> _Contents | None:
    """The contents of a cache file, or None if it is missing or damaged."""
    try:
        data = np.asarray(np.memmap(cached, np.uint8, "r"))
        footer = data[-_FOOTER.size :].tobytes()
        magic, checksum, count, dim, key_count, text_size = _FOOTER.unpack(footer)
    except (OSError, ValueError, struct.error):
        return None
    floats = 4 * count * dim
    sizes = [floats, -floats % 8, 8 * key_count, 8 * key_count, 8 * (count + 1), text_size]
    if magic != _MAGIC or sum(sizes) + _FOOTER.size != len(data):
        return None
    matrix, _, keys, targets, starts, text, _ = np.split(data, np.cumsum(sizes))
    index = WordIndex(keys.view("<u8"), targets.view("<i8"), starts.view("<i8"), text)
    return _Contents(index, matrix.view("<f4").reshape(count, dim), checksum)


def _sweep(cached: Path) -> None:
    """Remove this source's older cache files, and what killed processes left half written."""
    source = cached.name.partition("-")[0]
    for other in cached.parent.glob(f"{source}-*.vectors"):
        if other != cached:
            with suppress(OSError):
                other.unlink()
    for scratch in cached.parent.glob(f".{source}-*.vectors"):
        with suppress(OSError):
            if time.time() - scratch.stat().st_mtime > _ABANDONED_AFTER:
                scratch.unlink()
