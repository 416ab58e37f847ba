"""Progress bars for work that turns out to be long."""

import sys
import time
from collections.abc import Iterable, Iterator, Sized
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import Any, TypeVar

DELAY = 1.5
"""Seconds of work before a bar appears."""
QUIET = ContextVar("quiet", default=False)
"""Whether to show no bars at all."""

Item = TypeVar("Item")


class _NoBar(AbstractContextManager["_NoBar"]):
    n = 0

    def update(self, count: int = 1) -> None:
        pass

    def __exit__(self, *raised: object) -> None:
        pass


def progress(label: str, total: int | None, **options: Any) -> Any:
    """A tqdm bar on standard error, which is wiped when the work ends."""
    if QUIET.get():
        return _NoBar()
    from tqdm import tqdm  # here, so that quick commands do not pay for the import

    # Jupyter cannot wipe a bar, and shows standard error as a red block.
    in_jupyter = type(sys.stdout).__module__.startswith("ipykernel")
    settings = {"delay": DELAY, "leave": in_jupyter, "file": sys.stdout if in_jupyter else None}
    return tqdm(desc=label, total=total, **settings | options)


def tracked(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items, with a bar for those that are left after ``DELAY``."""
    deadline = time.monotonic() + DELAY
    total = len(items) if isinstance(items, Sized) else total
    rest = iter(items)
    for done, item in enumerate(rest, 1):
        yield item
        if time.monotonic() > deadline and not QUIET.get():
            yield from progress(label, total, iterable=rest, initial=done, delay=0)
            return
