"""The order of a contraction and its cost, worked out from sizes alone."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cpmsem.errors import LimitError

MAX_ENTRIES = 2**24
MAX_MULTIPLICATIONS = 10**10
MAX_TENSORS = 600

Indices = tuple[str, ...]


class Merge(NamedTuple):
    """One step: the tensors so numbered become one on ``indices``, which takes the next number."""

    tensors: tuple[int, ...]
    indices: Indices
    multiplications: int


@dataclass(frozen=True, repr=False)
class Schedule:
    """How a tangle is contracted. ``doubled`` says whether the bra's half is computed as well.

    ``outputs`` may repeat an index, which puts the result on a diagonal. ``names`` has a name for
    each of ``inputs``.
    """

    names: tuple[str, ...]
    inputs: tuple[Indices, ...]
    outputs: Indices
    sizes: Mapping[str, int]
    merges: tuple[Merge, ...]
    doubled: bool

    @property
    def result_entries(self) -> int:
        return self._entries(self.outputs)

    @cached_property
    def entries(self) -> int:
        """The size of the largest array that it makes."""
        return max(entries for entries, _ in self._arrays())

    @property
    def multiplications(self) -> int:
        return sum(merge.multiplications for merge in self.merges)

    @property
    def fits(self) -> bool:
        """Whether it is within the budget."""
        return self.entries <= MAX_ENTRIES and self.multiplications <= MAX_MULTIPLICATIONS

    def require_fits(self) -> None:
        """Refuse a contraction that is past the budget, by the name of its worst step."""
        if self.fits:
            return
        if self.entries > MAX_ENTRIES:
            tensor = next(tensor for entries, tensor in self._arrays() if entries == self.entries)
            cause = f"{self._described(tensor)} has {_count(self.entries)} entries"
        else:
            work = [merge.multiplications for merge in self.merges]
            step = self._described(len(self.inputs) + work.index(max(work)))
            cause = f"{step} takes {_count(max(work))} of its {_count(sum(work))} products"
        raise LimitError(
            f"the contraction is too large: {cause}. The budget is {MAX_ENTRIES:,} entries in an "
            f"array and {MAX_MULTIPLICATIONS:,} products in all: use smaller spaces, or words of "
            "lower rank."
        )

    def _entries(self, indices: Indices) -> int:
        return math.prod(self.sizes[index] for index in indices)

    def _arrays(self) -> Iterator[tuple[int, int]]:
        """The entries of each array, with the number of the tensor that it holds."""
        shapes = (*self.inputs, *(merge.indices for merge in self.merges[:-1]), self.outputs)
        return ((self._entries(indices), tensor) for tensor, indices in enumerate(shapes))

    def _described(self, tensor: int) -> str:
        """A tensor, by the words that have gone into it."""
        if (step := tensor - len(self.names)) < 0:
            return self.names[tensor]
        names: dict[str, None] = {}
        pending = list(self.merges[step].tensors)
        while pending:
            if (tensor := pending.pop(0)) < len(self.names):
                names[self.names[tensor].removesuffix("†")] = None
            else:
                pending += self.merges[tensor - len(self.names)].tensors
        listed = ", ".join(list(names)[:6]) + (" and more" if len(names) > 6 else "")
        return f"step t{step + 1}, which joins {listed},"

    def __repr__(self) -> str:
        names = [*self.names, *(f"t{step + 1}" for step in range(len(self.merges)))]
        rows = [("step", "shape", "products")]
        for name, merge in zip(names[len(self.names) :], self.merges, strict=True):
            shape = "×".join(str(self.sizes[index]) for index in merge.indices) or "1"
            joined = " · ".join(names[tensor] for tensor in merge.tensors)
            rows.append((f"{name} = {joined}", shape, _count(merge.multiplications)))
        first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
        lines = [f"{a:<{first}}  {b:<{second}}  {c}" for a, b, c in rows]
        form = "doubled" if self.doubled else "as a factor"
        total = f"{_count(self.multiplications)} products, largest array {_count(self.entries)}"
        return "\n".join([*lines, f"{form}: {total}{'' if self.fits else ', past the budget'}"])


def schedule_of(
    tensors: Sequence[tuple[str, Indices]],
    outputs: Indices,
    sizes: Mapping[str, int],
    doubled: bool,
) -> Schedule:
    """Ask opt_einsum for an order in which to contract named tensors, and cost each step."""
    from opt_einsum.paths import auto, greedy

    if len(tensors) > MAX_TENSORS:
        raise LimitError(f"a contraction has at most {MAX_TENSORS} tensors, not {len(tensors)}.")
    # Without its axes of length 1, an array within the budget has fewer than NumPy's most.
    inputs = tuple(tuple(i for i in indices if sizes[i] > 1) for _, indices in tensors)
    outputs = tuple(index for index in outputs if sizes[index] > 1)
    # Numbers, unlike text, are in the same order in every process, and so is the path then.
    numbers = {index: number for number, index in enumerate(sizes)}
    problem = (
        [frozenset(map(numbers.get, each)) for each in inputs],
        frozenset(map(numbers.get, outputs)),
        dict(enumerate(sizes.values())),
    )
    # Taking the smallest result first suits a chain of maps, which the usual search can miss.
    paths = (auto(*problem), greedy(*problem, cost_fn=lambda size, *_: size))
    names = tuple(name for name, _ in tensors)
    schedules = [
        Schedule(names, inputs, outputs, sizes, _merges(path, inputs, outputs, sizes), doubled)
        for path in paths
    ]
    return min(schedules, key=lambda each: (not each.fits, each.multiplications))


def _merges(
    path: Sequence[tuple[int, ...]],
    inputs: Sequence[Indices],
    outputs: Indices,
    sizes: Mapping[str, int],
) -> tuple[Merge, ...]:
    live = [(number, tuple(dict.fromkeys(each))) for number, each in enumerate(inputs)]
    uses = Counter(index for _, each in live for index in each) + Counter(outputs)
    merges: list[Merge] = []
    for positions in path or [(0,)]:
        taken = [live.pop(position) for position in sorted(positions, reverse=True)][::-1]
        involved = [index for _, each in taken for index in each]
        uses.subtract(involved)
        kept = tuple(index for index in dict.fromkeys(involved if live else outputs) if uses[index])
        uses.update(kept)
        live.append((len(inputs) + len(merges), kept))
        work = math.prod(sizes[index] for index in set(involved))
        merges.append(Merge(tuple(number for number, _ in taken), kept, work))
    return tuple(merges)


def _count(number: int) -> str:
    return f"{number:,}" if number < 10**15 else f"about 10^{round(math.log10(number))}"
