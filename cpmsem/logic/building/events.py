"""Events: their tense and aspect, the roles in them, and which of their objects exist."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from cpmsem.diagrams import UP, Polarity, Term
from cpmsem.diagrams.phrases import JUNCTIONS, junction, link_of
from cpmsem.logic.building import licences
from cpmsem.logic.building.licences import CORE_ROLES, TENSE
from cpmsem.logic.building.nominals.shapes import layers, noun_of, replaced
from cpmsem.logic.building.scene import Scene
from cpmsem.logic.building.verb_postulates import Postulates
from cpmsem.logic.graph import AGENT, INTENSION, Concept, Link, Opaque, Region

# The label of the region round a predicate that is said beside a verb, and may not hold.
SECONDARY = "secondary predicate"
# The aspect of a making that is only said to have gone on for some time.
UNFINISHED = "unfinished"
# The label of the region round a clause from which a second verb may have been left out.
GAPPED = "perhaps gapped"
_SAME_ROLE = {"agent": "subject", "owner": "of", "patient": "object"}
_CAUSED_ROLES = _SAME_ROLE | {"agent": AGENT, "subject": AGENT}

Roles = tuple[tuple[str, int], ...]
Arguments = tuple[tuple[str, Term], ...]
# What is said of an event, given where it is and what fills its roles.
Description = Callable[[int, Region, Roles], None]


class Events(Postulates):
    """Reads verbs with their arguments."""

    def verb(self, word: Term, subject: int | None, region: Region, scene: Scene) -> None:
        verb = self.concept(word)
        if scene.particle:
            verb = Concept(f"{verb.lemma} {scene.particle}", "v")
        elif self.lexis.is_cautious(word):
            verb, scene = self._with_idiom(word, self._with_theme(verb, scene))
        if self.lexis.is_cautious(word) and (certain := self._before_gap(scene.arguments)):
            self._gapped(verb, certain, subject, region, scene)
            return
        if licences.STATIVE in self.traits(verb):
            scene = scene._replace(aspect="")
        if licences.CREATIVE in self.traits(verb) and not scene.aspect and self._lasts(scene):
            scene = scene._replace(aspect=UNFINISHED)
        is_bare = not (scene.tense or scene.aspect or scene.arguments)
        if is_bare and scene.open_role in CORE_ROLES:
            participle = Concept(self.word_of(word.word, "").text.lower(), "a")
            if subject is not None and licences.RESULTANT in self.traits(participle):
                self.add(participle, subject, region)
                self.postulate_result(verb, participle)
        licensed = verb if self.lexis.is_cautious(word) else None
        self.event(lambda e, r, _: self.add(verb, e, r), subject, region, scene, licensed)

    def _with_theme(self, verb: Concept, scene: Scene) -> Scene:
        """In "warned the boy of a storm", the storm goes with the verb and is not the boy's."""
        if licences.INFORMING not in self.traits(verb) or not scene.arguments:
            return scene
        (role, phrase), *others = scene.arguments
        for layer in layers(noun_of(phrase))[:1] if role in CORE_ROLES else ():
            told, modifier = layer.args
            if (theme := link_of(modifier)) and self.is_indefinite(theme):
                preposition = self.label(modifier)
                if licences.THEMATIC in self.traits_of(preposition, ""):
                    moved = (role, replaced(phrase, (layer, told))), (preposition, theme)
                    return scene._replace(arguments=(*moved, *others))
        return scene

    def _before_gap(self, arguments: Arguments) -> Arguments:
        """The first half of "gave a book to Ann and a pen to Bob", if the arguments look so.

        The parser takes "Ann and a pen" for one phrase, and the preposition then comes twice.
        """
        for at, (role, phrase) in enumerate(arguments):
            if not at or phrase.box not in JUNCTIONS or junction(phrase) != "and":
                continue
            first, last = phrase.args[0], phrase.args[-1]
            modifiers = (layer.args[1] for layer in layers(noun_of(last)))
            inner = [(self.label(each), link) for each in modifiers if (link := link_of(each))]
            for again, other in (*arguments[at + 1 : at + 2], *inner):
                if again == role and self._may_be_time(other) == self._may_be_time(first):
                    return (*arguments[:at], (role, first))
        return ()

    def _may_be_time(self, phrase: Term) -> bool:
        """A month may have been read as somebody's name."""
        words = (self.concept(term).lemma for term in phrase.walk() if term.box == "word")
        return any(licences.PERIOD in self.traits_of(lemma, "n") for lemma in words)

    def _gapped(
        self, verb: Concept, certain: Arguments, subject: int | None, region: Region, scene: Scene
    ) -> None:
        """Assert only what holds whether or not a second verb was left out."""

        def describe(event: int, where: Region, _: Roles) -> None:
            self.add(verb, event, where)

        self.event(describe, subject, region, scene._replace(arguments=certain), verb)
        self.event(describe, subject, inside := Region(licensed=True), scene, verb)
        anchor = self.new(region) if subject is None else subject
        region.opaques.append(Opaque(GAPPED, ((inside, "neither"),), anchor))

    def _lasts(self, scene: Scene) -> bool:
        """Whoever wrote a report for two hours may not have finished it."""
        return any(role in CORE_ROLES for role, _ in scene.arguments) and any(
            licences.PURPOSIVE in self.traits_of(role, "") and self.is_period(phrase)
            for role, phrase in scene.arguments
        )

    def _with_idiom(self, word: Term, scene: Scene) -> tuple[Concept, Scene]:
        """Whoever looks after a child need not look: a preposition may be part of the verb."""
        verb = self.concept(word)
        # An adverb before the verb does not part it from its particle: "slowly wakes up".
        after = [each for each in scene.adjuncts if each[1].word > word.word]
        for nearest in after[:1]:
            adjunct = nearest[1]
            particle = self.concept(adjunct).lemma if adjunct.box == "word" else ""
            if licences.PHRASAL in self.traits(phrasal := Concept(f"{verb.lemma} {particle}", "v")):
                rest = tuple(each for each in scene.adjuncts if each is not nearest)
                return phrasal, scene._replace(adjuncts=rest)
        if not scene.arguments or scene.open_role != "subject":
            return verb, scene
        (role, phrase), *others = scene.arguments
        idiom = Concept(f"{verb.lemma} {role}", "v")
        traits = self.traits(idiom)
        if licences.LEAVING in self.traits_of(role, ""):
            # One runs out of a room, but runs out of sugar without running.
            noun = self.noun_traits(phrase)
            is_idiom = noun is not None and licences.CONTAINER not in noun
        elif licences.FIGURATIVE in traits and licences.IDIOM not in traits:
            noun = self.noun_traits(phrase)
            is_idiom = noun is not None and noun.isdisjoint({licences.CONCRETE, licences.SETTING})
        else:
            is_idiom = licences.IDIOM in traits and not self.is_period(phrase)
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
            return role in CORE_ROLES or self.lexis.is_cautious(phrase)
        is_extensional = licences.EXTENSIONAL in traits
        if role in CORE_ROLES:
            unfinished = scene.aspect or licences.UNREALISED in self.traits_of(scene.tense, TENSE)
            is_unmade = bool(unfinished and traits & {licences.CREATIVE, licences.PROSPECTIVE})
            is_part = licences.PORTRAYING in traits and licences.CHARACTER in (
                self.noun_traits(phrase) or ()
            )
            return verb is not None and (is_unmade or is_part or not is_extensional)
        preposition = self.traits_of(role, "")
        if not preposition.isdisjoint({licences.PURPOSIVE, licences.THEMATIC}):
            return not self.is_period(phrase)
        is_there = not {licences.SETTING, licences.HUMAN}.isdisjoint(self.noun_traits(phrase) or ())
        return licences.TOPICAL in preposition and not (is_extensional or is_there)

    def event(
        self,
        describe: Description,
        subject: int | None,
        region: Region,
        scene: Scene,
        verb: Concept | None = None,
    ) -> None:
        """Take the arguments' scopes in spoken order, and put the event inside them all."""

        def happen(roles: Roles, notional: Arguments, where: Region) -> None:
            filled = roles if subject is None else ((scene.open_role, subject), *roles)
            event = self.new(where)
            describe(event, where, filled)
            self._fill(event, verb, filled, notional, where, scene)
            self._add_adjuncts(event, subject, where, scene)
            if verb:
                self.postulate_consequences(event, verb, where, scene)

        self._take(happen, verb, scene, scene.arguments, (), (), region)

    def _take(
        self,
        happen: Callable[[Roles, Arguments, Region], None],
        verb: Concept | None,
        scene: Scene,
        pending: Arguments,
        roles: Roles,
        notional: Arguments,
        where: Region,
    ) -> None:
        if not pending:
            happen(roles, notional, where)
            return
        role, phrase = pending[0]
        rest = partial(self._take, happen, verb, scene, pending[1:])
        self.postulate_places(role, phrase)
        plain = phrase._replace(box="some") if phrase.box == "no" else phrase
        if not self.need_not_exist(verb, role, plain, scene):
            self.quantify(phrase, where, scene, lambda x, r: rest((*roles, (role, x)), notional, r))
        elif plain is phrase or self._denies_only_itself(verb, role, phrase):
            rest(roles, (*notional, (role, phrase)), where)
        else:
            self.negate(where, partial(rest, roles, (*notional, (role, plain))))

    def _denies_only_itself(self, verb: Concept | None, role: str, phrase: Term) -> bool:
        """Whoever left for no reason left, but whoever voted for nobody may not have voted."""
        noun = self.noun_traits(phrase)
        return (
            licences.PURPOSIVE in self.traits_of(role, "")
            and licences.INTENSIONAL not in self.traits(verb)
            and noun is not None
            and licences.MOTIVE in noun
        )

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
        if scene.relate:
            scene.relate(event, region)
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
        self.postulate_places(role, phrase)
        self.quantify(phrase, region, scene, lambda x, r: r.links.append(Link(role, source, x)))

    def notional_link(
        self, role: str, phrase: Term, source: int, region: Region, scene: Scene, way: Polarity
    ) -> None:
        """A link to something that need not exist, in a region of its own."""
        inside = Region(licensed=region.licensed or way != UP)
        self.link(role, phrase, source, inside, scene)
        region.opaques.append(Opaque(INTENSION, ((inside, way),), source))
