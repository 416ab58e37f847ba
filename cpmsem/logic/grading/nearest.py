"""The graded search: how near a hypothesis comes, where nothing proves it.

Each referent of the hypothesis goes where its words and its links fit the premise best. The source
of words says what a word lacks there. Anything else that is amiss, such as a link with another
role, becomes a mark that faces I, and weighs some share of a whole word.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache

from cpmsem.errors import LimitError
from cpmsem.logic.facts import Block, Placed, WordOrder
from cpmsem.logic.grading.outline import OBJECT, SUBJECT, Outline, claims_of, offers_of
from cpmsem.logic.graph import Concept, Graph, Link, Region

# What a miss weighs, beside a word that is wholly unsupported. First, a link whose ends are joined
# in another way, or through a third referent, or not at all; and one whose role is the opposite.
_OTHER_ROLE, _INDIRECT, _BROKEN, _REVERSED = 0.2, 0.15, 0.3, 0.8
# A subject or an object whose event, or whose filler, finds no place at all.
_NO_EVENT = 0.6
# A mark such as a tense; a label that is missing; and one that a word has to be taken out of.
_MARK, _LABEL, _UNLICENSED = 0.1, 0.15, 0.15
# A word that is found, but on another referent.
_ELSEWHERE = 0.3
# The share of its words' lack that an event keeps if it only spells out a link: "in" as "wearing".
_SPELT_OUT = 0.6
# A Not that is missing; and words that exclude each other, which may yet be said of two things.
_NOT, _OPPOSED = 1.5, 0.7
# Each referent is moved to its best place, given the others, at most so many times.
_PASSES = 3
_NOWHERE = -1
_CORE = frozenset([SUBJECT, OBJECT])
_ANY_MARK = Concept("something")

Binding = Mapping[int, int]


def nearest_placement(premise: Graph, hypothesis: Graph, words: WordOrder) -> list[Placed]:
    """The hypothesis placed on the premise as well as it can be. What is left over faces I."""
    given = offers_of(premise.whole)
    pairs = _Search(words).outermost(claims_of(hypothesis.whole), given)
    used = {pair.individual for pair in pairs}
    spare = (block for referent, block in given.blocks.items() if block and referent not in used)
    return [*pairs, *(Placed(block, ()) for block in dict.fromkeys(spare))]


def nearest_denial(first: Graph, second: Graph, words: WordOrder) -> list[Placed]:
    """What one text denies, placed on what the other says, whichever way round fits best."""
    search, ways = _Search(words), []
    for denier, other in ((first, second), (second, first)):
        claims, given = claims_of(denier.whole), offers_of(other.whole)
        for region in claims.nots:
            denied = Outline().add(region)
            for referent in region.free:
                denied.say(referent, claims.blocks.get(referent, ()))
            ways.append(search.outermost(denied, given))
        ways.append(_opposed(search.outermost(claims, given), words))
    return min(ways, key=search.cost)


def _opposed(pairs: list[Placed], words: WordOrder) -> list[Placed]:
    """A placement as a denial: it needs a word that excludes the one that it faces, or a Not."""
    kept, apart = [], []
    for pair in pairs:
        if pair.flipped:
            kept.append(pair)
            continue
        wide = pair.wide
        # A dog that runs and a cat that runs are no conflict, so nouns do not count.
        for word in [each for each in wide if each.pos not in ("", "n")]:
            if opposites := [each for each in pair.narrow if words.excludes(each, word)]:
                apart.append(Placed((opposites[0],), (word,), apart=True))
                wide = tuple(each for each in wide if each != word)
        kept.append(pair._replace(wide=wide))
    return [*kept, *apart, _mark("same", _OPPOSED) if apart else _mark("not", _NOT)]


def _mark(name: str, weight: float, flipped: bool = False) -> Placed:
    return Placed((), (Concept(name),), flipped, weight=weight)


class _Search:
    """Places one outline on another, and then each of its Nots on one of the other's."""

    def __init__(self, words: WordOrder) -> None:
        self.lack = cache(words.lack)
        self.unit = self.lack((), (_ANY_MARK,))

    def cost(self, pairs: list[Placed]) -> float:
        return sum(p.weight * self.lack(p.narrow, p.wide) for p in pairs if not p.apart)

    def outermost(self, goal: Outline, given: Outline) -> list[Placed]:
        try:
            pairs = self._place(goal, given, {}, False)
        except RecursionError:
            raise LimitError("the sentences nest too deeply to be lined up.") from None
        # "Two dogs" and "and" copy parts of a graph, and a miss in each copy is still one miss.
        return [*{pair._replace(individual=_NOWHERE): pair for pair in pairs}.values()]

    def _place(self, goal: Outline, given: Outline, fixed: Binding, flipped: bool) -> list[Placed]:
        alignment = _Alignment(self, goal, given, fixed)
        pairs = [pair._replace(flipped=True) if flipped else pair for pair in alignment.pairs()]
        if goal.nots:
            # Not Y gives Not X when X gives Y, so inside a Not the two sides are exchanged.
            back = {place: referent for referent, place in alignment.places.items()}
            for region in goal.nots:
                ways = [
                    self._place(claims_of(other), offers_of(region), back, not flipped)
                    for other in _likeliest(given.nots, region)
                ]
                pairs += min([*ways, _unplaced(region, flipped)], key=self.cost)
        return pairs


def _likeliest(nots: list[Region], region: Region, count: int = 3) -> list[Region]:
    """The few Nots that have most words in common with one."""
    if len(nots) <= count:
        return nots

    def words(each: Region) -> set[Concept]:
        return {c for inner, _ in each.walk() for block in inner.blocks.values() for c in block}

    wanted = words(region)
    return sorted(nots, key=lambda each: len(words(each) ^ wanted))[:count]


def _unplaced(region: Region, flipped: bool) -> list[Placed]:
    """A Not that finds no place, and each block inside it."""
    blocks = ((b, negated) for inner, negated in region.walk(True) for b in inner.blocks.values())
    return [_mark("not", _NOT, flipped), *(Placed((), (*b,), flipped, neg) for b, neg in blocks)]


class _Alignment:
    """A place among the given referents for each of the goal's, or ``_NOWHERE``."""

    def __init__(self, search: _Search, goal: Outline, given: Outline, fixed: Binding) -> None:
        self._lack, self._unit, self._goal, self._given = search.lack, search.unit, goal, given
        self._said = {**given.blocks, _NOWHERE: ()}
        # For each word of a referent, what it lacks in each place.
        self._lacks = {
            word: {place: self._lack(block, (word,)) for place, block in self._said.items()}
            for block in goal.blocks.values()
            for word in block
            if word.pos
        }
        free = {r: self._fits(r) for r in goal.blocks if fixed.get(r) not in given.blocks}
        self.places = {r: fixed[r] for r in goal.blocks if r not in free}
        self.places |= {r: min(fits, key=fits.__getitem__) for r, fits in free.items()}
        for _ in range(_PASSES):
            if not [referent for referent, fits in free.items() if self._move(referent, fits)]:
                break

    def _fits(self, referent: int) -> dict[int, float]:
        """What a referent's words lack in each place."""
        rows = [self._lacks[word] for word in self._goal.blocks[referent] if word.pos]
        return {place: sum([row[place] for row in rows]) for place in self._said}

    def _move(self, referent: int, fits: dict[int, float]) -> bool:
        """Put a referent where it costs least, its links included. False if it is there."""
        links, start = self._goal.touching[referent], self.places[referent]

        def cost(place: int) -> float:
            self.places[referent] = place
            broken = self._unit * sum(map(self._link_weight, links))
            return broken + fits[place] * (_SPELT_OUT if self._spells_out(referent) else 1)

        best, least = start, cost(start)
        for place, fit in fits.items() if least else ():
            if place != start and fit * _SPELT_OUT < least and (found := cost(place)) < least:
                best, least = place, found
        self.places[referent] = best
        return best != start

    def _link_weight(self, link: Link) -> float:
        source, target, given = self.places[link.source], self.places[link.target], self._given
        if _NOWHERE in (source, target):
            return _NO_EVENT if link.role in _CORE else _INDIRECT
        roles = given.roles.get((source, target), ())
        if link.role in roles:
            return 0.0
        if link.role in _CORE and self._spells_out(link.source):
            return 0.0
        if link.role in _CORE and not _CORE.isdisjoint(roles):
            return _REVERSED
        if roles or source == target:
            return _OTHER_ROLE
        if link.role in given.roles.get((target, source), ()):
            return _REVERSED
        near = given.neighbours[source]
        return _INDIRECT if target in near or near & given.neighbours[target] else _BROKEN

    def _spells_out(self, referent: int) -> bool:
        """Whether an event lies on its own object, to which a link joins its subject."""
        fillers = self._goal.fillers
        subject, its_object = fillers.get((referent, SUBJECT)), fillers.get((referent, OBJECT))
        if subject is None or its_object is None:
            return False
        place = self.places[referent]
        if self.places[its_object] != place:
            return False
        return (self.places[subject], place) in self._given.roles

    def pairs(self) -> Iterator[Placed]:
        goal, given = self._goal, self._given
        for referent in goal.blocks:
            yield from self._words(referent)
            labels = given.labels.get(self.places[referent], frozenset())
            for label in sorted(labels.difference(goal.labels.get(referent, ()))):
                yield _mark(f"outside {label}", _UNLICENSED)
        for label, count in goal.counts.items():
            if given.counts.get(label, -1) < count:
                yield _mark(f"{label} {count}" if count else label, _LABEL)
        for link in goal.links:
            if weight := self._link_weight(link):
                yield _mark(
                    f"{self._name(link.source)} ─{link.role}→ {self._name(link.target)}", weight
                )

    def _name(self, referent: int) -> str:
        return next((word.lemma for word in self._goal.blocks[referent] if word.pos), "…")

    def _words(self, referent: int) -> Iterator[Placed]:
        """A referent's block on its place, less the marks and words that it lacks there."""
        place, weight = self.places[referent], _SPELT_OUT if self._spells_out(referent) else 1.0
        narrow: Block = self._said[place]
        wide = []
        for word in self._goal.blocks[referent]:
            if not word.pos:
                if word in narrow:
                    wide.append(word)
                else:
                    yield Placed((), (word,), weight=_MARK)
                continue
            lacks = self._lacks[word]
            other = min(lacks, key=lacks.__getitem__)
            if lacks[other] + _ELSEWHERE * self._unit < lacks[place] * weight:
                yield Placed(self._said[other], (word,), individual=other)
                yield _mark(f"{word.lemma} here", _ELSEWHERE)
            else:
                wide.append(word)
        if wide:
            yield Placed(narrow, tuple(wide), individual=place, weight=weight)
