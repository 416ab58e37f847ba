"""Meanings that a grammar file writes out, and the check that its wirings fit them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from cpmsem.diagrams import Network, Node, fragment
from cpmsem.errors import GrammarError, LexiconError, UsageError
from cpmsem.grammar import Entry, Grammar, Type, Word, spelling
from cpmsem.grammar_files.spaces import Spaces
from cpmsem.grammar_files.tables import suggestion, within
from cpmsem.grammar_files.words import Definition
from cpmsem.logic.graph import Concept
from cpmsem.operators import Operator, Space
from cpmsem.semantics import Meanings


class WrittenMeanings(Meanings):
    """Each type has its own space, and each word the operator that the file gives it."""

    measure = "k_max"

    def __init__(self, spaces: Spaces, definitions: Mapping[str, Sequence[Definition]]) -> None:
        self.spaces = spaces
        self.dims = spaces.dims
        self._definitions = definitions

    @property
    def lexicon(self) -> WrittenMeanings:
        return self

    @property
    def are_predicates(self) -> bool:
        written = (each for found in self._definitions.values() for each in found)
        return all(len(each.on) == 1 for each in written if each.operator is not None)

    def one_wire_operators(self) -> dict[str, Operator]:
        """By spelling, each word's first operator that lies on a single wire."""
        return {
            key: each.operator
            for key, found in self._definitions.items()
            for each in reversed(found)
            if each.operator is not None and len(each.on) == 1
        }

    def predicate(self, concept: Concept) -> Operator | None:
        for each in self._definitions.get(spelling(concept.lemma), ()) if concept.pos else ():
            if each.operator is not None and concept.sense in ("", each.sense):
                return each.operator
        return None

    def state(self, word: Word) -> Operator:
        operator = self._definition(word).operator
        assert operator is not None
        return operator

    def replacing(self, words: Iterable[tuple[Word, Operator]]) -> WrittenMeanings:
        """The same spaces and wirings, with new operators for some words."""
        new = {id(self._definition(word)): operator for word, operator in words}
        definitions = {
            key: [
                each._replace(operator=new[id(each)].in_space(self.space(each.on)))
                if id(each) in new
                else each
                for each in found
            ]
            for key, found in self._definitions.items()
        }
        return WrittenMeanings(self.spaces, definitions)

    def named(self, name: str, pos: str = "") -> Word:
        """``pos`` is a type here, which chooses among a word's definitions."""
        if not isinstance(name, str) or not isinstance(pos, str):
            raise UsageError("give a word as text, and perhaps one of its types.")
        key = spelling(name)
        stem = key if key in self._definitions else key.rpartition(".")[0]
        for each in self._with_operators(stem if stem in self._definitions else key):
            entry = each.entry or Entry("word", each.on, ())
            if key in (stem, each.sense) and (not pos or entry.type.plain == Type(pos).plain):
                return Word(each.text, entry, stem, sense=each.sense)
        raise LexiconError(f'"{name}" has no operator{f" at the type {pos}" if pos else ""}.')

    def knows(self, word: Word) -> bool:
        return True

    def space(self, type: Type) -> Space | None:
        return self.spaces.space(type)

    def check(self, grammar: Grammar) -> None:
        """Refuse a word that no text could hold, or whose wiring does not fit the spaces."""
        tokens = {token for key in grammar.words for token in key.split()}
        for key, words in grammar.words.items():
            with within(f'word "{words[0].label}"'):
                cut = grammar.tokeniser(f"{key} x", tokens.__contains__)[:-1]
                if " ".join(cut) != key:
                    raise GrammarError(f'text is cut into tokens as "{" ".join(cut)}": write that.')
                for word in words:
                    self._check_wiring(word)

    def _check_wiring(self, word: Word) -> None:
        inside = fragment(word.entry)
        ends = list(zip(inside.outputs, word.type, strict=True))
        for node in inside.nodes:
            if node.box == "word":
                used = self.named(node.labels[0]) if node.labels else word
                on = self._definition(used).on
                if len(on) != len(node.outputs):
                    raise GrammarError(
                        f'the operator of "{used.label}" is on {on}, but the wiring puts it on '
                        f"{len(node.outputs)} {'wires' if len(node.outputs) > 1 else 'wire'}."
                    )
                ends += zip(node.outputs, on, strict=True)
        # Every box but a word keeps to one space, so its wires have one dimension between them.
        boxes: list[Node] = [node for node in inside.nodes if node.box != "word"]
        alike = Network((), tuple(wire for wire, _ in ends), {}).joined(n.wires for n in boxes)
        first: dict[int, str] = {}
        for wire, (_, simple) in zip(alike.outputs, ends, strict=True):
            other = first.setdefault(wire, simple.base)
            if self.dims[other] != self.dims[simple.base]:
                raise GrammarError(
                    f"its wiring joins {other}, of dimension {self.dims[other]}, to {simple.base}, "
                    f"of dimension {self.dims[simple.base]}."
                )

    def _definition(self, word: Word) -> Definition:
        found = self._with_operators(spelling(word.lemma))
        for each in found:
            if word.sense in ("", each.sense):
                return each
        raise LexiconError(f'the definition {word.sense} of "{word.label}" has no operator.')

    def _with_operators(self, key: str) -> list[Definition]:
        if key not in self._definitions:
            hint = suggestion(key, self._definitions, "The words")
            raise LexiconError(f'"{key}" is not in the grammar\'s [words]. {hint}')
        if not (found := [each for each in self._definitions[key] if each.operator is not None]):
            raise LexiconError(f'"{key}" is only a wiring, and has no operator of its own.')
        return found
