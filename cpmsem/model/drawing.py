"""The drawing methods of a Sentence and of a Proof. The first to be used loads the drawing code."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cpmsem.files import PathLike

if TYPE_CHECKING:
    from cpmsem.display import Picture, Rewrites


class Drawable:
    """Draws a sentence. The views are "parse", "wiring", "normal", "doubled" and "graph".

    ``marks`` are the keyword arguments of ``picture``.
    """

    def picture(
        self: Any, view: str = "parse", *, cpm_mark: bool = True, gloss: bool = True
    ) -> Picture:
        """The layout of one view, which shows itself in Jupyter.

        ``cpm_mark`` writes "∉ CPM" beside each negation. ``gloss`` writes, under a reading that
        was picked from ``readings``, what sets it apart from the others.
        """
        from cpmsem.display import picture_of

        return picture_of(self, view, cpm_mark, self.gloss if gloss and self.is_chosen else "")

    def draw(
        self, path: PathLike | None = None, view: str = "parse", ax: Any = None, **marks: bool
    ) -> Picture:
        """Draw ``view`` to a .svg, .png, .pdf, .tex or .tikz ``path``, or on the axes ``ax``."""
        return self.picture(view, **marks).draw(path, ax)

    def to_svg(self, view: str = "parse", **marks: bool) -> str:
        """The source of an SVG image."""
        return self.picture(view, **marks).svg()

    def to_tikz(self, view: str = "parse", **marks: bool) -> str:
        """The source of a ``tikzpicture``."""
        return self.picture(view, **marks).tikz()

    def rewrites(self: Any, *, cpm_mark: bool = True) -> Rewrites:
        """The steps from the wiring to the normal form, each with its ``rule`` and ``picture``."""
        from cpmsem.display import rewrites_of

        return rewrites_of(self, cpm_mark)


class DrawableProof:
    """Draws a sequence of proof steps."""

    __slots__ = ()

    def picture(self: Any) -> Picture:
        """The numbered steps beside what they rest on, with a bar along each case."""
        from cpmsem.display.proofs import proof_picture

        return proof_picture(self)

    def draw(self, path: PathLike | None = None, ax: Any = None) -> Picture:
        """Draw to a .svg, .png, .pdf, .tex or .tikz ``path``, or on the axes ``ax``."""
        return self.picture().draw(path, ax)
