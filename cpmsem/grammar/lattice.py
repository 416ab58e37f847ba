"""The parser's input: every type that each stretch of a sentence may have."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping

from cpmsem.grammar.entries import Word
from cpmsem.grammar.types import SimpleType

# In a pair of neighbouring types, the edge of the word.
EDGE = -1


class Contractions:
    """Numbers the simple types, and says which pairs contract.

    ``x`` at winding z contracts with ``y`` at z + 1 when x ≤ y (z even) or y ≤ x (z odd).
    ``above`` maps each atom to the atoms that it may stand in for.
    """

    def __init__(self, above: Mapping[str, frozenset[str]]) -> None:
        self._above = above
        self._numbers: dict[SimpleType, int] = {}
        self._lock = threading.Lock()
        self.closes: list[set[int]] = []
        self.reaches_back: list[bool] = []
        # Each pair of types that stand side by side in some word.
        self.neighbours: frozenset[tuple[int, int]] = frozenset()

    def number(self, simple: SimpleType) -> int:
        with self._lock:
            if simple not in self._numbers:
                known = self._numbers.items()
                self.closes.append({i for left, i in known if self._contracts(left, simple)})
                self.reaches_back.append(simple.z > 0)
                for right, i in known:
                    if self._contracts(simple, right):
                        self.closes[i].add(len(known))
                self._numbers[simple] = len(known)
            return self._numbers[simple]

    def add_neighbours(self, pairs: set[tuple[int, int]]) -> None:
        with self._lock:
            if not pairs <= self.neighbours:
                self.neighbours |= pairs

    def __len__(self) -> int:
        """How many types are numbered. One is counted only once ``closes`` is whole again."""
        return len(self._numbers)

    def numbered(self) -> dict[SimpleType, int]:
        with self._lock:
            return dict(self._numbers)

    def _contracts(self, left: SimpleType, right: SimpleType) -> bool:
        if left.base != right.base or left.z + 1 != right.z:
            return False
        given, wanted = (right, left) if left.is_input else (left, right)
        return given.atom == wanted.atom or wanted.atom in self._above.get(given.atom, ())


def mask_of(kinds: Iterable[int]) -> int:
    """A set of numbered types, as the bits of one integer."""
    return sum(1 << kind for kind in set(kinds))


class Choices:
    """The uses of one stretch of text, as a trie, so that types that begin alike are read once.

    ``steps`` lists (parent, type) with parents first; the root is 0 and step i makes node i + 1.
    ``ends`` lists (node, cost, word). ``types`` is the mask of the types that occur, and ``firsts``
    of those that a use begins with: all, if one has no type. Nothing follows ``final`` uses.
    """

    __slots__ = ("ends", "firsts", "inner", "steps", "types")

    def __init__(
        self, uses: Iterable[tuple[Word, int]], contractions: Contractions, final: bool = False
    ) -> None:
        nodes: dict[tuple[int, int], int] = {}
        self.ends: list[tuple[int, int, Word]] = []
        # The types that may be closed without leaving their word.
        self.inner: set[int] = set()
        for word, cost in uses:
            node, earlier = 0, set[int]()
            for kind in map(contractions.number, word.type):
                node = nodes.setdefault((node, kind), len(nodes) + 1)
                self.inner |= earlier & contractions.closes[kind]
                earlier.add(kind)
            self.ends.append((node, cost + word.entry.cost, word))
        self.steps = list(nodes)
        self.types = mask_of(kind for _, kind in nodes)
        kinds = [EDGE, *(kind for _, kind in nodes)]
        pairs = {(kinds[parent], kind) for parent, kind in nodes}
        pairs.update((kinds[node], EDGE) for node, _, _ in self.ends if not final)
        firsts = [right for left, right in pairs if left == EDGE]
        self.firsts = -1 if EDGE in firsts else mask_of(firsts)
        contractions.add_neighbours({pair for pair in pairs if pair[0] != EDGE})


# For each token, the choices that start there, with the number of tokens that they span.
Lattice = list[list[tuple[int, Choices]]]
