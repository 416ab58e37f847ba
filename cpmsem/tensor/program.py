"""The Program: straight-line steps that depend on a sentence's shape alone."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cpmsem.diagrams import BOXES, Box, Composition, Operand, Tangle, Term
from cpmsem.diagrams.tree import BoxError
from cpmsem.errors import OperatorError
from cpmsem.grammar import Type
from cpmsem.operators import Operator
from cpmsem.rich import Displayable
from cpmsem.tensor.contraction import Contraction, unit
from cpmsem.tensor.lowering import lower
from cpmsem.tensor.schedule import Schedule

Leaves = Callable[[int, str], Operator]


class Step(NamedTuple):
    """One box, applied to the results of earlier steps."""

    term: Term
    inputs: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Plan:
    """A program's listing, and the schedule of each of its contractions by the step's number."""

    listing: str
    schedules: Mapping[int, Schedule]

    def __repr__(self) -> str:
        lines = []
        for number, line in enumerate(self.listing.splitlines()):
            below = str(self.schedules.get(number, "")).splitlines()
            lines += [line, *(f"    {each}" for each in below)]
        return "\n".join(lines)


@dataclass(frozen=True, repr=False)
class Program(Displayable):
    """The compiled form of every sentence of one shape.

    ``term`` is the normal form. If ``abstract`` it keeps its abstract boxes, from which the logical
    semantics lays out a direct sum; otherwise each step is one operation on operators.
    """

    term: Term
    composition: Composition
    abstract: bool = False

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        numbers: dict[Step, int] = {}

        def emit(term: Term) -> int:
            step = Step(term._replace(args=()), tuple(map(emit, term.args)))
            return numbers.setdefault(step, len(numbers))

        emit(self.term)
        return tuple(numbers)

    def box(self, name: str) -> Box:
        """The table's row for a box of this program."""
        return self.composition.box if name == self.composition.box.name else BOXES[name]

    def run(self, state: Leaves, dims: Mapping[str, int], words: Sequence[str] = ()) -> Operator:
        """Evaluate, given each atomic type's dimension and ``state(word position, name)``.

        The name is empty for a word's own operator. ``words`` name the positions in messages.
        """
        *_, result = self._results(state, dims, words)
        if not isinstance(result, Operator):
            raise BoxError("the unit has no operator until it meets a wire", self.term.word)
        return result

    def plan(self, state: Leaves, dims: Mapping[str, int], words: Sequence[str] = ()) -> Plan:
        """The schedule of each contraction, up to the first that is past the budget.

        A schedule depends on the ranks of its arguments, so the steps before it are run.
        """
        wanted = [number for number, step in enumerate(self.steps) if step.term.tangle]
        schedules: dict[int, Schedule] = {}
        for found in self._results(state, dims, words) if wanted else ():
            if isinstance(found, Schedule):
                schedules[wanted[len(schedules)]] = found
                if not found.fits or len(schedules) == len(wanted):
                    break
        return Plan(self.listing(words), schedules)

    def _results(
        self, state: Leaves, dims: Mapping[str, int], words: Sequence[str]
    ) -> Iterator[Schedule | Operator | None]:
        """Each contraction's schedule, just before it is run, and then the last step's result."""
        # The unit has no dimension of its own, so it stays None until it meets one.
        results: dict[int, Operator | None] = {}
        last_use = {i: number for number, step in enumerate(self.steps) for i in step.inputs}
        for number, (term, inputs) in enumerate(self.steps):
            args = [results[i] for i in inputs]
            if term.box == "word":
                results[number] = state(term.word, term.role)
            elif term.box == "unit":
                results[number] = None
            elif term.tangle is not None:
                names = [self._name(i, words) for i in inputs]
                contraction = Contraction(term.tangle, args, dims, names)
                yield contraction.schedule
                results[number] = contraction.run()
            else:
                results[number] = self._apply(term, args)
            for i in inputs:
                if last_use[i] == number:
                    results.pop(i, None)
        yield results[number]

    def _name(self, number: int, words: Sequence[str]) -> str:
        step = self.steps[number]
        return _written(step, words) if step.term.box == "word" else f"x{number + 1}"

    def _apply(self, term: Term, args: list[Operator | None]) -> Operator | None:
        function = self.box(term.box).function
        dim = next((arg.dim for arg in args if arg is not None), None)
        if dim is None and term.box in ("mult", "spider"):
            return None
        if function is None or dim is None:
            raise BoxError(f'the box "{term.box}" has no operator to work on', term.word)
        try:
            return function(*(unit(dim) if arg is None else arg for arg in args))
        except OperatorError as error:
            raise BoxError(f"in the {term.box} box, {str(error).rstrip('.')}", term.word) from error

    def listing(self, words: Sequence[str] = ()) -> str:
        """The steps, one to a line, with ``words`` in place of their positions if given."""
        lines = [f"x{i + 1} = {_written(step, words)}" for i, step in enumerate(self.steps)]
        result = f"x{len(lines)}"
        return "\n".join([*lines, f"return {f'blocks({result})' if self.abstract else result}"])

    def __repr__(self) -> str:
        return self.listing()


def _written(step: Step, words: Sequence[str]) -> str:
    term = step.term
    word = words[term.word] if words else f"word {term.word + 1}"
    if term.box == "word":
        return term.role or word
    labels = ", ".join(word if label == "$" else label for label in term.labels)
    inputs = ", ".join(f"x{i + 1}" for i in step.inputs)
    return term.box + (f"[{labels}]" if labels else "") + (f"({inputs})" if inputs else "")


def compile_tree(tree: Term, type: Type, composition: Composition) -> Program:
    """Rewrite a tree, whose open wires have ``type``, to the composition's boxes."""
    term = lower(tree, composition)
    if not any(each.box in ("word", "contract") for each in term.walk()):
        # On its own, the unit takes its dimension from the type of its wire.
        tangle = Tangle((Operand("state", (0,), 0),), (0,), ((0, type[0].base),))
        term = Term("contract", (term,), tangle=tangle)
    return Program(term, composition)
