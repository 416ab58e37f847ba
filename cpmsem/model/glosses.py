"""Glosses: a few words on what sets one reading of a text apart from the others."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from cpmsem.diagrams.dependencies import Dependency, dependencies
from cpmsem.diagrams.phrases import JUNCTIONS
from cpmsem.grammar import Grammar, Parse, Word
from cpmsem.model.readings import meaning

if TYPE_CHECKING:
    from cpmsem.model.sentence import Sentence

# A grammar's traits of this part of speech name the question that a marker answers, as "where".
_MARKER = "marker"
_MOST_POINTS = 2
_LONGEST_PHRASE = 6
_PARTS_OF_SPEECH = {"n": "a noun", "v": "a verb", "a": "an adjective", "r": "an adverb"}
_RELATIONS = {
    "subject": "subject of",
    "agent": "agent of",
    "object": "object of",
    "patient": "object of",
    "to": "recipient of",
    "for": "beneficiary of",
    "owner": "owner of",
    "opaque": "completes",
    "adverbial": "goes with",
    "depictive": "said of the subject of",
    "particle": "particle of",
    **dict.fromkeys(JUNCTIONS, "joined to"),
}

# Each thing that a parse says of its words: what tells it from others, and its wording.
Points = dict[Hashable, str]


def gloss_of(reading: Sentence) -> str:
    """How the reading differs from the best one or, if it is that, from the next ones.

    A reading with no other has none.
    """
    rival = next((each for each in reading.readings[:2] if not _is_same(each, reading)), None)
    if rival is None:
        return ""
    if reading.parse is None or rival.parse is None:
        return "; ".join(_choices(reading))
    # A later reading is glossed against the best, by as many points as tell it from its betters.
    better = [*takewhile(lambda each: not _is_same(each, reading), reading.readings)]
    others = better or [rival]
    grammar = reading.model.grammar
    points: list[str] = []
    for other in others:
        assert other.parse
        apart = _apart(reading.parse, other.parse, grammar)
        if {*points}.isdisjoint(apart):
            points += apart[: 1 if points else _MOST_POINTS]
    shared = set.intersection(*({*_choices(each)} for each in others))
    return "; ".join([*points, *(note for note in _choices(reading) if note not in shared)])


def _choices(reading: Sentence) -> list[str]:
    return [decision.gloss for decision in reading.interpretation.decisions]


def _is_same(first: Sentence, second: Sentence) -> bool:
    if first.parse == second.parse and first.choices == second.choices:
        return True
    return meaning(first) == meaning(second)


def _apart(ours: Parse, theirs: Parse, grammar: Grammar) -> list[str]:
    """What is said of our parse and not of theirs, the most telling first."""
    views: Sequence[Callable[[Parse, Grammar], Points]] = (_words, _attachments, _classes, _cups)
    found: list[str] = []
    for view in views:
        other = view(theirs, grammar)
        found += (said for key, said in view(ours, grammar).items() if key not in other)
        if found and view is not _words:
            break
    return [*dict.fromkeys(found)]


def _words(parse: Parse, grammar: Grammar) -> Points:
    points: Points = {}
    for start, word in zip(parse.starts, parse.words, strict=False):
        if word.form:
            what = _PARTS_OF_SPEECH.get(word.pos, f"a {word.pos}")
            is_changed = word.lemma != word.text.lower() and word.pos in "nv"
            lemma = f' ("{word.lemma}")' if is_changed else ""
            points[start, word.lemma, word.pos] = f"{word.text}: {what}{lemma}"
    whole = grammar.atoms.get(parse.target, parse.type.pretty)
    return {parse.type.plain: f"the whole is {whole}", **points}


def _attachments(parse: Parse, grammar: Grammar) -> Points:
    starts = parse.starts
    return {
        (starts[each.head], starts[each.dependent], each.role): _attachment(each, parse, grammar)
        for each in sorted(dependencies(parse), key=lambda each: each.span)
    }


def _attachment(dependency: Dependency, parse: Parse, grammar: Grammar) -> str:
    head, (first, last) = parse.words[dependency.head], dependency.span
    phrase = [word for word in parse.words[first : last + 1] if word.text]
    shown = [word.text for word in phrase]
    if len(shown) > _LONGEST_PHRASE:
        shown = [*shown[: _LONGEST_PHRASE - 2], "…", shown[-1]]
    question = _question(phrase, parse.words[dependency.dependent], grammar)
    if question and dependency.role in ("modifier", "adverbial") and head.pos in ("n", "v"):
        about = f"the {head.lemma} is" if head.pos == "n" else f'"{head.text}" happens'
        return f"{' '.join(shown)}: {question} {about}"
    return f'{" ".join(shown)}: {_RELATIONS.get(dependency.role, "describes")} "{head.label}"'


def _question(phrase: Sequence[Word], noun: Word, grammar: Grammar) -> str:
    """What a phrase answers. Where its marker allows several things, its noun's trait chooses."""
    allowed = grammar.traits_of(phrase[0].lemma, _MARKER) if phrase else frozenset()
    chosen = allowed & grammar.traits_of(noun.lemma, noun.pos)
    in_order = (trait.name for trait in grammar.traits if trait.pos == _MARKER)
    return next((name for name in in_order if name in (chosen or allowed)), "")


def _classes(parse: Parse, _: Grammar) -> Points:
    points: Points = {}
    for position, (start, word) in enumerate(zip(parse.starts, parse.words, strict=False)):
        said = word.text or next((w.text for w in parse.words[position:] if w.text), word.label)
        name = word.sense or (word.entry.name if word.entry.name != "word" else "")
        what = f"{name} ({word.type.pretty})".lstrip()
        points[start, word.entry, word.sense] = f"{said}: {what}"
    return points


def _cups(parse: Parse, _: Grammar) -> Points:
    def label(wire: int) -> str:
        return parse.words[parse.word_of(wire)].label

    return {cup: f'{label(cup[1])}: reaches back to "{label(cup[0])}"' for cup in parse.cups}
