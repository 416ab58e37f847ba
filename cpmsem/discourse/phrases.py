"""The shapes of noun phrases and clauses in a tree of boxes."""

from __future__ import annotations

from cpmsem.diagrams.phrases import ADJUNCT_ROLES, DETERMINERS, HEADED, JUNCTIONS
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.passage import Wording

# Boxes that make a quantifier of a noun phrase: "only Tom", "everyone but Tom".
FOCUSING = ("only", "except")


def is_nominal(node: Node, wording: Wording) -> bool:
    while node.is_product(*HEADED) or _has_opaque_adjective(node, wording):
        node = node.args[0]
    if node.box in FOCUSING:
        return is_nominal(node.args[0], wording)
    if node.box in JUNCTIONS:
        return all(is_nominal(arg, wording) for arg in node.args)
    if node.box == "word":
        return wording.word(node).pos == "n"
    if node.box in ("not", "ellipsis"):
        return node.role in ("scope", "noun")
    return node.box in (*DETERMINERS, "name", "pronoun") or node.is_product("owner")


def _has_opaque_adjective(node: Node, wording: Wording) -> bool:
    modifier = node.args[1] if node.is_product("opaque") else None
    return modifier is not None and modifier.box == "word" and wording.word(modifier).pos != "v"


def spine(phrase: Node) -> list[Node]:
    """The nodes from a noun phrase down to its head."""
    nodes = [phrase]
    while True:
        node = nodes[-1]
        if node.box in DETERMINERS or node.is_product("owner"):
            nodes.append(node.args[-1])
        elif node.is_product(*HEADED, "opaque") or (node.box, node.role) == ("not", "scope"):
            nodes.append(node.args[0])
        else:
            return nodes


def determiner(phrase: Node) -> Node | None:
    """The outermost determiner of a noun phrase, if it has one."""
    return next((node for node in spine(phrase) if node.box in DETERMINERS), None)


def is_disjunction(node: Node) -> bool:
    while node.box == "list":
        node = node.args[1]
    return node.box == "or"


def conjuncts(node: Node) -> list[Node]:
    if node.box not in JUNCTIONS or is_disjunction(node):
        return [node]
    return [part for arg in node.args for part in conjuncts(arg)]


def without_adjuncts(node: Node) -> tuple[Node, list[Node]]:
    """A phrase's core, and the products that add adverbials to it, innermost first."""
    added = []
    while node.is_product(*ADJUNCT_ROLES):
        added.append(node)
        node = node.args[0]
    return node, added[::-1]


def is_link(node: Node) -> bool:
    """Whether it only ties a noun phrase to a role, as "in the park" does."""
    return node.box == "product" and node.args[1].is_empty and node.role not in HEADED


def first_word(node: Node) -> int:
    return min(each.word for each in node.walk())


def is_subject(node: Node) -> bool:
    parent = node.parent
    return parent is not None and parent.is_product("subject") and parent.args[0] is node
