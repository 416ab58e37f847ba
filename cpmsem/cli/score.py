"""Score a file of pairs, a row for each, and report coverage and accuracy."""

import argparse
import json
import sys
from collections import deque
from typing import TYPE_CHECKING

from cpmsem.cli.options import (
    add_batch_options,
    add_model_options,
    assignments,
    model_of,
    names,
    output_of,
)
from cpmsem.errors import DataError
from cpmsem.files import STDOUT, descriptor_of

if TYPE_CHECKING:
    from cpmsem.experiments.scoring import Scoring


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="CSV, TSV, JSON Lines, RTE or FraCaS XML, KS2016 or GS2011")
    add_batch_options(parser, ".csv, .tsv or .jsonl", "csv (the default), tsv or jsonl")
    parser.add_argument(
        "--add",
        type=names,
        action="extend",
        default=[],
        metavar="COLUMNS",
        help="further columns: any measure, conflict, similarity, senses, readings or notes",
    )
    parser.add_argument(
        "--fit",
        metavar="FILE",
        help="label what is not proved by thresholds on strength and conflict, fitted to this file",
    )
    parser.add_argument("-s", "--summary", action="store_true", help="print the summary, no rows")
    parser.add_argument("--json", action="store_true", help="print the summary as JSON, no rows")
    parser.add_argument(
        "--columns",
        type=assignments,
        help="the file's names or numbers for its columns, as in premise=A,hypothesis=B,label=C",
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
    if arguments.output:
        prints_rows = descriptor_of(arguments.output) == STDOUT
    else:
        prints_rows = not (arguments.summary or arguments.json)
    inputs = arguments.vectors, arguments.grammar, arguments.lexicon, arguments.fit
    with output_of(arguments, *inputs) as file:
        scoring = Scoring(
            arguments.file,
            model_of(arguments),
            add=arguments.add,
            measure=arguments.measure,
            fit=arguments.fit,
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
        if not scoring.summary.answered:
            # Raised here, so that rows of errors do not replace an earlier output.
            _report(scoring, arguments.json, prints_rows)
            raise DataError(f"every pair failed. {arguments.file}, {scoring.summary.first_failure}")
    _report(scoring, arguments.json, prints_rows)


def _report(scoring: "Scoring", as_json: bool, prints_rows: bool) -> None:
    summary, pattern = scoring.summary, scoring.file.pattern
    thresholds = scoring.thresholds._asdict() if scoring.thresholds else None
    if as_json:
        report = json.dumps(summary.as_dict() | {"pattern": pattern, "thresholds": thresholds})
    else:
        report = repr(summary) + (f"\npattern    {pattern}" if pattern else "")
        if thresholds:
            report += "\nthresholds " + ", ".join(f"{k} {x:.3f}" for k, x in thresholds.items())
    print(report, file=sys.stderr if prints_rows else sys.stdout)
