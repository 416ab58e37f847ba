"""Finding the columns of a file of pairs, be it a table or JSON Lines."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from cpmsem.delimited import Row, read_lines, read_table
from cpmsem.errors import DataError, UsageError
from cpmsem.experiments.labels import folded
from cpmsem.files import PathLike

# The names under which each column is published, folded. An earlier one is preferred.
_NAMES = {
    "premise": "premise sentence1 sentencea word1 text1 texta hyponym text",
    "hypothesis": "hypothesis sentence2 sentenceb word2 text2 textb hypernym",
    "label": "goldlabel gold entailmentjudgment entailmentlabel label entailment entails",
    "score": "goldscore score avgscore",
    "pos": "pos partofspeech",
    "id": "pairid id",
}
_HEADERLESS = {"premise": 0, "hypothesis": 1, "label": 2}
NAME_THE_COLUMNS = (
    "Call the columns premise, hypothesis and label, or say what they are called, as in "
    "--columns premise=A,hypothesis=B"
)


class Record(NamedTuple):
    """A row's cells by column, and why it cannot be a pair, if it cannot."""

    line: int
    cells: dict[str, str]
    fault: str = ""


class Records(NamedTuple):
    """The columns that a file names, none if it has no header, and an iterator over its rows."""

    named: frozenset[str]
    rows: Iterator[Record]


class _Columns:
    """Matches the names in a file with the columns that they stand for."""

    def __init__(self, path: PathLike, given: Mapping[str, str]) -> None:
        if wrong := set(given) - set(_NAMES):
            raise UsageError(f"{min(wrong)!r} is not a column: choose {', '.join(_NAMES)}.")
        self.path, self.given = path, given
        taken = {folded(name) for name in given.values()}
        self.names = {
            column: [folded(given[column])]
            if column in given
            else [name for name in names.split() if name not in taken]
            for column, names in _NAMES.items()
        }

    def is_header(self, cells: Sequence[str]) -> bool:
        present = set(map(folded, cells))
        return all(present.intersection(self.names[side]) for side in ("premise", "hypothesis"))

    def places(self, header: Row) -> dict[str, int]:
        where, present = f"{self.path}, line {header.line}", [*map(folded, header.cells)]
        places = {}
        for column, names in self.names.items():
            name = next((name for name in names if name and name in present), None)
            if name is None and self.given.get(column):
                raise DataError(f'{where}: no column is called "{self.given[column]}".')
            if name is not None:
                places[column] = present.index(name)
                if present.count(name) > 1:
                    twice = header.cells[places[column]]
                    raise DataError(f'{where}: two columns are called "{twice}". Rename one.')
        if not self.is_header(header.cells):
            raise DataError(f"{where}: there is no premise or no hypothesis. {NAME_THE_COLUMNS}.")
        return places


def read_records(path: PathLike, columns: Mapping[str, str]) -> Records:
    """Open a file once, so that it may be a pipe. ``columns`` gives names other than the usual."""
    lines, finder = read_lines(path), _Columns(path, columns)
    start, first = next(((at, x) for at, x in enumerate(lines, 1) if x.strip()), (1, ""))
    if first.lstrip().startswith("{") or (first and Path(path).suffix == ".jsonl"):
        return _json_records(enumerate(chain([first], lines), start), finder)
    if "".join(first.split())[:2] in ("[", "[{", "[[", '["'):
        raise DataError(f"{path}, line {start}: this is a JSON list. Write one object a line.")
    lines = chain(("\n" for _ in range(1, start)), [first], lines)
    header, rows = read_table(path, finder.is_header, lines=lines)
    rows = (row for row in rows if len(row.cells) > 1 or not row.cells[0].startswith("#"))
    if header is not None:
        places = finder.places(header)
        return Records(frozenset(places), (_record(row, places, len(header.cells)) for row in rows))
    if columns:
        wanted = " and ".join(columns.get(side, side) for side in ("premise", "hypothesis"))
        raise DataError(f"{path}: none of the first lines is a header with {wanted}.")
    return Records(frozenset(), _headerless(rows, finder))


def _headerless(rows: Iterator[Row], finder: _Columns) -> Iterator[Record]:
    # A first row with one of these is a header that lacks the other side, and no pair.
    names = {*finder.names["premise"], *finder.names["hypothesis"]}
    for count, row in enumerate(rows):
        if not count and (len(row.cells) > len(_HEADERLESS) or names & {*map(folded, row.cells)}):
            raise DataError(
                f"{finder.path}, line {row.line}: nothing says which of these {len(row.cells)} "
                f"columns are the two sentences. {NAME_THE_COLUMNS}."
            )
        yield _record(row, _HEADERLESS, len(_HEADERLESS))


def _record(row: Row, places: Mapping[str, int], width: int) -> Record:
    cells = {column: row.cells[at] for column, at in places.items() if at < len(row.cells)}
    if len(row.cells) <= width:
        return Record(row.line, cells)
    fault = (
        f"the row has {len(row.cells)} cells, not {width}: put quotes round a sentence that holds "
        "the delimiter."
    )
    return Record(row.line, cells, fault)


def _json_records(lines: Iterable[tuple[int, str]], finder: _Columns) -> Records:
    filled = ((number, line) for number, line in lines if line.strip())
    number, line = next(filled)
    try:
        keys = tuple(_json_object(line))
    except DataError as error:
        raise DataError(f"{finder.path}, line {number}: {error}") from None
    named = frozenset(finder.places(Row(number, keys)))
    rows = (_json_record(*each, finder) for each in chain([(number, line)], filled))
    return Records(named, rows)


def _json_object(line: str) -> dict[str, object]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "it is too large")
        raise DataError(f"this is not JSON ({reason}). Write one whole object a line.") from None
    if not isinstance(value, dict):
        raise DataError("this is not a JSON object. Write one whole object a line.")
    return value


def _json_record(number: int, line: str, finder: _Columns) -> Record:
    try:
        given = {folded(key): value for key, value in _json_object(line).items()}
    except DataError as error:
        return Record(number, {}, str(error))
    cells: dict[str, str] = {}
    for column, names in finder.names.items():
        value = next((given[name] for name in names if name in given), None)
        if column in ("premise", "hypothesis") and not isinstance(value, str | None):
            return Record(number, cells, f"the {column} is not a string.")
        cells[column] = "" if value is None else str(value).strip()
    return Record(number, cells)
