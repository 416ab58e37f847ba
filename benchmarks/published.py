"""The published compositions, beside plain NumPy and beside DisCoPy and lambeq."""

import os
import tracemalloc
from collections.abc import Iterator

import numpy as np
from threadpoolctl import threadpool_limits

import cpmsem
from benchmarks import tables_baseline as plain
from benchmarks.inputs import Words
from benchmarks.measure import Row, Run, faster, median, shown, timed
from benchmarks.peers import PEERS

PAIRS = 1000
CORES = os.cpu_count() or 1


def _eigvalsh_seconds(dim: int) -> float:
    """One eigvalsh on one core."""
    matrices = np.random.default_rng(0).normal(size=(21, dim, dim))
    with threadpool_limits(1):
        return median(np.linalg.eigvalsh, matrices + matrices.swapaxes(1, 2))


def _cache(model: cpmsem.Model, words: Words) -> dict[tuple[str, str], np.ndarray]:
    """Build every word, and return the dense matrices that the baseline starts from."""
    kinds = {"n": words.nouns, "v": words.verbs}
    keys = {(word, pos) for pos, steps in kinds.items() for step in steps for word in step}
    return {key: model.lexicon.operator(*key).matrix for key in keys}


def score(run: Run) -> Iterator[Row]:
    """The paper's four patterns in equal shares. A negated word has its hypernym first."""
    words = Words(run.seed)
    lexicon = cpmsem.english("mult", dim=300).lexicon
    matrices = _cache(cpmsem.english("mult", lexicon=lexicon), words)
    one, floor = np.eye(300), _eigvalsh_seconds(300) / CORES

    def dense(word: str, pos: str, negated: bool) -> np.ndarray:
        return one - matrices[word, pos] if negated else matrices[word, pos]

    products = {"mult": (np.multiply, 1.5), "bmult": (plain.bmult, 8), "kmult": (plain.kmult, 8)}
    for name, (product, target) in products.items():
        pairs = [
            [(nouns[side ^ i % 2], i % 2, verbs[side ^ i // 2 % 2], i // 2 % 2) for side in (0, 1)]
            for i, (nouns, verbs) in enumerate(words.steps(PAIRS))
        ]
        texts = [
            tuple(
                f"some {'non-' * non}{noun} do {'not ' * no}{verb}" for noun, non, verb, no in pair
            )
            for pair in pairs
        ]

        def baseline(pairs=pairs, product=product) -> list[float]:
            sides = (
                [
                    product(dense(noun, "n", non), dense(verb, "v", no))
                    for noun, non, verb, no in pair
                ]
                for pair in pairs
            )
            return [plain.measures(*both)[1] for both in sides]

        theirs, expected = timed(baseline)
        ours, values = timed(cpmsem.english(name, lexicon=lexicon).score, texts)
        np.testing.assert_allclose(values, expected, atol=1e-5)
        also = f"; {ours / PAIRS / floor:.2f} of one eigvalsh a pair a core"
        work = f"`score`, {PAIRS:,} pairs, {name}, d = 300"
        yield faster(work, ours, "NumPy", theirs, target, also)


def tables(run: Run) -> Iterator[Row]:
    timing = plain.time_tables(seed=run.seed)
    assert timing.difference < 0.03
    yield faster("Tables 1 to 4", timing.ours, "NumPy", timing.plain, 10)


def sentence(run: Run) -> Iterator[Row]:
    words = Words(run.seed, 40)
    for dim, target, repeats in ((50, 20, 15), (300, 1000, 1)):
        model = cpmsem.english("mult", dim=dim)
        matrices = _cache(model, words)
        drawn = dict.fromkeys((words.noun(), words.verb(), words.noun()) for _ in range(300))
        reader = cpmsem.english("mult", dim=2)
        triples = [t for t in drawn if [w.pos for w in reader(" ".join(t)).words] == [*"nvn"]]
        texts = [" ".join(triple) for triple in triples]
        ours = median(lambda text, model=model: model(text).operator.matrix, texts)
        inputs = [[matrices[key] for key in zip(each, "nvn", strict=True)] for each in triples]
        times = {}
        for name, peer in PEERS.items():
            np.testing.assert_allclose(peer(inputs[0]), model(texts[0]).operator, atol=1e-12)
            times[name] = median(peer, inputs[1 : 1 + repeats])
        best = min(times, key=times.__getitem__)
        yield faster(f"Transitive sentence, d = {dim}", ours, best, times[best], target)
    for name in ("mult", "kmult"):
        model = cpmsem.english(name, lexicon=model.lexicon)
        text = words.sentence(20)
        for word in model(text).content_words:
            model.meanings.state(word)
        tracemalloc.start()
        seconds, _ = timed(lambda model=model, text=text: model(text).operator)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        yield Row(f"20 words, {name}, d = 300", seconds, "", f"{peak:.0f} MB", "100 MB", peak < 100)


def matrix(run: Run) -> Iterator[Row]:
    words = Words(run.seed)
    texts = [f"some {nouns[0]} do {verbs[1]}" for nouns, verbs in words.steps(1000)]
    pairs = len(texts) * (len(texts) - 1) // 2
    floor = pairs * _eigvalsh_seconds(50) / CORES
    for name in ("mult", "kmult"):
        model = cpmsem.english(name)
        _cache(model, words)
        seconds, _ = timed(model.matrix, texts)
        beside = f"one eigvalsh an unordered pair a core {shown(floor)}"
        yield Row(
            f"`matrix`, 1,000 phrases, {name}, d = 50",
            seconds,
            beside,
            f"{seconds / floor:.2f} of it",
        )
    seconds, _ = timed(cpmsem.english().matrix, texts[:150])
    yield Row(
        "`matrix`, 150 phrases, default model", seconds, "", f"{150**2 / seconds:,.0f} pairs/s"
    )
