"""Fit the part-of-speech tagger of English, and write grammars/english/tagger.npz.

It learns from a treebank, less the fifth that is set aside, and from the tagged Manually Annotated
Sub-Corpus (NLTK's masc_tagged). It depends on the vocabulary, and not on the grammar's classes.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse, special

import cpmsem
from cpmsem.grammar.tagger import BOUNDARY, REACH, pair_features, token_features, token_name
from cpmsem.grammar.tokens import initials, key
from cpmsem.grammar.weights import COST_PER_NAT, STEPS_PER_COST, Matrix, numbered, write_weights
from cpmsem.grammar_files.reading import BUNDLED
from scripts.parser.treebank import Tree, read_trees

Tagged = list[tuple[str, str]]

PENN_TAGS = {
    "n.base": "NN",
    "n.plural": "NNS",
    "name.base": "NNP NNPS",
    "number.base": "CD",
    "v.base": "VB VBP",
    "v.third": "VBZ",
    "v.past": "VBD",
    "v.participle": "VBN",
    "v.ing": "VBG",
    "a.base": "JJ",
    "a.comparative": "JJR",
    "a.superlative": "JJS",
    "r.base": "RB RBR RBS RP",
    "preposition": "IN TO",
    "determiner": "DT PDT PRP$",
    "pronoun": "PRP EX",
    "modal": "MD",
    "conjunction": "CC",
    "possessive": "POS",
    "wh": "WDT WP WP$ WRB",
    "interjection": "UH",
    "mark": ", . : ( ) '' `` -LRB- -RRB- HYPH NFP $ # SYM",
}
TAG_OF = {penn: tag for tag, penns in PENN_TAGS.items() for penn in penns.split()}
TAGS = numbered(PENN_TAGS)
LANDMARKS = ["v.base", "v.third", "v.past", "v.participle", "v.ing", "modal", "wh", "conjunction"]
FREQUENT_WORDS = 130
PLACES = 2 * REACH + 1
# How often a feature must occur: on the token itself, and on a neighbour or a pair.
LEAST_COUNTS = 4, 25
# MASC's tags were mostly given by a program, and the treebank's by people.
TREEBANK_REPEATS = 4
EPOCHS, BATCH, RATE, DECAY, SMALLEST = 4, 4096, 0.25, 4e-3, 0.12

GRAMMAR = cpmsem.load({"extends": "english", "fitted": {"tagger": "", "preferences": ""}}).grammar


def masc_sentences(folder: Path) -> Iterator[Tagged]:
    for file in sorted(folder.glob("*/*.txt")):
        for line in file.read_text("utf-8", errors="replace").splitlines():
            words = [item.rpartition("_")[::2] for item in line.split()]
            if len(words) > 2 and all(word for word, _ in words):
                yield [(word.replace("’", "'"), tag) for word, tag in words]


def tagged(tree: Tree) -> Tagged:
    return [(t.text.replace("’", "'"), t.xpos) for t in tree.tokens if t.xpos != "HYPH"]


@cache
def features_of(text: str, initial: bool) -> tuple[list[str], dict[str, str]]:
    """A token's features, and a tag for each part of speech that it may be, commonest first."""
    try:
        analyses = GRAMMAR.analyses(text, initial)
    except cpmsem.CpmsemError:
        analyses = ()
    tags: dict[str, str] = {}
    for each in sorted(analyses, key=lambda each: each.cost):
        tags.setdefault(each.pos, f"{each.pos}.{each.form}")
    return token_features(text, initial, analyses), tags


def instances(sentence: Tagged, frequent: set[str]) -> Iterator[tuple[list[tuple[str, int]], int]]:
    """Each token's features, with the places that they come from, and its tag."""
    if sentence[-1][0] in ".!" and len(sentence) > 1:
        sentence = sentence[:-1]
    words = [word for word, _ in sentence]
    known = [*map(features_of, words, initials(words))]
    margin = [BOUNDARY] * REACH
    own = [*([each] for each in margin), *(f for f, _ in known), *([each] for each in margin)]
    names = [token_name(word, f, frequent) for word, (f, _) in zip(words, known, strict=True)]
    pairs = [*zip(*pair_features([*margin, *names, *margin]), strict=True)]
    for at, (word, penn) in enumerate(sentence):
        tag, allowed = TAG_OF.get(penn, ""), known[at][1]
        if tag == "name.base" and "n" in allowed and next(iter(allowed)) != "name":
            # The corpora call "Greek" and "Marines" names, and the grammar calls them nouns.
            tag = allowed["n"]
        pos, is_open, _ = tag.partition(".")
        is_slip = is_open and pos not in allowed and key(word) not in GRAMMAR.words
        if tag and not is_slip:
            found = [(feature, REACH) for feature in own[at + REACH][3:]]
            for place in range(PLACES):
                found += ((feature, place) for feature in own[at + place][:3])
            found += ((pairs[at + place][0], place) for place in range(PLACES - 1))
            yield [*found, (pairs[at + REACH - 1][1], REACH - 1)], TAGS[tag]


def design(
    sentences: list[Tagged], frequent: set[str], columns: dict[tuple[str, int], int]
) -> tuple[sparse.csr_array, np.ndarray]:
    indices, ends, tags = [], [0], []
    for sentence in sentences:
        for features, tag in instances(sentence, frequent):
            indices += [columns.setdefault(feature, len(columns)) for feature in features]
            ends.append(len(indices))
            tags.append(tag)
    return sparse.csr_array((np.ones(len(indices), np.float32), indices, ends)), np.array(tags)


def regression(inputs: sparse.csr_array, tags: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Multinomial logistic regression on some rows, by AdaGrad."""
    rng = np.random.default_rng(0)
    weights = np.zeros((inputs.shape[1], len(TAGS)), np.float32)
    squares = np.ones_like(weights)
    for _ in range(EPOCHS):
        for batch in np.array_split(rng.permutation(rows), len(rows) // BATCH):
            part = inputs[batch]
            errors = special.softmax(part @ weights, axis=1)
            errors[np.arange(len(batch)), tags[batch]] -= 1
            gradient = part.T @ errors + DECAY * weights
            squares += gradient**2
            weights -= RATE * gradient / np.sqrt(squares)
    return weights * (abs(weights) > SMALLEST)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="en_ewt-ud-dev.conllu")
    parser.add_argument("masc", type=Path, help="the folder masc_tagged")
    arguments = parser.parse_args()
    trees = list(read_trees(arguments.treebank))
    aside = [tagged(tree) for tree in trees if tree.is_aside]
    treebank = [tagged(tree) for tree in trees if not tree.is_aside]
    masc = list(masc_sentences(arguments.masc))
    words = Counter(key(w) for sentence in masc for w, tag in sentence if tag[:2] not in "NN JJ CD")
    frequent = {word for word, _ in words.most_common(FREQUENT_WORDS)}

    columns: dict[tuple[str, int], int] = {}
    parts = [design(part, frequent, columns) for part in (masc, treebank, aside)]
    for inputs, _ in parts:
        inputs.resize((inputs.shape[0], len(columns)))
    inputs = sparse.vstack([inputs for inputs, _ in parts], format="csr")
    tags = np.concatenate([tags for _, tags in parts])
    first, second, _ = np.cumsum([len(tags) for _, tags in parts])
    counts = inputs[:second].sum(axis=0)
    is_own = np.array([place == REACH and " + " not in name for name, place in columns])
    kept = np.flatnonzero(counts >= np.where(is_own, *LEAST_COUNTS))
    inputs = inputs[:, kept]
    rows = np.concatenate([np.arange(first), *[np.arange(first, second)] * TREEBANK_REPEATS])
    weights = regression(inputs, tags, rows)
    right = (inputs[second:] @ weights).argmax(axis=1) == tags[second:]
    print(f"{right.mean():.1%} of the {len(right)} tokens set aside get the right tag")

    features = [*columns]
    names = numbered(["", *sorted({features[column][0] for column in kept})])
    values = np.zeros((len(names), 1 + PLACES * len(TAGS)), np.int8)
    steps = np.rint(weights * COST_PER_NAT * STEPS_PER_COST).clip(-127, 127)
    for column, row in zip(kept, steps, strict=True):
        name, place = features[column]
        values[names[name], 1 + place * len(TAGS) :][: len(TAGS)] = row
    labels = ["", *(f"{tag} at {place - REACH}" for place in range(PLACES) for tag in TAGS)]
    lists = {"tags": [*TAGS], "frequent": sorted(frequent), "landmarks": LANDMARKS}
    contents = write_weights({"clues": Matrix([*names], labels, values)}, lists)
    (BUNDLED / "english" / "tagger.npz").write_bytes(contents)


if __name__ == "__main__":
    main()
