"""From parsed sentences to the tree of one reading of their text."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import NamedTuple

from cpmsem.diagrams import Term
from cpmsem.discourse import telescoping
from cpmsem.discourse.biconditionals import unfold_biconditionals
from cpmsem.discourse.choices import Chooser, Decision
from cpmsem.discourse.mentions import Place
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.passage import Passage, Wording
from cpmsem.discourse.references import labels_of, shared
from cpmsem.discourse.resolution import MAX_MENTIONS, Resolver
from cpmsem.grammar import Word


class Interpretation(NamedTuple):
    """A text's ``tree``, with the ``decisions`` that made it.

    ``free`` names what has no antecedent, and ``unmet`` has the pins that could not be followed,
    with their positions. ``borrowed`` has the labels of the context's antecedents that it takes up.
    """

    tree: Term
    decisions: tuple[Decision, ...] = ()
    free: frozenset[str] = frozenset()
    unmet: tuple[tuple[int, str], ...] = ()
    borrowed: frozenset[str] = frozenset()

    @property
    def has_anaphors(self) -> bool:
        return any(term.box == "anaphor" for term in self.tree.walk())


def is_anaphoric(tree: Term) -> bool:
    """Whether anything in a tree refers back, or must be said again."""
    return any(term.box in ("pronoun", "ellipsis", "iff") for term in tree.walk())


def interpret(
    passage: Passage,
    word_of: Callable[[int, str], Word],
    traits_of: Callable[[str, str], frozenset[str]],
    context: Passage | None = None,
    lent: Collection[str] = (),
) -> Interpretation:
    """Resolve a passage's pronouns and ellipses, and order its quantifiers.

    ``word_of`` gives the word at a position, and ``traits_of`` the traits of a lemma. What finds
    no antecedent in the passage may find one in ``context``, as a hypothesis does in its premises.
    ``lent`` has the labels of the passage's own antecedents that a later one has ``borrowed``.
    """
    earlier = context.utterances if context else ()
    resolver = Resolver(wording := Wording(word_of, traits_of, [*earlier, *passage.utterances]))
    if context:
        _read(resolver, context)
    already = set(resolver.free)
    sentences = _read(resolver, passage)
    for mention in resolver.mentions if lent else ():
        resolver.references.lend(mention, lent)
    trees = tuple(each.args[0].term() for each in sentences)
    tree = trees[0] if len(trees) == 1 else Term("text", trees)
    borrowed = labels_of(tree, "anaphor") - labels_of(tree, "antecedent") if context else set()
    return Interpretation(
        shared(tree, {*borrowed, *lent}),
        tuple(resolver.chooser.decisions),
        frozenset(resolver.free.keys() - already),
        tuple(pin for pin in wording.unmet() if not earlier or pin[0] < earlier[0].start),
        frozenset(borrowed),
    )


def _read(resolver: Resolver, passage: Passage) -> list[Node]:
    """Resolve the sentences in turn. Each is returned as the one input of a holder."""
    resolver.first, resolver.refused = resolver.sentence + 1, passage.refused
    resolver.chooser = Chooser(passage.choices)
    sentences: list[Node] = []
    for utterance in passage.utterances:
        resolver.sentence += 1
        root = resolver.root = Node("holder", [Node.of(utterance.tree, utterance.start)])
        unfold_biconditionals(root)
        recent = resolver.mentions[-MAX_MENTIONS:]
        binder = sentences and telescoping.resumed(sentences[-1].args[0], root.args[0], recent)
        with resolver.bounded():
            if binder and binder.scope:
                binder.scope.is_open = binder.scope.is_resumed = True
                resolver.regions.append(binder.scope)
            resolver.visit(root.args[0], Place(root.args[0]))
        pronouns = (node.mention for node in root.walk() if node.box == "pronoun" and node.mention)
        if binder and any(
            m.referent is binder or (m.same and m.same.region is binder.scope) for m in pronouns
        ):
            telescoping.continue_in(sentences[-1].args[0], root.args[0])
        else:
            sentences.append(root)
    return sentences
