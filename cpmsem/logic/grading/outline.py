"""A graph as the graded search sees it, with its labelled regions opened up."""

from __future__ import annotations

from functools import lru_cache

from cpmsem.diagrams import DOWN
from cpmsem.logic.facts import Block
from cpmsem.logic.graph import AGENT, Link, Region

SUBJECT, OBJECT = "subject", "object"
# The label of what is only claimed on a condition, as the scope of "every" is.
CONDITION = "condition"
_NO_LABELS: frozenset[str] = frozenset()
# An outline is several times the size of its region, so only the latest are kept.
_CACHED_OUTLINES = 256


class Outline:
    """All that a region says outside its Nots. ``nots`` are the outlines of those.

    What stands in a labelled region is said here too, and ``labels`` notes that of each referent.
    ``counts`` has the highest count of each label. A downward part of a label counts as a Not.
    """

    def __init__(self) -> None:
        self.blocks: dict[int, Block] = {}
        self.labels: dict[int, frozenset[str]] = {}
        self.counts: dict[str, int] = {}
        self.links: dict[Link, None] = {}
        # The links at each referent, and the roles that join two referents from first to second.
        self.touching: dict[int, list[Link]] = {}
        self.roles: dict[tuple[int, int], set[str]] = {}
        self.neighbours: dict[int, set[int]] = {}
        self.fillers: dict[tuple[int, str], int] = {}
        self.nots: list[Region] = []

    def add(self, region: Region, labels: frozenset[str] = _NO_LABELS) -> Outline:
        for referent in region.referents:
            self.say(referent, ())
        for referent, concepts in region.blocks.items():
            self.say(referent, tuple(concepts))
            if labels:
                self.labels[referent] = self.labels.get(referent, _NO_LABELS) | labels
        for role, source, target in region.links:
            self._link(Link(SUBJECT if role == AGENT else role, source, target))
        self.nots += region.negations
        for opaque in region.opaques:
            self.counts[opaque.label] = max(opaque.count, self.counts.get(opaque.label, 0))
            # What many things do, one of them does. What is only wanted or feared may not be so.
            inner = labels if opaque.bound is not None else labels | {opaque.label}
            for part, direction in opaque.parts:
                if direction == DOWN:
                    self.nots.append(part)
                else:
                    self.add(part, inner)
        return self

    def say(self, referent: int, block: Block) -> None:
        if referent not in self.blocks:
            self.touching[referent], self.neighbours[referent] = [], set()
        self.blocks[referent] = tuple(dict.fromkeys(self.blocks.get(referent, ()) + block))

    def _link(self, link: Link) -> None:
        role, source, target = link
        if link in self.links or source == target:
            return
        self.links[link] = None
        self.fillers[source, role] = target
        self.roles.setdefault((source, target), set()).add(role)
        for end, other in ((source, target), (target, source)):
            if end not in self.blocks:
                self.say(end, ())
            self.touching[end].append(link)
            self.neighbours[end].add(other)


@lru_cache(_CACHED_OUTLINES)
def claims_of(region: Region) -> Outline:
    """What must find support, if the region is to follow from another."""
    return Outline().add(region)


@lru_cache(_CACHED_OUTLINES)
def offers_of(region: Region) -> Outline:
    """What the region gives support to. That includes what it says under two Nots."""
    claims = claims_of(region)
    consequences = [inner for denied in claims.nots for inner in denied.negations]
    if not consequences:
        return claims
    outline = Outline().add(region)
    for inner in consequences:
        outline.add(inner, frozenset([CONDITION]))
    return outline
