"""Plots of operators: the Bloch disc, ellipses, and the spectrum of a difference."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import cycle

import numpy as np
from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from cpmsem.errors import UsageError
from cpmsem.model import Entailment, Sentence
from cpmsem.operators import Comparison, MeasureLike, Operator, OperatorLike, measure_of
from cpmsem.plots.axes import (
    BLUE,
    COLOURS,
    GREY,
    MEASURE_NAMES,
    RED,
    axes_or_new,
    colour_scale,
    literal,
    measure_label,
)

_RINGS, _SPOKES = 41, 121
_HALO = [patheffects.withStroke(linewidth=2.5, foreground="white")]


def bloch_state(x: float, z: float) -> Operator:
    """The real density matrix at a point of the Bloch disc: |0⟩ is at the top, |1⟩ at the bottom.

    >>> bloch_state(0, 0.5)
    Operator([[0.75, 0], [0, 0.25]])
    """
    if not np.hypot(x, z) <= 1 + 1e-12:
        raise UsageError(f"({x}, {z}) is not in the Bloch disc, whose radius is 1.")
    return Operator([[(1 + z) / 2, x / 2], [x / 2, (1 - z) / 2]])


def bloch_disc(
    state: OperatorLike,
    *,
    role: str = "premise",
    measure: MeasureLike = "k_max",
    normalise: str = "max",
    marks: Mapping[str, OperatorLike] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Contours of how far a real 2×2 state entails every other (Bankova et al., figure 8).

    With ``role="hypothesis"``, they show how far every other state entails this one. All states are
    first scaled to top eigenvalue 1, or with ``normalise="trace"`` to trace 1. ``marks`` are more
    states to show, by name. ``measure`` is a name, or a function of two operators.
    """
    _choose("role", role, "premise", "hypothesis")
    grading = measure_of(measure)
    _choose("normalise", normalise, "max", "trace")
    fixed = _plane(state, "the state")
    x, z = _bloch_vector(fixed, "the state")
    points = {name: _bloch_vector(_plane(each, name), name) for name, each in (marks or {}).items()}

    def scaled(x: float, z: float) -> Operator:
        size = 1 + np.hypot(x, z) if normalise == "max" else 2
        return Operator.trusted(np.array([[1 + z, x], [x, 1 - z]]) / size)

    def strength(x: float, z: float) -> float:
        pair = (chosen, scaled(x, z)) if role == "premise" else (scaled(x, z), chosen)
        return grading.of(Comparison(*pair))

    # The strength has a ridge along the state's own radius, so one spoke must follow it.
    chosen = scaled(x, z)
    radii = np.union1d(np.sin(np.linspace(0, np.pi / 2, _RINGS)), min(1.0, np.hypot(x, z)))
    angles = np.arctan2(x, z) + np.pi * (1 - np.cos(np.linspace(0, np.pi, _SPOKES)))
    across, up = np.outer(radii, np.sin(angles)), np.outer(radii, np.cos(angles))
    values = np.vectorize(strength)(across, up)

    ax = axes_or_new(ax, 4.4, 3.6)
    colours, lowest, highest = colour_scale(grading, values)
    levels = np.linspace(lowest, highest, 11)
    filled = ax.contourf(across, up, values, levels, cmap=colours)
    ax.contour(across, up, values, levels[1:-1], colors="#00000055", linewidths=0.4)
    ax.add_patch(Circle((0, 0), 1, fill=False, linewidth=1, color=GREY))
    arguments = r"$(\rho,\ \cdot\ )$" if role == "premise" else r"$(\ \cdot\ , \rho)$"
    ax.figure.colorbar(filled, ax=ax, shrink=0.8, label=measure_label(grading) + arguments)
    top, bottom = _basis_names(fixed)
    ax.text(0, 1.04, top, ha="center", va="bottom")
    ax.text(0, -1.05, bottom, ha="center", va="top")
    for name, point in points.items():
        _mark(ax, point, literal(name), "white")
    _mark(ax, (x, z), r"$\rho$", RED)
    ax.set(xlim=(-1.1, 1.1), ylim=(-1.2, 1.2), aspect="equal")
    ax.set_axis_off()
    return ax


def _mark(ax: Axes, point: tuple[float, float], label: str, colour: str) -> None:
    ax.plot(*point, "o", color=colour, markeredgecolor="black", markersize=6)
    # Labels lean towards the centre, where they cannot leave the axes or hit a pole's name.
    leftward, downward = point[0] > 0.6, point[1] > 0.8
    ax.annotate(
        label,
        point,
        (-6 if leftward else 6, -4 if downward else 3),
        textcoords="offset points",
        ha="right" if leftward else "left",
        va="top" if downward else "bottom",
        color="black",
        path_effects=_HALO,
    )


def ellipses(operators: Mapping[str, OperatorLike], *, ax: Axes | None = None) -> Axes:
    """Draw each named real 2×2 operator A as the image of the unit disc under A^½.

    A ⊑ B exactly when A's ellipse lies inside B's. A pure state is a line segment, and the dotted
    circle is I.
    """
    if not isinstance(operators, Mapping) or not operators:
        raise UsageError('give the operators by name, as in {"dog": dog, "pet": pet}.')
    planes = {name: _plane(each, name) for name, each in operators.items()}
    ax = axes_or_new(ax, 4.6, 3.4)
    turn = np.linspace(0, 2 * np.pi, 241)
    circle = np.array([np.cos(turn), np.sin(turn)])
    handles: list[Line2D] = []
    for operator, colour in zip(planes.values(), cycle(COLOURS)):
        outline = (operator.eigenvectors * np.sqrt(operator.eigenvalues)).real @ circle
        ax.fill(*outline, color=colour, alpha=0.12, linewidth=0)
        # Smaller operators go on top, so that none is hidden.
        order = 2 + 1 / (1 + operator.trace)
        width = 1.6 if operator.rank == 2 else 2.4
        handles += ax.plot(*outline, color=colour, linewidth=width, zorder=order)
    handles += ax.plot(*circle, color=GREY, linestyle=":", linewidth=1)
    labels = [*map(literal, planes), "$I$"]
    ax.legend(handles, labels, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    reach = 1.1 * max(1.0, *(each.matrix.diagonal().real.max() ** 0.5 for each in planes.values()))
    across, up = _basis_names(next(iter(planes.values())))
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal", xlabel=across, ylabel=up)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(4, integer=True))
    ax.axhline(0, color=GREY, linewidth=0.4, zorder=0)
    ax.axvline(0, color=GREY, linewidth=0.4, zorder=0)
    return ax


def spectrum(
    premise: Entailment | OperatorLike,
    hypothesis: OperatorLike | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """The eigenvalues of B − A = D − E, for two operators or for an Entailment.

    Those of D point up and those of E point down, so A ⊑ B when none points down. Zeros are left
    out if they outnumber the rest.
    """
    if isinstance(premise, Entailment) and hypothesis is None:
        pair = premise.comparison
    elif hypothesis is None or isinstance(premise, Entailment):
        raise UsageError("give two operators, or one result of model.entails.")
    else:
        pair = Comparison(_operator(premise), _operator(hypothesis))
    values, label = pair.spectrum, "eigenvalues of $B - A$, descending"
    zeros = int(np.sum(values == 0))
    if len(values) > 8 and len(values) / 2 < zeros < len(values):
        values, label = values[values != 0], f"{label} ({zeros:,} zeros left out)"
    ax = axes_or_new(ax, 5.8, 2.7)
    places = np.arange(1, len(values) + 1)
    if len(values) <= 60:
        ax.bar(places, values, 0.8, color=[BLUE if value > 0 else RED for value in values])
    else:
        edges = np.arange(len(values) + 1) + 0.5
        ax.stairs(np.maximum(values, 0), edges, fill=True, color=BLUE)
        ax.stairs(np.minimum(values, 0), edges, fill=True, color=RED)
    ax.axhline(0, color=GREY, linewidth=0.8)
    surplus, error = values[values > 0].sum(), np.abs(values[values < 0]).sum()
    handles = [
        Patch(color=BLUE, label=f"$D$, trace {surplus:.3g}"),
        Patch(color=RED, label=f"$E$, trace {error:.3g}"),
    ]
    ax.legend(handles=handles, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    names = ("k_max", "k_ba", "k_e")
    gradings = [f"{MEASURE_NAMES[name]} = {getattr(pair, name):.2f}" for name in names]
    ax.set_title(",   ".join(gradings).replace("-", "−"), fontsize="medium")
    ax.set_xlabel(label)
    ax.set_xlim(0.3 - len(values) / 60, len(values) + 0.7)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _choose(name: str, given: str, *choices: str) -> None:
    if given not in choices:
        raise UsageError(f"{name} cannot be {given!r}: choose {' or '.join(choices)}.")


def _operator(given: OperatorLike) -> Operator:
    return given.operator if isinstance(given, Sentence) else Operator(given)


def _plane(given: OperatorLike, name: str) -> Operator:
    operator = _operator(given)
    if operator.dim != 2:
        raise UsageError(
            f"{name} has dimension {operator.dim}, and this plot is of 2×2 operators: "
            "plots.spectrum compares larger ones."
        )
    if np.abs(operator.matrix.imag).max() > 1e-12 * operator.trace:
        raise UsageError(f"{name} is complex, and this plot has room for real operators only.")
    return Operator.trusted(operator.matrix.real).in_space(operator.space)


def _bloch_vector(operator: Operator, name: str) -> tuple[float, float]:
    if not operator.trace:
        raise UsageError(f"{name} is zero, which has no place in the Bloch disc.")
    matrix: NDArray[np.float64] = operator.matrix / operator.trace
    return 2 * matrix[0, 1], matrix[0, 0] - matrix[1, 1]


def _basis_names(operator: Operator) -> list[str]:
    names = operator.space.basis if operator.space else None
    return [f"|{literal(name)}⟩" for name in names or "01"]
