"""Plots, as ``cpmsem.plots``. Each draws on ``ax``, or on a new figure, and returns the Axes."""

from cpmsem.plots.operators import bloch_disc, bloch_state, ellipses, spectrum
from cpmsem.plots.scores import hasse, heat_map, roc

__all__ = ["bloch_disc", "bloch_state", "ellipses", "hasse", "heat_map", "roc", "spectrum"]
