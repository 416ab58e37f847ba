"""The card of an Entailment: the verdict, the reason in plain words, and then the working."""

from __future__ import annotations

from textwrap import shorten

from cpmsem.cards import markup
from cpmsem.cards.lexicon import rules_of
from cpmsem.cards.markup import card, grade, line, note, text
from cpmsem.cards.reasoning import countermodel_html, proof_html
from cpmsem.cards.reasons import reason, words_and_marks
from cpmsem.cards.sentences import Figure, diagram
from cpmsem.cards.spelling import unknown_notice
from cpmsem.diagrams import DOWN, NEITHER, UP
from cpmsem.model import Entailment, Sentence
from cpmsem.semantics.explanation import Explanation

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
_LONGEST_QUOTE = 400


def entailment_html(result: Entailment, figure: Figure | None = diagram) -> str:
    colour, explanation = _COLOURS[result.label], result.explain()
    premise, hypothesis = map(_quoted, (result.premise, result.hypothesis))
    claim = f"<i>{premise}</i> &nbsp;{_VERBS[result.label]}&nbsp; <i>{hypothesis}</i>"
    working, table = _working(result), parts_html(explanation)
    senses = ", ".join(f"{word} = {sense}" for word, sense in result.senses.items())
    remarks = [each for each in explanation.notes if each not in result.notes]
    if senses:
        remarks.append(f"Senses: {senses}")
    details = "".join(map(note, remarks))
    return card(
        line(f"{markup.badge(result.label, colour)} &nbsp;{claim}"),
        markup.warning(unknown_notice([result.premise, result.hypothesis])),
        line(text(reason(result, explanation))),
        *map(markup.warning, result.notes),
        working or table,
        _grades(result),
        _bound(explanation),
        figures_html(result, figure) if figure else "",
        markup.folded("Word by word", table + details) if working else "",
        markup.folded("Details", details) if details and not working else "",
        colour=colour,
    )


def _working(result: Entailment) -> str:
    """The proof or the counter-model, where the model has one."""
    if proof := result.proof:
        return line("<b>Proof</b>") + proof_html(proof)
    if result.label == "neutral" and result.countermodel:
        return line("<b>Counter-model</b>") + countermodel_html(result.countermodel)
    return ""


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


def _bound(explanation: Explanation) -> str:
    if not explanation.bound or len(explanation.parts) < 2:
        return ""
    promise = f"{_GRADES['k_max']} is at least {grade(explanation.bound)}"
    return line(f"From the words alone, Theorem 5 promises that {promise}.")


def parts_html(explanation: Explanation) -> str:
    rows = [
        [
            _side(part.premise),
            markup.badge(part.sign, markup.GREEN if part.holds else markup.RED),
            _side(part.hypothesis),
            _ALLOWED[part.polarity],
            grade(part.strength),
        ]
        for part in explanation.clash or explanation.parts
    ]
    header = ["premise", "", "hypothesis", "here a word", "strength"]
    return markup.table(header, rows) if rows else ""


def _side(block: str) -> str:
    words, marks = words_and_marks(block)
    if not words:
        return markup.aside(marks or "nothing")
    return f"{text(words)} {markup.aside(f'({marks})')}" if marks else text(words)


def explanation_html(explanation: Explanation) -> str:
    return card(
        proof_html(explanation.proof), parts_html(explanation), *map(note, explanation.notes)
    )
