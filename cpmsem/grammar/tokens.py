"""Cutting text, as people type it, into tokens."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from cpmsem.errors import LimitError, ParseError, UsageError

MAX_TOKENS = 100
MAX_CHARACTERS = 5000

QUOTE = '"'
_TYPOGRAPHY = str.maketrans(
    {"’": "'", "‘": "'", "ʼ": "'", "‐": "-", "‑": "-", "\u200b": " "}
    | dict.fromkeys("“”„«»", QUOTE)
    | dict.fromkeys("\ufeff\u00ad")
)
_MARKS = ',;:()!?—–。，！？"…'
# Commas and colons between digits belong to the number.
_CHUNK = re.compile(rf"(?:[^\s{_MARKS}]++|(?<=\d)[,:](?=\d))+|\S")
_OPENERS = (".", QUOTE)
_END_MARKS = " \t\r\n.!?…。！？"
_SINGLE_QUOTES = re.compile(r"(?<![^\s(])'(?=[^\W\d]{2}|[A-Z])(.*?\S)'(?!\w)")
_STOP_IN_QUOTES = re.compile(r'([,.]+)"(?=\s|$)')
_DOTS = re.compile(r"\.{2,}")
_INITIALS = re.compile(r"[A-Z]\.|(?:[^\W\d]\.){2,}")
# A sign before or after a number, a square bracket, or a slash between words.
_SIGN = re.compile(r"(^[$£€](?=\d)|(?<=\d)%$|^\[|\]$|(?<=[^\W\d]{2})/(?=[^\W\d]{2}))")


def key(token: str) -> str:
    """The form under which a token is looked up."""
    return token.lower()


def spelling(word: str) -> str:
    """The form under which a grammar's word, perhaps of several tokens, is filed."""
    tokens = _standardise(word).split()
    return key(" ".join(t if t == QUOTE else t.replace(QUOTE, "") for t in tokens))


def initials(tokens: Sequence[str]) -> list[bool]:
    """Whether each token's capital, if it has one, says nothing: at the start, or In A Title."""
    is_title = not any(token[0].islower() for token in tokens)
    return [
        token[0].isupper() and (is_title or (before in _OPENERS and not token[1:].isupper()))
        for before, token in zip((".", *tokens), tokens, strict=False)
    ]


def _standardise(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)


def _with_quotations(text: str) -> str:
    """The text with its quotations in double marks, and their last comma or stop outside them.

    Marks that do not pair up, or that enclose a whole sentence, quote nothing in it.
    """
    if "'" in text and QUOTE not in text:
        text = _SINGLE_QUOTES.sub(r'"\1"', text)
    if QUOTE not in text:
        return text
    bare = text.strip(_END_MARKS)
    is_whole = bare.count(QUOTE) == 2 and bare[0] == bare[-1] == QUOTE
    if text.count(QUOTE) % 2 or (is_whole and not re.search(r"[.!?]\s+\w", bare)):
        return text.replace(QUOTE, " ")
    return _STOP_IN_QUOTES.sub(r'"\1', text)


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
        """The tokens of ``text``. Hyphens and affixes split only what is not a word as it is.

        Quotation marks and a final question mark are tokens only where they are words.
        """
        if not isinstance(text, str):
            raise UsageError(f"expected text, not {type(text).__name__}.")
        if len(text) > MAX_CHARACTERS:
            raise LimitError(
                f"the text has {len(text):,} characters; a sentence may have {MAX_CHARACTERS:,} "
                f"characters and {MAX_TOKENS} words."
            )
        text = _standardise(text)
        if "'" in text:
            text = self._stray_spaces.sub(lambda match: "".join(match[0].split()), text)
        text = _with_quotations(text) if is_word(QUOTE) else text.replace(QUOTE, " ")
        if ".." in text and is_word("…"):
            text = _DOTS.sub("…", text)
        body = text.rstrip(_END_MARKS)
        found: list[str] = []
        for chunk in _CHUNK.findall(body):
            is_plain = chunk.isalpha() and key(chunk) not in self.contractions
            found += (chunk,) if is_plain else self._split(chunk, is_word)
        tokens = tuple(found)
        if tokens and not {*"?？"}.isdisjoint(text[len(body) :]) and is_word("?"):
            tokens += ("?",)
        if not tokens:
            raise ParseError("the text is empty: give a sentence, a phrase or a word.")
        if len(tokens) > MAX_TOKENS:
            raise LimitError(f"the text has {len(tokens)} words; a sentence may have {MAX_TOKENS}.")
        return tokens

    @cached_property
    def _stray_spaces(self) -> re.Pattern[str]:
        """Matches a suffix that is typed with a space at its apostrophe, as in "didn 't"."""
        halves = (suffix.partition("'") for suffix in self.suffixes)
        spaced = [
            rf"{re.escape(before)}{' ?' * bool(before)}' ?{re.escape(after)}\b"
            for before, _, after in halves
            if after
        ]
        return re.compile("|".join(spaced) or "(?!)", re.IGNORECASE)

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
        if is_word(chunk) or _INITIALS.fullmatch(chunk):
            return None
        for suffix in self.suffixes:
            if lower.endswith(suffix):
                return [chunk[: -len(suffix)], chunk[-len(suffix) :]]
        if chunk.endswith("."):
            return [chunk[:-1], "."]
        if chunk.startswith("'"):
            return ["'", chunk[1:]]
        if (signs := _SIGN.findall(chunk)) and all(map(is_word, signs)):
            return [part for part in _SIGN.split(chunk) if part]
        # A leading hyphen is a minus sign, one between digits is a range, and "F-16" is a name.
        parts = re.split(r"(?<=[^\d-])-+(?![\d-])|(?<=\d)-+(?=\D)", chunk)
        return [part for part in parts if part] if len(parts) > 1 else None
