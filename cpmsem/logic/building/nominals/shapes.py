"""Taking noun phrases apart, and putting them together."""

from __future__ import annotations

from collections.abc import Iterator

from cpmsem.diagrams import Term
from cpmsem.diagrams.phrases import DETERMINERS, HEADED, junction, link_of
from cpmsem.logic.building.binding import BINDING
from cpmsem.logic.building.scribe import CONNECTIVES

UNIT = Term("unit")
# The role that ties a thing to its owner.
OWNER = "of"
# The label of a definite that has another referent for each of its owners.
DEPENDENT = "dependent"


def unwrapped(phrase: Term) -> Term:
    while phrase.box in BINDING:
        phrase = phrase.args[0]
    return phrase


def is_modified(noun: Term) -> bool:
    return noun.box == "product" and noun.role in HEADED


def core(noun: Term) -> Term:
    """What is left of a noun without its modifiers."""
    while is_modified(noun):
        noun = noun.args[0]
    return noun


def with_core(noun: Term, new: Term) -> Term:
    if is_modified(noun):
        return noun._replace(args=(with_core(noun.args[0], new), noun.args[1]))
    return new


def layers(noun: Term) -> list[Term]:
    """The products that put modifiers on a noun, outermost first."""
    found = []
    while is_modified(noun):
        found.append(noun)
        noun = noun.args[0]
    return found


def without(noun: Term, unwanted: list[Term]) -> Term:
    """The noun less some of its layers."""
    if not is_modified(noun):
        return noun
    inner = without(noun.args[0], unwanted)
    if any(noun is layer for layer in unwanted):
        return inner
    return noun._replace(args=(inner, noun.args[1]))


def noun_of(phrase: Term) -> Term:
    """A noun phrase without its determiners."""
    while (phrase := unwrapped(phrase)).box in DETERMINERS:
        phrase = phrase.args[-1]
    return phrase


def related(noun: Term, role: str, other: Term) -> Term:
    """The noun with a modifier such as "of Tom"."""
    word = max(term.word for term in noun.walk())
    link = Term("product", (other, UNIT._replace(word=word)), (role,), word)
    return Term("product", (noun, link), ("modifier",), word)


def owner_of(noun: Term) -> Term | None:
    modifiers = (layer.args[1] for layer in layers(noun))
    return next((link_of(each) for each in modifiers if each.labels[:1] == (OWNER,)), None)


def replaced(term: Term, *pairs: tuple[Term, Term]) -> Term:
    """The tree with a new term in place of each old one. Its equals elsewhere stay."""
    for old, new in pairs:
        if term is old:
            return new
    args = tuple(replaced(arg, *pairs) for arg in term.args)
    unchanged = all(new is old for new, old in zip(args, term.args, strict=True))
    return term if unchanged else term._replace(args=args)


def conjuncts(phrase: Term) -> Iterator[Term]:
    """The phrases that "and" joins, or the phrase itself."""
    if phrase.box in CONNECTIVES and junction(phrase) == "and":
        for part in phrase.args:
            yield from conjuncts(part)
    else:
        yield phrase


def has_gap(noun: Term) -> bool:
    """Whether it holds the gap of a relative clause that lies further out."""
    marked = [term.box for term in noun.walk() if term.role == "gap"]
    return marked.count("unit") > marked.count("product")


def is_definite(phrase: Term) -> bool:
    phrase = unwrapped(core(unwrapped(phrase)))
    return phrase.box in ("the", "name", "pronoun") and phrase.role != DEPENDENT


def is_bare(phrase: Term) -> bool:
    """Whether it is a noun with no determiner."""
    return core(unwrapped(phrase)).box == "word"


def distributed(phrase: Term) -> Term | None:
    """A coordination of whole noun phrases, if ``phrase`` is one or shares a word among several."""
    if phrase.box in CONNECTIVES:
        return phrase
    if phrase.box in ("count", "quantifier"):
        return None
    if phrase.box in DETERMINERS:
        inner = distributed(phrase.args[-1]) or (phrase.box == "the" and _choice(phrase.args[0]))
        # "every dog or cat" is one noun phrase, but "every dog and cat" is two.
        if not inner or (junction(inner) == "or" and phrase.box != "the"):
            return None
        return inner._replace(args=tuple(phrase._replace(args=(part,)) for part in inner.args))
    head = core(phrase)
    if head.box in CONNECTIVES:
        parts = (with_core(phrase, part) for part in head.args)
        return head._replace(box=junction(head), args=tuple(parts))
    return None


def _choice(noun: Term) -> Term | None:
    """Read "red or blue pen" as "red pen or blue pen"."""
    for layer in layers(noun):
        if (choice := layer.args[1]).box == "or":
            return choice._replace(args=tuple(replaced(noun, (choice, a)) for a in choice.args))
    return None


def pooled(noun: Term) -> Term:
    """The noun that counts "five men and women": each of them is a man or a woman."""
    if noun.box == "the":
        return noun
    head = core(noun)
    if head.box not in CONNECTIVES:
        return noun
    return with_core(noun, head._replace(box="or", args=tuple(map(pooled, head.args))))
