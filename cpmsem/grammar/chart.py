"""A text's readings. The best is sought among the likely uses of its words, and then among more."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, takewhile
from math import inf

from cpmsem.grammar.agreement import Clash, with_agreement
from cpmsem.grammar.forest import Forest
from cpmsem.grammar.lattice import COST_UNIT, Contractions
from cpmsem.grammar.parse import Parse
from cpmsem.grammar.supertagger import Supertags

# The surprise that a use may have at each try. A text with a novel word starts at the second.
BEAMS = (26, 44, inf)
# Time grows with the cube of the length, so a longer text than this is first tried more narrowly.
_LONG, _NARROW = 30, 14


class Chart:
    """The readings of one text. ``best`` is None if it has none.

    ``best`` and :meth:`near` are quick, since they come from within a beam. The rest looks at every
    use of every word.
    """

    def __init__(
        self, supertags: Supertags, contractions: Contractions, agreement: Sequence[Clash]
    ) -> None:
        self.supertags = supertags
        self._contractions, self._agreement = contractions, agreement
        novel = any(span.uses.novel for span in supertags.spans)
        beams = (_NARROW, *BEAMS) if supertags.length > _LONG else BEAMS
        for self.beam in beams[novel:]:
            self._forest = Forest(supertags.lattice(self.beam), contractions)
            self.best = next(self._agreeing(self._forest), None)
            # A phrase may be all that is left because the narrowest beam dropped a verb.
            if self.best and (self.best.target == supertags.goal or self.beam > BEAMS[0]):
                break

    def _agreeing(self, forest: Forest, target: str | None = None) -> Iterator[Parse]:
        return with_agreement(forest.readings(target), self._agreement)

    @cached_property
    def _whole(self) -> Forest:
        if self.supertags.is_whole(self.beam):
            return self._forest
        return Forest(self.supertags.lattice(), self._contractions)

    @cached_property
    def costs(self) -> dict[str, int]:
        """The cost of the best reading for each target that has one."""
        return {target: next(self.readings(target)).cost for target in self._whole.targets}

    def readings(self, target: str | None = None) -> Iterator[Parse]:
        """All the reductions, to one target or to any, best first."""
        best = self.best
        if best is None or target not in (None, best.target):
            yield from self._agreeing(self._whole, target)
            return
        yield best
        for parse in self._agreeing(self._whole, target):
            if (
                parse.shape != best.shape
                or parse.words != best.words
                or parse.target != best.target
            ):
                yield _no_cheaper(parse, best)

    def near(self, gap: float, most: int = 8) -> list[Parse]:
        """The best reading, and up to ``most`` in all that cost at most ``gap`` more."""
        limit = self.best.cost + gap * COST_UNIT if self.best else 0
        close = with_agreement(self._forest.readings(limit=limit), self._agreement)
        return [*islice(takewhile(lambda parse: parse.cost <= limit, close), most)]

    def count(self) -> int:
        """How many reductions there are, without listing them."""
        return self._whole.count()


def _no_cheaper(parse: Parse, best: Parse) -> Parse:
    """What the beam dropped is less likely than its cost says, so it never beats the best."""
    return parse if parse.cost >= best.cost else replace(parse, cost=best.cost)
