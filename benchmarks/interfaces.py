"""Each feature as users reach it: from the command line, from Python and in a notebook."""

from collections.abc import Callable, Iterator, Mapping
from importlib.util import find_spec
from typing import Any

import matplotlib

import cpmsem
from benchmarks.inputs import Words
from benchmarks.measure import Row, Run, afresh, compared, median, process, shown, times_as_fast


def command(run: Run) -> Iterator[Row]:
    words = Words(run.seed, 40)
    entails = ("-m", "cpmsem", "entails", *words.pair())
    ours = process(*entails, repeats=5)
    work, size = "`cpmsem entails`, whole process", f"{ours.megabytes:.0f} MB"
    if run.released:
        old = process(*entails, repeats=5, root=run.released)
        beside = f"released {shown(old.seconds)}, {old.megabytes:.0f} MB"
        yield Row(work, ours.seconds, beside, f"{times_as_fast(ours.seconds, old.seconds)}; {size}")
    else:
        yield Row(work, ours.seconds, "", size)
    if find_spec("lambeq"):
        theirs = process("-c", "import lambeq").seconds
        yield compared("The same", ours.seconds, "`import lambeq`", theirs)
    long, other = (words.readable_sentence(25) for _ in range(2))
    svg = run.folder / "s.svg"
    provable, unprovable = (words.knowledge_base(20, valid) for valid in (True, False))
    for name, arguments in {
        "entails`, 25 words, kmult": ("entails", long, other, "--composition", "kmult"),
        "entails`, a text of 20 sentences": ("entails", *words.story(20)),
        "entails --explain`, 20 premises, a proof": _explained(*provable),
        "entails --explain`, 20 premises, a counter-model": _explained(*unprovable),
        "parse`, 25 words": ("parse", long),
        "draw`, 25 words, SVG": ("draw", long, "--output", svg),
        "draw --view graph`, 25 words, SVG": ("draw", long, "--view", "graph", "--output", svg),
        "draw`, 25 words, PDF": ("draw", long, "--output", svg.with_suffix(".pdf")),
    }.items():
        each = process("-m", "cpmsem", *arguments)
        yield Row(f"`cpmsem {name}", each.seconds, "", f"{each.megabytes:.0f} MB")


def _explained(premises: list[str], hypothesis: str) -> tuple[str, ...]:
    return "entails", "--explain", *premises, hypothesis


def operator_cards(run: Run) -> Iterator[Row]:
    words = Words(run.seed, 40)
    texts = [words.readable_sentence(length) for length in (5, 10, 15, 20, 25)]
    models = {"default model": {}, "kmult, d = 300": {"composition": "kmult", "dim": 300}}
    for name, options in models.items():
        work, given = f"Displaying an operator, {name}, mean of 5 to 25 words", (options, texts)
        ours = afresh(run, "operator_cards", given)[0] / len(texts)
        if run.released:
            theirs = afresh(run, "operator_cards", given, run.released)[0] / len(texts)
            yield compared(work, ours, "released", theirs)
        else:
            yield Row(work, ours)


def drawing(run: Run) -> Iterator[Row]:
    matplotlib.use("agg")
    words, model = Words(run.seed, 40), cpmsem.english()
    sentences = [model(words.readable_sentence(15)) for _ in range(5)]
    ours = median(lambda sentence: sentence.to_svg(), sentences)
    diagrams = [sentence.diagram for sentence in sentences]
    theirs = median(lambda each: each.draw(path=run.folder / "peer.svg", show=False), diagrams)
    yield compared("SVG of 15 words", ours, "DisCoPy", theirs)


def _short_and_long(words: Words, features: Mapping[str, Callable[[str], Any]]) -> Iterator[Row]:
    for name, feature in features.items():
        short, long = (median(feature, [words.sentence(n) for _ in range(9)]) for n in (5, 25))
        yield Row(f"{name}, 25 words", long, f"5 words {shown(short)}")


def _variant(text: str) -> str:
    return text.replace("the", "a", 1)


def python(run: Run) -> Iterator[Row]:
    default, paper = cpmsem.english(), cpmsem.english("kmult", dim=300)
    conversational = cpmsem.english("bmult", negation="conversational")
    features: dict[str, Callable[[str], Any]] = {
        "`entails`, default model": lambda text: default.entails(text, _variant(text)).label,
        "`entails`, kmult, d = 300": lambda text: paper.entails(text, _variant(text)).strength,
        "`similarity`, kmult, d = 300": lambda text: paper.similarity(text, _variant(text)),
        "A conversational negation": lambda text: (
            conversational(text.replace("does", "does not", 1)).operator
        ),
        "`explain`": lambda text: default.entails(text, _variant(text)).explain(),
        "To DisCoPy and back": lambda text: paper(paper(text).diagram).operator,
        "TikZ of the wiring": lambda text: paper(text).to_tikz("wiring"),
        "SVG of the graph": lambda text: default(text).to_svg("graph"),
    }
    yield from _short_and_long(Words(run.seed, 60), features)
    checking = median(lambda name: cpmsem.load(name).check(), ["ladies"] * 5)
    yield Row("Loading and checking a grammar", checking)


def notebook(run: Run) -> Iterator[Row]:
    default, paper = cpmsem.english(), cpmsem.english("kmult", dim=300)
    features: dict[str, Callable[[str], Any]] = {
        "Notebook: a sentence": lambda text: default(text)._repr_mimebundle_(),
        "Notebook: an operator, kmult, d = 300": lambda text: paper(
            text
        ).operator._repr_mimebundle_(),
        "Notebook: an entailment with its proof": lambda text: default.entails(
            text, _variant(text)
        )._repr_mimebundle_(),
        "Notebook: a neutral pair with its counter-model": lambda text: default.entails(
            text, "every dog sleeps"
        )._repr_mimebundle_(),
    }
    if find_spec("ipywidgets"):
        premise = cpmsem.explore("a dog runs", "an animal moves").premise
        features["Notebook: a new premise in the explorer"] = lambda text: premise.set_trait(
            "value", text
        )
    yield from _short_and_long(Words(run.seed + 1, 60), features)
