"""The drawing methods of a Sentence. The drawing code is loaded by the first of them to be used."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cpmsem.files import PathLike

if TYPE_CHECKING:
    from cpmsem.display import Picture, Rewrites


class Drawable:
    """Draws a sentence. The views are "parse", "wiring", "normal", "doubled" and "graph".

    With ``cpm_mark=False``, no "∉ CPM" stands beside a negation.
    """

    def picture(self: Any, view: str = "parse", *, cpm_mark: bool = True) -> Picture:
        """The layout of one view, which shows itself in Jupyter."""
        from cpmsem.display import picture_of

        return picture_of(self, view, cpm_mark)

    def draw(
        self,
        path: PathLike | None = None,
        view: str = "parse",
        ax: Any = None,
        *,
        cpm_mark: bool = True,
    ) -> Picture:
        """Draw ``view`` to a .svg, .png, .pdf, .tex or .tikz ``path``, or on the axes ``ax``."""
        return self.picture(view, cpm_mark=cpm_mark).draw(path, ax)

    def to_svg(self, view: str = "parse", *, cpm_mark: bool = True) -> str:
        """The source of an SVG image."""
        return self.picture(view, cpm_mark=cpm_mark).svg()

    def to_tikz(self, view: str = "parse", *, cpm_mark: bool = True) -> str:
        """The source of a ``tikzpicture``."""
        return self.picture(view, cpm_mark=cpm_mark).tikz()

    def rewrites(self: Any, *, cpm_mark: bool = True) -> Rewrites:
        """The steps from the wiring to the normal form, each with its ``rule`` and ``picture``."""
        from cpmsem.display import rewrites_of

        return rewrites_of(self, cpm_mark)
