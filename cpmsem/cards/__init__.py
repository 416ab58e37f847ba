"""Cards: how values show themselves in Jupyter and on the page, as HTML and as plain text."""

from typing import Any

from cpmsem.cards.plain import text_of
from cpmsem.cards.values import html_of

__all__ = ["html_of", "mimebundle", "text_of"]


def mimebundle(value: object) -> dict[str, Any]:
    """Both forms of a value's card, as IPython asks for them."""
    return {"text/html": html_of(value), "text/plain": text_of(value)}
