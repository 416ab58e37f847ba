"""Resolving each pronoun and ellipsis where the walk through a text meets it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

from cpmsem.diagrams import Term
from cpmsem.discourse import agreement, ellipsis
from cpmsem.discourse.agreement import NEUTER, PLURAL
from cpmsem.discourse.antecedents import NOT_SUBJECT, Pronoun, Ranking
from cpmsem.discourse.choices import Option
from cpmsem.discourse.ellipsis import Noun, Predicate
from cpmsem.discourse.mentions import Kind, Mention, Place
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.passage import Wording
from cpmsem.discourse.phrases import DETERMINERS, determiner, is_link, is_nominal
from cpmsem.discourse.references import References
from cpmsem.discourse.walk import Walk

REFLEXIVE, OBLIQUE = "reflexive", "oblique"
# How far back an unpinned pronoun looks.
MAX_MENTIONS = 60
# A name that comes later: "if he is tired, Tom sleeps".
CATAPHORA = 8
STRICT_REFLEXIVE = 5


class Resolver(Walk):
    """``first`` is the number of the first sentence of the text now being read.

    Sentences before it are context: a pronoun looks there only if its own text has nothing.
    """

    def __init__(self, wording: Wording) -> None:
        super().__init__(wording)
        self.ranking = Ranking(wording)
        self.references = References(wording)
        self.first = 0
        self.refused: frozenset[int] = frozenset()
        self.root = Node("holder")
        # What was left unresolved: each free pronoun by its wording, and "…" for an ellipsis.
        self.free: dict[str, Mention | None] = {}
        # The ellipsis whose copy is being read: its source, its own subject, and its word.
        self._source: Predicate | None = None
        self._parallel: Mention | None = None
        self._elided_at = -1

    def site(self, node: Node) -> tuple[int, int]:
        return self.sentence - self.first, self.wording.in_sentence(node.word)

    def pronoun(self, node: Node, place: Place) -> Mention:
        pronoun = Pronoun(node, self.sentence, place, self._apart(node, place))
        options = self._options(pronoun)
        antecedent = self.chooser.choose(self.site(node), "antecedent", options)
        kind = pronoun.kind
        mention = Mention(node, Kind.DEFINITE, {kind: 0}, self.sentence, place, self.regions[-1])
        is_refused = node.word in self.refused
        if antecedent and is_refused and determiner(antecedent.referent.node) is None:
            # A bare noun that is out of reach names a kind: "whales are mammals; they swim".
            node.meaning = self.references.description(antecedent.referent)
            mention.kind = Kind.INDEFINITE
        elif antecedent and not is_refused:
            # In "two of them", the pronoun is the noun that is counted.
            is_whole = node.parent is not None and node.parent.box in DETERMINERS
            if is_whole and not antecedent.referent.binds:
                node.meaning = self.references.among(antecedent.referent, node.word)
            else:
                node.meaning = self.references.to(antecedent, place, node.word)
            mention.same = referent = antecedent.referent
            mention.is_bound = antecedent.is_plural and antecedent in place.commanders
            if kind in referent.agreement and kind != PLURAL and len(self.regions) == 1:
                referent.agreement = {kind: 0}
            if not referent.is_plural and kind == PLURAL and referent.kind is not Kind.QUANTIFIER:
                mention.agreement = {PLURAL: agreement.UNSURE}
        else:
            self._leave_free(pronoun, mention)
        if kind and not self._is_expletive(pronoun):
            self.mentions.append(mention)
        return mention

    def _leave_free(self, pronoun: Pronoun, mention: Mention) -> None:
        node = pronoun.node
        description = node.args[0].term()
        if REFLEXIVE in node.labels:
            node.meaning, mention.kind = description, Kind.INDEFINITE
            return
        pin = self.wording.pin(node.word)
        labels = (pin,) if pin.isdigit() else ()
        if pronoun.kind:
            lemma = self.wording.word(node).lemma
            # In "he hit him" there are two of them.
            while self.free.get(" ".join([lemma, *labels])) in pronoun.apart and not pin.isdigit():
                labels = (f"{''.join(labels)}′",)
            first = self.free.setdefault(" ".join([lemma, *labels]), mention)
            mention.same = first if first is not mention else None
        node.meaning = Term("name", (description,), labels, node.word)

    def _options(self, pronoun: Pronoun) -> list[Option]:
        node, ranking = pronoun.node, self.ranking
        free = [ranking.free(pronoun)]
        if node.origin and node.origin.mention:
            return self._copied(pronoun, node.origin.mention) or free
        if pin := self.wording.pin(node.word):
            mention = None if pin == "free" else ranking.pinned(pronoun, pin, self.mentions)
            if (mention or pin == "free") and node.word not in self.refused:
                self.wording.meet(node.word)
            return [ranking.option(pronoun, mention, 0)] if mention else free
        if REFLEXIVE in node.labels:
            return ranking.reflexive(pronoun) or free
        if not pronoun.kind or self._is_expletive(pronoun):
            return free
        recent = self.mentions[-MAX_MENTIONS:]
        options = ranking.options(pronoun, [m for m in recent if m.sentence >= self.first])
        if self.first and len(options) == 1 and self.wording.word(node).lemma not in self.free:
            options = ranking.options(pronoun, recent)
        taken = {option.value.referent for option in options if option.value}
        options += (o for o in self._later_names(pronoun) if o.value.referent not in taken)
        # A pronoun with no antecedent is the same one as the last such.
        same = self.free.get(self.wording.word(node).lemma)
        if same and any(o.value and o.value.referent is same for o in options):
            return [option for option in options if option.value]
        return options

    def _copied(self, pronoun: Pronoun, original: Mention) -> list[Option]:
        """A pronoun in an elided phrase means what it did, or shifts to the new subject."""
        if original.same is None:
            return []
        option, meant = self.ranking.option, original.referent
        twins = (m for m in reversed(self.mentions[-MAX_MENTIONS:]) if m.sentence == self.sentence)
        if twin := next((m for m in twins if m.node.origin is meant.node), None):
            return [option(pronoun, twin, 0)]
        subject = self._source.subject if self._source else None
        is_parallel = subject is not None and subject.referent is meant and self._parallel
        ways = (
            {"sloppy": option(pronoun, self._parallel, 0)} if is_parallel and self._parallel else {}
        )
        has_ended = meant.kind is Kind.QUANTIFIER and not meant.binds
        is_other = not (ways and self._parallel and self._parallel.referent is meant)
        if meant.is_accessible and not has_ended and is_other:
            cost = STRICT_REFLEXIVE if REFLEXIVE in pronoun.node.labels else NOT_SUBJECT
            ways["strict"] = option(pronoun, meant, cost)
        pin = self.wording.pin(self._elided_at)
        if pin in ways:
            self.wording.meet(self._elided_at)
            return [ways[pin]]
        return [o._replace(name=way, note=f"{way}: {o.note}") for way, o in ways.items()]

    def _later_names(self, pronoun: Pronoun) -> Iterator[Option]:
        """The next name that agrees, if the pronoun is in a possessive or a clause before it."""
        node, place = pronoun.node, pronoun.place
        commanded = set(place.claim.walk()) if not pronoun.is_possessive else set()
        in_main_clause = len(self.regions) == 1 and not place.depth
        if in_main_clause and not pronoun.is_possessive:
            return
        later = (n for n in self.root.walk() if n.box == "name" and n.word > node.word)
        for name in islice((n for n in later if n not in commanded and _is_subject(n)), 1):
            fit = agreement.of_name(name, self.wording).get(pronoun.kind)
            if fit is not None and fit <= agreement.UNSURE:
                mention = Mention(
                    name, Kind.DEFINITE, {pronoun.kind: fit}, self.sentence, place, self.regions[0]
                )
                self.identify(mention, [])
                yield self.ranking.option(pronoun, mention, CATAPHORA + fit)

    def _apart(self, node: Node, place: Place) -> frozenset[Mention]:
        """Binding theory: not the pronoun's own subject or object, nor a name that it commands."""
        apart: list[Mention | None] = []
        parent = node.parent
        assert parent is not None
        role = self.wording.traits_of(self.wording.role(parent), "role") if is_link(parent) else ()
        if place.arguments is not None and "place" not in role:
            apart += [place.subject, *place.arguments]
        if _is_subject(node):
            apart += [place.subject] if OBLIQUE in node.labels else []
            names = (n for n in parent.args[1].walk() if n.box in ("name", "the"))
            apart += map(self.known, names)
        # "a friend of his brother" is not his own friend's brother.
        for outer in node.ancestors():
            if outer.is_product("subject"):
                break
            if is_link(outer) and "argument" in self.wording.traits_of(
                self.wording.role(outer), "role"
            ):
                apart += [m for m in place.commanders[-1:] if not m.is_complete]
        members = [member for each in apart if each for member in (each, *each.referent.members)]
        return frozenset(each.referent for each in members)

    def _is_expletive(self, pronoun: Pronoun) -> bool:
        """Whether it stands for nothing, as in "it rains" and "it is likely that ..."."""
        parent = pronoun.node.parent
        if pronoun.kind != NEUTER or parent is None or not _is_subject(pronoun.node):
            return False
        nodes = list(parent.args[1].walk())
        taker = next((each for each in nodes if each.is_product("opaque")), None)
        if taker and taker.args[1].box == "word" and not is_nominal(taker, self.wording):
            has_clause = any(each.is_product("subject") for each in taker.args[0].walk())
            is_passive = any(each.box == "passive" for each in taker.ancestors())
            raises = is_passive or "raising" in self.wording.traits(taker.args[1])
            if self.wording.word(taker.args[1]).pos == "a" or (has_clause and raises):
                return True
        words = [each for each in nodes if each.box == "word"]
        first = min(words, key=lambda each: each.word, default=None)
        return first is not None and "impersonal" in self.wording.traits(first)

    def elided_verb_phrase(self, node: Node, place: Place) -> None:
        if node.role == ellipsis.REMNANT:
            self._remnant(node, place)
            return
        said = self.predicates
        options = ellipsis.verb_phrases(node, place.subject, self.sentence, said, self.wording)
        source = self._choose(node, "verb phrase", options)
        if source is None:
            self.visit(node.replace(node.args[0]), place)
            return
        filled = ellipsis.fill_verb_phrase(node, source, self.wording)
        filled.check_size("an ellipsis")
        if node.role == ellipsis.CLAUSE and source.subject:
            subject = Node("unit", word=node.word)
            subject.meaning = self.references.to(source.subject, place, node.word)
            filled.wrap("product", ("subject",), node.word, subject).args.reverse()
            place = place._replace(subject=source.subject)
        outer = self._source, self._parallel, self._elided_at
        self._source, self._parallel, self._elided_at = source, place.subject, node.word
        self.visit(filled, place._replace(claim=filled) if place.claim is node else place)
        self._source, self._parallel, self._elided_at = outer

    def _remnant(self, node: Node, place: Place) -> None:
        """A noun phrase alone stands for the last clause, in place of its subject or its object."""
        phrase = node.args[0]
        said = [each for each in self.predicates[-MAX_MENTIONS:] if not each.depth]
        options = ellipsis.correlates(node, said, self.agreement(phrase), self.wording)
        if not options:
            self.visit(node.replace(phrase).wrap("be", (), node.word), place)
            return
        role = self.chooser.choose(self.site(node), "correlate", options)
        kept = ellipsis.GAP if role == "subject" else ellipsis.CLAUSE
        rest = Node("ellipsis", [Node("unit", word=node.word)], (kept,), node.word)
        self.visit(node.replace(Node("product", [phrase, rest], (role,), node.word)), place)

    def elided_noun(self, phrase: Node, site: Node, place: Place) -> Node:
        options = ellipsis.nouns(site, self.sentence, self.nouns, _is_subject(phrase), self.wording)
        source: Noun | None = self._choose(site, "noun", options)
        if source is None:
            site.meaning = site.args[0].term()
            return phrase
        outer = determiner(phrase)
        is_part = outer is not None and site.parent is outer and outer.box in _PARTITIVE
        whole = source.mention.referent if source.mention else None
        if is_part and whole and whole.is_plural and whole.is_accessible and _is_subject(phrase):
            # "many students came, but none stayed": none of them.
            filled = site.replace(Node("unit", word=site.word))
            filled.meaning = self.references.among(whole, site.word)
        else:
            filled = site.replace(source.node.copy())
        filled.check_size("an ellipsis")
        return filled if phrase is site else phrase

    def _choose(self, site: Node, kind: str, options: list[Option]) -> Any:
        pin = self.wording.pin(site.word)
        named = [o for o in options if pin in o.note.lower().partition(" = ")[2].split()]
        if named:
            self.wording.meet(site.word)
            options = [min(named, key=lambda option: option.cost)]
        own = [option for option in options if option.value.sentence >= self.first]
        if not options:
            self.free["…"] = None
            return None
        return self.chooser.choose(self.site(site), kind, own or options)


_PARTITIVE = ("all", "no", "any", "quantifier", "some")


def _is_subject(node: Node) -> bool:
    return (
        node.parent is not None
        and node.parent.is_product("subject")
        and node.parent.args[0] is node
    )
