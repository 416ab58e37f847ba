"""Looking up a rule (a composition, a negation or a measure) that is a name or a function."""

from collections.abc import Callable, Mapping
from inspect import signature
from typing import Any, TypeVar

from cpmsem.errors import UsageError

Rule = TypeVar("Rule")


def named(kind: str, table: Mapping[str, Rule], name: object) -> Rule:
    """Return the rule of a name, in which capitals and hyphens do not matter."""
    if isinstance(name, str) and (key := name.lower().replace("-", "_")) in table:
        return table[key]
    raise UsageError(f"there is no {kind} {name!r}: choose {', '.join(table)}, or pass a function.")


def name_of(function: Callable[..., Any]) -> str:
    """Return what to call a user's function in a picture or a table."""
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else "custom"


def require_two_arguments(kind: str, function: Callable[..., Any], arguments: str) -> None:
    """Refuse a function that cannot be called as a rule is."""
    try:
        signature(function).bind(None, None)
    except TypeError:
        raise UsageError(
            f"a {kind} is a function of two arguments, ({arguments}), and "
            f"{getattr(function, '__name__', function)!r} is not."
        ) from None
    except ValueError:  # Compiled functions may have no signature.
        pass
