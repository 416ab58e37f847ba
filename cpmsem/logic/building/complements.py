"""Words that take a clause or a predicate: the regions that they draw, and what they let out.

The classes are Karttunen's (1971, Implicative verbs): "know" presupposes its clause, "manage"
gives its infinitive and "not manage" denies it, and "fail" does the opposite.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from cpmsem.diagrams import DIRECTIONS, DOWN, UP, Polarity, Term
from cpmsem.diagrams.phrases import ADJUNCT_ROLES, MARKERS, negates_scope
from cpmsem.logic.building import licences
from cpmsem.logic.building.events import Events, Roles
from cpmsem.logic.building.licences import CORE_ROLES, TENSE, predicate_word
from cpmsem.logic.building.scene import Scene
from cpmsem.logic.building.scribe import CONNECTIVES
from cpmsem.logic.graph import Concept, Link, Opaque, Region

# The role of an event that is seen or heard.
PERCEPT = "percept"

Form = Literal["clause", "question", "infinitive", "participle", "predicate"]
# Says a complement in a region.
Content = Callable[[Region], None]

# The traits by which a complement of each form holds, and those by which it fails.
_AFFIRMING: dict[Form, set[str]] = {
    "clause": {licences.VERIDICAL},
    "infinitive": {licences.IMPLICATIVE, licences.CAUSATIVE},
    "participle": {licences.CONTINUATIVE},
    "predicate": {licences.IMPLICATIVE, licences.CAUSATIVE, licences.RESULTATIVE},
}
_DENYING: dict[Form, set[str]] = {
    "clause": {licences.COUNTERFACTIVE},
    "infinitive": {licences.NEGATIVE_IMPLICATIVE, licences.PREVENTIVE},
    "participle": {licences.PREVENTIVE},
    "predicate": {licences.NEGATIVE_IMPLICATIVE, licences.PREVENTIVE},
}
# These happen when and where their complement does, or would.
_AT_ONE_TIME = {licences.IMPLICATIVE, licences.NEGATIVE_IMPLICATIVE, licences.PREVENTIVE}


class Complements(Events):
    """Reads ``opaque`` boxes and products."""

    def form(self, term: Term) -> Form:
        """The form of the complement that is ``term``'s first input."""
        inner, is_wrapped = term.args[0], False
        while inner.args and inner.box != "aspect":
            if inner.box == "product" and inner.role == "subject":
                # What is no clause gets its subject, or a gap for one, from the word that takes it.
                if term.word not in (inner.word, inner.args[0].word):
                    return "question" if is_wrapped else "clause"
                inner = inner.args[1]
            elif (
                inner.box in ("not", "tense", "opaque", *CONNECTIVES) or inner.role in ADJUNCT_ROLES
            ):
                is_wrapped |= inner.box == "opaque"
                inner = inner.args[0]
            elif inner.role == "modifier" and inner.args[0].box == "unit":
                inner = inner.args[1]
            else:
                break
        if inner.box in ("aspect", "passive"):
            return "participle" if inner.box == "aspect" else "predicate"
        return "infinitive" if self.is_verb(predicate_word(inner)) else "predicate"

    def content(self, term: Term, subject: int | None, scene: Scene) -> Content:
        """A finite complement has its own subject and tense, and any other has its governor's."""
        if self.form(term) in ("clause", "question"):
            subject, scene = None, scene._replace(tense="", tensed=False, outside=None)
        return lambda region: self.say(term.args[0], subject, region, scene)

    def enclose(
        self,
        word: Concept,
        content: Content,
        direction: Polarity,
        anchor: int | None,
        region: Region,
    ) -> None:
        """Add the region that a word draws: one for each scale that it is on, or else its own."""
        ranks = self.traits_of.ranks(word.lemma, word.pos)
        steps = [(scale, rank) for scale, rank in ranks if rank > 0]
        if not steps:
            self._draw(word.lemma, 0, content, direction, anchor, region)
        for scale, rank in steps:
            self._draw(scale, rank, content, UP, anchor, region)
        self.deny_steps(word, content, anchor, region)
        if licences.UNIVERSAL in self.traits(word):
            self.deny_exceptions(word, content, anchor, region)

    def deny_exceptions(
        self, word: Concept, content: Content, anchor: int | None, region: Region
    ) -> None:
        """What is always so is not sometimes otherwise."""
        for scale, _ in self.traits_of.ranks(word.lemma, word.pos)[:1]:
            inside = Region(licensed=True)
            self._draw(scale, 1, lambda r: self.negate(r, content), UP, anchor, inside)
            region.deny(inside)

    def deny_steps(
        self, word: Concept, content: Content, anchor: int | None, region: Region
    ) -> None:
        """A rank below zero denies that step: what is rare is not frequent, and sometimes fails."""
        for scale, rank in self.traits_of.ranks(word.lemma, word.pos):
            if rank < 0:
                self._draw(scale, -rank, content, UP, anchor, inside := Region(licensed=True))
                region.deny(inside)
                self._draw(scale, 1, lambda r: self.negate(r, content), UP, anchor, region)

    def _draw(
        self,
        label: str,
        rank: int,
        content: Content,
        direction: Polarity,
        anchor: int | None,
        region: Region,
    ) -> None:
        content(inside := Region(licensed=region.licensed or direction != UP))
        region.opaques.append(Opaque(label, ((inside, direction),), anchor, count=rank))

    def operator(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        """An ``opaque`` box: a modal, an adverb such as "often", or a word such as "because"."""
        word = Concept(self.label(term))
        content = self.content(term, subject, scene._replace(denied=False, outside=None))
        traits = self.traits(word)
        is_realised = licences.REALISED in self.traits_of(scene.tense, TENSE)
        if scene.denied and {licences.UNIVERSAL, licences.VERIDICAL} <= traits:
            # What is not always so is sometimes otherwise.
            self.deny_exceptions(word, content, subject, region)
            return
        is_ordered = is_realised and self.form(term) == "clause" and not is_negative(term.args[0])
        if is_ordered and subject is not None and licences.LATER in traits:
            self.content(term, None, scene._replace(relate=_linker(word.lemma, subject)))(region)
        elif licences.PROPORTIONAL in traits and self._names_occasions(term, scene):
            # Whoever always wears a tie at funerals only sometimes wears one.
            self._draw(word.lemma, 0, content, "neither", subject, region)
            for scale, _ in self.traits_of.ranks(word.lemma, word.pos):
                self._draw(scale, 1, content, UP, subject, region)
        else:
            self.enclose(word, content, direction_of(term), subject, region)
        if is_ordered and subject is not None and licences.EARLIER in traits:
            self._precede(term, subject, region, scene)
        if licences.FACTIVE in traits or (licences.TEMPORAL in traits and is_realised):
            if self.form(term) == "clause":
                self.presuppose(content, region, scene)
        elif licences.COUNTERFACTIVE in traits:
            self.negate(region, content)
        elif licences.VERIDICAL in traits:
            content(region)
        elif licences.HABITUAL in traits and self.is_verb(predicate_word(term.args[0])):
            # Whoever often smokes smokes, but whoever often does not smoke may smoke too.
            content(habit := Region(licensed=region.licensed))
            if not habit.negations and not scene.aspect:
                region.absorb(habit)

    def _names_occasions(self, term: Term, scene: Scene) -> bool:
        """Whether a phrase or a clause says where or when the predicate holds."""
        inner = (each.args[1] for each in term.walk() if each.role == "adverbial")
        adjuncts = (*inner, *(adjunct for _, adjunct in scene.adjuncts))
        roles = (*map(self.label, adjuncts), *(role for role, _ in scene.arguments))
        occasions = {licences.CIRCUMSTANTIAL, licences.TEMPORAL}
        return any(occasions & self.traits_of(role, "") for role in roles)

    def _precede(self, term: Term, event: int, region: Region, scene: Scene) -> None:
        """What comes before a thing happens comes before each time that it does, if any."""

        def is_not_later(other: int, where: Region) -> None:
            roles = self.traits_of.listed(licences.LATER, "")
            where.deny(Region(links=[Link(role, other, event) for role in roles[:1]]))

        self.negate(region, self.content(term, None, scene._replace(relate=is_not_later)))

    def presuppose(self, content: Content, region: Region, scene: Scene) -> None:
        """Say it outside the clause's negations, unless it speaks of what they bind."""
        content(presupposed := Region())
        if scene.outside and all(
            referent <= scene.outside.last_referent or referent in self.definites
            for referent in presupposed.free
        ):
            region = scene.outside.region
        region.absorb(presupposed)

    def govern(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        """A verb or an adjective with its complement."""
        word, form = self.only_word(term.args[1]), self.form(term)
        traits = self._governing(term) if self.lexis.is_cautious(term) else frozenset()
        is_simple = form in ("infinitive", "predicate") and not scene.aspect
        # "has to leave", but not "has the car washed".
        is_obligation = is_simple and term.args[0].role != "subject"
        if scene.denied and is_simple and licences.IMPLICATIVE in traits:
            self.say(term.args[0], subject, region, scene)
        elif scene.denied and is_simple and licences.NEGATIVE_IMPLICATIVE in traits:
            self.say(Term("not", term.args[:1], word=term.word), subject, region, scene)
        elif licences.PERCEPTUAL in traits and form in ("infinitive", "participle"):
            self._perceive(term, subject, region, scene)
        elif word.pos != "v" or (licences.MODAL in traits and is_obligation and not scene.tense):
            self._complete(term, subject, subject, region, scene)
        else:

            def describe(event: int, where: Region, roles: Roles) -> None:
                objects = [referent for role, referent in roles if role in CORE_ROLES]
                self._complete(term, event, objects[0] if objects else subject, where, scene)

            self.event(describe, subject, region, scene)

    def _governing(self, term: Term) -> frozenset[str]:
        """The traits of a word with this complement. "dared Anna to dive" gives no dive."""
        traits = self.traits(self.concept(term.args[1]))
        return traits - {licences.IMPLICATIVE} if term.args[0].role == "subject" else traits

    def _perceive(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        """What is seen to happen happens, so it needs no region."""

        def describe(event: int, where: Region, _: Roles) -> None:
            self.add(self.concept(term.args[1]), event, where)
            self.say(
                term.args[0], subject, where, scene.fresh()._replace(relate=_linker(PERCEPT, event))
            )

        self.event(describe, subject, region, scene)

    def _complete(
        self, term: Term, anchor: int | None, subject: int | None, region: Region, scene: Scene
    ) -> None:
        word, inner = self.concept(term.args[1]), scene.fresh()
        if licences.MODAL in self.traits(word) and anchor == subject:
            inner = scene._replace(denied=False, outside=None)
        direction = UP if licences.UPWARD in self.traits(word) else direction_of(term)
        self.enclose(word, self.content(term, subject, inner), direction, anchor, region)
        self.let_out(term, subject, region, scene)

    def let_out(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        """Affirm or deny the complement of a verb or an adjective, if the word does."""
        if not self.lexis.is_cautious(term):
            return
        traits, form, inner = self._governing(term), self.form(term), scene.fresh()
        if form == "clause" and licences.FACTIVE in traits:
            self.presuppose(self.content(term, subject, inner), region, scene)
        if scene.aspect and form != "clause":
            return
        is_realised = licences.REALISED in self.traits_of(scene.tense, TENSE)
        outcome = inner._replace(tensed=True)
        if not traits.isdisjoint(_AT_ONE_TIME):
            # Whoever failed to win in May may have won in June.
            circumstances = tuple(
                (role, phrase)
                for role, phrase in scene.arguments
                if licences.CIRCUMSTANTIAL in self.traits_of(role, "")
            )
            outcome = outcome._replace(arguments=circumstances, adjuncts=scene.adjuncts)
        affirming, denying = set(_AFFIRMING.get(form, ())), set(_DENYING.get(form, ()))
        if form == "participle" and direction_of(term) == DOWN:
            # "keeps her from singing" is not "keeps her singing".
            affirming, denying = set(), denying | {licences.CONTINUATIVE, licences.TERMINATIVE}
        elif form == "participle" and is_realised:
            affirming.add(licences.TERMINATIVE)
        simple = term._replace(args=(_without_aspect(term.args[0]), term.args[1]))
        if form == "participle" and licences.COMPLETIVE in traits:
            self.content(simple, subject, outcome)(region)
        elif affirming & traits:
            self.content(term, subject, outcome)(region)
        elif denying & traits:
            self.negate(region, self.content(simple, subject, outcome))


def direction_of(term: Term) -> Polarity:
    return DIRECTIONS[term.labels[1] if term.labels[1:] else "neither"]


def _linker(role: str, source: int) -> Callable[[int, Region], None]:
    return lambda target, region: region.links.append(Link(role, source, target))


def is_negative(term: Term) -> bool:
    """Whether a clause's subject or its verb is negated."""
    while term.box in MARKERS or term.role in ("subject", *ADJUNCT_ROLES):
        if term.role == "subject" and (term.args[0].box == "no" or negates_scope(term.args[0])):
            return True
        term = term.args[term.role == "subject"]
    return term.box == "not"


def _without_aspect(term: Term) -> Term:
    """The predicate in its simple form."""
    if term.box == "aspect":
        return term.args[0]
    if term.box in CONNECTIVES:
        return term._replace(args=tuple(map(_without_aspect, term.args)))
    if term.box == "product" and term.role == "subject":
        return term._replace(args=(term.args[0], _without_aspect(term.args[1])))
    if term.box == "product" and term.role in ADJUNCT_ROLES:
        return term._replace(args=(_without_aspect(term.args[0]), term.args[1]))
    return term
