"""What both semantics need to recognise in a tree of abstract boxes."""

from cpmsem.diagrams.term import Term

JUNCTIONS = ("and", "or", "list")
DETERMINERS = ("some", "all", "no", "any", "the", "count", "quantifier")
# Boxes that only pass something on to the predicate inside them.
MARKERS = ("tense", "aspect", "passive")
# Roles whose first input is the head of the phrase, and those that add to a verb phrase.
HEADED = ("", "modifier", "relative", "gap")
ADJUNCT_ROLES = ("adverbial", "depictive")


def junction(term: Term) -> str:
    """Whether a coordination is "and" or "or". A comma takes after the word that ends its list."""
    while term.box == "list":
        term = term.args[1]
    return "or" if term.box == "or" else "and"


def link_of(term: Term) -> Term | None:
    """If ``term`` only ties a noun phrase to a role, as "in the park" does, that noun phrase."""
    is_link = term.box == "product" and term.args[1].box == "unit" and not term.args[1].labels
    return term.args[0] if is_link else None


def negates_scope(term: Term) -> bool:
    """Whether ``term`` is a negation of a noun phrase's whole claim, as in "not every dog"."""
    return term.box == "not" and term.role == "scope"
