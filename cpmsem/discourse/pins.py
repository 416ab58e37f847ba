"""Pins: a choice of reading, written in brackets after a word, as in ``he[Tom]`` or ``a[wide]``."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from cpmsem.errors import UsageError
from cpmsem.grammar import Grammar, Word, spelling
from cpmsem.grammar.tokens import MAX_CHARACTERS

_PIN = re.compile(r"(?<=\w)\[([^\[\]]{1,60})\]")
_RUN = re.compile(r"\w+")


class Pin(NamedTuple):
    """``value`` is pinned to a ``word``, after ``earlier`` others that are spelt like it."""

    word: str
    earlier: int
    value: str


def without_pins(text: str, grammar: Grammar) -> tuple[str, tuple[Pin, ...]]:
    """The text as the parser should see it, and its pins.

    >>> from cpmsem import english
    >>> without_pins("He said that he[Tom] left", english().grammar)
    ('He said that he left', (Pin(word='he', earlier=1, value='tom'),))
    """
    bracketed = [word for word in text.split() if "[" in word]
    is_listed = any(spelling(word) in grammar.words for word in bracketed)
    if not bracketed or is_listed or len(text) > MAX_CHARACTERS:
        return text, ()
    pins = []
    for pin in _PIN.finditer(text):
        *before, word = _RUN.findall(_PIN.sub("", text[: pin.start()]).lower())
        pins.append(Pin(word, before.count(word), " ".join(pin[1].lower().split())))
    return _PIN.sub("", text), tuple(pins)


def pinned_words(pins: Sequence[Pin], words: Sequence[Word]) -> dict[int, str]:
    """Each pin's value, by the position of its word in a parse."""
    if not pins:
        return {}
    runs = [(i, run) for i, word in enumerate(words) for run in _RUN.findall(word.text.lower())]
    found = {}
    for pin in pins:
        spelt = [position for position, run in runs if run == pin.word]
        if pin.earlier >= len(spelt):
            raise UsageError(f"the pin [{pin.value}] follows a contraction: write it out in full.")
        found[spelt[pin.earlier]] = pin.value
    return found
