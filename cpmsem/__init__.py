"""A compiler from sentences to positive operators, compared by graded Löwner order.

>>> import cpmsem
>>> cpmsem.english().entails("no dogs run", "no poodles sprint").label
'entailment'
"""

from importlib import import_module
from typing import Any

from cpmsem.errors import CpmsemError
from cpmsem.model import Entailment, Explanation, Model, Sentence, english, load
from cpmsem.operators import (
    Comparison,
    NamedBasis,
    Operator,
    average,
    bayesian_leq,
    bayesian_transform,
    bmult,
    bmult_switched,
    counit,
    cup,
    direct_sum,
    entails_with_error,
    error_term,
    fidelity,
    is_projector,
    k_ba,
    k_e,
    k_max,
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
    support,
    von_neumann_entropy,
    witness,
)
from cpmsem.rich import show_with

__version__ = "0.1.0"
__all__ = [
    "Comparison",
    "CpmsemError",
    "Entailment",
    "Explanation",
    "Model",
    "NamedBasis",
    "Operator",
    "Sentence",
    "average",
    "bayesian_leq",
    "bayesian_transform",
    "bmult",
    "bmult_switched",
    "counit",
    "cup",
    "direct_sum",
    "english",
    "entails_with_error",
    "error_term",
    "fidelity",
    "is_projector",
    "k_ba",
    "k_e",
    "k_max",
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
    "support",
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
