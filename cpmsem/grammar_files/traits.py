"""The ``[[traits]]`` of a grammar file."""

from cpmsem.grammar.traits import Trait
from cpmsem.grammar_files.tables import TomlTable, within


def read_traits(file: TomlTable) -> tuple[Trait, ...]:
    found = []
    for number, given in enumerate(file.get("traits", []), 1):
        with within(f"trait {number}"):
            table = TomlTable(given, "name pos lemmas tags unless rank")
            lemmas, tags, unless = (frozenset(table.texts(k)) for k in ("lemmas", "tags", "unless"))
            name, pos = table.need("name", str), table.need("pos", str)
            found.append(Trait(name, pos, lemmas, tags, unless, table.get("rank", 0)))
    return tuple(found)
