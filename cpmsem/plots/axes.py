"""What the plots share: colours, fresh axes, and labels that stay plain text."""

from __future__ import annotations

from matplotlib import pyplot
from matplotlib.axes import Axes

from cpmsem.errors import UsageError

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, RED = "#0072b2", "#d55e00"
COLOURS = (BLUE, RED, "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
GREY = "#8c8c8c"
MEASURE_NAMES = {
    "strength": "strength",
    "holds": "holds",
    "k_max": r"$k_\mathrm{max}$",
    "k_ba": r"$k_{BA}$",
    "k_e": r"$k_E$",
}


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


def colour_scale(measure: str) -> tuple[str, float]:
    """A measure's colour map and lowest value. Only k_BA has a sign."""
    return ("RdBu", -1.0) if measure == "k_ba" else ("Blues", 0.0)
