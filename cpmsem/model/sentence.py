"""A Sentence: one reading of a text, with every stage of its compilation."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from cpmsem.diagrams import Network, Term, network_of
from cpmsem.diagrams.tree import BoxError, tree_of
from cpmsem.errors import CompileError, UsageError
from cpmsem.grammar import Chart, Parse, Shape, SimpleType, Type, Word
from cpmsem.lazy import lazy
from cpmsem.logic.building import graph_of
from cpmsem.logic.graph import Graph
from cpmsem.model.drawing import Drawable
from cpmsem.model.exchange import Exchangeable
from cpmsem.model.readings import Readings
from cpmsem.operators import Operator
from cpmsem.rich import Displayable
from cpmsem.semantics import Semantics
from cpmsem.tensor import Plan, Program

if TYPE_CHECKING:
    from cpmsem.model.model import Model

_CACHED_SHAPES = 4096


class Sentence(Drawable, Exchangeable, Displayable):
    """A sentence, a phrase or a word, as a model reads it. Each stage is made when it is asked for.

    ``parse`` is None for a diagram that is more than words and cups, which brings its ``network``.
    """

    def __init__(
        self,
        model: Model,
        words: Sequence[Word],
        parse: Parse | None = None,
        network: Network | None = None,
        chart: Callable[[], Chart] | None = None,
        text: str = "",
    ) -> None:
        self.text = " ".join(text.split()) or " ".join(word.text for word in words if word.text)
        self.model = model
        self.words = tuple(words)
        self.parse = parse
        self._network = network
        self._chart = chart

    @lazy
    def network(self) -> Network:
        """The words' wirings, glued along the cups."""
        return network_of(self.parse.shape) if self.parse else self._given_network()

    def _given_network(self) -> Network:
        assert self._network is not None
        return self._network

    @lazy
    def type(self) -> Type:
        if self.parse:
            return self.parse.type.plain
        return Type(SimpleType(self.network.bases[wire]) for wire in self.network.outputs)

    @lazy
    def tree(self) -> Term:
        """The network as a tree of abstract boxes, where the two semantics part."""
        with self._naming_the_word():
            return tree_of(self.network, self.model.composition)

    @lazy
    def program(self) -> Program:
        """The steps that evaluate it, shared by all sentences of its shape."""
        with self._naming_the_word():
            if self.parse:
                return _compiled(self.parse.shape, self.type, self.model.semantics)
            return self.model.semantics.compile(self.tree, self.type)

    @lazy
    def graph(self) -> Graph:
        """Its referents, links and regions, which the logical semantics makes blocks of."""
        kind = {"s": "clause", "n": "noun"}.get(str(self.type), "predicate")
        tree = self.program.term if self.program.abstract else self.tree
        with self._naming_the_word():
            return graph_of(tree, self.word, self.model.grammar.traits_of, kind)

    @lazy
    def operator(self) -> Operator:
        """Its meaning."""
        _ = self.program
        with self._naming_the_word():
            return self.model.semantics.evaluate(self, self.model.meanings)

    @lazy
    def content_words(self) -> tuple[Word, ...]:
        """The words whose operators it uses."""
        leaves = {(t.word, t.role) for t in self.program.term.walk() if t.box == "word"}
        return tuple(self.word(*leaf) for leaf in sorted(leaves))

    @property
    def unknown(self) -> tuple[str, ...]:
        """The words that the model has never seen, each a concept of its own."""
        knows = self.model.meanings.knows
        unknown = (w.text for w in self.content_words if w.state is None and not knows(w))
        return tuple(dict.fromkeys(unknown))

    @lazy
    def readings(self) -> Sequence[Sentence]:
        """Every reading of the same text, best first. They are made as they are asked for."""
        return Readings(self._chart(), self.with_parse) if self._chart else (self,)

    @property
    def rivals(self) -> Sequence[Sentence]:
        """The other readings that are nearly as likely, unless the user chose this one."""
        return ()

    def read_as(self, target: str) -> Sentence:
        """The best reading of the same text as one of the grammar's targets, such as ``"n"``."""
        parse = next(self._chart().readings(target), None) if self._chart else None
        if parse is None:
            raise UsageError(f'"{self.text}" has no reading as {target}.')
        return self.with_parse(parse)

    def with_parse(self, parse: Parse) -> Sentence:
        """Another reading of the same text."""
        return Sentence(self.model, parse.words, parse, chart=self._chart, text=self.text)

    def run(self, program: Program) -> Operator:
        """Run a program on this sentence's words."""
        return program.run(self._state, self.model.meanings.dims, self._labels)

    @property
    def plan(self) -> Plan:
        """The program in this sentence's words, with the steps and cost of each contraction."""
        with self._naming_the_word():
            return self.program.plan(self._state, self.model.meanings.dims, self._labels)

    @property
    def _labels(self) -> list[str]:
        return [word.label for word in self.words]

    def _state(self, position: int, name: str) -> Operator:
        word = self.word(position, name)
        return self.model.meanings.state(word) if word.state is None else word.state

    def word(self, position: int, name: str = "") -> Word:
        """The word at a position, or the one that its wiring names."""
        return self.model.meanings.named(name) if name else self.words[position]

    @contextmanager
    def _naming_the_word(self) -> Iterator[None]:
        try:
            yield
        except BoxError as error:
            where = f'"{self.words[error.word].label}" in ' if error.word < len(self.words) else ""
            raise CompileError(f'{where}"{self.text}": {error}.') from None

    def __getstate__(self) -> dict[str, Any]:
        # The other stages are quicker to make again than to send.
        kept = ("model", "text", "words", "parse", "_network", "_chart", "operator")
        return {name: value for name, value in vars(self).items() if name in kept}

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return self.operator.__array__(dtype, copy)

    def __repr__(self) -> str:
        return f"<Sentence {self.parse or self.text}>"


@lru_cache(maxsize=_CACHED_SHAPES)
def _compiled(shape: Shape, type: Type, semantics: Semantics) -> Program:
    """The one Program for all parses of this shape."""
    return semantics.compile(tree_of(network_of(shape), semantics.composition), type)
