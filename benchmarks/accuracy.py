"""The default model's accuracy on outside data sets, which are not shipped.

    python benchmarks/accuracy.py SICK.txt MED.tsv monli.jsonl hyperlex.tsv

Every fifth row was kept aside while the grammar was written, and is reported apart.
"""

import argparse
from pathlib import Path

from cpmsem.experiments.scoring import Scoring
from cpmsem.experiments.summary import Summary


def figures(summary: Summary) -> str:
    shares = summary.coverage, summary.accuracy, summary.precision
    cells = ["" if share is None else f"{share:.1%}" for share in shares]
    rho = summary.spearman.get("strength")
    return " | ".join([f"{summary.pairs:,}", *cells, "" if rho is None else f"{rho:.3f}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    print("| File | Rows | Pairs | Parsed | Accuracy | Non-neutral answers right | Spearman |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for path in parser.parse_args().files:
        parts = {"read": Summary(), "kept aside": Summary()}
        for number, row in enumerate(Scoring(path)):
            parts["kept aside" if number % 5 == 4 else "read"].add(row)
        for name, summary in parts.items():
            print(f"| {path.name} | {name} | {figures(summary)} |", flush=True)


if __name__ == "__main__":
    main()
