"""Rewriting abstract boxes into those of one composition, on one wire: the published models."""

from __future__ import annotations

from cpmsem.diagrams import BOXES, Composition, Term
from cpmsem.diagrams.phrases import junction, link_of, negates_scope
from cpmsem.diagrams.tree import BoxError
from cpmsem.errors import LimitError

MAX_REWRITES = 5000
# These say nothing that one operator on one wire could hold, so they are plain wires.
_WIRES = ("some", "the", "name", "tense", "passive", "be")
_JUNCTIONS = ("and", "or", "list")
_SCOPING = ("no", "all", "any")


def lower(term: Term, composition: Composition) -> Term:
    """The term in boxes that can run: products, spiders, negation and contractions."""
    return _Lowering(composition).term(term, False)


def _takes_scope(term: Term) -> bool:
    if term.box in _JUNCTIONS:
        return any(map(_takes_scope, term.args))
    return term.box in _SCOPING or negates_scope(term)


def _without_wires(term: Term) -> Term:
    while term.box in ("tense", "be"):
        term = term.args[0]
    return term


class _Lowering:
    def __init__(self, composition: Composition) -> None:
        self.composition = composition
        self.rewrites = 0

    def term(self, term: Term, negated: bool) -> Term:
        self.rewrites += 1
        if self.rewrites > MAX_REWRITES:
            raise LimitError(f"the sentence unfolds into more than {MAX_REWRITES:,} boxes.")
        if term.box in _WIRES or (term.box == "any" and negated):
            return self.term(term.args[0], negated)
        if term.box == "product":
            return self.product(term, negated)
        if term.box in ("not", "no"):
            return self.negation(self.term(term.args[0], True), term)
        if term.box in _JUNCTIONS:
            return self.join(term, [self.term(arg, negated) for arg in term.args])
        if term.box in ("word", "unit", "contract", "custom") or BOXES[term.box].function:
            return term._replace(args=tuple(self.term(arg, negated) for arg in term.args))
        if term.box in _SCOPING:
            raise BoxError(f'the box "{term.box}" needs a verb to take scope over', term.word)
        raise BoxError(
            f'the box "{term.box}" has no meaning under the composition {self.composition.name}; '
            "the default English model has one for it",
            term.word,
        )

    def product(self, term: Term, negated: bool) -> Term:
        state, effect = term.args
        if term.role == "adverbial" and state.role == "subject" and state.box == "product":
            # An adverb belongs to the verb phrase, though its cups reach the whole clause.
            subject, phrase = state.args
            modified = term._replace(args=(phrase, effect))
            return self.product(state._replace(args=(subject, modified)), negated)
        linked = link_of(effect)
        if term.role != "subject" and linked and _takes_scope(linked):
            return self.product(effect._replace(args=(linked, state)), negated)
        phrase = _without_wires(effect)
        if term.role == "subject" and phrase.box == "product" and phrase.role == "agent":
            agent, verb = phrase.args
            if not _takes_scope(state) and not _takes_scope(agent):
                active = phrase._replace(args=(state, verb), labels=("object",))
                return self.product(term._replace(args=(agent, active)), negated)
        if state.box in _JUNCTIONS and _takes_scope(state):
            parts = [term._replace(args=(part, effect)) for part in state.args]
            return self.term(state._replace(args=tuple(parts), box=junction(state)), negated)
        if negates_scope(state):
            claim = term._replace(args=(state.args[0], effect))
            return self.negation(self.product(claim, True), state)
        if state.box in _SCOPING and not (state.box == "any" and negated):
            scope = self.term(effect, negated or state.box == "no")
            if state.box != "no":
                scope = self.negation(scope, state)
            return self.negation(self.apply(self.term(state.args[0], True), scope, term), state)
        return self.apply(self.term(state, negated), self.term(effect, negated), term)

    def join(self, term: Term, parts: list[Term]) -> Term:
        if junction(term) == "and":
            return self.apply(parts[0], parts[1], term)
        first, second = (self.negation(part, term) for part in parts)
        return self.negation(self.apply(first, second, term), term)

    def apply(self, state: Term, effect: Term, source: Term) -> Term:
        if state.box == "unit" or effect.box == "unit":
            return effect if state.box == "unit" else state
        args = (effect, state) if self.composition.switched else (state, effect)
        labels = ("object",) if source.role == "patient" else source.labels[:1]
        return Term(self.composition.box.name, args, labels, source.word)

    def negation(self, term: Term, source: Term) -> Term:
        if term.box == "unit":
            raise BoxError("the negation box has nothing to negate", source.word)
        return Term("not", (term,), word=source.word)
