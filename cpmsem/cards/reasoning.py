"""What the prover has to show: proofs, counter-models and formulas."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from cpmsem.cards import markup
from cpmsem.cards.markup import aside, text
from cpmsem.semantics.narration import ProofStep

_CONNECTIVES = {"&": "∧", "|": "∨", "->": "→", "<->": "↔"}
_BINDERS = {"exists": "∃", "all": "∀"}
# Typeset formulas write a variable between these, which no symbol of a formula holds.
_VARIABLE = re.compile(r"‹([^\d›]*)(\d*)›")
_WORLD_HEADER = ("individual or event", "is", "is related by")


def proof_html(steps: Sequence[ProofStep]) -> str:
    rows = [
        (
            f"{step.number}.",
            "│&ensp;" * step.depth + text(step.statement),
            aside(step.justification),
        )
        for step in steps
    ]
    return markup.table((), rows) if rows else ""


def _world(model: Any) -> tuple[list[tuple[str, str, str]], str]:
    """A row for each member of an NLTK model's domain, and a line on what is true of none."""
    said: dict[str, list[str]] = defaultdict(list)
    related: dict[str, list[str]] = defaultdict(list)
    empty = []
    for symbol, value in model.valuation.items():
        name = symbol.replace("_", " ").strip()
        if isinstance(value, str):
            if name != value:
                said[value].append(name)
            continue
        if not value:
            empty.append(name)
        for first, *others in sorted(value):
            if others:
                related[first].append(f"{name} → {', '.join(others)}")
            else:
                said[first].append(name)
    # Events come after the things that take part in them.
    members = sorted(model.domain, key=lambda each: (bool(related[each]), each))
    rows = [(each, ", ".join(said[each]), "; ".join(related[each])) for each in members]
    rest = "Nothing else exists or holds." if rows else "Nothing exists in it."
    return rows, f"{rest} These are true of nothing: {', '.join(empty)}." if empty else rest


def countermodel_html(model: Any) -> str:
    rows, rest = _world(model)
    cells = [[f"<b>{text(name)}</b>", *map(text, facts)] for name, *facts in rows]
    return (markup.table(_WORLD_HEADER, cells) if rows else "") + markup.note(rest)


def countermodel_text(model: Any) -> str:
    rows, rest = _world(model)
    facts = (f"{name}: {'; '.join(filter(None, facts))}" for name, *facts in rows)
    return "\n".join([*facts, rest])


def formula_html(formula: Any) -> str:
    written = _VARIABLE.sub(r"<i>\1</i><sub>\2</sub>", text(_written(formula)))
    return f'<span style="font-family:serif;font-size:1.1em">{written}</span>'


def formula_text(formula: Any) -> str:
    return _VARIABLE.sub(r"\1\2", _written(formula))


def _written(formula: Any, is_operand: bool = False) -> str:
    """An NLTK expression in the usual signs. An operand is bracketed if it has a connective."""
    import nltk.sem.logic as logic

    match formula:
        case logic.NegatedExpression(term=logic.EqualityExpression() as equality):
            return f"{_written(equality.first)} ≠ {_written(equality.second)}"
        case logic.NegatedExpression():
            return f"¬{_written(formula.term, True)}"
        case logic.EqualityExpression():
            return f"{_written(formula.first)} = {_written(formula.second)}"
        case logic.BooleanExpression():
            operands = (_written(each, True) for each in _operands(formula))
            joined = f" {_CONNECTIVES[formula.getOp()]} ".join(operands)
            return f"({joined})" if is_operand else joined
        case logic.QuantifiedExpression():
            binder = _BINDERS[formula.getQuantifier()]
            return f"{binder}‹{formula.variable}› {_written(formula.term, True)}"
        case logic.LambdaExpression():
            return f"λ‹{formula.variable}› {_written(formula.term, True)}"
        case logic.ApplicationExpression():
            function, arguments = formula.uncurry()
            return f"{_written(function)}({', '.join(map(_written, arguments))})"
        case logic.IndividualVariableExpression():
            return f"‹{formula}›"
    return str(formula)


def _operands(formula: Any) -> list[Any]:
    """The two sides of a connective, or all the members of a chain of ∧ or of ∨."""
    is_associative = formula.getOp() in ("&", "|")
    return [
        operand
        for side in (formula.first, formula.second)
        for operand in (
            _operands(side) if is_associative and type(side) is type(formula) else [side]
        )
    ]
