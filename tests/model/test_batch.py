import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice, product
from operator import attrgetter

import joblib
import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import cpmsem
from cpmsem.batch import workers
from cpmsem.errors import ParseError, UsageError
from cpmsem.model import MEASURES
from cpmsem.operators import gap
from cpmsem.semantics.compositional import Compositional

TEXTS = ["poodles sprint", "dogs run", "no dogs run", "goat farm", "farm", "red poodle", "dog"]
PAIRS = list(product(TEXTS, repeat=2))


def one_by_one(model, pairs, measure="strength"):
    return [model.entails(*pair).grade(measure) for pair in pairs]


@pytest.mark.parametrize("measure", [name for name in MEASURES if "similarity" not in name])
@pytest.mark.parametrize("composition", ["meet", "mult", "kmult"])
def test_score_and_matrix_agree_with_entails(composition, measure):
    model = cpmsem.english(composition)
    expected = one_by_one(cpmsem.english(composition), PAIRS, measure)
    np.testing.assert_allclose(model.score(iter(PAIRS), measure), expected, atol=1e-9)
    np.testing.assert_allclose(model.matrix(TEXTS, measure).ravel(), expected, atol=1e-9)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"composition": "bmult", "dim": 160},
        {"composition": lambda state, effect: cpmsem.kmult(effect, state)},
    ],
    ids=["processes", "threads", "lambda"],
)
def test_workers_give_the_same_values_in_the_same_order(options):
    model = cpmsem.english(**options)
    chosen = model("a man sees a dog in a park").readings[1], "a dog is in a park"
    pairs = [*PAIRS, chosen, ("cats sleep", [("cats", "n"), ("rest", "n.r @ s")])]
    np.testing.assert_allclose(model.score(pairs, jobs=2), one_by_one(model, pairs), atol=1e-9)
    np.testing.assert_allclose(model.matrix(TEXTS, jobs=2), model.matrix(TEXTS, jobs=1), atol=1e-9)


def test_a_long_batch_moves_to_workers_and_loses_no_pair(monkeypatch):
    monkeypatch.setattr(workers, "_WORTH_THREADS", 0)
    monkeypatch.setattr(workers, "_SAMPLE_SECONDS", 1e-9)
    assert list(workers.spread(abs, range(-50_000, 0), None, True)) == list(range(50_000, 0, -1))


def test_a_dask_cluster_gives_the_same_values():
    distributed = pytest.importorskip("distributed")
    model = cpmsem.english()
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.Client(host="127.0.0.1", **options) as client:
        with joblib.parallel_config(backend="dask"):
            values = model.score(PAIRS, jobs=-1)
            table = cpmsem.english("kmult").matrix(TEXTS, jobs=-1)
        assert any(client.run(lambda: len(workers._last_received)).values())
    assert values.tolist() == one_by_one(model, PAIRS)
    np.testing.assert_allclose(table, cpmsem.english("kmult").matrix(TEXTS), atol=1e-9)


def test_a_matrix_evaluates_each_phrase_once_and_decomposes_each_pair_once(monkeypatch):
    model = cpmsem.english("bmult", dim=300)
    nouns = ["pug", "poodle", "collie", "kitten", "trout", "oak", "sofa", "violin"]
    texts = [f"{noun}s {verb}" for noun in nouns for verb in ("sprint", "snore", "wilt", "yawn")]
    calls = []

    def counted(name, function):
        return lambda *args: (calls.append(name), function(*args))[1]

    monkeypatch.setattr(Compositional, "evaluate", counted("phrase", Compositional.evaluate))
    monkeypatch.setattr(gap.Difference, "of", counted("pair", gap.Difference.of))
    model.matrix(texts, jobs=1)
    assert calls.count("phrase") == 32
    # An operator that is dwarfed by the other has its support tested besides.
    assert 32 * 33 // 2 <= calls.count("pair") < 32 * 35 // 2


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_failed_pair_keeps_its_place_in_a_stream(jobs):
    pairs = [("dogs run", "animals run"), ("dogs chase the", "dogs run"), "dog", ("cat", "dog")]
    first, unparsed, unpaired, last = cpmsem.english().stream(pairs, attrgetter("label"), jobs)
    assert (first, last) == ("entailment", "neutral")
    assert isinstance(unparsed, ParseError) and "still needs" in str(unparsed)
    assert isinstance(unpaired, UsageError)


def test_a_stream_reads_only_a_little_ahead():
    endless = (("dog", "animal") for _ in count())
    assert all(islice(cpmsem.english().stream(endless, bool, jobs=2), 500))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([("dog", "cat"), ("dogs chase the", "dog")],), "pair 1: .* does not reduce"),
        (("dog",), "list of"),
        ((None,), "list of"),
        ((PAIRS, "k"), "no measure"),
        ((PAIRS, "k_e", 0), "number of workers"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(cpmsem.CpmsemError, match=message):
        cpmsem.english().score(*arguments)


def test_empty_batches_are_empty():
    assert cpmsem.english().score([]).shape == (0,)
    assert cpmsem.english("mult").matrix([]).shape == (0, 0)


@pytest.mark.parametrize("composition", ["meet", "kmult"])
def test_threads_may_share_a_model(composition):
    shared = cpmsem.english(composition)
    with ThreadPoolExecutor(8) as pool:
        values = list(pool.map(lambda pair: shared.entails(*pair).strength, PAIRS * 4))
    np.testing.assert_allclose(values, one_by_one(cpmsem.english(composition), PAIRS) * 4)


def test_blas_gets_its_threads_back():
    model = cpmsem.english("mult", dim=160)
    model.score(PAIRS[:4], jobs=2)
    with threadpool_limits(2, "blas"):
        before = threadpool_info()
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(lambda _: model.score(PAIRS, jobs=2), range(3)))
        assert threadpool_info() == before


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize("options", ["", "'mult', dim=160"])
def test_ctrl_c_stops_a_long_run(options):
    program = f"""
import itertools, signal, cpmsem
signal.signal(signal.SIGINT, signal.default_int_handler)
pairs = itertools.repeat(("dogs run", "cats run"))
try:
    for i, _ in enumerate(cpmsem.english({options}).stream(pairs, bool, jobs=2)):
        if not i:
            print("running", flush=True)
except KeyboardInterrupt:
    print("stopped")
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as process:
        assert process.stdout.readline() == "running\n"
        time.sleep(0.2)  # into the middle of the next round
        process.send_signal(signal.SIGINT)
        out, errors = process.communicate(timeout=60)
    assert (out, process.returncode) == ("stopped\n", 0)
    assert "Traceback" not in errors
