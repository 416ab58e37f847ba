"""Headless Chromium, for the tests that need a real browser. They are skipped without one."""

import shutil
from contextlib import contextmanager

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 90  # seconds, for a loaded machine
LONG_SENTENCE = (
    "a young woman who plays the guitar and a tall man who does not sing "
    "walk slowly to the old station with their two black dogs"
)


@contextmanager
def chromium():
    if CHROMIUM is None:
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=1000 * PATIENCE)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        yield browser
        browser.close()


def assert_full_size_and_scrolling(image):
    """A picture that is wider than its place keeps the size of its text, and can be scrolled."""
    expect(image).not_to_have_js_property("naturalWidth", 0)
    natural, shown, scrolled = image.evaluate(
        """image => {
            image.parentElement.scrollLeft = 200;
            return [image.naturalWidth, image.clientWidth, image.parentElement.scrollLeft];
        }"""
    )
    assert shown == natural
    assert scrolled == 200
