"""Each feature as users reach it: from the command line, from Python and in a notebook."""

from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any

import matplotlib

import cpmsem
from benchmarks.inputs import Words
from benchmarks.measure import Row, Run, faster, median, process, shown


def command(run: Run) -> Iterator[Row]:
    words = Words(run.seed, 40)
    ours = process("-m", "cpmsem", "entails", *words.pair(), repeats=5)
    work, size = "`cpmsem entails`, whole process", f"{ours.megabytes:.0f} MB"
    if find_spec("lambeq"):
        theirs = process("-c", "import lambeq", repeats=3).seconds
        yield faster(work, ours.seconds, "`import lambeq`", theirs, 5)
    yield Row(f"{work}: memory", ours.seconds, "", size, "150 MB", ours.megabytes < 150)
    long = words.sentence(25)
    for name, arguments in {
        "entails`, 25 words, kmult": (
            "entails",
            long,
            words.sentence(25),
            "--composition",
            "kmult",
        ),
        "parse`, 25 words": ("parse", long),
        "draw`, 25 words, SVG": ("draw", long, "--output", run.folder / "s.svg"),
        "draw`, 25 words, PDF": ("draw", long, "--output", run.folder / "s.pdf"),
        "reproduce`, no arguments": ("reproduce",),
    }.items():
        each = process("-m", "cpmsem", *arguments)
        yield Row(f"`cpmsem {name}", each.seconds, "", f"{each.megabytes:.0f} MB")


def drawing(run: Run) -> Iterator[Row]:
    matplotlib.use("agg")
    words, model = Words(run.seed, 40), cpmsem.english()
    sentences = [model(words.sentence(15)) for _ in range(9)]
    ours = median(lambda sentence: sentence.to_svg(), sentences)
    diagrams = [sentence.diagram for sentence in sentences]
    theirs = median(lambda each: each.draw(path=run.folder / "peer.svg", show=False), diagrams)
    yield faster("SVG of 15 words", ours, "DisCoPy", theirs, 10)


def python_and_notebook(run: Run) -> Iterator[Row]:
    words = Words(run.seed, 60)
    default, paper = cpmsem.english(), cpmsem.english("kmult", dim=300)

    def against_a_variant(model: cpmsem.Model, text: str) -> cpmsem.Entailment:
        return model.entails(text, text.replace("the", "a", 1))

    features: dict[str, Callable[[str], Any]] = {
        "`entails`, default model": lambda text: against_a_variant(default, text).label,
        "`entails`, kmult, d = 300": lambda text: against_a_variant(paper, text).strength,
        "`explain`": lambda text: against_a_variant(default, text).explain(),
        "To DisCoPy and back": lambda text: paper(paper(text).diagram).operator,
        "TikZ of the wiring": lambda text: paper(text).to_tikz("wiring"),
        "Notebook: a sentence": lambda text: default(text)._repr_mimebundle_(),
        "Notebook: an operator": lambda text: paper(text).operator._repr_mimebundle_(),
        "Notebook: an entailment": lambda t: against_a_variant(default, t)._repr_mimebundle_(),
    }
    for name, feature in features.items():
        short, long = (median(feature, [words.sentence(n) for _ in range(9)]) for n in (5, 25))
        yield Row(f"{name}, 25 words", long, f"5 words {shown(short)}")
    yield Row(
        "Loading and checking a grammar", median(lambda n: cpmsem.load(n).check(), ["ladies"] * 5)
    )
