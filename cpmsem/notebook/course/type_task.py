"""Giving a word its pregroup type, with a hint that names the least change that would mend it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, pairwise, permutations, product
from typing import Any

from cpmsem.errors import GrammarError, ParseError
from cpmsem.grammar import Entry, Grammar, Parse, SimpleType, Type, Word
from cpmsem.grammar_files.tables import TomlTable
from cpmsem.model import Model
from cpmsem.notebook.course.answers import as_text, require
from cpmsem.notebook.course.tasks import Task

_BLANK = "?"
_MOST_PERMUTED = 5
_MOST_PARSES = 20
_OUT_OF_ORDER = (
    "It has the right wires in the wrong order. Cups nest: a word's outermost wire meets the "
    "nearest wire of its neighbour."
)
_ADJOINTS = (0, 1, -1, 2, -2)


class TypeTask(Task):
    """``words`` are written "word : type", with "?" for the one type that is asked for."""

    KEYS = "words target"
    EXAMPLE = "n.r @ s"

    def __init__(self, table: TomlTable, model: Model) -> None:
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
        return given

    def fault(self, given: Type) -> str:
        if not given:
            return "A word with no wires could not act on its neighbours."
        if pair := _cancelling(given):
            return (
                f"{pair.pretty} cancels itself. Wires that look left come first, and those that "
                "look right come last."
            )
        try:
            apart = min(map(_cut_off, self._parses(given)), key=len)
        except ParseError as error:
            repair = next((hint for type, hint in self._repairs(given) if self._works(type)), "")
            return (
                f"That does not reduce to {self.target.pretty}. {repair}" if repair else str(error)
            )
        return apart and f'The types cancel, but no wire joins "{apart}" to the rest.'

    def _parses(self, given: Type) -> Iterator[Parse]:
        types = [str(given) if type == _BLANK else type for _, type in self.words]
        uses = [
            [(Word(text, Entry.of(text, type), text), 0)]
            for (text, _), type in zip(self.words, types, strict=True)
        ]
        grammar = Grammar("exercise", self.atoms, {str(self.target): 0}, {})
        return islice(grammar.chart_of(uses).readings(), _MOST_PARSES)

    def _works(self, type: Type) -> bool:
        try:
            return bool(type) and not _cancelling(type) and "" in map(_cut_off, self._parses(type))
        except (GrammarError, ParseError):
            return False

    def _repairs(self, given: Type) -> Iterator[tuple[Type, str]]:
        """Each type that is one change away, the simplest first, with the hint that leads to it."""
        for place, wire in enumerate(given):
            yield Type(given[:place] + given[place + 1 :]), f"There is one {wire.pretty} too many."
        if len(given) <= _MOST_PERMUTED:
            yield from ((Type(order), _OUT_OF_ORDER) for order in permutations(given))
        wires = [Type(atom)[0]._replace(z=z) for z, atom in product(_ADJOINTS, self.atoms)]
        for place, wire in product(range(len(given)), wires):
            if wire.atom == given[place].atom:
                hint = f"One {given[place].pretty} is the wrong adjoint. {_purpose(wire)}"
                yield Type((*given[:place], wire, *given[place + 1 :])), hint
        for place, wire in product(range(len(given) + 1), wires):
            hint = f"One wire is missing. {_purpose(wire)}"
            yield Type((*given[:place], wire, *given[place:])), hint


def _cancelling(type: Type) -> Type | None:
    """Two neighbouring wires of a type that cancel each other, if it has any."""
    pairs = (Type(pair) for pair in pairwise(type))
    return next((pair for pair in pairs if Type(pair[:1]).r == Type(pair[1:])), None)


def _cut_off(parse: Parse) -> str:
    """The words that no path of cups joins to the open wires, so that they could add no meaning."""
    owners = [word for word, _ in parse.wires]
    joined = {owners[wire] for wire in parse.open}
    cups = [{owners[left], owners[right]} for left, right in parse.cups]
    while reached := [cup for cup in cups if cup & joined and cup - joined]:
        joined.update(*reached)
    return " ".join(parse.words[word].text for word in sorted(set(owners) - joined))


def _purpose(wire: SimpleType) -> str:
    if not wire.z:
        return f"The word must supply a plain {wire.pretty}."
    partner, side = (Type([wire]).l, "left") if wire.z > 0 else (Type([wire]).r, "right")
    return f"Only {wire.pretty} can cancel the {partner.pretty} that stands on its {side}."
