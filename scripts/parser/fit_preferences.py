"""Fit the preferences of English, and write grammars/english/preferences.npz.

It learns from a treebank, less the fifth that is set aside, from the model-labelled readings, from
the classes' examples and from the judgements. Run it after adding classes.
"""

import argparse
import gc
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

import cpmsem
from cpmsem.grammar import COST_UNIT, Grammar
from cpmsem.grammar.preferences import SCALE_STEPS, Preferences, column_key, entry_key
from cpmsem.grammar.weights import STEPS_PER_COST, Matrix, numbered, write_weights
from cpmsem.grammar_files.reading import BUNDLED
from scripts.parser.beam import choices, fit_beam
from scripts.parser.lessons import lessons
from scripts.parser.ranking import Name, Pool, Ranking

ROUNDS = 2
LEAST_CONTEXTS = 7


def _steps(values: object) -> np.ndarray:
    return np.rint(values).clip(-127, 127).astype(np.int8)


def _listed(weights: dict[str, float], steps: int) -> Matrix:
    kept = {name: w * steps for name, w in sorted(weights.items()) if round(w * steps)}
    values = _steps([[0, 0], *([0, each] for each in kept.values())])
    return Matrix(["", *kept], ["", "weight"], values)


class Layout:
    """The rows and columns of the file: the contexts that are common, and the grammar's entries."""

    def __init__(self, grammar: Grammar, pools: list[Pool]) -> None:
        counts = Counter(row for pool in pools for context in pool.contexts for row in context)
        self.rows = numbered([("",), *sorted(r for r, n in counts.items() if n >= LEAST_CONTEXTS)])
        unsaid = grammar.supertagger.unsaid.words
        self.entries = [*grammar.entries, *(word.entry for word in unsaid)]
        types = {str(entry.type) for entry in grammar.entries}
        self.columns = numbered(["", *sorted(types | {*map(column_key, unsaid)})])
        self.shape = len(self.rows), len(self.columns)

    def contents(self, weights: dict[Name, float], beam: np.ndarray) -> bytes:
        kinds: dict[str, dict] = {kind: {} for kind, _ in weights}
        for (kind, name), weight in weights.items():
            kinds[kind][name] = weight
        costs = np.zeros(self.shape)
        for (row, column), weight in kinds["context"].items():
            costs[self.rows[row], self.columns[column]] = weight
        biases = kinds["lemma"] | {
            entry_key(e): kinds["entry"].get(entry_key(e), 0) + kinds["class"].get(e.name, 0)
            for e in self.entries
        }
        # Each column has its cost, and beside that its weight for the beam.
        columns = [name for name in self.columns for _ in range(2)]
        paired = np.stack([costs, np.rint(beam)], axis=-1).reshape(len(self.rows), -1)
        rows = ["\t".join(row) for row in self.rows]
        matrices = {
            "contexts": Matrix(rows, columns, _steps(paired * STEPS_PER_COST)),
            "biases": _listed(biases, STEPS_PER_COST),
            "scales": _listed(kinds["scale"], SCALE_STEPS),
            "rates": _listed(kinds["rate"], COST_UNIT),
        }
        return write_weights(matrices, {"entries": sorted({*map(entry_key, self.entries)})})


def fit(treebank: Path) -> bytes:
    grammar = cpmsem.load({"extends": "english", "fitted": {"preferences": ""}}).grammar
    pools = []
    for lesson in lessons(grammar, treebank):
        with suppress(cpmsem.CpmsemError):
            pools.append(Pool(lesson, grammar))
    layout = Layout(grammar, pools)
    for number in range(1, ROUNDS + 1):
        for pool in pools:
            pool.extend(grammar)
        pools = [pool for pool in pools if pool.candidates]
        ranking = Ranking([pool for pool in pools if pool.is_usable], grammar, {*layout.rows})
        fitted = ranking.fit()
        weights = dict(zip(ranking.names, fitted.tolist(), strict=True))
        contents = layout.contents(weights, np.zeros(layout.shape))
        grammar = replace(grammar, preferences=Preferences(contents))
        print(f"round {number}: learnt from {len(ranking.pools)} of {len(pools)} texts", flush=True)

    # The beam should keep the good readings, and the others that come close.
    costs = ranking.costs(fitted)
    shares = (
        ranking.shares(costs)[0] + ranking.shares(np.where(ranking.good, costs, np.inf))[0]
    ) / 2
    by_pool = zip(ranking.pools, np.split(shares, ranking.firsts[1:]), strict=True)
    texts = [choices(pool, own.tolist(), grammar, layout.rows) for pool, own in by_pool]
    tags = [number for row, number in layout.rows.items() if row[0] == "tag"]
    return layout.contents(weights, fit_beam(texts, layout.shape, tags))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="en_ewt-ud-dev.conllu")
    # Millions of readings are kept, and Python would search them for cycles again and again.
    gc.disable()
    contents = fit(parser.parse_args().treebank)
    (BUNDLED / "english" / "preferences.npz").write_bytes(contents)


if __name__ == "__main__":
    main()
