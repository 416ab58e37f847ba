"""The default model's words: (I + P)⁻¹, where P sums the constraints that a sense must meet.

A sense has one constraint w·|v⟩⟨v| for itself and one for each of its hypernyms. A hyponym has all
the constraints of its hypernym, and inversion reverses the order, so it lies below it exactly.
Each v is mostly the vector of its sense, so similar words lie nearly below each other.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

import numpy as np

from cpmsem.errors import LimitError, UsageError
from cpmsem.lexicon.bundled import BundledVectors, unit_rows
from cpmsem.lexicon.derived import DERIVED, asks_for_hashes, hashed_vectors
from cpmsem.lexicon.senses import SenseChooser, SenseRules, sense_rows
from cpmsem.lexicon.sources import load_vectors
from cpmsem.lexicon.vectors import Vectors
from cpmsem.operators import Operator

DEFAULT_DIM = 128
DIM_RANGE = (32, 4096)
WEIGHT = 3.0
# The rest of a constraint is a hash of its name, so that no constraint follows from others.
_VECTOR_SHARE = 0.85
CACHE_SIZE = 16_384


class Constraint(NamedTuple):
    """One term of P. Its ``source`` is a sense, or the name of a concept that has no sense.

    With a ``standard``, it holds only by that: small for an elephant is not small. ``share`` is
    the part of the full weight with which it is met.
    """

    source: int | str
    standard: frozenset[Constraint] = frozenset()
    share: float = 1.0


Constraints = frozenset[Constraint]


def scaled(constraints: Constraints, share: float) -> Constraints:
    """The same constraints, met only in part."""
    if share == 1:
        return constraints
    return frozenset(each._replace(share=each.share * share) for each in constraints)


@dataclass(frozen=True, eq=False)
class ConstraintSpace:
    """The directions that one block's constraints name."""

    constraints: tuple[str, ...]
    rows: np.ndarray
    basis: None = None

    def nearest(self, ket: np.ndarray, count: int) -> list[tuple[str, float]]:
        """The constraints that ``ket`` breaks most."""
        overlaps = np.abs(self.rows.conj() @ ket)
        return [(self.constraints[i], float(overlaps[i])) for i in np.argsort(-overlaps)[:count]]


class ConstraintLexicon:
    """Operators for sets of constraints.

    A block holds fewer constraints than it has dimensions, so that they stay linearly independent.
    ``vectors`` are the bundled ones unless others are given; "derived" leaves only the hashes.
    """

    def __init__(self, rules: SenseRules, vectors: Any = None, dim: int | None = None) -> None:
        least, most = DIM_RANGE
        if dim is not None and not (isinstance(dim, int) and least <= dim <= most):
            raise UsageError(f"the default model needs a dim from {least} to {most}, not {dim!r}.")
        self.rules, self.taxonomy, self.chooser = rules, rules.taxonomy, SenseChooser(rules)
        self.dim = dim or DEFAULT_DIM
        self.vectors: Vectors | None = None
        if vectors is None:
            self.vectors = BundledVectors()
        elif not asks_for_hashes(vectors):
            self.vectors = load_vectors(vectors)
            self.dim = max(self.dim, self.vectors.dim)
        self._options = None if vectors is None else self.vectors or DERIVED, dim
        self.space = None
        cached = lru_cache(CACHE_SIZE)
        self.constraints = cached(self._constraints)
        self.links = cached(self._links)
        self._own = cached(Constraint)
        self.of_sense = cached(self._of_sense)
        self.relative = cached(self._relative)
        self.meet = lru_cache(1024)(self._meet)

    def __reduce__(self) -> tuple[Any, ...]:
        return ConstraintLexicon, (self.rules, *self._options)

    def knows(self, lemma: str, pos: str) -> bool:
        return bool(self.taxonomy.senses(lemma, pos))

    def save(self, path: object, words: object) -> NoReturn:
        raise UsageError(
            "only the lexicon of a published composition can be saved; for the default model's "
            "words, pass model.word(...) to save_operators."
        )

    def operator(self, lemma: str, pos: str, sense: str | None = None) -> Operator:
        """A word in the given sense, or else in its likeliest."""
        synset = self.taxonomy.synset(sense) if sense else self.chooser.default((lemma, pos))
        return self.meet(self.constraints(lemma, pos, synset))

    def _constraints(self, lemma: str, pos: str, sense: int | None) -> Constraints:
        if sense is not None:
            inherits = self.rules.inherits(lemma, pos)
            return self.of_sense(sense) if inherits else frozenset([Constraint(sense)])
        own = frozenset([Constraint(f"{lemma}/{pos}")])
        if wider := self.rules.narrows(lemma, pos):
            return own | self.constraints(wider, pos, self.chooser.default((wider, pos)))
        return own

    def _links(self, sense: int) -> tuple[tuple[int, float], ...]:
        """The senses one step above, each with the weight of its link."""
        return tuple((each, self.taxonomy.weight(sense, each)) for each in self.rules.wider(sense))

    def _of_sense(self, sense: int) -> Constraints:
        """A constraint for each sense above, met as far as the weights on the way up allow.

        Where paths differ in weight, only the heaviest counts in P. The lighter ones stay in the
        set, so that a hyponym's set still holds all of its hypernym's.
        """
        crisp, weighted = [sense], set[Constraint]()
        for lower in crisp:
            for upper, weight in self.links(lower):
                if weight < 1:
                    weighted |= scaled(heaviest(self.of_sense(upper)), weight)
                elif upper not in crisp:
                    crisp.append(upper)
        return frozenset([*map(self._own, crisp), *weighted])

    def _relative(self, own: Constraints, standard: Constraints) -> Constraints:
        return frozenset(each._replace(standard=standard) for each in own)

    def name(self, constraint: Constraint) -> str:
        source, standard, _ = constraint
        own = source if isinstance(source, str) else self.taxonomy.name(source)
        return f"{own}/by {' '.join(sorted(map(self.name, standard)))}" if standard else own

    def _kets(self, constraints: Sequence[Constraint], names: Sequence[str]) -> np.ndarray:
        """The unit vector v of each constraint."""
        kets = hashed_vectors(names, self.dim)
        rows = [row for row, each in enumerate(constraints) if isinstance(each.source, int)]
        if self.vectors is None or not rows:
            return kets
        senses = [int(constraints[row].source) for row in rows]
        meanings = unit_rows(sense_rows(self.vectors, self.taxonomy, senses)[:, : self.dim])
        kets = kets.astype(meanings.dtype) * (1 - _VECTOR_SHARE) ** 0.5
        kets[rows, : meanings.shape[1]] += meanings * _VECTOR_SHARE**0.5
        return unit_rows(kets)

    def fits(self, constraints: Constraints) -> bool:
        """Whether a block can hold these. Past that, one could follow from the others."""
        return len(constraints) < self.dim or len(heaviest(constraints)) < self.dim

    def _meet(self, constraints: Constraints) -> Operator:
        """(I + P)⁻¹: the Meet of all that have these constraints, a shared one counted once."""
        if not self.fits(constraints):
            raise LimitError(
                f"one thing is described by {len(heaviest(constraints))} constraints, and a block "
                f"holds fewer than dim = {self.dim}; pass a larger dim."
            )
        if not constraints:
            return Operator.identity(self.dim)
        named = {self.name(each): each for each in heaviest(constraints)}
        names = tuple(sorted(named))
        terms = [named[name] for name in names]
        space = ConstraintSpace(names, self._kets(terms, names))
        weights = np.array([WEIGHT * each.share for each in terms])
        _, roots, rows = np.linalg.svd(space.rows * weights[:, None] ** 0.5, full_matrices=False)
        return Operator.from_spectrum(1 / (1 + roots**2), rows.T, rest=1.0).in_space(space)


def heaviest(constraints: Constraints) -> Constraints:
    """Each constraint once, with the largest of its shares."""
    rising = sorted(constraints, key=lambda each: each.share)
    return frozenset({each[:2]: each for each in rising}.values())
