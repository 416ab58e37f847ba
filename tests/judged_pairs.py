"""The files of judged pairs in tests/english."""

import re
from pathlib import Path

FOLDER = Path(__file__).with_name("english")


def judgements(name):
    """Each line of a file as a premise, a sign and a hypothesis."""
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    return [re.split(r" (=>|><|\?\?|/>) ", line) for line in lines if line and line[0] != "#"]
