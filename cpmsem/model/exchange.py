"""Diagrams from DisCoPy and lambeq as sentences."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import prod
from typing import TYPE_CHECKING, Any

from cpmsem.diagrams.tree import tree_of
from cpmsem.errors import CompileError, OperatorError, ParseError, UsageError
from cpmsem.grammar import Type
from cpmsem.interop import with_lambeq
from cpmsem.interop.lookup import cheapest, check_vouched
from cpmsem.interop.reading import kinds, read_diagram, simple_types
from cpmsem.interop.regrouping import as_command, as_predicate, regrouped
from cpmsem.interop.sketch import Sketch
from cpmsem.model.sentence import Sentence
from cpmsem.model.text import Text
from cpmsem.model.typed import checked_dims, typed_sketches
from cpmsem.operators import Operator, OperatorLike

if TYPE_CHECKING:
    from cpmsem.model.model import Model


def sentence_from(model: Model, source: Any) -> Sentence:
    """The sentence of (word, type) pairs, of a DisCoPy or lambeq diagram, or of a lambeq tree."""
    if isinstance(source, list | tuple):
        return _best(model, typed_sketches(model.grammar, source))
    diagram = _diagram(source)
    sentence = _sentence(model, read_diagram(diagram, model.grammar), "lambeq" in kinds(diagram))
    return _as_decided(sentence, diagram) if "discopy" in kinds(diagram) else sentence


def _as_decided(sentence: Sentence, diagram: Any) -> Sentence:
    """The reading that a diagram was made from, with its antecedents and scopes, if it is whole."""
    model = sentence.model
    decided = next(filter(None, (vars(box).get("decided") for box in diagram.boxes)), None)
    if decided is None or decided.grammar != model.grammar.identity:
        return sentence
    parts = [Sentence(model, parse.words, parse, pins=pins) for parse, pins in decided.parts]
    original = Text(parts) if len(parts) > 1 else parts[0]
    if _outline(original) != _outline(sentence):
        return sentence
    return original.revised(choices=decided.choices, is_chosen=True)


def _outline(sentence: Sentence) -> list[object]:
    terms = tree_of(sentence.network, sentence.model.composition).walk()
    return [
        (term.box, term.labels, sentence.words[term.word].label if term.box == "word" else None)
        for term in terms
    ]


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


def _sentence(
    model: Model, sketch: Sketch, from_lambeq: bool = False, keep_type: bool = False
) -> Sentence:
    lacks_subject, sketch = sketch.lacks_subject, regrouped(model.grammar, sketch, from_lambeq)
    strict = not model.semantics.takes_any_diagram
    # In lambeq nʳ·s is how a predicate is written. In DisCoPy it may be meant as two wires.
    if strict or (from_lambeq and not keep_type):
        sketch = as_predicate(model.grammar, sketch)
    if lacks_subject or sketch.lacks_subject:
        # "chasing cats" is no command, and a published composition has no meaning for one.
        with suppress(ParseError, CompileError):
            return _looked_up(model, as_command(sketch), strict)
    return _looked_up(model, sketch, strict)


def _looked_up(model: Model, sketch: Sketch, strict: bool) -> Sentence:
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
        if len(diagram.dom):
            return Process(self.model, diagram)
        sketch = read_diagram(diagram, self.model.grammar)
        return _sentence(self.model, sketch, "lambeq" in kinds(diagram), keep_type=True).operator


@dataclass(frozen=True)
class Process:
    """What a diagram with inputs does to an operator on all of them together."""

    model: Model
    diagram: Any

    def __call__(self, state: OperatorLike) -> Operator:
        given = state if isinstance(state, Operator) else Operator(state)
        return _sentence(self.model, read_diagram(self.diagram, self.model.grammar, given)).operator
