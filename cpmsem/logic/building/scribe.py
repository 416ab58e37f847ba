"""What every part of the graph's builder does: name words, make referents, and draw Nots."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable

from cpmsem.diagrams import Term
from cpmsem.diagrams.phrases import HEADED, JUNCTIONS, junction
from cpmsem.errors import LimitError
from cpmsem.grammar import Word
from cpmsem.grammar.traits import Traits
from cpmsem.logic.building.lexis import Lexis
from cpmsem.logic.building.scene import Scene
from cpmsem.logic.graph import Concept, Hints, Implied, Region

MAX_REFERENTS = 1000
# The boxes that join phrases or sentences.
CONNECTIVES = (*JUNCTIONS, "text")

# What is said of a noun phrase's referent, and where.
Scope = Callable[[int, Region], None]


class Scribe(ABC):
    """Writes on a graph. Peirce's word for asserting something on the sheet is to scribe it."""

    def __init__(self, word_of: Callable[[int, str], Word], traits_of: Traits) -> None:
        self.word_of = word_of
        self.traits_of = traits_of
        # The noun that heads each referent's description.
        self.nouns: dict[int, Concept | None] = {}
        # Closed regions that hold by the meaning of the words, each under a key of its own.
        self.postulates: dict[object, Region] = {}
        self.lexis = Lexis(word_of, traits_of)
        self.hints = Hints()
        # The outermost region of each sentence so far.
        self.sheets: list[Region] = []
        self._count = self._most = 0

    @property
    def sheet(self) -> Region:
        """The outermost region of the sentence that is being read."""
        return self.sheets[-1]

    def imply(self, condition: Hashable = None) -> Region:
        """A region for what the sentence gives as a premise, and no hypothesis demands."""
        self.hints.implied.append(Implied(len(self.sheets) - 1, claim := Region(), condition))
        return claim

    def begin_sentence(self) -> Region:
        self._most = self._count + MAX_REFERENTS
        self.sheets.append(Region())
        return self.sheet

    @abstractmethod
    def say(self, term: Term, subject: int | None, region: Region, scene: Scene) -> None:
        """Add to ``region`` that ``term`` holds of ``subject``."""

    @abstractmethod
    def quantify(self, phrase: Term, region: Region, scene: Scene, scope: Scope) -> None:
        """Add to ``region`` that ``scope`` holds of the noun phrase."""

    @abstractmethod
    def some(self, noun: Term, region: Region, scene: Scene, scope: Scope) -> None:
        """Add to ``region`` a new referent that the noun describes, of which ``scope`` holds."""

    @abstractmethod
    def describe(
        self, noun: Term, referent: int, region: Region, scene: Scene, unique: bool = False
    ) -> None:
        """Add to ``region`` that the noun describes a referent, which may be its only one."""

    def new(self, region: Region | None) -> int:
        self._count += 1
        if self._count > self._most:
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
        return self.lexis.label(term)

    def concept(self, term: Term) -> Concept:
        return self.lexis.concept(term)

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
