"""An Entailment: two sentences compared in the graded Löwner order."""

from __future__ import annotations

from typing import Any, Literal

from cpmsem.errors import CompileError
from cpmsem.lazy import lazy
from cpmsem.model.explanation import Explanation, explain
from cpmsem.model.sentence import Sentence
from cpmsem.operators import Comparison, Operator, leq, negate
from cpmsem.rich import Displayable
from cpmsem.tensor import Program

Label = Literal["entailment", "contradiction", "neutral"]
MEASURES = ("strength", "k_max", "k_ba", "k_e", "holds")


class Entailment(Displayable):
    """How far ``premise`` entails ``hypothesis``. Each figure is computed when it is asked for.

    It is true, as a condition, when the crisp order holds.
    """

    def __init__(self, premise: Sentence, hypothesis: Sentence) -> None:
        self.premise = premise
        self.hypothesis = hypothesis

    @lazy
    def operators(self) -> tuple[Operator, Operator]:
        """The premise's operator and the hypothesis's, as they are compared."""
        narrow, wide = self.premise.operator, self.hypothesis.operator
        if narrow.dim != wide.dim:
            raise CompileError(
                f'"{self.premise.text}" ({self.premise.type}, dimension {narrow.dim}) and '
                f'"{self.hypothesis.text}" ({self.hypothesis.type}, dimension {wide.dim}) lie in '
                "different spaces, so they cannot be compared."
            )
        return narrow, wide

    @lazy
    def comparison(self) -> Comparison:
        return Comparison(*self.operators)

    @property
    def holds(self) -> bool:
        """The crisp Löwner order of the two ``operators``."""
        return self.comparison.holds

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
        return float(getattr(self, self.premise.model.measure))

    @lazy
    def contradicts(self) -> bool:
        """Whether one sentence is a negation, I − X, and the other lies below X.

        A ⊑ I − B alone would say little here: products shrink, so most sentences satisfy it.
        """
        narrow, wide = self.operators
        return (_is_negation(self.hypothesis.program) and leq(narrow, negate(wide))) or (
            _is_negation(self.premise.program) and leq(wide, negate(narrow))
        )

    @property
    def label(self) -> Label:
        return "entailment" if self.holds else "contradiction" if self.contradicts else "neutral"

    @property
    def unknown(self) -> tuple[str, ...]:
        """The words that the model has never seen, each a concept of its own."""
        return tuple(dict.fromkeys(self.premise.unknown + self.hypothesis.unknown))

    @property
    def senses(self) -> dict[str, str]:
        """The sense in which each word was taken, where it was taken in just one."""
        words = self.premise.content_words + self.hypothesis.content_words
        return {word.lemma: word.sense for word in words if word.sense}

    def explain(self) -> Explanation:
        """The two sentences lined up part by part, with a witness if the order fails."""
        return explain(self.premise, self.hypothesis, self.comparison)

    def reversed(self) -> Entailment:
        """The hypothesis against the premise, with no second decomposition."""
        back = Entailment(self.hypothesis, self.premise)
        back.comparison = self.comparison.reversed()
        return back

    def as_dict(self) -> dict[str, Any]:
        """The result as plain values, for JSON or a data frame."""
        return {
            "premise": self.premise.text,
            "hypothesis": self.hypothesis.text,
            "composition": self.premise.model.composition.name,
            "label": self.label,
            "holds": self.holds,
            **{name: getattr(self, name) for name in ("strength", "k_max", "k_ba", "k_e")},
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
        return "\n".join(lines)


def _is_negation(program: Program) -> bool:
    return program.term.box == "not"
