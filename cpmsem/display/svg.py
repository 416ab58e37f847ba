"""Shapes as SVG. It has no style sheet, script or id, since notebook viewers strip those."""

from collections.abc import Iterable
from html import escape

from cpmsem.display.shapes import DASHES, PAPER, THIN, Disc, Label, Path, Shape, decimal, text_width

_FONTS = "'Times New Roman', Times, 'Liberation Serif', 'Nimbus Roman', STIXGeneral, serif"
_SHORTEST_FITTED, _LATIN_SHARE = 9, 0.8


def svg_of(shapes: Iterable[Shape], width: int, height: int, title: str) -> str:
    """One ``svg`` element, which serves both as a file and inside HTML."""
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="{_FONTS}" '
            'stroke-linejoin="round">',
            f"<title>{escape(title)}</title>",
            f'<rect width="{width}" height="{height}" rx="6" fill="{PAPER}"/>',
            *map(_element, shapes),
            "</svg>",
        ]
    )


def _element(shape: Shape) -> str:
    if isinstance(shape, Path):
        return _path(shape)
    x, y = decimal(shape.x), decimal(shape.y)
    if isinstance(shape, Disc):
        return (
            f'<circle cx="{x}" cy="{y}" r="{shape.radius:g}" fill="{shape.fill}" '
            f'stroke="{shape.colour}" stroke-width="{THIN}"/>'
        )
    italic = ' font-style="italic"' if shape.italic else ""
    return (
        f'<text x="{x}" y="{y}" font-size="{shape.size:g}" text-anchor="{shape.anchor}" '
        f'fill="{shape.colour}"{italic}{_fitted(shape)}>{escape(shape.text)}</text>'
    )


def _fitted(label: Label) -> str:
    """Holds a long label to the room that it was given, which a font wider than Times overruns.

    Only the widths of Latin letters are known well enough to be imposed.
    """
    latin = sum(character.isascii() for character in label.text)
    if latin < max(_SHORTEST_FITTED, _LATIN_SHARE * len(label.text)):
        return ""
    width = decimal(text_width(label.text, label.size))
    return f' textLength="{width}" lengthAdjust="spacingAndGlyphs"'


def _path(path: Path) -> str:
    steps = "".join(
        ("M" if i == 0 else "L" if len(segment) == 1 else "C")
        + " ".join(f"{decimal(x)},{decimal(y)}" for x, y in segment)
        for i, segment in enumerate(path.segments)
    )
    ends = ' stroke-linecap="round"'
    if path.dashed:
        ends = f' stroke-dasharray="{DASHES[0]:g} {DASHES[1]:g}"'
    return (
        f'<path d="{steps}{"Z" if path.fill else ""}" fill="{path.fill or "none"}" '
        f'stroke="{path.colour}" stroke-width="{path.width:g}"{ends}/>'
    )
