import itertools

import pytest

import cpmsem
from cpmsem.errors import GrammarError

MODEL = cpmsem.english()
MOODS = {
    "A": ("All {} are {}.", lambda a, b: a <= b),
    "E": ("No {} are {}.", lambda a, b: not a & b),
    "I": ("Some {} are {}.", lambda a, b: bool(a & b)),
    "O": ("Some {} are not {}.", lambda a, b: not a <= b),
}
TERMS = {"S": "singers", "M": "sailors", "P": "farmers"}
FIGURES = [("MP", "SM"), ("PM", "SM"), ("MP", "MS"), ("PM", "MS")]


def venn_diagrams(nonempty):
    """The extensions of the three terms, for each choice of the cells that are occupied."""
    cells = ["S", "M", "P", "SM", "SP", "MP", "SMP"]
    for occupied in itertools.product([False, True], repeat=len(cells)):
        things = [*itertools.compress(cells, occupied)]
        world = {term: {thing for thing in things if term in thing} for term in TERMS}
        if all(world.values()) or not nonempty:
            yield world


@pytest.mark.parametrize(("assume", "count"), [([], 15), (["nonempty"], 24)])
def test_the_syllogisms_that_hold_are_the_valid_ones(assume, count):
    model, worlds = cpmsem.english(assume=assume), [*venn_diagrams(bool(assume))]
    valid, accepted = set(), set()
    for moods, figure in itertools.product(itertools.product(MOODS, repeat=3), FIGURES):
        statements = [*zip(moods, (*figure, "SP"), strict=True)]
        truths = [[MOODS[m][1](w[a], w[b]) for m, (a, b) in statements] for w in worlds]
        if [True, True, False] not in truths:
            valid.add((moods, figure))
        *premises, conclusion = (MOODS[m][0].format(TERMS[a], TERMS[b]) for m, (a, b) in statements)
        if model.entails(premises, conclusion).holds:
            accepted.add((moods, figure))
    assert accepted == valid
    assert len(valid) == count


def test_comparatives_agree_with_every_assignment_of_heights():
    people = ["Tom", "Anna", "Bob"]
    relations = {
        "is taller than": lambda a, b: a > b,
        "is shorter than": lambda a, b: a < b,
        "is as tall as": lambda a, b: a >= b,
        "is not as tall as": lambda a, b: a < b,
    }
    heights = [*itertools.product(range(3), repeat=3)]
    for first, second, third in itertools.product(relations, repeat=3):
        claims = [(first, 0, 1), (second, 1, 2), (third, 0, 2)]
        truths = [[relations[r](each[a], each[b]) for r, a, b in claims] for each in heights]
        outcomes = frozenset(last for *given, last in truths if all(given))
        expected = {frozenset([True]): "entailment", frozenset([False]): "contradiction"}
        *premises, hypothesis = (f"{people[a]} {r} {people[b]}." for r, a, b in claims)
        label = MODEL.entails(premises, hypothesis).label
        assert label == expected.get(outcomes, "neutral"), (premises, hypothesis)


def test_names_are_distinct_and_pronouns_are_not():
    graph = MODEL("Tom sees Anna Baker and me").graph
    assert (len(graph.names), len(graph.proper)) == (3, 2)


def test_a_text_keeps_its_sentences_apart_and_each_has_its_own_limit():
    graph = MODEL(" ".join(["A dog chases a cat."] * 400)).graph
    assert len(graph.sentences) == 400
    assert len(graph.body.referents) == 1200


def test_a_wire_may_have_the_name_of_a_box():
    words = {"big": {"type": "n @ text:n.l", "wiring": "text"}}
    assert cpmsem.load({"extends": "pets", "words": words}).entails("big dog", "dog").holds


def test_a_degree_must_be_one_that_is_known():
    words = {"big": {"type": "n @ x:n.l", "wiring": "degree[very](x)"}}
    with pytest.raises(GrammarError, match="degree is labelled with one of: more, less"):
        cpmsem.load({"extends": "pets", "words": words})
