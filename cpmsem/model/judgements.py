"""The judgements that a grammar file expects, and checking a model against them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, get_args

import numpy as np

from cpmsem.errors import CpmsemError, GrammarError, ParseError
from cpmsem.grammar_files.numbers import read_array, read_real
from cpmsem.grammar_files.tables import TomlTable, checked, within
from cpmsem.semantics import Label

_OF_A_PAIR = ("holds", "label", "strength", "k_max", "k_ba", "k_e")
_OF_A_TEXT = ("grammatical", "trace", "matrix")
_TOLERANCE = 1e-9


class Judgement(NamedTuple):
    """What ``quantity`` should be, for one text or for a premise and a hypothesis."""

    texts: tuple[str, ...]
    quantity: str
    expected: Any
    tolerance: float = _TOLERANCE


class Finding(NamedTuple):
    """What was ``found`` for a judgement: a value, or the error that stood in its way."""

    judgement: Judgement
    found: Any
    passed: bool

    def __str__(self) -> str:
        texts, quantity, expected, _ = self.judgement
        about = " ⊑ ".join(f'"{text}"' for text in texts)
        if self.passed:
            return f"ok    {about}: {quantity} = {_written(expected)}"
        found = _written(self.found)
        return f"FAIL  {about}: {quantity} should be {_written(expected)}, but got {found}"


class Findings(tuple[Finding, ...]):
    """The findings on a file's judgements. It is true, as a condition, when all have passed."""

    def __bool__(self) -> bool:
        return all(finding.passed for finding in self)

    def __repr__(self) -> str:
        passed = sum(finding.passed for finding in self)
        return "\n".join([*map(str, self), f"{passed} of {len(self)} judgements hold"])


class Checkable:
    """Gives a model the ``judgements`` that its grammar file expects."""

    judgements: tuple[Judgement, ...] = ()

    def check(self) -> Findings:
        """A finding on each of the judgements. The result is true when all of them hold."""
        return Findings(_finding(self, judgement) for judgement in self.judgements)


def read_judgements(file: TomlTable) -> tuple[Judgement, ...]:
    """One judgement for each quantity of each ``[[expect]]``."""
    found: list[Judgement] = []
    for number, given in enumerate(file.get("expect", []), 1):
        with within(f"expect {number}"):
            found += _judgements(given)
    return tuple(found)


def _judgements(given: object) -> Iterator[Judgement]:
    alone = isinstance(given, Mapping) and "text" in given
    keys, quantities = (("text",), _OF_A_TEXT) if alone else (("premise", "hypothesis"), _OF_A_PAIR)
    table = TomlTable(given, " ".join((*keys, *quantities, "tolerance")))
    texts = tuple(table.need(key, str) for key in keys)
    tolerance = read_real(table.data.get("tolerance", _TOLERANCE))
    if not any(quantity in table for quantity in quantities):
        raise GrammarError(f"it expects nothing: give one of {', '.join(quantities)}.")
    for quantity in quantities:
        if quantity in table:
            yield Judgement(texts, quantity, _expected(quantity, table.data[quantity]), tolerance)


def _expected(quantity: str, given: Any) -> Any:
    if quantity in ("holds", "grammatical"):
        return checked(quantity, given, bool)
    if quantity == "label":
        if checked(quantity, given, str) not in get_args(Label):
            raise GrammarError(f"a label is one of {', '.join(get_args(Label))}.")
        return given
    return read_array(given) if quantity == "matrix" else read_real(given)


def _finding(model: Any, judgement: Judgement) -> Finding:
    texts, quantity, expected, tolerance = judgement
    found: Any
    try:
        if quantity == "grammatical":
            targets = _targets(model, texts[0])
            if targets and not expected:
                found = f"a reading as {' or '.join(targets)}, which [targets] allows"
                return Finding(judgement, found, False)
            found = bool(targets)
        else:
            subject = model.entails(*texts) if len(texts) == 2 else model(texts[0]).operator
            found = getattr(subject, quantity)
    except CpmsemError as error:
        return Finding(judgement, error, False)
    if isinstance(expected, bool | str):
        return Finding(judgement, found, found == expected)
    close = np.shape(found) == np.shape(expected) and np.all(abs(found - expected) <= tolerance)
    return Finding(judgement, found, bool(close))


def _targets(model: Any, text: str) -> list[str]:
    try:
        return [*model.grammar.chart(text).costs]
    except ParseError:
        return []


def _written(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.10g}" if isinstance(value, float | complex) else str(value)
