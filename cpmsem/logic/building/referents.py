"""Noun phrases: the referents that they bring, and the regions that their determiners draw."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from cpmsem.diagrams import NEITHER, Term
from cpmsem.diagrams.phrases import DETERMINERS, link_of, negates_scope
from cpmsem.diagrams.quantifiers import QUANTIFIERS, quantifier_of
from cpmsem.grammar import Word
from cpmsem.grammar.traits import Traits
from cpmsem.logic.building.nominals import comparisons, counting, focus, groups
from cpmsem.logic.building.nominals.definites import Definites
from cpmsem.logic.building.nominals.shapes import (
    DEPENDENT,
    OWNER,
    UNIT,
    core,
    distributed,
    is_bare,
    is_definite,
    layers,
    noun_of,
    owner_of,
    with_core,
    without,
)
from cpmsem.logic.building.scene import Scene
from cpmsem.logic.building.scribe import Scope, Scribe
from cpmsem.logic.graph import SAME, Concept, Link, Opaque, Region

# The boxes that ``Referents.nominal`` reads where they stand as a predicate.
NOMINAL = (
    *("be", "name", "pronoun", "antecedent", "anaphor", "ellipsis"),
    *("only", "except", "each", "group", "either", "than", "degree", "implied"),
    *(box for box in DETERMINERS if box != "no"),
)
# The role that ties a relation, such as being a father, to the thing that stands in it.
_HOLDER = "holder"
_DEFINITE = Concept("the")


class Referents(Scribe):
    """Reads noun phrases."""

    def __init__(self, word_of: Callable[[int, str], Word], traits_of: Traits) -> None:
        super().__init__(word_of, traits_of)
        self.given = Definites(self)
        self.definites = self.given.regions
        self._last_noun = ""
        self._readers: dict[str, Callable[[Term, Region, Scene, Scope], None]] = {
            **dict.fromkeys(QUANTIFIERS, self._determined),
            "the": self.given.the,
            "antecedent": self.given.antecedent,
            "anaphor": self.given.anaphor,
            "count": partial(counting.count, self),
            "quantifier": partial(counting.quantifier, self),
            "only": partial(focus.only, self),
            "except": partial(focus.exception, self),
            "than": partial(comparisons.amount, self),
            "group": lambda term, *rest: groups.group(self.given, term.args[0], *rest),
            "either": self._either,
            "each": self._each,
        }

    def finish(self) -> None:
        """Let go of all that points back here, so that the builder is freed at once."""
        del self.given, self._readers

    def quantify(self, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
        scene, head = scene.fresh(), core(phrase)
        if phrase.box == "unit":
            scope(scene.gap if scene.gap is not None else self.new(region), region)
        elif negates_scope(phrase):
            self.negate(region, lambda r: self.quantify(phrase.args[0], r, scene, scope))
        elif shared := distributed(phrase):
            self.join(shared, region, lambda part, r: self.quantify(part, r, scene, scope))
        elif phrase.box in self._readers:
            self._readers[phrase.box](phrase, region, scene, scope)
        elif sole := comparisons.sole_layers(self.lexis, phrase):
            # With no determiner before it, the adjective "only" is the particle.
            focus.only(self, Term("only", (without(phrase, sole),)), region, scene, scope)
        elif head.box in ("name", "pronoun"):
            referent = self.given.name(head) if head.box == "name" else self.given.pronoun(head)
            self._comment(phrase, referent, region, scene, scope)
        elif head.box in ("the", "antecedent", "anaphor") and is_definite(head):
            comment = partial(self._comment, phrase)
            self.quantify(head, region, scene, lambda x, r: comment(x, r, scene, scope))
        else:
            self.some(phrase, region, scene, scope)

    def _comment(
        self, phrase: Term, referent: int, region: Region, scene: Scene, scope: Scope
    ) -> None:
        """What modifies a name adds to it, and does not pick it out."""
        if layers(phrase):
            self._restrict(with_core(phrase, UNIT), referent, region, scene)
        scope(referent, region)

    def _determined(self, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
        (noun,), rule = phrase.args, quantifier_of(phrase.box, region.licensed)

        def fails(referent: int, inside: Region) -> None:
            self.negate(inside, lambda r: scope(referent, r))

        claim = fails if rule.negates_scope else scope
        if rule.negates_whole:
            self.negate(region, lambda r: self.some(noun, r, scene, claim))
        else:
            self.some(noun, region, scene, claim)
        if phrase.labels:
            # "both" and "neither" say how many there are.
            size = Term("number", labels=phrase.labels)
            self.quantify(Term("count", (size, noun), ("exactly",)), region, scene, lambda *_: None)
        if noun.box == "word" and noun.labels and rule.negates_scope:
            # "everybody" ranges over a sort, and no sort is empty.
            sort = self.postulates[self.concept(noun)] = Region()
            self.add(self.concept(noun), None, sort)

    def _either(self, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
        """A plural that may be meant one by one or together says only that one of these holds."""
        readings = Term("or", (phrase.args[0], Term("group", phrase.args)))
        self.quantify(readings, region, scene, scope)

    def _each(self, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
        (plural,) = phrase.args
        if not distributed(plural) and (plural.box == "the" or is_bare(plural)):
            plural = Term("all", (plural,))
        self.quantify(plural, region, scene, scope)

    def some(self, noun: Term, region: Region, scene: Scene, scope: Scope) -> None:
        referent = self.new(region)
        self.describe(noun, referent, region, scene)
        scope(referent, region)
        self.given.introduce(noun, referent, region)

    def describe(
        self, noun: Term, referent: int, region: Region, scene: Scene, unique: bool = False
    ) -> None:
        if noun.box == "the":
            # "some of the dogs" takes the dogs for granted, and says nothing of them as a whole.
            noun_is_given, noun = is_definite(noun), noun.args[0]
            if noun_is_given and self.given.described(noun, scene) is not None:
                self.hints.enumerated.add(self.lexis.wording(noun))
        head = self.head(noun)
        self.nouns.setdefault(referent, head if head and head.pos == "n" else None)
        if self.lexis.is_plural(core(noun)):
            self.hints.plural.add(referent)
        if core(noun).box == "word" and core(noun).labels:
            self.hints.sorts.add(self.concept(core(noun)))
        if noun.box in ("pronoun", "anaphor") or (noun.box == "name" and self._is_pronoun(noun)):
            # "two of them": nothing more is known of them than how they were picked out.
            self.add(Concept(f"{groups.MEMBER} {self.lexis.spelled(noun)}"), referent, region)
            if noun.box == "anaphor" and is_bare(kind := noun_of(noun)):
                self._restrict(kind, referent, region, scene)
        else:
            self._restrict(noun, referent, region, scene, unique)

    def _is_pronoun(self, name: Term) -> bool:
        return any("indexical" in self.lexis.traits(term) for term in name.walk())

    def _restrict(
        self, noun: Term, referent: int, region: Region, scene: Scene, unique: bool = False
    ) -> None:
        """Say a noun with its modifiers. Those that depend on the whole noun come last."""
        if core(noun).box == "name" and not unique:
            # "a Ford" and "every Roman" use a name as a common noun.
            spelled = self.lexis.spelled(core(noun))
            pos = "n" if "common noun" in self.traits_of(spelled, "name") else ""
            self.add(Concept(spelled, pos), referent, region)
            noun = with_core(noun, UNIT)
        selectors = comparisons.selectors(self.lexis, noun)
        arguments = [layer for layer in layers(noun) if self._is_argument(layer)]
        if comparisons.is_yet_to_be(self.lexis, noun, selectors):
            comparisons.select(self, noun, referent, region, scene, unique)
            return
        self.say(without(noun, selectors + arguments), referent, region, scene)
        if core(noun).box == "word" and not core(noun).labels:
            self._last_noun = self.concept(core(noun)).lemma
        for layer in reversed(arguments):
            self._relate(without(layer.args[0], selectors), layer.args[1], referent, region, scene)
        if selectors:
            comparisons.select(self, noun, referent, region, scene, unique)

    def _is_argument(self, layer: Term) -> bool:
        modifier = layer.args[1]
        if layer.role != "modifier" or not link_of(modifier) or modifier.labels[1:]:
            return False
        role = self.label(modifier)
        # A material is wired as a link to its own word.
        is_material = modifier.args[0].box == "word" and modifier.args[0].word == modifier.word
        return not is_material and (role == OWNER or self.lexis.role_is(role, "relational"))

    def _relate(
        self, noun: Term, modifier: Term, referent: int, region: Region, scene: Scene
    ) -> None:
        """Tie the argument to this noun alone: Anna's father and Bob's son is not Bob's father."""
        role, argument, head = self.label(modifier), modifier.args[0], core(noun)
        kind = self.concept(head) if head.box == "word" else Concept(self.lexis.spelled(head))
        attributive = scene.fresh(self.head(noun))._replace(attributive=True)

        def relation(where: Region) -> int:
            self.add(kind._replace(against=Concept(role)), new := self.new(where), where)
            where.links.append(Link(_HOLDER, new, referent))
            return new

        def link(other: int, where: Region) -> None:
            where.links.append(Link(role, relation(where), other))

        if head.box == "unit" or self.lexis.role_is(role, "relational"):
            self.say(modifier, referent, region, attributive)
        if role == OWNER and "amount" in self.lexis.traits(head) and is_bare(argument):
            # Two litres of water are water.
            self._restrict(argument, referent, region, scene)
        elif head.box != "unit" and (argument.box in ("all", "no") or distributed(argument)):
            self.quantify(argument, region, scene, link)
        elif head.box != "unit":
            self.say(modifier, relation(region), region, attributive)

    def _relate_post(self, noun: Term, subject: int, region: Region, scene: Scene) -> None:
        """A student at Yale and a teacher at Eton is no teacher at Yale."""
        for layer in layers(noun) if "post" in self.lexis.traits(core(noun)) else ():
            modifier = layer.args[1]
            if link_of(modifier) and self.lexis.role_is(self.label(modifier), "post"):
                self._relate(layer.args[0], modifier, subject, region, scene)

    def nominal(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        """Add to ``region`` that ``subject`` is what a noun phrase says, or that there is one."""
        if term.box == "implied":
            if region is self.sheet:
                with self.given.aside():
                    self.say(term.args[0], subject, self.imply(term.role or None), scene)
        elif term.box == "be" and subject is None:
            self.quantify(term.args[0], region, scene, lambda *_: None)
        else:
            self._predicate(term, self.new(region) if subject is None else subject, region, scene)

    def _predicate(self, term: Term, subject: int, region: Region, scene: Scene) -> None:
        box, inner = term.box, term.args[-1] if term.args else UNIT
        plain = scene.fresh(scene.standard)

        def same(other: int, where: Region) -> None:
            if other != subject:
                where.links.append(Link(SAME, subject, other))

        if box == "than":
            comparisons.compare(self, term, subject, region, scene)
        elif box == "degree":
            self.say(inner, subject, inside := Region(licensed=True), plain)
            region.opaques.append(Opaque(term.role, ((inside, NEITHER),), subject))
        elif box == "ellipsis":
            if inner.box == "unit":
                self.add(Concept(f"… {self._last_noun}".strip()), subject, region)
            self.say(inner, subject, region, plain)
        elif box == "antecedent":
            self.given.note(term, subject, region)
            self.say(Term("be", (inner,)), subject, region, plain)
        elif box == "be" and inner.box in ("only", "except", "each", "group", "either", "than"):
            self.quantify(inner, region, plain, same)
        elif box in ("be", "some", "any"):
            if inner.box != "word" and not layers(inner) and (box, inner.box) != ("some", "name"):
                self.say(inner, subject, region, plain)
            else:
                self.given.classify(subject, inner)
                self._restrict(inner, subject, region, plain)
                self._relate_post(inner, subject, region, plain)
        elif box == "the":
            self._identify(term, subject, region, plain, same)
        elif box == "count" and term.role == "value":
            self.add(Concept(counting.number_of(self.lexis, term)[1]), subject, region)
            self._restrict(inner, subject, region, plain)
        elif box == "count" and counting.number_of(self.lexis, term)[0] == 1 and inner.box == "the":
            self.describe(inner, subject, region, plain)
        else:
            self.quantify(term, region, plain, same)
            if (
                box == "name"
                and (noun := self.nouns.get(subject))
                and subject in self.given.regions
            ):
                self.add(noun._replace(against=_DEFINITE), subject, region)

    def _identify(
        self, term: Term, subject: int, region: Region, scene: Scene, same: Scope
    ) -> None:
        """To be the captain is an equation, but Tom's friend may be one of several."""
        (noun,) = term.args
        head = core(noun)
        is_one = not self.lexis.is_plural(head)
        self.given.classify(subject, noun)
        if term.role == DEPENDENT:
            self.quantify(term, region, scene, same)
            return
        self._restrict(noun, subject, region, scene, unique=is_one)
        if owner_of(noun) and "unique" not in self.lexis.traits(head):
            return
        kind = self.concept(head)._replace(against=_DEFINITE) if head.box == "word" else _DEFINITE
        if not comparisons.selectors(self.lexis, noun):
            self.add(kind, subject, region)
        if is_one and not distributed(term) and (other := self.given.described(noun, scene)):
            same(other, region)
