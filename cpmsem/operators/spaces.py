"""What an operator knows of the space that it acts on: names for its directions."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from cpmsem.operators.numerics import Array


class Space(Protocol):
    """Anything that can put words to a ket."""

    @property
    def basis(self) -> tuple[str, ...] | None:
        """The names of the basis vectors, if they have any."""

    def nearest(self, ket: Array, count: int) -> list[tuple[str, float]]:
        """Return up to ``count`` names with their closeness to ``ket``, closest first."""


@dataclass(frozen=True, init=False)
class NamedBasis:
    """A space whose basis vectors have names. Closeness is |⟨name|ket⟩|² for the unit ket.

    >>> NamedBasis(["dog", "cat"]).nearest(np.array([0.0, 2.0]), 2)
    [('cat', 1.0)]
    """

    basis: tuple[str, ...]

    def __init__(self, names: Iterable[str]) -> None:
        object.__setattr__(self, "basis", tuple(map(str, names)))

    def nearest(self, ket: Array, count: int) -> list[tuple[str, float]]:
        """Return the basis vectors that carry most of ``ket``."""
        shares = np.abs(np.asarray(ket)) ** 2
        shares = shares / (shares.sum() or 1.0)
        order = np.argsort(-shares.round(12), kind="stable")[:count]
        return [(self.basis[i], float(shares[i])) for i in order if shares[i] > 1e-12]
