"""Words that a model does not know, and what each may be a slip for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import log1p
from string import ascii_lowercase

from cpmsem.grammar import Grammar
from cpmsem.lexicon.wordnet import wordnet
from cpmsem.model import Sentence

_LONGEST_WORD = 30
_MOST_SEARCHED = 5


def unknown_notice(sentences: Iterable[Sentence]) -> str:
    """A sentence or two on each unknown word, or nothing if there is none."""
    unknown = {word: each.model.grammar for each in sentences for word in each.unknown}
    if not unknown:
        return ""
    listed = ", ".join(f'"{word}"' for word in unknown)
    subject = "it is" if len(unknown) == 1 else "each is"
    notice = f"The model does not know {listed}, so {subject} related to no other word."
    guesses = (intended(*each) for each in list(unknown.items())[:_MOST_SEARCHED])
    meant = " and ".join(f'"{guess}"' for guess in guesses if guess)
    return f"{notice} Did you mean {meant}?" if meant else notice


def intended(word: str, grammar: Grammar) -> str:
    """The likeliest word that is one slip of the keyboard away, if this is no word itself.

    >>> import cpmsem
    >>> intended("dgos", cpmsem.english().grammar)
    'dogs'
    """
    typed = word.lower()
    if len(typed) > _LONGEST_WORD or _uses(typed, grammar):
        return ""
    scores = {slip: likelihood * log1p(_uses(slip, grammar)) for slip, likelihood in _slips(typed)}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else ""


def _slips(word: str) -> Iterator[tuple[str, float]]:
    """Each spelling one edit away, least likely first: there are 26 ways to hit a wrong key."""
    splits = [(word[:i], word[i:]) for i in range(len(word) + 1)]
    yield from ((a + letter + b[1:], 1) for a, b in splits if b for letter in ascii_lowercase)
    yield from ((a + b[1:], 2) for a, b in splits if b)
    yield from ((a + letter + b, 5) for a, b in splits for letter in ascii_lowercase)
    yield from ((a + b[1] + b[0] + b[2:], 30) for a, b in splits if len(b) > 1)


def _uses(form: str, grammar: Grammar) -> int:
    """Roughly how common a form is: 0 if it is no word."""
    analyses = grammar.vocabulary.analyses(form, False) if grammar.vocabulary and form else ()
    counts = (1 + sum(wordnet().counts(each.lemma, each.pos)) for each in analyses)
    return max(counts, default=0) + 100 * bool(form and form in grammar.words)
