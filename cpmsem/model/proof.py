"""A Proof: the steps by which a label was reached."""

from __future__ import annotations

from cpmsem.model.drawing import DrawableProof
from cpmsem.rich import Displayable
from cpmsem.semantics.narration import ProofStep


class Proof(tuple[ProofStep, ...], DrawableProof, Displayable):
    """Numbered steps in English, each with its rule and the words that it rests on."""

    @property
    def steps(self) -> tuple[ProofStep, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        return "\n".join(map(str, self))
