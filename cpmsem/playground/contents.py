"""What one site offers: grammars to start from, and sheets of exercises."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cpmsem.files import PathLike
from cpmsem.grammar_files.reading import BUNDLED, bundled_grammars
from cpmsem.model import load
from cpmsem.notebook.course import load_sheet
from cpmsem.notebook.exploration import EXAMPLE

_EXTENSION = """\
# All of the bundled grammar, with words of your own.
format = 1
extends = "{name}"

"""
_SLANG = """\
# Take the # from the last four lines, and then
# "no animals run" entails "no woofers run".
# [[classes]]
# words = "woofer = dog, woofers = dog"
# pos = "n"
# type = "n[noun]"
"""


class Starter(NamedTuple):
    """What the page's fields hold when a grammar is chosen."""

    source: str
    premise: str
    hypothesis: str


@dataclass(frozen=True)
class Contents:
    """``bundled`` has each bundled grammar by name, and ``sheets`` the tables of each sheet."""

    bundled: Mapping[str, Starter]
    sheets: Sequence[Mapping[str, Any]]

    @classmethod
    def of(cls, sheets: Sequence[PathLike]) -> Contents:
        names = sorted(bundled_grammars(), key=lambda name: name != "english")
        tables = [load_sheet(sheet).data for sheet in sheets]
        return cls({name: _starter(name) for name in names}, tables)

    @classmethod
    def from_json(cls, text: str) -> Contents:
        bundled, sheets = json.loads(text)
        return cls({name: Starter(*fields) for name, fields in bundled.items()}, sheets)

    def to_json(self) -> str:
        return json.dumps([self.bundled, self.sheets], default=str)


def _starter(name: str) -> Starter:
    source = (BUNDLED / f"{name}.toml").read_text("utf-8")
    # A grammar of many files cannot be put in one box, but it can be extended there.
    if "extends" in tomllib.loads(source):
        source = _EXTENSION.format(name=name)
    if name == "english":
        return Starter(source + _SLANG, *EXAMPLE)
    judged = [judgement.texts for judgement in load(name).judgements]
    texts = max(judged, key=lambda texts: (len(texts), len(texts[0].split())), default=())
    return Starter(source, *(*texts, "", "")[:2])


def answer_field(sheet: int, exercise: str) -> str:
    """The name under which an answer is kept in the link."""
    return f"answer-{sheet + 1}-{exercise}"


def feedback_id(sheet: int, place: int) -> str:
    return f"feedback-{sheet}-{place}"
