"""Writing a file so that a failure never leaves half of it."""

import errno
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PathLike = str | os.PathLike[str]
STDOUT, STDERR = 1, 2


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a scratch path, whose contents go to ``path`` if the block succeeds.

    A pipe or a device is written to directly. A file that the shell has opened for this process,
    as in ``-o /dev/stdout >> log``, keeps what it holds. A read-only file is refused.
    """
    path = Path(path)
    if path.exists() and not path.is_file():
        yield path
    elif (descriptor := descriptor_of(path)) is not None:
        with tempfile.TemporaryDirectory() as folder:
            yield (scratch := Path(folder, path.name))
            sys.stdout.flush()
            with scratch.open("rb") as whole, open(descriptor, "wb", closefd=False) as stream:
                shutil.copyfileobj(whole, stream)
    else:
        target = Path(os.path.realpath(path))
        # Renaming asks only the folder's permission, and root needs none.
        if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, "the file is read-only", str(path))
        scratch = target.with_name(f".{target.stem}.{secrets.token_hex(4)}{target.suffix}")
        try:
            yield scratch
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


def descriptor_of(path: PathLike) -> int | None:
    """The open descriptor that a path stands for: /dev/fd/3, or wherever the output is going."""
    path = Path(path)
    with suppress(OSError):
        if path.name.isdecimal() and path.parent.samefile("/dev/fd"):
            return int(path.name)
    for descriptor in (STDOUT, STDERR):
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None
