"""The three back ends and the terminal: valid output, users' text kept as text, and refusals."""

import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.image import imread
from picture_geometry import faults, labels, paths, samples

import cpmsem
from cpmsem.display import VIEWS, Picture, parse_picture, parse_text
from cpmsem.display.picture import stacked
from cpmsem.display.shapes import Label, cells
from cpmsem.errors import DataError, LimitError, UsageError
from cpmsem.grammar import Entry, Parse, Word

SVG = "{http://www.w3.org/2000/svg}"
SENTENCE = cpmsem.english("kmult")("some dogs do not chase cats")
AWKWARD = ["R&D_50%", "<b>", "$x$", r"\input{x}", '#1^~"|', "a--b", "]]>", "café"]
FOREIGN = ["собака", "σκύλος", "犬が走る", "e\u0301te\u0301"]
needs_latex = pytest.mark.skipif(
    not all(map(shutil.which, ("pdflatex", "pdftoppm", "pdftotext"))),
    reason="needs pdflatex and poppler",
)


def row_of(texts):
    """A parse of adjectives and a noun, with any spelling."""
    types = ["n @ n.l"] * (len(texts) - 1) + ["n"]
    words = (Word(t, Entry.of("word", type), t) for t, type in zip(texts, types, strict=True))
    return Parse(tuple(words), tuple((2 * i + 1, 2 * i + 2) for i in range(len(texts) - 1)))


def run(*command, folder):
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def assert_shows(image, picture, scale):
    """Every wire and label is inked where the layout says, and nothing else is."""
    dark = image[..., :3].min(axis=2) < 0.6
    for wire in paths(picture, "wire"):
        x, y = (samples(wire) * scale).astype(int).T
        assert (
            np.mean([dark[j - 1 : j + 2, i - 1 : i + 2].any() for i, j in zip(x, y, strict=True)])
            > 0.9
        )
    stray = dark.copy()
    for shape in picture.shapes:
        left, top, right, bottom = (np.add(shape.bounds, (-2, -2, 2, 2)) * scale).astype(int)
        assert not isinstance(shape, Label) or dark[top:bottom, left:right].any()
        stray[top:bottom, left:right] = False
    assert not stray.any()


@pytest.mark.parametrize("view", VIEWS)
def test_svg_has_only_what_notebook_viewers_keep(view):
    root = ElementTree.fromstring(SENTENCE.to_svg(view))
    tags = {element.tag.removeprefix(SVG) for element in root.iter()}
    assert tags <= {"svg", "title", "rect", "path", "circle", "text"}
    assert not any({"style", "class", "id"} & element.attrib.keys() for element in root.iter())
    assert root.find(f"{SVG}rect").get("fill") == "#ffffff"
    assert {"dog", "dogs"} & {element.text for element in root.iter(f"{SVG}text")}


def test_svg_keeps_text_as_text():
    picture = parse_picture(row_of([*AWKWARD, *FOREIGN, "bell\x07\ud800"]))
    root = ElementTree.fromstring(picture.svg().encode())
    found = {element.text for element in root.iter(f"{SVG}text")}
    assert {*AWKWARD, *FOREIGN, "bell\ufffd\ufffd"} <= found
    assert faults(picture) == []


@pytest.mark.parametrize("view", ["wiring", "doubled"])
def test_png_shows_the_layout(view, tmp_path):
    picture = SENTENCE.draw(tmp_path / "s.PNG", view)
    assert_shows(imread(tmp_path / "s.PNG"), picture, 3)


def test_pdf_has_no_type_3_font(tmp_path):
    SENTENCE.draw(tmp_path / "s.pdf")
    content = (tmp_path / "s.pdf").read_bytes()
    assert content.startswith(b"%PDF") and b"/FontFile2" in content and b"/Type3" not in content


@pytest.mark.parametrize("inches", [6, 18])
def test_words_fit_their_boxes_on_axes_of_any_size(inches):
    words = [*AWKWARD, *FOREIGN[:2], "WWWWMMMM", "antidisestablishmentarianism"]
    picture = parse_picture(row_of(words))
    figure = Figure(figsize=(inches, 2), dpi=400)
    ax = figure.add_subplot()
    picture.draw(ax=ax)
    figure.draw_without_rendering()
    drawn = [text for text in ax.texts if text.get_text() in words]
    assert len(drawn) == len(words)
    for text, box in zip(drawn, paths(picture, "box"), strict=True):
        (left, _), (right, _) = ax.transData.inverted().transform(text.get_window_extent())
        assert box.bounds[0] < left < right < box.bounds[2]
        assert right - left > 0.4 * (box.bounds[2] - box.bounds[0])


@needs_latex
@pytest.mark.parametrize("view", ["wiring", "doubled"])
def test_tikz_compiles_and_shows_the_layout(view, tmp_path):
    picture = SENTENCE.draw(tmp_path / "s.tex", view)
    run("pdflatex", "-halt-on-error", "s.tex", folder=tmp_path)
    run("pdftoppm", "-r", "300", "-png", "s.pdf", "page", folder=tmp_path)
    (page,) = tmp_path.glob("page*.png")
    assert_shows(imread(page), picture, 3)


@needs_latex
def test_tikz_keeps_text_as_text(tmp_path):
    parse_picture(row_of([*AWKWARD, ""])).draw(tmp_path / "s.tex")
    run("pdflatex", "-halt-on-error", "s.tex", folder=tmp_path)
    printed = run("pdftotext", "s.pdf", "-", folder=tmp_path).replace(" ", "")
    assert [word for word in AWKWARD if word not in printed] == []


@needs_latex
def test_a_graph_a_proof_and_a_text_compile(tmp_path):
    premises = "Tom sings or a poodle barks. He does not sing."
    result = cpmsem.english().entails(premises, "A dog barks.")
    negated = cpmsem.english("mult", negation="kernel")("dogs do not run")
    pictures = [result.premise.picture(view) for view in ("graph", "wiring", "normal")]
    stacked([*pictures, result.proof.picture(), negated.picture("normal")], "").draw(
        tmp_path / "s.tex"
    )
    run("pdflatex", "-halt-on-error", "s.tex", folder=tmp_path)
    assert "Suppose" in run("pdftotext", "s.pdf", "-", folder=tmp_path)


@needs_latex
def test_a_bare_tikz_picture_needs_only_tikz(tmp_path):
    SENTENCE.draw(tmp_path / "s.tikz", "normal")
    parse_picture(row_of(AWKWARD)).draw(tmp_path / "t.tikz")
    body = r"\begin{document}\input{s.tikz}\input{t.tikz}\end{document}"
    (tmp_path / "paper.tex").write_text(r"\documentclass{article}\usepackage{tikz}" + body)
    run("pdflatex", "-halt-on-error", "paper.tex", folder=tmp_path)
    assert "chase" in run("pdftotext", "paper.pdf", "-", folder=tmp_path)


def test_refusals_name_the_way_out(tmp_path):
    with pytest.raises(UsageError, match="parse, wiring, normal, doubled"):
        SENTENCE.picture("wired")
    with pytest.raises(UsageError, match=r"\.svg, \.png"):
        SENTENCE.draw(tmp_path / "s.gif")
    with pytest.raises(UsageError, match="axes go in ax="):
        SENTENCE.draw(Figure().add_subplot())
    with pytest.raises(UsageError, match="one matplotlib Axes"):
        SENTENCE.draw(ax=Figure().subplots(2))
    with pytest.raises(UsageError, match="expected a Parse"):
        parse_text(SENTENCE)
    with pytest.raises(DataError, match="cannot write"):
        SENTENCE.draw(tmp_path / "missing" / "s.svg")
    with pytest.raises(LimitError, match="SVG or PDF"):
        Picture([Label(0, 0, "m" * 3000, 15)], "").draw(tmp_path / "s.tex")
    assert list(tmp_path.iterdir()) == []


def test_svg_and_tikz_need_no_heavy_import():
    code = (
        "import sys, cpmsem; s = cpmsem.english()('dogs run'); s.to_svg('wiring'); s.to_tikz();"
        "print({'matplotlib', 'discopy', 'scipy'} & set(sys.modules))"
    )
    assert run(sys.executable, "-c", code, folder=None).strip() == "set()"


def test_cups_nest_in_the_terminal():
    assert parse_text(cpmsem.english()("big dogs run").parse).splitlines() == [
        "big   dogs  run",
        "n nˡ   n    nʳ s",
        "│ ╰────╯    │  │",
        "╰───────────╯  │",
        "               s",
    ]


def test_the_terminal_counts_wide_letters_and_drops_control_codes():
    words, types, *_ = parse_text(row_of(["犬が走る", "\x1b[2J", "x"])).splitlines()
    assert "\x1b" not in words
    assert cells(words) == len(words) + 4 == len(types)


def test_a_silent_word_is_shown():
    assert "∅" in [label.text for label in labels(parse_picture(row_of(["", "dogs"])))]


def test_the_docs_pictures_are_current(tmp_path):
    root = Path(__file__).parents[2]
    run(sys.executable, root / "scripts" / "draw_images.py", tmp_path, folder=root)
    drawn = {file.name: file.read_text("utf-8") for file in tmp_path.iterdir()}
    assert "readme.svg" in drawn
    stale = [n for n in drawn if drawn[n] != (root / "docs" / "images" / n).read_text("utf-8")]
    assert stale == [], "run scripts/draw_images.py"
