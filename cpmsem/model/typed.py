"""Sentences whose words come with their types."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice

from cpmsem.errors import LimitError, ParseError, UsageError
from cpmsem.grammar import MAX_TOKENS, Entry, Grammar, Type, Word
from cpmsem.interop.regrouping import uncrossed_types
from cpmsem.interop.sketch import Sketch, Slot, sketch_of
from cpmsem.model.classes import checked_type

MAX_TYPED_READINGS = 20


def typed_sketches(grammar: Grammar, pairs: Sequence[tuple[str, str | Type]]) -> list[Sketch]:
    """The best reductions of (word, type) pairs. The words are not yet looked up."""
    if len(pairs) > MAX_TOKENS:
        raise LimitError(f"there are {len(pairs)} words; a sentence may have {MAX_TOKENS}.")
    if not pairs:
        raise ParseError("there are no words: give a sentence, a phrase or a word.")
    slots = [_slot(grammar, pair) for pair in pairs]
    # Cups alone cannot reduce a crossed composition, such as CCG's "do not run".
    for position in range(1, len(slots)):
        if retyped := uncrossed_types(grammar, *slots[position - 1 : position + 1]):
            slots[position - 1 : position + 1] = retyped
    words = [Word(slot.text, Entry(slot.text, slot.type, ()), "") for slot in slots]
    readings = grammar.chart_of([[(word, 0)] for word in words]).readings()
    distinct = {parse.cups: parse for parse in islice(readings, 10 * MAX_TYPED_READINGS)}
    return [sketch_of(parse) for parse in islice(distinct.values(), MAX_TYPED_READINGS)]


def _slot(grammar: Grammar, pair: object) -> Slot:
    match pair:
        case [str(text), str() | Type() as written] if text.strip():
            type, _ = checked_type(str(written), grammar.atoms)
            return Slot(text.strip(), type.plain, ())
    raise UsageError(f'expected a word and its type, as in ("dogs", "n"), not {pair!r:.80}.')


def checked_dims(type: Type, dims: Mapping[str, int]) -> tuple[int, ...]:
    """The dimension of each wire of a type."""
    checked_type(str(type.plain), dims)
    return tuple(dims[simple.base] for simple in type)


from functools import lru_cache
from cpmsem.diagrams import lifted
from cpmsem.grammar import Chart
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
