"""Reading TOML tables strictly, so that each mistake is reported with its entry and its cause."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from typing import Any

from cpmsem.errors import CpmsemError, GrammarError, LimitError

_MOST_LISTED = 20
_MOST_SEARCHED = 5000
_KINDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


@contextmanager
def within(where: str) -> Iterator[None]:
    """Say ``where`` any error inside the block arose."""
    try:
        yield
    except CpmsemError as error:
        kind = LimitError if isinstance(error, LimitError) else GrammarError
        raise kind(f"{where}: {error}") from None


class TomlTable:
    """A table that may have only the given keys."""

    def __init__(self, data: object, keys: str) -> None:
        if not isinstance(data, Mapping):
            raise GrammarError(f"expected a table, not {str(data)[:40]!r}.")
        self.data = data
        allowed = keys.split()
        for key in data:
            if key not in allowed:
                hint = suggestion(str(key), allowed, "Keys")
                raise GrammarError(f'there is no key "{key}" here. {hint}')

    def __contains__(self, key: str) -> bool:
        return key in self.data

    def get(self, key: str, default: Any) -> Any:
        """The value of ``key``, which must be of the same kind as ``default``."""
        return checked(key, self.data.get(key, default), type(default))

    def need(self, key: str, kind: type) -> Any:
        if key not in self.data:
            raise GrammarError(f'"{key}" is missing.')
        return checked(key, self.data[key], kind)

    def texts(self, key: str) -> list[str]:
        """A list of strings, or one string of items parted by commas."""
        value = self.data.get(key, [])
        if isinstance(value, str):
            return [" ".join(item.split()) for item in value.split(",") if item.strip()]
        value = list(value) if isinstance(value, tuple) else value
        return [checked(key, item, str) for item in checked(key, value, list)]

    def mapping(self, key: str, kind: type) -> dict[str, Any]:
        """A table whose values are all of one kind."""
        items = self.get(key, {}).items()
        return {checked(key, name, str): checked(name, value, kind) for name, value in items}


def checked(key: str, value: Any, kind: type) -> Any:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise GrammarError(f'"{key}" must be {_KINDS[kind]}, not {str(value)[:40]!r}.')
    return value


def suggestion(name: str, choices: Collection[str], title: str) -> str:
    """The choice that ``name`` may be a slip for, or else the first few of them."""
    if close := get_close_matches(name[:100], list(islice(choices, _MOST_SEARCHED)), n=1):
        return f'Did you mean "{close[0]}"?'
    listed = ", ".join(islice(choices, _MOST_LISTED)) or "none"
    return f"{title}: {listed}{' and more' if len(choices) > _MOST_LISTED else ''}."


def in_dependency_order(needs: Mapping[str, Iterable[str]], what: str) -> list[str]:
    """The names, each after those that it needs."""
    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        cycle = error.args[1][::-1]
        shown = cycle if len(cycle) <= _MOST_LISTED else [*cycle[:3], "…", cycle[-1]]
        raise GrammarError(
            f'the {what} "{cycle[0]}" refers to itself: {" → ".join(shown)}.'
        ) from None
