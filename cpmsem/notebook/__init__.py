"""cpmsem in Jupyter: rich display, plots, the explorer and the course's exercises."""

from typing import Any


def mimebundle(value: object) -> dict[str, Any]:
    """The HTML and the plain text by which a value shows itself."""
    from cpmsem.notebook.cards import html_of
    from cpmsem.notebook.plain import text_of

    return {"text/html": html_of(value), "text/plain": text_of(value)}


def traceback_lines(error: Any) -> list[str]:
    """What IPython prints for a ParseError that a cell raises."""
    from cpmsem.notebook.plain import raised

    return raised(error)
