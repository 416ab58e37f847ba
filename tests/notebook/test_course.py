"""The notebooks run to their ends unanswered, and each solution passes in its exercise's place."""

import re
from pathlib import Path

import pytest

from cpmsem.notebook.course import markers

nbclient = pytest.importorskip("nbclient")
nbformat = pytest.importorskip("nbformat")
pytest.importorskip("ipykernel")
pytest.importorskip("ipywidgets")

COURSE = Path(__file__).parents[2] / "notebooks"
NOTEBOOKS = sorted(COURSE.glob("*.ipynb"))
CHECKED = re.compile(r'check\("(\d\.\d)"')
BLOCKS = re.findall(r"```python\n(.*?)```", (COURSE / "solutions.md").read_text("utf-8"), re.S)
SOLUTIONS = {CHECKED.search(block)[1]: block for block in BLOCKS}


def test_every_exercise_has_a_solution():
    assert SOLUTIONS.keys() == markers().keys()


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_its_solutions_pass(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    if any("learn" in cell.source for cell in notebook.cells if cell.cell_type == "code"):
        pytest.importorskip("torch")
    asked = [number for cell in notebook.cells for number in CHECKED.findall(cell.source)]
    assert asked == sorted(number for number in markers() if number[0] == path.name[0])
    notebook.cells += [nbformat.v4.new_code_cell(SOLUTIONS[number]) for number in asked]
    nbclient.NotebookClient(notebook, timeout=120).execute(cwd=tmp_path)

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    results = [output.data for output in outputs if "data" in output]
    texts = [data["text/plain"] for data in results]
    assert [text.partition(":")[0] for text in texts if text.startswith("Exercise")] == [
        f"Exercise {number}, {verdict}" for verdict in ("unanswered", "correct") for number in asked
    ]
    # IPython prints the failure of a rich display, and goes on.
    assert not [output for output in outputs if output.output_type == "error"]
    assert not [output for output in outputs if "Warning" in output.get("text", "")]
    assert not [data for data in results if "Not drawn" in data.get("text/html", "")]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_stored_small_with_its_outputs_and_working_links(path):
    stored = path.read_text("utf-8")
    cells = nbformat.reads(stored, as_version=4).cells
    counts = [cell.execution_count for cell in cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert len(stored) < 300_000
    # JupyterLab does not show an SVG output until the notebook is trusted.
    assert '"image/svg+xml":' not in stored
    assert not re.search(r"site-packages|ipykernel_\d|widget-view", stored)
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\(([\w./-]+\.(?:md|ipynb))\)", prose)
    assert links
    # Jupyter is started in the course's folder, and serves nothing above it.
    assert [link for link in links if ".." in link or not (COURSE / link).exists()] == []
