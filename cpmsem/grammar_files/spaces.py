"""The spaces that a grammar file gives its types."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from cpmsem.errors import GrammarError, LimitError
from cpmsem.grammar import Type
from cpmsem.grammar_files.classes import checked_type
from cpmsem.grammar_files.tables import TomlTable, in_dependency_order, suggestion, within
from cpmsem.operators import NamedBasis, Space
from cpmsem.operators.checks import dimension
from cpmsem.operators.numerics import Array

SPACE_KEYS = ("dim", "basis", "space")
MAX_TYPE_DIM = 100_000
MAX_TOTAL_DIM = 1_000_000
_MOST_LISTED_NAMES = 4096


@dataclass(frozen=True, repr=False)
class ProductBasis:
    """The space of several wires. Its basis vectors are named like ``Gretel⊗cake``."""

    factors: tuple[NamedBasis, ...]

    @property
    def sizes(self) -> tuple[int, ...]:
        """The dimension of each wire."""
        return tuple(len(factor.basis) for factor in self.factors)

    @cached_property
    def basis(self) -> tuple[str, ...] | None:
        return _paired(self.factors) if math.prod(self.sizes) <= _MOST_LISTED_NAMES else None

    def nearest(self, ket: Array, count: int) -> list[tuple[str, float]]:
        shares = np.abs(ket) ** 2
        best = np.argsort(-shares.round(12), kind="stable")[:count]
        total = shares.sum()
        return [
            (self._name(i), float(shares[i] / total)) for i in best if shares[i] > 1e-12 * total
        ]

    def _name(self, index: int) -> str:
        places = zip(self.factors, np.unravel_index(index, self.sizes), strict=True)
        return "⊗".join(factor.basis[place] for factor, place in places)

    def __repr__(self) -> str:
        return f"ProductBasis({self.factors!r})"


class Spaces:
    """A named basis for each atomic type. A type with a feature is on its base's wire."""

    def __init__(self, types: Mapping[str, TomlTable]) -> None:
        self.bases: dict[str, NamedBasis] = {}
        self.dims: dict[str, int] = {}
        self._places: dict[str, dict[str, int]] = {}
        self._primes: dict[str, list[str]] = {}
        factors = {}
        for atom, table in types.items():
            with within(f'type "{atom}"'):
                factors[atom] = _factors(atom, table, types)
        for atom in in_dependency_order(factors, "space of the type"):
            if "[" not in atom:
                with within(f'type "{atom}"'):
                    self._add(atom, types[atom], factors[atom])

    def sizes(self, wires: Type) -> tuple[int, ...]:
        """The dimension of each wire. Their product is within the limit for an operator."""
        sizes = tuple(self.dims[simple.base] for simple in wires)
        dimension(math.prod(sizes))
        return sizes

    def space(self, wires: Type) -> Space | None:
        factors = tuple(self.bases[simple.base] for simple in wires)
        return ProductBasis(factors) if len(factors) > 1 else next(iter(factors), None)

    def is_product(self, base: str, factors: Sequence[str]) -> bool:
        """Whether ``base`` was declared as the product of these spaces."""
        return self._primes[base] == [prime for each in factors for prime in self._primes[each]]

    def place(self, base: str, name: object) -> int:
        """The number of a basis vector."""
        places = self._places[base]
        if (key := _key(str(name))) not in places:
            hint = suggestion(str(name), self.bases[base].basis, "Its basis")
            raise GrammarError(f'"{name}" is not a basis vector of {base}. {hint}')
        return places[key]

    def _add(self, atom: str, table: TomlTable, factors: Sequence[str]) -> None:
        names: Sequence[str] = table.texts("basis")
        stated = [len(names)] if "basis" in table else []
        stated += [table.get("dim", 0)] if "dim" in table else []
        stated += [math.prod(self.dims[each] for each in factors)] if factors else []
        if not stated:
            raise GrammarError(
                'give it a space: dim = 2, basis = ["dog", "cat"] or space = "n ⊗ n".'
            )
        if len(set(stated)) > 1:
            raise GrammarError(f"its dimension is given as {' and as '.join(map(str, stated))}.")
        dim = stated[0]
        if dim > MAX_TYPE_DIM or dim + sum(self.dims.values()) > MAX_TOTAL_DIM:
            raise LimitError(
                f"dimension {dim:,} is past the limit of {MAX_TYPE_DIM:,} for a type, or of "
                f"{MAX_TOTAL_DIM:,} for all types together: use a smaller space."
            )
        if factors and not names:
            names = _paired(self.bases[each] for each in factors)
        names = names or [f"e{i + 1}" for i in range(dimension(dim))]
        places: dict[str, int] = {}
        for place, name in enumerate(names):
            if places.setdefault(_key(name), place) != place:
                raise GrammarError(f'its basis has "{name}" twice.')
        self.bases[atom], self.dims[atom], self._places[atom] = NamedBasis(names), dim, places
        primes = [prime for each in factors for prime in self._primes[each]]
        if not factors and dim > 1:
            primes = [atom]
        self._primes[atom] = primes


def _factors(atom: str, table: TomlTable, types: Mapping[str, TomlTable]) -> list[str]:
    base = Type(atom)[0].base
    if base not in types:
        raise GrammarError(f'declare "{base}" too, and give it the space.')
    if base != atom and any(key in table for key in SPACE_KEYS):
        raise GrammarError(f'it is on the wire of "{base}", so it has no space of its own.')
    if "space" not in table:
        return []
    return [simple.base for simple in checked_type(table.get("space", ""), types)[0]]


def _paired(factors: Iterable[NamedBasis]) -> tuple[str, ...]:
    return tuple(map("⊗".join, product(*(factor.basis for factor in factors))))


def _key(name: str) -> str:
    return "⊗".join(part.strip() for part in unicodedata.normalize("NFC", name).split("⊗"))
