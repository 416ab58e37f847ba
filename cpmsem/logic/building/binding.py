"""Anaphors, their antecedents, and noun phrases that take wide scope."""

from __future__ import annotations

from itertools import count

from cpmsem.diagrams import Term
from cpmsem.diagrams.tree import BoxError

BINDING = ("antecedent", "anaphor", "wide")


class Inaccessible(BoxError):
    """An anaphor stands outside the region that holds its antecedent's referent."""

    def __init__(self, word: int = 0) -> None:
        super().__init__("the antecedent is not accessible from here", word)


def without_binding(term: Term) -> Term:
    """The term with each anaphor as the copy of its antecedent."""
    if term.box in BINDING:
        return without_binding(term.args[0])
    return term._replace(args=tuple(map(without_binding, term.args)))


def with_scopes_taken(term: Term) -> Term:
    """Quantifier raising: each ``wide`` phrase goes before its clause, and binds a trace in it."""
    if all(each.box != "wide" for each in term.walk()):
        return term
    numbers = count()

    def rewrite(term: Term, raised: list[Term] | None, continues_clause: bool = False) -> Term:
        if raised is None or (is_clause(term) and not continues_clause):
            phrases: list[Term] = []
            clause = rewrite(term, phrases, continues_clause=True)
            for phrase in sorted(phrases, key=lambda each: each.role, reverse=True):
                clause = Term("product", (phrase, clause), ("subject",), phrase.word)
            return clause
        modifies_clause = term.role != "subject" and is_clause(term)
        args = tuple(
            rewrite(arg, raised, modifies_clause and position == 0)
            for position, arg in enumerate(term.args)
        )
        if term.box != "wide":
            return term._replace(args=args)
        # The rank comes first in the label, so that the widest sorts first.
        label = (f"wide {term.role:>3} {next(numbers):03}",)
        raised.append(Term("antecedent", args, label, term.word))
        return Term("anaphor", args, label, term.word)

    return rewrite(term, None)


def is_clause(term: Term) -> bool:
    """Whether ``term`` is a verb phrase with a subject of its own, and its adverbials."""
    while term.box == "product" and term.role in ("adverbial", "depictive"):
        term = term.args[0]
    return term.box == "product" and term.role == "subject" and term.args[0].box != "unit"
