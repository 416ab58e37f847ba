"""Which card each kind of value gets."""

from __future__ import annotations

from functools import singledispatch

from cpmsem.cards import markup, reasoning, sentences, verdict
from cpmsem.cards.lexicon import lexicon_html
from cpmsem.cards.markup import card, line, text
from cpmsem.cards.operator import operator_html
from cpmsem.diagrams import Network
from cpmsem.display import Picture
from cpmsem.errors import CpmsemError
from cpmsem.grammar import Grammar, Parse
from cpmsem.model import Entailment, Model, Sentence
from cpmsem.model.proof import Proof
from cpmsem.model.readings import Readings
from cpmsem.operators import Operator
from cpmsem.rich import Foreign
from cpmsem.semantics.explanation import Explanation
from cpmsem.tensor import Program


@singledispatch
def html_of(value: object) -> str:
    """A value's card."""
    return card(markup.listing(repr(value)))


html_of.register(Operator, operator_html)
html_of.register(Grammar, lexicon_html)
html_of.register(Model, lexicon_html)
html_of.register(Sentence, sentences.sentence_html)
html_of.register(Readings, sentences.readings_html)
html_of.register(CpmsemError, sentences.error_html)
html_of.register(Entailment, verdict.entailment_html)
html_of.register(Explanation, verdict.explanation_html)


@html_of.register
def _proof(proof: Proof) -> str:
    return card(reasoning.proof_html(proof))


@html_of.register
def _foreign(foreign: Foreign) -> str:
    writers = {"formula": reasoning.formula_html, "countermodel": reasoning.countermodel_html}
    return card(writers[foreign.kind](foreign.value))


@html_of.register
def _picture(picture: Picture) -> str:
    return card(sentences.picture_html(picture))


@html_of.register
def _parse(parse: Parse) -> str:
    return card(sentences.parse_html(parse))


@html_of.register
def _network(network: Network) -> str:
    return card(line(f"<b>Network</b> of {len(network.nodes)} boxes"), markup.listing(network))


@html_of.register
def _program(program: Program) -> str:
    title = f"<b>Program</b> under {text(program.composition.name)}"
    return card(line(title), markup.listing(program.listing()))
