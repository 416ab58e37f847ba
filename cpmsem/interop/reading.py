"""Reading a DisCoPy or lambeq diagram, layer by layer, into a Sketch.

The two libraries name their classes alike, so boxes are told apart by those names and neither
library is imported.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from cpmsem.diagrams import Network, Node
from cpmsem.errors import CompileError, LimitError, ParseError
from cpmsem.grammar import MAX_TOKENS, Entry, Grammar, SimpleType, Type, Word, read_ports
from cpmsem.interop.boxes import CAST, UNTYPED, Origin, read_name
from cpmsem.interop.sketch import Sketch, Slot
from cpmsem.operators import Operator

MAX_BOXES = 5000
MAX_BUBBLE_DEPTH = 60
_NEGATIONS = ("", "not", "¬")
# The boxes with which lambeq's stairs reader and tree reader combine what they have read.
_COMBINER = re.compile(r"(STAIR|UNIBOX|layer_\d+|G?[FB][ACX]|[FB]TR|[LR]P|U|CONJ)(\(.*\))?")


def kinds(thing: Any) -> set[str]:
    """The names of its classes, and of the packages that they are from."""
    classes = type(thing).__mro__
    return {c.__name__ for c in classes} | {c.__module__.partition(".")[0] for c in classes}


def simple_types(type: Any) -> Type:
    """A DisCoPy or lambeq type as one of ours."""
    atoms = type.inside if "discopy" in kinds(type) else type
    return Type(SimpleType(str(atom.name), getattr(atom, "z", 0)) for atom in atoms)


def read_diagram(diagram: Any, grammar: Grammar, given: Operator | None = None) -> Sketch:
    """The sketch of a state, or of a diagram with the state ``given`` on its inputs."""
    reader = _Reader(grammar)
    wires: list[_Wire] = []
    if given is not None:
        wires = reader.fresh(diagram.dom, 0)
        reader.add_word(_explicit("input", simple_types(diagram.dom), given, wires), [], [])
    elif len(diagram.dom):
        raise CompileError(
            f"the diagram has inputs ({diagram.dom}), so it is no state: put words on them, or "
            "call model.functor on it to get a map."
        )
    return reader.sketch(reader.read(diagram, wires, 0))


class _Wire(NamedTuple):
    """``slot`` is the word that it comes from, by order of reading."""

    number: int
    slot: int | None


def _layers(diagram: Any) -> Iterator[tuple[Any, int]]:
    if "Box" in kinds(diagram):
        return iter([(diagram, 0)])
    if "discopy" in kinds(diagram) and len(diagram.boxes) > len(diagram):
        # Only a diagram with one box to a layer has offsets.
        diagram = diagram.to_staircases()
    return zip(diagram.boxes, diagram.offsets, strict=True)


def _explicit(text: str, type: Type, operator: Any, wires: Sequence[_Wire]) -> Slot:
    ports = tuple(f"x{i}" for i in range(len(type)))
    entry = Entry("explicit operator", type, ports, f"word({', '.join(ports)})")
    state = operator if isinstance(operator, Operator) else Operator(operator)
    word = Word(text, entry, text, state=state)
    return Slot(text, type, tuple(wire.number for wire in wires), word)


def _unbent(box: Any) -> tuple[Any, bool]:
    """A box as it was before any rotation, and whether that had turned it upside down."""
    if "lambeq" in kinds(box):
        # In lambeq a rotation conjugates, so only with a dagger is it a mere bending of wires.
        daggered = "Daggered" in kinds(box)
        inner = box.box if daggered else box
        if daggered == bool(inner.z % 2):
            return inner.unwind(), daggered
    elif not box.is_dagger:
        turns = getattr(box, "z", 0)
        for _ in range(abs(turns)):
            box = box.l if turns > 0 else box.r
        return box, bool(turns % 2)
    raise CompileError(
        f'the dagger or conjugate of the box "{box.name}" has no meaning here. To use a word as an '
        "effect, bend its wire with a cup, which transposes it."
    )


class _Reader:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.known = {read_ports(atom)[0][0].base for atom in grammar.atoms}
        self.slots: list[Slot] = []
        self.order: list[int] = []
        self.opened: dict[Origin, int] = {}
        self.nodes: list[Node] = []
        self.joins: list[list[int]] = []
        self.bases: dict[int, str] = {}
        self.numbers, self.boxes = count(), count(1)

    def fresh(self, type: Any, slot: int | None) -> list[_Wire]:
        wires = []
        for simple in simple_types(type):
            wires.append(_Wire(next(self.numbers), slot))
            if simple.base in self.known:
                self.bases[wires[-1].number] = simple.base
            elif simple.base != UNTYPED:
                raise CompileError(
                    f'the type "{simple.base}" is not one of the grammar {self.grammar.name}, '
                    f"whose types are {', '.join(sorted(self.known))}."
                )
        return wires

    def read(self, diagram: Any, wires: list[_Wire], depth: int) -> list[_Wire]:
        for box, offset in _layers(diagram):
            if next(self.boxes) > MAX_BOXES:
                raise LimitError(f"a diagram may have {MAX_BOXES:,} boxes.")
            end = offset + len(box.dom)
            inputs = wires[offset:end]
            if kinds(box) & {"Bubble", "Frame"}:
                wires[offset:end] = self.negation(box, depth)
            else:
                wires[offset:end] = self.box(box, inputs, wires[:offset], wires[end:])
        return wires

    def box(
        self, box: Any, inputs: list[_Wire], left: list[_Wire], right: list[_Wire]
    ) -> list[_Wire]:
        """The wires out of a box, given those into it and those on either side."""
        kind = kinds(box)
        if "Swap" in kind:
            return inputs[::-1]
        slot = self.opened_slot(box)
        owner = next((w.slot for w in inputs if w.slot is not None), None) if slot is None else slot
        if kind & {"Cup", "Cap", "Spider"} or (box.name == CAST and len(box.dom) == len(box.cod)):
            outputs = self.fresh(box.cod, owner)
            self.wiring(box, inputs, outputs, owner or 0)
            return outputs
        if "Sum" in kind:
            raise CompileError("a sum of diagrams has no meaning: add the terms' operators.")
        upright, flipped = _unbent(box)
        is_word = not len(upright.dom) and self.is_word(upright)
        outputs = self.fresh(box.cod, len(self.slots) if is_word and slot is None else owner)
        sources, targets = (outputs[::-1], inputs[::-1]) if flipped else (inputs, outputs)
        if not is_word:
            self.add(*self.meaning(upright), sources, targets, owner or 0)
        elif slot is not None:
            self.add("word", box.labels, [], targets, slot)
        else:
            self.add_word(self.word(upright, targets), left, right)
        return outputs

    def wiring(self, box: Any, inputs: list[_Wire], outputs: list[_Wire], slot: int) -> None:
        if "Spider" not in kinds(box):
            pairs = zip(inputs, outputs, strict=True) if box.name == CAST else [inputs + outputs]
            self.joins += ([wire.number for wire in pair] for pair in pairs)
        elif "discopy" in kinds(box) and box.data:
            raise CompileError(f"a spider with a phase has no meaning: {box}.")
        elif len(inputs + outputs) == 0:
            self.fresh(box.typ if "discopy" in kinds(box) else box.type, None)
        else:
            self.add("spider", (), inputs, outputs, slot)

    def is_word(self, box: Any) -> bool:
        if "lambeq" in kinds(box) and box.name == "START" and not self.slots:
            return False
        return "Word" in kinds(box) or not re.fullmatch(r"unit|(unit|number)\[.*\]", box.name)

    def meaning(self, box: Any) -> tuple[str, tuple[str, ...]]:
        shape = len(box.dom), len(box.cod)
        if "lambeq" in kinds(box) and box.name == "START" and shape == (0, 1):
            return "unit", ()
        if "lambeq" in kinds(box) and _COMBINER.fullmatch(box.name) and shape in ((1, 1), (2, 1)):
            return "product" if shape == (2, 1) else "spider", ()
        return read_name(box.name, *shape)

    def add(
        self, box: str, labels: tuple[str, ...], inputs: list[_Wire], out: list[_Wire], slot: int
    ) -> None:
        numbers = (tuple(wire.number for wire in wires) for wires in (inputs, out))
        self.nodes.append(Node(box, labels, next(numbers), next(numbers), slot))

    def negation(self, box: Any, depth: int) -> list[_Wire]:
        if depth >= MAX_BUBBLE_DEPTH:
            raise LimitError(f"bubbles nest at most {MAX_BUBBLE_DEPTH} deep.")
        parts = box.args if "discopy" in kinds(box) else box.components
        if len(parts) != 1 or box.name.lower() not in _NEGATIONS:
            raise CompileError(
                f'the bubble or frame "{box.name}" has no meaning: one that negates has one '
                'diagram inside, and no name or the name "not".'
            )
        if any((len(each.dom), len(each.cod)) != (0, 1) for each in (box, *parts)):
            raise CompileError(
                "negation is not a map of CPM, so a bubble goes round a closed state of one wire, "
                f"not round {parts[0].dom} → {parts[0].cod}. Close the other wires with Unit."
            )
        inside = self.read(parts[0], [], depth + 1)
        outputs = self.fresh(box.cod, inside[0].slot)
        self.add("not", (), inside, outputs, inside[0].slot or 0)
        return outputs

    def origin(self, box: Any) -> Origin | None:
        origin: Origin | None = vars(box).get("origin")
        return origin if origin and origin.grammar == self.grammar.identity else None

    def opened_slot(self, box: Any) -> int | None:
        """The word whose wiring the box is part of, if the box is from ``sentence.wired``."""
        origin = self.origin(box)
        if origin is None or vars(box).get("is_whole"):
            return None
        if origin not in self.opened:
            self.opened[origin] = len(self.slots)
            self.add_word(Slot(origin.word.text, Type(), (), origin.word, opened=True), [], [])
        return self.opened[origin]

    def word(self, box: Any, wires: list[_Wire]) -> Slot:
        type = simple_types(box.cod)
        if origin := self.origin(box):
            return Slot(origin.word.text, type, tuple(w.number for w in wires), origin.word)
        if vars(box).get("data") is not None:
            return _explicit(box.name, type, box.data, wires)
        self_dual = len(type) > 1 and box.cod[:1].l == box.cod[:1]
        return Slot(box.name, type, tuple(w.number for w in wires), self_dual=self_dual)

    def add_word(self, slot: Slot, left: list[_Wire], right: list[_Wire]) -> None:
        if len(self.slots) == MAX_TOKENS:
            raise LimitError(f"a diagram may have {MAX_TOKENS} words.")
        # A word may be drawn later than those on its right, and is still read before them.
        place = len(self.order)
        if any(wire.slot is not None for wire in right):
            before = (self.order.index(wire.slot) + 1 for wire in left if wire.slot is not None)
            place = max(before, default=0)
        self.order.insert(place, len(self.slots))
        self.slots.append(slot)

    def sketch(self, outputs: list[_Wire]) -> Sketch:
        if not self.slots:
            raise ParseError("the diagram has no words.")
        order = self.order
        if len({origin.position for origin in self.opened}) == len(self.slots):
            order = [self.opened[each] for each in sorted(self.opened, key=lambda o: o.position)]
        words = [Node("word", (), (), self.slots[each].wires) for each in order]
        nodes = [node._replace(word=order.index(node.word)) for node in self.nodes]
        numbers = tuple(wire.number for wire in outputs)
        whole = Network((*words, *nodes), numbers, self.bases).joined(self.joins)
        if not set(numbers) <= self.bases.keys():
            raise CompileError(f'an open wire has the type "{UNTYPED}": cast it to a real one.')
        bases = {new: self.bases[old] for old, new in zip(numbers, whole.outputs, strict=True)}
        slots = (self.slots[i]._replace(wires=whole.nodes[n].outputs) for n, i in enumerate(order))
        rest = Network(whole.nodes[len(order) :], whole.outputs, {**whole.bases, **bases})
        return Sketch(tuple(slots), rest)
