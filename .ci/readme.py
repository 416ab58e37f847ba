"""Follows the README to the letter in a copy of the project: python .ci/readme.py FOLDER.

Each command of its first shell block is run as printed, from the copy's root. After each, the
Python example is run there, where the checkout shadows what was installed, and outside it.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
DOCTEST = """
import doctest, sys
test = doctest.DocTestParser().get_doctest(sys.stdin.read(), {}, "README", None, 0)
result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
sys.exit(result.failed or not result.attempted)
"""


def blocks(language: str) -> list[str]:
    text = (ROOT / "README.md").read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def main(scratch: Path) -> None:
    clone = scratch / "clone"
    listing = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
    for name in filter(None, listing.split("\0")):
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, clone / name)
    (outside := scratch / "outside").mkdir()
    # The test command collects every test, and runs the README's alone: the rest are run later.
    environment = os.environ | {"PYTEST_ADDOPTS": "-q -k README", "PIP_QUIET": "1"}
    for command in blocks("sh")[0].splitlines():
        print("$", command, flush=True)
        subprocess.run(command, shell=True, cwd=clone, env=environment, check=True)
        for folder in (clone, outside):
            python = [clone / ".venv/bin/python", "-c", DOCTEST]
            example = "\n".join(blocks("pycon"))
            subprocess.run(python, input=example, encoding="utf-8", cwd=folder, check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
