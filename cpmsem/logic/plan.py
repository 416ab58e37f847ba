"""The order in which a region's referents are placed, so that unrelated parts are solved apart."""

from __future__ import annotations

from typing import NamedTuple
from weakref import WeakKeyDictionary

from cpmsem.logic.graph import Link, Opaque, Region

# A claim is a link, a region, or the block of a referent from further out.
Claim = Link | Region | Opaque | int


class SearchPlan(NamedTuple):
    """Place ``referent``, check ``claims``, then solve each of ``parts``. The root places nothing.

    The outcome depends only on where the referents in ``needs`` were placed.
    """

    referent: int | None
    needs: tuple[int, ...]
    claims: tuple[Claim, ...]
    parts: tuple[SearchPlan, ...]


_plans: WeakKeyDictionary[Region, dict[frozenset[int], SearchPlan]] = WeakKeyDictionary()


def plan_of(region: Region, placed: frozenset[int] = frozenset()) -> SearchPlan:
    """The plan for a region of whose own referents those in ``placed`` have a place already."""
    plans = _plans.setdefault(region, {})
    if placed not in plans:
        own = frozenset(region.referents) - placed
        claims: list[tuple[Claim, frozenset[int]]] = [
            *((r, frozenset()) for r in region.blocks if r not in own),
            *((link, own.intersection(link[1:])) for link in region.links),
            *((inner, own & inner.free) for inner in region.opaques),
            *((inner, own & inner.free) for inner in region.negations),
        ]
        plans[placed] = _plan(None, own, claims)
    return plans[placed]


def _plan(
    referent: int | None, waiting: frozenset[int], claims: list[tuple[Claim, frozenset[int]]]
) -> SearchPlan:
    mentioned = frozenset().union(*(referents for _, referents in claims))
    needs = tuple(mentioned - waiting)
    waiting -= {referent}
    ready = tuple(claim for claim, referents in claims if waiting.isdisjoint(referents))
    touching: dict[int, list[int]] = {each: [] for each in waiting}
    for index, (_, referents) in enumerate(claims):
        for each in referents & waiting:
            touching[each].append(index)
    parts = []
    unvisited = set(waiting)
    while unvisited:
        group = [min(unvisited)]
        unvisited.remove(group[0])
        indices: set[int] = set()
        for member in group:
            indices.update(touching[member])
            reached = unvisited.intersection(r for i in touching[member] for r in claims[i][1])
            unvisited -= reached
            group += reached
        own = [claims[index] for index in sorted(indices)]
        # Going on from what is already placed keeps each choice tied to the last by a link.
        tied = {r for _, referents in own if not referents <= waiting for r in referents}
        first = max(group, key=lambda r: (r in tied, len(touching[r]), -r))
        parts.append(_plan(first, frozenset(group), own))
    return SearchPlan(referent, needs, ready, tuple(parts))
