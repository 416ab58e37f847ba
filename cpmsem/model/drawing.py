"""The drawing methods of a Sentence."""


class Drawable:
    """Draws a sentence."""
