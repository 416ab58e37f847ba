"""Judge the default model on generated texts with pronouns, against Z3 on their own formulas.

It needs the test extra. The exit status is 1 if any verdict is invalid.
"""

import argparse
import sys
from itertools import count, islice
from pathlib import Path

import cpmsem

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from generated_texts import compared, judged


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first text")
    parser.add_argument("--show", type=int, default=10, help="how many faults of a kind to print")
    arguments = parser.parse_args()
    pairs = islice(judged(count(arguments.seed)), arguments.pairs)
    tally, faults = compared(cpmsem.english(), pairs)
    for kind in ("invalid", "refused", "missed"):
        shortest = sorted((f for f in faults if f[0] == kind), key=lambda f: len(f[1] + f[2]))
        for fault in shortest[: arguments.show]:
            print(*fault, sep=" | ")
    print(
        f"{tally['pairs']:,} pairs, {tally['valid']:,} valid; {tally['invalid']:,} invalid "
        f"verdicts, {tally['refused']:,} refused; {tally['found'] / max(1, tally['valid']):.2%} "
        f"of the valid found. Counted apart: {tally['analytic']:,} analytic hypotheses, of which "
        f"{tally['analytic found']:,} found"
    )
    return int(tally["invalid"] > 0)


if __name__ == "__main__":
    sys.exit(main())
