"""A text's best reading as each kind of phrase, and the readings that a comparison uses."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from cpmsem.discourse import check_length, split_sentences, without_pins
from cpmsem.errors import CompileError, ParseError, UsageError
from cpmsem.grammar import Chart, Type, Word
from cpmsem.grammar.chart import COST_UNIT
from cpmsem.lazy import lazy
from cpmsem.model.alternatives import compiles
from cpmsem.model.sentence import Sentence
from cpmsem.model.text import Text, as_fragment

if TYPE_CHECKING:
    from cpmsem.model.model import Model

_MOST_TRIED = 30
# Among sentences, a phrase is a fragment of one even if that costs so much more.
_FRAGMENT_GAP = 10


class Candidates:
    """``first`` is the best reading of all, and ``costs`` has every target that the text reaches.

    A sentence that was given as it is, with no chart, has no other.
    """

    def __init__(self, first: Sentence, chart: Callable[[], Chart] | None = None) -> None:
        self.first = first
        self._chart = chart
        self._by_target: dict[str, Sentence] = {}

    @classmethod
    def parsed(
        cls, model: Model, text: str, parser: Callable[[str], Sentence] | None = None
    ) -> Candidates:
        """Read a text, sentence by sentence. ``parser`` stands in for the grammar's own."""
        sentences = split_sentences(text, model.grammar)
        if len(sentences) > 1:
            return cls.joined(model, sentences, text)
        plain, pins = without_pins(text, model.grammar)
        if parser:
            sentence = parser(plain)
            return cls(sentence.revised(text=text, pins=pins) if pins else sentence)
        make_chart = partial(model.grammar.chart, plain)
        parse = next(make_chart().readings())
        best = Sentence(model, parse.words, parse, chart=make_chart, text=text, pins=pins)
        return cls(_with_meaning(best), make_chart)

    @classmethod
    def joined(cls, model: Model, sources: Sequence[Any], text: str = "") -> Candidates:
        """The text that several premises make, or the sentences of one ``text``."""
        check_length(len(sources))
        pieces = [model.candidates(source) for source in sources]
        if len(pieces) == 1:
            return pieces[0]
        types = {piece.first.type for piece in pieces}
        if len(types) == 1 and len(types.pop()) == 1:
            return cls(Text([piece.first for piece in pieces], text))
        return cls(Text([piece.as_sentence(n) for n, piece in enumerate(pieces, 1)], text))

    @property
    def best(self) -> Sentence:
        """The best reading of the text on its own."""
        return _with_pins_met(self.first)

    @lazy
    def costs(self) -> Mapping[str, int]:
        if self._chart:
            return self._chart().costs
        kind = str(self.first.type)
        return {kind: 0} if kind in self.first.model.grammar.targets else {}

    @lazy
    def target(self) -> str:
        parse = self.first.parse if self._chart else None
        return parse.target if parse else next(iter(self.costs), "")

    def read_as(self, target: str) -> Sentence:
        if target == self.target:
            return self.first
        if target not in self._by_target:
            self._by_target.setdefault(target, self.first.read_as(target))
        return self._by_target[target]

    def as_sentence(self, number: int) -> Sentence:
        """The best reading as a whole sentence, which is what a part of a text must be."""
        if str(self.first.type) == "s":
            return self.first
        fragments = map(as_fragment, self.first.parses(_FRAGMENT_GAP) if number > 1 else ())
        if fragment := next(filter(None, fragments), None):
            return fragment
        targets = [target for target in self.costs if str(Type(target).plain) == "s"]
        if not targets:
            raise ParseError(
                f'part {number} of the text, "{self.first.text}", is a phrase of type '
                f"{self.first.type}, and not a sentence."
            )
        return self.read_as(min(targets, key=self.costs.__getitem__))


def are_premises(source: Any) -> bool:
    """Whether ``source`` is a list of sentences, and not one sentence's (word, type) pairs."""
    return isinstance(source, list | tuple) and any(isinstance(s, str | Sentence) for s in source)


def matched(first: Candidates, second: Candidates) -> tuple[Sentence, Sentence]:
    """A premise and a hypothesis of one kind, in which the hypothesis may refer to the premise."""
    premise, hypothesis = _of_one_kind(first, second)
    if hypothesis.context is None and not hypothesis.is_plain and _looks_back(hypothesis, premise):
        hypothesis = hypothesis.after(premise)
        readings = (hypothesis, *hypothesis.rivals)
        if lent := frozenset().union(*(each.interpretation.borrowed for each in readings)):
            premise = premise.revised(lent=lent)
    return _with_pins_met(premise), _with_pins_met(hypothesis)


def _with_meaning(best: Sentence) -> Sentence:
    """The best reading that the composition has a meaning for, with each word in the same use.

    So "feed poodles" is a verb phrase where it cannot be a command, but "most" is never a noun.
    """
    try:
        _ = best.program
    except CompileError:
        others = islice(best.parses(), 1, _MOST_TRIED)
        found = next((s for s in others if _uses(s) == _uses(best) and compiles(s)), None)
        if found is None:
            raise
        return found
    return best


def _uses(sentence: Sentence) -> list[Word]:
    return [word for word in sentence.words if word.text]


def _of_one_kind(first: Candidates, second: Candidates) -> tuple[Sentence, Sentence]:
    """Two best readings or, if their kinds differ, two of one kind that both have a meaning in."""
    if first.first.type != second.first.type:
        shared = {first.target, second.target} & first.costs.keys() & second.costs.keys()
        # The pair pays for being phrases once, so beside "farm", "goat farm" is no sentence.
        price = {t: cost * COST_UNIT for t, cost in first.first.model.grammar.targets.items()}
        for kind in sorted(shared, key=lambda t: (first.costs[t] + second.costs[t] - price[t], t)):
            premise, hypothesis = first.read_as(kind), second.read_as(kind)
            if compiles(premise) and compiles(hypothesis):
                return premise, hypothesis
    return first.first, second.first


def _looks_back(hypothesis: Sentence, premise: Sentence) -> bool:
    """Whether the hypothesis leaves something unresolved that the premise does not leave too."""
    found = hypothesis.interpretation
    if not (found.free or found.unmet):
        return False
    return bool(found.unmet or premise.is_plain or found.free - premise.interpretation.free)


def _with_pins_met(sentence: Sentence) -> Sentence:
    if any(part.pins for part in sentence.parts) and (unmet := sentence.interpretation.unmet):
        position, pin = unmet[0]
        raise UsageError(
            f'the pin [{pin}] on "{sentence.words[position].text}" in '
            f'"{sentence.sentence_at(position)}" cannot be followed. A pronoun takes a word or the '
            "number of an accessible antecedent, or [free]; a determiner takes [wide] or [narrow]; "
            "an ellipsis takes [strict], [sloppy] or a word of what it stands for."
        )
    return sentence
