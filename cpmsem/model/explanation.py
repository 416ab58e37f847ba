"""Why one sentence entails another, or does not."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpmsem.diagrams import DOWN, NEITHER, UP, Polarity, Term
from cpmsem.model.sentence import Sentence
from cpmsem.operators import Comparison, Operator, satisfaction, witness
from cpmsem.rich import Displayable
from cpmsem.tensor import Aligned, aligned

_NAMES_SHOWN = 3
_SIGNS = {UP: "⊑⋢", DOWN: "⊒⋣", NEITHER: "=≠"}


class Part(NamedTuple):
    """Two words, constituents or blocks in the same place.

    ``holds`` and ``strength`` are taken the way that the polarity asks for: premise below
    hypothesis if monotone, above it if antitone, and both if neither.
    """

    premise: str
    hypothesis: str
    polarity: Polarity
    strength: float
    holds: bool

    @property
    def sign(self) -> str:
        return _SIGNS[self.polarity][not self.holds]


@dataclass(frozen=True, eq=False)
class Witness:
    """A pure state that satisfies the premise more than the hypothesis."""

    ket: NDArray[Any]
    description: str
    premise: float
    hypothesis: float

    @classmethod
    def of(cls, ket: NDArray[Any], description: str, narrow: Operator, wide: Operator) -> Witness:
        state = Operator.pure(ket)
        return cls(ket, description, satisfaction(state, narrow), satisfaction(state, wide))

    def __str__(self) -> str:
        return (
            f"{self.description} satisfies the premise with {self.premise:.3g} and the "
            f"hypothesis with {self.hypothesis:.3g}"
        )


@dataclass(frozen=True, repr=False)
class Explanation(Displayable):
    """The two sentences part by part. ``bound`` is Theorem 5's, or None where it is not claimed."""

    parts: tuple[Part, ...]
    k_max: float
    bound: float | None
    witness: Witness | None
    remarks: tuple[str, ...]

    @property
    def notes(self) -> tuple[str, ...]:
        """What to say below the table."""
        return (*self.remarks, *([f"Witness: {self.witness}."] if self.witness else []))

    def as_dict(self) -> dict[str, Any]:
        """Plain values, for JSON."""
        return {
            "parts": [part._asdict() for part in self.parts],
            "k_max": self.k_max,
            "bound": self.bound,
            "witness": self.witness and str(self.witness),
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        rows = [("premise", "", "hypothesis", "polarity", "strength")]
        rows += [
            (p.premise, p.sign, p.hypothesis, p.polarity, f"{p.strength:.3f}") for p in self.parts
        ]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join([*table, *self.notes])


def explain(premise: Sentence, hypothesis: Sentence, whole: Comparison) -> Explanation:
    """Explain a comparison of two sentences that each have one operator."""
    places = aligned(premise.program, hypothesis.program)
    places.sort(key=lambda place: min(term.word for term in _words(place.premise)))
    parts, factors = zip(*(_part(premise, hypothesis, place) for place in places), strict=True)
    bound = None
    if None in factors:
        blocking = parts[factors.index(None)]
        remark = (
            f'Theorem 5 gives no bound: the sentence is not linear in "{blocking.premise}", which '
            f"would need {_SIGNS[blocking.polarity][0]}. k_max is {whole.k_max:.3g}."
        )
    elif len(parts) == 1 and places[0].premise == premise.program.term:
        bound = whole.k_max
        remark = f"They are compared whole, and k_max is {whole.k_max:.3g}."
    else:
        bound = prod(factors)
        written = " × ".join(f"{factor:.3g}" for factor in factors)
        remark = f"Theorem 5 gives k_max ≥ {written} = {bound:.3g}; it is {whole.k_max:.3g}."
    ket = witness(whole.a, whole.b)
    found = None if ket is None else Witness.of(ket, _described(ket, whole.a), whole.a, whole.b)
    return Explanation(parts, whole.k_max, bound, found, (remark,))


def _part(premise: Sentence, hypothesis: Sentence, place: Aligned) -> tuple[Part, float | None]:
    """A row of the table, and its factor in the bound if it allows one."""
    forward = Comparison(_value(premise, place.premise), _value(hypothesis, place.hypothesis))
    ways = [forward] * (place.polarity != DOWN) + [forward.reversed()] * (place.polarity != UP)
    holds = all(way.holds for way in ways)
    strength = min(getattr(way, premise.model.measure) for way in ways)
    texts = _text(premise, place.premise), _text(hypothesis, place.hypothesis)
    # The crisp order passes through any box of the right polarity, a grade only through CP maps.
    factor = 1.0 if holds else forward.k_max if place.linear else None
    return Part(*texts, place.polarity, strength, holds), factor


def _value(sentence: Sentence, term: Term) -> Operator:
    return sentence.run(replace(sentence.program, term=term))


def _words(term: Term) -> list[Term]:
    return [each for each in term.walk() if each.box == "word"] or [term]


def _text(sentence: Sentence, term: Term) -> str:
    if term == sentence.program.term:
        return sentence.text
    if term.box == "word":
        alone = {each for each in _words(sentence.program.term) if each.word == term.word} == {term}
        spoken_word = sentence.words[term.word].label
        return spoken_word if alone else term.role or spoken_word
    own = {each.word for each in term.walk() if each.box in ("word", "not")} or {term.word}
    others = {each.word for each in _words(sentence.program.term)} - own
    spoken = (sentence.words[i].text for i in range(min(own), max(own) + 1) if i not in others)
    return " ".join(filter(None, spoken))


def _described(ket: NDArray[Any], operator: Operator) -> str:
    space = operator.space
    if space is not None and space.basis is None:
        return "a state nearest to " + ", ".join(w for w, _ in space.nearest(ket, _NAMES_SHOWN))
    names = space.basis if space is not None and space.basis else range(len(ket))
    carrying = [i for i in np.argsort(-np.abs(ket).round(9), kind="stable") if abs(ket[i]) > 1e-9]
    terms = [f"{_amplitude(ket[i])}|{names[i]}⟩" for i in carrying[:_NAMES_SHOWN]]
    return " + ".join(terms + ["…"] * (len(carrying) > _NAMES_SHOWN)).replace("+ -", "− ")


def _amplitude(value: complex) -> str:
    if abs(value - 1) < 1e-9:
        return ""
    return f"({value:.2g})" if abs(value.imag) > 1e-9 else f"{value.real:.2g}"
