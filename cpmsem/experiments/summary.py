"""What a run over a file of pairs comes to: coverage, accuracy, AUC and rank correlation."""

from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from math import inf, isnan, nan
from typing import Any

import numpy as np

from cpmsem.experiments.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, NON_ENTAILMENT
from cpmsem.experiments.metrics import auc, spearman


class Summary:
    """Totals over scored rows. A row that failed counts as neutral, and ranks below all others.

    A set with no contradiction among its labels has two labels, and there an answer of
    contradiction counts as neutral. A figure that does not apply is None.
    """

    def __init__(self, measures: Sequence[str] = ("strength",)) -> None:
        self.pairs = self.answered = 0
        self.first_failure = ""
        # How often each (gold label, answer) came up.
        self.confusion: Counter[tuple[str, str]] = Counter()
        # Ranks need every value, so these grow, by 8 bytes each for a row that has a gold value.
        self._truth, self._grades = array("d"), array("d")
        self._values = {measure: array("d") for measure in measures}

    def add(self, row: Mapping[str, Any]) -> None:
        self.pairs += 1
        self.answered += not row["error"]
        if row["error"] and not self.first_failure:
            self.first_failure = f"line {row['line']}: {row['error']}"
        gold, grade = row["gold"], row.get("gold_score")
        if gold:
            self.confusion[gold, row["label"]] += 1
        if gold or grade is not None:
            self._truth.append(gold == ENTAILMENT if gold else nan)
            self._grades.append(nan if grade is None else grade)
            for measure, values in self._values.items():
                values.append(-inf if row["error"] else row[measure])

    @property
    def coverage(self) -> float | None:
        """The share of the pairs that got an answer."""
        return _share(self.answered, self.pairs)

    @property
    def labelled(self) -> int:
        return self.confusion.total()

    @property
    def labels(self) -> int | None:
        """How many labels the set has: 2 or 3."""
        golds = {gold for gold, _ in self.confusion}
        return 2 + (CONTRADICTION in golds) if golds else None

    @property
    def accuracy(self) -> float | None:
        return _share(self._tally((ENTAILMENT, CONTRADICTION, NEUTRAL))[0], self.labelled)

    @property
    def precision(self) -> float | None:
        """The share of the answers other than neutral that were right."""
        return _share(*self._tally((ENTAILMENT, CONTRADICTION)))

    @property
    def auc(self) -> dict[str, float]:
        """For each measure, how well it ranks entailments above the other pairs."""
        truth = np.array(self._truth)
        known = ~np.isnan(truth)
        if len(np.unique(truth[known])) < 2:
            return {}
        return {name: auc(truth[known], np.array(x)[known]) for name, x in self._values.items()}

    @property
    def spearman(self) -> dict[str, float]:
        """For each measure, its rank correlation with the file's scores."""
        grades = np.array(self._grades)
        known = ~np.isnan(grades)
        found = {
            name: spearman(grades[known], np.array(x)[known]) for name, x in self._values.items()
        }
        return {name: rho for name, rho in found.items() if not isnan(rho)}

    def _tally(self, answers: Sequence[str]) -> tuple[int, int]:
        """How many answers of these kinds were right, and how many there were."""
        right = total = 0
        for (gold, answer), count in self.confusion.items():
            if answer == CONTRADICTION and self.labels == 2:
                answer = NEUTRAL
            if answer in answers:
                total += count
                right += count * (gold in (answer, answer != ENTAILMENT and NON_ENTAILMENT))
        return right, total

    def as_dict(self) -> dict[str, Any]:
        """The figures as plain values, for JSON."""
        names = "pairs answered coverage labelled labels accuracy precision auc spearman"
        return {name: getattr(self, name) for name in names.split()}

    def __repr__(self) -> str:
        lines = {
            "pairs": f"{self.pairs:,}",
            "coverage": f"{self.coverage or 0:.1%} ({self.pairs - self.answered:,} failed)",
        }
        if self.labelled:
            lines["accuracy"] = f"{self.accuracy:.1%} of {self.labelled:,}, {self.labels} labels"
        if self.precision is not None:
            given = self._tally((ENTAILMENT, CONTRADICTION))[1]
            lines["precision"] = f"{self.precision:.1%} of {given:,} answers other than neutral"
        for title, figures in (("AUC", self.auc), ("Spearman", self.spearman)):
            if figures:
                lines[title] = ", ".join(f"{x:.3f} by {name}" for name, x in figures.items())
        return "\n".join(f"{title:<11}{text}" for title, text in lines.items())


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
