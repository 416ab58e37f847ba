"""The prover: what two texts are taken to say, and what it makes of a search's outcome."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from cpmsem.lazy import lazy
from cpmsem.logic.facts import Binding, Placed, WordOrder
from cpmsem.logic.grading.nearest import nearest_placement
from cpmsem.logic.graph import Graph, Region
from cpmsem.logic.prover import reference, relevance
from cpmsem.logic.prover.branch import Branch, Rule
from cpmsem.logic.prover.knowledge import Knowledge
from cpmsem.logic.prover.labels import LabelledTableau
from cpmsem.logic.prover.matching import LONGEST_BLOCK
from cpmsem.logic.prover.steps import Met, Reason, Step
from cpmsem.logic.prover.tableau import OutOfSteps

NONEMPTY, ONE_SCENE = ASSUMPTIONS = ("nonempty", "one_scene")
# A search may take so many steps, and so many more for each referent and Not of the two texts.
BASE_STEPS, STEPS_PER_CLAIM = 60_000, 1_500


class Outcome(NamedTuple):
    """A proof, or a failure, or neither if the search ``gave_up``.

    ``proof`` is the step that closes the last branch, and ``start`` is the branch that the search
    began with. A failure leaves the ``tableau`` with an open branch.
    """

    proof: Step | None = None
    gave_up: bool = False
    start: Branch | None = None
    tableau: LabelledTableau | None = None

    def rests_on(self, *reasons: Reason) -> list[Step]:
        return [step for step in self.proof.walk() if step.reason in reasons] if self.proof else []

    @property
    def pairs(self) -> list[Placed]:
        """The blocks that the proof lines up, and then those of the premise that it leaves."""
        assert self.proof is not None and self.start is not None
        used = [met.placed for step in self.proof.walk() for met in step.met]
        taken = {pair.individual for pair in used}
        spare = (
            Placed(tuple(said), ())
            for individual, said in self.start.said.items()
            if individual not in taken
            and len(said) <= LONGEST_BLOCK
            and any(step.reason in _STATED for step in said.values())
        )
        return [*dict.fromkeys(used), *spare]


_STATED = (Reason.PREMISE, Reason.DEFINITE)


class _Start:
    """A branch on which the premises hold, with the hypothesis's names among its individuals."""

    def __init__(self, question: Question, knowledge: Knowledge) -> None:
        premise, hypothesis = question.premise, question.hypothesis
        self.tableau = tableau = LabelledTableau(knowledge, question.steps)
        self.branch = branch = Branch()
        self.ours = {referent: tableau.individual(branch) for referent in premise.whole.referents}
        self.theirs = reference.same_wordings(premise, self.ours, hypothesis)
        names = (referent for name in hypothesis.names for referent in name.wordings)
        self.theirs |= {r: tableau.individual(branch) for r in names if r not in self.theirs}
        for graph, binding in ((premise, self.ours), (hypothesis, self.theirs)):
            tableau.named.update(binding[r] for r in graph.proper if r in binding)
            pairs = reference.equated(graph)
            tableau.equated.update(frozenset(binding.get(r, -1) for r in pair) for pair in pairs)
        stated = [(definite, Step(Reason.DEFINITE)) for definite in premise.definites]
        for number, sentence in enumerate(_sentences(premise)):
            if number not in question.contradictory:
                stated.append((sentence, Step(Reason.PREMISE, number=number)))
        # Facts go in before rules, which then need not be woken by each of them.
        for region, step in sorted(stated, key=lambda each: bool(each[0].negations)):
            tableau.assume(branch, region, self.ours, step, True)
        for name in hypothesis.names:
            self.grant(name, Reason.DEFINITE)
        for number, noun in enumerate(question.nouns):
            if number not in question.empty:
                instance = Region([0], {0: [noun]})
                tableau.assume(branch, instance, {}, Step(Reason.NONEMPTY, number=number), True)
        for postulate in question.postulates:
            tableau.assume(branch, postulate, {}, Step(Reason.POSTULATE), True)

    def grant(self, definite: Region, reason: Reason) -> Binding:
        """Take it that there is something of a description that the hypothesis gives."""
        if not definite.free <= self.theirs.keys():
            return {}
        return self.tableau.assume(self.branch, definite, self.theirs, Step(reason), True)

    def search(self) -> Outcome:
        start = self.branch
        proof = self.tableau.refute(self.branch.copy())
        if proof is not None:
            return Outcome(proof, start=start)
        assert self.tableau.open is not None
        return Outcome(gave_up=self.tableau.open.is_cut_short, tableau=self.tableau)


class Question:
    """A premise and a hypothesis. Each search is made when it is first asked for.

    From a contradiction anything follows. So before a proof is believed, the premises are searched
    on their own, and whatever makes them contradictory is set aside: first what the lexicon and the
    assumptions added, and else the ``contradictory`` sentences themselves, by their numbers.
    """

    def __init__(
        self, premise: Graph, hypothesis: Graph, words: WordOrder, assume: Collection[str] = ()
    ) -> None:
        self.premise, self.hypothesis = premise, hypothesis
        self._words, self._assume = words, assume
        self.knowledge = Knowledge(words, premise, hypothesis)
        concepts = (*premise.concepts, *hypothesis.concepts) if NONEMPTY in assume else ()
        self.nouns = [*dict.fromkeys(concept for concept in concepts if concept.pos == "n")]
        claims = sum(len(g.whole.referents) + len(g.whole.negations) for g in (premise, hypothesis))
        self.steps = BASE_STEPS + STEPS_PER_CLAIM * claims
        self.contradictory: set[int] = set()
        self.empty: set[int] = set()
        # An open branch of any search shows that the premises are consistent.
        self._has_a_model = False

    @lazy
    def postulates(self) -> list[Region]:
        return relevance.useful_postulates(self.premise, self.hypothesis)

    @lazy
    def entailment(self) -> Outcome:
        """The search for a proof of the hypothesis."""
        if not relevance.may_entail(self.premise, self.hypothesis, self.nouns, self.knowledge):
            return Outcome()
        outcome = self._believed(self._entailment)
        if not outcome.proof and self.contradictory and len(_sentences(self.premise)) == 1:
            return self._restated()
        return outcome

    @lazy
    def contradiction(self) -> Outcome:
        """The search for a proof that the two cannot both be true."""
        if ONE_SCENE in self._assume or relevance.may_contradict(self.premise, self.hypothesis):
            return self._believed(self._contradiction)
        return Outcome()

    @lazy
    def inconsistency(self) -> Outcome:
        """The proof that the premises contradict each other, if they do."""
        first = Outcome()
        if self._has_a_model:
            return first
        while (outcome := _bounded(lambda: _Start(self, self.knowledge).search())).proof:
            if assumed := outcome.rests_on(Reason.NONEMPTY):
                self.empty.update(step.number for step in assumed)
            elif not self._allow_exclusions(outcome, self.knowledge):
                first = first if first.proof else outcome
                if not (sentences := outcome.rests_on(Reason.PREMISE)):
                    break
                self.contradictory.update(step.number for step in sentences)
        return first if first.proof else Outcome(gave_up=outcome.gave_up)

    def counterexample(self) -> LabelledTableau | None:
        """A tableau with an open branch on which the premises hold and the hypothesis fails."""
        if self.inconsistency.proof or self.entailment.proof:
            return None
        return _bounded(lambda: self._denying(grant=False)).tableau

    def _believed(self, search: Callable[[], Outcome]) -> Outcome:
        outcome = _bounded(search)
        self._has_a_model |= outcome.tableau is not None and not outcome.gave_up
        if outcome.proof and (not relevance.is_plain(self.premise) or outcome.rests_on(*_CLASHES)):
            was = (len(self.contradictory), len(self.empty), self.knowledge.allowed)
            if (clash := self.inconsistency).proof and not clash.rests_on(Reason.PREMISE):
                return Outcome()
            if was != (len(self.contradictory), len(self.empty), self.knowledge.allowed):
                return _bounded(search)
        return outcome

    def _entailment(self) -> Outcome:
        outcome = self._denying(grant=True)
        # "John did not eat" gives "John did not eat the cake", unless the premise denies the cake.
        if outcome.rests_on(Reason.GRANTED) and self._granting(grant=True).search().proof:
            outcome = self._denying(grant=False)
        if outcome.proof and not self._needs_the_premise(outcome):
            if self._allow_exclusions(outcome, self.knowledge):
                return self._entailment()
            if relevance.is_plain(self.hypothesis) and not outcome.rests_on(Reason.NONEMPTY):
                return Outcome()
        return outcome

    def _restated(self) -> Outcome:
        """A sentence that contradicts itself still gives what fits on it block by block."""
        pairs = nearest_placement(self.premise, self.hypothesis, self._words)
        if not all(self._words.is_below(pair.narrow, pair.wide) for pair in pairs):
            return Outcome()
        proof = Step(Reason.CLASH, (Step(Reason.DENIAL), Step(Reason.PREMISE)))
        proof.rest_on(Met(pair, ()) for pair in pairs)
        return Outcome(proof, start=Branch())

    def _granting(self, grant: bool) -> _Start:
        start = _Start(self, self.knowledge)
        known = dict(start.theirs)
        for definite in self.hypothesis.granted if grant else ():
            if known.keys().isdisjoint(definite.wordings):
                start.theirs |= start.grant(definite, Reason.GRANTED)
        # "the dog" may still turn out to be a dog that the premise speaks of.
        start.theirs = known
        return start

    def _denying(self, grant: bool) -> Outcome:
        start = self._granting(grant)
        rule = Rule(
            self.hypothesis.whole, start.theirs, Step(Reason.DENIAL), False, (*start.theirs,)
        )
        start.tableau.deny(start.branch, rule)
        return start.search()

    def _contradiction(self) -> Outcome:
        knowledge = self.knowledge.also_denied_by(self.hypothesis)
        while (outcome := self._affirming(knowledge)).proof:
            if self._needs_the_premise(outcome) or not self._allow_exclusions(outcome, knowledge):
                break
        return outcome

    def _affirming(self, knowledge: Knowledge) -> Outcome:
        """Both texts on one branch, with each definite taken up by what the other text says."""
        start, hypothesis = _Start(self, knowledge), self.hypothesis
        tableau, branch, theirs = start.tableau, start.branch, start.theirs
        first = set(start.ours.values())
        for definite in hypothesis.definites:
            if theirs.keys().isdisjoint(definite.wordings):
                found = reference.described(tableau, branch, definite, theirs, first)
                theirs.update([found] if found else [])
        theirs |= {
            r: tableau.individual(branch) for r in hypothesis.whole.referents if r not in theirs
        }
        tableau.assume(branch, hypothesis.whole, theirs, Step(Reason.HYPOTHESIS), False)
        outcome, second = start.search(), set(theirs.values())
        if outcome.proof or not self._identify(start, first, second):
            return outcome
        identified = start.search()
        # "The dog is black" leaves room for "a poodle is white", except within one scene.
        if ONE_SCENE not in self._assume and identified.rests_on(Reason.EXCLUSION):
            return outcome
        return identified

    def _identify(self, start: _Start, first: set[int], second: set[int]) -> bool:
        """Merge what the premise's definites, or one scene, identify. False if nothing."""
        tableau, branch, before = start.tableau, start.branch, len(start.branch.merged)

        def merge(pairs: Iterable[tuple[int, int]], reason: Reason) -> None:
            for one, other in [*pairs]:
                if not tableau.are_distinct(one, other):
                    step = Step(reason)
                    step.binding = {0: one, 1: other}
                    tableau.merge(branch, one, other, step)

        for definite in self.premise.definites:
            shared = not second.isdisjoint(start.ours[r] for r in definite.wordings)
            if not shared and definite not in self.premise.names:
                new = second.difference(first, branch.merged)
                if found := reference.described(tableau, branch, definite, start.ours, new):
                    merge([(start.ours[found[0]], found[1])], Reason.DEFINITE)
        for pairs in (reference.in_one_scene, reference.opposed_events):
            if ONE_SCENE in self._assume:
                live = branch.said.keys()
                merge(
                    pairs(tableau.knowledge, branch, first & live, second & live), Reason.ONE_SCENE
                )
        return len(branch.merged) > before

    def _needs_the_premise(self, outcome: Outcome) -> bool:
        definites = {*self.premise.definites}.difference(self.premise.names)
        steps = outcome.rests_on(Reason.PREMISE, Reason.DEFINITE)
        return any(step.reason is Reason.PREMISE or step.region in definites for step in steps)

    @staticmethod
    def _allow_exclusions(outcome: Outcome, knowledge: Knowledge) -> bool:
        steps = outcome.rests_on(Reason.EXCLUSION)
        knowledge.allow(concept for step in steps for concept in step.met[0].words[0])
        return bool(steps)


_CLASHES = (Reason.EXCLUSION, Reason.NAMES, Reason.POSTULATE)


def _bounded(search: Callable[[], Outcome]) -> Outcome:
    try:
        return search()
    except (OutOfSteps, RecursionError):
        return Outcome(gave_up=True)


def _sentences(graph: Graph) -> tuple[Region, ...]:
    return graph.sentences or (graph.body,)
