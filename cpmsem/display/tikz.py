"""Shapes as TikZ."""

import re
import unicodedata
from collections.abc import Iterable

from cpmsem.display.shapes import DASHES, THIN, Disc, Label, Path, Point, Shape, decimal
from cpmsem.errors import LimitError

# Big points to a pixel, which sets words at 10 pt.
_UNIT = 0.72
# Computer Modern is wider than Times, for which the boxes are measured.
_FONT_SCALE = 0.93
_LARGEST_LENGTH = 16000
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
_MATHS = {
    **{character: character for character in "<>|"},
    "\\": r"\backslash",
    "{": r"\{",
    "}": r"\}",
    "∅": r"\emptyset",
    "∉": r"\notin",
    "↑": r"\uparrow",
    "↓": r"\downarrow",
    "…": r"\ldots",
    "¬": r"\neg",
    "⊑": r"\sqsubseteq",
    "⊥": r"\bot",
    "∧": r"\wedge",
    "→": r"\to",
    "√": r"\surd",
    "½": r"\frac12",
}
_ESCAPES = str.maketrans(
    {character: f"${command}$" for character, command in _MATHS.items()}
    | {character: f"\\{character}" for character in "&%$#_"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "`": r"\textasciigrave{}"}
    | {'"': r"\texttt{\char34}", "-": "-{}", "\ufffd": "?"}
)
_DOCUMENT = r"""\documentclass{article}
\usepackage[paperwidth=WIDTHbp, paperheight=HEIGHTbp, margin=0pt]{geometry}
\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\else\usepackage{fontspec}\fi
\usepackage{tikz}
\pagestyle{empty}
\begin{document}
\noindent
"""


def tikz_of(shapes: Iterable[Shape], width: int, height: int) -> str:
    """A ``tikzpicture`` in the font of the document that it is put in."""
    if max(width, height) * _UNIT > _LARGEST_LENGTH:
        raise LimitError("the picture is larger than TeX's largest length: draw it as SVG or PDF.")
    body = "\n".join(map(_command, shapes))
    colours = dict.fromkeys(re.findall(r"(?<==cpm)[0-9A-F]{6}(?=[],])", body))
    return "\n".join(
        [
            rf"\begin{{tikzpicture}}[x={_UNIT}bp, y=-{_UNIT}bp, line join=round, inner sep=0pt]",
            *(rf"\definecolor{{cpm{code}}}{{HTML}}{{{code}}}" for code in colours),
            rf"\useasboundingbox (0,0) rectangle ({width},{height});",
            body,
            r"\end{tikzpicture}",
        ]
    )


def document_of(picture: str, width: int, height: int) -> str:
    """A LaTeX document whose one page is the size of the picture."""
    head = _DOCUMENT.replace("WIDTH", _length(width + 1)).replace("HEIGHT", _length(height + 1))
    return f"{head}{picture}\n\\end{{document}}"


def _length(pixels: float) -> str:
    return f"{round(pixels * _UNIT, 2):g}"


def _colour(code: str) -> str:
    return f"cpm{code[1:].upper()}"


def _point(point: Point) -> str:
    return f"({decimal(point[0])},{decimal(point[1])})"


def _command(shape: Shape) -> str:
    if isinstance(shape, Label):
        return _node(shape)
    width = THIN if isinstance(shape, Disc) else shape.width
    options = f"draw={_colour(shape.colour)}, line width={_length(width)}bp"
    if shape.fill:
        options += f", fill={_colour(shape.fill)}"
    if isinstance(shape, Disc):
        return rf"\path[{options}] {_point((shape.x, shape.y))} circle ({_length(shape.radius)}bp);"
    on, off = map(_length, DASHES)
    options += f", dash pattern=on {on}bp off {off}bp" if shape.dashed else ", line cap=round"
    return rf"\path[{options}] {_route(shape)};"


def _route(path: Path) -> str:
    route = _point(path.segments[0][0])
    for segment in path.segments[1:]:
        *handles, end = map(_point, segment)
        route += f" .. controls {' and '.join(handles)} .. {end}" if handles else f" -- {end}"
    return f"{route} -- cycle" if path.fill else route


def _node(label: Label) -> str:
    size = _length(label.size * _FONT_SCALE)
    font = rf"\fontsize{{{size}}}{{{size}}}\selectfont" + (r"\itshape" if label.italic else "")
    options = f"anchor={_ANCHORS[label.anchor]}, text={_colour(label.colour)}, font={font}"
    text = unicodedata.normalize("NFC", label.text).translate(_ESCAPES)
    return rf"\node[{options}] at {_point((label.x, label.y))} {{{text}}};"
