"""A text of several sentences, each of which was parsed alone."""

from __future__ import annotations

import heapq
from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import accumulate, islice
from typing import TYPE_CHECKING

from cpmsem.diagrams import Network, Term, network_of
from cpmsem.diagrams.network import Node
from cpmsem.diagrams.phrases import link_of
from cpmsem.discourse import Choices, Site, Utterance, check_length
from cpmsem.grammar import Entry, Parse, Type, Word
from cpmsem.lazy import lazy
from cpmsem.model import alternatives
from cpmsem.model.sentence import Sentence
from cpmsem.tensor import Program

if TYPE_CHECKING:
    from cpmsem.model.model import Model


class Text(Sentence):
    """One reading of several sentences. Its words are theirs, with a full stop between each two.

    The stop is a word that conjoins, so a text has a parse and pictures as a sentence does.
    """

    _FIELDS = (*(name for name in Sentence._FIELDS if name != "parse"), "_parts")

    def __init__(self, pieces: Sequence[Sentence], text: str = "") -> None:
        parts = tuple(part for piece in pieces for part in piece.parts)
        check_length(len(parts))
        self.model, self._parts = parts[0].model, parts
        self.text = " ".join(text.split()) or " ".join(map(_stopped, pieces))
        self.words = _joined_words(parts)
        self.choices = _joined_choices(pieces)
        self.pins, self._network, self._chart = (), None, None

    def adopted_by(self, model: Model) -> Sentence:
        parts = tuple(part.adopted_by(model) for part in self.parts)
        return super().adopted_by(model).revised(_parts=parts)

    @property
    def parts(self) -> tuple[Sentence, ...]:
        return self._parts

    @lazy
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(part.words) + 1 for part in self.parts[:-1])]

    def sentence_at(self, position: int) -> str:
        return self.parts[bisect_right(self._starts, position) - 1].text

    @lazy
    def type(self) -> Type:
        return self.parts[0].type

    @lazy
    def parse(self) -> Parse | None:
        """The sentences' parses side by side. The stops join them in a balanced tree."""
        parses = [part.parse for part in self.parts if part.parse]
        if len(parses) < len(self.parts):
            return None
        firsts = [0, *accumulate(len(parse.wires) + 3 for parse in parses)]
        cups = [(a + at, b + at) for p, at in zip(parses, firsts, strict=False) for a, b in p.cups]

        def join(low: int, high: int) -> int:
            if high - low == 1:
                return firsts[low] + parses[low].open[0]
            middle = (low + high) // 2
            stop = firsts[middle] - 3
            cups.extend([(join(low, middle), stop), (stop + 2, join(middle, high))])
            return stop + 1

        join(0, len(parses))
        return Parse(_joined_words(self.parts), tuple(sorted(cups)), sum(p.cost for p in parses))

    @lazy
    def network(self) -> Network:
        if self.parse:
            return network_of(self.parse.shape)
        nodes: list[Node] = []
        bases: dict[int, str] = {}
        first = last = 0
        for part, start in zip(self.parts, self._starts, strict=True):
            own, shift = part.network, first.__add__
            nodes += (
                Node(box, labels, (*map(shift, inputs),), (*map(shift, outputs),), word + start)
                for box, labels, inputs, outputs, word in own.nodes
            )
            bases.update((shift(wire), base) for wire, base in own.bases.items())
            output, first = shift(own.outputs[0]), first + own.width + 1
            if start:
                nodes.append(Node("text", (), (last, output), (first - 1,), start - 1))
                bases[first - 1] = bases[output]
            last = first - 1 if start else output
        return Network(tuple(nodes), (last,), bases)

    @lazy
    def utterances(self) -> tuple[Utterance, ...]:
        placed = zip(self.parts, self._starts, strict=True)
        return tuple(part.utterances[0]._replace(start=start) for part, start in placed)

    @lazy
    def tree(self) -> Term:
        return self.interpretation.tree

    @lazy
    def program(self) -> Program:
        with self._naming_the_word():
            return self.model.semantics.compile(self.tree, self.type)

    def with_parts(self, changed: dict[int, Sentence]) -> Text:
        """The same text, with other parses of some sentences, which are given by their numbers."""
        parts = tuple(changed.get(number, part) for number, part in enumerate(self.parts))
        words = _joined_words(parts) + (self.context.words if self.context else ())
        choices = {
            site: name for site, name in self.choices.items() if site.sentence not in changed
        }
        return self.revised(_parts=parts, words=words, choices=choices)

    def parses(self, gap: float | None = None) -> Iterator[Sentence]:
        """Every combination of the sentences' parses, cheapest first."""
        streams = [_of_its_type(part, gap) for part in self.parts]
        drawn: list[list[Sentence]] = [[] for _ in streams]

        def parse(number: int, rank: int) -> Sentence | None:
            drawn[number] += islice(streams[number], max(0, rank + 1 - len(drawn[number])))
            return drawn[number][rank] if rank < len(drawn[number]) else None

        best = self.with_parts({n: parse(n, 0) or part for n, part in enumerate(self.parts)})
        agenda: list[tuple[int, tuple[tuple[int, int], ...]]] = [(0, ())]
        while agenda:
            cost, changes = heapq.heappop(agenda)
            ranks = dict(changes)
            yield best.with_parts({number: drawn[number][rank] for number, rank in changes})
            for number in range(max(ranks, default=0), len(streams)):
                rank = ranks.get(number, 0)
                if following := parse(number, rank + 1):
                    extra = following.cost - drawn[number][rank].cost
                    heapq.heappush(agenda, (cost + extra, (*(ranks | {number: rank + 1}).items(),)))

    @lazy
    def rival_parses(self) -> Sequence[Sentence]:
        doubts = {n: part.rival_parses for n, part in enumerate(self.parts) if part.rival_parses}
        return [self.with_parts(changed) for changed in alternatives.covering(doubts)]

    def __repr__(self) -> str:
        return f"<Sentence {self.text}>"


def as_fragment(phrase: Sentence) -> Sentence | None:
    """A phrase such as "on Friday" as a sentence, which adds it to the one before."""
    parse = phrase.parse
    if parse is None or len(parse.open) != 1 or not link_of(phrase.utterances[0].tree):
        return None
    wiring = "product[adverbial](ellipsis[clause](unit), how)"
    words = (*parse.words, _joiner("", f"how:{phrase.type}.r @ s", wiring))
    whole = Parse(words, (*parse.cups, (parse.open[0], len(parse.wires))), parse.cost)
    return Sentence(phrase.model, words, whole, text=phrase.text, pins=phrase.pins)


def _of_its_type(part: Sentence, gap: float | None) -> Iterator[Sentence]:
    return (other for other in part.parses(gap) if other.type == part.type)


def _stopped(piece: Sentence) -> str:
    return piece.text if piece.text.rstrip("\"”')").endswith((*".!?。！？",)) else f"{piece.text}."


def _joined_words(parts: Sequence[Sentence]) -> tuple[Word, ...]:
    base = parts[0].type
    stop = _joiner(".", f"left:{base}.r @ {base} @ right:{base}.l", "text(left, right)")
    return tuple(word for part in parts for word in (stop, *part.words))[1:]


@cache
def _joiner(text: str, type: str, wiring: str) -> Word:
    return Word(text, Entry.of("between sentences", type, wiring), text)


def _joined_choices(pieces: Sequence[Sentence]) -> Choices:
    """A piece that the user picked keeps what it chose. Its free pronouns may still look back."""
    choices: dict[Site, Hashable] = {}
    for piece, first in zip(
        pieces, accumulate((len(p.parts) for p in pieces), initial=0), strict=False
    ):
        made = piece.interpretation.decisions if piece.is_chosen else ()
        own = {decision.site: decision.option.name for decision in made}
        choices |= {site._replace(sentence=site.sentence + first): n for site, n in own.items()}
    return choices
