"""The exceptions. Every error that input can cause is a :class:`CpmsemError`."""

from pathlib import Path

from cpmsem.rich import Displayable


class CpmsemError(Exception, Displayable):
    """Base of every error that input can cause."""

    def _render_traceback_(self) -> list[str]:
        """What IPython prints for a traceback: the user's line, and the error's card as text."""
        from traceback import extract_tb

        package, frames = Path(__file__).parent, extract_tb(self.__traceback__)
        own = [frame for frame in frames if not Path(frame.filename).is_relative_to(package)]
        # The standard library's context managers pass errors on, and are not the user's lines.
        own = [frame for frame in own if Path(frame.filename).name != "contextlib.py"]
        where = [f"line {frame.lineno}: {frame.line}" for frame in own[-1:] if frame.line]
        return [*where, *self._repr_mimebundle_()["text/plain"].splitlines()]


class OperatorError(CpmsemError, ValueError):
    """A matrix is not a positive operator, or does not fit the operation."""


class GrammarError(CpmsemError, ValueError):
    """A grammar, a type or a wiring is malformed."""


class ParseError(CpmsemError, ValueError):
    """Text has no reduction. ``partial`` is the Parse that got furthest, where there is one."""

    def __init__(self, message: str, partial: object = None) -> None:
        super().__init__(message)
        self.partial = partial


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
