"""The parser, and the default model on many pairs."""

import csv
from collections.abc import Iterator
from math import log
from pathlib import Path

import cpmsem
from benchmarks.inputs import Words
from benchmarks.measure import Row, Run, median, process, shown, within
from cpmsem.grammar import Chart

_FROM_TEXT_TO_LABEL = """
import operator, sys, time, cpmsem
pairs = [pair.texts for pair in cpmsem.experiments.PairFile(sys.argv[1])]
start = time.perf_counter()
labels = list(cpmsem.english().stream(pairs, operator.attrgetter("label")))
print(len(labels), time.perf_counter() - start)
"""


def _pair_file(run: Run, count: int) -> Path:
    words, path = Words(run.seed + count), run.folder / f"{count}.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(
            [("premise", "hypothesis"), *(words.pair() for _ in range(count))]
        )
    return path


def default_model(run: Run) -> Iterator[Row]:
    path = run.sick or _pair_file(run, 4500)
    count, seconds = map(float, process("-c", _FROM_TEXT_TO_LABEL, path).output.split())
    work = f"Default model, {count:,.0f} {'SICK' if run.sick else 'generated'} pairs, empty caches"
    yield Row(work, seconds, "", f"{count / seconds:,.0f} pairs/s", "500", count / seconds >= 500)


def parsing(run: Run) -> Iterator[Row]:
    words, grammar = Words(run.seed), cpmsem.english().grammar

    def parse(text: str) -> object:
        # Not grammar.chart, which is cached and which refuses a row of fish as far-fetched.
        supertags = grammar.supertags(grammar.tokens(text))
        return Chart(supertags, grammar.contractions, grammar.agreement).best

    yield within("Parsing 40 words", median(parse, [words.sentence(40) for _ in range(21)]), 0.05)
    # "fish" is a noun and several verbs, so that a row of them has the most readings.
    short, long = (median(parse, [" ".join(["fish"] * n)] * 5) for n in (40, 80))
    yield within('Parsing "fish" 40 times', short, 0.05)
    power = log(long / short, 2)
    yield Row('Parsing "fish" 80 times', long, "", f"grows as n^{power:.1f}", "n^3", power <= 3)


def scaling(run: Run) -> Iterator[Row]:
    few, many = (
        process("-m", "cpmsem", "score", _pair_file(run, n), "--output", run.folder / "scores.csv")
        for n in (5000, 50_000)
    )
    times, memory = many.seconds / few.seconds, many.megabytes / few.megabytes
    yield Row(
        "`cpmsem score`, 50,000 pairs",
        many.seconds,
        f"5,000 pairs {shown(few.seconds)}, {few.megabytes:.0f} MB",
        f"{times:.1f}× the time, {many.megabytes:.0f} MB",
        "10×, flat",
        times <= 10 and memory < 1.25,
    )
