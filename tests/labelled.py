"""Model-labelled sentences, with what their right readings must have.

In a line, ``ships/n`` gives a word's part of speech, ``park>sees`` gives the word that it depends
on, and a last word such as ``=n`` gives the type of the whole, which is otherwise ``s``.
"""

import re
from pathlib import Path
from typing import NamedTuple

from cpmsem.diagrams.dependencies import dependencies
from cpmsem.grammar import Parse

READINGS = Path(__file__).parent / "grammar" / "readings.txt"
_POS = re.compile(r"([\w'-]+)/([a-z]+)\b")
_HEAD = re.compile(r"([\w'-]+)(?:/[a-z]+)?>([\w'-]+)")


class Labelled(NamedTuple):
    text: str
    parts_of_speech: list[tuple[str, str]]
    heads: list[tuple[str, str]]
    type: str

    def faults(self, parse: Parse) -> list[str]:
        """What the reading lacks."""
        tokens = [word.text.split() for word in parse.words]
        read = {(t, word.pos) for word, own in zip(parse.words, tokens, strict=True) for t in own}
        links = {
            (dependent, head)
            for each in dependencies(parse)
            for dependent in tokens[each.dependent]
            for head in tokens[each.head]
        }
        return [
            *(f"{word}/{pos}" for word, pos in self.parts_of_speech if (word, pos) not in read),
            *(f"{word}>{head}" for word, head in self.heads if (word, head) not in links),
            *([f"={self.type}"] if str(parse.type.plain) != self.type else []),
        ]


def read_labels(line: str) -> Labelled:
    marked, _, type = line.partition(" =")
    text = _POS.sub(r"\1", _HEAD.sub(r"\1", marked))
    return Labelled(text, _POS.findall(marked), _HEAD.findall(marked), type or "s")


def labelled_sentences() -> list[Labelled]:
    lines = READINGS.read_text("utf-8").splitlines()
    return [read_labels(line) for line in lines if line and not line.startswith("#")]
