"""Cutting text, as people type it, into tokens."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from cpmsem.errors import LimitError, ParseError, UsageError

MAX_TOKENS = 100
MAX_CHARACTERS = 5000

_TYPOGRAPHY = str.maketrans(
    {"’": "'", "‘": "'", "ʼ": "'", "‐": "-", "‑": "-", "\u200b": " "}
    | dict.fromkeys('"“”„«»', " ")
    | dict.fromkeys("\ufeff\u00ad")
)
_MARKS = ",;:()!?—–。，！？"
# Commas and colons between digits belong to the number.
_CHUNK = re.compile(rf"(?:[^\s{_MARKS}]|(?<=\d)[,:](?=\d))+|\S")
_OPENERS = (".", '"')
_END_MARKS = " \t\r\n.!?…。！？"


def key(token: str) -> str:
    """The form under which a token is looked up."""
    return token.lower()


def spelling(word: str) -> str:
    """The form under which a grammar's word, perhaps of several tokens, is filed."""
    return key(" ".join(_standardise(word).split()))


def initials(tokens: Sequence[str]) -> list[bool]:
    """Whether each token's capital, if it has one, says nothing: at the start, or In A Title."""
    is_title = not any(token[0].islower() for token in tokens)
    return [
        token[0].isupper() and (is_title or before in _OPENERS)
        for before, token in zip((".", *tokens), tokens, strict=False)
    ]


def _standardise(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)


@dataclass(frozen=True)
class Tokeniser:
    """A language's rules for contractions and affixes. They come from its grammar file.

    >>> Tokeniser(suffixes=("n't",), prefixes=("non-",))("Non-dogs  don’t run.")
    ('Non-', 'dogs', 'do', "n't", 'run')
    """

    prefixes: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()
    contractions: Mapping[str, str] = field(default_factory=dict)

    def __call__(
        self, text: str, is_word: Callable[[str], bool] = lambda _: False
    ) -> tuple[str, ...]:
        """The tokens of ``text``. Hyphens and affixes split only what is not a word as it is."""
        if not isinstance(text, str):
            raise UsageError(f"expected text, not {type(text).__name__}.")
        if len(text) > MAX_CHARACTERS:
            raise LimitError(
                f"the text has {len(text):,} characters; a sentence may have {MAX_CHARACTERS:,} "
                f"characters and {MAX_TOKENS} words."
            )
        chunks = _CHUNK.findall(_standardise(text).rstrip(_END_MARKS))
        tokens = tuple(token for chunk in chunks for token in self._split(chunk, is_word))
        if not tokens:
            raise ParseError("the text is empty: give a sentence, a phrase or a word.")
        if len(tokens) > MAX_TOKENS:
            raise LimitError(f"the text has {len(tokens)} words; a sentence may have {MAX_TOKENS}.")
        return tokens

    def _split(self, chunk: str, is_word: Callable[[str], bool]) -> Iterator[str]:
        pending = [chunk]
        while pending:
            piece = pending.pop()
            parts = self._parts(piece, is_word)
            if parts is None:
                yield piece
            else:
                pending.extend(reversed(parts))

    def _parts(self, chunk: str, is_word: Callable[[str], bool]) -> list[str] | None:
        lower = key(chunk)
        if lower in self.contractions:
            return self.contractions[lower].split()
        if chunk.isalpha() or len(chunk) == 1 or lower in self.prefixes or lower in self.suffixes:
            return None
        for prefix in self.prefixes:
            if lower.startswith(prefix):
                return [chunk[: len(prefix)], chunk[len(prefix) :]]
        if is_word(chunk):
            return None
        for suffix in self.suffixes:
            if lower.endswith(suffix):
                return [chunk[: -len(suffix)], chunk[-len(suffix) :]]
        if chunk.endswith("."):
            return [chunk[:-1], "."]
        if chunk.startswith("'"):
            return ["'", chunk[1:]]
        # A leading hyphen is a minus sign, and one between digits is a range.
        parts = re.split(r"(?<=[^\d-])-+|(?<=\d)-+(?=\D)", chunk)
        return [part for part in parts if part] if len(parts) > 1 else None
