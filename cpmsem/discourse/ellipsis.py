"""Ellipsis: finding the verb phrase or the noun that was left out, and copying it into place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cpmsem.discourse.agreement import Agreement, is_personal, of_one
from cpmsem.discourse.antecedents import DISTANCES
from cpmsem.discourse.choices import Option
from cpmsem.discourse.mentions import Mention
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.passage import Wording
from cpmsem.discourse.phrases import (
    ADJUNCTS,
    DETERMINERS,
    HEADED,
    JUNCTIONS,
    is_link,
    is_nominal,
    spine,
    without_adjuncts,
)

# The labels of an ellipsis box. A verb phrase of any kind follows "will", one with a verb follows
# "did", and one that the copula could take follows "is". A gap keeps its source's tense, and a
# clause keeps its subject too.
NOUN, ANY, VERB, PREDICATE, GAP, CLAUSE = "noun", "any", "verb", "predicate", "gap", "clause"
# The input of a remnant is a noun phrase, which is all that is left of its clause.
REMNANT = "remnant"
EMBEDDED = 3
# "Tom wanted to leave, and he did" does not just say again that he wanted to.
REPEATED = 6
BARE_NOUN = 4
MAX_SOURCES = 12
_AUXILIARY = ("tense", "aspect", "not")


class Predicate(NamedTuple):
    """A verb phrase that has been said of a ``subject``, and the adverbials of its clause."""

    node: Node
    adjuncts: Sequence[Node]
    subject: Mention | None
    sentence: int
    depth: int
    # The word whose tense and modality are the clause's own.
    finite: int


class Noun(NamedTuple):
    """A noun with its modifiers, and the mention that it is the noun of."""

    node: Node
    mention: Mention | None
    sentence: int
    is_subject: bool


def verb_phrases(
    site: Node, subject: Mention | None, sentence: int, said: Sequence[Predicate], wording: Wording
) -> list[Option]:
    """The options for an elided verb phrase. Each value is a Predicate."""
    options: list[Option] = []
    above = set(site.ancestors())
    for source in () if _is_literal(site, wording) else reversed(said[-MAX_SOURCES:]):
        core, peeled = _core(source, site)
        contains = not above.isdisjoint([source.node, *(a.args[1] for a in source.adjuncts)])
        if not _may_hold(site, source, above, contains):
            continue
        if core.box == "ellipsis" or not _suits(site.role, core, wording):
            continue
        distance = min(sentence - source.sentence, len(DISTANCES) - 1)
        is_same = subject and source.subject and subject.referent is source.subject.referent
        repeats = is_same and _marks(peeled) == _marks(_auxiliaries(site)) and not _added(site)
        cost = DISTANCES[distance] + EMBEDDED * (source.depth > 0 and not contains)
        cost += REPEATED * bool(repeats) + EMBEDDED * _is_followed(source, options)
        name = (sentence - source.sentence, wording.in_sentence(core.word), source.depth)
        note = f"{wording.text(site.word) or '…'} = {wording.phrase(core)}"
        options.append(Option(name, cost, note, source))
    return options


def _may_hold(site: Node, source: Predicate, above: set[Node], contains: bool) -> bool:
    """An ellipsis with a gap lies within its source. Any other may do so only in an adverbial."""
    verb, adjuncts = without_adjuncts(_core(source, site)[0])
    if verb is site or _has_gap(site):
        return contains and verb is not site
    holders = [each.args[1] for each in (*adjuncts, *source.adjuncts) if each.args[1] in above]
    return not contains or any(n.is_product("subject") for h in holders for n in h.walk())


def _has_gap(site: Node) -> bool:
    return any(node.box == "unit" and node.role == "gap" for node in site.walk())


def _is_literal(site: Node, wording: Wording) -> bool:
    """Whether the verb is a main verb, as in "did well" and "the work that Tom did"."""
    if _has_gap(site):
        head = spine(next((n for n in site.ancestors() if n.is_product("gap")), site))[-1]
        return head.box != "word" or "deed" in wording.traits(head)
    return site.role == VERB and any(_kind(node, wording) == "manner" for node in _added(site))


def _is_followed(source: Predicate, options: Sequence[Option]) -> bool:
    """Whether a clause at the same level came between."""
    others = (option.value for option in options)
    return any((o.sentence, o.depth) == (source.sentence, source.depth) for o in others)


def fill_verb_phrase(site: Node, source: Predicate, wording: Wording) -> Node:
    """Put a copy of the source in the ellipsis's place, less what the new clause says otherwise."""
    core, peeled = _core(source, site)
    keeps_tense = site.role in (GAP, CLAUSE)
    holder = Node("holder", [(source.node if keeps_tense else core).copy()])
    copy = holder.args[0]
    inner = next((node for node in copy.walk() if node.origin is core), copy)
    for adjunct in source.adjuncts:
        inner = inner.wrap("product", adjunct.labels, adjunct.word, adjunct.args[1].copy())
    contrasted = {_kind(node, wording) for node in _added(site)}
    is_denied = any(node.box == "not" for node in _auxiliaries(site))
    was_denied = any(node.box == "not" for node in peeled)
    containing = set(site.ancestors())
    for node in list(_predicate_spine(holder.args[0], wording)):
        if node.box == "tense" and not keeps_tense:
            node.replace(node.args[0])
        elif node.box != "product" or node.role in (*HEADED, "subject", "opaque", "intensional"):
            continue
        elif (phrase := _argument(node)).origin in containing and _has_gap(site):
            # "Bill met everyone that Tom did": what Tom met is the relative clause's own gap.
            phrase.replace(Node("unit", labels=("gap",), word=phrase.word))
        elif phrase.origin in containing or _kind(node, wording) in contrasted:
            node.replace(node.args[node.role not in ADJUNCTS])
        elif (phrase.box == "no" and is_denied) or (
            phrase.box == "any" and was_denied and not keeps_tense
        ):
            phrase.box = "some"
    return site.replace(holder.args[0])


def nouns(
    site: Node, sentence: int, said: Sequence[Noun], is_subject: bool, wording: Wording
) -> list[Option]:
    """The options for an elided noun. Each value is a Noun, whose node is the part to copy."""
    options = []
    above = set(site.ancestors())
    is_modified = site.parent is not None and site.parent.is_product(*HEADED)
    for source in reversed(said[-MAX_SOURCES:]):
        head = spine(source.node)[-1]
        if source.node in above or not (head.box == "word" or head.box in JUNCTIONS):
            continue
        distance = sentence - source.sentence
        cost = DISTANCES[min(distance, len(DISTANCES) - 1)] + EMBEDDED * (
            source.is_subject != is_subject
        )
        kernel = _kernel(source.node)
        # After "a red car", "one" is a red car, and "a blue one" is just a car.
        parts = {kernel: 0} if is_modified else {kernel: BARE_NOUN, source.node: 0}
        for part, extra in parts.items():
            name = (distance, wording.in_sentence(head.word), part is kernel)
            note = f"{wording.text(site.word) or '…'} = {wording.phrase(part)}"
            options.append(Option(name, cost + extra, note, source._replace(node=part)))
    return options


def correlates(
    site: Node, said: Sequence[Predicate], agreement: Agreement, wording: Wording
) -> list[Option]:
    """The roles that a remnant may have: those of the noun phrases that it is most like."""
    source = said[-1] if said else None
    if source is None or source.subject is None:
        return []
    products = (n for n in _predicate_spine(source.node, wording) if n.box == "product")
    objects = (n.args[0].mention for n in products if n.role in ("object", "patient"))
    mentions = {"subject": source.subject, "object": next(objects, None)}
    return [
        Option(
            role,
            EMBEDDED * _differences(site.args[0], agreement, m, wording),
            f"{wording.phrase(site.args[0])} is the {role}",
            role,
        )
        for role, m in mentions.items()
        if m is not None
    ]


def _differences(phrase: Node, agreement: Agreement, other: Mention, wording: Wording) -> int:
    heads = [spine(each)[-1] for each in (phrase, other.node)]
    kinds = [
        of_one(head, wording) if head.box == "word" else known
        for head, known in zip(heads, (agreement, other.agreement), strict=True)
    ]
    return len({is_personal(kind) for kind in kinds}) - 1


def noun_of(phrase: Node) -> Node:
    """What is left of a noun phrase without its determiners and its owner."""
    nodes = spine(phrase)
    outer = [i for i, n in enumerate(nodes) if n.box in DETERMINERS or n.is_product("owner")]
    return nodes[outer[-1] + 1] if outer else phrase


def _kernel(noun: Node) -> Node:
    """A noun without its modifiers, but with the rest of a compound or an opaque adjective."""
    while noun.is_product("modifier", "gap"):
        noun = noun.args[0]
    return noun


def _core(source: Predicate, site: Node) -> tuple[Node, list[Node]]:
    """A verb phrase without what the auxiliaries add, and those boxes."""
    node, peeled = source.node, []
    while True:
        if node.box == "aspect" and site.role == PREDICATE:
            return node, peeled
        if node.box in _AUXILIARY or (node.box == "opaque" and node.word == source.finite):
            peeled.append(node)
            node = node.args[0]
        elif node.is_product("subject") and node.args[0].is_empty:
            node = node.args[1]
        else:
            return node, peeled


def _auxiliaries(site: Node) -> list[Node]:
    found = []
    for node in site.ancestors():
        if node.is_product("subject") and not node.args[0].is_empty:
            break
        found.append(node)
    return [node for node in found if node.box in (*_AUXILIARY, "opaque")]


def _marks(boxes: Sequence[Node]) -> set[tuple[str, ...]]:
    return {(node.box, *node.labels) for node in boxes}


def _added(site: Node) -> list[Node]:
    """The adverbials and objects that the elliptical clause has of its own."""
    found, node, has_subject = [], site, False
    for parent in site.ancestors():
        if parent.is_product(*ADJUNCTS) and parent.args[0] is node:
            found.append(parent)
        elif parent.is_product("subject") and not has_subject:
            has_subject = not parent.args[0].is_empty
        elif has_subject or parent.box in JUNCTIONS or parent.is_product(*HEADED, "opaque"):
            break
        elif parent.box == "product":
            found.append(parent)
        node = parent
    return found


def _kind(product: Node, wording: Wording) -> str:
    """What an adverbial or an argument tells. Two of a kind stand in contrast."""
    if product.role not in ADJUNCTS:
        return "object" if product.role == "patient" else wording.role(product)
    adjunct = product.args[1]
    head = spine(_argument(product))[-1]
    if head.box == "word" and "time" in wording.traits(head):
        return "time"
    return wording.role(adjunct) if is_link(adjunct) else "manner"


def _argument(product: Node) -> Node:
    if product.role not in ADJUNCTS:
        return product.args[0]
    return product.args[1].args[0] if is_link(product.args[1]) else product.args[1]


def _predicate_spine(node: Node, wording: Wording) -> Iterator[Node]:
    """The boxes of a verb phrase on the way down to its verbs, but none inside an argument."""
    yield node
    if node.is_product(*ADJUNCTS, *HEADED):
        below = node.args[:1]
    elif node.is_product("intensional"):
        below = node.args
    elif node.box == "product":
        below = node.args[1:] if node.role != "subject" or node.args[0].is_empty else []
    else:
        below = [] if node.box == "be" or is_nominal(node, wording) else node.args
    for each in list(below):
        yield from _predicate_spine(each, wording)


def _suits(kind: str, core: Node, wording: Wording) -> bool:
    nodes = list(_predicate_spine(core, wording))
    verbs = [node for node in nodes if node.box == "word" and wording.word(node).pos == "v"]
    follows_copula = not verbs or any(node.box in ("passive", "aspect") for node in nodes)
    return {VERB: not follows_copula, PREDICATE: follows_copula}.get(kind, True)
