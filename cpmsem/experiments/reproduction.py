"""The experiments of Lewis (2020), in one call."""

import os
from collections.abc import Iterator, Sequence
from numbers import Integral
from typing import Any

from cpmsem.errors import LimitError, UsageError
from cpmsem.experiments.bootstrap import LEVEL
from cpmsem.experiments.datasets import SIZE, Dataset, read_dataset, wordnet_dataset
from cpmsem.experiments.negatives import Negatives
from cpmsem.experiments.report import Report, Table
from cpmsem.experiments.tables import TESTS_IN_A_TABLE, PublishedTables, Settings, default_table
from cpmsem.files import PathLike
from cpmsem.lexicon import HyponymLexicon, Taxonomy, load_taxonomy
from cpmsem.model import english

PAPER_DIMS = (300, 50)
MAX_DRAWS = 10_000_000


def reproduce(
    source: PathLike | Dataset | None = None,
    *,
    pattern: str | None = None,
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
    pairs are built from WordNet. ``vectors`` and ``dim`` may be lists, and ``vectors`` may hold
    lexicons that are ready. With neither, vectors are derived at the paper's 300 and 50 dimensions.
    ``resamples=0`` gives the AUCs with no bootstrap.

    >>> report = reproduce(size=12, dim=10, controls=False)
    >>> report.tables[0]["Mult", "noun-verb"] > 0.8
    True
    """
    _check_count("resamples", resamples, 0)
    _check_count("seed", seed, 0)
    dataset = _dataset(source, pattern, size, int(seed))
    count = len(dataset.positives) + len(dataset.negatives)
    if count * resamples > MAX_DRAWS:
        raise LimitError(
            f"{resamples:,} resamples of {count:,} pairs are past the limit of {MAX_DRAWS:,} "
            "draws: ask for fewer."
        )
    settings = Settings(resamples, int(seed), jobs, progress)
    sources = list(vectors) if isinstance(vectors, list | tuple) else [vectors]
    inputs = [each for each in (source, taxonomy, *sources) if isinstance(each, str | os.PathLike)]
    taxonomy = load_taxonomy(taxonomy)
    lexicons = list(_lexicons(sources, dim, normalise, taxonomy))
    if not lexicons:
        raise UsageError("vectors or dim is an empty list: name one, or leave it out.")
    negatives = Negatives(dataset.positives, taxonomy, settings.seed) if controls else None
    tables: list[Table] = []
    extra: list[Table] = []
    notes = [_what_was_run(dataset, settings)]
    while lexicons:
        # Each is let go when it is done with, and its words with it.
        published = PublishedTables(dataset, lexicons.pop(0), settings)
        tables += published.negation_tables()
        extra += published.control_tables(negatives) if negatives else ()
        notes += published.notes
    if negatives:
        table, failures = default_table(english(taxonomy=taxonomy), dataset, negatives, settings)
        extra.append(table)
        notes += failures
    return Report((*tables, *extra), tuple(notes), tuple(inputs))


def _check_count(name: str, value: object, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise UsageError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def _dataset(
    source: PathLike | Dataset | None, pattern: str | None, size: int | None, seed: int
) -> Dataset:
    if source is None:
        size = SIZE if size is None else size
        _check_count("size", size, 1)
        return wordnet_dataset(pattern or "SV", size, seed)
    if size is not None:
        raise UsageError("size is for a set built from WordNet: leave it out, or give no file.")
    return source if isinstance(source, Dataset) else read_dataset(source, pattern)


def _lexicons(
    sources: Sequence[Any], dim: Any, normalise: str, taxonomy: Taxonomy
) -> Iterator[HyponymLexicon]:
    for source in sources:
        if isinstance(source, HyponymLexicon):
            if dim is not None or normalise != "max":
                raise UsageError("a lexicon has its own dim and normalise: omit them.")
            yield source
            continue
        dims = PAPER_DIMS if source is None and dim is None else dim
        for each in dims if isinstance(dims, list | tuple) else [dims]:
            yield HyponymLexicon(source, taxonomy, each, normalise)


def _what_was_run(dataset: Dataset, settings: Settings) -> str:
    data = (
        f"Data: {dataset.name}, pattern {dataset.pattern}; {len(dataset.positives):,} pairs entail "
        f"and {len(dataset.negatives):,} do not."
    )
    if not settings.resamples:
        return f"{data} There is no bootstrap, and so no test."
    return (
        f"{data} A figure is the mean over {settings.resamples:,} bootstrap resamples with seed "
        f"{settings.seed}. * is significantly better than Average, and + than Noun only, by a "
        f"paired t-test at {LEVEL} with Bonferroni's correction for a table's {TESTS_IN_A_TABLE} "
        "tests."
    )
