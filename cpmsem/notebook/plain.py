"""The plain text by which each kind of value shows itself, as in IPython in a terminal."""

from __future__ import annotations

from pathlib import Path
from traceback import extract_tb

from cpmsem.diagrams import Network
from cpmsem.display import parse_text
from cpmsem.errors import ParseError
from cpmsem.grammar import Grammar, Parse
from cpmsem.model import Entailment, Model, Sentence
from cpmsem.notebook.lexicon_card import lexicon_text
from cpmsem.operators import Operator

_PACKAGE = Path(__file__).parent.parent


def text_of(value: object) -> str:
    """A value's card, without the pictures."""
    match value:
        case Sentence(parse=Parse() as parse) | (Parse() as parse):
            return parse_text(parse)
        case Entailment():
            return f"{value!r}\n\n{value.explain()!r}"
        case Grammar() | Model():
            return lexicon_text(value)
        case ParseError():
            how_far = f"\n\n{parse_text(value.partial)}" if isinstance(value.partial, Parse) else ""
            return f"ParseError: {value}{how_far}"
        case Operator() | Network():
            return str(value)
    return repr(value)


def raised(error: ParseError) -> list[str]:
    """The user's line that failed, and how far the parse got. The parser's frames say nothing."""
    frames = extract_tb(error.__traceback__)
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    where = [f"line {frame.lineno}: {frame.line}" for frame in own[-1:] if frame.line]
    return [*where, *text_of(error).splitlines()]
