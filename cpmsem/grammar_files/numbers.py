"""Numbers as a grammar file writes them: fractions, roots and complex numbers."""

from __future__ import annotations

import cmath
import math
import re
from numbers import Number
from typing import Any

import numpy as np

from cpmsem.errors import GrammarError
from cpmsem.operators import Operator
from cpmsem.operators.numerics import Array

_LONGEST_NUMBER = 100
_DEEPEST_ARRAY = 32
_DECIMAL = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?"
_FACTOR = rf"sqrt\({_DECIMAL}(?:/{_DECIMAL})?\)|√?{_DECIMAL}"
_TERM = re.compile(
    rf"\s*(?P<sign>[+-]?)\s*(?P<top>{_FACTOR})?\s*(?P<early>[ij]?)"
    rf"\s*(?:/\s*(?P<bottom>{_FACTOR}))?\s*(?P<late>[ij]?)\s*"
)


def read_number(given: object) -> complex:
    """A finite number, from a number or from text.

    >>> read_number("1/2 - i/sqrt(4)")
    (0.5-0.5j)
    """
    value = None
    try:
        if isinstance(given, str) and len(given) <= _LONGEST_NUMBER:
            value = _sum_of_terms(given.replace("−", "-"))
        elif isinstance(given, Number) and not isinstance(given, bool):
            value = complex(given)  # type: ignore[call-overload]
    except ZeroDivisionError:
        raise GrammarError(f"{given!r} divides by zero.") from None
    except OverflowError:
        value = math.inf
    if value is None:
        raise GrammarError(
            f'{str(given)[:40]!r} is not a number: write 0.5, "1/2", "1/sqrt(2)" or "1 - 2i".'
        )
    if not cmath.isfinite(value):
        raise GrammarError("a number is NaN or infinite.")
    return value


def read_real(given: object) -> float:
    value = read_number(given)
    if value.imag:
        raise GrammarError(f"{given!r} must be a real number.")
    return value.real


def read_array(given: Any, depth: int = 0) -> Array:
    """An array from nested lists of numbers. An array stays as it is, with its own precision."""
    if isinstance(given, Operator) or getattr(given, "dtype", np.dtype(object)).kind in "biufc":
        return np.asarray(given)
    if isinstance(given, np.ndarray):
        given = given.tolist()
    if not isinstance(given, list | tuple):
        value = read_number(given)
        return np.array(value if value.imag else value.real)
    if depth == _DEEPEST_ARRAY:
        raise GrammarError(f"lists of numbers nest at most {_DEEPEST_ARRAY} deep.")
    rows = [read_array(row, depth + 1) for row in given]
    if len({row.shape for row in rows}) > 1:
        raise GrammarError("its rows are not all of one length.")
    return np.array(rows)


def _sum_of_terms(text: str) -> complex | None:
    terms: list[complex] = []
    position = 0
    while position < len(text) or not terms:
        term = _TERM.match(text, position)
        if not term or not (term["top"] or term["early"]) or (term["early"] and term["late"]):
            return None
        value = _factor(term["top"] or "1") / _factor(term["bottom"] or "1")
        imaginary = term["early"] or term["late"]
        # Only an imaginary part may follow, so that "1 1/2" and "1-2" are refused.
        if terms and not (term["sign"] and imaginary):
            return None
        terms.append((-value if term["sign"] == "-" else value) * (1j if imaginary else 1))
        position = term.end()
    return sum(terms, 0j)


def _factor(text: str) -> float:
    inside = text.removeprefix("√").removeprefix("sqrt(").removesuffix(")")
    top, _, bottom = inside.partition("/")
    value = float(top) / float(bottom or 1)
    return value if inside == text else math.sqrt(value)
