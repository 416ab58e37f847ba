"""The parser, and the default model on many pairs."""

import csv
from collections.abc import Iterator, Sequence
from math import log
from operator import eq
from pathlib import Path
from random import Random
from typing import Any

import cpmsem
from benchmarks.inputs import Words
from benchmarks.measure import (
    CURRENT,
    Row,
    Run,
    afresh,
    compared,
    median,
    process,
    shown,
    times_as_fast,
)
from benchmarks.peers import classified
from cpmsem.experiments import PairFile
from cpmsem.grammar import Chart

# The peers that are slow get a sample.
_CLASSIFIED_PAIRS, _RELEASED_FRAGMENTS = 150, 100
_MATRIX_TEXTS = 150


def _accuracy(labels: Sequence[str], gold: Sequence[str]) -> str:
    return f"{sum(map(eq, labels, gold)) / len(gold):.1%}"


def _beside_the_release(run: Run, work: str, ours: float, pairs: int, job: str, given: Any) -> Row:
    rate = f"{pairs / ours:,.0f} pairs/s"
    if not run.released:
        return Row(work, ours, "", rate)
    theirs, _ = afresh(run, job, given, run.released)
    return compared(work, ours, "released", theirs, f"; {rate}")


def default_model(run: Run) -> Iterator[Row]:
    if run.sick:
        pairs, gold = zip(*((pair.texts, pair.gold) for pair in PairFile(run.sick)), strict=True)
    else:
        words = Words(run.seed)
        pairs = [words.pair() for _ in range(4500)]
    count = len(pairs)
    ours, labels = afresh(run, "graded", pairs)
    source = "SICK" if run.sick else "generated"
    work = f"Default model, label and strength, {count:,} {source} pairs, empty caches"
    yield _beside_the_release(run, work, ours, count, "graded", pairs)
    if run.nli:
        sample = Random(run.seed).sample(range(count), min(count, _CLASSIFIED_PAIRS))
        theirs, answers = classified(run.nli, [pairs[i] for i in sample])
        wanted = [gold[i] for i in sample]
        yield Row(
            "The same, for one pair",
            ours / count,
            f"`{run.nli}` {shown(theirs / len(sample))}, on {len(sample)} of the pairs",
            f"{times_as_fast(ours / count, theirs / len(sample))}; accuracy on those "
            f"{_accuracy([labels[i] for i in sample], wanted)} against "
            f"{_accuracy(answers, wanted)}, and {_accuracy(labels, gold)} on all",
        )


def crisp_matrix(run: Run) -> Iterator[Row]:
    words = Words(run.seed)
    kinds = {
        "phrases": [f"some {n[0]} do {v[1]}" for n, v in words.steps(_MATRIX_TEXTS)],
        "sentences, most with a Not": [t for _ in range(_MATRIX_TEXTS // 3) for t in words.pair()],
    }
    if run.sick:
        sentences = sorted({text for pair in PairFile(run.sick) for text in pair.texts})
        count = min(_MATRIX_TEXTS, len(sentences))
        kinds["SICK sentences"] = Random(run.seed).sample(sentences, count)
    for kind, texts in kinds.items():
        # A matrix refuses the whole list for one text that it cannot read.
        for root in filter(None, (CURRENT, run.released)):
            _, texts = afresh(run, "readable", texts, root)
        ours, _ = afresh(run, "holds", texts)
        work = f'`matrix(texts, "holds")`, default model, {len(texts)} {kind}'
        yield _beside_the_release(run, work, ours, len(texts) ** 2, "holds", texts)


def fragments(run: Run) -> Iterator[Row]:
    if run.fragments:
        pairs = [pair.texts for pair in PairFile(run.fragments)]
    else:
        words = Words(run.seed, 40)
        pairs = [words.list_of_names() for _ in range(300)]
    source = "logic fragments" if run.fragments else "generated lists of names"
    work = f"A label, mean of {len(pairs):,} {source}, one core"
    ours = afresh(run, "labelled_on_one_core", pairs)[0] / len(pairs)
    if run.released:
        sample = Random(run.seed).sample(pairs, min(len(pairs), _RELEASED_FRAGMENTS))
        theirs = afresh(run, "labelled_on_one_core", sample, run.released)[0] / len(sample)
        beside = f"released {shown(theirs)}, on {len(sample)} of them"
        yield Row(work, ours, beside, times_as_fast(ours, theirs))
    else:
        yield Row(work, ours)


def parsing(run: Run) -> Iterator[Row]:
    words, grammar = Words(run.seed), cpmsem.english().grammar

    def parse(text: str) -> object:
        # Not grammar.chart, which is cached and which refuses a row of fish as far-fetched.
        supertags = grammar.supertags(grammar.tokens(text))
        return Chart(supertags, grammar.contractions, grammar.agreement).best

    yield Row("Parsing 40 words", median(parse, [words.sentence(40) for _ in range(21)]))
    # "fish" is a noun and several verbs, so that a row of them has the most readings.
    short, long = (median(parse, [" ".join(["fish"] * n)] * 3) for n in (40, 80))
    growth = f"grows as n^{log(long / short, 2):.1f}"
    yield Row('Parsing "fish" 80 times', long, f"40 times {shown(short)}", growth)


def _pair_file(run: Run, count: int) -> Path:
    words, path = Words(run.seed + count), run.folder / f"{count}.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(
            [("premise", "hypothesis"), *(words.pair() for _ in range(count))]
        )
    return path


def scaling(run: Run) -> Iterator[Row]:
    few, many = (
        process("-m", "cpmsem", "score", _pair_file(run, n), "--output", run.folder / "scores.csv")
        for n in (500, 5000)
    )
    yield Row(
        "`cpmsem score`, 5,000 pairs",
        many.seconds,
        f"500 pairs {shown(few.seconds)}, {few.megabytes:.0f} MB",
        f"{many.seconds / few.seconds:.1f}× the time, {many.megabytes:.0f} MB",
    )
