"""Cutting a text into sentences, before any of them is parsed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from cpmsem.errors import LimitError
from cpmsem.grammar import Grammar, spelling

MAX_SENTENCES = 1000
MAX_TEXT_CHARACTERS = 200_000
# The part of speech under which a grammar's traits list its abbreviations, without the last stop.
ABBREVIATION = "abbreviation"

_END = re.compile(
    r"""(?<![.!?…])[.!?…]++["”’'»)]*+(?=\s)  # a mark, what it closes, and a space
    | [。！？]++
    | (?<=[^\W\d]{2})[.!?](?=[^\W\d_]{2}|I\s)  # or a mark whose space was forgotten
    """,
    re.VERBOSE,
)
_ENCLOSED = re.compile(r'"[^"]*"|“[^“”]*”|«[^«»]*»|\([^()]*\)')
_LAST_WORD = re.compile(r"[\w.'’]*$")
_NEXT_WORD = re.compile(r"\W*(\w*)")
_DOTTED = re.compile(r"(?:[^\W\d]\.)+[^\W\d]")
_LONGEST_ABBREVIATION = 20


def split_sentences(text: str, grammar: Grammar) -> list[str]:
    """The sentences of a text, each with its end mark. A quotation or a bracket is never cut.

    >>> from cpmsem import english
    >>> split_sentences("Dr. J. Smith paid 2.50. Was it enough? It was.", english().grammar)
    ['Dr. J. Smith paid 2.50.', 'Was it enough?', 'It was.']
    """
    if len(text) > MAX_TEXT_CHARACTERS:
        raise LimitError(
            f"the text has {len(text):,} characters; a text may have {MAX_TEXT_CHARACTERS:,}."
        )
    cuts = [0, *_cuts(text, grammar), len(text)]
    pieces = (text[start:end].strip() for start, end in pairwise(cuts))
    sentences = [piece for piece in pieces if piece.strip(".!?… \t\r\n")]
    return sentences if len(sentences) > 1 else [text]


def check_length(sentences: int) -> None:
    if sentences > MAX_SENTENCES:
        raise LimitError(
            f"the text has {sentences:,} sentences; a text may have {MAX_SENTENCES:,}."
        )


def _cuts(text: str, grammar: Grammar) -> Iterator[int]:
    marks = list(_END.finditer(text))
    spans = (range(m.start() + 1, m.end()) for m in _ENCLOSED.finditer(text)) if marks else ()
    enclosed = {position for span in spans for position in span}
    for mark in marks:
        if mark.end() not in enclosed and _ends_sentence(text, mark, grammar):
            yield mark.end()


def _ends_sentence(text: str, mark: re.Match[str], grammar: Grammar) -> bool:
    start = max(0, mark.start() - _LONGEST_ABBREVIATION)
    before = _LAST_WORD.search(text[start : mark.start()].rstrip())
    after = _NEXT_WORD.match(text, mark.end())
    assert before and after
    last, following = before[0], after[1]
    capital = following[:1].isupper()
    is_spaced = mark[0] not in ".!?" or not text[mark.end() : mark.end() + 1].isalpha()
    if not (is_spaced or (last.islower() and following.istitle())):
        # "example.com" and "Node.Js" are words, but in "runs.Anna" a space is missing.
        return False
    if mark[0] != ".":
        # In «"Who?" she asked» and "well… no", the sentence goes on.
        return capital or mark[0][-1] in "!?。！？"
    traits = grammar.traits_of(spelling(last), ABBREVIATION)
    if "title" in traits:
        return False
    if "numbering" in traits:
        return not following[:1].isdigit()
    if "closing" in traits:
        return capital
    is_initial = len(last) == 1 and last.isupper() and not _is_grammatical(last, grammar, last)
    if is_initial or "ambiguous" in traits or _DOTTED.fullmatch(last):
        opens = capital and text[after.end() : after.end() + 1] != "."
        return opens and _is_grammatical(following, grammar, following.lower(), following)
    return not last or spelling(f"{last}.") not in grammar.words


def _is_grammatical(word: str, grammar: Grammar, *spellings: str) -> bool:
    """Whether the grammar lists the word in one of these spellings, and not as a name."""
    listed = grammar.words.get(spelling(word), ())
    is_name = len(word) > 1 and word.istitle()
    return any(w.text in spellings and not (is_name and w.text == word) for w in listed)
