"""Names, definite descriptions and anaphors: the phrases whose referent is already given."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from cpmsem.diagrams import Term
from cpmsem.logic.building.binding import Inaccessible, without_binding
from cpmsem.logic.building.lexis import values
from cpmsem.logic.building.nominals.names import Name, bearer
from cpmsem.logic.building.nominals.shapes import (
    DEPENDENT,
    core,
    has_gap,
    is_definite,
    layers,
    owner_of,
    replaced,
)
from cpmsem.logic.building.scene import Scene
from cpmsem.logic.building.scribe import Scope, Scribe
from cpmsem.logic.graph import SAME, Link, Region

# The labels of a definite plural that need not hold of each of its members, and of one that must.
LOOSE, WHOLE = "loose", "whole"


class Definites:
    """The given referents of one graph. Each lies outside every Not, in a region of its own."""

    def __init__(self, scribe: Scribe) -> None:
        self.scribe = scribe
        self.regions: dict[int, Region] = {}
        # Those that are sure to exist, and those of them that are proper names.
        self.sure: set[int] = set()
        self.proper: set[int] = set()
        self.subject_names: frozenset[int] = frozenset()
        self.antecedents: dict[str, tuple[int, ...]] = {}
        # The word of each anaphor, by the referent that it took.
        self.anaphors: dict[int, int] = {}
        self._worded: dict[Hashable, int] = {}
        self._indefinites: list[tuple[Term, int, Region]] = []

    def worded(self, wording: Hashable, describe: Scope, sure: bool = False) -> int:
        """The one referent of a wording, however often the text uses it."""
        if wording not in self._worded:
            referent = self._worded[wording] = self.scribe.new(own := Region())
            own.wordings[referent] = wording
            describe(referent, own)
            self.regions[referent] = own
            if sure:
                self.sure.add(referent)
        return self._worded[wording]

    def wording_of(self, referent: int) -> Hashable:
        return self.regions[referent].wordings[referent]

    def name(self, term: Term) -> int:
        found = bearer(self.scribe.lexis, term, term.word in self.subject_names)
        full = [w for w in self._worded if isinstance(w, Name) and found.name.shortens(w)]
        if len(full) == 1:
            return self._worded[full[0]]

        def describe(referent: int, own: Region) -> None:
            own.blocks[referent] = [*found.concepts]
            if found.presumed:
                self.scribe.hints.presumed[referent] = found.presumed
            if found.is_proper:
                self.proper.add(referent)

        return self.worded(found.name, describe, sure=True)

    def pronoun(self, term: Term) -> int:
        """A pronoun with no antecedent points at something, which may have a name as well."""
        lexis = self.scribe.lexis
        concepts = [lexis.concept(each) for each in term.walk() if each.box == "word"]

        def describe(referent: int, own: Region) -> None:
            own.blocks[referent] = concepts

        return self.worded(("pronoun", term.labels, *concepts), describe, sure=True)

    def described(self, noun: Term, scene: Scene) -> int | None:
        """The referent of a description, or None if it varies with one that is not given."""
        lexis = self.scribe.lexis
        plural = lexis.is_plural(core(noun))

        def describe(referent: int, own: Region) -> None:
            self.scribe.describe(noun, referent, own, scene, unique=not plural)

        if self._is_bound(noun):
            return None
        wording = (lexis.wording(noun), plural)
        pointed_at = any("demonstrative" in lexis.traits(each.args[1]) for each in layers(noun))
        referent = self.worded(wording, describe, pointed_at)
        if self.regions[referent].free <= self.regions.keys():
            return referent
        # A definite inside it took up an indefinite.
        self.regions.pop(self._worded.pop(wording)).finished = True
        self.sure.discard(referent)
        return None

    @contextmanager
    def aside(self) -> Iterator[None]:
        """What is said meanwhile is no antecedent for later words."""
        antecedents, count = dict(self.antecedents), len(self._indefinites)
        yield
        self.antecedents = antecedents
        del self._indefinites[count:]

    def classify(self, referent: int, noun: Term) -> None:
        """Note that the text says of a name that its bearer is of this kind."""
        if referent not in self.proper or core(noun).box != "word":
            return
        lexis, hints = self.scribe.lexis, self.scribe.hints
        hints.enumerated.add(lexis.wording(noun))
        allowed = frozenset(values(lexis.traits(core(noun)), "sort"))
        wording = self.wording_of(referent)
        hints.sorts_allowed[wording] = hints.sorts_allowed.get(wording, allowed) & allowed

    def introduce(self, noun: Term, referent: int, region: Region) -> None:
        """Note an indefinite, which a later description may take up."""
        if core(noun).box == "word":
            self._indefinites.append((noun, referent, region))

    def _is_bound(self, noun: Term) -> bool:
        """Whether a description has a gap, or an anaphor to a referent that is not given."""
        bound = (
            referent
            for term in noun.walk()
            if term.box == "anaphor" and not term.labels[1:]
            for referent in self.antecedents.get(term.role, ())
        )
        return has_gap(noun) or any(referent not in self.regions for referent in bound)

    def the(self, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
        scribe, (noun,) = self.scribe, phrase.args
        if phrase.role == WHOLE:
            scribe.quantify(Term("all", (noun,)), region, scene, scope)
            return
        if phrase.role == DEPENDENT and (owner := owner_of(noun)):
            # "every man's dog" is a different dog for each man.
            def owns(referent: int, where: Region) -> None:
                label = f"owner {referent}"
                self.antecedents[label] = (referent,)
                trace = Term("anaphor", (owner,), (label,), owner.word)
                scribe.some(replaced(noun, (owner, trace)), where, scene, scope)

            scribe.quantify(owner, region, scene, owns)
            return
        earlier, same = self._earlier(noun)
        supposed = [other for other, home in earlier if home not in scribe.sheets]
        if supposed and same and len(earlier) == 1:
            scope(supposed[0], region)
        elif (supposed and owner_of(noun)) or (referent := self.described(noun, scene)) is None:
            scribe.some(noun, region, scene, scope)
        else:
            self._imply_possession(noun, referent, scene)
            if same and len(earlier) == 1:
                scribe.sheet.links.append(Link(SAME, referent, earlier[0][0]))
            if region is scribe.sheet and scribe.lexis.is_plural(core(noun)) and not phrase.labels:
                maximal = scribe.imply(scribe.lexis.wording(noun))
                with self.aside():
                    scribe.quantify(Term("all", (noun,)), maximal, scene, scope)
            scope(referent, region)

    def _imply_possession(self, noun: Term, owned: int, scene: Scene) -> None:
        """Where Tom's dog barks, Tom has it. "The end of the road" is no possessive."""
        scribe, owner = self.scribe, owner_of(noun)
        if owner is None or owner.word > core(noun).word or not is_definite(owner):
            return
        for verb in scribe.traits_of.listed("possession", "v"):
            label = f"owned {owned}"
            self.antecedents[label] = (owned,)
            thing = Term("anaphor", (Term("the", (noun,)),), (label,), noun.word)
            word = Term("word", (), (f"{verb}.v",), noun.word)
            has = Term("product", (thing, word), ("object",), noun.word)
            clause = Term("product", (owner, has), ("subject",), noun.word)
            scribe.say(clause, None, scribe.imply(), scene.fresh())

    def _earlier(self, noun: Term) -> tuple[list[tuple[int, Region]], bool]:
        """The accessible indefinites with this head, and whether the noun adds nothing."""
        lexis, head = self.scribe.lexis, core(noun)
        if head.box != "word":
            return [], False
        found = [
            (other, referent, home)
            for other, referent, home in self._indefinites
            if not home.finished
            and lexis.concept(core(other)) == lexis.concept(head)
            and lexis.is_plural(core(other)) == lexis.is_plural(head)
        ]
        same = noun is head or all(lexis.wording(each[0]) == lexis.wording(noun) for each in found)
        return [each[1:] for each in found], same

    def antecedent(self, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
        """Within the phrase's scope an anaphor is its bound referent, and later its witnesses."""
        witnesses: list[int] = []

        def noted(referent: int, where: Region) -> None:
            self.note(phrase, referent, where)
            if where is region or referent in self.regions:
                witnesses.append(referent)
            scope(referent, where)

        self.scribe.quantify(phrase.args[0], region, scene, noted)
        self.antecedents[phrase.role] = tuple(dict.fromkeys(witnesses))

    def note(self, antecedent: Term, referent: int, region: Region) -> None:
        self.antecedents[antecedent.role] = (referent,)
        if antecedent.labels[1:]:
            region.links.append(Link(SAME, referent, self._shared(antecedent)))

    def anaphor(self, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
        if phrase.labels[1:]:
            scope(self._shared(phrase), region)
        elif referents := self.antecedents.get(phrase.role):
            for referent in referents:
                self.anaphors[referent] = phrase.word
                scope(referent, region)
        elif is_definite(copy := without_binding(phrase)):
            self.scribe.quantify(copy, region, scene, scope)
        else:
            raise Inaccessible(phrase.word)

    def _shared(self, phrase: Term) -> int:
        """The referent through which a hypothesis takes up an indefinite of the premise."""
        return self.worded(("anaphor", phrase.role), lambda *_: None, sure=True)
