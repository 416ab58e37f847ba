"""Pictures of sentences: one layout, written as SVG, through matplotlib or as TikZ."""

from cpmsem.display.picture import Picture
from cpmsem.display.rewriting import Rewrite, Rewrites, rewrites_of
from cpmsem.display.terminal import parse_text
from cpmsem.display.views import VIEWS, picture_of
from cpmsem.display.words import parse_picture

__all__ = [
    "VIEWS",
    "Picture",
    "Rewrite",
    "Rewrites",
    "parse_picture",
    "parse_text",
    "picture_of",
    "rewrites_of",
]
