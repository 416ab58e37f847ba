"""Meaning postulates: what follows from an event or a link by the meaning of its word."""

from __future__ import annotations

from cpmsem.diagrams import Term
from cpmsem.logic.building import licences
from cpmsem.logic.building.lexis import values
from cpmsem.logic.building.licences import Licences
from cpmsem.logic.building.scene import Scene
from cpmsem.logic.graph import AGENT, Concept, Link, Region


class Postulates(Licences):
    """Writes each postulate once, as a closed rule."""

    def postulate_consequences(
        self, event: int, verb: Concept, region: Region, scene: Scene
    ) -> None:
        """Add what follows by the verb's meaning from any event of this description."""
        traits = self.traits(verb)
        roles = [link.role for link in region.links if link.source == event]
        mark = self.tense_mark(scene.tense, scene.aspect)
        if scene.aspect and licences.ACTIVITY in traits:
            # Whoever was running to the shop ran, but may not have run to the shop.
            kept = [role for role in roles if licences.DIRECTIONAL not in self.traits_of(role, "")]
            if licences.ATELIC not in traits:
                kept = [role for role in kept if role not in ("object", AGENT)]
            if not {"subject", "object"}.isdisjoint(kept):
                said = (each for each in region.blocks[event] if each.pos)
                words = [each for each in said if licences.DIRECTIONAL not in self.traits(each)]
                simple = (*words, self.tense_mark(scene.tense))
                self._same_roles((*words, mark), simple, tuple(zip(kept, kept, strict=True)))
        objects = (link.target for link in region.links if link[:2] == ("object", event))
        nouns = [self.nouns.get(referent) for referent in objects]
        # A vase that is broken breaks, but a promise does not.
        if licences.INCHOATIVE in traits and any(
            noun is None or licences.CONCRETE in self.traits(noun) for noun in nouns
        ):
            self._same_roles((verb, mark), (verb, mark), (("object", "subject"),))
        for noun in filter(None, nouns):
            for deed in values(self.traits(noun), licences.DEED):
                is_taken = licences.TAKING in traits and licences.ACTIVITY in self.traits_of(
                    deed, "v"
                )
                if is_taken if deed == noun.lemma else licences.MAKING in traits:
                    self._light_verb((verb, mark), noun, (Concept(deed, "v"), mark))
        for effect in values(traits, licences.CAUSES) if "object" in roles else ():
            if not scene.aspect:
                follows = (Concept(effect, "v"), mark)
                self._same_roles((verb, mark), follows, (("object", "subject"),))
        for role in values(traits, licences.BEARING) if nouns and not scene.tense else ():
            self._bears((verb, mark), role)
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

    def _light_verb(
        self, given: tuple[Concept, ...], noun: Concept, follows: tuple[Concept, ...]
    ) -> None:
        """Postulate that whoever makes a decision decides."""
        if (key := (given, noun, follows)) not in self.postulates:
            condition, consequence = Region(), Region()
            event, who, deed = (self.new(condition) for _ in range(3))
            condition.blocks = {event: [*given], deed: [noun]}
            condition.links += [Link(AGENT, event, who), Link("object", event, deed)]
            consequence.blocks[act := self.new(consequence)] = [*follows]
            consequence.links.append(Link("subject", act, who))
            self.postulates[key] = Region().deny(condition.deny(consequence))

    def _bears(self, given: tuple[Concept, ...], role: str) -> None:
        """Postulate that a man who is wearing a hat is a man with a hat."""
        if (key := (given, role, "object")) not in self.postulates:
            condition = Region()
            event, who, what = (self.new(condition) for _ in range(3))
            condition.blocks[event] = [*given]
            condition.links += [Link(AGENT, event, who), Link("object", event, what)]
            consequence = Region(links=[Link(role, who, what)])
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

    def postulate_result(self, verb: Concept, participle: Concept) -> None:
        """A door that is closed is in the state that the adjective "closed" names."""
        if (key := (verb, participle)) not in self.postulates:
            condition = Region()
            event, thing = self.new(condition), self.new(condition)
            condition.blocks[event] = [verb, self.tense_mark("")]
            condition.links.append(Link("object", event, thing))
            consequence = Region(blocks={thing: [participle]})
            self.postulates[key] = Region().deny(condition.deny(consequence))

    def postulate_standard(self, adjective: Concept, noun: Concept, is_general: bool) -> None:
        """If Paul is lazy and is a miner, "some miner is lazy" is true by the same standard.

        A general claim such as "no miner is lazy" also sets the standard for each miner. No other
        does, or an elephant that is small would be a small animal.
        """
        relative = adjective._replace(against=noun)
        steps = [(adjective, relative), (relative, adjective)]
        for given, follows in steps if is_general else steps[:1]:
            if (key := (noun, given, follows)) not in self.postulates:
                thing = self.new(condition := Region())
                condition.blocks[thing] = [noun, given]
                consequence = Region(blocks={thing: [follows]})
                self.postulates[key] = Region().deny(condition.deny(consequence))

    def postulate_places(self, role: str, phrase: Term) -> None:
        """Whatever is in Berlin is in Germany, if there is talk of Germany."""
        if licences.CONTAINING not in self.traits_of(role, ""):
            return
        words = (self.concept(term) for term in phrase.walk() if term.box == "word")
        for place in (word for word in words if word.pos == "name"):
            for whole in values(self.traits_of(place.lemma, "n"), licences.WITHIN):
                if (key := (role, place, whole)) not in self.postulates:
                    condition = Region()
                    thing, part, around = (self.new(condition) for _ in range(3))
                    condition.blocks = {part: [place], around: [Concept(whole, "name")]}
                    condition.links.append(Link(role, thing, part))
                    consequence = Region(links=[Link(role, thing, around)])
                    self.postulates[key] = Region().deny(condition.deny(consequence))

    def postulate_converse(self, role: str, converse: str) -> None:
        """If the lamp is above the table, the table is below the lamp."""
        if (key := (role, converse)) not in self.postulates:
            condition = Region()
            one, other = self.new(condition), self.new(condition)
            condition.links.append(Link(role, one, other))
            consequence = Region(links=[Link(converse, other, one)])
            self.postulates[key] = Region().deny(condition.deny(consequence))
