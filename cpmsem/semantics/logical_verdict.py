"""The verdict of the logical semantics: a proof if there is one, and else how near it came."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import Any

from cpmsem.errors import CpmsemError
from cpmsem.grammar import Parse
from cpmsem.lazy import lazy
from cpmsem.logic.building.pairs import reconciled
from cpmsem.logic.facts import Placed, written
from cpmsem.logic.grading.nearest import nearest_denial, nearest_placement
from cpmsem.logic.graph import Graph
from cpmsem.logic.prover.question import Outcome, Question
from cpmsem.logic.prover.steps import Reason
from cpmsem.operators import Operator
from cpmsem.semantics.blocks import Blocks
from cpmsem.semantics.explanation import Explanation, Part
from cpmsem.semantics.interface import Label, Reading, Verdict
from cpmsem.semantics.meanings import Meanings
from cpmsem.semantics.narration import ProofStep, narrated
from cpmsem.semantics.placed_sums import NO_PROOF, PlacedSums

_MISSES_SHOWN = 5
_PARTNER_GAP, _MOST_PARTNERS = 15, 6
_MOST_UNSHARED = 3


class LogicalVerdict(Verdict):
    """The blocks that a proof lines up, or else the nearest placement, as two direct sums.

    ``instead_of`` is the verdict on readings that were about as likely as these, and that gave
    another label. This one is then neutral.
    """

    def __init__(
        self,
        premise: Reading,
        hypothesis: Reading,
        words: Meanings,
        assume: frozenset[str],
        instead_of: LogicalVerdict | None = None,
    ) -> None:
        super().__init__(premise, hypothesis)
        self._words, self._assume, self._instead_of = words, assume, instead_of

    @lazy
    def _graphs(self) -> tuple[Graph, Graph]:
        return reconciled(self.premise.graph, self.hypothesis.graph)

    @lazy
    def _blocks(self) -> Blocks:
        return self._words.blocks(*self._graphs)

    @lazy
    def _question(self) -> Question:
        return Question(*self._graphs, self._blocks, self._assume)

    @property
    def holds(self) -> bool:
        return not self._instead_of and self._question.entailment.proof is not None

    @property
    def contradicts(self) -> bool:
        return not (self._instead_of or self.holds) and bool(self._question.contradiction.proof)

    @property
    def label(self) -> Label:
        return "entailment" if self.holds else "contradiction" if self.contradicts else "neutral"

    @property
    def _outcome(self) -> Outcome | None:
        if self.holds:
            return self._question.entailment
        return self._question.contradiction if self.contradicts else None

    def _sums_of(self, pairs: Iterable[Placed]) -> PlacedSums:
        return PlacedSums(pairs, self._blocks, max(self._words.dims.values()))

    def _unproved(self, pairs: list[Placed]) -> PlacedSums:
        sums = self._sums_of(pairs)
        return self._sums_of([*pairs, NO_PROOF]) if sums.are_in_order else sums

    @lazy
    def _sums(self) -> PlacedSums:
        if self.holds:
            return self._sums_of(self._question.entailment.pairs)
        return self._unproved(nearest_placement(*self._graphs, self._blocks))

    @property
    def operators(self) -> tuple[Operator, Operator]:
        return self._sums.operators

    @property
    def strength(self) -> float:
        return 1.0 if self.holds else self._sums.strength

    @lazy
    def _conflict(self) -> float:
        return self._unproved(nearest_denial(*self._graphs, self._blocks)).strength

    @property
    def conflict(self) -> float:
        return 1.0 if self.contradicts else self._conflict

    @property
    def gave_up(self) -> bool:
        question = self._question
        return not self._outcome and (question.entailment.gave_up or question.contradiction.gave_up)

    @property
    def inconsistent(self) -> bool:
        return self._question.inconsistency.proof is not None

    @property
    def proof(self) -> tuple[ProofStep, ...] | None:
        return self._outcome and self._narrated(self._outcome)

    def _narrated(self, outcome: Outcome) -> tuple[ProofStep, ...]:
        is_split = len(self.premise.parts) == len(self.premise.graph.sentences)
        premises = [part.text for part in (self.premise.parts if is_split else [self.premise])]
        return narrated(outcome, premises, self.hypothesis.text)

    @lazy
    def _countermodel(self) -> Any:
        from cpmsem.logic.prover.countermodel import countermodel

        return countermodel(self._question, self.premise.graph, self.hypothesis.graph)

    @property
    def countermodel(self) -> Any:
        return None if self.holds else self._countermodel

    def reversed(self) -> Verdict:
        return self._between(self.hypothesis, self.premise)

    def _between(
        self, premise: Reading, hypothesis: Reading, instead_of: LogicalVerdict | None = None
    ) -> LogicalVerdict:
        return LogicalVerdict(premise, hypothesis, self._words, self._assume, instead_of)

    def settled(self) -> Verdict:
        """A label stands if each likely reading of a text gives it with some of the other's.

        So an ambiguous sentence still entails itself.
        """
        if (label := self.label) == "neutral":
            return self._in_parallel() or self
        dissent = self._dissent(label, with_best=False)
        return self._between(*dissent, instead_of=self) if dissent else self

    def _in_parallel(self) -> Verdict | None:
        """A contradiction, if the parser read shared words in two ways and either way gives it.

        An entailment is never found so: ``holds`` and its shortcuts rest on the best readings.
        """
        if not _are_read_apart(self.premise, self.hypothesis):
            return None
        for hypothesis in islice(_partners(self.hypothesis, self.premise), 1, None):
            if self._label_of(self.premise, hypothesis) != "contradiction":
                continue
            if not self._dissent("contradiction", with_best=True):
                return self._between(self.premise, hypothesis)
        return None

    def _dissent(self, label: Label, with_best: bool) -> tuple[Reading, Reading] | None:
        """A pair with a likely reading that gives the label with none of the other text's."""
        for rival in _rivals(self.premise):
            if not self._any_gives(
                label, ((rival, h) for h in _partners(self.hypothesis, self.premise))
            ):
                return rival, self.hypothesis
        for rival in [self.hypothesis] * with_best + _rivals(self.hypothesis):
            if not self._any_gives(
                label, ((p, rival) for p in _partners(self.premise, self.hypothesis))
            ):
                return self.premise, rival
        return None

    def _any_gives(self, label: Label, pairs: Iterable[tuple[Reading, Reading]]) -> bool:
        return any(self._label_of(*pair) == label for pair in pairs)

    def _label_of(self, premise: Reading, hypothesis: Reading) -> Label | None:
        """None if one of the readings has no meaning."""
        try:
            return self._between(premise, hypothesis).label
        except CpmsemError:
            return None

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(self._notes())

    def _notes(self) -> Iterator[str]:
        if self.inconsistent:
            numbers = sorted(number + 1 for number in self._question.contradictory)
            if len(self.premise.parts) > 1 and len(numbers) > 1:
                which = f"Premises {', '.join(map(str, numbers[:-1]))} and {numbers[-1]}"
                yield f"The premises contradict each other. {which} prove nothing here."
            else:
                yield "The premises contradict each other, so what is contradictory proves nothing."
        if self.gave_up:
            yield "The search for a proof reached its limit, so there may be one that it missed."
        if (outcome := self._outcome) is None:
            yield from self._other_reading()
        elif granted := outcome.rests_on(Reason.GRANTED):
            blocks = (
                block for step in granted if step.region for block in step.region.blocks.values()
            )
            names = ", ".join(dict.fromkeys(written(tuple(block)) for block in blocks))
            yield f"The hypothesis is granted what it only names: {names}."

    def _other_reading(self) -> Iterator[str]:
        """Which likely reading would give another label than neutral."""
        other = self._instead_of
        if other is None:
            likely = ([each, *_rivals(each)] for each in (self.premise, self.hypothesis))
            for premise, hypothesis in islice(product(*likely), 1, None):
                if self._label_of(premise, hypothesis) not in ("neutral", None):
                    other = self._between(premise, hypothesis)
                    break
        if other is None:
            return
        sides = [
            ("premise", self.premise, other.premise),
            ("hypothesis", self.hypothesis, other.hypothesis),
        ]
        how = " and ".join(
            f'the {side} were read as "{theirs.gloss or theirs.text}"'
            for side, ours, theirs in sides
            if ours is not theirs
        )
        yield (
            f"Readings that are about as likely disagree. The label would be {other.label} if "
            f"{how}. To choose, pass one of the sentence's readings."
        )

    def explain(self) -> Explanation:
        k_max, remarks = self.comparison.k_max, list(self.notes)
        clash: tuple[Part, ...] = ()
        if self.contradicts:
            pairs = [pair for pair in self._question.contradiction.pairs if pair.wide]
            clash = tuple(self._sums_of(pairs).parts())
            facts = ", ".join(dict.fromkeys(f"{p.premise} {p.sign} {p.hypothesis}" for p in clash))
            remarks.append(f"One text denies what the other gives: {facts}.")
        elif self.holds:
            remarks.append("Every pair of blocks is in order, so k_max is 1.")
        else:
            remarks += [*dict.fromkeys(self._sums.misses())][:_MISSES_SHOWN]
            remarks.append(f"The pair of blocks that fits worst sets k_max, which is {k_max:.3g}.")
        parts, witness = tuple(self._sums.parts()), self._sums.witness()
        return Explanation(parts, k_max, None, witness, (*remarks,), self.proof or (), clash)

    @property
    def senses(self) -> dict[str, str]:
        found: dict[str, dict[str, None]] = {}
        for concept in self._graphs[0].concepts + self._graphs[1].concepts:
            if sense := self._blocks.sense(concept):
                found.setdefault(concept.lemma, {})[sense] = None
        return {lemma: " and ".join(names) for lemma, names in found.items()}


def _rivals(reading: Reading) -> list[Reading]:
    """The readings that are about as likely. One that takes "hot dog" apart is no rival."""
    alike = (rival for rival in reading.rivals if _spoken(rival) == _spoken(reading))
    return [rival for rival in alike if not _reaches_over_a_conjunct(rival, reading)]


def _reaches_over_a_conjunct(rival: Reading, best: Reading) -> bool:
    """Whether the same words only attach further off, in a text with "and" or "or".

    That costs the parser next to nothing, but it is no coin toss: hardly anyone hears "does not
    drink or gamble" as "does not drink, or gambles".
    """
    if rival.words != best.words or rival.parse == best.parse:
        return False
    return any(term.box in ("and", "or") for term in best.program.term.walk())


def _partners(reading: Reading, facing: Reading) -> Iterator[Reading]:
    """The readings that may answer the other text's rival, which is likelier in one text alone."""
    yield reading
    yield from reading.rivals
    if not reading.is_chosen:
        others = islice(reading.parses(_PARTNER_GAP), 1, _MOST_PARTNERS)
        # "orange juice" may be one word or two, if one of the texts has it so.
        heard = {*_spoken(reading), *_spoken(facing)}
        yield from (other for other in others if heard.issuperset(_spoken(other)))


def _spoken(reading: Reading) -> list[str]:
    return [word.text for word in reading.words if word.text]


def _are_read_apart(one: Reading, other: Reading) -> bool:
    """Whether two texts have nearly the same tokens, and the parser took those differently."""
    ours, theirs = _tokens(one), _tokens(other)
    shared = ours.keys() & theirs.keys()
    if max(len(ours), len(theirs)) - len(shared) > _MOST_UNSHARED:
        return False
    if any(ours[token] != theirs[token] for token in shared):
        return True
    if one.parse is None or other.parse is None or len(one.words) != len(other.words):
        return False
    is_substitution = (
        sum(a.text != b.text for a, b in zip(one.words, other.words, strict=True)) == 1
    )
    return is_substitution and _joined(one.parse) != _joined(other.parse)


def _tokens(reading: Reading) -> dict[str, tuple[str, str]]:
    """For each token, the lemma and part of speech of the word that it is part of."""
    words = reading.words
    return {token: (word.lemma, word.pos) for word in words for token in word.text.lower().split()}


def _joined(parse: Parse) -> set[tuple[int, int]]:
    """The pairs of words that a cup joins."""
    return {(parse.word_of(left), parse.word_of(right)) for left, right in parse.cups}
