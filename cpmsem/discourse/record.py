"""The record of a discourse so far: what has been mentioned and said, and what is in reach."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from cpmsem.discourse.choices import Chooser, Option
from cpmsem.discourse.mentions import Mention, Predicate, Region
from cpmsem.discourse.nodes import Node
from cpmsem.discourse.passage import Passage, Wording
from cpmsem.discourse.references import References

# How many mentions back an unpinned pronoun looks.
MAX_MENTIONS = 60
# What stands among the free pronouns for an ellipsis that nothing filled, and for a pronoun whose
# antecedent hardly agrees with it, or comes later. A context may hold something better for either.
UNFILLED, DOUBTFUL = "…", "?"


class DiscourseRecord:
    """``sentence`` is the number of the sentence being read, whose tree hangs from ``root``.

    ``first`` is the number of its passage's first sentence. Any before that are context, in which
    a pronoun looks only if its own passage has nothing.
    """

    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self.references = References(wording)
        self.chooser = Chooser({})
        self.refused: frozenset[int] = frozenset()
        self.sentence, self.first = -1, 0
        self.root = Node("holder")
        self.regions = [Region()]
        self.mentions: list[Mention] = []
        # The mentions that have a noun, predicates among them.
        self.nouns: list[Mention] = []
        self.predicates: list[Predicate] = []
        # The first use of each pronoun that has no antecedent, by its wording.
        self.free: dict[str, Mention | None] = {}
        self._definites: dict[Hashable, Mention] = {}

    def begin(self, passage: Passage) -> None:
        self.first, self.refused = self.sentence + 1, passage.refused
        self.chooser = Chooser(passage.choices)

    def release(self, sentences: Sequence[Node]) -> None:
        """Undo the circles of references among nodes and mentions, so that they go at once."""
        for node in (node for root in sentences for node in root.walk()):
            node.parent = node.mention = None
        for mention in (*self.mentions, *self.nouns):
            vars(mention).clear()

    @property
    def recent(self) -> list[Mention]:
        return self.mentions[-MAX_MENTIONS:]

    @property
    def is_asserted(self) -> bool:
        """Whether what is being read lies under no negation or quantifier."""
        return len(self.regions) == 1

    def choose(self, node: Node, kind: str, options: Sequence[Option]) -> Any:
        place = self.sentence - self.first, self.wording.in_sentence(node.word)
        return self.chooser.choose(place, kind, options)

    def choose_source(self, site: Node, kind: str, options: Sequence[Option]) -> Any:
        """What fills an ellipsis, or None. A pin names a word of it."""
        own = [option for option in options if option.value.sentence >= self.first]
        if not own and (not options or UNFILLED in self.free):
            # What a premise leaves unsaid, its hypothesis leaves unsaid too.
            self.free[UNFILLED] = None
            return None
        pin = self.wording.pin(site.word)
        if named := [o for o in options if pin in o.phrases[1].lower().split()]:
            self.wording.meet(site.word)
            return min(named, key=lambda option: option.cost).value
        return self.choose(site, kind, own or options)

    def open(self) -> Region:
        """A new region, which lasts as long as the stretch that it is opened in."""
        self.regions.append(Region())
        return self.regions[-1]

    @contextmanager
    def stretch(self, is_closed: bool = False) -> Iterator[None]:
        """A stretch at whose end quantifiers stop binding. If it is closed, so do indefinites."""
        height = len(self.regions)
        if is_closed:
            self.open()
        yield
        for region in self.regions[height:]:
            region.is_open = False
        del self.regions[height:]

    def identify(self, mention: Mention, definite: Node) -> None:
        """Make a name or a definite the same as the first that was worded alike."""
        first = self._definites.setdefault(self._key(definite), mention)
        mention.same = first if first is not mention else None

    def known(self, definite: Node) -> Mention | None:
        return self._definites.get(self._key(definite))

    def _key(self, definite: Node) -> Hashable:
        return tuple(map(self._spelling, definite.walk()))

    def _spelling(self, node: Node) -> Hashable:
        if node.box == "pronoun" and node.mention:
            return node.mention.referent
        word = self.wording.word(node)
        return (word.lemma, word.form) if node.box == "word" else node.box
