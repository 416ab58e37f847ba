"""Rebuild cpmsem/lexicon/data/ from the WordNet 3.0 database files, with NLTK's reader.

    apt-get install wordnet-base wordnet-sense-index
    python scripts/build_wordnet.py /usr/share/wordnet

The same files always give the same bytes. cpmsem/lexicon/index.py describes the format.
"""

import argparse
import io
import itertools
import re
import shutil
import tempfile
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import nltk
import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from cpmsem.files import replacing
from cpmsem.lexicon.index import DATA, VERSION
from cpmsem.lexicon.nltk_taxonomy import neighbours
from cpmsem.lexicon.taxonomy import PARTS_OF_SPEECH, RELATIONS, spelling
from cpmsem.lexicon.wordnet import GLOSS_CUES, LEXFILES

FILE_NAMES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# The wording by which a definition shows each cue, and the parts of speech for which it does.
WORDINGS = {
    "manner": ("r", r"\b(manner|way|fashion)\b|^with(out)? |^by (means of|hand)|^(in|as) .*style"),
    "degree": ("r", r"\b(degree|extent|intensifiers?)\b"),
    "place": (
        "r",
        r"\b(place|position|direction|location|side|distance|towards?|surface|shore|ship|floor)\b",
    ),
    "time": ("r", r"\b(times?|day|night|week|month|year|hour|period|moment|delay|morning)\b"),
    "respect": ("r", r"\b(regard to|respect to|point of view|standpoint|in terms of|concerned)\b"),
    "doubt": (
        "ar",
        r"\b(alleged|supposed|reputed|purported|presumed|pretended|feigned|simulated|imagined"
        r"|hypothe\w+|in name only|not (genuine|real|actual|yet)|imitation of|by repute|rumou?r\w*"
        r"|appearing as such|existing (only )?in (possibility|the mind|imagination))\b",
    ),
    "shortfall": (
        "r",
        r"^(not|no|never|almost|nearly|in no|to no|by no|on no|only)\b"
        r"|\b(not (quite|fully|wholly|completely)|imprecise|according to|in part|appearances?)\b",
    ),
}


class Reader(WordNetCorpusReader):
    """NLTK's reader, less its map to other versions, which needs a downloaded corpus."""

    def map_wn(self, version: str = "wordnet") -> None:
        return None


def open_reader(source: Path, scratch: Path) -> Reader:
    """Read a copy of ``source`` that has the ``lexnames`` file, which Debian leaves out."""
    for pattern in ("data.*", "index.*", "*.exc", "cntlist.rev"):
        for file in source.glob(pattern):
            shutil.copy(file, scratch)
    rows = (f"{number:02} {name} 0\n" for number, name in enumerate(LEXFILES))
    (scratch / "lexnames").write_text("".join(rows))
    nltk.data.path.append(str(scratch))
    with warnings.catch_warnings(action="ignore"):
        return Reader(str(scratch), None)


def place(synset: Any) -> tuple[int, int]:
    return PARTS_OF_SPEECH.index(synset.pos().replace("s", "a")), synset.offset()


def tagged_uses(reader: Reader) -> dict[tuple[str, int, int], int]:
    """Counts by lemma and place. ``Lemma.count`` misses satellites whose head has a marker."""
    uses = {}
    with reader.open("index.sense") as lines:
        for key, offset, _, count in map(str.split, lines):
            lemma, kind = key.split("%")
            pos = PARTS_OF_SPEECH.index("nvara"[int(kind[0]) - 1])
            uses[spelling(lemma), pos, int(offset)] = int(count)
    return uses


def cues(synset: Any) -> int:
    """The ``GLOSS_CUES`` that a synset's definition shows, as bits."""
    pos, definition = PARTS_OF_SPEECH[place(synset)[0]], synset.definition()
    wordings = (WORDINGS[cue] for cue in GLOSS_CUES)
    return sum(
        1 << bit
        for bit, (parts, wording) in enumerate(wordings)
        if pos in parts and re.search(wording, definition)
    )


def text(lines: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode("ascii"), np.uint8)


def rows(name: str, table: Sequence[Sequence[int]], dtype: str = "<i4") -> dict[str, np.ndarray]:
    return {
        f"{name}.sizes": np.array([len(row) for row in table], "<u2"),
        name: np.array([value for row in table for value in row], dtype),
    }


def build(reader: Reader) -> dict[str, np.ndarray]:
    """The arrays of the index."""
    synsets = sorted(reader.all_synsets(), key=place)
    ids = {place(synset): number for number, synset in enumerate(synsets)}
    offsets = {spelling(name): by for name, by in reader._lemma_pos_offset_map.items() if by}
    words = sorted(offsets)
    word_ids = {word: number for number, word in enumerate(words)}
    places = [
        [(p, at) for p, pos in enumerate(PARTS_OF_SPEECH) for at in offsets[word].get(pos, ())]
        for word in words
    ]
    uses = tagged_uses(reader)
    members, capitals = [], []
    frames: list[set[int]] = [set() for _ in words]
    for synset in synsets:
        capitalised: dict[int, bool] = {}
        for lemma in synset.lemmas():
            word = word_ids[spelling(lemma.name())]
            # "earth" and "Earth" share a synset: the word is a name only if it always is.
            capitalised[word] = capitalised.get(word, True) and lemma.name()[0].isupper()
            frames[word].update(lemma.frame_ids())
        members.append(list(capitalised))
        capitals.extend(capitalised.values())
    arrays = {
        "version": np.array([VERSION], "<i4"),
        "words": text(words),
        "pos": np.array([place(synset)[0] for synset in synsets], "u1"),
        "lexfile": np.array([LEXFILES.index(synset.lexname()) for synset in synsets], "u1"),
        "cues": np.array([cues(synset) for synset in synsets], "u1"),
        "capitals": np.array(capitals, "u1"),
        "counts": np.array(
            [uses[word, *at] for word, row in zip(words, places, strict=True) for at in row], "<u2"
        ),
        **rows("senses", [[ids[at] for at in row] for row in places]),
        **rows("members", members),
        **rows("frames", [sorted(row) for row in frames], "u1"),
        **rows("sense_frames", [sorted(set(synset.frame_ids())) for synset in synsets], "u1"),
    }
    for relation in RELATIONS:
        table = [sorted({ids[place(n)] for n in neighbours(s, relation)}) for s in synsets]
        arrays |= rows(relation, table)
    for pos, name in FILE_NAMES.items():
        with reader.open(f"{name}.exc") as lines:
            pairs = {(form, lemma) for form, *lemmas in map(str.split, lines) for lemma in lemmas}
        arrays[f"exceptions.{pos}"] = text(
            f"{spelling(form)}\t{spelling(lemma)}" for form, lemma in sorted(pairs)
        )
    return arrays


def write(arrays: dict[str, np.ndarray], path: Path) -> None:
    """Like ``np.savez_compressed``, with no dates in the archive."""
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, array in sorted(arrays.items()):
            content = io.BytesIO()
            np.save(content, array, allow_pickle=False)
            entry = zipfile.ZipInfo(f"{name}.npy")
            archive.writestr(entry, content.getvalue(), zipfile.ZIP_DEFLATED, 9)


def notice(source: Path) -> str:
    """The licence, which heads each data file as numbered lines."""
    with (source / "data.noun").open() as lines:
        head = itertools.takewhile(lambda line: line.startswith("  "), lines)
        return "".join(line.strip().partition(" ")[2] + "\n" for line in head)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("source", type=Path, help="the folder of data.noun and index.sense")
    parser.add_argument("--output", type=Path, default=DATA)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        arrays = build(open_reader(arguments.source, Path(scratch)))
    arguments.output.mkdir(parents=True, exist_ok=True)
    write(arrays, arguments.output / "wordnet.npz")
    (arguments.output / "WORDNET_LICENSE").write_text(notice(arguments.source))


if __name__ == "__main__":
    main()
