"""Events: their tense and aspect, the roles in them, and which of their objects exist."""

from __future__ import annotations

from collections.abc import Callable

from cpmsem.diagrams import UP, Polarity, Term
from cpmsem.logic import licences
from cpmsem.logic.graph import CAUSER, INTENSION, Concept, Link, Opaque, Region
from cpmsem.logic.licences import CORE_ROLES, TENSE, Licences
from cpmsem.logic.scene import Scene

# The role of an event that is seen or heard.
PERCEPT = "percept"
# The label of the region round a predicate that is said beside a verb, and may not hold.
SECONDARY = "secondary predicate"
_SAME_ROLE = {"agent": "subject", "owner": "of", "patient": "object"}
_CAUSED_ROLES = _SAME_ROLE | {"agent": CAUSER, "subject": CAUSER}

Roles = tuple[tuple[str, int], ...]
Arguments = tuple[tuple[str, Term], ...]
# What is said of an event, given where it is and what fills its roles.
Description = Callable[[int, Region, Roles], None]


class Events(Licences):
    """Reads verbs with their arguments."""

    def tense_of(self, label: str) -> str:
        """A tense as a Scene holds it."""
        return "" if licences.UNMARKED in self.traits_of(label, TENSE) else label

    def tense_mark(self, tense: str, aspect: str = "") -> Concept:
        name = tense or next(iter(self.traits_of.listed(licences.UNMARKED, TENSE)), TENSE)
        return Concept(f"{name} {aspect}".strip())

    def verb(self, word: Term, subject: int | None, region: Region, scene: Scene) -> None:
        verb = self.concept(word)
        if scene.particle:
            verb = Concept(f"{verb.lemma} {scene.particle}", "v")
        elif self.is_cautious(word):
            verb, scene = self._with_idiom(verb, scene)
        if licences.STATIVE in self.traits(verb):
            scene = scene._replace(aspect="")
        licensed = verb if self.is_cautious(word) else None
        self.event(lambda e, r, _: self.add(verb, e, r), subject, region, scene, licensed)

    def _with_idiom(self, verb: Concept, scene: Scene) -> tuple[Concept, Scene]:
        """Whoever looks after a child need not look: the preposition is part of the verb."""
        if not scene.arguments or scene.open_role != "subject":
            return verb, scene
        (role, phrase), *others = scene.arguments
        idiom = Concept(f"{verb.lemma} {role}", "v")
        traits = self.traits(idiom)
        if licences.FIGURATIVE in traits:
            noun = self.noun_traits(phrase)
            is_idiom = noun is not None and noun.isdisjoint({licences.CONCRETE, licences.SETTING})
        else:
            is_idiom = licences.IDIOM in traits
        if not is_idiom:
            return verb, scene
        return idiom, scene._replace(arguments=(("object", phrase), *others))

    def need_not_exist(self, verb: Concept | None, role: str, phrase: Term, scene: Scene) -> bool:
        """Whether what fills a role may be only sought, spoken of or in the making.

        ``verb`` is None where no verb's licence is needed.
        """
        if role in ("subject", "agent") or not self.is_indefinite(phrase):
            return False
        traits = self.traits(verb)
        if scene.intension or licences.INTENSIONAL in traits:
            return role in CORE_ROLES or self.is_cautious(phrase)
        is_extensional = licences.EXTENSIONAL in traits
        if role in CORE_ROLES:
            unfinished = scene.aspect or licences.UNREALISED in self.traits_of(scene.tense, TENSE)
            is_unmade = licences.CREATIVE in traits and bool(unfinished)
            return verb is not None and (is_unmade or not is_extensional)
        preposition = self.traits_of(role, "")
        if licences.PURPOSIVE in preposition:
            return True
        is_setting = licences.SETTING in (self.noun_traits(phrase) or ())
        return licences.TOPICAL in preposition and not (is_extensional or is_setting)

    def event(
        self,
        describe: Description,
        subject: int | None,
        region: Region,
        scene: Scene,
        verb: Concept | None = None,
    ) -> None:
        """Take the arguments' scopes in spoken order, and put the event inside them all."""

        def take(pending: Arguments, roles: Roles, notional: Arguments, where: Region) -> None:
            if not pending:
                filled = roles if subject is None else ((scene.open_role, subject), *roles)
                event = self.new(where)
                describe(event, where, filled)
                self._fill(event, verb, filled, notional, where, scene)
                self._add_adjuncts(event, subject, where, scene)
                if verb:
                    self._postulate(event, verb, where, scene)
                return
            (role, phrase), rest = pending[0], pending[1:]
            plain = phrase._replace(box="some") if phrase.box == "no" else phrase
            if not self.need_not_exist(verb, role, plain, scene):
                self.quantify(
                    phrase, where, scene, lambda x, r: take(rest, (*roles, (role, x)), notional, r)
                )
            elif plain is phrase:
                take(rest, roles, (*notional, (role, phrase)), where)
            else:
                self.negate(where, lambda r: take(rest, roles, (*notional, (role, plain)), r))

        take(scene.arguments, (), (), region)

    def _fill(
        self,
        event: int,
        verb: Concept | None,
        filled: Roles,
        notional: Arguments,
        region: Region,
        scene: Scene,
    ) -> None:
        self.add(self.tense_mark(scene.tense, scene.aspect), event, region)
        roles = {role for role, _ in (*filled, *notional)}
        # Whoever eats an apple eats, but whoever hides the money does not hide.
        keeps_object = verb is not None and licences.OPTIONAL_OBJECT not in self.traits(verb)
        is_caused = "patient" in roles or ("object" in roles and keeps_object)
        names = _CAUSED_ROLES if is_caused else _SAME_ROLE
        region.links += (Link(names.get(role, role), event, x) for role, x in filled)
        if scene.perceived_in is not None:
            region.links.append(Link(PERCEPT, scene.perceived_in, event))
        for role, phrase in notional:
            direction = scene.intension if role in CORE_ROLES else None
            self.notional_link(role, phrase, event, region, scene, direction or UP)

    def _add_adjuncts(self, event: int, subject: int | None, region: Region, scene: Scene) -> None:
        inner = scene.fresh()._replace(outside=scene.outside)
        for kind, adjunct in scene.adjuncts:
            if kind == SECONDARY:
                self.say(adjunct, subject, inside := Region(licensed=region.licensed), inner)
                region.opaques.append(Opaque(SECONDARY, ((inside, "neither"),), event))
            else:
                self.say(adjunct, event if kind == "adverbial" else subject, region, inner)

    def link(
        self, role: str, phrase: Term, subject: int | None, region: Region, scene: Scene
    ) -> None:
        source = self.new(region) if subject is None else subject
        role = _SAME_ROLE.get(role, role)
        self.quantify(phrase, region, scene, lambda x, r: r.links.append(Link(role, source, x)))

    def notional_link(
        self, role: str, phrase: Term, source: int, region: Region, scene: Scene, way: Polarity
    ) -> None:
        """A link to something that need not exist, in a region of its own."""
        inside = Region(licensed=region.licensed or way != UP)
        self.link(role, phrase, source, inside, scene)
        region.opaques.append(Opaque(INTENSION, ((inside, way),), source))

    def _postulate(self, event: int, verb: Concept, region: Region, scene: Scene) -> None:
        """Add what follows by the verb's meaning from any event of this description."""
        traits = self.traits(verb)
        roles = [link.role for link in region.links if link.source == event]
        mark = self.tense_mark(scene.tense, scene.aspect)
        if scene.aspect and licences.ACTIVITY in traits:
            # Whoever was running to the shop ran, but may not have run to the shop.
            kept = [role for role in roles if licences.DIRECTIONAL not in self.traits_of(role, "")]
            if licences.ATELIC not in traits:
                kept = [role for role in kept if role not in ("object", CAUSER)]
            if not {"subject", "object"}.isdisjoint(kept):
                words = [each for each in region.blocks[event] if each.pos]
                simple = (*words, self.tense_mark(scene.tense))
                self._same_roles((*words, mark), simple, tuple(zip(kept, kept, strict=True)))
        if licences.INCHOATIVE in traits and "object" in roles:
            self._same_roles((verb, mark), (verb, mark), (("object", "subject"),))
        if licences.SITUATED in traits and "subject" in roles and not scene.tense:
            for link in region.links:
                is_place = licences.SETTING in self.traits(self.nouns.get(link.target))
                is_locative = licences.LOCATIVE in self.traits_of(link.role, "")
                if link.source == event and is_place and is_locative:
                    self._situates((verb, mark), link.role)

    def _same_roles(
        self,
        given: tuple[Concept, ...],
        follows: tuple[Concept, ...],
        roles: tuple[tuple[str, str], ...],
    ) -> None:
        """Postulate a second event for each ``given`` one, in which its participants take part."""
        if (key := (given, follows, roles)) not in self.postulates:
            condition, consequence = Region(), Region()
            first, second = self.new(condition), self.new(consequence)
            condition.blocks[first], consequence.blocks[second] = [*given], [*follows]
            for role, new_role in roles:
                participant = self.new(condition)
                condition.links.append(Link(role, first, participant))
                consequence.links.append(Link(new_role, second, participant))
            self.postulates[key] = Region().deny(condition.deny(consequence))

    def _situates(self, given: tuple[Concept, ...], role: str) -> None:
        """Postulate that whoever sits in a park is in it."""
        if (key := (given, role)) not in self.postulates:
            condition = Region()
            event, who, where = (self.new(condition) for _ in range(3))
            condition.blocks[event] = [*given]
            condition.links += [Link("subject", event, who), Link(role, event, where)]
            consequence = Region(links=[Link(role, who, where)])
            self.postulates[key] = Region().deny(condition.deny(consequence))
