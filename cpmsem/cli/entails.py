"""Say whether one sentence entails another, and how far."""

import argparse

from cpmsem.cli.options import add_model_options, at_least, model_of, print_json, reading_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("premise", help='a sentence, a phrase or a word, such as "poodles sprint"')
    parser.add_argument("hypothesis", help='what it may entail, such as "dogs run"')
    parser.add_argument("--explain", action="store_true", help="line the two up, part by part")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "-r",
        "--reading",
        type=at_least(0),
        nargs=2,
        metavar=("P", "H"),
        help="the reading of each, as `cpmsem parse` numbers them",
    )
    add_model_options(parser)


def run(arguments: argparse.Namespace) -> None:
    model = model_of(arguments)
    pair = [arguments.premise, arguments.hypothesis]
    if arguments.reading:
        pair = [reading_of(model, *each) for each in zip(pair, arguments.reading, strict=True)]
    result = model.entails(*pair)
    if arguments.json:
        explained = {"explanation": result.explain().as_dict()} if arguments.explain else {}
        print_json(result.as_dict() | explained)
        return
    lines = [
        repr(result),
        f"premise:    {result.premise.parse}",
        f"hypothesis: {result.hypothesis.parse}",
    ]
    if arguments.explain:
        lines += ["", repr(result.explain())]
    print("\n".join(lines))
