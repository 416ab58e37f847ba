"""The default model's words: (I + P)⁻¹, where P sums the constraints that a sense must meet.

A sense has one constraint w·|v⟩⟨v| for itself and one for each of its hypernyms. A hyponym has all
the constraints of its hypernym, and inversion reverses the order, so it lies below it exactly.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NoReturn

import numpy as np

from cpmsem.errors import LimitError, UsageError
from cpmsem.lexicon.derived import hashed_vectors
from cpmsem.lexicon.sources import load_vectors
from cpmsem.lexicon.taxonomy import Taxonomy
from cpmsem.operators import Operator

DEFAULT_DIM = 128
DIM_RANGE = (32, 4096)
_WEIGHT = 100.0
# With word vectors, constraints are soft and mostly the vector, so that similar words earn credit.
_SOFT_WEIGHT = 2.0
_VECTOR_SHARE = 0.8
_WIDER = ("hypernym", "instance_hypernym", "head")
_PARTLY, _PARTIAL_SHARE = "/partly", 0.8
_ATTESTED = 5
_CACHE_SIZE = 16_384

Constraints = frozenset[Hashable]


@dataclass(frozen=True, eq=False)
class ConstraintSpace:
    """The directions that one block's constraints name."""

    constraints: tuple[str, ...]
    rows: np.ndarray
    basis: None = None

    def nearest(self, ket: np.ndarray, count: int) -> list[tuple[str, float]]:
        """The constraints that ``ket`` breaks most."""
        overlaps = np.abs(self.rows @ ket) / np.linalg.norm(self.rows, axis=1)
        return [(self.constraints[i], float(overlaps[i])) for i in np.argsort(-overlaps)[:count]]


class ConstraintLexicon:
    """Operators for sets of constraints, each of which is named by a string.

    Each constraint has ``dim`` coordinates from a hash of its name, followed by those of its word's
    vector if there are ``vectors``. A block holds fewer than ``dim`` constraints, so that they stay
    linearly independent and none can be implied by others.
    """

    def __init__(self, taxonomy: Taxonomy, vectors: Any = None, dim: int | None = None) -> None:
        least, most = DIM_RANGE
        if dim is not None and not (isinstance(dim, int) and least <= dim <= most):
            raise UsageError(f"the default model needs a dim from {least} to {most}, not {dim!r}.")
        self.taxonomy = taxonomy
        self.vectors = None if vectors is None else load_vectors(vectors)
        self.capacity = dim or DEFAULT_DIM
        self.dim = self.capacity + (self.vectors.dim if self.vectors else 0)
        self.weight = _SOFT_WEIGHT if self.vectors else _WEIGHT
        self.space = None
        cached = lru_cache(_CACHE_SIZE)
        self.constraints = cached(self._constraints)
        self.relative = cached(self._relative)
        self.ranked = cached(self._ranked)
        self.lack = cached(self._lack)
        self._ket = cached(self._make_ket)
        self.meet = lru_cache(1024)(self._meet)

    def __reduce__(self) -> tuple[Any, ...]:
        return ConstraintLexicon, (self.taxonomy, self.vectors, self.capacity)

    def knows(self, lemma: str, pos: str) -> bool:
        return bool(self.taxonomy.senses(lemma, pos))

    def save(self, path: object, words: object) -> NoReturn:
        raise UsageError(
            "only the lexicon of a published composition can be saved; for the default model's "
            "words, pass model.word(...) to save_operators."
        )

    def operator(self, lemma: str, pos: str, sense: str | None = None) -> Operator:
        """A word in the given sense, or else in its first."""
        return self.meet(self.constraints(lemma, pos, self.sense(lemma, pos, sense or "", {})))

    def sense(
        self, lemma: str, pos: str, pinned: str, chosen: Mapping[tuple[str, str], int]
    ) -> int | None:
        """The sense that the user pinned, or that was chosen for a pair, or the first."""
        if pinned:
            return self.taxonomy.synset(pinned)
        ranked = self.ranked(lemma, pos)
        return chosen.get((lemma, pos), ranked[0][0]) if ranked else None

    def _ranked(self, lemma: str, pos: str) -> tuple[tuple[int, float], ...]:
        """A word's senses with their estimated shares of its uses, the default one first."""
        taxonomy = self.taxonomy
        if pos == "name":
            # Places are the only names that a taxonomy can be trusted on: not every John is king.
            first = taxonomy.senses(lemma, "n")[:1]
            places = [s for s in first if taxonomy.lexfile(s) == "noun.location"]
            return tuple((s, 1.0) for s in places if taxonomy.is_instance(s))
        if not pos:
            return ()
        counted = list(zip(taxonomy.senses(lemma, pos), taxonomy.counts(lemma, pos), strict=True))
        animals = [s for s, _ in counted if taxonomy.lexfile(s) == "noun.animal"]
        is_animal = any(taxonomy.related(sense, "hyponym") for sense in animals)

        def is_literal(sense: int, count: int) -> bool:
            # WordNet's first "crane" is a writer, and its first "tiger" is a fierce person.
            nickname = is_animal and taxonomy.lexfile(sense) == "noun.person" and count < _ATTESTED
            return not (
                nickname and not taxonomy.related(sense, "hyponym")
            ) and not taxonomy.is_instance(sense)

        counted = [each for each in counted if is_literal(*each)] or counted
        weights = [count + 1 / rank**0.5 for rank, (_, count) in enumerate(counted, 1)]
        return tuple((s, w / sum(weights)) for (s, _), w in zip(counted, weights, strict=True))

    def _constraints(self, lemma: str, pos: str, sense: int | None) -> Constraints:
        if sense is None:
            own = frozenset([f"{lemma}/{pos}"])
            verb = lemma.partition(" ")[0]
            if pos == "v" and verb != lemma:
                # A particle that makes no idiom only narrows its verb.
                return own | self.constraints(verb, pos, self.sense(verb, pos, "", {}))
            return own
        wider = [sense]
        # WordNet files "bigger" under "big", but the bigger of two mice is not big.
        degrees = {form for _, _, form in self.taxonomy.analyses(lemma)} if pos == "a" else set()
        for each in () if degrees & {"comparative", "superlative"} else wider:
            wider += [s for s in dict.fromkeys(self._above(each)) if s not in wider]
        # A sense's broad field keeps unrelated verbs apart, whose trees are shallow.
        fields = {f"{field}/field" for each in wider if (field := self.taxonomy.lexfile(each))}
        return frozenset(map(self.taxonomy.name, wider)) | fields

    def _above(self, sense: int) -> Iterator[int]:
        for wider in (each for way in _WIDER for each in self.taxonomy.related(sense, way)):
            if (weight := self.taxonomy.weight(sense, wider)) < 1:
                raise UsageError(
                    f"the link from {self.taxonomy.name(sense)} to {self.taxonomy.name(wider)} has "
                    f"the weight {weight:g}, and the default model has only crisp links: leave the "
                    "weights out, or choose a published composition, such as kmult."
                )
            yield wider
        # WordNet calls a boy a "male child" without filing him under "child".
        for sex, _, kind in (lemma.partition(" ") for lemma in self.taxonomy.lemmas(sense)):
            if sex in ("male", "female"):
                field, senses = self.taxonomy.lexfile, self.taxonomy.senses(kind, "n")
                yield from [s for s in senses if field(s) == field(sense)][:1]

    def _relative(self, own: Constraints, standard: Constraints) -> Constraints:
        """Constraints that hold only by a standard: small for an elephant is not small."""
        suffix = " ".join(sorted(map(str, standard)))
        return frozenset(f"{name}/by {suffix}" for name in own)

    def partly(self, constraints: Constraints) -> Constraints:
        """The same constraints with less weight: they come close to the full ones, but no more."""
        return frozenset(f"{name}{_PARTLY}" for name in constraints)

    def _make_ket(self, name: str) -> np.ndarray:
        if name.endswith(_PARTLY):
            partial: np.ndarray = self._ket(name.removesuffix(_PARTLY)) * _PARTIAL_SHARE**0.5
            return partial
        ket: np.ndarray = hashed_vectors([name], self.capacity)[0]
        if self.vectors is None:
            return ket
        word = name.rsplit(".", 2)[0] if "/" not in name else name.partition("/")[0].split(".")[0]
        vector = self.vectors.get(word.replace("_", " "))
        if vector is None or not vector.any():
            return np.concatenate([ket, np.zeros(self.vectors.dim)])
        vector = vector * (_VECTOR_SHARE**0.5 / np.linalg.norm(vector))
        return np.concatenate([ket * (1 - _VECTOR_SHARE) ** 0.5, vector])

    def _rows(self, *groups: Constraints) -> np.ndarray:
        """√w·⟨v| for each constraint, group by group."""
        names = [name for group in groups for name in sorted(map(str, group))]
        rows: np.ndarray = np.array([*map(self._ket, names)]) * self.weight**0.5
        return rows

    def _check(self, constraints: Constraints) -> None:
        if len(constraints) >= self.capacity:
            raise LimitError(
                f"one thing is described by {len(constraints)} constraints, and a block holds "
                f"fewer than dim = {self.capacity}; pass a larger dim."
            )

    def _meet(self, constraints: Constraints) -> Operator:
        """(I + P)⁻¹: the Meet of all that have these constraints, a shared one counted once."""
        self._check(constraints)
        if not constraints:
            return Operator.identity(self.dim)
        space = ConstraintSpace(tuple(sorted(map(str, constraints))), self._rows(constraints))
        _, roots, rows = np.linalg.svd(space.rows, full_matrices=False)
        return Operator.from_spectrum(1 / (1 + roots**2), rows.T, rest=1.0).in_space(space)

    def _lack(self, narrow: Constraints, wide: Constraints) -> float:
        """Σ max(0, 1 − μ) over the eigenvalues μ of (I + P_B)⁻¹(I + P_A); 0 exactly if A ⊑ B.

        With P_B − P_A = V†SV, S being +1 on B's own constraints and −1 on A's, the values 1 − μ are
        the eigenvalues of S·V(I + P_B)⁻¹V†, a matrix as small as the two differ.
        """
        self._check(narrow)
        self._check(wide)
        extra = wide - narrow
        if not extra:
            return 0.0
        own = narrow - wide
        rows = self._rows(own, extra, wide & narrow)
        gram = rows @ rows.T
        split, differing = len(own), len(own) + len(extra)
        within, across = gram[split:, split:] + np.eye(len(wide)), gram[split:, :differing]
        inner = gram[:differing, :differing] - across.T @ np.linalg.solve(within, across)
        signs = np.repeat([-1.0, 1.0], [len(own), len(extra)])
        scales, axes = np.linalg.eigh(inner)
        root = axes * np.sqrt(scales.clip(0))
        values = np.linalg.eigvalsh((root.T * signs) @ root)
        return float(values[values > 0].sum())
