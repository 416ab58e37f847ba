"""``check``, with which the notebooks of the course mark a student's answers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from cpmsem.cards import html_of, markup
from cpmsem.errors import CpmsemError, UsageError
from cpmsem.notebook.course import language_exercises, operator_exercises
from cpmsem.notebook.course.answers import Hint, Unanswered
from cpmsem.rich import Displayable

# Each takes an answer, and either returns a closing remark or raises a Hint.
EXERCISES = {**language_exercises.EXERCISES, **operator_exercises.EXERCISES}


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
    colour = {"correct": markup.GREEN, "not yet": markup.RED}.get(feedback.verdict, markup.GREY)
    mark = markup.badge(f"{feedback.exercise}: {feedback.verdict}", colour)
    return markup.card(markup.line(f"{mark} &nbsp;{markup.text(feedback.message)}"))


def check(exercise: str, answer: Any) -> Feedback:
    """Mark an answer, and say what is wrong with it. No answer stops a notebook from running on.

    >>> check("4.1", 2).verdict
    'not yet'
    """
    if str(exercise) not in EXERCISES:
        raise UsageError(
            f"there is no exercise {exercise!r}: choose {', '.join(sorted(EXERCISES))}."
        )
    try:
        if _has_a_blank(answer):
            raise Unanswered
        return Feedback(exercise, "correct", EXERCISES[str(exercise)](answer))
    except Unanswered:
        return Feedback(exercise, "unanswered", "Replace each ... and run the cell again.")
    except (Hint, CpmsemError) as error:
        return Feedback(exercise, "not yet", str(error))


def _has_a_blank(answer: object) -> bool:
    if isinstance(answer, dict):
        answer = list(answer.values())
    return any(map(_has_a_blank, answer)) if isinstance(answer, list | tuple) else answer is ...
