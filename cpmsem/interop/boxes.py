"""Our boxes as DisCoPy boxes. They are known by name, so they outlive any functor or copy."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from cpmsem.diagrams import BOXES
from cpmsem.diagrams.wiring import read_wiring
from cpmsem.errors import CompileError, UsageError
from cpmsem.grammar import SimpleType, Type, Word
from cpmsem.operators import Operator

CAST = "cast"
# The type of a wire inside a word, where the word's wiring does not tell it.
UNTYPED = "?"
_NAME = re.compile(r"(?P<box>\w+)(?:\[(?P<labels>[^\[\]]*)\])?")


class Origin(NamedTuple):
    """The word that a box came from, which a name and a plain type could not tell."""

    grammar: str
    position: int
    word: Word


def discopy_type(type: Any) -> Any:
    """A DisCoPy type as it is, and one of ours, or its text, without the features."""
    from discopy.grammar import pregroup

    if not isinstance(type, str | tuple):
        if not hasattr(type, "inside"):
            raise UsageError(f'expected a DisCoPy type or text such as "n.r @ s", not {type!r}.')
        return type
    return pregroup.Ty().tensor(*(wound(pregroup.Ty(s.base), s) for s in Type(type)))


def wound(atom: Any, simple: SimpleType) -> Any:
    """The adjoint of a DisCoPy or lambeq atom that has the winding number of ``simple``."""
    for _ in range(abs(simple.z)):
        atom = atom.l if simple.z < 0 else atom.r
    return atom


def _module(type: Any) -> Any:
    from discopy import frobenius
    from discopy.grammar import pregroup

    return frobenius if isinstance(type, frobenius.Ty) else pregroup


def box_name(box: str, labels: tuple[str, ...]) -> str:
    return f"{box}[{', '.join(labels)}]" if labels else box


def read_name(name: str, inputs: int, outputs: int) -> tuple[str, tuple[str, ...]]:
    """The row of the table of boxes that ``name`` spells, and its labels."""
    match = _NAME.fullmatch(name)
    if match is None or match["box"] not in BOXES.keys() - {"word", "spider"}:
        raise CompileError(
            f'the box "{name}" has no meaning. A word has no inputs, and the other boxes are cups, '
            "caps, swaps, spiders, bubbles and those of cpmsem.interop."
        )
    row = BOXES[match["box"]]
    wanted = (row.arity, int(row.name not in ("counit", "discard")))
    if (inputs, outputs) != wanted:
        raise CompileError(
            f'the box "{name}" goes from {wanted[0]} wires to {wanted[1]}, not from {inputs} to '
            f"{outputs}."
        )
    # The last label keeps its commas, as the number 1,000 must.
    parts = match["labels"].split(",", row.labels[1] - 1) if match["labels"] else []
    labels = tuple(part.strip() for part in parts)
    if "$" in labels:
        raise CompileError(f'the box "{name}" is in no word, so write a label in place of "$".')
    wires = ("a", "b")[:inputs]
    call = box_name(row.name, tuple(label.replace(",", "") for label in labels))
    ports = wires + ("",) * outputs
    read_wiring(
        f"{call}({', '.join(wires)})" if wires else call,
        Type([SimpleType(UNTYPED)] * len(ports)),
        ports,
    )
    return row.name, labels


def box(name: str, dom: Any, cod: Any) -> Any:
    """Any box of ``docs/wirings.md``, with its labels, between DisCoPy types or their texts.

    >>> print(box("opaque[might, up]", "s", "s"))
    opaque[might, up]
    """
    dom, cod = discopy_type(dom), discopy_type(cod)
    if name != CAST:
        read_name(name, len(dom), len(cod))
    return _module(dom).Box(name, dom, cod)


def _on_one_type(name: str, type: Any, inputs: int, outputs: int = 1) -> Any:
    type = discopy_type(type)
    return box(name, type**inputs, type**outputs)


def Not(type: Any) -> Any:
    """Negation, I − A. Its input must be a closed state."""
    return _on_one_type("not", type, 1)


def Product(type: Any, role: str = "") -> Any:
    """The model's own composition of a state, on the left, and the effect that acts on it."""
    return _on_one_type(box_name("product", (role,) if role else ()), type, 2)


def Mult(type: Any) -> Any:
    """The entrywise product, which is a doubled spider."""
    return _on_one_type("mult", type, 2)


def BMult(type: Any) -> Any:
    """B^½ A B^½, with A on the left wire."""
    return _on_one_type("bmult", type, 2)


def KMult(type: Any) -> Any:
    """Σ pᵢ Pᵢ A Pᵢ over the spectral projectors of B, with A on the left wire."""
    return _on_one_type("kmult", type, 2)


def Meet(type: Any) -> Any:
    """B(A + B − AB)⁺A, which lies below both."""
    return _on_one_type("meet", type, 2)


def Unit(type: Any) -> Any:
    """What closes an open wire: a Product with it is the other input."""
    return _on_one_type("unit", type, 0)


def Discard(type: Any) -> Any:
    """The trace."""
    return _on_one_type("discard", type, 1, 0)


def Cast(dom: Any, cod: Any) -> Any:
    """A plain wire whose ends have different types of the same dimension."""
    return box(CAST, dom, cod)


def State(name: str, type: Any, operator: Any) -> Any:
    """A word box that means ``operator``, on all the wires of ``type``, whatever its name."""
    type = discopy_type(type)
    module = _module(type)
    data = operator if isinstance(operator, Operator) else Operator(operator)
    if hasattr(module, "Word"):
        return module.Word(name, type, data=data)
    return module.Box(name, type[:0], type, data=data)


def bubble(diagram: Any) -> Any:
    """A bubble round a state of one wire, which negates it."""
    from cpmsem.interop.bubbles import bubble_round

    return bubble_round(diagram)
