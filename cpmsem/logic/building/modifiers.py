"""Modifiers: which adjectives hold apart from their noun, and which adverbials may be dropped."""

from __future__ import annotations

from collections.abc import Callable

from cpmsem.diagrams import UP, Polarity, Term
from cpmsem.diagrams.phrases import link_of
from cpmsem.logic.building import licences
from cpmsem.logic.building.complements import Complements, direction_of, is_negative
from cpmsem.logic.building.events import SECONDARY
from cpmsem.logic.building.lexis import values
from cpmsem.logic.building.licences import CORE_ROLES, TENSE, predicate_word
from cpmsem.logic.building.scene import Scene
from cpmsem.logic.building.scribe import CONNECTIVES
from cpmsem.logic.graph import Concept, Opaque, Region

_NEITHER: Polarity = "neither"


class Modifiers(Complements):
    """Reads what modifies a noun, an adjective or a verb."""

    def modify(self, term: Term, subject: int, region: Region, scene: Scene) -> None:
        head, modifier = term.args
        if head.box != "unit" and (word := self._non_subsective(term)):
            concept, inside = self.concept(word), head
            if any(each.word != word.word for each in modifier.walk()):
                # The region's label is one word, so the others go inside.
                inside = Term("and", term.args, word=term.word)
            is_likeness = self.are_paired(licences.LIKENESSES, concept, self.head(head))
            self.qualify(concept, inside, subject, region, scene, UP if is_likeness else _NEITHER)
            return
        self.say(head, subject, region, scene)
        standard = self.head(head) or scene.standard or self.nouns.get(subject)
        if term.role == "relative":
            concept = self.only_word(modifier)
            is_licensed = self.lexis.is_cautious(term) and licences.INTERSECTIVE in self.traits(
                concept
            )
            if head.box == "unit" and (scene.respect or is_licensed):
                standard = scene.respect
            elif head.box == "unit" and standard and not scene.attributive:
                self.postulate_standard(concept, standard, is_general=region.licensed)
            self._add_relative(concept, standard, subject, region)
        elif term.role == "gap":
            self.say(modifier, None, region, scene.fresh()._replace(gap=subject))
        else:
            self.say(modifier, subject, region, scene.fresh(standard)._replace(attributive=True))
            self._add_content(standard, modifier, region, scene)

    def _add_content(
        self, noun: Concept | None, modifier: Term, region: Region, scene: Scene
    ) -> None:
        """A fact that dogs bark says that they do, and a lie that they do not."""
        if modifier.box == "opaque" and self.form(modifier) == "clause":
            content, traits = self.content(modifier, None, scene.fresh()), self.traits(noun)
            if licences.VERIDICAL in traits:
                content(region)
            elif licences.COUNTERFACTIVE in traits:
                self.negate(region, content)

    def adjective(self, word: Term, subject: int | None, region: Region, scene: Scene) -> None:
        """A careful driver may be a careless cook, so the adjective is relative to the noun."""
        concept, standard = self.concept(word), scene.respect
        if scene.attributive and not self.allows(word, licences.INTERSECTIVE):
            is_classifying = licences.CLASSIFYING in self.traits(concept)
            if is_classifying or licences.SORTAL not in self.traits(scene.standard):
                standard = scene.standard
        self._add_relative(concept, standard, subject, region)

    def _add_relative(
        self, concept: Concept, standard: Concept | None, subject: int | None, region: Region
    ) -> None:
        # A clever person is clever.
        is_general = concept.pos == "a" and licences.GENERAL in self.traits(standard)
        if is_general or self.are_paired(licences.COMMON_STANDARDS, concept, standard):
            standard = None
        self.add(concept._replace(against=standard), subject, region)

    def _non_subsective(self, term: Term) -> Term | None:
        """The modifying word, if what it modifies need not hold: "alleged", or "silk" of a rose."""
        head, modifier = term.args
        if modifier.box in CONNECTIVES:
            parts = (self._non_subsective(term._replace(args=(head, p))) for p in modifier.args)
            return next(filter(None, parts), None)
        is_material = bool(link_of(modifier)) and modifier.args[0].word == modifier.word
        word = modifier.args[0] if is_material else predicate_word(modifier)
        if word is None or word.box != "word" or not self.lexis.is_cautious(word):
            return None
        concept = self.concept(word)
        traits = self.traits(concept)
        if concept.pos == "r":
            return None if licences.INTENSIFIER in traits or term.role != "relative" else word
        if modifier.box == "not" or word.word > max(each.word for each in head.walk()):
            return None
        is_likeness = self.are_paired(licences.LIKENESSES, concept, self.head(head))
        is_unlicensed = concept.pos in ("a", "v", "n") and licences.SUBSECTIVE not in traits
        return word if is_likeness or is_unlicensed else None

    def qualify(
        self,
        word: Concept,
        noun: Term,
        subject: int | None,
        region: Region,
        scene: Scene,
        direction: Polarity = _NEITHER,
    ) -> None:
        """Put what a word such as "fake" or "former" modifies in a region."""
        inner = scene.fresh(scene.standard)._replace(attributive=scene.attributive)

        def content(inside: Region) -> None:
            self.say(noun, subject, inside, inner)

        self.enclose(word, content, direction, subject, region)
        traits = self.traits(word)
        if not traits.isdisjoint({licences.PRIVATIVE, licences.NEGATIVE}):
            self.negate(region, content)
        if word.pos == "n" and licences.INTERSECTIVE in traits:
            self.add(word, subject, region)
        if licences.BYGONE in traits:
            self.say_of_past(noun, subject, region, inner)

    def say_of_past(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        for tense in self.traits_of.listed(licences.REALISED, TENSE)[:1]:
            self.say(term, subject, region, scene._replace(tense=tense, tensed=True))

    def prepositional(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        """A phrase such as "in the park", said of a thing."""
        role, phrase = self.label(term), term.args[0]
        source = self.new(region) if subject is None else subject
        # A book on dragons needs no dragons.
        is_topic = (
            scene.attributive
            and licences.TOPICAL in self.traits_of(role, "")
            and licences.CONTENTFUL in self.traits(scene.standard)
        )
        is_purpose = licences.PURPOSIVE in self.traits_of(role, "")
        if term.labels[1:]:
            self.notional_link(role, phrase, source, region, scene, direction_of(term))
        elif (
            (is_topic or is_purpose) and self.lexis.is_cautious(term) and self.is_indefinite(phrase)
        ):
            self.notional_link(role, phrase, source, region, scene, UP)
        else:
            self.link(role, phrase, source, region, scene)
        for converse in values(self.traits_of(role, ""), licences.CONVERSE):
            self.postulate_converse(role, converse)

    def adjoin(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        """A predicate with an adverbial, or with a second predicate of its subject."""
        phrase, adjunct = term.args
        word = predicate_word(phrase)
        if term.role == "depictive":
            role = term.role if self._is_depictive(term, word) else SECONDARY
            adjuncts = ((role, adjunct), *scene.adjuncts)
            self.say(phrase, subject, region, scene._replace(adjuncts=adjuncts))
        elif adjunct.box == "word" and licences.NEGATIVE in self.traits(self.concept(adjunct)):
            denied = _in_verb_phrase(phrase, lambda verb: Term("not", (verb,), word=adjunct.word))
            self.say(denied, subject, region, scene)
        elif not self._drops(adjunct, word, scene) or self._is_condition(term, scene):
            self._hedge(term, subject, region, scene._replace(denied=False, outside=None))
        elif self._is_comment(term):
            # "Luckily, nobody fell" is about the whole claim, and not about any fall.
            self.say(phrase, subject, region, scene)
            self.say(phrase, subject, claim := Region(), scene._replace(outside=None))
            region.opaques.append(Opaque(licences.COMMENT, ((claim, _NEITHER),), self.new(region)))
            self.say(adjunct, region.referents[-1], region, scene.fresh())
        else:
            if adjunct.box == "opaque" and adjunct.word < phrase.word:
                adjunct = self._introduce(adjunct, region, scene)
            self.say(phrase, subject, region, self._with_adverbial(adjunct, word, scene))

    def _hedge(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        """Put a predicate in a region, with the adverbial without which it may not hold."""
        phrase, adjunct = term.args
        label = Concept(self.word_of(adjunct.word, "").lemma)

        def conditional(where: Region) -> None:
            self.content(adjunct, subject, scene.fresh())(condition := Region(licensed=True))
            self.negate(condition, lambda r: self.say(phrase, subject, r, scene))
            where.deny(condition)

        def modified(where: Region) -> None:
            inner = self._with_adverbial(adjunct, predicate_word(phrase), scene)
            self.say(phrase, subject, where, inner)

        if licences.TEMPORAL in self.traits(label) and adjunct.box == "opaque":
            # "When it rains, it pours" is a conditional, but a drought does not make it true.
            self.enclose(label, conditional, UP, subject, region)
            conditional(region)
        elif phrase.role == "subject" and phrase.word < adjunct.word:
            # After the verb it modifies the verb phrase, though its cups reach the whole clause.
            inside = _in_verb_phrase(phrase, lambda verb: term._replace(args=(verb, adjunct)))
            self.say(inside, subject, region, scene)
        else:
            self.enclose(label, modified, _NEITHER, subject, region)

    def _introduce(self, adjunct: Term, region: Region, scene: Scene) -> Term:
        """Assert a clause that comes before the main one, whose pronouns may point back into it."""
        traits = self.traits_of(self.label(adjunct), "")
        is_asserted = not traits.isdisjoint({licences.FACTIVE, licences.TEMPORAL})
        if not is_asserted or all(each.box != "antecedent" for each in adjunct.walk()):
            return adjunct
        self.content(adjunct, None, scene.fresh())(region)
        return _repeated(adjunct)

    def _is_condition(self, term: Term, scene: Scene) -> bool:
        """Whether a phrase before its clause limits it, as "with luck" and "for Ann" do."""
        clause, adjunct = term.args
        if adjunct.word > clause.word or clause.role != "subject":
            return False
        traits = self.traits_of(self.word_of(adjunct.word, "").lemma, "")
        if licences.VIEWPOINT in traits and (phrase := link_of(adjunct)):
            noun = self.noun_traits(phrase)
            return noun is None or licences.HUMAN in noun
        is_open = clause.args[1].box in ("opaque", "not")
        is_future = licences.UNREALISED in self.traits_of(scene.tense, TENSE)
        return (is_open or is_future) and licences.CONDITIONAL in traits

    def _with_adverbial(self, adjunct: Term, word: Term | None, scene: Scene) -> Scene:
        phrase = link_of(adjunct)
        if phrase is None or adjunct.labels[1:]:
            return scene._replace(adjuncts=(("adverbial", adjunct), *scene.adjuncts))
        role = self.label(adjunct)
        if word and self.concept(word).pos == "a" and not self.allows(word, licences.ABSOLUTE):
            noun = self.noun_traits(phrase)
            traits = self.traits_of(role, "")
            if noun is None:
                is_setting = licences.LOCATIVE in traits
            else:
                is_setting = licences.SETTING in noun and licences.CIRCUMSTANTIAL in traits
            if licences.LIMITING in traits and not is_setting:
                # Good at chess may be bad at tennis, and tall for a jockey is not tall for a man.
                words = (self.concept(each).lemma for each in phrase.walk() if each.box == "word")
                own = self.concept(word).lemma
                standard = words if licences.PURPOSIVE in traits else ()
                scene = scene._replace(respect=Concept(" ".join([own, role, *standard])))
        return scene._replace(arguments=((role, phrase), *scene.arguments))

    def _drops(self, adjunct: Term, word: Term | None, scene: Scene) -> bool:
        """Whether the predicate holds without the adverbial."""
        if not self.lexis.is_cautious(adjunct):
            return True
        if adjunct.box == "word":
            adverb = self.concept(adjunct)
            kind = licences.MANNER if self.is_verb(word) else licences.INTENSIFIER
            kinds = {kind, licences.CIRCUMSTANTIAL, licences.COMMENT}
            return adverb.pos != "r" or not kinds.isdisjoint(self.traits(adverb))
        if adjunct.box in CONNECTIVES:
            return all(self._drops(part, word, scene) for part in adjunct.args)
        if phrase := link_of(adjunct):
            is_locative = licences.LOCATIVE in self.traits_of(self.label(adjunct), "")
            return not (is_locative and licences.FICTION in (self.noun_traits(phrase) or ()))
        if adjunct.box == "opaque" and self.form(adjunct) != "predicate":
            traits = self.traits_of(self.label(adjunct), "")
            tense = self.traits_of(scene.tense, TENSE)
            is_past_time = licences.TEMPORAL in traits and licences.REALISED in tense
            return licences.CIRCUMSTANTIAL in traits or is_past_time
        return not adjunct.args or self._drops(adjunct.args[0], word, scene)

    def _is_comment(self, term: Term) -> bool:
        phrase, adjunct = term.args
        if not self.lexis.is_cautious(adjunct) or adjunct.word > phrase.word or link_of(adjunct):
            return False
        if adjunct.box != "word":
            return adjunct.box == "opaque" and is_negative(phrase)
        adverb = self.concept(adjunct)
        traits = self.traits(adverb)
        is_circumstance = adverb.pos != "r" or licences.CIRCUMSTANTIAL in traits
        return licences.COMMENT in traits or (is_negative(phrase) and not is_circumstance)

    def _is_depictive(self, term: Term, word: Term | None) -> bool:
        """Whoever sits reading reads, but whoever escapes being hit is not hit."""
        if word is None or not self.is_verb(word) or self.word_of(term.word, "").text:
            return True
        has_object = any(each.role in CORE_ROLES for each in term.args[0].walk())
        return not self.lexis.is_cautious(term) or (
            self.allows(word, licences.DEPICTIVE) and not has_object
        )


def _in_verb_phrase(term: Term, change: Callable[[Term], Term]) -> Term:
    """A clause or a predicate with its verb phrase changed."""
    if term.box == "product" and term.role == "subject":
        return term._replace(args=(term.args[0], _in_verb_phrase(term.args[1], change)))
    if term.box == "tense":
        return term._replace(args=(_in_verb_phrase(term.args[0], change),))
    return change(term)


def _repeated(term: Term) -> Term:
    """The term said again, of the same things."""
    box = "anaphor" if term.box == "antecedent" else term.box
    return term._replace(box=box, args=tuple(map(_repeated, term.args)))
