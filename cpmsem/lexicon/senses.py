"""Choosing each word's sense from its context, by vectors.

A text is first read on its own: a sense scores for being common, and for lying near the words round
it. A second text is then read in the light of the first. Nothing here knows which sense lies below
which, so the choice cannot aim at a proof.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, starmap
from typing import NamedTuple

import numpy as np

from cpmsem.lexicon.bundled import BundledVectors, typicality, unit_rows
from cpmsem.lexicon.taxonomy import PARTS_OF_SPEECH, Taxonomy
from cpmsem.lexicon.vectors import Vectors
from cpmsem.lexicon.wordnet import WordNet

# A lemma and its part of speech.
Lexeme = tuple[str, str]
# A lexeme with the sense that was chosen for it, if it has any.
Meaning = tuple[str, str, int | None]
Senses = dict[Lexeme, int]
# For each of a word's senses, how far its score falls short of the best one's.
Shortfalls = Mapping[Lexeme, np.ndarray]

# A score is roughly a log probability. These are the weights of its terms: the log of a sense's
# tagged uses, the log of the number of its kinds, and how typical it is of the word.
_USES, _KINDS, _TYPICALITY = 0.8, 0.5, 3.0
# What typicality weighs besides for a verb that was hardly ever tagged, whose counts say little.
_RARE_VERB = 1.5
# The weights of cosines: with another word of the text, and with what a verb typically takes.
_NEIGHBOUR = {"v": 5.0}
_NEIGHBOUR_OTHERWISE = 14.0
_ROLES = {"subject": 8.0, "object": 15.0}
# Unrelated vectors have cosines up to about this.
_CHANCE = 0.18
# The weight of the cosine between two words in which the texts differ. Past the ceiling they are
# about one topic, and a higher cosine would only turn different words into synonyms.
_COHERENCE, _CEILING = 35.0, 0.74
# The shortfall that a counterpart can make up for: in a word of the second text, or a lone noun;
# in a noun's usual sense; and what is added for a facet of the best sense.
_LEEWAY, _USUAL_LEEWAY, _FACET_LEEWAY = 2.0, 1.0, 2.5
# Facets lie this close together, as an oak's wood and the tree do. Where a word has none by the
# language's rules, senses must be all but the same.
_FACET_COSINE, _SAME_COSINE = 0.52, 0.75
# Nothing calls up a sense that falls this far short out of context.
_FARTHEST = 4.0
# How many words of the first text are tried as the counterpart of one in the second.
_COUNTERPARTS = 4
_CACHE_SIZE = 4096


class SenseRules:
    """What a language knows of its taxonomy's habits. These defaults take it at its word."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self.taxonomy = taxonomy

    def senses(self, lemma: str, pos: str) -> Sequence[int]:
        """The senses in which a word may be taken, commonest first."""
        return self.taxonomy.senses(lemma, pos) if pos in PARTS_OF_SPEECH else ()

    def wider(self, sense: int) -> Iterable[int]:
        """The senses one step above."""
        for relation in ("hypernym", "instance_hypernym", "head"):
            yield from self.taxonomy.related(sense, relation)

    def inherits(self, lemma: str, pos: str) -> bool:
        """Whether a word lies below what its sense does."""
        return True

    def narrows(self, lemma: str, pos: str) -> str | None:
        """The word that an unlisted one is a kind of, by its form."""
        return None

    def excludes(self, one: Meaning, other: Meaning) -> bool:
        """Whether nothing can be both."""
        return False

    def has_facets(self, sense: int, uses: int) -> bool:
        """Whether a word in this sense may as well mean a closely related one."""
        return self.taxonomy.pos(sense) == "n"


class _Candidates(NamedTuple):
    """A word's senses, with their tagged uses, their scores out of context, and their vectors."""

    senses: Sequence[int]
    uses: Sequence[int]
    scores: np.ndarray
    rows: np.ndarray


def sense_rows(vectors: Vectors, taxonomy: Taxonomy, senses: Sequence[int]) -> np.ndarray:
    """A unit vector for each sense, or zeros. Most vectors know only words, which are averaged."""
    if isinstance(vectors, BundledVectors) and isinstance(taxonomy, WordNet):
        return vectors.sense_rows(senses)
    sums = [unit_rows(vectors.rows(taxonomy.lemmas(sense))).sum(axis=0) for sense in senses]
    return unit_rows(np.array(sums).reshape(len(senses), vectors.dim))


class SenseChooser:
    """It always uses the bundled vectors, so a user's vectors change grades and never verdicts."""

    def __init__(self, rules: SenseRules) -> None:
        self._rules, self._taxonomy, self._vectors = rules, rules.taxonomy, BundledVectors()
        self._candidates = lru_cache(_CACHE_SIZE)(self._find_candidates)
        self._word_row = lru_cache(_CACHE_SIZE)(self._find_word_row)
        self._filler = lru_cache(_CACHE_SIZE)(self._vectors.filler)

    def default(self, word: Lexeme) -> int | None:
        """A word's sense with no context, or None if it has none."""
        senses, _, scores, _ = self._candidates(word)
        return senses[int(scores.argmax())] if senses else None

    def senses(self, word: Lexeme) -> Sequence[int]:
        """The senses that a word may take, in the order in which its shortfalls stand."""
        return self._candidates(word).senses

    def read(self, words: Sequence[Lexeme], roles: Iterable[tuple[str, str, Lexeme]]) -> Shortfalls:
        """Score the senses of a text's words. A role is (verb, the role's name, what fills it)."""
        known = {word: each for word in words if (each := self._candidates(word)).senses}
        shortfalls = {word: each.scores for word, each in known.items()}
        doubtful = {word: each for word, each in known.items() if len(each.senses) > 1}
        if not doubtful:
            return shortfalls
        # The senses of all the words are scored side by side.
        sizes = [len(each.senses) for each in doubtful.values()]
        bounds = [*accumulate(sizes, initial=0)]
        spans = dict(zip(doubtful, starmap(slice, pairwise(bounds)), strict=True))
        priors = np.concatenate([each.scores for each in doubtful.values()])
        scores = priors + self._from_neighbours(known, doubtful, sizes)
        for word, fits in self._from_verbs(doubtful, roles).items():
            # Verbs err alike, so more of them are not more evidence.
            scores[spans[word]] += sum(fits) / len(fits)
        is_likely = priors >= -_FARTHEST
        best = np.maximum.reduceat(np.where(is_likely, scores, -np.inf), bounds[:-1])
        short = np.maximum(best.repeat(sizes) - scores, _FARTHEST * ~is_likely)
        return shortfalls | {word: short[span] for word, span in spans.items()}

    def _from_neighbours(
        self, known: Iterable[Lexeme], doubtful: Mapping[Lexeme, _Candidates], sizes: Sequence[int]
    ) -> np.ndarray | float:
        """What each sense gains by lying near the text's other words."""
        lemmas = [*dict.fromkeys(lemma for lemma, pos in known if pos != "name")]
        if len(lemmas) <= 1:
            return 0.0
        context = np.array([*map(self._word_row, lemmas)])
        rows = np.concatenate([each.rows for each in doubtful.values()])
        weights = [
            [_NEIGHBOUR.get(pos, _NEIGHBOUR_OTHERWISE) * (other != lemma) for other in lemmas]
            for lemma, pos in doubtful
        ]
        evidence = np.maximum(rows @ context.T - _CHANCE, 0)
        gains: np.ndarray = np.vecdot(evidence, np.array(weights).repeat(sizes, axis=0))
        return gains

    def _from_verbs(
        self, doubtful: Mapping[Lexeme, _Candidates], roles: Iterable[tuple[str, str, Lexeme]]
    ) -> dict[Lexeme, list[np.ndarray]]:
        """For each role that a word has, what its senses gain by being typical of that."""
        fits: dict[Lexeme, list[np.ndarray]] = {}
        for verb, role, word in dict.fromkeys(roles):
            is_open = role in _ROLES and word in doubtful
            if is_open and (filler := self._filler(verb, role)) is not None:
                evidence = np.maximum(doubtful[word].rows @ filler - _CHANCE, 0)
                fits.setdefault(word, []).append(_ROLES[role] * evidence)
        return fits

    def choose(self, first: Shortfalls, second: Shortfalls) -> Senses:
        """One sense for each word of two texts. A word of both keeps its sense in the first.

        Words in which the texts differ pair off, and each pair takes the senses that lie nearest to
        each other, of those that their own texts leave open. The first leaves little open.
        """
        chosen = {word: int(each.argmin()) for word, each in {**second, **first}.items()}
        ours = [word for word in first if word not in second]
        theirs = [word for word in second if word not in first]
        facing = [(one, other) for other in theirs for one in self._counterparts(other, ours)]
        is_lone = len(first) == len(second) == 1
        left_open = {
            word: self._left_open(word, second[word], _LEEWAY)
            if word in second
            else self._left_open(word, first[word], _LEEWAY * (is_lone and word[1] == "n"))
            for word in {word for pair in facing for word in pair}
        }
        pairs = [(*self._nearest(one, other, left_open), one, other) for one, other in facing]
        paired: set[Lexeme] = set()
        for _, sense, its_sense, one, other in sorted(pairs):
            if one not in paired and other not in paired:
                chosen[one], chosen[other] = sense, its_sense
                paired |= {one, other}
        return {word: self._candidates(word).senses[at] for word, at in chosen.items()}

    def _counterparts(self, word: Lexeme, among: Sequence[Lexeme]) -> list[Lexeme]:
        """The few words of the same part of speech that are most like one."""
        alike = [each for each in among if each[1] == word[1]]
        if len(alike) <= _COUNTERPARTS:
            return alike
        cosines = np.array([self._word_row(lemma) for lemma, _ in alike]) @ self._word_row(word[0])
        return [alike[at] for at in np.argsort(-cosines, kind="stable")[:_COUNTERPARTS]]

    def _nearest(
        self, one: Lexeme, other: Lexeme, left_open: Mapping[Lexeme, Mapping[int, float]]
    ) -> tuple[float, int, int]:
        """The best pair of senses for two words: its cost, and where each sense stands."""
        cosines = self._candidates(one).rows @ self._candidates(other).rows.T
        return min(
            (ours + theirs - _COHERENCE * min(cosines.item(at, its), _CEILING), at, its)
            for at, ours in left_open[one].items()
            for its, theirs in left_open[other].items()
        )

    def _left_open(self, word: Lexeme, shortfalls: np.ndarray, leeway: float) -> dict[int, float]:
        """The shortfalls, by their places, of the senses that the word's own text allows."""
        senses, uses, scores, rows = self._candidates(word)
        if len(senses) == 1:
            return {0: 0.0}
        best = int(shortfalls.argmin())
        least = _FACET_COSINE if self._rules.has_facets(senses[best], uses[best]) else _SAME_COSINE
        # Context says much about a noun, and too little about other words to rule out the usual.
        usual = _USUAL_LEEWAY if word[1] == "n" else np.inf
        each = zip(shortfalls.tolist(), scores.tolist(), (rows @ rows[best]).tolist(), strict=True)
        found = {}
        for at, (short, score, cosine) in enumerate(each):
            allowed = leeway + _FACET_LEEWAY * (cosine > least)
            if score >= -_FARTHEST and (short <= allowed or (score == 0 and short <= usual)):
                found[at] = short
        return found

    def _find_candidates(self, word: Lexeme) -> _Candidates:
        taxonomy, senses = self._taxonomy, self._rules.senses(*word)
        rows = sense_rows(self._vectors, taxonomy, senses).astype(np.float32)
        if len(senses) <= 1:
            return _Candidates(senses, [0] * len(senses), np.zeros(len(senses)), rows)
        listed = [*map(taxonomy.senses(*word).index, senses)]
        uses = np.array(taxonomy.counts(*word))[listed]
        kinds = [
            len(taxonomy.related(s, "hyponym")) + len(taxonomy.related(s, "similar"))
            for s in senses
        ]
        # Among senses that were never tagged, the taxonomy's order still says a little.
        scores = _USES * np.log(uses + np.arange(1, len(senses) + 1) ** -0.25)
        scores += _KINDS * np.log1p(kinds)
        if isinstance(taxonomy, WordNet):
            weight = _TYPICALITY + _RARE_VERB / (1 + uses.sum() / 2) * (word[1] == "v")
            scores += weight * np.array(typicality(*word))[listed]
        return _Candidates(senses, uses.tolist(), scores - scores.max(), rows)

    def _find_word_row(self, lemma: str) -> np.ndarray:
        row: np.ndarray = self._vectors.rows([lemma])[0].astype(np.float32)
        return row
