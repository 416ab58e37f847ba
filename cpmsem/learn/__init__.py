"""Training word operators on labelled pairs. It needs torch, from the extra ``cpmsem[learn]``."""

from cpmsem.learn.training import fit

__all__ = ["fit"]
