"""Spreading a long job over the cores, or over whatever back end joblib has been given."""

from __future__ import annotations

import gc
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import chain, islice
from secrets import token_hex
from typing import Any, NamedTuple, TypeVar

import numpy as np

from cpmsem.errors import UsageError
from cpmsem.lazy import lazy

Item = TypeVar("Item")
Result = TypeVar("Result")

# Seconds of work left that repay starting threads, and starting processes with empty caches.
_WORTH_THREADS, _WORTH_PROCESSES = 0.05, 2.0
_SAMPLE_SECONDS, _ROUND_SECONDS = 0.02, 1.5
_LARGEST_ROUND = 25_000
_TASKS_PER_WORKER = 16


def spread(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int | None, threads: bool
) -> Iterator[Result]:
    """Yield ``function(item)`` for each item, in order, reading only a little ahead.

    With ``jobs=None`` the work leaves this thread once enough of it is seen to be left. ``threads``
    says that it is mostly BLAS, which runs without the GIL and so needs no processes.
    """
    if jobs is not None and (not isinstance(jobs, int) or isinstance(jobs, bool) or not jobs):
        raise UsageError(f"jobs is a number of workers, or -1 for one on each core, not {jobs!r}.")
    if jobs == 1:
        return map(function, items)
    return _spread(function, iter(items), jobs, threads)


def _spread(
    function: Callable[[Item], Result], items: Iterator[Item], jobs: int | None, threads: bool
) -> Iterator[Result]:
    each = _SAMPLE_SECONDS
    if jobs is None:
        worth = _WORTH_THREADS if threads else _WORTH_PROCESSES
        # The first item pays for loading, so it is not timed.
        yield from map(function, islice(items, 1))
        spent = 0.0
        for done, item in enumerate(items, 1):
            start = time.perf_counter()
            result = function(item)
            spent += time.perf_counter() - start
            yield result
            if spent > max(_SAMPLE_SECONDS, worth / 8):
                each = spent / done
                break
        enough = max(2, int(worth / each))
        ahead = [*islice(items, enough)]
        if len(ahead) < enough:
            yield from map(function, ahead)
            return
        items = chain(ahead, items)
    yield from _in_parallel(function, items, jobs or -1, threads, each)


def _in_parallel(
    function: Callable[[Item], Result], items: Iterator[Item], jobs: int, threads: bool, each: float
) -> Iterator[Result]:
    from joblib import Parallel, delayed, effective_n_jobs

    workers = effective_n_jobs(jobs)
    job = _Job(function)
    with Parallel(jobs, prefer="threads" if threads else "processes", batch_size=1) as parallel:
        if not threads:
            with _ctrl_c_held():
                parallel([delayed(int)()])
        # Round by round, so that input is read in the caller's thread and memory stays flat.
        while window := [*islice(items, workers * _in_a_round(each))]:
            size = -(-len(window) // (workers * _TASKS_PER_WORKER))
            start = time.perf_counter()
            # For threads. joblib shares BLAS out among the processes that it starts.
            with one_blas_thread():
                tasks = (window[i : i + size] for i in range(0, len(window), size))
                results = parallel(delayed(_run)(job, task) for task in tasks)
            each = (time.perf_counter() - start) * workers / len(window)
            yield from chain.from_iterable(results)


def _in_a_round(seconds_each: float) -> int:
    return min(max(4, int(_ROUND_SECONDS / seconds_each)), _LARGEST_ROUND)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Processes that start meanwhile never see Ctrl-C: it is for this one to stop them."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # now, as starting it releases the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run(job: _Job | _Parcel, items: list[Any]) -> list[Any]:
    return [*map(job.function, items)]


def collect_rarely() -> None:
    """For a process that only scores: the collector would spend a sixth of it on the caches."""
    gc.set_threshold(50_000)


class _Job:
    """A function that threads share, and that is serialised once for all other workers."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function

    @lazy
    def _packed(self) -> tuple[str, np.ndarray]:
        import cloudpickle

        # As an array, a large function is memory-mapped by joblib and not copied for each task.
        return token_hex(8), np.frombuffer(cloudpickle.dumps(self.function), np.uint8)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Parcel, self._packed


class _Parcel(NamedTuple):
    """A job as it arrives. It is opened within a task, so that an error reaches the caller."""

    token: str
    data: np.ndarray

    @property
    def function(self) -> Callable[[Any], Any]:
        import cloudpickle

        # The worker keeps the last function, with the caches that it has filled.
        function = _last_received.get(self.token)
        if function is None:
            collect_rarely()
            _last_received.clear()
            function = _last_received[self.token] = cloudpickle.loads(self.data.data)
        return function


_last_received: dict[str, Callable[[Any], Any]] = {}


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


_lock = threading.Lock()
_limits: list[Any] = []


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Hold BLAS to one thread. The limit is the process's, so the last user restores it."""
    with _lock:
        _limits.append(None if _limits else _blas().limit(limits=1))
    try:
        yield
    finally:
        with _lock:
            if (limit := _limits.pop()) is not None:
                limit.restore_original_limits()
