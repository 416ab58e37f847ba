"""A parse: typed words, and the cups that reduce them."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from cpmsem.grammar.entries import Entry, Word
from cpmsem.grammar.types import SimpleType, Type
from cpmsem.lazy import lazy
from cpmsem.rich import Displayable

Shape = tuple[tuple[Entry, ...], tuple[tuple[int, int], ...]]


@dataclass(frozen=True, repr=False)
class Parse(Displayable):
    """A pregroup reduction. A cup is a pair of positions in ``wires``, left one first.

    ``cost`` is in 32nds of a grammar file's costs. ``target`` is the target that it meets.
    """

    words: tuple[Word, ...]
    cups: tuple[tuple[int, int], ...]
    cost: int = 0
    target: str = ""

    @lazy
    def wires(self) -> tuple[tuple[int, SimpleType], ...]:
        """The simple types from left to right, each with the position of its word."""
        return tuple((i, simple) for i, word in enumerate(self.words) for simple in word.type)

    @lazy
    def open(self) -> tuple[int, ...]:
        """Positions of the wires that no cup closes."""
        closed = {end for cup in self.cups for end in cup}
        return tuple(i for i in range(self.first_wires[-1]) if i not in closed)

    @lazy
    def partners(self) -> dict[int, int]:
        """The wire at the other end of each wire's cup."""
        return dict(self.cups) | {right: left for left, right in self.cups}

    @lazy
    def first_wires(self) -> list[int]:
        """The position of each word's first wire, and then the number of wires."""
        return [*accumulate([len(word.entry.type) for word in self.words], initial=0)]

    @property
    def starts(self) -> list[int]:
        """The token at which each word starts, and then the number of tokens."""
        return [*accumulate([len(word.text.split()) for word in self.words], initial=0)]

    def word_of(self, wire: int) -> int:
        """The position of the word that a wire belongs to."""
        return bisect_right(self.first_wires, wire) - 1

    def supplier(self, position: int, port: str) -> int | None:
        """The position of the word at the other end of a word's named wire."""
        wire = self.first_wires[position] + self.words[position].entry.ports.index(port)
        return self.word_of(self.partners[wire]) if wire in self.partners else None

    @property
    def type(self) -> Type:
        """What the words reduce to."""
        simples = [simple for word in self.words for simple in word.entry.type]
        return Type([simples[i] for i in self.open])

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
