"""Pairs of blocks that were lined up, as two direct sums and as an explanation."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np

from cpmsem.diagrams import DOWN, UP
from cpmsem.lazy import lazy
from cpmsem.logic.facts import Block, Placed, written
from cpmsem.logic.graph import Concept
from cpmsem.operators import Operator, direct_sum, negate, witness
from cpmsem.semantics.blocks import Blocks
from cpmsem.semantics.explanation import Part, Witness

TOLERANCE = 1e-10
# Where every block fits but the prover refuses, this one keeps the two sums out of order.
NO_PROOF = Placed((), (Concept("proof"),), weight=0.1)


class PlacedSums:
    """The premise's blocks and the hypothesis's, in the order of ``pairs``.

    ``dim`` is the size of the one block, I, that stands for no pairs at all.
    """

    def __init__(self, pairs: Iterable[Placed], blocks: Blocks, dim: int) -> None:
        self.pairs = tuple(blocks.faced(pairs))
        self._blocks, self._dim = blocks, dim

    @lazy
    def lacks(self) -> list[float]:
        lack = self._blocks.lack
        return [0.0 if p.apart else p.weight * lack(p.narrow, p.wide) for p in self.pairs]

    @property
    def are_in_order(self) -> bool:
        return sum(self.lacks) <= TOLERANCE

    @property
    def strength(self) -> float:
        """1 / (1 + all that the pairs of blocks lack)."""
        return 1.0 if self.are_in_order else 1 / (1 + sum(self.lacks))

    @lazy
    def operators(self) -> tuple[Operator, Operator]:
        identity = Operator.identity(self._dim)
        pairs = [*map(self._operators, self.pairs)] or [(identity, identity)]
        return direct_sum([a for a, _ in pairs]), direct_sum([b for _, b in pairs])

    def _operators(self, pair: Placed) -> tuple[Operator, Operator]:
        if pair.apart:
            return self._blocks.apart(pair.narrow[0], pair.wide[0])
        narrow, wide = self._blocks.operators(pair.narrow, pair.wide)
        if pair.negated:
            wide = negate(wide)
        if pair.weight < 1:
            narrow = narrow * pair.weight + wide * (1 - pair.weight)
        return (negate(wide), negate(narrow)) if pair.flipped else (narrow, wide)

    def parts(self) -> Iterator[Part]:
        for pair, lack in zip(self.pairs, self.lacks, strict=True):
            narrow, wide = written(pair.narrow), written(pair.wide)
            if pair.negated or pair.apart:
                wide = f"¬({wide})"
            lack = lack if lack > TOLERANCE else 0.0
            if pair.flipped:
                yield Part(wide, narrow, DOWN, 1 / (1 + lack), not lack, lack)
            else:
                yield Part(narrow, wide, UP, 1 / (1 + lack), not lack, lack)

    def misses(self) -> Iterator[str]:
        """A sentence for each pair that is not in order, with what it costs, dearest first."""
        for lack, pair in sorted(zip(self.lacks, self.pairs, strict=True), key=lambda p: -p[0]):
            if lack <= TOLERANCE:
                return
            narrow, wide = _spoken(pair.narrow), _spoken(pair.wide)
            side = "hypothesis" if pair.flipped else "premise"
            if pair == NO_PROOF:
                yield f"The words fit, but there is no proof, which costs {lack:.2f}."
            elif pair.narrow:
                yield f"“{narrow}” does not lie below “{wide}”, which costs {lack:.2f}."
            else:
                yield f"The {side} has no match for “{wide}” in that role, which costs {lack:.2f}."

    def witness(self) -> Witness | None:
        """A state in the block that lacks most, described by the words that it parts."""
        if self.are_in_order:
            return None
        index = int(np.argmax(self.lacks))
        pair, dims = self.pairs[index], [block.dim for block in self.operators[0].blocks]
        if (ket := witness(*self._operators(pair))) is None:
            return None
        narrow, wide = written(pair.narrow), written(pair.wide)
        description = f"a state that passes for {narrow} but not for {wide}"
        if pair.negated:
            description = f"a state in the block of ¬({wide})"
        elif not pair.narrow:
            description = f"a state that does not pass for {wide}"
        whole = np.pad(ket, (sum(dims[:index]), sum(dims[index + 1 :])))
        return Witness.of(whole, description, *self.operators)


def _spoken(block: Block) -> str:
    """A block's words, and after them its marks: "run (past)"."""
    words = " ".join(dict.fromkeys(concept.lemma for concept in block if concept.pos))
    marks = ", ".join(dict.fromkeys(concept.lemma for concept in block if not concept.pos))
    return f"{words} ({marks})" if words and marks else words or marks
