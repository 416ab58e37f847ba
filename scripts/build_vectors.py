"""Rebuild cpmsem/lexicon/data/vectors.npz from WordNet 3.0 and two models on Hugging Face.

    apt-get install wordnet-base
    pip install ".[encoder]"
    python scripts/build_vectors.py /usr/share/wordnet --encodings FOLDER

The models take some minutes, so their output is kept in FOLDER.

- The encoder reads each lemma, and each synset's lemmas with its gloss.
- A word's vector mixes its own encoding with its senses', which agrees with people far better than
  either does alone.
- A sense's vector is its gloss's, mixed with those of its neighbours in WordNet.
- A verb's subject and object each have the mean vector of the nouns that a masked language model
  puts in that place. Glosses do not say that what is clicked is a button.

cpmsem/lexicon/bundled.py describes the format.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoModelForMaskedLM, AutoTokenizer

from cpmsem.files import replacing
from cpmsem.lexicon import index, wordnet
from cpmsem.lexicon.bundled import FILE, ROLES, STORED_DIM, unit_rows

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
FILLER = "distilbert/distilbert-base-uncased"
GAPS = {
    "object": ("he began to {} the [MASK].", "you can {} a [MASK]."),
    "subject": ("i watched the [MASK] {}.", "a [MASK] can {}."),
}
FILLERS_KEPT = 60
MOST_TOKENS, TOKENS_IN_A_BATCH = 48, 1024
# The share of a word's vector that comes from its senses.
SENSES_SHARE = 0.65
# What a sense takes from the senses one, two and three steps away by some relations.
NEIGHBOURS = {
    ("hypernym", "instance_hypernym", "head"): (0.3, 0.3, 0.25),
    ("hyponym", "similar"): (0.4, 0.3),
    ("derivation",): (0.2,),
}
# Bytes for a row. They fill 8 MB.
BYTES = {"fine": 48, "coarse": 20}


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


def fill(gap: str, verbs: Sequence[str], nouns: Sequence[str]) -> np.ndarray:
    """For each verb, the log probability of each noun in the gap."""
    tokenizer = AutoTokenizer.from_pretrained(FILLER)
    model = AutoModelForMaskedLM.from_pretrained(FILLER).eval().to(torch.bfloat16)
    columns, rows = tokenizer.convert_tokens_to_ids(list(nouns)), []
    with torch.inference_mode():
        for start in range(0, len(verbs), 128):
            texts = [gap.format(verb) for verb in verbs[start : start + 128]]
            batch = tokenizer(texts, padding=True, return_tensors="pt", return_token_type_ids=False)
            scores = model(**batch).logits[batch["input_ids"] == tokenizer.mask_token_id]
            rows.append(scores[:, columns].float().log_softmax(dim=1).numpy())
    return np.concatenate(rows).astype(np.float16)


def kept(file: Path, compute: Callable[..., np.ndarray], *arguments: object) -> np.ndarray:
    if not file.exists():
        np.save(file, compute(*arguments))
    return np.load(file).astype(np.float32)


def smoothed(senses: np.ndarray) -> np.ndarray:
    """Each sense mixed with its neighbours, so that a general one stands for its kinds too."""
    total = senses.copy()
    for relations, shares in NEIGHBOURS.items():
        steps = [
            [other for relation in relations for other in wordnet().related(synset, relation)]
            for synset in range(len(senses))
        ]
        reached = senses
        for share in shares:
            nothing = np.zeros_like(senses[0])
            reached = np.array([reached[row].mean(axis=0) if row else nothing for row in steps])
            total += share * reached
    return unit_rows(total)


def typical_fillers(
    fillings: Sequence[np.ndarray], nouns: Sequence[str], words: np.ndarray, senses: np.ndarray
) -> np.ndarray:
    """For each verb, the mean of the nouns that fit it better than other verbs.

    Each noun is taken in the sense that is nearest to the rest: among buttons, a mouse is a device.
    """
    chances = (np.exp(filling) + 1e-12 for filling in fillings)
    weights = sum(p**0.5 * np.maximum(np.log(p / p.mean(axis=0)) - 1, 0) for p in chances)
    candidates = [senses[list(wordnet().senses(noun, "n"))] for noun in nouns]
    priors = [0.03 * np.log1p(wordnet().counts(noun, "n")) for noun in nouns]
    means = np.zeros((len(weights), words.shape[1]), np.float32)
    for mean, weight in zip(means, weights, strict=True):
        best = np.argsort(-weight)[:FILLERS_KEPT]
        others = unit_rows(weight[best] @ words[best] - weight[best, None] * words[best])
        for noun, rest in zip(best, others, strict=True):
            chosen = np.argmax(candidates[noun] @ rest + priors[noun])
            mean += weight[noun] * candidates[noun][chosen]
    means = unit_rows(means)
    return unit_rows(means - means.mean(axis=0) / 2)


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


def packed(tables: dict[str, tuple[np.ndarray, np.ndarray]]) -> dict[str, np.ndarray]:
    """The arrays for some tables, each given as its rows and as which of them are cut finely."""
    arrays = {f"{name}.is_fine": np.packbits(is_fine) for name, (_, is_fine) in tables.items()}
    for cut, size in BYTES.items():
        parts = [rows[is_fine == (cut == "fine")] for rows, is_fine in tables.values()]
        groups, codebook, codes = quantise(np.vstack(parts), size)
        arrays |= {f"{cut}.groups": groups, f"{cut}.codebook": codebook}
        ends = np.cumsum([len(part) for part in parts])
        for name, part in zip(tables, np.split(codes, ends[:-1]), strict=True):
            arrays[f"{name}.{cut}"] = part
    return arrays


def build(source: Path, folder: Path) -> dict[str, np.ndarray]:
    """The arrays of the file."""
    net = wordnet()
    sense_of, counts = (np.asarray(index.column(name)) for name in ("senses", "counts"))
    sizes = np.asarray(index.column("senses.sizes"))
    word_of = np.repeat(np.arange(len(sizes)), sizes)
    starts = np.cumsum(sizes, dtype=int) - sizes
    ranks = np.arange(len(word_of)) - starts[word_of] + 1
    tagged_words, tagged_senses = np.unique(word_of[counts > 0]), np.unique(sense_of[counts > 0])

    # Most of WordNet is Latin names and jargon, so the axes are fitted to the words that are used.
    lemmas = unit_rows(kept(folder / "lemmas.npy", encode, net.words()))
    lemmas = unit_rows(lemmas - lemmas[tagged_words].mean(axis=0))
    senses = unit_rows(kept(folder / "glosses.npy", encode, glosses(source)))
    senses = unit_rows(senses - senses[tagged_senses].mean(axis=0))
    cosines = np.einsum("ij,ij->i", lemmas[word_of], senses[sense_of])
    weights = ((counts + 1 / ranks) ** 0.7).astype(np.float32)
    meanings = unit_rows(np.add.reduceat(senses[sense_of] * weights[:, None], starts))
    words = unit_rows((1 - SENSES_SHARE) * lemmas + SENSES_SHARE * meanings)
    centre = words[tagged_words].mean(axis=0)
    axes = np.linalg.eigh(np.cov(words[tagged_words].T))[1][:, ::-1][:, :STORED_DIM]
    words, senses = (unit_rows((x - centre) @ axes.astype(np.float32)) for x in (words, senses))

    tokens = AutoTokenizer.from_pretrained(ENCODER).get_vocab()
    is_everyday = np.array([word in tokens for word in net.words()])
    is_noun = is_everyday & [len(w) > 2 and bool(net.senses(w, "n")) for w in net.words()]
    is_everyday[tagged_words] = True
    is_verb = np.array(
        [w in tokens or (" " not in w and any(net.counts(w, "v"))) for w in net.words()]
    ) & [bool(net.senses(w, "v")) for w in net.words()]
    is_common = np.zeros(len(senses), bool)
    is_common[sense_of[(counts > 0) | (is_everyday[word_of] & (ranks == 1))]] = True
    tables = {"words": (words, is_everyday), "senses": (smoothed(senses), is_common)}

    nouns, verbs = ([net.words()[at] for at in np.flatnonzero(x)] for x in (is_noun, is_verb))
    for role in ROLES:
        files = (folder / f"{role}{number}.npy" for number in range(len(GAPS[role])))
        fillings = [kept(f, fill, g, verbs, nouns) for f, g in zip(files, GAPS[role], strict=True)]
        rows = typical_fillers(fillings, nouns, words[is_noun], senses)
        tables[role] = rows, np.ones(len(rows), bool)
    return packed(tables) | {
        "typicality": np.round(100 * cosines).astype("i1"),
        "verbs": np.flatnonzero(is_verb).astype("<i4"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("wordnet", type=Path, help="the folder of WordNet's database files")
    parser.add_argument("--encodings", type=Path, required=True, help="where to keep them")
    options = parser.parse_args()
    options.encodings.mkdir(parents=True, exist_ok=True)
    arrays = build(options.wordnet, options.encodings)
    with replacing(FILE) as scratch:
        np.savez(scratch, **arrays)
    print(f"{FILE}: {FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
