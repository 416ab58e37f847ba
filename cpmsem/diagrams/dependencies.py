"""Which word of a reading depends on which, as its wirings say."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from cpmsem.diagrams.functor import fragment
from cpmsem.diagrams.network import Node
from cpmsem.diagrams.phrases import ADJUNCT_ROLES, HEADED
from cpmsem.grammar import Entry, Parse

# The roles of a product whose first input is the head. In any other, the second input is.
MODIFIERS = (*HEADED, *ADJUNCT_ROLES, "particle")
_HEADS_ITSELF = ("word", "number", "pronoun")
_LAST_IS_HEAD = ("count",)


class Dependency(NamedTuple):
    """Positions of words. ``role`` is a product's label, or the name of another box.

    ``span`` runs from the first to the last word of the dependent's phrase.
    """

    head: int
    dependent: int
    role: str
    span: tuple[int, int]


class _Phrase(NamedTuple):
    head: int | None
    words: frozenset[int] = frozenset()


@lru_cache(maxsize=4096)
def _sources(entry: Entry) -> dict[int, Node | int]:
    """Where each wire inside a word comes from: a node, or an input wire of its type."""
    inside = fragment(entry)
    ports = enumerate(zip(inside.outputs, entry.type, strict=True))
    taken: dict[int, Node | int] = {wire: i for i, (wire, simple) in ports if simple.is_input}
    return taken | {wire: node for node in inside.nodes for wire in node.outputs}


def dependencies(parse: Parse) -> list[Dependency]:
    """The links between content words. A function word belongs to the phrase that it marks.

    >>> import cpmsem
    >>> parse = cpmsem.english()("a dog sleeps in the park").parse
    >>> texts = [word.text for word in parse.words]
    >>> sorted((texts[each.head], texts[each.dependent]) for each in dependencies(parse))
    [('sleeps', 'dog'), ('sleeps', 'park')]
    """
    found: list[Dependency] = []
    phrases: dict[tuple[int, int], _Phrase] = {}

    def supplied(wire: int) -> _Phrase:
        position = parse.word_of(wire)
        inside = fragment(parse.words[position].entry)
        return phrase(position, inside.outputs[wire - parse.first_wires[position]])

    def phrase(position: int, wire: int) -> _Phrase:
        if (position, wire) not in phrases:
            phrases[position, wire] = _Phrase(None)
            source = _sources(parse.words[position].entry).get(wire)
            if isinstance(source, Node):
                phrases[position, wire] = composed(position, source)
            elif source is not None and parse.first_wires[position] + source in parse.partners:
                inner = supplied(parse.partners[parse.first_wires[position] + source])
                phrases[position, wire] = inner
        return phrases[position, wire]

    def composed(position: int, node: Node) -> _Phrase:
        parts = [phrase(position, wire) for wire in node.inputs]
        role = "".join(node.labels[:1]) if node.box == "product" else node.box
        if node.box in _LAST_IS_HEAD or (node.box == "product" and role not in MODIFIERS):
            parts.reverse()
        headed = [(part.head, part.words) for part in parts if part.head is not None]
        own_head = position if node.box in _HEADS_ITSELF else None
        head = headed[0][0] if headed else own_head
        for dependent, words in headed[1:]:
            if head is not None and dependent != head:
                found.append(Dependency(head, dependent, role, (min(words), max(words))))
        own = () if node.box == "unit" else (position,)
        return _Phrase(head, frozenset(own).union(*(part.words for part in parts)))

    for wire in parse.open:
        supplied(wire)
    return found
