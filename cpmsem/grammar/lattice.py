"""The parser's input: every type that each stretch of a sentence may have."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from cpmsem.grammar.entries import Word
from cpmsem.grammar.types import Type

# Costs in a lattice are in 32nds of a grammar file's.
COST_UNIT = 32
# The kind of the bottom of the stack, and of the edge of a word.
EDGE = 0
# The mask of every kind.
ANY = -1
_CACHED_TRIES = 20_000


class Trie(NamedTuple):
    """Several types, so laid out that those which begin alike are read once.

    Step i reads ``kinds[i]`` after node ``parents[i]`` and makes node i + 1; 0 is the root.
    ``ends`` has the last node of each of ``types``. The rest are masks: what the types can close,
    which of their own wires that includes, and what can be on top of the stack before them.
    """

    types: tuple[int, ...]
    parents: tuple[int, ...]
    kinds: tuple[int, ...]
    ends: tuple[int, ...]
    closes: int
    inner: int
    under: int


class Options(NamedTuple):
    """The uses of ``length`` tokens. ``words`` and ``costs`` follow the trie's types."""

    length: int
    trie: Trie
    words: Sequence[Word]
    costs: Sequence[float]


class Lattice(NamedTuple):
    """For each token, the options that start there; and the silent words before it and at the end.

    ``targets`` are words with the adjoint of each target type, which end every reduction.
    """

    spoken: list[list[Options]]
    silent: list[Options | None]
    targets: Options


class Contractions:
    """Numbers a grammar's types and its simple types, or kinds, and says which kinds contract.

    ``x`` at winding z contracts with ``y`` at z + 1 when x ≤ y (z even) or y ≤ x (z odd).
    ``above`` maps each atom to the atoms that it may stand in for. A cup to a right adjoint costs
    its rate for each token that it spans. That is 1 unless ``rates`` has another, and so breaks
    ties in favour of attaching a modifier to the nearest head.
    """

    def __init__(
        self,
        above: Mapping[str, frozenset[str]],
        types: Iterable[Type],
        targets: Iterable[Type],
        rates: Mapping[str, float],
    ) -> None:
        types = list(dict.fromkeys(types))
        self.numbers = {type: i for i, type in enumerate(dict.fromkeys([*types, *targets]))}
        simples = dict.fromkeys(simple for type in self.numbers for simple in type)
        self.kinds = {simple: kind for kind, simple in enumerate(simples, EDGE + 1)}
        self.types = [tuple(self.kinds[simple] for simple in type) for type in self.numbers]
        self.rates = [0, *(rates.get(str(simple), 1) if simple.z > 0 else 0 for simple in simples)]

        wound = defaultdict(list)
        for simple, kind in self.kinds.items():
            wound[simple.base, simple.z].append((simple.atom, kind))
        self.closes: list[frozenset[int]] = [frozenset()]
        for right in simples:
            atom, closed = right.atom, []
            for other, kind in wound[right.base, right.z - 1]:
                given, wanted = (other, atom) if right.is_input else (atom, other)
                if given == wanted or wanted in above.get(given, ()):
                    closed.append(kind)
            self.closes.append(frozenset(closed))
        self.masks = [*map(mask_of, self.closes)]

        # For each type, the mask of its outputs, and for each input that of the outputs that fit.
        fitting = [*self.masks]
        for closer, kinds in enumerate(self.closes):
            for kind in kinds:
                fitting[kind] |= 1 << closer
        inputs = {kind for simple, kind in self.kinds.items() if simple.is_input}
        self.supplies = [mask_of(type) & ~mask_of(inputs & {*type}) for type in self.types]
        self.wants = [[fitting[kind] for kind in type if kind in inputs] for type in self.types]

        # For each kind, the kinds that follow one that closes it. Nothing follows a target.
        pairs = {pair for type in self.types for pair in pairwise(type)}
        pairs.update((type[-1], EDGE) for type in self.types[: len(types)] if type)
        self._after_closer: list[set[int]] = [set() for _ in self.closes]
        for closer, following in pairs:
            for kind in self.closes[closer]:
                self._after_closer[kind].add(following)
        self.trie = lru_cache(_CACHED_TRIES)(self._trie)
        self.needs = lru_cache(None)(self._needs)
        self._under = lru_cache(None)(self._closed_under)

    def options(self, length: int, uses: Sequence[tuple[Word, float]]) -> Options:
        """Words with their costs, as the parser reads them."""
        trie = self.trie(tuple(self.numbers[word.type] for word, _ in uses))
        return Options(length, trie, [word for word, _ in uses], [cost for _, cost in uses])

    def _trie(self, types: tuple[int, ...]) -> Trie:
        nodes: dict[tuple[int, int], int] = {}
        ends = []
        closes = inner = under = 0
        for number in types:
            node = earlier = 0
            for kind in self.types[number]:
                node = nodes.setdefault((node, kind), len(nodes) + 1)
                closes |= self.masks[kind]
                inner |= earlier & self.masks[kind]
                earlier |= 1 << kind
            ends.append(node)
            under |= self._under(self.types[number][0]) if node else ANY
        parents, kinds = zip(*nodes, strict=True) if nodes else ((), ())
        return Trie(types, parents, kinds, tuple(ends), closes, inner, under)

    def _needs(self, number: int) -> tuple[int, int]:
        """The kinds of a type that only a later word can close, and its last if that is one."""
        kinds = self.types[number]
        inner = self.trie((number,)).inner
        needs = mask_of(kind for kind in kinds if not self.closes[kind]) & ~inner
        return needs, needs & mask_of(kinds[-1:])

    def _closed_under(self, first: int) -> int:
        """What can be on top of the stack before a word that begins with the kind ``first``.

        That kind closes it, or is itself closed, and then the kind after its closer is in the same
        position. If the closer ends its word, any kind may come next.
        """
        reached = [first]
        for kind in reached:
            if kind == EDGE:
                return ANY
            reached += self._after_closer[kind].difference(reached)
        return reduce(or_, (self.masks[kind] for kind in reached), 1 << EDGE)


def mask_of(kinds: Iterable[int]) -> int:
    """A set of kinds, as the bits of one integer."""
    return sum(1 << kind for kind in set(kinds))
