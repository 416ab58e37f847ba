"""Rewrites of clauses that compare their subject by an adverb, by an amount or in a class."""

from __future__ import annotations

from cpmsem.diagrams import Term
from cpmsem.diagrams.phrases import link_of
from cpmsem.logic.building.binding import is_clause
from cpmsem.logic.building.lexis import Lexis, values
from cpmsem.logic.building.nominals.comparisons import degree_in, selectors
from cpmsem.logic.building.nominals.counting import counted, number_of
from cpmsem.logic.building.nominals.predication import Predication, subject_of
from cpmsem.logic.building.nominals.shapes import (
    UNIT,
    core,
    is_bare,
    is_definite,
    layers,
    noun_of,
    replaced,
    without,
)

# What the denial of each degree amounts to, since any two things on a scale can be compared.
_COMPLEMENTS = {"more": "at most as", "less": "as", "as": "less", "at most as": "more"}


def compared(lexis: Lexis, clause: Term, said: Predication) -> Term | None:
    """Who runs faster than Anna runs, and is above her on the scale of running fast."""
    for adverbial in said.adverbials:
        inner, comparison = adverbial.args
        if comparison.box != "than":
            continue
        subject, (degree, standard) = subject_of(clause), comparison.args
        measured = comparison._replace(labels=(_respect(lexis, said),))
        is_amount = degree.box == "degree" and degree.args[0].box == "unit"
        if is_amount and not said.object and (quantity := _quantity(degree.role, standard)):
            verb = Term("product", (quantity, said.head), ("object",), said.head.word)
            return replaced(clause, (adverbial, replaced(inner, (said.head, verb))))
        if said.passed("not") or said.passed("opaque"):
            return _beside(clause, said, (adverbial, inner), measured)
        if is_amount and degree.role == "less":
            # Who earns less may earn nothing.
            return Term("product", (subject, _tensed(said, measured)), ("subject",))
        stated = _beside(clause, said, (adverbial, inner), measured)
        if is_amount or not is_definite(standard):
            return stated
        likewise = replaced(replaced(clause, (adverbial, inner)), (subject, standard))
        return Term("and", (stated, Term("implied", (likewise,))))
    return None


def _quantity(order: str, standard: Term) -> Term | None:
    """The numeral phrase that "more" and a standard such as "five miles" make together."""
    relation = ("more than" if order == "more" else "fewer than",)
    if standard.box == "count":
        return standard._replace(labels=relation)
    for layer in layers(standard):
        if (number := layer.args[1]).role == "value":
            return Term(
                "count", (number.args[0], without(standard, [layer])), relation, number.word
            )
    return None


def in_its_class(lexis: Lexis, clause: Term, said: Predication) -> Term | None:
    """A phrase after a superlative limits its class, even where it goes with the verb."""
    phrase = said.head.args[0] if said.head.box == "be" else said.object
    if phrase is None or phrase.box != "the" or not selectors(lexis, noun := phrase.args[0]):
        return None
    for adverbial in reversed(said.adverbials):
        setting = adverbial.args[1]
        if link_of(setting) and lexis.role_is(lexis.label(setting), "class"):
            limited = Term("product", (noun, setting), ("modifier",), setting.word)
            return replaced(clause, (adverbial, replaced(adverbial.args[0], (noun, limited))))
    return None


def more_of(lexis: Lexis, clause: Term, said: Predication, text: Term) -> Term | None:
    """Who won more prizes than Bob won some, and more than any number that the text gives him."""
    phrase = next((p for _, p in said.arguments if p.box == "than" and not p.labels), None)
    if phrase is None or said.passed("not") or not _is_rival_subject(lexis, phrase.args[1]):
        return None
    (noun, degree), standard = phrase.args[0].args, phrase.args[1]
    subject, order = subject_of(clause), (degree_in(degree) or UNIT).role
    respect = _respect(lexis, said._replace(arguments=(("", noun), *said.arguments)))
    comparison = Term("than", (degree, standard), (respect,))
    other = [(subject, standard)]
    if standard.role == "subject":
        # "more games than Bob lost" has a verb of its own, and so no scale in common.
        other = [(subject, standard.args[0]), (said.head, standard.args[1])]
        stated = replaced(clause, (phrase, phrase._replace(labels=(respect,))))
    elif order == "more":
        stated = _beside(clause, said, (phrase, Term("some", (noun,))), comparison)
    else:
        stated = Term("product", (subject, _tensed(said, comparison)), ("subject",))
    if not (is_definite(subject) and is_definite(other[0][1])) or order not in _COMPLEMENTS:
        return stated
    upper, lower = ([], other) if order in ("more", "as") else (other, [])
    if order == "less":
        some = replaced(clause, *upper, (phrase, Term("some", (noun,))))
        stated = Term("and", (stated, Term("implied", (some,))))
    numbers = {number_of(lexis, term)[0] or 1 for term in text.walk() if term.box == "count"}
    for number in sorted({1, *numbers}):
        condition, result = (
            replaced(clause, *who, (phrase, counted("at least", least, noun)))
            for who, least in ((lower, number), (upper, _ahead(lexis, degree, order, number)))
        )
        rule = Term("not", (Term("and", (condition, Term("not", (result,)))),))
        stated = Term("and", (stated, Term("implied", (rule,))))
    return stated


def _ahead(lexis: Lexis, degree: Term, order: str, number: int) -> int:
    """The least that is more than ``number`` in the way that the degree says."""
    margin = degree.args[1] if degree.box == "product" else UNIT
    if margin.box == "count":
        return number + (number_of(lexis, margin)[0] or 1)
    for factor in values(lexis.traits(margin), "times"):
        return number * int(factor)
    return number + (order in ("more", "less"))


def _is_rival_subject(lexis: Lexis, standard: Term) -> bool:
    """Whether the standard is set against the subject, unlike that of "more dogs than cats"."""
    head = core(noun_of(standard))
    return head.box != "word" or ("agent" in lexis.traits(head) and not is_bare(standard))


def _respect(lexis: Lexis, said: Predication) -> str:
    """The verb and its arguments, which say in what respect two subjects are compared."""
    others = ((role, phrase) for role, phrase in said.arguments if phrase.box != "than")
    phrases = [f"{role} {lexis.spelled(phrase)}".strip() for role, phrase in others]
    return f"({' '.join([lexis.spelled(said.head), *phrases])})"


def _tensed(said: Predication, predicate: Term) -> Term:
    tense = said.passed("tense")
    return tense._replace(args=(predicate,)) if tense else predicate


def _beside(clause: Term, said: Predication, change: tuple[Term, Term], predicate: Term) -> Term:
    """The changed clause, with a second predicate of its subject."""
    old, new = change
    if not is_clause(old) and any(old is term for term in said.path):
        return replaced(clause, (old, Term("and", (new, predicate))))
    subject = subject_of(clause)
    first = replaced(replaced(clause, change), (subject, UNIT))
    both = Term("and", (first, _tensed(said, predicate)))
    return Term("product", (subject, both), ("subject",))


def consequences(lexis: Lexis, clause: Term, said: Predication) -> list[Term]:
    """Who is not as tall as Anna is shorter; and if Tom is a better cook, Anna is a cook."""
    denial, head = said.passed("not"), said.head
    if head.box == "be" and not denial and not said.passed("opaque"):
        for layer in layers(noun_of(head.args[0]))[:1]:
            noun, comparison = layer.args
            if comparison.box == "than" and comparison.args[1].box == "name":
                return [replaced(clause, (subject_of(clause), comparison.args[1]), (layer, noun))]
    if not denial or denial.args[0] is not head or head.box != "than":
        return []
    degree = head.args[0]
    if degree.box != "degree" or degree.role not in _COMPLEMENTS or not is_definite(head.args[1]):
        return []
    opposite = degree._replace(labels=(_COMPLEMENTS[degree.role],))
    return [replaced(clause, (denial, replaced(head, (degree, opposite))))]
