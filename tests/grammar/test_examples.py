"""Each class of a bundled grammar shows its use by an example."""

import pytest

import cpmsem
from cpmsem.diagrams import fragment
from cpmsem.grammar_files.reading import bundled_grammars

GRAMMARS = [cpmsem.load(name).grammar for name in bundled_grammars()]


def test_every_wiring_of_english_can_be_read():
    entries = (entry for entries, _ in cpmsem.english().grammar.examples for entry in entries)
    assert all(len(fragment(entry).outputs) == len(entry.type) for entry in entries)


def test_each_class_of_english_has_an_example():
    examples = cpmsem.english().grammar.examples
    assert len(examples) > 100
    lacking = [entries[0] for entries, texts in examples if not texts]
    assert [entry.name for entry in lacking if not entry.typed_only] == []


@pytest.mark.parametrize(
    ("grammar", "entries", "text"),
    [
        pytest.param(grammar, entries, text, id=f"{entries[0].name}: {text}")
        for grammar in GRAMMARS
        for entries, texts in grammar.examples
        for text in texts
    ],
)
def test_the_best_reading_of_an_example_uses_its_class(grammar, entries, text):
    best = next(grammar.chart(text).readings())
    assert any(word.entry in entries for word in best.words), best
