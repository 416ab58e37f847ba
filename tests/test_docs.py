"""Runs the examples of the README and the docs, and checks their links and their coverage.

A comment on the line above a block can say `not run`, `needs: PACKAGE` or `file: NAME`.
"""

import doctest
import inspect
import re
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt
import pytest

import cpmsem

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"(?:^<!-- ([^\n]*?) -->\n)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
API = (ROOT / "docs/api.md").read_text("utf-8")
PUBLIC = "operators lexicon experiments learn display plots interop notebook.course"


def name_of(page):
    return "index" if page == ROOT / "docs/README.md" else page.stem


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def is_found(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def documented_calls(name):
    """The names of the arguments, for each call of a function in the API page's tables."""
    calls = re.findall(rf"`(?:[\w.]+\.)?{name}\((.*?)\)`", BLOCK.sub("", API))
    return [re.findall(r"(?:^|, )\**(\w+)", call) for call in calls]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")
    text, names = page.read_text("utf-8"), {}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for block in BLOCK.finditer(text):
        (mark, _, argument), language, code = (block[1] or "").partition(": "), block[2], block[3]
        line = text.count("\n", 0, block.start(3))
        if mark == "file":
            Path(argument).write_text(code, "utf-8")
        elif mark == "not run" or (mark == "needs" and not find_spec(argument)):
            continue
        elif language == "python":
            exec(compile("\n" * line + code, str(page), "exec"), names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), line)
            test.globs = names
            assert runner.run(test, clear_globs=False).failed == 0
    plt.close("all")


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links(page):
    prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    links = re.findall(r"\]\((?!https?:)([^)]+)", prose)
    assert [link for link in links if not is_found(page, link)] == []


@pytest.mark.parametrize("index", ["README.md", "docs/README.md"])
def test_every_page_is_listed(index):
    text = (ROOT / index).read_text("utf-8")
    pages = [page.name for page in ROOT.glob("docs/*.md") if page.name != "README.md"]
    assert [name for name in pages if f"{name})" not in text] == []


def test_pages_that_the_source_names_exist():
    patterns = ["cpmsem/**/*.py", "scripts/**/*.py", "grammars/**/*.toml", "notebooks/*.*"]
    files = [file for pattern in patterns for file in ROOT.glob(pattern) if file.is_file()]
    text = "\n".join(file.read_text("utf-8") for file in files)
    named = set(re.findall(r"docs/[\w-]+\.md", text))
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


@pytest.mark.parametrize("package", ["cpmsem", *(f"cpmsem.{name}" for name in PUBLIC.split())])
def test_the_api_page_has_each_public_name_with_its_arguments_and_an_example(package):
    if package == "cpmsem.learn":
        pytest.importorskip("torch")
    module = import_module(package)
    examples = "\n".join(block[3] for block in BLOCK.finditer(API))
    for name in module.__all__:
        assert re.search(rf"`(?:[\w.]+\.)?{name}[`(]", API), f"{name} is missing"
        if inspect.isfunction(function := inspect.unwrap(getattr(module, name))):
            assert list(inspect.signature(function).parameters) in documented_calls(name), name
            assert re.search(rf"\b{name}\(", examples), f"{name} has no example"


def test_the_api_page_has_each_member_of_a_result():
    members = [name for name in vars(cpmsem.Entailment) if not name.startswith("_")]
    assert [name for name in members if not re.search(rf"`{name}[`(]", API)] == []
