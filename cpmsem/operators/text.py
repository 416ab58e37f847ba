"""Operators in plain text."""

import numpy as np

from cpmsem.operators.measured import Measured
from cpmsem.operators.numerics import Array
from cpmsem.operators.spaces import Space

LARGEST_SHOWN_WHOLE = 8
EIGENVALUES_SHOWN = 5
DIRECTIONS_SEARCHED = 8


def nearest(measured: Measured, space: Space | None, count: int) -> list[tuple[str, float]]:
    """Rank names by ⟨name|A|name⟩, or else by closeness to the leading eigenvectors."""
    if space is None or count < 1:
        return []
    scores: dict[str, float] = {}
    if space.basis is not None:
        scores.update(zip(space.basis, measured.form.diagonal().tolist(), strict=True))
    else:
        values, vectors, rest = measured.spectrum
        # Eigenvalues below the rest mark what the operator is not about.
        leading = np.flatnonzero(values > rest)[:DIRECTIONS_SEARCHED]
        if hasattr(space, "most_satisfying") and len(leading):
            factor = vectors[:, leading] * np.sqrt(values[leading])
            return list(space.most_satisfying(factor, count))
        for index in leading:
            for name, closeness in space.nearest(vectors[:, index], count):
                scores[name] = max(scores.get(name, 0.0), float(values[index] * closeness))
    ranked = sorted(scores.items(), key=lambda item: -item[1])
    return [(name, score) for name, score in ranked[:count] if score > measured.noise]


def _number(value: complex, noise: float, digits: int) -> str:
    real, imag = (part if abs(part) > noise else 0.0 for part in (value.real, value.imag))
    if not imag:
        return f"{real:.{digits}g}"
    return f"{real:.{digits}g}{imag:+.{digits}g}j" if real else f"{imag:.{digits}g}j"


def _cells(measured: Measured, digits: int) -> list[list[str]]:
    return [[_number(x, measured.noise, digits) for x in row] for row in measured.form.matrix]


def _leading(values: Array) -> str:
    shown = [f"{value:.4g}" for value in values[:EIGENVALUES_SHOWN]]
    return ", ".join([*shown, "…"] if len(values) > EIGENVALUES_SHOWN else shown)


def _summary(measured: Measured, space: Space | None, blocks: int) -> list[str]:
    dim, trace = measured.form.dim, f"trace {measured.trace:.4g}"
    if blocks:
        return [f"dimension {dim} in {blocks} {'blocks' if blocks > 1 else 'block'}, {trace}"]
    spectrum = measured.spectrum
    values, _, rest = spectrum
    rank = np.count_nonzero(values) + (spectrum.spare if rest else 0)
    lines = [f"dimension {dim}, rank {rank}, {trace}"]
    parts = [
        _leading(values[values > rest]),
        f"{rest:.4g} ({spectrum.spare} times)" if rest else "",
    ]
    if rank:
        lines.append(
            "eigenvalues " + ", ".join(filter(None, [*parts, _leading(values[values < rest])]))
        )
    if names := nearest(measured, space, 5):
        lines.append("nearest " + ", ".join(name for name, _ in names))
    return lines


def one_line(measured: Measured, space: Space | None, blocks: int) -> str:
    """Return a small operator as it would be typed, and a large one in brief."""
    if measured.form.dim > LARGEST_SHOWN_WHOLE:
        return f"<Operator: {'; '.join(_summary(measured, space, blocks))}>"
    rows = ", ".join(f"[{', '.join(row)}]" for row in _cells(measured, 6))
    basis = None if space is None else space.basis
    view = f".in_space(NamedBasis({list(basis)!r}))" if basis else ""
    return f"Operator([{rows}]){view}"


def table(measured: Measured, space: Space | None, blocks: int) -> str:
    """Return a small operator as a table under its basis names, and a large one in brief."""
    if measured.form.dim > LARGEST_SHOWN_WHOLE:
        return "\n".join(_summary(measured, space, blocks))
    rows = _cells(measured, 4)
    if space is not None and space.basis is not None:
        margin = max(map(len, space.basis))
        rows = [
            [name.ljust(margin), *row]
            for name, row in zip(["", *space.basis], [list(space.basis), *rows], strict=True)
        ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)
