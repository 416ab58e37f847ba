"""The way from a sentence's wiring to its normal form, one rule at a time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from cpmsem.diagrams import Composition, Network, Node, Term, quantifiers
from cpmsem.diagrams.phrases import JUNCTIONS, junction, link_of, negates_scope
from cpmsem.diagrams.tree import BoxError, tree_of
from cpmsem.display.circuit import Key
from cpmsem.display.picture import Picture, caption, stacked
from cpmsem.display.terms import unfolded
from cpmsem.display.views import Stages, key_of, network_picture, picture_of
from cpmsem.tensor.lowering import lower

_OPEN = "Open the words: the functor puts each word's wiring in its place."
_YANK = "Yank: a cup and a cap that meet are a straight wire."
_FUSE = "Fuse: spiders that are joined are one spider."
_RESOLVE = "Resolve: sentences are joined, what refers back is linked, and scopes are fixed."
_DISCOURSE = {
    "text": "Text: a text is the product of its sentences.",
    "anaphor": "Anaphor: a pronoun has the operator of its antecedent.",
}


class Rewrite(NamedTuple):
    """A rule, and the picture once it has been applied."""

    rule: str
    picture: Picture

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, Any]:
        return Rewrites([self])._repr_mimebundle_()

    def __repr__(self) -> str:
        return f"<Rewrite {self.rule}>"


class Rewrites(tuple[Rewrite, ...]):
    """The steps of one sentence, which show themselves in Jupyter one below another."""

    __slots__ = ()

    @property
    def picture(self) -> Picture:
        """Every step in one picture, each under its rule."""
        rows = (row for rule, picture in self for row in (caption(rule), picture))
        return stacked(rows, " ".join(step.rule for step in self))

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, Any]:
        return {**self.picture._repr_mimebundle_(), "text/plain": repr(self)}

    def __repr__(self) -> str:
        return "\n".join(f"{number}: {step.rule}" for number, step in enumerate(self))


def rewrites_of(sentence: Stages, cpm_mark: bool = True) -> Rewrites:
    """The steps from the view "wiring" to the view "normal". Each changes the picture."""
    steps = [Rewrite(_OPEN, picture_of(sentence, "wiring", cpm_mark))]
    key = key_of(sentence, cpm_mark)
    for rule, network in _stages(sentence, key):
        picture = network_picture(sentence, key, network, "a rewriting")
        if picture.shapes != steps[-1].picture.shapes:
            steps.append(Rewrite(rule, picture))
    return Rewrites(steps)


def _stages(sentence: Stages, key: Key) -> Iterator[tuple[str, Network]]:
    program, network = sentence.program, sentence.network
    term = tree_of(network, program.composition)
    if any(each.box == "spider" or each.tangle for each in term.walk()):
        yield _YANK, network
        yield _FUSE, unfolded(term)
    else:
        yield _YANK, unfolded(term)
    term = sentence.tree
    yield _RESOLVE, unfolded(term)
    if program.term == term:
        return
    for path in list(_paths(term)):
        if step := _lowered_at(term, path, program.composition, program.term):
            redex, term = step
            yield _rule(redex, key), unfolded(term)


def _paths(term: Term) -> Iterator[tuple[int, ...]]:
    """The way to each box, innermost first."""
    for position, arg in enumerate(term.args):
        yield from ((position, *path) for path in _paths(arg))
    yield ()


def _lowered_at(
    term: Term, path: tuple[int, ...], composition: Composition, goal: Term
) -> tuple[Term, Term] | None:
    """The box at ``path`` and the term with that box compiled, unless it needs its context.

    The compiler does the rewriting, and a step counts only if it leaves the same normal form. So
    the steps cannot drift from what is run.
    """
    chain = [term]
    for position in path:
        chain.append(chain[-1].args[position])
    try:
        result = lower(chain[-1], composition)
        for parent, position in zip(reversed(chain[:-1]), reversed(path), strict=True):
            args = (*parent.args[:position], result, *parent.args[position + 1 :])
            result = parent._replace(args=args)
        return (chain[-1], result) if lower(result, composition) == goal else None
    except BoxError:
        return None


def _rule(redex: Term, key: Key) -> str:
    if redex.box in JUNCTIONS:
        if junction(redex) == "or":
            return "Or: A or B is not (not A and not B)."
        return "And: A and B is the product of A and B."
    if redex.box in _DISCOURSE:
        return _DISCOURSE[redex.box]
    if redex.box == "no":
        return "No: with no verb to take scope over, no N is not N."
    if redex.box == "not":
        return "Any: under a negation, any is a plain wire."
    if redex.box != "product":
        drawn = key.glyph(Node(redex.box, redex.labels, (0,), (1,), redex.word)).text
        return f'Plain wire: the box "{drawn}" of "{key.words[redex.word].label}" is the identity.'
    return _product_rule(redex)


def _product_rule(redex: Term) -> str:
    state, effect = redex.args
    if redex.role != "subject" and link_of(effect):
        return "Scope: a quantifier after a preposition takes scope over what it modifies."
    if redex.role == "adverbial" and state.role == "subject" and state.box == "product":
        return "Adverb: what modifies a clause acts on its verb phrase."
    if quantifiers.QUANTIFIERS.get(state.box, quantifiers.SOME) != quantifiers.SOME:
        return quantifiers.caption(state.box)
    if negates_scope(state):
        return "Scope: a negated noun phrase negates the whole claim."
    if state.box in JUNCTIONS:
        return "Distribute: the verb is said of each noun phrase in turn."
    if "unit" in (state.box, effect.box):
        return "Unit: the product of Unit and A is A."
    if effect.box in ("tense", "be") or effect.role == "agent":
        return "Passive: the agent is the subject, and the subject is the object."
    return "Product: the composition's box takes the place of Product."
