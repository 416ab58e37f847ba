"""From parsed sentences to the tree of one reading of their text."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import NamedTuple

from cpmsem.diagrams import Term
from cpmsem.discourse import telescoping
from cpmsem.discourse.biconditionals import unfold_biconditionals
from cpmsem.discourse.choices import Decision
from cpmsem.discourse.mentions import Place
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.passage import Passage, Wording
from cpmsem.discourse.record import DiscourseRecord
from cpmsem.discourse.references import labels_of, shared
from cpmsem.discourse.verb_ellipsis import mark_pro_verbs
from cpmsem.discourse.walk import Walk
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
    return any(t.box in ("pronoun", "ellipsis", "iff") or _lacks_object(t) for t in tree.walk())


def _lacks_object(term: Term) -> bool:
    """Whether a verb's object is a gap or a number alone, either of which may hide an ellipsis."""
    if term.box != "product" or term.role not in ("object", "patient"):
        return False
    phrase = term.args[0]
    return phrase.role == "gap" or (phrase.box == "count" and phrase.args[1].box == "unit")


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
    record = DiscourseRecord(
        wording := Wording(word_of, traits_of, [*earlier, *passage.utterances])
    )
    before = _read(context, record) if context else []
    already = set(record.free)
    sentences = _read(passage, record)
    for mention in record.mentions if lent else ():
        record.references.lend(mention, lent)
    trees = tuple(each.args[0].term() for each in sentences)
    tree = trees[0] if len(trees) == 1 else Term("text", trees)
    borrowed = labels_of(tree, "anaphor") - labels_of(tree, "antecedent") if context else set()
    record.release([*before, *sentences])
    return Interpretation(
        shared(tree, {*borrowed, *lent}),
        tuple(record.chooser.decisions),
        frozenset(record.free.keys() - already),
        tuple(pin for pin in wording.unmet() if not earlier or pin[0] < earlier[0].start),
        frozenset(borrowed),
    )


def _read(passage: Passage, record: DiscourseRecord) -> list[Node]:
    """Resolve the sentences in turn. Each is returned as the one input of a holder."""
    record.begin(passage)
    walk = Walk(record)
    sentences: list[Node] = []
    for utterance in passage.utterances:
        record.sentence += 1
        root = record.root = Node("holder", [Node.of(utterance.tree, utterance.start)])
        unfold_biconditionals(root)
        mark_pro_verbs(root, record.wording)
        with record.stretch():
            binder = telescoping.resume(sentences[-1], root, record) if sentences else None
            walk.visit(root.args[0], Place(root.args[0]))
        if binder and telescoping.depends_on(binder, root):
            telescoping.continue_in(sentences[-1], root)
        else:
            sentences.append(root)
    return sentences
