"""Reading delimited text as people save it, a row at a time."""

import csv
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from cpmsem.errors import CpmsemError, DataError
from cpmsem.files import PathLike

LONGEST_LINE = 1 << 20
_SAMPLE_LINES = 50
_DELIMITERS = "\t;,"
XML = re.compile(r"\s*<(?:[?!]|[A-Za-z_][\w:.-]*(?:\s|/?>(?![,;\t])))")
JSON_LIST = re.compile(r'\s*\[\s*(?:[\[{"]|$)')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_OPEN_QUOTE = re.compile(r'(?:^|\t)"(?:[^"\t]|"")*(?:\t|$)')
# A NUL, or what stands for a byte that is not UTF-8.
NOT_TEXT = re.compile("[\0\udc80-\udcff]")


class Row(NamedTuple):
    """The line where a row starts, and its cells, stripped, less the empty ones at the end."""

    line: int
    cells: tuple[str, ...]


class TableRows(NamedTuple):
    """A table's header, if it has one, and an iterator over the rows below."""

    header: Row | None
    rows: Iterator[Row]


def read_table(
    path: PathLike,
    is_header: Callable[[tuple[str, ...]], bool],
    error: type[CpmsemError] = DataError,
    lines: Iterator[str] | None = None,
) -> TableRows:
    """Open a UTF-8 file whose cells are parted by tabs, semicolons or commas.

    Spaces will do under a header that is itself parted by spaces. The header is the first row in
    the first 50 lines whose cells satisfy ``is_header``. Only a title may stand above it: lone
    cells, and remarks that start with #. With no header, a title has a blank line below. Blank rows
    and repeats of the header are skipped. Faults raise ``error``, with file and line. Give
    ``lines`` if the file is open already.
    """
    lines = lines or read_lines(path, error)
    sample = list(itertools.islice(lines, _SAMPLE_LINES))
    opening = [line for line in sample if line.strip()][:2]
    _refuse_other_formats("".join(opening), path, error)
    # Each line is split on its own here, so that a quote in a title cannot swallow the header.
    splits = {mark: [_split_alone(line, mark) for line in sample] for mark in _DELIMITERS}
    if _is_spaced(opening, is_header):
        splits = {" ": [tuple(line.split()) for line in sample]}
    header = None
    for mark, split in splits.items():
        above = next((at for at, cells in enumerate(split) if cells and is_header(cells)), None)
        if above is not None:
            delimiter, header, skipped = mark, Row(above + 1, split[above]), above + 1
            _check_title(split[:above], header, path, error)
            break
    else:
        delimiter = max(splits, key=lambda mark: sum(map(_is_row, splits[mark])))
        # Excel may announce the delimiter in a line of its own.
        announced = any(line.startswith("sep=") for line in sample[:1])
        skipped = 1 if announced else _title_length(splits[delimiter])
    tabs = sample[skipped - 1].count("\t") if header else 0
    rows = _rows(itertools.chain(sample[skipped:], lines), delimiter, skipped, tabs, path, error)
    repeat = header.cells if header else None
    return TableRows(header, (row for row in rows if row.cells and row.cells != repeat))


def read_lines(path: PathLike, error: type[CpmsemError] = DataError) -> Iterator[str]:
    """The lines of a UTF-8 file, with their ends."""
    return checked_lines(raw_lines(path, error), path, error)


def raw_lines(path: PathLike, error: type[CpmsemError] = DataError) -> Iterator[str]:
    """A file's lines, long ones in pieces, with surrogates for any bytes that are not UTF-8."""
    try:
        with open(path, encoding="utf-8-sig", errors="surrogateescape", newline="") as file:
            yield from iter(lambda: file.readline(LONGEST_LINE), "")
    except OSError as fault:
        raise error(f"Cannot read {path}: {fault.strerror}.") from fault


def checked_lines(
    lines: Iterable[str], path: PathLike, error: type[CpmsemError] = DataError
) -> Iterator[str]:
    """Those lines, up to one that is too long or is not text."""
    for number, line in enumerate(lines, 1):
        if NOT_TEXT.search(line):
            raise error(f"{path}, line {number}: this is not UTF-8 text. Save it as UTF-8.")
        if len(line) == LONGEST_LINE:
            raise error(f"{path}, line {number}: a line must be under 1 MB long.")
        yield line


def _refuse_other_formats(opening: str, path: PathLike, error: type[CpmsemError]) -> None:
    is_json = JSON_LIST.match(opening) or re.match(r'\s*\{\s*"', opening)
    if is_json or XML.match(opening):
        raise error(f"{path} is {'JSON' if is_json else 'XML'}, not a table. Save it as CSV.")


def _is_spaced(opening: list[str], is_header: Callable[[tuple[str, ...]], bool]) -> bool:
    """Whether a header and a row as wide are parted by spaces, and by nothing else."""
    if len(opening) < 2 or any(mark in "".join(opening) for mark in _DELIMITERS):
        return False
    header, row = (tuple(line.split()) for line in opening)
    return len(header) == len(row) > 1 and is_header(header)


def _tidy(cells: Iterable[str]) -> tuple[str, ...]:
    stripped = [cell.strip() for cell in cells]
    while stripped and not stripped[-1]:
        stripped.pop()
    return tuple(stripped)


def _split_loosely(line: str, delimiter: str) -> tuple[str, ...]:
    """Split at every delimiter, and take the quotes off a cell only if they enclose it."""
    cells = _tidy(line.split(delimiter))
    if '"' not in line:
        return cells
    return _tidy(m[1].replace('""', '"') if (m := _QUOTED.fullmatch(c)) else c for c in cells)


def _split_alone(line: str, delimiter: str) -> tuple[str, ...]:
    try:
        return _tidy(
            next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
        )
    except csv.Error:
        return _split_loosely(line, delimiter)


def _is_row(cells: tuple[str, ...]) -> bool:
    """Whether a line is more than a title or a remark."""
    return sum(map(bool, cells)) > 1 and not cells[0].startswith("#")


def _check_title(
    above: list[tuple[str, ...]], header: Row, path: PathLike, error: type[CpmsemError]
) -> None:
    for number, cells in enumerate(above, 1):
        if _is_row(cells):
            raise error(
                f'{path}, line {header.line}: "{", ".join(header.cells)[:60]}" looks like a '
                f"header, but line {number} above it looks like a row. If that is a title, start "
                "it with #. If it is a row, put a header on the first line."
            )


def _title_length(split: list[tuple[str, ...]]) -> int:
    lone = list(itertools.takewhile(lambda cells: not _is_row(cells), split))
    if len(lone) == len(split):
        return 0
    return max((at + 1 for at, cells in enumerate(lone) if not cells), default=0)


def _rows(
    lines: Iterator[str],
    delimiter: str,
    skipped: int,
    tabs: int,
    path: PathLike,
    error: type[CpmsemError],
) -> Iterator[Row]:
    """``tabs`` is how many the header has, or 0."""
    number = skipped + 1
    for line in lines:
        # Published data sets have tabs, no quoting and stray quotes. So between tabs a quote
        # counts only in a line that is not as wide as the header.
        quoted = _OPEN_QUOTE.search(line) and tabs not in (0, line.count("\t"))
        if delimiter == "\t" and not quoted:
            yield Row(number, _split_loosely(line, delimiter))
            number += 1
            continue
        onward = itertools.chain([line], lines)
        reader = csv.reader(onward, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
        except csv.Error as fault:
            raise error(
                f"{path}, line {number}: {fault}. A cell that opens with a quote must close with "
                "one, and a quote inside it is written twice."
            ) from fault
        yield Row(number, _tidy(cells))
        number += reader.line_num
