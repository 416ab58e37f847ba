"""Checks of the plain arguments that users pass: counts and lists."""

from collections.abc import Iterable
from numbers import Integral

from cpmsem.errors import UsageError


def check_count(name: str, value: object, least: int = 1) -> int:
    """A whole number, ``least`` or more."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise UsageError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def check_collection(given: object, expected: str) -> None:
    """Refuse one text, or anything else that is no collection. ``expected`` says what is wanted."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise UsageError(f"{expected}, not {type(given).__name__}.")
