"""Blocks, what is asked of their words, and the record of two that were lined up."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from cpmsem.logic.graph import Concept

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

    def lack(self, narrow: Block, wide: Block) -> float:
        """How far ``narrow`` is from lying below ``wide``: 0 exactly when it does."""

    def excludes(self, one: Concept, other: Concept) -> bool:
        """Whether nothing can be both."""


class Placed(NamedTuple):
    """Two blocks that were lined up: ``narrow`` should lie below ``wide``.

    Usually ``narrow`` is the premise's. If ``flipped``, both are under a Not, so that it is the
    hypothesis's. If ``negated``, ``wide`` is under a further Not that found no place. If
    ``apart``, ``narrow`` should lie below what excludes ``wide``. A near miss counts only
    with its ``weight``.
    """

    narrow: Block
    wide: Block
    flipped: bool = False
    negated: bool = False
    individual: int = -1
    apart: bool = False
    weight: float = 1.0

    @property
    def premise(self) -> Block:
        return self.wide if self.flipped else self.narrow

    @property
    def hypothesis(self) -> Block:
        return self.narrow if self.flipped else self.wide
