"""The monoidal functor from parses to networks: open each word, and glue along the cups."""

from functools import lru_cache
from itertools import accumulate

from cpmsem.diagrams.lifting import lifted
from cpmsem.diagrams.network import Network, Node, merged_wires
from cpmsem.diagrams.wiring import read_wiring
from cpmsem.grammar import Entry, Shape


@lru_cache(maxsize=4096)
def fragment(entry: Entry) -> Network:
    """The inside of a word, open on the wires of its type."""
    if not entry.wiring and entry.type and not any(entry.ports):
        entry = lifted(entry.type)
    return read_wiring(entry.wiring, entry.type, entry.ports)


def network_of(shape: Shape) -> Network:
    """The network of a parse's shape. Snakes vanish, since a cup makes two wires one."""
    entries, cups = shape
    insides = [*map(fragment, entries)]
    firsts = [*accumulate([inside.width for inside in insides], initial=0)]
    placed = [*zip(insides, firsts, strict=False)]
    ports = [first + wire for inside, first in placed for wire in inside.outputs]
    merged = merged_wires((ports[a], ports[b]) for a, b in cups)
    numbers = [merged.get(wire, wire) for wire in range(firsts[-1])]
    nodes: list[Node] = []
    bases: dict[int, str] = {}
    for position, (inside, first) in enumerate(placed):
        own = numbers[first : first + inside.width].__getitem__
        for box, labels, inputs, outputs, _ in inside.nodes:
            nodes.append(Node(box, labels, (*map(own, inputs),), (*map(own, outputs),), position))
        bases.update(zip(map(own, inside.bases), inside.bases.values(), strict=True))
    closed = {end for cup in cups for end in cup}
    outputs = tuple(numbers[wire] for i, wire in enumerate(ports) if i not in closed)
    return Network(tuple(nodes), outputs, bases)
