"""Shapes through matplotlib, which is imported only when it is drawn on."""

from __future__ import annotations

import pathlib
from collections.abc import Iterable
from functools import cache
from typing import Any

from cpmsem.display.shapes import DASHES, PAPER, THIN, Disc, Label, Path, Shape

_PIXELS_AN_INCH = 96
_DPI = 288
_LARGEST_SIDE = 30_000
_LARGEST_AREA = 40_000_000
# These come with matplotlib, and the first has the widths of Times.
_FONTS = ("STIXGeneral", "DejaVu Serif", "DejaVu Sans")
_ALIGNMENTS: dict[str, Any] = {"start": "left", "middle": "center", "end": "right"}


def save_figure(
    path: pathlib.Path, format: str, shapes: Iterable[Shape], width: int, height: int
) -> None:
    """Write a PNG or a PDF, without pyplot and so without a window."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(width / _PIXELS_AN_INCH, height / _PIXELS_AN_INCH))
    draw_on(figure.add_axes((0, 0, 1, 1)), shapes, width, height)
    zoom = min(_LARGEST_SIDE / max(width, height), (_LARGEST_AREA / (width * height)) ** 0.5)
    dpi = min(_DPI, zoom * _PIXELS_AN_INCH)
    # Publishers refuse the Type 3 fonts that are matplotlib's default.
    with rc_context({"pdf.fonttype": 42}):
        figure.savefig(path, format=format, dpi=dpi, facecolor=PAPER)


def draw_on(ax: Any, shapes: Iterable[Shape], width: int, height: int) -> None:
    """Fill the axes with the shapes."""
    from matplotlib.patches import Rectangle

    ax.set(xlim=(0, width), ylim=(height, 0), aspect="equal")
    ax.set_axis_off()
    ax.add_patch(Rectangle((0, 0), width, height, facecolor=PAPER, linewidth=0))
    patch, text = _scaling_artists()
    for shape in shapes:
        if isinstance(shape, Label):
            ax.add_artist(text(shape))
        else:
            ax.add_artist(patch(shape))


def _outline(shape: Path | Disc) -> Any:
    from matplotlib.path import Path as Outline

    if isinstance(shape, Disc):
        return Outline.circle((shape.x, shape.y), shape.radius)
    points = [point for segment in shape.segments for point in segment]
    codes = [Outline.CURVE4 if len(s) == 3 else Outline.LINETO for s in shape.segments for _ in s]
    codes[0] = Outline.MOVETO
    if shape.fill:
        return Outline([*points, points[0]], [*codes, Outline.CLOSEPOLY])
    return Outline(points, codes)


def _points_a_pixel(artist: Any) -> float:
    (left, _), (right, _) = artist.axes.transData.transform([(0, 0), (1, 0)])
    return float(abs(right - left) * 72 / artist.figure.dpi)


@cache
def _scaling_artists() -> tuple[type, type]:
    """Artists whose strokes and letters keep their size in the picture when the axes resize."""
    from matplotlib import rcParams
    from matplotlib.patches import PathPatch
    from matplotlib.text import Text

    class Stroke(PathPatch):
        def __init__(self, shape: Path | Disc) -> None:
            self.pixels = THIN if isinstance(shape, Disc) else shape.width
            dashed = isinstance(shape, Path) and shape.dashed
            super().__init__(
                _outline(shape),
                facecolor=shape.fill or "none",
                edgecolor=shape.colour,
                linestyle=(0, [dash / self.pixels for dash in DASHES]) if dashed else "solid",
                capstyle="butt" if dashed else "round",
                joinstyle="round",
                snap=False,
            )

        def draw(self, renderer: Any) -> None:
            self.set_linewidth(self.pixels * _points_a_pixel(self))
            super().draw(renderer)

    class Letters(Text):
        def __init__(self, label: Label) -> None:
            self.pixels = label.size
            super().__init__(
                label.x,
                label.y,
                label.text,
                color=label.colour,
                horizontalalignment=_ALIGNMENTS[label.anchor],
                fontfamily=[*_FONTS, *rcParams["font.family"]],
                fontstyle="italic" if label.italic else "normal",
                parse_math=False,
                usetex=False,
                in_layout=False,
            )

        def draw(self, renderer: Any) -> None:
            self.set_fontsize(self.pixels * _points_a_pixel(self))
            super().draw(renderer)

    return Stroke, Letters
