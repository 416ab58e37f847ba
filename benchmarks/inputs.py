"""Sentences that nothing was tuned to: WordNet's common words, drawn by a seed."""

from functools import cache
from itertools import pairwise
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
_SYLLABLES = [consonant + vowel for consonant in "bdklmrtvz" for vowel in "aeiou"]
_CHAIN = 3

Steps = list[tuple[str, str]]


@cache
def _reader() -> cpmsem.Model:
    return cpmsem.english("mult", dim=2)


def content_words(text: str) -> list[tuple[str, str]]:
    """The lemmas and parts of speech that a published model reads: none if it refuses the text."""
    try:
        return [(word.lemma, word.pos) for word in _reader()(text).content_words]
    except cpmsem.CpmsemError:
        return []


@cache
def _plain_steps(seed: int, size: int) -> tuple[Steps, Steps]:
    def is_plain(noun: str, verb: str) -> bool:
        frames = "some {0} do {1}", "{0} do {1} {0}", "some non-{0} do {1}", "the {0} that do {1}"
        expected = {(noun, "n"), (verb, "v")}
        return all({*content_words(frame.format(noun, verb))} == expected for frame in frames)

    drawn = wordnet_dataset("SV", size, seed).positives
    pairs = [[tuple(term.lemma for term in phrase.terms) for phrase in pair] for pair in drawn]
    kept = [pair for pair in pairs if all(is_plain(*phrase) for phrase in pair)]
    nouns = sorted({(narrow[0], wide[0]) for narrow, wide in kept})
    return nouns, sorted({(narrow[1], wide[1]) for narrow, wide in kept})


class Words:
    """Nouns and verbs, each with a hypernym. Those that English lists as special are left out."""

    def __init__(self, seed: int, size: int = 300) -> None:
        self.random = Random(seed)
        self.nouns, self.verbs = _plain_steps(seed, size)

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
        """A sentence of exactly ``length`` words, 5 or more."""
        words = ["the", self.noun(), "does", self.verb(), self.noun()]
        while len(words) + 3 <= length:
            opening = self.random.choice(["in a", "with the", "and some"])
            clause = ["that", "do", self.verb()]
            words += clause if self.random.random() < 0.25 else [*opening.split(), self.noun()]
        words[1:1] = ["red", "wooden"][: length - len(words)]
        return " ".join(words)

    def readable_sentence(self, length: int) -> str:
        """One that has been read here, and so is for timing in another process."""
        return next(filter(content_words, iter(lambda: self.sentence(length), None)))

    def name(self) -> str:
        return "".join(self.random.choices(_SYLLABLES, k=4)).title()

    def knowledge_base(self, count: int, provable: bool) -> tuple[list[str], str]:
        """Facts and rules, and a question that needs three of the rules or that is left open."""
        kinds = self.random.sample(sorted({narrow for narrow, _ in self.nouns}), _CHAIN + 2)
        hero, (stranger, *chain) = self.name(), kinds
        premises = [f"{hero} is a {chain[0]}."]
        premises += [f"Every {a} is a {b}." for a, b in pairwise(chain)]
        while len(premises) < count:
            name, noun, verb, other = self.name(), self.noun(), self.verb(), self.noun()
            fillers = (
                f"{name} is a {noun}.",
                f"{name} does {verb} a {noun}.",
                f"Every {noun} does {verb} a {other}.",
                f"If {name} does {verb}, {self.name()} is not a {noun}.",
            )
            premises.append(self.random.choice(fillers))
        self.random.shuffle(premises)
        return premises, f"{hero} is a {chain[-1] if provable else stranger}."

    def story(self, sentences: int) -> tuple[str, str]:
        """A text in which every second sentence has two pronouns, and a claim about its end."""
        told = []
        for number in range(sentences // 2):
            person, pronoun = (("man", "He"), ("woman", "She"))[number % 2]
            noun, verb = self.noun(), self.verb()
            told += [f"A {person} does {self.verb()} a {noun}.", f"{pronoun} does {verb} it."]
        return " ".join(told), f"A {person} does {verb} a {noun}."

    def list_of_names(self) -> tuple[str, str]:
        """Whom alone someone has visited, and a denial about a name that may be among them."""
        guest, *hosts, last, other = (self.name() for _ in range(self.random.randint(6, 30)))
        asked = self.random.choice([hosts[0], other])
        return (
            f"{guest} has only visited {', '.join(hosts)} and {last}",
            f"{guest} didn't visit {asked}",
        )
