"""The one table of measures, which models, batches, plots and tables all read."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from cpmsem.errors import UsageError
from cpmsem.operators import measures, order
from cpmsem.operators.order import Comparison
from cpmsem.operators.rules import name_of, named, require_two_arguments


@dataclass(frozen=True, eq=False)
class Measure:
    """A number for two operators, the premise's and the hypothesis's.

    ``label`` is its name in print, and ``lowest`` the least value of a measure that ships; the
    greatest is 1. One that ``grades_order`` is 1 exactly when the Löwner order holds, and is an
    attribute of Comparison, so that several share one decomposition.
    """

    name: str
    function: Callable[[Any, Any], Any]
    label: str
    lowest: float = 0.0
    symmetric: bool = False
    grades_order: bool = False

    def __call__(self, a: Any, b: Any) -> Any:
        return self.function(a, b)

    def of(self, comparison: Comparison) -> float:
        """Return the measure of a comparison's two operators."""
        if self.grades_order:
            return float(getattr(comparison, self.name))
        result = self.function(comparison.a, comparison.b)
        try:
            value = math.nan if isinstance(result, str) else float(result)
        except (TypeError, ValueError):
            value = math.nan
        if math.isnan(value):
            raise UsageError(
                f"the measure {self.name} must give a real number, not {result!r:.60}."
            )
        return value

    def renamed(self, label: str) -> "Measure":
        """Return the same measure under another name in print."""
        return replace(self, label=label)

    def __repr__(self) -> str:
        return f"<Measure {self.name}>"


MeasureLike: TypeAlias = str | Measure | Callable[[Any, Any], Any]

MEASURES = {
    each.name: each
    for each in (
        Measure("k_max", order.k_max, "k_max", grades_order=True),
        Measure("k_ba", order.k_ba, "k_BA", lowest=-1.0, grades_order=True),
        Measure("k_e", order.k_e, "k_E", grades_order=True),
        Measure("holds", order.leq, "holds", grades_order=True),
        Measure("fidelity", measures.fidelity, "fidelity", symmetric=True),
        Measure("representativeness", measures.representativeness, "representativeness"),
        Measure("trace_similarity", measures.trace_similarity, "trace similarity", symmetric=True),
        Measure(
            "frobenius_similarity",
            measures.frobenius_similarity,
            "Frobenius similarity",
            symmetric=True,
        ),
    )
}


def measure_of(choice: MeasureLike) -> Measure:
    """Return a measure from its name, or from a function of two operators.

    >>> measure_of("k_BA").lowest, measure_of(measures.fidelity).symmetric
    (-1.0, True)
    """
    if isinstance(choice, Measure):
        return choice
    if not callable(choice):
        return named("measure", MEASURES, choice)
    for measure in MEASURES.values():
        if measure.function is choice:
            return measure
    require_two_arguments("measure", choice, "premise, hypothesis")
    return Measure(name_of(choice), choice, name_of(choice))
