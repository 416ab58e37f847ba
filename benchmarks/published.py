"""The published compositions, beside plain NumPy and beside DisCoPy and lambeq."""

import os
import statistics
import tracemalloc
from collections.abc import Iterator

import numpy as np
from threadpoolctl import threadpool_limits

import cpmsem
from benchmarks import tables_baseline as plain
from benchmarks.inputs import Words, content_words
from benchmarks.measure import Row, Run, compared, median, process, shown, timed
from benchmarks.peers import PEERS

PAIRS = 1000
_TABLE_PAIRS, _MATRIX_TEXTS = 40, 300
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

    products = {"mult": np.multiply, "bmult": plain.bmult, "kmult": plain.kmult}
    for name, product in products.items():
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
        # A few drawn phrases have a likelier reading than the one that the baseline is given.
        assert np.isclose(values, expected, atol=1e-5).mean() > 0.98
        also = f"; {ours / PAIRS / floor:.2f} of one eigvalsh a pair a core"
        work = f"`score`, {PAIRS:,} pairs, {name}, d = 300"
        yield compared(work, ours, "NumPy", theirs, also)


def reproduce(run: Run) -> Iterator[Row]:
    work, arguments = "`cpmsem reproduce`, no arguments", ("-m", "cpmsem", "reproduce")
    ours = process(*arguments)
    size = f"{ours.megabytes:.0f} MB"
    if run.released:
        old = process(*arguments, root=run.released)
        time, memory = ours.seconds / old.seconds, ours.megabytes / old.megabytes
        beside = f"released {shown(old.seconds)}, {old.megabytes:.0f} MB"
        yield Row(work, ours.seconds, beside, f"{time:.2f} of the time; {size}, {memory:.2f} of it")
    else:
        yield Row(work, ours.seconds, "", size)


def tables(run: Run) -> Iterator[Row]:
    timing = plain.time_tables(size=_TABLE_PAIRS, seed=run.seed)
    assert timing.difference < 0.06
    work = f"Tables 1 to 4, {2 * _TABLE_PAIRS} pairs"
    yield compared(work, timing.ours, "NumPy", timing.plain)


def sentence(run: Run) -> Iterator[Row]:
    words = Words(run.seed, 40)
    for dim, repeats in ((50, 15), (300, 1)):
        model = cpmsem.english("mult", dim=dim)
        matrices = _cache(model, words)
        drawn = dict.fromkeys((words.noun(), words.verb(), words.noun()) for _ in range(300))
        triples = [t for t in drawn if content_words(" ".join(t)) == [*zip(t, "nvn", strict=True)]]
        texts = [" ".join(triple) for triple in triples]
        ours = median(lambda text, model=model: model(text).operator.matrix, texts)
        inputs = [[matrices[key] for key in zip(each, "nvn", strict=True)] for each in triples]
        times = {}
        for name, peer in PEERS.items():
            runs = [timed(peer, each) for each in inputs[:repeats]]
            np.testing.assert_allclose(runs[0][1], model(texts[0]).operator, atol=1e-12)
            times[name] = statistics.median(seconds for seconds, _ in runs)
        best = min(times, key=times.__getitem__)
        yield compared(f"Transitive sentence, d = {dim}", ours, best, times[best])
    for name in ("mult", "kmult"):
        model = cpmsem.english(name, lexicon=model.lexicon)
        text = words.readable_sentence(20)
        for word in model(text).content_words:
            model.meanings.state(word)
        tracemalloc.start()
        seconds, _ = timed(lambda model=model, text=text: model(text).operator)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        yield Row(f"20 words, {name}, d = 300", seconds, "", f"{peak:.0f} MB")


def matrix(run: Run) -> Iterator[Row]:
    words = Words(run.seed)
    texts = [f"some {nouns[0]} do {verbs[1]}" for nouns, verbs in words.steps(_MATRIX_TEXTS)]
    pairs = len(texts) * (len(texts) - 1) // 2
    floor = pairs * _eigvalsh_seconds(50) / CORES
    for name in ("mult", "kmult"):
        model = cpmsem.english(name)
        _cache(model, words)
        seconds, _ = timed(model.matrix, texts)
        beside = f"one eigvalsh an unordered pair a core {shown(floor)}"
        yield Row(
            f"`matrix`, {len(texts)} phrases, {name}, d = 50",
            seconds,
            beside,
            f"{seconds / floor:.2f} of it",
        )
    seconds, _ = timed(cpmsem.english().matrix, texts[:100])
    rate = f"{100**2 / seconds:,.0f} pairs/s"
    yield Row("`matrix`, 100 phrases, default model's strength", seconds, "", rate)
