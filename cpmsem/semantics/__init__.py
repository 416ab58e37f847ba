"""What sentences mean and how two are compared: one interface, and its two implementations."""

from cpmsem.semantics.choice import semantics_of, words_of
from cpmsem.semantics.explanation import Explanation
from cpmsem.semantics.interface import Label, Semantics, Verdict
from cpmsem.semantics.meanings import LexiconMeanings, Meanings

__all__ = [
    "Explanation",
    "Label",
    "LexiconMeanings",
    "Meanings",
    "Semantics",
    "Verdict",
    "semantics_of",
    "words_of",
]
