"""Which mentions a pronoun may take up, and how likely each is.

Binding theory and accessibility rule antecedents out. Among the rest, the pronoun's own sentence
comes before the last one, and that before any other. A subject comes before an object, and a sure
agreement before a guess.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cpmsem.diagrams.phrases import JUNCTIONS
from cpmsem.discourse import agreement
from cpmsem.discourse.agreement import NEUTER, PERSONAL, PLURAL, RARE, UNSURE
from cpmsem.discourse.choices import NEAR, Option
from cpmsem.discourse.mentions import Kind, Mention, Place
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.passage import Wording
from cpmsem.discourse.phrases import determiner, is_link, is_subject, spine
from cpmsem.discourse.predicates import backbone

# The cost of an antecedent in the same sentence, the one before, and so on.
DISTANCES = (0, 7, 10, 13)
FREE = 19
NOT_SUBJECT = 1
# A pronoun tends to go on meaning what it last meant.
CONTINUED = -3
# So does one that is the subject of the same verb: "the firm won a case; it won another".
PARALLEL = -4
SPLIT = 3
ASIDE = 3
# "every student ... their"
SINGULAR_PLURAL = 1
MAX_OPTIONS = 8
# How many sentences a pronoun looks beyond the nearest antecedent that suits it well.
FURTHER = 2


def distance_cost(sentences: int) -> int:
    return DISTANCES[min(sentences, len(DISTANCES) - 1)]


class Pronoun(NamedTuple):
    """A pronoun in its place. It cannot take up the referents that it is ``apart`` from."""

    node: Node
    sentence: int
    place: Place
    apart: frozenset[Mention]
    kind: str

    @property
    def is_possessive(self) -> bool:
        parent = self.node.parent
        return parent is not None and parent.is_product("owner") and parent.args[0] is self.node


class Ranking:
    """Gives a pronoun its options. An option's value is a Mention, or None for no antecedent."""

    def __init__(self, wording: Wording) -> None:
        self.wording = wording

    def options(self, pronoun: Pronoun, mentions: Sequence[Mention]) -> list[Option]:
        """``mentions`` are in spoken order."""
        best: dict[Mention, tuple[int, Mention]] = {}
        horizon = -1
        for mention in reversed(mentions):
            if mention.sentence < horizon:
                break
            cost = self._cost(pronoun, mention)
            if cost is None:
                continue
            if cost < best.get(mention.referent, (FREE + 2,))[0]:
                best[mention.referent] = (cost, mention)
            is_likely = cost < ASIDE + distance_cost(pronoun.sentence - mention.sentence)
            if is_likely and not self.is_far_fetched(pronoun, mention):
                horizon = max(horizon, mention.sentence - FURTHER)
            if len(best) == MAX_OPTIONS:
                break
        # A dog may be "he", but never in preference to a man, however far back he is.
        suited = [cost for cost, m in best.values() if not self.is_far_fetched(pronoun, m)]
        floor = min(suited, default=-1) + 1
        found = [
            self.option(pronoun, m, max(cost, floor) if self.is_far_fetched(pronoun, m) else cost)
            for cost, m in best.values()
        ]
        return [*self._told_apart(found), *self._groups(pronoun, mentions)]

    def _told_apart(self, options: list[Option]) -> Iterator[Option]:
        """The options, with antecedents that are worded alike numbered in spoken order."""
        for option in options:
            said, meant = option.phrases
            alike = [other.value.referent for other in options if other.phrases[1] == meant]
            if len(alike) > 1:
                alike.sort(key=lambda each: (each.sentence, each.node.word))
                meant += f" ({alike.index(option.value.referent) + 1} of {len(alike)})"
            yield option._replace(phrases=(said, meant))

    def reflexive(self, pronoun: Pronoun) -> list[Option]:
        """The nearest subject that agrees, or an object of the same verb."""
        place = pronoun.place
        subjects = [m for m in place.commanders if self._fit(pronoun, m) is not None]
        objects = [m for m in place.arguments or () if self._fit(pronoun, m) is not None]
        costs = dict.fromkeys(objects, NOT_SUBJECT) | dict.fromkeys(subjects[-1:], 0)
        return [self.option(pronoun, mention, cost) for mention, cost in costs.items()]

    def pinned(self, pin: str, mentions: Sequence[Mention]) -> Iterator[Mention]:
        """The mentions that bear the number ``pin``, or have that word as head, latest first."""
        for mention in reversed(mentions):
            nodes = [n for each in spine(mention.node) for n in self._own_words(each)]
            if pin.isdigit():
                fits = any(self.wording.pin(node.word) == pin for node in nodes)
            else:
                words = [self.wording.word(node) for node in nodes]
                spellings = {each.lower() for word in words for each in (word.text, word.lemma)}
                fits = set(pin.split()) <= {part for each in spellings for part in each.split()}
            if fits and mention.kind is not Kind.GROUP:
                yield mention

    def _own_words(self, node: Node) -> Iterator[Node]:
        if node.box == "name":
            yield from node.walk()
        elif not node.is_product("modifier", "gap", "owner"):
            yield from (node, *(arg for arg in node.args if arg.box == "word"))

    def is_far_fetched(self, pronoun: Pronoun, mention: Mention) -> bool:
        fit = self._fit(pronoun, mention)
        return fit is None or fit >= RARE

    def option(self, pronoun: Pronoun, mention: Mention, cost: int) -> Option:
        referent = mention.referent
        name = (pronoun.sentence - mention.sentence, self.wording.in_sentence(mention.node.word))
        return Option(name, cost, (self._said(pronoun), self.named(referent)), mention)

    def free(self, pronoun: Pronoun) -> Option:
        return Option("free", FREE, (self._said(pronoun),))

    def named(self, mention: Mention) -> str:
        if mention.kind is Kind.GROUP:
            return " and ".join(self.named(member.referent) for member in mention.members)
        return self.wording.phrase(mention.node)

    def _said(self, pronoun: Pronoun) -> str:
        return self.wording.text(pronoun.node.word).lower()

    def _cost(self, pronoun: Pronoun, mention: Mention) -> int | None:
        referent = mention.referent
        if referent in pronoun.apart or not referent.is_accessible:
            return None
        fit = self._fit(pronoun, mention)
        if fit is None:
            return FREE + 1 if self._might_bind(pronoun, mention) else None
        distance = pronoun.sentence - mention.sentence
        is_parallel = distance > 0 and self._has_same_verb(pronoun.node, mention.node)
        is_owner = pronoun.is_possessive and mention in pronoun.place.commanders
        if (is_owner or is_parallel) and not _is_known(mention):
            fit = min(fit, UNSURE)
        continued = mention.node.box == "pronoun" and distance > 0
        continued = continued and agreement.kind_of(mention.node) == pronoun.kind
        return (
            distance_cost(distance)
            + fit
            + NOT_SUBJECT * (not mention.is_prominent)
            + CONTINUED * continued
            + PARALLEL * is_parallel
            + self._obscurity(pronoun, mention)
        )

    def _has_same_verb(self, *subjects: Node) -> bool:
        """Whether both are subjects of one verb, which the first's clause may leave out."""
        if not all(map(is_subject, subjects)):
            return False
        clauses = [each.parent or each for each in subjects]
        if any(node.box == "ellipsis" for node in backbone(clauses[0].args[1], self.wording)):
            return True
        first, second = map(self.wording.word, clauses)
        return first.pos == "v" and first.lemma == second.lemma

    def _obscurity(self, pronoun: Pronoun, mention: Mention) -> int:
        """What counts against a time, part of a plural, or a preposition's object."""
        parent, own = mention.node.parent, pronoun.node.parent
        if parent is None or own is None or mention.node.box == "pronoun":
            return 0
        if parent.box in JUNCTIONS:
            return ASIDE * (pronoun.kind == PLURAL)
        if not is_link(parent):
            return 0
        head = spine(mention.node)[-1]
        if head.box == "word" and "time" in self.wording.traits(head):
            return RARE
        if pronoun.kind != NEUTER:
            return 0
        return ASIDE if own.is_product("object", "patient") else NEAR

    def _fit(self, pronoun: Pronoun, mention: Mention) -> int | None:
        """What the agreement costs, if there is any."""
        referent = mention.referent
        if not pronoun.kind:
            # "myself" takes "I", which has no gender either.
            return 0 if referent.node.box == "pronoun" and "" in referent.agreement else None
        if referent.kind is Kind.QUANTIFIER and not referent.binds:
            # Outside its scope only the plural can follow, and nothing follows "no dog".
            quantifier = determiner(referent.node)
            is_empty = referent.node.box == "not" or (quantifier and quantifier.box == "no")
            return 0 if pronoun.kind == PLURAL and not is_empty else None
        if pronoun.kind == PLURAL and not referent.is_plural:
            if referent.binds:
                return SINGULAR_PLURAL
            if self._is_dependent(referent):
                return SPLIT
            if referent.kind is Kind.INDEFINITE and _is_anybody(referent):
                return RARE
        return mention.agreement.get(pronoun.kind, referent.agreement.get(pronoun.kind))

    def _is_dependent(self, mention: Mention) -> bool:
        """Whether it stands for many, as "a line" does in "each office has a line"."""
        return mention.kind is Kind.INDEFINITE and mention.region.is_resumed

    def _might_bind(self, pronoun: Pronoun, mention: Mention) -> bool:
        """Whether a quantifier may bind against what is known of it, as in "every ship ... her"."""
        clashes = pronoun.kind in PERSONAL and any(mention.agreement.get(g) == 0 for g in PERSONAL)
        is_loose = pronoun.is_possessive or pronoun.kind in PERSONAL
        return mention.binds and is_loose and not clashes

    def _noun(self, mention: Mention) -> str:
        return self.wording.word(spine(mention.referent.node)[-1]).lemma

    def _groups(self, pronoun: Pronoun, mentions: Sequence[Mention]) -> Iterator[Option]:
        """Split antecedents: the people of one sentence together, or its things of one kind."""
        if pronoun.kind != PLURAL:
            return
        for sentence in (pronoun.sentence, pronoun.sentence - 1):
            single = {
                m.referent: m
                for m in mentions[-4 * MAX_OPTIONS :]
                if m.sentence == sentence
                and not m.place.depth
                and m.kind in (Kind.DEFINITE, Kind.INDEFINITE)
                if m.referent.is_accessible and m.referent.is_complete and not m.is_plural
                if m.referent.kind is not Kind.QUANTIFIER and m.referent not in pronoun.apart
            }
            people = [m for m in single.values() if agreement.is_personal(m.referent.agreement)]
            things = [m for m in single.values() if m not in people]
            nouns = [*map(self._noun, things)]
            things = [m for m in things if self._noun(m) == max(nouns, key=nouns.count)]
            for members, cost in ((people, SPLIT), (things, SPLIT + ASIDE * (len(people) > 1))):
                if len(members) > 1 and not _are_coordinated(members, mentions):
                    first = members[0]
                    group = Mention(
                        first.node, Kind.GROUP, {PLURAL: 0}, sentence, first.place, first.region
                    )
                    group.members = members
                    distance = distance_cost(pronoun.sentence - sentence)
                    option = self.option(pronoun, group, distance + cost)
                    yield option._replace(name=("together", option.name))


def _is_known(mention: Mention) -> bool:
    return spine(mention.node)[-1].box != "name" or agreement.is_sure(mention.agreement)


def _is_anybody(mention: Mention) -> bool:
    """Whether it is a person of either gender, as "someone" is."""
    return (
        all(mention.agreement.get(g) == UNSURE for g in PERSONAL)
        and NEUTER not in mention.agreement
    )


def _are_coordinated(members: list[Mention], mentions: Sequence[Mention]) -> bool:
    groups = (m for m in mentions[-4 * MAX_OPTIONS :] if m.kind is Kind.GROUP)
    return any({m.referent for m in g.members} == {m.referent for m in members} for g in groups)
