"""The monoidal functor from parses to networks: open each word, and glue along the cups."""

from functools import lru_cache

from cpmsem.diagrams.lifting import lifted
from cpmsem.diagrams.network import Network, Node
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
    nodes: list[Node] = []
    ports: list[int] = []
    bases: dict[int, str] = {}
    first = 0
    for position, entry in enumerate(entries):
        inside = fragment(entry)
        shift = first.__add__
        nodes += (
            Node(box, labels, tuple(map(shift, inputs)), tuple(map(shift, outputs)), position)
            for box, labels, inputs, outputs, _ in inside.nodes
        )
        ports += map(shift, inside.outputs)
        bases.update((shift(wire), base) for wire, base in inside.bases.items())
        first += inside.width
    closed = {end for cup in cups for end in cup}
    outputs = tuple(wire for i, wire in enumerate(ports) if i not in closed)
    return Network(tuple(nodes), outputs, bases).joined((ports[a], ports[b]) for a, b in cups)
