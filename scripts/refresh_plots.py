"""Redraw the plots of docs/diagrams.md by running that page's own code."""

import re
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"

if __name__ == "__main__":
    _, plots = (DOCS / "diagrams.md").read_text("utf-8").split("\n## Plots\n")
    blocks = re.findall(r"```python\n(.*?)```", plots, re.S)
    subprocess.run([sys.executable, "-c", "".join(blocks)], cwd=DOCS / "plots", check=True)
