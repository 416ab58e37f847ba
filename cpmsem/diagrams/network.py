"""The Network: a string diagram with no layout, in which a bent wire is just a wire."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cpmsem.rich import Displayable


class Node(NamedTuple):
    """A box on numbered wires. ``word`` is the position of the word that it came from.

    A ``word`` box with no label is that word's own operator; with one, it is the word so named.
    In any other box, the label ``$`` stands for the word's lemma.
    """

    box: str
    labels: tuple[str, ...]
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    word: int = 0

    @property
    def wires(self) -> tuple[int, ...]:
        return self.inputs + self.outputs

    def __str__(self) -> str:
        labels = f"[{', '.join(self.labels)}]" if self.labels else ""
        name = f"word {self.word + 1}" if self.box == "word" else self.box
        inputs = f"({_names(self.inputs)})" if self.inputs else ""
        return f"{_names(self.outputs)}{' = ' if self.outputs else ''}{name}{labels}{inputs}"


def _names(wires: tuple[int, ...]) -> str:
    return ", ".join(f"w{wire}" for wire in wires)


def merged_wires(groups: Iterable[Iterable[int]]) -> dict[int, int]:
    """If each group of wires is one wire, the lowest that each of the others is one with."""
    parent: dict[int, int] = {}

    def root(wire: int) -> int:
        while wire in parent:
            wire = parent[wire]
        return wire

    for group in groups:
        first, *others = sorted(set(map(root, group)))
        parent.update(dict.fromkeys(others, first))
    return {wire: root(wire) for wire in parent}


@dataclass(frozen=True, repr=False)
class Network(Displayable):
    """A state: nodes on wires, and the wires left open.

    A wire that has more than two ends is a spider. ``bases`` gives the atomic type of each wire
    that has one. A word's wiring is a Network whose ``outputs`` are the wires of its type.
    """

    nodes: tuple[Node, ...]
    outputs: tuple[int, ...]
    bases: Mapping[int, str]

    @cached_property
    def width(self) -> int:
        """One more than the highest wire number."""
        return 1 + max((*self.outputs, *(w for node in self.nodes for w in node.wires)), default=-1)

    def joined(self, groups: Iterable[Iterable[int]]) -> Network:
        """The network in which each group of wires is one wire."""
        if not (merged := merged_wires(groups)):
            return self

        def root(wire: int) -> int:
            return merged.get(wire, wire)

        nodes = tuple(
            Node(box, labels, tuple(map(root, inputs)), tuple(map(root, outputs)), word)
            for box, labels, inputs, outputs, word in self.nodes
        )
        bases = {root(wire): base for wire, base in self.bases.items()}
        return Network(nodes, tuple(map(root, self.outputs)), bases)

    def fused(self) -> Network:
        """The same state with every spider turned into one shared wire."""
        spiders = [node.wires for node in self.nodes if node.box == "spider"]
        others = tuple(node for node in self.nodes if node.box != "spider")
        return Network(others, self.outputs, self.bases).joined(spiders)

    def __str__(self) -> str:
        return "\n".join([*map(str, self.nodes), f"open: {_names(self.outputs) or 'none'}"])

    def __repr__(self) -> str:
        return f"<Network of {len(self.nodes)} boxes, open wires: {len(self.outputs)}>"
