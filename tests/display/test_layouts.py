"""Layouts have no overlaps, no loose ends, and no crossing that the diagram does not need."""

import random

import pytest
from picture_geometry import crossings, discs, faults, labels, loose_ends, paths

import cpmsem
from cpmsem.diagrams import BOXES, Network, Node, composition_of
from cpmsem.display import VIEWS, Picture, parse_picture
from cpmsem.display.circuit import Key
from cpmsem.display.doubling import doubled
from cpmsem.display.layout import layout_of
from cpmsem.errors import CompileError, LimitError, ParseError
from cpmsem.model.worlds import load

SENTENCES = [
    "dogs run",
    "dogs chase cats",
    "no cat barks",
    "some dogs do not chase cats",
    "John gave Mary a book",
    "John and Mary sing and dance",
    "men who own dogs sleep",
    "the cat that dogs chase is not black",
    "the cat dogs chase sleeps",
    "every poodle runs or swims",
    "a mouse was eaten by the cat",
    "not every student quickly reads a long book",
    "at least three children want to play",
    "most birds might fly",
    "John's sister bought apples, pears and plums",
    "if a dog barks then every cat hides",
    "non-smokers drink no wine",
    "every dog that chases a cat does not sleep in the park",
    "the old man who owns a small boat does not catch any fish in the lake",
    "a young woman who plays the guitar and a tall man who does not sing "
    "walk slowly to the old station with their two black dogs",
]
MODELS = {
    "default": cpmsem.english(),
    **{name: cpmsem.english(name) for name in ("mult", "kmult", "bmult_switched")},
}


@pytest.mark.parametrize("name", ["default", "kmult"])
@pytest.mark.parametrize("text", SENTENCES)
def test_english_is_drawn_cleanly(text, name):
    try:
        sentence = MODELS[name](text)
    except CompileError:
        assert name != "default"
        return
    for view in ("parse", "wiring", "normal"):
        picture = sentence.picture(view)
        assert faults(picture) == []
        assert loose_ends(picture) == len(sentence.type)
        assert crossings(picture) == 0


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("text", SENTENCES[:4])
def test_doubling_leaves_a_ket_and_a_bra_open(text, name):
    picture = MODELS[name](text).picture("doubled")
    assert faults(picture) == []
    assert loose_ends(picture) == 2


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("text", ["dogs chase cats", "big dogs do not chase small cats"])
def test_doubling_keeps_the_words_in_order_and_in_one_row(text, name):
    sentence = MODELS[name](text)
    wanted = [word.text for word in sentence.content_words]
    drawn = sorted(label for label in labels(sentence.picture("doubled")) if label.text in wanted)
    assert [label.text for label in drawn] == wanted
    assert max(label.y for label in drawn) - min(label.y for label in drawn) < 1


def written(picture):
    return {label.text for label in labels(picture)}


@pytest.mark.parametrize(
    "text",
    ["a man sees a dog in a park", "every student reads a book", "Tom met Bill. He smiled."],
)
def test_no_two_readings_look_the_same(text):
    readings = MODELS["default"](text).readings[:6]
    assert len(readings) > 1
    for view in ("parse", "wiring", "normal", "graph"):
        assert len({reading.picture(view).shapes for reading in readings}) == len(readings)
    assert readings[1].gloss not in written(readings[1].picture(gloss=False))


def test_tense_is_drawn_only_where_it_counts():
    text = "dogs that chased cats sleep"
    assert "past" in written(MODELS["default"](text).picture("wiring"))
    for rule, picture in MODELS["kmult"](text).rewrites():
        assert not written(picture) & {"past", "present"} and "tense" not in rule


def test_a_users_rules_are_drawn_by_name_and_the_mark_can_be_left_out():
    def blend(state, effect):
        return cpmsem.average(state, effect)

    sentence = cpmsem.english(blend, negation="kernel")("dogs do not run")
    for view in ("wiring", "normal", "doubled"):
        assert {"blend", "¬ kernel", "∉ CPM"} <= written(sentence.picture(view))
        assert "∉ CPM" not in written(sentence.picture(view, cpm_mark=False))
        assert faults(sentence.picture(view)) == []
    assert "∉ CPM" not in written(sentence.rewrites(cpm_mark=False).picture)


@pytest.mark.parametrize(
    ("world", "text"),
    [
        ("pets", "not dog"),
        ("students", "Annie enjoys holidays"),
        ("ladies", "elderly ladies who own cats"),
        ("copying", "dogs chase cats"),
        ("copying", "dogs pursue cats"),
    ],
)
@pytest.mark.parametrize("view", VIEWS[:4])
def test_words_with_several_wires(world, text, view):
    picture = load(world)(text).picture(view)
    assert faults(picture) == []
    assert loose_ends(picture) == (2 if view == "doubled" else 1)
    assert view == "doubled" or crossings(picture) == 0


def random_network(rng):
    """Any boxes on any wires, so with loops, crossings, separate pieces and spiders of any size."""
    wires = range(rng.randint(1, 9))
    nodes = []
    for _ in range(rng.randint(1, 7)):
        box = rng.choice(["word", "word", "spider", "discard", "counit", "not", "kmult", "and"])
        inputs = rng.randint(1, 4) if box == "spider" else BOXES[box].arity
        outputs = rng.randint(1, 3) if box == "word" else int(box not in ("discard", "counit"))
        ends = (tuple(rng.choices(wires, k=count)) for count in (inputs, outputs))
        nodes.append(Node(box, ("w" * rng.randint(1, 9),) if box == "word" else (), *ends))
    outputs = tuple(rng.choices(wires, k=rng.randint(0, 3)))
    return Network(tuple(nodes), outputs, dict.fromkeys(wires[:2], "n"))


@pytest.mark.parametrize("seed", range(6))
def test_any_network_is_laid_out(seed):
    rng = random.Random(seed)
    for _ in range(20):
        network = random_network(rng)
        plain = Key([], composition_of("kmult")).circuit(network)
        for circuit in (plain, doubled(plain)) if len(plain.parts) < 6 else (plain,):
            layout = layout_of(circuit, [20] * len(circuit.outputs), level=rng.random() < 0.5)
            picture = Picture(layout.shapes, "a random network")
            assert faults(picture) == [], network
            assert loose_ends(picture) == len(circuit.outputs), network
            assert layout.ports == sorted(set(layout.ports))


def test_the_checker_sees_faults():
    picture = MODELS["default"]("dogs chase cats").picture()
    shifted = [s.moved(-12, 0) if s in labels(picture) else s for s in picture.shapes]
    found = " ".join(faults(Picture(shifted, "")))
    assert "a wire crosses" in found and "overflows" in found
    cup = paths(picture, "wire")[-1]
    assert loose_ends(Picture([s for s in picture.shapes if s != cup], "")) == 3
    assert crossings(Picture([*picture.shapes, cup.moved(-30, 4)], "")) > 0


def words_of(picture):
    return sorted((label for label in labels(picture) if label.size == 15), key=lambda s: s.x)


def test_words_share_a_baseline_and_keep_their_order():
    sentence = MODELS["kmult"]("big dogs chase cats")
    for view in ("parse", "normal"):
        words = words_of(sentence.picture(view))
        assert " ".join(word.text for word in words) == sentence.text
        assert len({word.y for word in words}) == 1


def test_types_have_raised_adjoints_and_no_features():
    picture = MODELS["default"]("dogs chase cats").picture()
    types = sorted((label for label in labels(picture) if label.italic), key=lambda s: s.x)
    assert [label.text for label in types] == ["n", "n", "r", "s", "n", "l", "n"]
    assert types[2].y < types[1].y


def test_an_opened_word_keeps_its_label():
    picture = load("ladies")("elderly ladies who own cats").picture("wiring")
    (outline,) = paths(picture, "outline")
    (who,) = (label for label in labels(picture) if label.text == "who")
    assert outline.bounds[0] < who.x < outline.bounds[2] and who.y < outline.bounds[1]
    assert len(discs(picture)) == 2


@pytest.mark.parametrize(("name", "acting"), [("kmult", "run"), ("kmult_switched", "dogs")])
def test_the_arrowhead_is_on_the_side_that_acts(name, acting):
    picture = cpmsem.english(name)("dogs run").picture("normal")
    (arrow,) = paths(picture, "mark")
    assert min(words_of(picture), key=lambda word: abs(word.x - arrow.bounds[0])).text == acting


def test_each_box_has_its_own_glyph():
    key = Key([])
    names = ("spider", "bmult", "kmult", "meet", "average", "discard", "not", "unit")
    glyphs = [key.glyph(Node(name, (), tuple(range(BOXES[name].arity)), (9,))) for name in names]
    # They differ in black and white too, except that a unit is a spider left hollow.
    assert len({(glyph.form, glyph.text) for glyph in glyphs[:-1]}) == len(names) - 1
    assert len(set(glyphs)) == len(names)


def test_negation_is_marked_as_outside_the_category():
    picture = MODELS["kmult"]("dogs do not run").picture("normal")
    assert sum(box.dashed for box in paths(picture, "box")) == 1
    assert "∉ CPM" in [label.text for label in labels(picture)]


def test_a_failed_parse_shows_what_is_left_open():
    with pytest.raises(ParseError) as failure:
        MODELS["default"]("dogs chase the")
    picture = parse_picture(failure.value.partial)
    assert faults(picture) == []
    assert loose_ends(picture) == len(failure.value.partial.open) > 1


def test_a_large_diagram_is_not_doubled():
    with pytest.raises(LimitError, match="at most 16 boxes"):
        MODELS["default"](SENTENCES[-1]).picture("doubled")
