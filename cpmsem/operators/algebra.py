"""Sums and sandwiches of forms, each in the cheapest form that holds it."""

from collections.abc import Sequence

import numpy as np

from cpmsem.lazy import lazy
from cpmsem.operators.forms import BlockDiagonal, Dense, Form, LowRank
from cpmsem.operators.numerics import Array, block_diagonal, dagger, square


class _Joined(LowRank):
    """A sum of low-rank terms, which is made dense from whatever matrices they have kept."""

    def __init__(self, terms: Sequence[LowRank]) -> None:
        self.terms: list[LowRank] = [
            each for term in terms for each in (term.terms if isinstance(term, _Joined) else [term])
        ]
        self.dim, self.width = terms[0].dim, sum(term.width for term in terms)
        self.rest = sum(term.rest for term in terms)
        self.orthonormal = False

    @lazy
    def frame(self) -> Array:
        return np.concatenate([term.frame for term in self.terms], axis=1)

    @lazy
    def core(self) -> Array:
        if all(term.core.ndim == 1 for term in self.terms):
            return np.concatenate([term.core for term in self.terms])
        return block_diagonal([square(term.core) for term in self.terms])

    def build(self) -> Array:
        return _dense_sum(self.terms)

    def trace(self) -> float:
        return sum(term.trace() for term in self.terms)


def _dense_sum(forms: Sequence[Form]) -> Array:
    total = forms[0].glance()
    for form in forms[1:]:
        total = total + form.glance()
    return total


def add(forms: Sequence[Form]) -> Form:
    """Add matrices, keeping the sum in low rank while its frame is narrower than the space."""
    thin = [form for form in forms if isinstance(form, LowRank)]
    if len(thin) == len(forms):
        framed = [form for form in thin if form.width] or thin[:1]
        if len(framed) == 1:
            rest = sum(form.rest for form in thin)
            return LowRank(rest, framed[0].frame, framed[0].core, framed[0].orthonormal)
        if sum(form.width for form in thin) < forms[0].dim:
            joined = _Joined(thin)
            if len(joined.terms) == 2:
                return joined
            return LowRank(joined.rest, joined.frame, joined.core)
    return Dense(_dense_sum(forms))


def trace_of_product(a: Form, b: Form) -> float:
    """Return tr(AB), block by block and within frames wherever the forms allow."""
    for whole, other in ((a, b), (b, a)):
        if isinstance(whole, BlockDiagonal):
            return sum(
                trace_of_product(part, other.principal(start, start + part.dim))
                for start, part in whole.placed()
            )
    if isinstance(a, LowRank) and isinstance(b, LowRank) and a.width + b.width < a.dim:
        inside = np.vdot(square(a.core), dagger(a.frame) @ b.apply(a.frame))
        return float(inside.real) + a.rest * b.trace()
    return float(np.vdot(a.glance(), b.glance()).real)


def is_cheaper_dense(inner: Form, width: int) -> bool:
    """Whether a change along ``width`` directions costs less on the entries than on the frame."""
    return not isinstance(inner, LowRank) or (4 * inner.width > 3 * inner.dim > 10 * width)


def _updated(outer: LowRank, matrix: Array) -> Array:
    """Return L·M·L for L = c·I + U·W·U†, as c²·M + Y·U† + U·Y†."""
    rest, vectors, weights = outer.rest, outer.frame, outer.core
    image = (matrix @ vectors) * weights
    half = rest * image + (vectors * (weights / 2)) @ (dagger(vectors) @ image)
    update = half @ dagger(vectors)
    update = update + dagger(update)
    update += matrix if rest == 1 else rest**2 * matrix
    return update


def sandwich(outer: LowRank, inner: Form, squared: LowRank | None = None) -> Form:
    """Return L·M·L for an L that comes from :meth:`Spectrum.map`, given L² if that is at hand."""
    vectors, weights = outer.frame, outer.core
    if outer.rest and is_cheaper_dense(inner, outer.width):
        return Dense(_updated(outer, inner.matrix))
    if isinstance(inner, LowRank) and (
        outer.rest or (not inner.rest and inner.width < outer.width)
    ):
        moved = LowRank(0.0, outer.apply(inner.frame), inner.core)
        if not inner.rest:
            return moved
        if squared is None:
            squared = LowRank(outer.rest**2, vectors, weights * (weights + 2 * outer.rest), True)
        return add([squared.affine(inner.rest), moved])
    core = inner.within(vectors).build()
    core *= weights[:, None]
    core *= weights
    return LowRank(0.0, vectors, core, orthonormal=True)
