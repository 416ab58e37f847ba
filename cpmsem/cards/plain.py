"""The plain text by which each kind of value shows itself, as in IPython in a terminal."""

from __future__ import annotations

from cpmsem.cards.lexicon import lexicon_text
from cpmsem.cards.reasoning import countermodel_text, formula_text
from cpmsem.diagrams import Network
from cpmsem.display import parse_text
from cpmsem.errors import CpmsemError, ParseError
from cpmsem.grammar import Grammar, Parse
from cpmsem.model import Entailment, Model, Sentence
from cpmsem.operators import Operator
from cpmsem.rich import Foreign


def text_of(value: object) -> str:
    """A value's card, without the pictures."""
    match value:
        case Sentence(parse=Parse() as parse) | (Parse() as parse):
            return parse_text(parse)
        case Entailment():
            return f"{value!r}\n\n{value.explain()!r}"
        case Grammar() | Model():
            return lexicon_text(value)
        case ParseError(partial=Parse() as partial):
            return f"ParseError: {value}\n\n{parse_text(partial)}"
        case CpmsemError():
            return f"{type(value).__name__}: {value}"
        case Foreign(kind="formula"):
            return formula_text(value.value)
        case Foreign(kind="countermodel"):
            return countermodel_text(value.value)
        case Operator() | Network():
            return str(value)
    return repr(value)
