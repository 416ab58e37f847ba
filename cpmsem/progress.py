"""Progress bars for work that turns out to be long."""

import sys
import time
from collections.abc import Iterable, Iterator, Sized
from contextvars import ContextVar
from typing import Any, TypeVar

DELAY = 1.5
"""Seconds of work before a bar appears."""
QUIET = ContextVar("quiet", default=False)
"""Whether to show no bars at all."""

Item = TypeVar("Item")


def progress(label: str, total: int | None, **options: Any) -> Any:
    """A tqdm bar on standard error, which is wiped when the work ends."""
    from tqdm import tqdm  # here, so that quick commands do not pay for the import

    # Jupyter cannot wipe a bar, and would show an empty band in its place.
    leave = "ipykernel" in sys.modules
    settings = {"delay": DELAY, "leave": leave} | options
    if QUIET.get():
        settings["disable"] = True
    return tqdm(desc=label, total=total, **settings)


def tracked(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items, with a bar for those that are left after ``DELAY``."""
    deadline = time.monotonic() + DELAY
    total = len(items) if isinstance(items, Sized) else total
    rest = iter(items)
    for done, item in enumerate(rest, 1):
        yield item
        if time.monotonic() > deadline:
            yield from progress(label, total, iterable=rest, initial=done, delay=0)
            return
