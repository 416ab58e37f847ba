"""Why one sentence entails another, or does not."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

from cpmsem.diagrams import DOWN, NEITHER, UP, Polarity
from cpmsem.operators import Operator, satisfaction
from cpmsem.rich import Displayable
from cpmsem.semantics.narration import ProofStep

SIGNS = {UP: "⊑⋢", DOWN: "⊒⋣", NEITHER: "=≠"}


class Part(NamedTuple):
    """Two words, constituents or blocks in the same place.

    ``holds`` and ``strength`` are taken the way that the polarity asks for: premise below
    hypothesis if monotone, above it if antitone, and both if neither. ``lack`` is what the
    part costs in the default model, whose strength is 1 / (1 + all that is lacking).
    """

    premise: str
    hypothesis: str
    polarity: Polarity
    strength: float
    holds: bool
    lack: float = 0.0

    @property
    def sign(self) -> str:
        return SIGNS[self.polarity][not self.holds]


@dataclass(frozen=True, eq=False)
class Witness:
    """A pure state that satisfies the premise more than the hypothesis."""

    ket: NDArray[Any]
    description: str
    premise: float
    hypothesis: float

    @classmethod
    def of(cls, ket: NDArray[Any], description: str, narrow: Operator, wide: Operator) -> Witness:
        state = Operator.pure(ket)
        return cls(ket, description, satisfaction(state, narrow), satisfaction(state, wide))

    def __str__(self) -> str:
        return (
            f"{self.description} satisfies the premise with {self.premise:.3g} and the "
            f"hypothesis with {self.hypothesis:.3g}"
        )


@dataclass(frozen=True, repr=False)
class Explanation(Displayable):
    """The two sentences part by part. ``bound`` is Theorem 5's, or None where it is not claimed."""

    parts: tuple[Part, ...]
    k_max: float
    bound: float | None
    witness: Witness | None
    remarks: tuple[str, ...]
    proof: tuple[ProofStep, ...] = ()
    # For a contradiction, the blocks by which one text denies what the other says.
    clash: tuple[Part, ...] = ()

    @property
    def notes(self) -> tuple[str, ...]:
        """What to say below the table."""
        if self.witness is None or self.clash:
            return self.remarks
        return (*self.remarks, f"Witness: {self.witness}.")

    def as_dict(self) -> dict[str, Any]:
        """Plain values, for JSON."""
        return {
            "proof": [step._asdict() for step in self.proof],
            "parts": [part._asdict() for part in self.parts],
            "clash": [part._asdict() for part in self.clash],
            "k_max": self.k_max,
            "bound": self.bound,
            "witness": self.witness and str(self.witness),
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        rows = [("premise", "", "hypothesis", "polarity", "strength")]
        rows += [
            (p.premise, p.sign, p.hypothesis, p.polarity, f"{p.strength:.3f}")
            for p in self.clash or self.parts
        ]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join(
            [*map(str, self.proof), *([""] if self.proof else []), *table, *self.notes]
        )
