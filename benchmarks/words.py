"""Sources of words: hyponyms, vector files, a corpus, and any of them under the default model."""

import os
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np

import cpmsem
from benchmarks.inputs import Words
from benchmarks.measure import Row, Run, afresh, median, shown, timed
from cpmsem.lexicon import BundledVectors, HyponymLexicon, SenseLexicon, from_corpus

_CORPUS_SENTENCES = 20_000


def _vector_file(run: Run) -> Path:
    rows = np.random.default_rng(run.seed).normal(size=(1000, 50))
    lines = [" ".join(f"{x:.5f}" for x in row) for row in rows]
    path = run.folder / "vectors.txt"
    with path.open("w") as file:
        file.writelines(f"w{i} {lines[i % 1000]}\n" for i in range(400_000))
    return path


def words(run: Run) -> Iterator[Row]:
    yield Row('"entity" at d = 300', afresh(run, "widest_word", 300)[0])
    path = run.vectors or _vector_file(run)
    with patch.dict(os.environ, CPMSEM_CACHE=str(run.folder)):
        first, again = (afresh(run, "vector_file", str(path))[0] for _ in range(2))
    yield Row("400,000 vectors, first opening", first, f"opened again {shown(again)}")
    drawn = Words(run.seed)
    few, many = (
        median(BundledVectors().rows, [[drawn.noun() for _ in range(count)] for _ in range(5)])
        for count in (1, 1000)
    )
    yield Row("Bundled vectors, 1,000 words", many, f"one word {shown(few)}")
    model = cpmsem.english("bmult")
    nouns = [narrow for narrow, _ in drawn.random.sample(drawn.nouns, 10)]
    first, _ = timed(model.alternatives, nouns.pop())
    later = median(lambda noun: model.alternatives(noun, pos="n"), nouns)
    yield Row("`alternatives` of a new word", later, f"the first {shown(first)}")


def lexicons(run: Run) -> Iterator[Row]:
    """The default model's label and strength, on new pairs whose words are not built yet."""
    drawn = Words(run.seed)
    sources = {
        "its own words": {},
        "hyponyms, d = 50": {"lexicon": HyponymLexicon(dim=50)},
        "hyponyms, d = 300": {"lexicon": HyponymLexicon(dim=300)},
        "senses, d = 50": {"lexicon": SenseLexicon(50)},
    }
    for name, options in sources.items():
        model = cpmsem.english(**options)
        seconds = median(
            lambda pair, model=model: model.entails(*pair).strength,
            [drawn.pair() for _ in range(25)],
        )
        yield Row(f"Default model, one pair of 8 to 13 words, on {name}", seconds)


def corpus(run: Run) -> Iterator[Row]:
    if run.corpus:
        sentences = run.corpus.read_text(encoding="utf-8").splitlines()[:_CORPUS_SENTENCES]
    else:
        drawn = Words(run.seed)
        sentences = [drawn.sentence(15) for _ in range(_CORPUS_SENTENCES)]
    tenth = sentences[: len(sentences) // 10]
    few, many = (timed(from_corpus, some)[0] for some in (tenth, sentences))
    rate = sum(len(sentence.split()) for sentence in sentences) / many
    yield Row(
        f"`from_corpus`, {len(sentences):,} sentences, window encoder",
        many,
        f"{len(tenth):,} sentences {shown(few)}",
        f"{rate:,.0f} words/s",
    )
