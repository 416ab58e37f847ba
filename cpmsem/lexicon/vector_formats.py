"""Reading GloVe, word2vec and fastText files, plain or compressed."""

import io
import itertools
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import IO, Any

import numpy as np

from cpmsem.delimited import NOT_TEXT
from cpmsem.errors import LexiconError
from cpmsem.progress import progress

Block = tuple[list[str], np.ndarray]
"""Some words, and their vectors in single precision."""

_BLOCK = 2048
_LONGEST_LINE = 1 << 20
_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(\d{1,12})[ \t]+(\d{1,5})[ \t]*(?:\r\n?|\n)")
_TEXT_RECORD = re.compile(rb"\s*\S+(?:[ \t]+[-+.\deE]+)+[ \t]*[\r\n]")
_NEVER_IN_TEXT = re.compile(rb"[\x00-\x08\xc0\xc1\xf8-\xff]")
# word2vec cuts long words at a byte count, so a word may end in part of a character.
_SPOILT_WORD = re.compile("[\0\n]|[\udc80-\udcff][^ \udc80-\udcff]")
_CUT_WORD = re.compile("[^\udc80-\udcff]+[\udcc2-\udcf4][\udc80-\udcbf]{0,2}")
_SHORTEST_CUT = 48  # bytes
_REST_OF_PHRASE = re.compile(rb"[\w'.-]+ ")
_FIELD = re.compile(r"[^ \t\r\n]+")  # Other white space can be part of a word.
_CUT_SHORT = "If the file was cut short, fetch it again."
# Imported when they are needed, as a Python may be built without the last two.
_UNPACKERS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}


def read_blocks(path: Path, member: str | None) -> Iterator[Block]:
    """The vectors of a file, or of one member of a zip archive."""
    name = f"{path}/{member}" if member else str(path)
    packing = _UNPACKERS.get(Path(name).suffix.lower())
    unpacker = import_module(packing) if packing else None
    damaged = getattr(unpacker, "LZMAError", zlib.error)
    try:
        with ExitStack() as stack:
            raw = stack.enter_context(path.open("rb"))
            stream: Any = raw
            size = path.stat().st_size
            if member:
                archive = stack.enter_context(zipfile.ZipFile(raw))
                stream, size = archive.open(member), archive.getinfo(member).file_size
            position = stream.tell
            if unpacker:
                stream = stack.enter_context(unpacker.open(stream))
            bar = stack.enter_context(
                progress(f"Reading {Path(name).name}", size, unit="B", unit_scale=True)
            )
            for block in _blocks(stream, name, size if stream is raw else None):
                bar.update(position() - bar.n)
                yield block
    except (OSError, EOFError, RuntimeError, damaged, zlib.error, zipfile.BadZipFile) as fault:
        cause = getattr(fault, "strerror", None) or f"{fault}. {_CUT_SHORT[:-1]}"
        raise LexiconError(f"Cannot read {name}: {cause}.") from fault


def _blocks(stream: IO[bytes], name: str, size: int | None) -> Iterator[Block]:
    """``size`` is given for a plain file, whose end can be checked before the long read."""
    start = stream.read(1 << 16)
    header = _HEADER.match(start)
    count, dim = (int(header[1]), int(header[2])) if header else (None, None)
    if dim == 0:
        raise LexiconError(f"{name}, line 1: the header says that the vectors have no numbers.")
    tail = b""
    if size is not None:
        stream.seek(max(size - (1 << 16), 0))
        tail = stream.read()
    if header and count and dim and _is_binary(start[header.end() :], dim):
        if size is not None and size < count * (4 * dim + 2):
            raise LexiconError(f"{name} is too short for its {count} words. {_CUT_SHORT}")
        stream.seek(header.end())
        blocks = _binary(stream, name, dim)
    else:
        stream.seek(0)
        blocks = _text(stream, name, dim, tail)
    seen, last = 0, list[str]()
    for block in blocks:
        seen, last = seen + len(block[0]), block[0][-1:] or last
        yield block
    if count is not None and seen < count:
        raise LexiconError(f"{name} has {seen} words, but its header says {count}. {_CUT_SHORT}")
    # GloVe's trainer ends with <unk>, which its header does not count.
    if count is not None and seen - (last == ["<unk>"]) > count:
        raise LexiconError(
            f"{name} has {seen} words, but its header says {count}. If words were added, correct "
            "the header."
        )
    if not seen:
        raise LexiconError(f"{name} has no word vectors in it.")


def _is_binary(records: bytes, dim: int) -> bool:
    """Told by content, as gensim writes either format under any name."""
    first = _TEXT_RECORD.match(records)
    return not (first and len(first[0].split()) > dim) and bool(_NEVER_IN_TEXT.search(records))


def _binary(stream: IO[bytes], name: str, dim: int) -> Iterator[Block]:
    """word2vec's records: a word, a space, little-endian floats, and perhaps a newline."""
    pending, previous, seen = b"", b"", 0
    while len(pending) < _LONGEST_LINE and (more := stream.read(1 << 22)):
        data, at = pending + more, 0
        words, numbers = [], []
        while (space := data.find(b" ", at)) >= 0 and (end := space + 1 + 4 * dim) <= len(data):
            words.append(data[at:space].lstrip(b"\n").decode(errors="surrogateescape"))
            numbers.append(data[space + 1 : end])
            at = end
        if spoilt := _SPOILT_WORD.search(" ".join(words)):
            row = spoilt.string.count(" ", 0, spoilt.start())
            # A word with a space in it spills into its numbers, and they into the next word.
            if _REST_OF_PHRASE.match(numbers[row - 1] if row else previous):
                raise LexiconError(
                    f"{name}: word {seen + row + 1} is spoilt, as the word before it has a space, "
                    "which the binary format cannot hold. Save the vectors as text."
                )
            raise _not_utf8(f"{name}, word {seen + row + 1}", words[row])
        pending, previous, seen = data[at:], b"".join(numbers[-1:]), seen + len(words)
        matrix = np.frombuffer(b"".join(numbers), "<f4").reshape(-1, dim)
        finite = np.isfinite(matrix).all(axis=1)
        if not finite.all():
            word = words[int(finite.argmin())]
            raise LexiconError(f'{name}: the vector of "{word[:40]}" has NaN or infinity.')
        yield words, matrix
    if pending.strip():
        raise LexiconError(f"{name} ends in the middle of word {seen + 1}. {_CUT_SHORT}")


def _text(stream: IO[bytes], name: str, dim: int | None, tail: bytes) -> Iterator[Block]:
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape")
    try:
        numbered = enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1)
        lines = ((number, line) for number, line in numbered if not line.isspace())
        if dim is not None:
            next(lines)
        while block := _take(lines):
            dim = dim or _dimension(block, name)
            yield _parse_quickly(block, dim) or _parse_slowly(block, dim, name)
            if len(block) == _BLOCK and len(last := tail.rstrip().splitlines()) > 1:
                _parse_line(last[-1].decode(errors="replace"), dim, f"{name}, last line")
                tail = b""
    finally:
        if not text.closed:
            text.detach()


def _take(lines: Iterator[tuple[int, str]]) -> list[tuple[int, str]]:
    """The next block of lines, cut short if they are very long."""
    block, size = [], 0
    for numbered in itertools.islice(lines, _BLOCK):
        block.append(numbered)
        size += len(numbered[1])
        if size > 32 * _LONGEST_LINE:
            break
    return block


def _is_number(field: str) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


def _not_utf8(place: str, word: str) -> LexiconError:
    shown = word.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return LexiconError(
        f'{place}: the word "{shown[:60]}" is not UTF-8. Correct or remove that word, or if the '
        "whole file is in another encoding, convert it to UTF-8."
    )


def _fields(line: str, place: str) -> list[str]:
    fields = _FIELD.findall(line)
    if not NOT_TEXT.search(line):
        return fields
    if "\0" in line or not _is_number(fields[-1]):
        raise LexiconError(
            f"{place}: this is neither UTF-8 text nor word2vec's binary format. Save text as "
            "UTF-8; end a compressed file's name in .gz, .bz2, .xz or .zip; for fastText, use the "
            ".vec file."
        )
    for word in filter(NOT_TEXT.search, fields):
        is_long = len(word.encode(errors="surrogateescape")) >= _SHORTEST_CUT
        if not (is_long and _CUT_WORD.fullmatch(word)):
            raise _not_utf8(place, word)
    return fields


def _dimension(block: list[tuple[int, str]], name: str) -> int:
    # A line that starts with a space may be that of the empty word.
    number, line = min(block, key=lambda numbered: numbered[1][0] in " \t")
    place = f"{name}, line {number}"
    numbers = list(itertools.takewhile(_is_number, _fields(line, place)[:0:-1]))
    if not numbers:
        raise LexiconError(
            f'{place}: expected a word and its numbers, parted by spaces, as in "dog 0.1 -0.2", '
            f'but found "{line.strip()[:40]}".'
        )
    return len(numbers)


def _parse_quickly(block: list[tuple[int, str]], dim: int) -> Block | None:
    """Parse in C, where each word ends at the first space and all is well."""
    words, _, numbers = zip(*[line.partition(" ") for _, line in block], strict=True)
    joined = "".join(words)
    if not all(words) or not numbers[0].strip() or "\t" in joined or NOT_TEXT.search(joined):
        return None
    try:
        matrix = np.loadtxt(numbers, np.float32, comments=None, ndmin=2)
    except ValueError:
        return None
    sound = matrix.shape == (len(words), dim) and np.isfinite(matrix).all()
    return (list(words), matrix) if sound else None


def _parse_slowly(block: list[tuple[int, str]], dim: int, name: str) -> Block:
    parsed = [_parse_line(line, dim, f"{name}, line {number}") for number, line in block]
    return [word for word, _ in parsed], np.array([row for _, row in parsed], np.float32)


def _parse_line(line: str, dim: int, place: str) -> tuple[str, np.ndarray]:
    """The last ``dim`` fields are the vector: GloVe's 840B file has words with spaces in them."""
    fields = _fields(line, place)
    word, numbers = fields[:-dim], fields[-dim:]
    is_empty_word = line[0] in " \t" and len(numbers) == dim and _is_number(numbers[0])
    if not (word or is_empty_word) or (len(word) > 1 and _is_number(word[-1])):
        raise LexiconError(
            f"{place}: expected a word and {dim} numbers, as in the first line, but found "
            f"{len(fields) - 1} fields after the first. {_CUT_SHORT}"
        )
    try:
        vector = np.array(numbers, np.float64)
    except ValueError:
        wrong = next(field for field in numbers if not _is_number(field))
        raise LexiconError(f'{place}: "{wrong[:40]}" is not a number such as -0.25.') from None
    if not np.abs(vector).max() <= np.finfo(np.float32).max:
        raise LexiconError(f'{place}: the vector of "{" ".join(word)[:40]}" has NaN or infinity.')
    return " ".join(word), vector
