"""Any wordnet that NLTK can read, as a taxonomy."""

import threading
import warnings
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from cpmsem.lexicon.taxonomy import PARTS_OF_SPEECH, Taxonomy, spelling

_SYNSET_POINTERS = {
    "hypernym": "hypernyms",
    "hyponym": "hyponyms",
    "instance_hypernym": "instance_hypernyms",
    "instance_hyponym": "instance_hyponyms",
    "similar": "similar_tos",
    "entailment": "entailments",
    "cause": "causes",
    "verb_group": "verb_groups",
    "attribute": "attributes",
    "member_holonym": "member_holonyms",
    "part_holonym": "part_holonyms",
}
_LEMMA_POINTERS = {
    "antonym": "antonyms",
    "derivation": "derivationally_related_forms",
    "pertainym": "pertainyms",
}
# A reader seeks in files that it keeps open, and two taxonomies may share one reader.
_READING = threading.RLock()


def neighbours(synset: Any, relation: str) -> list[Any]:
    """The NLTK synsets one step from an NLTK synset."""
    if relation == "head":
        return synset.similar_tos() if synset.pos() == "s" else []
    if relation in _SYNSET_POINTERS:
        return getattr(synset, _SYNSET_POINTERS[relation])()
    pointer = _LEMMA_POINTERS[relation]
    return [other.synset() for lemma in synset.lemmas() for other in getattr(lemma, pointer)()]


def _number(synset: Any) -> int:
    return 4 * synset.offset() + PARTS_OF_SPEECH.index(synset.pos().replace("s", "a"))


def _reopen(kind: Any, root: str, data_path: list[str]) -> "NltkTaxonomy":
    import nltk

    # NLTK reads only under the folders on its path, to which the user may have added.
    nltk.data.path += [folder for folder in data_path if folder not in nltk.data.path]
    with warnings.catch_warnings(action="ignore"):  # that no other languages were given
        return NltkTaxonomy(kind(root, None))


class NltkTaxonomy(Taxonomy):
    """A ``WordNetCorpusReader``, such as ``nltk.corpus.wordnet``."""

    def __init__(self, reader: Any) -> None:
        self._reader = reader

    def __repr__(self) -> str:
        return f"load_taxonomy({self._reader!r})"

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        import nltk

        # First, as a lazy reader changes its class when it loads. Within a zip archive, only the
        # slash marks a folder.
        root = f"{self._reader.root}/"
        return _reopen, (type(self._reader), root, [*map(str, nltk.data.path)])

    def words(self) -> Sequence[str]:
        return self._words

    def senses(self, lemma: str, pos: str) -> tuple[int, ...]:
        return tuple(dict.fromkeys(_number(entry.synset()) for entry in self._entries(lemma, pos)))

    def counts(self, lemma: str, pos: str) -> tuple[int, ...]:
        counts: dict[int, int] = {}
        with _READING:
            for entry in self._entries(lemma, pos):
                counts.setdefault(_number(entry.synset()), entry.count())
        return tuple(counts.values())

    def pos(self, synset: int) -> str:
        return PARTS_OF_SPEECH[synset % 4]

    def name(self, synset: int) -> str:
        return self._synset(synset).name()

    def lemmas(self, synset: int) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(spelling, self._synset(synset).lemma_names())))

    def lexfile(self, synset: int) -> str:
        return self._synset(synset).lexname()

    def is_capitalised(self, lemma: str, synset: int) -> bool:
        written = [name for name in self._synset(synset).lemma_names() if spelling(name) == lemma]
        return bool(written) and all(name[0].isupper() for name in written)

    def frames(self, lemma: str) -> frozenset[int]:
        return frozenset(n for entry in self._entries(lemma, "v") for n in entry.frame_ids())

    def _related(self, synset: int, relation: str) -> tuple[int, ...]:
        with _READING:
            return tuple(sorted(set(map(_number, neighbours(self._synset(synset), relation)))))

    @cached_property
    def _words(self) -> list[str]:
        with _READING:
            return sorted(
                {
                    spelling(name)
                    for p in PARTS_OF_SPEECH
                    for name in self._reader.all_lemma_names(p)
                }
            )

    def _entries(self, lemma: str, pos: str) -> list[Any]:
        with _READING:
            return self._reader.lemmas(lemma.replace(" ", "_"), pos)

    def _synset(self, synset: int) -> Any:
        with _READING:
            return self._reader.synset_from_pos_and_offset(self.pos(synset), synset // 4)
