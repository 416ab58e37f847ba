"""Telling what kind of file holds the pairs, and reading tables and JSON Lines."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat
from pathlib import Path
from typing import NamedTuple

from cpmsem.delimited import JSON_LIST, XML, Row, checked_lines, raw_lines, read_table
from cpmsem.errors import DataError
from cpmsem.experiments import ratings
from cpmsem.experiments.columns import NAME_THE_COLUMNS, Columns, Record
from cpmsem.experiments.labels import Labels, folded
from cpmsem.experiments.xml_pairs import read_xml
from cpmsem.files import PathLike
from cpmsem.lexicon.headers import is_plainly_a_pair

_HEADERLESS = {"premise": 0, "hypothesis": 1, "label": 2}
_LABELS_THAT_NAME_COLUMNS = ("entailment", "entails", "y")
_ROWS_SAMPLED = 40


class Records(NamedTuple):
    """The columns that a file names, none if it has no header, and an iterator over its rows.

    ``pattern`` and ``labels`` are what its format settles: see :class:`PairFile`.
    """

    named: frozenset[str]
    rows: Iterator[Record]
    pattern: str | None = None
    labels: Mapping[str, str] = {}


def read_records(path: PathLike, columns: Mapping[str, str], labels: Labels) -> Records:
    """Open a file once, so that it may be a pipe. ``columns`` gives names other than the usual."""
    raw, finder = raw_lines(path), Columns(path, columns)
    start, first = next(((at, x) for at, x in enumerate(raw, 1) if x.strip()), (1, ""))
    if XML.match(first):
        # XML declares its own encoding, so its parser gets the bytes.
        pieces = (line.encode(errors="surrogateescape") for line in chain([first.lstrip()], raw))
        records, meanings = read_xml(path, pieces, start)
        return Records(frozenset({*_HEADERLESS, "id"}), iter(records), labels=meanings)
    lines = checked_lines(chain(repeat("\n", start - 1), [first], raw), path)
    if JSON_LIST.match(first):
        raise DataError(f"{path}, line {start}: this is a JSON list. Write one object a line.")
    if first.lstrip().startswith("{") or (first and Path(path).suffix == ".jsonl"):
        return _json_records(enumerate(lines, 1), finder)
    return _table_records(lines, finder, labels)


def _table_records(lines: Iterator[str], finder: Columns, labels: Labels) -> Records:
    def is_header(cells: Sequence[str]) -> bool:
        return finder.is_header(cells) or ratings.layout_of(cells) is not None

    header, rows = read_table(finder.path, is_header, lines=lines)
    rows = (row for row in rows if len(row.cells) > 1 or not row.cells[0].startswith("#"))
    if header is None:
        places = finder.numbered()
        if places:
            return Records(frozenset(), (_record(row, places, len(row.cells)) for row in rows))
        return Records(frozenset(), _headerless(rows, finder, labels))
    if not finder.is_header(header.cells) and (layout := ratings.layout_of(header.cells)):
        means = ratings.mean_ratings(finder.path, layout, header, rows)
        return Records(frozenset(("premise", "hypothesis", "similarity")), means, layout.pattern)
    places, further = finder.places(header), finder.further_premises(header.cells)
    width = len(header.cells)
    return Records(frozenset(places), (_record(row, places, width, further) for row in rows))


def _headerless(rows: Iterator[Row], finder: Columns, labels: Labels) -> Iterator[Record]:
    sample = [*islice(rows, _ROWS_SAMPLED)]
    if sample and _may_be_header([row.cells for row in sample], finder, labels):
        line, cells = sample[0]
        raise DataError(
            f"{finder.path}, line {line}: nothing says which of these {len(cells)} columns are the "
            f'two sentences, or whether "{", ".join(cells)[:60]}" is a header. {NAME_THE_COLUMNS}.'
        )
    # With --columns label= the third column is there, and is not read.
    places = {column: at for column, at in _HEADERLESS.items() if column not in finder.given}
    return (_record(row, places, len(_HEADERLESS)) for row in chain(sample, rows))


def _may_be_header(sample: Sequence[Sequence[str]], finder: Columns, labels: Labels) -> bool:
    first, *below = sample
    sides = {*finder.names["premise"], *finder.names["hypothesis"]}
    if len(first) > len(_HEADERLESS) or not sides.isdisjoint(map(folded, first)):
        return True
    match first:
        case [_, _, label] if label in labels and folded(label) not in _LABELS_THAT_NAME_COLUMNS:
            return False
        case [premise, hypothesis, *_]:
            return not is_plainly_a_pair(premise, hypothesis, below)
    return False


def _record(row: Row, places: Mapping[str, int], width: int, further: Sequence[int] = ()) -> Record:
    cells = {column: row.cells[at] for column, at in places.items() if at < len(row.cells)}
    premises = (cells.pop("premise", ""), *(row.cells[at] for at in further if at < len(row.cells)))
    fault = (
        f"the row has {len(row.cells)} cells, not {width}: put quotes round a sentence that holds "
        "the delimiter."
    )
    return Record(row.line, premises, cells, fault if len(row.cells) > width else "")


def _json_records(lines: Iterable[tuple[int, str]], finder: Columns) -> Records:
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


def _json_record(number: int, line: str, finder: Columns) -> Record:
    try:
        given = {folded(key): value for key, value in _json_object(line).items()}
    except DataError as error:
        return Record(number, (), {}, str(error))
    values = {
        column: next((given[name] for name in names if name in given), None)
        for column, names in finder.names.items()
    }
    first, keys = values.pop("premise"), list(given)
    premises = [*first] if isinstance(first, list) else [first]
    premises += [given[keys[at]] for at in finder.further_premises(keys)]
    if not all(isinstance(each, str | None) for each in premises):
        return Record(number, (), {}, "the premise is not a string or a list of strings.")
    if not isinstance(values["hypothesis"], str | None):
        return Record(number, (), {}, "the hypothesis is not a string.")
    cells = {column: _text(value) for column, value in values.items()}
    return Record(number, tuple(map(_text, premises)), cells)


def _text(value: object) -> str:
    return "" if value is None else str(value).strip()
