"""Exercises: ``check`` marks those of the course, and ``load_sheet`` reads a lecturer's own."""

from __future__ import annotations

from functools import cache, partial
from typing import Any

from cpmsem.errors import UsageError
from cpmsem.notebook.course import language_exercises, operator_exercises
from cpmsem.notebook.course.feedback import Feedback, Marker, feedback_on
from cpmsem.notebook.course.sheet import Exercise, Sheet, load_sheet, sheet_tables

__all__ = ["Exercise", "Feedback", "Sheet", "check", "load_sheet"]


@cache
def markers() -> dict[str, Marker]:
    """The course's exercises by number: its sheet, and those that only Python can mark."""
    data = sheet_tables("course")
    sheet = {
        each["name"]: partial(_mark, {**data, "exercises": [each]}) for each in data["exercises"]
    }
    return {**sheet, **language_exercises.EXERCISES, **operator_exercises.EXERCISES}


def _mark(data: dict[str, Any], answer: Any) -> str:
    # Reading an exercise works its answer out, so each is read only when it is attempted.
    (exercise,) = Sheet(data).values()
    return exercise.mark(answer)


def check(exercise: str, answer: Any) -> Feedback:
    """Mark an answer, and say what is wrong with it. No answer stops a notebook from running on.

    >>> check("4.1", 2).verdict
    'not yet'
    """
    if str(exercise) not in markers():
        raise UsageError(
            f"there is no exercise {exercise!r}: choose {', '.join(sorted(markers()))}."
        )
    return feedback_on(str(exercise), markers()[str(exercise)], answer)
