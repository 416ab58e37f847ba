"""Show a sentence's types and cups, its other readings, and its program."""

import argparse
from collections.abc import Iterable, Iterator, Sequence

from cpmsem.cli.options import (
    add_model_options,
    add_reading_option,
    at_least,
    model_of,
    print_json,
    reading_of,
)
from cpmsem.model import Sentence
from cpmsem.model.readings import Readings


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
    parse, count = sentence.parse, _count(sentence.readings)
    assert parse is not None
    listed = list(_described(sentence.readings[: arguments.list]))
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
                "reading_count": count,
                "readings": listed,
            }
        )
        return
    lines = [parse_text(parse), "", program, ""]
    if sentence.unknown:
        lines.append("unknown words: " + ", ".join(sentence.unknown))
    lines.append(f"{count:,} reading{'s, best first' if count > 1 else ''}")
    for number, reading in enumerate(listed):
        lines.append(f"{'*' if number == arguments.reading else ' '} {number}: {reading}")
    print("\n".join(lines))


def _count(readings: Sequence[Sentence]) -> int:
    # len cannot hold the count for a long chain of ambiguous phrases.
    return readings.total if isinstance(readings, Readings) else len(readings)


def _described(readings: Iterable[Sentence]) -> Iterator[str]:
    """Each reading's types, and where those repeat an earlier one's, what else has changed."""
    earlier: dict[str, Sentence] = {}
    for reading in readings:
        types = str(reading.parse)
        twin = earlier.setdefault(types, reading)
        changes = [
            f"{word.label}: {word.entry.name} {word.lemma}"
            for word, other in zip(reading.words, twin.words, strict=True)
            if word != other
        ]
        yield types if twin is reading else f"{types}   ({', '.join(changes) or 'other cups'})"
