"""Score a file of pairs, a row for each, and report coverage and accuracy."""

import argparse
import json
import sys
from collections import deque

from cpmsem.cli.options import (
    add_batch_options,
    add_model_options,
    assignments,
    model_of,
    output_of,
)
from cpmsem.errors import DataError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="CSV, TSV, JSON Lines or KS2016")
    add_batch_options(parser, ".csv, .tsv or .jsonl", "csv (the default), tsv or jsonl")
    parser.add_argument(
        "--add",
        type=lambda text: text.lower().replace(",", " ").split(),
        action="extend",
        default=[],
        metavar="COLUMNS",
        help="further columns, with commas between: k_max, k_ba, k_e, senses, readings",
    )
    parser.add_argument("-s", "--summary", action="store_true", help="print the summary, no rows")
    parser.add_argument("--json", action="store_true", help="print the summary as JSON, no rows")
    parser.add_argument(
        "--columns",
        type=assignments,
        help="the file's names for its columns, as in premise=A,hypothesis=B,label=C",
    )
    parser.add_argument(
        "--labels",
        type=assignments,
        help="what its labels mean, as in 0=entailment,1=neutral,2=contradiction",
    )
    add_model_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from cpmsem.experiments.output import ROW_FORMATS, format_of, write_rows
    from cpmsem.experiments.scoring import Scoring

    format = format_of(arguments.output, arguments.format, ROW_FORMATS)
    prints_rows = not (arguments.output or arguments.summary or arguments.json)
    with output_of(arguments, arguments.vectors, arguments.grammar) as file:
        scoring = Scoring(
            arguments.file,
            model_of(arguments),
            add=arguments.add,
            pattern=arguments.pattern,
            columns=arguments.columns,
            labels=arguments.labels,
            jobs=arguments.jobs,
            # A bar would tear through rows that go to the same screen.
            progress=not (prints_rows and sys.stdout.isatty()),
        )
        if prints_rows or arguments.output:
            write_rows(scoring, file, format)
            file.flush()
        else:
            deque(scoring, maxlen=0)
    summary, pattern = scoring.summary, scoring.file.pattern
    if arguments.json:
        report = json.dumps(summary.as_dict() | {"pattern": pattern})
    else:
        report = repr(summary) + (f"\npattern    {pattern}" if pattern else "")
    print(report, file=sys.stderr if prints_rows else sys.stdout)
    if not summary.answered:
        raise DataError(f"every pair failed. {arguments.file}, {summary.first_failure}")
