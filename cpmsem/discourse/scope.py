"""Scope orders. The spoken order is preferred, and each other one that differs is a reading."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, permutations

from cpmsem.diagrams import Term
from cpmsem.diagrams.phrases import ADJUNCT_ROLES, HEADED, JUNCTIONS, MARKERS
from cpmsem.discourse.choices import NEAR, Option
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.passage import Wording
from cpmsem.discourse.phrases import is_link, is_nominal, spine, without_adjuncts

INVERSE = 5
# With more quantifiers than this in a clause, only one at a time leaves its place.
MAX_PERMUTED = 3
WIDE, NARROW = "wide", "narrow"
_QUANTIFIERS = ("some", "all", "no", "count", "quantifier")
_DUALS = {"some": "all", "all": "some"}

# The quantifiers that go before the rest of a clause, widest first. A negation among them takes
# scope over the subject.
Order = tuple[Node, ...]


def orders(clause: Node, wording: Wording) -> list[Option]:
    """The scope orders of a clause that differ in meaning. Each option's value is an Order."""
    core, _ = without_adjuncts(clause)
    takers = list(_takers(clause, wording))
    subject = core.args[0]
    if pinned := _pinned(clause, takers, wording):
        return [Option("pinned", 0, (), pinned[0])]
    if len(takers) < 2 and not any(True for phrase in takers for _ in _inside(phrase)):
        return [Option((), 0, (), ())]
    movable = [node for node in takers if node.box in _QUANTIFIERS]
    sizes = range(1, len(movable) + 1) if len(movable) <= MAX_PERMUTED else (1,)
    raised: list[Order] = [(), *(each for n in sizes for each in permutations(movable, n))]
    if takers[1:] and takers[0] is subject and takers[1] is _negation(core):
        raised.append((takers[1],))
    raised += ((inner,) for phrase in takers for inner in _inside(phrase))
    options: dict[tuple[object, ...], Option] = {}
    for order in raised:
        whole = [*order, *(node for node in takers if node not in order)]
        crossed = sum(takers.index(n) if n in takers else 1 for n in order if n is not subject)
        cost = NEAR if _shuns_negation(order, takers, wording) else INVERSE + crossed
        phrases = tuple(_named(node, wording) for node in whole)
        name = tuple(wording.in_sentence(node.word) for node in order)
        options.setdefault(_meaning(whole), Option(name, cost if order else 0, phrases, order))
    return list(options.values())


def may_have_near_order(tree: Term) -> bool:
    """Whether any other order could be about as likely as the spoken one: that takes a negation."""
    return any(term.box == "not" for term in tree.walk())


def take(order: Order, clause: Node) -> None:
    """Change the clause so that it has this order."""
    core, _ = without_adjuncts(clause)
    for rank, node in enumerate(order, 1):
        if node is _negation(core):
            node.replace(node.args[0])
            core.args[0].wrap("not", ("scope",), node.word)
        else:
            node.rank = rank


def _negation(core: Node) -> Node | None:
    """The negation of a clause's whole predicate, if it has one."""
    node = core.args[1]
    while node.box in MARKERS:
        node = node.args[0]
    return node if node.box == "not" and not node.labels else None


def _takers(node: Node, wording: Wording, is_top: bool = True) -> Iterator[Node]:
    """The quantifiers, negations and opaque words of one clause, widest first."""
    if is_nominal(node, wording):
        is_value = node.box == "count" and node.role == "value"
        if (node.box in _QUANTIFIERS and not is_value) or node.box == "not":
            yield node
    elif node.is_product("subject"):
        if is_top or node.args[0].is_empty:
            yield from _takers(node.args[0], wording, False)
            yield from _takers(node.args[1], wording, False)
    elif node.is_product("opaque", "intensional") or node.box in ("not", "opaque"):
        inside = list(_takers(node.args[0], wording, False))
        if inside or node.box == "not":
            yield from (node, *inside)
    elif node.box == "product" and node.role not in HEADED:
        yield from _takers(node.args[0], wording, is_top and node.role in ADJUNCT_ROLES)
        yield from _takers(node.args[1], wording, False)
    elif node.box not in (*JUNCTIONS, "be", "product", "ellipsis") and len(node.args) == 1:
        yield from _takers(node.args[0], wording, False)


def _inside(phrase: Node) -> Iterator[Node]:
    """Quantifiers that may leave a noun phrase, as in "a member of every club"."""
    if phrase.box in _QUANTIFIERS:
        for node in spine(phrase):
            if node.is_product("modifier") and is_link(node.args[1]):
                inner = node.args[1].args[0]
                commutes = inner.box == phrase.box == "some"
                if inner.box in _QUANTIFIERS and inner.role != "value" and not commutes:
                    yield inner


def _pinned(clause: Node, takers: list[Node], wording: Wording) -> list[Order]:
    """The order that the text pins, if it pins one."""
    ranks: dict[Node, int] = {}
    found = False
    inner = (n for t in takers if t.box in _QUANTIFIERS for n in t.walk() if n.box in _QUANTIFIERS)
    negation = _negation(without_adjuncts(clause)[0])
    for node in dict.fromkeys([*takers, *inner]):
        if node.box not in _QUANTIFIERS and node is not negation:
            continue
        nodes = spine(node)
        spoken = (nodes[0], nodes[-1], *(node.args[:1] if node.box == "count" else ()))
        for position in {each.word for each in spoken}:
            way, _, rank = wording.pin(position).partition(" ")
            if way in (WIDE, NARROW) and (not rank or rank.isdecimal()):
                wording.meet(position)
                found = True
                if way == WIDE:
                    ranks[node] = int(rank or 1)
    return [tuple(sorted(ranks, key=ranks.__getitem__))] if found else []


def _meaning(order: list[Node]) -> tuple[object, ...]:
    """A form that equivalent orders share: negations go inwards, and like neighbours commute."""
    negated = False
    prefix: list[tuple[object, object]] = []
    for node in order:
        if node.box == "not" and not node.labels:
            negated = not negated
            continue
        negated ^= node.box == "no"
        box = "some" if node.box == "no" else node.box
        if box in _DUALS:
            prefix.append((_DUALS[box] if negated else box, id(node)))
        else:
            prefix.append(((id(node), negated), id(node)))
    runs = groupby(prefix, key=lambda item: item[0])
    return tuple((kind, frozenset(run)) for kind, run in runs)


def _shuns_negation(order: Order, takers: list[Node], wording: Wording) -> bool:
    """Whether the order only lifts a word such as "someone" over the negation next to it."""
    if len(order) != 1 or order[0] not in takers[1:] or order[0].box != "some":
        return False
    before = takers[takers.index(order[0]) - 1]
    return before.box == "not" and "positive" in wording.traits_of(
        wording.word(order[0]).lemma, "determiner"
    )


def _named(node: Node, wording: Wording) -> str:
    if is_nominal(node, wording):
        return wording.phrase(node)
    return "not" if node.box == "not" else wording.text(node.word)
