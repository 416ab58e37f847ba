"""What each plot draws, against formulas in plain NumPy."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.text import Text

import cpmsem
from cpmsem import NamedBasis, Operator, plots
from cpmsem.errors import LimitError, UsageError
from cpmsem.plots.hasse_layout import order_of

FIGURE_8 = 0.75 * np.sin(np.pi / 5), 0.75 * np.cos(np.pi / 5)
AWKWARD = ["R&D_50%", "<b>", "$x$", r"$\nonsense{$", "_hidden"]


@pytest.fixture
def ax():
    return Figure(figsize=(12, 7)).subplots()


@pytest.fixture(scope="module")
def model():
    return cpmsem.english()


def at(x, z, normalise):
    matrix = np.array([[1 + z, x], [x, 1 - z]])
    return matrix / (np.linalg.eigvalsh(matrix)[-1] if normalise == "max" else 2)


@pytest.mark.parametrize("normalise", ["max", "trace"])
@pytest.mark.parametrize("role", ["premise", "hypothesis"])
def test_each_contour_of_the_bloch_disc_follows_theorem_2(ax, role, normalise):
    plots.bloch_disc(7 * plots.bloch_state(*FIGURE_8), role=role, normalise=normalise, ax=ax)
    (lines,) = (c for c in ax.collections if isinstance(c, ContourSet) and not c.filled)
    errors = []
    for level, path in zip(lines.levels, lines.get_paths(), strict=True):
        for point in path.vertices:
            pair = at(*FIGURE_8, normalise), at(*point, normalise)
            a, b = pair if role == "premise" else pair[::-1]
            errors.append(1 / np.linalg.eigvals(np.linalg.inv(b) @ a).real.max() - level)
    assert len(errors) > 200
    assert np.abs(errors).max() < 0.01
    assert ax.lines[-1].get_xydata()[0] == pytest.approx(FIGURE_8)


def test_a_pure_state_lies_where_the_paper_puts_it(ax):
    ket = [np.cos(1.0), np.sin(1.0)]
    plots.bloch_disc(np.eye(2), marks={"pure": Operator.pure(ket)}, measure="k_e", ax=ax)
    assert ax.lines[0].get_xydata()[0] == pytest.approx([np.sin(2.0), np.cos(2.0)])


def test_ellipses_nest_exactly_when_the_order_holds(ax):
    random, seen = np.random.default_rng(0), set()
    for _ in range(25):
        f, g = random.normal(size=(2, 2, 2))
        a, b = 0.2 * f @ f.T + 0.01 * np.eye(2), g @ g.T + 0.01 * np.eye(2)
        plots.ellipses({"A": a, "B": b}, ax=ax)
        inner, outer, _ = (line.get_xydata() for line in ax.lines[-5:-2])
        assert np.einsum("pi,ij,pj->p", inner, np.linalg.inv(a), inner) == pytest.approx(1)
        ordered = np.linalg.eigvalsh(b - a)[0] >= 0
        assert Path(outer).contains_points(inner).all() == ordered
        seen.add(ordered)
    assert seen == {True, False}


def test_the_spectrum_is_that_of_the_difference(ax):
    f, g = np.random.default_rng(1).normal(size=(2, 6, 6))
    plots.spectrum(f @ f.T, g @ g.T, ax=ax)
    wanted = np.linalg.eigvalsh(g @ g.T - f @ f.T)[::-1]
    assert [bar.get_height() for bar in ax.patches] == pytest.approx(wanted)
    surplus, error = (patch.get_facecolor() for patch in ax.get_legend().get_patches())
    assert [bar.get_facecolor() for bar in ax.patches] == [
        surplus if value > 0 else error for value in wanted
    ]
    assert f"{-wanted[wanted < 0].sum():.3g}" in ax.get_legend().get_texts()[1].get_text()


def test_a_long_spectrum_is_two_staircases(ax):
    values = np.linspace(2, 0, 100)
    plots.spectrum(np.eye(100), np.diag(values), ax=ax)
    surplus, error = (patch.get_data().values for patch in ax.patches)
    assert surplus + error == pytest.approx(values - 1)
    assert surplus.min() == error.max() == 0


def test_the_spectrum_of_an_entailment_says_what_it_leaves_out(ax, model):
    result = model.entails("dog", "pet")
    plots.spectrum(result, ax=ax)
    values = np.linalg.eigvalsh(result.operators[1] - result.operators[0])[::-1]
    kept = values[np.abs(values) > 1e-10]
    assert [bar.get_height() for bar in ax.patches] == pytest.approx(kept)
    assert f"{len(values) - len(kept)} zeros left out" in ax.get_xlabel()


def test_the_heat_map_has_premises_in_rows(ax):
    plots.heat_map(cpmsem.load("pets"), iter(["dog", "pet", "animal"]), ax=ax)
    wanted = [[1, 0.5, 1], [0, 1, 1], [0, 0.5, 1]]
    assert np.asarray(ax.images[0].get_array()) == pytest.approx(np.array(wanted))
    assert ax.get_ylabel() == "premise"
    assert [label.get_text() for label in ax.get_yticklabels()] == ["dog", "pet", "animal"]


def test_the_covers_of_divisibility_are_the_primes():
    numbers = np.arange(1, 31)
    order = order_of(numbers[None, :] % numbers[:, None] == 0)
    primes = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29)
    assert {(a + 1, b + 1) for a, b in order.covers} == {
        (a, a * p) for a in numbers for p in primes if a * p <= 30
    }
    assert not order.gaps


def test_a_hasse_diagram_joins_covers_and_keeps_lines_off_labels(model):
    phrases = ["black poodle", "poodle", "black dog", "dog", "black cat", "cat", "black animal"]
    ax = plots.hasse(model, [*phrases, "animal", "car", "automobile", "vehicle"])
    ax.figure.draw_without_rendering()
    boxes = {text.get_text(): text.get_bbox_patch().get_window_extent() for text in ax.texts}
    assert not any(a.overlaps(b) for a, b in combinations(boxes.values(), 2))
    edges = set()
    for line in ax.lines:
        points = ax.transData.transform(line.get_xydata())
        ends = [
            name for p in points[[0, -1]] for name, b in boxes.items() if b.padded(4).contains(*p)
        ]
        edges.add(tuple(ends))
        assert points[0, 1] < points[-1, 1]
        others = (box for name, box in boxes.items() if name not in ends)
        assert not any(Path(points).intersects_bbox(box, filled=False) for box in others)
    pyplot.close(ax.figure)
    assert edges == {
        *(("black poodle", wider) for wider in ("poodle", "black dog")),
        *((f"black {noun}", noun) for noun in ("dog", "cat", "animal")),
        *((f"black {noun}", "black animal") for noun in ("dog", "cat")),
        *((noun, "animal") for noun in ("dog", "cat")),
        ("poodle", "dog"),
        ("car\nautomobile", "vehicle"),
    }


def test_a_hasse_diagram_owns_up_to_a_path_that_misleads(ax, model):
    # A bird is no machine: "crane" changes its sense on the way.
    plots.hasse(model, ["whooping crane", "crane", "device"], ax=ax)
    assert ax.texts[-1].get_text() == "whooping crane ⋢ device, despite the path"


def test_a_roc_curve_encloses_the_share_of_pairs_won(ax):
    random = np.random.default_rng(2)
    labels = random.random(80) < 0.5
    scores = (labels + random.normal(size=80)).round(1)
    plots.roc(labels, {"noisy": scores}, ax=ax)
    x, y = ax.lines[-1].get_data()
    won = (np.sign(scores[labels, None] - scores[~labels]).mean() + 1) / 2
    assert np.diff(x) @ (y[1:] + y[:-1]) / 2 == pytest.approx(won)
    assert ax.get_legend().get_texts()[0].get_text() == f"noisy ({won:.3f})"


@pytest.mark.parametrize("name", AWKWARD)
def test_names_are_never_read_as_mathematics(name):
    figure = Figure()
    axes = figure.subplots(1, 3)
    named = Operator.identity(2).in_space(NamedBasis([name, "other"]))
    plots.ellipses({name: named}, ax=axes[0])
    plots.bloch_disc(named, marks={name: named}, ax=axes[1])
    plots.roc([1, 0], {name: [1, 0]}, ax=axes[2])
    figure.draw_without_rendering()
    shown = [text.get_text() for text in figure.findobj(Text)]
    assert sum(name.replace("$", r"\$") in text for text in shown) == 5


@pytest.mark.parametrize(
    ("plot", "message"),
    [
        (lambda m: plots.bloch_disc(np.eye(3)), "dimension 3"),
        (lambda m: plots.bloch_disc(np.zeros((2, 2))), "zero"),
        (lambda m: plots.bloch_disc(np.eye(2), measure="strength"), "choose k_max"),
        (lambda m: plots.bloch_state(1, 1), "radius is 1"),
        (lambda m: plots.ellipses({"A": [[1, 1j], [-1j, 1]]}), "A is complex"),
        (lambda m: plots.ellipses([np.eye(2)]), "by name"),
        (lambda m: plots.ellipses({"A": np.eye(2)}, ax="left"), "Axes"),
        (lambda m: plots.spectrum(np.eye(2)), "two operators"),
        (lambda m: plots.heat_map(m, "dog cat"), "list of phrases"),
        (lambda m: plots.heat_map(m, ["dog"], "cosine"), "no measure"),
        (lambda m: plots.hasse(["dog"], m), "model first"),
        (lambda m: plots.roc([1, 0], [0.5, 0.2]), "by name"),
    ],
)
def test_bad_input_is_named_and_leaves_no_figure(model, plot, message):
    before = pyplot.get_fignums()
    with pytest.raises(UsageError, match=message):
        plot(model)
    assert pyplot.get_fignums() == before


def test_too_many_phrases_are_refused(model):
    with pytest.raises(LimitError, match="60 phrases"):
        plots.hasse(model, ["dog"] * 61)


def test_a_measure_may_be_a_function_with_a_range_of_its_own():
    def trace_gap(premise, hypothesis):
        return 10 * (hypothesis.trace - premise.trace)

    model, words = cpmsem.english("mult", dim=20), ["poodle", "animal"]
    image = plots.heat_map(model, words, trace_gap).images[0]
    gap = trace_gap(*map(model.word, words))
    assert np.allclose(image.get_array(), [[0, gap], [-gap, 0]])
    assert image.get_clim() == pytest.approx((-abs(gap), abs(gap)))
    assert image.colorbar.ax.get_ylabel() == "trace_gap"
    disc = plots.bloch_disc(np.eye(2), measure=cpmsem.fidelity)
    assert disc.figure.axes[-1].get_ylabel().startswith("fidelity")
