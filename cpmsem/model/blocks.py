"""The default English model: a sentence is a direct sum, with a block for each referent."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from hashlib import blake2b
from itertools import product

import numpy as np

from cpmsem.diagrams import DOWN, UP
from cpmsem.grammar import Word
from cpmsem.lazy import lazy
from cpmsem.lexicon.constraints import ConstraintLexicon
from cpmsem.lexicon.senses import Senses, choose_senses, could_be_below
from cpmsem.logic.cases import best_placement, refutation
from cpmsem.logic.facts import Placed
from cpmsem.logic.graph import Concept
from cpmsem.model.entailment import Entailment
from cpmsem.model.explanation import Explanation, Part, Witness
from cpmsem.model.meanings import LexiconMeanings
from cpmsem.model.model import Model
from cpmsem.model.sentence import Sentence
from cpmsem.operators import Operator, direct_sum, negate, witness

TOLERANCE = 1e-10
Constraints = Callable[[Concept], frozenset[Hashable]]


class BlockModel(Model):
    """A model in which the Löwner order means entailment. See ``docs/english.md``."""

    blocks = True
    meanings: LexiconMeanings

    def evaluate(self, sentence: Sentence) -> Operator:
        lexicon: ConstraintLexicon = self.lexicon
        graph = sentence.graph
        constraints = _constraints(lexicon, choose_senses(lexicon, _words(graph.concepts), ()))
        blocks = [
            _negated(lexicon.meet(frozenset().union(*map(constraints, concepts))), negated)
            for concepts, negated in graph.blocks
        ]
        opaque = any(region.opaques for region, _ in graph.whole.walk())
        if len(blocks) == 1 and not opaque and all(k.role == "head" for k in graph.whole.links):
            return blocks[0]
        # With one last block for the layout, only sentences that are built alike can be in order.
        layout = f"layout {blake2b(graph.layout.encode(), digest_size=6).hexdigest()}/"
        return direct_sum([*blocks, lexicon.meet(frozenset([layout]))])

    def compare(self, premise: Sentence, hypothesis: Sentence) -> Entailment:
        return BlockEntailment(premise, hypothesis)


class BlockEntailment(Entailment):
    """The hypothesis's blocks placed on the premise's, and the two direct sums compared."""

    @property
    def _lexicon(self) -> ConstraintLexicon:
        lexicon: ConstraintLexicon = self.premise.model.lexicon
        return lexicon

    @lazy
    def _senses(self) -> Senses:
        graphs = (self.premise.graph, self.hypothesis.graph)
        return choose_senses(self._lexicon, *(_words(graph.concepts) for graph in graphs))

    @lazy
    def placement(self) -> tuple[Placed, ...]:
        """The pairs of blocks, in the order in which ``operators`` has them."""
        constraints = _constraints(self._lexicon, self._senses)
        pairs = best_placement(self.premise.graph, self.hypothesis.graph, constraints)
        return tuple(self._with_rare_senses(pair, constraints) for pair in pairs)

    def _with_rare_senses(self, pair: Placed, constraints: Constraints) -> Placed:
        """A word that lies below another only in a rare sense meets its constraints in part."""
        narrow, wide = pair.narrow, pair.wide
        missing = wide.constraints - narrow.constraints
        rare = [
            constraints(other) & missing
            for one, other in product(narrow.concepts, wide.concepts if missing else ())
            if one.pos == other.pos
            and not (one.sense or other.sense or one.against or other.against)
            and could_be_below(self._lexicon, one.lemma, other.lemma, one.pos)
        ]
        if not rare:
            return pair
        weaker = self._lexicon.partly(frozenset().union(*rare))
        return pair._replace(narrow=narrow._replace(constraints=narrow.constraints | weaker))

    @lazy
    def refutation(self) -> tuple[Placed, ...] | None:
        """The placement by which one sentence entails the other's negation, if there is one."""
        constraints = _constraints(self._lexicon, self._senses)
        first, second = self.premise.graph, self.hypothesis.graph
        for graphs in ((first, second), (second, first)):
            pairs = refutation(*graphs, constraints)
            if pairs is not None and sum(map(self.lack, pairs)) <= TOLERANCE:
                return tuple(pairs)
        return None

    def lack(self, pair: Placed) -> float:
        """What a pair of blocks lacks of being in order: about 1 for each missing constraint."""
        return self._lexicon.lack(pair.narrow.constraints, pair.wide.constraints)

    def block_operators(self, pair: Placed) -> tuple[Operator, Operator]:
        """The premise's block and the hypothesis's."""
        narrow = self._lexicon.meet(pair.narrow.constraints)
        wide = _negated(self._lexicon.meet(pair.wide.constraints), pair.negated)
        return (negate(wide), negate(narrow)) if pair.flipped else (narrow, wide)

    @lazy
    def operators(self) -> tuple[Operator, Operator]:
        identity = Operator.identity(self._lexicon.dim)
        pairs = [*map(self.block_operators, self.placement)] or [(identity, identity)]
        return direct_sum([a for a, _ in pairs]), direct_sum([b for _, b in pairs])

    @lazy
    def _lacking(self) -> float:
        return sum(map(self.lack, self.placement))

    @property
    def holds(self) -> bool:
        return self._lacking <= TOLERANCE

    @property
    def strength(self) -> float:
        """1 / (1 + all that the pairs of blocks lack): 1 exactly when the order holds."""
        return 1.0 if self.holds else 1 / (1 + self._lacking)

    @lazy
    def contradicts(self) -> bool:
        """Whether one sentence entails the negation of the other."""
        return self.refutation is not None

    def reversed(self) -> Entailment:
        return BlockEntailment(self.hypothesis, self.premise)

    def explain(self) -> Explanation:
        parts = tuple(map(self._part, self.placement))
        remarks = [f"k_max is {self.k_max:.3g}, the least of the blocks'."]
        if any(not pair.narrow.concepts for pair in self.placement):
            remarks.append("A block, [link] or [region] that finds no place faces I.")
        if self.holds and (granted := self._granted()):
            remarks.append(f"The hypothesis is granted what it only names: {', '.join(granted)}.")
        if not self.holds and self.refutation is not None:
            facts = dict.fromkeys(f"{pair.narrow} ⊑ {pair.wide}" for pair in self.refutation)
            remarks.append(f"One sentence denies what the other gives: {', '.join(facts)}.")
        return Explanation(parts, self.k_max, None, self._witness(), tuple(remarks))

    def _granted(self) -> list[str]:
        """The hypothesis's names and definites whose blocks the premise was lent."""
        lent = {
            tuple(concepts)
            for definite in self.hypothesis.graph.granted
            for concepts in definite.blocks.values()
        }.difference(concepts for concepts, _ in self.premise.graph.blocks)
        used = (str(pair.narrow) for pair in self.placement if pair.narrow.concepts in lent)
        return [*dict.fromkeys(used)]

    def _part(self, pair: Placed) -> Part:
        lack = self.lack(pair)
        holds = lack <= TOLERANCE
        premise, hypothesis = str(pair.premise), str(pair.hypothesis)
        if pair.negated:
            wide = f"¬({pair.wide})"
            premise, hypothesis = (wide, hypothesis) if pair.flipped else (premise, wide)
        strength = 1.0 if holds else 1 / (1 + lack)
        return Part(premise, hypothesis, DOWN if pair.flipped else UP, strength, holds)

    def _witness(self) -> Witness | None:
        """A state in the block that lacks most, described by the constraints that part them."""
        if self.holds:
            return None
        index = int(np.argmax([*map(self.lack, self.placement)]))
        pair, dim = self.placement[index], self._lexicon.dim
        ket = witness(*self.block_operators(pair))
        assert ket is not None
        whole = np.pad(ket, (index * dim, (len(self.placement) - index - 1) * dim))
        description = f"a state that passes for {pair.narrow} but not for {pair.wide}"
        if pair.negated:
            description = f"a state in the block of ¬({pair.wide})"
        elif not pair.narrow.concepts:
            description = f"a state that does not pass for {pair.wide}"
        return Witness.of(whole, description, *self.operators)

    @property
    def senses(self) -> dict[str, str]:
        concepts = self.premise.graph.concepts + self.hypothesis.graph.concepts
        found: dict[str, list[str]] = {}
        for lemma, pos, pinned in dict.fromkeys(_words(concepts)):
            sense = self._lexicon.sense(lemma, pos, pinned, self._senses)
            if sense is not None:
                found.setdefault(lemma, []).append(self._lexicon.taxonomy.name(sense))
        return {lemma: " and ".join(dict.fromkeys(names)) for lemma, names in found.items()}


class ConstraintMeanings(LexiconMeanings):
    """Meanings in which a name is a concept of its own, and not the noun that it is spelt like."""

    def state(self, word: Word) -> Operator:
        operator: Operator = self.lexicon.operator(word.lemma, word.pos, word.sense or None)
        return operator


def _words(concepts: Iterable[Concept]) -> list[tuple[str, str, str]]:
    return [concept[:3] for concept in concepts]


def _negated(block: Operator, negated: bool) -> Operator:
    return negate(block) if negated else block


def _constraints(lexicon: ConstraintLexicon, senses: Senses) -> Constraints:
    return partial(_constraints_of, lexicon, senses)


def _constraints_of(
    lexicon: ConstraintLexicon, senses: Senses, concept: Concept
) -> frozenset[Hashable]:
    lemma, pos, pinned, standard = concept
    own = lexicon.constraints(lemma, pos, lexicon.sense(lemma, pos, pinned, senses))
    if standard is None:
        return own
    return lexicon.relative(own, _constraints_of(lexicon, senses, standard))
