"""Choosing each word's sense from its context, by vectors.

A text is first read on its own: a sense scores for being common, and for lying near the words round
it. A second text is then read in the light of the first. Nothing here knows which sense lies below
which, so the choice cannot aim at a proof.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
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
        known = [word for word in dict.fromkeys(words) if self._candidates(word).senses]
        lemmas = [*dict.fromkeys(lemma for lemma, pos in known if pos != "name")]
        context = np.array([*map(self._word_row, lemmas)])
        scores = {}
        for word in known:
            senses, _, scores[word], rows = self._candidates(word)
            if len(senses) > 1 and len(lemmas) > 1:
                evidence = np.maximum(context @ rows.T - _CHANCE, 0)
                evidence[lemmas.index(word[0])] = 0
                weight = _NEIGHBOUR.get(word[1], _NEIGHBOUR_OTHERWISE)
                scores[word] = scores[word] + weight * evidence.sum(axis=0)
        fits: dict[Lexeme, list[np.ndarray]] = {}
        for verb, role, word in dict.fromkeys(roles):
            is_open = role in _ROLES and len(scores.get(word, ())) > 1
            if is_open and (filler := self._filler(verb, role)) is not None:
                evidence = np.maximum(self._candidates(word).rows @ filler - _CHANCE, 0)
                fits.setdefault(word, []).append(_ROLES[role] * evidence)
        # Verbs err alike, so more of them are not more evidence.
        scores |= {word: scores[word] + sum(each) / len(each) for word, each in fits.items()}
        return {word: self._shortfalls(word, each) for word, each in scores.items()}

    def _shortfalls(self, word: Lexeme, scores: np.ndarray) -> np.ndarray:
        if len(scores) == 1:
            return scores
        is_likely = self._candidates(word).scores >= -_FARTHEST
        best = scores[is_likely].max()
        return np.where(is_likely, best - scores, np.maximum(best - scores, _FARTHEST))

    def choose(self, first: Shortfalls, second: Shortfalls) -> Senses:
        """One sense for each word of two texts. A word of both keeps its sense in the first.

        Words in which the texts differ pair off, and each pair takes the senses that lie nearest to
        each other, of those that their own texts leave open. The first leaves little open.
        """
        chosen = {word: int(each.argmin()) for word, each in {**second, **first}.items()}
        ours = [word for word in first if word not in second]
        theirs = [word for word in second if word not in first]
        pairs = [
            (*self._nearest(one, first, other, second), one, other)
            for other in theirs
            for one in self._counterparts(other, ours)
        ]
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
        self, one: Lexeme, first: Shortfalls, other: Lexeme, second: Shortfalls
    ) -> tuple[float, int, int]:
        """The best pair of senses for two words: its cost, and where each sense stands."""
        is_lone = len(first) == 1 and one[1] == "n" and len(second) == 1
        ours = self._left_open(one, first[one], _LEEWAY if is_lone else 0.0)
        theirs = self._left_open(other, second[other], _LEEWAY)
        cosines = self._candidates(one).rows @ self._candidates(other).rows.T
        costs = ours[:, None] + theirs - _COHERENCE * np.minimum(cosines, _CEILING)
        sense, its_sense = divmod(int(costs.argmin()), len(theirs))
        return float(costs[sense, its_sense]), sense, its_sense

    def _left_open(self, word: Lexeme, shortfalls: np.ndarray, leeway: float) -> np.ndarray:
        """The shortfalls, made infinite for the senses that the word's own text rules out."""
        senses, uses, scores, rows = self._candidates(word)
        if len(senses) == 1:
            return shortfalls
        best, is_open = int(shortfalls.argmin()), shortfalls <= leeway
        least = _FACET_COSINE if self._rules.has_facets(senses[best], uses[best]) else _SAME_COSINE
        is_open |= (rows @ rows[best] > least) & (shortfalls <= leeway + _FACET_LEEWAY)
        # Context says much about a noun, and too little about other words to rule out the usual.
        is_open |= (scores == 0) & (shortfalls <= (_USUAL_LEEWAY if word[1] == "n" else np.inf))
        is_open &= scores >= -_FARTHEST
        return np.where(is_open, shortfalls, np.inf)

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
            scores += _TYPICALITY * np.array(typicality(*word))[listed]
        return _Candidates(senses, uses.tolist(), scores - scores.max(), rows)

    def _find_word_row(self, lemma: str) -> np.ndarray:
        row: np.ndarray = self._vectors.rows([lemma])[0].astype(np.float32)
        return row
