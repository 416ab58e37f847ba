"""Finding what each word of a sketch means at its type."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from heapq import nsmallest
from typing import NamedTuple

from cpmsem.diagrams import fragment, lifted
from cpmsem.errors import ParseError, UsageError
from cpmsem.grammar import Grammar, Type, Word, spelling
from cpmsem.interop.adapters import adapted, fits
from cpmsem.interop.sketch import Sketch, Slot

SILENT = "∅"
_LIFTING_COST = 1000
_KEPT_CHOICES = 200
_WAY_OUT = (
    "The default model takes only what its grammar can vouch for: give the sentence as text, or "
    'choose a published composition, such as composition="mult".'
)

_lifted = lru_cache(maxsize=1024)(lifted)


class Use(NamedTuple):
    """A word at the type of its slot, with the atom that each wire offers or asks for."""

    word: Word
    marks: tuple[str, ...]
    cost: int


def _entries(grammar: Grammar, text: str, initial: bool) -> list[tuple[Word, int]]:
    if text == SILENT:
        return [(word, 0) for word in grammar.words.get("", ())]
    if spelling(text) in grammar.words:
        return grammar.uses(text if text.isascii() else spelling(text), initial)
    if not any(character.isalnum() for character in text):
        return []
    # "doesn't" must not be guessed to be some new verb.
    tokens = grammar.tokens(text)
    is_spaced = len(tokens) == len(text.split())
    return grammar.uses(" ".join(tokens), initial) if is_spaced else []


@lru_cache(maxsize=8192)
def _uses(grammar: Grammar, text: str, type: Type, self_dual: bool, initial: bool) -> list[Use]:
    found = [
        Use(word._replace(entry=entry), marks, cost + entry.cost)
        for word, cost in _entries(grammar, text, initial)
        for entry, marks in adapted(grammar, word.entry, type, self_dual)
    ]
    return sorted(found, key=lambda use: use.cost)


def uses(grammar: Grammar, slot: Slot, initial: bool = False) -> list[Use]:
    """What the grammar's own entries make of a slot, cheapest first."""
    if slot.word is not None:
        return [Use(slot.word, ("",) * len(slot.type), 0)]
    return _uses(grammar, slot.text, slot.type.plain, slot.self_dual, initial)


def _lifting(grammar: Grammar, slot: Slot, initial: bool) -> list[Use]:
    """A content word's operator, lifted to a type at which the grammar does not have it."""
    if slot.word or slot.self_dual or all(simple.z for simple in slot.type):
        return []
    entries = sorted(_entries(grammar, slot.text, initial), key=lambda use: use[1])
    words = [word for word, _ in entries if word.pos != "number"]
    if grammar.vocabulary is None:
        words = [word for word in words if _is_bare(word)]
    elif listed := grammar.words.get(spelling(slot.text)):
        words = [*listed] if all(word.pos == "name" and _is_bare(word) for word in listed) else []
    words.sort(key=lambda word: word.pos != _part_of_speech(slot.type))
    marks = ("",) * len(slot.type)
    lift = (word._replace(text=slot.text, entry=_lifted(slot.type.plain)) for word in words[:1])
    return [Use(word, marks, _LIFTING_COST) for word in lift if word.lemma]


def _is_bare(word: Word) -> bool:
    nodes = fragment(word.entry).nodes
    return len(word.type) == 1 and any(node.box == "word" and not node.labels for node in nodes)


def _part_of_speech(type: Type) -> str | None:
    """None where every wire is s, as in a bag of words, so that the commonest one is taken."""
    if all(simple.base == "s" for simple in type):
        return None
    result = next(simple.base for simple in type if simple.z == 0)
    modifies = any(simple.is_input and simple.base == result for simple in type)
    if result == "n":
        return "a" if modifies else "n"
    return "r" if modifies else "v"


def check_vouched(words: Sequence[Word]) -> None:
    """Refuse words that the default model has no entry for."""
    for word in words:
        if word.state is not None:
            raise UsageError(
                f'"{word.text}" has an explicit operator, but the default model makes its own; '
                'load a grammar, or choose a published composition, such as composition="mult".'
            )
        if word.entry.name == _lifted(Type("n")).name:
            raise ParseError(f'"{word.text}" was lifted to the type {word.type}. {_WAY_OUT}')


def _no_meaning(grammar: Grammar, slot: Slot, initial: bool) -> ParseError:
    entries = _entries(grammar, slot.text, initial)
    if not entries:
        is_text = any(character.isalnum() for character in slot.text)
        tokens = grammar.tokens(slot.text) if is_text else ()
        hint = f" Give each of {', '.join(map(repr, tokens))} its own type." if tokens[1:] else ""
        return ParseError(f'"{slot.text}" is not a word of the grammar {grammar.name}.{hint}')
    known = list(dict.fromkeys(str(word.type.plain) for word, _ in entries))
    way_out = f" {_WAY_OUT}" if _lifting(grammar, slot, initial) else ""
    return ParseError(
        f'"{slot.text}" has no meaning at the type {slot.type}; its types are '
        f"{', '.join(known[:8])}{' and more' if known[8:] else ''}.{way_out}"
    )


# The wires that await their other end: the mark of each, and whether it is an input.
_Awaiting = frozenset[tuple[int, str, bool]]


class Choice(NamedTuple):
    cost: int
    words: tuple[Word, ...]


def cheapest(grammar: Grammar, sketch: Sketch, strict: bool, initial: bool = True) -> Choice:
    """The cheapest uses whose features agree along the cups.

    Plain types do not tell "are chased" from "have chased", but the features of the entries do.
    Unless ``strict``, a content word may be lifted instead, and then agrees with anything.
    """
    links = sketch.links()
    best: dict[_Awaiting, Choice] = {frozenset(): Choice(0, ())}
    for position, slot in enumerate(sketch.slots):
        is_first = initial and position == 0
        options = uses(grammar, slot, is_first)
        options = options + ([] if strict else _lifting(grammar, slot, is_first))
        if not options:
            raise _no_meaning(grammar, slot, is_first)
        linked = [port for port in range(len(slot.wires)) if (position, port) in links]
        reached: dict[_Awaiting, Choice] = {}
        for awaiting, (cost, words) in best.items():
            for use in options:
                ends = [(slot.wires[p], use.marks[p], use.word.type[p].is_input) for p in linked]
                after, total = _joined(grammar, awaiting, ends), cost + use.cost
                if after is not None and (after not in reached or total < reached[after].cost):
                    reached[after] = Choice(total, (*words, use.word))
        if not reached:
            raise ParseError(
                f'"{slot.text}" at the type {slot.type} does not agree with the words that it is '
                f"joined to. {_WAY_OUT if strict else 'Check their forms and their types.'}"
            )
        best = dict(nsmallest(_KEPT_CHOICES, reached.items(), key=lambda item: item[1].cost))
    return best[frozenset()]


def _joined(
    grammar: Grammar, awaiting: _Awaiting, ends: list[tuple[int, str, bool]]
) -> _Awaiting | None:
    """What still awaits after a word's ``ends``, or None if one of them does not agree."""
    others = {end[0]: end for end in awaiting}
    for end in ends:
        wire, mark, is_input = end
        if (other := others.pop(wire, None)) is None:
            others[wire] = end
        elif mark and other[1]:
            given, wanted = (other[1], mark) if is_input else (mark, other[1])
            if is_input == other[2] or not fits(grammar, given, wanted):
                return None
    return frozenset(others.values())
