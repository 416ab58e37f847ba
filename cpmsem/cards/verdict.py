"""The card of an Entailment: the verdict, the reason in plain words, and then the working."""

from __future__ import annotations

from textwrap import shorten

from cpmsem.cards import markup
from cpmsem.cards.lexicon import rules_of
from cpmsem.cards.markup import card, grade, line, note, text
from cpmsem.cards.sentences import Figure, diagram
from cpmsem.cards.spelling import unknown_notice
from cpmsem.diagrams import DOWN, NEITHER, UP
from cpmsem.model import Entailment, Sentence
from cpmsem.semantics.explanation import Explanation, Part

_COLOURS = {"entailment": markup.GREEN, "contradiction": markup.RED, "neutral": markup.GREY}
_VERBS = {"entailment": "entails", "contradiction": "contradicts", "neutral": "does not entail"}
_GRADES = {
    "strength": "strength",
    "conflict": "conflict",
    "k_max": "k<sub>max</sub>",
    "k_ba": "k<sub>BA</sub>",
    "k_e": "k<sub>E</sub>",
}
_ALLOWED = {UP: "may get wider", DOWN: "may get narrower", NEITHER: "must stay the same"}
# How an Explanation writes the identity, which claims nothing.
_NOTHING = "I"
_FAULTS_NAMED = 2
_LONGEST_QUOTE = 400


def entailment_html(result: Entailment, figure: Figure | None = diagram) -> str:
    colour, explanation = _COLOURS[result.label], result.explain()
    premise, hypothesis = map(_quoted, (result.premise, result.hypothesis))
    claim = f"<i>{premise}</i> &nbsp;{_VERBS[result.label]}&nbsp; <i>{hypothesis}</i>"
    senses = ", ".join(f"{word} = {sense}" for word, sense in result.senses.items())
    details = [*explanation.notes, *([f"Senses: {senses}"] if senses else [])]
    return card(
        line(f"{markup.badge(result.label, colour)} &nbsp;{claim}"),
        markup.warning(unknown_notice([result.premise, result.hypothesis])),
        line(text(reason(result, explanation))),
        *map(markup.warning, result.notes),
        parts_html(explanation),
        _grades(result),
        figures_html(result, figure) if figure else "",
        markup.folded("Details", "".join(map(note, details))) if details else "",
        colour=colour,
    )


def _quoted(sentence: Sentence) -> str:
    return text(shorten(sentence.text, _LONGEST_QUOTE, placeholder=" …"))


def figures_html(result: object, figure: Figure) -> str:
    """The two pictures of an Entailment, side by side where there is room, or a Sentence's one."""
    if not isinstance(result, Entailment):
        return figure(result) if isinstance(result, Sentence) else ""
    sides = {"premise": result.premise, "hypothesis": result.hypothesis}
    return "".join(markup.beside(note(role) + figure(each)) for role, each in sides.items())


def _grades(result: Entailment) -> str:
    grades = (f"{name} <b>{grade(getattr(result, key))}</b>" for key, name in _GRADES.items())
    under = markup.aside(rules_of(result.premise.model))
    return line(" &emsp;".join([*map(markup.unbroken, grades), under]))


def reason(result: Entailment, explanation: Explanation) -> str:
    """Why the label is what it is, in a sentence or two."""
    failing = [part for part in explanation.parts if not part.holds]
    if result.label == "neutral":
        faults = dict.fromkeys(map(_fault, failing))
        return " ".join(["The two operators are not in order.", *list(faults)[:_FAULTS_NAMED]])
    if result.label == "contradiction":
        whole = "One sentence denies something, and the other's operator lies below what is denied."
    else:
        whole = "The two operators are in order: the premise's lies below the hypothesis's."
    if not failing:
        return whole
    return (
        f"{whole} Their words are not all in order, but "
        f"{result.premise.model.composition.name} blends words into one operator, and the "
        "directions in which they differ can drop out of the blend."
    )


def _fault(part: Part) -> str:
    premise, hypothesis = f'"{part.premise}"', f'"{part.hypothesis}"'
    if part.premise == _NOTHING:
        return f"Nothing in the premise supports {hypothesis}."
    if part.hypothesis == _NOTHING:
        return f"The premise holds only for {premise}, which the hypothesis leaves out."
    if part.polarity == UP:
        return f"{premise} does not lie below {hypothesis}."
    if part.polarity == DOWN:
        return f"Here a word may only get narrower, and {hypothesis} does not lie below {premise}."
    return (
        f"Here the order is kept only if a word stays the same, and {premise} is not {hypothesis}."
    )


def parts_html(explanation: Explanation) -> str:
    rows = [
        [
            _side(part.premise),
            markup.badge(part.sign, markup.GREEN if part.holds else markup.RED),
            _side(part.hypothesis),
            _ALLOWED[part.polarity],
            grade(part.strength),
        ]
        for part in explanation.parts
    ]
    header = ["premise", "", "hypothesis", "here a word", "strength"]
    return markup.table(header, rows) if rows else ""


def _side(words: str) -> str:
    return markup.aside("nothing") if words == _NOTHING else text(words)


def explanation_html(explanation: Explanation) -> str:
    return card(parts_html(explanation), *map(note, explanation.notes))
