"""Rebuild cpmsem/lexicon/data/vectors.npz from all-MiniLM-L6-v2 and WordNet 3.0's glosses.

    apt-get install wordnet-base
    pip install ".[encoder]"
    python scripts/build_vectors.py /usr/share/wordnet --encodings FOLDER

The encoder reads each lemma, and each synset's lemmas with its gloss. That takes some minutes, so its
output is kept in FOLDER. A sense's vector is its gloss's. A word's vector mixes its own encoding
with its senses', which agrees with people far better than either does alone.
cpmsem/lexicon/bundled.py describes the format.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from cpmsem.files import replacing
from cpmsem.lexicon import index, wordnet
from cpmsem.lexicon.bundled import FILE, STORED_DIM, unit_rows

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MOST_TOKENS, TOKENS_IN_A_BATCH = 48, 1024
# The share of a word's vector that comes from its senses.
SENSES_SHARE = 0.65
# Bytes for a row. They fill 8 MB.
BYTES = {"fine": 50, "coarse": 20}


def glosses(folder: Path) -> list[str]:
    """Each synset's lemmas, definition and examples, in the order of the embedded index."""
    files = (folder / f"data.{name}" for name in ("noun", "verb", "adj", "adv"))
    lines = [line for file in files for line in file.read_text().splitlines() if line[0] != " "]
    return [
        f"{', '.join(wordnet().lemmas(synset))}: {line.partition(' | ')[2].strip()}"
        for synset, line in zip(range(len(wordnet())), lines, strict=True)
    ]


def encode(texts: Sequence[str]) -> np.ndarray:
    """The mean of the encoder's last layer. Texts of one length go together, with no padding."""
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    model = AutoModel.from_pretrained(ENCODER).eval().to(torch.bfloat16)
    tokens = tokenizer(list(texts), truncation=True, max_length=MOST_TOKENS)["input_ids"]
    by_length = defaultdict(list)
    for row, each in enumerate(tokens):
        by_length[len(each)].append(row)
    encodings = np.zeros((len(texts), model.config.hidden_size), np.float16)
    with torch.inference_mode():
        for length, rows in by_length.items():
            size = TOKENS_IN_A_BATCH // length
            for batch in (rows[start : start + size] for start in range(0, len(rows), size)):
                states = model(torch.tensor([tokens[row] for row in batch])).last_hidden_state
                encodings[batch] = states.float().mean(dim=1).numpy()
    return encodings


def encoded(texts: Sequence[str], file: Path) -> np.ndarray:
    if not file.exists():
        np.save(file, encode(texts))
    return unit_rows(np.load(file).astype(np.float32))


def nearest_centres(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    halves = (centres**2).sum(axis=1) / 2
    chunks = np.array_split(points, len(points) // 2048 + 1)
    return np.concatenate([(chunk @ centres.T - halves).argmax(axis=1) for chunk in chunks])


def k_means(points: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    centres = points[rng.choice(len(points), 256, replace=False)]
    for _ in range(15):
        nearest = nearest_centres(points, centres)
        sizes = np.bincount(nearest, minlength=256)
        sums = np.stack([np.bincount(nearest, column, 256) for column in points.T], axis=1)
        centres[sizes > 0] = sums[sizes > 0] / sizes[sizes > 0, None]
    return centres


def quantise(rows: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The group of each coordinate, the codebook, and ``size`` bytes for each row."""
    rng = np.random.default_rng(0)
    # Coordinates that vary more get more bits, so their groups are smaller.
    shares = rows.var(axis=0) ** 0.75
    groups = ((np.cumsum(shares) - shares) / shares.sum() * size).astype("u1")
    codebook = np.zeros((256, rows.shape[1]), "<f2")
    codes = np.zeros((len(rows), size), "u1")
    sample = rng.choice(len(rows), 30_000, replace=False)
    for group in np.unique(groups):
        points = rows[:, groups == group]
        codebook[:, groups == group] = centres = k_means(points[sample], rng)
        codes[:, group] = nearest_centres(points, centres)
    return groups, codebook, codes


def build(lemmas: np.ndarray, senses: np.ndarray, tokens: set[str]) -> dict[str, np.ndarray]:
    """The arrays of the file, from the encodings and the words that the encoder knows whole."""
    sense_of, counts = (np.asarray(index.column(name)) for name in ("senses", "counts"))
    sizes = np.asarray(index.column("senses.sizes"))
    word_of = np.repeat(np.arange(len(sizes)), sizes)
    starts = np.cumsum(sizes, dtype=int) - sizes
    ranks = np.arange(len(word_of)) - starts[word_of] + 1
    tagged_words, tagged_senses = np.unique(word_of[counts > 0]), np.unique(sense_of[counts > 0])

    # Most of WordNet is Latin names and jargon, so the axes are fitted to the words that are used.
    lemmas = unit_rows(lemmas - lemmas[tagged_words].mean(axis=0))
    senses = unit_rows(senses - senses[tagged_senses].mean(axis=0))
    weights = ((counts + 1 / ranks) ** 0.7).astype(np.float32)
    meanings = unit_rows(np.add.reduceat(senses[sense_of] * weights[:, None], starts))
    words = unit_rows((1 - SENSES_SHARE) * lemmas + SENSES_SHARE * meanings)
    centre = words[tagged_words].mean(axis=0)
    axes = np.linalg.eigh(np.cov(words[tagged_words].T))[1][:, ::-1][:, :STORED_DIM]
    rows = (np.vstack([words, senses]) - centre) @ axes.astype(np.float32)

    is_everyday = np.array([word in tokens for word in wordnet().words()])
    is_everyday[tagged_words] = True
    is_fine = np.concatenate([is_everyday, np.zeros(len(senses), bool)])
    is_fine[len(words) + sense_of[(counts > 0) | (is_everyday[word_of] & (ranks == 1))]] = True
    cosines = np.einsum("ij,ij->i", lemmas[word_of], senses[sense_of])
    arrays = {
        "typicality": np.round(100 * cosines).astype("i1"),
        "words.is_fine": np.packbits(is_fine[: len(words)]),
        "senses.is_fine": np.packbits(is_fine[len(words) :]),
    }
    for cut, chosen in (("fine", is_fine), ("coarse", ~is_fine)):
        groups, codebook, codes = quantise(rows[chosen], BYTES[cut])
        split = chosen[: len(words)].sum()
        arrays |= {f"{cut}.groups": groups, f"{cut}.codebook": codebook}
        arrays |= {f"words.{cut}": codes[:split], f"senses.{cut}": codes[split:]}
    return arrays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("wordnet", type=Path, help="the folder of WordNet's database files")
    parser.add_argument("--encodings", type=Path, required=True, help="where to keep them")
    options = parser.parse_args()
    options.encodings.mkdir(parents=True, exist_ok=True)
    arrays = build(
        encoded(wordnet().words(), options.encodings / "lemmas.npy"),
        encoded(glosses(options.wordnet), options.encodings / "glosses.npy"),
        set(AutoTokenizer.from_pretrained(ENCODER).get_vocab()),
    )
    with replacing(FILE) as scratch:
        np.savez(scratch, **arrays)
    print(f"{FILE}: {FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
