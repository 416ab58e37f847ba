"""The choices that make one reading: of an antecedent, of what is elided, or of a scope order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

# An option that costs at most this much more than the best is about as likely.
NEAR = 2
SCOPE, CORRELATE = "scope", "correlate"


class Site(NamedTuple):
    """Where a choice is made. Ellipsis copies words, so one ``word`` may have several turns."""

    sentence: int
    word: int
    kind: str
    turn: int


# The name of the option to take at each site. Elsewhere the cheapest is taken.
Choices = Mapping[Site, Hashable]


class Option(NamedTuple):
    """``cost`` is in the units of a grammar's costs, and ``phrases`` are those that it relates.

    They are a word and what it stands for, if anything, or else a scope order, widest first.
    """

    name: Hashable
    cost: int
    phrases: tuple[str, ...]
    value: Any = None


class Decision(NamedTuple):
    """The ``options`` at a site, cheapest first, and the index of the one that was ``taken``."""

    site: Site
    options: tuple[Option, ...]
    taken: int

    @property
    def option(self) -> Option:
        return self.options[self.taken]

    @property
    def gloss(self) -> str:
        """The option taken, in short: ``he = Tom``, or ``a book > every student``."""
        first, *rest = phrases = self.option.phrases
        if self.site.kind == SCOPE:
            return " > ".join(phrases)
        if self.site.kind == CORRELATE:
            return f"{first} in place of {rest[0]}"
        return f"{first} = {rest[0]}" if rest else f"{first} has no antecedent"

    @property
    def note(self) -> str:
        """The option taken, as a sentence. The spoken order of scope calls for none."""
        first, *rest = (f'"{phrase}"' for phrase in self.option.phrases)
        if self.site.kind == SCOPE:
            return f"{first} takes scope over {', then '.join(rest)}." if self.taken else ""
        if self.site.kind == CORRELATE:
            return f"{first} is taken to stand in place of {rest[0]}."
        return f"{first} is taken to mean {rest[0]}." if rest else f"{first} has no antecedent."

    @property
    def regret(self) -> int:
        """How much more the option taken costs than the best."""
        return self.option.cost - self.options[0].cost

    @property
    def near(self) -> tuple[Option, ...]:
        """The options after the best that are about as likely."""
        return tuple(o for o in self.options[1:] if o.cost <= self.options[0].cost + NEAR)


class Chooser:
    """Takes the given ``choices``, and keeps a record of all that could have gone otherwise."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.decisions: list[Decision] = []
        self._turns: Counter[tuple[int, int, str]] = Counter()

    def choose(self, place: tuple[int, int], kind: str, options: Sequence[Option]) -> Any:
        """The value of one of ``options``. ``place`` is a sentence's number and a word in it."""
        site = Site(*place, kind, self._turns[*place, kind])
        self._turns[*place, kind] += 1
        ranked = sorted(options, key=lambda option: option.cost)
        names = [option.name for option in ranked]
        wanted = self.choices.get(site, names[0])
        taken = names.index(wanted) if wanted in names else 0
        if len(ranked) > 1:
            self.decisions.append(
                Decision(site, tuple(o._replace(value=None) for o in ranked), taken)
            )
        return ranked[taken].value
