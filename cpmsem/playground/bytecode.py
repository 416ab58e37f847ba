"""Bytecode for the modules that the page loads, since compiling them is half of a cold start.

Only the browser's own Python can make it, so the build runs Pyodide once under Node.
"""

from __future__ import annotations

import marshal
import sys
from collections.abc import Mapping
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cpmsem.playground.runtime import run

Files = Mapping[str, bytes]

_SCRIPT = Path(__file__).with_name("precompile.mjs")
# A .pyc file's flags, and the date and size of a source that it will not have.
_HEADER = MAGIC_NUMBER + bytes(12)
# What comes before a module's name in its path, for the standard library and for ours.
_ROOTS = {"stdlib": ".zip/", "library": "/site-packages/"}


def precompiled(pyodide: Path, library: Files) -> tuple[bytes, bytes]:
    """The archives of Pyodide's standard library and of ``library``, with bytecode put in."""
    with ZipFile(pyodide / "python_stdlib.zip") as archive:
        stdlib = {name: archive.read(name) for name in archive.namelist()}
    with TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "library.zip").write_bytes(zipped(library, compression=0))
        run("node", [str(_SCRIPT), str(pyodide)], scratch)
        return _swapped(stdlib, scratch / "stdlib"), _swapped(library, scratch / "library")


def _swapped(files: Files, folder: Path) -> bytes:
    made = {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.pyc")
    }
    return zipped({name: data for name, data in files.items() if f"{name}c" not in made} | made)


def zipped(files: Files, compression: int = ZIP_DEFLATED) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(ZipInfo(name), content, compression)
    return buffer.getvalue()


def save_loaded_modules(folder: str) -> None:
    """Under Pyodide: write a .pyc file for each module that has been imported from source."""
    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        if spec is None or not str(spec.origin).endswith(".py"):
            continue
        for archive, root in _ROOTS.items():
            if name := spec.origin.partition(root)[2]:
                path = Path(folder, archive, f"{name}c")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(_HEADER + marshal.dumps(spec.loader.get_code(spec.name)))
