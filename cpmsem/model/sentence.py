"""A Sentence: one reading of a text, with every stage of its compilation."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from cpmsem.diagrams import Composition, Network, Term, network_of
from cpmsem.diagrams.tree import BoxError, tree_of
from cpmsem.discourse import (
    Choices,
    Interpretation,
    Passage,
    Pin,
    Utterance,
    interpret,
    is_anaphoric,
    pinned_words,
)
from cpmsem.errors import CompileError, CpmsemError, UsageError
from cpmsem.grammar import Chart, Parse, Shape, SimpleType, Type, Word
from cpmsem.grammar.chart import COST_UNIT
from cpmsem.lazy import lazy
from cpmsem.logic.building.binding import Inaccessible
from cpmsem.logic.building.sentences import graph_of
from cpmsem.logic.formula import Translation
from cpmsem.logic.graph import Graph
from cpmsem.model import alternatives
from cpmsem.model.drawing import Drawable
from cpmsem.model.evaluation import evaluate
from cpmsem.model.exported import Exchangeable
from cpmsem.model.glosses import gloss_of
from cpmsem.model.readings import Readings
from cpmsem.operators import Operator
from cpmsem.rich import Displayable, with_card
from cpmsem.semantics import Semantics
from cpmsem.tensor import Plan, Program

if TYPE_CHECKING:
    from cpmsem.model.model import Model

_CACHED_SHAPES = 4096


class Sentence(Drawable, Exchangeable, Displayable):
    """A sentence, a phrase or a word, as a model reads it. Each stage is made when it is asked for.

    ``parse`` is None for a diagram that is more than words and cups, which brings its ``network``.
    """

    # Where this reading departs from the likeliest antecedents and scope orders.
    choices: Choices = {}  # noqa: RUF012
    # Whether the user picked this reading, so that no other is weighed against it.
    is_chosen = False
    # The premise whose referents this hypothesis takes up. Its words follow the sentence's own.
    context: Sentence | None = None
    # The labels of this premise's referents that a hypothesis takes up.
    lent: frozenset[str] = frozenset()
    # What a copy keeps. The other stages are quicker to make again than to send.
    _FIELDS: tuple[str, ...] = (
        *("model", "text", "words", "parse", "pins", "_network", "_chart"),
        *("choices", "is_chosen", "context", "lent"),
    )

    def __init__(
        self,
        model: Model,
        words: Sequence[Word],
        parse: Parse | None = None,
        network: Network | None = None,
        chart: Callable[[], Chart] | None = None,
        text: str = "",
        pins: Sequence[Pin] = (),
    ) -> None:
        self.text = " ".join(text.split()) or " ".join(word.text for word in words if word.text)
        self.model = model
        self.words = tuple(words)
        self.parse = parse
        self.pins = pins
        self._network = network
        self._chart = chart

    def revised(self, **fields: Any) -> Self:
        """A copy with some fields changed, and no stage made yet."""
        copy = object.__new__(self.__class__)
        vars(copy).update({k: v for k, v in vars(self).items() if k in self._FIELDS}, **fields)
        return copy

    def adopted_by(self, model: Model) -> Sentence:
        """The same reading, for another model of the same grammar."""
        context = self.context and self.context.adopted_by(model)
        return self.revised(model=model, context=context)

    @property
    def parts(self) -> tuple[Sentence, ...]:
        """Its sentences, each as it was parsed alone."""
        return (self,)

    @lazy
    def network(self) -> Network:
        """The words' wirings, glued along the cups."""
        if self.parse:
            return network_of(self.parse.shape)
        assert self._network is not None
        return self._network

    @lazy
    def type(self) -> Type:
        if self.parse:
            return self.parse.type.plain
        return Type(SimpleType(self.network.bases[wire]) for wire in self.network.outputs)

    @lazy
    def utterances(self) -> tuple[Utterance, ...]:
        """The tree of each of its sentences, before any pronoun is resolved."""
        composition = self.model.composition
        with self._naming_the_word():
            if self.parse:
                tree = _tree(self.parse.shape, composition)
            else:
                tree = tree_of(self.network, composition)
        return (Utterance(tree, 0, pinned_words(self.pins, self.words)),)

    @lazy
    def is_plain(self) -> bool:
        """Whether it means just what its parse says: nothing refers back or changes its scope."""
        if self.choices or self.lent:
            return False
        return not any(each.pins or is_anaphoric(each.tree) for each in self.utterances)

    @lazy
    def interpretation(self) -> Interpretation:
        """Its pronouns and ellipses resolved, and its quantifiers ordered."""
        return self._interpreted[1]

    @lazy
    def _interpreted(self) -> tuple[Passage, Interpretation]:
        """The graph has the last word on what is accessible, so a pronoun may be tried twice."""
        passage, context = Passage(self.utterances, self.choices), None
        if self.context:
            context = self.context._interpreted[0].shifted(
                len(self.words) - len(self.context.words)
            )
        while True:
            found = interpret(passage, self.word, self.model.grammar.traits_of, context, self.lent)
            try:
                if found.has_anaphors:
                    vars(self)["graph"] = self._graph_of(found.tree)
            except Inaccessible as error:
                if error.word not in passage.refused:
                    passage = passage._replace(refused=passage.refused | {error.word})
                    continue
            except CpmsemError:
                # A published composition may have a meaning for what has no graph.
                pass
            return passage, found

    @lazy
    def tree(self) -> Term:
        """The network as a tree of abstract boxes, where the two semantics part."""
        if not self.is_plain:
            return self.interpretation.tree
        return self.utterances[0].tree

    @lazy
    def program(self) -> Program:
        """The steps that evaluate it, shared by all sentences with the same tree."""
        with self._naming_the_word():
            if self.parse and not (self.choices or self.pins or self.lent):
                program = _compiled(self.parse.shape, self.type, self.model.semantics)
                if program:
                    return program
            return self.model.semantics.compile(self.tree, self.type)

    @lazy
    def graph(self) -> Graph:
        """Its referents, links and regions, which the logical semantics makes blocks of."""
        tree = self.tree
        with self._naming_the_word():
            return vars(self).get("graph") or self._graph_of(tree)

    @lazy
    def formula(self) -> Any:
        """Its graph as an expression of ``nltk.sem.logic``."""
        return with_card(Translation(self.graph).formula, "formula")

    def _graph_of(self, tree: Term) -> Graph:
        kind = {"s": "clause", "n": "noun"}.get(str(self.type), "predicate")
        return graph_of(tree, self.word, self.model.grammar.traits_of, kind)

    @lazy
    def operator(self) -> Operator:
        """Its meaning."""
        _ = self.program
        with self._naming_the_word():
            return self.model.semantics.evaluate(self, self.model.meanings)

    def evaluate(self, words: Any) -> Any:
        """Its meaning as a torch tensor or an array, with these words' matrices for the model's."""
        with self._naming_the_word():
            return evaluate(self, words)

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

    @property
    def notes(self) -> tuple[str, ...]:
        """What this reading chose where there was a choice, in sentences."""
        notes = [each.note for each in self.interpretation.decisions if each.note]
        atoms = self.model.grammar.atoms
        if self.parse and self.parse.target and "s" in atoms and str(self.type) != "s":
            what = atoms.get(self.parse.target, self.type.pretty)
            notes.append(f'"{self.text}" is read as a phrase ({what}), and not as a sentence.')
        return tuple(notes)

    @property
    def cost(self) -> int:
        """How unlikely the reading is, in the units of its parse's cost."""
        regret = sum(d.regret for d in self.interpretation.decisions) if self.choices else 0
        return sum(part.parse.cost for part in self.parts if part.parse) + regret * COST_UNIT

    @lazy
    def readings(self) -> Sequence[Sentence]:
        """The readings of the same text, best first. No two mean the same."""
        return Readings(self, self._chart) if self.parse else (self,)

    @lazy
    def gloss(self) -> str:
        """What sets it apart from the other readings, as in ``in a park: where the dog is``."""
        return gloss_of(self)

    def alternatives(self, gap: float | None = None) -> Iterator[Sentence]:
        """Each parse with each choice of antecedents and scopes, best first, some meaning the same.

        With a ``gap``, only those that cost at most so much more than the best.
        """
        return alternatives.best_first(self.parses(gap), gap)

    def parses(self, gap: float | None = None) -> Iterator[Sentence]:
        """One reading for each parse, best first."""
        if self._chart is None:
            return iter([self.revised(choices={})])
        chart = self._chart()
        return map(self.with_parse, chart.readings() if gap is None else chart.near(gap))

    @lazy
    def rivals(self) -> Sequence[Sentence]:
        """The other readings that are nearly as likely, unless the user chose this one."""
        if self.is_chosen:
            return ()
        return [*alternatives.near_choices(self), *self.rival_parses]

    @lazy
    def rival_parses(self) -> Sequence[Sentence]:
        """The rivals that differ in their parse."""
        return () if self.is_chosen else alternatives.near_parses(self)

    def read_as(self, target: str) -> Sentence:
        """The best reading of the same text as one of the grammar's targets, such as ``"n"``."""
        parse = next(self._chart().readings(target), None) if self._chart else None
        if parse is None:
            raise UsageError(f'"{self.text}" has no reading as {target}.')
        return self.with_parse(parse)

    def with_parse(self, parse: Parse) -> Sentence:
        """Another reading of the same text."""
        words = parse.words + (self.context.words if self.context else ())
        return self.revised(words=words, parse=parse, choices={})

    def after(self, premise: Sentence) -> Sentence:
        """This reading, with what it leaves unresolved looked for in a premise."""
        return self.revised(words=self.words + premise.words, context=premise)

    def run(self, program: Program) -> Operator:
        """Run a program on this sentence's words."""
        return program.run(self._state, self.model.meanings.dims, self._labels, self.word)

    @property
    def plan(self) -> Plan:
        """The program in this sentence's words, with the steps and cost of each contraction."""
        with self._naming_the_word():
            return self.program.plan(self._state, self.model.meanings.dims, self._labels, self.word)

    @property
    def _labels(self) -> list[str]:
        return [word.label for word in self.words]

    def _state(self, position: int, name: str) -> Operator:
        word = self.word(position, name)
        return self.model.meanings.state(word) if word.state is None else word.state

    def word(self, position: int, name: str = "") -> Word:
        """The word at a position, or the one that its wiring names."""
        return self.model.meanings.named(name) if name else self.words[position]

    def sentence_at(self, position: int) -> str:
        """The text of the sentence that holds a word."""
        return self.text

    @contextmanager
    def _naming_the_word(self) -> Iterator[None]:
        try:
            yield
        except BoxError as error:
            where = f'"{self.words[error.word].label}" in ' if error.word < len(self.words) else ""
            raise CompileError(f'{where}"{self.sentence_at(error.word)}": {error}.') from None

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if k in (*self._FIELDS, "operator")}

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return self.operator.__array__(dtype, copy)

    def __repr__(self) -> str:
        return f"<Sentence {self.parse or self.text}>"


@lru_cache(maxsize=_CACHED_SHAPES)
def _tree(shape: Shape, composition: Composition) -> Term:
    return tree_of(network_of(shape), composition)


@lru_cache(maxsize=_CACHED_SHAPES)
def _compiled(shape: Shape, type: Type, semantics: Semantics) -> Program | None:
    """The one Program for all parses of this shape, unless their words decide what refers back."""
    tree = _tree(shape, semantics.composition)
    return None if is_anaphoric(tree) else semantics.compile(tree, type)
