"""What runs in the browser: from the fields of the page's form to the HTML of its results."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from cpmsem.cards import html_of, markup
from cpmsem.cards.sentences import drawn, picture_html
from cpmsem.cards.verdict import figures_html
from cpmsem.display import Picture
from cpmsem.errors import CpmsemError
from cpmsem.logic.prover.question import NONEMPTY, ONE_SCENE
from cpmsem.model import Entailment, Model, Sentence
from cpmsem.notebook.course import Sheet
from cpmsem.notebook.exploration import BEST, Exhibit, Models, exhibit_of, menu_of
from cpmsem.playground.contents import Contents, answer_field, feedback_id
from cpmsem.progress import QUIET

State = Mapping[str, str]

REWRITES = "rewrites"
ASSUMPTIONS = (NONEMPTY, ONE_SCENE)
# The build puts this beside the module, in the browser's copy of the library.
CONTENTS = Path(__file__).with_name("contents.json")
_TEXTS = ("premise", "hypothesis")


class _Choice(NamedTuple):
    """The fields that choose a model."""

    source: str
    assume: tuple[str, ...]
    composition: str


class Page:
    """Replies to states of the form. A reply has ``html`` by element id, and a ``status`` line."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._models = lru_cache(4)(self._new_models)
        self._exhibit = lru_cache(2)(self._new_exhibit)
        self._sheet = cache(lambda number: Sheet(contents.sheets[number]))
        self._feedback = lru_cache(256)(lambda i, name, answer: self._sheet(i).check(name, answer))

    def reply(self, state: State) -> dict[str, Any]:
        """The state may come from anyone's link, so no field is trusted to be there or be right."""
        if state.get("screen") == "exercises":
            return self._marks(state)
        assume = tuple(name for name in ASSUMPTIONS if name in state)
        choice = _Choice(state.get("source", ""), assume, state.get("composition", ""))
        return self._menus(state, choice) if "menus" in state else self._verdict(state, choice)

    def _menus(self, state: State, choice: _Choice) -> dict[str, Any]:
        """The readings, which the page asks for once the visitor pauses."""
        html = {}
        for name in _TEXTS:
            menu = menu_of(partial(self._model, choice), state.get(name, ""))
            html[f"{name}_reading"] = options_html(menu, _reading(state, name))
        return {"html": html}

    def _verdict(self, state: State, choice: _Choice) -> dict[str, Any]:
        chosen = tuple(_reading(state, name) for name in _TEXTS)
        exhibit = self._exhibit(choice, tuple(state.get(name, "") for name in _TEXTS), chosen)
        figure = _Figure(state.get("view", "parse"), _integer(state.get("step"), 0))
        html = {"card": exhibit.html, "figures": figures_html(exhibit.result, figure)}
        if state.get("screen") == "grammar":
            try:
                html["lexicon"] = _lexicon_html(self._model(choice))
            except CpmsemError as error:
                html["lexicon"] = html_of(error)
        return {"html": html, "status": _status(exhibit.result), "steps": figure.steps}

    def _new_exhibit(self, choice: _Choice, texts: Sequence[str], chosen: Sequence[int]) -> Exhibit:
        # The pictures stand apart, under their own switches.
        return exhibit_of(partial(self._model, choice), texts, chosen, figure=None)

    def _model(self, choice: _Choice) -> Model:
        models = self._models(choice.source, choice.assume)
        return models.under(choice.composition or models.names[0])

    def _new_models(self, text: str, assume: tuple[str, ...]) -> Models:
        unchanged = {each.source: name for name, each in self._contents.bundled.items()}
        # A line's end tells a grammar's text from its name.
        return Models(unchanged.get(text, f"{text}\n"), assume=assume)

    def _marks(self, state: State) -> dict[str, Any]:
        html, marks = {}, []
        for number in range(len(self._contents.sheets)):
            for place, name in enumerate(self._sheet(number)):
                answer = state.get(answer_field(number, name), "").strip()
                marks.append(self._feedback(number, name, answer) if answer else None)
                html[feedback_id(number, place)] = html_of(marks[-1]) if answer else ""
        return {"html": html, "status": f"{sum(map(bool, marks))} of {len(marks)} are correct."}


class _Figure:
    """Draws a sentence in one view, or at one step of its rewrites, above its downloads."""

    def __init__(self, view: str, step: int) -> None:
        self.view = view
        self.step = max(step, 0)
        self.steps = 0

    def __call__(self, sentence: Sentence) -> str:
        return drawn(partial(self._html, sentence), sentence.text)

    def _html(self, sentence: Sentence) -> str:
        if self.view != REWRITES:
            return _with_downloads(sentence.picture(self.view), self.view)
        steps = _rewrites(sentence)
        self.steps = max(self.steps, len(steps))
        rule, picture = steps[step := min(self.step, len(steps) - 1)]
        caption = markup.line(f"<b>Step {step + 1} of {len(steps)}.</b> {markup.text(rule)}")
        return caption + _with_downloads(picture, f"step-{step + 1}")


_rewrites = lru_cache(2)(Sentence.rewrites)


def _with_downloads(picture: Picture, name: str) -> str:
    files = [
        ("SVG", "svg", "image/svg+xml", picture.svg),
        ("TikZ", "tikz", "text/x-tex", picture.tikz),
    ]
    links = (
        drawn(partial(_download, label, f"{name}.{suffix}", mime_type, source), "")
        for label, suffix, mime_type, source in files
    )
    return f'{picture_html(picture)}<div class="downloads">{"".join(links)}</div>'


def _download(label: str, name: str, mime_type: str, source: Callable[[], str]) -> str:
    return (
        f'<a download="{name}" href="{markup.data_url(source(), mime_type)}">Download {label}</a>'
    )


def _lexicon_html(model: Model) -> str:
    """The file's own tests, with any that fail in the open, and its lexicon."""
    lexicon = markup.folded("The lexicon", html_of(model))
    if not model.judgements:
        return lexicon
    findings = model.check()
    *lines, tally = repr(findings).splitlines()
    failures = (markup.warning(str(finding)) for finding in findings if not finding.passed)
    return "".join([*failures, markup.folded(tally, markup.listing("\n".join(lines))), lexicon])


def _status(result: object) -> str:
    if isinstance(result, Entailment):
        return f"Verdict: {result.label}."
    return "The input was refused." if isinstance(result, CpmsemError) else "Ready."


def _reading(state: State, text: str) -> int:
    return _integer(state.get(f"{text}_reading"), BEST)


def _integer(given: str | None, default: int) -> int:
    try:
        return int(given or "")
    except ValueError:
        return default


def options_html(options: Iterable[tuple[str, object]], chosen: object = None) -> str:
    """The inside of a ``select``, from each option's wording and value."""
    return "".join(
        f'<option value="{escape(str(value))}"{" selected" if value == chosen else ""}>'
        f"{escape(wording)}</option>"
        for wording, value in options
    )


@cache
def _contents() -> Contents:
    return Contents.from_json(CONTENTS.read_text("utf-8"))


@cache
def _page() -> Page:
    return Page(_contents())


def reply_json(state: str) -> str:
    """The worker's way in, once it has called ``warm_up``."""
    return json.dumps(_page().reply(json.loads(state)))


def warm_up() -> None:
    """Load all that a verdict and a counter-model need, so that no later reply waits for it."""
    QUIET.set(True)
    pair = {"premise": "a dog sees a cat", "hypothesis": "every animal sees a black cat"}
    state = {**_contents().bundled["english"]._asdict(), **pair}
    _page().reply(state)
    _page().reply({**state, "menus": "on"})
