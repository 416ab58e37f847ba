"""Stacks of matrices in NumPy or torch, and spectral functions whose gradients stay finite.

The gradient of ``eigh`` divides by differences of eigenvalues, so it is NaN at the repeated ones
that I − B always has. Here a matrix is decomposed as a constant, and its first-order change is
added by perturbation theory. Values and first derivatives are exact. Second derivatives are not.
"""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

import numpy as np

from cpmsem.errors import OperatorError

# A torch tensor or a NumPy array, whose last two axes are a matrix.
Stack: TypeAlias = Any
Function = TypeVar("Function", bound=Callable[..., Any])


def is_tensor(given: object) -> bool:
    """Say whether this is torch's, without importing torch."""
    return hasattr(given, "requires_grad")


def is_stack(given: object) -> bool:
    """Say whether this is a tensor, or a NumPy array of several matrices."""
    return given.ndim > 2 if isinstance(given, np.ndarray) else is_tensor(given)


def namespace(stack: Stack) -> Any:
    """Return the array API of a stack's library."""
    if not is_tensor(stack):
        return np
    from array_api_compat import torch

    return torch


def alike(given: Iterable[Any]) -> list[Stack]:
    """Bring matrices to one library, device and floating type: those of the tensors among them."""
    arrays: list[Any] = [each if is_tensor(each) else np.asarray(each) for each in given]
    for each in arrays:
        if each.ndim < 2 or each.shape[-1] != each.shape[-2]:
            raise OperatorError(f"operators are square, but this has shape {tuple(each.shape)}")
    leaders = [each for each in arrays if is_tensor(each)] or arrays
    xp, device = namespace(leaders[0]), leaders[0].device
    # A copy, since an Operator's matrix is read-only and torch has no such arrays.
    arrays = [a if namespace(a) is xp else xp.asarray(a.copy()) for a in arrays]
    dtype = xp.result_type(*leaders, xp.float32)
    if any(xp.isdtype(each.dtype, "complex floating") for each in arrays):
        dtype = xp.result_type(dtype, xp.complex64)
    if xp is np:
        return [each.astype(dtype, copy=False) for each in arrays]
    return [each.to(device, dtype) for each in arrays]


def one_space(given: Iterable[Any]) -> list[Stack]:
    """Return matrices :func:`alike`, which must have one dimension."""
    stacks = alike(given)
    if len(dims := {each.shape[-1] for each in stacks}) > 1:
        raise OperatorError(
            f"operators of dimensions {min(dims)} and {max(dims)} cannot be combined or compared: "
            "both must act on the same space"
        )
    return stacks


def on_stacks(formula: Callable[..., Stack]) -> Callable[[Function], Function]:
    """Let a function of Operators take tensors and stacks too, which go to ``formula``."""

    def extend(function: Function) -> Function:
        @wraps(function)
        def either(*args: Any, **named: Any) -> Any:
            given = (*args, *named.values())
            if not any(map(is_stack, given)):
                return function(*args, **named)
            stacks = one_space(given)
            return formula(
                *stacks[: len(args)], **dict(zip(named, stacks[len(args) :], strict=True))
            )

        return cast(Function, either)

    return extend


def each_matrix(function: Callable[..., Any], *stacks: Stack) -> Stack:
    """Apply a user's function, which need not know of stacks, to one matrix of each at a time."""
    xp = namespace(stacks[0])
    stacks = xp.broadcast_arrays(*stacks)
    if stacks[0].ndim == 2:
        return function(*stacks)
    return xp.stack([each_matrix(function, *row) for row in zip(*stacks, strict=True)])


def adjoint(stack: Stack) -> Stack:
    return stack.mT.conj()


def identity_like(stack: Stack) -> Stack:
    return namespace(stack).eye(stack.shape[-1], dtype=stack.dtype, device=stack.device)


def trace(stack: Stack) -> Stack:
    return namespace(stack).linalg.diagonal(stack).sum(-1).real


def overlap(a: Stack, b: Stack) -> Stack:
    """Return tr(AB) of Hermitian matrices."""
    return (a.conj() * b).real.sum((-2, -1))


def where_positive(function: Callable[[Stack], Stack], values: Stack) -> Stack:
    """Apply a function to what is above 0. The rest is 0, with the gradient 0 and not NaN."""
    xp = namespace(values)
    return xp.where(values > 0, function(xp.where(values > 0, values, 1.0)), 0.0)


def root(values: Stack) -> Stack:
    return where_positive(namespace(values).sqrt, values)


def reciprocal(values: Stack) -> Stack:
    return where_positive(lambda positive: 1 / positive, values)


def norm(stack: Stack) -> Stack:
    """Return the Frobenius norm."""
    return root(overlap(stack, stack))


def rounding(stack: Stack) -> float:
    """Return the share of the top eigenvalue below which this floating type shows only noise."""
    return 8 * int(stack.shape[-1]) * float(namespace(stack).finfo(stack.dtype).eps)


def constant(stack: Stack) -> Stack:
    """Return the same numbers, through which no gradient flows."""
    return stack.detach() if is_tensor(stack) else stack


def eigenvalues(stack: Stack, size: Stack) -> Stack:
    """Return the eigenvalues, with 0 for those that are only the rounding of ``size``."""
    xp = namespace(stack)
    values = xp.linalg.eigvalsh(stack)
    return xp.where(xp.abs(values) > rounding(stack) * size[..., None], values, 0.0)


class Eigensystem(NamedTuple):
    """Positive matrices in their eigenbases, by ascending eigenvalue.

    ``together`` says which pairs of eigenvalues are one. ``change`` is zero, but it carries the
    gradient of the matrix in that basis; it is None if no gradient is asked for.
    """

    values: Stack
    vectors: Stack
    together: Stack
    change: Stack | None

    @classmethod
    def of(cls, stack: Stack) -> "Eigensystem":
        xp, fixed = namespace(stack), constant(stack)
        values, vectors = xp.linalg.eigh(fixed)
        noise = rounding(stack) * values[..., -1:]
        values = xp.where(values > noise, values, 0.0)
        below = xp.concat([values[..., :1], values[..., :-1]], axis=-1)
        eigenspace = (values - below > noise).cumsum(-1)
        together = eigenspace[..., :, None] == eigenspace[..., None, :]
        if not getattr(stack, "requires_grad", False):
            return cls(values, vectors, together, None)
        change = adjoint(vectors) @ (stack - fixed) @ vectors
        return cls(values, vectors, together, (change + adjoint(change)) / 2)

    def _over_gaps(self, numerators: Stack) -> Stack:
        """Divide entry (i, j) by λⱼ − λᵢ. Within an eigenspace the result is 0."""
        xp = namespace(self.values)
        gaps = self.values[..., None, :] - self.values[..., :, None]
        return numerators * xp.where(self.together, 0.0, 1 / xp.where(self.together, 1.0, gaps))

    def map(self, function: Callable[[Stack], Stack], slope: Callable[[Stack], Stack]) -> Stack:
        """Apply a function to the eigenvalues. ``slope`` is its derivative (Daleckii and Krein)."""
        mapped = function(self.values)
        turned = self.vectors * mapped[..., None, :]
        if self.change is not None:
            quotients = self._over_gaps(mapped[..., None, :] - mapped[..., :, None])
            quotients = quotients + self.together * slope(self.values)[..., None, :]
            turned = turned + self.vectors @ (quotients * self.change)
        return turned @ adjoint(self.vectors)

    def moving(self) -> tuple[Stack, Stack]:
        """Return eigenvalues and eigenvectors with gradients, each eigenspace moving as a whole."""
        if self.change is None:
            return self.values, self.vectors
        shifts = namespace(self.change).linalg.diagonal(self.change).real
        mean = (self.together * shifts[..., None, :]).sum(-1) / self.together.sum(-1)
        return self.values + mean, self.vectors + self.vectors @ self._over_gaps(self.change)
