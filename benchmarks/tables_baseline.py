"""Tables 1 to 4 in plain NumPy, and their time beside that of ``reproduce``.

The baseline has its word matrices ready and leaves BLAS on its default threads. It takes one dense
``eigh`` for each BMult or KMult, and one ``eigvalsh`` for each pair, which serves both measures.

    python benchmarks/tables_baseline.py [SV_FILE]
"""

import sys
import time
from typing import NamedTuple

import numpy as np

from cpmsem.experiments import read_dataset, reproduce, wordnet_dataset
from cpmsem.lexicon import HyponymLexicon

NOISE = 1e-12


def bmult(state, effect):
    values, vectors = np.linalg.eigh(effect)
    root = (vectors * np.sqrt(np.where(values > NOISE, values, 0))) @ vectors.T
    return root @ state @ root


def kmult(state, effect):
    values, vectors = np.linalg.eigh(effect)
    eigenspace = np.cumsum(np.diff(values, prepend=values[0]) > NOISE)
    kept = (vectors.T @ state @ vectors) * (eigenspace[:, None] == eigenspace) * values
    return vectors @ kept @ vectors.T


MODELS = [
    lambda noun, verb: verb,
    lambda noun, verb: noun,
    lambda noun, verb: (noun + verb) / 2,
    lambda noun, verb: noun * verb,
    bmult,
    lambda noun, verb: bmult(verb, noun),
    kmult,
    lambda noun, verb: kmult(verb, noun),
]


def measures(a, b):
    values = np.linalg.eigvalsh(b - a)
    values[np.abs(values) < NOISE] = 0
    if values.min() >= 0:
        return 1.0, 1.0
    k_e = 1 - np.linalg.norm(values[values < 0]) / np.linalg.norm(a)
    return values.sum() / np.abs(values).sum(), k_e


def negations(noun, verb, other_noun, other_verb):
    """The pair under each of the paper's four headings."""
    one = np.eye(len(noun))
    for verbs in ((verb, other_verb), (one - other_verb, one - verb)):
        for nouns in ((noun, other_noun), (one - other_noun, one - noun)):
            yield zip(nouns, verbs, strict=True)


def plain_scores(rows):
    """By measure, model, negation and row."""
    scores = [
        [
            [measures(model(*first), model(*second)) for model in MODELS]
            for first, second in negations(*row)
        ]
        for row in rows
    ]
    return np.array(scores).T.round(10)


def plain_tables(positives, negatives, resamples=100):
    """Mean AUCs by measure, model and negation. A row is a noun, a verb, a noun and a verb."""
    above, below = plain_scores(positives), plain_scores(negatives)
    random = np.random.default_rng(0)
    total = np.zeros(above.shape[:-1])
    for _ in range(resamples):
        i, j = (random.integers(len(rows), size=len(rows)) for rows in (positives, negatives))
        for cell in np.ndindex(total.shape):
            total[cell] += (np.sign(above[cell][i, None] - below[cell][j]).mean() + 1) / 2
    return total / resamples


class Timing(NamedTuple):
    """Seconds for each route, and the largest difference between their figures."""

    ours: float
    plain: float
    difference: float


def time_tables(path=None, size=135, dims=(300, 50), seed=0):
    """Both routes on an SV file, or on ``size`` entailing pairs and their reverses.

    Each starts with the words built, and with nothing else cached. Their resamples differ, which
    alone parts their figures.
    """
    dataset = read_dataset(path, "SV") if path else wordnet_dataset("SV", size, seed)
    ours = plain = difference = 0.0
    for dim in dims:
        lexicon = HyponymLexicon(dim=dim)
        rows = [
            [
                [lexicon.operator(t.lemma, t.pos).matrix for phrase in pair for t in phrase.terms]
                for pair in pairs
            ]
            for pairs in (dataset.positives, dataset.negatives)
        ]
        start = time.perf_counter()
        report = reproduce(dataset, vectors=lexicon, controls=False, progress=False)
        middle = time.perf_counter()
        expected = plain_tables(*rows)
        ours, plain = ours + middle - start, plain + time.perf_counter() - middle
        found = np.array([table.values for table in report.tables])
        difference = max(difference, float(np.abs(found - expected).max()))
    return Timing(ours, plain, difference)


if __name__ == "__main__":
    timing = time_tables(*sys.argv[1:2])
    print(
        f"reproduce {timing.ours:.1f} s, plain NumPy {timing.plain:.1f} s: "
        f"{timing.plain / timing.ours:.1f} times. The figures agree within {timing.difference:.3f}."
    )
