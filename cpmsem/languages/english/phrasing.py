"""Regions of a graph put back into English, for the steps of a proof."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from cpmsem.lexicon import index
from cpmsem.lexicon.wordnet import wordnet
from cpmsem.logic.facts import Binding
from cpmsem.logic.graph import AGENT, AT_LEAST, SAME, Concept, Opaque, Region, is_event

_SUBJECTS = ("subject", AGENT)
_TENSES = ("past", "future")
_VARIABLES = "xyzuvw"


class Phrasing:
    """Says what regions claim. An individual is "a dog" when it is new, and then "the dog"."""

    def __init__(self, said: Mapping[int, Iterable[Concept]]) -> None:
        self._said = {individual: list(concepts) for individual, concepts in said.items()}
        self._names: dict[int, str] = {}
        self._uses: Counter[str] = Counter()

    def name(self, individual: int) -> str:
        """ "Tom", "the dog", or "dog 2" for the second dog that is spoken of."""
        if individual not in self._names:
            concepts = self._said.get(individual, [])
            if not (name := _proper_name(concepts)):
                noun = _noun(concepts)
                self._uses[noun] += 1
                name = f"the {noun}" if self._uses[noun] == 1 else f"{noun} {self._uses[noun]}"
            self._names[individual] = name
        return self._names[individual]

    def claim(self, region: Region, binding: Binding, is_new: bool = True) -> str:
        """What a region says. Unless ``is_new``, its own referents are known individuals too."""
        own = set(region.referents) if is_new else set(region.referents) - binding.keys()
        for referent in own.intersection(binding):
            self._said.setdefault(binding[referent], region.blocks.get(referent, []))
        known = {r: i for r, i in binding.items() if r not in own}
        return _Clause(self, region, known, {}).text()


class _Clause:
    def __init__(
        self, phrasing: Phrasing, region: Region, known: Binding, outer: dict[int, str]
    ) -> None:
        self._phrasing, self._region, self._known = phrasing, region, known
        # How to refer again to a referent that has been introduced but is no known individual.
        self._again = dict(outer)

    def text(self) -> str:
        parts = self._assertions()
        parts += [self._inside(inside).denial() for inside in self._region.negations]
        return " and ".join(parts) or "there is something"

    def denial(self) -> str:
        """A Not round the region, as "if", "or" or "not"."""
        condition = " and ".join(self._assertions())
        if not self._region.negations:
            return f"it is not so that {condition or 'there is something'}"
        cases = " or ".join(self._inside(case).text() for case in self._region.negations)
        return f"if {condition}, then {cases}" if condition else f"either {cases}"

    def _inside(self, region: Region, more: dict[int, str] | None = None) -> _Clause:
        return _Clause(self._phrasing, region, self._known, self._again | (more or {}))

    def _assertions(self) -> list[str]:
        region = self._region
        anchors = {opaque.anchor for opaque in region.opaques}
        events = [
            referent
            for referent in region.referents
            if is_event(block := region.blocks.get(referent, ()))
            or (referent in anchors and block and not any(concept.pos for concept in block))
        ]
        parts = [self._event(event) for event in events]
        for role, source, target in region.links:
            if source not in events and source != target:
                parts.append(f"{self._thing(source)} {_relation(role)} {self._thing(target)}")
        parts += [self._opaque(each) for each in region.opaques if each.anchor not in events]
        for referent, block in region.blocks.items():
            if referent in events or not (described := _predicate(block)):
                continue
            if referent not in region.referents or (referent in self._known and not parts):
                parts.append(f"{self._thing(referent)} is {described}")
        unsaid = [r for r in region.referents if r not in (*events, *self._again, *self._known)]
        return [*(f"there is {self._thing(referent)}" for referent in unsaid), *parts]

    def _event(self, event: int) -> str:
        block = self._region.blocks[event]
        roles = [(role, end) for role, source, end in self._region.links if source == event != end]
        subjects = [self._thing(end) for role, end in roles if role in _SUBJECTS]
        inside = [self._opaque(each) for each in self._region.opaques if each.anchor == event]
        marks = " ".join(concept.lemma for concept in block if not concept.pos).split()
        verbs = [concept.lemma for concept in block if concept.pos == "v"]
        if not verbs:
            return " ".join([*(f"in the {mark}," for mark in marks if mark in _TENSES), *inside])
        words = [*(subjects or ["something"]), _inflected(verbs[0], marks)]
        for role, end in sorted(roles, key=lambda each: not each[0].startswith("object")):
            if role not in _SUBJECTS:
                words += (
                    [self._thing(end)] if role.startswith("object") else [role, self._thing(end)]
                )
        self._again[event] = f"the {verbs[0]} event"
        return " ".join([*words, *(c.lemma for c in block if c.pos not in ("", "v")), *inside])

    def _opaque(self, opaque: Opaque) -> str:
        if opaque.bound is None:
            if opaque.anchor is not None and opaque.anchor not in self._known:
                self._again.setdefault(opaque.anchor, "it")
            return f"[{opaque.label}: {self._inside(opaque.parts[0][0]).text()}]"
        noun, scope = (self._inside(part, {opaque.bound: "it"}).text() for part, _ in opaque.parts)
        many = f"at least {opaque.count}" if opaque.label == AT_LEAST else opaque.label
        return f"for {many} of the things of which {noun}, {scope}"

    def _thing(self, referent: int) -> str:
        if referent in self._again:
            return self._again[referent]
        if referent in self._known:
            return self._phrasing.name(self._known[referent])
        block = self._region.blocks.get(referent, [])
        if not block and self._region.negations:
            # In a rule, things of which nothing is said are told apart by letters.
            self._again[referent] = _VARIABLES[len(self._again) % len(_VARIABLES)]
            return self._again[referent]
        name = _proper_name(block)
        self._again[referent] = name or f"that {_noun(block)}"
        return name or _indefinite(block)


def _proper_name(concepts: Iterable[Concept]) -> str:
    return " ".join(c.lemma.title() for c in concepts if c.pos == "name" and not c.against)


def _noun(concepts: Iterable[Concept]) -> str:
    plain = [concept for concept in concepts if not concept.against]
    verb = next((f"{c.lemma} event" for c in plain if c.pos == "v"), "thing")
    return next((concept.lemma for concept in plain if concept.pos == "n"), verb)


def _indefinite(block: list[Concept]) -> str:
    noun = _noun(block)
    words = " ".join([*(c.lemma for c in block if c.pos and c.lemma != noun), noun])
    return "something" if words == "thing" else f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def _predicate(block: list[Concept]) -> str:
    if any(concept.pos == "n" and not concept.against for concept in block):
        return _indefinite([concept for concept in block if concept.pos != "name"])
    return " and ".join(concept.lemma for concept in block if concept.pos not in ("", "name"))


def _relation(role: str) -> str:
    """What stands between the two ends of a link: "is in", "is taller than"."""
    degree, _, adjective = role.partition(" ")
    if degree == "more" and adjective:
        return f"is {_form(adjective, 'a', 'comparative', 'er') or role} than"
    if degree == "as" and adjective:
        return f"is at least as {adjective} as"
    return "is" if role == SAME else f"is {role}"


def _inflected(verb: str, marks: list[str]) -> str:
    stem, space, rest = verb.partition(" ")
    if "future" in marks:
        return f"will {verb}"
    form = _form(stem, "v", "past", "ed") if "past" in marks else _form(stem, "v", "third", "s")
    return (form or stem) + space + rest


@lru_cache(maxsize=1024)
def _form(lemma: str, pos: str, inflection: str, ending: str) -> str | None:
    """A word's inflected form: the first of its possible spellings that is analysed as that."""
    listed = (line.split("\t") for line in index.lines(f"exceptions.{pos}"))
    irregular = [form for form, its_lemma in listed if its_lemma == lemma]
    stems = (lemma, f"{lemma}e", lemma[:-1], f"{lemma[:-1]}i", f"{lemma[:-1]}ie", lemma + lemma[-1])
    forms = [*irregular, *(stem + ending for stem in stems), lemma]
    return next((f for f in forms if (lemma, pos, inflection) in wordnet().analyses(f)), None)
