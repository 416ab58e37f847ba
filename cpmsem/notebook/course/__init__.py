"""Exercises: ``check`` marks those of the course, and ``load_sheet`` reads a lecturer's own."""

from __future__ import annotations

from functools import cache
from typing import Any

from cpmsem.errors import UsageError
from cpmsem.notebook.course import language_exercises, operator_exercises
from cpmsem.notebook.course.feedback import Feedback, Marker, feedback_on
from cpmsem.notebook.course.sheet import Exercise, Sheet, load_sheet

__all__ = ["Exercise", "Feedback", "Sheet", "check", "load_sheet"]


@cache
def markers() -> dict[str, Marker]:
    """The course's exercises by number: its sheet, and those that only Python can mark."""
    sheet = {name: exercise.mark for name, exercise in load_sheet("course").items()}
    return {**sheet, **language_exercises.EXERCISES, **operator_exercises.EXERCISES}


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
