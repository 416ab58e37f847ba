"""One pass through a text in spoken order, which opens and closes regions as it goes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from cpmsem.discourse import agreement, scope
from cpmsem.discourse.agreement import PLURAL
from cpmsem.discourse.choices import Chooser
from cpmsem.discourse.ellipsis import NOUN, Noun, Predicate, noun_of
from cpmsem.discourse.mentions import Kind, Mention, Place, Region
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.passage import Wording
from cpmsem.discourse.phrases import (
    DETERMINERS,
    HEADED,
    JUNCTIONS,
    conjuncts,
    determiner,
    first_word,
    is_disjunction,
    is_nominal,
    spine,
    without_adjuncts,
)


class Walk(ABC):
    """Gathers a text's mentions, verb phrases and nouns. A subclass resolves what refers back."""

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self.chooser = Chooser({})
        self.sentence = -1
        self.mentions: list[Mention] = []
        self.predicates: list[Predicate] = []
        self.nouns: list[Noun] = []
        self.regions = [Region()]
        self._definites: dict[Hashable, Mention] = {}

    @abstractmethod
    def pronoun(self, node: Node, place: Place) -> Mention: ...

    @abstractmethod
    def elided_verb_phrase(self, node: Node, place: Place) -> None: ...

    @abstractmethod
    def elided_noun(self, phrase: Node, site: Node, place: Place) -> Node:
        """Fill the noun of a phrase, and return what now stands in the phrase's place."""

    @abstractmethod
    def site(self, node: Node) -> tuple[int, int]:
        """Where a choice about this node is filed."""

    @contextmanager
    def bounded(self, is_closed: bool = False) -> Iterator[None]:
        """A stretch at whose end quantifiers stop binding. If it is closed, so do indefinites."""
        height = len(self.regions)
        if is_closed:
            self.regions.append(Region())
        yield
        for region in self.regions[height:]:
            region.is_open = False
        del self.regions[height:]

    def visit(self, node: Node, place: Place) -> Mention | None:
        """Read a constituent, and return its mention if it is a noun phrase."""
        if is_nominal(node, self.wording):
            return self.argument(node, place)
        if node.box == "ellipsis":
            self.elided_verb_phrase(node, place)
        elif without_adjuncts(node)[0].is_product("subject"):
            self.clause(node, place)
        elif node.box == "be" and place.subject is not None:
            self.predicative(node.args[0], place)
        elif node.box == "not" or node.box in JUNCTIONS:
            for part in list(node.args):
                with self.bounded(is_closed=node.box == "not" or is_disjunction(node)):
                    arguments = [*(place.arguments or ())]
                    self.visit(part, place._replace(claim=part, arguments=arguments))
        elif node.is_product("opaque") or node.box == "opaque":
            self.complement(node, place)
        else:
            place = place._replace(tense=node) if node.box == "tense" else place
            found = [self.visit(arg, place) for arg in list(node.args)]
            return found[-1] if len(found) == 1 else None
        return None

    def complement(self, node: Node, place: Place) -> None:
        inside = node.args[0]
        is_clause = any(each.is_product("subject") for each in (inside, *inside.args[:1]))
        if node.box == "product" and not is_clause:
            self.predicates.append(
                Predicate(inside, (), place.subject, self.sentence, place.depth + 1, -1)
            )
        with self.bounded():
            self.visit(
                inside,
                place._replace(
                    claim=inside, depth=place.depth + (node.box == "product" or is_clause)
                ),
            )

    def clause(self, node: Node, place: Place) -> None:
        core, added = without_adjuncts(node)
        with self.bounded():
            has_subject = not core.args[0].is_empty
            if has_subject or place.subject is None:
                options = scope.orders(node, self.wording)
                scope.take(self.chooser.choose(self.site(core), "scope", options), node)
            fronted = [each for each in added if first_word(each.args[1]) < first_word(core)]
            outer = place._replace(claim=node, tense=None) if has_subject else place
            for each in fronted:
                self.visit(each.args[1], outer._replace(subject=None, arguments=None))
            self.raise_quantifiers(node, outer)
            inner = outer
            if has_subject:
                subject = self.visit(core.args[0], outer._replace(arguments=None))
                inner = outer._replace(subject=subject, arguments=[])
                if subject:
                    for each in (subject, *subject.members):
                        each.is_subject = True
                    self._mark_noun(subject)
                    inner = inner._replace(commanders=(*place.commanders, subject))
            is_own = has_subject or not self._continues(core)
            said = Predicate(
                core.args[1], added, inner.subject, self.sentence, place.depth, core.word
            )
            number = len(self.predicates)
            if is_own:
                self.predicates.append(said)
            self.visit(core.args[1], inner)
            if is_own:
                self.predicates[number] = said._replace(node=core.args[1])
            for each in added:
                if each not in fronted:
                    self.visit(each.args[1], inner)

    def _continues(self, core: Node) -> bool:
        """Whether a clause with no subject is only the rest of one that has, after "never"."""
        return core.parent is not None and core.parent.box in ("not", "opaque")

    def _mark_noun(self, subject: Mention) -> None:
        for number in range(len(self.nouns) - 1, max(-1, len(self.nouns) - 8), -1):
            if self.nouns[number].mention is subject:
                self.nouns[number] = self.nouns[number]._replace(is_subject=True)

    def raise_quantifiers(self, clause: Node, place: Place) -> None:
        """Read first the phrases that take wide scope, since they bind before the subject does."""
        raised = [node for node in clause.walk() if node.rank and node.mention is None]
        for node in sorted(raised, key=lambda each: each.rank):
            self.nominal(node, place._replace(arguments=None))

    def argument(self, node: Node, place: Place) -> Mention:
        mention = self.nominal(node, place)
        if place.arguments is not None:
            place.arguments.append(mention)
        return mention

    def predicative(self, node: Node, place: Place) -> None:
        """What follows the copula brings no referent of its own, but tells of the subject."""
        if not is_nominal(node, self.wording) or node.box in ("not", *JUNCTIONS):
            self.visit(node, place._replace(arguments=None))
            return
        head = spine(node)[-1]
        mention = self.nominal(node, place._replace(arguments=None))
        subject = place.subject.referent if place.subject else None
        if head.box in ("name", "pronoun") or subject is None or mention.kind is Kind.QUANTIFIER:
            return
        self.mentions.remove(mention) if mention in self.mentions[-40:] else None
        is_asserted = len(self.regions) == 1 or subject.region is self.regions[-1]
        if is_asserted and not agreement.is_sure(subject.agreement) and not mention.is_plural:
            subject.agreement = _both(subject.agreement, mention.agreement)

    def nominal(self, node: Node, place: Place) -> Mention:
        if node.mention is not None:
            known: Mention = node.mention
            return known
        head = spine(node)[-1]
        if (head.box, head.role) == ("ellipsis", NOUN):
            node = self.elided_noun(node, head, place)
        mention = self.group(node, place) if node.box in JUNCTIONS else self.phrase(node, place)
        node.mention = mention
        return mention

    def group(self, node: Node, place: Place) -> Mention:
        members = []
        if is_disjunction(node):
            for part in list(node.args):
                with self.bounded(is_closed=True):
                    members.append(self.nominal(part, place))
            # Whichever of them it was binds within the clause, as in "Tom or Bob lost his key".
            self.regions.append(opened := Region())
            either = _both(members[0].agreement, members[1].agreement)
            mention = Mention(
                node, Kind.QUANTIFIER, either, self.sentence, place, Region(False), opened
            )
        else:
            members = [self.nominal(part, place) for part in conjuncts(node)]
            mention = Mention(node, Kind.GROUP, {PLURAL: 0}, self.sentence, place, self.regions[-1])
            mention.members = members
        self.mentions.append(mention)
        return mention

    def phrase(self, node: Node, place: Place) -> Mention:
        nodes = spine(node)
        head, within = nodes[-1], place._replace(arguments=None)
        if head.box == "pronoun":
            is_part = any(each.box in DETERMINERS for each in nodes)
            inner = head.mention = self.pronoun(head, within if is_part else place)
            if not is_part:
                self.modifiers(nodes, inner, within)
                return inner
        owners = [self.visit(each.args[0], within) for each in nodes if each.is_product("owner")]
        kind = self.kind(node, owners)
        mention = Mention(node, kind, self.agreement(node), self.sentence, place, self.regions[-1])
        if kind is Kind.QUANTIFIER:
            self.regions.append(opened := Region())
            mention.scope = opened
        self.mentions.append(mention)
        first = len(self.mentions)
        self.modifiers(nodes, mention, within)
        if kind is Kind.DEFINITE:
            self.identify(mention, self.mentions[first:])
        if head.box not in ("name", "pronoun"):
            self.nouns.append(Noun(noun_of(node), mention, self.sentence, False))
        return mention

    def modifiers(self, nodes: list[Node], mention: Mention, place: Place) -> None:
        """Read what modifies a noun, from the noun outwards."""
        referent, commanders = mention.referent, (*place.commanders, mention)
        was_complete, referent.is_complete = (
            referent.is_complete,
            mention.same is not None and referent.is_complete,
        )
        for node in reversed(nodes):
            if mention.kind is Kind.DEFINITE and node.box in ("the", "name", "pronoun"):
                referent.is_complete = was_complete
            parts = node.args if node.box in JUNCTIONS else []
            for part in parts:
                self.modifiers(spine(part), mention, place)
            if node.is_product(*HEADED) and node.args[1].box not in ("word", "unit"):
                subject = None if node.role == "gap" else mention
                inside = Place(node.args[1], subject, commanders, [], None, place.depth + 1)
                with self.bounded():
                    self.visit(node.args[1], inside)
        referent.is_complete = was_complete

    def kind(self, node: Node, owners: list[Mention | None]) -> Kind:
        outer = determiner(node)
        if node.box == "not":
            return Kind.QUANTIFIER
        if outer is None:
            return Kind.DEFINITE if spine(node)[-1].box == "name" else Kind.INDEFINITE
        if outer.box == "the":
            is_fixed = all(o is None or _is_fixed(o) for o in owners)
            return Kind.DEFINITE if is_fixed else Kind.INDEFINITE
        is_single = outer.box == "count" and outer.role in ("value", "at least", "exactly")
        is_single = is_single and PLURAL not in self.agreement(node)
        return Kind.INDEFINITE if outer.box in ("some", "any") or is_single else Kind.QUANTIFIER

    def agreement(self, node: Node) -> agreement.Agreement:
        nodes = spine(node)
        head, outer = nodes[-1], determiner(node)
        if head.box == "name":
            return agreement.of_name(head, self.wording)
        if head.box in JUNCTIONS:
            first = self.agreement(head.args[0])
            return first if is_disjunction(head) else {PLURAL: 0}
        if outer and outer.box == "count" and outer.role != "value":
            numbers = [self.wording.role(n) for n in outer.args[0].walk() if n.box == "number"]
            return {PLURAL: 0} if numbers != ["1"] else agreement.of_one(head, self.wording)
        if outer and self.wording.traits_of(self.wording.word(outer).lemma, "determiner") & {
            "singular"
        }:
            return agreement.of_one(head, self.wording)
        if head.box == "pronoun":
            return {PLURAL: 0}
        return agreement.of_noun(head, self.wording)

    def identify(self, mention: Mention, inner: list[Mention]) -> None:
        """A definite that depends on a bound referent is local. Others go by their wording."""
        core = next(n for n in spine(mention.node) if n.box in ("the", "name"))
        nodes = set(core.walk())
        outside = (m for m in inner if m.node in nodes and m.referent.node not in nodes)
        gaps = sum(1 if n.box == "unit" else -1 for n in nodes if n.role == "gap")
        if gaps > 0 or any(m.referent is not mention and not _is_fixed(m) for m in outside):
            mention.kind = Kind.INDEFINITE
            return
        wording = tuple(map(self._spelling, core.walk()))
        first = self._definites.setdefault(wording, mention)
        mention.same = first if first is not mention else None

    def known(self, definite: Node) -> Mention | None:
        """The earlier mention with the same wording as a name or a definite."""
        return self._definites.get(tuple(map(self._spelling, definite.walk())))

    def _spelling(self, node: Node) -> Hashable:
        if node.box == "pronoun" and node.mention:
            return node.mention.referent
        word = self.wording.word(node)
        return (word.lemma, word.form) if node.box == "word" else node.box


def _is_fixed(mention: Mention) -> bool:
    """Whether it is the same individual, or the same group, wherever it is spoken of."""
    if mention.is_bound:
        return False
    referent = mention.referent
    return referent.kind is Kind.DEFINITE


def _both(first: agreement.Agreement, second: agreement.Agreement) -> agreement.Agreement:
    """What two descriptions of one thing allow. If they allow nothing, what the first does."""
    common = {kind: second[kind] for kind in first if kind in second}
    return common or first
