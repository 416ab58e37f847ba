"""The ways in which a grammar file writes out one word's operator."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from cpmsem.errors import GrammarError, LimitError
from cpmsem.grammar import Type
from cpmsem.grammar_files.numbers import read_array, read_number
from cpmsem.grammar_files.spaces import Spaces
from cpmsem.operators import Operator
from cpmsem.operators.numerics import Array

STATE_KEYS = ("ket", "matrix", "tensor", "relation", "kraus")
MAX_GENERATED_NUMBERS = 2**24


class StateReader:
    """Makes operators on the wires of a type. Each of ``STATE_KEYS`` is a method."""

    def __init__(self, spaces: Spaces) -> None:
        self.spaces = spaces
        self._generated = 0

    def reserve(self, count: int) -> None:
        """Count numbers that the file does not write out, so that a short file stays small."""
        self._generated += count
        if self._generated > MAX_GENERATED_NUMBERS:
            raise LimitError(
                f"the file's named kets, relations and mixtures come to more than "
                f"{MAX_GENERATED_NUMBERS:,} numbers: use smaller spaces, or fewer words."
            )

    def ket(self, given: Any, wires: Type) -> Operator:
        """Amplitudes in a list, or by the names of basis vectors."""
        if isinstance(given, str | Mapping):
            return self.relation([given] if isinstance(given, str) else given, wires)
        return Operator.pure(self._shaped(given, wires, (self._dim(wires),)))

    def matrix(self, given: Any, wires: Type) -> Operator:
        """The positive matrix itself."""
        dim = self._dim(wires)
        if isinstance(given, Operator) and given.dim == dim:
            return given
        return Operator(self._shaped(given, wires, (dim, dim)))

    def tensor(self, given: Any, wires: Type) -> Operator:
        """An axis for each wire of a ket, or those of the ket and then those of the bra."""
        sizes, dim = self.spaces.sizes(wires), self._dim(wires)
        array = self._shaped(given, wires, sizes, sizes + sizes)
        if array.shape == sizes:
            return Operator.pure(array.ravel())
        return Operator(array.reshape(dim, dim))

    def kraus(self, given: Any, wires: Type) -> Operator:
        """The state of the map ρ ↦ Σ KρK† from the wires that the word consumes to the others."""
        sizes = self.spaces.sizes(wires)
        inputs = [i for i, simple in enumerate(wires) if simple.is_input]
        outputs = [i for i in range(len(wires)) if i not in inputs]
        stack = read_array(given)
        shape = tuple(math.prod(sizes[i] for i in side) for side in (outputs, inputs))
        if stack.shape[1:] != shape:
            raise GrammarError(
                f"{wires} needs a list of Kraus operators that are each {_written(shape)}, with a "
                f"column for each input, but the whole list is {_written(stack.shape)}."
            )
        order = outputs + inputs
        columns = np.moveaxis(stack, 0, -1).reshape(*(sizes[i] for i in order), len(stack))
        columns = columns.transpose(*np.argsort(order), len(order))
        return Operator.from_factor(columns.reshape(-1, len(stack)))

    def relation(self, given: Any, wires: Type) -> Operator:
        """The pure state of a sum of basis vectors, one for each row."""
        if not isinstance(given, Mapping | list | tuple | set | frozenset):
            raise GrammarError('a relation is a list of rows, such as ["Annie, holidays"].')
        rows = given.items() if isinstance(given, Mapping) else [(row, 1) for row in given]
        self.reserve(self._dim(wires))
        amplitudes: dict[int, complex] = {}
        for row, amplitude in rows:
            names = row.split(",") if isinstance(row, str) else row
            if not isinstance(names, list | tuple):
                raise GrammarError(f"the row {row!r} must name basis vectors.")
            index = 0
            for simple, place in zip(wires, self._places(names, wires), strict=True):
                index = index * self.spaces.dims[simple.base] + place
            if index in amplitudes:
                raise GrammarError(f"the row {row!r} is there twice.")
            amplitudes[index] = read_number(amplitude)
        ket = np.zeros(self._dim(wires), complex)
        ket[list(amplitudes)] = list(amplitudes.values())
        return Operator.pure(ket)

    def _places(self, names: Sequence[str], wires: Type) -> list[int]:
        """A row names every wire, or only the arguments if they settle the rest."""
        spaces = self.spaces
        named = [i for i, s in enumerate(wires) if s.is_input or len(names) == len(wires)]
        if len(names) != len(named):
            raise GrammarError(
                f"the row {', '.join(map(str, names))!r} must name a basis vector for each wire of "
                f"{wires}, or for each argument."
            )
        places = {
            i: spaces.place(wires[i].base, name) for i, name in zip(named, names, strict=True)
        }
        for i, simple in enumerate(wires):
            if i in places:
                continue
            if spaces.dims[simple.base] == 1:
                places[i] = 0
            elif spaces.is_product(simple.base, [wires[each].base for each in named]):
                sizes = [spaces.dims[wires[each].base] for each in named]
                places[i] = int(np.ravel_multi_index([places[each] for each in named], sizes))
            else:
                raise GrammarError(
                    f"{simple.base} is neither one-dimensional nor the product of the arguments' "
                    f"spaces, so each row must name a basis vector for every wire of {wires}."
                )
        return [places[i] for i in range(len(wires))]

    def _dim(self, wires: Type) -> int:
        return math.prod(self.spaces.sizes(wires))

    def _shaped(self, given: Any, wires: Type, *shapes: tuple[int, ...]) -> Array:
        array = read_array(given)
        if array.shape not in shapes:
            hint = ' For an operator on one wire only, add on = "n".' if len(wires) > 1 else ""
            raise GrammarError(
                f"its size is {_written(array.shape)}, but {wires} needs "
                f"{' or '.join(map(_written, shapes))}.{hint}"
            )
        return array


def _written(shape: tuple[int, ...]) -> str:
    return "×".join(map(str, shape)) or "that of one number"
