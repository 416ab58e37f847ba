"""The ``cpmsem`` command: arguments in, results out."""

from cpmsem.cli.command import main, program

__all__ = ["main", "program"]
