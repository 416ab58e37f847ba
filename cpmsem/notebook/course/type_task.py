"""Giving a word its pregroup type, with a hint that names the least change that would mend it."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise, permutations, product
from typing import Any

from cpmsem.errors import GrammarError, ParseError
from cpmsem.grammar import Entry, Grammar, SimpleType, Type, Word
from cpmsem.grammar_files.tables import Table
from cpmsem.model import Model
from cpmsem.notebook.course.answers import as_text, require
from cpmsem.notebook.course.tasks import Task

_BLANK = "?"
_MOST_PERMUTED = 5
_ADJOINTS = (0, 1, -1, 2, -2)


class TypeTask(Task):
    """``words`` are written "word : type", with "?" for the one type that is asked for."""

    KEYS = "words target"
    EXAMPLE = "n.r @ s"

    def __init__(self, table: Table, model: Model) -> None:
        entries = [entry.rpartition(":") for entry in table.texts("words")]
        self.words = [(word.strip(), type.strip()) for word, _, type in entries]
        if [type for _, type in self.words].count(_BLANK) != 1 or not all(dict(self.words)):
            raise GrammarError(
                '"words" are written "dogs : n", and just one of them has "?" for its type.'
            )
        self.target = Type(table.get("target", "s"))
        known = [self.target, *(Type(type) for _, type in self.words if type != _BLANK)]
        names = model.grammar.atoms
        atoms = sorted({simple.atom for type in known for simple in type})
        self.atoms = {atom: names.get(atom, f"a word of type {atom}") for atom in atoms}
        self.givens = [
            *((word, type if type == _BLANK else Type(type).pretty) for word, type in self.words),
            ("together", self.target.pretty),
        ]

    def read(self, answer: Any) -> Type:
        given = answer if isinstance(answer, Type) else Type(as_text(answer, self.EXAMPLE))
        require(
            all(simple.atom in self.atoms for simple in given),
            f"Use only {', '.join(self.atoms)} and their adjoints.",
        )
        for left, right in pairwise(given):
            require(
                Type([left]).r != Type([right]),
                f"{left.pretty}·{right.pretty} cancels itself. Wires that look left come first, "
                "and those that look right come last.",
            )
        return given

    def fault(self, given: Type) -> str:
        if not given:
            return "A word with no wires could not act on its neighbours."
        failure = self._failure(given)
        return failure and f"{failure} {self._repair(given)}".strip()

    def _failure(self, wires: Iterable[SimpleType]) -> str:
        """Why the words do not reduce to the target, or nothing if they do."""
        types = [str(Type(wires)) if type == _BLANK else type for _, type in self.words]
        uses = [
            [(Word(text, Entry.of(text, type), text), 0)]
            for (text, _), type in zip(self.words, types, strict=True)
        ]
        try:
            Grammar("exercise", self.atoms, {str(self.target): 0}, {}).chart_of(uses)
        except ParseError as error:
            return str(error)
        return ""

    def _repair(self, given: Type) -> str:
        if len(given) <= _MOST_PERMUTED and not all(map(self._failure, permutations(given))):
            return (
                "It has the right wires in the wrong order. Cups nest: the outermost wire of a "
                "word meets the nearest wire of its neighbour."
            )
        wires = [SimpleType(Type(atom)[0].base, z) for z, atom in product(_ADJOINTS, self.atoms)]
        for place, wire in product(range(len(given) + 1), wires):
            if not self._failure((*given[:place], wire, *given[place:])):
                return f"One wire is missing. {_purpose(wire)}"
        for place, wire in product(range(len(given)), wires):
            same_atom = wire.base == given[place].base
            if same_atom and not self._failure((*given[:place], wire, *given[place + 1 :])):
                return f"One {given[place].pretty} is the wrong adjoint. {_purpose(wire)}"
        for place, wire in enumerate(given):
            if not self._failure((*given[:place], *given[place + 1 :])):
                return f"There is one {wire.pretty} too many."
        return ""


def _purpose(wire: SimpleType) -> str:
    if not wire.z:
        return f"The word must supply a plain {wire.pretty}."
    partner, side = (Type([wire]).l, "left") if wire.z > 0 else (Type([wire]).r, "right")
    return f"Only {wire.pretty} can cancel the {partner.pretty} that stands on its {side}."
