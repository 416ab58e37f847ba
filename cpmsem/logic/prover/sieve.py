"""Among many texts, the pairs that their words alone show to be no entailment.

A word with nothing below it in either text can be taken to be true of nothing. The hypothesis then
fails if it asserts that word, and a Not that needs it never applies. ``relevance`` tests one pair,
once its senses are chosen. Here a whole column is tested at once, and in every sense.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cpmsem.logic.graph import SAME, Concept, Graph, Region

Flags = NDArray[np.bool_]
# For each of some words, those among them that could lie below it, in whatever pair of texts.
Order = Mapping[Concept, Collection[Concept]]


def words_of(graphs: Iterable[Graph]) -> set[Concept]:
    """The words whose order :func:`may_entail` needs."""
    return set().union(*(_mentioned(g, [*_claims(g), *g.postulates]) for g in graphs))


def may_entail(graphs: Sequence[Graph], order: Order, nonempty: bool) -> Flags:
    """Entry (i, j) is False only if the prover would not prove text j from text i.

    With ``nonempty``, every noun has an instance.
    """
    sieve = _Sieve(graphs, order, nonempty)
    # Entry (i, j): whether a Not of text i could apply once text j has been supposed.
    applies = np.array([sieve.may_apply(graph) for graph in graphs])
    columns = [sieve.premises_for(graph, applies[:, j]) for j, graph in enumerate(graphs)]
    return np.array(columns, bool).reshape(len(graphs), len(graphs)).T


class _Sieve:
    """Each answer has one flag for each of the texts."""

    def __init__(self, graphs: Sequence[Graph], order: Order, nonempty: bool) -> None:
        self._count, self._below, self._nonempty = len(graphs), order, nonempty
        self._users: dict[Concept, list[int]] = defaultdict(list)
        for number, graph in enumerate(graphs):
            for word in _mentioned(graph, _claims(graph)):
                self._users[word].append(number)
        self._givers = cache(self._find_givers)

    def premises_for(self, hypothesis: Graph, applies: Flags) -> Flags:
        """The texts that could give each word that it asserts, and refute each thing it denies."""
        flags = self._matching(hypothesis.whole, _mentioned(hypothesis, hypothesis.granted))
        for denied in hypothesis.body.negations:
            flags &= applies | self._refuting(hypothesis, denied)
        return flags

    def may_apply(self, premise: Graph) -> Flags:
        """The texts beside which one of the premise's Nots or laws could have anything to say."""
        claims = _claims(premise)
        if any(map(_has_laws, claims)):
            return np.ones(self._count, bool)
        rules = [rule for claim in claims for rule in claim.negations]
        return self._matching_any(premise, claims, [*rules, *_telling_postulates(premise)])

    def _refuting(self, hypothesis: Graph, denied: Region) -> Flags:
        """The texts whose plain facts could clash with what the hypothesis denies."""
        supposed = [denied, *hypothesis.granted]
        if any(map(_has_laws, supposed)) or any(map(_may_exclude, supposed)):
            return np.ones(self._count, bool)
        rules = [rule for region in supposed for rule in region.negations]
        rules += _telling_postulates(hypothesis)
        return self._matching_any(hypothesis, [hypothesis.whole], rules)

    def _matching_any(self, graph: Graph, claims: Sequence[Region], rules: list[Region]) -> Flags:
        flags = np.zeros(self._count, bool)
        for rule in rules:
            flags |= self._matching(rule, _mentioned(graph, claims, but=rule))
        return flags

    def _matching(self, region: Region, had: set[Concept]) -> Flags:
        """The texts that could give each word of a region's blocks that ``had`` cannot."""
        flags = np.ones(self._count, bool)
        for word in _words(region):
            # A name's description is agreed between the two texts, so it may be another.
            is_given = word.pos == "name" or (self._nonempty and word.pos == "n")
            if not is_given and had.isdisjoint(self._below[word]):
                flags &= self._givers(word)
        return flags

    def _find_givers(self, word: Concept) -> Flags:
        flags = np.zeros(self._count, bool)
        flags[[number for below in self._below[word] for number in self._users[below]]] = True
        return flags


def _claims(graph: Graph) -> list[Region]:
    return [graph.whole, *(each.claim for each in graph.hints.implied)]


def _words(region: Region) -> Iterator[Concept]:
    """The content words of a region's own blocks, with no standard."""
    return (Concept(*each[:3]) for block in region.blocks.values() for each in block if each.pos)


def _words_within(claims: Iterable[Region], but: Region | None = None) -> set[Concept]:
    regions = (region for claim in claims for region, _ in claim.walk() if region is not but)
    return {word for region in regions for word in _words(region)}


def _mentioned(graph: Graph, claims: Iterable[Region], but: Region | None = None) -> set[Concept]:
    """The words of some claims, and those that a text lends whichever side it is on."""
    words = _words_within(claims, but).union(graph.hints.presumed.values())
    for postulate in graph.postulates:
        words.update(_words(postulate))
        for rule in postulate.negations:
            # To conclude a word from itself gives nothing new.
            words |= _words_within([rule]).difference(_words(rule))
    return words


def _has_laws(region: Region) -> bool:
    """Whether it counts or equates, so that more than its words may decide."""
    counts = any(opaque.bound is not None for opaque in region.opaques)
    return counts or any(link.role == SAME for link in region.links)


def _may_exclude(region: Region) -> bool:
    """Whether it could say of one thing two words that exclude each other."""
    for referent, block in region.blocks.items():
        kinds = [concept.pos for concept in block if concept.pos]
        if len(set(kinds)) < len(kinds) or (kinds and referent not in region.referents):
            return True
    return False


def _telling_postulates(graph: Graph) -> Iterator[Region]:
    """The rules among the postulates, but for those whose conclusions can clash with nothing."""
    for postulate in graph.postulates:
        if postulate.blocks or _has_laws(postulate):
            yield Region()
        for rule in postulate.negations:
            cases = rule.negations
            if not cases or any(c.negations or _has_laws(c) or _may_exclude(c) for c in cases):
                yield rule
