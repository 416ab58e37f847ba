"""Sentences as the diagrams of DisCoPy and lambeq."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from cpmsem.grammar import Parse, Word
from cpmsem.interop import with_lambeq
from cpmsem.lazy import lazy

if TYPE_CHECKING:
    from cpmsem.model.model import Model


class Decided(NamedTuple):
    """What a reading says beyond its words and cups: its antecedents and its scopes.

    ``parts`` has the parse and the pins of each sentence.
    """

    grammar: str
    parts: tuple[tuple[Parse, Any], ...]
    choices: Any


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

        if self.parse:
            return _marked(diagram_of(self.parse, self.model.grammar.identity), self)
        return self.wired

    @lazy
    def wired(self) -> Any:
        """The DisCoPy diagram with each word opened into states, caps, spiders and boxes."""
        from cpmsem.interop.to_discopy import wired_network, wired_parse

        if self.parse:
            return _marked(wired_parse(self.parse, self.model.grammar.identity), self)
        return wired_network(self.network, self.type, self.words, self.model.grammar.identity)

    def to_lambeq(self) -> Any:
        """Its lambeq diagram, for that library's rewriters and ansätze."""
        if self.parse:
            return with_lambeq.lambeq_of_parse(self.parse, self.model.grammar)
        return with_lambeq.lambeq_of_diagram(self.wired)


def _marked(diagram: Any, sentence: Any) -> Any:
    """The diagram, with what the reading has decided on its boxes, so that it can come back."""
    parts = tuple((part.parse, part.pins) for part in sentence.parts)
    if (sentence.is_chosen and not sentence.is_plain) or any(pins for _, pins in parts):
        decided = Decided(sentence.model.grammar.identity, parts, sentence.choices)
        for box in diagram.boxes:
            if "origin" in vars(box):
                box.decided = decided
    return diagram
