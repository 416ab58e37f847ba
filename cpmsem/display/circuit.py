"""The Circuit: a network in which each box has been given the glyph that draws it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Literal, NamedTuple

from cpmsem.diagrams import BOXES, SUBTRACTION, Composition, Negation, Network, Node
from cpmsem.display.shapes import BLUE, INK, PAPER, RED, THICK, THIN, Path, Point
from cpmsem.grammar import Word

Form = Literal["state", "box", "pill", "spider", "ground", "cap", "cup", "swap"]
WORD_FILL = "#eef3fa"
FILLS = {"bmult": "#cfe3f8", "kmult": "#fde3ad", "meet": "#d3ecd2"}
# The order of the two inputs matters in these, so an arrowhead marks the second.
_ORDERED = ("product", "bmult", "kmult", "count", "digits")
# Once Product is a composition's box, these have no effect, so they are drawn as plain wires.
_TIME = ("tense", "aspect")
_UNDIRECTED = ("spider", "counit", "discard")


class Glyph(NamedTuple):
    """How a box is drawn. ``note`` stands beside it, and input ``acting`` gets an arrowhead."""

    form: Form
    text: str = ""
    fill: str = PAPER
    colour: str = INK
    note: str = ""
    acting: int | None = None
    dashed: bool = False
    conjugate: bool = False


SPIDER = Glyph("spider", fill=INK)
NEGATION = Glyph("box", BOXES["not"].glyph, "#fdecea", RED, "∉ CPM", dashed=True)


class Part(NamedTuple):
    """A glyph on numbered wires. ``word`` is the position of the word that it came from."""

    glyph: Glyph
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    word: int = 0


class Circuit(NamedTuple):
    """Parts on wires that each have two ends, except the ``loops``, which have none.

    In a doubled circuit, ``bras`` has the wires of the conjugate copy.
    """

    parts: tuple[Part, ...]
    outputs: tuple[int, ...]
    loops: tuple[int, ...] = ()
    bras: frozenset[int] | None = None

    def stroke(self, wire: int, segments: Sequence[tuple[Point, ...]]) -> Path:
        """A stretch of a wire: thick in CPM, and in FVect thin, with the bras in blue."""
        if self.bras is None:
            return Path("wire", tuple(segments), THICK)
        return Path("wire", tuple(segments), THIN, BLUE if wire in self.bras else INK)


class Key(NamedTuple):
    """Chooses glyphs. With no ``composition``, Product stays abstract and shows its role."""

    words: Sequence[Word]
    composition: Composition | None = None
    negation: Negation = SUBTRACTION
    cpm_mark: bool = True

    def glyph(self, node: Node) -> Glyph:
        name, acting = node.box, 1
        word = self.words[node.word] if node.word < len(self.words) else None
        labels = [word.lemma if word and label == "$" else label for label in node.labels]
        if name == "word":
            return Glyph("state", labels[0] if labels else word.label if word else "", WORD_FILL)
        if name == "product" and self.composition:
            name, acting = self.composition.box.name, 0 if self.composition.switched else 1
        if name in ("spider", "mult", "counit"):
            return SPIDER
        if name == "unit":
            return Glyph("spider", note=labels[0] if labels else "")
        if name == "discard":
            return Glyph("ground")
        if name == "not":
            own = "" if self.negation == SUBTRACTION else f" {self.negation.name}"
            mark = NEGATION.note if self.cpm_mark else ""
            return NEGATION._replace(text=NEGATION.text + own, note=mark)
        own = self.composition.name if self.composition else name
        text = BOXES[name].glyph if name in BOXES else own
        if len(node.inputs) == 2:
            note = labels[0] if labels and name in ("product", "count") else ""
            arrow = acting if name in _ORDERED or name not in BOXES else None
            return Glyph("pill", text, FILLS.get(name, PAPER), note=note, acting=arrow)
        if name in (*_TIME, "number"):
            return Glyph("box" if node.inputs else "state", labels[0])
        return Glyph("box", text, note=labels[0] if labels else "")

    def circuit(self, network: Network) -> Circuit:
        if self.composition:
            network = _fused(network, [node for node in network.nodes if node.box in _TIME])
        # A spider on a wire that is itself a spider would be drawn as two.
        ends = _ends(network)
        twice = [
            n for n in network.nodes if n.box == "spider" and any(ends[w] > 2 for w in n.wires)
        ]
        network = _fused(network, twice)
        ends = _ends(network)
        loops = tuple(wire for wire in network.bases if wire not in ends)
        parts = [Part(self.glyph(n), n.inputs, n.outputs, n.word) for n in network.nodes]
        # Product keeps its two inputs and its output even where it is drawn as a spider.
        free = {i for i, node in enumerate(network.nodes) if node.box in _UNDIRECTED}
        parts, outputs = _two_ended(parts, network.outputs, ends)
        free.update(range(len(network.nodes), len(parts)))
        return Circuit(_oriented(parts, free), outputs, loops)


def _fused(network: Network, nodes: Sequence[Node]) -> Network:
    """The network with the wires of each of these nodes made one, and the nodes gone."""
    others = tuple(node for node in network.nodes if node not in nodes)
    return replace(network, nodes=others).joined(node.wires for node in nodes)


def _ends(network: Network) -> Counter[int]:
    return Counter((*network.outputs, *(wire for node in network.nodes for wire in node.wires)))


def _two_ended(
    parts: list[Part], outputs: tuple[int, ...], ends: Counter[int]
) -> tuple[list[Part], tuple[int, ...]]:
    """Add the spider that each wire with other than two ends stands for."""
    legs: dict[int, list[int]] = defaultdict(list)
    fresh = count(max(ends, default=0) + 1)

    def split(wires: tuple[int, ...]) -> tuple[int, ...]:
        renamed = tuple(wire if ends[wire] == 2 else next(fresh) for wire in wires)
        for old, new in zip(wires, renamed, strict=True):
            if old != new:
                legs[old].append(new)
        return renamed

    parts = [p._replace(inputs=split(p.inputs), outputs=split(p.outputs)) for p in parts]
    outputs = split(outputs)
    return parts + [Part(SPIDER, (), tuple(each)) for each in legs.values()], outputs


def _oriented(parts: list[Part], free: set[int]) -> tuple[Part, ...]:
    """Turn each leg of the ``free`` parts up or down, whichever saves bending its wire."""
    made = {wire for i, part in enumerate(parts) if i not in free for wire in part.outputs}
    # A discard comes last, so that it hangs below the spider that it is joined to.
    for i in sorted(free, key=lambda i: (len(parts[i].inputs + parts[i].outputs) == 1, i)):
        wires = parts[i].inputs + parts[i].outputs
        inputs = tuple(wire for wire in wires if wire in made)
        outputs = tuple(wire for wire in wires if wire not in made)
        parts[i] = parts[i]._replace(inputs=inputs, outputs=outputs)
        made.update(outputs)
    return tuple(parts)
