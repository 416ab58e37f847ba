"""A clause seen from its subject: its main predicate, and all that stands round that."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cpmsem.diagrams import Term
from cpmsem.diagrams.phrases import HEADED, link_of
from cpmsem.logic.building.lexis import Lexis
from cpmsem.logic.building.licences import CORE_ROLES
from cpmsem.logic.building.scribe import CONNECTIVES


class Predication(NamedTuple):
    """``head`` is a word, a ``be`` or ``than`` box, or whatever else the clause is built on.

    ``path`` has the boxes that were passed on the way down to it, outermost first.
    """

    head: Term
    path: tuple[Term, ...] = ()
    arguments: tuple[tuple[str, Term], ...] = ()
    adverbials: tuple[Term, ...] = ()

    def passed(self, box: str) -> Term | None:
        return next((term for term in self.path if term.box == box), None)

    @property
    def object(self) -> Term | None:
        return next((phrase for role, phrase in self.arguments if role in CORE_ROLES), None)


def subject_product(clause: Term) -> Term:
    """The clause without the adverbials that are outside its subject."""
    while clause.role != "subject":
        clause = clause.args[0]
    return clause


def subject_of(clause: Term) -> Term:
    return subject_product(clause).args[0]


def predications(
    lexis: Lexis, term: Term, above: Predication | None = None
) -> Iterator[Predication]:
    """One for each predicate that the clause coordinates."""
    above = above or Predication(term)
    found = above._replace(path=(*above.path, term))
    if term.box in ("tense", "aspect", "passive", "not", "opaque", "only", "each", "except"):
        yield from predications(lexis, term.args[0], found)
    elif term.box in CONNECTIVES:
        for part in term.args:
            yield from predications(lexis, part, found)
    elif term.box != "product" or term.role in (*HEADED, "opaque", "particle") or link_of(term):
        yield above._replace(head=term)
    elif term.role == "subject":
        yield from predications(lexis, term.args[1], found)
    elif term.role in ("adverbial", "depictive"):
        inner, modifier = term.args
        if phrase := link_of(modifier):
            found = found._replace(arguments=((lexis.label(modifier), phrase), *found.arguments))
        yield from predications(lexis, inner, found._replace(adverbials=(*found.adverbials, term)))
    else:
        link = term.args[0] if term.role == "intensional" and link_of(term.args[0]) else term
        arguments = ((lexis.label(link), link.args[0]), *found.arguments)
        yield from predications(lexis, term.args[1], found._replace(arguments=arguments))


def main_word(predication: Predication) -> Term:
    """The verb or adjective of the head, without a particle or the mark of a relative word."""
    head = predication.head
    if head.box == "product" and head.role in ("relative", "particle"):
        return head.args[head.args[0].box == "unit"]
    return head
