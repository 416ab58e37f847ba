"""The traits that license an inference, and how the builder asks for them.

A word of a cautious grammar allows an inference only if it has the trait for it. Any other wiring
means what it says. docs/inferences.md gives each trait with an example.
"""

from __future__ import annotations

from cpmsem.diagrams import Term
from cpmsem.diagrams.phrases import ADJUNCT_ROLES, HEADED, MARKERS, link_of
from cpmsem.diagrams.tree import BoxError
from cpmsem.logic.building.referents import Referents
from cpmsem.logic.building.scribe import CONNECTIVES
from cpmsem.logic.graph import Concept

# Tenses, whose part of speech is TENSE.
TENSE = "tense"
UNMARKED = "unmarked"
REALISED = "realised"
UNREALISED = "unrealised"

# Adjectives, and other words before a noun.
INTERSECTIVE = "intersective"
SUBSECTIVE = "subsective"
CLASSIFYING = "classifying"
PRIVATIVE = "privative"
BYGONE = "bygone"
ABSOLUTE = "absolute"
# The first of each pair, put before the second, gives only a likeness of it: a silk rose.
LIKENESSES = (
    ("craft material", "natural kind"),
    ("toy material", "machine"),
    ("plant food", "animal food"),
    ("learner", "post"),
)
# The first of each pair has one standard for all of the second.
COMMON_STANDARDS = (("age of people", "human"), ("age of things", "manufactured"))
RESULTANT = "resultant"

# Nouns.
SORTAL = "sortal"
GENERAL = "general"
HUMAN = "human"
CHARACTER = "character"
CONCRETE = "concrete"
SETTING = "setting"
MOTIVE = "motive"
WITHIN = "within"
DEED = "deed"
CONTAINER = "container"
PERIOD = "period"
FICTION = "fiction"
CONTENTFUL = "contentful"

# Adverbs, prepositions and subordinators.
MANNER = "manner"
INTENSIFIER = "intensifier"
CIRCUMSTANTIAL = "circumstantial"
COMMENT = "comment"
NEGATIVE = "negative"
TEMPORAL = "temporal"
LOCATIVE = "locative"
DIRECTIONAL = "directional"
LIMITING = "limiting"
TOPICAL = "topical"
PURPOSIVE = "purposive"
CONDITIONAL = "conditional"
VIEWPOINT = "viewpoint"
THEMATIC = "thematic"
CONTAINING = "containing"
LEAVING = "leaving a container"
EARLIER = "earlier"
LATER = "later"
CONVERSE = "converse"

# Verbs.
EXTENSIONAL = "extensional"
INTENSIONAL = "intensional"
PORTRAYING = "portraying"
INFORMING = "informing"
BEARING = "bearing"
CREATIVE = "creative"
PROSPECTIVE = "prospective"
OPTIONAL_OBJECT = "optional object"
INCHOATIVE = "inchoative"
CAUSES = "causes"
ACTIVITY = "activity"
ATELIC = "atelic"
STATIVE = "stative"
SITUATED = "situated"
DEPICTIVE = "depictive"
PHRASAL = "phrasal"
MAKING = "light, with a derived noun"
TAKING = "light, with a noun of activity"
IDIOM = "idiom"
FIGURATIVE = "figurative"

# Words that take a clause or a predicate.
FACTIVE = "factive"
VERIDICAL = "veridical"
COUNTERFACTIVE = "counterfactive"
IMPLICATIVE = "implicative"
NEGATIVE_IMPLICATIVE = "negative implicative"
CAUSATIVE = "causative"
PREVENTIVE = "preventive"
RESULTATIVE = "resultative"
CONTINUATIVE = "continuative"
TERMINATIVE = "terminative"
COMPLETIVE = "completive"
PERCEPTUAL = "perceptual"
UPWARD = "upward"
RAISING = "raising"
MODAL = "modal"
SUBJUNCTIVE = "subjunctive"
UNIVERSAL = "universal"
PROPORTIONAL = "proportional"
HABITUAL = "habitual"
# A determiner whose phrase never goes under a negation that follows it.
SPECIFIC = "specific"

CORE_ROLES = ("object", "patient")
# Boxes whose first input is the noun phrase that they speak of.
_WRAPPERS = ("group", "either", "each", "only", "except")


class Licences(Referents):
    """Looks up what the words of a tree allow."""

    def only_word(self, term: Term) -> Concept:
        if term.box != "word":
            raise BoxError("this product's second input must be a single word", term.word)
        return self.concept(term)

    def is_verb(self, term: Term | None) -> bool:
        return term is not None and term.box == "word" and self.concept(term).pos == "v"

    def traits(self, concept: Concept | None) -> frozenset[str]:
        return self.traits_of(concept.lemma, concept.pos) if concept else frozenset()

    def allows(self, word: Term, trait: str) -> bool:
        return not self.lexis.is_cautious(word) or trait in self.traits(self.concept(word))

    def tense_of(self, label: str) -> str:
        """A tense as a Scene holds it."""
        return "" if UNMARKED in self.traits_of(label, TENSE) else label

    def tense_mark(self, tense: str, aspect: str = "") -> Concept:
        name = tense or next(iter(self.traits_of.listed(UNMARKED, TENSE)), TENSE)
        return Concept(f"{name} {aspect}".strip())

    def noun_traits(self, phrase: Term) -> frozenset[str] | None:
        """The traits of a noun phrase's head; None if it has no common noun."""
        while phrase.args and (head := self.head(phrase)) is None:
            is_modified = phrase.box == "product" and phrase.role in HEADED
            if phrase.box == "name":
                return None
            phrase = phrase.args[0 if is_modified or phrase.box in _WRAPPERS else -1]
        head = self.head(phrase)
        return self.traits(head) if head and head.pos == "n" else None

    def are_paired(
        self, pairs: tuple[tuple[str, str], ...], word: Concept, noun: Concept | None
    ) -> bool:
        """Whether a modifier and its noun have the two traits of one of the pairs."""
        return any(a in self.traits(word) and b in self.traits(noun) for a, b in pairs)

    def is_period(self, phrase: Term) -> bool:
        nouns = (self.concept(term) for term in phrase.walk() if term.box == "word")
        return any(PERIOD in self.traits(noun) for noun in nouns)

    def is_indefinite(self, phrase: Term) -> bool:
        """Whether a noun phrase would bring in something new, and claim that it exists."""
        if phrase.box in (*CONNECTIVES, *_WRAPPERS):
            return any(map(self.is_indefinite, phrase.args))
        if phrase.box == "product" and phrase.role in HEADED and phrase.args[0].box != "unit":
            return self.is_indefinite(phrase.args[0])
        return phrase.box in ("word", "product", "some", "any", "count", "quantifier", "than")


def predicate_word(term: Term) -> Term | None:
    """The verb, adjective or noun that heads a clause or a predicate, if one word does."""
    while term.box != "word":
        if term.box in (*MARKERS, "not", "opaque", *CONNECTIVES):
            term = term.args[0]
        elif term.box != "product" or (link_of(term) and term.role not in HEADED):
            return None
        elif term.role in (*HEADED, *ADJUNCT_ROLES, "particle"):
            is_headless = term.args[0].box == "unit" and term.role in HEADED
            term = term.args[1 if is_headless else 0]
        else:
            term = term.args[1]
    return term
