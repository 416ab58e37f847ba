"""The default model's words, whose order can be read from the names of their constraints.

That is a shortcut: (I + P)⁻¹ lies below (I + Q)⁻¹ exactly when P has all of Q's constraints.
"""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import blake2b
from itertools import product

from cpmsem.grammar import Word
from cpmsem.languages.english.exclusion import Sense, excludes
from cpmsem.lexicon.constraints import ConstraintLexicon, Constraints
from cpmsem.lexicon.senses import choose_senses, could_be_below
from cpmsem.logic.facts import Block
from cpmsem.logic.graph import Concept, Graph
from cpmsem.operators import Operator, direct_sum, negate
from cpmsem.semantics.blocks import Blocks, is_one_block
from cpmsem.semantics.meanings import LexiconMeanings


class ConstraintMeanings(LexiconMeanings):
    """Meanings in which a name is a concept of its own, and not the noun that it is spelt like."""

    lexicon: ConstraintLexicon

    def state(self, word: Word) -> Operator:
        return self.lexicon.operator(word.lemma, word.pos, word.sense or None)

    def blocks(self, first: Graph, second: Graph | None) -> Blocks:
        return ConstraintBlocks(self.lexicon, first.concepts, second.concepts if second else ())


class ConstraintBlocks(Blocks):
    """A block is the Meet of all that is said of one referent."""

    def __init__(
        self, lexicon: ConstraintLexicon, first: Sequence[Concept], second: Sequence[Concept]
    ) -> None:
        self._lexicon = lexicon
        self._senses = choose_senses(lexicon, [c[:3] for c in first], [c[:3] for c in second])
        self._of_block: dict[Block, Constraints] = {}

    def misfit(self, narrow: Block, wide: Block) -> float:
        return len(self._constraints(wide) - self._constraints(narrow))

    def lack(self, narrow: Block, wide: Block) -> float:
        return self._lexicon.lack(self._with_rare_senses(narrow, wide), self._constraints(wide))

    def operators(self, narrow: Block, wide: Block) -> tuple[Operator, Operator]:
        meet = self._lexicon.meet
        return meet(self._with_rare_senses(narrow, wide)), meet(self._constraints(wide))

    def sum_of(self, graph: Graph) -> Operator:
        blocks = []
        for concepts, negated in graph.blocks:
            block = self._lexicon.meet(self._constraints(concepts))
            blocks.append(negate(block) if negated else block)
        if is_one_block(graph):
            return blocks[0]
        # With one last block for the layout, only sentences that are built alike can be in order.
        layout = f"layout {blake2b(graph.layout.encode(), digest_size=6).hexdigest()}/"
        return direct_sum([*blocks, self._lexicon.meet(frozenset([layout]))])

    def excludes(self, one: Concept, other: Concept) -> bool:
        if one.pos != other.pos or one.against != other.against:
            return False
        senses = (Sense(*c[:2], self._lexicon.sense(*c[:3], self._senses)) for c in (one, other))
        return excludes(self._lexicon.taxonomy, *senses)

    def sense(self, concept: Concept) -> str:
        sense = self._lexicon.sense(*concept[:3], self._senses)
        return "" if sense is None else self._lexicon.taxonomy.name(sense)

    def _constraints(self, block: Block) -> Constraints:
        if block not in self._of_block:
            self._of_block[block] = frozenset().union(*map(self._of_concept, block))
        return self._of_block[block]

    def _of_concept(self, concept: Concept) -> Constraints:
        lemma, pos, pinned, standard = concept
        lexicon = self._lexicon
        own = lexicon.constraints(lemma, pos, lexicon.sense(lemma, pos, pinned, self._senses))
        return own if standard is None else lexicon.relative(own, self._of_concept(standard))

    def _with_rare_senses(self, narrow: Block, wide: Block) -> Constraints:
        """A word that lies below another only in a rare sense meets its constraints in part."""
        had = self._constraints(narrow)
        missing = self._constraints(wide) - had
        rare = [
            self._of_concept(other) & missing
            for one, other in product(narrow, wide if missing else ())
            if one.pos == other.pos
            and not (one.sense or other.sense or one.against or other.against)
            and could_be_below(self._lexicon, one.lemma, other.lemma, one.pos)
        ]
        return had | self._lexicon.partly(frozenset().union(*rare)) if rare else had
