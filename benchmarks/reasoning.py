"""The default model on many premises and on texts, and the reasons that it gives."""

import statistics
from collections.abc import Callable, Iterator
from math import log
from typing import Any

import cpmsem
from benchmarks.inputs import Words
from benchmarks.measure import Row, Run, median, shown, timed

_PREMISES = (50, 100, 200)


def premises(run: Run) -> Iterator[Row]:
    words = Words(run.seed)
    for label in ("entailment", "neutral"):
        seconds, found = {}, []
        for count in _PREMISES:
            questions = [words.knowledge_base(count, label == "entailment") for _ in range(3)]
            results = [timed(_label, question) for question in questions]
            seconds[count] = statistics.median(each for each, _ in results)
            found += [given == label for _, given in results]
        *fewer, most = _PREMISES
        power = log(seconds[most] / seconds[fewer[0]], most / fewer[0])
        yield Row(
            f"A question against {most} new premises, {label}",
            seconds[most],
            ", ".join(f"{count} premises {shown(seconds[count])}" for count in fewer),
            f"grows as n^{power:.1f}; {sum(found)} of {len(found)} so labelled",
        )


def _label(question: tuple[Any, str]) -> str:
    return cpmsem.english().entails(*question).label


def texts(run: Run) -> Iterator[Row]:
    words, model = Words(run.seed), cpmsem.english()
    features: dict[str, Callable[[tuple[str, str]], Any]] = {
        "A verdict on a text with pronouns": lambda story: model.entails(*story).label,
        "The first five readings of such a text": lambda story: model(story[0]).readings[:5],
    }
    for name, feature in features.items():
        short, long = (median(feature, [words.story(n) for _ in range(5)]) for n in (2, 20))
        yield Row(f"{name}, 20 sentences", long, f"2 sentences {shown(short)}")


def reasons(run: Run) -> Iterator[Row]:
    """Each time is from the text, so it includes the parsing and the verdict."""
    words, model = Words(run.seed), cpmsem.english()
    features: dict[str, tuple[bool, Callable[[cpmsem.Entailment], Any]]] = {
        "`proof`, as text": (True, lambda result: str(result.proof)),
        "`proof`, as SVG": (True, lambda result: result.proof.draw(run.folder / "proof.svg")),
        "The search for a `countermodel`": (False, lambda result: result.countermodel),
        "`strength` and `conflict`": (False, lambda result: (result.strength, result.conflict)),
        "`formula` of the premises": (True, lambda result: result.premise.formula),
    }
    for name, (valid, read) in features.items():
        few, many = (
            median(
                lambda question, read=read: read(model.entails(*question)),
                [words.knowledge_base(count, valid) for _ in range(5)],
            )
            for count in (4, 20)
        )
        yield Row(f"{name}, 20 premises", many, f"4 premises {shown(few)}")
