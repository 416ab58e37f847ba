"""A diagram from outside, with its wires yanked straight and its words not yet looked up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cpmsem.diagrams import Network, network_of
from cpmsem.grammar import Entry, Parse, Type, Word

# The position of a word, and of a wire in its type.
Port = tuple[int, int]
_NO_WIRING = Entry("opened word", Type(), ())


class Slot(NamedTuple):
    """A word box on numbered wires.

    ``word`` is set if the box came with its meaning. The wiring of an ``opened`` word is already
    among the diagram's boxes. A ``self_dual`` type does not say which of its wires are inputs.
    """

    text: str
    type: Type
    wires: tuple[int, ...]
    word: Word | None = None
    opened: bool = False
    self_dual: bool = False


@dataclass(frozen=True)
class Sketch:
    """Words from left to right, and the network of all the other boxes.

    One that ``lacks_subject`` came as a verb phrase, and now has the type of a predicate.
    """

    slots: tuple[Slot, ...]
    rest: Network
    lacks_subject: bool = False

    def links(self) -> dict[Port, Port]:
        """Each port whose wire runs to just one other port, with that port."""
        ports = defaultdict(list)
        for position, slot in enumerate(self.slots):
            for number, wire in enumerate(slot.wires):
                ports[wire].append((position, number))
        taken = {*self.rest.outputs, *(wire for node in self.rest.nodes for wire in node.wires)}
        pairs = [ends for wire, ends in ports.items() if len(ends) == 2 and wire not in taken]
        return {ends[side]: ends[1 - side] for ends in pairs for side in (0, 1)}

    def with_slots(self, changed: dict[int, Slot]) -> Sketch:
        return replace(self, slots=tuple(changed.get(i, s) for i, s in enumerate(self.slots)))

    def parse(self, words: Sequence[Word]) -> Parse | None:
        """The reduction that it is, if it is only words and cups that do not cross."""
        wires = [wire for slot in self.slots for wire in slot.wires]
        loops = self.rest.bases.keys() - {*wires}
        if self.rest.nodes or loops or any(slot.opened for slot in self.slots):
            return None
        simples = [simple for word in words for simple in word.type]
        stack: list[int] = []
        cups = []
        for position, wire in enumerate(wires):
            if stack and wires[stack[-1]] == wire:
                cups.append((stack.pop(), position))
            else:
                stack.append(position)
        if tuple(wires[position] for position in stack) != self.rest.outputs:
            return None
        if any(simples[left].z + 1 != simples[right].z for left, right in cups):
            return None
        return Parse(tuple(words), tuple(sorted(cups)))

    def network(self, words: Sequence[Word]) -> Network:
        """The words' wirings, glued to the other boxes."""
        pairs = zip(self.slots, words, strict=True)
        inside = network_of((tuple(_NO_WIRING if s.opened else w.entry for s, w in pairs), ()))
        shift = inside.width.__add__
        nodes = tuple(
            node._replace(
                inputs=tuple(map(shift, node.inputs)), outputs=tuple(map(shift, node.outputs))
            )
            for node in self.rest.nodes
        )
        outputs = tuple(map(shift, self.rest.outputs))
        # The open wires come last, so that their types outlive those of wires joined to them.
        bases = sorted(self.rest.bases.items(), key=lambda item: item[0] in self.rest.outputs)
        whole = Network(
            inside.nodes + nodes, outputs, {**inside.bases, **{shift(w): b for w, b in bases}}
        )
        wires = (shift(wire) for slot in self.slots for wire in slot.wires)
        return whole.joined(zip(inside.outputs, wires, strict=True))


def sketch_of(parse: Parse) -> Sketch:
    """The texts, types and cups of a parse."""
    wires = list(range(len(parse.wires)))
    for left, right in parse.cups:
        wires[right] = left
    ports = iter(wires)
    slots = tuple(
        Slot(word.text, word.type, tuple(next(ports) for _ in word.type)) for word in parse.words
    )
    return Sketch(slots, Network((), parse.open, {w: parse.wires[w][1].base for w in parse.open}))


def cup_offsets(cups: Iterable[tuple[int, int]]) -> Iterator[tuple[tuple[int, int], int]]:
    """Each cup, inner ones first, with the number of wires that are then open to its left."""
    closed: list[int] = []
    for cup in sorted(cups, key=lambda cup: cup[1]):
        yield cup, cup[0] - sum(end < cup[0] for end in closed)
        closed += cup
