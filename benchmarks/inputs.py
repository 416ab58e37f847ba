"""Sentences that nothing was tuned to: WordNet's common words, drawn by a seed."""

from random import Random

import cpmsem
from cpmsem.experiments import wordnet_dataset

_SHAPES = (
    "a {n} is not going to {v} a {n}",
    "the {n} in a {n} does {v} some {n}",
    "no {n} that does {v} the {n} will {v}",
    "every {n} with a red {n} did {v} a {n} near the {n}",
    "a young {n} and a {n} do {v} on a {n} of the {n}",
)


class Words:
    """Nouns and verbs, each with a hypernym. Those that English lists as special are left out."""

    def __init__(self, seed: int, size: int = 300) -> None:
        self.random = Random(seed)
        model = cpmsem.english("mult", dim=2)

        def is_plain(noun: str, verb: str) -> bool:
            try:
                read = [model(f"some {noun} do {verb}"), model(f"{noun} do {verb} {noun}")]
            except cpmsem.CpmsemError:
                return False
            expected = {(noun, "n"), (verb, "v")}
            return all({(w.lemma, w.pos) for w in s.content_words} == expected for s in read)

        drawn = wordnet_dataset("SV", size, seed).positives
        pairs = [[tuple(term.lemma for term in phrase.terms) for phrase in pair] for pair in drawn]
        kept = [pair for pair in pairs if all(is_plain(*phrase) for phrase in pair)]
        self.nouns = sorted({(narrow[0], wide[0]) for narrow, wide in kept})
        self.verbs = sorted({(narrow[1], wide[1]) for narrow, wide in kept})

    def noun(self) -> str:
        return self.random.choice(self.random.choice(self.nouns))

    def verb(self) -> str:
        return self.random.choice(self.random.choice(self.verbs))

    def steps(self, count: int) -> list[tuple[tuple[str, str], tuple[str, str]]]:
        """Distinct choices of a noun and a verb, each with its hypernym."""
        cells = self.random.sample(range(len(self.nouns) * len(self.verbs)), count)
        return [(self.nouns[c % len(self.nouns)], self.verbs[c // len(self.nouns)]) for c in cells]

    def pair(self) -> tuple[str, str]:
        """Two sentences of 8 to 13 words that differ in a word or two."""
        premise, hypothesis = [], []
        for token in self.random.choice(_SHAPES).split():
            choices = {"{n}": self.nouns, "{v}": self.verbs}.get(token, [(token, token)])
            step = self.random.choice(choices)
            premise.append(step[0])
            hypothesis.append(step[self.random.random() < 0.3])
        return " ".join(premise), " ".join(hypothesis)

    def sentence(self, length: int) -> str:
        """A sentence of exactly ``length`` words, 5 or more, that every composition can read."""
        words = ["the", self.noun(), "does", self.verb(), self.noun()]
        while len(words) + 3 <= length:
            opening = self.random.choice(["in a", "with the", "and some"])
            clause = ["that", "do", self.verb()]
            words += clause if self.random.random() < 0.25 else [*opening.split(), self.noun()]
        words[1:1] = ["red", "wooden"][: length - len(words)]
        return " ".join(words)
