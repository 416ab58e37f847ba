"""The default model's verdicts on texts with pronouns, ellipsis and scope."""

from pathlib import Path

import pytest

import cpmsem

LABELS = {"+": "entailment", "-": "contradiction", "?": "neutral"}


def problems():
    premise = ""
    for line in Path(__file__).with_name("problems.txt").read_text("utf-8").splitlines():
        if line.startswith(" "):
            mark, hypothesis = line.split(maxsplit=1)
            yield premise, hypothesis, LABELS[mark]
        elif line and not line.startswith("#"):
            premise = line


@pytest.mark.parametrize(("premise", "hypothesis", "label"), list(problems()))
def test_the_verdict(premise, hypothesis, label):
    assert cpmsem.english().entails(premise, hypothesis).label == label
