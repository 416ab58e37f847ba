"""The explorer's controls, and what happens when one changes."""

from __future__ import annotations

from functools import partial
from typing import Any

from IPython.display import DisplayHandle, display
from ipywidgets import HTML, Dropdown, HBox, Label, Text, Textarea, ToggleButtons, VBox

from cpmsem.cards import markup
from cpmsem.cards.sentences import figure_of
from cpmsem.display import VIEWS
from cpmsem.errors import CpmsemError
from cpmsem.model import Entailment, Sentence
from cpmsem.notebook.exploration import BEST, Models, exhibit_of, menu_of

_LABELS = {"description_width": "7.5em"}
_WIDE = {"flex": "1 1 60%", "width": "auto"}


class Explorer(VBox):
    """Premises, a hypothesis and their comparison.

    The controls are ``premise``, ``hypothesis``, ``readings`` (one for each), ``composition`` and
    ``view``. ``result`` is what is on show: an Entailment, one Sentence, an error, or None.
    """

    def __init__(self, models: Models, premise: str, hypothesis: str) -> None:
        self._models = models
        self._updating = False
        self._outputs: list[DisplayHandle] = []
        self.result: Entailment | Sentence | CpmsemError | None = None
        rows = max(2, premise.count("\n") + 1)
        self.premise = Textarea(
            premise, description="Premises", rows=rows, style=_LABELS, layout=_WIDE
        )
        self.hypothesis = Text(hypothesis, description="Hypothesis", style=_LABELS, layout=_WIDE)
        self.readings = tuple(
            Dropdown(options=[("", BEST)], layout={"width": "30%"}) for _ in range(2)
        )
        self.composition = Dropdown(options=models.names, description="Composition", style=_LABELS)
        self.view = ToggleButtons(options=VIEWS, style={"button_width": "6em"})
        self.status = Label()
        self.card = HTML(layout={"margin": "8px 0 0 0"})
        # JupyterLab's class for cell outputs, so that tables look as they do there.
        self.card.add_class("jp-RenderedHTMLCommon")
        self._texts = (self.premise, self.hypothesis)
        switches = HBox([self.composition, self.view, self.status], layout={"flex_flow": "wrap"})
        self._controls = VBox([*map(HBox, zip(self._texts, self.readings, strict=True)), switches])
        super().__init__([self._controls, self.card])
        for control in (*self._texts, *self.readings, self.composition, self.view):
            control.observe(self._changed, "value")
        self._changed({"owner": None})

    def _changed(self, change: dict[str, Any]) -> None:
        # Refilling a menu of readings changes its value, which must not start another update.
        if self._updating:
            return
        self._updating, self.status.value = True, "Working…"
        try:
            self._update(change["owner"])
        except Exception as error:
            # Jupyter only logs what a control raises, and the old card would pass for the answer.
            self._show(None, markup.card(markup.warning(f"{type(error).__name__}: {error}")))
            raise
        finally:
            self._updating, self.status.value = False, ""

    def _update(self, changed: object) -> None:
        pairs = zip(self._texts, self.readings, strict=True)
        chosen = [BEST if text is changed else menu.value for text, menu in pairs]
        model = partial(self._models.under, self.composition.value)
        texts = [text.value for text in self._texts]
        self._show(*exhibit_of(model, texts, chosen, figure_of(self.view.value)))
        for menu, text, number in zip(self.readings, texts, chosen, strict=True):
            menu.options = options = menu_of(model, text)
            menu.value = number if number < len(options) - 1 else BEST

    def _show(self, result: Entailment | Sentence | CpmsemError | None, html: str) -> None:
        self.result, self.card.value = result, html
        for output in self._outputs:
            output.update(self._card_bundle(), raw=True)

    def _card_bundle(self) -> dict[str, str]:
        return {"text/html": self.card.value, "text/plain": repr(self.result)}

    def _ipython_display_(self) -> None:
        # A widget dies with its kernel, but plain output is saved with the notebook. So the card
        # is an output of its own, which is rewritten at each change.
        display({**self._controls._repr_mimebundle_(), "text/plain": repr(self)}, raw=True)
        self._outputs.append(display(self._card_bundle(), raw=True, display_id=True))

    def __repr__(self) -> str:
        return f"<Explorer: {self.premise.value!r}, {self.hypothesis.value!r}>"
