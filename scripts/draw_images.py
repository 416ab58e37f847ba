"""Draw the pictures in docs/images. Run it after a change to the layout or to the grammars."""

import sys
from pathlib import Path

import cpmsem
from cpmsem.display import Picture
from cpmsem.display.shapes import Label


def equation(left: Picture, right: Picture) -> Picture:
    """Two pictures of one diagram, with an equals sign between them."""
    sign = Label(left.width + 10, left.height / 2, "=", 26)
    shapes = [*left.shapes, sign, *(shape.moved(left.width + 24, 0) for shape in right.shapes)]
    return Picture(shapes, f"{left.title} equals {right.title}")


def pictures() -> dict[str, Picture]:
    """Each picture by the name of its file."""
    paper = cpmsem.english("kmult")
    negated = paper("some dogs do not chase cats")
    ladies = cpmsem.load("ladies")("elderly ladies who own cats")
    return {
        "readme": equation(negated.picture("wiring"), negated.picture("normal")),
        "parse": negated.picture("parse"),
        "wiring": negated.picture("wiring"),
        "normal": negated.picture("normal"),
        "doubled": negated.picture("doubled"),
        "graph": cpmsem.english()("every farmer who owns a donkey beats it").picture("graph"),
        "who": equation(ladies.picture("wiring"), ladies.picture("normal")),
        "rewrites": paper("every poodle barks").rewrites().picture,
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "images"
    for name, picture in pictures().items():
        picture.draw(folder / f"{name}.svg")
