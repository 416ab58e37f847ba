"""A Universal Dependencies treebank, with a fifth of it set aside."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Token(NamedTuple):
    """``head`` is the position of the token's head, or -1 for the root."""

    text: str
    upos: str
    xpos: str
    features: str
    head: int
    relation: str


class Tree(NamedTuple):
    """A statement has 5 to 25 tokens, a subject and a full stop, and no marked typo or symbol."""

    text: str
    tokens: list[Token]
    is_statement: bool
    is_aside: bool


def read_trees(path: Path) -> Iterator[Tree]:
    """Every fifth statement is set aside, and so is every fifth of the other sentences."""
    seen: Counter[bool] = Counter()
    for block in path.read_text("utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if re.match(r"\d+\t", line)]
        tokens = [Token(r[1], r[3], r[4], r[5], int(r[6]) - 1, r[7]) for r in rows]
        is_statement = (
            5 <= len(tokens) <= 25
            and tokens[-1].text == "."
            and any(t.relation.startswith("nsubj") and tokens[t.head].head < 0 for t in tokens)
            and "Typo=" not in block
            and not any(t.upos in ("X", "SYM") for t in tokens)
        )
        text = block.partition("# text = ")[2].partition("\n")[0]
        yield Tree(text, tokens, is_statement, seen[is_statement] % 5 == 4)
        seen[is_statement] += 1


def is_misread(token: Token, pos: str) -> bool:
    """Whether a word was taken for a noun or a verb that is none, or a verb for something else."""
    if token.upos == "VERB":
        is_plain = "VerbForm=Fin" in token.features or "VerbForm=Inf" in token.features
        return is_plain and pos in ("n", "a", "r", "name")
    if token.upos in ("NOUN", "PROPN"):
        return pos == "v"
    return token.upos in ("ADP", "DET", "PRON", "SCONJ", "ADJ", "ADV") and pos in ("n", "v")
