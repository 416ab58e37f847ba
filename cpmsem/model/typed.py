"""Sentences whose words come with their types."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from cpmsem.diagrams import lifted
from cpmsem.errors import LimitError, ParseError, UsageError
from cpmsem.grammar import MAX_TOKENS, Chart, Grammar, Type, Word
from cpmsem.model.classes import checked_type

_lifted = lru_cache(maxsize=1024)(lifted)


def typed_chart(grammar: Grammar, words: Sequence[tuple[str, str | Type]]) -> Chart:
    """The readings of (word, type) pairs."""
    if len(words) > MAX_TOKENS:
        raise LimitError(f"there are {len(words)} words; a sentence may have {MAX_TOKENS}.")
    if not words:
        raise ParseError("there are no words: give a sentence, a phrase or a word.")
    uses = []
    for position, pair in enumerate(words):
        match pair:
            case [str(text), str() | Type() as written] if text.strip():
                type, _ = checked_type(str(written), grammar.atoms)
                uses.append([(typed_word(grammar, text.strip(), type, position == 0), 0)])
            case _:
                raise UsageError(
                    f'expected a word and its type, as in ("dogs", "n"), not {pair!r}.'
                )
    return grammar.chart_of(uses)


def typed_word(grammar: Grammar, text: str, type: Type, initial: bool = False) -> Word:
    """The use of a word at a type: the grammar's own, or else its operator lifted to the type."""
    uses = sorted(grammar.uses(text, initial), key=lambda use: use[1] + use[0].entry.cost)
    words = [word for word, _ in uses]
    if not words:
        raise ParseError(f'"{text}" is not a word of the grammar {grammar.name}.')
    for word in words:
        if word.type.plain == type.plain:
            return word
    if grammar.vocabulary is None:
        content = [word for word in words if len(word.type) == 1]
    else:
        content = [word for word in words if word.pos == _part_of_speech(type)]
    if not content:
        known = ", ".join(dict.fromkeys(str(word.type.plain) for word in words))
        raise ParseError(f'"{text}" has no meaning at the type {type}; its types are {known}.')
    return content[0]._replace(entry=_lifted(type.plain))


def _part_of_speech(type: Type) -> str:
    result = next((simple.base for simple in type if simple.z == 0), "")
    modifies = any(simple.is_input and simple.base == result for simple in type)
    if result == "n":
        return "a" if modifies else "n"
    return "r" if modifies else "v"
