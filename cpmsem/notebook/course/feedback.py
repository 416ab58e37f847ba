"""The mark that an answer gets."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from cpmsem.cards import html_of, markup
from cpmsem.errors import CpmsemError
from cpmsem.notebook.course.answers import Hint, Unanswered
from cpmsem.rich import Displayable

# Takes an answer, and either returns a closing remark or raises a Hint.
Marker = Callable[[Any], str]

_COLOURS = {"correct": markup.GREEN, "not yet": markup.RED, "unanswered": markup.GREY}


@dataclass(frozen=True, repr=False)
class Feedback(Displayable):
    """The mark for one answer. It is true, as a condition, when the answer is right."""

    exercise: str
    verdict: Literal["correct", "not yet", "unanswered"]
    message: str

    def __bool__(self) -> bool:
        return self.verdict == "correct"

    def __repr__(self) -> str:
        return f"Exercise {self.exercise}, {self.verdict}: {self.message}"


@html_of.register
def _card(feedback: Feedback) -> str:
    mark = markup.badge(f"{feedback.exercise}: {feedback.verdict}", _COLOURS[feedback.verdict])
    return markup.card(markup.line(f"{mark} &nbsp;{markup.text(feedback.message)}"))


def feedback_on(exercise: str, marker: Marker, answer: Any) -> Feedback:
    """Whatever the marker makes of an answer, as Feedback and never as an exception."""
    try:
        if _has_a_blank(answer):
            raise Unanswered
        return Feedback(exercise, "correct", marker(answer))
    except Unanswered:
        return Feedback(exercise, "unanswered", "Replace each ... and run the cell again.")
    except (Hint, CpmsemError) as error:
        return Feedback(exercise, "not yet", str(error))


def _has_a_blank(answer: object) -> bool:
    if isinstance(answer, dict):
        answer = list(answer.values())
    return any(map(_has_a_blank, answer)) if isinstance(answer, list | tuple) else answer is ...
