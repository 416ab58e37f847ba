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


def resumed(last: Node, sentence: Node, mentions: Sequence[Mention]) -> Mention | None:
    """The universal subject of the ``last`` sentence, if this one's pronouns call for it."""
    before, now = without_adjuncts(last)[0], without_adjuncts(sentence)[0]
    if not (before.is_product("subject") and now.is_product("subject")):
        return None
    binder: Mention | None = before.args[0].mention
    if binder is None or binder.node.box != "all" or now.args[0].box != "pronoun":
        return None
    dependents = [m for m in mentions if m.kind is Kind.INDEFINITE and m.region is binder.scope]
    subject, *others = (kind_of(node) for node in now.walk() if node.box == "pronoun")

    def fits(kind: str, candidates: Sequence[Mention]) -> bool:
        return any(kind == PLURAL or kind in each.agreement for each in candidates)

    pairs = [pair for other in others for pair in ((subject, other), (other, subject))]
    found = any(fits(one, [binder]) and fits(other, dependents) for one, other in pairs)
    return binder if found else None


def continue_in(last: Node, sentence: Node) -> None:
    """Move a sentence into the scope of the last one's subject."""
    without_adjuncts(last)[0].args[1].wrap("and", (), sentence.word, sentence)
