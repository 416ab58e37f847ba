"""Run the course's notebooks and store their outputs: all of them, or those that are named."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from cpmsem.files import replacing

COURSE = Path(__file__).parent.parent / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"


def is_lasting(output: nbformat.NotebookNode) -> bool:
    """False for a progress bar, a warning, and a widget, which is dead without its kernel."""
    is_bar = "\r" in output.get("text", "") or "%|" in output.get("text", "")
    return not (is_bar or output.get("name") == "stderr" or WIDGET in output.get("data", {}))


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook, timeout=300, record_timing=False, store_widget_state=False, coalesce_streams=True
    ).execute(cwd=path.parent)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = list(filter(is_lasting, cell.outputs))
    with replacing(path) as scratch:
        nbformat.write(notebook, scratch)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or sorted(COURSE.glob("*.ipynb"))):
        refresh(path)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
