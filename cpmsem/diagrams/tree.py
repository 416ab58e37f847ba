"""Cutting a network at its nonlinear boxes, which leaves a tree of closed states."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from cpmsem.diagrams.boxes import BOXES
from cpmsem.diagrams.compositions import Composition
from cpmsem.diagrams.network import Network, Node
from cpmsem.diagrams.term import Operand, Tangle, Term
from cpmsem.errors import CompileError, LimitError

MAX_DEPTH = 120
MAX_TANGLED_BOXES = 600
_OUTSIDE = -1


class BoxError(CompileError):
    """A box cannot be compiled. ``word`` is the position of the word that it came from."""

    def __init__(self, message: str, word: int = 0) -> None:
        super().__init__(message)
        self.word = word


def tree_of(network: Network, composition: Composition) -> Term:
    """Fuse the spiders, check that each nonlinear box has closed inputs, and nest the boxes."""
    return _Cutter(network.fused(), composition).term()


class _Cutter:
    def __init__(self, network: Network, composition: Composition) -> None:
        self.network = network
        self.nodes = network.nodes
        self.composition = composition
        # For each wire, the nodes at its ends: twice, if both ends are on one node.
        self.ends: dict[int, list[int]] = defaultdict(list)
        for index, node in enumerate(self.nodes):
            for wire in node.wires:
                self.ends[wire].append(index)
        for wire in network.outputs:
            self.ends[wire].append(_OUTSIDE)

    def term(self) -> Term:
        everything = set(range(len(self.nodes)))
        loops = self.network.bases.keys() - self.ends.keys()
        if len(self.network.outputs) == 1 and not loops:
            unseen = set(everything)
            plain = self.plain_tree(self.network.outputs[0], unseen, 0)
            if plain is not None and not unseen:
                return plain
        if len(self.nodes) > MAX_TANGLED_BOXES:
            raise LimitError(
                f"a diagram that is not a tree has at most {MAX_TANGLED_BOXES} words and boxes, "
                f"not {len(self.nodes)}."
            )
        return self.state(self.network.outputs, everything, 0, loops)

    def plain_tree(self, wire: int, unseen: set[int], depth: int) -> Term | None:
        """The usual case, in one pass: each wire runs from one box's only output to an input."""
        _check_depth(depth)
        ends = self.ends[wire]
        source = next((i for i in ends if i in unseen and self.nodes[i].outputs == (wire,)), None)
        if len(ends) != 2 or source is None:
            return None
        unseen.remove(source)
        node = self.nodes[source]
        args = []
        for each in node.inputs:
            if (arg := self.plain_tree(each, unseen, depth + 1)) is None:
                return None
            args.append(arg)
        # A predicate that an adapter wrote as a clause with no subject is that predicate again.
        if node.box == "product" and (args[0].box, args[0].role) == ("unit", "predicate"):
            return args[1]
        return Term(node.box, tuple(args), node.labels, node.word)

    def behind(self, index: int, wire: int) -> set[int] | None:
        """The nodes that make the state on an input of a node, if that state is closed."""
        found: set[int] = set()
        pending = list(self.ends[wire])
        pending.remove(index)
        seen = {wire}
        while pending:
            other = pending.pop()
            if other in (index, _OUTSIDE):
                return None
            found.add(other)
            for each in set(self.nodes[other].wires) - seen:
                seen.add(each)
                pending += self.ends[each]
        return found

    def state(
        self, outputs: tuple[int, ...], members: set[int], depth: int, loops: Iterable[int] = ()
    ) -> Term:
        """The state that ``members`` make on ``outputs``."""
        _check_depth(depth)
        cuts = self.cuts
        outer = members.difference(*(part for i in members for part in cuts[i].values()))
        if lost := members - outer.union(*(part for i in outer for part in cuts[i].values())):
            node = self.nodes[min(i for i in lost if cuts[i])]
            raise BoxError(
                f"the {self.box_name(node)} box shares its input with another", node.word
            )
        operands: list[Operand] = []
        args: list[Term] = []
        joins: list[tuple[int, ...]] = []
        wires = {*outputs, *loops}

        def add(term: Term, operand: Operand) -> None:
            operands.append(operand._replace(source=len(args)))
            args.append(term)

        for index in sorted(outer):
            node = self.nodes[index]
            closed = {
                position: self.state((node.inputs[position],), part, depth + 1)
                for position, part in cuts[index].items()
            }
            wires.update(w for i, w in enumerate(node.wires) if i not in closed)
            if node.box == "discard":
                operands.append(Operand("discard", node.inputs))
            elif node.box == "counit":
                pass
            elif len(closed) == len(node.inputs):
                whole = Term(node.box, tuple(closed.values()), node.labels, node.word)
                if node.box != "unit" or (len(members) == 1 and node.outputs == outputs):
                    add(whole, Operand("state", node.outputs))
            elif not closed or self.box_name(node) == "mult":
                joins.append(tuple(w for i, w in enumerate(node.wires) if i not in closed))
                for term in closed.values():
                    add(term, Operand("state", node.outputs))
            else:
                ((position, effect),) = closed.items()
                ends = (node.inputs[1 - position], *node.outputs)
                if effect.box == "unit" and node.box == "product":
                    joins.append(ends)
                else:
                    add(effect, Operand("update", ends, box=self.box_name(node)))
        if not wires and not args:
            raise CompileError("the diagram is empty: none of its words has a meaning.")
        return self.tangle(operands, args, outputs, wires, joins)

    def box_name(self, node: Node) -> str:
        return self.composition.box.name if node.box == "product" else node.box

    def linear(self, index: int) -> tuple[int, ...]:
        box = self.nodes[index].box
        return self.composition.linear if box == "product" else BOXES[box].linear

    @cached_property
    def cuts(self) -> list[dict[int, set[int]]]:
        """For each node, the inputs that are evaluated first, with the nodes behind each."""
        closed = [self.closed_inputs(index) for index in range(len(self.nodes))]
        # In a part with no open wire, two boxes may each lie behind the other. A linear input
        # then stays joined, so that the other box can be cut.
        before = [set().union(*each.values()) for each in closed]
        return [
            {
                position: part
                for position, part in each.items()
                if position not in self.linear(index) or not any(index in before[i] for i in part)
            }
            for index, each in enumerate(closed)
        ]

    def closed_inputs(self, index: int) -> dict[int, set[int]]:
        node = self.nodes[index]
        if not node.outputs:
            return {}
        closed = {}
        for position, wire in enumerate(node.inputs):
            if (part := self.behind(index, wire)) is not None:
                closed[position] = part
            elif position not in self.linear(index):
                raise BoxError(
                    f"the {self.box_name(node)} box is not a map of CPM in input {position + 1}, "
                    "so that input must be a closed state, but its wire loops or is still joined "
                    "to the rest of the diagram",
                    node.word,
                )
        return closed

    def tangle(
        self,
        operands: list[Operand],
        args: list[Term],
        outputs: tuple[int, ...],
        wires: set[int],
        joins: list[tuple[int, ...]],
    ) -> Term:
        bases = {wire: self.network.bases.get(wire, "") for wire in sorted(wires)}
        # Sorted so that a wire's known type outlives an unknown one that is joined to it.
        bases = dict(sorted(bases.items(), key=lambda item: bool(item[1])))
        stand_ins = tuple(Node(each.kind, (), (), each.wires) for each in operands)
        fused = Network(stand_ins, outputs, bases).joined(joins)
        operands = [o._replace(wires=n.outputs) for o, n in zip(operands, fused.nodes, strict=True)]
        states = [o for o in operands if o.kind == "state" and o.wires == fused.outputs]
        one_spider = len(fused.bases) == len(outputs) == 1
        merged = bool(states) and len(states) == len(operands) and one_spider
        if merged and len(args) == 1:
            return args[0]
        # Left to itself "no" is I − A, which would turn "no dogs run" into "non-dogs run".
        for arg in args:
            if arg.box == "no":
                raise BoxError('the box "no" needs a product to take scope over', arg.word)
        if merged:
            result = args[0]
            for arg in args[1:]:
                result = Term("spider", (result, arg), word=arg.word)
            return result
        tangle = Tangle(tuple(operands), fused.outputs, tuple(sorted(fused.bases.items())))
        return Term("contract", tuple(args), tangle=tangle)


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise LimitError(f"the diagram nests more than {MAX_DEPTH} boxes deep.")
