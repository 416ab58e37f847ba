"""A parse: typed words, and the cups that reduce them."""

from dataclasses import dataclass
from functools import cached_property

from cpmsem.grammar.entries import Entry, Word
from cpmsem.grammar.types import SimpleType, Type
from cpmsem.rich import Displayable

Shape = tuple[tuple[Entry, ...], tuple[tuple[int, int], ...]]


@dataclass(frozen=True, repr=False)
class Parse(Displayable):
    """A pregroup reduction. A cup is a pair of positions in ``wires``, left one first."""

    words: tuple[Word, ...]
    cups: tuple[tuple[int, int], ...]
    cost: int = 0

    @cached_property
    def wires(self) -> tuple[tuple[int, SimpleType], ...]:
        """The simple types from left to right, each with the position of its word."""
        return tuple((i, simple) for i, word in enumerate(self.words) for simple in word.type)

    @cached_property
    def open(self) -> tuple[int, ...]:
        """Positions of the wires that no cup closes."""
        closed = {end for cup in self.cups for end in cup}
        return tuple(i for i in range(len(self.wires)) if i not in closed)

    @property
    def type(self) -> Type:
        """What the words reduce to."""
        return Type(self.wires[i][1] for i in self.open)

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words if word.text)

    @property
    def shape(self) -> Shape:
        """All that a compiled program depends on."""
        return tuple(word.entry for word in self.words), self.cups

    def __str__(self) -> str:
        typed = " ".join(f"{word.label}:{word.type.pretty}" for word in self.words)
        return f"{typed} → {self.type.pretty}"

    def __repr__(self) -> str:
        return f"<Parse {self}>"
