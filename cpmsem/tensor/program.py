"""The Program: straight-line steps that depend on a sentence's shape alone."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from cpmsem.diagrams import BOXES, SUBTRACTION, Box, Composition, Negation, Operand, Tangle, Term
from cpmsem.diagrams.tree import BoxError
from cpmsem.errors import OperatorError
from cpmsem.grammar import Type, Word
from cpmsem.operators import Operator
from cpmsem.operators.arrays import is_stack
from cpmsem.rich import Displayable
from cpmsem.tensor.contraction import Contraction, unit
from cpmsem.tensor.doubled import contract_stacks
from cpmsem.tensor.lowering import DERIVED, lower
from cpmsem.tensor.schedule import Schedule

_TOGETHER = "together"
Leaves = Callable[[int, str], Any]
WordAt = Callable[[int, str], Word]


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
    negation: Negation = SUBTRACTION

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        numbers: dict[Step, int] = {}

        def emit(term: Term) -> int:
            step = Step(term._replace(args=()), tuple(map(emit, term.args)))
            return numbers.setdefault(step, len(numbers))

        emit(self.term)
        return tuple(numbers)

    @cached_property
    def leaves(self) -> tuple[tuple[int, str], ...]:
        """The position and the name of each word whose operator it asks for."""
        words = (step.term for step in self.steps if step.term.box == "word")
        return tuple(dict.fromkeys((term.word, term.role) for term in words))

    def box(self, name: str) -> Box:
        """The table's row for a box of this program."""
        if name == "not":
            return self.negation.box
        return self.composition.box if name == self.composition.box.name else BOXES[name]

    def run(
        self,
        state: Leaves,
        dims: Mapping[str, int],
        words: Sequence[str] = (),
        word_at: WordAt | None = None,
    ) -> Any:
        """Evaluate, given each atomic type's dimension and ``state(word position, name)``.

        The name is empty for a word's own operator. States that are Operators give an Operator,
        and tensors or stacks give one of those. ``words`` name the positions in messages, and
        ``word_at`` gives a negation the Word that it negates.
        """
        *_, result = self._results(state, dims, words, word_at)
        if result is None:
            raise BoxError("the unit has no operator until it meets a wire", self.term.word)
        return result

    def plan(
        self,
        state: Leaves,
        dims: Mapping[str, int],
        words: Sequence[str] = (),
        word_at: WordAt | None = None,
    ) -> Plan:
        """The schedule of each contraction, up to the first that is past the budget.

        A schedule depends on the ranks of its arguments, so the steps before it are run.
        """
        wanted = [number for number, step in enumerate(self.steps) if step.term.tangle]
        schedules: dict[int, Schedule] = {}
        if not wanted:
            return Plan(self.listing(words), schedules)
        for found in self._results(state, dims, words, word_at):
            if isinstance(found, Schedule):
                schedules[wanted[len(schedules)]] = found
                if not found.fits or len(schedules) == len(wanted):
                    break
        return Plan(self.listing(words), schedules)

    def _results(
        self, state: Leaves, dims: Mapping[str, int], words: Sequence[str], word_at: WordAt | None
    ) -> Iterator[Any]:
        """Each contraction's schedule, just before it is run, and then the last step's result."""
        # The unit has no dimension of its own, so it stays None until it meets one.
        results: dict[int, Any] = {}
        last_use = {i: number for number, step in enumerate(self.steps) for i in step.inputs}
        for number, step in enumerate(self.steps):
            term, inputs = step
            args = [results[i] for i in inputs]
            if term.box == "word":
                results[number] = state(term.word, term.role)
            elif term.box == "unit":
                results[number] = None
            elif term.box == _TOGETHER:
                results[number] = args
            elif term.tangle is not None:
                names = [self._name(i, words) for i in inputs]
                if any(map(is_stack, args)):
                    results[number] = contract_stacks(term.tangle, args, dims, names)
                else:
                    contraction = Contraction(term.tangle, args, dims, names)
                    yield contraction.schedule
                    results[number] = contraction.run()
            else:
                results[number] = self._apply(step, args, word_at)
            for i in inputs:
                if last_use[i] == number:
                    results.pop(i, None)
        yield results[number]

    def _name(self, number: int, words: Sequence[str]) -> str:
        step = self.steps[number]
        return _written(step, words) if step.term.box == "word" else f"x{number + 1}"

    def _negated_word(self, step: Step, word_at: WordAt | None) -> Word | None:
        """The word that a Not was said of, if it was said and of one word."""
        inner = self.steps[step.inputs[0]].term
        if word_at is None or step.term.role == DERIVED or inner.box != "word":
            return None
        return word_at(inner.word, inner.role)

    def _apply(self, step: Step, args: list[Any], word_at: WordAt | None) -> Any:
        term = step.term
        function = self.negation if term.box == "not" else self.box(term.box).function
        dim = next((_dim(arg) for arg in args if arg is not None), None)
        if dim is None and term.box in ("mult", "spider"):
            return None
        if function is None or dim is None:
            raise BoxError(f'the box "{term.box}" has no operator to work on', term.word)
        args = [unit(dim) if arg is None else arg for arg in args]
        if term.box == "not":
            args.append(self._negated_word(step, word_at))
        try:
            return function(*args)
        except OperatorError as error:
            raise BoxError(f"in the {term.box} box, {str(error).rstrip('.')}", term.word) from error

    def listing(self, words: Sequence[str] = ()) -> str:
        """The steps, one to a line, with ``words`` in place of their positions if given."""
        lines = [f"x{i + 1} = {_written(step, words)}" for i, step in enumerate(self.steps)]
        result = f"x{len(lines)}"
        return "\n".join([*lines, f"return {f'blocks({result})' if self.abstract else result}"])

    def __repr__(self) -> str:
        return self.listing()


def _dim(state: Any) -> int:
    return state.dim if isinstance(state, Operator) else int(state.shape[-1])


def _written(step: Step, words: Sequence[str]) -> str:
    term = step.term
    word = words[term.word] if words else f"word {term.word + 1}"
    if term.box == "word":
        return term.role or word
    labels = ", ".join(word if label == "$" else label for label in term.labels if label != DERIVED)
    inputs = ", ".join(f"x{i + 1}" for i in step.inputs)
    return term.box + (f"[{labels}]" if labels else "") + (f"({inputs})" if inputs else "")


def compile_tree(
    tree: Term, type: Type, composition: Composition, negation: Negation = SUBTRACTION
) -> Program:
    """Rewrite a tree, whose open wires have ``type``, to the composition's boxes."""
    term = lower(tree, composition)
    if not any(each.box in ("word", "contract") for each in term.walk()):
        # On its own, the unit takes its dimension from the type of its wire.
        tangle = Tangle((Operand("state", (0,), 0),), (0,), ((0, type[0].base),))
        term = Term("contract", (term,), tangle=tangle)
    return Program(term, composition, negation=negation)


def compile_together(
    trees: Sequence[Term], composition: Composition, negation: Negation
) -> Program:
    """One program whose result lists those of several trees. What they share is run once."""
    lowered = tuple(lower(tree, composition) for tree in trees)
    return Program(Term(_TOGETHER, lowered), composition, negation=negation)
