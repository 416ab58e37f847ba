"""The default model's labels on model-labelled pairs."""

import csv

import pytest
from judged_pairs import FOLDER, judgements

import cpmsem
from cpmsem.errors import ParseError

MODEL = cpmsem.english()
ALLOWED = {
    "=>": {"entailment"},
    "><": {"contradiction"},
    "??": {"neutral"},
    "/>": {"neutral", "contradiction"},
}
SIGNS = {"entailment": "=>", "contradiction": "><", "neutral": "??", "not-entailment": "/>"}


@pytest.mark.parametrize(
    ("premise", "sign", "hypothesis"),
    [each for path in sorted(FOLDER.glob("*.txt")) for each in judgements(path.name)],
)
def test_judgement(premise, sign, hypothesis):
    assert MODEL.entails(premise, hypothesis).label in ALLOWED[sign]


@pytest.mark.xfail(reason="a known miss")
@pytest.mark.parametrize(("premise", "sign", "hypothesis"), judgements("missed.pairs"))
def test_missed_inference(premise, sign, hypothesis):
    assert MODEL.entails(premise, hypothesis).label in ALLOWED[sign]


def label_or_neutral(premise, hypothesis):
    try:
        return MODEL.entails(premise, hypothesis).label
    except ParseError:
        return "neutral"


@pytest.fixture(scope="module")
def probes():
    """Pairs written to catch the model out, each with the labels allowed and the one given."""
    with (FOLDER / "cases.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    pairs = [(row["premise"], row["hypothesis"]) for row in rows]
    allowed = [ALLOWED[SIGNS[row["label"]]] for row in rows]
    return list(zip(pairs, allowed, (label_or_neutral(*pair) for pair in pairs), strict=True))


def test_at_most_one_probe_in_a_hundred_gets_a_wrong_entailment_or_contradiction(probes):
    wrong = [pair for pair, allowed, label in probes if label not in allowed | {"neutral"}]
    assert len(wrong) <= len(probes) / 100, wrong


def test_nine_in_ten_valid_inferences_are_found(probes):
    found = [label in allowed for _, allowed, label in probes if "neutral" not in allowed]
    assert sum(found) >= 0.9 * len(found)
