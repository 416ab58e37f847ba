"""The layout of a direct sum: referents, the links between them, and regions round them.

It is an existential graph in Peirce's sense. A referent is a thing or an event, and its block is
the Meet of what is said of it.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import NamedTuple

from cpmsem.diagrams import DOWN, UP, Polarity

# The label of the region round an object that need not exist: "seeks a unicorn".
INTENSION = "intension"
# The role of a subject that needs its object: whoever hides the money does not hide.
AGENT = "agent"
# The role of a link that says that its two ends are one individual.
SAME = "is"
# The label of a region that counts: at least so many individuals meet both of its parts.
AT_LEAST = "at least"
# The condition of a claim that is implied only for a hypothesis that does not say how many act.
IN_ANY_NUMBER = "in any number"


class Concept(NamedTuple):
    """A word as said of a referent. With no ``pos`` it is a grammatical mark, such as a tense.

    ``against`` is the standard that it is relative to: small, for an elephant.
    """

    lemma: str
    pos: str = ""
    sense: str = ""
    against: Concept | None = None

    def __str__(self) -> str:
        name = self.lemma if self.pos else f"[{self.lemma}]"
        return f"{name} (as {self.against.lemma})" if self.against else name


def is_event(block: Iterable[Concept]) -> bool:
    return any(concept.pos == "v" for concept in block)


class Link(NamedTuple):
    """``target`` has the role ``role`` in ``source``."""

    role: str
    source: int
    target: int


@dataclass(eq=False)
class Region:
    """What is claimed together. ``blocks`` may also speak of referents from further out."""

    referents: list[int] = field(default_factory=list)
    blocks: dict[int, list[Concept]] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    negations: list[Region] = field(default_factory=list)
    opaques: list[Opaque] = field(default_factory=list)
    # The referents of names and definites, each with its wording.
    wordings: dict[int, Hashable] = field(default_factory=dict)
    # Whether "any" means "some" here.
    licensed: bool = False
    # Whether it is now inside another, where later words can no longer reach its referents.
    finished: bool = False

    def absorb(self, other: Region) -> Region:
        """Claim all that ``other`` does as well."""
        self.referents += other.referents
        for referent, concepts in other.blocks.items():
            self.blocks.setdefault(referent, []).extend(concepts)
        self.links += other.links
        self.negations += other.negations
        self.opaques += other.opaques
        self.wordings |= other.wordings
        return self

    def deny(self, inside: Region) -> Region:
        """Add a Not round ``inside``. Two in a row cancel."""
        inside.finished = True
        claims = inside.referents or inside.blocks or inside.links or inside.opaques
        if len(inside.negations) == 1 and not claims:
            return self.absorb(inside.negations[0])
        self.negations.append(inside)
        return self

    def extensional(self) -> Region:
        """A copy in which every object is taken to exist."""
        plain = Region(self.referents, self.blocks, self.links, wordings=self.wordings)
        copy = Region(negations=[inside.extensional() for inside in self.negations]).absorb(plain)
        for opaque in self.opaques:
            parts = tuple((inside.extensional(), way) for inside, way in opaque.parts)
            if opaque.label == INTENSION:
                copy.absorb(parts[0][0])
            else:
                copy.opaques.append(replace(opaque, parts=parts))
        return copy

    def walk(self, negated: bool = False) -> Iterator[tuple[Region, bool]]:
        """This region and all inside it, each with whether it is under an odd number of Nots."""
        yield self, negated
        for inside in self.negations:
            yield from inside.walk(not negated)
        for opaque in self.opaques:
            for inside, _ in opaque.parts:
                yield from inside.walk(negated)

    def _mentioned(self) -> set[int]:
        return {*self.blocks, *(end for link in self.links for end in link[1:])}

    def affirmed(self, negated: bool = False) -> Iterator[int]:
        """The referents that it mentions anywhere but in a downward position."""
        if not negated:
            yield from self._mentioned()
        for inside in self.negations:
            yield from inside.affirmed(not negated)
        for opaque in self.opaques:
            if opaque.anchor is not None and not negated:
                yield opaque.anchor
            for inside, way in opaque.parts:
                turned = negated != (way == DOWN)
                yield from inside.affirmed(turned) if way in (UP, DOWN) else inside.free

    @cached_property
    def free(self) -> frozenset[int]:
        """The referents from further out that a finished region mentions."""
        inner = (*(r.free for r in self.negations), *(o.free for o in self.opaques))
        return frozenset(self._mentioned().union(*inner).difference(self.referents))


@dataclass(eq=False)
class Opaque:
    """A labelled region, which is placed only on one with the same label and ``anchor``.

    A quantifier binds a referent and has two parts, its noun and its scope. ``count`` is the least
    number of things that it claims, and ``share`` says if those are a "majority" or a "minority" of
    what its noun describes. Any other opaque word has one part, which may describe a world other
    than the one that the rest of the sentence does. Its ``count`` is its rank on the scale that
    the label names: a higher rank gives a lower one.
    """

    label: str
    parts: tuple[tuple[Region, Polarity], ...]
    anchor: int | None = None
    bound: int | None = None
    count: int = 0
    share: str = ""

    def __post_init__(self) -> None:
        for part, _ in self.parts:
            part.finished = True

    @cached_property
    def free(self) -> frozenset[int]:
        mentioned = {self.anchor}.union(*(part.free for part, _ in self.parts))
        return frozenset(r for r in mentioned if r is not None and r != self.bound)

    def __str__(self) -> str:
        return f"{self.label} {self.count}" if self.count else self.label


class Implied(NamedTuple):
    """A further claim of a sentence. Its ``condition`` is a noun that some text must enumerate,
    ``IN_ANY_NUMBER``, or None.
    """

    sentence: int
    claim: Region
    condition: Hashable = None


@dataclass(eq=False)
class Hints:
    """What matters only when a graph is set beside another. ``logic.pairs`` reads them."""

    # What a sentence gives as a premise, and does not demand as a hypothesis.
    implied: list[Implied] = field(default_factory=list)
    # The nouns of which the text singles out members, by a name or by "some of the".
    enumerated: set[Hashable] = field(default_factory=set)
    leaves_number_open: bool = False
    plural: set[int] = field(default_factory=set)
    # The sorts that words such as "everybody" range over, and the likely sort of an unlisted name.
    sorts: set[Concept] = field(default_factory=set)
    presumed: dict[int, Concept] = field(default_factory=dict)
    # For each name that the text says is of some kind, the sorts that allow for that.
    sorts_allowed: dict[Hashable, frozenset[str]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """A sentence. Its ``definites`` lie outside every Not, each described on its own.

    Some of them are ``names``: unlike "the dog", a name is sure to have a bearer. The ``proper``
    referents are different individuals, unless a text equates them. ``postulates`` hold by the
    meaning of its words, as "taller" is transitive, so they serve a premise and a hypothesis alike.
    The body of a text is all its ``sentences`` together.
    """

    body: Region
    definites: tuple[Region, ...]
    names: tuple[Region, ...] = ()
    proper: frozenset[int] = frozenset()
    postulates: tuple[Region, ...] = ()
    sentences: tuple[Region, ...] = ()
    hints: Hints = field(default_factory=Hints)

    def _given(self) -> Region:
        return reduce(Region.absorb, self.definites, Region())

    @cached_property
    def granted(self) -> tuple[Region, ...]:
        """The names, and the definites of which the sentence only denies things."""
        affirmed = set(self.body.affirmed())
        return tuple(
            d for d in self.definites if d in self.names or affirmed.isdisjoint(d.wordings)
        )

    @cached_property
    def whole(self) -> Region:
        return self._given().absorb(self.body)

    @cached_property
    def denial(self) -> Region:
        """The negation of the sentence, which takes the same things for granted."""
        return self._given().deny(self.body)

    @cached_property
    def extensional(self) -> Graph | None:
        """The sentence with every object taken to exist, if it has any of the other kind."""
        opaques = (opaque for region, _ in self.whole.walk() for opaque in region.opaques)
        if all(opaque.label != INTENSION for opaque in opaques):
            return None
        return Graph(self.body.extensional(), (*map(Region.extensional, self.definites),))

    @cached_property
    def blocks(self) -> tuple[tuple[tuple[Concept, ...], bool], ...]:
        """Each block of the direct sum, with whether it is negated."""
        return tuple(
            (tuple(concepts), negated)
            for region, negated in self.whole.walk()
            for concepts in region.blocks.values()
        )

    @cached_property
    def concepts(self) -> tuple[Concept, ...]:
        """The words of the sentence, each once and on its own."""
        found: dict[Concept, None] = {}
        for concepts, _ in self.blocks:
            for concept in concepts:
                current: Concept | None = concept
                while current:
                    if current.pos:
                        found[Concept(*current[:3])] = None
                    current = current.against
        return tuple(found)

    @property
    def layout(self) -> str:
        """All that the blocks leave out: links, regions, and the words that may not widen."""
        return "\n".join(_lines(self.whole, words=False))

    def __repr__(self) -> str:
        return "\n".join(_lines(self.whole))


def _lines(region: Region, words: bool = True) -> Iterator[str]:
    for referent, concepts in region.blocks.items():
        yield f"x{referent}: {' ∧ '.join(map(str, concepts)) if words else ''}"
    for link in region.links:
        yield f"x{link.source} ─{link.role}→ x{link.target}"
    for inside in region.negations:
        yield "not:"
        yield from (f"    {line}" for line in _lines(inside, words))
    for opaque in region.opaques:
        about = opaque.anchor if opaque.bound is None else opaque.bound
        for number, (inside, way) in enumerate(opaque.parts):
            yield "such that:" if number else f"{opaque}{f' x{about}' if about else ''}:"
            yield from (f"    {line}" for line in _lines(inside, words or way != UP))
