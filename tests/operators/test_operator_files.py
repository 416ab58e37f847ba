"""Saved operators come back as they were, and bad files get a message."""

import json
from pathlib import Path

import numpy as np
import pytest
from random_operators import KINDS, assert_same, predicate

from cpmsem.errors import DataError, OperatorError
from cpmsem.operators import NamedBasis, Operator, direct_sum, load_operators, save_operators

VERSION_1 = Path(__file__).parents[1] / "cases/operators_v1.npz"


def test_round_trip(tmp_path):
    rng = np.random.default_rng(0)
    words = {f"{kind}/é {c}": predicate(rng, 12, kind, c) for kind in KINDS for c in (False, True)}
    words["blocks"] = direct_sum([*words.values(), Operator.zero(2).in_space(NamedBasis("ab"))])
    words["float32"] = Operator(predicate(rng, 12, "dense", rank=2).matrix.astype(np.float32))
    save_operators(tmp_path / "words", words)
    loaded = load_operators(tmp_path / "words")
    assert list(loaded) == list(words)
    for name, word in words.items():
        assert_same(loaded[name], word, 1e-15)
        assert loaded[name].rank == word.rank
    assert loaded["blocks"].blocks[-1].space.basis == ("a", "b")


def test_low_rank_stays_small(tmp_path):
    word = predicate(np.random.default_rng(1), 1000, "negated", rank=2)
    word.save(tmp_path / "word.npz")
    assert (tmp_path / "word.npz").stat().st_size < 20_000
    assert Operator.load(tmp_path / "word.npz").is_close(word)


def test_version_1_still_opens():
    words = load_operators(VERSION_1)
    assert_same(words["pet"], np.diag([0.5, 0.5, 0]))
    assert words["pet"].space.basis == ("dog", "cat", "car")
    assert_same(words["spin"], [[1, -1j], [1j, 1]])
    assert_same(words["not dog"], np.diag([0, 1, 1]))
    assert [block.dim for block in words["both"].blocks] == [3, 2]
    with pytest.raises(DataError, match="holds 4 operators"):
        Operator.load(VERSION_1)


def test_truncated_or_damaged_files(tmp_path):
    whole, path = VERSION_1.read_bytes(), tmp_path / "bad.npz"
    for end in range(0, len(whole), 97):
        path.write_bytes(whole[:end])
        with pytest.raises(DataError, match="cut short"):
            load_operators(path)
    for place in range(0, len(whole), 13):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        try:
            loaded = load_operators(path)
        except DataError:
            continue
        assert loaded == load_operators(VERSION_1)


def test_foreign_newer_and_edited_files(tmp_path):
    path = tmp_path / "other.npz"
    with pytest.raises(DataError, match="cannot read"):
        load_operators(path)
    with np.load(VERSION_1) as stored:
        arrays = dict(stored)
    newer = json.dumps(json.loads(arrays["cpmsem"].tobytes()) | {"version": 2}).encode()
    for contents, cause in [
        ({"x": np.eye(2)}, "did not write it"),
        (arrays | {"cpmsem": np.frombuffer(newer, np.uint8)}, "upgrade"),
        (arrays | {"a0": -arrays["a0"]}, "not positive"),
        (arrays | {"a0": np.array([{}], dtype=object)}, "damaged"),
    ]:
        np.savez(path, **contents)
        with pytest.raises(DataError, match=cause):
            load_operators(path)


def test_a_failed_save_keeps_the_old_file(tmp_path):
    Operator.identity(2).save(tmp_path / "word.npz")
    with pytest.raises(OperatorError):
        save_operators(tmp_path / "word.npz", {"bad": [[-1]]})
    assert Operator.load(tmp_path / "word.npz") == Operator.identity(2)
    with pytest.raises(DataError, match="cannot write"):
        Operator.identity(2).save(tmp_path / "missing" / "word.npz")


@pytest.mark.parametrize("scale", [1e-300, 1e300])
def test_what_can_be_saved_can_be_loaded(tmp_path, scale):
    dense, pure = Operator(np.eye(2) * scale), Operator.pure([0.6, 0, 0.8]) * scale
    saved = {"dense": dense, "pure": pure, "sum": dense + dense, "scaled": pure * 1000}
    save_operators(tmp_path / "far.npz", saved)
    for name, loaded in load_operators(tmp_path / "far.npz").items():
        assert np.array_equal(loaded.matrix, saved[name].matrix)
