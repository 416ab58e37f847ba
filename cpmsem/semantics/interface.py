"""The interface between a model and its semantics."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Literal, Protocol

from cpmsem.diagrams import SUBTRACTION, Composition, Negation, Term
from cpmsem.grammar import Parse, Type, Word
from cpmsem.lazy import lazy
from cpmsem.logic.graph import Graph
from cpmsem.logic.prover.sieve import Flags
from cpmsem.operators import Comparison, Measure, Operator
from cpmsem.semantics.explanation import Explanation
from cpmsem.semantics.meanings import Meanings
from cpmsem.semantics.narration import ProofStep
from cpmsem.tensor import Program

Label = Literal["entailment", "contradiction", "neutral"]


class Reading(Protocol):
    """What a semantics asks of one reading of a text."""

    @property
    def text(self) -> str: ...
    @property
    def gloss(self) -> str: ...
    @property
    def words(self) -> Sequence[Word]: ...
    @property
    def content_words(self) -> Sequence[Word]: ...
    @property
    def type(self) -> Type: ...
    @property
    def program(self) -> Program: ...
    @property
    def graph(self) -> Graph: ...
    @property
    def operator(self) -> Operator: ...
    @property
    def rivals(self) -> Sequence[Reading]: ...
    @property
    def parse(self) -> Parse | None: ...
    @property
    def is_chosen(self) -> bool: ...
    @property
    def parts(self) -> Sequence[Reading]: ...

    def parses(self, gap: float | None = None) -> Iterator[Reading]: ...
    def word(self, position: int, name: str = "") -> Word: ...
    def run(self, program: Program) -> Operator: ...


class Verdict(ABC):
    """A premise against a hypothesis. Each figure is computed when it is asked for."""

    def __init__(self, premise: Reading, hypothesis: Reading) -> None:
        self.premise = premise
        self.hypothesis = hypothesis

    @property
    @abstractmethod
    def operators(self) -> tuple[Operator, Operator]:
        """The premise's operator and the hypothesis's, as they are compared."""

    @lazy
    def comparison(self) -> Comparison:
        return Comparison(*self.operators)

    @property
    @abstractmethod
    def holds(self) -> bool:
        """The Löwner order of the two ``operators``."""

    @property
    @abstractmethod
    def contradicts(self) -> bool:
        """Whether one sentence entails the other's negation."""

    @property
    @abstractmethod
    def label(self) -> Label: ...

    @property
    @abstractmethod
    def strength(self) -> float:
        """How near the order comes to holding, in [0, 1]."""

    @property
    @abstractmethod
    def conflict(self) -> float:
        """The strength with which one sentence entails the other's negation."""

    @property
    @abstractmethod
    def senses(self) -> dict[str, str]: ...

    @abstractmethod
    def explain(self) -> Explanation: ...

    @abstractmethod
    def reversed(self) -> Verdict:
        """The hypothesis against the premise, sharing what work it can."""

    @property
    def proof(self) -> tuple[ProofStep, ...] | None:
        """The steps by which the label was proved, where there is a prover."""
        return None

    @property
    def countermodel(self) -> Any:
        return None

    @property
    def gave_up(self) -> bool:
        return False

    @property
    def inconsistent(self) -> bool:
        return False

    @property
    def notes(self) -> tuple[str, ...]:
        """Plain sentences on what the label rests on."""
        return ()

    def settled(self) -> Verdict:
        """The verdict that stands once the texts' other likely readings are weighed."""
        return self


class Semantics(ABC):
    """How a tree of boxes and a source of words give operators, and how those are compared.

    ``measure`` is the grading that ``strength`` reports, or None if it has one of its own.
    """

    composition: Composition
    measure: Measure | None = None
    negation: Negation = SUBTRACTION
    # Whether a diagram may bring its own operators, and its words at types that the grammar lacks.
    takes_any_diagram: bool
    # The measure whose mean in both directions is the similarity of two sentences.
    similarity: str

    @property
    @abstractmethod
    def product(self) -> Composition | None:
        """What the Product box is rewritten to, or None if it stays as it is."""

    @abstractmethod
    def compile(self, tree: Term, type: Type) -> Program:
        """The program for a tree of abstract boxes, whose open wires have ``type``."""

    @abstractmethod
    def check(self, sentence: Reading) -> None:
        """Raise the error by which a reading has no meaning, if there is one."""

    @abstractmethod
    def meaning(self, sentence: Reading) -> Hashable:
        """A value that two readings of a text share just if they mean the same."""

    @abstractmethod
    def composed(self, sentence: Reading) -> Program:
        """The program that composes the sentence's words, to be run on other tensors."""

    @abstractmethod
    def evaluate(self, sentence: Reading, words: Meanings) -> Operator:
        """The sentence's own operator."""

    @abstractmethod
    def compare(self, premise: Reading, hypothesis: Reading, words: Meanings) -> Verdict:
        """The verdict on a pair, with nothing computed yet."""

    @abstractmethod
    def prepare(self, sentence: Reading) -> None:
        """Do the work on one sentence that all comparisons with it share."""

    def may_hold(self, sentences: Sequence[Reading], words: Meanings) -> Flags | None:
        """A table that is False where sentence i surely does not entail j, if one is cheap."""
        return None

    @abstractmethod
    def dense_dim(self, words: Meanings) -> int:
        """The size of the matrices that a comparison decomposes: 0 if its work is symbolic."""
