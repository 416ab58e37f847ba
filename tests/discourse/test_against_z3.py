"""A sample of generated texts. scripts/check_texts.py runs as many as are asked for."""

import pytest

import cpmsem

pytest.importorskip("z3")
from generated_texts import compared, judged


def test_no_verdict_is_invalid_and_the_valid_are_found():
    tally, faults = compared(cpmsem.english(), judged(range(120)))
    assert [fault for fault in faults if fault[0] != "missed"] == []
    assert tally["valid"] > 50
    assert tally["found"] >= 0.98 * tally["valid"]
