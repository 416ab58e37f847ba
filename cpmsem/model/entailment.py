"""An Entailment: two sentences compared in the graded Löwner order."""

from __future__ import annotations

from numbers import Real
from typing import Any, cast

from cpmsem import operators
from cpmsem.errors import UsageError
from cpmsem.lazy import lazy
from cpmsem.model.proof import Proof
from cpmsem.model.sentence import Sentence
from cpmsem.operators import Comparison, MeasureLike, Operator, measure_of
from cpmsem.rich import Displayable, with_card
from cpmsem.semantics import Explanation, Label, Verdict

MEASURES = ("strength", "conflict", *operators.MEASURES)
# What a verdict says itself, with no need of its operators.
OF_THE_VERDICT = ("strength", "holds", "conflict")


class Entailment(Displayable):
    """How far ``premise`` entails ``hypothesis``. Each figure is computed when it is asked for.

    It is true, as a condition, when the crisp order holds.
    """

    def __init__(self, verdict: Verdict) -> None:
        self._first = verdict

    @lazy
    def _verdict(self) -> Verdict:
        return self._first.settled()

    @property
    def premise(self) -> Sentence:
        """The premise, in the reading that the verdict is about."""
        return cast(Sentence, self._verdict.premise)

    @property
    def hypothesis(self) -> Sentence:
        """The hypothesis, in the reading that the verdict is about."""
        return cast(Sentence, self._verdict.hypothesis)

    @property
    def operators(self) -> tuple[Operator, Operator]:
        """The premise's operator and the hypothesis's, as they are compared."""
        return self._verdict.operators

    @property
    def comparison(self) -> Comparison:
        return self._verdict.comparison

    @property
    def holds(self) -> bool:
        """The crisp Löwner order of the two ``operators``."""
        return self._first.holds and self._verdict.holds

    @property
    def k_max(self) -> float:
        """The largest k in [0, 1] for which B − kA is positive."""
        return self.comparison.k_max

    @property
    def k_ba(self) -> float:
        """tr(D − E) / tr(D + E), in [−1, 1], where B − A = D − E."""
        return self.comparison.k_ba

    @property
    def k_e(self) -> float:
        """1 − ‖E‖ / ‖A‖, in [0, 1]."""
        return self.comparison.k_e

    @property
    def strength(self) -> float:
        """The model's own measure, in [0, 1]."""
        return self._verdict.strength

    def grade(self, measure: MeasureLike = "strength") -> float:
        """Any measure of the two ``operators``, by its name or as a function of them."""
        if measure in OF_THE_VERDICT:
            return float(getattr(self, str(measure)))
        return measure_of(measure).of(self.comparison)

    @property
    def contradicts(self) -> bool:
        """Whether one sentence entails the other's negation."""
        return self._verdict.contradicts

    @property
    def conflict(self) -> float:
        """The strength, in [0, 1], with which one sentence entails the other's negation."""
        return self._verdict.conflict

    @property
    def label(self) -> Label:
        """What is proved: ``"entailment"``, ``"contradiction"``, or else ``"neutral"``."""
        return self._verdict.label

    def label_at(self, entailment: float = 1.0, contradiction: float = 1.0) -> Label:
        """The label, or where nothing is proved, the one whose grade reaches its threshold.

        ``entailment`` is the threshold on ``strength``, and ``contradiction`` that on ``conflict``.
        If both are reached, the grade that is further past its threshold wins.
        """
        for name, value in (("entailment", entailment), ("contradiction", contradiction)):
            if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= value <= 1:
                raise UsageError(f"the threshold {name} is a number from 0 to 1, not {value!r}.")
        if self.label != "neutral":
            return self.label
        support, conflict = self.strength - entailment, self.conflict - contradiction
        if max(support, conflict) < 0:
            return "neutral"
        return "entailment" if support >= conflict else "contradiction"

    @property
    def proof(self) -> Proof | None:
        """The steps by which the default model proved the label, or None if it is neutral."""
        steps = self._verdict.proof
        return None if steps is None else Proof(steps)

    @property
    def countermodel(self) -> Any:
        """An ``nltk.sem.Model`` in which the premises hold and the hypothesis fails, or None."""
        model = self._verdict.countermodel
        return model and with_card(model, "countermodel")

    @property
    def gave_up(self) -> bool:
        """Whether the label is neutral because the search for a proof reached a limit."""
        return self._verdict.gave_up

    @property
    def inconsistent(self) -> bool:
        """Whether the premises contradict each other. Those that do so prove nothing."""
        return self._verdict.inconsistent

    @property
    def notes(self) -> tuple[str, ...]:
        """What to know beside the label, in plain sentences."""
        read = (*self.premise.notes, *self.hypothesis.notes)
        return tuple(dict.fromkeys((*self._verdict.notes, *read)))

    @property
    def unknown(self) -> tuple[str, ...]:
        """The words that the model has never seen, each a concept of its own."""
        return tuple(dict.fromkeys(self.premise.unknown + self.hypothesis.unknown))

    @property
    def senses(self) -> dict[str, str]:
        """The sense in which each word was taken, where it was taken in just one."""
        return self._verdict.senses

    def explain(self) -> Explanation:
        """The two sentences lined up part by part, with a witness if the order fails."""
        return self._verdict.explain()

    def reversed(self) -> Entailment:
        """The hypothesis against the premise, with no second decomposition."""
        return Entailment(self._first.reversed())

    def as_dict(self) -> dict[str, Any]:
        """The result as plain values, for JSON or a data frame."""
        return {
            "premise": self.premise.text,
            "hypothesis": self.hypothesis.text,
            "composition": self.premise.model.composition.name,
            "label": self.label,
            "holds": self.holds,
            **{name: getattr(self, name) for name in ("strength", "k_max", "k_ba", "k_e")},
            "conflict": self.conflict,
            "gave_up": self.gave_up,
            "notes": list(self.notes),
            "readings": [str(s.parse or s.text) for s in (self.premise, self.hypothesis)],
            "senses": self.senses,
            "unknown": list(self.unknown),
        }

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        sign = "⊑" if self.holds else "⋢"
        grades = {
            "strength": self.strength,
            "k_max": self.k_max,
            "k_BA": self.k_ba,
            "k_E": self.k_e,
        }
        # Only a value of exactly 1 is shown as 1.000.
        shown = {name: 0.999 if 0.999 < value < 1 else value for name, value in grades.items()}
        lines = [
            f'{self.label}: "{self.premise.text}" {sign} "{self.hypothesis.text}"',
            "   ".join(f"{name} {value:.3f}" for name, value in shown.items()),
        ]
        if self.senses:
            lines.append("senses: " + ", ".join(f"{w} = {s}" for w, s in self.senses.items()))
        if self.unknown:
            lines.append("unknown words: " + ", ".join(self.unknown))
        return "\n".join([*lines, *self.notes])
