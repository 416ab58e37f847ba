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


def _meanings(spellings: Mapping[str, str]) -> dict[str, str]:
    return {"": ""} | {each: meant for meant, some in spellings.items() for each in some.split()}


_LABELS, _PARTS_OF_SPEECH = _meanings(_LABEL_SPELLINGS), _meanings(_POS_SPELLINGS)


def folded(name: str) -> str:
    """A name without its capitals, or the spaces, hyphens and underscores within it.

    >>> folded("Sentence_A"), folded("non-entailment"), folded("-1")
    ('sentencea', 'nonentailment', '-1')
    """
    return re.sub(r"(?<=.)[\s_-]", "", name.strip().lower())


def label_meanings(own: Mapping[str, str] | None) -> dict[str, str]:
    """Each folded spelling with its label, or "" for none. A user's ``own`` come first."""
    meanings = dict(_LABELS)
    for written, meant in (own or {}).items():
        if folded(str(meant)) not in _LABELS:
            choices = ", ".join(filter(None, _LABEL_SPELLINGS))
            raise UsageError(f"{meant!r} is not a label: choose {choices}, or nothing.")
        meanings[folded(str(written))] = _LABELS[folded(str(meant))]
    return meanings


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
