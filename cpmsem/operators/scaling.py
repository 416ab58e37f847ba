"""Ways to bring an operator below I (Bankova et al., section 5.4; Lewis 2020, section 2.4)."""

from collections.abc import Iterable

from cpmsem.errors import UsageError
from cpmsem.operators.checks import ACCEPTED_NOISE
from cpmsem.operators.measured import Measured
from cpmsem.operators.operator import Operator, OperatorLike, as_operator, combine, wrap

NORMALISATIONS = ("trace", "max", "shared", "soft", "none")


def _soften(measured: Measured) -> Measured:
    top = measured.spectrum.top
    form = measured.spectrum.map(lambda values: values / (values + 1))
    # Near zero the map has slope 1, so the noise of a large operator does not shrink with it.
    precision = max(measured.precision, min(measured.precision * top, ACCEPTED_NOISE))
    return Measured(form, top / (top + 1), precision, measured.floor / (top + 1))


def normalise(a: OperatorLike, method: str, scale: float | None = None) -> Operator:
    """Rescale an operator S. Zero stays zero.

    "trace" and "max" divide by the trace and by the top eigenvalue, and both can break the order.
    "shared" divides by ``scale`` (see :func:`shared_scale`) and "soft" gives S(S + I)⁻¹; both keep
    the order. "none" changes nothing.

    >>> normalise([[3, 0], [0, 1]], "soft")
    Operator([[0.75, 0], [0, 0.5]])
    """
    if method not in NORMALISATIONS:
        raise UsageError(f"{method!r} is no normalisation: choose from {', '.join(NORMALISATIONS)}")
    a = as_operator(a)
    if method == "shared":
        if scale is None:
            raise UsageError('normalising by "shared" needs a scale, such as shared_scale(words)')
        return a / scale
    if method == "none" or not a.trace:
        return a
    if method == "trace":
        return a / a.trace
    if method == "soft":
        return combine(_soften, a)
    if len(a.blocks) > 1:
        return a / shared_scale(a.blocks)
    # The spectrum had to be found, so the result is stored as one.
    measured, top = a._measured, a.spectrum.top
    form = a.spectrum.map(lambda values: values / top)
    return wrap(Measured(form, 1.0, measured.precision, measured.floor / top), a.space)


def shared_scale(operators: Iterable[OperatorLike]) -> float:
    """Return the largest eigenvalue of all, the least divisor that brings each below I.

    >>> shared_scale([[[2]], [[5]]])
    5.0
    """
    return max((float(as_operator(a).eigenvalues[0]) for a in operators), default=0.0) or 1.0
