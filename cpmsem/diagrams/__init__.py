"""Boxes, the wirings of words, and the networks that the functor glues from them."""

from cpmsem.diagrams.boxes import BOXES, DIRECTIONS, DOWN, NEITHER, UP, Box, Polarity
from cpmsem.diagrams.compositions import COMPOSITIONS, Composition, CompositionLike, composition_of
from cpmsem.diagrams.functor import fragment, network_of
from cpmsem.diagrams.lifting import lifted
from cpmsem.diagrams.negations import NEGATIONS, SUBTRACTION, Negation, NegationLike, negation_of
from cpmsem.diagrams.network import Network, Node
from cpmsem.diagrams.term import Operand, Tangle, Term

__all__ = [
    "BOXES",
    "COMPOSITIONS",
    "DIRECTIONS",
    "DOWN",
    "NEGATIONS",
    "NEITHER",
    "SUBTRACTION",
    "UP",
    "Box",
    "Composition",
    "CompositionLike",
    "Negation",
    "NegationLike",
    "Network",
    "Node",
    "Operand",
    "Polarity",
    "Tangle",
    "Term",
    "composition_of",
    "fragment",
    "lifted",
    "negation_of",
    "network_of",
]
