"""Diagrams from DisCoPy and lambeq as sentences, and sentences as their diagrams."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cpmsem.errors import UsageError
from cpmsem.grammar import Parse, Word
from cpmsem.lazy import lazy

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
        """Its words and cups as a DisCoPy pregroup diagram, or ``wired`` if it is more than that."""
        from cpmsem.interop.to_discopy import diagram_of

        return diagram_of(self.parse, self.model.grammar.name) if self.parse else self.wired

    @lazy
    def wired(self) -> Any:
        """The DisCoPy diagram with each word opened into states, caps, spiders and boxes."""
        from cpmsem.interop.to_discopy import wired_network, wired_parse

        if self.parse:
            return wired_parse(self.parse, self.model.grammar.name)
        return wired_network(self.network, self.type, self.words, self.model.grammar.name)


def sentence_from(model: Model, source: Any) -> Sentence:
    raise UsageError(
        f"a sentence is text, a list of (word, type) pairs or a diagram, not "
        f"{type(source).__name__}."
    )


def parsed_by(model: Model, text: str) -> Sentence:
    return sentence_from(model, model.parser.sentence2diagram(text))


def functor_of(model: Model) -> Any:
    return lambda diagram: model(diagram).operator
