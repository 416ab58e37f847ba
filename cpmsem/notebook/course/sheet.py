"""A sheet of exercises, read from one TOML file. ``docs/playground.md`` has the format."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from cpmsem.cards import html_of, markup
from cpmsem.errors import GrammarError, UsageError
from cpmsem.files import PathLike
from cpmsem.grammar_files.reading import bundled_grammars, extended, read_file
from cpmsem.grammar_files.tables import TomlTable, checked, suggestion, within
from cpmsem.model import load
from cpmsem.notebook.course.answers import Hint
from cpmsem.notebook.course.feedback import Feedback, feedback_on
from cpmsem.notebook.course.tasks import (
    RELATIONS,
    GradeTask,
    NumberTask,
    ReadingTask,
    RelationTask,
    SentenceTask,
    Task,
    VerdictTask,
)
from cpmsem.notebook.course.type_task import TypeTask
from cpmsem.rich import Displayable

FORMAT_VERSION = 1
BUNDLED = Path(__file__).parent / "sheets"
KINDS: dict[str, type[Task]] = {
    "type": TypeTask,
    "reading": ReadingTask,
    "verdict": VerdictTask,
    "sentence": SentenceTask,
    "grade": GradeTask,
    "number": NumberTask,
}
_SHEET_KEYS = "format title introduction grammar composition exercises"
_EXERCISE_KEYS = "name kind question composition hint remark mistakes"


class Exercise(Displayable):
    """One question, with the hints for its known mistakes."""

    def __init__(self, name: str, table: TomlTable, task: Task) -> None:
        self.name = name
        self.task = task
        self.question = table.need("question", str)
        self._hint = table.get("hint", "")
        self._remark = table.get("remark", "That is right.")
        self._wrong_answers: list[tuple[Any, str]] = []
        self._wrong_relations: list[tuple[list[tuple[str, str]], str]] = []
        for number, mistake in enumerate(table.get("mistakes", []), 1):
            with within(f"mistake {number}"):
                self._note(mistake)

    def _note(self, given: object) -> None:
        task = self.task
        keys = ["answer", *(RELATIONS if isinstance(task, RelationTask) else ())]
        mistake = TomlTable(given, " ".join([*keys, "hint"]))
        hint = mistake.need("hint", str)
        if "answer" in mistake:
            try:
                answer = task.read(mistake.data["answer"])
            except Hint as error:
                raise GrammarError(str(error)) from None
            # Only these have one right answer, which a listed mistake would put out of reach.
            if isinstance(task, VerdictTask | NumberTask) and not task.fault(answer):
                raise GrammarError(f"{mistake.data['answer']!r} is the right answer.")
            self._wrong_answers.append((answer, hint))
        elif isinstance(task, RelationTask) and (relations := task.relations(mistake)):
            self._wrong_relations.append((relations, hint))
        else:
            raise GrammarError(f"say which answers get the hint, with {' or '.join(keys)}.")

    def check(self, answer: Any) -> Feedback:
        """Mark an answer, and say what is wrong with it."""
        return feedback_on(self.name, self.mark, answer)

    def mark(self, answer: Any) -> str:
        """The closing remark for a right answer. A wrong one raises a Hint."""
        task = self.task
        given = task.read(answer)
        for wrong, hint in self._wrong_answers:
            if task.same(given, wrong):
                raise Hint(hint)
        fault = task.fault(given)
        if not fault:
            return self._remark
        for relations, hint in self._wrong_relations:
            assert isinstance(task, RelationTask)
            if all(task.stands(given, *relation) for relation in relations):
                raise Hint(hint)
        raise Hint(f"{fault} {self._hint}".strip())

    def __repr__(self) -> str:
        givens = (f"    {caption}: {text}" for caption, text in self.task.givens)
        choices = (f"    - {wording}" for _, wording in self.task.choices)
        return "\n".join([f"{self.name}. {self.question}", *givens, *choices])


class Sheet(Mapping[str, Exercise], Displayable):
    """Exercises by name. ``data`` has the file's tables, with any grammar file read into them."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.data = data
        file = TomlTable(data, _SHEET_KEYS)
        if file.get("format", FORMAT_VERSION) != FORMAT_VERSION:
            raise GrammarError(f"it is in format {data['format']}; this cpmsem reads only 1.")
        self.title = file.get("title", "Exercises")
        self.introduction = file.get("introduction", "")
        self._exercises: dict[str, Exercise] = {}
        model_under = cache(partial(load, data.get("grammar", "english")))
        for number, given in enumerate(file.get("exercises", []), 1):
            name = str(checked("exercises", given, dict).get("name", number))
            with within(f"exercise {name}"):
                if name in self._exercises:
                    raise GrammarError("another exercise has that name.")
                kind = checked("kind", given.get("kind", ""), str)
                if kind not in KINDS:
                    hint = suggestion(kind, KINDS, "Kinds")
                    raise GrammarError(f'there is no kind "{kind}". {hint}')
                table = TomlTable(given, f"{_EXERCISE_KEYS} {KINDS[kind].KEYS}")
                model = model_under(table.get("composition", file.get("composition", "")) or None)
                self._exercises[name] = Exercise(name, table, KINDS[kind](table, model))
        if not self._exercises:
            raise GrammarError("there are no [[exercises]].")

    def check(self, exercise: str | int, answer: Any) -> Feedback:
        """Mark an answer to the exercise of that name or number."""
        if str(exercise) not in self:
            raise UsageError(f"there is no exercise {exercise!r}: choose {', '.join(self)}.")
        return self[exercise].check(answer)

    def __getitem__(self, name: str | int) -> Exercise:
        return self._exercises[str(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._exercises)

    def __len__(self) -> int:
        return len(self._exercises)

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, [self.title, self.introduction, *map(repr, self.values())]))


def load_sheet(source: PathLike) -> Sheet:
    """A sheet from its file, or a bundled one by its name. Every exercise is checked as it is read.

    >>> load_sheet("first-steps").check(1, "n @ n.l").verdict
    'correct'
    """
    data = sheet_tables(source)
    with within(str(source)):
        return Sheet(data)


def sheet_tables(source: PathLike) -> dict[str, Any]:
    """The tables of a sheet's file, with those of its grammar file in them."""
    if not isinstance(source, str) and not hasattr(source, "__fspath__"):
        raise UsageError(f"a sheet is a name or a path, not {type(source).__name__}.")
    names = sorted(file.stem for file in BUNDLED.glob("*.toml"))
    path = BUNDLED / f"{source}.toml" if source in names else Path(source)
    try:
        data = tomllib.loads(path.read_text("utf-8-sig"))
    except FileNotFoundError:
        raise GrammarError(
            f'there is no sheet "{source}", and the bundled sheets are {", ".join(names)}.'
        ) from None
    except (OSError, RecursionError, ValueError) as error:
        raise GrammarError(f"{source}: {error}") from None
    with within(str(source)):
        return {**data, "grammar": _grammar(data.get("grammar", "english"), path.parent)}


def _grammar(given: object, folder: Path) -> str | Mapping[str, Any]:
    """A bundled grammar's name, or else whole tables, so that the sheet needs no other file."""
    if isinstance(given, dict):
        return extended(given, folder)
    name = checked("grammar", given, str)
    return name if name in bundled_grammars() else read_file(name, folder)


def question_html(exercise: Exercise) -> str:
    """The question and what it gives, without the choices."""
    rows = [(markup.aside(caption), markup.text(text)) for caption, text in exercise.task.givens]
    heading = markup.line(f"<b>{markup.text(exercise.name)}</b> {markup.text(exercise.question)}")
    return heading + (markup.table((), rows) if rows else "")


@html_of.register
def _exercise(exercise: Exercise) -> str:
    choices = (markup.line(f"○ {markup.text(wording)}") for _, wording in exercise.task.choices)
    return markup.card(question_html(exercise), *choices)


@html_of.register
def _sheet(sheet: Sheet) -> str:
    title = markup.line(f"<b>{markup.text(sheet.title)}</b>")
    introduction = markup.line(markup.text(sheet.introduction))
    return markup.card(title, introduction, *map(markup.section, map(_exercise, sheet.values())))
