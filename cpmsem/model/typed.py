"""Sentences whose words come with their types."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from cpmsem.errors import LimitError, ParseError, UsageError
from cpmsem.grammar import MAX_TOKENS, Entry, Grammar, Type, Word
from cpmsem.grammar_files.classes import checked_type
from cpmsem.interop.regrouping import imperative, uncrossed_types
from cpmsem.interop.sketch import Sketch, Slot, sketch_of

MAX_TYPED_READINGS = 20


def typed_sketches(grammar: Grammar, pairs: Sequence[tuple[str, str | Type]]) -> list[Sketch]:
    """The best reductions of (word, type) pairs. The words are not yet looked up."""
    if len(pairs) > MAX_TOKENS:
        raise LimitError(f"there are {len(pairs)} words; a sentence may have {MAX_TOKENS}.")
    if not pairs:
        raise ParseError("there are no words: give a sentence, a phrase or a word.")
    slots = [_slot(grammar, pair) for pair in pairs]
    given, slots[0] = slots[0], imperative(grammar, slots[0])
    lacks_subject = slots[0] != given
    # Cups alone cannot reduce a crossed composition, such as CCG's "do not run".
    for position in range(1, len(slots)):
        if retyped := uncrossed_types(grammar, *slots[position - 1 : position + 1]):
            slots[position - 1 : position + 1] = retyped
    words = [Word(slot.text, Entry(slot.text, slot.type, ()), "") for slot in slots]
    readings = grammar.chart_of([[(word, 0)] for word in words]).readings()
    distinct = {parse.cups: parse for parse in islice(readings, 10 * MAX_TYPED_READINGS)}
    return [
        replace(sketch_of(parse), lacks_subject=lacks_subject and parse.type[0].base == "p")
        for parse in islice(distinct.values(), MAX_TYPED_READINGS)
    ]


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
