"""Clauses that say what a kind is like, or whether there are any of it."""

from __future__ import annotations

from cpmsem.diagrams import Term
from cpmsem.logic.building.lexis import Lexis
from cpmsem.logic.building.nominals.plurals import is_collection
from cpmsem.logic.building.nominals.predication import Predication, main_word, subject_of
from cpmsem.logic.building.nominals.shapes import (
    UNIT,
    core,
    is_bare,
    is_definite,
    layers,
    noun_of,
    replaced,
    unwrapped,
)

# The label of the region round a claim about a kind, which neither says that it has instances nor
# carries over to a wider kind.
KIND = "as a kind"


def existence(lexis: Lexis, clause: Term, said: Predication) -> Term | None:
    """Read "The king does not exist" as "there is no king", which takes no king for granted."""
    subject = unwrapped(subject_of(clause))
    if "existential" not in lexis.traits(said.head) or said.arguments or said.adverbials:
        return None
    if said.passed("opaque") or not (is_bare(subject) or subject.box in ("the", "some", "no")):
        return None
    phrase = Term("no" if subject.box == "no" else "some", (noun_of(subject),), word=subject.word)
    there_is = Term("be", (phrase,), word=said.head.word)
    return replaced(clause, (subject_of(clause), UNIT), (said.head, there_is))


def about_kind(lexis: Lexis, clause: Term, said: Predication) -> Term | None:
    """The clause as a statement about a kind, if it is one."""
    subject = unwrapped(subject_of(clause))
    noun = noun_of(subject)
    head = core(noun)
    if head.box != "word" or lexis.concept(head).pos != "n" or is_collection(lexis, noun):
        return None
    of_kinds = (is_bare(subject) or subject.box == "the") and _is_of_kinds(lexis, said)
    is_eventive = said.passed("aspect") or said.passed("passive")
    if not lexis.is_cautious(said.head) or (is_eventive and not of_kinds):
        return None
    every = replaced(clause, (subject, Term("all", (noun,))))
    typical = Term("quantifier", (noun,), (KIND, "neither", "up"), subject.word)
    generic = replaced(clause, (subject, typical))
    if denial := said.passed("not"):
        generic = Term("not", (replaced(generic, (denial, denial.args[0])),))
    if of_kinds:
        return generic
    if said.head.box == "be":
        return _classified(lexis, said, subject, every, generic)
    word = main_word(said)
    is_quality = word.box == "than" or (word.box == "word" and lexis.concept(word).pos == "a")
    if not is_bare(subject) or said.passed("tense") or not is_quality:
        return None
    if "passing" in lexis.traits(word):
        return None
    if word.box == "than" and subject is head and word.args[1].box == "word":
        # Two kinds are compared as two individuals are.
        named = ((each, Term("pronoun", (each,), (KIND,))) for each in (subject, word.args[1]))
        return replaced(clause, *named)
    has_relative_clause = any(layer.args[1].box == "tense" for layer in layers(noun))
    return every if has_relative_clause else generic


def _is_of_kinds(lexis: Lexis, said: Predication) -> bool:
    """Whether only a kind can be what the predicate says: extinct, or becoming rare."""
    word = main_word(said)
    if word.role == "opaque":
        word = main_word(Predication(word.args[0]))
    trait = "done to kinds" if said.passed("passive") else "of kinds"
    return trait in lexis.traits(word) and said.object is None


def _classified(
    lexis: Lexis, said: Predication, subject: Term, every: Term, generic: Term
) -> Term | None:
    """Every whale is a mammal if whales are, but a claim with more words may have exceptions."""
    (predicate,) = said.head.args
    noun, kind = noun_of(predicate), core(noun_of(subject))
    is_taxonomy = all("taxon" in lexis.traits(each) for each in (kind, core(noun)))
    has_article = "article" in lexis.traits_of(lexis.word(subject).lemma, "")
    defines = subject.box == "some" and has_article and subject.args[0] is kind and not layers(noun)
    if is_definite(predicate) or not (is_bare(subject) or (defines and is_taxonomy)):
        return None
    if said.passed("tense") and not (is_taxonomy and is_bare(subject)):
        return None
    agrees = is_bare(predicate) or (predicate.box == "some" and not lexis.is_plural(kind))
    if not agrees or core(noun).box != "word" or said.adverbials or said.passed("opaque"):
        return generic
    if not layers(noun):
        return every
    if is_taxonomy and not said.passed("not"):
        return Term("and", (generic, replaced(every, (noun, core(noun)))))
    return generic
