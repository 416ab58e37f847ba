"""Clocks, and the rows of the table."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple


class Run(NamedTuple):
    seed: int
    folder: Path
    sick: Path | None
    vectors: Path | None


class Row(NamedTuple):
    work: str
    seconds: float
    beside: str = ""
    measured: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        met = "" if self.met is None else "yes" if self.met else "**no**"
        cells = self.work, shown(self.seconds), self.beside, self.measured, self.target, met
        return f"| {' | '.join(cells)} |"


def faster(work: str, ours: float, other: str, theirs: float, target: float, also: str = "") -> Row:
    ratio = theirs / ours
    measured = f"{ratio:,.{1 if ratio < 100 else 0}f}×{also}"
    return Row(work, ours, f"{other} {shown(theirs)}", measured, f"{target:,g}×", ratio >= target)


def within(work: str, seconds: float, limit: float) -> Row:
    return Row(work, seconds, target=shown(limit), met=seconds <= limit)


def shown(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def timed(function: Callable[..., Any], *args: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = function(*args)
    return time.perf_counter() - start, result


def median(function: Callable[[Any], Any], inputs: Iterable[Any]) -> float:
    """The median time over inputs that are each used once, so that no result is cached."""
    return statistics.median(timed(function, each)[0] for each in inputs)


class Process(NamedTuple):
    seconds: float
    megabytes: float
    output: str


# A child starts with its parent's peak memory, so a small process does the starting.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def process(*arguments: str | os.PathLike[str], repeats: int = 1) -> Process:
    """A new Python process: its median time, and the peak memory of it or of any worker."""
    runs = []
    for _ in range(repeats):
        command = [sys.executable, "-c", _LAUNCHER, sys.executable, *arguments]
        printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        *output, seconds, peak = printed.split()
        unit = 1e6 if sys.platform == "darwin" else 1e3
        runs.append(Process(float(seconds), int(peak) / unit, " ".join(output)))
    return sorted(runs)[repeats // 2]
