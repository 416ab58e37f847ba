"""Redraw the pictures of docs/plots.md by running that page's own code."""

import re
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"

if __name__ == "__main__":
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / "plots.md").read_text("utf-8"), re.S)
    subprocess.run([sys.executable, "-c", "".join(blocks)], cwd=DOCS / "plots", check=True)
