"""Show a sentence's types and cups, its other readings, and its program."""

import argparse
from collections.abc import Sequence

from cpmsem.cli.options import (
    add_model_options,
    add_reading_option,
    at_least,
    model_of,
    print_json,
    reading_of,
)
from cpmsem.model import Sentence
from cpmsem.model.readings import MAX_REDUCTIONS, Readings

# Readings are told apart by their meanings, so counting them all can take seconds.
_COUNTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", help="a sentence, a phrase or a word")
    add_reading_option(parser)
    parser.add_argument(
        "-n",
        "--list",
        type=at_least(0),
        default=5,
        metavar="N",
        help="how many of the best readings to list (default: 5)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_model_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from cpmsem.display import parse_text

    sentence = reading_of(model_of(arguments), arguments.text, arguments.reading)
    parse, readings = sentence.parse, sentence.readings
    assert parse is not None
    listed = readings[: arguments.list]
    parses = readings.reductions if isinstance(readings, Readings) else 1
    program = sentence.program.listing([word.label for word in sentence.words])
    if arguments.json:
        print_json(
            {
                "text": sentence.text,
                "type": str(sentence.type),
                "words": [
                    {"word": each.label, "type": str(each.type.plain)} for each in parse.words
                ],
                "cups": parse.cups,
                "program": program.splitlines(),
                "unknown": sentence.unknown,
                "parse_count": parses,
                "reading_count": len(readings),
                "readings": [str(reading.parse) for reading in listed],
                "glosses": [reading.gloss for reading in listed],
            }
        )
        return
    lines = [parse_text(parse), "", program, ""]
    if sentence.unknown:
        lines.append("unknown words: " + ", ".join(sentence.unknown))
    lines.append(_counted(readings, max(_COUNTED, arguments.list), parses))
    for number, reading in enumerate(listed):
        margin = f"{'*' if number == arguments.reading else ' '} {number}: "
        lines.append(f"{margin}{reading.parse}")
        if reading.gloss:
            lines.append(" " * len(margin) + reading.gloss)
    print("\n".join(lines))


def _counted(readings: Sequence[Sentence], most: int, parses: int) -> str:
    count = len(readings[: most + 1])
    if count > most:
        among = f", of {parses:,} parses" if parses > 1 else ""
        return f"over {most} readings, best first{among}"
    counted = "1 reading" if count == 1 else f"{count} readings, best first"
    if parses > MAX_REDUCTIONS:
        return f"{counted}, in the best {MAX_REDUCTIONS:,} of {parses:,} parses"
    return counted
