"""From whatever a user has to a Taxonomy, or to Vectors."""

import os
import re
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from cpmsem.errors import LexiconError, UsageError
from cpmsem.lexicon.hub import TokenVectors, download
from cpmsem.lexicon.nltk_taxonomy import NltkTaxonomy
from cpmsem.lexicon.pair_taxonomy import from_pairs, read_pairs
from cpmsem.lexicon.taxonomy import Taxonomy
from cpmsem.lexicon.vector_cache import FileVectors
from cpmsem.lexicon.vectors import Vectors, table_of
from cpmsem.lexicon.wordnet import wordnet

_GLOVE = "stanfordnlp/glove"


def load_taxonomy(source: Any = None) -> Taxonomy:
    """The embedded WordNet (None), an NLTK WordNet reader, or a file or list of pairs.

    >>> pets = load_taxonomy([("poodle", "dog"), ("dog", "pet", 0.8)])
    >>> [pets.name(synset) for synset in pets.related(pets.synset("dog.n.01"), "hyponym")]
    ['poodle.n.01']
    """
    if source is None:
        return wordnet()
    if isinstance(source, Taxonomy):
        return source
    if isinstance(source, str | os.PathLike):
        return read_pairs(os.path.expanduser(source))
    try:
        if hasattr(source, "synset_from_pos_and_offset"):
            return NltkTaxonomy(source)
    except LookupError as fault:  # NLTK loads a corpus when it is first touched.
        raise LexiconError(
            'NLTK has no WordNet data. Run nltk.download("wordnet"), or leave taxonomy out to '
            "use the embedded WordNet 3.0."
        ) from fault
    if isinstance(source, Iterable):
        return from_pairs(source)
    raise UsageError(
        "A taxonomy is a path, a list of (hyponym, hypernym) pairs or an NLTK WordNet reader, "
        f"not {type(source).__name__}."
    )


def load_vectors(source: Any, dim: int | None = None) -> Vectors:
    """Vectors from a file, "hf:owner/name" on Hugging Face, a gensim KeyedVectors or a mapping.

    ``dim`` chooses among the files of an archive such as glove.6B.zip, and must fit the vectors.

    >>> load_vectors({"dog": [1, 0], "cat": [0, 1]}).get("cat")
    array([0., 1.])
    """
    source = getattr(source, "wv", source)  # a gensim model keeps its KeyedVectors there
    if isinstance(source, Vectors):
        vectors = source
    elif isinstance(source, str) and source.startswith("hf:"):
        vectors = _from_hub(source.removeprefix("hf:").strip("/"), dim)
    elif isinstance(source, str | os.PathLike) and os.fspath(source):
        vectors = _from_path(Path(os.path.expanduser(source)), dim)
    elif hasattr(source, "index_to_key") and hasattr(source, "vectors"):
        # For each repeated word in a file, gensim leaves a row whose key is None.
        rows = [row for row, key in enumerate(source.index_to_key) if key is not None]
        words = [source.index_to_key[row] for row in rows]
        vectors = table_of("gensim KeyedVectors", words, source.vectors[rows])
    elif isinstance(source, Mapping):
        vectors = table_of("a mapping", list(source), list(source.values()))
    else:
        raise UsageError(
            'Vectors are a path, "hf:owner/name", a gensim KeyedVectors or a mapping from words '
            f"to vectors, not {source!r:.60}."
        )
    if dim is not None and dim != vectors.dim:
        raise LexiconError(
            f"dim={dim} conflicts with the vectors ({vectors.name}), which have {vectors.dim} "
            "dimensions. Leave dim out."
        )
    return vectors


def _from_hub(name: str, dim: int | None) -> Vectors:
    if name == _GLOVE:
        name = f"{_GLOVE}/glove.6B.zip/glove.6B.{dim or 50}d.txt"
    parts = re.fullmatch(r"([^/]+/[^/]+)(?:/(.+?\.zip)/(.+)|/(.+))?", name)
    if parts is None:
        raise LexiconError(f'"hf:{name}" should be "hf:owner/name" or "hf:owner/name/file".')
    repository, archive, member, file = parts.groups()
    if archive or file:
        return _from_path(download(repository, archive or file) / (member or ""), dim)
    return TokenVectors(repository)


def _from_path(path: Path, dim: int | None) -> Vectors:
    for archive in (path, *path.parents):
        if archive.suffix.lower() == ".zip" and os.path.isfile(archive):
            wanted = None if archive == path else path.relative_to(archive).as_posix()
            return FileVectors(archive, _member(archive, wanted, dim))
    if os.path.isfile(path):
        return FileVectors(path)
    if os.path.isfile(path / "tokenizer.json"):
        return TokenVectors(path)
    raise LexiconError(
        f"There is no vector file {path}. Give the path of a GloVe, word2vec or fastText file, "
        'or a name on Hugging Face such as "hf:stanfordnlp/glove".'
    )


def _member(archive: Path, wanted: str | None, dim: int | None) -> str:
    try:
        with zipfile.ZipFile(archive) as opened:
            names = opened.namelist()
    except (OSError, zipfile.BadZipFile) as fault:
        raise LexiconError(
            f"Cannot read {archive}: {fault}. If it was cut short, fetch it again."
        ) from fault
    names = [name for name in names if not name.endswith("/") and not name.startswith("__MACOSX")]
    if wanted:
        chosen = [name for name in names if name == wanted]
    else:
        chosen = [name for name in names if f".{dim}d." in name] or names
    if len(chosen) != 1:
        raise LexiconError(
            f"{archive} holds {', '.join(names[:10]) or 'nothing'}. Choose one, "
            f'as in "{archive}/{names[0] if names else "vectors.txt"}".'
        )
    return chosen[0]
