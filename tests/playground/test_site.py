"""The site's files and the replies to its form, with no browser and no download."""

import json
from zipfile import ZipFile

import pytest

from cpmsem.errors import DataError, GrammarError, MissingExtraError
from cpmsem.playground import bytecode, runtime
from cpmsem.playground.contents import Contents
from cpmsem.playground.replies import Page
from cpmsem.playground.site import build_site


@pytest.fixture(scope="module")
def contents():
    return Contents.from_json(Contents.of(["first-steps"]).to_json())


@pytest.fixture
def offline(tmp_path, monkeypatch):
    """A cache that has an empty runtime, which compiles nothing, and no wheels."""
    (tmp_path / "fetched" / "pyodide").mkdir(parents=True)
    (tmp_path / "fetched" / "pyodide" / "pyodide.mjs").write_text("")
    ZipFile(tmp_path / "fetched" / "pyodide" / "python_stdlib.zip", "w").close()
    monkeypatch.setattr(runtime, "downloads", lambda: tmp_path / "fetched")
    monkeypatch.setattr(bytecode, "run", lambda *arguments: None)


def test_every_bundled_grammar_starts_with_a_verdict(contents):
    page = Page(contents)
    for name, starter in contents.bundled.items():
        for source in (starter.source, starter.source + "# edited"):
            reply = page.reply({**starter._asdict(), "source": source, "screen": "grammar"})
            assert reply["status"].startswith("Verdict"), name
            assert "FAIL" not in reply["html"]["lexicon"]


def test_the_example_in_the_english_file_does_what_it_says(contents):
    head, _, example = contents.bundled["english"].source.partition("# [[classes]]")
    source = head + "[[classes]]" + example.replace("# ", "")
    pair = {"premise": "no animals run", "hypothesis": "no woofers run"}
    assert Page(contents).reply({"source": source, **pair})["status"] == "Verdict: entailment."


@pytest.mark.parametrize("value", ["", "-5", "99999", "1e9", "\0", "<b>", "\ud800", "../english"])
def test_any_value_in_any_field_gets_a_reply(contents, value):
    page, start = Page(contents), {**contents.bundled["english"]._asdict(), "view": "rewrites"}
    names = "source premise hypothesis composition view step premise_reading hypothesis_reading"
    for name in names.split():
        assert json.dumps(page.reply({**start, name: value})["html"]["card"])
        assert (
            "best reading"
            in page.reply({**start, name: value, "menus": "on"})["html"]["premise_reading"]
        )
    answers = {f"answer-1-{number}": value for number in range(1, 9)}
    assert page.reply({"screen": "exercises", **answers})["status"] == "0 of 8 are correct."


def test_a_rebuild_replaces_the_site_and_nothing_else(offline, tmp_path):
    site, sheet = tmp_path / "site", tmp_path / "mine.toml"
    sheet.write_text('[[exercises]]\nkind = "number"\nquestion = "<i>$x?"\nanswer = 2')
    assert "First steps" in build_site(site).read_text("utf-8")
    (site / "CNAME").write_text("mine")
    html = build_site(site, [sheet]).read_text("utf-8")
    assert "&lt;i&gt;" in html and "First steps" not in html
    (library,) = site.glob("library-*.zip")
    assert library.name in html and (site / "CNAME").read_text() == "mine"
    names = ZipFile(library).namelist()
    assert {"cpmsem/grammars/english.toml", "cpmsem/playground/contents.json"} <= set(names)


def test_a_users_own_page_is_not_replaced(offline, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(DataError, match=r"its own index\.html"):
        build_site(tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_bad_sheet_is_reported_before_anything_is_written(offline, tmp_path):
    with pytest.raises(GrammarError, match="no sheet"):
        build_site(tmp_path / "site", ["missing.toml"])
    assert not (tmp_path / "site").exists()


def test_without_npm_the_build_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CPMSEM_CACHE", str(tmp_path / "cache"))
    with pytest.raises(MissingExtraError, match=r"npm: install Node\.js"):
        runtime.downloads()
    assert not list((tmp_path / "cache").iterdir())
