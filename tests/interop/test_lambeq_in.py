"""lambeq's trees, readers and rewritten diagrams as input. The derivations follow CCGbank's."""

import re

import numpy as np
import pytest

import cpmsem
from cpmsem.errors import CompileError, CpmsemError, ParseError, UsageError

lambeq = pytest.importorskip("lambeq")
from lambeq import CCGTree, CCGType  # noqa: E402
from lambeq.backend import grammar as backend  # noqa: E402

DEFAULT = cpmsem.english()
KMULT = cpmsem.english("kmult", dim=6)
MULT = cpmsem.english("mult", dim=6)
VP, TV, DET, ADJ = r"s\np", r"(s\np)/np", "np/n", "n/n"
AUX, ADV = rf"({VP})/({VP})", rf"({VP})\({VP})"
WHO, POST = rf"(np\np)/({VP})", r"(np\np)/np"
N, S = backend.Ty("n"), backend.Ty("s")


def meaning(source):
    """The graph, with its referents numbered in the order of their mention."""
    numbers = {}
    text = repr(DEFAULT(source).graph)
    return re.sub(r"x\d+", lambda name: f"x{numbers.setdefault(name[0], len(numbers))}", text)


def w(text, type):
    return CCGTree(text, biclosed_type=CCGType.parse(type))


def node(rule, type, *children):
    type = CCGType.parse(type) if isinstance(type, str) else type
    return CCGTree(rule=rule, biclosed_type=type, children=children)


def fa(left, right):
    return node("FA", left.biclosed_type.result, left, right)


def ba(left, right):
    return node("BA", right.biclosed_type.result, left, right)


def bx(verb, adverb):
    return node("BX", verb.biclosed_type, verb, adverb)


def conj(left, word, right):
    type = right.biclosed_type
    return ba(left, node("CONJ", type >> type, w(word, "conj"), right))


def bare(noun):
    return node("U", "np", w(noun, "n") if isinstance(noun, str) else noun)


def det(word, noun):
    return fa(w(word, DET), w(noun, "n") if isinstance(noun, str) else noun)


def negated(auxiliary, phrase, word="not"):
    return fa(bx(w(auxiliary, AUX), w(word, ADV)), phrase)


def object_gap(subject, verb):
    return node("FC", "s/np", node("FTR", rf"s/({VP})", subject), w(verb, TV))


DOGS, CATS, RUN, RUNS = bare("dogs"), bare("cats"), w("run", VP), w("runs", VP)
BY_CATS = fa(w("by", f"({ADV})/np"), CATS)
TREES = [
    ba(DOGS, RUN),
    ba(det("no", "dogs"), fa(w("chase", TV), det("a", fa(w("black", ADJ), w("cat", "n"))))),
    ba(det("some", "dogs"), negated("do", RUN)),
    ba(DOGS, negated("did", fa(w("chase", TV), CATS), "n't")),
    ba(DOGS, negated("might", RUN)),
    ba(DOGS, negated("can", RUN)),
    ba(DOGS, negated("do", ba(RUN, w("quickly", ADV)))),
    ba(DOGS, fa(w("never", AUX), RUN)),
    ba(DOGS, negated("are", w("red", VP))),
    ba(bare("John"), fa(bx(w("is", TV), w("not", ADV)), det("a", "dog"))),
    ba(DOGS, fa(w("are", AUX), w("chased", VP))),
    ba(DOGS, fa(w("have", AUX), w("chased", VP))),
    ba(DOGS, fa(w("are", AUX), ba(w("chased", VP), BY_CATS))),
    ba(DOGS, fa(w("are", AUX), fa(w("chasing", TV), CATS))),
    ba(ba(det("every", "dog"), fa(w("that", WHO), w("barks", VP))), RUNS),
    ba(ba(det("no", "dog"), fa(w("with", POST), det("a", "bone"))), RUNS),
    ba(ba(det("every", "cat"), fa(w("that", r"(np\np)/(s/np)"), object_gap(DOGS, "chase"))), RUNS),
    ba(ba(det("every", "dog"), node("U", r"np\np", ba(w("chased", VP), BY_CATS))), RUNS),
    ba(ba(DOGS, node("U", r"np\np", conj(w("running", VP), "and", w("barking", VP)))), RUN),
    ba(bare(fa(conj(w("red", ADJ), "or", w("blue", ADJ)), w("cars", "n"))), RUN),
    ba(ba(w("everyone", "np"), fa(w("who", WHO), w("sings", VP))), RUNS),
    ba(ba(w("none", "np"), fa(w("of", POST), det("the", "dogs"))), RUN),
    ba(DOGS, ba(w("sit", VP), fa(w("to", f"({ADV})/({VP})"), fa(w("eat", TV), CATS)))),
    ba(conj(DOGS, "and", CATS), RUN),
    ba(det("no", "dogs"), conj(RUN, "or", w("bark", VP))),
    ba(DOGS, negated("do", conj(RUN, "or", w("bark", VP)))),
    conj(ba(DOGS, RUN), "and", ba(CATS, w("sleep", VP))),
    ba(DOGS, ba(RUN, fa(w("in", f"({ADV})/np"), det("the", "park")))),
    ba(DOGS, fa(w("run", f"({VP})/p"), fa(w("to", "p/np"), det("the", "park")))),
    ba(DOGS, fa(w("are", f"({VP})/p"), fa(w("in", "p/np"), det("the", "park")))),
    ba(DOGS, ba(RUN, fa(w("without", f"({ADV})/np"), CATS))),
    ba(DOGS, ba(RUN, fa(w("if", f"({ADV})/s"), ba(CATS, w("sleep", VP))))),
    ba(DOGS, fa(w("want", AUX), fa(w("to", AUX), RUN))),
    ba(DOGS, fa(w("look", f"({VP})/p"), fa(w("for", "p/np"), bare("unicorns")))),
    ba(DOGS, fa(w("think", f"({VP})/s"), ba(bare("John"), RUNS))),
    ba(det("a", fa(w("former", ADJ), w("president", "n"))), RUNS),
    ba(det("a", fa(fa(w("very", f"({ADJ})/({ADJ})"), w("big", ADJ)), w("dog", "n"))), RUNS),
    ba(bare(fa(w("two", ADJ), w("dogs", "n"))), RUN),
    ba(det("a", fa(w("few", ADJ), w("dogs", "n"))), RUN),
    ba(fa(ba(bare("John"), w("'s", rf"({DET})\np")), w("dog", "n")), RUNS),
    ba(w("there", "np"), fa(w("is", TV), det("no", "dog"))),
    ba(bare("John"), fa(fa(w("gives", f"({TV})/np"), DOGS), bare("bones"))),
    node("RP", "s", ba(DOGS, RUN), w(".", "punc")),
    ba(ba(DOGS, RUN), w(".", r"s\s")),
]


@pytest.mark.parametrize("tree", TREES, ids=lambda tree: tree.text)
def test_a_derivation_means_what_its_text_does(tree):
    text = tree.text.replace(" n't", "n't").replace(" 's", "'s")
    assert meaning(tree) == meaning(text)
    assert meaning(tree.to_diagram(planar=True)) == meaning(text)
    try:
        expected = MULT(text).operator
    except CompileError:
        with pytest.raises(CompileError):
            MULT(tree).operator  # noqa: B018
    else:
        assert MULT(tree).operator.is_close(expected)


def test_a_derivation_settles_what_its_text_leaves_open():
    tree = ba(DOGS, ba(w("sit", VP), node("U", ADV, fa(w("eating", TV), CATS))))
    assert meaning(tree) in map(meaning, DEFAULT(tree.text).readings)
    assert DEFAULT.entails(tree, "dogs are eating cats").holds


@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        (ba(DOGS, negated("do", RUN)), "dogs do not sprint", "entailment"),
        (ba(DOGS, negated("do", RUN)), "no dogs run", "neutral"),
        (ba(det("all", "dogs"), negated("might", RUN)), "all dogs might run", "neutral"),
        (ba(det("all", "dogs"), negated("can", RUN)), "all dogs can run", "neutral"),
        (ba(bare("John"), negated("can", RUN)), "John can run", "contradiction"),
        (ba(bare("John"), negated("might", RUN)), "John might run", "neutral"),
        (ba(DOGS, fa(w("might", AUX), RUN)), "dogs run", "neutral"),
        (ba(DOGS, fa(w("are", AUX), w("chased", VP))), "dogs chased", "neutral"),
        (ba(det("no", "dogs"), RUN), "dogs run", "contradiction"),
    ],
)
def test_inferences_from_derivations(premise, hypothesis, label):
    assert DEFAULT.entails(premise, hypothesis).label == label


@pytest.mark.parametrize(
    "tree",
    [
        ba(det("a", fa(fa(w("very", f"({ADJ})/({ADJ})"), w("fake", ADJ)), w("gun", "n"))), RUNS),
        ba(det("a", fa(fa(w("former", f"({ADJ})/({ADJ})"), w("big", ADJ)), w("dog", "n"))), RUNS),
        ba(DOGS, ba(fa(w("might", AUX), RUN), w("not", ADV))),
        ba(DOGS, fa(w("doesn't", AUX), RUN)),
        ba(DOGS, ba(RUN, w("no", ADV))),
        ba(DOGS, w("running", VP)),
        node("RP", "s", ba(DOGS, RUN), w("not", "punc")),
        node("FA", "s", DOGS, RUN),
    ],
    ids=lambda tree: tree.text,
)
def test_what_cannot_be_vouched_for_is_refused(tree):
    with pytest.raises(ParseError):
        DEFAULT(tree)


@pytest.mark.parametrize("phrase", [RUN, ba(RUN, w("quickly", ADV))], ids=lambda tree: tree.text)
def test_rewriting_leaves_not_under_the_subject(phrase):
    tree = ba(det("some", "dogs"), negated("do", phrase))
    textbook = ba(det("some", "dogs"), fa(w("do", AUX), fa(w("not", AUX), phrase)))
    rewritten = lambeq.Rewriter()(textbook.to_diagram())
    assert meaning(rewritten) == meaning(tree.text)
    # These two no longer show that the subject is outside the negation.
    for diagram in (rewritten.normal_form(), lambeq.Rewriter()(tree.to_diagram())):
        with pytest.raises(ParseError, match='"not"'):
            DEFAULT(diagram)


@pytest.mark.parametrize("phrase", [RUN, ba(RUN, w("quickly", ADV)), fa(w("chase", TV), CATS)])
def test_not_finds_its_place_again_where_the_subject_has_no_scope(phrase):
    crossed = ba(bare("Tom"), negated("does", phrase))
    textbook = ba(bare("Tom"), fa(w("does", AUX), fa(w("not", AUX), phrase)))
    for diagram in (crossed.to_diagram(), textbook.to_diagram(), DEFAULT(crossed.text).to_lambeq()):
        normal = lambeq.Rewriter()(diagram).normal_form()
        assert meaning(normal) == meaning(crossed.text)
        assert KMULT(normal).operator.is_close(KMULT(crossed.text).operator)


def test_a_rewritten_not_is_never_put_above_a_modal():
    tree = ba(bare("Tom"), negated("must", RUN))
    with pytest.raises(ParseError):
        DEFAULT(lambeq.Rewriter()(tree.to_diagram()).normal_form())


def test_an_imperative_is_a_command():
    tree = fa(w("feed", TV), bare("poodles"))
    assert DEFAULT.entails(tree, fa(w("feed", TV), DOGS)).holds
    assert meaning(tree) == meaning("please feed poodles")
    assert str(DEFAULT(fa(w("feeding", TV), DOGS)).type) == "p"
    assert not DEFAULT.entails("feed dogs", tree).holds
    assert DEFAULT.entails(ba(tree, w("quickly", ADV)), "feed dogs").holds
    assert DEFAULT.entails([("feed", "n.r @ s @ n.l"), ("poodles", "n")], "feed dogs").holds
    assert KMULT(tree).operator.is_close(KMULT("feed poodles").operator)
    assert MULT.functor(tree.to_diagram()).dim == 6 * 6


def test_pregroup_trees_and_diagrams_without_cups():
    diagram = TREES[1].to_diagram()
    expected = KMULT(TREES[1].text).operator
    assert KMULT(diagram.to_pregroup_tree()).operator.is_close(expected)
    assert KMULT(lambeq.RemoveCupsRewriter()(diagram)).operator.is_close(expected)


class Treebank(lambeq.CCGParser):
    """A real lambeq parser that knows the trees above."""

    def __init__(self):
        self.verbose = "suppress"

    def sentences2trees(self, sentences, tokenised=False, suppress_exceptions=False, verbose=None):
        known = {tree.text: tree for tree in TREES}
        return [known[" ".join(tokens)] for tokens in sentences]


def test_a_ccg_parser_as_the_models_parser():
    model = cpmsem.english(parser=Treebank())
    assert model.entails("dogs are chased by cats", "dogs are chased").holds
    assert str(model("dogs didn't chase cats.").parse).count("nʳ·s") == 2
    with pytest.raises(ParseError, match='Treebank cannot parse "cats run"'):
        model("cats run")
    with pytest.raises(UsageError, match="lambeq reader or parser"):
        DEFAULT.with_parser("bobcat")("dogs run")


READERS = [lambeq.spiders_reader, lambeq.cups_reader, lambeq.stairs_reader]


@pytest.mark.parametrize("reader", READERS)
def test_linear_readers_multiply_the_commonest_operators(reader):
    words = [MULT.word("dog", "n"), MULT.word("eat", "v"), MULT.word("meat", "n")]
    expected = np.prod([word.matrix for word in words], axis=0)
    assert np.allclose(MULT.with_parser(reader)("dogs eat meat").operator, expected)


def test_stairs_and_trees_use_the_models_product():
    dog, eat, meat = KMULT.word("dog", "n"), KMULT.word("eat", "v"), KMULT.word("meat", "n")
    stairs = KMULT.with_parser(lambeq.stairs_reader)("dogs eat meat")
    assert stairs.operator.is_close(cpmsem.kmult(cpmsem.kmult(dog, eat), meat))
    for mode in lambeq.TreeReaderMode:
        diagram = lambeq.TreeReader.tree2diagram(ba(DOGS, fa(w("eat", TV), bare("meat"))), mode)
        assert KMULT(diagram).operator.is_close(cpmsem.kmult(dog, cpmsem.kmult(eat, meat)))


@pytest.mark.parametrize("reader", READERS)
def test_readers_never_lift_or_drop_a_function_word(reader):
    for text in ("no dogs run", "dogs never run", "dogs might run", "dogs do not run"):
        with pytest.raises(ParseError, match="has no meaning at the type"):
            MULT.with_parser(reader)(text)
    with pytest.raises(CpmsemError):
        DEFAULT.with_parser(reader).entails("former presidents run", "presidents run")


def test_a_frame_named_not_negates_and_no_other_has_a_meaning():
    dog = backend.Word("dog", N)
    frame = backend.Frame("not", backend.Ty(), N, components=[dog])
    assert np.allclose(MULT(frame).operator, np.eye(6) - MULT.word("dog").matrix)
    with pytest.raises(CompileError, match='"quickly" has no meaning'):
        MULT(backend.Frame("quickly", backend.Ty(), N, components=[dog]))
    with pytest.raises(CompileError, match='"f" has no meaning'):
        MULT(dog >> backend.Box("f", N, N))
    with pytest.raises(CompileError, match="dagger"):
        MULT(dog @ dog >> backend.Id(N) @ dog.dagger())
