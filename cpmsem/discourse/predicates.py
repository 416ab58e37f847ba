"""The parts of a verb phrase: its auxiliaries, its verbs, and its arguments and adverbials."""

from __future__ import annotations

from collections.abc import Iterator

from cpmsem.diagrams.phrases import ADJUNCT_ROLES, HEADED, JUNCTIONS
from cpmsem.discourse.mentions import Predicate
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.passage import Wording
from cpmsem.discourse.phrases import is_link, is_nominal, spine, without_adjuncts

_AUXILIARY = ("tense", "aspect", "not")
_NO_DEPENDENT = (*HEADED, "subject", "opaque", "intensional", "particle")
MANNER = "manner"


def without_auxiliaries(said: Predicate, keeps_aspect: bool) -> tuple[Node, list[Node]]:
    """A verb phrase without its tense, modal and negation, and those boxes."""
    node, peeled = said.node, []
    while not (keeps_aspect and node.box == "aspect"):
        # An adverb before a verb with a tense, as in "almost won", has a clause as its input.
        is_modal = node.box == "opaque" and node.word == said.finite
        if node.box in _AUXILIARY or (
            is_modal and not without_adjuncts(node.args[0])[0].is_product("subject")
        ):
            peeled.append(node)
            node = node.args[0]
        elif node.is_product("subject") and node.args[0].is_empty:
            node = node.args[1]
        else:
            break
    return node, peeled


def auxiliaries_above(verb: Node) -> list[Node]:
    found = []
    for node in verb.ancestors():
        if node.is_product("subject") and not node.args[0].is_empty:
            break
        found.append(node)
    return [node for node in found if node.box in (*_AUXILIARY, "opaque")]


def dependents_above(verb: Node) -> list[Node]:
    """The products that give a verb the objects and adverbials of its own clause."""
    found, node, has_subject = [], verb, False
    for parent in verb.ancestors():
        if parent.is_product(*ADJUNCT_ROLES) and parent.args[0] is node:
            found.append(parent)
        elif parent.is_product("subject") and not has_subject:
            has_subject = not parent.args[0].is_empty
        elif parent.box in JUNCTIONS or parent.is_product(*HEADED, *ADJUNCT_ROLES, "opaque"):
            break
        elif is_dependent(parent):
            found.append(parent)
        elif has_subject:
            break
        node = parent
    return found


def backbone(node: Node, wording: Wording) -> Iterator[Node]:
    """The boxes of a verb phrase on the way down to its verbs, but none inside an argument."""
    yield node
    if node.is_product(*ADJUNCT_ROLES, *HEADED, "particle"):
        below = node.args[:1]
    elif node.is_product("intensional"):
        below = node.args
    elif node.box == "product":
        below = node.args[1:] if node.role != "subject" or node.args[0].is_empty else []
    else:
        below = [] if node.box == "be" or is_nominal(node, wording) else node.args
    for each in list(below):
        yield from backbone(each, wording)


def is_dependent(node: Node) -> bool:
    """Whether it is the product that adds an object or an adverbial."""
    return node.box == "product" and node.role not in _NO_DEPENDENT


def dependent(product: Node) -> Node:
    """The noun phrase or the adverb that such a product adds."""
    if product.role not in ADJUNCT_ROLES:
        return product.args[0]
    return product.args[1].args[0] if is_link(product.args[1]) else product.args[1]


def function(product: Node, wording: Wording) -> str:
    """What an object or an adverbial tells. Two with one function stand in contrast."""
    if product.role not in ADJUNCT_ROLES:
        return "object" if product.role == "patient" else wording.role(product)
    head = spine(dependent(product))[-1]
    if head.box == "word" and "time" in wording.traits(head):
        return "time"
    return wording.role(product.args[1]) if is_link(product.args[1]) else MANNER


def follows_copula(phrase: Node, wording: Wording) -> bool:
    """Whether it is progressive or passive, or has no verb."""
    nodes = list(backbone(phrase, wording))
    has_verb = any(node.box == "word" and wording.word(node).pos == "v" for node in nodes)
    return not has_verb or any(node.box in ("passive", "aspect") for node in nodes)
