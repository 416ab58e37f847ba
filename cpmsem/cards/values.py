"""The HTML by which each kind of value shows itself."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, singledispatch

from cpmsem.cards import markup
from cpmsem.cards.lexicon import lexicon_html
from cpmsem.cards.markup import card, grade, line, note, table, text
from cpmsem.cards.operator import operator_html
from cpmsem.diagrams import Network
from cpmsem.display import Picture, parse_picture
from cpmsem.errors import CpmsemError, ParseError
from cpmsem.grammar import Grammar, Parse
from cpmsem.model import Entailment, Model, Sentence
from cpmsem.model.sentence import Readings
from cpmsem.operators import Operator
from cpmsem.semantics.explanation import Explanation
from cpmsem.tensor import Program

_READINGS_SHOWN = 4
_VERDICTS = {"entailment": markup.GREEN, "contradiction": markup.RED, "neutral": markup.GREY}
_GRADINGS = {
    "strength": "strength",
    "k_max": "k<sub>max</sub>",
    "k_ba": "k<sub>BA</sub>",
    "k_e": "k<sub>E</sub>",
}


@singledispatch
def html_of(value: object) -> str:
    """A value's card."""
    return card(markup.listing(repr(value)))


html_of.register(Operator, operator_html)
html_of.register(Grammar, lexicon_html)
html_of.register(Model, lexicon_html)


def _drawn(picture: Callable[[], Picture], description: str) -> str:
    # A view that is refused, such as a large doubled picture, must not cost the rest of the card.
    try:
        return line(markup.image(picture().svg(), description))
    except CpmsemError as error:
        return line(text(description)) + note(f"Not drawn: {error}")


def _diagram(sentence: Sentence, view: str = "parse") -> str:
    return _drawn(partial(sentence.picture, view), str(sentence.parse or sentence.text))


def _unknown(words: tuple[str, ...]) -> str:
    return note(f"Unknown words, each a concept of its own: {', '.join(words)}") if words else ""


@html_of.register(Sentence)
def sentence_html(sentence: Sentence, view: str = "parse") -> str:
    return card(_diagram(sentence, view), _unknown(sentence.unknown))


@html_of.register
def _picture(picture: Picture) -> str:
    return card(markup.image(picture.svg(), picture.title))


@html_of.register
def _parse(parse: Parse) -> str:
    return card(_drawn(partial(parse_picture, parse), str(parse)))


@html_of.register
def _readings(readings: Readings) -> str:
    shown = [note(f"readings[{i}]") + _diagram(s) for i, s in enumerate(readings[:_READINGS_SHOWN])]
    more = readings.total - len(shown)
    title = "1 reading" if readings.total == 1 else f"{readings.total:,} readings, best first"
    return card(line(f"<b>{title}</b>"), *shown, note(f"… and {more:,} more") if more else "")


@html_of.register
def _network(network: Network) -> str:
    return card(line(f"<b>Network</b> of {len(network.nodes)} boxes"), markup.listing(network))


@html_of.register
def _program(program: Program) -> str:
    title = f"<b>Program</b> under {text(program.composition.name)}"
    return card(line(title), markup.listing(program.listing()))


@html_of.register
def _error(error: CpmsemError) -> str:
    parts = [line(f"{markup.badge(type(error).__name__, markup.RED)} {text(error)}")]
    if isinstance(error, ParseError) and isinstance(error.partial, Parse):
        picture = _drawn(partial(parse_picture, error.partial), str(error.partial))
        parts += [note("How far it got:"), picture]
    return card(*parts, colour=markup.RED)


@html_of.register
def _explanation(explanation: Explanation) -> str:
    return card(_word_by_word(explanation))


def _word_by_word(explanation: Explanation) -> str:
    rows = [
        [
            text(part.premise),
            markup.badge(part.sign, markup.GREEN if part.holds else markup.RED),
            text(part.hypothesis),
            part.polarity,
            grade(part.strength),
        ]
        for part in explanation.parts
    ]
    header = ["premise", "", "hypothesis", "polarity", "strength"]
    return (table(header, rows) if rows else "") + "".join(map(note, explanation.notes))


@html_of.register(Entailment)
def entailment_html(result: Entailment, view: str = "parse") -> str:
    colour = _VERDICTS[result.label]
    premise, hypothesis = text(result.premise.text), text(result.hypothesis.text)
    claim = f"<i>{premise}</i> &nbsp;{'⊑' if result.holds else '⋢'}&nbsp; <i>{hypothesis}</i>"
    gradings = [f"{name} <b>{grade(getattr(result, key))}</b>" for key, name in _GRADINGS.items()]
    senses = ", ".join(f"{word} = {sense}" for word, sense in result.senses.items())
    # The two diagrams stand side by side where there is room.
    beside = (
        '<div style="display:inline-block;vertical-align:top;margin-right:28px;max-width:100%">'
    )
    return card(
        line(f"{markup.badge(result.label, colour)} &nbsp;{claim}"),
        line(
            " &emsp;".join(
                [*gradings, f"<small>{text(result.premise.model.composition.name)}</small>"]
            )
        ),
        *(
            f"{beside}{note(role)}{_diagram(getattr(result, role), view)}</div>"
            for role in ("premise", "hypothesis")
        ),
        _word_by_word(result.explain()),
        note(f"Senses: {senses}") if senses else "",
        _unknown(result.unknown),
        colour=colour,
    )
