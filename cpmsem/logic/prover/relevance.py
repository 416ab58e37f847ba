"""What the words of two texts show before any search: most pairs need none, or a smaller one."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from weakref import WeakKeyDictionary

from cpmsem.lazy import lazy
from cpmsem.logic.graph import SAME, Concept, Graph, Region, is_event
from cpmsem.logic.prover.knowledge import Knowledge

# A mark such as a tense, or a role with whether it is an event's.
Atom = Concept | tuple[str, bool]


class _Inventory:
    """What one text mentions, wherever it does."""

    def __init__(self, graph: Graph) -> None:
        regions = [region for region, _ in graph.whole.walk()]
        self.concepts = _concepts(regions)
        self.asserted = _concepts([graph.whole])
        self.is_plain = not graph.whole.negations and not any(o.bound for o in graph.whole.opaques)
        self.equates = any(link.role == SAME for link in graph.whole.links)
        self.describes_definites = not graph.whole.wordings.keys().isdisjoint(graph.body.blocks)
        self._regions, self._postulates = regions, graph.postulates

    @lazy
    def atoms(self) -> frozenset[Atom]:
        conditions = [rule for postulate in self._postulates for rule in postulate.negations]
        return frozenset(atom for region in self._regions + conditions for atom in _atoms(region))


_inventories: WeakKeyDictionary[Graph, _Inventory] = WeakKeyDictionary()


def _inventory(graph: Graph) -> _Inventory:
    if (found := _inventories.get(graph)) is None:
        found = _inventories[graph] = _Inventory(graph)
    return found


def is_plain(graph: Graph) -> bool:
    """Whether a text only asserts things, and so cannot contradict itself by logic alone."""
    return _inventory(graph).is_plain


def may_entail(
    premise: Graph, hypothesis: Graph, also: Iterable[Concept], knowledge: Knowledge
) -> bool:
    """Whether each word that the hypothesis asserts has one that could lie below it."""
    missing = _inventory(hypothesis).asserted - _inventory(premise).concepts
    if not missing:
        return True
    lent = (*hypothesis.granted, *premise.postulates, *hypothesis.postulates)
    had = _concepts(region for each in lent for region, _ in each.walk())
    had = had.union(also, _inventory(premise).concepts)
    return all(
        any(knowledge.below(concept, wanted) for concept in had) or knowledge.is_universal(wanted)
        for wanted in missing - had
    )


def may_contradict(premise: Graph, hypothesis: Graph) -> bool:
    """Whether either text denies anything, or says more of an individual that both may share."""
    ours, theirs = _inventory(premise), _inventory(hypothesis)
    if not (ours.is_plain and theirs.is_plain) or ours.equates or theirs.equates:
        return True
    postulates = (*premise.postulates, *hypothesis.postulates)
    denies = any(not rule.negations for postulate in postulates for rule in postulate.negations)
    return denies or theirs.describes_definites


def useful_postulates(premise: Graph, hypothesis: Graph) -> list[Region]:
    """The postulates of both texts, each once, less those that yield nothing that is asked for."""
    postulates = (*premise.postulates, *hypothesis.postulates)
    if not postulates:
        return []
    wanted = _inventory(premise).atoms | _inventory(hypothesis).atoms
    useful = (each for each in postulates if not _is_idle(each, wanted))
    return [*{_shape(each): each for each in useful}.values()]


def _is_idle(postulate: Region, wanted: frozenset[Atom]) -> bool:
    if postulate.blocks or len(postulate.negations) != 1:
        return False
    for case in postulate.negations[0].negations:
        atoms = [*_atoms(case)]
        if any(isinstance(atom, Concept) and atom not in wanted for atom in atoms):
            return True
        is_links_alone = not (case.blocks or case.negations or case.opaques or case.referents)
        if is_links_alone and all(atom not in wanted and atom[0] != SAME for atom in atoms):
            return not postulate.negations[0].blocks.keys() & {link.source for link in case.links}
    return False


def _atoms(region: Region) -> Iterator[Atom]:
    for block in region.blocks.values():
        yield from (concept for concept in block if not concept.pos)
    for link in region.links:
        yield link.role, is_event(region.blocks.get(link.source, ()))


def _concepts(regions: Iterable[Region]) -> frozenset[Concept]:
    return frozenset(c for region in regions for block in region.blocks.values() for c in block)


def _shape(postulate: Region) -> Hashable:
    """What two copies of one postulate share, though their referents are numbered differently."""
    numbers: dict[int, int] = {}

    def number(referent: int) -> int:
        return numbers.setdefault(referent, len(numbers))

    return tuple(
        (
            len(region.negations),
            tuple((role, number(source), number(target)) for role, source, target in region.links),
            tuple((number(referent), *block) for referent, block in region.blocks.items()),
            tuple(map(str, region.opaques)),
        )
        for region, _ in postulate.walk()
    )
