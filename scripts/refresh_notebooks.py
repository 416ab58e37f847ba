"""Run the course's notebooks and store their outputs: all of them, or those that are named."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from cpmsem.files import replacing

COURSE = Path(__file__).parent.parent / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook, timeout=60, record_timing=False, store_widget_state=False, coalesce_streams=True
    ).execute(cwd=path.parent)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        # Progress bars go to stderr, and a widget is dead without its kernel: its card stands in.
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET, None)
    with replacing(path) as scratch:
        nbformat.write(notebook, scratch)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or sorted(COURSE.glob("*.ipynb"))):
        refresh(path)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
