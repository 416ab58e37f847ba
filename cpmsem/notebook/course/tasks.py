"""The kinds of task that a sheet can set. The library works each answer out, so none is stored."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from numbers import Integral
from typing import Any, get_args

from cpmsem.cards.sentences import reading_name
from cpmsem.cards.spelling import unknown_notice
from cpmsem.errors import GrammarError
from cpmsem.grammar_files.numbers import read_array, read_real
from cpmsem.grammar_files.tables import TomlTable, checked
from cpmsem.model import Model, Sentence
from cpmsem.model.entailment import Label
from cpmsem.notebook.course.answers import as_number, as_text, close, require
from cpmsem.operators import Comparison, Operator

_GRADES = ("k_max", "k_e", "k_ba")
_MOST_READINGS = 20
# How an answer may stand to another sentence: as it is asked for, and when it does not.
RELATIONS = {
    "entails": ("must entail", 'That does not entail "{}".'),
    "entailed_by": ("must follow from", 'That does not follow from "{}".'),
    "contradicts": ("must contradict", 'That does not contradict "{}".'),
}


class Task(ABC):
    """What one exercise asks. ``KEYS`` are the keys that its kind adds to the exercise's table.

    ``givens`` are shown under the question, each with a caption. ``choices`` has each answer that
    may be picked, with its wording, where answers are not typed.
    """

    KEYS: str
    EXAMPLE = ""
    givens: Sequence[tuple[str, str]] = ()
    choices: Sequence[tuple[str, str]] = ()

    @abstractmethod
    def __init__(self, table: TomlTable, model: Model) -> None: ...

    @abstractmethod
    def read(self, answer: Any) -> Any:
        """The answer as a value. Raises a Hint if it is not even of the right kind."""

    @abstractmethod
    def fault(self, given: Any) -> str:
        """What is wrong with an answer that has been read, or nothing."""

    def same(self, given: Any, other: Any) -> bool:
        return bool(given == other)


class VerdictTask(Task):
    """Predict the label of a pair."""

    KEYS = "premise hypothesis"
    choices = tuple((label, label) for label in get_args(Label))

    def __init__(self, table: TomlTable, model: Model) -> None:
        premises, hypothesis, self.givens = _pair(table)
        self.label = model.entails(premises, hypothesis).label

    def read(self, answer: Any) -> str:
        label = as_text(answer, "neutral").strip().lower()
        require(label in get_args(Label), 'Answer "entailment", "contradiction" or "neutral".')
        return label

    def fault(self, given: str) -> str:
        return "" if given == self.label else f"The verdict is not {given}."


class NumberTask(Task):
    """Give the number that the sheet states."""

    KEYS = "answer"
    EXAMPLE = "0.25 or 1/4"

    def __init__(self, table: TomlTable, model: Model) -> None:
        self.value = read_real(table.need("answer", object))

    def read(self, answer: Any) -> float:
        return read_real(answer) if isinstance(answer, str) else as_number(answer)

    def same(self, given: float, other: float) -> bool:
        return close(given, other)

    def fault(self, given: float) -> str:
        return "" if close(given, self.value) else f"It is not {given:g}."


class GradeTask(NumberTask):
    """Compute k_max, or another grade, of two matrices or of two sentences."""

    KEYS = "measure A B premise hypothesis"

    def __init__(self, table: TomlTable, model: Model) -> None:
        self.measure = table.get("measure", "k_max")
        if self.measure not in _GRADES:
            raise GrammarError(f'"measure" is one of {", ".join(_GRADES)}.')
        if "A" in table or "B" in table:
            rows = {name: table.need(name, list) for name in "AB"}
            self.givens = [(name, str(each).replace("'", "")) for name, each in rows.items()]
            a, b = (Operator(read_array(each)) for each in rows.values())
            self.value = getattr(Comparison(a, b), self.measure)
        else:
            premises, hypothesis, self.givens = _pair(table)
            self.value = getattr(model.entails(premises, hypothesis), self.measure)

    def fault(self, given: float) -> str:
        fault = super().fault(given)
        if not fault or self.measure != "k_max":
            return fault
        if not 0 <= given <= 1:
            return "k_max lies between 0 and 1."
        state = "is not positive" if given > self.value else "is positive, but a larger k would do"
        return f"With k = {given:g}, B − kA {state}."


class RelationTask(Task):
    """A task whose answer is a Sentence, which must stand in some of the ``RELATIONS``."""

    def __init__(self, table: TomlTable, model: Model) -> None:
        self.model = model
        self.wanted = self.relations(table)
        if not self.wanted:
            raise GrammarError(f"it asks for nothing: give one of {', '.join(RELATIONS)}.")
        self.givens = [(RELATIONS[key][0], text) for key, text in self.wanted]

    def relations(self, table: TomlTable) -> list[tuple[str, str]]:
        """The relations that a table names, each with its sentence, which is checked to parse."""
        named = [(key, text) for key in RELATIONS for text in _sentences(table, key)]
        return [(key, self.model(text).text) for key, text in named]

    def stands(self, given: Sentence, relation: str, text: str) -> bool:
        pair = (given, text) if relation == "entails" else (text, given)
        label = "contradiction" if relation == "contradicts" else "entailment"
        return self.model.entails(*pair).label == label

    def fault(self, given: Sentence) -> str:
        failed = (each for each in self.wanted if not self.stands(given, *each))
        return next((RELATIONS[key][1].format(text) for key, text in failed), "")


class SentenceTask(RelationTask):
    """Find a sentence that entails, follows from or contradicts others."""

    KEYS = " ".join([*RELATIONS, "without"])
    EXAMPLE = "a sentence"

    def __init__(self, table: TomlTable, model: Model) -> None:
        super().__init__(table, model)
        self.without = [word.casefold() for word in table.texts("without")]
        if self.without:
            self.givens = [*self.givens, ("without", ", ".join(self.without))]

    def read(self, answer: Any) -> Sentence:
        sentence = self.model(answer if isinstance(answer, Sentence) else as_text(answer, "a cat"))
        require(not sentence.unknown, unknown_notice([sentence]))
        # The grammar may take several words, such as "not all", as one.
        used = {*_wording(sentence), *(word.lemma.casefold() for word in sentence.words)}
        for word in self.without:
            require(word not in used, f'Do without "{word}".')
        return sentence

    def same(self, given: Sentence, other: Sentence) -> bool:
        return _wording(given) == _wording(other)

    def fault(self, given: Sentence) -> str:
        for _, text in self.wanted:
            other = self.model(text)
            if self.same(given, other):
                return "That is the sentence that you were given. Find another."
            if str(other.type) == "s" and given.type != other.type:
                return f'"{given.text}" is read as a phrase, not a sentence.'
        return super().fault(given)


class ReadingTask(RelationTask):
    """Choose a reading of a text by what it entails."""

    KEYS = " ".join(["text", *RELATIONS])

    def __init__(self, table: TomlTable, model: Model) -> None:
        super().__init__(table, model)
        self.sentence = model(table.need("text", str))
        self.readings = self.sentence.readings[:_MOST_READINGS]
        self.givens = [("text", self.sentence.text), *self.givens]
        self.choices = [(str(i), reading_name(i, each)) for i, each in enumerate(self.readings)]
        if all(map(self.fault, self.readings)):
            raise GrammarError(f'no reading of "{self.sentence.text}" is a right answer.')

    def read(self, answer: Any) -> Sentence:
        if isinstance(answer, Sentence):
            same_text = _wording(answer) == _wording(self.sentence)
            require(same_text, "That is a reading of another sentence.")
            return self.model(answer)
        numbers = {number: int(number) for number, _ in self.choices}
        require(
            isinstance(answer, Integral | str) and str(answer).strip() in numbers,
            f"Give one of the sentence's readings, or its number, from 0 to {len(numbers) - 1}.",
        )
        return self.readings[numbers[str(answer).strip()]]

    def same(self, given: Sentence, other: Sentence) -> bool:
        return given.gloss == other.gloss

    def fault(self, given: Sentence) -> str:
        fault = super().fault(given)
        return fault and f"You chose the reading ({given.gloss}). {fault}"


def _wording(sentence: Sentence) -> list[str]:
    return "".join(c if c.isalnum() else " " for c in sentence.text.casefold()).split()


def _sentences(table: TomlTable, key: str) -> list[str]:
    """One sentence or a list of them. A comma does not part them, as it does words."""
    given = table.data.get(key, [])
    return [checked(key, each, str) for each in (given if isinstance(given, list) else [given])]


def _pair(table: TomlTable) -> tuple[str | list[str], str, list[tuple[str, str]]]:
    """The premise or premises, the hypothesis, and both with their captions."""
    given, hypothesis = table.need("premise", object), table.need("hypothesis", str)
    captioned = [("premise", text) for text in _sentences(table, "premise")]
    return given, hypothesis, [*captioned, ("hypothesis", hypothesis)]
