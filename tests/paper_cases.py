"""The papers' worked examples, and an evaluator for their expressions.

The operations ``svo`` and ``who`` need a sentence. Tests of the compiler pass them in::

    check(case, svo=..., who=...)    # each takes subject, verb and object as Operators
"""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np

from cpmsem import operators as ops

CASES = json.loads((Path(__file__).parent / "cases/paper_cases.json").read_text("utf-8"))["cases"]

OPERATIONS = {
    "pure": lambda ket: ops.Operator.pure(np.ravel(ket)),
    "cup": ops.cup,
    "counit": ops.counit,
    "trace": lambda a: ops.Operator(a).trace,
    "ratio": lambda first, second: first / second,
    "leq": ops.leq,
    "error": ops.error_term,
    "k_max": ops.k_max,
    "k_ba": ops.k_ba,
    "k_e": ops.k_e,
    "not": ops.negate,
    "maxeig": lambda a: ops.normalise(a, "max"),
    "cumprod": ops.bayesian_transform,
    "mult": ops.mult,
    "bmult": ops.bmult,
    "kmult": ops.kmult,
}


def numbers(text):
    """Read a number, or nested lists of numbers, from the strings of the file."""
    if isinstance(text, list):
        return np.array([numbers(each) for each in text])
    return complex(text) if text.endswith("j") else float(Fraction(text))


def needs_sentence(case):
    return any(f'["{name}",' in json.dumps(case["expr"]) for name in ("svo", "who"))


SENTENCE_CASES = [case for case in CASES if needs_sentence(case)]
OPERATOR_CASES = [case for case in CASES if not needs_sentence(case)]


def evaluate(expr, values, **sentences):
    if isinstance(expr, str):
        return numbers(values[expr])
    name, *arguments = expr
    if name == "mix":
        terms = [(numbers(weight), evaluate(e, values, **sentences)) for weight, e in arguments]
        if all(weight >= 0 for weight, _ in terms):
            return ops.mixture(terms)
        return sum(weight * np.asarray(term) for weight, term in terms)
    results = [evaluate(argument, values, **sentences) for argument in arguments]
    if name in sentences:
        return sentences[name](*map(ops.Operator, results))
    return OPERATIONS[name](*results)


def check(case, **sentences):
    got = evaluate(case["expr"], case["values"], **sentences)
    if isinstance(case["expected"], bool):
        assert got is case["expected"]
    else:
        np.testing.assert_allclose(np.asarray(got), numbers(case["expected"]), rtol=0, atol=1e-12)
