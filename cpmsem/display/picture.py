"""The Picture: one layout, which each back end only has to copy out."""

from __future__ import annotations

import pathlib
from collections.abc import Iterable
from typing import Any

from cpmsem.display.canvas import draw_on, save_figure
from cpmsem.display.shapes import GREY, Label, Shape, bounds_of, printable
from cpmsem.display.svg import svg_of
from cpmsem.display.tikz import document_of, tikz_of
from cpmsem.errors import DataError, UsageError
from cpmsem.files import PathLike, replacing
from cpmsem.rich import Displayable

SUFFIXES = (".svg", ".png", ".pdf", ".tex", ".tikz")
MARGIN = 12


class Picture(Displayable):
    """Shapes in a frame of ``width`` by ``height`` CSS pixels. It shows itself in Jupyter."""

    def __init__(self, shapes: Iterable[Shape], title: str) -> None:
        given = [s._replace(text=printable(s.text)) if isinstance(s, Label) else s for s in shapes]
        left, top, right, bottom = bounds_of(given)
        self.shapes = tuple(shape.moved(MARGIN - left, MARGIN - top) for shape in given)
        self.width = round(right - left + 2 * MARGIN)
        self.height = round(bottom - top + 2 * MARGIN)
        self.title = printable(title)

    def svg(self) -> str:
        """An SVG image with real text, on a white card so that it reads in any theme."""
        return svg_of(self.shapes, self.width, self.height, self.title)

    def tikz(self) -> str:
        """A ``tikzpicture``, which needs no TikZ library and no other package."""
        return tikz_of(self.shapes, self.width, self.height)

    def draw(self, path: PathLike | None = None, ax: Any = None) -> Picture:
        """Write a file in the format of its suffix, draw on matplotlib axes, or both.

        ``.tikz`` is the bare picture and ``.tex`` a document of one page. The picture is returned,
        so a notebook shows it.
        """
        if path is not None:
            self._save(path)
        if ax is not None:
            if not hasattr(ax, "add_patch"):
                raise UsageError(f"ax must be one matplotlib Axes, not {type(ax).__name__}.")
            draw_on(ax, self.shapes, self.width, self.height)
        return self

    def _save(self, path: PathLike) -> None:
        if not isinstance(path, str) and not hasattr(path, "__fspath__"):
            raise UsageError(f"path is a file name, not {type(path).__name__}; axes go in ax=.")
        suffix = pathlib.Path(path).suffix.lower()
        if suffix not in SUFFIXES:
            hint = "" if suffix else " A view is chosen with view=."
            raise UsageError(
                f'cannot tell the format of "{path}": end its name in {", ".join(SUFFIXES)}.{hint}'
            )
        try:
            with replacing(path) as scratch:
                if suffix in (".png", ".pdf"):
                    save_figure(scratch, suffix[1:], self.shapes, self.width, self.height)
                else:
                    scratch.write_text(self._source(suffix) + "\n", encoding="utf-8")
        except OSError as error:
            raise DataError(f'cannot write "{path}": {error.strerror}.') from None

    def _source(self, suffix: str) -> str:
        if suffix == ".tex":
            return document_of(self.tikz(), self.width, self.height)
        return self.svg() if suffix == ".svg" else self.tikz()

    def __repr__(self) -> str:
        return f"<Picture of {self.title}>"


def stacked(pictures: Iterable[Picture], title: str) -> Picture:
    """Pictures one below another, flush left."""
    shapes: list[Shape] = []
    top = 0
    for picture in pictures:
        shapes += (shape.moved(0, top) for shape in picture.shapes)
        top += picture.height - MARGIN
    return Picture(shapes, title)


def caption(text: str) -> Picture:
    """A line of grey text, to stack with a picture."""
    return Picture([Label(0, 0, text, 14, "start", colour=GREY)], text)
