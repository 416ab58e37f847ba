"""Predicates: the events that they bring, and the roles in those events."""

from __future__ import annotations

from cpmsem.diagrams import DIRECTIONS, UP, Term
from cpmsem.diagrams.phrases import link_of, negates_scope
from cpmsem.diagrams.tree import BoxError
from cpmsem.logic.graph import CAUSER, INTENSION, Concept, Link, Opaque, Region
from cpmsem.logic.referents import NOMINAL, Referents
from cpmsem.logic.scene import Scene
from cpmsem.logic.scribe import HEADED, JUNCTIONS, Scope

_SAME_ROLE = {"agent": "subject", "owner": "of", "patient": "object"}
_CAUSED_ROLES = _SAME_ROLE | {"agent": CAUSER, "subject": CAUSER}


class Builder(Referents):
    def say(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        box = term.box
        if box == "be" and (term.args[0].box == "no" or negates_scope(term.args[0])):
            (inner,) = term.args
            positive = inner.args[0] if inner.box == "not" else inner._replace(box="some")
            self.negate(region, lambda r: self.say(Term("be", (positive,)), subject, r, scene))
        elif self.needs_event(term, scene):
            self.state(term, subject, region, scene)
        elif box == "word":
            self.word(term, subject, region, scene)
        elif box == "product":
            self.product(term, subject, region, scene)
        elif box in ("not", "no"):
            self.negate(region, lambda r: self.say(term.args[0], subject, r, scene))
        elif box in JUNCTIONS or box == "meet":
            self.join(term, region, lambda part, r: self.say(part, subject, r, scene))
        elif box == "tense":
            self.say(term.args[0], subject, region, scene._replace(tense=term.role))
        elif box == "passive":
            self.say(term.args[0], subject, region, scene._replace(open_role=term.role))
        elif box == "opaque":
            self.opaque(self.label(term), term, subject, region, scene)
        elif box in NOMINAL:
            self.nominal(term, subject, region, scene)
        elif box != "unit":
            raise BoxError(
                f'the box "{box}" acts on one wire, and the default English model has a block for '
                'each referent; choose a published composition, such as composition="mult"',
                term.word,
            )

    def is_verb(self, term: Term) -> bool:
        return term.box == "word" and self.concept(term).pos == "v"

    def word(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        concept = self.concept(term)
        if concept.pos != "v":
            self.add(concept, subject, region)
            return
        if scene.particle:
            concept = Concept(f"{concept.lemma} {scene.particle}", "v")
        self.event(lambda event, r: self.add(concept, event, r), subject, region, scene)

    def product(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        first, second = term.args
        role = term.role
        if role == "subject":
            tense = second.role if second.box == "tense" else scene.tense
            scene = scene._replace(tense=tense, tensed=True)
            if first.box == "unit" and not first.labels:
                self.say(second, subject, region, scene)
            else:
                self.quantify(first, region, scene, lambda x, r: self.say(second, x, r, scene))
        elif role in HEADED:
            self.modify(term, self.new(region) if subject is None else subject, region, scene)
        elif role in ("adverbial", "depictive"):
            if role == "adverbial" and (phrase := link_of(second)) and not second.labels[1:]:
                scene = scene._replace(arguments=((self.label(second), phrase), *scene.arguments))
            else:
                scene = scene._replace(adjuncts=((role, second), *scene.adjuncts))
            self.say(first, subject, region, scene)
        elif role == "particle":
            self.say(first, subject, region, scene._replace(particle=self.only_word(second).lemma))
        elif role == "opaque":
            label = self.only_word(second).lemma

            def enclose(anchor: int | None, where: Region) -> None:
                self.opaque(label, term, anchor, where, scene.fresh())

            if self.is_verb(second):
                self.event(enclose, subject, region, scene)
            else:
                enclose(subject, region)
        elif role == "intensional":

            def describe(event: int, where: Region) -> None:
                self.add(self.only_word(second), event, where)
                self.opaque(INTENSION, term, event, where, scene.fresh())

            self.event(describe, subject, region, scene)
        elif term.labels[1:]:
            # A direction on a link: "about unicorns" needs no unicorns.
            plain = term._replace(args=(term._replace(labels=term.labels[:1]),))
            anchor = self.new(region) if subject is None else subject
            self.opaque(INTENSION, plain, anchor, region, scene)
        elif second.box == "unit" or role == "owner":
            subject = self.new(region) if subject is None else subject
            self.say(second, subject, region, scene)
            self.link(self.label(term), first, subject, region, scene)
        else:
            arguments = ((self.label(term), first), *scene.arguments)
            self.say(second, subject, region, scene._replace(arguments=arguments))

    def modify(self, term: Term, subject: int, region: Region, scene: Scene) -> None:
        head, modifier = term.args
        self.say(head, subject, region, scene)
        standard = self.head(head) or scene.standard or self.nouns.get(subject)
        if term.role == "relative":
            self.add(self.only_word(modifier)._replace(against=standard), subject, region)
        elif term.role == "gap":
            self.say(modifier, None, region, scene.fresh()._replace(gap=subject))
        else:
            self.say(modifier, subject, region, scene.fresh(standard))

    def only_word(self, term: Term) -> Concept:
        if term.box != "word":
            raise BoxError("this product's second input must be a single word", term.word)
        return self.concept(term)

    def link(
        self, role: str, phrase: Term, subject: int | None, region: Region, scene: Scene
    ) -> None:
        source = self.new(region) if subject is None else subject
        role = _SAME_ROLE.get(role, role)
        self.quantify(phrase, region, scene, lambda x, r: r.links.append(Link(role, source, x)))

    def opaque(
        self, label: str, term: Term, anchor: int | None, region: Region, scene: Scene
    ) -> None:
        direction = DIRECTIONS[term.labels[1] if term.labels[1:] else "neither"]
        inside = Region(licensed=region.licensed or direction != UP)
        self.say(term.args[0], anchor, inside, scene)
        region.opaques.append(Opaque(label, ((inside, direction),), anchor))

    def needs_event(self, term: Term, scene: Scene) -> bool:
        """Whether a predicate with no verb has a time or a circumstance, which need a referent."""
        if not (scene.arguments or scene.adjuncts or (scene.tensed and scene.tense != "present")):
            return False
        if term.box == "product" and term.role == "opaque":
            return not self.is_verb(term.args[1])
        if term.box == "product":
            return term.role in HEADED or (term.role != "subject" and link_of(term) is not None)
        if term.box == "word":
            return not self.is_verb(term)
        return term.box in (*NOMINAL, "unit")

    def state(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        def holds(event: int, where: Region) -> None:
            plain = scene.fresh(scene.standard)
            self.say(term, subject, inside := Region(licensed=where.licensed), plain)
            where.opaques.append(Opaque("state", ((inside, UP),), event))
            if scene.tense == "present" or not scene.tensed:
                self.say(term, subject, where, plain)

        self.event(holds, subject, region, scene)

    def event(
        self,
        describe: Scope,
        subject: int | None,
        region: Region,
        scene: Scene,
        roles: tuple[tuple[str, int], ...] = (),
    ) -> None:
        """Take the arguments' scopes in spoken order, and put the event inside them all."""
        if len(roles) < len(scene.arguments):
            role, phrase = scene.arguments[len(roles)]

            def inside(referent: int, where: Region) -> None:
                self.event(describe, subject, where, scene, (*roles, (role, referent)))

            self.quantify(phrase, region, scene, inside)
            return
        event = self.new(region)
        describe(event, region)
        self.add(Concept(scene.tense), event, region)
        filled = roles if subject is None else ((scene.open_role, subject), *roles)
        names = _CAUSED_ROLES if any(role == "patient" for role, _ in filled) else _SAME_ROLE
        region.links += (Link(names.get(role, role), event, x) for role, x in filled)
        for kind, adjunct in scene.adjuncts:
            self.say(adjunct, event if kind == "adverbial" else subject, region, scene.fresh())
