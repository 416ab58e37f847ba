"""A file of pairs, read a row at a time."""

import os
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cpmsem.errors import DataError, UsageError
from cpmsem.experiments.columns import NAME_THE_COLUMNS, Record
from cpmsem.experiments.labels import Labels, grade, part_of_speech
from cpmsem.experiments.phrases import pattern_of, phrase_of, pinned
from cpmsem.experiments.records import Records, read_records
from cpmsem.files import PathLike


class Pair(NamedTuple):
    """A row of a file. ``texts`` are what a model should read; a row with a ``fault`` has none.

    Where a row has several premises, ``premise`` and the first of ``texts`` are lists.
    """

    line: int
    id: str
    premise: str | list[str]
    hypothesis: str
    gold: str = ""
    gold_score: float | None = None
    texts: tuple[str | list[str], str] = ("", "")
    fault: str = ""


class PairFile:
    """CSV, TSV, JSON Lines, RTE or FraCaS XML, KS2016 or GS2011. Iterate once for its pairs.

    ``columns`` maps premise, hypothesis, label, score, similarity, pos or id to the file's name
    for it, and ``labels`` maps the file's labels to ours. ``pattern`` is SV, VO or SVO for rows of
    bare words. ``docs/scoring.md`` lists what needs none of them. The gold score is the file's
    rating of similarity if it has no other gold, or if ``similarity`` asks for that.
    """

    def __init__(
        self,
        path: PathLike,
        *,
        pattern: str | None = None,
        columns: Mapping[str, str] | None = None,
        labels: Mapping[str, str] | None = None,
        similarity: bool = False,
    ) -> None:
        if not isinstance(path, str | os.PathLike):
            raise UsageError(
                f"give the path of a file of pairs, not a {type(path).__name__}. For pairs in "
                "memory, call model.score."
            )
        self.path, self._columns = path, columns or {}
        self._labels = labels or {}
        self.named, self._records, fixed, usual = self._read()
        self._labels = {**usual, **self._labels}
        self.pattern = fixed or pattern_of(pattern, "" if self.named else path)
        self.rates_similarity = "similarity" in self.named and (
            similarity or self.named.isdisjoint(("label", "score"))
        )
        self._graded_by = "similarity" if self.rates_similarity else "score"
        self.is_graded = self._graded_by in self.named

    def __iter__(self) -> Iterator[Pair]:
        return self._pairs(self._records)

    def count(self) -> int | None:
        """Read a second copy through, to meet its faults before any work. A pipe gives None."""
        if not os.path.isfile(self.path):
            return None
        return sum(1 for _ in self._pairs(self._read().rows))

    def _read(self) -> Records:
        return read_records(self.path, self._columns, Labels(self._labels))

    def _pairs(self, records: Iterator[Record]) -> Iterator[Pair]:
        record, labels = None, Labels(self._labels, self.is_graded)
        for count, record in enumerate(records):
            try:
                pair = self._pair(record, labels)
            except DataError as error:
                hint = "" if self.named or count else f" Is it a header? {NAME_THE_COLUMNS}."
                raise DataError(f"{self.path}, line {record.line}: {error}{hint}") from None
            yield pair
        if record is None:
            raise DataError(f"{self.path} has no pairs.")

    def _pair(self, record: Record, labels: Labels) -> Pair:
        cell, premises = record.cells.get, [*filter(None, record.premises)]
        premise = premises if len(premises) > 1 else "".join(premises)
        pair = Pair(record.line, cell("id", ""), premise, cell("hypothesis", ""))
        if record.fault:
            return pair._replace(fault=record.fault)
        pair = pair._replace(
            gold=labels.read(cell("label", "")), gold_score=grade(cell(self._graded_by, ""))
        )
        try:
            return pair._replace(texts=self._texts(pair, cell("pos", "")))
        except DataError as error:
            return pair._replace(fault=str(error))

    def _texts(self, pair: Pair, pos: str) -> tuple[str | list[str], str]:
        premise, hypothesis = pair.premise, pair.hypothesis
        if not (premise and hypothesis):
            raise DataError(f"the row has no {'hypothesis' if premise else 'premise'}.")
        if isinstance(premise, list):
            return [self._text(each, pos) for each in premise], self._text(hypothesis, pos)
        return self._text(premise, pos), self._text(hypothesis, pos)

    def _text(self, cell: str, pos: str) -> str:
        if self.pattern:
            return phrase_of(cell, self.pattern).english
        return pinned(cell, pos) if (pos := part_of_speech(pos)) else cell
