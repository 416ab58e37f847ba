"""Running a sentence's Program on the user's own tensors."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cpmsem.errors import UsageError
from cpmsem.grammar import Word
from cpmsem.operators.arrays import Stack, alike


def evaluate(sentence: Any, words: Mapping[Any, Any]) -> Stack:
    """A sentence's meaning, with ``words`` in place of the model's own.

    A key is a lemma, (lemma, pos) or (lemma, pos, sense). A value is a matrix or a stack of them.
    The words that are not given are the model's, as constants on the same device.
    """
    if not isinstance(words, Mapping):
        raise UsageError(f"words is a dict of lemmas and matrices, not {type(words).__name__}.")
    program = sentence.model.semantics.composed(sentence)
    meanings = sentence.model.meanings
    used = {leaf: sentence.word(*leaf) for leaf in program.leaves}
    given = {
        leaf: found for leaf, word in used.items() if (found := _given(word, words)) is not None
    }
    if words and not given:
        # The result belongs on the words' device even if it uses none of them.
        given[-1, ""] = next(iter(words.values()))
    for leaf, word in used.items():
        if leaf not in given:
            given[leaf] = meanings.state(word) if word.state is None else word.state
    states = dict(zip(given, alike(given.values()) if given else (), strict=True))
    # With an axis in front, a NumPy matrix is a stack too, and is not made an Operator.
    labels = [word.label for word in sentence.words]
    result = program.run(lambda *leaf: states[leaf][None], meanings.dims, labels, sentence.word)
    return result[0] if used else alike([result, *states.values()])[0]


def _given(word: Word, words: Mapping[Any, Any]) -> Any:
    keys = ((word.lemma, word.pos, word.sense), (word.lemma, word.pos), word.lemma, word.text)
    return next((words[key] for key in keys if key in words), None)
