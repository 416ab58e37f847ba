"""What the explorer and the playground both do: from two texts and some choices to a card."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from cpmsem.cards import html_of, markup
from cpmsem.cards.sentences import Figure, reading_name, sentence_html
from cpmsem.cards.verdict import entailment_html
from cpmsem.diagrams import COMPOSITIONS, CompositionLike, composition_of
from cpmsem.errors import CpmsemError, UsageError
from cpmsem.model import Entailment, Model, Sentence, load

EXAMPLE = ("no dogs chase cats", "no poodles chase black cats")
# In place of a reading's number, this leaves the choice to the model.
BEST = -1
READINGS_OFFERED = 20

Menu = tuple[tuple[str, int], ...]
_BEST_ONLY: Menu = (("best reading", BEST),)


class Models:
    """One grammar under each composition. Each model is made when it is first asked for.

    ``source`` is a Model, whose own words then serve them all, or else what ``load`` takes, with
    its ``options``. ``compositions`` are offered before the built-in ones.
    """

    def __init__(
        self, source: Any, compositions: Iterable[CompositionLike] = (), **options: Any
    ) -> None:
        self._make: Callable[[CompositionLike], Model]
        if isinstance(source, Model):
            if options:
                raise UsageError(f"a Model is already made, so omit {', '.join(options)}.")
            self.first, self._make = source, source.with_composition
        else:
            self.first = load(source, **options)
            self._make = lambda each: load(source, **{**options, "composition": each})
        own = [self.first.composition, *map(composition_of, compositions)]
        self._compositions = {}
        for each in (*own, *COMPOSITIONS.values()):
            name = each.name
            while self._compositions.get(name, each) != each:
                name += "′"
            self._compositions[name] = each
        self._made = {own[0].name: self.first}

    @property
    def names(self) -> list[str]:
        """The compositions on offer, the model's own first."""
        return list(self._compositions)

    def under(self, name: str) -> Model:
        if name not in self._made:
            self._made[name] = self._make(self._compositions.get(name, name))
        return self._made[name]


@dataclass(frozen=True)
class Outcome:
    """What is on show: a ``result`` and its card, with a menu of readings for each text."""

    result: Entailment | Sentence | CpmsemError | None
    html: str
    menus: tuple[Menu, ...] = (_BEST_ONLY, _BEST_ONLY)


def outcome_of(
    model: Callable[[], Model], texts: Sequence[str], readings: Sequence[int], figure: Figure | None
) -> Outcome:
    """Compare a premise and a hypothesis, or draw the one that is given. No input raises.

    Each line of ``texts`` is a sentence or more, ``readings`` has a number or ``BEST`` for each
    text, and ``figure`` draws a sentence, if the card is to have pictures.
    """
    menus = [_BEST_ONLY, _BEST_ONLY]
    try:
        sources = [_source(text) for text in texts]
        for place, source in enumerate(sources):
            if source:
                offered = model()(source).readings[:READINGS_OFFERED]
                menus[place] += tuple((reading_name(i, each), i) for i, each in enumerate(offered))
                if 0 <= readings[place] < len(offered):
                    sources[place] = offered[readings[place]]
        return Outcome(*_shown(model(), *sources, figure=figure), tuple(menus))
    except CpmsemError as error:
        return Outcome(error, html_of(error), tuple(menus))


def _source(text: str) -> Any:
    lines = [line for line in text.splitlines() if line.strip()]
    return lines if len(lines) > 1 else "".join(lines)


def _shown(
    model: Model, premise: Any, hypothesis: Any, figure: Figure | None
) -> tuple[Entailment | Sentence | None, str]:
    if premise and hypothesis:
        result = model.entails(premise, hypothesis)
        return result, entailment_html(result, figure)
    if not (premise or hypothesis):
        return None, markup.card(markup.line("Type a sentence to see it drawn, or two to compare."))
    sentence, missing = model(premise or hypothesis), "hypothesis" if premise else "premise"
    prompt = markup.line(f"Type a {missing} as well, to get a verdict.")
    return sentence, markup.card(prompt, sentence_html(sentence, figure))
