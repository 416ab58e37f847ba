"""Reading a student's answer, and saying what is wrong with it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any

import numpy as np

from cpmsem.errors import OperatorError
from cpmsem.operators import Operator

# Answers worked out by hand are given to three decimals.
_TOLERANCE = 6e-4


class Hint(Exception):
    """What is wrong with an answer."""


class Unanswered(Exception):
    """The answer still has the ``...`` that the exercise began with."""


def require(condition: object, hint: str) -> None:
    if not condition:
        raise Hint(hint)


def close(given: Any, wanted: Any) -> bool:
    same_shape = np.shape(given) == np.shape(wanted)
    return same_shape and bool(np.allclose(given, wanted, rtol=0, atol=_TOLERANCE))


def compare(given: Any, wanted: Any, mistakes: Iterable[tuple[Any, str]], otherwise: str) -> None:
    """Pass the right value. For another, give the hint of the mistake that leads to it."""
    if not close(given, wanted):
        raise Hint(next((hint for value, hint in mistakes if close(given, value)), otherwise))


def as_text(answer: object, example: str) -> str:
    require(isinstance(answer, str), f'Give your answer as text in quotes, such as "{example}".')
    return str(answer)


def as_number(answer: Any) -> float:
    require(isinstance(answer, Real), f"This needs one number, not {type(answer).__name__}.")
    return float(answer)


def as_array(answer: Any, shape: tuple[int, ...], name: str = "Your answer") -> np.ndarray:
    what = f"a {'×'.join(map(str, shape))} matrix" if shape[1:] else f"a list of {shape[0]} numbers"
    try:
        array = np.asarray(answer, complex)
    except (TypeError, ValueError):
        raise Hint(f"{name} should be {what}.") from None
    require(array.shape == shape, f"{name} should be {what}, but its shape is {array.shape}.")
    require(np.isfinite(array).all(), f"{name} has an entry that is not a finite number.")
    return array if array.imag.any() else array.real


def as_operators(answer: Any, *names: str) -> list[Operator]:
    """A tuple of 2×2 positive operators, one for each name."""
    fits = isinstance(answer, tuple | list) and len(answer) == len(names)
    require(fits, f"Give the operators together, as ({', '.join(names)}).")
    operators = []
    for each, name in zip(answer, names, strict=True):
        try:
            operators.append(Operator(as_array(each, (2, 2), name)))
        except OperatorError as error:
            raise Hint(f"{name} is refused: {str(error).rstrip('.')}.") from None
    return operators


def call(function: Callable[..., Any], *arguments: np.ndarray) -> Any:
    """Run a student's function on copies, so that it cannot change what it is checked against."""
    require(callable(function), "Pass the function itself, without calling it.")
    try:
        result = function(*(each.copy() for each in arguments))
    except Exception as error:
        raise Hint(f"Your function raised {type(error).__name__}: {error}") from None
    if result is ...:
        raise Unanswered
    require(result is not None, "Your function returned nothing. Does it end with a return?")
    return result
