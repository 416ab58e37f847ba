"""Clocks, new processes, and the rows of the table."""

import compileall
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import cpmsem
from cpmsem.errors import CompileError, ParseError

CURRENT = Path(cpmsem.__file__).parent.parent


class Run(NamedTuple):
    """The seed, a scratch folder, and the options of the command."""

    seed: int
    folder: Path
    released: Path | None
    sick: Path | None
    fragments: Path | None
    vectors: Path | None
    corpus: Path | None
    nli: str | None


class Row(NamedTuple):
    work: str
    seconds: float
    beside: str = ""
    measured: str = ""

    def __str__(self) -> str:
        return f"| {self.work} | {shown(self.seconds)} | {self.beside} | {self.measured} |"


def times_as_fast(ours: float, theirs: float) -> str:
    ratio = theirs / ours
    return f"{ratio:,.{2 if ratio < 10 else 1 if ratio < 100 else 0}f}× as fast"


def compared(work: str, ours: float, other: str, theirs: float, also: str = "") -> Row:
    return Row(work, ours, f"{other} {shown(theirs)}", times_as_fast(ours, theirs) + also)


def shown(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def timed(function: Callable[..., Any], *args: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = function(*args)
    return time.perf_counter() - start, result


def median(function: Callable[[Any], Any], inputs: Iterable[Any]) -> float:
    """The median time over inputs that are each used once, so that no result is cached.

    Random words now and then make a sentence that a model refuses, which is left out.
    """
    times = []
    for each in inputs:
        with suppress(ParseError, CompileError):
            times.append(timed(function, each)[0])
    return statistics.median(times)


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


@cache
def _compiled(root: Path) -> Path:
    """Give a copy of the library the bytecode that installing it would."""
    compileall.compile_dir(root / "cpmsem", quiet=2)
    return root.resolve()


def process(*arguments: str | os.PathLike[str], repeats: int = 1, root: Path = CURRENT) -> Process:
    """A new Python process: its median time, and the peak memory of it or of any worker.

    It imports the cpmsem that lies in ``root``, whatever the working directory holds.
    """
    environment = os.environ | {"PYTHONPATH": str(_compiled(root)), "PYTHONSAFEPATH": "1"}
    command = [sys.executable, "-c", _LAUNCHER, sys.executable, *arguments]
    runs = []
    for _ in range(repeats):
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"{arguments} failed:\n{done.stderr}")
        *output, seconds, peak = done.stdout.split()
        unit = 1e6 if sys.platform == "darwin" else 1e3
        runs.append(Process(float(seconds), int(peak) / unit, " ".join(output)))
    return sorted(runs)[repeats // 2]


def afresh(run: Run, job: str, given: Any, root: Path = CURRENT) -> tuple[float, Any]:
    """The time and the result of a job of ``jobs.py``, in a process whose caches are empty."""
    path = run.folder / "job.json"
    path.write_text(json.dumps(given))
    seconds, result = json.loads(
        process(Path(__file__).with_name("jobs.py"), job, path, root=root).output
    )
    return seconds, result
