"""The term that a pronoun becomes, once its antecedent is chosen."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import reduce
from itertools import count, islice, takewhile

from cpmsem.diagrams import Term
from cpmsem.diagrams.phrases import DETERMINERS, HEADED, JUNCTIONS
from cpmsem.discourse.mentions import Kind, Mention, Place
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.passage import Wording
from cpmsem.discourse.phrases import determiner, spine, without_adjuncts
from cpmsem.errors import LimitError

MAX_REFERENCE_BOXES = 400
_GAP = Term("unit", labels=("gap",))


def rewritten(term: Term, change: Callable[[Term], Term]) -> Term:
    """The term with ``change`` made to every box, innermost first."""
    return change(term._replace(args=tuple(rewritten(arg, change) for arg in term.args)))


def labels_of(term: Term, box: str) -> set[str]:
    return {each.role for each in term.walk() if each.box == box}


def product(role: str, first: Term, second: Term, word: int) -> Term:
    return Term("product", (first, second), (role,), word)


class References:
    """Writes references to mentions, and notes each antecedent under a label."""

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self._labels: set[str] = set()
        self._copies = count(1)

    def to(self, mention: Mention, place: Place, word: int) -> Term:
        """What the pronoun at position ``word`` means, if it takes up ``mention``."""
        referent = mention.referent
        if not referent.is_complete:
            return self._from_inside(referent, word)
        if mention.is_plural and mention in place.commanders:
            # "Tom and Anna admire themselves": each of them in turn.
            return self.anaphor(mention, word)
        if referent.kind is Kind.DEFINITE:
            return self.description(referent)
        if referent.kind is Kind.GROUP:
            parts = [self.to(member, place, word) for member in referent.members]
            return reduce(lambda rest, part: Term("and", (part, rest), word=word), parts[::-1])
        if referent.kind is Kind.QUANTIFIER and not referent.binds:
            witnesses = self._witnesses(referent, word)
            # Whoever "did not see them" saw none of them.
            is_raised = witnesses.box in ("all", "the") and _is_denied(place.claim)
            return Term("wide", (witnesses,), word=word) if is_raised else witnesses
        return self.anaphor(referent, word)

    def anaphor(self, mention: Mention, word: int) -> Term:
        copy = self.description(mention)
        return Term("anaphor", (copy,), (self._note(mention.node, mention),), word)

    def description(self, mention: Mention) -> Term:
        """The phrase again, without its quantifier or what was said of a name in passing."""
        nodes = spine(mention.node)
        if mention.kind is Kind.DEFINITE:
            phrase = next(n for n in nodes if n.box in (*DETERMINERS, "name", "pronoun"))
            return self._copy(phrase.term())
        if mention.kind is Kind.QUANTIFIER and (quantifier := determiner(mention.node)):
            return Term("some", (self._copy(quantifier.args[-1].term()),), word=quantifier.word)
        return self._copy(mention.node.term())

    def among(self, whole: Mention, word: int) -> Term:
        """The noun that describes just those whom a plural phrase spoke of."""
        if whole.kind is Kind.DEFINITE:
            return self.description(whole)
        if whole.kind is Kind.GROUP:
            members = [
                Term("be", (self.to(m, whole.place, word),), word=word) for m in whole.members
            ]
            return reduce(lambda rest, one: Term("or", (one, rest), word=word), members[::-1])
        return self._witnesses(whole, word).args[-1]

    def lend(self, mention: Mention, labels: Collection[str]) -> None:
        """Note a mention's referent, if another text takes it up under one of these labels."""
        is_lent = mention.kind is Kind.INDEFINITE and self._label(mention) in labels
        if is_lent and mention.is_accessible and self._label(mention) not in self._labels:
            self._note(mention.node, mention)

    def _note(self, node: Node, mention: Mention, suffix: str = "") -> str:
        if not node.noted:
            label = self._label(mention) + suffix
            while label in self._labels:
                label += "+"
            self._labels.add(label)
            node.noted = label
        return node.noted

    def _label(self, mention: Mention) -> str:
        """The numbers of the sentence and of the head word, which all readings agree on."""
        head = spine(mention.node)[-1].word
        before = range(head - self.wording.in_sentence(head), head)
        spoken = sum(len(self.wording.text(at).split()) for at in before)
        return f"{mention.sentence + 1}.{spoken + 1}"

    def _from_inside(self, mention: Mention, word: int) -> Term:
        """In "a man who loves his wife", the referent is noted at the noun, before the clause."""
        head = spine(mention.node)[-1]
        assert head.parent is not None
        beside = head.parent.args[-1]
        if not (beside.is_empty and beside.noted):
            head.wrap("product", ("modifier",), head.word, beside := Node("unit", word=head.word))
        copy = Term("some", (self._copy(head.term()),), word=head.word)
        return Term("anaphor", (copy,), (self._note(beside, mention, "'"),), word)

    def _witnesses(self, mention: Mention, word: int) -> Term:
        """Evans's E-type pronoun: after "several men came", "they" are the men who came."""
        quantifier, place = determiner(mention.node), mention.place
        noun = (quantifier.args[-1] if quantifier else mention.node).term()
        if mention.node.box in ("all", "no"):
            return Term("all", (self._copy(noun),), word=word)
        if place.subject is None and not mention.is_subject:
            # "There are two dogs" says nothing that would set these dogs apart from others.
            return (
                self._copy(mention.node.term()) if quantifier else Term("some", (noun,), word=word)
            )
        noun = noun.args[0] if noun.box == "the" else noun
        instead = {mention.node: _GAP}
        subject = place.subject if not mention.is_subject else None
        owns_subject = subject is None or place.claim in subject.node.ancestors()
        owns_subject = owns_subject and without_adjuncts(place.claim)[0].is_product("subject")
        actor = self.to(subject, place._replace(commanders=()), word) if subject else _GAP
        if subject and owns_subject:
            instead[subject.node] = actor
        clause = place.claim.term(instead)
        # It keeps the tense that it had, even if that was unmarked.
        clause = Term("tense", (clause,), place.tense.labels if place.tense else ("",), word)
        if subject and not owns_subject:
            clause = product("subject", actor, clause, word)
        own = mention.node.noted
        clause = rewritten(clause, lambda t: _GAP if (t.box, t.role) == ("anaphor", own) else t)
        described = self._copy(product("gap", noun, clause, word))
        # They may act together, as those of any definite plural may.
        is_fixed = labels_of(described, "anaphor") <= labels_of(described, "antecedent")
        if is_fixed and mention.is_plural:
            return Term("the", (described,), ("whole",), word)
        return Term("all", (described,), word=word)

    def _copy(self, term: Term) -> Term:
        """The term, fit to stand elsewhere: it notes no referent but for its own anaphors."""
        while term.box in ("wide", "antecedent"):
            term = term.args[0]
        if any(islice(term.walk(), MAX_REFERENCE_BOXES, None)):
            raise LimitError(
                f"a pronoun stands for a phrase of more than {MAX_REFERENCE_BOXES} boxes; "
                "use a name in its place."
            )
        noted = labels_of(term, "antecedent")
        if not noted:
            return term
        inner, serial = noted & labels_of(term, "anaphor"), next(self._copies)

        def relabel(each: Term) -> Term:
            if each.box in ("antecedent", "anaphor") and each.role in inner:
                return each._replace(labels=(f"{each.role}/{serial}",))
            return each.args[0] if each.box == "antecedent" else each

        return rewritten(term, relabel)


def _is_denied(claim: Node) -> bool:
    """Whether a claim is what its clause denies, and that clause says nothing besides."""
    above = [
        *takewhile(lambda n: not n.is_product("subject") or n.args[0].is_empty, claim.ancestors())
    ]
    boxes = [node.box for node in above]
    return (
        boxes[:1] == ["not"]
        and not {*boxes} & {*JUNCTIONS, "holder"}
        and not any(n.is_product(*HEADED) for n in above)
    )


def shared(term: Term, labels: Collection[str]) -> Term:
    """The term, with these antecedents and anaphors tied to those of another text."""

    def share(each: Term) -> Term:
        is_shared = each.box in ("antecedent", "anaphor") and each.role in labels
        return each._replace(labels=(each.role, "shared")) if is_shared else each

    return rewritten(term, share) if labels else term
