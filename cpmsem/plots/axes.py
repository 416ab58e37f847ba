"""What the plots share: colours, fresh axes, and labels that stay plain text."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from numpy.typing import NDArray

from cpmsem.errors import UsageError
from cpmsem.model.entailment import OF_THE_VERDICT
from cpmsem.operators import MeasureLike, measure_of

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, RED = "#0072b2", "#d55e00"
COLOURS = (BLUE, RED, "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
GREY = "#8c8c8c"
MEASURE_NAMES = {"k_max": r"$k_\mathrm{max}$", "k_ba": r"$k_{BA}$", "k_e": r"$k_E$"}


def axes_or_new(ax: Axes | None, width: float, height: float) -> Axes:
    """The caller's axes, or those of a new figure of this size in inches."""
    if ax is None:
        return pyplot.subplots(figsize=(width, height), layout="compressed")[1]
    if not isinstance(ax, Axes):
        raise UsageError(f"ax must be one matplotlib Axes, not {type(ax).__name__}.")
    return ax


def literal(text: object) -> str:
    """Text that matplotlib will not read as mathematics."""
    return str(text).replace("$", r"\$")


def measure_label(measure: MeasureLike) -> str:
    """A measure's name, as matplotlib should set it."""
    if measure in OF_THE_VERDICT:
        return str(measure)
    chosen = measure_of(measure)
    return MEASURE_NAMES.get(chosen.label.lower()) or literal(chosen.label)


def colour_scale(measure: MeasureLike, values: NDArray[Any]) -> tuple[str, float, float]:
    """A colour map and its two ends: the measure's own, widened to any value that lies beyond."""
    lowest = 0.0 if measure in OF_THE_VERDICT else measure_of(measure).lowest
    finite = values[np.isfinite(values)].round(9)
    highest = float(np.abs(finite).max(initial=1.0))
    signed = finite.min(initial=lowest) < 0
    return ("RdBu", -highest, highest) if signed else ("Blues", 0.0, highest)
