"""A proof as a picture, in Fitch's style: numbered lines, with a bar beside each case."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import wrap
from typing import Protocol

from cpmsem.display.picture import Picture
from cpmsem.display.shapes import GREY, Label, Path, Shape, lines, text_width

_SIZE, _NOTE_SIZE = 14, 12
_LEADING, _APART, _INDENT = 18, 6, 14
_STATEMENT_COLUMNS, _NOTE_COLUMNS = 64, 44


class Line(Protocol):
    """One step of a proof, which lies inside ``depth`` cases."""

    @property
    def number(self) -> int: ...
    @property
    def statement(self) -> str: ...
    @property
    def justification(self) -> str: ...
    @property
    def rule(self) -> str: ...
    @property
    def depth(self) -> int: ...


def proof_picture(steps: Sequence[Line]) -> Picture:
    """The statements in one column, and what each rests on in another."""
    statements = [wrap(step.statement, _STATEMENT_COLUMNS) for step in steps]
    ends = (
        _INDENT * (step.depth + 1) + text_width(row, _SIZE)
        for step, rows in zip(steps, statements, strict=True)
        for row in rows
    )
    margin = max(ends, default=0) + 2 * _INDENT
    shapes: list[Shape] = []
    top = 0
    for step, rows in zip(steps, statements, strict=True):
        notes = wrap(step.justification, _NOTE_COLUMNS)
        first, left = top + _LEADING, _INDENT * (step.depth + 1)
        bottom = top + _LEADING * max(len(rows), len(notes)) + _APART
        shapes.append(Label(0, first, f"{step.number}.", _SIZE, "end", colour=GREY))
        shapes += (Label(left, first + _LEADING * i, r, _SIZE, "start") for i, r in enumerate(rows))
        shapes += (
            Label(margin, first + _LEADING * i, note, _NOTE_SIZE, "start", colour=GREY)
            for i, note in enumerate(notes)
        )
        for level in range(1, step.depth + 1):
            # A gap parts one case's bar from that of the case before it.
            gap = _APART if level == step.depth and step.rule == "case" else 0
            x = _INDENT * level + _INDENT / 2
            shapes.append(Path("mark", lines((x, top + gap), (x, bottom))))
        top = bottom
    return Picture(shapes, f"a proof in {len(steps)} steps")
