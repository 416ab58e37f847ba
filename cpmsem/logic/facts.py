"""What is taken as true while blocks are being placed, and the record of a placement."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from types import MappingProxyType
from typing import NamedTuple, Protocol

from cpmsem.logic.graph import Concept, Opaque, Region

# Each referent of one sentence, as the individual that it is placed on.
Binding = dict[int, int]


# The concepts that are said of one referent. With none, the block is I.
Block = tuple[Concept, ...]


def written(block: Block) -> str:
    return " ∧ ".join(map(str, dict.fromkeys(block))) or "I"


class WordOrder(Protocol):
    """What the prover asks of a source of words."""

    def is_below(self, narrow: Block, wide: Block) -> bool:
        """Whether ``narrow`` lies below ``wide`` in the Löwner order."""

    def misfit(self, narrow: Block, wide: Block) -> float:
        """How far ``narrow`` is from lying below ``wide``: 0 exactly when it does."""

    def excludes(self, one: Concept, other: Concept) -> bool:
        """Whether nothing can be both."""


class Placed(NamedTuple):
    """Two blocks that were lined up: ``narrow`` should lie below ``wide``.

    Usually ``narrow`` is the premise's. If ``flipped``, both are under a Not, so that it is the
    hypothesis's. If ``negated``, ``wide`` is under a further Not that found no place. If
    ``apart``, ``narrow`` should lie below what excludes ``wide``.
    """

    narrow: Block
    wide: Block
    flipped: bool = False
    negated: bool = False
    individual: int = -1
    apart: bool = False

    @property
    def premise(self) -> Block:
        return self.wide if self.flipped else self.narrow

    @property
    def hypothesis(self) -> Block:
        return self.narrow if self.flipped else self.wide


class Facts(NamedTuple):
    """Individuals with their blocks and links, and the regions that hold of them.

    A region comes with its binding, and with whether it is the premise's.
    """

    blocks: dict[int, Block]
    links: frozenset[tuple[str, int, int]] = frozenset()
    negations: tuple[tuple[Region, Binding, bool], ...] = ()
    opaques: tuple[tuple[Opaque, Binding, bool], ...] = ()
    # The individual that each wording of a name or a definite stands for.
    definites: Mapping[Hashable, int] = MappingProxyType({})
