"""Pieces of HTML that read well in any theme, and with their styles stripped.

An untrusted notebook loses ``<style>`` and ``<svg>``, and GitHub's viewer may lose inline styles
too. So the structure is in tables, pictures are images, and text keeps the page's colour.
"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape

GREEN, RED, BLUE, GREY = "0,158,115", "213,94,0", "48,144,208", "140,140,140"
_CELL = "text-align:left;padding:2px 10px"


def text(value: object) -> str:
    """Text that stays text. MathJax does not match delimiters across tags, so it gets none."""
    return escape(str(value)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def card(*parts: str, colour: str = "") -> str:
    """The outermost element, with a rule down its side if it has a colour."""
    rule = f";border-left:4px solid rgb({colour});padding:2px 0 2px 12px" if colour else ""
    style = f"line-height:1.5;max-width:100%{rule}"
    return f'<div class="cpmsem mathjax_ignore" style="{style}">{"".join(parts)}</div>'


def line(html: str) -> str:
    return f'<div style="margin:3px 0">{html}</div>'


def note(value: object) -> str:
    """A line of small print."""
    return f"<div><small>{text(value)}</small></div>"


def badge(word: str, colour: str) -> str:
    style = f"background-color:rgba({colour},0.25);border-radius:4px;padding:1px 8px"
    return f'<b style="{style}">{text(word)}</b>'


def code(value: object) -> str:
    return f"<code>{text(value)}</code>"


def listing(value: object) -> str:
    return f'<pre style="margin:4px 0;line-height:1.4">{text(value)}</pre>'


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of cells that are HTML already."""
    top = "".join(f'<th style="{_CELL}">{cell}</th>' for cell in header)
    return grid(top, ("".join(f'<td style="{_CELL}">{cell}</td>' for cell in r) for r in rows))


def grid(top: str, rows: Iterable[str]) -> str:
    """A table of rows whose cells have their tags already."""
    head = f"<thead><tr>{top}</tr></thead>" if top else ""
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    style = "margin:6px 0;border-collapse:collapse;table-layout:auto"
    return f'<table style="{style}">{head}<tbody>{body}</tbody></table>'


def folded(summary: str, html: str) -> str:
    return f'<details><summary style="cursor:pointer">{text(summary)}</summary>{html}</details>'


def image(svg: str, description: str) -> str:
    source = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
    style = "max-width:100%;height:auto;margin:0;vertical-align:top"
    return f'<img src="{source}" alt="{escape(description)}" style="{style}">'


def grade(value: float) -> str:
    """Three decimals, which show 1 or 0 only for a value that is exactly that."""
    if value == round(value):
        return f"{value:z.0f}".replace("-", "−")
    if abs(value) < 0.001:
        return f"{value:.1e}".replace("-", "−")
    return f"{max(-0.999, min(0.999, value)):.3f}".replace("-", "−")
