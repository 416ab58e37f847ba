"""Word classes in a grammar file: types and wirings that many words share."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from cpmsem.diagrams import fragment
from cpmsem.errors import GrammarError
from cpmsem.grammar import Entry, Examples, OpenClass, Type, Word, read_ports, spelling
from cpmsem.grammar_files.lists import Lists
from cpmsem.grammar_files.tables import TomlTable, within

_TEMPLATE_KEYS = "type wiring cost each forms"
_CLASS_KEYS = (
    f"{_TEMPLATE_KEYS} name words form heads pos tags lemmas group silent typed_only cautious "
    "example unless"
)


class _Template(NamedTuple):
    type: str
    wiring: str
    cost: int
    forms: frozenset[str]


def checked_type(text: str, atoms: Collection[str]) -> tuple[Type, tuple[str, ...]]:
    """Read a type, all of whose atoms must have been declared."""
    type, ports = read_ports(text)
    for simple in type:
        if simple.atom not in atoms:
            raise GrammarError(
                f'the type "{simple.atom}" is not declared; the types are {", ".join(atoms)}.'
            )
    return type, ports


class Classes:
    """The closed classes as listed ``words``, by spelling, and the ``open`` ones.

    A class with ``heads`` is completed by each template of those groups, as a stem is by its
    inflections: the template's type comes first, and its wiring calls the class's ``stem``.
    """

    def __init__(
        self, file: TomlTable, atoms: Collection[str], lists: Lists, is_trusted: bool
    ) -> None:
        self.atoms, self._is_trusted = atoms, is_trusted
        self.words: dict[str, list[Word]] = defaultdict(list)
        self.open: list[OpenClass] = []
        self.examples: list[Examples] = []
        self.heads: dict[str, list[_Template]] = {}
        for group, tables in file.mapping("heads", list).items():
            with within(f'heads "{group}"'):
                self.heads[group] = [
                    each
                    for table in tables
                    for each in _templates(TomlTable(table, _TEMPLATE_KEYS))
                ]
        for number, table in enumerate(file.get("classes", []), 1):
            name = table.get("name") if isinstance(table, Mapping) else None
            with within(f'class "{name}"' if isinstance(name, str) else f"class {number}"):
                self._add(TomlTable(lists.fill(table), _CLASS_KEYS))

    def _add(self, table: TomlTable) -> None:
        entries = list(self._entries(table))
        example = table.data.get("example")
        texts = [example] if isinstance(example, str) else table.texts("example")
        self.examples.append(Examples(tuple(entry for _, entry in entries), tuple(texts)))
        pos, form = table.get("pos", ""), table.get("form", "")
        if table.get("silent", False):
            self.words[""] += (Word("", entry, "") for _, entry in entries)
        elif "words" in table:
            usable = [entry for forms, entry in entries if not forms or form in forms]
            if not usable:
                raise GrammarError(f'none of its heads is for the form "{form}".')
            for item in table.texts("words"):
                # "him = he" is the word "him" with the lemma "he".
                text, _, lemma = (part.strip() for part in item.partition(" = "))
                if not text:
                    raise GrammarError(
                        "a word is empty; a class that is not said is silent = true."
                    )
                self.words[spelling(text)] += (
                    Word(text, entry, lemma or spelling(text), pos) for entry in usable
                )
        elif pos:
            tags, lemmas, unless = (frozenset(table.texts(k)) for k in ("tags", "lemmas", "unless"))
            group = table.get("group", "")
            self.open.append(OpenClass(pos, tuple(entries), tags, lemmas, group, unless))
        else:
            raise GrammarError('a class needs "words", a part of speech "pos", or silent = true.')

    def _entries(self, table: TomlTable) -> Iterator[tuple[frozenset[str], Entry]]:
        if unknown := set(table.texts("heads")) - self.heads.keys():
            raise GrammarError(f'there are no heads "{unknown.pop()}".')
        heads = [head for group in table.texts("heads") for head in self.heads[group]]
        for stem in _templates(table):
            for each in [_joined(head, stem) for head in heads] or [stem]:
                entry = Entry(
                    table.get("name", "word"),
                    *checked_type(each.type, self.atoms),
                    each.wiring,
                    each.cost,
                    table.get("typed_only", False),
                    table.get("cautious", False),
                )
                if not self._is_trusted:
                    fragment(entry)
                yield each.forms, entry


def _templates(table: TomlTable) -> Iterator[_Template]:
    """One template, or one for each type that ``X`` stands for."""
    type, wiring = table.get("type", ""), table.get("wiring", "")
    rest: tuple[Any, ...] = (wiring, table.get("cost", 0), frozenset(table.texts("forms")))
    for atom in table.texts("each") or ["X"]:
        yield _Template(atom.join(re.split(r"\bX\b", type)), *rest)


def _joined(head: _Template, stem: _Template) -> _Template:
    type = " @ ".join(filter(None, (head.type, stem.type)))
    wiring = f"{head.wiring}; stem = {stem.wiring or 'word'}"
    return _Template(type, wiring, head.cost + stem.cost, head.forms or stem.forms)
