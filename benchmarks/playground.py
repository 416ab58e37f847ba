"""The playground in headless Chromium, served on the loopback address: cold load and later work."""

import shutil
import statistics
import threading
import time
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from typing import Any

from benchmarks.inputs import Words
from benchmarks.measure import Row, Run, shown
from cpmsem.playground.site import build_site

_PAIRS = 9
# From the input event to the reply in the page.
_TIMED_INPUT = """fields => new Promise(done => {
    const form = document.forms[0], start = performance.now();
    for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
    form.elements.premise.dispatchEvent(new Event("input", { bubbles: true }));
    new MutationObserver(() => done(performance.now() - start))
        .observe(form, { attributeFilter: ["data-phase"] });
})"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments: Any) -> None:
        pass


def page(run: Run) -> Iterator[Row]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (chromium and shutil.which("npm") and find_spec("playwright")):
        return
    from playwright.sync_api import sync_playwright

    site = build_site(run.folder / "site").parent
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        tab, start = browser.new_page(), time.perf_counter()
        tab.goto(f"http://127.0.0.1:{server.server_port}/")
        tab.wait_for_selector("form[data-phase=ready]", timeout=120_000)
        cold = time.perf_counter() - start
        yield Row("Page: first verdict after a cold load", cold, "", f"site of {size / 1e6:.0f} MB")
        words = Words(run.seed, 60)
        for kind, (composition, pairs) in _questions(words).items():
            times = [
                tab.evaluate(_TIMED_INPUT, _fields(composition, *pair)) / 1000 for pair in pairs
            ]
            work = f"Page: a later verdict, {kind}"
            yield Row(work, statistics.median(times), "", f"slowest {shown(max(times))}")
        browser.close()
        server.shutdown()


def _questions(words: Words) -> dict[str, tuple[str, list[tuple[str, str]]]]:
    bases = [words.knowledge_base(20, number % 2 == 0) for number in range(4)]
    return {
        "5 words": ("meet", [_pair(words, 5, number) for number in range(_PAIRS)]),
        "12 words": ("meet", [_pair(words, 12, number) for number in range(_PAIRS)]),
        "5 words, kmult": ("kmult", [_pair(words, 5, number) for number in range(_PAIRS)]),
        "a text of 6 sentences": ("meet", [words.story(6) for _ in range(3)]),
        "20 premises": ("meet", [("\n".join(premises), claim) for premises, claim in bases]),
    }


def _fields(composition: str, premise: str, hypothesis: str) -> dict[str, str]:
    return {"composition": composition, "premise": premise, "hypothesis": hypothesis}


def _pair(words: Words, length: int, number: int) -> tuple[str, str]:
    """In turn, a sentence against a variant of itself and against an unrelated one."""
    premise = words.sentence(length)
    return premise, words.sentence(length) if number % 2 else premise.replace("the", "a", 1)
