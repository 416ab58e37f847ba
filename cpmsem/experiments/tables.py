"""From scores to tables: those of Lewis (2020), and the controls that the paper leaves open."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from operator import attrgetter

import numpy as np

from cpmsem.errors import CpmsemError, DataError
from cpmsem.experiments.bootstrap import bootstrap_aucs, significantly_better
from cpmsem.experiments.datasets import Dataset
from cpmsem.experiments.lookup import share_below
from cpmsem.experiments.metrics import Floats
from cpmsem.experiments.negatives import Negatives
from cpmsem.experiments.phrases import NEGATIONS, PhrasePair, negated
from cpmsem.experiments.published import AVERAGE, MEASURES, MODELS, NOUN_ONLY, grade, trace_score
from cpmsem.experiments.report import Table
from cpmsem.lexicon import HyponymLexicon
from cpmsem.model import Model
from cpmsem.progress import tracked

# Each model is tested against the baselines that stand above it in the table.
_TESTS = [
    (model, rival, mark)
    for rival, mark in ((AVERAGE, "*"), (NOUN_ONLY, "+"))
    for model in MODELS[MODELS.index(rival) + 1 :]
]
TESTS_IN_A_TABLE = len(_TESTS) * len(NEGATIONS)
_NUMBER_IN_PAPER = {(300, "k_ba"): 1, (300, "k_e"): 2, (50, "k_ba"): 3, (50, "k_e"): 4}
_WORDS_NAMED = 10


@dataclass(frozen=True)
class Settings:
    resamples: int
    seed: int
    jobs: int | None
    progress: bool

    def aucs(self, positives: Floats, negatives: Floats) -> Floats:
        return bootstrap_aucs(positives, negatives, self.resamples, self.seed)

    def mean_auc(
        self,
        score: Callable[[PhrasePair], float],
        positives: Iterable[PhrasePair],
        negatives: Iterable[PhrasePair],
    ) -> float:
        scores = (np.fromiter(map(score, pairs), float) for pairs in (positives, negatives))
        return float(self.aucs(*scores).mean())


class PublishedTables:
    """The published models on one set of pairs and one lexicon."""

    def __init__(self, dataset: Dataset, lexicon: HyponymLexicon, settings: Settings) -> None:
        self._lexicon, self._settings = lexicon, settings
        name = "derived vectors" if lexicon.vectors is None else lexicon.vectors.name
        self._vectors = f"{name}, d = {lexicon.dim}"
        self.notes: list[str] = []
        self._positives = self._covered(dataset.positives, "entailing")
        self._negatives = self._covered(dataset.negatives, "non-entailing")
        if not (self._positives and self._negatives):
            raise DataError(" ".join([*self.notes, "An AUC needs pairs of both kinds."]))
        self._grade = partial(grade, lexicon, jobs=settings.jobs, progress=settings.progress)
        self._scores = self._grade(self._positives + self._negatives, tuple(NEGATIONS))

    def _covered(self, pairs: Sequence[PhrasePair], kind: str) -> list[PhrasePair]:
        """The pairs whose words all have operators. The others are noted."""
        words = [{*first.terms, *second.terms} for first, second in pairs]
        missing = {t for t in set().union(*words) if not self._lexicon.knows(t.lemma, t.pos)}
        kept = [pair for pair, used in zip(pairs, words, strict=True) if not used & missing]
        if missing:
            lemmas = sorted({term.lemma for term in missing})
            more = len(lemmas) - _WORDS_NAMED
            self.notes.append(
                f"With {self._vectors}, {len(pairs) - len(kept):,} of {len(pairs):,} {kind} pairs "
                f"are left out for a word with no vector: {', '.join(lemmas[:_WORDS_NAMED])}"
                + (f" and {more:,} more." if more > 0 else ".")
            )
        return kept

    def negation_tables(self) -> Iterator[Table]:
        """For each measure, the eight models under the four negations."""
        positives, negatives = (
            np.array([self._scores[pair] for pair in pairs]).T
            for pairs in (self._positives, self._negatives)
        )
        for measure, above, below in zip(MEASURES, positives, negatives, strict=True):
            aucs = np.array(
                [[*map(self._settings.aucs, *model)] for model in zip(above, below, strict=True)]
            )
            marks = dict.fromkeys(product(MODELS, NEGATIONS), "")
            for (model, rival, mark), (at, negation) in product(_TESTS, enumerate(NEGATIONS)):
                own, other = aucs[MODELS.index(model), at], aucs[MODELS.index(rival), at]
                marks[model, negation] += mark * significantly_better(own, other, TESTS_IN_A_TABLE)
            number = _NUMBER_IN_PAPER.get((self._lexicon.dim, measure))
            title = f"AUC of {MEASURES[measure]} under negation, with {self._vectors}"
            title = f"Table {number}: {title}" if number else title
            yield Table(title, MODELS, tuple(NEGATIONS), aucs.mean(axis=2), marks)

    def control_tables(self, negatives: Negatives) -> Iterator[Table]:
        """For each measure, the eight models and two baselines against each kind of negative."""
        covered = {kind: self._covered(negatives.pairs(kind), kind) for kind in negatives.kinds}
        kinds = {kind: pairs for kind, pairs in covered.items() if pairs}
        fresh = (pair for pairs in kinds.values() for pair in pairs if pair not in self._scores)
        scores = self._grade(fresh) | self._scores

        def published(model: int, measure: int, pair: PhrasePair) -> float:
            return float(scores[pair][0, model, measure])

        for measure, name in enumerate(MEASURES.values()):
            rows: dict[str, Callable[[PhrasePair], float]] = {
                **{model: partial(published, at, measure) for at, model in enumerate(MODELS)},
                "Trace only": partial(trace_score, self._lexicon),
                "WordNet lookup": partial(share_below, self._lexicon.taxonomy),
            }
            values = [
                [self._settings.mean_auc(score, self._positives, pairs) for pairs in kinds.values()]
                for score in rows.values()
            ]
            title = f"AUC of {name} against each kind of negative, with {self._vectors}"
            yield Table(title, tuple(rows), tuple(kinds), np.array(values))


def default_table(
    model: Model, dataset: Dataset, negatives: Negatives, settings: Settings
) -> tuple[Table, list[str]]:
    """A model's strength on typed English, under each negation and against each negative."""
    positives = {how: [negated(pair, how) for pair in dataset.positives] for how in NEGATIONS}
    cells = {cell: negatives.pairs(*cell) for cell in product(negatives.kinds, NEGATIONS)}
    pairs = list(dict.fromkeys(p for some in (*positives.values(), *cells.values()) for p in some))
    texts = ((first.english, second.english) for first, second in pairs)
    results = model.stream(texts, attrgetter("strength"), settings.jobs)
    answers = list(tracked(results, "Default model", len(pairs)) if settings.progress else results)
    failures = [answer for answer in answers if isinstance(answer, CpmsemError)]
    strengths = {
        pair: -np.inf if isinstance(answer, CpmsemError) else answer
        for pair, answer in zip(pairs, answers, strict=True)
    }
    values = [
        [settings.mean_auc(strengths.__getitem__, above, cells[k, how]) for k in negatives.kinds]
        for how, above in positives.items()
    ]
    title = "AUC of the default model's strength against each kind of negative"
    table = Table(title, tuple(NEGATIONS), negatives.kinds, np.array(values), corner="Negation")
    notes = [
        f"The default model failed on {len(failures):,} of {len(pairs):,} pairs, which rank "
        f"lowest. The first: {failure}"
        for failure in failures[:1]
    ]
    return table, notes
