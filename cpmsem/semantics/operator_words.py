"""Any operators as words of the logical semantics: each word is a block of its own.

The Meet of two such words is 0 wherever their supports are disjoint, and 0 entails everything. So a
word of the hypothesis faces the one word on its referent that lies furthest below it, which is
Theorem 5 of Bankova et al., word by word.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from cpmsem.lexicon.derived import hashed_vectors
from cpmsem.logic.facts import Block, Placed
from cpmsem.logic.graph import Concept, Graph
from cpmsem.operators import Comparison, Operator, direct_sum, negate, support
from cpmsem.semantics.blocks import Blocks, is_one_block

_CACHED_WORDS, _CACHED_PAIRS = 1024, 65_536
_LAYOUT_DIM = 8
# What is lacking when the order fails by less than k_E can show.
_LEAST_LACK = 1e-9
# k_max and k_E of two words.
Grades = tuple[float, float]
_HOLDS, _FAILS = (1.0, 1.0), (0.0, 0.0)


class OperatorOrder:
    """The graded order of a source's words, kept from one pair of texts to the next."""

    def __init__(self, predicate: Callable[[Concept], Operator | None]) -> None:
        self._predicate = lru_cache(_CACHED_WORDS)(predicate)
        self.grades = lru_cache(_CACHED_PAIRS)(self._grades)
        self.are_orthogonal = lru_cache(_CACHED_PAIRS)(self._are_orthogonal)

    def operator(self, concept: Concept) -> Operator | None:
        """None for a mark, a name or an unknown word, which lies below itself alone."""
        return self._predicate(concept._replace(against=None))

    def _grades(self, narrow: Concept, wide: Concept) -> Grades:
        if narrow == wide:
            return _HOLDS
        a, b = self.operator(narrow), self.operator(wide)
        if a is None or b is None or a.dim != b.dim:
            return _FAILS
        return _graded(a, b) if self._are_equal(narrow.against, wide.against) else _FAILS

    def _are_orthogonal(self, one: Concept, other: Concept) -> bool:
        """Two nouns exclude each other when their supports are orthogonal.

        A ⊑ I − B would not do, since ½·I would then exclude itself.
        """
        a, b = self.operator(one), self.operator(other)
        if a is None or b is None or a.dim != b.dim or not (a.trace and b.trace):
            return False
        are_nouns = one.pos == other.pos == "n" and not (one.against or other.against)
        return are_nouns and support(a) <= negate(support(b))

    def _are_equal(self, one: Concept | None, other: Concept | None) -> bool:
        """Small for an elephant is not small, so relative words need the same standard."""
        if one is None or other is None:
            return one is other
        return self.grades(one, other) == self.grades(other, one) == _HOLDS


class WordBlocks(Blocks):
    """Blocks of one word each. If any word exceeds I, all are divided by one factor."""

    def __init__(self, order: OperatorOrder, concepts: Sequence[Concept]) -> None:
        self._order = order
        operators = [each for each in map(order.operator, concepts) if each is not None]
        top = max((each.spectrum.top for each in operators), default=1.0)
        self._scale = top if top > 1 + _LEAST_LACK else 1.0
        self._dim = max((each.dim for each in operators), default=1)
        self._against_nothing: dict[Concept, Grades] = {}

    def lack(self, narrow: Block, wide: Block) -> float:
        facing = (self._facing(narrow, word) for word in dict.fromkeys(wide))
        return sum(max(1 - grades[1], _LEAST_LACK) for grades, _ in facing if grades != _HOLDS)

    def excludes(self, one: Concept, other: Concept) -> bool:
        return self._order.are_orthogonal(one, other)

    def apart(self, one: Concept, other: Concept) -> tuple[Operator, Operator]:
        narrow, wide = self._operator(one), self._operator(other)
        assert narrow is not None and wide is not None
        return narrow, negate(support(wide))

    def faced(self, pairs: Iterable[Placed]) -> Sequence[Placed]:
        return tuple(each for pair in pairs for each in self._word_by_word(pair))

    def operators(self, narrow: Block, wide: Block) -> tuple[Operator, Operator]:
        if (upper := self._operator(wide[0])) is None:
            # A concept of its own is there or it is not.
            return Operator.identity(self._dim), Operator.identity(self._dim) * float(bool(narrow))
        lower = self._operator(narrow[0]) if narrow else None
        return lower or Operator.identity(upper.dim), upper

    def sum_of(self, graph: Graph) -> Operator:
        blocks, layout = [], [graph.layout]
        for concepts, negated in graph.blocks:
            for concept in concepts:
                if (operator := self._operator(concept)) is not None:
                    blocks.append(negate(operator) if negated else operator)
                layout.append(str(concept if operator is None else concept.against))
            layout.append("|")
        if len(blocks) == 1 and is_one_block(graph) and len(graph.blocks[0][0]) == 1:
            return blocks[0]
        # With one last block for the rest, only sentences that are built alike can be in order.
        ket = hashed_vectors([" ".join(layout)], _LAYOUT_DIM)[0]
        return direct_sum([*blocks, Operator.pure(ket)])

    def _word_by_word(self, pair: Placed) -> Iterator[Placed]:
        if pair.apart:
            yield pair
            return
        for word in dict.fromkeys(pair.wide):
            grades, narrow = self._facing(pair.narrow, word)
            if self._order.operator(word) is not None:
                yield pair._replace(narrow=narrow, wide=(word,))
            elif word.pos or grades != _HOLDS:
                yield pair._replace(narrow=narrow, wide=(word,), negated=False)

    def _facing(self, narrow: Block, word: Concept) -> tuple[Grades, Block]:
        """The word that lies furthest below ``word``, or I if none comes nearer than I does."""
        if word in narrow:
            return _HOLDS, (word,)
        options = [(self._order.grades(each, word), (each,)) for each in narrow]
        grades, best = max(options, key=lambda option: option[0], default=(_FAILS, ()))
        if grades != _FAILS:
            return grades, best
        if word not in self._against_nothing:
            upper = self._operator(word)
            found = _FAILS if upper is None else _graded(Operator.identity(upper.dim), upper)
            self._against_nothing[word] = found
        return self._against_nothing[word], ()

    def _operator(self, concept: Concept) -> Operator | None:
        operator = self._order.operator(concept)
        return operator if operator is None or self._scale == 1 else operator / self._scale


def _graded(narrow: Operator, wide: Operator) -> Grades:
    pair = Comparison(narrow, wide)
    return _HOLDS if pair.holds else (min(pair.k_max, 1 - _LEAST_LACK), pair.k_e)
