"""The language in which a grammar says what is inside a word.

A wiring is statements parted by ``;``. ``wire = expression`` names the output of an expression; a
bare expression goes to the type's one unnamed wire. An expression is a wire, ``word`` (the word's
own operator), a quoted name (another word's), or ``box[labels](arguments)``.
"""

from __future__ import annotations

import re
from collections import Counter
from typing import NoReturn

from cpmsem.diagrams.boxes import BOXES, COUNTS, DEGREES, DIRECTIONS
from cpmsem.diagrams.network import Network, Node
from cpmsem.errors import GrammarError
from cpmsem.grammar import Type

MAX_WIRING_LENGTH = 2000
MAX_WIRING_DEPTH = 40
_TOKEN = re.compile(r'"[^"]*"|\[[^\[\]]*\]|\w+|\S')
# The labels of each box that are directions.
_DIRECTED = {"quantifier": slice(1, 3), "opaque": slice(1, 2), "product": slice(1, 2)}
_FIRST_LABELS = {"count": [*COUNTS], "degree": [*DEGREES], "only": ["also", "other"]}
_NO_OUTPUT = ("counit", "discard")


def read_wiring(text: str, type: Type, ports: tuple[str, ...]) -> Network:
    """The network that ``text`` describes, open on the wires of ``type``.

    >>> from cpmsem.grammar import read_ports
    >>> print(read_wiring("bmult(subject, word)", *read_ports("subject:n.r @ s")))
    w2 = word 1
    w1 = bmult(w0, w2)
    open: w0, w1
    """
    if len(text) > MAX_WIRING_LENGTH:
        raise GrammarError(f"a wiring has at most {MAX_WIRING_LENGTH} characters, not {len(text)}.")
    return _Reader(text, type, ports).network()


class _Reader:
    def __init__(self, text: str, type: Type, ports: tuple[str, ...]) -> None:
        self.text = text
        self.tokens = _TOKEN.findall(text)[::-1]
        self.nodes: list[Node] = []
        self.joins: list[tuple[int, int]] = []
        self.names: dict[str, int] = {}
        self.mentions: Counter[str] = Counter()
        self.wire_count = 0
        self.outputs = tuple(self.named(port) if port else self.fresh() for port in ports)
        self.unnamed = [wire for wire, port in zip(self.outputs, ports, strict=True) if not port]
        self.bases = {wire: simple.base for wire, simple in zip(self.outputs, type, strict=True)}

    def fail(self, cause: str) -> NoReturn:
        raise GrammarError(f"in the wiring {self.text.strip()[:120]!r}: {cause}.")

    def fresh(self) -> int:
        self.wire_count += 1
        return self.wire_count - 1

    def named(self, name: str) -> int:
        if name in BOXES and not BOXES[name].arity:
            self.fail(f'"{name}" is a box, so it cannot name a wire')
        self.mentions[name] += 1
        if name not in self.names:
            self.names[name] = self.fresh()
        return self.names[name]

    def accept(self, token: str) -> bool:
        found = self.tokens[-1:] == [token]
        if found:
            self.tokens.pop()
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            found = repr(self.tokens[-1]) if self.tokens else "the end"
            self.fail(f"expected {token!r} but found {found}")

    def network(self) -> Network:
        while self.tokens:
            self.statement()
            if self.tokens:
                self.expect(";")
        if self.unnamed:
            self.fail('a wire of the type is left out: name it, as in "x:n.r", and use the name')
        for name, mentions in self.mentions.items():
            if mentions == 1:
                self.fail(f'the wire "{name}" has a loose end: use it, or write discard({name})')
        network = Network(tuple(self.nodes), self.outputs, self.bases)
        # A loop counts its dimension, which only a type or another box could give it.
        ends = (self.outputs, *(node.wires for node in self.nodes if node.box != "spider"))
        roots = (
            Network((), tuple(range(self.wire_count)), {})
            .joined((*self.joins, *(node.wires for node in self.nodes if node.box == "spider")))
            .outputs
        )
        if set(roots) - {roots[wire] for wires in ends for wire in wires}:
            self.fail("it has a loop that touches neither a box nor a wire of the type")
        return network.joined(self.joins)

    def statement(self) -> None:
        if self.tokens[-2:-1] == ["="] and self.tokens[-1].isidentifier():
            wire = self.named(self.tokens.pop())
            self.expect("=")
            self.joins.append((wire, self.value(0)))
        elif (output := self.expression(0, alone=True)) is not None:
            if len(self.unnamed) != 1:
                self.fail("a bare expression needs exactly one unnamed wire in the type")
            self.joins.append((self.unnamed.pop(), output))

    def value(self, depth: int) -> int:
        output = self.expression(depth)
        if output is None:
            self.fail("a box with no output is used as a value")
        return output

    def expression(self, depth: int, alone: bool = False) -> int | None:
        if depth > MAX_WIRING_DEPTH:
            self.fail(f"boxes nest at most {MAX_WIRING_DEPTH} deep")
        if not self.tokens:
            self.fail("it ends where a wire or a box is expected")
        token = self.tokens.pop()
        if len(token) > 2 and token.startswith('"'):
            return self.state((token[1:-1],), depth)
        if token == "word":
            return self.state((), depth)
        if not token.isidentifier():
            self.fail(f"expected a wire or a box but found {token!r}")
        if token == "cap":
            legs = self.arguments(depth)
            if len(legs) != 2:
                self.fail("cap joins two wires")
            self.joins.append((legs[0], legs[1]))
            return None
        applied = bool(self.tokens) and self.tokens[-1][0] in "(["
        if applied and token not in BOXES:
            self.fail(f'there is no box "{token}"; the boxes are cap, {", ".join(BOXES)}')
        # A wire may share its name with a box that has inputs, so new boxes break no grammar.
        if token not in BOXES or (BOXES[token].arity and not applied):
            return self.named(token)
        return self.box(token, self.labels(token), self.arguments(depth), alone)

    def state(self, labels: tuple[str, ...], depth: int) -> int | None:
        wires = self.arguments(depth)
        self.nodes.append(Node("word", labels, (), wires or (self.fresh(),)))
        return None if wires else self.nodes[-1].outputs[0]

    def box(
        self, name: str, labels: tuple[str, ...], inputs: tuple[int, ...], alone: bool
    ) -> int | None:
        if name == "spider":
            if not inputs:
                self.fail("a spider needs at least one wire")
            # Standing alone, a spider's last leg is the unnamed wire, if there is one.
            closed = alone and len(self.unnamed) != 1
        elif len(inputs) != BOXES[name].arity:
            self.fail(f'"{name}" takes {BOXES[name].arity} wires, not {len(inputs)}')
        else:
            closed = name in _NO_OUTPUT
        outputs = () if closed else (self.fresh(),)
        self.nodes.append(Node(name, labels, inputs, outputs))
        return outputs[0] if outputs else None

    def labels(self, name: str) -> tuple[str, ...]:
        labels: tuple[str, ...] = ()
        if self.tokens and self.tokens[-1].startswith("[") and len(self.tokens[-1]) > 1:
            labels = tuple(label.strip() for label in self.tokens.pop()[1:-1].split(","))
        least, most = BOXES[name].labels
        if not least <= len(labels) <= most:
            self.fail(f'"{name}" takes {least} to {most} labels, not {len(labels)}')
        directions = labels[_DIRECTED.get(name, slice(0))]
        if labels and labels[0] not in _FIRST_LABELS.get(name, labels):
            self.fail(f"{name} is labelled with one of: {', '.join(_FIRST_LABELS[name])}")
        if not set(directions) <= DIRECTIONS.keys():
            self.fail(f'a direction of "{name}" must be one of: {", ".join(DIRECTIONS)}')
        return labels

    def arguments(self, depth: int) -> tuple[int, ...]:
        if not self.accept("("):
            return ()
        wires = [self.value(depth + 1)]
        while self.accept(","):
            wires.append(self.value(depth + 1))
        self.expect(")")
        return tuple(wires)
