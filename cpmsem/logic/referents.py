"""Noun phrases: the referents that they bring, and the regions that their determiners draw."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from cpmsem.diagrams import DIRECTIONS, UP, Polarity, Term
from cpmsem.diagrams.phrases import junction, negates_scope
from cpmsem.grammar import Word
from cpmsem.logic.binding import Inaccessible, without_binding
from cpmsem.logic.graph import AT_LEAST, SAME, Concept, Link, Opaque, Region
from cpmsem.logic.numerals import numeral
from cpmsem.logic.scene import Scene
from cpmsem.logic.scribe import HEADED, JUNCTIONS, Scope, Scribe, TraitsOf

DETERMINERS = ("some", "all", "no", "any", "the", "count", "quantifier")
# The boxes that ``Referents.nominal`` reads where they stand as a predicate.
NOMINAL = (
    "be",
    "some",
    "any",
    "name",
    "the",
    "all",
    "count",
    "quantifier",
    "antecedent",
    "anaphor",
)


class Referents(Scribe):
    """Reads noun phrases."""

    def __init__(self, word_of: Callable[[int, str], Word], traits_of: TraitsOf) -> None:
        super().__init__(word_of, traits_of)
        self.names: set[int] = set()
        self.definites: dict[int, Region] = {}
        self.antecedents: dict[str, tuple[int, ...]] = {}
        # The word of each anaphor, by the referent that it took.
        self.anaphors: dict[int, int] = {}
        self._worded: dict[Hashable, int] = {}

    def nominal(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        """Add to ``region`` that ``subject`` is what a noun phrase says, or that there is one."""
        if term.box == "be" and subject is None:
            self.quantify(term.args[0], region, scene, lambda *_: None)
            return
        referent = self.new(region) if subject is None else subject
        if term.box == "antecedent":
            self.antecedents[term.role] = (referent,)
        if term.box in ("be", "some", "any", "name", "the", "antecedent"):
            self.say(term.args[0], referent, region, scene.fresh(scene.standard))
            if term.box == "the":
                self.add(Concept("the"), referent, region)
        else:
            self.quantify(term, region, scene, lambda x, r: r.links.append(Link(SAME, referent, x)))

    def antecedent(self, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
        """Within the phrase's scope an anaphor is its bound referent, and later its witnesses."""
        witnesses: list[int] = []

        def noted(referent: int, where: Region) -> None:
            self.antecedents[phrase.role] = (referent,)
            if where is region:
                witnesses.append(referent)
            scope(referent, where)

        self.quantify(phrase.args[0], region, scene, noted)
        self.antecedents[phrase.role] = tuple(witnesses)

    def anaphor(self, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
        if referents := self.antecedents.get(phrase.role):
            for referent in referents:
                self.anaphors[referent] = phrase.word
                scope(referent, region)
        elif _is_definite(copy := without_binding(phrase)):
            self.quantify(copy, region, scene, scope)
        else:
            raise Inaccessible(phrase.word)

    def is_dependent(self, noun: Term) -> bool:
        """Whether a description varies with a referent that is not a name or a definite."""
        return _has_gap(noun) or any(
            referent not in self.definites
            for term in noun.walk()
            if term.box == "anaphor"
            for referent in self.antecedents.get(term.role, ())
        )

    def quantify(self, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
        """Add to ``region`` that ``scope`` holds of the noun phrase."""
        scene = scene.fresh()
        if phrase.box == "unit":
            scope(scene.gap if scene.gap is not None else self.new(region), region)
        elif phrase.box == "antecedent":
            self.antecedent(phrase, region, scene, scope)
        elif phrase.box == "anaphor":
            self.anaphor(phrase, region, scene, scope)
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
        if noun.box == "the" and _is_definite(noun) and not self.is_dependent(noun):
            # "some of the dogs" speaks of the dogs too, and says nothing of them as a whole.
            whole = self.definite(noun.args[0], scene)
            self.add(Concept("the"), whole, self.definites[whole])

    def the(self, noun: Term, region: Region, scene: Scene, scope: Scope) -> None:
        if self.is_dependent(noun):
            self.some(noun, region, scene, scope)
        elif noun.role == "owner" and not _is_definite(without_binding(noun.args[0])):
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
            for t in without_binding(noun).walk()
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
