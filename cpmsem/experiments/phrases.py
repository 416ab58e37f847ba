"""The short sentences of KS2016, and the four ways in which Lewis (2020) negates a pair of them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cpmsem.diagrams import Term
from cpmsem.errors import DataError, UsageError
from cpmsem.files import PathLike

PATTERNS = {
    "SV": ("subject", "verb"),
    "VO": ("verb", "object"),
    "SVO": ("subject", "verb", "object"),
}
# Whether the noun is negated, and whether the verb phrase is, under the paper's headings.
NEGATIONS = {
    "noun-verb": (False, False),
    "¬noun-verb": (True, False),
    "noun-¬verb": (False, True),
    "¬noun-¬verb": (True, True),
}
PLAIN = "noun-verb"


class PhraseWord(NamedTuple):
    """A word. Negation is "non-" on a noun, and on a verb "do not", which takes in its object."""

    lemma: str
    pos: str
    negated: bool = False

    @property
    def english(self) -> str:
        word = pinned(self.lemma, self.pos)
        if not self.negated:
            return word
        return f"non-{word}" if self.pos == "n" else f"do not {word}"


class Phrase(NamedTuple):
    """A verb with its subject, its object or both."""

    subject: PhraseWord | None
    verb: PhraseWord
    object: PhraseWord | None

    @classmethod
    def of(cls, roles: Mapping[str, PhraseWord]) -> "Phrase":
        return cls(roles.get("subject"), roles["verb"], roles.get("object"))

    def map(self, change: Callable[[PhraseWord], PhraseWord]) -> "Phrase":
        subject, verb, object = self
        return Phrase(subject and change(subject), change(verb), object and change(object))

    @property
    def terms(self) -> Iterator[PhraseWord]:
        return filter(None, self)

    @property
    def noun(self) -> PhraseWord:
        """The subject, or failing that the object, which the verb's negation covers too."""
        if self.subject:
            return self.subject
        assert self.object
        return self.object._replace(negated=self.object.negated != self.verb.negated)

    @property
    def english(self) -> str:
        """The text that the compiler reads as this phrase, and as no other.

        >>> phrase_of("travel dimension", "SV").english
        'some travel.n dimension.v'
        """
        words = " ".join(term.english for term in self.terms)
        return f"some {words}" if self.subject else words

    def tree(self, words: Sequence[tuple[str, str]]) -> Term:
        """The boxes that the grammar gives ``english``, each word at its place in ``words``."""

        def leaf(term: PhraseWord) -> Term:
            return Term("word", word=words.index((term.lemma, term.pos)))

        def signed(term: PhraseWord, tree: Term) -> Term:
            return Term("not", (tree,)) if term.negated else tree

        def applied(effect: Term, noun: PhraseWord | None, role: str) -> Term:
            if noun is None:
                return effect
            return Term("product", (signed(noun, leaf(noun)), effect), (role,))

        predicate = signed(self.verb, applied(leaf(self.verb), self.object, "object"))
        return applied(predicate, self.subject, "subject")


PhrasePair = tuple[Phrase, Phrase]


def pinned(word: str, pos: str) -> str:
    """Text in which a word can have only this part of speech."""
    return f"{'_'.join(word.split())}.{pos}"


def pattern_of(pattern: str | None, path: PathLike = "") -> str | None:
    """The pattern given, or else the one that ends the file's name, as in KS2016-SV.txt."""
    if pattern is None:
        last = re.split(r"[-_. ]", Path(path).stem)[-1]
        return last if last in PATTERNS else None
    if str(pattern).upper() not in PATTERNS:
        raise UsageError(f"there is no pattern {pattern!r}: choose {', '.join(PATTERNS)}.")
    return pattern.upper()


def phrase_of(text: str, pattern: str) -> Phrase:
    words, roles = text.lower().split(), PATTERNS[pattern]
    if len(words) != len(roles):
        raise DataError(
            f'"{text}" does not fit the pattern {pattern}, which has {len(roles)} words: '
            f"{', '.join(roles)}."
        )
    terms = {
        role: PhraseWord(word.replace("_", " "), "v" if role == "verb" else "n")
        for role, word in zip(roles, words, strict=True)
    }
    return Phrase.of(terms)


def negated(pair: PhrasePair, negation: str) -> PhrasePair:
    """Negate both phrases, and keep the pair's logic (Lewis 2020, eqs. 34-37).

    Negation reverses the order, so what it covers changes sides.

    >>> pair = phrase_of("dog run", "SV"), phrase_of("mammal move", "SV")
    >>> [phrase.english for phrase in negated(pair, "¬noun-verb")]
    ['some non-mammal.n run.v', 'some non-dog.n move.v']
    """
    noun, verb = NEGATIONS[negation]
    first, second = pair
    if noun:
        role = "subject" if first.subject else "object"
        first, second = (
            own._replace(**{role: getattr(other, role)._replace(negated=True)})
            for own, other in ((first, second), (second, first))
        )
    if verb:
        first, second = (
            Phrase(own.subject, other.verb._replace(negated=True), other.object)
            for own, other in ((first, second), (second, first))
        )
    return first, second
