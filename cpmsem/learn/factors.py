"""Words as torch parameters, in a form that keeps each between 0 and I."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from cpmsem.operators import Operator
from cpmsem.operators.arrays import adjoint, overlap

# A column of zeros has no gradient, so those that a word lacks start as noise of this length.
_NOISE = 0.03


def factor_of(
    word: Operator, rank: int | None, is_complex: bool, random: np.random.Generator, device: Any
) -> torch.Tensor:
    """A parameter F such that F·F† is near the word. A complex one has its two parts last."""
    width = min(rank or word.dim, word.dim)
    known = word.factor[:, :width]
    shape = (word.dim, width - known.shape[1])
    noise = random.normal(size=shape) + (1j * random.normal(size=shape) if is_complex else 0)
    factor = torch.tensor(np.hstack([known, noise * (_NOISE / np.sqrt(word.dim))]), device=device)
    return (torch.view_as_real(factor) if is_complex else factor).contiguous().requires_grad_()


def _products(parameters: Sequence[torch.Tensor]) -> tuple[torch.Tensor, torch.Tensor]:
    """The stack of the matrices F·F†, and for each a divisor that brings it below I.

    The divisor is 1, or the Schatten 8-norm if that is more. It lies just above the top
    eigenvalue, and takes two products where that eigenvalue would take a decomposition.
    """
    factors = torch.stack(list(parameters))
    if factors.ndim == 4:
        factors = torch.view_as_complex(factors)
    matrices = factors @ adjoint(factors)
    squares = matrices @ matrices
    fourths = squares @ squares
    return matrices, overlap(fourths, fourths).clamp(min=1.0) ** (1 / 8)


def matrices_of(parameters: Sequence[torch.Tensor]) -> torch.Tensor:
    """The stack of the words' operators."""
    matrices, divisors = _products(parameters)
    return matrices / divisors[:, None, None]


def operator_of(parameter: torch.Tensor) -> Operator:
    """A trained word, in NumPy."""
    factor = parameter.detach()
    _, divisors = _products([factor])
    factor = torch.view_as_complex(factor) if factor.ndim == 3 else factor
    return Operator.from_factor((factor / divisors.sqrt()).cpu().numpy())
