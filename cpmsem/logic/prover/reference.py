"""Which individuals two texts share: names, definites and, in one scene, the rest."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product, starmap

from cpmsem.logic.facts import Binding
from cpmsem.logic.graph import SAME, Concept, Graph, Region, is_event
from cpmsem.logic.prover.branch import Branch
from cpmsem.logic.prover.knowledge import Knowledge
from cpmsem.logic.prover.matching import Matcher
from cpmsem.logic.prover.tableau import Tableau

_THINGS = ("n", "name")


def same_wordings(premise: Graph, binding: Binding, hypothesis: Graph) -> Binding:
    """The hypothesis's names and definites that the premise has too, as the same individuals."""
    known = {wording: binding[r] for r, wording in premise.whole.wordings.items()}
    worded = hypothesis.whole.wordings.items()
    return {referent: known[wording] for referent, wording in worded if wording in known}


def equated(graph: Graph) -> Iterator[tuple[int, int]]:
    """The pairs of names that a text links by identity, whether it asserts that or not."""
    for region, _ in graph.whole.walk() if len(graph.proper) > 1 else ():
        for role, one, other in region.links:
            if role == SAME and one in graph.proper and other in graph.proper:
                yield one, other


def described(
    tableau: Tableau, branch: Branch, definite: Region, binding: Binding, among: set[int]
) -> tuple[int, int] | None:
    """A definite's referent, and the one individual ``among`` some that fits its description."""
    if definite.negations or not definite.free <= binding.keys():
        return None
    places, _ = branch.current(binding, definite.free)
    for referent in definite.wordings:
        matches = Matcher(tableau, branch, definite, False).every(places, [referent])
        if len(fitting := among.intersection(found[referent] for found, _ in matches)) == 1:
            return referent, fitting.pop()
    return None


def in_one_scene(
    knowledge: Knowledge, branch: Branch, first: set[int], second: set[int]
) -> Iterator[tuple[int, int]]:
    """Pairs of a thing from each text that are most alike, and of which one noun is the wider.

    A thing with two equally good partners gets neither. A black dog and a white one are two dogs.
    """

    def related(one: Concept, other: Concept) -> bool:
        return knowledge.below(one, other) or knowledge.below(other, one)

    def likeness(one: int, other: int) -> int:
        words = branch.said[one], branch.said[other]
        pairs = [pair for pair in product(*words) if related(*pair)]
        nouns = [a for a, b in pairs if a.pos in _THINGS and not a.against and not b.against]
        if not nouns or any(starmap(knowledge.excludes, product(*words))):
            return 0
        return len(pairs) + sum(a == b for a, b in pairs)

    scores = {pair: likeness(*pair) for pair in product(first - second, second - first)}
    while scores and (best := max(scores.values())):
        top = [pair for pair, score in scores.items() if score == best]
        one, other = top[0]
        if not any(a == one or b == other for a, b in top[1:]):
            yield one, other
        scores = {(a, b): score for (a, b), score in scores.items() if a != one and b != other}


def opposed_events(
    knowledge: Knowledge, branch: Branch, first: set[int], second: set[int]
) -> Iterator[tuple[int, int]]:
    """Pairs of events of opposite kinds with the same participants. At one moment they are one.

    Both texts must name a participant: a man who sits and a man who stands are two men.
    """

    def roles(event: int) -> set[tuple[str, int]]:
        links = branch.targets.items()
        found = ((role, end) for (role, source), ends in links if source == event for end in ends)
        return {(role, end) for role, end in found if end in branch.said}

    events = [[i for i in side if is_event(branch.said.get(i, ()))] for side in (first, second)]
    for one, other in product(*events):
        verbs = ([c for c in branch.said[event] if c.pos == "v"] for event in (one, other))
        if any(knowledge.excludes(*pair) for pair in product(*verbs)):
            ours, theirs = roles(one), roles(other)
            is_named = any(end in first and end in second for _, end in ours & theirs)
            if is_named and (ours <= theirs or theirs <= ours):
                yield one, other
