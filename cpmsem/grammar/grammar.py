"""A pregroup grammar: its types and words, and the way from text to a chart."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from functools import cached_property, lru_cache
from math import inf
from secrets import token_hex
from typing import Any

from cpmsem.errors import ParseError
from cpmsem.grammar.agreement import Clash
from cpmsem.grammar.chart import Chart
from cpmsem.grammar.entries import Analysis, Entry, Examples, OpenClass, Vocabulary, Word
from cpmsem.grammar.failure import explain_failure
from cpmsem.grammar.forest import Forest
from cpmsem.grammar.lattice import COST_UNIT, Contractions, Lattice, Options
from cpmsem.grammar.plausibility import check_plausible
from cpmsem.grammar.preferences import Preferences
from cpmsem.grammar.supertagger import Span, Supertagger, Supertags, Uses
from cpmsem.grammar.tagger import Clues, Tagger
from cpmsem.grammar.tokens import Tokeniser, initials, key
from cpmsem.grammar.traits import Trait, Traits
from cpmsem.grammar.types import Type
from cpmsem.rich import Displayable

_CACHED_WORDS = 20_000
_CACHED_CHARTS = 16
_ACRONYM_COST = 8
_LOST_CAPITAL_COST = 16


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
    far_fetched: float = inf
    agreement: Sequence[Clash] = ()
    tagger: Tagger = field(default_factory=Tagger)
    preferences: Preferences = field(default_factory=Preferences)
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
        # "US" is not "us", but otherwise a listed word is a name only if it is listed as one.
        is_acronym = len(text) > 1 and text.isupper() and not initial
        listed = [
            (Word(text, *word[1:]), doubt * word.text.istitle() + _ACRONYM_COST * is_acronym)
            for word in self.words.get(lower, ())
        ]
        if listed and lower not in self.also_open and not is_acronym:
            return listed
        may_be_name = is_acronym or any(w.text.istitle() for w in self.words.get(lower, ()))
        cheapest: dict[Entry, tuple[Word, int]] = {}
        for analysis in self.analyses(text, initial):
            lemma, pos, form, cost, tags, sense = analysis
            if listed and ("unknown" in tags or (pos == "name" and not may_be_name)):
                continue
            cost += self.also_open.get(lower, 0)
            for entry in self._open_entries(analysis):
                if entry not in cheapest or cost < cheapest[entry][1]:
                    cheapest[entry] = (Word(text, entry, lemma, pos, sense, None, form), cost)
        return listed + list(cheapest.values())

    @cached_property
    def analyses(self) -> Callable[[str, bool], Sequence[Analysis]]:
        """What the vocabulary knows of a word or, of one token that it lacks, guesses."""

        @lru_cache(_CACHED_WORDS)
        def analyses(text: str, initial: bool) -> Sequence[Analysis]:
            if self.vocabulary is None:
                return ()
            known = self.vocabulary.analyses(text, initial)
            return known if known or " " in text else self.vocabulary.guesses(text, initial)

        return analyses

    @cached_property
    def _open_entries(self) -> Callable[[Analysis], tuple[Entry, ...]]:
        lemmas = frozenset().union(*(each.lemmas | each.unless for each in self.classes))
        tags = frozenset().union(*(each.tags for each in self.classes))

        @lru_cache(_CACHED_WORDS)
        def entries(analysis: Analysis) -> tuple[Entry, ...]:
            found: list[Entry] = []
            taken = set()
            for each in self.classes:
                if each.fits(analysis) and each.group not in taken:
                    taken.add(each.group or None)
                    found += (e for forms, e in each.entries if not forms or analysis.form in forms)
            return tuple(found)

        # Words that no class tells apart share their entries.
        return lambda a: entries(Analysis(a.lemma * (a.lemma in lemmas), *a[1:3], 0, a.tags & tags))

    @cached_property
    def traits_of(self) -> Traits:
        """The names of the traits of a lemma in a part of speech."""
        return Traits(self.traits, self.vocabulary.properties if self.vocabulary else None)

    def tokens(self, text: str) -> tuple[str, ...]:
        return self.tokeniser(text, self._is_word)

    def chart(self, text: str) -> Chart:
        """All readings of ``text``. Raises ParseError, with what is left over, if it has none."""
        return self._chart(self.tokens(text))

    @cached_property
    def _chart(self) -> Callable[[tuple[str, ...]], Chart]:
        @lru_cache(_CACHED_CHARTS)
        def chart(tokens: tuple[str, ...]) -> Chart:
            supertags = self.supertags(tokens)
            found = Chart(supertags, self.contractions, self.agreement)
            if found.best is None:
                lattice = supertags.lattice()
                raise explain_failure(lattice, self.contractions, self.targets, self.atoms)
            check_plausible(found.best, supertags, self.targets, self.far_fetched)
            return found

        return chart

    def chart_of(self, uses: Sequence[Sequence[tuple[Word, int]]]) -> Forest:
        """All readings of words whose types are given. Their features are not checked."""
        types = (word.type for options in uses for word, _ in options)
        contractions = Contractions(self._featureless, types, [w.type for w in self._targets], {})

        def options(length: int, found: Iterable[tuple[Word, int]]) -> Options:
            costs = [(word, (cost + word.entry.cost) * COST_UNIT) for word, cost in found]
            return contractions.options(length, costs)

        targets = options(0, ((word, 0) for word in self._targets))
        lattice = Lattice([[options(1, each)] for each in uses], [None] * (len(uses) + 1), targets)
        forest = Forest(lattice, contractions)
        if not forest.targets:
            raise explain_failure(lattice, contractions, self.targets, self.atoms)
        return forest

    def supertags(self, tokens: tuple[str, ...]) -> Supertags:
        """Every use of every word and phrase among the tokens, with its cost there."""
        spans, clues = [], []
        reachable = {0}
        for start, initial in enumerate(initials(tokens)):
            phrase, end = tokens[start], start + 1
            clues.append(self._clues(phrase, initial))
            while True:
                uses, goes_on = self._weighed(phrase, initial)
                if uses:
                    spans.append(Span(start, end - start, uses))
                    if start in reachable:
                        reachable.add(end)
                if end == len(tokens) or not goes_on:
                    break
                phrase, end = f"{phrase} {tokens[end]}", end + 1
        if len(tokens) not in reachable:
            raise self._unknown(tokens[max(reachable)])
        return Supertags(self.supertagger, spans, clues)

    def _unknown(self, token: str) -> ParseError:
        close = get_close_matches(key(token), self.words, n=1)
        hint = f' Did you mean "{self.words[close[0]][0].text}"?' if close else ""
        return ParseError(f'"{token}" is not a word of the grammar {self.name}.{hint}')

    def _is_word(self, text: str) -> bool:
        if key(text) in self.words or key(text) in self._phrase_tokens:
            return True
        # "dial-up" is a word of its own, unlike "long-haired" and "twenty-five".
        halves = key(text).split("-")
        is_mixed = sorted(half in self.words for half in halves) == [False, True]
        if self.vocabulary and is_mixed and all(map(str.isalpha, halves)):
            return True
        if text.endswith(".") and self.traits_of(key(text[:-1]), "abbreviation"):
            return True
        return bool(self.vocabulary and self.vocabulary.analyses(text, False))

    @cached_property
    def _phrase_tokens(self) -> frozenset[str]:
        return frozenset(token for word in self.words for token in word.split())

    @cached_property
    def _featureless(self) -> dict[str, frozenset[str]]:
        def base(atom: str) -> str:
            return atom.partition("[")[0]

        return {a: frozenset(b for b in self.atoms if base(a) == base(b)) for a in self.atoms}

    @cached_property
    def entries(self) -> list[Entry]:
        """Every entry that the parser may use in text."""
        listed = (word.entry for words in self.words.values() for word in words)
        opened = (entry for each in self.classes for _, entry in each.entries)
        return [entry for entry in dict.fromkeys([*listed, *opened]) if not entry.typed_only]

    @cached_property
    def contractions(self) -> Contractions:
        types, targets = (e.type for e in self.entries), (word.type for word in self._targets)
        return Contractions(self.above, types, targets, self.preferences.rates)

    @cached_property
    def supertagger(self) -> Supertagger:
        silent = [word for word in self.words.get("", ()) if not word.entry.typed_only]
        return Supertagger(self.tagger, self.preferences, self.contractions, silent, self._targets)

    @cached_property
    def _weighed(self) -> Callable[[str, bool], tuple[Uses | None, bool]]:
        """A phrase's uses, and whether a longer one begins with it."""
        phrases = [word.split() for word in self.words if " " in word]
        starts = {" ".join(words[:n]) for words in phrases for n in range(1, len(words))}

        @lru_cache(_CACHED_WORDS)
        def weighed(text: str, initial: bool) -> tuple[Uses | None, bool]:
            found = [use for use in self.uses(text, initial) if not use[0].entry.typed_only]
            goes_on = key(text) in starts or bool(
                self.vocabulary and self.vocabulary.starts_phrase(key(text))
            )
            return self.supertagger.uses(found) if found else None, goes_on

        return weighed

    @cached_property
    def _clues(self) -> Callable[[str, bool], Clues]:
        @lru_cache(_CACHED_WORDS)
        def clues(token: str, initial: bool) -> Clues:
            return self.tagger.clues(token, initial, self.analyses(token, initial))

        return clues

    @cached_property
    def _targets(self) -> list[Word]:
        # Text reduces to t exactly when text followed by t's right adjoint reduces to nothing.
        return [
            Word("", Entry(f"target {target}", Type(target).r, (), cost=cost), target)
            for target, cost in self.targets.items()
        ]
