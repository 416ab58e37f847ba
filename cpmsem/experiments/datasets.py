"""Sets of labelled pairs in the manner of KS2016: read from a file, or built from WordNet."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from cpmsem.errors import DataError, LimitError, UsageError
from cpmsem.experiments.labels import ENTAILMENT
from cpmsem.experiments.lookup import is_below, uses
from cpmsem.experiments.pairs import PairFile
from cpmsem.experiments.phrases import (
    PATTERNS,
    Phrase,
    PhrasePair,
    PhraseWord,
    pattern_of,
    phrase_of,
)
from cpmsem.files import PathLike
from cpmsem.lexicon import Taxonomy, wordnet

# Entailing pairs in a built set. KS2016's SV file has as many.
SIZE = 135
MAX_SIZE = 10_000
# Tagged uses that make a sense common enough to be drawn.
_COMMON = 3


class Dataset(NamedTuple):
    """The pairs in which the first phrase entails the second, and those in which it does not."""

    name: str
    pattern: str
    positives: list[PhrasePair]
    negatives: list[PhrasePair]


def read_dataset(path: PathLike, pattern: str | None = None) -> Dataset:
    """Read rows such as ``summer finish,season end,T``.

    Give the ``pattern``, SV, VO or SVO, unless the file's name ends in it.
    """
    file = PairFile(path)
    pattern = pattern_of(pattern, path)
    if pattern is None:
        raise UsageError(
            f"give the pattern of {path}: SV, VO or SVO, as in --pattern SV. It is never guessed, "
            'since "travel dimension" reads both ways.'
        )
    dataset = Dataset(Path(path).name, pattern, [], [])
    for row in file:
        try:
            if not isinstance(row.premise, str):
                raise DataError("a row has one premise, and not a list of them.")
            first, second = (phrase_of(text, pattern) for text in (row.premise, row.hypothesis))
            if not row.gold:
                raise DataError("a row is two phrases and a label, T or F.")
        except DataError as error:
            raise DataError(f"{path}, line {row.line}: {error}") from None
        side = dataset.positives if row.gold == ENTAILMENT else dataset.negatives
        side.append((first.map(_lemma), second.map(_lemma)))
    if not (dataset.positives and dataset.negatives):
        raise DataError(f"{path} has only one kind of label: an AUC needs both T and F.")
    return dataset


def _lemma(term: PhraseWord) -> PhraseWord:
    lemmas = [lemma for lemma, pos, _ in wordnet().analyses(term.lemma) if pos == term.pos]
    return term if term.lemma in lemmas or not lemmas else term._replace(lemma=lemmas[0])


def wordnet_dataset(pattern: str = "SV", size: int = SIZE, seed: int = 0) -> Dataset:
    """Build a set by the recipe of Lewis (2020, section 4.1).

    Each word of a premise is a common one, and the hypothesis has a direct hypernym of its first
    sense. The negatives are the ``size`` positives reversed.

    >>> pairs = wordnet_dataset("VO", size=2)
    >>> pairs.negatives[0] == pairs.positives[0][::-1]
    True
    """
    pattern = pattern_of(pattern) or "SV"
    if size > MAX_SIZE:
        raise LimitError(f"a built set has at most {MAX_SIZE:,} entailing pairs, not {size:,}.")
    random = Random(seed)
    steps = {pos: _steps_up(wordnet(), pos, random) for pos in "nv"}
    positives = []
    for _ in range(size):
        drawn = {role: next(steps["v" if role == "verb" else "n"]) for role in PATTERNS[pattern]}
        narrow, wide = ({role: two[side] for role, two in drawn.items()} for side in (0, 1))
        positives.append((Phrase.of(narrow), Phrase.of(wide)))
    negatives = [(wide, narrow) for narrow, wide in positives]
    return Dataset(f"pairs built from WordNet with seed {seed}", pattern, positives, negatives)


def _steps_up(net: Taxonomy, pos: str, random: Random) -> Iterator[tuple[PhraseWord, PhraseWord]]:
    """Common words without end, each with a hypernym that is no synonym of it in any sense."""
    words = net.words()
    while True:
        narrow = PhraseWord(words[int(random.random() * len(words))], pos)
        for sense in net.senses(narrow.lemma, pos)[:1]:
            if not _is_common(net, narrow.lemma, sense):
                continue
            above = [
                PhraseWord(lemma, pos)
                for hypernym in net.related(sense, "hypernym")
                for lemma in net.lemmas(hypernym)
                if _is_common(net, lemma, hypernym)
                and not is_below(net, PhraseWord(lemma, pos), narrow)
            ]
            yield from ((narrow, wide) for wide in above[:1])


def _is_common(net: Taxonomy, lemma: str, sense: int) -> bool:
    return lemma.isalpha() and len(lemma) > 2 and uses(net, lemma, sense) >= _COMMON
