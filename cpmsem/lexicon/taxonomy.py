"""What a taxonomy is: senses of words, and relations between senses."""

import unicodedata
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property

from cpmsem.errors import LexiconError, UsageError
from cpmsem.lexicon import index
from cpmsem.lexicon.morphology import Analysis, Morphology

PARTS_OF_SPEECH = ("n", "v", "a", "r")
RELATIONS = (
    *("hypernym", "hyponym", "instance_hypernym", "instance_hyponym", "similar", "head"),
    *("antonym", "entailment", "cause", "verb_group", "attribute", "derivation", "pertainym"),
    *("member_holonym", "part_holonym"),
)


def spelling(lemma: str) -> str:
    """A lemma as taxonomies spell it here.

    >>> spelling("Hot_dog")
    'hot dog'
    """
    return " ".join(unicodedata.normalize("NFC", lemma).lower().replace("_", " ").split())


def sense_name(lemma: str, pos: str, number: int) -> str:
    """The name of a lemma's sense, as NLTK writes it.

    >>> sense_name("hot dog", "n", 2)
    'hot_dog.n.02'
    """
    return f"{lemma.replace(' ', '_')}.{pos}.{number:02}"


class Taxonomy(ABC):
    """Words, their senses (synsets), and the relations between those.

    Synsets are integers, the parts of speech are n, v, a (satellites too) and r, and lemmas are in
    lower case with spaces. A subclass gives the five abstract methods, and overrides others where
    it knows more.
    """

    @abstractmethod
    def words(self) -> Sequence[str]:
        """Every lemma, sorted."""

    @abstractmethod
    def senses(self, lemma: str, pos: str) -> tuple[int, ...]:
        """The synsets of a lemma, commonest first; empty if it has none."""

    @abstractmethod
    def pos(self, synset: int) -> str:
        """The synset's part of speech."""

    @abstractmethod
    def lemmas(self, synset: int) -> tuple[str, ...]:
        """The distinct lemmas of a synset."""

    @abstractmethod
    def _related(self, synset: int, relation: str) -> tuple[int, ...]: ...

    def related(self, synset: int, relation: str) -> tuple[int, ...]:
        """The synsets one step away by one of ``RELATIONS``; empty if the taxonomy lacks it.

        WordNet gives antonym, derivation and pertainym between lemmas; here they join the synsets.
        """
        if relation not in RELATIONS:
            raise UsageError(f"{relation!r} is not a relation: choose from {', '.join(RELATIONS)}.")
        return self._related(synset, relation)

    def weight(self, hyponym: int, hypernym: int) -> float:
        """How far a link holds, in (0, 1]."""
        return 1.0

    def counts(self, lemma: str, pos: str) -> tuple[int, ...]:
        """How often each of :meth:`senses` is tagged in WordNet's concordances, or zeros."""
        return (0,) * len(self.senses(lemma, pos))

    def lexfile(self, synset: int) -> str:
        """The synset's lexicographer file, a broad class such as "noun.animal", or ""."""
        return ""

    def is_instance(self, synset: int) -> bool:
        """Whether the synset is an individual, such as Paris, and not a kind."""
        return bool(self._related(synset, "instance_hypernym"))

    def is_capitalised(self, lemma: str, synset: int) -> bool:
        """Whether the lemma is written only with a capital in this sense."""
        return False

    def frames(self, lemma: str) -> frozenset[int]:
        """The numbers of a verb's frames in all its senses: 8 is "Somebody ----s something"."""
        return frozenset()

    def sense_frames(self, synset: int) -> frozenset[int]:
        """The numbers of the frames that all of a verb sense's lemmas have."""
        return frozenset()

    def cues(self, synset: int) -> frozenset[str]:
        """What the wording of a sense's definition shows, such as "manner" for "in a … way"."""
        return frozenset()

    def name(self, synset: int) -> str:
        """The synset's name as NLTK writes it, such as "dog.n.01"."""
        lemma = self.lemmas(synset)[0]
        pos = "s" if self._related(synset, "head") else self.pos(synset)
        return sense_name(lemma, pos, self._numbered(lemma, pos).index(synset) + 1)

    def synset(self, name: str) -> int:
        """The synset that ``lemma.pos.number`` names, by any of its lemmas."""
        parts = str(name).lower().rsplit(".", 2)
        if len(parts) != 3 or parts[1] not in (*PARTS_OF_SPEECH, "s") or not parts[2].isdecimal():
            raise LexiconError(f'"{name}" is not the name of a sense: write it like "dog.n.01".')
        lemma, pos = spelling(parts[0]), parts[1]
        senses = self._numbered(lemma, pos)
        if len(parts[2]) < 9 and 1 <= int(parts[2]) <= len(senses):
            return senses[int(parts[2]) - 1]
        listed = [
            f"{sense_name(lemma, part, number)} ({self._hint(synset)})"
            for part in ([pos.replace("s", "a")] if senses else PARTS_OF_SPEECH)
            for number, synset in enumerate(self.senses(lemma, part), 1)
        ]
        there = f"It has {', '.join(listed)}." if listed else f'It has no word "{lemma}".'
        raise LexiconError(f'The taxonomy has no sense "{name}". {there}')

    def words_starting(self, prefix: str) -> Iterator[str]:
        """The lemmas that begin so, in order."""
        lemmas = self.words()
        at = bisect_left(lemmas, prefix)
        while at < len(lemmas) and lemmas[at].startswith(prefix):
            yield lemmas[at]
            at += 1

    def starts_phrase(self, words: str) -> bool:
        """Whether some lemma goes on after these words, as "hot dog" does after "hot"."""
        return any(self.words_starting(words + " "))

    def analyses(self, form: str) -> tuple[Analysis, ...]:
        """Every (lemma, part of speech, inflection) that a lower-case English form can be."""
        return self._morphology.analyses(form)

    @cached_property
    def _morphology(self) -> Morphology:
        exceptions = {pos: index.lines(f"exceptions.{pos}") for pos in PARTS_OF_SPEECH}
        return Morphology(self.counts, exceptions)

    def _numbered(self, lemma: str, pos: str) -> tuple[int, ...]:
        """The senses that a name counts through: NLTK numbers satellites (s) among themselves."""
        if pos == "s":
            return tuple(s for s in self.senses(lemma, "a") if self._related(s, "head"))
        return self.senses(lemma, pos)

    def _hint(self, synset: int) -> str:
        """A word or two that tell senses apart, for want of glosses."""
        for relation in ("hypernym", "instance_hypernym", "head"):
            for above in self._related(synset, relation):
                return self.lemmas(above)[0]
        return ", ".join(self.lemmas(synset)[:3])
