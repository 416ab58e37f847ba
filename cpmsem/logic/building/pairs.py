"""What the graphs of a premise and a hypothesis mean only beside each other."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import reduce

from cpmsem.logic.building.nominals.names import Name
from cpmsem.logic.graph import IN_ANY_NUMBER, Concept, Graph, Region

_PLURAL = Concept("plural")


def reconciled(premise: Graph, hypothesis: Graph) -> tuple[Graph, Graph]:
    """The two graphs, agreed on their names and their plurals, and ready for the prover."""
    premise, hypothesis = _sorted(premise, hypothesis), _sorted(hypothesis, premise)
    premise, hypothesis = _with_names_agreed(premise, hypothesis)
    premise, hypothesis = _with_number_agreed(premise, hypothesis)
    return _strengthened(_without_attitudes(premise, hypothesis), hypothesis), hypothesis


def _given(graph: Graph) -> Iterator[tuple[Hashable, int, Region]]:
    for region in graph.definites:
        for referent, wording in region.wordings.items():
            yield wording, referent, region


def _with_regions(graph: Graph, new: dict[Region, Region]) -> Graph:
    if not new:
        return graph
    definites = tuple(new.get(region, region) for region in graph.definites)
    return replace(graph, definites=definites, names=tuple(new.get(r, r) for r in graph.names))


def _sorted(graph: Graph, other: Graph) -> Graph:
    """Give names their sorts. Tom is no person if he is a cat, and "everybody" takes in Zainab."""
    new = {}
    for wording, referent, region in _given(graph):
        if not isinstance(wording, Name):
            continue
        concepts = region.blocks[referent]
        presumed = graph.hints.presumed.get(referent)
        if presumed and presumed in graph.hints.sorts | other.hints.sorts:
            concepts = [presumed, *concepts]
        for hints in (graph.hints, other.hints):
            if (allowed := hints.sorts_allowed.get(wording)) is not None:
                concepts = [c for c in concepts if c.pos != "n" or c.lemma in allowed]
        if concepts != region.blocks[referent]:
            new[region] = replace(region, blocks={referent: concepts})
    return _with_regions(graph, new)


def _with_names_agreed(premise: Graph, hypothesis: Graph) -> tuple[Graph, Graph]:
    """A name has one description in both, and "Baker" is the premise's only Anna Baker."""
    known = {w: region.blocks[x] for w, x, region in _given(premise) if isinstance(w, Name)}
    new = {}
    for wording, referent, region in _given(hypothesis):
        if isinstance(wording, Name):
            full = [wording] if wording in known else [w for w in known if wording.shortens(w)]
            if len(full) == 1 and known[full[0]] != region.blocks[referent]:
                blocks = {referent: known[full[0]]}
                new[region] = replace(region, blocks=blocks, wordings={referent: full[0]})
    hypothesis = _with_regions(hypothesis, new)
    names = {
        w for graph in (premise, hypothesis) for w, _, _ in _given(graph) if isinstance(w, Name)
    }
    long = [name for name in names if name.has_short_forms]
    # "Baker", "Mr Baker" and "Tom Baker" may be one man.
    unsure = {
        name
        for name in names
        for other in long
        if name.shortens(other) or (name.is_titled != other.is_titled and name.shares(other))
    }
    if not unsure:
        return premise, hypothesis
    first, second = (
        replace(graph, proper=graph.proper - {x for w, x, _ in _given(graph) if w in unsure})
        for graph in (premise, hypothesis)
    )
    return first, second


def _with_number_agreed(premise: Graph, hypothesis: Graph) -> tuple[Graph, Graph]:
    """A definite plural may take up "some dogs", but not "a dog"."""
    known = {wording for wording, _, _ in _given(premise)}
    new = {
        region: Region().absorb(region).absorb(Region(blocks={referent: [_PLURAL]}))
        for wording, referent, region in _given(hypothesis)
        if referent in hypothesis.hints.plural and wording not in known
    }
    if not new:
        return premise, hypothesis
    marks = [
        (number, Region(blocks={referent: [_PLURAL]}))
        for number, sentence in enumerate(premise.sentences or (premise.body,))
        for referent in (*sentence.referents, *sorted(sentence.free))
        if referent in premise.hints.plural
    ]
    return _with_added(premise, marks), _with_regions(hypothesis, new)


def _without_attitudes(premise: Graph, hypothesis: Graph) -> Graph:
    """A definite that occurs only in what is believed or wanted describes nothing outside it."""
    if not any(_attitudes(premise.body)) or any(_attitudes(hypothesis.body)):
        return premise
    asserted, new = set(_asserted(premise.body)), {}
    for _, referent, region in reversed([*_given(premise)]):
        if referent in asserted or region in premise.names:
            asserted |= region.free
        else:
            new[region] = Region(region.referents, wordings=region.wordings)
    return _with_regions(premise, new)


def _attitudes(region: Region) -> Iterator[bool]:
    return (opaque.bound is None for inner, _ in region.walk() for opaque in inner.opaques)


def _asserted(region: Region) -> Iterator[int]:
    yield from region.blocks
    yield from (end for link in region.links for end in link[1:])
    for inside in region.negations:
        yield from _asserted(inside)
    for opaque in region.opaques:
        if opaque.anchor is not None:
            yield opaque.anchor
        for part, _ in opaque.parts if opaque.bound is not None else ():
            yield from _asserted(part)


def _strengthened(premise: Graph, hypothesis: Graph) -> Graph:
    """Add what the premise implies. "The dogs" covers each dog that either text singles out."""
    met = {None, *premise.hints.enumerated, *hypothesis.hints.enumerated}
    if hypothesis.hints.leaves_number_open:
        met.add(IN_ANY_NUMBER)
    extras = [each[:2] for each in premise.hints.implied if each.condition in met]
    return _with_added(premise, extras)


def _with_added(graph: Graph, extras: list[tuple[int, Region]]) -> Graph:
    """The graph with more claimed by some of its sentences, which are numbered from 0."""
    if not extras:
        return graph
    sentences = [Region().absorb(each) for each in graph.sentences or (graph.body,)]
    for number, region in extras:
        sentences[number].absorb(region)
    body = reduce(Region.absorb, sentences, Region())
    return replace(graph, body=body, sentences=(*sentences,) if graph.sentences else ())
