"""What the labels, grades and parts of speech in a file of pairs mean."""

import re
from collections.abc import Mapping
from math import isfinite

from cpmsem.errors import DataError, UsageError

ENTAILMENT, CONTRADICTION, NEUTRAL = "entailment", "contradiction", "neutral"
# Neutral or a contradiction: a set with two labels does not say which.
NON_ENTAILMENT = "non-entailment"

_LABEL_SPELLINGS = {
    ENTAILMENT: "entailment entails entailed t true y yes 1 1.0",
    NON_ENTAILMENT: "nonentailment notentailment noentailment notentails f false n no 0 0.0",
    CONTRADICTION: "contradiction contradicts",
    NEUTRAL: "neutral unknown",
    # SNLI has a dash where its labellers did not agree.
    "": "- na n/a nan null",
}
_POS_SPELLINGS = {"n": "n noun", "v": "v verb", "a": "a adj adjective", "r": "r adv adverb"}
# Beside a third label, each of these could mean neutral as well as contradiction.
_TWO_WAY = frozenset(("f", "false", "n", "no", "0", "0.0"))
# HyperLex's, which stand in a column called "label" beside the scores.
_RELATION = re.compile(r"r?hyp\d+|cohyp|mero|syn|ant|norel")


def _meanings(spellings: Mapping[str, str]) -> dict[str, str]:
    return {"": ""} | {each: meant for meant, some in spellings.items() for each in some.split()}


_LABELS, _PARTS_OF_SPEECH = _meanings(_LABEL_SPELLINGS), _meanings(_POS_SPELLINGS)


def folded(name: str) -> str:
    """A name without its capitals, or the spaces, hyphens and underscores within it.

    >>> folded("Sentence_A"), folded("non-entailment"), folded("-1")
    ('sentencea', 'nonentailment', '-1')
    """
    return re.sub(r"(?<=.)[\s_-]", "", name.strip().lower())


class Labels:
    """Reads the labels of one file, in turn. ``own`` says what some mean, and comes first."""

    def __init__(self, own: Mapping[str, str] | None = None, graded: bool = False) -> None:
        self._own = {folded(str(cell)): _label(meant) for cell, meant in (own or {}).items()}
        # Numbers mean different things in each set, so a user who gives one must give all.
        numbered = any(label and cell[:1].isdigit() for cell, label in self._own.items())
        usual = {
            cell: label for cell, label in _LABELS.items() if not (numbered and cell[:1].isdigit())
        }
        self._meanings, self._graded = usual | self._own, graded
        self._two_way = self._three_way = ""

    def __contains__(self, cell: str) -> bool:
        return folded(cell) in self._meanings

    def read(self, cell: str) -> str:
        """The label that a cell stands for, or "" for none."""
        name = folded(cell)
        label = self._meanings.get(name)
        if label is None:
            if self._graded and _RELATION.fullmatch(name):
                return ""
            raise DataError(_unknown(cell))
        if name in _TWO_WAY and name not in self._own:
            self._two_way = cell
        elif label in (NEUTRAL, CONTRADICTION):
            self._three_way = cell
        if self._two_way and self._three_way:
            raise DataError(
                f'beside "{self._three_way}", the label "{self._two_way}" may mean neutral or '
                f"contradiction. Say which, as in --labels {self._two_way}=neutral."
            )
        return label


def _unknown(cell: str) -> str:
    yes, neither, no = "012" if cell[:1].isdigit() else "ENC"
    return (
        f'"{cell}" is not a known label. Write entailment, contradiction, neutral, T or F; or say '
        f"what each label means, as in --labels {yes}=entailment,{neither}=neutral,"
        f"{no}=contradiction; or ignore the column, with --columns label=."
    )


def _label(meant: object) -> str:
    if folded(str(meant)) not in _LABELS:
        choices = ", ".join(filter(None, _LABEL_SPELLINGS))
        raise UsageError(f"{meant!r} is not a label: choose {choices}, or nothing.")
    return _LABELS[folded(str(meant))]


def part_of_speech(cell: str) -> str:
    if folded(cell) not in _PARTS_OF_SPEECH:
        raise DataError(f'"{cell}" is not a part of speech: write n, v, a or r.')
    return _PARTS_OF_SPEECH[folded(cell)]


def grade(cell: str) -> float | None:
    """A number with a decimal point or a decimal comma, or None for an empty cell."""
    if _LABELS.get(folded(cell)) == "":
        return None
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", cell):
        raise DataError(f'the comma in "{cell}" may mark decimals or thousands: write a point.')
    try:
        if isfinite(value := float(cell.replace(",", "."))):
            return value
    except ValueError:
        pass
    raise DataError(f'the score "{cell}" is not a number.')
