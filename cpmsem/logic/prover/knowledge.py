"""What the lexicon knows, less what the texts deny: a class will say "all dogs are cats"."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import combinations, permutations, product
from weakref import WeakKeyDictionary

from cpmsem.lazy import lazy
from cpmsem.logic.facts import WordOrder
from cpmsem.logic.graph import Concept, Graph, Region

Pair = tuple[Concept, Concept]


class Knowledge:
    """The order of single words, and which of them exclude each other.

    A word does not lie below one that the premise says it is not. A word excludes nothing if
    either text says it of one thing with a word that it would exclude.
    """

    def __init__(self, words: WordOrder, premise: Graph, hypothesis: Graph) -> None:
        self._words = words
        self._graphs = (premise, hypothesis)
        self._below: dict[Pair, bool] = {}
        self._universal: dict[Concept, bool] = {}
        self._excludes: dict[Pair, bool] = {}
        self._compatible: set[Concept] = set()
        self._denied = [pair for pair in _denied(premise) if self._holds(*pair)]

    def below(self, narrow: Concept, wide: Concept) -> bool:
        pair = (narrow, wide)
        if (found := self._below.get(pair)) is None:
            found = narrow == wide or (self._holds(*pair) and not self._is_denied(*pair))
            self._below[pair] = found
        return found

    def is_universal(self, concept: Concept) -> bool:
        """Whether the word is true of everything, as one whose operator is I is."""
        if (found := self._universal.get(concept)) is None:
            found = self._universal[concept] = self._words.is_below((), (concept,))
        return found

    def excludes(self, one: Concept, other: Concept) -> bool:
        pair = (one, other)
        if (found := self._excludes.get(pair)) is None:
            found = self._excludes[pair] = one != other and self._words.excludes(one, other)
        return found and self._compatible.isdisjoint(pair) and self._joined.isdisjoint(pair)

    @property
    def allowed(self) -> int:
        """How many words :meth:`allow` has been given."""
        return len(self._compatible)

    def also_denied_by(self, graph: Graph) -> Knowledge:
        """The same knowledge, less the order that one more text denies."""
        if not (more := [pair for pair in _denied(graph) if self._holds(*pair)]):
            return self
        other = copy(self)
        other._below, other._denied = {}, self._denied + more
        return other

    def allow(self, concepts: Iterable[Concept]) -> None:
        """Let these words exclude nothing from now on."""
        self._compatible.update(concepts)

    @lazy
    def _joined(self) -> frozenset[Concept]:
        pairs = {pair for graph in self._graphs for pair in _said_together(graph.whole)}
        clashing = (pair for pair in pairs if pair[0] != pair[1] and self._words.excludes(*pair))
        return frozenset(concept for pair in clashing for concept in pair)

    def _holds(self, narrow: Concept, wide: Concept) -> bool:
        return self._words.is_below((narrow,), (wide,))

    def _is_denied(self, narrow: Concept, wide: Concept) -> bool:
        """Whether the way up from ``narrow`` to ``wide`` passes a link that a text denies."""
        return any(self._holds(narrow, a) and self._holds(b, wide) for a, b in self._denied)


_denials: WeakKeyDictionary[Graph, frozenset[Pair]] = WeakKeyDictionary()


def _denied(graph: Graph) -> frozenset[Pair]:
    """Each (a, b) of which the text says outright that some a, or every a, is no b."""
    if (found := _denials.get(graph)) is None:
        top, pairs = graph.whole, set[Pair]()
        for inside in top.negations:
            if len(inside.blocks) != 1 or inside.links or inside.negations or inside.opaques:
                continue
            ((referent, block),) = inside.blocks.items()
            if inside.referents and len(block) == 2:
                pairs.update(permutations(block, 2))
            elif not inside.referents and len(block) == 1:
                pairs.update(product(top.blocks.get(referent, ()), block))
        found = _denials[graph] = frozenset(pair for pair in pairs if pair[0] != pair[1])
    return found


def _said_together(top: Region) -> Iterator[Pair]:
    """Words that stand in one block, or that one "all" ties, unless that block is only denied."""
    for region, negated in top.walk():
        if negated and not (region.negations or region.links or region.opaques):
            continue
        for referent, block in region.blocks.items():
            yield from combinations(block, 2)
            for case in region.negations if negated else ():
                yield from product(block, case.blocks.get(referent, ()))
