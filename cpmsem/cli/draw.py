"""Draw a sentence's diagram to a file."""

import argparse

from cpmsem.cli.options import add_model_options, add_reading_option, model_of, reading_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", help="a sentence, a phrase or a word")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="its suffix picks the format: .svg, .pdf, .png, .tikz or .tex (default: print SVG)",
    )
    parser.add_argument(
        "--view", default="parse", help="parse (the default), wiring, normal, doubled or graph"
    )
    parser.add_argument(
        "--no-cpm-mark", action="store_true", help='leave out the "∉ CPM" beside a negation'
    )
    add_reading_option(parser)
    add_model_options(parser)


def run(arguments: argparse.Namespace) -> None:
    sentence = reading_of(model_of(arguments), arguments.text, arguments.reading)
    picture = sentence.picture(arguments.view, cpm_mark=not arguments.no_cpm_mark)
    if arguments.output is None:
        print(picture.svg())
    else:
        picture.draw(arguments.output)
