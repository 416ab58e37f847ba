"""The one table of boxes, which drawing, running and polarity all read."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from cpmsem import operators
from cpmsem.operators import Operator
from cpmsem.operators.numerics import Array

Polarity = Literal["monotone", "antitone", "neither"]
UP: Polarity = "monotone"
DOWN: Polarity = "antitone"
NEITHER: Polarity = "neither"
# How a wiring's labels spell the polarity of an opaque word's argument.
DIRECTIONS: dict[str, Polarity] = {"up": UP, "down": DOWN, "neither": NEITHER}
# For each label of the box "count" with the number n: k if at least n + k things are claimed, and
# k if n + k are denied. A "cardinal" may count a group, and a "value" only names.
COUNTS: dict[str, tuple[int | None, int | None]] = {
    "at least": (0, None),
    "more than": (1, None),
    "at most": (None, 1),
    "fewer than": (None, 0),
    "exactly": (0, 1),
    "cardinal": (0, None),
    "value": (None, None),
}
# For each label of the box "degree": the order that it states, and whether it states it backwards.
DEGREES = {
    "more": ("more", False),
    "less": ("more", True),
    "as": ("as", False),
    "at most as": ("as", True),
    "most": ("more", False),
    "least": ("more", True),
}


@dataclass(frozen=True)
class Box:
    """A kind of node in a network.

    ``polarity`` has one item for each input. ``linear`` lists the inputs in which the box is a
    completely positive map; every other input must be a closed state. ``function`` is None for an
    abstract box, which a composition first rewrites. ``kraus`` gives the map on the first input
    that the second one defines. ``labels`` is the least and the most labels that it takes.
    """

    name: str
    glyph: str
    polarity: tuple[Polarity, ...] = ()
    function: Callable[..., Operator] | None = None
    linear: tuple[int, ...] = ()
    kraus: Callable[[Operator], Array] | None = None
    labels: tuple[int, int] = (0, 0)

    @property
    def arity(self) -> int:
        return len(self.polarity)


_TABLE = (
    # States and wiring. A word has one wire or several, and a spider has any number.
    Box("word", "", labels=(0, 1)),
    Box("unit", "○", labels=(0, 1)),
    Box("spider", "●", (UP, UP), operators.mult, linear=(0, 1)),
    Box("counit", "●", (UP,), linear=(0,)),
    Box("discard", "⏚", (UP,), linear=(0,)),
    # Products of a state and an effect, and negation.
    Box("mult", "●", (UP, UP), operators.mult, linear=(0, 1)),
    Box("bmult", "B", (UP, NEITHER), operators.bmult, (0,), operators.bmult_kraus),
    Box("kmult", "K", (UP, NEITHER), operators.kmult, (0,), operators.kmult_kraus),
    Box("meet", "∧", (UP, UP), operators.meet),
    Box("average", "½", (UP, UP), operators.average),
    Box("not", "¬", (DOWN,), operators.negate, labels=(0, 1)),
    # Abstract boxes.
    Box("product", "∗", (UP, UP), labels=(0, 2)),
    Box("and", "and", (UP, UP)),
    Box("or", "or", (UP, UP)),
    Box("list", ",", (UP, UP)),
    Box("some", "∃", (UP,)),
    Box("all", "∀", (DOWN,), labels=(0, 1)),
    Box("no", "∄", (DOWN,), labels=(0, 1)),
    Box("any", "any", (NEITHER,)),
    Box("the", "the", (UP,)),
    Box("name", "name", (UP,)),
    Box("number", "#", labels=(1, 1)),
    Box("digits", "#", (NEITHER, NEITHER)),
    Box("count", "#", (NEITHER, NEITHER), labels=(1, 1)),
    Box("quantifier", "Q", (NEITHER,), labels=(3, 5)),
    Box("each", "each", (UP,)),
    Box("only", "only", (NEITHER,), labels=(0, 1)),
    Box("except", "except", (NEITHER, NEITHER)),
    Box("degree", "deg", (NEITHER,), labels=(1, 1)),
    Box("than", "than", (NEITHER, NEITHER)),
    Box("opaque", "◇", (NEITHER,), labels=(2, 2)),
    Box("tense", "tense", (UP,), labels=(1, 1)),
    Box("aspect", "aspect", (UP,), labels=(1, 1)),
    Box("passive", "passive", (UP,), labels=(1, 1)),
    Box("be", "=", (UP,)),
    # Discourse. In a tree, a text has one input for each of its sentences.
    Box("text", ";", (UP, UP)),
    Box("antecedent", "↓", (UP,), labels=(1, 2)),
    Box("anaphor", "↑", (UP,), labels=(1, 2)),
    Box("pronoun", "pro", (UP,), labels=(0, 5)),
    Box("ellipsis", "…", (UP,), labels=(0, 3)),
    Box("iff", "↔", (NEITHER, NEITHER)),
    Box("wide", "wide", (UP,), labels=(0, 1)),
)
BOXES = {box.name: box for box in _TABLE}
