"""What the logical semantics asks of a source of words."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from cpmsem.logic.facts import Block, Placed
from cpmsem.logic.graph import Concept, Graph
from cpmsem.operators import Operator


class Blocks(ABC):
    """The words of two texts, as blocks of a direct sum. Senses are settled when it is made."""

    @abstractmethod
    def lack(self, narrow: Block, wide: Block) -> float:
        """How far two blocks are from being in order: a sum over the words of ``wide``."""

    @abstractmethod
    def operators(self, narrow: Block, wide: Block) -> tuple[Operator, Operator]:
        """The operators of two blocks that face each other. Both lie below I."""

    @abstractmethod
    def sum_of(self, graph: Graph) -> Operator:
        """A sentence's own operator."""

    def is_below(self, narrow: Block, wide: Block) -> bool:
        return not self.lack(narrow, wide)

    def excludes(self, one: Concept, other: Concept) -> bool:
        """Whether nothing can be both."""
        return False

    def apart(self, one: Concept, other: Concept) -> tuple[Operator, Operator]:
        """For two words that exclude each other: the first, and what excludes the second."""
        outside = Concept(f"not {other}")
        return self.operators((one, outside), (outside,))

    def faced(self, pairs: Iterable[Placed]) -> Sequence[Placed]:
        """The pairs of blocks whose operators are compared, given the referents lined up."""
        return tuple(pairs)

    def sense(self, concept: Concept) -> str:
        """The name of the sense in which a word is taken, if it is taken in just one."""
        return concept.sense


def is_one_block(graph: Graph) -> bool:
    """Whether a graph says nothing beyond its one block, as that of "red car" does."""
    if len(graph.blocks) != 1 or any(region.opaques for region, _ in graph.whole.walk()):
        return False
    return all(link.source == link.target for link in graph.whole.links)
