"""Work that is timed in a new process: python jobs.py JOB INPUT.json.

It uses only what the last release has too, so that one script times both. Each job prepares its
work, and returns the function to be timed.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cpmsem

Work = Callable[[], Any]


def _label_and_strength(result: cpmsem.Entailment) -> tuple[str, float]:
    return result.label, result.strength


def _label(result: cpmsem.Entailment) -> tuple[str]:
    return (result.label,)


def _labels(answers: Any) -> list[str]:
    return ["neutral" if isinstance(each, cpmsem.CpmsemError) else each[0] for each in answers]


def graded(pairs: list) -> Work:
    return lambda: _labels(cpmsem.english().stream(pairs, _label_and_strength))


def labelled_on_one_core(pairs: list) -> Work:
    model = cpmsem.english()
    model.entails("a dog runs", "a cat runs")
    return lambda: _labels(model.stream(pairs, _label, jobs=1))


def readable(texts: list) -> Work:
    answers = cpmsem.english().stream(zip(texts, texts, strict=True), _label, jobs=1)
    return lambda: [t for t, each in zip(texts, answers, strict=True) if isinstance(each, tuple)]


def holds(texts: list) -> Work:
    model = cpmsem.english()
    model.entails("a dog runs", "a cat runs")
    return lambda: int(model.matrix(texts, "holds").sum())


def operator_cards(given: list) -> Work:
    options, texts = given
    model = cpmsem.english(**options)
    model("a dog runs").operator._repr_mimebundle_()
    operators = [model(text).operator for text in texts]
    return lambda: [len(each._repr_mimebundle_()) for each in operators]


def widest_word(dim: int) -> Work:
    model = cpmsem.english("mult", dim=dim)
    return lambda: model.word("entity", "n").dim


def vector_file(path: str) -> Work:
    return lambda: cpmsem.lexicon.load_vectors(path).get("dog") is None


if __name__ == "__main__":
    work = globals()[sys.argv[1]](json.loads(Path(sys.argv[2]).read_text()))
    start = time.perf_counter()
    result = work()
    print(json.dumps([time.perf_counter() - start, result]))
