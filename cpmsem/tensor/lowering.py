"""Rewriting abstract boxes into those of one composition, on one wire: the published models."""

from __future__ import annotations

from functools import partial, reduce

from cpmsem.diagrams import BOXES, Composition, Term
from cpmsem.diagrams.boxes import DEGREES
from cpmsem.diagrams.phrases import JUNCTIONS, junction, link_of, negates_scope
from cpmsem.diagrams.quantifiers import QUANTIFIERS, SOME, quantifier_of
from cpmsem.diagrams.tree import BoxError
from cpmsem.errors import LimitError

MAX_REWRITES = 5000
# These say nothing that one operator on one wire could hold, so they are plain wires.
_WIRES = ("some", "the", "name", "tense", "aspect", "passive", "be")
_OF_REFERENTS = ("each", "antecedent", "anaphor", "pronoun", "ellipsis", "wide")
# A bare verb phrase may be read as a command, and the papers compose those as any other phrase.
_COMMAND = ("opaque", "command")
_SCOPING = tuple(box for box, rule in QUANTIFIERS.items() if rule != SOME)
# The label of a Not that a rule for a quantifier or for "or" brings in, and that nobody said.
DERIVED = "derived"


def lower(term: Term, composition: Composition) -> Term:
    """The term in boxes that can run: products, spiders, negation and contractions."""
    if term.box != "text":
        return _Lowering(composition).term(_in_plain_boxes(term, composition), False)
    sentences = [lower(sentence, composition) for sentence in term.args]
    # In pairs, so that the tree of a long text stays shallow.
    while len(sentences) > 1:
        pairs = (sentences[i : i + 2] for i in range(0, len(sentences), 2))
        sentences = [reduce(partial(_Lowering(composition).apply, source=term), p) for p in pairs]
    return sentences[0]


def _in_plain_boxes(term: Term, composition: Composition) -> Term:
    """The term without the boxes that speak of referents, which one operator does not have.

    An anaphor is its antecedent's words said again. A comparison is an ordinary modifier.
    """
    while term.box in _OF_REFERENTS or (term.box, term.role) == _COMMAND:
        term = term.args[0]
    args = tuple(_in_plain_boxes(arg, composition) for arg in term.args)
    if term.box in _SCOPING and term.labels:
        raise _meaningless(f"{term.box}[{term.role}]", term, composition)
    if term.box == "than":
        standard = Term("product", (args[1], Term("unit", word=term.word)), ("$",), term.word)
        return Term("product", (args[0], standard), ("adverbial",), term.word)
    if term.box == "degree" and DEGREES.get(term.role) == DEGREES["more"]:
        is_inflection = any(each.word == term.word for each in args[0].walk() if each.box == "word")
        marked = Term("product", (args[0], Term("word", word=term.word)), ("opaque",), term.word)
        return args[0] if is_inflection else marked
    return term._replace(args=args) if args else term


def _meaningless(box: str, term: Term, composition: Composition) -> BoxError:
    return BoxError(
        f'the box "{box}" has no meaning under the composition {composition.name}; '
        "the default English model has one for it",
        term.word,
    )


def _takes_scope(term: Term) -> bool:
    if term.box in JUNCTIONS:
        return any(map(_takes_scope, term.args))
    return term.box in _SCOPING or negates_scope(term)


def _is_some(term: Term, negated: bool) -> bool:
    return term.box in QUANTIFIERS and quantifier_of(term.box, negated) == SOME


def _without_wires(term: Term) -> Term:
    while term.box in ("tense", "aspect", "be"):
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
        if term.box in _WIRES or _is_some(term, negated):
            return self.term(term.args[0], negated)
        if term.box == "product":
            return self.product(term, negated)
        if term.box in ("not", "no"):
            return self.negation(self.term(term.args[0], True), term, term.role != DERIVED)
        if term.box == "text":
            return lower(term, self.composition)
        if term.box in JUNCTIONS:
            return self.join(term, [self.term(arg, negated) for arg in term.args])
        runs = term.box in ("word", "unit", "contract", self.composition.box.name)
        if runs or BOXES[term.box].function:
            return term._replace(args=tuple(self.term(arg, negated) for arg in term.args))
        if term.box in _SCOPING:
            raise BoxError(f'the box "{term.box}" needs a verb to take scope over', term.word)
        raise _meaningless(term.box, term, self.composition)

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
        if state.box in JUNCTIONS and _takes_scope(state):
            parts = [term._replace(args=(part, effect)) for part in state.args]
            return self.term(state._replace(args=tuple(parts), box=junction(state)), negated)
        if negates_scope(state):
            claim = term._replace(args=(state.args[0], effect))
            return self.negation(self.product(claim, True), state)
        if state.box in _SCOPING and not _is_some(state, negated):
            rule = quantifier_of(state.box, negated)
            scope = self.term(effect, negated or rule.negates_scope != rule.negates_whole)
            if rule.negates_scope:
                scope = self.negation(scope, state)
            claim = self.apply(self.term(state.args[0], negated or rule.negates_whole), scope, term)
            return self.negation(claim, state) if rule.negates_whole else claim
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

    def negation(self, term: Term, source: Term, said: bool = False) -> Term:
        if term.box == "unit":
            raise BoxError("the negation box has nothing to negate", source.word)
        return Term("not", (term,), () if said else (DERIVED,), source.word)
