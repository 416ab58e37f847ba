"""The ``[lists]`` of a grammar file: words that several classes or traits share."""

import re
from collections.abc import Mapping
from typing import Any

from cpmsem.errors import GrammarError
from cpmsem.grammar_files.tables import TomlTable, in_dependency_order, suggestion, within

_REFERENCE = re.compile(r"\{(.+)\}")
_KEYS_WITH_LISTS = ("words", "lemmas", "tags", "unless", "heads")


def as_arrays(lists: Mapping[str, Any]) -> dict[str, list[str]]:
    """Each list as an array, so that a file adds to its parent's list of the same name."""
    return {name: TomlTable({"list": items}, "list").texts("list") for name, items in lists.items()}


class Lists:
    """Puts the items of the list ``name`` wherever ``{name}`` stands for an item."""

    def __init__(self, file: TomlTable) -> None:
        self._items: dict[str, list[str]] = {}
        with within("lists"):
            given = as_arrays(file.mapping("lists", object))
            needs = {
                name: [match[1] for match in map(_REFERENCE.fullmatch, items) if match]
                for name, items in given.items()
            }
            for name in in_dependency_order(needs, "list"):
                if name in given:
                    self._items[name] = self._expanded(given[name])

    def fill(self, table: Any) -> Any:
        """A class or a trait with its lists written out. What is no table is left to its reader."""
        if not isinstance(table, Mapping):
            return table
        keys = [key for key in _KEYS_WITH_LISTS if "{" in str(table.get(key, ""))]
        lists = as_arrays({key: table[key] for key in keys})
        return {**table, **{key: self._expanded(items) for key, items in lists.items()}}

    def _expanded(self, items: list[str]) -> list[str]:
        found = []
        for item in items:
            match = _REFERENCE.fullmatch(item)
            if match and match[1] not in self._items:
                hint = suggestion(match[1], self._items, "The lists")
                raise GrammarError(f'there is no list "{match[1]}". {hint}')
            found += self._items[match[1]] if match else [item]
        return list(dict.fromkeys(found))
