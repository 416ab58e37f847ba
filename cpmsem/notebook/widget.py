"""The explorer's controls, and what happens when one changes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ipywidgets import HTML, Dropdown, HBox, Text, ToggleButtons, VBox

from cpmsem.cards import markup
from cpmsem.cards.values import entailment_html, html_of, sentence_html
from cpmsem.display import VIEWS
from cpmsem.errors import CpmsemError
from cpmsem.model import Entailment, Model, Sentence

_READINGS_OFFERED = 20
_LABELS = {"description_width": "7.5em"}
_BEST = ("best reading", -1)


class Explorer(VBox):
    """Two sentences and their comparison.

    The controls are ``premise``, ``hypothesis``, ``readings`` (one for each), ``composition`` and
    ``view``. ``result`` is what is on show: an Entailment, one Sentence, an error, or None.
    """

    def __init__(
        self,
        model_under: Callable[[str], Model],
        compositions: Sequence[str],
        premise: str,
        hypothesis: str,
    ) -> None:
        self._model_under = model_under
        self._updating = False
        self.result: Entailment | Sentence | CpmsemError | None = None
        self.premise, self.hypothesis = (
            Text(text, description=name, style=_LABELS, layout={"flex": "1 1 60%", "width": "auto"})
            for name, text in (("Premise", premise), ("Hypothesis", hypothesis))
        )
        self.readings = tuple(Dropdown(options=[_BEST], layout={"width": "30%"}) for _ in range(2))
        self.composition = Dropdown(options=compositions, description="Composition", style=_LABELS)
        self.view = ToggleButtons(options=VIEWS, style={"button_width": "6em"})
        self.card = HTML(layout={"margin": "8px 0 0 0"})
        # JupyterLab's class for cell outputs, so that tables look as they do there.
        self.card.add_class("jp-RenderedHTMLCommon")
        texts = (self.premise, self.hypothesis)
        rows = [HBox(pair) for pair in zip(texts, self.readings, strict=True)]
        switches = HBox([self.composition, self.view], layout={"flex_flow": "row wrap"})
        super().__init__([*rows, switches, self.card])
        for control in (*texts, *self.readings, self.composition, self.view):
            control.observe(self._changed, "value")
        self._changed({"owner": None})

    def _changed(self, change: dict[str, Any]) -> None:
        # Refilling a menu of readings changes its value, which must not start another update.
        if self._updating:
            return
        self._updating = True
        try:
            for text, menu in zip((self.premise, self.hypothesis), self.readings, strict=True):
                if change["owner"] is text:
                    menu.options, menu.value = [_BEST], _BEST[1]
            self.result = self._compute()
            self.card.value = self._html(self.result)
        except CpmsemError as error:
            self.result, self.card.value = error, html_of(error)
        finally:
            self._updating = False

    def _compute(self) -> Entailment | Sentence | None:
        model = self._model_under(self.composition.value)
        typed = [
            (text.value, menu)
            for text, menu in zip((self.premise, self.hypothesis), self.readings, strict=True)
            if text.value.strip()
        ]
        chosen = [_reading(model(text), menu) for text, menu in typed]
        if len(typed) < 2:
            return (chosen[0] or model(typed[0][0])) if typed else None
        best = model.pair(*(text for text, _ in typed))
        return model.entails(chosen[0] or best[0], chosen[1] or best[1])

    def _html(self, result: Entailment | Sentence | None) -> str:
        if isinstance(result, Entailment):
            return entailment_html(result, self.view.value)
        if isinstance(result, Sentence):
            return sentence_html(result, self.view.value)
        return markup.card(markup.note("Type a sentence to see its diagram, or two to compare."))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # Where no kernel runs, as on a web page, the card stands in for the widget.
        return {**super()._repr_mimebundle_(**options), "text/html": self.card.value}

    def __repr__(self) -> str:
        return f"<Explorer: {self.premise.value!r}, {self.hypothesis.value!r}>"


def _reading(sentence: Sentence, menu: Dropdown) -> Sentence | None:
    """Offer the sentence's readings, and return the one that is chosen, if any is."""
    readings = sentence.readings[:_READINGS_OFFERED]
    options = (_BEST, *((f"{i}: {each.parse or each.text}", i) for i, each in enumerate(readings)))
    if tuple(menu.options) != options:
        menu.options, menu.value = options, _BEST[1]
    return None if menu.value < 0 else readings[menu.value]
