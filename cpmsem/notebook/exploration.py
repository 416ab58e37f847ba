"""What the explorer and the playground both do: from two texts and some choices to a card."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from cpmsem.cards import html_of, markup
from cpmsem.cards.sentences import Figure, reading_name, sentence_html
from cpmsem.cards.verdict import entailment_html
from cpmsem.diagrams import COMPOSITIONS, Composition, CompositionLike, composition_of
from cpmsem.errors import CpmsemError, UsageError
from cpmsem.model import Entailment, Model, Sentence, load

EXAMPLE = ("no dogs chase cats", "no poodles chase black cats")
# In place of a reading's number, this leaves the choice to the model.
BEST = -1
READINGS_OFFERED = 20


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
        self._compositions: dict[str, Composition] = {}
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


class Exhibit(NamedTuple):
    """What is on show, and its card."""

    result: Entailment | Sentence | CpmsemError | None
    html: str


def exhibit_of(
    model: Callable[[], Model], texts: Sequence[str], readings: Sequence[int], figure: Figure | None
) -> Exhibit:
    """Compare a premise and a hypothesis, or draw the one that is given. No input raises.

    Each line of ``texts`` is a sentence or more, ``readings`` has a number or ``BEST`` for each
    text, and ``figure`` draws a sentence, if the card is to have pictures.
    """
    try:
        premise, hypothesis = map(partial(_chosen, model()), texts, readings)
        return _compared(model(), premise, hypothesis, figure)
    except CpmsemError as error:
        return Exhibit(error, html_of(error))


def menu_of(model: Callable[[], Model], text: str) -> list[tuple[str, int]]:
    """The wording and number of each reading on offer. This can take longer than a verdict."""
    try:
        offered = model()(_source(text)).readings[:READINGS_OFFERED] if text.strip() else []
        names = [(reading_name(i, reading), i) for i, reading in enumerate(offered)]
    except CpmsemError:
        # The card reports it.
        names = []
    return [("best reading", BEST), *names]


def _chosen(model: Model, text: str, number: int) -> Any:
    """The reading of that number if there is one, and else the text, for the model to read."""
    source = _source(text)
    is_offered = source and 0 <= number < READINGS_OFFERED
    return next(iter(model(source).readings[number : number + 1] if is_offered else ()), source)


def _source(text: str) -> Any:
    lines = [line for line in text.splitlines() if line.strip()]
    return lines if len(lines) > 1 else "".join(lines)


def _compared(model: Model, premise: Any, hypothesis: Any, figure: Figure | None) -> Exhibit:
    if premise and hypothesis:
        result = model.entails(premise, hypothesis)
        return Exhibit(result, entailment_html(result, figure))
    if not (premise or hypothesis):
        prompt = markup.line("Type a sentence to see it drawn, or two to compare.")
        return Exhibit(None, markup.card(prompt))
    sentence, missing = model(premise or hypothesis), "hypothesis" if premise else "premise"
    prompt = markup.line(f"Type a {missing} as well, to get a verdict.")
    return Exhibit(sentence, markup.card(prompt, sentence_html(sentence, figure)))
