"""Doubling: what a circuit of CPM is in FVect, with a ket and a bra for each thick wire."""

from __future__ import annotations

from itertools import count

from cpmsem.display.circuit import FILLS, Circuit, Form, Glyph, Part
from cpmsem.display.shapes import BLUE, INK
from cpmsem.errors import LimitError

MAX_DOUBLED_BOXES = 16
_BMULT, _KMULT = FILLS["bmult"], FILLS["kmult"]


def doubled(circuit: Circuit) -> Circuit:
    """The circuit in which wire w has become the ket 2w and the bra 2w + 1."""
    if len(circuit.parts) > MAX_DOUBLED_BOXES:
        raise LimitError(
            f"the doubled view is for diagrams of at most {MAX_DOUBLED_BOXES} boxes, and this one "
            f'has {len(circuit.parts)}: draw a phrase of it, or use the view "normal".'
        )
    wires = {
        *circuit.outputs,
        *circuit.loops,
        *(w for p in circuit.parts for w in p.inputs + p.outputs),
    }
    spare = count(2 * max(wires, default=0) + 2)
    names = iter("EFGHJLMNPQRSTUVW")
    parts: list[Part] = []
    for part in circuit.parts:
        if _is_update(part):
            name = next(names)
            parts += _kraus_pair(part, name, next(spare))
            parts.append(Part(Glyph("box", f"= {name}", dashed=True), _pairs((_effect(part),)), ()))
        else:
            parts += _copies(_in_word_order(part, circuit))
    bras = frozenset(2 * wire + 1 for wire in wires)
    return Circuit(tuple(parts), _pairs(circuit.outputs), _pairs(circuit.loops), bras)


def separated(circuit: Circuit) -> list[Circuit]:
    """A circuit for each effect that doubling gave a name and one for the rest, in word order."""
    circuits = []
    rest = list(circuit.parts)
    for naming in [part for part in rest if part.glyph.form == "box" and not part.outputs]:
        parts, wires = [], set(naming.inputs)
        while joined := [part for part in rest if wires.intersection(part.inputs + part.outputs)]:
            parts += joined
            rest = [part for part in rest if part not in joined]
            wires.update(wire for part in joined for wire in part.inputs + part.outputs)
        circuits.append(Circuit(tuple(parts), (), (), circuit.bras))
    return sorted([*circuits, circuit._replace(parts=tuple(rest))], key=_first_word)


def _first_word(circuit: Circuit) -> int:
    states = [part for part in circuit.parts if part.glyph.form == "state"]
    return min((part.word for part in states or circuit.parts), default=0)


def _in_word_order(part: Part, circuit: Circuit) -> Part:
    """A pill takes its inputs either way round, but the box that it becomes cannot."""
    if part.glyph.form != "pill":
        return part
    inputs = tuple(sorted(part.inputs, key=lambda wire: _first_word(_above(wire, circuit))))
    acting = None if part.glyph.acting is None else inputs.index(part.inputs[part.glyph.acting])
    return part._replace(glyph=part.glyph._replace(acting=acting), inputs=inputs)


def _above(wire: int, circuit: Circuit) -> Circuit:
    """The parts that lead down to a wire."""
    wires, parts = {wire}, []
    while new := [p for p in circuit.parts if p not in parts and wires.intersection(p.outputs)]:
        parts += new
        wires.update(each for part in new for each in part.inputs)
    return Circuit(tuple(parts), (wire,))


def _pairs(wires: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(2 * wire + side for wire in wires for side in (0, 1))


def _is_update(part: Part) -> bool:
    return part.glyph.form == "pill" and part.glyph.fill in (_BMULT, _KMULT)


def _effect(part: Part) -> int:
    return part.inputs[part.glyph.acting or 0]


def _kraus_pair(part: Part, name: str, index: int) -> list[Part]:
    """A Kraus operator on the ket and its conjugate on the bra. KMult sums over ``index``."""
    ket, bra = _pairs((part.inputs[1 - (part.glyph.acting or 0)],))
    new_ket, new_bra = _pairs(part.outputs)
    summed = (index,) if part.glyph.fill == _KMULT else ()
    glyph = Glyph("box", f"K({name})" if summed else f"√{name}", part.glyph.fill)
    return [
        Part(glyph, (ket,), (new_ket, *summed), part.word),
        Part(glyph._replace(conjugate=True), (bra,), (*summed, new_bra), part.word),
    ]


def _copies(part: Part) -> list[Part]:
    glyph, inputs, outputs = part.glyph, _pairs(part.inputs), _pairs(part.outputs)
    if glyph.form == "spider":
        bra = glyph._replace(colour=BLUE, fill=BLUE if glyph.fill == INK else glyph.fill)
        return [
            Part(glyph._replace(note=""), inputs[::2], outputs[::2], part.word),
            Part(bra, inputs[1::2], outputs[1::2], part.word),
        ]
    if glyph.form == "ground":
        # Discarding is the trace, which joins the ket to the bra.
        return [Part(Glyph("cup" if inputs else "cap"), inputs, outputs, part.word)]
    form: Form = "state" if glyph.form == "state" else "box"
    ket = None if glyph.acting is None else 2 * glyph.acting
    return [Part(glyph._replace(form=form, acting=ket), inputs, outputs, part.word)]
