"""One pass through a sentence in spoken order, which opens and closes regions as it goes."""

from __future__ import annotations

from cpmsem.diagrams.phrases import HEADED, JUNCTIONS
from cpmsem.discourse import agreement, scope
from cpmsem.discourse.agreement import PLURAL
from cpmsem.discourse.choices import SCOPE
from cpmsem.discourse.mentions import Kind, Mention, Place, Predicate, Region
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.noun_ellipsis import fill_noun, mark_elided_count
from cpmsem.discourse.phrases import (
    FOCUSING,
    conjuncts,
    determiner,
    first_word,
    is_disjunction,
    is_nominal,
    spine,
    without_adjuncts,
)
from cpmsem.discourse.pronouns import Pronouns
from cpmsem.discourse.record import DiscourseRecord
from cpmsem.discourse.verb_ellipsis import fill_verb_phrase


class Walk:
    """Adds a sentence's mentions and verb phrases to the record, and resolves what refers back."""

    def __init__(self, record: DiscourseRecord) -> None:
        self.record = record
        self.wording = record.wording
        self.pronouns = Pronouns(record)

    def visit(self, node: Node, place: Place) -> Mention | None:
        """Read a constituent, and return its mention if it is a noun phrase."""
        if is_nominal(node, self.wording):
            mention = self.nominal(node, place)
            if place.arguments is not None:
                place.arguments.append(mention)
            return mention
        if node.box == "ellipsis":
            self.visit(*fill_verb_phrase(node, place, self.record))
        elif without_adjuncts(node)[0].is_product("subject"):
            self.clause(node, place)
        elif node.box == "be" and place.subject:
            self.predicative(node.args[0], place._replace(arguments=None), place.subject.referent)
        elif node.box == "not" or node.box in JUNCTIONS:
            for part in list(node.args):
                with self.record.stretch(is_closed=node.box == "not" or is_disjunction(node)):
                    arguments = [*(place.arguments or ())]
                    self.visit(part, place._replace(claim=part, arguments=arguments))
        elif node.is_product("opaque") or node.box == "opaque":
            self.complement(node, place)
        else:
            place = place._replace(tense=node) if node.box == "tense" else place
            found = [self.visit(arg, place) for arg in list(node.args)]
            if node.box == "be" and found[0]:
                # After "there is", the phrase is as prominent as a subject.
                found[0].is_prominent = True
            return found[0] if len(found) == 1 else None
        return None

    def complement(self, node: Node, place: Place) -> None:
        """What a verb or a modal takes. An indefinite there is left for the graph to refuse."""
        inside, record = node.args[0], self.record
        core = without_adjuncts(inside.args[0] if inside.box == "tense" else inside)[0]
        is_clause = core.is_product("subject") and not core.args[0].is_empty
        depth = place.depth + (is_clause or node.box == "product")
        if node.box == "product" and not is_clause:
            said = Predicate(inside, (), place.subject, record.sentence, depth, record.regions[-1])
            record.predicates.append(said)
        with record.stretch():
            self.visit(inside, place._replace(claim=inside, depth=depth))

    def clause(self, node: Node, place: Place) -> None:
        core, adjuncts = without_adjuncts(node)
        has_subject = not core.args[0].is_empty
        if has_subject or place.subject is None:
            scope.take(self.record.choose(core, SCOPE, scope.orders(node, self.wording)), node)
        if has_subject:
            place = place._replace(claim=node, tense=None)
        fronted = [each for each in adjuncts if first_word(each.args[1]) < first_word(core)]
        region = self.record.regions[-1]
        with self.record.stretch():
            for each in fronted:
                self.visit(each.args[1], place._replace(subject=None, arguments=None))
            # What takes wide scope binds before the subject does.
            for raised in sorted((n for n in node.walk() if n.rank), key=lambda n: n.rank):
                self.nominal(raised, place._replace(arguments=None))
            if has_subject:
                place = self.subject(core.args[0], place)
            # After "never", a clause with no subject is only the rest of one that has.
            if has_subject or not (core.parent and core.parent.box == "not"):
                self.predicate(core, adjuncts, place, region)
            else:
                self.visit(core.args[1], place)
            for each in adjuncts:
                if each not in fronted:
                    self.visit(each.args[1], place)

    def subject(self, node: Node, place: Place) -> Place:
        """Read a subject, and return the place of its verb phrase."""
        subject = self.visit(node, place._replace(arguments=None))
        for each in (subject, *subject.members) if subject else ():
            each.is_subject = each.is_prominent = True
        commanders = (*place.commanders, subject) if subject else place.commanders
        return place._replace(subject=subject, arguments=[], commanders=commanders)

    def predicate(self, clause: Node, adjuncts: list[Node], place: Place, region: Region) -> None:
        record, number = self.record, len(self.record.predicates)
        # One of several verb phrases is a lesser source than all of them together.
        whole = adjuncts[-1] if adjuncts else clause
        depth = place.depth + (
            whole.parent is not None and whole.parent.box in JUNCTIONS and clause.args[0].is_empty
        )
        said = Predicate(
            clause.args[1], adjuncts, place.subject, record.sentence, depth, region, clause.word
        )
        record.predicates.append(said)
        self.visit(clause.args[1], place)
        # An ellipsis there has now been filled.
        record.predicates[number] = said._replace(node=clause.args[1])

    def predicative(self, node: Node, place: Place, subject: Mention) -> None:
        """What follows the copula brings no referent of its own, but tells of the subject."""
        record, first = self.record, len(self.record.mentions)
        mention = self.visit(node, place)
        if mention is None or mention.kind in (Kind.QUANTIFIER, Kind.GROUP):
            return
        if spine(mention.node)[-1].box in ("name", "pronoun"):
            return
        record.mentions[first:] = [each for each in record.mentions[first:] if each is not mention]
        is_asserted = record.is_asserted or subject.region is record.regions[-1]
        if is_asserted and not agreement.is_sure(subject.agreement) and not mention.is_plural:
            subject.agreement = agreement.both(subject.agreement, mention.agreement)

    def nominal(self, node: Node, place: Place) -> Mention:
        mention: Mention | None = node.mention
        if mention is None:
            mark_elided_count(node, self.record)
            if (head := spine(node)[-1]).box == "ellipsis":
                node = fill_noun(node, head, self.record)
            if node.box in FOCUSING or is_disjunction(node):
                mention = self.binder(node, place)
            elif node.box in JUNCTIONS:
                mention = self.group(node, place)
            else:
                mention = self.phrase(node, place)
            node.mention = mention
        return mention

    def group(self, node: Node, place: Place) -> Mention:
        record, members = self.record, [self.nominal(part, place) for part in conjuncts(node)]
        mention = Mention(node, Kind.GROUP, {PLURAL: 0}, record.sentence, place, record.regions[-1])
        mention.members = members
        record.mentions.append(mention)
        return mention

    def binder(self, node: Node, place: Place) -> Mention:
        """A phrase that binds within its clause alone: "Tom or Bob lost his key", "only Tom"."""
        record, parts = self.record, []
        for part in list(node.args):
            with record.stretch(is_closed=node.box != "only"):
                parts.append(self.visit(part, place._replace(arguments=None)))
        agrees = parts[0].agreement if parts[0] else {}
        if node.box != "except" and parts[-1]:
            agrees = agreement.both(agrees, parts[-1].agreement)
        mention = Mention(node, Kind.QUANTIFIER, agrees, record.sentence, place, Region(False))
        mention.scope = record.open()
        record.mentions.append(mention)
        return mention

    def phrase(self, node: Node, place: Place) -> Mention:
        record, nodes, within = self.record, spine(node), place._replace(arguments=None)
        head = nodes[-1]
        if head.box == "pronoun":
            is_part = determiner(node) is not None
            head.mention = pronoun = self.pronouns.resolve(head, within if is_part else place)
            if not is_part:
                self.modifiers(nodes, pronoun, within)
                return pronoun
        owners = [self.visit(each.args[0], within) for each in nodes if each.is_product("owner")]
        agrees = agreement.of_phrase(node, self.wording)
        kind = _kind(node, owners, agrees)
        mention = Mention(node, kind, agrees, record.sentence, place, record.regions[-1])
        if kind is Kind.QUANTIFIER:
            mention.scope = record.open()
        record.mentions.append(mention)
        first = len(record.mentions)
        mention.is_complete = False
        self.modifiers(nodes, mention, within)
        mention.is_complete = True
        if kind is Kind.DEFINITE:
            definite = next(each for each in nodes if each.box in ("the", "name"))
            if _varies(definite, mention, record.mentions[first:]):
                mention.kind = Kind.INDEFINITE
            else:
                record.identify(mention, definite)
        if head.box not in ("name", "pronoun"):
            record.nouns.append(mention)
        return mention

    def modifiers(self, nodes: list[Node], mention: Mention, place: Place) -> None:
        """Read what modifies a noun, from the noun outwards."""
        commanders = (*place.commanders, mention)
        for node in reversed(nodes):
            if mention.kind is Kind.DEFINITE and node.box in ("the", "name"):
                # Whatever follows is said in passing, and picks nothing out.
                mention.is_complete = True
            for part in node.args if node.box in JUNCTIONS else ():
                self.modifiers(spine(part), mention, place)
            if node.is_product(*HEADED) and node.args[1].box not in ("word", "unit"):
                subject = None if node.role == "gap" else mention
                inside = Place(
                    node.args[1], subject, commanders, [], None, place.depth + 1, place.parallel
                )
                with self.record.stretch():
                    self.visit(node.args[1], inside)


def _kind(phrase: Node, owners: list[Mention | None], agrees: agreement.Agreement) -> Kind:
    outer = determiner(phrase)
    if phrase.box == "not":
        return Kind.QUANTIFIER
    if outer is None:
        return Kind.DEFINITE if spine(phrase)[-1].box == "name" else Kind.INDEFINITE
    if outer.box == "the":
        is_fixed = all(owner is None or owner.is_fixed for owner in owners)
        return Kind.DEFINITE if is_fixed else Kind.INDEFINITE
    has_witness = outer.box == "count" and outer.role not in ("at most", "fewer than")
    if outer.box in ("some", "any") or (has_witness and agrees.get(PLURAL) != 0):
        return Kind.INDEFINITE
    return Kind.QUANTIFIER


def _varies(definite: Node, mention: Mention, inner: list[Mention]) -> bool:
    """Whether a description holds a gap or a pronoun that is bound from outside it."""
    nodes = set(definite.walk())
    gaps = sum(1 if node.box == "unit" else -1 for node in nodes if node.role == "gap")
    outside = (m for m in inner if m.node in nodes and m.referent.node not in nodes)
    return gaps > 0 or any(m.referent is not mention and not m.is_fixed for m in outside)
