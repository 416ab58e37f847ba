"""The tensor compiler: from a tree of boxes to a Program, and from that to an Operator."""

from cpmsem.tensor.constituents import Aligned, aligned
from cpmsem.tensor.program import Plan, Program, Step, compile_tree

__all__ = ["Aligned", "Plan", "Program", "Step", "aligned", "compile_tree"]
