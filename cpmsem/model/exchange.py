"""Diagrams from DisCoPy and lambeq as sentences, and sentences as their diagrams."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cpmsem.errors import UsageError

if TYPE_CHECKING:
    from cpmsem.model.model import Model
    from cpmsem.model.sentence import Sentence


class Exchangeable:
    """A sentence's diagrams in other libraries."""


def sentence_from(model: Model, source: Any) -> Sentence:
    raise UsageError(
        f"a sentence is text, a list of (word, type) pairs or a diagram, not "
        f"{type(source).__name__}."
    )


def parsed_by(model: Model, text: str) -> Sentence:
    return sentence_from(model, model.parser.sentence2diagram(text))


def functor_of(model: Model) -> Any:
    return lambda diagram: model(diagram).operator
