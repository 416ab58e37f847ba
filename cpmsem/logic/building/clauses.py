"""Clauses: a subject, a tense, and the predicate that each box leads down to."""

from __future__ import annotations

from cpmsem.diagrams import UP, Term
from cpmsem.diagrams.phrases import ADJUNCT_ROLES, HEADED, link_of, negates_scope
from cpmsem.diagrams.tree import BoxError
from cpmsem.logic.building import licences
from cpmsem.logic.building.complements import direction_of
from cpmsem.logic.building.events import Roles
from cpmsem.logic.building.licences import CORE_ROLES, predicate_word
from cpmsem.logic.building.modifiers import Modifiers
from cpmsem.logic.building.referents import NOMINAL
from cpmsem.logic.building.scene import Outside, Scene
from cpmsem.logic.building.scribe import CONNECTIVES
from cpmsem.logic.graph import Concept, Opaque, Region

# The label of the region round a predicate with no verb that holds at some time or place.
STATE = "state"


class Builder(Modifiers):
    """Reads any tree of abstract boxes."""

    def say(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        box = term.box
        if box == "be" and (term.args[0].box == "no" or negates_scope(term.args[0])):
            (inner,) = term.args
            positive = inner.args[0] if inner.box == "not" else inner._replace(box="some")
            self.negate(region, lambda r: self.say(Term("be", (positive,)), subject, r, scene))
        elif self.needs_event(term, scene) and not _is_dated_existence(term, subject, scene):
            self.state(term, subject, region, scene)
        elif box == "word":
            self.word(term, subject, region, scene)
        elif box == "product":
            self.product(term, subject, region, scene)
        elif box in ("not", "no"):
            self.negation(term, subject, region, scene)
        elif box in CONNECTIVES or box == "meet":
            self.join(term, region, lambda part, r: self.say(part, subject, r, scene))
        elif box == "tense":
            self.say(term.args[0], subject, region, self.with_tense(term, scene))
        elif box == "aspect":
            self.say(term.args[0], subject, region, scene._replace(aspect=term.role))
        elif box == "passive":
            self.say(term.args[0], subject, region, scene._replace(open_role=term.role))
        elif box == "opaque":
            self.operator(term, subject, region, scene)
        elif box in NOMINAL:
            self.nominal(term, subject, region, scene)
        elif box != "unit":
            raise BoxError(
                f'the box "{box}" acts on one wire, and the default English model has a block for '
                'each referent; choose a published composition, such as composition="mult"',
                term.word,
            )

    def word(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        concept = self.concept(term)
        if concept.pos == "v":
            self.verb(term, subject, region, scene)
        elif concept.pos == "a":
            self.adjective(term, subject, region, scene)
        else:
            self.add(concept, subject, region)

    def negation(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        inner = scene._replace(denied=not scene.denied)

        def deny(where: Region) -> None:
            self.negate(where, lambda r: self.say(term.args[0], subject, r, inner))

        if self.is_counterfactual(term):
            self.enclose(Concept(licences.SUBJUNCTIVE), deny, UP, subject, region)
        deny(region)
        # "never" says more than "not": it denies "sometimes".
        word, plain = Concept(self.word_of(term.word, "").lemma), scene._replace(outside=None)
        self.deny_steps(word, lambda r: self.say(term.args[0], subject, r, plain), subject, region)
        if licences.BYGONE in self.traits(word) and not scene.tense:
            self.say_of_past(term.args[0], subject, region, plain)

    def is_counterfactual(self, term: Term) -> bool:
        """Whether a negation is Not(a, Not b), and b says what would be."""
        (both,) = term.args
        if both.box != "and" or both.word != term.word or not self.lexis.is_cautious(term):
            return False
        modals = (self.label(each) for each in both.args[-1].walk() if each.box == "opaque")
        return any(licences.SUBJUNCTIVE in self.traits_of(modal, "") for modal in modals)

    def with_tense(self, term: Term, scene: Scene) -> Scene:
        """A tense inside another, as in "will have left", makes a third."""
        tense = self.tense_of(term.role)
        if tense and scene.tensed and scene.tense not in ("", tense):
            tense = f"{scene.tense} {tense}"
        return scene._replace(tense=tense)

    def product(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        first, second = term.args
        role = term.role
        if role == "subject":
            self.clause(term, subject, region, scene)
        elif role in HEADED:
            self.modify(term, self.new(region) if subject is None else subject, region, scene)
        elif role in ADJUNCT_ROLES:
            if first.role == "subject" and first.args[1].box == "tense":
                scene = scene._replace(tense=self.tense_of(first.args[1].role))
            self.adjoin(term, subject, region, scene)
        elif role == "particle":
            self.say(first, subject, region, scene._replace(particle=self.only_word(second).lemma))
        elif role == "opaque" and self.takes_complement(term):
            self.govern(term, subject, region, scene)
        elif role == "opaque":
            self.qualify(self.only_word(second), first, subject, region, scene, direction_of(term))
        elif role == "intensional":
            if (phrase := link_of(first)) is None:
                raise BoxError("an intensional product's first input must be a link", term.word)
            arguments = ((self.label(first), phrase), *scene.arguments)
            scene = scene._replace(arguments=arguments, intension=direction_of(term))
            self.say(second, subject, region, scene)
        elif second.box == "unit" or term.labels[1:]:
            self.prepositional(term, subject, region, scene)
        elif role == "owner":
            subject = self.new(region) if subject is None else subject
            self.say(second, subject, region, scene)
            self.link(role, first, subject, region, scene)
        else:
            arguments = ((self.label(term), first), *scene.arguments)
            self.say(second, subject, region, scene._replace(arguments=arguments))

    def takes_complement(self, term: Term) -> bool:
        """Whether an opaque product is like "able to swim", and not like "fake gun"."""
        return self.is_verb(term.args[1]) or self.form(term) != "predicate"

    def clause(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        phrase, predicate = term.args
        scene = scene._replace(
            tense=self.tense_of(predicate.role) if predicate.box == "tense" else scene.tense,
            tensed=True,
            attributive=False,
            denied=scene.denied != (phrase.box == "no"),
            outside=scene.outside or Outside(region, self._count),
        )
        if phrase.box == "unit" and not phrase.labels:
            self.say(predicate, subject, region, scene)
        elif self.is_indefinite(phrase) and (lowered := self.lowered(phrase, predicate, scene)):
            self.say(lowered, None, region, scene)
        else:
            self.quantify(phrase, region, scene, lambda x, r: self.say(predicate, x, r, scene))

    def lowered(self, phrase: Term, predicate: Term, scene: Scene) -> Term | None:
        """The predicate with its subject inside, if the subject need not exist.

        So it is in "a miracle is needed" and in "a ghost might appear".
        """
        box, role = predicate.box, predicate.role
        if not predicate.args or not self.lexis.is_cautious(predicate):
            return None
        if box == "passive" and (word := predicate_word(predicate)):
            (inner,), verb = predicate.args, self.concept(word)
            if inner.role == "opaque" and licences.RAISING in self.traits(verb):
                return self.lowered(phrase, inner, scene)
            is_object = role in CORE_ROLES and inner.role != "opaque"
            if is_object and self.need_not_exist(verb, role, phrase, scene):
                return Term("product", (phrase, inner), (role,), predicate.word)
            return None
        if box == "opaque" or role == "opaque":
            word_of_box = self.concept(predicate.args[1]) if box == "product" else None
            if licences.RAISING not in self.traits(word_of_box or Concept(self.label(predicate))):
                return None
            clause = Term("product", (phrase, predicate.args[0]), ("subject",), predicate.word)
            is_clause = self.form(predicate) in ("clause", "question")
            return None if is_clause else predicate._replace(args=(clause, *predicate.args[1:]))
        if box == "not" and licences.SPECIFIC in self.traits_of(
            self.word_of(phrase.word, "").lemma, ""
        ):
            return None
        if box not in ("tense", "aspect", "not") and role not in ("agent", *ADJUNCT_ROLES):
            return None
        position = int(role == "agent")
        scene = scene._replace(aspect=role) if box == "aspect" else scene
        if (found := self.lowered(phrase, predicate.args[position], scene)) is None:
            return None
        args = (*predicate.args[:position], found, *predicate.args[position + 1 :])
        return predicate._replace(args=args)

    def needs_event(self, term: Term, scene: Scene) -> bool:
        """Whether a predicate with no verb has a time or a circumstance, which need a referent."""
        has_time = scene.tensed and scene.tense and term.box != "than"
        if not (scene.arguments or scene.adjuncts or has_time):
            return False
        if term.box == "product" and term.role == "opaque":
            return not self.is_verb(term.args[1])
        if term.box == "product":
            return term.role in HEADED or (term.role != "subject" and link_of(term) is not None)
        if term.box == "word":
            return not self.is_verb(term)
        return term.box in (*NOMINAL, "unit")

    def state(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        plain = scene.fresh(scene.standard)._replace(respect=scene.respect, outside=scene.outside)

        def holds(event: int, where: Region, _: Roles) -> None:
            self.say(term, subject, inside := Region(licensed=where.licensed), plain)
            where.opaques.append(Opaque(STATE, ((inside, UP),), event))
            if not scene.tense or not scene.tensed:
                self.say(term, subject, where, plain._replace(attributive=scene.attributive))
            elif term.role == "opaque" and self.takes_complement(term):
                self.let_out(term, subject, where, scene)

        self.event(holds, subject, region, scene)


def _is_dated_existence(term: Term, subject: int | None, scene: Scene) -> bool:
    """Whether it is like "there was a dog that barked", whose relative clause gives the time."""
    if term.box != "be" or subject is not None or scene.arguments or scene.adjuncts:
        return False
    return any(each.box == "tense" and each.role == scene.tense for each in term.walk())
