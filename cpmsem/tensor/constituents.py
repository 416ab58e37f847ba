"""Lining up two programs: the boxes that they share, and the constituents in which they differ.

Theorem 5 needs one linear map with two sets of arguments. So where the default model may place a
block anywhere, this goes down the two normal forms only for as long as they are the same map.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from cpmsem.diagrams import BOXES, DOWN, NEITHER, UP, Operand, Polarity, Tangle, Term
from cpmsem.tensor.program import Program


class Aligned(NamedTuple):
    """Two constituents in the same place. ``linear``: the sentence is a CP map of that place."""

    premise: Term
    hypothesis: Term
    polarity: Polarity = UP
    linear: bool = True


def aligned(premise: Program, hypothesis: Program) -> list[Aligned]:
    """The smallest constituents that can be set side by side."""
    return list(_descend(premise, Aligned(premise.term, hypothesis.term)))


def _descend(program: Program, place: Aligned) -> Iterator[Aligned]:
    first, second = _nested(place.premise), _nested(place.hypothesis)
    if not first.args or _outline(program, first) != _outline(program, second):
        yield place._replace(premise=first, hypothesis=second)
        return
    for one, other, (inner, linear) in zip(
        first.args, second.args, _inputs(program, first), strict=True
    ):
        polarity = _composed(place.polarity, inner)
        yield from _descend(program, Aligned(one, other, polarity, place.linear and linear))


def _outline(program: Program, term: Term) -> tuple[object, ...]:
    # Whether a Not was said or derived matters only to a negation that reads its word.
    labels = () if term.box == "not" and not program.negation.reads_word else term.labels
    return term.box, labels, len(term.args), term.tangle


def _inputs(program: Program, term: Term) -> list[tuple[Polarity, bool]]:
    """For each argument, its polarity and whether the box is linear in it."""
    if term.tangle is None:
        box = program.box(term.box)
        return [(polarity, i in box.linear) for i, polarity in enumerate(box.polarity)]
    updates = {each.source: each.box for each in term.tangle.operands if each.kind == "update"}
    return [
        (BOXES[updates[i]].polarity[1], False) if i in updates else (UP, True)
        for i in range(len(term.args))
    ]


def _composed(outer: Polarity, inner: Polarity) -> Polarity:
    return NEITHER if NEITHER in (outer, inner) else UP if outer == inner else DOWN


def _nested(term: Term) -> Term:
    """A contraction as the tensors on its open wires, applied to the constituents behind them."""
    if term.tangle is None:
        return term
    operands, outputs, _ = term.tangle
    heads = [each for each in operands if not set(each.wires).isdisjoint(outputs)]
    shared = dict.fromkeys([*outputs, *(wire for each in heads for wire in each.wires)])
    behind = [each for each in operands if each not in heads]
    parts = [(each, term.args[each.source] if each.source >= 0 else None) for each in heads]
    while behind:
        group, behind = _first_component(behind, shared)
        ends = tuple(dict.fromkeys(w for each in group for w in each.wires if w in shared))
        inside = [(each, term.args[each.source] if each.source >= 0 else None) for each in group]
        if ends and any(each.kind == "state" for each in group):
            parts.append((Operand("state", ends), _contraction(inside, ends, term.tangle)))
        else:
            parts += inside
    return _contraction(parts, outputs, term.tangle, keep=_loose(term.tangle))


def _first_component(
    operands: list[Operand], shared: Collection[int]
) -> tuple[list[Operand], list[Operand]]:
    """The operands that wires other than ``shared`` join to the first one, and the rest."""
    pending, rest = operands[:1], operands[1:]
    component = []
    while pending:
        component.append(member := pending.pop(0))
        own = set(member.wires).difference(shared)
        pending += [each for each in rest if not own.isdisjoint(each.wires)]
        rest = [each for each in rest if own.isdisjoint(each.wires)]
    return component, rest


def _loose(tangle: Tangle) -> list[int]:
    """Closed loops, which touch no tensor but still count."""
    used = {wire for each in tangle.operands for wire in each.wires}
    return [wire for wire, _ in tangle.bases if wire not in used]


def _contraction(
    parts: list[tuple[Operand, Term | None]],
    outputs: tuple[int, ...],
    whole: Tangle,
    keep: list[int] | None = None,
) -> Term:
    """The term for some operands, its wires numbered in order so that like shapes are equal."""
    wires = dict.fromkeys([*outputs, *(w for each, _ in parts for w in each.wires), *(keep or ())])
    number = {wire: i for i, wire in enumerate(wires)}
    args: list[Term] = []
    operands = []
    for each, arg in sorted(parts, key=lambda part: [number[w] for w in part[0].wires]):
        source = -1 if arg is None else len(args)
        operands.append(
            each._replace(wires=tuple(map(number.__getitem__, each.wires)), source=source)
        )
        if arg is not None:
            args.append(arg)
    ends = tuple(map(number.__getitem__, outputs))
    if operands == [Operand("state", ends, 0)] and ends == tuple(range(len(wires))):
        return args[0]
    bases = dict(whole.bases)
    tangle = Tangle(tuple(operands), ends, tuple((i, bases[w]) for w, i in number.items()))
    return Term("contract", tuple(args), tangle=tangle)
