"""Noun phrases: the referents that they bring, and the regions that their determiners draw."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import NamedTuple

from cpmsem.diagrams import DIRECTIONS, UP, Polarity, Term
from cpmsem.diagrams.phrases import junction, negates_scope
from cpmsem.errors import LimitError
from cpmsem.grammar import Word
from cpmsem.logic.graph import AT_LEAST, Concept, Link, Opaque, Region
from cpmsem.logic.numerals import numeral

MAX_REFERENTS = 1000
JUNCTIONS = ("and", "or", "list")
DETERMINERS = ("some", "all", "no", "any", "the", "count", "quantifier")
# Roles whose first input is the head of the phrase.
HEADED = ("", "modifier", "relative", "gap")

# What is said of a noun phrase's referent, and where.
Scope = Callable[[int, Region], None]
# The names of the traits of a lemma in a part of speech.
TraitsOf = Callable[[str, str], frozenset[str]]


class Scene(NamedTuple):
    """What the boxes further out have still to say, on the way down to a predicate."""

    tense: str = "present"
    gap: int | None = None
    standard: Concept | None = None
    tensed: bool = False
    open_role: str = "subject"
    particle: str = ""
    arguments: tuple[tuple[str, Term], ...] = ()
    adjuncts: tuple[tuple[str, Term], ...] = ()

    def fresh(self, standard: Concept | None = None) -> Scene:
        """The scene for a part of the phrase, to which nothing pending applies."""
        return Scene(self.tense, self.gap, standard)


class Referents(ABC):
    """The half of the graph's builder that reads noun phrases."""

    def __init__(self, word_of: Callable[[int, str], Word], traits_of: TraitsOf) -> None:
        self.word_of = word_of
        self.traits_of = traits_of
        self.nouns: dict[int, Concept | None] = {}
        self.names: set[int] = set()
        self.definites: dict[int, Region] = {}
        self._worded: dict[Hashable, int] = {}
        self._count = 0

    @abstractmethod
    def say(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        """Add to ``region`` that ``term`` holds of ``subject``."""

    def new(self, region: Region | None) -> int:
        self._count += 1
        if self._count > MAX_REFERENTS:
            raise LimitError(
                f"the sentence unfolds into more than {MAX_REFERENTS:,} things and events; "
                "split it into shorter ones."
            )
        if region is not None:
            region.referents.append(self._count)
        return self._count

    def add(self, concept: Concept, subject: int | None, region: Region) -> None:
        referent = self.new(region) if subject is None else subject
        region.blocks.setdefault(referent, []).append(concept)

    def label(self, term: Term) -> str:
        return self.word_of(term.word, "").lemma if term.role == "$" else term.role

    def concept(self, term: Term) -> Concept:
        word = self.word_of(term.word, term.role)
        return Concept(word.lemma, word.pos or "name", word.sense)

    def head(self, term: Term) -> Concept | None:
        """The word that a relative modifier of ``term`` is measured against."""
        while term.box == "product" and term.role in HEADED:
            term = term.args[term.args[0].box == "unit"]
        return self.concept(term) if term.box == "word" else None

    def negate(self, region: Region, fill: Callable[[Region], None]) -> None:
        fill(inside := Region(licensed=True))
        region.deny(inside)

    def join(self, term: Term, region: Region, add: Callable[[Term, Region], None]) -> None:
        """Add each part of a coordination: "or" is Not(Not a, Not b)."""
        if junction(term) == "and":
            for part in term.args:
                add(part, region)
            return
        neither = Region()
        for part in term.args:
            add(part, inside := Region(licensed=region.licensed))
            neither.deny(inside)
        region.deny(neither)

    def quantify(self, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
        """Add to ``region`` that ``scope`` holds of the noun phrase."""
        scene = scene.fresh()
        if phrase.box == "unit":
            scope(scene.gap if scene.gap is not None else self.new(region), region)
        elif negates_scope(phrase):
            self.negate(region, lambda r: self.quantify(phrase.args[0], r, scene, scope))
        elif shared := _distributed(phrase):
            self.join(shared, region, lambda part, r: self.quantify(part, r, scene, scope))
        elif phrase.box in DETERMINERS:
            self.determine(phrase, region, scene, scope)
        elif (name := _core(phrase)).box == "name":
            referent = self.definite(name.args[0], scene)
            self.names.add(referent)
            # What modifies a name adds to it, and does not pick it out.
            self.describe(_with_core(phrase, Term("unit")), referent, region, scene)
            scope(referent, region)
        else:
            self.some(phrase, region, scene, scope)

    def determine(self, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
        noun, box = phrase.args[-1], phrase.box
        if box == "some" or (box == "any" and region.licensed):
            self.some(noun, region, scene, scope)
        elif box == "no":
            self.negate(region, lambda r: self.some(noun, r, scene, scope))
        elif box in ("all", "any"):

            def fails(referent: int, inside: Region) -> None:
                self.negate(inside, lambda r: scope(referent, r))

            self.negate(region, lambda r: self.some(noun, r, scene, fails))
        elif box == "the":
            self.the(noun, region, scene, scope)
        elif box == "count":
            self.count(phrase, region, scene, scope)
        else:
            directions = (DIRECTIONS[phrase.labels[1]], DIRECTIONS[phrase.labels[2]])
            region.opaques.append(self.region(self.label(phrase), noun, directions, scene, scope))
            if phrase.labels[3:]:
                self.some(noun, region, scene, scope)

    def some(self, noun: Term, region: Region, scene: Scene, scope: Scope) -> None:
        referent = self.new(region)
        self.describe(noun, referent, region, scene)
        scope(referent, region)

    def describe(self, noun: Term, referent: int, region: Region, scene: Scene) -> None:
        head = self.head(noun)
        self.nouns.setdefault(referent, head if head and head.pos == "n" else None)
        self.say(noun, referent, region, scene)
        if noun.box == "the" and _is_definite(noun) and not _has_gap(noun):
            # "some of the dogs" speaks of the dogs too, and says nothing of them as a whole.
            whole = self.definite(noun.args[0], scene)
            self.add(Concept("the"), whole, self.definites[whole])

    def the(self, noun: Term, region: Region, scene: Scene, scope: Scope) -> None:
        if _has_gap(noun):
            self.some(noun, region, scene, scope)
        elif noun.role == "owner" and not _is_definite(noun.args[0]):
            # "every man's dog" is a different dog for each man.
            def owns(owner: int, outer: Region) -> None:
                def owned(referent: int, inner: Region) -> None:
                    inner.links.append(Link("of", referent, owner))
                    scope(referent, inner)

                self.some(noun.args[1], outer, scene, owned)

            self.quantify(noun.args[0], region, scene, owns)
        else:
            scope(self.definite(noun, scene), region)

    def definite(self, noun: Term, scene: Scene) -> int:
        """The one referent of a description, however often the sentence uses it."""
        key = tuple(
            (t.box, self.label(t), t.labels[1:], t.box == "word" and self.concept(t))
            for t in noun.walk()
        )
        if key not in self._worded:
            referent = self._worded[key] = self.new(own := Region())
            own.wordings[referent] = key
            self.describe(noun, referent, own, scene)
            self.definites[referent] = own
        return self._worded[key]

    def count(self, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
        relation, noun = phrase.role, phrase.args[1]
        parts = [self.label(t) for t in phrase.args[0].walk() if t.box == "number"]
        number = numeral(parts)

        def at_least(least: int, where: Region) -> None:
            if least > 0:
                self.some(noun, where, scene, scope)
            if least > 1:
                where.opaques.append(self.region(AT_LEAST, noun, (UP, UP), scene, scope, least))

        if relation == "value":
            mark = Concept(" ".join(parts) if number is None else str(number))

            def marked(referent: int, where: Region) -> None:
                self.add(mark, referent, where)
                scope(referent, where)

            self.some(noun, region, scene, marked)
            return
        if number is None or (number == 0 and relation in ("at least", "fewer than")):
            label, neither = " ".join([relation, *parts]), DIRECTIONS["neither"]
            region.opaques.append(self.region(label, noun, (neither, neither), scene, scope))
            return
        if relation in ("at least", "exactly", "more than"):
            at_least(number + (relation == "more than"), region)
        if relation in ("at most", "exactly", "fewer than"):
            self.negate(region, lambda r: at_least(number + (relation != "fewer than"), r))

    def region(
        self,
        label: str,
        noun: Term,
        directions: tuple[Polarity, Polarity],
        scene: Scene,
        scope: Scope,
        count: int = 0,
    ) -> Opaque:
        referent = self.new(None)
        restriction, claim = Region(licensed=True), Region(licensed=True)
        self.describe(noun, referent, restriction, scene)
        scope(referent, claim)
        parts = ((restriction, directions[0]), (claim, directions[1]))
        return Opaque(label, parts, bound=referent, count=count)


def _core(noun: Term) -> Term:
    while noun.box == "product" and noun.role in HEADED:
        noun = noun.args[0]
    return noun


def _with_core(noun: Term, core: Term) -> Term:
    if noun.box == "product" and noun.role in HEADED:
        return noun._replace(args=(_with_core(noun.args[0], core), noun.args[1]))
    return core


def _has_gap(noun: Term) -> bool:
    return sum(t.role == "gap" and (1 if t.box == "unit" else -1) for t in noun.walk()) > 0


def _is_definite(phrase: Term) -> bool:
    if phrase.box == "the" and phrase.args[0].role == "owner":
        return _is_definite(phrase.args[0].args[0])
    return _core(phrase).box in ("the", "name")


def _distributed(phrase: Term) -> Term | None:
    """A coordination of whole noun phrases, if ``phrase`` is one or shares a word among several."""
    if phrase.box in JUNCTIONS:
        return phrase
    if phrase.box == "count":
        return None
    if phrase.box in DETERMINERS or (phrase.box == "product" and phrase.role == "owner"):
        inner = _distributed(phrase.args[-1])
        # "every dog or cat" is one noun phrase, but "every dog and cat" is two.
        if inner is None or junction(inner) == "or":
            return None
        parts = (phrase._replace(args=(*phrase.args[:-1], part)) for part in inner.args)
        return inner._replace(args=tuple(parts))
    core = _core(phrase)
    if core.box in JUNCTIONS:
        parts = (_with_core(phrase, part) for part in core.args)
        return core._replace(box=junction(core), args=tuple(parts))
    return None
