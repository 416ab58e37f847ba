"""The default model's words, whose order can be read from the names of their constraints.

That is a shortcut: (I + P)⁻¹ lies below (I + Q)⁻¹ exactly when P has all of Q's constraints.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from hashlib import blake2b
from typing import Any
from weakref import WeakKeyDictionary

from cpmsem.grammar import Grammar, Word
from cpmsem.lexicon.constraints import (
    CACHE_SIZE,
    WEIGHT,
    Constraint,
    ConstraintLexicon,
    Constraints,
    scaled,
)
from cpmsem.lexicon.credit import Credit, Usage
from cpmsem.lexicon.senses import Lexeme, Senses, Shortfalls
from cpmsem.logic.facts import Block, Placed
from cpmsem.logic.grading.outline import SUBJECT
from cpmsem.logic.graph import AGENT, Concept, Graph
from cpmsem.logic.prover.sieve import Order
from cpmsem.operators import Operator, direct_sum, negate
from cpmsem.semantics.blocks import Blocks, is_one_block
from cpmsem.semantics.meanings import LexiconMeanings

# A word that is wholly unmet lacks about the weight of a constraint. A specific word claims more,
# so it lacks a little more if it has more constraints than is usual for its part of speech.
_USUAL_COUNTS, _COUNT_POWER = {"n": 7, "v": 3}, 0.3
# How much it helps to share constraints with a word, apart from any credit.
_SHARED = 0.1
# Credit is cached by usage, so equal ones are one object.
_usage = lru_cache(CACHE_SIZE)(Usage)


class ConstraintMeanings(LexiconMeanings):
    """Meanings in which a name is a concept of its own, and not the noun that it is spelt like."""

    lexicon: ConstraintLexicon

    def __init__(self, lexicon: ConstraintLexicon, grammar: Grammar) -> None:
        super().__init__(lexicon, grammar)
        self._credit = Credit(lexicon)
        self._read: WeakKeyDictionary[Graph, Shortfalls] = WeakKeyDictionary()

    def __reduce__(self) -> tuple[Any, ...]:
        return ConstraintMeanings, (self.lexicon, self._grammar)

    def state(self, word: Word) -> Operator:
        return self.lexicon.operator(word.lemma, word.pos, word.sense or None)

    def possible_order(self, words: set[Concept]) -> Order:
        """In any of its senses, a word lies only above those that have its rarest constraint."""
        lexicon = self.lexicon
        # A sense that is pinned in one text holds in the other too.
        senses = {word[:2]: {None, *lexicon.chooser.senses(word[:2])} for word in words}
        for word in words:
            if word.sense:
                senses[word[:2]].add(lexicon.taxonomy.synset(word.sense))
        options = {
            w: [lexicon.constraints(*w[:2], sense) for sense in senses[w[:2]]] for w in words
        }
        having = defaultdict(list)
        for word, sets in options.items():
            for constraint in frozenset().union(*sets):
                having[constraint].append(word)
        return {
            word: set().union(*(min(map(having.__getitem__, each), key=len) for each in sets))
            for word, sets in options.items()
        }

    def blocks(self, first: Graph, second: Graph | None) -> Blocks:
        lexicon = self.lexicon
        ours, theirs = self._scores(first), self._scores(second) if second else {}
        # A sense that the user pinned holds for the word everywhere.
        concepts = (*(second.concepts if second else ()), *first.concepts)
        pinned = {c[:2]: lexicon.taxonomy.synset(c.sense) for c in concepts if c.sense}
        senses = lexicon.chooser.choose(ours, theirs) | pinned
        unpinned = {word: each for word, each in {**theirs, **ours}.items() if word not in pinned}
        return ConstraintBlocks(lexicon, partial(self._credit.between, shortfalls=unpinned), senses)

    def _scores(self, graph: Graph) -> Shortfalls:
        if (scores := self._read.get(graph)) is None:
            words = [concept[:2] for concept in graph.concepts]
            scores = self._read[graph] = self.lexicon.chooser.read(words, _roles(graph))
        return scores


def _roles(graph: Graph) -> Iterator[tuple[str, str, Lexeme]]:
    """Each verb, with each of its roles and the nouns that fill it."""
    regions = [region for region, _ in graph.whole.walk()]
    said: dict[int, list[Concept]] = {}
    for region in regions:
        for referent, concepts in region.blocks.items():
            said.setdefault(referent, []).extend(concepts)
    for role, source, target in (link for region in regions for link in region.links):
        for verb in said.get(source, ()):
            if verb.pos == "v":
                nouns = (concept[:2] for concept in said.get(target, ()) if concept.pos == "n")
                name = SUBJECT if role == AGENT else role
                yield from ((verb.lemma, name, noun) for noun in nouns)


class ConstraintBlocks(Blocks):
    """A block is the Meet of all that is said of one referent.

    Where it faces a word that it does not lie below, it meets that word's constraints in part, as
    far as the nearest of its own words earns credit.
    """

    def __init__(
        self, lexicon: ConstraintLexicon, credit: Callable[[Usage, Usage], float], senses: Senses
    ) -> None:
        self._lexicon, self._credit, self._senses = lexicon, credit, senses
        self._of_block: dict[Block, Constraints] = {}
        self._words: dict[Concept, tuple[Usage, Constraints]] = {}

    def is_below(self, narrow: Block, wide: Block) -> bool:
        return self._constraints(wide) <= self._constraints(narrow)

    def lack(self, narrow: Block, wide: Block) -> float:
        total = 0.0
        for word, missing, share in self._unmet(narrow, wide):
            count = len(self._word(word)[1])
            size = (count / _USUAL_COUNTS.get(word.pos, 1)) ** _COUNT_POWER
            total += size * (1 - share) * (1 - _SHARED * (1 - len(missing) / count))
        return WEIGHT * total

    def operators(self, narrow: Block, wide: Block) -> tuple[Operator, Operator]:
        had, meet = self._constraints(narrow), self._lexicon.meet
        unmet = self._unmet(narrow, wide)
        granted = had.union(*(scaled(missing, share) for _, missing, share in unmet if share))
        return meet(granted if self._lexicon.fits(granted) else had), meet(self._constraints(wide))

    def faced(self, pairs: Iterable[Placed]) -> Sequence[Placed]:
        return tuple(each for pair in pairs for each in self._in_pieces(pair))

    def _in_pieces(self, pair: Placed) -> Iterator[Placed]:
        """Where more is said of one thing than a block holds, its words go one by one."""
        count = len(self._constraints(pair.narrow)) + len(self._constraints(pair.wide))
        if count < self._lexicon.dim or pair.apart:
            yield pair
        elif not pair.wide:
            yield from (pair._replace(narrow=(word,)) for word in pair.narrow)
        else:
            for word in pair.wide:
                options = ((each,) for each in pair.narrow)
                nearest = min(options, key=partial(self.lack, wide=(word,)), default=())
                yield pair._replace(narrow=nearest, wide=(word,))

    def sum_of(self, graph: Graph) -> Operator:
        blocks = []
        for concepts, negated in graph.blocks:
            block = self._lexicon.meet(self._constraints(concepts))
            blocks.append(negate(block) if negated else block)
        if is_one_block(graph):
            return blocks[0]
        # With one last block for the layout, only sentences that are built alike can be in order.
        layout = f"layout {blake2b(graph.layout.encode(), digest_size=6).hexdigest()}/"
        return direct_sum([*blocks, self._lexicon.meet(frozenset([Constraint(layout)]))])

    def excludes(self, one: Concept, other: Concept) -> bool:
        if one.pos != other.pos or one.against != other.against:
            return False
        return self._lexicon.rules.excludes(self._word(one)[0], self._word(other)[0])

    def sense(self, concept: Concept) -> str:
        sense = self._word(concept)[0].sense
        return "" if sense is None else self._lexicon.taxonomy.name(sense)

    def _unmet(self, narrow: Block, wide: Block) -> Iterator[tuple[Concept, Constraints, float]]:
        """Each word of ``wide`` that has constraints missing, and the share of them that is met."""
        had, between = self._constraints(narrow), self._credit
        for word in dict.fromkeys(wide):
            usage, constraints = self._word(word)
            if missing := constraints - had:
                others = narrow if word.pos else ()
                shares = [between(self._word(other)[0], usage) for other in others if other.pos]
                yield word, missing, max(shares, default=0.0)

    def _constraints(self, block: Block) -> Constraints:
        if (constraints := self._of_block.get(block)) is None:
            constraints = frozenset().union(*[self._word(concept)[1] for concept in block])
            self._of_block[block] = constraints
        return constraints

    def _word(self, concept: Concept) -> tuple[Usage, Constraints]:
        if (found := self._words.get(concept)) is None:
            lemma, pos, pinned, standard = concept
            lexicon = self._lexicon
            sense = lexicon.taxonomy.synset(pinned) if pinned else self._senses.get((lemma, pos))
            constraints = lexicon.constraints(lemma, pos, sense)
            if standard is not None:
                constraints = lexicon.relative(constraints, self._word(standard)[1])
            found = self._words[concept] = _usage(lemma, pos, sense), constraints
        return found
