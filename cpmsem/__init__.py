"""A compiler from sentences to positive operators, compared by graded Löwner order.

>>> import cpmsem
>>> cpmsem.english().entails("no dogs run", "no poodles sprint").label
'entailment'
"""

from importlib import import_module
from typing import Any

from cpmsem.diagrams import Composition, Negation
from cpmsem.errors import CpmsemError
from cpmsem.model import Entailment, Explanation, Model, Sentence, english, load
from cpmsem.operators import (
    Comparison,
    Measure,
    NamedBasis,
    Operator,
    average,
    bayesian_leq,
    bayesian_transform,
    bmult,
    bmult_switched,
    counit,
    cup,
    diag,
    diag_noun,
    diag_verb,
    direct_sum,
    entails_with_error,
    error_term,
    fidelity,
    frobenius_similarity,
    inverse_negation,
    is_projector,
    k_ba,
    k_e,
    k_max,
    kernel,
    kmult,
    kmult_switched,
    leq,
    load_operators,
    meet,
    mixture,
    mult,
    negate,
    normalise,
    projector_complement,
    projector_join,
    projector_meet,
    relative_entropy,
    representativeness,
    satisfaction,
    save_operators,
    shared_scale,
    split,
    summed_addition,
    summed_noun,
    summed_verb,
    support,
    support_inverse,
    trace_similarity,
    traced_addition,
    traced_noun,
    traced_verb,
    von_neumann_entropy,
    witness,
)
from cpmsem.rich import show_with

__version__ = "0.2.0"
__all__ = [
    "Comparison",
    "Composition",
    "CpmsemError",
    "Entailment",
    "Explanation",
    "Measure",
    "Model",
    "NamedBasis",
    "Negation",
    "Operator",
    "Sentence",
    "average",
    "bayesian_leq",
    "bayesian_transform",
    "bmult",
    "bmult_switched",
    "counit",
    "cup",
    "diag",
    "diag_noun",
    "diag_verb",
    "direct_sum",
    "english",
    "entails_with_error",
    "error_term",
    "fidelity",
    "frobenius_similarity",
    "inverse_negation",
    "is_projector",
    "k_ba",
    "k_e",
    "k_max",
    "kernel",
    "kmult",
    "kmult_switched",
    "leq",
    "load",
    "load_operators",
    "meet",
    "mixture",
    "mult",
    "negate",
    "normalise",
    "projector_complement",
    "projector_join",
    "projector_meet",
    "relative_entropy",
    "representativeness",
    "satisfaction",
    "save_operators",
    "shared_scale",
    "split",
    "summed_addition",
    "summed_noun",
    "summed_verb",
    "support",
    "support_inverse",
    "trace_similarity",
    "traced_addition",
    "traced_noun",
    "traced_verb",
    "von_neumann_entropy",
    "witness",
]


def __getattr__(name: str) -> Any:
    # These bring in ipywidgets, matplotlib, DisCoPy or torch, so they are loaded on first use.
    if name == "explore":
        from cpmsem.notebook.explorer import explore

        return explore
    if name in ("display", "experiments", "interop", "learn", "plots"):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module 'cpmsem' has no attribute {name!r}")


def _card(value: object) -> dict[str, Any]:
    # Programs never ask for a card, so they never load the drawing code.
    from cpmsem.cards import mimebundle

    return mimebundle(value)


show_with(_card)
