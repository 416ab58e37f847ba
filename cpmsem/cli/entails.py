"""Say whether one or more sentences entail another, and how far."""

import argparse
from typing import Any

from cpmsem.cli.options import add_model_options, at_least, model_of, print_json, reading_of
from cpmsem.errors import UsageError
from cpmsem.model.batch import reader_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "premises",
        nargs="+",
        metavar="premise",
        help='a text, a phrase or a word, such as "poodles sprint"',
    )
    parser.add_argument("hypothesis", help='what they may entail, such as "dogs run"')
    parser.add_argument(
        "--explain",
        action="store_true",
        help="line the two up, part by part, and show the proof or a counter-model",
    )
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
    model, premises = model_of(arguments), arguments.premises
    pair = [premises if len(premises) > 1 else premises[0], arguments.hypothesis]
    if arguments.reading:
        if len(premises) > 1:
            raise UsageError("--reading numbers those of one text: give the premises as one.")
        pair = [reading_of(model, *each) for each in zip(pair, arguments.reading, strict=True)]
    result = model.entails(*pair)
    measure = arguments.measure
    measured = {measure: reader_of(measure)(result)} if measure else {}
    countermodel = _listed(result.countermodel) if arguments.explain else None
    if arguments.json:
        report = result.as_dict() | measured
        if arguments.explain:
            report |= {"explanation": result.explain().as_dict(), "countermodel": countermodel}
        print_json(report)
        return
    lines = [
        repr(result),
        *(f"{name} {value:.3f}" for name, value in measured.items()),
        f"premise:    {result.premise.parse}",
        f"hypothesis: {result.hypothesis.parse}",
    ]
    if arguments.explain:
        lines += ["", repr(result.explain())]
    if countermodel:
        lines += ["", f"A counter-model, with the domain {{{', '.join(countermodel['domain'])}}}:"]
        for name, tuples in countermodel["valuation"].items():
            members = (each[0] if len(each) == 1 else f"({', '.join(each)})" for each in tuples)
            lines.append(f"  {name} = {{{', '.join(members)}}}")
    print("\n".join(lines))


def _listed(model: Any) -> dict[str, Any] | None:
    """An NLTK model as plain values, in an order that does not change from run to run."""
    if model is None:
        return None
    valuation = {
        name: sorted(value) if isinstance(value, set | frozenset) else [(str(value),)]
        for name, value in sorted(model.valuation.items())
    }
    return {"domain": sorted(model.domain), "valuation": valuation}
