"""An operator in HTML: a small one as its matrix, a large one by its spectrum and words."""

from __future__ import annotations

import numpy as np

from cpmsem.cards import markup
from cpmsem.operators import Operator, negate
from cpmsem.operators.text import LARGEST_SHOWN_WHOLE

_WORDS = 6
_WIDTH, _HEIGHT, _MARGIN = 300, 60, 44
_ENTRY = "text-align:right;padding:3px 10px"


def operator_html(operator: Operator) -> str:
    values = operator.eigenvalues
    blocks = f" in {len(operator.blocks)} blocks" if len(operator.blocks) > 1 else ""
    size = f"dimension {operator.dim:,}{blocks}"
    facts = f"rank {np.count_nonzero(values):,}, trace {operator.trace:.4g}"
    if operator.dim <= LARGEST_SHOWN_WHOLE:
        listed = ", ".join(f"{value:.4g}" for value in values)
        return markup.card(_matrix(operator), markup.note(f"{facts}, eigenvalues {listed}"))
    return markup.card(
        markup.line(f"<b>Operator</b> of {size}, {facts}"),
        markup.image(_spectrum(values), f"eigenvalues from {values[0]:.3g} to {values[-1]:.3g}"),
        _words(operator),
    )


def _matrix(operator: Operator) -> str:
    matrix = operator.matrix
    names = operator.space.basis if operator.space else None
    heads = [f'<th style="{_ENTRY}">{markup.text(name)}</th>' for name in names or ()]
    largest = np.abs(matrix).max() or 1.0
    rows = ["".join(_entry(value, largest) for value in row) for row in matrix]
    if not heads:
        return markup.grid("", rows)
    return markup.grid("<th></th>" + "".join(heads), map(str.__add__, heads, rows))


def _entry(value: complex, largest: float) -> str:
    real, imag = (x if abs(x) > 1e-12 * largest else 0.0 for x in (value.real, value.imag))
    if real and imag:
        written = f"{real:.4g}{imag:+.4g}i"
    else:
        written = f"{imag:.4g}i" if imag else f"{real:.4g}"
    colour = markup.RED if real < 0 else markup.BLUE
    shade = f"background-color:rgba({colour},{0.4 * abs(value) / largest:.2f})"
    return f'<td style="{_ENTRY};{shade}">{written.replace("-", "−")}</td>'


def _spectrum(values: np.ndarray) -> str:
    """The eigenvalues as a staircase, in colours that show on white and on black."""
    shown = values[np.linspace(0, len(values) - 1, min(len(values), _WIDTH)).round().astype(int)]
    base, step = _HEIGHT + 8, _WIDTH / len(shown)
    heights = (base - _HEIGHT * shown / (values[0] or 1.0)).round(1)
    ends = np.flatnonzero(np.diff(heights, append=-1.0))
    stairs = "".join(f"V{heights[i]:g}H{_MARGIN + (i + 1) * step:.1f}" for i in ends)
    labels = [
        (_MARGIN - 4, 12, "end", f"{values[0]:.2g}" if values[0] else ""),
        (_MARGIN - 4, base + 3, "end", "0"),
        (_MARGIN + _WIDTH / 2, base + 14, "middle", "eigenvalues, descending"),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_MARGIN + _WIDTH}" height="{base + 19}" '
        f'font-family="sans-serif" font-size="11" fill="rgb({markup.GREY})">'
        f'<path d="M{_MARGIN} {base}{stairs}V{base}Z" fill="rgb({markup.BLUE})"/>'
        f'<path d="M{_MARGIN} 8V{base}h{_WIDTH}" fill="none" stroke="rgb({markup.GREY})"/>'
        + "".join(f'<text x="{x}" y="{y}" text-anchor="{a}">{t}</text>' for x, y, a, t in labels)
        + "</svg>"
    )


def _words(operator: Operator) -> str:
    if operator.space is None:
        return ""
    if constraints := getattr(operator.space, "constraints", ()):
        return markup.line(f"<b>constraints:</b> {markup.text(', '.join(constraints))}")
    title, nearest = "nearest words", operator.nearest(_WORDS)
    # I minus a few directions, as a negated word is, is known by what it leaves out.
    if not nearest and operator.rank and operator <= Operator.identity(operator.dim):
        title, nearest = "nearest to its negation", negate(operator).nearest(_WORDS)
    listed = ", ".join(f"{markup.text(name)} <small>{score:.2g}</small>" for name, score in nearest)
    return markup.line(f"<b>{title}:</b> {listed}") if nearest else ""
