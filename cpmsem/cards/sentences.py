"""Sentences, their readings and their errors as cards, each round a picture."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from cpmsem.cards import markup
from cpmsem.cards.markup import card, line, note, text
from cpmsem.cards.spelling import unknown_notice
from cpmsem.display import Picture, parse_picture
from cpmsem.errors import CpmsemError, ParseError
from cpmsem.grammar import Parse
from cpmsem.model import Sentence
from cpmsem.model.readings import Readings

# The HTML of a sentence's picture. The page puts its downloads and its steps in by this.
Figure = Callable[[Sentence], str]

_READINGS_SHOWN, _READINGS_COUNTED = 4, 50


def picture_html(picture: Picture) -> str:
    return markup.image(picture.svg(), picture.title)


def drawn(html: Callable[[], str], description: str) -> str:
    """A view that is refused, such as a large doubled picture, must not cost the rest of a card."""
    try:
        return html()
    except CpmsemError as error:
        return line(text(description)) + note(f"Not drawn: {error}")


def diagram(sentence: Sentence, view: str = "parse", **marks: bool) -> str:
    return drawn(lambda: picture_html(sentence.picture(view, **marks)), sentence.text)


def figure_of(view: str) -> Figure:
    return partial(diagram, view=view)


def sentence_html(sentence: Sentence, figure: Figure | None = diagram) -> str:
    return card(markup.warning(unknown_notice([sentence])), figure(sentence) if figure else "")


def parse_html(parse: Parse) -> str:
    return drawn(lambda: picture_html(parse_picture(parse)), str(parse))


def reading_name(number: int, reading: Sentence) -> str:
    """How a reading is listed, in a card or in a menu."""
    return f"{number}: {reading.gloss or 'the only reading'}"


def readings_html(readings: Readings) -> str:
    # Counting them all means making them all.
    counted = readings[: _READINGS_COUNTED + 1]
    over = "over " if counted[_READINGS_COUNTED:] else ""
    total = min(len(counted), _READINGS_COUNTED)
    shown = [
        markup.section(line(text(reading_name(number, reading))) + diagram(reading, gloss=False))
        for number, reading in enumerate(counted[:_READINGS_SHOWN])
    ]
    title = "1 reading" if total == 1 else f"{over}{total} readings, best first".capitalize()
    more = note(f"… and {over}{total - len(shown)} more") if total > len(shown) else ""
    return card(line(f"<b>{title}</b>"), *shown, more)


def error_html(error: CpmsemError) -> str:
    parts = [line(f"{markup.badge(type(error).__name__, markup.RED)} {text(error)}")]
    if isinstance(error, ParseError) and isinstance(error.partial, Parse):
        parts += [note("How far it got:"), parse_html(error.partial)]
    return card(*parts, colour=markup.RED)
