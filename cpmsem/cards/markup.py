"""Pieces of HTML that read well in any theme, and with their styles stripped.

An untrusted notebook loses ``<style>`` and ``<svg>``, and GitHub's viewer may lose inline styles
too. So the structure is in tables, pictures are images, and text keeps the page's colour.
"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape

GREEN, RED, BLUE, GREY = "0,158,115", "213,94,0", "48,144,208", "140,140,140"
AMBER = "230,159,0"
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


def aside(value: object) -> str:
    """Small print inside a line."""
    return f"<small>{text(value)}</small>"


def warning(message: str) -> str:
    """A line that must not be missed, or nothing if there is no message."""
    style = f"margin:4px 0;padding:2px 8px;border-radius:4px;background-color:rgba({AMBER},0.22)"
    return f'<div style="{style}">{text(message)}</div>' if message else ""


def section(html: str) -> str:
    return f'<div style="margin:12px 0">{html}</div>'


def beside(html: str) -> str:
    """A block that stands beside the last one where there is room."""
    style = "display:inline-block;vertical-align:top;margin:4px 3% 4px 0;max-width:97%"
    return f'<div style="{style}">{html}</div>'


def unbroken(html: str) -> str:
    return f'<span style="white-space:nowrap">{html}</span>'


def scrolling(html: str) -> str:
    """What is too large keeps its size and scrolls, since text that is shrunk cannot be read."""
    return f'<div style="max-width:100%;max-height:50em;overflow:auto">{html}</div>'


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
    return scrolling(f'<table style="{style}">{head}<tbody>{body}</tbody></table>')


def folded(summary: str, html: str) -> str:
    return f'<details><summary style="cursor:pointer">{text(summary)}</summary>{html}</details>'


def image(svg: str, description: str) -> str:
    source, style = data_url(svg, "image/svg+xml"), "max-width:none;margin:0;vertical-align:top"
    return scrolling(f'<img src="{source}" alt="{escape(description)}" style="{style}">')


def data_url(content: str, mime_type: str) -> str:
    return f"data:{mime_type};base64,{b64encode(content.encode()).decode()}"


def grade(value: float) -> str:
    """Three decimals, which show 1 or 0 only for a value that is exactly that."""
    if value == round(value):
        return f"{value:z.0f}".replace("-", "−")
    if abs(value) < 0.001:
        return f"{value:.1e}".replace("-", "−")
    return f"{max(-0.999, min(0.999, value)):.3f}".replace("-", "−")
