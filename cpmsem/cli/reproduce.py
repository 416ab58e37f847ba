"""Rerun Tables 1 to 4 of Lewis (2020), and test the same models on harder negatives."""

import argparse
import sys

from cpmsem.cli.options import (
    add_batch_options,
    add_word_options,
    at_least,
    output_of,
    word_options,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", help="a KS2016 file (default: build one from WordNet)")
    add_batch_options(
        parser, ".txt, .md, .tex or .csv", "text (the default), markdown, latex or csv"
    )
    parser.add_argument(
        "--size", type=at_least(1), metavar="N", help="entailing pairs to build (default: 135)"
    )
    parser.add_argument(
        "--resamples",
        type=at_least(0),
        default=100,
        metavar="N",
        help="bootstrap resamples (default: 100); 0 gives the plain AUC",
    )
    parser.add_argument(
        "--seed", type=at_least(0), default=0, help="for the pairs and the bootstrap (default: 0)"
    )
    parser.add_argument(
        "--no-controls", action="store_true", help="only the paper's tables, no harder negatives"
    )
    group = parser.add_argument_group("your own rules")
    for option, meaning in (
        ("--model", "a further composition, as a row of each table"),
        ("--measure", "a further measure, with tables of its own"),
    ):
        group.add_argument(
            option, action="append", default=[], metavar="NAME", help=f"{meaning}; may be repeated"
        )
    group.add_argument(
        "--negation", default="subtraction", metavar="NAME", help="what stands in for I − A"
    )
    group.add_argument("--lexicon", metavar="FILE", help="saved operators for the words")
    add_word_options(parser, repeatable=True)


def run(arguments: argparse.Namespace) -> None:
    from cpmsem.experiments.output import format_of
    from cpmsem.experiments.report import REPORT_FORMATS
    from cpmsem.experiments.reproduction import reproduce

    format = format_of(arguments.output, arguments.format, REPORT_FORMATS)
    # Opened first, so that a path that cannot be written costs no wait.
    with output_of(arguments, arguments.lexicon, *arguments.vectors or ()) as file:
        report = reproduce(
            arguments.file,
            pattern=arguments.pattern,
            models=arguments.model,
            measures=arguments.measure,
            negation=arguments.negation,
            lexicon=arguments.lexicon,
            size=arguments.size,
            resamples=arguments.resamples,
            seed=arguments.seed,
            controls=not arguments.no_controls,
            jobs=arguments.jobs,
            **word_options(arguments),
        )
        file.write(report.render(format))
    if format == "csv":
        print(*report.notes, sep="\n", file=sys.stderr)
