"""Parses and networks as DisCoPy pregroup diagrams."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from discopy.grammar import pregroup

from cpmsem.diagrams import Network, Node, fragment
from cpmsem.grammar import Parse, SimpleType, Type, Word
from cpmsem.interop.boxes import CAST, UNTYPED, Origin, box_name, discopy_type
from cpmsem.interop.sketch import cup_offsets

# A box, and the number of wires to its left.
Layer = tuple[Any, int]


def diagram_of(parse: Parse, grammar: str) -> Any:
    """Words and cups."""
    layers, offset = [], 0
    for position, word in enumerate(parse.words):
        # DisCoPy has no normal form for a diagram with a box on no wire, as a comma may be.
        if not word.type and not fragment(word.entry).nodes:
            continue
        box = pregroup.Word(word.label, discopy_type(word.type))
        box.origin, box.is_whole = Origin(grammar, position, word), True
        layers.append((box, offset))
        offset += len(word.type)
    return _decoded([*layers, *_cups(parse)])


def wired_parse(parse: Parse, grammar: str) -> Any:
    """The same cups, under the words' wirings."""
    layers: list[Layer] = []
    offset = 0
    for position, word in enumerate(parse.words):
        origin = Origin(grammar, position, word)
        inside = _Layering(fragment(word.entry), word.type.plain, [origin])
        layers += ((box, offset + left) for box, left in inside.layers)
        offset += len(word.type)
    return _decoded([*layers, *_cups(parse)])


def wired_network(network: Network, type: Type, words: Sequence[Word], grammar: str) -> Any:
    origins = [Origin(grammar, position, word) for position, word in enumerate(words)]
    return _decoded(_Layering(network, type, origins).layers)


def _decoded(layers: list[Layer]) -> Any:
    return pregroup.Diagram.decode(pregroup.Ty(), layers)


def _cups(parse: Parse) -> Iterator[Layer]:
    for cup, offset in cup_offsets(parse.cups):
        yield pregroup.Cup(*(_ty(parse.wires[end][1]) for end in cup)), offset


def _ty(*simples: SimpleType) -> Any:
    return discopy_type(simples)


class _End(NamedTuple):
    """A wire at the bottom of the drawing so far. ``port`` is set once it is an output."""

    wire: int | None
    type: SimpleType
    port: int | None = None


class _Layering:
    """A network as layers of boxes.

    Each wire of the network has at most one loose end at a time. A second source is merged into it
    and a second use is copied off it, which by spider fusion is right in any order.
    """

    def __init__(self, network: Network, type: Type, origins: Sequence[Origin]) -> None:
        self.network = network = network.fused()
        self.origins = origins
        self.layers: list[Layer] = []
        self.ends: list[_End] = []
        self.waiting = dict(enumerate(network.nodes))
        self.remaining = Counter(w for node in network.nodes for w in node.wires)
        self.remaining.update(network.outputs)
        self.types = _wire_types(network, type)
        for wire in network.bases.keys() - self.remaining.keys():
            self.add(pregroup.Spider(0, 0, _ty(self.types[wire])), 0, [])
        self.middle = 0
        self.bend_inputs(type)
        for index, node in enumerate(network.nodes):
            if node.inputs or not set(node.outputs) <= set(network.outputs):
                self.place_consumer(index)
        self.finish(type)

    def add(self, box: Any, offset: int, outputs: list[_End], word: int = 0) -> None:
        if self.origins:
            box.origin = self.origins[word]
        self.layers.append((box, offset))
        self.ends[offset : offset + len(box.dom)] = outputs

    def index(self, wire: int) -> int | None:
        return next((i for i, end in enumerate(self.ends) if end.wire == wire), None)

    def sources(self, wire: int) -> list[int]:
        return [index for index, node in self.waiting.items() if wire in node.outputs]

    def bend_inputs(self, type: Type) -> None:
        """Give each input of the word a cap, nested so that no two cross."""
        ports = [
            (port, wire, type[port])
            for port, wire in enumerate(self.network.outputs)
            if type[port].is_input and not self.sources(wire)
        ]
        left = [each for each in ports if each[2].z > 0]
        right = [each for each in reversed(ports) if each[2].z < 0]
        for number, (port, wire, simple) in enumerate(left + right):
            inner = _End(wire, simple._replace(z=simple.z + (1 if simple.z < 0 else -1)))
            outer = _End(None, simple, port)
            pair = [outer, inner] if simple.z > 0 else [inner, outer]
            offset = number if simple.z > 0 else len(self.ends) - (number - len(left))
            self.add(pregroup.Cap(*(_ty(end.type) for end in pair)), offset, pair)
            self.remaining[wire] -= 1
            self.merge(wire)
        self.middle = min(2 * len(left), len(self.ends))

    def place_consumer(self, index: int) -> None:
        """Place a box, after the boxes that feed it. A state waits until its place is known."""
        order, pending = [], [index]
        while pending:
            each = pending.pop()
            if each in self.waiting and each not in order and self.waiting[each].inputs:
                order.append(each)
                pending += (i for wire in self.waiting[each].inputs for i in self.sources(wire))
        for each in reversed(order):
            inputs = self.waiting[each].inputs
            for slot, wire in enumerate(inputs):
                before = [i + 1 for w in inputs[:slot] if (i := self.index(w)) is not None]
                after = [i for w in inputs[slot:] if (i := self.index(w)) is not None]
                self.place_states(wire, [*before, *after, self.middle][0])
            for slot, wire in enumerate(inputs):
                self.take(wire, -1 - slot)
            self.place(each, self.gather([-1 - slot for slot in range(len(inputs))]))

    def place_states(self, wire: int, offset: int) -> None:
        for index in self.sources(wire):
            if not self.waiting[index].inputs:
                self.place(index, min(offset, len(self.ends)))

    def place(self, index: int, offset: int) -> None:
        node = self.waiting.pop(index)
        dom = _ty(*(end.type for end in self.ends[offset : offset + len(node.inputs)]))
        outputs = [_End(wire, self.types[wire]) for wire in node.outputs]
        cod = _ty(*(end.type for end in outputs))
        self.add(self.box(node, dom, cod), offset, outputs, node.word)
        self.remaining.subtract(node.outputs)
        for wire in dict.fromkeys(node.outputs):
            self.merge(wire)

    def box(self, node: Node, dom: Any, cod: Any) -> Any:
        word = self.origins[node.word].word if self.origins else None
        if word is not None and node.box == "word":
            state = pregroup.Word(node.labels[0] if node.labels else word.label, cod)
            state.labels = node.labels
            return state
        labels = tuple(word.lemma if word and label == "$" else label for label in node.labels)
        return pregroup.Box(box_name(node.box, labels), dom, cod)

    def merge(self, wire: int) -> None:
        """Leave the wire one loose end, or none if nothing else is on it."""
        legs = [i for i, end in enumerate(self.ends) if end.wire == wire]
        kept = int(self.remaining[wire] > 0)
        if len(legs) == kept == 1:
            return
        simple = self.ends[legs[0]].type
        tags = [-1 - number for number in range(len(legs))]
        for leg, tag in zip(legs, tags, strict=True):
            self.ends[leg] = _End(None, self.ends[leg].type, tag)
            self.cast(leg, simple)
        spider = pregroup.Spider(len(legs), kept, _ty(simple))
        self.add(spider, self.gather(tags), [_End(wire, simple)] * kept)

    def take(self, wire: int, port: int, offset: int = 0) -> int:
        """Make an end of ``wire`` into ``port``. Those below zero are the inputs of a box."""
        self.remaining[wire] -= 1
        found = self.index(wire)
        simple = self.types[wire] if found is None else self.ends[found].type
        legs = [_End(None, simple, port)]
        if self.remaining[wire] > 0:
            legs.append(_End(wire, simple))
        if found is not None and len(legs) == 1:
            self.ends[found] = legs[0]
            return found
        offset = offset if found is None else found
        self.add(pregroup.Spider(int(found is not None), len(legs), _ty(simple)), offset, legs)
        return offset

    def cast(self, offset: int, simple: SimpleType) -> None:
        end = self.ends[offset]
        if end.type != simple:
            box = pregroup.Box(CAST, _ty(end.type), _ty(simple))
            self.add(box, offset, [end._replace(type=simple)])

    def swap(self, offset: int) -> None:
        left, right = self.ends[offset : offset + 2]
        self.add(pregroup.Swap(_ty(left.type), _ty(right.type)), offset, [right, left])

    def gather(self, ports: Sequence[int]) -> int:
        """Swap these ends side by side, in order, and return the offset of the first."""

        def where(port: int) -> int:
            return next(i for i, end in enumerate(self.ends) if end.port == port)

        for done, port in enumerate(ports[1:], 1):
            while (offset := where(port)) != where(ports[done - 1]) + 1:
                self.swap(offset if offset < where(ports[done - 1]) else offset - 1)
        return where(ports[0])

    def finish(self, type: Type) -> None:
        for port, wire in enumerate(self.network.outputs):
            placed = [
                i + 1 for i, e in enumerate(self.ends) if e.port is not None and e.port < port
            ]
            if all(end.port != port for end in self.ends):
                offset = max(placed, default=0)
                self.place_states(wire, offset)
                self.cast(self.take(wire, port, min(offset, len(self.ends))), type[port])
        for index in list(self.waiting):
            self.place(index, len(self.ends))
        if type:
            self.gather(range(len(type)))


def _wire_types(network: Network, type: Type) -> dict[int, SimpleType]:
    """A type for every wire. Boxes keep to one space, so a wire takes after its neighbours."""
    bases = dict(network.bases)
    boxes = [node for node in network.nodes if node.box != "word"]
    spreading = True
    while spreading:
        spreading = False
        for node in boxes:
            known = [bases[wire] for wire in reversed(node.wires) if wire in bases]
            for wire in node.wires if known else ():
                if wire not in bases:
                    bases[wire], spreading = known[0], True
    wires = {*bases, *(wire for node in network.nodes for wire in node.wires)}
    types = {wire: SimpleType(bases.get(wire, UNTYPED)) for wire in wires}
    return types | dict(zip(network.outputs, type, strict=True))
