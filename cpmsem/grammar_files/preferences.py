"""What a grammar file says of choosing among readings: ``[[agreement]]`` and ``[fitted]``."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from cpmsem.errors import GrammarError
from cpmsem.grammar import spelling
from cpmsem.grammar.agreement import Clash
from cpmsem.grammar_files.lists import Lists
from cpmsem.grammar_files.tables import TomlTable, within

Fitted = TypeVar("Fitted")

_FITTED_KEYS = "tagger preferences"


def read_agreement(file: TomlTable, lists: Lists) -> tuple[Clash, ...]:
    found = []
    for number, given in enumerate(file.get("agreement", []), 1):
        with within(f"agreement {number}"):
            table = TomlTable(lists.fill(given), "port words heads through cost")
            words, heads = (frozenset(map(spelling, table.texts(k))) for k in ("words", "heads"))
            if (cost := table.need("cost", int)) < 0:
                raise GrammarError("the cost of a clash cannot be negative.")
            through = tuple(table.texts("through"))
            found.append(Clash(table.need("port", str), words, heads, through, cost))
    return tuple(found)


def located(fitted: object, folder: Path) -> dict[str, str]:
    """The files that ``[fitted]`` names, found from the folder of the grammar file."""
    table = TomlTable(fitted, _FITTED_KEYS)
    return {key: table.get(key, "") and str(folder / table.get(key, "")) for key in table.data}


def read_fitted(file: TomlTable, key: str, kind: Callable[[bytes], Fitted]) -> Fitted:
    path = TomlTable(file.get("fitted", {}), _FITTED_KEYS).get(key, "")
    with within(f'fitted {key} "{path}"'):
        try:
            return kind(Path(path).read_bytes() if path else b"")
        except (OSError, ValueError) as error:
            raise GrammarError(str(getattr(error, "strerror", error))) from None
