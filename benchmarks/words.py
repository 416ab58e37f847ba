"""Building word operators, and opening vector files."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.measure import Row, Run, process, within

_WIDEST = """
import time, cpmsem
model = cpmsem.english("mult", dim=300)
start = time.perf_counter()
model.word("entity", "n")
print(time.perf_counter() - start)
"""
_OPENING = """
import sys, time
from cpmsem.lexicon import load_vectors
start = time.perf_counter()
load_vectors(sys.argv[1]).get("dog")
print(time.perf_counter() - start)
"""


def _vector_file(run: Run) -> Path:
    rows = np.random.default_rng(run.seed).normal(size=(1000, 50))
    lines = [" ".join(f"{x:.5f}" for x in row) for row in rows]
    path = run.folder / "vectors.txt"
    with path.open("w") as file:
        file.writelines(f"w{i} {lines[i % 1000]}\n" for i in range(400_000))
    return path


def words(run: Run) -> Iterator[Row]:
    yield within('"entity" at d = 300', float(process("-c", _WIDEST).output), 2)
    path = run.vectors or _vector_file(run)
    yield Row("400,000 vectors, first opening", float(process("-c", _OPENING, path).output))
    yield within("400,000 vectors, opened again", float(process("-c", _OPENING, path).output), 0.2)
