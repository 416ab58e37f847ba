"""Trees that can be changed in place, and whose nodes know their parents."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from cpmsem.diagrams import Term
from cpmsem.diagrams.term import Tangle
from cpmsem.errors import LimitError

MAX_COPIED_BOXES = 400


class Node:
    """A Term at one place in a text.

    A pronoun's ``meaning`` stands in for it once it is resolved. A noun phrase that an anaphor
    takes up is ``noted`` under a label, and one that takes wide scope has a ``rank``. A node that
    fills an ellipsis is a copy of its ``origin``. ``mention`` is what a noun phrase refers to.
    """

    __slots__ = (
        *("args", "box", "labels", "meaning", "mention", "noted"),
        *("origin", "parent", "rank", "tangle", "word"),
    )

    def __init__(
        self,
        box: str,
        args: Sequence[Node] = (),
        labels: tuple[str, ...] = (),
        word: int = 0,
        tangle: Tangle | None = None,
    ) -> None:
        self.box, self.args, self.labels, self.word, self.tangle = (
            box,
            [*args],
            labels,
            word,
            tangle,
        )
        self.parent: Node | None = None
        self.origin: Node | None = None
        self.meaning: Term | None = None
        self.mention: Any = None
        self.noted = ""
        self.rank = 0
        for arg in args:
            arg.parent = self

    @classmethod
    def of(cls, term: Term, start: int = 0) -> Node:
        args = [cls.of(arg, start) for arg in term.args]
        return cls(term.box, args, term.labels, term.word + start, term.tangle)

    @property
    def role(self) -> str:
        return self.labels[0] if self.labels else ""

    def is_product(self, *roles: str) -> bool:
        return self.box == "product" and self.role in roles

    @property
    def is_empty(self) -> bool:
        """Whether it is the plain unit, which stands where an argument is given from outside."""
        return self.box == "unit" and not self.labels

    def walk(self) -> Iterator[Node]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.args)

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def copy(self) -> Node:
        """The same words again, with nothing resolved."""
        twin = Node(self.box, [a.copy() for a in self.args], self.labels, self.word, self.tangle)
        twin.origin, twin.rank = self, self.rank
        # Only a pronoun is resolved anew. Whatever else has a meaning was given it by an ellipsis.
        twin.meaning = None if self.box == "pronoun" else self.meaning
        return twin

    def check_size(self, what: str) -> None:
        """Copies of copies grow without bound, so each is kept small."""
        if any(islice(self.walk(), MAX_COPIED_BOXES, None)):
            raise LimitError(
                f"{what} stands for more than {MAX_COPIED_BOXES} boxes; write it out in parts."
            )

    def replace(self, other: Node) -> Node:
        """Put ``other`` where this node stands."""
        assert self.parent is not None
        self.parent.args[self.parent.args.index(self)] = other
        other.parent = self.parent
        return other

    def wrap(self, box: str, labels: tuple[str, ...], word: int, *others: Node) -> Node:
        """Put a box round this node, with ``others`` as its further inputs."""
        outer = self.replace(Node(box, (), labels, word))
        outer.args = [self, *others]
        for arg in outer.args:
            arg.parent = outer
        return outer

    def term(self, instead: Mapping[Node, Term] | None = None) -> Term:
        """The tree as it now stands, with other terms ``instead`` of some nodes."""
        if instead and self in instead:
            return instead[self]
        args = tuple(arg.term(instead) for arg in self.args) if self.meaning is None else ()
        term = self.meaning or Term(self.box, args, self.labels, self.word, self.tangle)
        if self.noted:
            term = Term("antecedent", (term,), (self.noted,), self.word)
        return Term("wide", (term,), (str(self.rank),), self.word) if self.rank else term
