"""What values show in a notebook, as a browser would read it, and in plain text."""

from base64 import b64decode
from copy import deepcopy
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest
from picture_geometry import faults

import cpmsem
from cpmsem import NamedBasis, Operator
from cpmsem.cards.markup import grade
from cpmsem.cards.spelling import intended
from cpmsem.errors import GrammarError, ParseError
from cpmsem.notebook.course import check
from cpmsem.rich import with_card

AWKWARD = ["R&D_50%", "<b>", "$x$", r"\begin{x}", "<script>"]
# What JupyterLab leaves of an untrusted notebook's output.
HARMLESS = {"div", "span", "b", "i", "sub", "small", "code", "pre", "img", "details", "summary"}
HARMLESS |= {"table", "thead", "tbody", "tr", "th", "td"}


class Page(HTMLParser):
    """The tags, runs of text, table rows and pictures of a value's HTML."""

    def __init__(self, value):
        super().__init__()
        self.tags, self.runs, self.rows, self.pictures, self.open = set(), [], [], [], []
        bundle = value._repr_mimebundle_()
        self.plain = bundle["text/plain"]
        self.feed(bundle["text/html"])
        self.text = "".join(self.runs)
        assert not self.open

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            svg = ElementTree.fromstring(b64decode(dict(attributes)["src"].partition(",")[2]))
            self.pictures.append([text.strip() for text in svg.itertext()])
            return
        self.open.append(tag)
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append("")

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.runs.append(data)
        if "tr" in self.open:
            self.rows[-1][-1] += data


@pytest.fixture(scope="module")
def model():
    return cpmsem.english()


def failure(model, text):
    with pytest.raises(ParseError) as caught:
        model(text)
    return caught.value


def test_everything_shows_itself_without_styles_or_scripts(model):
    sentence, result = model("dogs do not run"), model.entails("a dog runs", "no animal runs")
    values = [
        *(sentence, sentence.readings, sentence.parse, sentence.network, sentence.program),
        *(sentence.operator, sentence.picture("wiring"), *sentence.rewrites()),
        *(result, result.explain(), model, model.grammar, check("4.1", 0.5)),
        *(Operator.zero(2), Operator.zero(20), failure(model, "dogs chase the")),
    ]
    for value in values:
        page = Page(value)
        assert page.tags <= HARMLESS
        assert page.pictures or page.text
        assert page.plain and " object at " not in page.plain


def test_a_sentence_is_its_diagram_and_names_its_unknown_words(model):
    page = Page(model("dogs chase blorfts"))
    assert {"dogs", "chase", "blorfts"} <= set(page.pictures[0])
    assert 'does not know "blorfts"' in page.text
    assert "╰" in page.plain


def test_readings_are_counted_and_the_best_are_drawn(model):
    readings = model("a man sees a dog in a park near a house").readings
    page = Page(readings)
    assert f"1: {readings[1].gloss}" in page.text
    assert f"{len(readings):,} readings" in page.text
    assert f"{len(readings) - len(page.pictures):,} more" in page.text


def test_an_entailment_has_its_verdict_grades_diagrams_and_words():
    page = Page(cpmsem.load("sweets").entails("John scoffs cake", "John eats sweets"))
    assert page.runs[0] == "neutral"
    assert "kmax 0.250" in page.text
    assert "cake" in page.pictures[0] and "sweets" in page.pictures[1]
    assert ["scoffs", "⋢", "eats", "may get wider", "0.500"] in page.rows
    assert (
        "Theorem 5 promises that kmax is at least 0.250" in page.text and "Theorem 5" in page.plain
    )


def test_a_slip_is_named_beside_the_verdict(model):
    text = Page(model.entails("no dgos run", "no poodles sprint")).text
    assert text.index("neutral") < text.index('Did you mean "dogs"?') < text.index("strength")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("poodel", "poodle"), ("teh", "the"), ("sleps", "sleeps"), ("cat", ""), ("zzzqk", "")],
)
def test_the_likeliest_word_is_suggested(model, typed, meant):
    assert intended(typed, model.grammar) == meant


def blending():
    """Under Mult, "dogs" and "cats" differ only in a direction that "run" takes out."""
    words = {"dog": np.diag([0.5, 1]), "cat": np.diag([1, 0.5]), "run": np.diag([1, 0])}
    return cpmsem.english("mult", lexicon=words)


def test_a_whole_that_is_in_order_while_its_words_are_not_is_explained():
    page = Page(blending().entails("dogs run", "cats run"))
    assert page.runs[0] == "entailment" and ["dogs", "⋢", "cats"] in [r[:3] for r in page.rows]
    assert "operators are in order" in page.text and "words are not all in order" in page.text
    assert "words are not" not in Page(blending().entails("dogs run", "dogs run")).text


def test_a_contradictions_table_shows_the_contradiction(model):
    for each, premise in ((blending(), "dogs run"), (model, "poodles run")):
        page = Page(each.entails(premise, "no dogs run"))
        assert page.runs[0] == "contradiction" and "contradicts" in page.text
        signs = [row[1] for row in page.rows if len(row) == 5 and row[0] != "premise"]
        assert signs and set(signs) <= {"⊑", "⊒"}


@pytest.mark.parametrize("hypothesis", ["a dog sleeps in a park", "no poodle sleeps", "a cat runs"])
def test_a_card_speaks_in_no_riddles(model, hypothesis):
    page = Page(model.entails("no dog sleeps", hypothesis))
    assert not any(riddle in page.text for riddle in ("antitone", "blocks'", "faces I", "I ⋢"))


def test_a_proof_leads_its_card_and_has_a_card_and_a_picture_of_its_own(model):
    premises = ["Tom sings or Anna sings.", "If Tom sings, a dog barks.", "Anna does not sing."]
    result = model.entails(premises, "An animal barks.")
    page, steps = Page(result), [[f"{s.number}.", s.justification] for s in result.proof]
    assert page.text.index("rests on dog ⊑ animal") < page.text.index("Proof")
    for each in (page, Page(result.proof), Page(result.explain())):
        assert [row[::2] for row in each.rows[: len(steps)]] == steps
    picture = result.proof.picture()
    assert faults(picture) == []
    assert all(f"{step.number}." in Page(picture).pictures[0] for step in result.proof)
    assert picture.tikz().translate({ord(c): None for c in "“”"}).isascii()


def test_a_counter_model_is_a_table_of_its_individuals(model):
    result = model.entails("a dog barks", "every dog barks")
    world = result.countermodel
    rows = {name: facts for name, *facts in Page(world).rows[1:]}
    assert rows.keys() == world.domain
    assert {(name,) for name in rows if "dog" in rows[name][0]} == world.valuation["dog"]
    ((event, barker),) = world.valuation["subject"]
    assert rows[event][1] == f"subject → {barker}" and f"subject → {barker}" in Page(world).plain
    assert Page(result).rows[: len(rows) + 1] == Page(world).rows


@pytest.mark.parametrize(
    ("source", "typeset"),
    [
        ("all x1.(dog(x1) -> exists v2.run(v2,x1))", "∀x1 (dog(x1) → ∃v2 run(v2, x1))"),
        (
            "(old(Tom) & (shy(Tom) & wet(Tom))) | -(Tom = Ann)",
            "(old(Tom) ∧ shy(Tom) ∧ wet(Tom)) ∨ Tom ≠ Ann",
        ),
        ("-(old(x) | shy(x)) -> (old(x) -> shy(x))", "¬(old(x) ∨ shy(x)) → (old(x) → shy(x))"),
        (r"most(\x.dog(x),\x.run(x))", "most(λx dog(x), λx run(x))"),
    ],
)
def test_a_formula_is_typeset_with_the_brackets_that_it_needs(source, typeset):
    from nltk.sem.logic import Expression

    page = Page(with_card(Expression.fromstring(source), "formula"))
    assert page.text == page.plain == typeset


def test_a_sentences_formula_shows_itself_and_can_still_be_copied(model):
    formula = model("every dog runs").formula
    assert Page(formula).text.startswith("∀x")
    assert deepcopy(formula) == formula


def test_a_small_operator_is_its_matrix_under_its_basis():
    page = Page(Operator([[1, -0.5j], [0.5j, 2]]).in_space(NamedBasis(["dog", "cat"])))
    assert page.rows == [["", "dog", "cat"], ["dog", "1", "−0.5i"], ["cat", "0.5i", "2"]]


def test_a_large_operator_has_its_spectrum_and_words(model):
    words = NamedBasis(f"word{i}" for i in range(20))
    page = Page(Operator(np.diag(np.arange(20.0))).in_space(words))
    assert "rank 19, trace 190" in page.text
    assert "19" in page.pictures[0]
    assert "nearest words: word19 19, word18 18" in page.text
    assert "canine.n.02" in Page(model.word("dog")).text


def test_a_negated_word_is_known_by_what_it_leaves_out():
    vectors = {"poodle": np.eye(12)[0], "cat": np.eye(12)[1]}
    poodle = cpmsem.english("mult", vectors=vectors).word("poodle", "n")
    assert "nearest to its negation: poodle" in Page(cpmsem.negate(poodle)).text


def test_a_huge_operator_is_shown_without_its_matrix():
    assert "dimension 1,000,000" in Page(Operator.identity(1_000_000)).text


def test_a_model_is_its_lexicon(model):
    page = Page(cpmsem.load("pets"))
    assert page.rows[1:] == [["dog, cat, pet, animal", "n", ""], ["not", "n·nˡ", "not(noun)"]]
    assert "n has basis dog, cat" in page.text
    assert "not : n·nˡ = not(noun)" in page.plain
    english = {type: words for words, type in Page(model).rows}
    assert "who" in english["nʳ·n·sˡ·n"].split(", ")
    assert "⟨verb⟩" in english["nʳ·s·nˡ"]


def test_a_failure_shows_how_far_it_got(model):
    page = Page(failure(model, "dogs chase the"))
    assert "still needs a noun" in page.text
    assert "chase" in page.pictures[0]
    assert not Page(failure(cpmsem.load("pets"), "hamster")).pictures


def test_a_raised_failure_gives_the_users_line_and_the_cups(model):
    where, message, *cups = failure(model, "dogs chase the")._render_traceback_()
    assert where.endswith(": model(text)")
    assert message.startswith('ParseError: "dogs chase the"')
    assert any("╰" in line for line in cups)


def test_any_error_that_a_cell_raises_is_as_brief():
    with pytest.raises(GrammarError) as caught:
        cpmsem.load({"types": {"n": {"dim": 2}}, "words": {"dog": {"type": "n", "kett": [1, 0]}}})
    where, message = caught.value._render_traceback_()
    assert "cpmsem.load(" in where
    assert message.startswith("GrammarError: ") and 'Did you mean "ket"?' in message


@pytest.mark.parametrize("name", AWKWARD)
def test_users_text_stays_text(name):
    world = cpmsem.load(
        {
            "format": 1,
            "name": name,
            "types": {"n": {"basis": [name, "other"]}},
            "words": {name: {"type": "n", "ket": [1, 0]}, "other": {"type": "n", "ket": [0, 1]}},
        }
    )
    word = world(name)
    for value in (world, word.operator, world.entails(word, "other"), failure(world, "hamster")):
        page = Page(value)
        assert name in page.text
        assert page.tags <= HARMLESS
        # MathJax looks for a delimiter and its partner within one run of text.
        assert all(len(run) == 1 for run in page.runs if "$" in run or "\\" in run)


def test_rounding_never_makes_a_grade_look_crisp():
    values = [1.0, 0.99999, 0.5, 1e-7, 0.0, -0.0, -1.0]
    assert list(map(grade, values)) == ["1", "0.999", "0.500", "1.0e−07", "0", "0", "−1"]
