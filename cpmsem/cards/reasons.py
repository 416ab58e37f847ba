"""Why a verdict is what it is, in a sentence or two of plain words."""

from __future__ import annotations

from operator import attrgetter

from cpmsem.diagrams import DOWN, UP
from cpmsem.model import Entailment
from cpmsem.semantics.explanation import Explanation, Part

# How an Explanation writes the identity, which claims nothing.
_NOTHING = "I"
_MOST_NAMED = 4
_FAULTS_NAMED = 2
_PROVED = {
    "entailment": "Whenever the {}, the hypothesis is true too.",
    "contradiction": "Whenever the {}, the hypothesis is false.",
}
_IN_ORDER = {
    "entailment": "The two operators are in order: the premise's lies below the hypothesis's.",
    "contradiction": "One sentence denies something, and the other's operator lies below that.",
}


def reason(result: Entailment, explanation: Explanation) -> str:
    """The proof's gist, or what the operators show, or what stands in the way."""
    premises = "premises are true" if len(result.premise.parts) > 1 else "premise is true"
    parts = explanation.clash or explanation.parts
    failing = sorted((part for part in parts if not part.holds), key=attrgetter("strength"))
    if proof := result.proof:
        facts = list(dict.fromkeys(fact for step in proof for fact in step.words))
        listed = ", ".join(facts[:_MOST_NAMED]) + (" and more" if facts[_MOST_NAMED:] else "")
        rests = f" That rests on {listed}." if facts else ""
        return _PROVED[result.label].format(premises) + rests
    if result.label == "neutral":
        faults = list(dict.fromkeys(filter(None, map(_fault, failing))))
        if not result.countermodel:
            return " ".join(["The two operators are not in order.", *faults[:_FAULTS_NAMED]])
        # Where much fails, the parts are only the nearest fit, and the world says more than they.
        world = f"In the small world below, the {premises} and the hypothesis is false."
        return " ".join([world, *faults]) if len(failing) == 1 else world
    if not failing:
        return _IN_ORDER[result.label]
    return (
        f"{_IN_ORDER[result.label]} Their words are not all in order, but "
        f"{result.premise.model.composition.name} blends words into one operator, and the "
        "directions in which they differ can drop out of the blend."
    )


def words_and_marks(block: str) -> tuple[str, str]:
    """The words of one side of a Part, and apart from them its grammar: tenses, links and regions.

    >>> words_and_marks("cat ∧ black ∧ [the]")
    ('cat, black', 'the')
    """
    items = [] if block == _NOTHING else block.split(" ∧ ")
    if block.startswith("¬("):
        denied, grammar = words_and_marks(block[2:-1])
        return (f"not {denied}", grammar) if denied else ("", f"not {grammar}")
    marks = [item for item in items if item.startswith("[") and item.endswith("]")]
    words = [item for item in items if item not in marks]
    return ", ".join(words), ", ".join(mark[1:-1] for mark in marks)


def _fault(part: Part) -> str:
    """What is wrong with a part, or nothing if it has no words to be told by."""
    (premise, _), (hypothesis, _) = map(words_and_marks, (part.premise, part.hypothesis))
    if premise == hypothesis:
        return ""
    if not premise:
        return f'Nothing in the premise supports "{hypothesis}".'
    if not hypothesis:
        return f'The premise speaks only of "{premise}", which the hypothesis leaves out.'
    if part.polarity == UP:
        return f'"{premise}" does not lie below "{hypothesis}".'
    if part.polarity == DOWN:
        return f'A word here may only get narrower, and "{hypothesis}" is not below "{premise}".'
    return f'A word here must stay the same, and "{premise}" has become "{hypothesis}".'
