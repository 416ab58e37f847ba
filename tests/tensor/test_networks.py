"""Random diagrams, compiled, against the literal doubled tensor that each one draws."""

import numpy as np
import pytest
from random_operators import gaussian, plain_bmult, plain_kmult, predicate

from cpmsem import Operator
from cpmsem.diagrams import Network, Node, composition_of
from cpmsem.diagrams.tree import BoxError, tree_of
from cpmsem.errors import CompileError, LimitError
from cpmsem.grammar import Type
from cpmsem.tensor import compile_tree, contraction

DIMS = {"a": 2, "b": 3}
PRODUCTS = {"mult": np.multiply, "bmult": plain_bmult, "kmult": plain_kmult}


def compile_network(network, composition):
    type = Type(" @ ".join(network.bases.get(wire) or "n" for wire in network.outputs) or "1")
    return compile_tree(tree_of(network, composition), type, composition)


def doubled_spider(dim, legs):
    """A doubled wire is one axis of length d², on which a spider is a generalised diagonal."""
    tensor = np.zeros((dim * dim,) * legs)
    tensor[(np.arange(dim * dim),) * legs] = 1
    return tensor


class Drawing:
    """A diagram drawn a box at a time, beside its tensor, which has an axis for each open wire."""

    def __init__(self, rng, complex_, shared=None):
        self.rng, self.complex = rng, complex_
        self.nodes, self.words, self.bases, self.cups = shared or ([], [], {}, [])
        self.open, self.tensor = [], np.array(1.0)

    def dim(self, wire):
        return DIMS[self.bases[wire]]

    def fresh(self, base):
        self.bases[len(self.bases)] = base
        return len(self.bases) - 1

    def put(self, box, tensor, inputs, bases, closed=()):
        outputs = [self.fresh(base) for base in bases]
        axes = [self.open.index(wire) for wire in inputs]
        self.tensor = np.tensordot(self.tensor, tensor, (axes, range(len(axes))))
        self.open = [wire for wire in self.open if wire not in inputs] + outputs
        if box:
            self.nodes.append(
                Node(box, (), (*inputs, *closed), tuple(outputs), len(self.words) - 1)
            )
        return outputs

    def word(self, bases):
        sizes = [DIMS[base] for base in bases]
        dim = int(np.prod(sizes))
        kind = self.rng.choice(["dense", "factor", "shifted", "repeated"])
        word = predicate(self.rng, dim, kind, self.complex, int(self.rng.integers(1, dim + 1)))
        self.words.append(word)
        order = np.arange(2 * len(sizes)).reshape(2, -1).T.ravel()
        tensor = word.matrix.reshape(sizes * 2).transpose(order).reshape([d * d for d in sizes])
        self.put("word", tensor, [], bases)

    def closed_state(self, base):
        """Another diagram with one open wire, as that wire and its matrix."""
        other = Drawing(self.rng, self.complex, (self.nodes, self.words, self.bases, self.cups))
        other.word([base] if self.rng.integers(2) else [base, "a"])
        if len(other.open) == 2:
            other.put("discard", np.eye(2).ravel(), other.open[1:], [])
        elif self.rng.integers(2):
            negated = np.eye(DIMS[base]) - other.matrix()
            other.nodes.append(Node("not", (), (other.open[0],), (wire := self.fresh(base),)))
            return wire, negated
        return other.open[0], other.matrix()

    def step(self):
        rng = self.rng
        wires = [int(wire) for wire in rng.permutation(self.open)]
        base = self.bases[wires[0]] if wires else str(rng.choice(list(DIMS)))
        alike, dim = [wire for wire in wires if self.bases[wire] == base], DIMS[base]
        moves = ["word", "word", "cap", "unit"] * (len(wires) < 3)
        moves += ["discard", "counit", "bmult", "kmult"] * bool(wires)
        moves += ["copy"] * (0 < len(wires) < 4) + ["cup", "cup", "merge", "mult"] * (
            len(alike) > 1
        )
        match move := str(rng.choice(moves)):
            case "word":
                self.word([str(each) for each in rng.choice(list(DIMS), rng.integers(1, 3))])
            case "cap":
                self.cups.append(self.put("", doubled_spider(dim, 2), [], [base, base]))
            case "cup":
                self.put("", doubled_spider(dim, 2), alike[:2], [])
                self.cups.append(alike[:2])
            case "unit":
                self.put("unit", doubled_spider(dim, 1), [], [base])
            case "counit":
                self.put("counit", doubled_spider(dim, 1), alike[:1], [])
            case "discard":
                self.put("discard", np.eye(dim).ravel(), alike[:1], [])
            case "copy":
                self.put("spider", doubled_spider(dim, 3), alike[:1], [base, base])
            case "merge" | "mult":
                box = "spider" if move == "merge" else "mult"
                self.put(box, doubled_spider(dim, 3), alike[:2], [base])
            case _:
                wire, effect = self.closed_state(base)
                units = np.eye(dim * dim).reshape(-1, dim, dim)
                tensor = np.array([PRODUCTS[move](each, effect).ravel() for each in units])
                self.put(move, tensor, alike[:1], [base], [wire])

    def matrix(self):
        sizes = [self.dim(wire) for wire in self.open]
        order = np.arange(2 * len(sizes)).reshape(-1, 2).T.ravel()
        dim = int(np.prod(sizes))
        return (
            self.tensor.reshape(np.repeat(sizes, 2).astype(int)).transpose(order).reshape(dim, dim)
        )

    def network(self):
        return Network(tuple(self.nodes), tuple(self.open), self.bases).joined(self.cups)


def run(network, words, dims=DIMS, composition="mult"):
    program = compile_network(network, composition_of(composition))
    return program.run(lambda position, _: words[position], dims)


@pytest.fixture(params=["cheapest", "doubled"])
def strategy(request, monkeypatch):
    """Small networks are run as factors, so the doubled schedule has to be forced."""
    if request.param == "doubled":
        monkeypatch.setattr(contraction, "_cheapest", lambda x, _: contraction._schedule(x, True))


@pytest.mark.parametrize("complex_", [False, True])
def test_random_diagrams_equal_their_doubled_tensors(complex_, strategy):
    for seed in range(150):
        rng = np.random.default_rng(seed)
        drawing = Drawing(rng, complex_)
        for _ in range(rng.integers(1, 14)):
            drawing.step()
        expected = drawing.matrix()
        got = run(drawing.network(), drawing.words).matrix
        margin = 1e-10 * np.abs(expected).max() + 1e-14
        np.testing.assert_allclose(got, expected, rtol=0, atol=margin, err_msg=f"seed {seed}")


def words_on(*wires):
    return tuple(Node("word", (), (), each, position) for position, each in enumerate(wires))


@pytest.mark.parametrize("box", ["bmult", "kmult", "meet", "average", "not"])
def test_a_nonlinear_box_on_half_of_a_state_is_refused_by_name(box):
    inputs = (0,) if box == "not" else (2, 0)
    nodes = (*words_on((0, 1), (2,)), Node(box, (), inputs, (3,)))
    with pytest.raises(BoxError, match=f"the {box} box is not a map of CPM in input {len(inputs)}"):
        compile_network(Network(nodes, (3, 1), {}), composition_of("mult"))


def test_a_nonlinear_box_in_a_loop_is_refused_by_name():
    nodes = (*words_on((0,)), Node("not", (), (0,), (0,)))
    with pytest.raises(BoxError, match="the not box"):
        compile_network(Network(nodes, (0,), {}), composition_of("mult"))


def test_two_negations_that_share_a_state_are_refused():
    boxes = (Node("not", (), (0,), (2,)), Node("not", (), (1,), (3,)))
    ends = (Node("discard", (), (2,), ()), Node("discard", (), (3,), ()))
    with pytest.raises(BoxError, match="the not box shares its input"):
        compile_network(Network((*words_on((0, 1)), *boxes, *ends), (), {}), composition_of("mult"))


@pytest.mark.parametrize("name", ["mult", "bmult", "kmult", "bmult_switched", "kmult_switched"])
def test_product_acts_on_half_of_an_entangled_state(name):
    rng = np.random.default_rng(1)
    pair, effect = predicate(rng, 6, "dense", True, 3), predicate(rng, 2, "shifted", True)
    inputs = (2, 0) if name.endswith("switched") else (0, 2)
    nodes = (*words_on((0, 1), (2,)), Node("product", (), inputs, (3,)))
    got = run(Network(nodes, (3, 1), {3: "a", 1: "b"}), [pair, effect], composition=name)
    blocks = pair.matrix.reshape(2, 3, 2, 3).transpose(1, 3, 0, 2)
    product = PRODUCTS[name.removesuffix("_switched")]
    expected = np.array([[product(block, effect.matrix) for block in row] for row in blocks])
    np.testing.assert_allclose(got.matrix, expected.transpose(2, 0, 3, 1).reshape(6, 6), atol=1e-12)


def test_what_cancels_is_zero_and_not_noise(strategy):
    rotation = np.linalg.qr(gaussian(np.random.default_rng(0), (3, 3), False))[0]
    words = [Operator.pure(rotation[0]), Operator.pure(np.kron(rotation[1], [0.3, 0.7]))]
    assert run(Network(words_on((0,), (0, 1)), (1,), {0: "b", 1: "a"}), words).trace == 0


def test_a_long_chain_of_small_overlaps_is_not_taken_for_zero(strategy):
    rng = np.random.default_rng(0)
    maps = [gaussian(rng, (20, 20), False) / 400 for _ in range(40)]
    ket = gaussian(rng, 20, False)
    words = [Operator.pure(each.ravel()) for each in (ket, *maps)]
    network = Network(words_on((0,), *((i, i + 1) for i in range(40))), (40,), {0: "n"})
    expected = np.linalg.multi_dot([ket, *maps])
    got = run(network, words, {"n": 20})
    assert got.trace < 1e-100
    assert got.is_close(Operator.pure(expected))


def test_a_result_that_underflows_is_refused():
    words = [Operator.pure([1e-100, 0]), Operator.pure([1e-100, 0, 0, 0])]
    with pytest.raises(LimitError, match="too small"):
        run(Network(words_on((0,), (0, 1)), (1,), {0: "a", 1: "a"}), words)


def test_an_operator_of_the_wrong_size_is_named():
    network = Network(words_on((0,), (0, 1)), (1,), {0: "a", 1: "a"})
    with pytest.raises(CompileError, match=r"word 2 has dimension 6, but .* 2×2"):
        run(network, [Operator.identity(2), Operator.identity(6)])
