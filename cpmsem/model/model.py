"""A Model: a grammar, a source of words and a semantics."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import lru_cache, partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from cpmsem.arguments import check_collection, check_count
from cpmsem.diagrams import Composition, CompositionLike, Negation, NegationLike
from cpmsem.errors import CpmsemError
from cpmsem.grammar import Grammar
from cpmsem.interop.lookup import check_vouched
from cpmsem.lazy import lazy
from cpmsem.lexicon.saved import entry
from cpmsem.model import batch, exchange
from cpmsem.model.candidates import Candidates, are_premises, matched
from cpmsem.model.entailment import Entailment
from cpmsem.model.judgements import Checkable
from cpmsem.model.sentence import Sentence
from cpmsem.operators import MeasureLike, Operator
from cpmsem.rich import Displayable
from cpmsem.semantics import Meanings, Semantics
from cpmsem.semantics.choice import alternatives_of, revised

# Text, (word, type) pairs, a Sentence, a diagram from DisCoPy or lambeq, or a list of sentences.
Source = Any
Pairs = Iterable[tuple[Source, Source]]
Result = TypeVar("Result")

_CACHED_SENTENCES = 2048
_CACHED_BYTES = 32_000_000


class Model(Checkable, Displayable):
    """Compiles sentences to operators and compares them. Get one from ``english`` or ``load``.

    A model is safe to share between threads.
    """

    # What reads text in place of the grammar's own chart parser.
    parser: Any = None

    def __init__(self, grammar: Grammar, meanings: Meanings, semantics: Semantics) -> None:
        self.grammar = grammar
        self.meanings = meanings
        self.semantics = semantics

    @property
    def composition(self) -> Composition:
        """What joins two words."""
        return self.semantics.composition

    @property
    def measure(self) -> str:
        """The grading that ``strength`` reports."""
        return self.semantics.measure.name if self.semantics.measure else "strength"

    @property
    def negation(self) -> Negation:
        """What "not" does."""
        return self.semantics.negation

    def __repr__(self) -> str:
        return f"<Model {self.grammar.name}, composition {self.composition.name}>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_read"}

    def __call__(self, source: Source) -> Sentence:
        """The best reading of a text, a list of sentences, (word, type) pairs or a diagram."""
        return self.candidates(source).best

    def candidates(self, source: Source) -> Candidates:
        """The readings from which a comparison picks one."""
        if isinstance(source, str):
            return self._read(source)
        if isinstance(source, Sentence):
            return Candidates(source if source.model is self else self._adopted(source))
        if are_premises(source):
            return Candidates.joined(self, source)
        return Candidates(exchange.sentence_from(self, source))

    def _adopted(self, other: Sentence) -> Sentence:
        """Another model's sentence, in the same reading."""
        if other.model.grammar.identity != self.grammar.identity:
            return exchange.sentence_from(self, other.diagram)
        if not self.semantics.takes_any_diagram:
            check_vouched(other.words)
        return other.adopted_by(self)

    def with_parser(self, parser: Any) -> Model:
        """The same model, reading text with a lambeq reader or parser. None is the built-in one."""
        model = copy(self)
        model.parser = parser
        return model

    def with_composition(self, composition: CompositionLike) -> Model:
        """The same grammar and words under another composition."""
        return self.with_rules(composition)

    def with_rules(
        self,
        composition: CompositionLike | None = None,
        *,
        negation: NegationLike | None = None,
        measure: MeasureLike | None = None,
    ) -> Model:
        """The same grammar and words under other rules. A rule that is not given stays."""
        model = copy(self)
        model.semantics = revised(self.semantics, self.meanings, composition, negation, measure)
        return model

    def with_meanings(self, meanings: Meanings) -> Model:
        """The same grammar and rules on other words."""
        model = copy(self)
        model.meanings = meanings
        return model.with_rules()

    @property
    def functor(self) -> Any:
        """The semantics as a functor, to be called on DisCoPy or lambeq diagrams."""
        return exchange.Functor(self)

    @property
    def lexicon(self) -> Any:
        """What makes the words' operators."""
        return self.meanings.lexicon

    def word(self, text: str, pos: str = "") -> Operator:
        """One word's operator. The parts of speech are n, v, a and r."""
        return self.meanings.state(self.meanings.named(text, pos))

    def entails(self, premise: Source, hypothesis: Source) -> Entailment:
        """Compare two texts. Either may be a list of sentences.

        To choose a reading, pin it in the text or pass one of ``model(text).readings``.
        """
        result = self.compare(*self.pair(premise, hypothesis))
        # Whatever is wrong with the input is raised here, and not when a figure is first read.
        _ = result.holds
        return result

    def pair(self, premise: Source, hypothesis: Source) -> tuple[Sentence, Sentence]:
        """Read two texts as the same kind of phrase if they can be, as "fake gun" and "gun" can."""
        return matched(self.candidates(premise), self.candidates(hypothesis))

    def compare(self, premise: Sentence, hypothesis: Sentence) -> Entailment:
        """The comparison of two of this model's sentences, with nothing computed yet."""
        return Entailment(self.semantics.compare(premise, hypothesis, self.meanings))

    def similarity(
        self, first: Source, second: Source, measure: MeasureLike | None = None
    ) -> float:
        """How alike two texts are, from 0 to 1: the mean of a measure in both directions.

        By default that is the cosine of their operators, or the default model's ``strength``.
        """
        return batch.similarity(self.compare(*self.pair(first, second)), measure)

    def alternatives(
        self, word: str, among: Iterable[str] | None = None, *, pos: str = "", count: int = 10
    ) -> dict[str, float]:
        """What "not ``word``" suggests instead, each with its plausibility, best first.

        ``among`` are the words to grade. Without them the best ``count`` are found, none of them a
        kind of ``word``. ``pos`` is n, v, a or r, and ``word`` may be a sense's name.

        >>> from cpmsem import english
        >>> list(english("bmult").alternatives("dog", among=["car", "dog", "cat"]))
        ['cat', 'car', 'dog']
        """
        source = alternatives_of(self.meanings)
        found = self.meanings.named(word, pos)
        negated = entry(found.lemma, found.pos, found.sense or None)
        if among is None:
            return source.best(negated, check_count("count", count))
        check_collection(among, "among is a list of words")
        lemmas = {text: self.meanings.named(text, found.pos).lemma for text in among}
        grades = source.graded(negated, lemmas.values())
        return dict(sorted(((w, grades[b]) for w, b in lemmas.items()), key=lambda item: -item[1]))

    def score(
        self, pairs: Pairs, measure: MeasureLike = "strength", jobs: int | None = None
    ) -> NDArray[np.float64]:
        """One value for each (premise, hypothesis) pair. The first pair that fails is raised.

        A long batch uses every core, or joblib's current back end. ``jobs`` sets the number of
        workers, and 1 keeps the work in this thread.
        """
        return batch.score(self, pairs, measure, jobs)

    def matrix(
        self, texts: Iterable[Source], measure: MeasureLike = "strength", jobs: int | None = None
    ) -> NDArray[np.float64]:
        """Every text against every other: entry (i, j) is how far text i entails text j."""
        return batch.matrix(self, texts, measure, jobs)

    def stream(
        self, pairs: Pairs, function: Callable[[Entailment], Result], jobs: int | None = None
    ) -> Iterator[Result | CpmsemError]:
        """Yield ``function`` of each pair's Entailment, in order and in flat memory.

        A pair that fails yields its error, and the rest go on.
        """
        return batch.stream(self, pairs, function, jobs)

    @lazy
    def _read(self) -> Callable[[str], Candidates]:
        # A sentence keeps its operator, so large spaces get a small cache.
        operator_bytes = max(1, 8 * self.semantics.dense_dim(self.meanings) ** 2)
        size = max(2, min(_CACHED_SENTENCES, _CACHED_BYTES // operator_bytes))
        return lru_cache(size)(self._parse)

    def _parse(self, text: str) -> Candidates:
        outside = None if self.parser is None else partial(exchange.parsed_by, self)
        return Candidates.parsed(self, text, outside)
