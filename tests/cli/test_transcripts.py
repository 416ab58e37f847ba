"""The terminal sessions in the docs show what the command prints."""

import re
import shlex
from pathlib import Path

import pytest

from cpmsem.cli import main

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["command", "scoring"])
def test_transcripts(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (DOCS / f"{page}.md").read_text("utf-8")
    for name, content in re.findall(r"<!-- file: (\S+) -->\n```\w*\n(.*?)```", text, re.DOTALL):
        Path(name).write_text(content, "utf-8")
    sessions = re.findall(r"```console\n\$ cpmsem (.*?)\n(.*?)```", text, re.DOTALL)
    assert sessions
    for command, shown in sessions:
        main(shlex.split(command))
        assert "".join(capsys.readouterr()) == shown
