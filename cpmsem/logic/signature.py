"""What a graph says, apart from the numbers of its referents and the order of its claims."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping

from cpmsem.logic.graph import Graph, Region

_ROUNDS = 3


def signature(graph: Graph) -> Hashable:
    """Equal for isomorphic graphs. Each referent is named by colour refinement, as in the test of
    Weisfeiler and Leman."""
    claims = [*_claims(graph.whole, 0)]
    colours: dict[int, int] = {}
    for _ in range(_ROUNDS):
        mentions: dict[int, list[Hashable]] = {}
        for claim, referents in claims:
            said = claim, *map(colours.get, referents)
            for place, referent in enumerate(referents):
                mentions.setdefault(referent, []).append((place, said))
        colours = {referent: hash(_bag(found)) for referent, found in mentions.items()}
    return _nested(graph.whole, colours)


def _own_claims(region: Region) -> Iterator[tuple[Hashable, tuple[int, ...]]]:
    yield from (("exists", (referent,)) for referent in region.referents)
    for referent, concepts in region.blocks.items():
        yield from ((concept, (referent,)) for concept in concepts)
    yield from ((link.role, (link.source, link.target)) for link in region.links)
    for opaque in region.opaques:
        yield str(opaque), tuple(x for x in (opaque.anchor, opaque.bound) if x is not None)


def _claims(region: Region, depth: int) -> Iterator[tuple[Hashable, tuple[int, ...]]]:
    yield from (((depth, claim), referents) for claim, referents in _own_claims(region))
    for inside in (*region.negations, *(part for o in region.opaques for part, _ in o.parts)):
        yield from _claims(inside, depth + 1)


def _nested(region: Region, colours: Mapping[int, int]) -> Hashable:
    return (
        _bag((claim, *map(colours.get, referents)) for claim, referents in _own_claims(region)),
        _bag(_nested(inside, colours) for inside in region.negations),
        _bag(
            (str(each), *((_nested(part, colours), way) for part, way in each.parts))
            for each in region.opaques
        ),
    )


def _bag(items: Iterable[Hashable]) -> Hashable:
    return frozenset(Counter(items).items())
