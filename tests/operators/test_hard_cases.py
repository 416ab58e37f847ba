"""Pairs whose answers were worked out exactly, and which the textbook formulas get wrong."""

import json
from pathlib import Path

import numpy as np
import pytest

from cpmsem.operators import Comparison, Operator, bmult, kmult, witness

CASES = json.loads((Path(__file__).parents[1] / "cases/hard_cases.json").read_text())["cases"]


def matrix(stored):
    return np.array(stored["re"]) + (0 if stored["im"] is None else 1j * np.array(stored["im"]))


def as_spectrum(array):
    return Operator.from_spectrum(*Operator(array).spectrum)


def as_factor(array):
    return Operator.from_factor(Operator(array).factor)


@pytest.mark.parametrize("store", [Operator, as_spectrum, as_factor])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_hard_case(case, store):
    a, b, expected, tol = matrix(case["A"]), matrix(case["B"]), case["expected"], case["tol"]
    pair = Comparison(store(a), store(b))
    assert 0 <= pair.k_max <= 1 and -1 <= pair.k_ba <= 1 and 0 <= pair.k_e <= 1
    assert pair.holds == (pair.k_max == 1) == (witness(pair.a, pair.b) is None)
    assert (pair.k_max > 0) == case["support_inside"]
    for name, unit in [("k_max", expected["k_max"]), ("k_ba", 1), ("k_e", 1)]:
        if tol[name] is not None:
            assert abs(getattr(pair, name) - expected[name]) <= tol[name] * unit, name
    for name, product in [("bmult", bmult), ("kmult", kmult)]:
        error = np.abs(product(pair.a, pair.b).matrix - matrix(expected[name])).max()
        assert np.isfinite(error)
        if tol[name] is not None:
            assert error <= tol[name] * np.abs(a).max() * np.abs(b).max(), name
