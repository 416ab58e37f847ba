"""Grammar files and dicts: what they can say, and what they are told when they are wrong."""

import pickle
import tomllib
import unicodedata
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from joblib import Parallel, delayed
from random_operators import assert_same, gaussian, predicate

from cpmsem import Operator, load
from cpmsem.errors import CompileError, GrammarError, LexiconError, LimitError, UsageError
from cpmsem.grammar_files.numbers import read_number

FROZEN = Path(__file__).with_name("format_1.toml")
BASE = """
[types]
n = { basis = ["dog", "cat"] }
s = { dim = 3 }
[words]
dog = { type = "n", ket = "dog" }
runs = { type = "n.r @ s", tensor = [[1, 0, 0], [0, 1, 0]] }
"""


def from_text(text):
    return load(tomllib.loads(text))


def test_format_1_opens_and_means_what_it_did():
    verdicts = load(FROZEN).check()
    assert len(verdicts) == 18
    assert verdicts, verdicts


def test_a_file_opens_as_other_systems_save_it(tmp_path):
    text = unicodedata.normalize("NFD", FROZEN.read_text("utf-8")).replace("\n", "\r\n")
    (path := tmp_path / "saved.toml").write_bytes(text.encode("utf-8-sig"))
    assert load(path).check()
    path.write_bytes(text.encode("utf-16"))
    with pytest.raises(GrammarError, match="save it as UTF-8"):
        load(path)


def test_a_world_works_in_another_process():
    model = load(FROZEN)
    assert model("up flips").operator.trace == 1
    [verdicts] = Parallel(2)([delayed(type(model).check)(model)])
    assert len(verdicts) == 18 and verdicts


def test_failed_judgements_say_what_was_found():
    wrong = [
        {"premise": "dog", "hypothesis": "pet", "strength": "1/3", "holds": False},
        {"text": "hamster", "trace": 1},
        {"text": "dog", "matrix": [[1]]},
    ]
    verdicts = load({"extends": "pets", "expect": wrong}).check()
    assert not verdicts
    assert [verdict.passed for verdict in verdicts] == [True, False, False, False]
    assert "strength should be 0.3333333333, but got 0.5" in str(verdicts)
    assert '"hamster" is not a word' in str(verdicts)
    assert str(verdicts).endswith("1 of 4 judgements hold")


def test_a_file_extends_its_neighbour_and_replaces_words(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "pets"\n[words]\npet = "9/10 cat + 1/10 dog"')
    (tmp_path / "mine.toml").write_text('extends = "base.toml"\n[words]\nchien = "dog"')
    model = load(tmp_path / "mine.toml")
    assert model.entails("chien", "pet").strength == pytest.approx(0.1)
    assert model.grammar.name == "mine"
    (tmp_path / "base.toml").write_text('extends = "mine.toml"')
    with pytest.raises(GrammarError, match="extends itself"):
        load(tmp_path / "mine.toml")


def test_a_file_extends_english():
    extra = {
        "extends": "english",
        "words": {"nix": {"type": "n[determined] @ noun:n[nouns].l", "wiring": "no(noun)"}},
        "classes": [{"words": "woofers = dog", "pos": "n", "type": "n[noun]"}],
        "expect": [{"premise": "nix animals run", "hypothesis": "no woofers run", "holds": True}],
    }
    assert load(extra).check() and len(load(extra).check()) == 1
    published = load(extra, "mult", dim=5)
    assert_same(published("nix woofers run"), published("no dogs run"))
    assert load("english").entails("no dogs run", "no poodles run").holds


def test_a_dict_holds_arrays_operators_and_fractions():
    rng = np.random.default_rng(0)
    state, kraus = predicate(rng, 2, "dense", True, 2), gaussian(rng, (2, 3, 8), True)
    other, mixed = predicate(rng, 4, "factor", True), predicate(rng, 6, "dense", True, 4)
    words = {
        "this": {"type": "n", "matrix": state},
        "that": {"type": "o", "matrix": other.matrix.astype(np.complex64)},
        "half": {"mixture": {"this": Fraction(1, 2)}},
        "maps": {"type": "n.r @ s @ o.l", "kraus": kraus},
        "blurs": {"type": "n.r @ s", "tensor": mixed.matrix.reshape(2, 3, 2, 3)},
    }
    model = load({"types": {"n": {"dim": 2}, "s": {"dim": 3}, "o": {"dim": 4}}, "words": words})
    expected = sum(k @ np.kron(state, other) @ k.conj().T for k in kraus) / 2
    assert_same(model("half maps that"), expected, 1e-5)
    doubled = mixed.matrix.reshape(2, 3, 2, 3)
    assert_same(model("this blurs"), np.einsum("ij,iajb->ab", state.matrix, doubled))


def test_words_come_with_their_types_and_a_composition_of_ones_own():
    students = load("students")
    typed = [("students", "n"), ("enjoys", "n.r @ s @ o.l"), ("holidays", "o")]
    assert students(typed).operator.trace == pytest.approx(2 / 3)
    pets = load("pets", lambda state, effect: state + 2 * effect)
    assert_same(pets([("dog", "n @ n.l"), ("cat", "n")]), np.diag([2, 1]))


def test_each_definition_of_a_word_is_a_reading():
    banks = [{"type": "n", "ket": "dog"}, {"type": "n", "ket": "cat", "cost": 1}]
    model = load({"extends": "pets", "words": {"bank": banks}})
    assert [reading.operator.nearest(1)[0][0] for reading in model("bank").readings] == [
        "dog",
        "cat",
    ]
    assert model.word("bank") == model.word("dog") and model.word("bank.2") == model.word("cat")
    assert load(FROZEN).word("spin", "n.r @ s").dim == 4
    with pytest.raises(LexiconError, match="only a wiring"):
        model.word("not")
    with pytest.raises(LexiconError, match='Did you mean "dog"'):
        model.word("dogs")


def test_the_unit_takes_the_dimension_of_its_wire():
    words = {
        "anything": {"type": "n", "wiring": "unit"},
        "both": {"type": "n", "wiring": "mult(unit, unit)"},
        "softened": {"type": "n", "wiring": 'bmult(unit, "pet")'},
    }
    model = load({"extends": "pets", "words": words})
    assert_same(model("anything"), np.ones((2, 2)))
    assert_same(model("both"), np.ones((2, 2)))
    assert_same(model("softened"), np.ones((2, 2)) / 2)


def test_spaces_of_one_size_are_still_different_spaces():
    with pytest.raises(CompileError, match="different spaces"):
        load("siblings").entails("Hansel", "gingerbread")


def test_a_nonlinear_box_on_an_open_wire_names_its_word():
    never = {"type": "x:n.r @ s @ clause:s.l @ gap:n", "wiring": "cap(x, gap); not(clause)"}
    twins = {"type": "n @ n", "relation": ["Annie, Annie", "Betty, Betty"]}
    non = {"type": "n @ x:n.l", "wiring": "not(x)"}
    words = {"never": never, "twins": twins, "non": non}
    model = load({"extends": "students", "words": words, "targets": {"s": 0, "n @ n": 0}})
    assert model("students never enjoy holidays").operator.trace == pytest.approx(1 / 3)
    with pytest.raises(CompileError, match=r'"non" in .* the not box is not a map of CPM'):
        model("non twins")


def test_a_determiner_has_no_scope_over_a_tensor():
    no = {"type": "n @ x:n.l", "wiring": "no(x)"}
    with pytest.raises(CompileError, match="needs a product to take scope over"):
        load({"extends": "students", "words": {"no": no}})("no students enjoy holidays")


def wide_world(dim, rank):
    rng = np.random.default_rng(0)
    noun = {"type": "n", "matrix": Operator.from_factor(rng.normal(size=(dim, rank)))}
    relation = rng.normal(size=(dim, dim))
    verb = {"type": "x:n.r @ x:n @ y:n @ y:n.l", "wiring": "word(x, y)", "tensor": relation}
    words = {"dogs": noun, "cats": noun, "chase": verb}
    return load({"types": {"n": {"dim": dim}}, "targets": {"n @ n": 0}, "words": words})


def test_pure_words_stay_factors_in_a_space_too_large_for_a_matrix():
    model = wide_world(300, 1)
    sentence = model("dogs chase cats")
    dogs, chase = model.word("dogs").factor[:, 0], model.word("chase").factor.reshape(300, 300)
    assert (sentence.operator.dim, sentence.operator.rank) == (90_000, 1)
    assert sentence.operator.trace == pytest.approx(np.sum((dogs[:, None] * chase * dogs) ** 2))
    assert model.entails(sentence, sentence).holds


def test_a_contraction_past_the_budget_is_planned_and_refused_by_its_step():
    sentence = wide_world(300, 100)("dogs chase cats")
    [schedule] = sentence.plan.schedules.values()
    assert schedule.entries == 300 * 300 * 100 * 100
    assert "past the budget" in str(sentence.plan)
    with pytest.raises(LimitError, match=r"step t2, which joins .*chase.* 900,000,000 entries"):
        _ = sentence.operator


def test_sentences_survive_pickling():
    sentence = load("ladies")("women who own animals")
    assert pickle.loads(pickle.dumps(sentence)).operator == sentence.operator


@pytest.mark.parametrize(
    ("text", "value"),
    [("1/4", 0.25), ("-i/2", -0.5j), ("1e-3", 0.001), ("sqrt(1/4)", 0.5), ("−1 + 2j", -1 + 2j)],
)
def test_numbers(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize("text", ["", "1,5", "1 1/2", "1-2", "1/0", "nan", "1e999", "2**3", True])
def test_what_is_not_plainly_a_number_is_refused(text):
    with pytest.raises(GrammarError):
        read_number(text)


MISTAKES = {
    'pet = "1/2 dog + 1/2 pet"': 'mixture "pet" refers to itself: pet → pet',
    'a = "b"\nb = "dog + a"': "refers to itself: . → . → .",
    'pet = "1/2 dog + 1/2 dgo"': 'word "pet": .*"dgo".* Did you mean "dog"',
    'pet = "-1/2 dog"': 'word "pet": the weight of "dog" is negative',
    'pet = "0,5 dog"': "word \"pet\": '0,5' is not a number",
    'pet = "dog + runs"': 'word "pet": .* do not have one type',
    'pet = { type = "s", mixture = "dog" }': '"dog", in its mixture, has no operator on s',
    'x = { type = "n", ket = [nan, 1] }': 'word "x": ket: a number is NaN',
    'x = { type = "n", ket = [1, 0, 0] }': 'word "x": ket: its size is 3, but n needs 2',
    'x = { type = "n", ket = "cow" }': '"cow" is not a basis vector of n. Its basis: dog, cat',
    'x = { type = "n", matrix = [[1, 2], [2, 1]] }': 'word "x": matrix: .* eigenvalue -1',
    'x = { type = "n", matrix = [[1, 1], [0, 1]] }': "Hermitian",
    'x = { type = "n", matrix = [[1, 0], [0]] }': "not all of one length",
    'x = { type = "n.r @ s", kraus = [[1, 0], [0, 1]] }': "each 3×2",
    'x = { type = "n.r @ s", relation = ["dog"] }': "s is neither one-dimensional",
    'x = { type = "n", relation = ["dog", "dog"] }': "twice",
    'x = { type = "n", ket = "dog", tensor = [1, 0] }': 'both "ket" and "tensor"',
    'x = { type = "n" }': "give it one of ket",
    'x = { ket = "dog" }': '"type" is missing',
    'x = { type = "m", ket = "dog" }': 'the type "m" is not declared',
    'x = { type = "n", kett = "dog" }': 'Did you mean "ket"',
    'x = { type = "y:n.r @ s", wiring = "y" }': "joins n, of dimension 2, to s, of dimension 3",
    'x = { type = "n.r @ s", on = "n", ket = "dog" }': "joins n, of dimension 2, to s",
    'x = { type = "n", wiring = "word" }': "only a wiring",
    'x = { type = "n", wiring = \'"runs"\' }': "is on n.r @ s, but the wiring puts it on 1 wire",
    'x = { type = "n", wiring = \'"cow"\' }': 'word "x": "cow" is not in',
    'x = { type = "n", wiring = "unit", ket = "dog" }': "never uses its operator",
    'x = { type = "n", wiring = "unit; cap(a, a)" }': "a loop that touches neither",
    'x = { type = "y:n", wiring = "word(y, z); discard(z)", ket = [1] }': "which wires",
    'Dog = "dog"': "differ only in capitals",
    '"dog, cat" = "dog"': 'cut into tokens as "dog , cat"',
    "x = 3": 'word "x": expected a table',
    '[[classes]]\nwords = "cow"\ntype = "n"': 'word "cow": "cow" is not in',
    '[[expect]]\npremise = "dog"\nholds = true': 'expect 1: "hypothesis" is missing',
    '[[expect]]\ntext = "dog"': "expects nothing",
    '[types.o]\nname = "an object"': 'type "o": give it a space',
    "[types.o]\ndim = 0": 'type "o": a dimension must be',
    '[types.o]\ndim = 3\nbasis = "a, b"': "given as 2 and as 3",
    '[types.o]\nbasis = "a, a"': 'has "a" twice',
    '[types.o]\nspace = "o ⊗ n"': 'type "o" refers to itself',
    '[types."n[x]"]\ndim = 2': "no space of its own",
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_reported_with_its_entry_and_cause(mistake):
    with pytest.raises(GrammarError, match=MISTAKES[mistake]):
        from_text(BASE + mistake)


@pytest.mark.parametrize(
    "excess",
    [
        "[types.o]\ndim = 1_000_000_000_000",
        '[types.o]\ndim = 1000\n[types.p]\nspace = "o ⊗ o ⊗ o"',
        'x = { type = "o @ o @ o", ket = "e1, e1, e1" }\n[types.o]\ndim = 1000',
        'a = { type = "o @ o", ket = "e1, e1" }\nb = "a + 2 c"\nc = "2 a"\n[types.o]\ndim = 2500',
    ],
)
def test_a_short_file_cannot_ask_for_huge_arrays(excess):
    with pytest.raises(LimitError, match=r'(type|word) ".": '):
        from_text(BASE + excess)


def test_wrong_sources_and_arguments():
    with pytest.raises(GrammarError, match=r"bundled grammars are .*students"):
        load("student")
    with pytest.raises(GrammarError, match="format 2"):
        load({"format": 2})
    with pytest.raises(GrammarError, match="can only be a wiring"):
        load({"extends": "english", "words": {"pooch": "dog"}})
    with pytest.raises(UsageError, match="a name or a path"):
        load(3)
    with pytest.raises(UsageError, match="writes out its own operators"):
        load("pets", dim=3)


WIRED = {
    ("x:n.r @ s @ y:n.l", "word(x, y); spider(x)"): "ik,ijkl,jl->ik",
    ("x:n.r @ s @ y:n.l", "word(x, y); spider(y)"): "ik,ijkl,jl->jl",
    ("x:n.r @ x:n @ y:n @ y:n.l", "word(x, y)"): "ik,ijkl,jl->ijkl",
    ("x:n.r @ s @ y:n.l", "word(x, z); discard(z); y"): "ik,ijkj,mn->mn",
}


@pytest.mark.parametrize(("type", "wiring"), WIRED)
def test_a_wired_verb_equals_its_formula(type, wiring):
    rng = np.random.default_rng(2)
    a, verb, b = (predicate(rng, dim, "factor", True, 2) for dim in (3, 9, 3))
    words = {
        "a": {"type": "n", "matrix": a},
        "v": {"type": type, "wiring": wiring, "on": "n @ n", "matrix": verb},
        "b": {"type": "n", "matrix": b},
    }
    types = {"n": {"dim": 3}, "s": {"space": "n"}}
    got = load({"types": types, "targets": {"s": 0, "n @ n": 0}, "words": words})("a v b").operator
    expected = np.einsum(WIRED[type, wiring], a, verb.matrix.reshape(3, 3, 3, 3), b)
    assert_same(got, expected.reshape(got.dim, got.dim))
