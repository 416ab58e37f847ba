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

playwright = pytest.importorskip("playwright.sync_api")
nbformat = pytest.importorskip("nbformat")
pytest.importorskip("jupyterlab")
pytest.importorskip("ipywidgets")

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


@pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")
def test_a_user_types_and_switches_in_the_explorer(tmp_path):
    cell = nbformat.v4.new_code_cell("import cpmsem\ncpmsem.explore()")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), tmp_path / "a.ipynb")
    playwright.expect.set_options(timeout=1000 * PATIENCE)
    expect = playwright.expect

    with jupyterlab(tmp_path) as url, playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(viewport={"width": 1300, "height": 1000})
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(url("a.ipynb"))
        # A cell that is run before the kernel has connected is dropped.
        page.get_by_text("| Idle").wait_for()
        page.locator(".jp-Cell .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        card = page.locator(".widget-html .cpmsem")
        premise, hypothesis = (page.locator(".widget-text input").nth(i) for i in (0, 1))
        reading, _, composition = (page.locator(".widget-dropdown select").nth(i) for i in range(3))
        expect(card).to_contain_text("entailment")

        premise.fill("a man sees a dog in a park")
        hypothesis.fill("a dog is in a park")
        expect(card).to_contain_text("a man sees a dog in a park ⋢ a dog is in a park")
        reading.select_option(index=2)
        expect(card).to_contain_text("a man sees a dog in a park ⊑ a dog is in a park")

        picture = card.locator("img").first
        parse = picture.get_attribute("src")
        page.locator(".widget-toggle-buttons button", has_text="normal").click()
        expect(picture).not_to_have_attribute("src", parse)
        expect(picture).not_to_have_js_property("naturalWidth", 0)

        premise.fill("dogs chase the")
        expect(card).to_contain_text('"the" (n·nˡ) still needs a noun')
        premise.fill("dogs chase cats")
        hypothesis.fill("cats chase dogs")
        expect(card).to_contain_text("dogs chase cats ⋢ cats chase dogs")
        composition.select_option(label="mult")
        expect(card).to_contain_text("dogs chase cats ⊑ cats chase dogs")
        browser.close()
