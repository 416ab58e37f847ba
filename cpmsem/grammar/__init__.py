"""Pregroup types, tokens and the chart parser. Nothing here knows of numbers."""

from cpmsem.grammar.chart import Chart
from cpmsem.grammar.entries import Analysis, Entry, Examples, OpenClass, Vocabulary, Word
from cpmsem.grammar.grammar import Grammar
from cpmsem.grammar.lattice import COST_UNIT
from cpmsem.grammar.parse import Parse, Shape
from cpmsem.grammar.tokens import MAX_TOKENS, Tokeniser, spelling
from cpmsem.grammar.types import SimpleType, Type, read_ports

__all__ = [
    "COST_UNIT",
    "MAX_TOKENS",
    "Analysis",
    "Chart",
    "Entry",
    "Examples",
    "Grammar",
    "OpenClass",
    "Parse",
    "Shape",
    "SimpleType",
    "Tokeniser",
    "Type",
    "Vocabulary",
    "Word",
    "read_ports",
    "spelling",
]
