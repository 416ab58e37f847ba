"""A graph as a formula of NLTK's logic, with a variable for each event.

A name is a constant. What might be, or is wanted or believed, holds in a situation, which is one
more argument. A quantifier such as "most" applies to two lambda terms, and is not first-order.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from cpmsem.diagrams import UP
from cpmsem.logic.graph import (
    AGENT,
    AT_LEAST,
    SAME,
    Concept,
    Graph,
    Link,
    Opaque,
    Region,
    is_event,
)
from cpmsem.logic.plan import Claim, SearchPlan, plan_of

# A greater count is left as a quantifier, since its first-order form grows as its square.
MAX_UNFOLDED_COUNT = 6
# What NLTK would read as a variable or as one of its own words.
_RESERVED = re.compile(r"[A-Za-z]\d*|all|forall|some|exists?|not|and|or|implies|iff|iota")
_SITUATED = "_in"

Expression = Any
Terms = dict[int, Expression]


def symbol(name: str, situated: bool = False) -> str:
    """A word or a role as a symbol that NLTK reads back.

    >>> symbol("hot dog"), symbol("all"), symbol("bark", situated=True)
    ('hot_dog', 'all_', 'bark_in')
    """
    plain = re.sub(r"\W+", "_", name) + _SITUATED * situated
    return f"{plain}_" if _RESERVED.fullmatch(plain) else plain


def concept_name(concept: Concept) -> str:
    against = concept.against
    return f"{concept.lemma} for {concept_name(against)}" if against else concept.lemma


def role_name(role: str) -> str:
    return "subject" if role == AGENT else role


def is_situation(opaque: Opaque) -> bool:
    """Whether a labelled region says that there is a situation in which its one part holds."""
    return opaque.bound is None and [way for _, way in opaque.parts] == [UP]


class Translation:
    """The ``formula`` of a graph, and what its symbols stand for."""

    def __init__(self, graph: Graph) -> None:
        import nltk.sem.logic as logic

        self._logic = logic
        self._variables = 0
        self.concepts: set[Concept] = set()
        self.symbols: set[str] = set()
        self.is_first_order = True
        # Each constant, with the concepts that make up the name.
        self.constants: dict[str, tuple[Concept, ...]] = {}
        self._spelt: dict[int, tuple[Concept, ...]] = {}
        terms: Terms = {}
        for name in graph.names:
            for referent in name.wordings:
                if parts := tuple(c for c in name.blocks.get(referent, ()) if c.pos == "name"):
                    constant = symbol(" ".join(part.lemma.title() for part in parts))
                    self.constants[constant] = self._spelt[referent] = parts
                    terms[referent] = self._term(constant)
        self.formula = self._region(graph.whole, terms, None)

    def _region(self, region: Region, terms: Terms, situation: Expression) -> Expression:
        return self._all_of(self._conjuncts(region, terms, situation, region.negations))

    def _conjuncts(
        self, region: Region, terms: Terms, situation: Expression, negations: Sequence[Region]
    ) -> list[Expression]:
        """What a region claims, each quantifier as far in as it can go."""

        def claims(plan: SearchPlan, terms: Terms) -> list[Expression]:
            own: list[Claim] = [] if plan.referent is None else [plan.referent]
            own += [c for c in plan.claims if not isinstance(c, Region) or c in negations]
            found = [part for claim in own for part in self._claim(region, claim, terms, situation)]
            for part in plan.parts:
                assert part.referent is not None
                variable = self._variable(region, part.referent)
                if inner := claims(part, terms | {part.referent: variable}):
                    exists = self._logic.ExistsExpression(variable.variable, self._all_of(inner))
                    found.append(exists)
            return found

        return claims(plan_of(region, frozenset(region.referents).intersection(terms)), terms)

    def _claim(
        self, region: Region, claim: Claim, terms: Terms, situation: Expression
    ) -> list[Expression]:
        if isinstance(claim, Region):
            return [self._rule(claim, terms, situation)]
        if isinstance(claim, Opaque):
            return [self._opaque(claim, terms, situation)]
        if isinstance(claim, Link):
            ends = terms[claim.source], terms[claim.target]
            if claim.role == SAME:
                return [self._logic.EqualityExpression(*ends)]
            return [self._atom(role_name(claim.role), ends, situation)]
        block = dict.fromkeys(region.blocks.get(claim, ()))
        concepts = [concept for concept in block if concept not in self._spelt.get(claim, ())]
        self.concepts.update(concepts)
        return [self._atom(concept_name(each), [terms[claim]], situation) for each in concepts]

    def _rule(self, region: Region, terms: Terms, situation: Expression) -> Expression:
        """Not(X, Not A, Not B) as "for all, if X then A or B"."""
        logic = self._logic
        if not region.negations:
            return logic.NegatedExpression(self._region(region, terms, situation))
        bound = [r for r in region.referents if any(r in case.free for case in region.negations)]
        inner = terms | {referent: self._variable(region, referent) for referent in bound}
        condition = self._conjuncts(region, inner, situation, ())
        cases = [self._region(case, inner, situation) for case in region.negations]
        formula = _joined(logic.OrExpression, cases)
        if condition:
            formula = logic.ImpExpression(self._all_of(condition), formula)
        for referent in reversed(bound):
            formula = logic.AllExpression(inner[referent].variable, formula)
        return formula

    def _opaque(self, opaque: Opaque, terms: Terms, situation: Expression) -> Expression:
        anchor = [] if opaque.anchor is None else [terms[opaque.anchor]]
        regions = [region for region, _ in opaque.parts]
        if is_situation(opaque):
            inner = self._fresh("w")
            body = [self._atom(str(opaque), [inner, *anchor], situation)]
            body.append(self._region(regions[0], terms, inner))
            return self._logic.ExistsExpression(inner.variable, self._all_of(body))
        if opaque.label == AT_LEAST and opaque.count <= MAX_UNFOLDED_COUNT:
            return self._count(opaque, terms, situation)
        self.is_first_order = False
        if opaque.bound is None:
            parts = [self._region(region, terms, situation) for region in regions]
        else:
            variable = self._fresh("x")
            about = terms | {opaque.bound: variable}
            bodies = (self._region(region, about, situation) for region in regions)
            parts = [self._logic.LambdaExpression(variable.variable, body) for body in bodies]
        return self._atom(str(opaque), [*anchor, *parts], None)

    def _count(self, opaque: Opaque, terms: Terms, situation: Expression) -> Expression:
        assert opaque.bound is not None
        logic, members = self._logic, [self._fresh("x") for _ in range(opaque.count)]
        inner: list[Expression] = []
        for member in reversed(members):
            about = terms | {opaque.bound: member}
            pairs = (pair for pair in combinations(members, 2) if pair[1] is member)
            body = [logic.NegatedExpression(logic.EqualityExpression(*pair)) for pair in pairs]
            body += [self._region(region, about, situation) for region, _ in opaque.parts]
            inner = [logic.ExistsExpression(member.variable, self._all_of(body + inner))]
        return inner[0]

    def _atom(
        self, name: str, arguments: Sequence[Expression], situation: Expression
    ) -> Expression:
        self.symbols.add(written := symbol(name, situation is not None))
        return self._term(written)(*arguments, *([] if situation is None else [situation]))

    def _all_of(self, formulas: Sequence[Expression]) -> Expression:
        if formulas:
            return _joined(self._logic.AndExpression, formulas)
        variable = self._fresh("x")
        identical = self._logic.EqualityExpression(variable, variable)
        return self._logic.ExistsExpression(variable.variable, identical)

    def _variable(self, region: Region, referent: int) -> Expression:
        # NLTK's model checker takes no variable named e.
        return self._fresh("v" if is_event(region.blocks.get(referent, ())) else "x")

    def _fresh(self, letter: str) -> Expression:
        self._variables += 1
        return self._term(f"{letter}{self._variables}")

    def _term(self, name: str) -> Expression:
        return self._logic.VariableExpression(self._logic.Variable(name))


def _joined(connective: Any, formulas: Sequence[Expression]) -> Expression:
    """A balanced tree, since NLTK recurses and a text may have hundreds of conjuncts."""
    if len(formulas) == 1:
        return formulas[0]
    half = (len(formulas) + 1) // 2
    return connective(_joined(connective, formulas[:half]), _joined(connective, formulas[half:]))
