"""Plots, as ``cpmsem.plots``. Each draws on ``ax``, or on a new figure, and returns the Axes."""

from cpmsem.notebook.operator_plots import bloch_disc, bloch_state, ellipses, spectrum
from cpmsem.notebook.score_plots import hasse, heat_map, roc

__all__ = ["bloch_disc", "bloch_state", "ellipses", "hasse", "heat_map", "roc", "spectrum"]
