"""The order of a contraction and its cost, worked out from sizes alone."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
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
    entries: int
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
        return math.prod(self.sizes[index] for index in self.outputs)

    @property
    def entries(self) -> int:
        """The size of the largest array that it makes."""
        return max(self.result_entries, *(merge.entries for merge in self.merges))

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
        too_large = self.entries > MAX_ENTRIES
        costs = [merge.entries if too_large else merge.multiplications for merge in self.merges]
        worst = costs.index(max(costs))
        step = f"step {worst + 1}, {self._described(worst)},"
        if not too_large:
            cause = (
                f"{step} takes {_count(costs[worst])} of {_count(self.multiplications)} products"
            )
        elif costs[worst] > MAX_ENTRIES:
            cause = f"{step} makes {_count(costs[worst])} entries"
        else:
            cause = f"its result has {_count(self.result_entries)} entries"
        raise LimitError(
            f"the contraction is too large: {cause}. The budget is {MAX_ENTRIES:,} entries in an "
            f"array and {MAX_MULTIPLICATIONS:,} products in all: use smaller spaces, or words of "
            "lower rank."
        )

    def _described(self, step: int) -> str:
        """A step, by the words that have gone into it."""
        names: dict[str, None] = {}
        pending = list(self.merges[step].tensors)
        while pending:
            if (tensor := pending.pop(0)) < len(self.names):
                names[self.names[tensor].removesuffix("†")] = None
            else:
                pending += self.merges[tensor - len(self.names)].tensors
        listed = ", ".join(list(names)[:6]) + (" and more" if len(names) > 6 else "")
        return f"which joins {listed}"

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
    from opt_einsum.paths import auto

    if len(tensors) > MAX_TENSORS:
        raise LimitError(f"a contraction has at most {MAX_TENSORS} tensors, not {len(tensors)}.")
    # Without its axes of length 1, an array within the budget has fewer than NumPy's most.
    inputs = tuple(tuple(i for i in indices if sizes[i] > 1) for _, indices in tensors)
    outputs = tuple(index for index in outputs if sizes[index] > 1)
    live = [(number, tuple(dict.fromkeys(each))) for number, each in enumerate(inputs)]
    # Numbers, unlike text, are in the same order in every process, and so is the path then.
    numbers = {index: number for number, index in enumerate(sizes)}
    path = auto(
        [frozenset(map(numbers.get, each)) for each in inputs],
        frozenset(map(numbers.get, outputs)),
        dict(enumerate(sizes.values())),
    )
    uses = Counter(index for _, each in live for index in each) + Counter(outputs)
    merges = []
    for positions in path or [(0,)]:
        taken = [live.pop(position) for position in sorted(positions, reverse=True)][::-1]
        involved = [index for _, each in taken for index in each]
        uses.subtract(involved)
        kept = tuple(index for index in dict.fromkeys(involved if live else outputs) if uses[index])
        uses.update(kept)
        live.append((len(inputs) + len(merges), kept))
        entries, work = (math.prod(sizes[i] for i in set(each)) for each in (kept, involved))
        merges.append(Merge(tuple(number for number, _ in taken), kept, entries, work))
    names = tuple(name for name, _ in tensors)
    return Schedule(names, inputs, outputs, sizes, tuple(merges), doubled)


def _count(number: int) -> str:
    return f"{number:,}" if number < 10**15 else f"about 10^{round(math.log10(number))}"
