"""The explorer, driven in JupyterLab in headless Chromium."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from browser import LONG_SENTENCE, PATIENCE, assert_full_size_and_scrolling, chromium, expect

import cpmsem

nbformat = pytest.importorskip("nbformat")
pytest.importorskip("jupyterlab")
pytest.importorskip("ipywidgets")


@contextmanager
def jupyterlab(folder):
    """Serve a folder on the loopback address, with settings of its own. Yields a notebook's URL."""
    token, home = secrets.token_hex(), folder / ".jupyter"
    places = ("JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTER_RUNTIME", "JUPYTERLAB_WORKSPACES")
    settings = {f"{place}_DIR": str(home) for place in (*places, "JUPYTERLAB_SETTINGS")}
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", "--LabApp.news_url=None"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    environment = {**os.environ, **settings, "JUPYTER_TOKEN": token}
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        try:
            deadline = time.monotonic() + PATIENCE
            # The server writes its page of links after the file that has its port.
            while not list(home.glob("jpserver-*-open.html")):
                assert server.poll() is None and time.monotonic() < deadline, "no server started"
                time.sleep(0.1)
            port = json.loads(next(home.glob("jpserver-*.json")).read_text())["port"]
            yield lambda name: f"http://127.0.0.1:{port}/lab/tree/{name}?token={token}"
        finally:
            server.terminate()


@contextmanager
def opened(browser, folder, cell=None):
    """The folder's notebook in a new JupyterLab, and so with a new kernel."""
    if cell:
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), folder / "a.ipynb")
    shutil.rmtree(folder / ".jupyter", ignore_errors=True)
    with jupyterlab(folder) as url:
        page = browser.new_page(viewport={"width": 1300, "height": 1400})
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(url("a.ipynb"))
        # A cell that is run before the kernel has connected is dropped.
        page.get_by_text("| Idle").wait_for()
        yield page
        page.close()


def test_the_explorer_follows_a_user_and_its_last_card_outlasts_the_kernel(tmp_path):
    text, other = "a man sees a dog in a park", "a dog is in a park"
    model = cpmsem.english()
    verdicts = [bool(model.entails(reading, other)) for reading in model(text).readings]
    cell = nbformat.v4.new_code_cell("import cpmsem\ncpmsem.explore()")
    with chromium() as browser:
        with opened(browser, tmp_path, cell) as page:
            page.locator(".jp-Cell .cm-content").first.click()
            page.keyboard.press("Control+Enter")
            card = page.locator(".jp-OutputArea .cpmsem").first
            premise, hypothesis = page.get_by_label("Premises"), page.get_by_label("Hypothesis")
            reading, _, composition = map(page.locator(".widget-dropdown select").nth, range(3))
            expect(card).to_contain_text("entailment")

            premise.fill(text)
            hypothesis.fill(other)
            expect(card).to_contain_text(other)
            for holds, verb in ((False, "does not entail"), (True, "entails")):
                reading.select_option(index=1 + verdicts.index(holds))
                expect(card).to_contain_text(f"{text} {verb} {other}")

            premise.fill("dogs chase the")
            expect(card).to_contain_text("still needs a noun")
            premise.fill(LONG_SENTENCE)
            expect(card).to_contain_text(LONG_SENTENCE)
            assert_full_size_and_scrolling(card.locator("img[alt^='the parse']").first)

            premise.fill("dogs chase cats")
            hypothesis.fill("cats chase dogs")
            expect(card).to_contain_text("dogs chase cats does not entail cats chase dogs")
            page.locator(".widget-toggle-buttons button", has_text="normal").click()
            expect(card.locator("img[alt^='the normal form']")).to_have_count(2)
            composition.select_option(label="mult")
            expect(card).to_contain_text("dogs chase cats entails cats chase dogs")
            with page.expect_response(lambda response: is_a_save(response.request)):
                page.keyboard.press("Control+s")

        with opened(browser, tmp_path) as page:
            card = page.locator(".jp-OutputArea .cpmsem").first
            expect(card).to_contain_text("dogs chase cats entails cats chase dogs")
            expect(card.locator("img").first).to_be_visible()


def is_a_save(request):
    return request.method == "PUT" and "contents/a.ipynb" in request.url


def test_a_long_diagram_scrolls_in_a_notebook_that_is_not_trusted(tmp_path):
    bundle = cpmsem.english()(LONG_SENTENCE)._repr_mimebundle_()
    cell = nbformat.v4.new_code_cell("", outputs=[nbformat.v4.new_output("display_data", bundle)])
    with chromium() as browser, opened(browser, tmp_path, cell) as page:
        assert_full_size_and_scrolling(page.locator(".cpmsem img"))
