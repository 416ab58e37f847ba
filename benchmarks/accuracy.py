"""The default model's accuracy: python -m benchmarks.accuracy [--sick FILE] [--med FILE] ...

The outside data sets are not shipped. Every fifth row of each was kept aside while the grammar was
written, and is reported apart. A pair that does not parse is answered "neutral".
"""

import argparse
import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import cpmsem
from cpmsem.experiments.calibration import Grades, Thresholds, fit_thresholds
from cpmsem.experiments.scoring import Scoring
from cpmsem.experiments.summary import Summary

Rows = Sequence[dict[str, Any]]

CASES = Path(__file__).parent.parent / "tests" / "english" / "cases.tsv"
SETS = {
    "med": "MED",
    "monli": "MoNLI",
    "fragments": "Logic fragments",
    "hyperlex": "HyperLex",
    "wbless": "WBLESS",
}


def _cells(rows: Rows) -> str:
    summary = Summary()
    for row in rows:
        summary.add(row)
    shares = summary.coverage, summary.accuracy, summary.precision
    cells = ["" if share is None else f"{share:.1%}" for share in shares]
    rho = summary.spearman.get("strength")
    return " | ".join([f"{summary.pairs:,}", *cells, "" if rho is None else f"{rho:.3f}"])


def _print(name: str, rows: Rows) -> None:
    for part, some in (("all", rows), ("kept aside", rows[4::5])):
        print(f"| {name} | {part} | {_cells(some)} |", flush=True)


def _scored(paths: Sequence[Path], model: cpmsem.Model, add: Sequence[str] = ()) -> Rows:
    return [row for path in paths for row in Scoring(path, model, add=add, progress=False)]


def _relabelled(rows: Rows, thresholds: Thresholds) -> Iterator[dict[str, Any]]:
    # It reads only the label and the two grades, so no pair is scored again.
    label_at = cpmsem.Entailment.label_at
    for row in rows:
        yield row if row["error"] else row | {"label": label_at(_grades(row), *thresholds)}


def _grades(row: dict[str, Any]) -> Grades:
    return Grades(row["label"], row["strength"], row["conflict"])


def sick(paths: Sequence[Path]) -> None:
    """The thresholds are fitted on the rows that are not kept aside."""
    for name, assume in (("SICK", []), ("SICK, `one_scene`", ["one_scene"])):
        rows = _scored(paths, cpmsem.english(assume=assume), ["conflict"])
        _print(name, rows)
        seen = [row for number, row in enumerate(rows) if number % 5 != 4 and not row["error"]]
        thresholds = fit_thresholds(map(_grades, seen), [row["gold"] for row in seen])
        fitted = (
            f"{name}, thresholds {thresholds.entailment:.2f} and {thresholds.contradiction:.2f}"
        )
        _print(fitted, [*_relabelled(rows, thresholds)])


def cases() -> None:
    """The project's own pairs, which are model-labelled. "not-entailment" allows two answers."""
    with CASES.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    pairs = [(row["premise"], row["hypothesis"]) for row in rows]
    answers = cpmsem.english().stream(pairs, lambda result: result.label, jobs=1)
    judged = [
        (row["label"], answer if isinstance(answer, str) else "neutral")
        for row, answer in zip(rows, answers, strict=True)
    ]
    print("\n| Model-labelled cases | Pairs | Valid inferences found | Wrong non-neutral answers |")
    print("|---|--:|--:|--:|")
    for part, some in (("all", judged), ("kept aside", judged[4::5])):
        found = [gold == given for gold, given in some if gold in ("entailment", "contradiction")]
        wrong = sum(
            given not in (gold, "neutral") and (gold, given) != ("not-entailment", "contradiction")
            for gold, given in some
        )
        share = f"{sum(found) / len(found):.1%} of {len(found)}"
        print(f"| {part} | {len(some)} | {share} | {wrong} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    for option, name in {"sick": "SICK", **SETS}.items():
        parser.add_argument(f"--{option}", nargs="+", type=Path, metavar="FILE", help=name)
    options = vars(parser.parse_args())
    print("| Set | Rows | Pairs | Parsed | Accuracy | Non-neutral answers right | Spearman |")
    print("|---|---|--:|--:|--:|--:|--:|")
    if options["sick"]:
        sick(options["sick"])
    for option, name in SETS.items():
        if options[option]:
            _print(name, _scored(options[option], cpmsem.english()))
    cases()


if __name__ == "__main__":
    main()
