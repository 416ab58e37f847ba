"""WordNet 3.0, embedded: its senses, relations, verb frames and sense counts, without glosses."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from cpmsem.lexicon import index
from cpmsem.lexicon.taxonomy import PARTS_OF_SPEECH, Taxonomy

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
# What the wording of a definition can show. scripts/build_wordnet.py has the wordings.
GLOSS_CUES = ("manner", "degree", "place", "time", "respect", "doubt", "shortfall")
_CACHED_WORDS = 1 << 15


class WordNet(Taxonomy):
    """WordNet 3.0 (Princeton University). Get it from :func:`wordnet`.

    >>> wn = wordnet()
    >>> dog = wn.senses("dog", "n")[0]
    >>> [wn.name(synset) for synset in wn.related(dog, "hypernym")]
    ['domestic_animal.n.01', 'canine.n.02']
    >>> wn.name(wn.synset("auto.n.01"))
    'car.n.01'
    >>> wn.analyses("eaten")
    (('eat', 'v', 'participle'),)
    """

    def __repr__(self) -> str:
        return "wordnet()"

    def __reduce__(self) -> tuple[object, tuple[()]]:
        return wordnet, ()

    def __len__(self) -> int:
        return len(index.column("pos"))

    def words(self) -> Sequence[str]:
        return index.lines("words")

    def words_starting(self, prefix: str) -> Iterator[str]:
        return _words().starting(prefix)

    def number(self, lemma: str) -> int | None:
        """Where a lemma stands among the :meth:`words`, if it is one."""
        return _number(lemma)

    def senses(self, lemma: str, pos: str) -> tuple[int, ...]:
        return () if _number(lemma) is None else _entry(lemma, pos)[0]

    def counts(self, lemma: str, pos: str) -> tuple[int, ...]:
        return () if _number(lemma) is None else _entry(lemma, pos)[1]

    def pos(self, synset: int) -> str:
        return PARTS_OF_SPEECH[index.column("pos")[synset]]

    def lemmas(self, synset: int) -> tuple[str, ...]:
        return _lemmas(synset)

    def lexfile(self, synset: int) -> str:
        return LEXFILES[index.column("lexfile")[synset]]

    def is_capitalised(self, lemma: str, synset: int) -> bool:
        capitals = index.row("members", synset, "capitals")
        return (lemma, 1) in zip(self.lemmas(synset), capitals, strict=True)

    def frames(self, lemma: str) -> frozenset[int]:
        return frozenset(_row("frames", lemma))

    def sense_frames(self, synset: int) -> frozenset[int]:
        return frozenset(index.row("sense_frames", synset))

    def cues(self, synset: int) -> frozenset[str]:
        bits = index.column("cues")[synset]
        return frozenset(cue for bit, cue in enumerate(GLOSS_CUES) if bits >> bit & 1)

    def _related(self, synset: int, relation: str) -> tuple[int, ...]:
        return index.row(relation, synset)


@cache
def _words() -> index.SortedLines:
    return index.SortedLines("words")


@lru_cache(_CACHED_WORDS)
def _number(lemma: str) -> int | None:
    return _words().number(lemma)


def _row(table: str, lemma: str, beside: str | None = None) -> tuple[int, ...]:
    number = _number(lemma)
    return () if number is None else index.row(table, number, beside)


@lru_cache(_CACHED_WORDS)
def _entry(lemma: str, pos: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """A word's senses, and their counts."""
    parts = index.column("pos")
    senses = _row("senses", lemma)
    own = [at for at, sense in enumerate(senses) if PARTS_OF_SPEECH[parts[sense]] == pos]
    if not own:
        return (), ()
    counts = _row("senses", lemma, "counts")
    return tuple([senses[at] for at in own]), tuple([counts[at] for at in own])


@lru_cache(_CACHED_WORDS)
def _lemmas(synset: int) -> tuple[str, ...]:
    return tuple([_words()[word] for word in index.row("members", synset)])


@cache
def wordnet() -> WordNet:
    """The embedded WordNet, shared by all its users.

    >>> wordnet().lemmas(wordnet().synset("poodle.n.01"))
    ('poodle', 'poodle dog')
    """
    return WordNet()
