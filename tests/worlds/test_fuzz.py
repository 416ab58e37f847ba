"""Seeded fuzzing of the readers of types, wirings and grammars. Only a CpmsemError may escape."""

import copy
import random
import re
import tomllib
from contextlib import suppress
from pathlib import Path

import numpy as np

from cpmsem import CpmsemError, load
from cpmsem.diagrams import BOXES
from cpmsem.grammar import Type, read_ports

ROUNDS = 300
FROZEN = Path(__file__).with_name("format_1.toml").read_text("utf-8")
ODD_VALUES = [
    *(None, True, -1, 0, 2, 10**30, 0.5, float("nan"), 1e308, 1j, b"n", np.eye(2), np.array(["a"])),
    *("", " ", "n", "1", "up", "word", "n @ n", "s.l", "up + ", "1e308 up", "a\0b", "up, e1"),
    *([], [[]], [1], ["n"], [None], [[1, 0], [0, 1]], [[[]]], [{}], (), {}, {1: 2}, {"up": []}),
]


def test_types():
    rng = random.Random(0)
    pieces = ["n", "s", " @ ", " @ ", ".l", ".r", "ˡ", "[", "]", "x:", "1", "⊗", " ", "é", "."]
    accepted = 0
    for _ in range(10 * ROUNDS):
        with suppress(CpmsemError):
            type, _ = read_ports("".join(rng.choices(pieces, k=rng.randint(0, 6))))
            assert Type(str(type)) == type
            accepted += 1
    assert accepted > ROUNDS / 3


def expression(rng, depth=0):
    if depth > 2 or rng.random() < 0.45:
        return rng.choice(["x", "y", "x", "y", "z", '"noise"', '"up"', "unit"])
    common = ["spider", "mult", "bmult", "kmult", "product", "not"]
    name = rng.choice(common if rng.random() < 0.8 else list(BOXES))
    labels = ["up"] * BOXES[name].labels[0]
    inside = ", ".join(expression(rng, depth + 1) for _ in range(BOXES[name].arity))
    return name + (f"[{', '.join(labels)}]" if labels else "") + (f"({inside})" if inside else "")


def wiring(rng):
    forms = ["z = {}", "y = {}", "discard({})", "counit({})", "cap({}, {})", '"flips"({}, {})']
    statements = ["{}", *rng.choices(forms, k=rng.randint(0, 2))]
    text = "; ".join(each.format(expression(rng), expression(rng)) for each in statements)
    if rng.random() < 0.2:
        cut = rng.randrange(len(text))
        text = text[:cut] + rng.choice(["", *'()[],;="']) + text[cut + 1 :]
    return text


def test_wirings():
    rng = random.Random(0)
    frozen = tomllib.loads(FROZEN)
    known = {name: frozen["words"][name] for name in ("up", "noise", "flips")}
    evaluated = 0
    for _ in range(4 * ROUNDS):
        words = {**known, "w": {"type": "x:n.r @ s @ y:n.l", "wiring": wiring(rng)}}
        composition = rng.choice(["mult", "bmult", "kmult_switched", "average", "meet"])
        with suppress(CpmsemError):
            operator = load({"types": frozen["types"], "words": words}, composition)("up w noise")
            assert np.linalg.eigvalsh(operator).min() > -1e-9
            evaluated += 1
    assert evaluated > ROUNDS / 10


def places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def test_grammars_with_odd_values():
    rng = random.Random(0)
    frozen = tomllib.loads(FROZEN)
    loaded = 0
    for _ in range(ROUNDS):
        data = copy.deepcopy(frozen)
        (table, key), (other, other_key) = rng.sample(list(places(data)), 2)
        match rng.randrange(5):
            case 0:
                del table[key]
            case 1:
                table[key] = copy.deepcopy(other[other_key])
            case 2 if isinstance(table, dict):
                table[rng.choice([other_key, "", "extends", "a b", 1])] = table.pop(key)
            case _:
                table[key] = rng.choice(ODD_VALUES)
        with suppress(CpmsemError):
            loaded += "judgements hold" in str(load(data).check())
    assert loaded > ROUNDS / 10


def test_files_with_slips(tmp_path):
    rng = random.Random(0)
    tokens = re.findall(r"\w+|\W", FROZEN)
    loaded = 0
    for _ in range(ROUNDS):
        slipped = list(tokens)
        slipped[rng.randrange(len(tokens))] = rng.choice(["", rng.choice(tokens)])
        (path := tmp_path / "slip.toml").write_text("".join(slipped), "utf-8")
        with suppress(CpmsemError):
            loaded += "judgements hold" in str(load(path).check())
    assert loaded > ROUNDS / 10
