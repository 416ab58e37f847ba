"""The researcher's bench: alternatives, similarity, words from text, and training.

    python -m benchmarks.research FOLDER [alternatives] [similarity] [entropy] [training]

The folder holds negation_it_dev.tsv and negation_there_dev.tsv (Kruszewski et al. 2016),
GS2011data.txt (Grefenstette and Sadrzadeh 2011), and corpus.txt, with a sentence on each line.
"""

import csv
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from random import Random

import numpy as np

import cpmsem
from benchmarks.measure import Row, Run, shown
from cpmsem.experiments import auc, spearman, wordnet_dataset
from cpmsem.lexicon import BundledVectors, from_corpus
from cpmsem.progress import QUIET

PRODUCTS = ("mult", "bmult", "kmult")


def alternatives(folder: Path) -> None:
    model = cpmsem.english("bmult")
    for frame in ("it", "there"):
        with open(folder / f"negation_{frame}_dev.tsv", encoding="utf-8") as file:
            rows = [row for row in csv.DictReader(file, delimiter="\t") if row["SPLIT"] == "dev"]
        pairs = [(row["NEGATED"], row["ALTERNATIVE"]) for row in rows]
        routes = {"alternatives": [model.alternatives(a, [b], pos="n")[b] for a, b in pairs]}
        for dim in (50, 128):
            routes[f"cosine, d = {dim}"] = [np.vdot(*BundledVectors(dim).rows(p)) for p in pairs]
        ratings = [float(row["MEANRATING"]) for row in rows]
        for name, scores in routes.items():
            pearson = np.corrcoef(scores, ratings)[0, 1]
            print(f"{frame.upper()}, {len(rows)} dev rows, {name}: Pearson {pearson:.3f}")


def _gs2011(folder: Path) -> dict[tuple[str, ...], float]:
    """The mean rating of each (subject, verb, object, landmark)."""
    ratings = defaultdict(list)
    with open(folder / "GS2011data.txt", encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter=" "):
            words = tuple(row[role] for role in ("subject", "verb", "object", "landmark"))
            ratings[words].append(float(row["input"]))
    return {words: float(np.mean(found)) for words, found in ratings.items()}


def similarity(folder: Path) -> None:
    ratings = _gs2011(folder)
    texts = [
        tuple(f"some {s}.n {v}.v {o}.n" for v in verbs) for s, *verbs, o in map(_swap, ratings)
    ]
    for dim in (50, 128):
        vectors = BundledVectors(dim)
        routes = {"verb alone": [], "added vectors": []}
        for subject, verb, object, landmark in map(vectors.rows, ratings):
            first, second = subject + verb + object, subject + landmark + object
            routes["verb alone"].append(verb @ landmark)
            lengths = np.linalg.norm(first) * np.linalg.norm(second)
            routes["added vectors"].append(first @ second / lengths)
        lexicons = {
            "hyponyms": cpmsem.lexicon.HyponymLexicon(dim=dim),
            "senses": cpmsem.lexicon.SenseLexicon(dim),
        }
        for source, lexicon in lexicons.items():
            for name in (*PRODUCTS, "average"):
                model = cpmsem.english(name, lexicon=lexicon)
                routes[f"{source}, {name}"] = model.score(texts, "similarity", jobs=1).round(12)
        for name, scores in routes.items():
            print(
                f"GS2011, d = {dim}, {name}: Spearman {spearman(scores, [*ratings.values()]):.3f}"
            )


def _swap(row: tuple[str, ...]) -> tuple[str, ...]:
    subject, verb, object, landmark = row
    return subject, verb, landmark, object


def entropy(folder: Path) -> None:
    phrases = ["river bank", "savings bank", "tennis court", "criminal court", "power plant"]
    phrases += ["tropical plant", "prison cell", "blood cell", "church organ", "sense organ"]
    words = {word for phrase in phrases for word in phrase.split()}
    for encoder in ("window", "hf:sentence-transformers/all-MiniLM-L6-v2"):
        with open(folder / "corpus.txt", encoding="utf-8") as file:
            lexicon = from_corpus(file, encoder, words=words, progress=False)
        for phrase in phrases:
            context, word = (lexicon.operator(each, "n") for each in phrase.split())
            after = [getattr(cpmsem, name)(word, context) for name in PRODUCTS]
            figures = ", ".join(
                f"{name} {cpmsem.von_neumann_entropy(each):.2f}"
                for name, each in zip(("alone", *PRODUCTS), (word, *after), strict=True)
            )
            print(f"Entropy, {encoder}, {phrase}: {figures}")


def sentence_pairs(count: int, steps: int = 100, seed: int = 0) -> tuple[list, list[bool]]:
    """Distinct pairs on ``steps`` nouns and verbs. Half entail, and half are unrelated."""
    rows = wordnet_dataset("SV", steps, seed).positives
    nouns = sorted({(a.subject.lemma, b.subject.lemma) for a, b in rows})
    verbs = sorted({(a.verb.lemma, b.verb.lemma) for a, b in rows})
    random = Random(seed)
    pairs, labels = [], []
    for number, cell in enumerate(random.sample(range(len(nouns) * len(verbs)), count)):
        (noun, wide_noun), (verb, wide_verb) = nouns[cell % len(nouns)], verbs[cell // len(nouns)]
        if number % 2:
            wide_noun = random.choice([b for _, b in nouns if (noun, b) not in nouns and b != noun])
            wide_verb = random.choice([b for _, b in verbs if (verb, b) not in verbs and b != verb])
        pairs.append((f"some {noun}.n {verb}.v", f"some {wide_noun}.n {wide_verb}.v"))
        labels.append(not number % 2)
    return pairs, labels


def training(folder: Path) -> None:
    pairs, labels = sentence_pairs(1500)
    for vectors in (None, "derived"):
        for name in PRODUCTS:
            model = cpmsem.english(name, vectors=vectors)
            trained = cpmsem.learn.fit(model, pairs[:1000], labels[:1000], progress=False)
            before, after = (
                auc(labels[1000:], m.score(pairs[1000:], jobs=1)) for m in (model, trained)
            )
            print(
                f"{name}, {vectors or 'bundled'}: AUC on new sentences {before:.3f} to {after:.3f}"
            )


def _plain_epochs(name: str, model: cpmsem.Model, pairs: list, labels: list, on_epoch) -> None:
    """The loop that one would write by hand, with torch's own ``eigh``."""
    import torch

    rows = [[token for text in pair for token in text.split()[1:]] for pair in pairs]
    number = {token: i for i, token in enumerate(sorted({t for row in rows for t in row}))}
    rows = torch.tensor([[number[token] for token in row] for row in rows])
    words = np.array([model.word(*token.rsplit(".", 1)).matrix for token in number])
    noise = torch.randn(words.shape, dtype=torch.float64) / 100
    factors = (
        torch.linalg.cholesky(torch.tensor(words + 1e-4 * np.eye(50))) + noise
    ).requires_grad_()
    wanted = torch.tensor(labels, dtype=torch.float64)
    optimiser = torch.optim.Adam([factors], 0.02)

    def product(state, effect):
        if name == "mult":
            return state * effect
        values, vectors = torch.linalg.eigh(effect)
        if name == "bmult":
            root = (vectors * values.clamp(min=1e-12).sqrt()[:, None]) @ vectors.mT
            return root @ state @ root
        seen = (vectors * (state @ vectors)).sum(-2) * values
        return (vectors * seen[:, None]) @ vectors.mT

    for epoch in range(2):
        for batch in torch.randperm(len(rows)).split(64):
            chosen = factors[rows[batch]]
            matrices = chosen @ chosen.mT
            matrices = matrices / torch.linalg.matrix_norm(matrices, keepdim=True).clamp(min=1)
            noun, verb, wide_noun, wide_verb = matrices.unbind(1)
            a, b = product(noun, verb), product(wide_noun, wide_verb)
            error = torch.linalg.eigvalsh(b - a).clamp(max=0).norm(dim=-1)
            logits = 10 * (0.5 - error / torch.linalg.matrix_norm(a))
            loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, wanted[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        on_epoch(epoch, loss.item())


def epoch(run: Run) -> Iterator[Row]:
    """The second epoch of each loop, since the first pays for setting up."""
    if not find_spec("torch"):
        return
    pairs, labels = sentence_pairs(1000, seed=run.seed)
    marks: list[float] = []

    def mark(*_: object) -> None:
        marks.append(time.perf_counter())

    for name in PRODUCTS:
        model = cpmsem.english(name)
        cpmsem.learn.fit(model, pairs, labels, epochs=2, progress=False, on_epoch=mark)
        _plain_epochs(name, model, pairs, labels, mark)
        ours, plain = marks[-3] - marks[-4], marks[-1] - marks[-2]
        work = f"An epoch of `fit`, 1,000 pairs, {name}, d = 50"
        beside = f"a plain PyTorch loop {shown(plain)}"
        yield Row(work, ours, beside, f"{ours / plain:.2f}× the time")


if __name__ == "__main__":
    parts = {each.__name__: each for each in (alternatives, similarity, entropy, training)}
    QUIET.set(True)
    for part in sys.argv[2:] or parts:
        parts[part](Path(sys.argv[1]))
