"""A file of pairs, read a row at a time."""

import os
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cpmsem.errors import DataError, UsageError
from cpmsem.experiments.labels import folded, grade, label_meanings, part_of_speech
from cpmsem.experiments.phrases import pattern_of, phrase_of, pinned
from cpmsem.experiments.records import NAME_THE_COLUMNS, Record, read_records
from cpmsem.files import PathLike


class Pair(NamedTuple):
    """A row of a file. ``texts`` are what a model should read; a row with a ``fault`` has none."""

    line: int
    id: str
    premise: str
    hypothesis: str
    gold: str = ""
    gold_score: float | None = None
    texts: tuple[str, str] = ("", "")
    fault: str = ""


class PairFile:
    """CSV, TSV, JSON Lines or KS2016. Iterate over it once for its pairs.

    ``columns`` maps premise, hypothesis, label, score, pos or id to the file's name for it, and
    ``labels`` maps the file's labels to ours. ``pattern`` is SV, VO or SVO for rows of bare words.
    ``docs/scoring.md`` lists what needs none of them.
    """

    def __init__(
        self,
        path: PathLike,
        *,
        pattern: str | None = None,
        columns: Mapping[str, str] | None = None,
        labels: Mapping[str, str] | None = None,
    ) -> None:
        if not isinstance(path, str | os.PathLike):
            raise UsageError(
                f"give the path of a file of pairs, not a {type(path).__name__}. For pairs in "
                "memory, call model.score."
            )
        self.path, self._columns = path, columns or {}
        self._labels = label_meanings(labels)
        self.named, self._records = read_records(path, self._columns)
        self.pattern = pattern_of(pattern, "" if self.named else path)

    def __iter__(self) -> Iterator[Pair]:
        return self._pairs(self._records)

    def count(self) -> int | None:
        """Read a second copy through, to meet its faults before any work. A pipe gives None."""
        if not os.path.isfile(self.path):
            return None
        return sum(1 for _ in self._pairs(read_records(self.path, self._columns).rows))

    def _pairs(self, records: Iterator[Record]) -> Iterator[Pair]:
        record, relations = None, None
        for record in records:
            if relations is None and (label := record.cells.get("label")) and not record.fault:
                relations = self._is_relation(label)
            if relations:
                record.cells["label"] = ""
            try:
                pair = self._pair(record)
            except DataError as error:
                raise DataError(f"{self.path}, line {record.line}: {error}") from None
            yield pair
        if record is None:
            raise DataError(f"{self.path} has no pairs.")

    def _pair(self, record: Record) -> Pair:
        cell = record.cells.get
        pair = Pair(record.line, cell("id", ""), cell("premise", ""), cell("hypothesis", ""))
        if record.fault:
            return pair._replace(fault=record.fault)
        pair = pair._replace(
            gold=self._gold(cell("label", "")), gold_score=grade(cell("score", ""))
        )
        try:
            return pair._replace(texts=self._texts(pair, cell("pos", "")))
        except DataError as error:
            return pair._replace(fault=str(error))

    def _is_relation(self, label: str) -> bool:
        """Whether the labels are like HyperLex's, names of relations beside the real gold."""
        return "score" in self.named and label[0].isalpha() and folded(label) not in self._labels

    def _gold(self, cell: str) -> str:
        if (label := self._labels.get(folded(cell))) is not None:
            return label
        header = "" if self.named else f" Is this line a header? {NAME_THE_COLUMNS}."
        raise DataError(
            f'"{cell}" is not a known label. Write entailment, contradiction, neutral, T or F, or '
            "say what each label means, as in --labels 0=entailment,1=neutral,2=contradiction."
            + header
        )

    def _texts(self, pair: Pair, pos: str) -> tuple[str, str]:
        first, second = pair.premise, pair.hypothesis
        if not (first and second):
            raise DataError(f"the row has no {'hypothesis' if first else 'premise'}.")
        if self.pattern:
            return phrase_of(first, self.pattern).english, phrase_of(second, self.pattern).english
        if pos := part_of_speech(pos):
            return pinned(first, pos), pinned(second, pos)
        return first, second
