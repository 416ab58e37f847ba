"""The exceptions. Every error that input can cause is a :class:`CpmsemError`."""

from importlib import import_module

from cpmsem.rich import Displayable


class CpmsemError(Exception):
    """Base of every error that input can cause."""


class OperatorError(CpmsemError, ValueError):
    """A matrix is not a positive operator, or does not fit the operation."""


class GrammarError(CpmsemError, ValueError):
    """A grammar, a type or a wiring is malformed."""


class ParseError(CpmsemError, ValueError, Displayable):
    """Text has no reduction. ``partial`` is the Parse that got furthest, where there is one."""

    def __init__(self, message: str, partial: object = None) -> None:
        super().__init__(message)
        self.partial = partial

    def _render_traceback_(self) -> list[str]:
        """What IPython prints in place of a traceback: how far the parse got."""
        return list(import_module("cpmsem.notebook").traceback_lines(self))


class CompileError(CpmsemError, ValueError):
    """A diagram has no meaning under the chosen composition."""


class LexiconError(CpmsemError, ValueError):
    """A word has no operator, or a source of words cannot be read."""


class DataError(CpmsemError, ValueError):
    """A file of pairs or of saved operators cannot be read or written."""


class LimitError(CpmsemError, ValueError):
    """Input is past a documented limit of size or cost."""


class UsageError(CpmsemError, ValueError):
    """An argument is of the wrong kind or is not one of the choices."""


class MissingExtraError(CpmsemError, ImportError):
    """A feature needs an optional package. The message says what to install."""
