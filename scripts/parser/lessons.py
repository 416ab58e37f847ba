"""What the parser learns from: texts, each with a way to tell good readings from bad."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from cpmsem.diagrams.dependencies import dependencies
from cpmsem.errors import CpmsemError
from cpmsem.grammar import Chart, Entry, Grammar, Parse, Word
from cpmsem.grammar.tagger import Tagger
from scripts.parser.captions import captions
from scripts.parser.treebank import Token, Tree, is_misread, read_trees
from tests.labelled import Labelled, labelled_sentences, read_labels

PAIRS = Path(__file__).parents[2] / "tests" / "english"
LONGEST = 26
CAPTIONS = 900
_UPOS = {
    "n": ("NOUN", "PROPN", "PRON", "NUM"),
    "name": ("PROPN", "NOUN", "ADJ", "X"),
    "v": ("VERB", "AUX"),
    "a": ("ADJ", "PROPN"),
    "r": ("ADV", "ADP", "INTJ", "PART"),
    "number": ("NUM", "NOUN", "ADJ"),
}
_ROLES = {"subject": ("nsubj", "csubj", "obj"), "object": ("obj", "obl", "ccomp", "iobj")}
_LEAST_ATTACHED = 0.7
_SEARCHED, _SHORT, _DISPUTE = 20, 4, 6


@dataclass
class Lesson:
    """``loss`` is least for good readings, which should win by ``margin``.

    ``allows`` says whether a good reading may have a word that starts at a token, and ``accepts``
    whether the best that the grammar offers is good enough to learn from.
    """

    text: str
    loss: Callable[[Parse], float]
    weight: float = 1
    margin: float = 0
    allows: Callable[[int, Word], bool] | None = None
    accepts: Callable[[Parse], bool] | None = None


def lessons(tagged: Grammar, treebank: Path) -> Iterator[Lesson]:
    """``tagged`` is the grammar with its tagger, and without preferences."""
    grammar = replace(tagged, tagger=Tagger())
    for tree in read_trees(treebank):
        if not tree.is_aside and 2 <= len(tree.tokens) <= LONGEST:
            with suppress(CpmsemError):
                yield Annotated(tree, grammar).lesson()
    labelled = labelled_sentences()
    yield from map(_from_labels, labelled)
    taught = {each.text for each in labelled}
    for entries, texts in grammar.examples:
        yield from (_from_example(grammar, text, frozenset(entries)) for text in texts)
        taught.update(texts)
    for caption in map(read_labels, dict.fromkeys(captions(CAPTIONS))):
        with suppress(CpmsemError):
            readings = islice(grammar.chart(caption.text).readings(), _SEARCHED)
            right = (parse for parse in readings if not caption.faults(parse))
            yield from (_keeping(caption.text, parse, 0.6) for parse in islice(right, 1))
    for text in dict.fromkeys(_judged_texts()):
        with suppress(CpmsemError):
            best = next(grammar.chart(text).readings())
            if text not in taught and _is_undisputed(best, tagged.chart(text)):
                yield _keeping(text, best, 0.8)


def _is_undisputed(parse: Parse, tagged: Chart) -> bool:
    """Whether the tagger has nothing against a reading. Of a short text it knows little."""
    return parse.starts[-1] <= _SHORT or any(parse.shape == p.shape for p in tagged.near(_DISPUTE))


class Annotated:
    """A sentence of the treebank, whose tokens are lined up with the grammar's by their letters."""

    def __init__(self, tree: Tree, grammar: Grammar) -> None:
        self.tree = tree
        self.covered: list[list[int]] = []
        letters = [i for i, token in enumerate(tree.tokens) for _ in _letters(token.text)]
        spelt, at = "".join(_letters(token.text) for token in tree.tokens), 0
        for token in map(_letters, grammar.tokens(tree.text)):
            # A contraction may be spelt out in other letters.
            found = spelt.find(token, at, at + len(token) + 4)
            self.covered.append(
                sorted({*letters[found : found + len(token)]} if found >= 0 else ())
            )
            at = found + len(token) if found >= 0 else at

    def lesson(self) -> Lesson:
        weight = 1.8 if self.tree.is_statement else 1
        return Lesson(self.tree.text, self.loss, weight, 0, self.allows, self.accepts)

    def _positions(self, start: int, word: Word) -> list[int]:
        return [i for own in self.covered[start : start + len(word.text.split())] for i in own]

    def _tokens(self, start: int, word: Word) -> list[Token]:
        return [self.tree.tokens[i] for i in self._positions(start, word)]

    def allows(self, start: int, word: Word) -> bool:
        tokens = self._tokens(start, word)
        return not tokens or not all(is_misread(token, word.pos) for token in tokens)

    def _tag_loss(self, start: int, word: Word) -> float:
        tokens = self._tokens(start, word)
        if not self.allows(start, word):
            return 3
        if not word.form and " " in word.text:
            return -0.5
        if word.pos == "r" and any(token.relation in ("case", "mark") for token in tokens):
            return 2
        if word.form and [token.relation for token in tokens] == ["compound:prt"]:
            return 1
        if not word.form:
            return all(t.upos == "NOUN" for t in tokens) and len(tokens) == 1 and not word.pos
        if tokens and not any(token.upos in _UPOS[word.pos] for token in tokens):
            return 1
        return word.pos == "v" and any(
            (token.xpos, word.form) in (("VBD", "participle"), ("VBN", "past")) for token in tokens
        )

    def _attachments(self, parse: Parse) -> tuple[float, int]:
        """How many of a reading's dependencies the treebank has, and how many there are."""
        tokens = self.tree.tokens
        own = [*map(self._positions, parse.starts, parse.words)]
        inside = [tokens[i].head in word for word in own for i in word if _is_content(tokens[i])]
        right, found = float(sum(inside)), dependencies(parse)
        for head, dependent, role, _ in found:
            links = [tokens[i] for i in own[dependent] if tokens[i].head in own[head]]
            if links:
                right += 1 if links[0].relation.startswith(_ROLES.get(role, "")) else 0.4
            elif any(tokens[i].head in own[dependent] for i in own[head]):
                right += 0.6
        return right, len(found) + sum(inside)

    def loss(self, parse: Parse) -> float:
        right, total = self._attachments(parse)
        root = next(i for i, token in enumerate(self.tree.tokens) if token.head < 0)
        has_subject = any(t.head == root and "subj" in t.relation for t in self.tree.tokens)
        is_phrase = has_subject and parse.type[0].base != "s"
        tags = sum(map(self._tag_loss, parse.starts, parse.words))
        return round(tags + 2 * is_phrase + 0.3 * total - 1.3 * right, 3)

    def accepts(self, parse: Parse) -> bool:
        right, total = self._attachments(parse)
        allowed = all(map(self.allows, parse.starts, parse.words))
        return allowed and right >= _LEAST_ATTACHED * total


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _is_content(token: Token) -> bool:
    return token.upos in ("NOUN", "PROPN", "ADJ", "VERB") or token.relation == "compound:prt"


def _from_labels(labelled: Labelled) -> Lesson:
    wanted = dict(labelled.parts_of_speech)
    return Lesson(
        labelled.text,
        lambda parse: len(labelled.faults(parse)),
        weight=3,
        margin=6,
        allows=lambda _, word: wanted.get(word.text, word.pos) == word.pos,
        accepts=lambda parse: not labelled.faults(parse),
    )


def _from_example(grammar: Grammar, text: str, entries: frozenset[Entry]) -> Lesson:
    def uses_class(parse: Parse) -> bool:
        return any(word.entry in entries for word in parse.words)

    try:
        uses = grammar.supertags(grammar.tokens(text)).spans
    except CpmsemError:
        uses = []
    members = [s.start for s in uses if any(word.entry in entries for word in s.uses.words)]
    return Lesson(
        text,
        lambda parse: not uses_class(parse),
        weight=3,
        margin=6,
        allows=lambda start, word: word.entry in entries or [start] != members,
        accepts=uses_class,
    )


def _keeping(text: str, best: Parse, weight: float) -> Lesson:
    """The classes' own costs read plain sentences well, and those readings should stay."""
    kept = {(start, word.entry) for start, word in zip(best.starts, best.words, strict=False)}
    return Lesson(
        text,
        lambda parse: parse.shape[0] != best.shape[0],
        weight,
        margin=4,
        allows=lambda start, word: (start, word.entry) in kept,
        accepts=lambda parse: parse.shape[0] == best.shape[0],
    )


def _judged_texts() -> Iterator[str]:
    for file in sorted(PAIRS.glob("*.txt")):
        for line in file.read_text("utf-8").splitlines():
            yield from () if line.startswith("#") else re.split(r" (?:=>|><|\?\?) ", line)[:2]
    for file in sorted(PAIRS.glob("*.tsv")):
        for line in file.read_text("utf-8").splitlines()[1:]:
            yield from line.split("\t")[:2]
