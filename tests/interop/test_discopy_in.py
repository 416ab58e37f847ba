"""Diagrams that a user builds, against plain NumPy."""

import numpy as np
import pytest
from discopy import frobenius
from discopy.grammar.pregroup import Box, Cap, Cup, Id, Spider, Swap, Ty, Word

import cpmsem
from cpmsem import interop
from cpmsem.errors import CompileError, CpmsemError, LimitError, OperatorError, UsageError
from cpmsem.interop import BMult, Cast, Discard, Not, Product, State, Unit, bubble, reading
from cpmsem.model.worlds import load

D = 3
MULT = cpmsem.english("mult", dim=D)
BMULT = cpmsem.english("bmult", dim=D)
DEFAULT = cpmsem.english()
n, s = Ty("n"), Ty("s")
IDENTITY = np.eye(D)
dog, pet = Word("dog", n), Word("pet", n)
DOG, PET = (MULT.word(name, "n").matrix for name in ("dog", "pet"))


def positive(seed, wires=1):
    real, imaginary = np.random.default_rng(seed).normal(size=(2, D**wires, D**wires))
    matrix = (real + 1j * imaginary) @ (real + 1j * imaginary).conj().T
    return matrix / np.trace(matrix).real


def sandwich(state, effect):
    values, vectors = np.linalg.eigh(effect)
    root = vectors * np.sqrt(values.clip(0)) @ vectors.conj().T
    return root @ state @ root


A, B, PAIR, VERB = positive(0), positive(1), positive(2, 2), positive(3, 3)
a, b = State("a", n, A), State("b", n, B)
pair = State("pair", n @ n, PAIR)
TENSOR = PAIR.reshape((D,) * 4)
CASES = {
    "spider": (dog @ pet >> Spider(2, 1, n), DOG * PET),
    "not": (a >> Not(n), IDENTITY - A),
    "bubble": (bubble(a @ bubble(b) >> Spider(2, 1, n)), IDENTITY - A * (IDENTITY - B)),
    "bubble beside a word": (a @ bubble(b) >> BMult(n), sandwich(A, IDENTITY - B)),
    "swap": (a @ b >> Swap(n, n) >> BMult(n), sandwich(B, A)),
    "snake": (a @ Cap(n.r, n) >> Cup(n, n.r) @ n, A),
    "side by side": (a @ b, np.kron(A, B)),
    "swapped pair": (pair >> Swap(n, n), TENSOR.transpose(1, 0, 3, 2).reshape(D * D, -1)),
    "discard": (pair >> n @ Discard(n), np.einsum("ikjk->ij", TENSOR)),
    "counit": (pair >> n @ Spider(1, 0, n), np.einsum("ikjl->ij", TENSOR)),
    "scalar": (a @ State("b", n.r, B) >> Cup(n, n.r), [[np.trace(A.T @ B)]]),
    "rotated word": (pair >> n @ State("b", n.r, B).l, np.einsum("ikjl,kl->ij", TENSOR, B)),
    "unit": (Unit(n) @ a >> Product(n), A),
    "cast": (a >> Cast(n, s), A),
    "foliated": (
        (a @ b >> Not(n) @ Not(n) >> Spider(2, 1, n)).foliation(),
        (IDENTITY - A) * (IDENTITY - B),
    ),
    "verb": (
        a @ State("v", n.r @ s @ n.l, VERB) @ b >> Cup(n, n.r) @ s @ Cup(n.l, n),
        np.einsum("il,isjltm,jm->st", A, VERB.reshape((D,) * 6), B),
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_diagram_evaluates_as_numpy_does(name):
    diagram, expected = CASES[name]
    sentence = MULT(diagram)
    assert np.allclose(sentence.operator, expected)
    assert np.allclose(MULT(sentence.wired).operator, expected)
    assert np.allclose(MULT.functor(diagram), expected)


@pytest.mark.parametrize("name", CASES)
def test_a_diagram_draws(name):
    assert "<svg" in MULT(CASES[name][0]).to_svg("wiring")


@pytest.mark.parametrize("name", ["Mult", "BMult", "KMult", "Meet"])
def test_each_product_box_is_its_function(name):
    result = MULT(a @ b >> getattr(interop, name)(n)).operator
    assert result.is_close(getattr(cpmsem, name.lower())(A, B))


def test_product_is_the_models_own_composition():
    assert np.allclose(BMULT(a @ b >> Product(n)).operator, sandwich(A, B))


def test_only_words_and_cups_have_a_parse():
    words = Word("dogs", n) @ Word("chase", n.r @ s @ n.l) @ Word("cats", n)
    plain = DEFAULT(words >> Cup(n, n.r) @ s @ Cup(n.l, n))
    assert str(plain.parse) == str(DEFAULT("dogs chase cats").parse)
    words = Word("dogs", n) @ Word("cats", n) @ Word("chase", n.r @ s @ n.l)
    crossed = words >> n @ Swap(n, n.r) @ s @ n.l >> Cup(n, n.r) @ Swap(n, s) @ n.l
    crossed = DEFAULT(crossed >> s @ Swap(n, n.l) >> s @ Cup(n.l, n))
    assert crossed.parse is None and crossed.text == "dogs cats chase"
    assert DEFAULT.entails(crossed, plain).holds
    assert not DEFAULT.entails(crossed, "cats chase dogs").holds


def test_the_default_model_reads_bubbles_and_abstract_boxes():
    assert DEFAULT.entails(bubble(DEFAULT("dogs run").diagram), "no poodles sprint").holds
    every = dog >> interop.box("all", n, n)
    claim = every @ DEFAULT("dogs run").wired.boxes[2] >> interop.box("product[subject]", n @ s, s)
    assert DEFAULT.entails(claim, "all poodles run").holds


def test_frobenius_diagrams_whose_types_are_their_own_adjoints():
    x, y = frobenius.Ty("n"), frobenius.Ty("s")
    dogs, cats = (frobenius.Box(name, frobenius.Ty(), x) for name in ("dogs", "cats"))
    words = dogs @ frobenius.Box("chase", frobenius.Ty(), x @ y @ x) @ cats
    clause = words >> frobenius.Cup(x, x) @ y @ frobenius.Cup(x, x)
    assert BMULT(clause).operator.is_close(BMULT("dogs chase cats").operator)
    assert DEFAULT.entails(clause.bubble(), "no poodles chase cats").holds
    merged = State("a", x, A).bubble() @ (dogs >> Not(x)) >> frobenius.Spider(2, 1, x)
    assert np.allclose(MULT(merged).operator, (IDENTITY - A) * (IDENTITY - DOG))


def test_a_world_takes_its_words_by_name():
    world, o = load("students"), Ty("o")
    words = Word("students", n) @ Word("enjoy", n.r @ s @ o.l) @ Word("holidays", o)
    assert np.allclose(world(words >> Cup(n, n.r) @ s @ Cup(o.l, o)).operator, 2 / 3)
    assert world.functor(n.r @ s @ o.l) == (3, 1, 2)


def test_the_functor_keeps_composition_and_tensor():
    functor, first, second = MULT.functor, n @ b >> BMult(n), Not(n)
    assert np.allclose(functor(first)(A), sandwich(A, B))
    assert functor(a >> first >> second).is_close(functor(second)(functor(first)(functor(a))))
    assert np.allclose(functor(Id(n))(A), A)
    assert np.allclose(functor(Swap(n, n))(np.kron(A, B)), np.kron(B, A))


def nested(depth):
    diagram = dog
    for _ in range(depth):
        diagram = bubble(diagram)
    return diagram


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: dog >> Box("f", n, n), CompileError, '"f" has no meaning'),
        (lambda: dog @ pet >> Box("not", n @ n, n), CompileError, "from 1 wires to 1"),
        (lambda: dog >> Box("opaque[x, sideways]", n, n), CpmsemError, "direction"),
        (lambda: dog @ dog >> n @ dog.dagger(), CompileError, "dagger"),
        (lambda: dog + pet, CompileError, "sum"),
        (lambda: dog >> Spider(1, 1, n, 0.5), CompileError, "phase"),
        (lambda: Word("dog", Ty("x")), CompileError, 'type "x"'),
        (lambda: Not(n), CompileError, "has inputs"),
        (lambda: Id(Ty()), CpmsemError, "no words"),
        (lambda: bubble(pair), CompileError, "closed state of one wire"),
        (lambda: pair >> n @ Not(n), CompileError, "closed state"),
        (lambda: State("big", n, PAIR), OperatorError, "dimension 9"),
        (lambda: Word("bad", n, data=[[1, 2], [2, 1]]), OperatorError, "positive"),
        (lambda: Word("not", n), CpmsemError, "no meaning at the type n"),
        (lambda: nested(70), LimitError, "nest"),
        (lambda: 5, UsageError, "not int"),
    ],
)
def test_what_has_no_meaning_is_an_error(make, error, cause):
    with pytest.raises(error, match=cause):
        MULT(make()).operator  # noqa: B018


@pytest.mark.parametrize("limit", ["MAX_TOKENS", "MAX_BOXES"])
def test_a_diagram_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 2)
    with pytest.raises(LimitError, match="may have 2"):
        MULT(dog @ dog @ dog)


def test_the_default_model_refuses_what_only_published_ones_can_mean():
    lifted = MULT(Word("former", s))
    for source in (a, lifted, lifted.diagram, lifted.wired, dog @ pet >> Spider(2, 1, n)):
        with pytest.raises(CpmsemError, match='composition="mult"'):
            DEFAULT.entails(source, source)


def test_a_diagram_is_read_by_its_boxes_and_offsets_and_not_by_its_layers():
    real = dog @ pet >> Not(n) @ n >> Product(n)

    class Diagram:
        """As in DisCoPy after 1.2, whose layers need not alternate types and boxes."""

        __module__ = "discopy"
        dom, cod, boxes, offsets = real.dom, real.cod, real.boxes, real.offsets
        inside = tuple([part for part in layer if part != Ty()] for layer in real.inside)

        def __len__(self):
            return len(real)

    assert np.allclose(MULT(Diagram()).operator, (IDENTITY - DOG) * PET)
