"""A lexicon with some of its words replaced."""

from collections.abc import Iterable, Mapping
from typing import Any

from cpmsem.files import PathLike
from cpmsem.lexicon.saved import Entry, chosen_entries, entry, save_lexicon
from cpmsem.operators import Operator

# What a lexicon may have besides its operators, and what is the same with other operators.
_SHARED = ("space", "taxonomy", "vectors", "words", "has_names")


class OverlaidLexicon:
    """The words of ``base``, but for those in ``replaced``."""

    def __init__(self, base: Any, replaced: Mapping[Entry, Operator]) -> None:
        if isinstance(base, OverlaidLexicon):
            base, replaced = base.base, {**base.replaced, **replaced}
        self.base: Any = base
        self.replaced: dict[Entry, Operator] = dict(replaced)
        self.dim = base.dim
        vars(self).update({name: getattr(base, name) for name in _SHARED if hasattr(base, name)})

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self.replaced)} trained words over {self.base!r}>"

    def operator(self, lemma: str, pos: str, sense: str | None = None) -> Operator:
        """The operator of a word."""
        if (word := entry(lemma, pos, sense)) in self.replaced:
            return self.replaced[word].in_space(getattr(self, "space", None))
        found: Operator = self.base.operator(lemma, pos, sense)
        return found

    def knows(self, lemma: str, pos: str) -> bool:
        """Whether the word has an operator."""
        return entry(lemma, pos) in self.replaced or bool(self.base.knows(lemma, pos))

    def save(self, path: PathLike, words: Iterable[Any] | None = None) -> None:
        """Write some words to a file for :func:`load_lexicon`.

        By default these are the replaced ones, and the rest too if the base lists its words.
        """
        own = [*getattr(self, "words", ()), *self.replaced]
        save_words(self, path, own if words is None else words)


def save_words(lexicon: Any, path: PathLike, words: Iterable[Any]) -> None:
    """Save some of a lexicon's words. A bare lemma is meant in each part of speech that it has."""
    chosen = chosen_entries(words, lambda word: lexicon.knows(word.lemma, word.pos))
    save_lexicon(path, {word: lexicon.operator(*word) for word in chosen})
