"""From a Network to a Program to an Operator, and the placing of one sentence on another."""

from cpmsem.compiler.cases import best_placement, refutation
from cpmsem.compiler.clauses import graph_of
from cpmsem.compiler.constituents import Aligned, aligned
from cpmsem.compiler.facts import Block, Placed
from cpmsem.compiler.graph import Concept, Graph
from cpmsem.compiler.program import Plan, Program, Step, compile_network, compile_shape
from cpmsem.compiler.tree import BoxError

__all__ = [
    "Aligned",
    "Block",
    "BoxError",
    "Concept",
    "Graph",
    "Placed",
    "Plan",
    "Program",
    "Step",
    "aligned",
    "best_placement",
    "compile_network",
    "compile_shape",
    "graph_of",
    "refutation",
]
