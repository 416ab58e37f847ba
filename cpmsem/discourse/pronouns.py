"""Resolving a pronoun: listing its options, taking one, and writing what it then means."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from cpmsem.diagrams import Term
from cpmsem.diagrams.phrases import DETERMINERS
from cpmsem.discourse import agreement
from cpmsem.discourse.agreement import PLURAL, UNSURE
from cpmsem.discourse.antecedents import NOT_SUBJECT, Pronoun, Ranking
from cpmsem.discourse.binding import REFLEXIVE, apart, is_expletive, is_only_supposed
from cpmsem.discourse.choices import Option
from cpmsem.discourse.mentions import Kind, Mention, Place
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.phrases import determiner, is_subject
from cpmsem.discourse.record import DOUBTFUL, DiscourseRecord

# A name that comes later: "if he is tired, Tom sleeps".
CATAPHORA = 8
STRICT_REFLEXIVE = 5
NO_ANTECEDENT = "free"


class Pronouns:
    def __init__(self, record: DiscourseRecord) -> None:
        self.record = record
        self.wording = record.wording
        self.ranking = Ranking(record.wording)

    def resolve(self, node: Node, place: Place) -> Mention:
        """Give a pronoun its meaning, and return it as a mention of what it refers to."""
        record = self.record
        pronoun = Pronoun(
            node, record.sentence, place, apart(node, place, record), agreement.kind_of(node)
        )
        refers = bool(pronoun.kind) and not is_expletive(node, self.wording)
        options = self._options(pronoun, refers) or [self.ranking.free(pronoun)]
        antecedent: Mention | None = record.choose(node, "antecedent", options)
        mention = Mention(
            node, Kind.DEFINITE, {pronoun.kind: 0}, record.sentence, place, record.regions[-1]
        )
        if antecedent and is_only_supposed(antecedent.referent, node, self.wording):
            self._leave_free(pronoun, mention, is_new=True)
        elif antecedent and node.word not in record.refused:
            self._take_up(antecedent, pronoun, mention)
        elif antecedent and determiner(antecedent.referent.node) is None:
            # A bare noun that is out of reach names a kind: "whales are mammals; they swim".
            node.meaning = record.references.description(antecedent.referent)
            mention.kind = Kind.INDEFINITE
        else:
            self._leave_free(pronoun, mention, is_new=antecedent is not None)
        if refers:
            record.mentions.append(mention)
        return mention

    def _take_up(self, antecedent: Mention, pronoun: Pronoun, mention: Mention) -> None:
        node, kind, references = pronoun.node, pronoun.kind, self.record.references
        referent = mention.same = antecedent.referent
        if node.parent and node.parent.box in DETERMINERS and not referent.binds:
            # In "two of them", the pronoun is the noun that is counted.
            node.meaning = references.among(referent, node.word)
        else:
            node.meaning = references.to(antecedent, pronoun.place, node.word)
        mention.is_bound = antecedent.is_plural and antecedent in pronoun.place.commanders
        if kind != PLURAL and kind in referent.agreement and self.record.is_asserted:
            referent.agreement = {kind: 0}
        if kind == PLURAL and not referent.is_plural and referent.kind is not Kind.QUANTIFIER:
            mention.agreement = {PLURAL: UNSURE}

    def _leave_free(self, pronoun: Pronoun, mention: Mention, is_new: bool) -> None:
        node, free = pronoun.node, self.record.free
        description = node.args[0].term()
        if REFLEXIVE in node.labels:
            node.meaning, mention.kind = description, Kind.INDEFINITE
            return
        lemma, pin = self.wording.word(node).lemma, self.wording.pin(node.word)
        index = pin if pin.isdigit() else ""
        if pronoun.kind:
            # "He hit him" speaks of two, and so may two pronouns that were each refused.
            taken = free.values() if is_new else pronoun.apart
            while not pin.isdigit() and lemma + index in free and free[lemma + index] in taken:
                index += "′"
            first = free.setdefault(lemma + index, mention)
            mention.same = first if first is not mention else None
        node.meaning = Term("pronoun", (description,), (index,) if index else (), node.word)

    def _options(self, pronoun: Pronoun, refers: bool) -> list[Option]:
        node = pronoun.node
        if node.origin and node.origin.mention:
            return self._copied(pronoun, node.origin.mention)
        if pin := self.wording.pin(node.word):
            return self._pinned(pronoun, pin)
        if REFLEXIVE in node.labels:
            return self.ranking.reflexive(pronoun)
        return self._ranked(pronoun) if refers else []

    def _pinned(self, pronoun: Pronoun, pin: str) -> list[Option]:
        position = pronoun.node.word
        named = self.ranking.pinned(pin, self.record.mentions if pin != NO_ANTECEDENT else ())
        last = next(named, None)
        candidates = chain([last], named) if last else ()
        mention = next((each for each in candidates if each.referent.is_accessible), None)
        if position in self.record.refused or (last and mention is None):
            self.wording.fail(position)
        elif mention or pin == NO_ANTECEDENT:
            self.wording.meet(position)
        return [self.ranking.option(pronoun, mention, 0)] if mention else []

    def _ranked(self, pronoun: Pronoun) -> list[Option]:
        record, recent = self.record, self.record.recent
        unnamed = record.free.get(self.wording.word(pronoun.node).lemma)
        options = self.ranking.options(pronoun, [m for m in recent if m.sentence >= record.first])
        later = [o for o in self._later_name(pronoun) if o.value.referent not in pronoun.apart]
        if all(self.ranking.is_far_fetched(pronoun, option.value) for option in options):
            if options or later:
                record.free.setdefault(DOUBTFUL, None)
            if record.first and (options or later or unnamed is None):
                options = self.ranking.options(pronoun, recent)
        taken = {option.value.referent for option in options}
        options += (option for option in later if option.value.referent not in taken)
        # To have no antecedent is to mean what the last such pronoun did.
        return options if unnamed in taken else [*options, self.ranking.free(pronoun)]

    def _copied(self, pronoun: Pronoun, original: Mention) -> list[Option]:
        """A pronoun in a copied phrase means what it did, or shifts to the new subject."""
        if original.same is None:
            return []
        meant, parallel, ways = original.referent, pronoun.place.parallel, {}
        twins = (m for m in reversed(self.record.recent) if m.node.origin is meant.node)
        if (twin := next(twins, None)) and twin.sentence == pronoun.sentence:
            return [self.ranking.option(pronoun, twin, 0)]
        shifted = parallel.subject if parallel and parallel.source is meant else None
        if shifted:
            ways["sloppy"] = self.ranking.option(pronoun, shifted, 0)
        has_ended = meant.kind is Kind.QUANTIFIER and not meant.binds
        if meant.is_accessible and not has_ended and not (shifted and shifted.referent is meant):
            cost = STRICT_REFLEXIVE if REFLEXIVE in pronoun.node.labels else NOT_SUBJECT
            ways["strict"] = self.ranking.option(pronoun, meant, cost)
        if parallel and (pin := self.wording.pin(parallel.word)) in ways:
            self.wording.meet(parallel.word)
            return [ways[pin]]
        return [option._replace(name=way) for way, option in ways.items()]

    def _later_name(self, pronoun: Pronoun) -> Iterator[Option]:
        """The next subject that is a name, if the pronoun is in a subordinate clause before it."""
        node, place, record = pronoun.node, pronoun.place, self.record
        if record.is_asserted and not place.depth and not pronoun.is_possessive:
            return
        commanded = set() if pronoun.is_possessive else set(place.claim.walk())
        names = (n for n in record.root.walk() if n.box == "name" and n.word > node.word)
        name = next((n for n in names if n not in commanded and is_subject(n)), None)
        fit = agreement.of_name(name, self.wording).get(pronoun.kind) if name else None
        if name and fit is not None and fit <= UNSURE:
            known = agreement.of_name(name, self.wording)
            mention = Mention(name, Kind.DEFINITE, known, record.sentence, place, record.regions[0])
            record.identify(mention, name)
            yield self.ranking.option(pronoun, mention, CATAPHORA + fit)
