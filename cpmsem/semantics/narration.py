"""A derivation as the numbered steps of a proof in English."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cpmsem.languages.english.phrasing import Phrasing
from cpmsem.logic.graph import Concept
from cpmsem.logic.prover.question import Outcome
from cpmsem.logic.prover.steps import Reason, Step

# These say nothing that a reader needs to be told, so a step that uses one cites what it used.
_SILENT = (Reason.DEFINITE, Reason.IDENTITY, Reason.INCLUSION, Reason.SUPPOSITION)
_ASSUMED = {
    Reason.GRANTED: ("The hypothesis takes for granted that", "presupposition"),
    Reason.POSTULATE: ("By what the words mean,", "meaning postulate"),
    Reason.NONEMPTY: ("We assume that", "nonempty"),
}


class ProofStep(NamedTuple):
    """One line of a proof. It lies inside ``depth`` cases, and ``uses`` the lines so numbered.

    ``words`` are the facts of the lexicon that it rests on, such as "poodle ⊑ dog".
    """

    number: int
    statement: str
    rule: str
    uses: tuple[int, ...] = ()
    words: tuple[str, ...] = ()
    depth: int = 0

    @property
    def justification(self) -> str:
        cited = f" from {', '.join(map(str, self.uses))}" if self.uses else ""
        return "; ".join([self.rule + cited, *self.words])

    def __str__(self) -> str:
        return f"{self.number}. {'    ' * self.depth}{self.statement} ({self.justification})"


def narrated(outcome: Outcome, premises: Sequence[str], hypothesis: str) -> tuple[ProofStep, ...]:
    """The steps of a proof, given the texts of the premises and of the hypothesis."""
    return _Narrator(outcome, premises, hypothesis).steps()


class _Narrator:
    def __init__(self, outcome: Outcome, premises: Sequence[str], hypothesis: str) -> None:
        assert outcome.proof is not None and outcome.start is not None
        self._proof, self._premises, self._hypothesis = outcome.proof, premises, hypothesis
        self._phrasing = Phrasing(outcome.start.said)
        self._lines: list[ProofStep] = []
        self._numbers: dict[Step, int] = {}

    def steps(self) -> tuple[ProofStep, ...]:
        shown = self._shown()
        last = self._proof
        denial = next((step for step in shown if step.reason is Reason.DENIAL), None)
        # Where the hypothesis is simply met, there is no need to suppose that it is false.
        is_direct = last.reason is Reason.CLASH and last.uses[0] is denial
        is_direct = is_direct and sum(denial in _grounds(step).uses for step in shown) == 1
        for step in shown:
            if is_direct and step is last:
                self._add(step, f"So {_quoted(self._hypothesis)}", _direct_rule(step))
            elif not (is_direct and step is denial):
                self._add(step, *self._worded(step))
        if denial and not is_direct:
            self._conclude(f"So {_quoted(self._hypothesis)}", denial)
        elif supposed := next((step for step in shown if step.reason is Reason.HYPOTHESIS), None):
            self._conclude("So the hypothesis is false if the premises are true.", supposed)
        return tuple(self._lines)

    def _shown(self) -> list[Step]:
        """The steps that get a line, with those that the search started from first."""
        order = [*self._proof.walk(lambda step: _grounds(step).uses)]
        given = sorted((s for s in order if not s.uses), key=lambda s: (s.reason.value, s.number))
        return given + [step for step in order if step.uses]

    def _worded(self, step: Step) -> tuple[str, str]:
        reason, name = step.reason, self._phrasing.name
        if reason is Reason.PREMISE:
            is_numbered = len(self._premises) > 1
            text = self._premises[step.number] if is_numbered else self._premises[0]
            return _quoted(text), f"premise {step.number + 1}" if is_numbered else "premise"
        if reason is Reason.HYPOTHESIS:
            return f"Suppose that {_quoted(self._hypothesis)}", "supposition"
        if reason is Reason.DENIAL:
            return "Suppose that the hypothesis is false.", "supposition"
        if reason is Reason.ONE_SCENE:
            return f"Both texts speak of {name(step.binding[0])}.", "one scene"
        if reason is Reason.CASES:
            return "Every case is impossible.", "proof by cases"
        if reason is Reason.NAMES:
            one, other = map(name, step.binding.values())
            return f"But {one} and {other} are different individuals.", "distinct names"
        if reason is Reason.EXCLUSION:
            met = step.met[0]
            one, other = (concept.lemma for concept in met.words[0])
            return f"But {name(met.placed.individual)} cannot be both: {one}, {other}.", "exclusion"
        if reason is Reason.COUNT and step.region:
            least = step.region.opaques[0].count
            return f"So at least {least} of them are left over.", "subtraction"
        if reason is Reason.COUNT:
            return f"That makes at least {step.number}, all different.", "counting"
        if step.region is None:
            return "That settles what share of them do so.", "most and few"
        claim = self._phrasing.claim(step.region, step.binding, reason is not Reason.CLASH)
        if reason in _ASSUMED:
            return f"{_ASSUMED[reason][0]} {claim}.", _ASSUMED[reason][1]
        if reason is Reason.CLASH:
            denier = self._numbers.get(step.uses[0])
            cited = f"step {denier} denies" if denier else "the description denies"
            return f"So {claim}, which {cited}.", "contradiction"
        if reason is Reason.MAJORITY and step.uses[1:]:
            return f"Something is in both majorities: {claim}.", "majorities overlap"
        if reason is Reason.CASE:
            return f"One case is that {claim}.", "case"
        return f"So {claim}.", _rule_of(step)

    def _add(self, step: Step, statement: str, rule: str) -> None:
        grounds = _grounds(step)
        cited = sorted({self._numbers[each] for each in grounds.uses if each in self._numbers})
        rule = " and ".join([rule, *sorted(grounds.rules - {rule})])
        self._numbers[step] = number = len(self._lines) + 1
        depth = step.depends.bit_count()
        self._lines.append(ProofStep(number, statement, rule, (*cited,), grounds.words, depth))

    def _conclude(self, statement: str, supposition: Step) -> None:
        cited = (self._numbers[supposition], len(self._lines))
        self._lines.append(ProofStep(len(self._lines) + 1, statement, "reductio", cited))


class _Grounds(NamedTuple):
    uses: list[Step]
    words: tuple[str, ...]
    rules: set[str]


def _grounds(step: Step) -> _Grounds:
    """What a step rests on, looking through silent steps and the proofs inside labelled regions."""
    uses, rules, words = [], set(), dict.fromkeys(_words(step))
    pending, seen = step.uses[::-1], set(step.uses)
    while pending:
        used = pending.pop()
        is_inner = step.reason is not Reason.CASES and used.depends & ~step.depends
        if used.reason not in _SILENT and not is_inner:
            uses.append(used)
            continue
        if used.reason is Reason.INCLUSION:
            rules.add("monotonicity")
        elif used.reason is Reason.IDENTITY:
            rules.add("identity")
        words |= dict.fromkeys(_words(used))
        pending += [each for each in reversed(used.uses) if each not in seen]
        seen.update(used.uses)
    return _Grounds(uses, tuple(words), rules)


def _words(step: Step) -> Iterator[str]:
    for met in step.met:
        sign = "excludes" if met.placed.apart else "⊑"
        yield from (f"{_word(a)} {sign} {_word(b)}" for a, b in met.words if a != b)


def _word(concept: Concept) -> str:
    return str(concept) if concept.against else concept.lemma


def _rule_of(step: Step) -> str:
    rule = step.uses[0]
    if rule.reason is Reason.DENIAL:
        return "negation"
    assert step.region is not None
    is_general = not step.region.free <= rule.binding.keys()
    return "universal instantiation" if is_general else "modus ponens"


def _direct_rule(step: Step) -> str:
    return "hyponymy" if _grounds(step).words else "conjunction"


def _quoted(text: str) -> str:
    return f"“{text.rstrip('.')}”."
