"""Reading TOML tables strictly, so that each mistake is reported with its entry and its cause."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from cpmsem.errors import CpmsemError, GrammarError, LimitError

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


class Table:
    """A table that may have only the given keys."""

    def __init__(self, data: object, keys: str) -> None:
        if not isinstance(data, Mapping):
            raise GrammarError(f"expected a table, not {str(data)[:40]!r}.")
        self.data = data
        allowed = keys.split()
        for key in data:
            if key not in allowed:
                close = get_close_matches(str(key), allowed, n=1)
                hint = f'Did you mean "{close[0]}"?' if close else f"Keys: {', '.join(allowed)}."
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
        return [checked(key, item, str) for item in checked(key, value, list)]

    def mapping(self, key: str, kind: type) -> dict[str, Any]:
        """A table whose values are all of one kind."""
        return {name: checked(name, value, kind) for name, value in self.get(key, {}).items()}


def checked(key: str, value: Any, kind: type) -> Any:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise GrammarError(f'"{key}" must be {_KINDS[kind]}, not {str(value)[:40]!r}.')
    return value
