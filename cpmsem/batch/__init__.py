"""Spreading many comparisons over the cores."""
