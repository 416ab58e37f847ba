"""A pregroup grammar: its types and words, and the way from text to a chart."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from functools import cached_property, lru_cache
from secrets import token_hex
from typing import Any

from cpmsem.errors import ParseError
from cpmsem.grammar.chart import Chart
from cpmsem.grammar.entries import Analysis, Entry, Examples, OpenClass, Vocabulary, Word
from cpmsem.grammar.failure import explain_failure
from cpmsem.grammar.lattice import Choices, Contractions, Lattice
from cpmsem.grammar.lookahead import Lookahead
from cpmsem.grammar.tokens import Tokeniser, key
from cpmsem.grammar.traits import Trait, trait_finder
from cpmsem.grammar.types import Type
from cpmsem.rich import Displayable

_CACHED_WORDS = 20_000
_LOST_CAPITAL_COST = 8


@dataclass(frozen=True, eq=False, repr=False)
class Grammar(Displayable):
    """Words with their types, and the types that whole texts may reduce to.

    ``atoms`` describes each atomic type ("a noun"), and ``above`` gives the atoms that it may stand
    in for. ``targets`` gives each target type its cost. ``words`` is keyed by spelling; the key
    ``""`` holds the silent words. A listed word hides what the ``vocabulary`` knows of it, unless
    ``also_open`` gives that a cost.

    >>> entries = {"dogs": "n", "sleep": "n.r @ s", "soundly": "s.r @ s"}
    >>> words = {w: [Word(w, Entry.of(w, t), w)] for w, t in entries.items()}
    >>> grammar = Grammar("toy", {"n": "a noun", "s": "a sentence"}, {"s": 0}, words)
    >>> next(grammar.chart("Dogs sleep soundly.").readings())
    <Parse Dogs:n sleep:nʳ·s soundly:sʳ·s → s>
    """

    name: str
    atoms: Mapping[str, str]
    targets: Mapping[str, int]
    words: Mapping[str, Sequence[Word]]
    above: Mapping[str, frozenset[str]] = field(default_factory=dict)
    classes: Sequence[OpenClass] = ()
    also_open: Mapping[str, int] = field(default_factory=dict)
    tokeniser: Tokeniser = field(default_factory=Tokeniser)
    vocabulary: Vocabulary | None = None
    traits: Sequence[Trait] = ()
    examples: Sequence[Examples] = ()
    # Shared with its copies, in other processes or over another taxonomy.
    identity: str = field(default_factory=token_hex)

    def __repr__(self) -> str:
        return f"<Grammar {self.name}: {len(self.words)} words, {len(self.classes)} open classes>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Grammar, tuple(getattr(self, each.name) for each in fields(self))

    def uses(self, text: str, initial: bool = False) -> list[tuple[Word, int]]:
        """Every use of a word, each with the cost that its rarity adds to its entry's."""
        lower = key(text)
        # "Bill" is listed, and "a bill" is not him.
        doubt = _LOST_CAPITAL_COST if text.islower() and lower in self.also_open else 0
        listed = [
            (word._replace(text=text), doubt if word.text.istitle() else 0)
            for word in self.words.get(lower, ())
        ]
        if self.vocabulary is None or (listed and lower not in self.also_open):
            return listed
        analyses = self.vocabulary.analyses(text, initial)
        if not analyses and not listed and " " not in text:
            analyses = self.vocabulary.guesses(text, initial)
        cheapest: dict[Entry, tuple[Word, int]] = {}
        for analysis in analyses:
            cost = analysis.cost + self.also_open.get(lower, 0)
            for entry in self._open_entries(analysis):
                if entry not in cheapest or cost < cheapest[entry][1]:
                    word = Word(
                        text,
                        entry,
                        analysis.lemma,
                        analysis.pos,
                        analysis.sense,
                        None,
                        analysis.form,
                    )
                    cheapest[entry] = (word, cost)
        return listed + list(cheapest.values())

    def _open_entries(self, analysis: Analysis) -> Iterator[Entry]:
        taken = set()
        for each in self.classes:
            if each.fits(analysis) and each.group not in taken:
                if each.group:
                    taken.add(each.group)
                yield from (e for forms, e in each.entries if not forms or analysis.form in forms)

    @cached_property
    def traits_of(self) -> Callable[[str, str], frozenset[str]]:
        """The names of the traits of a lemma in a part of speech."""
        return trait_finder(self.traits, self.vocabulary.properties if self.vocabulary else None)

    def tokens(self, text: str) -> tuple[str, ...]:
        return self.tokeniser(text, self._is_word)

    def chart(self, text: str) -> Chart:
        """All readings of ``text``. Raises ParseError, with what is left over, if it has none."""
        lattice = self._lattice(self.tokens(text))
        chart = Chart(lattice, self._contractions, self._lookahead)
        if not chart.costs:
            raise explain_failure(lattice, self._contractions, self.targets, self.atoms)
        return chart

    def chart_of(self, uses: Sequence[Sequence[tuple[Word, int]]]) -> Chart:
        """All readings of words whose types are given. Their features are not checked."""
        contractions = Contractions(self._featureless)
        lattice = [[(1, Choices(options, contractions))] for options in uses]
        lookahead = Lookahead(contractions, self._target_choices(contractions), ())
        chart = Chart(lattice, contractions, lookahead)
        if not chart.costs:
            raise explain_failure(lattice, contractions, self.targets, self.atoms)
        return chart

    def _lattice(self, tokens: tuple[str, ...]) -> Lattice:
        lattice: Lattice = []
        reachable = {0}
        # In A Title, as at the start of a sentence, a capital does not mark a name.
        is_title = not any(token[0].islower() for token in tokens)
        for start, token in enumerate(tokens):
            options = []
            phrase, end = token, start + 1
            while True:
                if choices := self._choices(phrase, is_title or start == 0):
                    options.append((end - start, choices))
                if end == len(tokens) or not self._starts_phrase(key(phrase)):
                    break
                phrase, end = f"{phrase} {tokens[end]}", end + 1
            lattice.append(options)
            if start in reachable:
                reachable.update(start + length for length, _ in options)
        if len(tokens) not in reachable:
            raise self._unknown(tokens[max(reachable)])
        return lattice

    def _unknown(self, token: str) -> ParseError:
        close = get_close_matches(key(token), self.words, n=1)
        hint = f' Did you mean "{self.words[close[0]][0].text}"?' if close else ""
        return ParseError(f'"{token}" is not a word of the grammar {self.name}.{hint}')

    def _is_word(self, text: str) -> bool:
        if key(text) in self.words or key(text) in self._phrase_tokens:
            return True
        return bool(self.vocabulary and self.vocabulary.analyses(text, False))

    @cached_property
    def _starts_phrase(self) -> Callable[[str], bool]:
        phrases = [word.split() for word in self.words]
        listed = {" ".join(words[:n]) for words in phrases for n in range(1, len(words))}

        @lru_cache(_CACHED_WORDS)
        def starts_phrase(words: str) -> bool:
            return words in listed or bool(self.vocabulary and self.vocabulary.starts_phrase(words))

        return starts_phrase

    @cached_property
    def _phrase_tokens(self) -> frozenset[str]:
        return frozenset(token for word in self.words for token in word.split())

    @cached_property
    def _featureless(self) -> dict[str, frozenset[str]]:
        def base(atom: str) -> str:
            return atom.partition("[")[0]

        return {a: frozenset(b for b in self.atoms if base(a) == base(b)) for a in self.atoms}

    @cached_property
    def _contractions(self) -> Contractions:
        return Contractions(self.above)

    @cached_property
    def _choices(self) -> Any:
        @lru_cache(_CACHED_WORDS)
        def choices(text: str, initial: bool) -> Choices | None:
            uses = [use for use in self.uses(text, initial) if not use[0].entry.typed_only]
            return Choices(uses, self._contractions) if uses else None

        return choices

    @cached_property
    def _lookahead(self) -> Lookahead:
        targets = self._target_choices(self._contractions)
        return Lookahead(self._contractions, targets, self.words.get("", ()))

    def _target_choices(self, contractions: Contractions) -> Choices:
        # Text reduces to t exactly when text followed by t's right adjoint reduces to nothing.
        entries = [(Entry(t, Type(t).r, ()), cost) for t, cost in self.targets.items()]
        return Choices(
            [(Word("", e, e.name), cost) for e, cost in entries], contractions, final=True
        )
