"""The Program: straight-line steps that depend on a sentence's shape alone."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from cpmsem.compiler.contraction import contract
from cpmsem.compiler.lowering import lower
from cpmsem.compiler.tree import BoxError, tree_of
from cpmsem.diagrams import BOXES, Box, Composition, Network, Term, network_of
from cpmsem.errors import OperatorError
from cpmsem.grammar import Shape
from cpmsem.operators import Operator
from cpmsem.rich import Displayable

_CACHED_SHAPES = 4096


class Step(NamedTuple):
    """One box, applied to the results of earlier steps."""

    term: Term
    inputs: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Program(Displayable):
    """The compiled form of every sentence of one shape.

    ``term`` is the normal form. With ``blocks`` it keeps its abstract boxes, from which the default
    English model lays out a direct sum; otherwise each step is one operation on operators.
    """

    term: Term
    composition: Composition
    blocks: bool = False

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

    def run(self, state: Callable[[int, str], Operator], dims: Mapping[str, int]) -> Operator:
        """Evaluate, given each atomic type's dimension and ``state(word position, name)``.

        The name is empty for a word's own operator.
        """
        results: list[Operator | None] = []
        last_use = {i: number for number, step in enumerate(self.steps) for i in step.inputs}
        for number, (term, inputs) in enumerate(self.steps):
            args = [result for i in inputs if (result := results[i]) is not None]
            if term.box == "word":
                results.append(state(term.word, term.role))
            elif term.tangle is not None:
                results.append(contract(term.tangle, args, dims))
            else:
                results.append(self._apply(term, args))
            for i in inputs:
                if last_use[i] == number:
                    results[i] = None
        assert results[-1] is not None
        return results[-1]

    def _apply(self, term: Term, args: list[Operator]) -> Operator:
        function = self.box(term.box).function
        if function is None:
            raise BoxError(f'the box "{term.box}" has no operator on its own', term.word)
        try:
            return function(*args)
        except OperatorError as error:
            raise BoxError(f"in the {term.box} box, {str(error).rstrip('.')}", term.word) from error

    def listing(self, words: Sequence[str] = ()) -> str:
        """The steps, one to a line, with ``words`` in place of their positions if given."""
        lines = [f"x{i + 1} = {_written(step, words)}" for i, step in enumerate(self.steps)]
        result = f"x{len(lines)}"
        return "\n".join([*lines, f"return {f'blocks({result})' if self.blocks else result}"])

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


def compile_network(network: Network, composition: Composition, blocks: bool = False) -> Program:
    """Yank, fuse, check each nonlinear box, and rewrite to the composition's boxes."""
    term = tree_of(network, composition)
    return Program(term if blocks else lower(term, composition), composition, blocks)


@lru_cache(maxsize=_CACHED_SHAPES)
def compile_shape(shape: Shape, composition: Composition, blocks: bool = False) -> Program:
    """The one Program for all parses of this shape."""
    return compile_network(network_of(shape), composition, blocks)
