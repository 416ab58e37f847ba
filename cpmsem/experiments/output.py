"""Writing rows of results: to a file that is whole or absent, or to a data frame."""

import csv
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from cpmsem.errors import DataError, MissingExtraError, UsageError
from cpmsem.files import PathLike, replacing

Rows = Iterable[Mapping[str, Any]]
ROW_FORMATS = {".csv": "csv", ".tsv": "tsv", ".jsonl": "jsonl"}
_STARTS_A_FORMULA = ("=", "+", "-", "@")


def format_of(path: PathLike | None, format: str | None, suffixes: Mapping[str, str]) -> str:
    """The format given, or else the one that the suffix names, or with no suffix the first."""
    formats = list(suffixes.values())
    suffix = Path(path or "").suffix.lower()
    if format is None and suffix and suffix not in suffixes:
        raise UsageError(f"cannot tell a format from {path}: end it in {', '.join(suffixes)}.")
    if format is not None and format not in formats:
        raise UsageError(f"there is no format {format!r}: choose {', '.join(formats)}.")
    return format or suffixes.get(suffix, formats[0])


@contextmanager
def writing(path: PathLike, inputs: Iterable[Any] = ()) -> Iterator[TextIO]:
    """Open a file that takes the place of ``path`` once it is whole, unless that is an input."""
    for source in inputs:
        is_file = isinstance(source, str | os.PathLike) and os.path.isfile(source)
        if is_file and os.path.isfile(path) and os.path.samefile(source, path):
            raise UsageError(f"{path} is an input, and would be overwritten: name another file.")
    try:
        with (
            replacing(path) as scratch,
            open(scratch, "w", encoding="utf-8", errors="backslashreplace", newline="") as file,
        ):
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DataError(f"Cannot write {path}: {error.strerror}.") from error


def write_rows(rows: Rows, file: TextIO, format: str) -> None:
    """Write each row as it comes. The first one's keys are the header."""
    if format == "jsonl":
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        return
    writer = csv.writer(file, delimiter="\t" if format == "tsv" else ",", lineterminator="\n")
    for count, row in enumerate(rows):
        if not count:
            writer.writerow(row)
        writer.writerow(map(_cell, row.values()))


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        value = " ".join(text if text.endswith((".", "!", "?")) else f"{text}." for text in value)
    if not isinstance(value, str):
        return value
    text = " ".join(value.split())
    # The apostrophe keeps a spreadsheet from running the text.
    return f"'{text}" if text.startswith(_STARTS_A_FORMULA) else text


def data_frame(rows: Sequence[Mapping[str, Any]]) -> Any:
    try:
        import pandas
    except ImportError as error:
        raise MissingExtraError("a data frame needs pandas: pip install pandas") from error
    return pandas.DataFrame(rows)
