"""Building the site: the page with its worked example, the runtime, and one archive of Python."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

import cpmsem
from cpmsem.diagrams import COMPOSITIONS
from cpmsem.display import VIEWS
from cpmsem.errors import DataError
from cpmsem.files import PathLike, replacing
from cpmsem.grammar_files.reading import BUNDLED
from cpmsem.notebook.course import Exercise, Sheet
from cpmsem.notebook.course.sheet import question_html
from cpmsem.playground import bytecode, runtime
from cpmsem.playground.contents import Contents, answer_field, feedback_id
from cpmsem.playground.replies import CONTENTS, REWRITES, Page, options_html

DEFAULT_SHEETS = ("first-steps",)
_PAGE = Path(__file__).parent / "page"
_PACKAGE = Path(__file__).parents[1]
_LIBRARIES = "library-*.zip"


def build_site(folder: PathLike, sheets: Sequence[PathLike] = DEFAULT_SHEETS) -> Path:
    """Write the playground into ``folder``, with these sheets, and return the path of its page.

    An earlier playground there is replaced, and no other file is touched.
    """
    folder, contents = Path(folder), Contents.of(sheets)
    fetched = runtime.downloads()
    stdlib, library = bytecode.precompiled(fetched / "pyodide", _library(fetched, contents))
    # Named by its content, so that no browser keeps an old one.
    library_name = _LIBRARIES.replace("*", sha256(library).hexdigest()[:12])
    files = {library_name: library}
    for path in (fetched / "pyodide").iterdir():
        # Not every server knows that .mjs is JavaScript.
        files[f"pyodide/{path.name.replace('.mjs', '.js')}"] = path.read_bytes()
    files["pyodide/python_stdlib.zip"] = stdlib
    size = sum(len(content) for name, content in files.items() if not name.endswith(".js"))
    files |= {name: (_PAGE / name).read_bytes() for name in ("page.css", "page.js", "worker.js")}
    files["index.html"] = _index_html(contents, library_name, size).encode()
    try:
        _write(folder, files)
    except OSError as error:
        raise DataError(f'cannot write the site to "{folder}": {error.strerror}.') from None
    return folder / "index.html"


def _write(folder: Path, files: dict[str, bytes]) -> None:
    earlier = list(folder.glob(_LIBRARIES)) if (folder / "pyodide").is_dir() else []
    in_the_way = [name for name in files if (folder / name).exists()]
    if in_the_way and not earlier:
        raise DataError(
            f'"{folder}" has its own {in_the_way[-1]}, which the playground would replace: choose '
            "a new folder."
        )
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with replacing(folder / name) as scratch:
            scratch.write_bytes(content)
    for path in earlier:
        if path.name not in files:
            path.unlink()


def _library(fetched: Path, contents: Contents) -> dict[str, bytes]:
    """The files of this very copy of cpmsem, and of the packages that it needs."""
    files = dict(runtime.wheel_files(fetched))
    files.update(_files_under(_PACKAGE, "cpmsem"))
    files.update(_files_under(BUNDLED, "cpmsem/grammars"))
    files[f"cpmsem/playground/{CONTENTS.name}"] = contents.to_json().encode()
    return files


def _files_under(folder: Path, prefix: str) -> Iterator[tuple[str, bytes]]:
    for path in folder.rglob("*"):
        if path.is_file() and "__pycache__" not in path.parts:
            yield f"{prefix}/{path.relative_to(folder).as_posix()}", path.read_bytes()


def _index_html(contents: Contents, library: str, size: int) -> str:
    page, fields = Page(contents), contents.bundled["english"]._asdict()
    grammars = (
        f'<option value="{escape(name)}" data-fields="{escape(json.dumps(starter._asdict()))}">'
        f"{escape(name)}</option>"
        for name, starter in contents.bundled.items()
    )
    views = (
        f'<label><input type="radio" name="view" value="{view}"'
        f"{' checked' if view == VIEWS[0] else ''}>{view}</label>"
        for view in (*VIEWS, REWRITES)
    )
    return Template((_PAGE / "index.html").read_text("utf-8")).substitute(
        {name: escape(value) for name, value in fields.items()},
        **page.reply(fields)["html"],
        **page.reply({**fields, "menus": "on"})["html"],
        library=library,
        size=size,
        version=cpmsem.__version__,
        grammars="".join(grammars),
        compositions=options_html([("default", ""), *((c, c) for c in COMPOSITIONS)]),
        views="".join(views),
        sheets="".join(_sheet_html(i, Sheet(data)) for i, data in enumerate(contents.sheets)),
    )


def _sheet_html(number: int, sheet: Sheet) -> str:
    parts = [f"<h2>{escape(sheet.title)}</h2><p>{escape(sheet.introduction)}</p>"]
    for place, exercise in enumerate(sheet.values()):
        feedback = feedback_id(number, place)
        control = _control(exercise, answer_field(number, exercise.name), feedback)
        parts.append(
            f'<div class="exercise">{question_html(exercise)}'
            f'<div class="answer">{control}<button>Check</button></div>'
            f'<div class="result" id="{feedback}" aria-live="polite"></div></div>'
        )
    return "".join(parts)


def _control(exercise: Exercise, field: str, feedback: str) -> str:
    shared = f'name="{escape(field)}" data-checks="{feedback}"'
    label = f'aria-label="Answer to exercise {escape(exercise.name)}"'
    if not exercise.task.choices:
        example = f'placeholder="{escape(exercise.task.EXAMPLE)}"'
        return f'<input {shared} {label} {example} autocapitalize="off" spellcheck="false">'
    choices = (
        f'<label><input type="radio" {shared} value="{escape(value)}">{escape(wording)}</label>'
        for value, wording in exercise.task.choices
    )
    return f"<fieldset {label}>{''.join(choices)}</fieldset>"
