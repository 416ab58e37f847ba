"""WordNet 3.0, embedded: its senses, relations, verb frames and sense counts, without glosses."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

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

    def senses(self, lemma: str, pos: str) -> tuple[int, ...]:
        parts = index.column("pos")
        return tuple([s for s in self._row("senses", lemma) if PARTS_OF_SPEECH[parts[s]] == pos])

    def counts(self, lemma: str, pos: str) -> tuple[int, ...]:
        if not (senses := self._row("senses", lemma)):
            return ()
        pairs = zip(senses, self._row("senses", lemma, "counts"), strict=True)
        return tuple([count for synset, count in pairs if self.pos(synset) == pos])

    def pos(self, synset: int) -> str:
        return PARTS_OF_SPEECH[index.column("pos")[synset]]

    def lemmas(self, synset: int) -> tuple[str, ...]:
        words = index.lines("words")
        return tuple([words[word] for word in index.row("members", synset)])

    def lexfile(self, synset: int) -> str:
        return LEXFILES[index.column("lexfile")[synset]]

    def is_capitalised(self, lemma: str, synset: int) -> bool:
        capitals = index.row("members", synset, "capitals")
        return (lemma, 1) in zip(self.lemmas(synset), capitals, strict=True)

    def frames(self, lemma: str) -> frozenset[int]:
        return frozenset(self._row("frames", lemma))

    def sense_frames(self, synset: int) -> frozenset[int]:
        return frozenset(index.row("sense_frames", synset))

    def cues(self, synset: int) -> frozenset[str]:
        bits = index.column("cues")[synset]
        return frozenset(cue for bit, cue in enumerate(GLOSS_CUES) if bits >> bit & 1)

    def _related(self, synset: int, relation: str) -> tuple[int, ...]:
        return index.row(relation, synset)

    def _row(self, table: str, lemma: str, beside: str | None = None) -> tuple[int, ...]:
        words = index.lines("words")
        at = bisect_left(words, lemma)
        return index.row(table, at, beside) if at < len(words) and words[at] == lemma else ()


@cache
def wordnet() -> WordNet:
    """The embedded WordNet, shared by all its users.

    >>> wordnet().lemmas(wordnet().synset("poodle.n.01"))
    ('poodle', 'poodle dog')
    """
    return WordNet()
