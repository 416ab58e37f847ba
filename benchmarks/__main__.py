"""Time every feature beside its alternatives, on fresh inputs: python -m benchmarks."""

import argparse
import os
import platform
import secrets
import tempfile
from pathlib import Path

import numpy as np

from benchmarks import english, interfaces, playground, published, words
from benchmarks.measure import Run

GROUPS = {
    "score": published.score,
    "tables": published.tables,
    "sentence": published.sentence,
    "matrix": published.matrix,
    "default": english.default_model,
    "parsing": english.parsing,
    "scaling": english.scaling,
    "words": words.words,
    "command": interfaces.command,
    "drawing": interfaces.drawing,
    "python": interfaces.python_and_notebook,
    "page": playground.page,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"some of: {', '.join(GROUPS)}")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10_000))
    parser.add_argument("--sick", type=Path, help="a SICK file, in place of generated pairs")
    parser.add_argument("--vectors", type=Path, help="a large vector file, in place of a made one")
    options = parser.parse_args()
    if unknown := set(options.groups) - GROUPS.keys():
        parser.error(f"there is no group {unknown.pop()}")
    print(
        f"{os.cpu_count()} cores ({platform.machine()}), Python {platform.python_version()}, "
        f"NumPy {np.__version__}, seed {options.seed}\n"
    )
    print("| Work | Time | Beside | Measured | Target | Met |\n|---|--:|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CPMSEM_CACHE"] = folder
        run = Run(options.seed, Path(folder), options.sick, options.vectors)
        for group in options.groups or GROUPS:
            for row in GROUPS[group](run):
                print(row, flush=True)


if __name__ == "__main__":
    main()
