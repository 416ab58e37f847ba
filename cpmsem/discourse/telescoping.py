"""Telescoping: a sentence that goes on inside the last one's quantifier.

In "Every club has a chairman. He is elected by its members", neither pronoun has an accessible
antecedent, and yet both are understood. It takes two pronouns, one for the quantifier and one for
what depends on it: "Every boy came. He sat down" is not read this way.
"""

from __future__ import annotations

from collections.abc import Sequence

from cpmsem.discourse.agreement import PLURAL, kind_of
from cpmsem.discourse.mentions import Kind, Mention
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.phrases import without_adjuncts
from cpmsem.discourse.record import DiscourseRecord


def resume(last: Node, sentence: Node, record: DiscourseRecord) -> Mention | None:
    """Open again the scope of the last sentence's subject, if this one's pronouns call for it.

    Each sentence is given as the one input of a holder.
    """
    before, now = without_adjuncts(last.args[0])[0], without_adjuncts(sentence.args[0])[0]
    if not (before.is_product("subject") and now.is_product("subject")):
        return None
    binder: Mention | None = before.args[0].mention
    if binder is None or binder.node.box != "all" or now.args[0].box != "pronoun":
        return None
    dependents = [
        m for m in record.recent if m.kind is Kind.INDEFINITE and m.region is binder.scope
    ]
    subject, *others = (kind_of(node) for node in now.walk() if node.box == "pronoun")

    def fits(kind: str, candidates: Sequence[Mention]) -> bool:
        return any(kind == PLURAL or kind in each.agreement for each in candidates)

    pairs = [pair for other in others for pair in ((subject, other), (other, subject))]
    if binder.scope is None or not any(fits(a, [binder]) and fits(b, dependents) for a, b in pairs):
        return None
    binder.scope.is_open = binder.scope.is_resumed = True
    record.regions.append(binder.scope)
    return binder


def depends_on(binder: Mention, sentence: Node) -> bool:
    """Whether a pronoun did take up the quantifier, or something in its scope."""
    taken = (n.mention.same for n in sentence.walk() if n.box == "pronoun" and n.mention)
    return any(each and (each is binder or each.region is binder.scope) for each in taken)


def continue_in(last: Node, sentence: Node) -> None:
    """Move a sentence into the scope of the last one's subject."""
    (clause,) = sentence.args
    without_adjuncts(last.args[0])[0].args[1].wrap("and", (), clause.word, clause)
