"""The experiments of Lewis (2020), in one call."""

import gc
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from cpmsem.arguments import check_count
from cpmsem.diagrams import Composition, NegationLike, composition_of
from cpmsem.errors import LimitError, UsageError
from cpmsem.experiments.bootstrap import LEVEL
from cpmsem.experiments.datasets import SIZE, Dataset, read_dataset, wordnet_dataset
from cpmsem.experiments.grading import PUBLISHED, Grader
from cpmsem.experiments.negatives import Negatives
from cpmsem.experiments.phrases import NEGATIONS
from cpmsem.experiments.report import Report, Table
from cpmsem.experiments.tables import LOOKUP, TRACE_ONLY, Settings, Tables, default_table, rivalries
from cpmsem.files import PathLike
from cpmsem.lexicon import HyponymLexicon, Taxonomy, load_taxonomy
from cpmsem.lexicon.alternatives import Alternatives
from cpmsem.lexicon.saved import as_lexicon
from cpmsem.model import Model, english
from cpmsem.operators import MEASURES, Measure, measure_of
from cpmsem.semantics.choice import negation_among

PAPER_DIMS = (300, 50)
MAX_DRAWS = 10_000_000
# Pairs that share words are graded together, so few words need be kept.
_KEPT_ENTRIES = 128 * 300 * 300


def reproduce(
    source: PathLike | Dataset | None = None,
    *,
    pattern: str | None = None,
    models: Any = (),
    measures: Any = (),
    negation: NegationLike = "subtraction",
    lexicon: Any = None,
    vectors: Any = None,
    dim: int | Sequence[int] | None = None,
    normalise: str = "max",
    taxonomy: Any = None,
    size: int | None = None,
    resamples: int = 100,
    seed: int = 0,
    controls: bool = True,
    jobs: int | None = None,
    progress: bool = True,
) -> Report:
    """Tables 1 to 4 of Lewis (2020), and with ``controls`` the same models on harder negatives.

    ``source`` is a KS2016 file of the ``pattern`` SV, VO or SVO. Without one, ``size`` entailing
    pairs are built from WordNet.
    ``models`` adds rows, as ``{"Mine": rule}`` or a list. A composition's name or function works on
    each table's words. A Model brings its own words and negation, and reads the pairs as English.
    ``measures`` adds tables in the same way, and ``negation`` replaces I − A in the compositions.
    ``lexicon`` is any that :func:`cpmsem.english` takes. It, ``vectors`` and ``dim`` may be lists.
    With none of them, the bundled vectors are used at the paper's 300 and 50 dimensions.
    ``resamples=0`` gives the AUCs with no bootstrap.

    >>> report = reproduce(size=12, dim=10, controls=False)
    >>> report.tables[0]["Mult", "noun-verb"] > 0.8
    True
    """
    check_count("resamples", resamples, 0)
    check_count("seed", seed, 0)
    dataset = _dataset(source, pattern, size, int(seed))
    count = len(dataset.positives) + len(dataset.negatives)
    if count * resamples > MAX_DRAWS:
        raise LimitError(
            f"{resamples:,} resamples of {count:,} pairs are past the limit of {MAX_DRAWS:,} "
            "draws: ask for fewer."
        )
    settings = Settings(resamples, int(seed), jobs, progress)
    rows = {**PUBLISHED, **_rows(models)}
    gradings = _measures(measures)
    given = [*_listed(vectors), *_listed(lexicon)]
    inputs = [each for each in (source, taxonomy, *given) if isinstance(each, str | os.PathLike)]
    taxonomy = load_taxonomy(taxonomy)
    ready = [as_lexicon(each) for each in _listed(lexicon) if each is not None]
    sources = ready if vectors is None and lexicon is not None else [*_listed(vectors), *ready]
    lexicons = list(_lexicons(sources, dim, normalise, taxonomy))
    if not lexicons:
        raise UsageError("vectors, lexicon or dim is an empty list: name one, or leave it out.")
    negatives = Negatives(dataset.positives, taxonomy, settings.seed) if controls else None
    tables: list[Table] = []
    extra: list[Table] = []
    notes = [_what_was_run(dataset, settings, list(rows))]
    notes += [f"{name} has its own words." for name, row in rows.items() if isinstance(row, Model)]
    while lexicons:
        words = lexicons.pop(0)
        rule = negation_among(negation, partial(Alternatives, words))
        grader = Grader(words, rows, gradings, rule, jobs, progress)
        found = Tables(dataset, negatives, grader, settings)
        tables += found.negation_tables()
        if negatives:
            extra += found.control_tables(taxonomy)
        notes += found.notes
        # A lexicon and its cache refer to each other, so only the collector frees its words.
        del found, grader, words, rule
        gc.collect()
    if negatives:
        table, failures = default_table(english(taxonomy=taxonomy), dataset, negatives, settings)
        extra.append(table)
        notes += failures
    return Report((*tables, *extra), tuple(notes), tuple(inputs))


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [given]


def _named(given: Any, name_of: Callable[[Any], str]) -> list[tuple[str, Any]]:
    """Some rules with their names in print, from a dict, a list, or one rule."""
    if isinstance(given, Mapping):
        return [(str(name), rule) for name, rule in given.items()]
    return [(name_of(rule), rule) for rule in _listed(given) if rule is not None]


def _rows(models: Any) -> dict[str, Composition | Model]:
    def name_of(rule: Any) -> str:
        return (rule.composition if isinstance(rule, Model) else composition_of(rule)).name

    rows: dict[str, Composition | Model] = {}
    for name, rule in _named(models, name_of):
        if name in (*PUBLISHED, *rows, TRACE_ONLY, LOOKUP):
            raise UsageError(
                f'there is a row "{name}" already: name yours, as in {{"Mine": rule}}.'
            )
        rows[name] = rule if isinstance(rule, Model) else composition_of(rule)
    return rows


def _measures(measures: Any) -> list[Measure]:
    """The paper's two measures, and then the others."""
    named = _named(measures, lambda rule: measure_of(rule).label)
    papers = [MEASURES["k_ba"], MEASURES["k_e"]]
    others = ((name, measure_of(rule)) for name, rule in named)
    return papers + [measure.renamed(name) for name, measure in others if measure not in papers]


def _dataset(
    source: PathLike | Dataset | None, pattern: str | None, size: int | None, seed: int
) -> Dataset:
    if source is None:
        size = SIZE if size is None else size
        check_count("size", size, 1)
        return wordnet_dataset(pattern or "SV", size, seed)
    if size is not None:
        raise UsageError("size is for a set built from WordNet: leave it out, or give no file.")
    return source if isinstance(source, Dataset) else read_dataset(source, pattern)


def _lexicons(
    sources: Sequence[Any], dim: Any, normalise: str, taxonomy: Taxonomy
) -> Iterator[Any]:
    for source in sources:
        if hasattr(source, "operator"):
            if dim is not None or normalise != "max":
                raise UsageError("a lexicon has its own dim and normalise: omit them.")
            yield as_lexicon(source)
            continue
        dims = PAPER_DIMS if source is None and dim is None else dim
        for each in dims if isinstance(dims, list | tuple) else [dims]:
            yield HyponymLexicon(source, taxonomy, each, normalise).keeping(_KEPT_ENTRIES)


def _what_was_run(dataset: Dataset, settings: Settings, rows: Sequence[str]) -> str:
    data = (
        f"Data: {dataset.name}, pattern {dataset.pattern}; {len(dataset.positives):,} pairs entail "
        f"and {len(dataset.negatives):,} do not."
    )
    if not settings.resamples:
        return f"{data} There is no bootstrap, and so no test."
    return (
        f"{data} A figure is the mean over {settings.resamples:,} bootstrap resamples with seed "
        f"{settings.seed}. * is significantly better than Average, and + than Noun only, by a "
        f"paired t-test at {LEVEL} with Bonferroni's correction for a table's "
        f"{len(rivalries(rows)) * len(NEGATIONS)} tests."
    )
