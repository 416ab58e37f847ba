"""DisCoPy and lambeq, in and out. The names here build diagrams: see ``docs/discopy.md``."""

from cpmsem.interop.boxes import (
    BMult,
    Cast,
    Discard,
    KMult,
    Meet,
    Mult,
    Not,
    Product,
    State,
    Unit,
    box,
    bubble,
)

__all__ = [
    "BMult",
    "Cast",
    "Discard",
    "KMult",
    "Meet",
    "Mult",
    "Not",
    "Product",
    "State",
    "Unit",
    "box",
    "bubble",
]
