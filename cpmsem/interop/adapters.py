"""A grammar's entries at the types that other grammars give the same words.

An adapter, which is data in the grammar file, writes one wire of an entry as several. It is a
silent word whose wire ``plug`` cups onto that wire. So a word keeps its own wiring at every type,
and whatever is opaque or negative in it stays so.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cpmsem.diagrams import lifted
from cpmsem.grammar import Entry, Grammar, SimpleType, Type

_ADAPTER = "adapter"
_PLUG = "plug"
# On a plug, any feature. On another wire of the adapter, the atom that the plug met.
_SAME = "same"
_BARE_EXPRESSION = re.compile(r"(^|;)(?!\s*(\w+\s*=|(discard|counit|cap|word)\s*\())")


class Spelling(NamedTuple):
    """How an adapter writes a wire. ``marks`` are the atoms that the new wires must agree in."""

    adapter: Entry | None
    type: Type
    marks: tuple[str, ...]


def fits(grammar: Grammar, given: str, wanted: str) -> bool:
    """Whether the atom ``given`` may stand where ``wanted`` is. An empty one is not checked."""
    return not (given and wanted) or given == wanted or wanted in grammar.above.get(given, ())


@lru_cache(maxsize=4096)
def spellings(grammar: Grammar, wire: SimpleType) -> tuple[Spelling, ...]:
    """The ways to write a wire: as it is, and through each adapter that plugs into it."""
    found = [Spelling(None, Type([wire]), (wire.atom,))]
    adapters = (e for each in grammar.classes if each.pos == _ADAPTER for _, e in each.entries)
    for adapter in adapters:
        is_first = adapter.ports[0] == _PLUG
        if is_first:
            plug, *rest = adapter.type
        else:
            *rest, plug = adapter.type
        given, wanted = (plug, wire) if wire.is_input else (wire, plug)
        if (plug.base, plug.z) != (wire.base, wire.z + (1 if is_first else -1)):
            continue
        if plug.feature == _SAME or fits(grammar, given.atom, wanted.atom):
            marks = tuple(wire.atom if s.feature == _SAME else s.atom for s in rest)
            found.append(Spelling(adapter, Type(rest).plain, marks))
    return tuple(found)


@lru_cache(maxsize=16384)
def adapted(
    grammar: Grammar, entry: Entry, type: Type, self_dual: bool
) -> tuple[tuple[Entry, tuple[str, ...]], ...]:
    """Each way to use ``entry`` at the plain ``type``, with the marks of its wires."""

    def shape(wires: tuple[SimpleType, ...]) -> list[tuple[str, int]]:
        return [(wire.base, 0 if self_dual else wire.z) for wire in wires]

    def ways(position: int, rest: tuple[SimpleType, ...]) -> Iterator[tuple[Spelling, ...]]:
        if position == len(entry.type):
            if not rest:
                yield ()
            return
        for each in spellings(grammar, entry.type[position]):
            if shape(each.type) == shape(rest[: len(each.type)]):
                yield from ((each, *more) for more in ways(position + 1, rest[len(each.type) :]))

    return tuple(
        (_plugged(entry, way), tuple(mark for each in way for mark in each.marks))
        for way in ways(0, type)
    )


def _plugged(entry: Entry, way: tuple[Spelling, ...]) -> Entry:
    if not any(each.adapter for each in way):
        return entry
    inside = entry if entry.wiring or any(entry.ports) else lifted(entry.type)
    wirings = [inside.wiring]
    if "" in inside.ports:
        wirings = [_BARE_EXPRESSION.sub(r"\1_result = ", inside.wiring, count=1)]
    ports = []
    for number, (port, each) in enumerate(zip(inside.ports, way, strict=True)):
        names = {_PLUG: port or "_result"}
        if each.adapter is None:
            ports.append(names[_PLUG])
            continue
        own = [name for name in each.adapter.ports if name != _PLUG]
        names |= {name: f"_{name}{number}" for name in own}
        ports += (names[name] for name in own)
        pieces = re.split(r"(\[.*?\]|\w+)", each.adapter.wiring)
        wirings.append("".join(names.get(piece, piece) for piece in pieces))
    type = Type(wire for each in way for wire in each.type)
    cost = entry.cost + sum(each.adapter.cost for each in way if each.adapter)
    wiring = "; ".join(wirings)
    return replace(entry, type=type, ports=tuple(ports), wiring=wiring, cost=cost, typed_only=True)
