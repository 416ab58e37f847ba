"""WordNet 3.0, embedded: its senses, relations, verb frames and sense counts, without glosses."""

from bisect import bisect_left
from functools import cache, cached_property

from cpmsem.errors import LexiconError, UsageError
from cpmsem.lexicon import index
from cpmsem.lexicon.morphology import Analysis, Morphology

PARTS_OF_SPEECH = ("n", "v", "a", "r")
RELATIONS = (
    *("hypernym", "hyponym", "instance_hypernym", "instance_hyponym", "similar", "head"),
    *("antonym", "entailment", "cause", "verb_group", "attribute", "derivation", "pertainym"),
)
_NOUN_FILES = """Tops act animal artifact attribute body cognition communication event feeling food
    group location motive object person phenomenon plant possession process quantity relation shape
    state substance time"""
_VERB_FILES = """body change cognition communication competition consumption contact creation
    emotion motion perception possession social stative weather"""
LEXFILES = (
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
)


def spelling(lemma: str) -> str:
    """A lemma as taxonomies spell it here.

    >>> spelling("Hot_dog")
    'hot dog'
    """
    return " ".join(lemma.lower().replace("_", " ").split())


def check_relation(relation: str) -> None:
    """Refuse a misspelt relation, which would otherwise look like an empty one."""
    if relation not in RELATIONS:
        raise UsageError(f"{relation!r} is not a relation: choose from {', '.join(RELATIONS)}.")


class WordNet:
    """WordNet 3.0 (Princeton University). Get it from :func:`wordnet`.

    Synsets are integers, the parts of speech are n, v, a (satellites too) and r, and lemmas are in
    lower case with spaces.

    >>> wn = wordnet()
    >>> dog = wn.senses("dog", "n")[0]
    >>> [wn.name(synset) for synset in wn.related(dog, "hypernym")]
    ['domestic_animal.n.01', 'canine.n.02']
    """

    def __repr__(self) -> str:
        return "wordnet()"

    def __reduce__(self) -> tuple[object, tuple[()]]:
        return wordnet, ()

    def __len__(self) -> int:
        return len(index.column("pos"))

    def senses(self, lemma: str, pos: str) -> tuple[int, ...]:
        """The synsets of a lemma, commonest first; empty if it has none."""
        word = self._word(lemma)
        if word is None:
            return ()
        return tuple([synset for synset in index.row("senses", word) if self.pos(synset) == pos])

    def counts(self, lemma: str, pos: str) -> tuple[int, ...]:
        """How often each of :meth:`senses` is tagged in WordNet's concordances."""
        word = self._word(lemma)
        if word is None:
            return ()
        pairs = zip(index.row("senses", word), index.row("senses", word, "counts"), strict=True)
        return tuple([count for synset, count in pairs if self.pos(synset) == pos])

    def name(self, synset: int) -> str:
        """The synset's name as NLTK writes it, such as "dog.n.01"."""
        lemma = index.lines("words")[index.row("members", synset)[0]]
        pos = "s" if index.row("head", synset) else self.pos(synset)
        number = self._numbered(lemma, pos).index(synset) + 1
        return f"{lemma.replace(' ', '_')}.{pos}.{number:02}"

    def synset(self, name: str) -> int:
        """The synset that ``lemma.pos.number`` names, by any of its lemmas.

        >>> wordnet().name(wordnet().synset("auto.n.01"))
        'car.n.01'
        """
        parts = name.lower().rsplit(".", 2)
        if len(parts) != 3 or parts[1] not in (*PARTS_OF_SPEECH, "s") or not parts[2].isdecimal():
            raise LexiconError(f'"{name}" is not the name of a sense: write it like "dog.n.01".')
        lemma, pos = spelling(parts[0]), parts[1]
        senses = self._numbered(lemma, pos)
        if len(parts[2]) < 9 and 1 <= int(parts[2]) <= len(senses):
            return senses[int(parts[2]) - 1]
        listed = [
            f"{lemma.replace(' ', '_')}.{part}.{number:02} ({self._hint(synset)})"
            for part in ([pos.replace("s", "a")] if senses else PARTS_OF_SPEECH)
            for number, synset in enumerate(self.senses(lemma, part), 1)
        ]
        there = f"There are {', '.join(listed)}." if listed else f'It has no word "{lemma}".'
        raise LexiconError(f'WordNet has no sense "{name}". {there}')

    def pos(self, synset: int) -> str:
        """The synset's part of speech."""
        return PARTS_OF_SPEECH[index.column("pos")[synset]]

    def lemmas(self, synset: int) -> tuple[str, ...]:
        """The distinct lemmas of a synset."""
        words = index.lines("words")
        return tuple([words[word] for word in index.row("members", synset)])

    def lexfile(self, synset: int) -> str:
        """The synset's lexicographer file, a broad class such as "noun.animal"."""
        return LEXFILES[index.column("lexfile")[synset]]

    def is_instance(self, synset: int) -> bool:
        """Whether the synset is an individual, such as Paris, and not a kind."""
        return bool(index.row("instance_hypernym", synset))

    def is_capitalised(self, lemma: str, synset: int) -> bool:
        """Whether WordNet writes the lemma only with a capital in this sense."""
        capitals = index.row("members", synset, "capitals")
        return (lemma, 1) in zip(self.lemmas(synset), capitals, strict=True)

    def related(self, synset: int, relation: str) -> tuple[int, ...]:
        """The synsets one step away by one of ``RELATIONS``.

        WordNet gives antonym, derivation and pertainym between lemmas; here they join the synsets.
        """
        check_relation(relation)
        return index.row(relation, synset)

    def weight(self, hyponym: int, hypernym: int) -> float:
        """The weight of a link: always 1."""
        return 1.0

    def frames(self, lemma: str) -> frozenset[int]:
        """The numbers of a verb's frames in all its senses: 8 is "Somebody ----s something"."""
        word = self._word(lemma)
        return frozenset(() if word is None else index.row("frames", word))

    def starts_phrase(self, words: str) -> bool:
        """Whether some lemma goes on after these words, as "hot dog" does after "hot"."""
        lemmas, prefix = index.lines("words"), words + " "
        at = bisect_left(lemmas, prefix)
        return at < len(lemmas) and lemmas[at].startswith(prefix)

    def analyses(self, form: str) -> tuple[Analysis, ...]:
        """Every (lemma, part of speech, inflection) that a lower-case form can be.

        >>> wordnet().analyses("eaten"), wordnet().analyses("picked up")[0]
        ((('eat', 'v', 'participle'),), ('pick up', 'v', 'past'))
        """
        return self._morphology.analyses(form)

    @cached_property
    def _morphology(self) -> Morphology:
        exceptions = {pos: index.lines(f"exceptions.{pos}") for pos in PARTS_OF_SPEECH}
        return Morphology(self.counts, exceptions)

    def _word(self, lemma: str) -> int | None:
        words = index.lines("words")
        at = bisect_left(words, lemma)
        return at if at < len(words) and words[at] == lemma else None

    def _numbered(self, lemma: str, pos: str) -> tuple[int, ...]:
        """The senses that a name counts through: NLTK numbers satellites (s) among themselves."""
        if pos == "s":
            return tuple(synset for synset in self.senses(lemma, "a") if index.row("head", synset))
        return self.senses(lemma, pos)

    def _hint(self, synset: int) -> str:
        """A word or two that tell senses apart, for want of glosses."""
        for relation in ("hypernym", "instance_hypernym", "head"):
            for above in self.related(synset, relation):
                return self.lemmas(above)[0]
        return ", ".join(self.lemmas(synset)[:3])


@cache
def wordnet() -> WordNet:
    """The embedded WordNet, shared by all its users.

    >>> wordnet().lemmas(wordnet().synset("poodle.n.01"))
    ('poodle', 'poodle dog')
    """
    return WordNet()
