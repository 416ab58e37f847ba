"""The options that several subcommands share, and what they choose."""

import argparse
import json
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TextIO

from cpmsem.diagrams import COMPOSITIONS, NEGATIONS
from cpmsem.errors import UsageError
from cpmsem.model import Model, Sentence, english, load
from cpmsem.operators import MEASURES, NORMALISATIONS


def at_least(least: int) -> Callable[[str], int]:
    """An argparse type: whole numbers from ``least`` up."""

    def number(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"give a whole number, {least} or more, not {text!r}")
        return int(text)

    return number


def names(text: str) -> list[str]:
    """An argparse type: names with commas between."""
    return text.lower().replace(",", " ").split()


def add_model_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the model")
    group.add_argument(
        "-c",
        "--composition",
        metavar="NAME",
        help=f"{', '.join(COMPOSITIONS)}; English takes meet by default",
    )
    group.add_argument(
        "-g", "--grammar", help="a bundled grammar, such as french or students, or a grammar file"
    )
    group.add_argument(
        "--negation", metavar="NAME", help=f"{', '.join(NEGATIONS)}; for a published composition"
    )
    group.add_argument(
        "--measure",
        metavar="NAME",
        help=f"{', '.join(MEASURES)}; a published composition takes it as its strength",
    )
    group.add_argument(
        "--assume",
        type=names,
        action="extend",
        default=[],
        metavar="NAMES",
        help="one_scene (both texts describe one moment) and nonempty (each noun has an instance)",
    )
    group.add_argument(
        "--lexicon", metavar="FILE", help="saved operators for the words, under any composition"
    )
    add_word_options(parser)


def add_word_options(parser: argparse.ArgumentParser, repeatable: bool = False) -> None:
    note = "--vectors and --dim may be repeated. With neither, d is 300 and then 50."
    group = parser.add_argument_group("the words", note if repeatable else None)
    action = "append" if repeatable else "store"
    group.add_argument(
        "--vectors",
        action=action,
        metavar="SOURCE",
        help="a GloVe, word2vec or fastText file, hf:owner/name, or derived for hashes of "
        "WordNet's senses (default: the bundled vectors)",
    )
    group.add_argument(
        "--dim", action=action, type=at_least(1), help="the dimension of the vectors"
    )
    group.add_argument(
        "--normalise",
        choices=NORMALISATIONS,
        help="how the published compositions scale a word (default: max)",
    )
    group.add_argument(
        "--taxonomy", metavar="FILE", help="hyponym and hypernym pairs, in place of WordNet's"
    )


def word_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The sources of words that were given, as keyword arguments."""
    given = {name: getattr(arguments, name) for name in ("vectors", "dim", "normalise", "taxonomy")}
    return {name: value for name, value in given.items() if value is not None}


def model_of(arguments: argparse.Namespace) -> Model:
    options = word_options(arguments) | {
        name: getattr(arguments, name) for name in ("negation", "lexicon", "assume")
    }
    if arguments.grammar is not None:
        model = load(arguments.grammar, arguments.composition, **options)
    else:
        composition = "meet" if arguments.composition is None else arguments.composition
        model = english(composition, **options)
    # A prover has a strength of its own, and a measure is then reported beside it.
    if arguments.measure in (None, "similarity", "conflict") or model.measure == "strength":
        return model
    return model.with_rules(measure=arguments.measure)


def add_reading_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-r",
        "--reading",
        type=at_least(0),
        default=0,
        metavar="N",
        help="the reading to use, as `cpmsem parse` numbers them (default: 0, the best)",
    )


def reading_of(model: Model, text: str, number: int) -> Sentence:
    best = model(text)
    if not number:
        return best
    try:
        return best.readings[number]
    except IndexError:
        count = len(best.readings)
    choices = "only reading 0" if count == 1 else f"readings 0 to {count - 1}"
    raise UsageError(f'there is no reading {number}: "{best.text}" has {choices}.')


def assignments(text: str) -> dict[str, str]:
    """An argparse type: ``a=b,c=d``."""
    parts = [each.partition("=") for each in text.split(",")]
    if not all(sign for _, sign, _ in parts):
        raise argparse.ArgumentTypeError(f"write NAME=VALUE,NAME=VALUE, not {text!r}")
    return {name.strip(): value.strip() for name, _, value in parts}


def add_batch_options(parser: argparse.ArgumentParser, suffixes: str, formats: str) -> None:
    parser.add_argument(
        "-p",
        "--pattern",
        help="SV, VO or SVO: how to read KS2016's bare words, if the file's name does not say",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help=f"write to a {suffixes} file")
    parser.add_argument("-f", "--format", help=f"{formats}, whatever the suffix")
    parser.add_argument("-j", "--jobs", type=at_least(1), help="cores to use (default: all)")
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress bar")


def output_of(arguments: argparse.Namespace, *inputs: str | None) -> AbstractContextManager[TextIO]:
    """The file that ``--output`` names, which must be none of the inputs, or standard output."""
    from cpmsem.experiments.output import writing

    if arguments.output is None:
        return nullcontext(sys.stdout)
    return writing(arguments.output, [arguments.file, arguments.taxonomy, *inputs])


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))
