"""The ``cpmsem`` command: arguments in, results out."""

from cpmsem.cli.command import main

__all__ = ["main"]
