"""Plots of many comparisons: the heat map, the Hasse diagram and ROC curves."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from numpy.typing import ArrayLike

from cpmsem.errors import LimitError, UsageError
from cpmsem.experiments import auc, roc_curve
from cpmsem.model import Model
from cpmsem.operators import MeasureLike
from cpmsem.plots.axes import (
    BLUE,
    COLOURS,
    GREY,
    axes_or_new,
    colour_scale,
    literal,
    measure_label,
)
from cpmsem.plots.hasse_layout import arrange, order_of

MAX_PHRASES = 60
_MOST_NUMBERED = 14
_GAPS_NAMED = 3
# Sizes in points.
_PADDING, _COLUMN_GAP, _ROW_GAP = 4.0, 12.0, 30.0


def heat_map(
    model: Model,
    phrases: Iterable[Any],
    measure: MeasureLike = "strength",
    *,
    ax: Axes | None = None,
) -> Axes:
    """How far the phrase of each row entails the phrase of each column.

    ``measure`` is any of ``model.matrix``: a name, or a function of two operators. Where there is
    no room for numbers, a dot marks each value of exactly 1.
    """
    phrases, names = _named(model, phrases)
    values = model.matrix(phrases, measure)
    numbered = len(names) <= _MOST_NUMBERED
    side = len(names) * (0.42 if numbered else 0.2)
    margin = max(map(_width, names)) / 72
    ax = axes_or_new(ax, max(1.4, side) + margin + 1.6, max(1.6, side) + 0.72 * margin + 0.6)
    colours, lowest, highest = colour_scale(measure, values)
    image = ax.imshow(values, cmap=colours, vmin=lowest, vmax=highest, interpolation="nearest")
    labels = list(map(literal, names))
    ax.set_xticks(range(len(names)), labels, rotation=45, ha="right", rotation_mode="anchor")
    ax.set_yticks(range(len(names)), labels)
    ax.set(xlabel="hypothesis", ylabel="premise")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    for (row, column), value in np.ndenumerate(values):
        if numbered or value == 1:
            ink = "white" if abs(value) > 0.6 * highest else "black"
            text = _brief(value) if numbered else "•"
            ax.text(column, row, text, ha="center", va="center", color=ink, fontsize="small")
    ax.figure.colorbar(image, ax=ax, label=measure_label(measure), fraction=0.046)
    return ax


def _brief(value: float) -> str:
    """Two decimals, so that only an exact 1 or 0 reads as one."""
    return (f"{value:.0f}" if value == round(value) else f"{value:.2f}").replace("-", "−")


def hasse(model: Model, phrases: Iterable[Any], *, ax: Axes | None = None) -> Axes:
    """The crisp order on phrases: each entails those that a rising path leads to.

    Phrases that entail each other share a box. Senses and readings are chosen pair by pair, so a
    path may join two phrases whose own comparison fails; a note under the diagram names them.
    """
    phrases, names = _named(model, phrases)
    order = order_of(model.matrix(phrases, "holds") == 1)
    labels = [list(dict.fromkeys(names[i] for i in members)) for members in order.classes]
    widths = [max(map(_width, lines)) + 2 * _PADDING for lines in labels]
    heights = [1.2 * rcParams["font.size"] * len(lines) + 2 * _PADDING for lines in labels]
    places, paths, span = arrange(widths, order.covers, _COLUMN_GAP)
    tallest = max(heights)
    pitch = tallest + max(_ROW_GAP, span / 14)
    top = pitch * max(row for _, row in places) + tallest / 2
    notes = [f"{names[i]} ⋢ {names[j]}, despite the path" for i, j in order.gaps[:_GAPS_NAMED]]
    if len(order.gaps) > _GAPS_NAMED:
        notes.append(f"and {len(order.gaps) - _GAPS_NAMED} more such pairs")
    bottom = -tallest / 2 - 1.5 * rcParams["font.size"] * len(notes)
    width = max([span, *map(_width, notes)])
    ax = axes_or_new(ax, width / 72 + 0.25, (top - bottom) / 72 + 0.25)
    for path in paths:
        across, up = [], []
        for node in path:
            (x, row), half = places[node], (heights[node] if node < len(labels) else tallest) / 2
            across += [x, x]
            up += [row * pitch - half, row * pitch + half]
        ax.plot(across[1:-1], up[1:-1], color=GREY, linewidth=1, zorder=1)
    padding = _PADDING / rcParams["font.size"]
    box = {"boxstyle": f"round,pad={padding}", "facecolor": "#eaf3f9", "edgecolor": BLUE}
    for lines, (x, row) in zip(labels, places, strict=False):
        text = literal("\n".join(lines))
        ax.text(x, row * pitch, text, ha="center", va="center", color="black", bbox=box)
    middle = span / 2
    if notes:
        note = literal("\n".join(notes))
        ax.text(middle, bottom, note, ha="center", va="bottom", fontsize="small")
    ax.set(xlim=(middle - width / 2 - 4, middle + width / 2 + 4), ylim=(bottom - 4, top + 4))
    ax.set_axis_off()
    return ax


def roc(labels: ArrayLike, scores: Mapping[str, ArrayLike], *, ax: Axes | None = None) -> Axes:
    """A ROC curve, with its area, for each named array of scores.

    ``labels`` is true for each pair that is an entailment.
    """
    if not isinstance(scores, Mapping) or not scores:
        raise UsageError('give the scores by name, as in {"KMult": model.score(pairs)}.')
    curves = [(roc_curve(labels, each), auc(labels, each)) for each in scores.values()]
    ax = axes_or_new(ax, 3.9, 3.8)
    ax.plot([0, 1], [0, 1], color=GREY, linestyle=":", linewidth=1)
    # Dashes tell the curves apart in print, and where they coincide.
    styles = zip(cycle(COLOURS), cycle(["-", "--", "-.", (0, (1, 1)), (0, (5, 1, 1, 1, 1, 1))]))
    lines = [
        ax.plot(*curve[:2], color=colour, linestyle=dashes, linewidth=1.6)[0]
        for (curve, _), (colour, dashes) in zip(curves, styles, strict=False)
    ]
    names = [
        f"{literal(name)} ({area:.3f})" for name, (_, area) in zip(scores, curves, strict=True)
    ]
    ax.legend(
        lines,
        names,
        title="area under the curve",
        frameon=False,
        loc="lower right",
        fontsize="small",
        title_fontsize="small",
    )
    ax.set(xlabel="false positive rate", ylabel="true positive rate", aspect="equal")
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _named(model: Model, phrases: Iterable[Any]) -> tuple[list[Any], list[str]]:
    if not isinstance(model, Model):
        raise UsageError("give a model first, such as cpmsem.english(), and then the phrases.")
    listed = [] if isinstance(phrases, str) or not isinstance(phrases, Iterable) else list(phrases)
    if not listed:
        raise UsageError('give a list of phrases, such as ["poodle", "dog", "animal"].')
    if len(listed) > MAX_PHRASES:
        raise LimitError(
            f"a plot has room for {MAX_PHRASES} phrases, not {len(listed):,}: "
            "model.matrix gives the numbers for more."
        )
    texts = [each if isinstance(each, str) else model(each).text for each in listed]
    return listed, [" ".join(text.split()) for text in texts]


def _width(text: str) -> float:
    """In points, in the current font."""
    return float(text_to_path.get_text_width_height_descent(text, FontProperties(), False)[0])
