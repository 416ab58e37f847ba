"""Diagrams from DisCoPy and lambeq as sentences, and sentences as their diagrams."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import TYPE_CHECKING, Any

from cpmsem.errors import OperatorError, ParseError, UsageError
from cpmsem.grammar import Parse, Type, Word
from cpmsem.interop import with_lambeq
from cpmsem.interop.lookup import cheapest, check_vouched
from cpmsem.interop.reading import kinds, read_diagram, simple_types
from cpmsem.interop.regrouping import regrouped
from cpmsem.interop.sketch import Sketch
from cpmsem.lazy import lazy
from cpmsem.model.typed import checked_dims, typed_sketches
from cpmsem.operators import Operator, OperatorLike

if TYPE_CHECKING:
    from cpmsem.model.model import Model
    from cpmsem.model.sentence import Sentence


class Exchangeable:
    """A sentence's diagrams in other libraries."""

    model: Model
    words: tuple[Word, ...]
    parse: Parse | None
    network: Any
    type: Any

    @lazy
    def diagram(self) -> Any:
        """Its words and cups as a DisCoPy pregroup diagram, or ``wired`` if it is more."""
        from cpmsem.interop.to_discopy import diagram_of

        return diagram_of(self.parse, self.model.grammar.identity) if self.parse else self.wired

    @lazy
    def wired(self) -> Any:
        """The DisCoPy diagram with each word opened into states, caps, spiders and boxes."""
        from cpmsem.interop.to_discopy import wired_network, wired_parse

        if self.parse:
            return wired_parse(self.parse, self.model.grammar.identity)
        return wired_network(self.network, self.type, self.words, self.model.grammar.identity)

    def to_lambeq(self) -> Any:
        """Its lambeq diagram, for that library's rewriters and ansätze."""
        if self.parse:
            return with_lambeq.lambeq_of_parse(self.parse, self.model.grammar)
        return with_lambeq.lambeq_of_diagram(self.wired)


def sentence_from(model: Model, source: Any) -> Sentence:
    """The sentence of (word, type) pairs, of a DisCoPy or lambeq diagram, or of a lambeq tree."""
    if isinstance(source, list | tuple):
        return _best(model, typed_sketches(model.grammar, source))
    return _sentence(model, read_diagram(_diagram(source), model.grammar))


def parsed_by(model: Model, text: str) -> Sentence:
    """The sentence that the model's outside parser finds in a text."""
    return sentence_from(model, with_lambeq.diagram_from(model.parser, model.grammar.tokens(text)))


def _diagram(source: Any) -> Any:
    kind = kinds(source)
    if "lambeq" in kind and kind & {"CCGTree", "PregroupTreeNode"}:
        return with_lambeq.diagram_of_tree(source)
    if ("discopy" in kind and "Diagram" in kind) or (
        "lambeq" in kind and kind & {"Diagram", "Box"}
    ):
        return source
    raise UsageError(
        "a sentence is text, a list of (word, type) pairs, a DisCoPy or lambeq diagram or a lambeq "
        f"tree, not {type(source).__name__}."
    )


def _best(model: Model, sketches: Sequence[Sketch]) -> Sentence:
    readings, failures = [], []
    for sketch in sketches:
        try:
            readings.append(_sentence(model, sketch))
        except ParseError as error:
            failures.append(error)
    if not readings:
        raise failures[0]
    for sentence in readings:
        vars(sentence)["readings"] = tuple(readings)
    return readings[0]


def _sentence(model: Model, sketch: Sketch) -> Sentence:
    from cpmsem.model.sentence import Sentence

    sketch = regrouped(model.grammar, sketch)
    strict = not model.semantics.takes_any_diagram
    words = cheapest(model.grammar, sketch, strict).words
    if strict:
        check_vouched(words)
    for word in words:
        size = prod(model.meanings.dims.get(simple.base, 0) for simple in word.type)
        if word.state is not None and size not in (0, word.state.dim):
            raise OperatorError(
                f'the operator of "{word.text}" has dimension {word.state.dim}, but its type '
                f"{word.type} has dimension {size}."
            )
    parse = sketch.parse(words)
    sentence = Sentence(model, words, parse, None if parse else sketch.network(words))
    # A diagram that has no meaning is refused here, and not when it is first used.
    _ = sentence.program
    return sentence


@dataclass(frozen=True)
class Functor:
    """A model's semantics, on DisCoPy's and lambeq's types and diagrams.

    A type goes to the dimensions of its wires, a state to its Operator, and a diagram with inputs
    to a function from operators to operators.
    """

    model: Model

    def __call__(self, source: Any) -> Any:
        if isinstance(source, Type) or "Ty" in kinds(source):
            type = source if isinstance(source, Type) else simple_types(source)
            return checked_dims(type, self.model.meanings.dims)
        diagram = _diagram(source)
        return Process(self.model, diagram) if len(diagram.dom) else self.model(diagram).operator


@dataclass(frozen=True)
class Process:
    """What a diagram with inputs does to an operator on all of them together."""

    model: Model
    diagram: Any

    def __call__(self, state: OperatorLike) -> Operator:
        given = state if isinstance(state, Operator) else Operator(state)
        return _sentence(self.model, read_diagram(self.diagram, self.model.grammar, given)).operator


def functor_of(model: Model) -> Functor:
    return Functor(model)
