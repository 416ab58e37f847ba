"""From scores to tables: those of Lewis (2020), and the controls that the paper leaves open."""

import gc
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from operator import attrgetter

import numpy as np

from cpmsem.diagrams import SUBTRACTION
from cpmsem.errors import CpmsemError, DataError
from cpmsem.experiments.bootstrap import bootstrap_aucs, significantly_better
from cpmsem.experiments.datasets import Dataset
from cpmsem.experiments.grading import AVERAGE, DIGITS, NOUN_ONLY, Grader, Lemma
from cpmsem.experiments.lookup import share_below
from cpmsem.experiments.metrics import Floats
from cpmsem.experiments.negatives import Negatives
from cpmsem.experiments.phrases import NEGATIONS, PLAIN, PhrasePair, negated
from cpmsem.experiments.report import Table
from cpmsem.lexicon import Taxonomy
from cpmsem.model import Model
from cpmsem.progress import tracked

_NUMBER_IN_PAPER = {(300, "k_ba"): 1, (300, "k_e"): 2, (50, "k_ba"): 3, (50, "k_e"): 4}
_WORDS_NAMED = 10
# Fewer pairs than this are done before new processes have loaded the grammar and WordNet.
_WORTH_PROCESSES = 5000
TRACE_ONLY, LOOKUP = "Trace only", "WordNet lookup"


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


def rivalries(rows: Sequence[str]) -> list[tuple[str, str, str]]:
    """Each row with each baseline that stands above it in the table, and the mark for a win."""
    return [
        (row, rival, mark)
        for rival, mark in ((AVERAGE, "*"), (NOUN_ONLY, "+"))
        for row in rows[rows.index(rival) + 1 :]
    ]


class Tables:
    """The tables of one set of pairs and one lexicon."""

    def __init__(
        self, dataset: Dataset, controls: Negatives | None, grader: Grader, settings: Settings
    ) -> None:
        self._grade, self._lexicon, self._settings = grader, grader.lexicon, settings
        self._rows = tuple(grader.rows)
        name = getattr(getattr(self._lexicon, "space", None), "name", "the lexicon")
        self._vectors = f"{name}, d = {self._lexicon.dim}"
        self.notes: list[str] = []
        self._positives = self._covered(dataset.positives, "entailing")
        self._negatives = self._covered(dataset.negatives, "non-entailing")
        if not (self._positives and self._negatives):
            raise DataError(" ".join([*self.notes, "An AUC needs pairs of both kinds."]))
        main = self._positives + self._negatives
        given = {kind: controls.pairs(kind) for kind in controls.kinds} if controls else {}
        covered = {kind: self._covered(pairs, kind) for kind, pairs in given.items()}
        self._controls = {kind: pairs for kind, pairs in covered.items() if pairs}
        known = {*map(frozenset, main)}
        fresh = [p for pairs in covered.values() for p in pairs if frozenset(p) not in known]
        # All in one pass, so that each word is built once.
        scores, self._traces = grader(
            dict.fromkeys(main, tuple(NEGATIONS)) | dict.fromkeys(fresh, (PLAIN,))
        )
        for pairs in filter(None, (main, fresh)):
            self._note_missing(np.array([scores[pair] for pair in pairs]))
        self._scores = {p: np.where(np.isnan(each), -np.inf, each) for p, each in scores.items()}

    def _note_missing(self, scores: Floats) -> None:
        """Note the scores that are not defined, given by pair, negation, row and measure."""
        missing, count = np.isnan(scores).sum(axis=(0, 1)), scores[:, :, 0, 0].size
        self.notes += [
            f"With {self._vectors}, {self._rows[row]} has no {self._grade.measures[measure].label} "
            f"for {missing[row, measure]:,} of {count:,} pairs, which rank "
            "lowest."
            for row, measure in np.argwhere(missing)
        ]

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
        """For each measure, the rows under the four negations."""
        positives, negatives = (
            np.array([self._scores[pair] for pair in pairs]).T
            for pairs in (self._positives, self._negatives)
        )
        rows, tests = self._rows, rivalries(self._rows)
        subtracts = self._grade.negation.name == SUBTRACTION.name
        how = "negation" if subtracts else f"the {self._grade.negation.name} negation"
        for measure, above, below in zip(self._grade.measures, positives, negatives, strict=True):
            aucs = np.array(
                [[*map(self._settings.aucs, *row)] for row in zip(above, below, strict=True)]
            )
            marks = dict.fromkeys(product(rows, NEGATIONS), "")
            for (row, rival, mark), (at, negation) in product(tests, enumerate(NEGATIONS)):
                own, other = aucs[rows.index(row), at], aucs[rows.index(rival), at]
                if significantly_better(own, other, len(tests) * len(NEGATIONS)):
                    marks[row, negation] += mark
            number = _NUMBER_IN_PAPER.get((self._lexicon.dim, measure.name)) if subtracts else None
            title = f"AUC of {measure.label} under {how}, with {self._vectors}"
            title = f"Table {number}: {title}" if number else title
            yield Table(title, rows, tuple(NEGATIONS), aucs.mean(axis=2), marks)

    def control_tables(self, taxonomy: Taxonomy) -> Iterator[Table]:
        """For each measure, the rows and two baselines against each kind of negative."""
        kinds = self._controls

        def graded(row: int, measure: int, pair: PhrasePair) -> float:
            return float(self._scores[pair][0, row, measure])

        baselines: dict[str, Callable[[PhrasePair], float]] = {
            TRACE_ONLY: partial(_trace_score, self._traces),
            LOOKUP: cache(partial(share_below, getattr(self._lexicon, "taxonomy", taxonomy))),
        }
        for column, measure in enumerate(self._grade.measures):
            rows: dict[str, Callable[[PhrasePair], float]] = {
                **{name: partial(graded, at, column) for at, name in enumerate(self._rows)},
                **baselines,
            }
            values = [
                [self._settings.mean_auc(score, self._positives, pairs) for pairs in kinds.values()]
                for score in rows.values()
            ]
            title = f"AUC of {measure.label} against each kind of negative, with {self._vectors}"
            yield Table(title, tuple(rows), tuple(kinds), np.array(values))


def _trace_score(traces: Mapping[Lemma, float], pair: PhrasePair) -> float:
    """How much more trace the hypothesis's words have than the premise's, in [−1, 1]."""
    narrow, wide = (sum(traces[t.lemma, t.pos] for t in phrase.terms) for phrase in pair)
    return round((wide - narrow) / (wide + narrow or 1.0), DIGITS)


def _strengths(
    model: Model, pairs: Sequence[PhrasePair], settings: Settings
) -> dict[PhrasePair, float | CpmsemError]:
    """The strengths by a copy of the model, which takes its cache of sentences with it."""
    texts = ((first.english, second.english) for first, second in pairs)
    jobs = 1 if settings.jobs is None and len(pairs) < _WORTH_PROCESSES else settings.jobs
    results = copy(model).stream(texts, attrgetter("strength"), jobs)
    answers = tracked(results, "Default model", len(pairs)) if settings.progress else results
    return dict(zip(pairs, answers, strict=True))


def default_table(
    model: Model, dataset: Dataset, negatives: Negatives, settings: Settings
) -> tuple[Table, list[str]]:
    """A model's strength on typed English, under each negation and against each negative."""
    positives = {how: [negated(pair, how) for pair in dataset.positives] for how in NEGATIONS}
    cells = {cell: negatives.pairs(*cell) for cell in product(negatives.kinds, NEGATIONS)}
    answers: dict[PhrasePair, float | CpmsemError] = {}
    for how, above in positives.items():
        below = (pair for kind in negatives.kinds for pair in cells[kind, how])
        answers |= _strengths(model, [*dict.fromkeys((*above, *below))], settings)
        # The next negation has other sentences, and only the collector frees a model's.
        gc.collect()
    failures = [answer for answer in answers.values() if isinstance(answer, CpmsemError)]
    strengths = {
        pair: -np.inf if isinstance(answer, CpmsemError) else answer
        for pair, answer in answers.items()
    }
    values = [
        [settings.mean_auc(strengths.__getitem__, above, cells[k, how]) for k in negatives.kinds]
        for how, above in positives.items()
    ]
    title = "AUC of the default model's strength against each kind of negative"
    table = Table(title, tuple(NEGATIONS), negatives.kinds, np.array(values), corner="Negation")
    notes = [
        f"The default model failed on {len(failures):,} of {len(answers):,} pairs, which rank "
        f"lowest. The first: {failure}"
        for failure in failures[:1]
    ]
    return table, notes
