"""The ``[words]`` of a grammar file: each word's entries, and the operators that go with them."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from cpmsem.diagrams import fragment, lifted
from cpmsem.errors import GrammarError
from cpmsem.grammar import Entry, SimpleType, Type, Word, spelling
from cpmsem.grammar_files.classes import checked_type
from cpmsem.grammar_files.numbers import read_real
from cpmsem.grammar_files.spaces import Spaces
from cpmsem.grammar_files.states import STATE_KEYS, StateReader
from cpmsem.grammar_files.tables import TomlTable, in_dependency_order, suggestion, within
from cpmsem.operators import Operator, mixture

_OPERATOR_KEYS = (*STATE_KEYS, "mixture")
_WORD_KEYS = " ".join(("type", "on", "wiring", "cost", *_OPERATOR_KEYS))
# A plus sign parts the terms of a mixture, except in a weight such as 1e+3.
_PLUS = re.compile(r"(?<![\d.][eE])\+")
_WEIGHTED = re.compile(r"([^\s*]+)[\s*]+(.+)", re.DOTALL)


class Definition(NamedTuple):
    """One use of a word. With no ``entry`` it is only an operator, for others to use.

    ``on`` gives the wires of ``operator``, and ``width`` bounds the columns that it is kept in.
    """

    text: str
    sense: str
    entry: Entry | None
    on: Type
    operator: Operator | None
    width: int = 0


class Words:
    """Every word's definitions, by spelling. Without ``spaces``, words can only be wirings."""

    def __init__(self, file: TomlTable, atoms: Collection[str], spaces: Spaces | None) -> None:
        self.definitions: dict[str, list[Definition]] = {}
        self._atoms = atoms
        self._reader = StateReader(spaces) if spaces else None
        self._entries: dict[tuple[Any, ...], Entry] = {}
        self._texts: dict[str, str] = {}
        given = file.mapping("words", object)
        for text in given:
            if not spelling(text):
                raise GrammarError("a word is empty; a word that is not said is a silent class.")
            if (other := self._texts.setdefault(spelling(text), text)) != text:
                raise GrammarError(
                    f'the words "{other}" and "{text}" differ only in capitals or spacing, which '
                    "the parser ignores: make them one word with a list of definitions."
                )
        tables, parts = {}, {}
        for key, text in self._texts.items():
            with within(f'word "{text}"'):
                tables[key] = _tables(given[text])
                parts[key] = [self._parts(table) for table in tables[key]]
        needs = {key: [name for each in found for name in each] for key, found in parts.items()}
        for key in in_dependency_order(needs, "mixture"):
            text, several = self._texts[key], len(tables[key]) > 1
            self.definitions[key] = []
            for number, (table, weights) in enumerate(zip(tables[key], parts[key], strict=True), 1):
                sense = f"{key}.{number}" if several and spaces else ""
                with within(f'word "{text}"' + (f", definition {number}" if several else "")):
                    self.definitions[key].append(self._define(text, sense, table, weights))

    @property
    def listed(self) -> list[Word]:
        """The words for the parser."""
        return [
            Word(each.text, each.entry, key, sense=each.sense)
            for key in self._texts
            for each in self.definitions[key]
            if each.entry
        ]

    def _parts(self, table: TomlTable) -> dict[str, float]:
        """The weight of each word in a mixture."""
        if "mixture" not in table:
            return {}
        if self._reader is None:
            raise _no_operators()
        given = table.data["mixture"]
        if isinstance(given, Mapping):
            terms = [(weight, str(name)) for name, weight in given.items()]
        else:
            terms = [self._term(term.strip()) for term in _PLUS.split(table.get("mixture", ""))]
        weights: dict[str, float] = {}
        for written, name in terms:
            if spelling(name) not in self._texts:
                hint = suggestion(name, self._texts.values(), "The words")
                raise GrammarError(f'its mixture has "{name}", which is not in [words]. {hint}')
            if (weight := read_real(written)) < 0:
                raise GrammarError(f'the weight of "{name}" is negative.')
            weights[spelling(name)] = weights.get(spelling(name), 0) + weight
        if not weights:
            raise GrammarError("its mixture is empty.")
        return weights

    def _term(self, term: str) -> tuple[Any, str]:
        weighted = _WEIGHTED.fullmatch(term)
        if spelling(term) in self._texts or not weighted or not re.search(r"\d", weighted[1]):
            return 1, term
        return weighted[1], weighted[2]

    def _define(
        self, text: str, sense: str, table: TomlTable, weights: dict[str, float]
    ) -> Definition:
        kinds = [key for key in _OPERATOR_KEYS if key in table]
        if len(kinds) > 1:
            raise GrammarError(f'it has both "{kinds[0]}" and "{kinds[1]}": give one.')
        if weights and not any(key in table for key in ("type", "on", "wiring", "cost")):
            return self._like_its_parts(weights)._replace(text=text, sense=sense)
        if not kinds:
            if "wiring" not in table or "on" in table:
                raise GrammarError(f"give it one of {', '.join(_OPERATOR_KEYS)}, or only a wiring.")
            return Definition(text, sense, self._entry(table, Type()), Type(), None)
        if self._reader is None:
            raise _no_operators()
        on = checked_type(table.get("on", ""), self._atoms)[0] if "on" in table else Type()
        entry = None if on and table.data.keys() == {"on", kinds[0]} else self._entry(table, on)
        on = on or _own_wires(entry)
        if weights:
            operator, width = self._mixed([(w, self._on(key, on)) for key, w in weights.items()])
        else:
            with within(kinds[0]):
                operator = getattr(self._reader, kinds[0])(table.data[kinds[0]], on)
            width = 1 if kinds[0] in ("ket", "relation") else 0
        operator = operator.in_space(self._reader.spaces.space(on))
        return Definition(text, sense, entry, on, operator, width)

    def _entry(self, table: TomlTable, on: Type) -> Entry:
        type, ports = checked_type(table.need("type", str), self._atoms)
        wiring = table.get("wiring", "")
        if not wiring and "wiring" in table:
            raise GrammarError("its wiring is empty.")
        if not wiring and len(type) > 1 and len(on) == 1:
            lift = lifted(type)
            ports, wiring = lift.ports, lift.wiring
        elif not wiring:
            if not type:
                raise GrammarError("a word with an operator needs a wire: its type cannot be 1.")
            ports = tuple(f"x{i}" for i in range(len(type)))
            wiring = f"word({', '.join(ports)})"
        # Words that share an entry share their compiled programs.
        key = (type, ports, wiring, table.get("cost", 0))
        entry = self._entries.setdefault(key, Entry("word", *key))
        uses_operator = any(
            node.box == "word" and not node.labels for node in fragment(entry).nodes
        )
        if not uses_operator and any(each in table for each in _OPERATOR_KEYS):
            raise GrammarError('its wiring never uses its operator, which is called "word" there.')
        return entry

    def _like_its_parts(self, weights: dict[str, float]) -> Definition:
        """A mixture with no type of its own is used as its parts are."""
        parts = [each for key in weights for each in self.definitions[key]]
        first = parts[0]
        if len(parts) > len(weights) or len({(each.entry, each.on) for each in parts}) > 1:
            raise GrammarError(
                "the words of its mixture do not have one type and wiring between them: write "
                '{ type = "…", mixture = "…" }.'
            )
        if list(weights.values()) == [1]:
            return first
        operator, width = self._mixed([(w, self._on(key, first.on)) for key, w in weights.items()])
        return first._replace(operator=operator, width=width)

    def _on(self, key: str, wires: Type) -> Definition:
        """The one definition of a word that has an operator on the spaces of these wires."""
        assert self._reader is not None
        space = self._reader.spaces.space(wires)
        found = [d for d in self.definitions[key] if d.operator and d.operator.space == space]
        if len(found) != 1:
            count = "more than one operator" if found else "no operator"
            where = f" on {wires}" if wires else ""
            raise GrammarError(f'"{self._texts[key]}", in its mixture, has {count}{where}.')
        return found[0]

    def _mixed(self, terms: list[tuple[float, Definition]]) -> tuple[Operator, int]:
        assert self._reader is not None
        operators = [(weight, part.operator) for weight, part in terms if part.operator]
        dim = math.prod(self._reader.spaces.sizes(terms[0][1].on))
        widths = (part.width or part.operator.rank for _, part in terms if part.operator)
        width = min(dim, sum(widths))
        self._reader.reserve(dim * width)
        return mixture(operators), width


def _tables(given: object) -> list[TomlTable]:
    several = given if isinstance(given, list | tuple) else [given]
    if not several:
        raise GrammarError("it has no definition.")
    return [TomlTable({"mixture": x} if isinstance(x, str) else x, _WORD_KEYS) for x in several]


def _own_wires(entry: Entry | None) -> Type:
    """The wires that a wiring puts the word's own operator on."""
    assert entry is not None
    inside = fragment(entry)
    node = next(node for node in inside.nodes if node.box == "word" and not node.labels)
    if node.outputs == inside.outputs:
        return entry.type.plain
    # Every box but a word keeps to one space, so its wires have one type between them.
    alike = inside.joined(node.wires for node in inside.nodes if node.box != "word")
    bases = dict(reversed(list(zip(alike.outputs, entry.type, strict=True))))
    wires = alike.nodes[inside.nodes.index(node)].outputs
    if not bases.keys() >= set(wires):
        raise GrammarError('say which wires its operator is on, as in on = "n @ n".')
    return Type(SimpleType(bases[wire].base) for wire in wires)


def _no_operators() -> GrammarError:
    return GrammarError(
        "operators come from WordNet in this grammar, so a word here can only be a wiring. To give "
        'a word the meaning of another, list it in a class as words = "pooch = dog", with '
        'pos = "n", type = "n[noun]" and wiring = "word".'
    )
