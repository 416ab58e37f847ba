"""A biconditional says each of its clauses twice, which no wiring can do."""

from cpmsem.discourse.nodes import Node


def unfold_biconditionals(root: Node) -> None:
    """Rewrite each ``iff`` box as two conditionals."""
    for node in reversed([each for each in root.walk() if each.box == "iff"]):
        left, right = node.args
        ways = [_conditional(left, right, node), _conditional(right.copy(), left.copy(), node)]
        node.replace(Node("and", ways, word=node.word)).check_size("a biconditional")


def _conditional(condition: Node, result: Node, source: Node) -> Node:
    word = source.word
    return Node(
        "not", [Node("and", [condition, Node("not", [result], word=word)], word=word)], word=word
    )
