"""The built site, served under a path on the loopback address and driven in headless Chromium."""

import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

import pytest
from browser import LONG_SENTENCE, PATIENCE, assert_full_size_and_scrolling, chromium, expect

import cpmsem
from cpmsem.cli import main
from cpmsem.display import VIEWS

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="needs npm on PATH")


class PlainServer(SimpleHTTPRequestHandler):
    """Like an old server, it knows no type for WebAssembly or for .mjs."""

    def guess_type(self, path):
        known = Path(path).suffix in (".html", ".css", ".js")
        return super().guess_type(path) if known else "application/octet-stream"

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("www")
    assert main(["playground", str(root / "a course" / "week-1")]) == 0
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainServer, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/a%20course/week-1/"
        server.shutdown()


@pytest.fixture(scope="module")
def loaded(browser, address):
    """One page for all the tests, since Python takes seconds to start. All it asks for is noted."""
    context, requests, errors = browser.new_context(), [], []
    context.set_default_timeout(1000 * PATIENCE)
    context.on("request", lambda request: requests.append(request.url))
    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(address)
    yield settled(page)
    assert errors == []
    assert any(url.endswith(".wasm") for url in requests)
    assert [url for url in requests if not url.startswith((address, "data:"))] == []


@pytest.fixture
def page(loaded, address):
    loaded.set_viewport_size({"width": 1200, "height": 900})
    return follow(loaded, address, premise="a poodle runs", hypothesis="a dog runs")


def follow(page, address, **state):
    """Open a link in the page that is already loaded."""
    page.evaluate(
        """link => new Promise(done => {
            history.replaceState(null, "", "#elsewhere");
            addEventListener("hashchange", () => done(), { once: true });
            location.href = link;
        })""",
        f"{address}#{urlencode(state)}",
    )
    return settled(page)


def settled(page):
    expect(page.locator("form")).to_have_attribute("data-phase", "ready")
    assert "went wrong" not in page.locator("#status").inner_text()
    return page


def ask(page, premise, hypothesis):
    page.locator("[name=premise]").fill(premise)
    page.locator("[name=hypothesis]").fill(hypothesis)
    return settled(page).locator("#card")


def test_the_worked_example_needs_no_python(browser, address):
    page = browser.new_context(java_script_enabled=False).new_page()
    page.goto(address)
    expect(page.locator("#card")).to_contain_text("entailment")
    expect(page.locator("#figures img").first).to_be_visible()
    expect(page.locator("#progress")).to_be_visible()
    page.close()


@pytest.mark.parametrize("composition", ["meet", "kmult"])
def test_verdicts_are_the_librarys_own(page, composition):
    page.locator("[name=composition]").select_option(composition)
    for pair in [("no dogs run", "no poodles sprint"), ("a cat sleeps", "a dog sleeps")]:
        wanted = cpmsem.english(composition).entails(*pair)
        card = ask(page, *pair)
        expect(card.locator("b").first).to_have_text(wanted.label)
        shown = re.search(r"strength ([\d.]+)", card.inner_text().replace("strength\n", ""))
        assert float(shown[1]) == pytest.approx(wanted.strength, abs=1e-3)


def test_several_premises_give_a_proof_and_a_failure_a_counter_model(page):
    card = ask(page, "Every dog barks.\nRex is a poodle.", "Rex barks.")
    expect(card.locator("b").first).to_have_text("entailment")
    expect(card).to_contain_text("poodle ⊑ dog")
    expect(ask(page, "a dog barks", "every dog barks")).to_contain_text("Counter-model")


def test_every_view_is_drawn_and_can_be_downloaded(page):
    sentence = cpmsem.english()("a poodle runs")
    for view in VIEWS:
        page.get_by_label(view, exact=True).check()
        for name, source in (("SVG", sentence.to_svg), ("TikZ", sentence.to_tikz)):
            with settled(page).expect_download() as download:
                page.get_by_text(f"Download {name}").first.click()
            assert Path(download.value.path()).read_text("utf-8") == source(view)


def test_the_rewrites_are_stepped_through_by_keyboard(page):
    page.locator("[name=composition]").select_option("kmult")
    expect(ask(page, "every poodle barks", "")).to_contain_text("Type a hypothesis as well")
    card = page.locator("#figures")
    page.get_by_label("parse", exact=True).focus()
    page.keyboard.press("ArrowLeft")
    expect(card).to_contain_text("Step 1 of 3")
    for key in ("Tab", "Tab", "Tab", "Enter", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(card).to_contain_text("Step 3 of 3. All")


def test_an_edited_grammar_changes_the_verdict_and_a_fault_is_named(page):
    page.get_by_role("radio", name="Grammar").check()
    page.locator("[name=grammar]").select_option("students")
    card, editor = page.locator("#card"), page.locator("[name=source]")
    expect(card).to_contain_text("strength 0.667")
    edited = editor.input_value().replace("Betty, holidays", "Betty, exams")
    editor.fill(edited)
    expect(card).to_contain_text("strength 0.333")
    expect(page.locator("#lexicon")).to_contain_text("FAIL")
    editor.fill(edited + "\n[words")
    expect(card).to_contain_text("GrammarError")


def test_the_whole_state_is_in_the_link_and_outlasts_a_reload(page):
    text, hypothesis = "a man sees a dog in a park", "a dog is in a park"
    model = cpmsem.english()
    number = [bool(model.entails(each, hypothesis)) for each in model(text).readings].index(True)
    ask(page, text, hypothesis)
    page.locator("[name=premise_reading]").select_option(str(number))
    page.get_by_label("graph", exact=True).check()
    page.get_by_label("each noun has an instance").check()
    page.get_by_role("radio", name="Grammar").check()
    page.locator("[name=source]").press("Control+End")
    page.keyboard.type("# mine")
    page.locator("[name=premise_reading]").select_option(str(number))
    before = settled(page).locator("#figures").inner_html()
    page.get_by_text("Copy link").click()
    page.reload()
    assert settled(page).locator("#figures").inner_html() == before
    expect(page.locator("[name=source]")).to_have_value(re.compile("# mine$"))
    expect(page.locator("[name=premise_reading] :checked")).to_contain_text(f"{number}: ")
    expect(page.get_by_label("each noun has an instance")).to_be_checked()
    expect(page.locator("#status")).to_have_text("Verdict: entailment.")


def test_text_from_a_link_stays_text(page, address):
    markup = '<img src=x onerror="document.title=1"></textarea><b id=planted>'
    names = "premise hypothesis composition view grammar source step premise_reading answer-1-1"
    for name in names.split():
        for screen in ("grammar", "exercises"):
            follow(page, address, screen=screen, **{name: markup})
            assert page.locator("#planted, img[src=x]").count() == 0
    assert page.title() == "cpmsem playground"


def test_a_sheet_is_marked(page):
    page.get_by_role("radio", name="Exercises").check()
    first, fourth = (page.locator(".exercise").nth(i) for i in (0, 3))
    first.get_by_role("textbox").fill("n.r @ n")
    page.keyboard.press("Enter")
    expect(first).to_contain_text("looks for a noun on its left")
    first.get_by_role("textbox").fill("n @ n.l")
    fourth.get_by_label("entailment").check()
    fourth.get_by_text("Check").click()
    expect(page.locator("#status")).to_have_text("2 of 8 are correct.")


def test_a_slow_input_is_cancelled_and_the_page_goes_on(page):
    page.get_by_label("wiring", exact=True).check()
    settled(page).locator("[name=premise]").fill("A black dog chases a cat in the park.\n" * 900)
    page.get_by_text("Cancel", exact=True).click()
    expect(page.locator("#status")).to_contain_text("Cancelled")
    page.reload()
    page.get_by_text("Cancel", exact=True).click()
    expect(ask(page, "a cat sleeps", "an animal sleeps")).to_contain_text("entailment")


def test_on_a_phone_a_long_diagram_scrolls_and_the_page_does_not(page):
    page.set_viewport_size({"width": 360, "height": 700})
    ask(page, LONG_SENTENCE, "a man walks")
    assert_full_size_and_scrolling(page.locator("#figures img").first)
    for screen in ("Explore", "Grammar", "Exercises"):
        page.get_by_role("radio", name=screen).check()
        assert settled(page).evaluate("document.documentElement.scrollWidth") == 360
