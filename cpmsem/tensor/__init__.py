"""The tensor compiler: from a tree of boxes to a Program, and from that to an Operator."""

from cpmsem.tensor.constituents import Aligned, aligned
from cpmsem.tensor.program import Plan, Program, Step, compile_network, compile_shape

__all__ = ["Aligned", "Plan", "Program", "Step", "aligned", "compile_network", "compile_shape"]
