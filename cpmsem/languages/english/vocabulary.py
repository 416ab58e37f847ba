"""The open classes of English: what the parser needs to know of a word, from a taxonomy."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import log

from cpmsem.grammar import Analysis
from cpmsem.languages.english.nominals import given_names
from cpmsem.languages.english.properties import properties
from cpmsem.lexicon.taxonomy import Taxonomy, sense_name, spelling
from cpmsem.lexicon.wordnet import wordnet

_PINNED = re.compile(
    r"(?P<word>\S*\w\w|\w(?=\.\w\.\d))\.(?P<pos>[nvars])(?:\.(?P<number>\d{1,3}))?"
)
_MODEL_NAME = re.compile(r"[A-Z][A-Z\d]+(-[A-Z\d]+)+|[A-Z]+\d[A-Z\d]*")
_NUMBER = re.compile(r"[-+]?\d[\d,.:/-]*(?<=\d)")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)", re.IGNORECASE)
# The share of a lemma's uses that each of its forms has.
_FORM_SHARES = {"plural": 0.3, "third": 0.2, "past": 0.2, "participle": 0.2, "ing": 0.2}
_BASE_SHARES = {"v": 0.3}
_COST_PER_NAT = 6
_HIGHEST_COST = 40
_UNCAPITALISED_COST = 12
_RARE_PHRASE_COST = 30
_NICKNAME_COST = 24
_CAPITALISED = frozenset(["capitalised"])
_PARTICIPIAL_COST = 8
_VERBAL_NOUN_COST = 30
_CONVERSION_COST = 6
_MOST_HYPHENATED = 8
_CACHED_WORDS = 4096
# Tagged uses from which a noun in -ing, such as "building", is no longer felt to be a verb.
_ESTABLISHED = 10
# "hot dog" and "hard drive" name goods, but colours and sizes mean what they say.
_GOODS = {"noun.food", "noun.artifact"}
_PLAIN_ADJECTIVES = {"like:chromatic", "like:white", "like:black", "like:large", "like:small"}
# Part of speech, form, the ending that marks it, and its cost, for words that are not known.
_GUESSES = (
    ("n", "base", "", 10),
    ("n", "plural", "s", 5),
    ("v", "base", "", 20),
    ("v", "third", "s", 15),
    ("v", "past", "ed", 5),
    ("v", "participle", "ed", 5),
    ("v", "ing", "ing", 0),
    ("a", "base", "", 20),
    ("r", "base", "", 30),
)


class EnglishVocabulary:
    """Lemmas, inflections and verb frames from WordNet, and from a ``taxonomy`` of the user's.

    An analysis costs more the smaller its share of the form's tagged uses. Its tags are
    ``frame:8`` for a verb frame, ``like:large`` for an adjective of that cluster, a lexicographer
    file such as ``noun.time``, and ``phrase`` with ``ending:up`` for a verb of several words.
    """

    def __init__(self, taxonomy: Taxonomy | None = None) -> None:
        self.sources = [wordnet()] if taxonomy in (None, wordnet()) else [taxonomy, wordnet()]

    def properties(self, lemma: str, pos: str) -> frozenset[str]:
        return frozenset().union(*(properties(source, lemma, pos) for source in self.sources))

    def starts_phrase(self, words: str) -> bool:
        return _is_hyphenated_person(words) or any(
            source.starts_phrase(start)
            for source in self.sources
            for start in _stems(source, words)
        )

    def analyses(self, text: str, initial: bool) -> Sequence[Analysis]:
        if _NUMBER.fullmatch(text):
            return [Analysis(text, "number", "base")]
        if _MODEL_NAME.fullmatch(text) and not self._common(spelling(text)):
            return [Analysis(text.lower(), "name", "base", tags=_CAPITALISED)]
        if _ORDINAL.fullmatch(text):
            return [Analysis(text.lower(), "a", "base", 0, frozenset(["like:ordinal"]))]
        if (pinned := _PINNED.fullmatch(text.lower())) and not self._common(text.lower()):
            return self._pinned(spelling(pinned["word"]), pinned["pos"], pinned["number"])
        common = self._common(spelling(text))
        if not common and " " in text and _is_hyphenated_person(text.lower().rpartition(" ")[0]):
            hyphenated = self._common(spelling(text).replace(" ", "-"))
            return [each for each in hyphenated if each.pos == "n"]
        if any("like:cardinal" in each.tags for each in common) and re.search("[- ]", text):
            # The grammar reads "twenty-five" word by word, as a number.
            return []
        in_capitals = text.removesuffix("s").isupper() and len(text) > 3
        if not common or not text[0].isupper() or in_capitals:
            return common
        name = Analysis(spelling(text), "name", "base", tags=_CAPITALISED)
        # A noun that only ever names an individual is that name.
        common = [each for each in common if not self._only_names(each)]
        is_given = name.lemma in given_names() and given_names()[name.lemma].is_common
        proper = [each for each in common if self._is_proper_kind(each) and not is_given]
        if not any(each.pos == "a" for each in common):
            # A noun for a people serves as its adjective: "the Sunni heartland".
            peoples = [e for e in proper if "noun.person" in e.tags and e.form == "base"]
            proper += (Analysis(e.lemma, "a", "base", e.cost + _CONVERSION_COST) for e in peoples)
        if initial:
            return [*self._opening_name(name), *_dearer(common, 2)]
        others = [each for each in common if each not in proper]
        return [
            name._replace(cost=8 if proper and not self._is_name(name.lemma) else 0),
            *proper,
            *_dearer(others),
        ]

    def guesses(self, text: str, initial: bool) -> Sequence[Analysis]:
        if not any(character.isalnum() for character in text):
            return []
        word = text.lower()
        found = [
            Analysis(_stem(word, ending), pos, form, cost, frozenset(["unknown"]))
            for pos, form, ending, cost in _GUESSES
            if word.endswith(ending) and len(word) > len(ending) + 1 - (not ending)
        ]
        if word.endswith("ly"):
            found.append(Analysis(word, "r", "base", 0, frozenset(["unknown"])))
        if text[0].isupper():
            is_plural_acronym = text.endswith("s") and text[:-1].isupper()
            cost = 14 if is_plural_acronym else 4 if text.isupper() else 7 * initial
            found = _dearer(found) if text.isupper() else found
            found.append(Analysis(word, "name", "base", cost, _CAPITALISED))
        return found

    def _pinned(self, word: str, pos: str, number: str | None) -> list[Analysis]:
        part = pos.replace("s", "a")
        found = [each._replace(cost=0) for each in self._common(word) if each.pos == part]
        found = [each for each in found if each.lemma == word] or found
        found = found or [Analysis(word, part, "base")]
        if number is None:
            return found
        source = self.sources[0]
        sense = source.name(source.synset(sense_name(found[0].lemma, pos, int(number))))
        return [each._replace(sense=sense) for each in found if each.lemma == found[0].lemma]

    def _common(self, form: str) -> list[Analysis]:
        weighed = dict(self._weighed(form))
        top = max(weighed.values(), default=1.0)
        verbal = {each.form for each in weighed if each.lemma != form}
        found = []
        for each, weight in weighed.items():
            cost = min(_HIGHEST_COST, round(_COST_PER_NAT * log(top / weight)))
            # "is surrounded" should be the same word as in "is surrounded by people", and "a man
            # fishing" is no kind of fishing.
            cost += _PARTICIPIAL_COST * ({"a": "participle", "n": "ing"}.get(each.pos) in verbal)
            found.append(each._replace(cost=each.cost + cost))
        if " " not in form and not any(each.pos == "n" for each in found):
            found += _as_nouns(form, found)
        return found

    def _weighed(self, form: str) -> Iterator[tuple[Analysis, float]]:
        for source in self.sources:
            for lemma, pos, inflection in source.analyses(form) if _may_list(source, form) else ():
                uses = sum(source.counts(lemma, pos))
                share = _FORM_SHARES.get(inflection, _BASE_SHARES.get(pos, 0.7))
                doubtful = source is wordnet() and self._is_doubtful_phrase(lemma, pos, uses)
                cost = _RARE_PHRASE_COST if doubtful or _ends_in_a_verb(form, lemma) else 0
                tags = _tags(source, lemma, pos)
                if inflection in ("comparative", "superlative"):
                    # The bigger of two mice is not big, so the form is a concept of its own.
                    lemma, tags = form, frozenset(["degree"])
                yield Analysis(lemma, pos, inflection, cost, tags), (uses + 0.5) * share

    def _is_doubtful_phrase(self, lemma: str, pos: str, uses: int) -> bool:
        """Whether words that WordNet lists together more likely mean what they say one by one.

        "black cat" is listed as a marten, "dog racing" as a sport, and "in line" as an adjective.
        """
        first, _, rest = lemma.partition(" ")
        if not rest:
            return False
        if pos == "v":
            # "buy food" is listed as a way to buy, and should still have an object.
            is_object = sum(wordnet().counts(rest, "n")) > sum(wordnet().counts(rest, "r"))
            return is_object and not uses
        if pos != "n":
            return True
        net = wordnet()
        if not net.analyses(first) or first in ("a", "in", "on", "at", "no", "one", "two"):
            return True
        if not uses and any(form == "ing" for _, _, form in net.analyses(rest)):
            return sum(net.counts(rest, "n")) < _ESTABLISHED
        if sum(net.counts(first, "a")) <= sum(net.counts(first, "n")):
            return False
        fields = {net.lexfile(sense) for sense in net.senses(lemma, "n")}
        is_goods = bool(fields & _GOODS) and not _tags(net, first, "a") & _PLAIN_ADJECTIVES
        return _is_kind_of_last_word(net, lemma) or not (uses or is_goods)

    def _is_proper_kind(self, analysis: Analysis) -> bool:
        """Whether the word is written with a capital and is no individual, as "Mexican" is."""
        net = wordnet()
        first = net.senses(analysis.lemma, analysis.pos)[:1]
        return any(net.is_capitalised(analysis.lemma, s) and not net.is_instance(s) for s in first)

    def _only_names(self, analysis: Analysis) -> bool:
        net = wordnet()
        senses = net.senses(analysis.lemma, "n") if analysis.pos == "n" else ()
        is_own = len(self.sources) > 1 and self.sources[0].senses(analysis.lemma, "n")
        is_plain = bool(senses) and analysis.form == "base" and not is_own
        return is_plain and all(map(net.is_instance, senses))

    def _opening_name(self, name: Analysis) -> list[Analysis]:
        """The name, if a dictionary word that opens a sentence may be one, as "Grace" may."""
        net, given = wordnet(), given_names().get(name.lemma)
        if self._is_name(name.lemma) or self._only_names(name._replace(pos="n")):
            return [name]
        if given is None:
            # "Spot barks". The tag keeps the word from being part of a longer name.
            return [name._replace(cost=_NICKNAME_COST, tags=frozenset(["opening"]))]
        uses = sum(sum(net.counts(name.lemma, pos)) for pos in "nva")
        is_likely = given.is_common and not any(net.counts(name.lemma, "a"))
        return [name._replace(cost=0 if is_likely or uses <= _ESTABLISHED else _RARE_PHRASE_COST)]

    def _is_name(self, lemma: str) -> bool:
        net = wordnet()
        counted = list(zip(net.senses(lemma, "n"), net.counts(lemma, "n"), strict=True))
        common_uses = sum(count for sense, count in counted if not net.is_instance(sense))
        named = [sense for sense, _ in counted if net.is_instance(sense)]
        return bool(named) and common_uses <= 2 and not any(net.counts(lemma, p) for p in "ar")


def _as_nouns(form: str, analyses: Sequence[Analysis]) -> list[Analysis]:
    """A verb can be pressed into service as a noun: "a hover vehicle", "your lurking"."""
    forms = {each.form for each in analyses if each.pos == "v"}
    if "ing" in forms:
        return [Analysis(form, "n", "base", _VERBAL_NOUN_COST)]
    is_only_verb = "base" in forms and all(each.pos == "v" for each in analyses)
    return [Analysis(form, "n", "base", _HIGHEST_COST)] if is_only_verb else []


def _ends_in_a_verb(form: str, lemma: str) -> bool:
    """Whether a phrase only looks inflected: "John does" is hardly the plural of "John Doe"."""
    start, _, last = form.rpartition(" ")
    listed = lemma.rpartition(" ")[2]
    if not start or last == listed or any(wordnet().counts(listed, "n")):
        return False
    return any(pos == "v" and verb != listed for verb, pos, _ in wordnet().analyses(last))


def _may_list(source: Taxonomy, form: str) -> bool:
    """A quick test that spares the analysis of most runs of words: does any lemma begin so?"""
    start, _, last = form.rpartition(" ")
    if not start:
        return True
    prefixes = (f"{a} {b}" for a in _stems(source, start) for b in _stems(source, last))
    return any(any(source.words_starting(prefix)) for prefix in prefixes)


def _stems(source: Taxonomy, form: str) -> set[str]:
    """The words as they are, and with the first one in each of its base forms."""
    first, space, rest = form.partition(" ")
    return {form, *(lemma + space + rest for lemma, _, _ in source.analyses(first))}


@lru_cache(_CACHED_WORDS)
def _is_hyphenated_person(start: str) -> bool:
    """Whether these words begin a noun for a person that has hyphens, as "mother-in-law" has."""
    following = islice(wordnet().words_starting(start.replace(" ", "-") + "-"), _MOST_HYPHENATED)
    return any(_is_person(word) and _is_person(word.partition("-")[0]) for word in following)


def _is_person(noun: str) -> bool:
    net = wordnet()
    return any(net.lexfile(sense) == "noun.person" for sense in net.senses(noun, "n")[:1])


def _dearer(analyses: list[Analysis], cost: int = _UNCAPITALISED_COST) -> list[Analysis]:
    return [each._replace(cost=each.cost + cost) for each in analyses]


def _is_kind_of_last_word(net: Taxonomy, lemma: str) -> bool:
    heads = set(net.senses(lemma.rpartition(" ")[2], "n")[:2])
    return any({s, *net.related(s, "hypernym")} & heads for s in net.senses(lemma, "n"))


def _tags(source: Taxonomy, lemma: str, pos: str) -> frozenset[str]:
    senses = source.senses(lemma, pos)
    tags = {source.lexfile(sense) for sense in senses[:1]}
    if pos == "v":
        tags.update(f"frame:{number}" for number in source.frames(lemma))
        if " " in lemma:
            tags.update(["phrase", f"ending:{lemma.partition(' ')[2]}"])
    if pos == "a" and senses:
        heads = source.related(senses[0], "head") or senses[:1]
        tags.update(f"like:{source.lemmas(head)[0]}" for head in heads)
    return frozenset(tags)


def _stem(word: str, ending: str) -> str:
    stem = word.removesuffix(ending)
    if ending == "s":
        return stem[:-1] if stem.endswith(("che", "she", "xe", "sse")) else stem
    doubled = ending and stem[-1] == stem[-2] and stem[-1] not in "lsfz"
    return stem[:-1] if doubled else stem
