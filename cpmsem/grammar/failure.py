"""Saying why a text has no reduction."""

from collections.abc import Mapping

from cpmsem.errors import ParseError
from cpmsem.grammar.forest import Forest
from cpmsem.grammar.lattice import Contractions, Lattice
from cpmsem.grammar.lookahead import blindly
from cpmsem.grammar.parse import Parse
from cpmsem.grammar.types import Type

_LEFTOVER_COST = 60
_REASONS_SHOWN = 3


def explain_failure(
    lattice: Lattice,
    contractions: Contractions,
    targets: Mapping[str, int],
    atoms: Mapping[str, str],
) -> ParseError:
    """An error that names each word and type left over by the reduction that gets furthest."""
    goal = Type(min(targets, key=targets.__getitem__))
    # Leaving the goal itself is cheap, so the parse shown is the one most like a sentence.
    penalty = {
        kind: _LEFTOVER_COST // 3 if Type([simple]).plain == goal.plain else _LEFTOVER_COST
        for simple, kind in contractions.kinds.items()
    }
    partial = Forest(lattice, contractions, blindly(lattice)).closest(penalty)
    leftover = list(partial.open)
    for simple in goal:
        kept = [i for i in leftover if partial.wires[i][1][:2] == simple[:2]]
        if kept and len(leftover) > 1:
            leftover.remove(kept[0])
    # A word that still wants something is the likelier cause.
    leftover.sort(key=lambda i: not partial.wires[i][1].is_input)
    reasons = "; ".join(_reason(partial, i, atoms) for i in leftover[:_REASONS_SHOWN])
    message = f'"{partial.text}" does not reduce to {goal.pretty}: {reasons or "no wire is left"}.'
    return ParseError(message, partial)


def _reason(partial: Parse, wire: int, atoms: Mapping[str, str]) -> str:
    position, simple = partial.wires[wire]
    word = partial.words[position]
    what = atoms.get(simple.atom, simple.base)
    named = f'"{word.label}" ({word.type.pretty})'
    if simple.is_input:
        return f"{named} still needs {what} on its {'right' if simple.z < 0 else 'left'}"
    return f"{named} leaves {what} ({simple.pretty}) that no word takes"
