"""Conversational negation: "not a dog" suggests a cat, and neither a poodle nor a car.

The recipe of Rodatz, Shaikh and Yeh (2021) squeezes a word's context by I − w. That also removes
what the word shares with its alternatives, which is all that made them plausible. Here the context
is left whole to grade the alternatives, and whatever entails the word is ruled out apart.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from cpmsem.errors import LexiconError
from cpmsem.grammar import Word
from cpmsem.lexicon.bundled import BundledVectors
from cpmsem.lexicon.derived import DerivedVectors
from cpmsem.lexicon.saved import Entry, entry
from cpmsem.lexicon.senses import SenseChooser, SenseRules
from cpmsem.lexicon.taxonomy import PARTS_OF_SPEECH, Taxonomy
from cpmsem.lexicon.vectors import Vectors
from cpmsem.lexicon.wordnet import wordnet
from cpmsem.operators import Operator, error_term, mixture, negate, normalise
from cpmsem.operators.numerics import Array, dagger, frobenius
from cpmsem.operators.operator import as_operator

# The context has this many senses, from the word's own upwards, each weighing so much of the last.
_SENSES, _DECAY = 6, 0.6
# Alternatives are looked for below the senses this many steps above the word.
_STEPS = 3
# How many alternatives make up a negated word.
_MIXED = 10
# People accept "not a coat, but a raincoat" as a correction. So a kind of the word is never
# offered, but it keeps this share of its grade when it is asked about.
_CORRECTION = 0.5
# The bundled vectors grade best at this dimension, whatever that of the model's operators.
_BUNDLED_DIM = 128
_CACHED_WORDS = 256
_UP, _DOWN = ("hypernym", "instance_hypernym", "head"), ("hyponym", "instance_hyponym", "similar")


def _vectors_of(lexicon: Any) -> Vectors | None:
    """The vectors that grade a taxonomy's words. Any other lexicon has only its operators."""
    if not hasattr(lexicon, "taxonomy"):
        return None
    own = getattr(lexicon, "vectors", None) or getattr(lexicon, "space", None)
    if isinstance(own, Vectors) and not isinstance(own, BundledVectors | DerivedVectors):
        return own
    return BundledVectors(_BUNDLED_DIM, DerivedVectors(lexicon.taxonomy, _BUNDLED_DIM))


class Alternatives:
    """What a negated word suggests instead, among the words of a lexicon.

    It is also a negation, of a state and its word.
    """

    def __init__(self, lexicon: Any) -> None:
        self._lexicon = lexicon
        self._taxonomy: Taxonomy = getattr(lexicon, "taxonomy", None) or wordnet()
        self._vectors = _vectors_of(lexicon)
        self._chooser = SenseChooser(SenseRules(self._taxonomy))
        self._negated = lru_cache(_CACHED_WORDS)(self._operator)

    def __reduce__(self) -> tuple[Any, ...]:
        return Alternatives, (self._lexicon,)

    def __call__(self, state: Any, word: Word | None) -> Any:
        """What a word's alternatives have and it lacks. A phrase, or a word with none, is I − A."""
        if word is None or word.state is not None or word.pos not in PARTS_OF_SPEECH:
            return negate(state)
        found = self._negated(entry(word.lemma, word.pos, word.sense or None))
        return negate(state) if found is None else found

    def best(self, word: Entry, count: int) -> dict[str, float]:
        """The most plausible alternatives, best first. None lies below or above the word."""
        graded = self.graded(word, self._candidates(word, count))
        return dict([item for item in graded.items() if item[1]][:count])

    def graded(self, word: Entry, others: Iterable[str]) -> dict[str, float]:
        """Each lemma's trace similarity to the word's context, less if it entails the word."""
        context = dagger(self._context(word))
        grades = {
            lemma: self._share(lemma, word)
            * frobenius(context @ self._required(lemma, word.pos)) ** 2
            for lemma in others
        }
        return dict(sorted(grades.items(), key=lambda item: -item[1]))

    def _share(self, lemma: str, word: Entry) -> float:
        senses = self._taxonomy.senses(lemma, word.pos)
        if lemma == word.lemma or not set(senses).isdisjoint(self._senses(word)):
            return 0.0
        return _CORRECTION if self._entails(lemma, word) else 1.0

    def _operator(self, word: Entry) -> Operator | None:
        if self._factor(word.lemma, word.pos) is None or not (best := self.best(word, _MIXED)):
            return None
        total = sum(best.values())
        others = mixture((p / total, self._state(Entry(b, word.pos))) for b, p in best.items())
        return normalise(error_term(others, self._state(word)), "max")

    def _state(self, word: Entry) -> Operator:
        return normalise(self._lexicon.operator(*word), "trace")

    def _factor(self, lemma: str, pos: str) -> Array | None:
        """F such that F·F† has trace 1: the lemma's own vector, or else its operator."""
        if self._vectors is not None and (vector := self._vectors.get(lemma)) is not None:
            factor = vector[:, None]
        elif self._vectors is None and self._lexicon.knows(lemma, pos):
            factor = as_operator(self._lexicon.operator(lemma, pos, None)).factor
        else:
            return None
        return factor / size if (size := frobenius(factor)) else None

    def _required(self, lemma: str, pos: str) -> Array:
        if (factor := self._factor(lemma, pos)) is None:
            raise LexiconError(f'the model has no vector for "{lemma}": check its spelling.')
        return factor

    def _context(self, word: Entry) -> Array:
        """A factor of the word mixed with its senses upwards, each sense with its nearest kinds."""
        parts = [self._required(word.lemma, word.pos)]
        senses = self._senses(word)
        for step in range(_SENSES):
            for sense in senses[:1]:
                family = (sense, *self._taxonomy.related(sense, "hyponym"))
                found = (self._factor(self._taxonomy.lemmas(s)[0], word.pos) for s in family)
                factors = [factor for factor in found if factor is not None]
                parts += [factor * np.sqrt(_DECAY**step / len(factors)) for factor in factors]
            senses = self._next(senses[:1], _UP)
        whole = np.hstack(parts)
        return whole / frobenius(whole)

    def _senses(self, word: Entry) -> list[int]:
        """The sense that is negated, if the taxonomy has the word."""
        if word.sense:
            return [self._taxonomy.synset(word.sense)]
        usual = self._chooser.default((word.lemma, word.pos))
        return [] if usual is None else [usual]

    def _next(self, senses: Iterable[int], relations: Iterable[str]) -> list[int]:
        related = self._taxonomy.related
        return list(
            dict.fromkeys(s for each in senses for r in relations for s in related(each, r))
        )

    def _above(self, senses: Iterable[int]) -> set[int]:
        """Some senses, and all that they are kinds of."""
        found, layer = set[int](), set(senses)
        while layer:
            found |= layer
            layer = set(self._next(layer, _UP)) - found
        return found

    def _entails(self, lemma: str, word: Entry) -> bool:
        kinds = self._above(self._taxonomy.senses(lemma, word.pos))
        if lemma == word.lemma or not kinds.isdisjoint(self._senses(word)):
            return True
        if self._vectors is not None:
            return False
        operator = self._lexicon.operator
        return as_operator(operator(lemma, word.pos, None)) <= operator(*word)

    def _candidates(self, word: Entry, count: int) -> list[str]:
        """Words neither above nor below it: as near and as common as there are enough of."""
        above = self._above(self._senses(word))
        wider = {lemma for sense in above for lemma in self._taxonomy.lemmas(sense)}

        def apart(lemmas: Iterable[str]) -> list[str]:
            known = (b for b in dict.fromkeys(lemmas) if self._factor(b, word.pos) is not None)
            return [b for b in known if b not in wider and not self._entails(b, word)]

        near = [lemma for lemma in self._neighbours(word) if word.lemma not in lemma.split()]
        common = (lemma for lemma in near if self._taxonomy.counts(lemma, word.pos)[0])
        listed = (
            each.lemma for each in getattr(self._lexicon, "words", ()) if each.pos == word.pos
        )
        for lemmas in (common, near):
            if len(found := apart(lemmas)) >= count:
                return found
        return apart([*near, *listed])

    def _neighbours(self, word: Entry) -> Iterator[str]:
        """A word for each cousin and opposite: one that has it for its first sense."""
        own = layer = self._senses(word)
        near = dict.fromkeys(self._next(own, ["antonym"]))
        for steps in range(1, _STEPS + 1):
            layer = below = self._next(layer, _UP)
            for _ in range(steps):
                below = self._next(below, _DOWN)
                near |= dict.fromkeys(below)
        for sense in near:
            lemmas = self._taxonomy.lemmas(sense)
            yield from [w for w in lemmas if self._taxonomy.senses(w, word.pos)[:1] == (sense,)][:1]
