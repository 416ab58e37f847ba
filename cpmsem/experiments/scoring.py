"""Running a model over a file of pairs."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter, methodcaller
from typing import Any

from cpmsem.errors import CpmsemError, DataError, UsageError
from cpmsem.experiments.calibration import Thresholds, calibrate
from cpmsem.experiments.labels import NEUTRAL
from cpmsem.experiments.output import ROW_FORMATS, data_frame, format_of, write_rows, writing
from cpmsem.experiments.pairs import Pair, PairFile
from cpmsem.experiments.summary import Summary
from cpmsem.files import PathLike
from cpmsem.model import Entailment, Model, english
from cpmsem.model.batch import reader_of
from cpmsem.operators import MEASURES, MeasureLike, measure_of
from cpmsem.progress import tracked

Column = Callable[[Entailment], Any]

SIMILARITY = "similarity"
_GRADINGS = {name: reader_of(name) for name in (*MEASURES, "conflict", SIMILARITY)}
_TEXTS: dict[str, Column] = {
    "senses": lambda result: "; ".join(f"{w} = {s}" for w, s in result.senses.items()),
    "readings": lambda result: f"{result.premise.parse} | {result.hypothesis.parse}",
    "notes": lambda result: " ".join(result.notes),
}
EXTRAS = (*_GRADINGS, *_TEXTS)
_ALWAYS = (
    "line",
    "id",
    "premise",
    "hypothesis",
    "gold",
    "gold_score",
    "label",
    "strength",
    "error",
)


def _further_columns(add: Sequence[str], measure: MeasureLike | None) -> dict[str, Column]:
    names = [add] if isinstance(add, str) else list(add)
    if wrong := [name for name in names if name not in EXTRAS]:
        raise UsageError(f"cannot add {wrong[0]!r}: choose from {', '.join(EXTRAS)}.")
    columns = {name: (_GRADINGS | _TEXTS)[name] for name in names}
    if isinstance(measure, str) and measure in _GRADINGS:
        columns[measure] = _GRADINGS[measure]
    elif measure not in (None, "strength"):
        chosen = measure_of(measure)
        is_taken = chosen.name in (*_ALWAYS, *_TEXTS, "unknown")
        columns["measure" if is_taken else chosen.name] = reader_of(chosen)
    return columns


def _fitted(file: PairFile, model: Model, jobs: int | None, progress: bool) -> Thresholds:
    pairs = [pair for pair in file if pair.gold and not pair.fault]
    if not pairs:
        raise DataError(f"{file.path} has no labelled pair to fit thresholds to.")
    texts = [pair.texts for pair in pairs]
    gold = [pair.gold for pair in pairs]
    return calibrate(model, tracked(texts, "Fitting") if progress else texts, gold, jobs=jobs)


def _unknown(result: Entailment) -> str:
    return "; ".join(result.unknown)


def _answer(columns: Mapping[str, Column], result: Entailment) -> dict[str, Any]:
    return {name: read(result) for name, read in columns.items()}


class Scoring:
    """A run in flat memory. Iterate over it once for a dict a pair, and then read ``summary``.

    The arguments are those of :func:`score_file`.
    """

    def __init__(
        self,
        path: PathLike,
        model: Model | None = None,
        *,
        add: Sequence[str] = (),
        measure: MeasureLike | None = None,
        fit: PathLike | Thresholds | None = None,
        pattern: str | None = None,
        columns: Mapping[str, str] | None = None,
        labels: Mapping[str, str] | None = None,
        jobs: int | None = None,
        progress: bool = True,
    ) -> None:
        further = _further_columns(add, measure)
        if not isinstance(model, Model | None):
            raise UsageError("give the file first, and then a model such as cpmsem.english().")
        opened = partial(PairFile, pattern=pattern, columns=columns, labels=labels)
        self.file = opened(path, similarity=measure == SIMILARITY)
        if fit is not None:
            further.setdefault("conflict", _GRADINGS["conflict"])
        if self.file.rates_similarity:
            further.setdefault(SIMILARITY, _GRADINGS[SIMILARITY])
        # Conflict is no grade of entailment, so its AUC would say nothing.
        grades = [name for name in further if name not in (*_TEXTS, "conflict")]
        self.summary = Summary(["strength", *grades])
        self._total = self.file.count()
        self._model = model or english()
        if isinstance(fit, Thresholds | None):
            self.thresholds = fit
        else:
            self.thresholds = _fitted(opened(fit), self._model, jobs, progress)
        self._columns: dict[str, Column] = {
            "label": methodcaller("label_at", *self.thresholds)
            if self.thresholds
            else attrgetter("label"),
            "strength": attrgetter("strength"),
            **further,
            "unknown": _unknown,
        }
        self._jobs, self._progress = jobs, progress

    def __iter__(self) -> Iterator[dict[str, Any]]:
        waiting: deque[Pair] = deque()

        def texts() -> Iterator[tuple[str | list[str], str]]:
            for pair in self.file:
                waiting.append(pair)
                yield pair.texts

        answers = self._model.stream(texts(), partial(_answer, self._columns), self._jobs)
        for answer in tracked(answers, "Scoring", self._total) if self._progress else answers:
            row = self._row(waiting.popleft(), answer)
            self.summary.add(row)
            yield row

    def _row(self, pair: Pair, answer: dict[str, Any] | CpmsemError) -> dict[str, Any]:
        error = ""
        if isinstance(answer, CpmsemError):
            error = pair.fault or str(answer)
            answer = dict.fromkeys(self._columns) | {"label": NEUTRAL, "unknown": ""}
        return {
            "line": pair.line,
            **({"id": pair.id} if "id" in self.file.named else {}),
            "premise": pair.premise,
            "hypothesis": pair.hypothesis,
            "gold": pair.gold,
            **({"gold_score": pair.gold_score} if self.file.is_graded else {}),
            **answer,
            "error": error,
        }


@dataclass(frozen=True, repr=False)
class Scores:
    """A scored file: a dict for each of its pairs, in order, and their summary."""

    source: PathLike
    rows: list[dict[str, Any]]
    summary: Summary
    thresholds: Thresholds | None = None

    def to_pandas(self) -> Any:
        return data_frame(self.rows)

    def save(self, path: PathLike, format: str | None = None) -> None:
        """Write the rows as .csv, .tsv or .jsonl."""
        format = format_of(path, format, ROW_FORMATS)
        with writing(path, [self.source]) as file:
            write_rows(self.rows, file, format)

    def __repr__(self) -> str:
        return repr(self.summary)


def score_file(path: PathLike, model: Model | None = None, **options: Any) -> Scores:
    """Score each pair in a file, by default with ``english()``; see ``docs/scoring.md``.

    A row that fails keeps its place, with its reason in ``error``. The options are:

    - ``add``: further columns, such as k_max, conflict, similarity, senses or readings;
    - ``measure``: one more grading, as a name or a function of two operators;
    - ``fit``: a labelled file, on which to fit thresholds for the labels, or ready Thresholds;
    - ``pattern``, ``columns``, ``labels``: those of :class:`PairFile`;
    - ``jobs``: how many cores to use; ``progress=False`` hides the bar.
    """
    run = Scoring(path, model, **options)
    return Scores(path, list(run), run.summary, run.thresholds)
