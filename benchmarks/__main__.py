"""Time every feature beside its alternatives, on fresh inputs: python -m benchmarks."""

import argparse
import gc
import os
import platform
import secrets
import sys
import tempfile
import time
import traceback
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_info

from benchmarks import english, interfaces, playground, published, reasoning, research, words
from benchmarks.measure import Run, shown
from cpmsem.progress import QUIET

GROUPS = {
    "default": english.default_model,
    "holds": english.crisp_matrix,
    "fragments": english.fragments,
    "score": published.score,
    "reproduce": published.reproduce,
    "cards": interfaces.operator_cards,
    "tables": published.tables,
    "sentence": published.sentence,
    "matrix": published.matrix,
    "parsing": english.parsing,
    "scaling": english.scaling,
    "premises": reasoning.premises,
    "texts": reasoning.texts,
    "reasons": reasoning.reasons,
    "words": words.words,
    "lexicons": words.lexicons,
    "corpus": words.corpus,
    "epoch": research.epoch,
    "command": interfaces.command,
    "drawing": interfaces.drawing,
    "python": interfaces.python,
    "notebook": interfaces.notebook,
    "page": playground.page,
}
PATHS = {
    "released": "a checkout or site-packages folder that holds the last release's cpmsem",
    "sick": "a SICK file, in place of generated pairs",
    "fragments": "the logic fragments of Richardson et al. 2020, in place of generated lists",
    "vectors": "a large vector file, in place of a made one",
    "corpus": "a text with a sentence on each line, in place of generated sentences",
}


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"some of: {', '.join(GROUPS)}")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10_000))
    for name, meaning in PATHS.items():
        parser.add_argument(f"--{name}", type=Path, help=meaning)
    parser.add_argument(
        "--nli", metavar="MODEL", help="with --sick: a classifier, such as facebook/bart-large-mnli"
    )
    options = parser.parse_args()
    if unknown := set(options.groups) - GROUPS.keys():
        parser.error(f"there is no group {unknown.pop()}")
    for name in PATHS:
        if (path := getattr(options, name)) and not path.exists():
            parser.error(f"--{name}: there is no {path}")
    if options.released and not (options.released / "cpmsem").is_dir():
        parser.error(f"--released: {options.released} has no folder cpmsem")
    if options.nli and not options.sick:
        parser.error("--nli needs the labelled pairs of --sick")
    return options


def main() -> None:
    options = vars(_options())
    groups = options.pop("groups") or GROUPS
    threads = max((pool["num_threads"] for pool in threadpool_info()), default=1)
    print(
        f"{os.cpu_count()} cores ({platform.machine()}), Python {platform.python_version()}, "
        f"NumPy {np.__version__} with {threads} BLAS threads, seed {options['seed']}\n"
    )
    print("| Work | Time | Beside | Measured |\n|---|--:|---|---|")
    QUIET.set(True)
    spent, failed = {}, []
    with tempfile.TemporaryDirectory() as folder:
        run = Run(folder=Path(folder), **options)
        for group in groups:
            # Or a group would pay for the collector's walks through what another has imported.
            gc.collect()
            gc.freeze()
            start = time.perf_counter()
            try:
                for row in GROUPS[group](run):
                    print(row, flush=True)
            except Exception:
                # The other groups' minutes of work are still worth having.
                traceback.print_exc()
                failed.append(group)
            spent[group] = time.perf_counter() - start
    each = ", ".join(f"{group} {seconds:.0f}" for group, seconds in spent.items())
    print(f"\nThe run took {shown(sum(spent.values()))}: {each}.", file=sys.stderr)
    if failed:
        sys.exit(f"These groups failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
