"""The view "graph": a picture from which the graph can be read back, with nothing overlapping."""

import random
from itertools import combinations, count

import pytest
from picture_geometry import contains, discs, faults, labels, overlap, paths

import cpmsem
from cpmsem.diagrams import UP
from cpmsem.display import Picture
from cpmsem.display.existential import graph_shapes
from cpmsem.errors import LimitError
from cpmsem.logic.graph import Concept, Graph, Link, Opaque, Region

MODEL = cpmsem.english()


def flaws(picture):
    """As ``faults``, but frames may nest, so long as they do not cut each other."""
    frames = paths(picture, "outline")
    cut = [
        (a, b)
        for a, b in combinations(frames, 2)
        if overlap(a, b) and not (contains(a, b) or contains(b, a))
    ]
    return cut + [fault for fault in faults(picture) if not fault.startswith("Path(kind='outline'")]


def depth(picture, text):
    """How many frames lie round a label."""
    (label,) = (label for label in labels(picture) if label.text.split(",")[0] == text)
    return sum(contains(frame, label) for frame in paths(picture, "outline"))


def test_every_is_two_nested_negations():
    picture = MODEL("every dog chases a cat").picture("graph")
    assert [depth(picture, word) for word in ("dog", "chase", "cat")] == [1, 2, 2]
    assert [label.text for label in labels(picture)].count("not") == 2
    assert {"subject", "object"} <= {each.text for each in labels(picture)}


@pytest.mark.parametrize(
    "text",
    [
        "red",
        "a black dog",
        "most dogs might not chase Tom",
        "if it rains, a dog or a cat sleeps",
        "at least three children want to play",
        "the old man who owns a small boat does not catch any fish in the lake",
    ],
)
def test_english_is_drawn_cleanly(text):
    assert flaws(MODEL(text).picture("graph")) == []


def test_it_is_drawn_under_a_published_composition_and_in_every_format(tmp_path):
    sentence = cpmsem.english("mult")("no dog runs")
    for suffix in ("svg", "png", "tikz"):
        picture = sentence.draw(tmp_path / f"graph.{suffix}", view="graph")
        assert (tmp_path / f"graph.{suffix}").stat().st_size > 500
    assert depth(picture, "dog") == 1


def random_region(rng, numbers, outer, level, depths):
    """A region with uniquely named words and roles. ``depths`` notes how deep each should lie."""
    region = Region([next(numbers) for _ in range(rng.randint(0 if outer else 1, 2))])
    depths.update((f"x{referent}", level) for referent in region.referents)
    known = outer + region.referents
    for referent in rng.sample(known, rng.randint(0, min(2, len(known)))):
        region.blocks[referent] = [Concept(word := f"word{next(numbers)}", "n")]
        depths[word] = level
    for _ in range(rng.randint(0, 2) if len(known) > 1 else 0):
        region.links.append(Link(role := f"role{next(numbers)}", *rng.sample(known, 2)))
        depths[role] = level
    for _ in range(rng.randint(0, 2) if level < 3 else 0):
        if rng.random() < 0.7:
            region.negations.append(random_region(rng, numbers, known, level + 1, depths))
        else:
            inner = [*known, bound := next(numbers)]
            parts = [random_region(rng, numbers, inner, level + 2, depths) for _ in range(2)]
            region.opaques.append(Opaque("most", tuple((p, UP) for p in parts), bound=bound))
    return region


@pytest.mark.parametrize("seed", range(40))
def test_everything_in_a_random_graph_lies_in_its_own_region(seed):
    depths = {}
    graph = Graph(random_region(random.Random(seed), count(1), [], 0, depths), ())
    picture = Picture(graph_shapes(graph), "random")
    assert flaws(picture) == []
    assert {text: depth(picture, text) for text in depths} == depths


def test_an_arrow_runs_from_the_line_of_the_verb_to_that_of_its_subject():
    picture = MODEL("a dog runs").picture("graph")
    level = {label.text.split(",")[0]: label.y for label in labels(picture)}
    (head,) = paths(picture, "mark")
    tail = min(discs(picture), key=lambda disc: disc.radius)
    assert abs(head.segments[0][0][1] - level["dog"]) < 8 and abs(tail.y - level["run"]) < 8


def test_a_huge_graph_is_refused():
    region = Region(list(range(2000)), {i: [Concept("dog", "n")] for i in range(2000)})
    with pytest.raises(LimitError, match="at most"):
        graph_shapes(Graph(region, ()))
