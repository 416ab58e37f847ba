"""A Sentence: one reading of a text, with every stage of its compilation."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from sys import maxsize
from typing import TYPE_CHECKING, Any, overload

from cpmsem.diagrams import Network, network_of
from cpmsem.diagrams.tree import BoxError
from cpmsem.errors import CompileError, LimitError, UsageError
from cpmsem.grammar import Chart, Parse, SimpleType, Type, Word
from cpmsem.lazy import lazy
from cpmsem.logic.building import graph_of
from cpmsem.logic.graph import Graph
from cpmsem.model.drawing import Drawable
from cpmsem.model.exchange import Exchangeable
from cpmsem.operators import Operator
from cpmsem.rich import Displayable
from cpmsem.tensor import Plan, Program, compile_network, compile_shape

if TYPE_CHECKING:
    from cpmsem.model.model import Model

MAX_READING_INDEX = 10_000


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
    def program(self) -> Program:
        """The steps that evaluate it, shared by all sentences of its shape."""
        with self._naming_the_word():
            if self.parse:
                return compile_shape(self.parse.shape, self.model.composition, self.model.blocks)
            return compile_network(self.network, self.model.composition, self.model.blocks)

    @lazy
    def graph(self) -> Graph:
        """Its referents, links and regions, which the default English model makes blocks of."""
        if not self.model.blocks:
            raise UsageError("only the default English model lays a sentence out in blocks.")
        kind = {"s": "clause", "n": "noun"}.get(str(self.type), "predicate")
        program = self.program
        with self._naming_the_word():
            return graph_of(program.term, self.word, self.model.grammar.traits_of, kind)

    @lazy
    def operator(self) -> Operator:
        """Its meaning."""
        _ = self.program
        with self._naming_the_word():
            return self.model.evaluate(self)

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
        return Readings(self, self._chart) if self._chart else (self,)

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


class Readings(Sequence[Sentence], Displayable):
    """The readings in a packed chart. Counting them does not list them."""

    def __init__(self, sentence: Sentence, chart: Callable[[], Chart]) -> None:
        self._sentence = sentence
        self._chart = chart()

    @lazy
    def total(self) -> int:
        """How many there are, even if ``len`` cannot hold the number."""
        return self._chart.count()

    def __len__(self) -> int:
        return min(self.total, maxsize)

    def __iter__(self) -> Iterator[Sentence]:
        return map(self._sentence.with_parse, self._chart.readings())

    @overload
    def __getitem__(self, index: int) -> Sentence: ...
    @overload
    def __getitem__(self, index: slice) -> list[Sentence]: ...
    def __getitem__(self, index: int | slice) -> Sentence | list[Sentence]:
        if isinstance(index, int) and not -len(self) <= index < len(self):
            raise IndexError(
                f"there is no reading {index}: they are numbered 0 to {len(self) - 1}."
            )
        chosen = range(len(self))[index]
        positions = chosen if isinstance(chosen, range) else range(chosen, chosen + 1)
        last = max(positions[0], positions[-1]) if positions else -1
        if last >= MAX_READING_INDEX:
            raise LimitError(f"only the best {MAX_READING_INDEX:,} readings can be indexed.")
        best = list(islice(self, last + 1))
        return [best[i] for i in positions] if isinstance(index, slice) else best[last]

    def __repr__(self) -> str:
        more = [f"… and {self.total - 5:,} more"] if self.total > 5 else []
        return "\n".join([*(f"{i}: {s.parse}" for i, s in enumerate(self[:5])), *more])
