"""The columns of a file of pairs, under the names that data sets give them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cpmsem.delimited import Row
from cpmsem.errors import DataError, UsageError
from cpmsem.experiments.labels import folded
from cpmsem.files import PathLike

# Folded. An earlier name is preferred.
_NAMES = {
    "premise": "premise premises premise1 sentence1 sentencea word1 text1 texta hyponym text",
    "hypothesis": "hypothesis sentence2 sentenceb word2 text2 textb hypernym",
    "label": "goldlabel gold entailmentjudgment entailmentlabel label entailment entails",
    "score": "goldscore score avgscore",
    "similarity": "goldsimilarity similarity relatedness relatednessscore",
    "pos": "pos partofspeech",
    "id": "pairid id",
}
_FURTHER_PREMISE = re.compile(r"premise([2-9]|[1-9]\d)")
NAME_THE_COLUMNS = (
    "Call the columns premise, hypothesis and label, or say what they are called, as in "
    "--columns premise=A,hypothesis=B. With no header, give their numbers: "
    "--columns premise=1,hypothesis=2"
)


class Record(NamedTuple):
    """A row's premises, its other cells by column, and why it cannot be a pair, if it cannot."""

    line: int
    premises: tuple[str, ...]
    cells: dict[str, str]
    fault: str = ""


class Columns:
    """Matches the names in a file with the columns that they stand for."""

    def __init__(self, path: PathLike, given: Mapping[str, str]) -> None:
        if wrong := set(given) - set(_NAMES):
            raise UsageError(f"{min(wrong)!r} is not a column: choose {', '.join(_NAMES)}.")
        self.path, self.given = path, {column: str(name) for column, name in given.items()}
        taken = {folded(name) for name in self.given.values()}
        self.names = {
            column: [folded(self.given[column])]
            if column in given
            else [name for name in names.split() if name not in taken]
            for column, names in _NAMES.items()
        }

    def is_header(self, cells: Sequence[str]) -> bool:
        present = set(map(folded, cells))
        return all(present.intersection(self.names[side]) for side in ("premise", "hypothesis"))

    def places(self, header: Row) -> dict[str, int]:
        """Where each column is, among the header's cells."""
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

    def further_premises(self, names: Sequence[str]) -> list[int]:
        """Where premise2, premise3 and so on are, unless the user has chosen one premise."""
        found = [(_FURTHER_PREMISE.fullmatch(folded(name)), at) for at, name in enumerate(names)]
        numbered = sorted((int(match[1]), at) for match, at in found if match)
        return [] if "premise" in self.given else [at for _, at in numbered]

    def numbered(self) -> dict[str, int]:
        """The places that the user gave by number, for a file with no header."""
        given = {column: name for column, name in self.given.items() if name}
        if not given:
            return {}
        if {"premise", "hypothesis"} <= set(given) and all(map(_is_place, given.values())):
            return {column: int(name) - 1 for column, name in given.items()}
        wanted = " and ".join(given.get(side, side) for side in ("premise", "hypothesis"))
        raise DataError(f"{self.path}: none of the first lines is a header with {wanted}.")


def _is_place(name: str) -> bool:
    return re.fullmatch(r"[1-9]\d{0,3}", name) is not None
