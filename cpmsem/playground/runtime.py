"""What the page runs on: Pyodide from npm, and wheels for it from pip. Both are fetched once."""

from __future__ import annotations

import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from cpmsem.errors import DataError, MissingExtraError
from cpmsem.lexicon.vector_cache import cache_folder

PYODIDE = "314.0.8"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
# NumPy's wheel must be built for this Pyodide's Python and Emscripten.
_PLATFORM = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")
_WHEELS = ("numpy==2.6.0", "opt_einsum==3.4.0", "platformdirs==4.16.0", "nltk==3.9.1")
# NLTK as a whole needs a C extension that no browser has. Its formulas and its model checker do
# not, up to this release, so the page takes those modules without the packages' __init__ files.
_NLTK = ("collections", "decorators", "internals", "util", "sem/evaluate", "sem/logic")
_UNUSED_FOLDERS = {"tests", "f2py", "include", "_examples", "_pyinstaller"}
_UNUSED_SUFFIXES = (".pyi", ".a", ".pxd")


def downloads() -> Path:
    """The folder that has ``pyodide/`` and the wheels, which is filled on first use."""
    versions = (pin.partition("==")[2] for pin in _WHEELS)
    folder = cache_folder().resolve() / "-".join(("playground", PYODIDE, *versions))
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            _fetch(Path(scratch)).rename(folder)
    return folder


def _fetch(scratch: Path) -> Path:
    fetched = scratch / "fetched"
    (fetched / "pyodide").mkdir(parents=True)
    run("npm", ["pack", "--loglevel=error", f"pyodide@{PYODIDE}"], scratch)
    with tarfile.open(scratch / f"pyodide-{PYODIDE}.tgz") as package:
        for name in PYODIDE_FILES:
            member = package.extractfile(f"package/{name}")
            assert member is not None
            (fetched / "pyodide" / name).write_bytes(member.read())
    only_wheels = ("--no-deps", "--only-binary", ":all:")
    run(sys.executable, ["-m", "pip", "download", *only_wheels, *_PLATFORM, *_WHEELS], fetched)
    return fetched


def run(program: str, arguments: Sequence[str], folder: Path) -> None:
    """Run one of the tools that a build needs, and report its own words if it fails."""
    found = shutil.which(program)
    if found is None:
        raise MissingExtraError(f"building the playground needs {program}: install Node.js.")
    done = subprocess.run([found, *arguments], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        command = " ".join([Path(program).name, *arguments])
        raise DataError(f'"{command}" failed:\n{(done.stderr or done.stdout).strip()[-800:]}')


def wheel_files(folder: Path) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file of the wheels that the page needs, licences included."""
    for path in sorted(folder.glob("*.whl")):
        with ZipFile(path) as wheel:
            yield from ((name, wheel.read(name)) for name in wheel.namelist() if _needed(name))


def _needed(name: str) -> bool:
    if name.startswith("nltk/"):
        return name in (f"nltk/{module}.py" for module in _NLTK)
    return _UNUSED_FOLDERS.isdisjoint(name.split("/")) and not name.endswith(_UNUSED_SUFFIXES)
