"""A normal form as a network again, so that one layout serves both."""

from __future__ import annotations

from itertools import count

from cpmsem.diagrams import Network, Node, Term
from cpmsem.errors import LimitError

MAX_BOXES = 1000


def unfolded(term: Term) -> Network:
    """The network with a node for each box of ``term``, and each tangle spread out."""
    nodes: list[Node] = []
    joins: list[tuple[int, int]] = []
    bases: dict[int, str] = {}
    fresh = count()

    def add(term: Term, outputs: tuple[int, ...]) -> None:
        if len(nodes) > MAX_BOXES:
            raise LimitError(f"a picture has at most {MAX_BOXES:,} boxes: draw the parse instead.")
        if term.tangle is None:
            inputs = tuple(map(closed, term.args))
            nodes.append(Node(term.box, term.labels, inputs, outputs, term.word))
            return
        wires = {wire: next(fresh) for wire, _ in term.tangle.bases}
        bases.update((wires[wire], base) for wire, base in term.tangle.bases)
        joins.extend(zip(outputs, (wires[wire] for wire in term.tangle.outputs), strict=True))
        for operand in term.tangle.operands:
            ends = tuple(wires[wire] for wire in operand.wires)
            if operand.kind == "discard":
                nodes.append(Node("discard", (), ends, ()))
            elif operand.kind == "state":
                add(term.args[operand.source], ends)
            else:
                effect = term.args[operand.source]
                nodes.append(
                    Node(operand.box, (), (ends[0], closed(effect)), ends[1:], effect.word)
                )

    def closed(term: Term) -> int:
        add(term, (wire := next(fresh),))
        return wire

    outputs = tuple(next(fresh) for _ in (term.tangle.outputs if term.tangle else (0,)))
    add(term, outputs)
    return Network(tuple(nodes), outputs, bases).joined(joins)
