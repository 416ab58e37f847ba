"""Explaining two composed operators by their constituents (Bankova et al., Theorem 5)."""

from __future__ import annotations

from dataclasses import replace
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cpmsem.diagrams import DOWN, UP, Term
from cpmsem.operators import Comparison, Measure, Operator, witness
from cpmsem.semantics.explanation import SIGNS, Explanation, Part, Witness
from cpmsem.semantics.interface import Reading
from cpmsem.tensor import Aligned, aligned

_NAMES_SHOWN = 3


def explain(
    premise: Reading, hypothesis: Reading, whole: Comparison, measure: Measure
) -> Explanation:
    """Explain a comparison of two sentences that each have one operator."""
    places = aligned(premise.program, hypothesis.program)
    places.sort(key=lambda place: min(term.word for term in _words(place.premise)))
    parts, factors = zip(
        *(_part(premise, hypothesis, place, measure) for place in places), strict=True
    )
    bound = None
    if None in factors:
        blocking = parts[factors.index(None)]
        remark = (
            f'Theorem 5 gives no bound: the sentence is not linear in "{blocking.premise}", which '
            f"would need {SIGNS[blocking.polarity][0]}. k_max is {whole.k_max:.3g}."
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


def _part(
    premise: Reading, hypothesis: Reading, place: Aligned, measure: Measure
) -> tuple[Part, float | None]:
    """A row of the table, and its factor in the bound if it allows one."""
    forward = Comparison(_value(premise, place.premise), _value(hypothesis, place.hypothesis))
    backward = forward.reversed()
    ways = {UP: [forward], DOWN: [backward]}.get(place.polarity, [forward, backward])
    holds = all(way.holds for way in ways)
    strength = min(measure.of(way) for way in ways)
    texts = _text(premise, place.premise), _text(hypothesis, place.hypothesis)
    # The crisp order passes through any box of the right polarity, a grade only through CP maps.
    factor = 1.0 if holds else forward.k_max if place.linear else None
    return Part(*texts, place.polarity, strength, holds), factor


def _value(sentence: Reading, term: Term) -> Operator:
    return sentence.run(replace(sentence.program, term=term))


def _words(term: Term) -> list[Term]:
    return [each for each in term.walk() if each.box == "word"] or [term]


def _text(sentence: Reading, term: Term) -> str:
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
    if len(carrying) > _NAMES_SHOWN:
        terms.append("…")
    return " + ".join(terms).replace("+ -", "− ")


def _amplitude(value: complex) -> str:
    if abs(value - 1) < 1e-9:
        return ""
    return f"({value:.2g})" if abs(value.imag) > 1e-9 else f"{value.real:.2g}"
