"""The drawing methods of a Sentence. The drawing code is loaded by the first of them to be used."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cpmsem.files import PathLike

if TYPE_CHECKING:
    from cpmsem.display import Picture, Rewrites


class Drawable:
    """Draws a sentence. The views are "parse", "wiring", "normal" and "doubled"."""

    def picture(self: Any, view: str = "parse") -> Picture:
        """The layout of one view, which shows itself in Jupyter."""
        from cpmsem.display import picture_of

        return picture_of(self, view)

    def draw(self, path: PathLike | None = None, view: str = "parse", ax: Any = None) -> Picture:
        """Draw to a .svg, .png, .pdf, .tex or .tikz file, or on matplotlib axes."""
        return self.picture(view).draw(path, ax)

    def to_svg(self, view: str = "parse") -> str:
        """The source of an SVG image."""
        return self.picture(view).svg()

    def to_tikz(self, view: str = "parse") -> str:
        """The source of a ``tikzpicture``."""
        return self.picture(view).tikz()

    def rewrites(self: Any) -> Rewrites:
        """The steps from the wiring to the normal form, each with its ``rule`` and ``picture``."""
        from cpmsem.display import rewrites_of

        return rewrites_of(self)
