"""Rewriting a tree where the meaning of a noun phrase depends on the rest of its clause.

The rewrites add boxes that no wiring names. ``group`` and ``either`` read a plural as a group, or
leave that open. ``implied`` holds a consequence, which a premise gives and no hypothesis demands.
"""

from __future__ import annotations

from cpmsem.diagrams import Term
from cpmsem.diagrams.phrases import link_of
from cpmsem.logic.building.binding import is_clause
from cpmsem.logic.building.lexis import Lexis
from cpmsem.logic.building.licences import CORE_ROLES
from cpmsem.logic.building.nominals import kinds, plurals
from cpmsem.logic.building.nominals.compared_clauses import (
    compared,
    consequences,
    in_its_class,
    more_of,
)
from cpmsem.logic.building.nominals.counting import number_of
from cpmsem.logic.building.nominals.focus import IF_ANY
from cpmsem.logic.building.nominals.predication import (
    Predication,
    main_word,
    predications,
    subject_of,
    subject_product,
)
from cpmsem.logic.building.nominals.shapes import (
    DEPENDENT,
    OWNER,
    UNIT,
    core,
    is_bare,
    is_definite,
    layers,
    noun_of,
    owner_of,
    related,
    replaced,
    unwrapped,
    without,
)


def logical_form(lexis: Lexis, tree: Term) -> Term:
    return _Rewriter(lexis, tree).rewritten(tree)


class _Rewriter:
    def __init__(self, lexis: Lexis, tree: Term) -> None:
        self.lexis = lexis
        self.tree = tree

    def rewritten(self, term: Term, continues_clause: bool = False) -> Term:
        """Rewrite from the leaves up, and each clause once it is whole."""
        if not term.args:
            return term
        if (
            term.box == "the"
            and term.args[0].role == "owner"
            and not _is_given(term.args[0].args[0])
        ):
            term = term._replace(labels=(DEPENDENT,))
        elif term.box == "product" and term.role == "owner":
            term = related(term.args[1], OWNER, term.args[0])
        elif term.box == "except" and is_clause(clause := term.args[0]):
            predicate = subject_product(clause).args[1]
            term = replaced(clause, (predicate, term._replace(args=(predicate, term.args[1]))))
        whole = is_clause(term)
        args = [
            self.rewritten(arg, whole and term.role != "subject" and position == 0)
            for position, arg in enumerate(term.args)
        ]
        term = self.phrase(term._replace(args=tuple(args)))
        return self.clause(term) if whole and not continues_clause else term

    def phrase(self, term: Term) -> Term:
        lexis = self.lexis
        if term.box == "the":
            return _definite(term)
        if term.box == "count" and term.role != "value":
            return _portions(lexis, term)
        if term.box != "product":
            return term
        if term.role == "relative" and term.args[0].box == "name" and _is_name(lexis, term.args[1]):
            return Term("name", (term,), word=term.args[0].word)
        if term.role == "modifier" and (phrase := link_of(term.args[1])):
            reading = plurals.reading_after(lexis, lexis.label(term.args[1]), phrase)
            return replaced(term, (phrase, plurals.read_as(lexis, phrase, reading)))
        phrase = link_of(term)
        if phrase and phrase.role == "value" and lexis.role_is(lexis.label(term), "measuring"):
            return replaced(term, (phrase, phrase._replace(labels=("exactly",))))
        return term

    def clause(self, clause: Term) -> Term:
        lexis = self.lexis
        said = [*predications(lexis, clause)]
        for each in said:
            for rewrite in _REWRITES:
                if new := rewrite(lexis, clause, each):
                    return self.clauses(new)
            if new := more_of(lexis, clause, each, self.tree):
                return self.clauses(new)
        if len(said) == 1 and (there_is := kinds.existence(lexis, clause, said[0])):
            return there_is
        if len(said) == 1 and (kind := kinds.about_kind(lexis, clause, said[0])):
            return kind
        read = plurals.with_plurals_read(lexis, clause, said)
        for infer in _INFERENCES if len(said) == 1 else ():
            for implied in infer(lexis, clause, said[0]):
                read = Term("and", (read, Term("implied", (implied,))))
        return read

    def clauses(self, term: Term) -> Term:
        """Go on with the clauses that a rewrite has made."""
        if is_clause(term):
            return self.clause(term)
        if term.box != "and":
            return term
        return term._replace(args=tuple(map(self.clauses, term.args)))


def _is_name(lexis: Lexis, word: Term) -> bool:
    return word.box == "word" and lexis.concept(word).pos == "name"


def _is_given(owner: Term) -> bool:
    if owner.box == "the" and owner.args[0].role == "owner":
        return _is_given(owner.args[0].args[0])
    return owner.box == "anaphor" or is_definite(owner)


def _definite(term: Term) -> Term:
    """The mother of every boy is another woman for each boy."""
    if term.args[0].box == "name":
        return term.args[0]
    owner = owner_of(term.args[0])
    varies = owner is not None and owner.box in ("all", "quantifier", "no")
    return term._replace(labels=(DEPENDENT,)) if varies else term


def _at_its_time(lexis: Lexis, clause: Term, said: Predication) -> list[Term]:
    """A universal in the past holds of whatever was then what its noun says, in either wording."""
    subject = subject_of(clause)
    tense, noun = said.passed("tense"), noun_of(subject.args[0]) if subject.args else UNIT
    if not tense or subject.box not in ("all", "no", "each") or core(noun).box != "word":
        return []
    was = Term("product", (UNIT, tense._replace(args=(Term("be", (noun,)),))), ("subject",))
    nouns = (
        [] if noun.labels and noun.box == "word" else [Term("product", (UNIT, was), ("modifier",))]
    )
    for layer in layers(noun):
        relative = next(predications(lexis, layer.args[1]))
        tenses = [term for term in relative.path if term.box == "tense"]
        if tenses and tenses[-1].labels == tense.labels and link_of(relative.head):
            nouns.append(replaced(noun, (tenses[-1], tenses[-1].args[0])))
    box = "no" if subject.box == "no" else "all"
    return [replaced(clause, (subject, Term(box, (each,), word=subject.word))) for each in nouns]


def _associated(lexis: Lexis, clause: Term, said: Predication) -> Term | None:
    """Move "only", "each" or "except" from the verb phrase to the noun phrase that it goes with."""
    subject = subject_of(clause)
    if floating := said.passed("each"):
        plain = replaced(clause, (floating, floating.args[0]))
        return replaced(plain, (subject, floating._replace(args=(subject,))))
    is_conditional = subject.box == "only" and subject.args[0].box == "some" and not subject.labels
    if is_conditional and said.passed("opaque"):
        # That only a miracle can save him does not say that there is one.
        return replaced(clause, (subject, subject._replace(labels=(IF_ANY,))))
    if focus := said.passed("only"):
        (inner,) = focus.args
        inside = [p for _, p in said.arguments if any(p is term for term in inner.walk())]
        if len(inside) == len(said.arguments) == 1 and len(said.adverbials) <= (not said.object):
            return replaced(
                clause, (focus, replaced(inner, (inside[0], Term("only", (inside[0],)))))
            )
        return replaced(clause, (focus, Term("and", (inner, _labelled(focus.box, inner)))))
    if exception := said.passed("except"):
        inner, excepted = exception.args
        phrases = (subject, *(phrase for _, phrase in said.arguments))
        wholes = [p for p in phrases if unwrapped(p).box in ("all", "no", "any")]
        if len(wholes) != 1:
            linked = Term("product", (excepted, inner), (exception.box,))
            return replaced(clause, (exception, _labelled(exception.box, linked)))
        plain = replaced(clause, (exception, inner))
        return replaced(plain, (wholes[0], exception._replace(args=(wholes[0], excepted))))
    return None


def _labelled(label: str, term: Term) -> Term:
    return Term("opaque", (term,), (label, "neither"))


def _measured(lexis: Lexis, clause: Term, said: Predication) -> Term | None:
    """What weighs ten kilograms weighs just that, and who runs ten miles runs at least ten."""
    for role, phrase in said.arguments:
        numbers = [layer for layer in layers(phrase) if layer.args[1].role == "value"]
        if numbers and is_bare(phrase) and (role in CORE_ROLES or lexis.role_is(role, "extent")):
            args = (numbers[0].args[1].args[0], without(phrase, numbers))
            if "measuring" in lexis.traits(main_word(said)):
                return replaced(clause, (phrase, Term("count", args, ("exactly",))))
            both = (Term("count", args, ("value",)), Term("count", args, ("at least",)))
            if number_of(lexis, both[0])[0]:
                counted = (both[0], _portions(lexis, both[1]))
                return replaced(clause, (phrase, Term("and", counted)))
    return None


def _portions(lexis: Lexis, count: Term) -> Term:
    """Two slices of cake are some cake, but not two cakes."""
    number, noun = count.args
    modifiers = [layer.args[1] for layer in layers(noun)]
    is_measured = "amount" in lexis.traits(core(noun)) and any(map(link_of, modifiers))
    if not (is_measured or any("portion" in lexis.traits(each) for each in modifiers)):
        return count
    counted_alone = count._replace(args=(number, Term("opaque", (noun,), ("portion", "up"))))
    if count.role in ("at most", "fewer than"):
        return counted_alone
    return Term("and", (counted_alone, Term("some", (noun,))))


def _appended(lexis: Lexis, clause: Term, said: Predication) -> Term | None:
    """A relative clause between commas is a claim of its own, and does not narrow its definite."""
    subject = subject_of(clause)
    whole = subject.args[0] if subject.box == "all" else subject
    for layer in layers(whole.args[0])[:1] if whole.box == "the" and not whole.labels else ():
        noun, aside = layer.args
        if (
            aside.role == "modifier"
            and aside.args[0].box == "unit"
            and aside.args[1].box == "tense"
        ):
            plain = whole._replace(args=(noun,))
            claim = Term("product", (plain, aside.args[1]), ("subject",), aside.word)
            return Term("and", (replaced(clause, (whole, plain)), claim))
    return None


def _specified(lexis: Lexis, clause: Term, said: Predication) -> list[Term]:
    """If what Tom bought was a car, he bought a car."""
    subject = subject_of(clause)
    noun = noun_of(subject)
    if said.head.box != "be" or noun.role != "gap" or noun.args[0].box != "unit":
        return []
    if subject.box != "quantifier" or any(term.box in ("not", "opaque") for term in said.path):
        return []
    gaps = [term for term in noun.args[1].walk() if term.box == "unit" and term.role == "gap"]
    is_indefinite_or_name = said.head.args[0].box in ("some", "count", "name")
    if len(gaps) != 1 or not is_indefinite_or_name:
        return []
    return [replaced(noun.args[1], (gaps[0], said.head.args[0]))]


# Each of these gives a new clause or None, and those below give what a clause implies.
_REWRITES = (_associated, _appended, plurals.respectively, _measured, compared, in_its_class)
_INFERENCES = (plurals.converses, consequences, _at_its_time, _specified)
