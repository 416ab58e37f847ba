"""A generated fragment of English, and a finite-model checker that shares no code with cpmsem.

A sentence is a nested tuple. `text` spells it, and `truth` evaluates it in many random models at
once. Nouns and verbs respect a small taxonomy that is written out here.
"""

import random

import numpy as np

WIDER = {
    "poodle": "dog", "terrier": "dog", "dog": "animal", "cat": "animal", "sparrow": "bird",
    "bird": "animal", "sprint": "run", "jog": "run", "stroll": "walk", "nibble": "bite",
    "caress": "touch",
}  # fmt: skip
NOUNS = ["poodle", "terrier", "dog", "cat", "sparrow", "bird", "animal", "farmer"]
ADJECTIVES = ["brown", "hungry", "wet"]
INTRANSITIVE = ["sprint", "jog", "run", "stroll", "walk", "sleep"]
TRANSITIVE = ["nibble", "bite", "caress", "touch", "admire"]
PREPOSITIONS = ["with", "near"]
# Each determiner's test on (|noun ∩ scope|, |noun|), and its directions in noun and scope.
DETERMINERS = {
    "some": (lambda k, n: k >= 1, 1, 1),
    "a": (lambda k, n: k >= 1, 1, 1),
    "every": (lambda k, n: k == n, -1, 1),
    "all": (lambda k, n: k == n, -1, 1),
    "no": (lambda k, n: k == 0, -1, -1),
    "most": (lambda k, n: 2 * k > n, 0, 1),
    "at least two": (lambda k, n: k >= 2, 1, 1),
    "at most two": (lambda k, n: k <= 2, -1, -1),
    "exactly two": (lambda k, n: k == 2, 0, 0),
}
SINGULAR = ("some", "a", "every", "no")
COMMON = ["some", "a", "every", "all", "no"] * 3 + list(DETERMINERS)
KINDS = [
    NOUNS,
    ADJECTIVES,
    INTRANSITIVE,
    TRANSITIVE,
    PREPOSITIONS,
    list(DETERMINERS),
    ["and", "or"],
]


def sentence(rng):
    """Each shape is one that English reads in one way, with modifiers on the nearest noun."""
    roll = rng.random()
    if roll < 0.2:
        return ("join", rng.choice(["and", "or"]), _clause(rng, 0), _clause(rng, 0))
    return ("deny", _clause(rng, 1)) if roll < 0.28 else _clause(rng, 1)


def _clause(rng, depth):
    return ("clause", _phrase(rng, depth), _predicate(rng, depth))


def _phrase(rng, depth):
    noun = ("noun", rng.choice(NOUNS))
    if rng.random() < 0.25:
        noun = ("adjective", rng.choice(ADJECTIVES), noun)
    roll = rng.random() if depth else 1
    if roll < 0.2:
        noun = ("that", noun, _simple_predicate(rng, 0))
    elif roll < 0.3:
        noun = ("whom", noun, _phrase(rng, 0), rng.choice(TRANSITIVE))
    elif roll < 0.45:
        noun = ("near", noun, rng.choice(PREPOSITIONS), _phrase(rng, 0))
    return ("phrase", rng.choice(COMMON), noun)


def _predicate(rng, depth):
    if rng.random() < 0.2:
        verb = ("verb", rng.choice(INTRANSITIVE))
        return ("both", rng.choice(["and", "or"]), verb, _simple_predicate(rng, 0))
    return _simple_predicate(rng, depth)


def _simple_predicate(rng, depth):
    roll = rng.random()
    if roll < 0.1:
        return ("is", rng.choice(ADJECTIVES))
    if roll < 0.55:
        verb = ("verb", rng.choice(INTRANSITIVE))
    else:
        verb = ("act", rng.choice(TRANSITIVE), _phrase(rng, depth))
    return ("not", verb) if rng.random() < 0.25 else verb


def text(tree, one=False):
    """`one`: the noun or the verb is singular."""

    def inflected(word, add):
        return word + ("es" if word.endswith(("ss", "ch")) else "s") if add else word

    def singular(phrase):
        return phrase[1] in SINGULAR

    match tree:
        case ("join" | "both", word, left, right):
            return f"{text(left, one)} {word} {text(right, one)}"
        case ("deny", clause):
            return f"it is not the case that {text(clause)}"
        case ("clause", subject, predicate):
            return f"{text(subject)} {text(predicate, singular(subject))}"
        case ("phrase", determiner, noun):
            return f"{determiner} {text(noun, singular(tree))}".replace("a animal", "an animal")
        case ("noun", word):
            return inflected(word, not one)
        case ("adjective", word, noun):
            return f"{word} {text(noun, one)}"
        case ("that", noun, predicate):
            return f"{text(noun, one)} that {text(predicate, one)}"
        case ("whom", noun, subject, verb):
            return f"{text(noun, one)} that {text(subject)} {inflected(verb, singular(subject))}"
        case ("near", noun, preposition, phrase):
            return f"{text(noun, one)} {preposition} {text(phrase)}"
        case ("verb", word):
            return inflected(word, one)
        case ("act", word, phrase):
            return f"{inflected(word, one)} {text(phrase)}"
        case ("is", word):
            return f"{'is' if one else 'are'} {word}"
        case ("not", predicate):
            return f"{'does' if one else 'do'} not {text(predicate)}"


class Worlds:
    """`count` random models on `size` individuals, from nearly empty to nearly full."""

    def __init__(self, count, size, seed):
        rng = np.random.default_rng(seed)
        self.sets = {}
        for words, arity in (
            (NOUNS + ADJECTIVES + INTRANSITIVE, 1),
            (TRANSITIVE + PREPOSITIONS, 2),
        ):
            for word in words:
                density = rng.choice([0, 0.15, 0.3, 0.5, 0.8, 1], (count,) + (1,) * arity)
                self.sets[word] = rng.random((count,) + (size,) * arity) < density
        for narrow, wide in WIDER.items():
            self.sets[wide] = self.sets[wide] | self.sets[narrow]

    def truth(self, tree):
        """A truth value for each model, or for each model and individual."""
        match tree:
            case ("join" | "both", word, left, right):
                left, right = self.truth(left), self.truth(right)
                return left & right if word == "and" else left | right
            case ("deny" | "not", inner):
                return ~self.truth(inner)
            case ("clause", subject, predicate):
                return self._quantify(subject, self.truth(predicate)[:, None, :])[:, 0]
            case ("noun" | "verb" | "is", word):
                return self.sets[word]
            case ("adjective", word, noun):
                return self.sets[word] & self.truth(noun)
            case ("that", noun, predicate):
                return self.truth(noun) & self.truth(predicate)
            case ("whom", noun, subject, verb):
                return self.truth(noun) & self._quantify(subject, self.sets[verb].swapaxes(1, 2))
            case ("near", noun, preposition, phrase):
                return self.truth(noun) & self._quantify(phrase, self.sets[preposition])
            case ("act", word, phrase):
                return self._quantify(phrase, self.sets[word])

    def _quantify(self, phrase, relation):
        noun = self.truth(phrase[2])[:, None, :]
        return DETERMINERS[phrase[1]][0]((noun & relation).sum(2), noun.sum(2))


def _leaves(tree, path=(), polarity=1):
    """Each word's path and polarity."""
    for i, part in enumerate(tree):
        inner = polarity
        match tree[0], i:
            case (("deny" | "not"), _):
                inner = -polarity
            case ("phrase", 2):
                inner = polarity * DETERMINERS[tree[1]][1]
            case ("clause", 2) | ("whom", 3) | ("act", 1):
                phrase = tree[1] if tree[0] == "clause" else tree[2]
                inner = polarity * DETERMINERS[phrase[1]][2]
        if isinstance(part, tuple):
            yield from _leaves(part, (*path, i), inner)
        elif i:
            yield (*path, i), part, inner


def _replaced(tree, path, value):
    if not path:
        return value
    return (*tree[: path[0]], _replaced(tree[path[0]], path[1:], value), *tree[path[0] + 1 :])


def _kind(word):
    return next(kind for kind in KINDS if word in kind)


def near_miss(tree, rng):
    """One word changed, two words swapped, or a verb phrase negated."""
    leaves = list(_leaves(tree))
    path, word, _ = rng.choice(leaves)
    roll = rng.random()
    others = [(p, w) for p, w, _ in leaves if w != word and w in _kind(word)]
    if roll < 0.3 and others:
        other_path, other = rng.choice(others)
        return _replaced(_replaced(tree, path, other), other_path, word)
    if roll > 0.9 and tree[0] == "clause" and tree[2][0] in ("verb", "act", "not"):
        return (*tree[:2], tree[2][1] if tree[2][0] == "not" else ("not", tree[2]))
    return _replaced(tree, path, rng.choice([w for w in _kind(word) if w != word]))


def monotone_steps(tree):
    """Every sentence that follows by one step up or down the taxonomy, or by one adjective."""
    for path, word, polarity in _leaves(tree):
        if polarity > 0 and word in WIDER:
            yield _replaced(tree, path, WIDER[word])
        if polarity < 0:
            yield from (_replaced(tree, path, w) for w, wide in WIDER.items() if wide == word)
            if word in NOUNS:
                yield _replaced(tree, path[:-1], ("adjective", "wet", ("noun", word)))


def judge(model, pairs, seed=0, models=600):
    """Run near misses and monotone steps through a model, and count what the checker finds."""
    rng = random.Random(seed)
    worlds = [Worlds(models, size, seed + size) for size in (2, 4)]
    tally = dict.fromkeys(["pairs", "accepted", "contradictions", "unrefuted", "steps"], 0)
    faults = []

    def truth(tree):
        return np.concatenate([world.truth(tree) for world in worlds])

    while tally["pairs"] < pairs:
        tree = sentence(rng)
        true = truth(tree)
        for other in (near_miss(tree, rng) for _ in range(4)):
            label, also = model.entails(text(tree), text(other)).label, truth(other)
            tally["pairs"] += 1
            tally["accepted"] += label == "entailment"
            tally["contradictions"] += label == "contradiction"
            tally["unrefuted"] += not (true & ~also).any()
            if label != "neutral" and (true & (also ^ (label == "entailment"))).any():
                faults.append((f"false {label}", text(tree), text(other)))
        for other in monotone_steps(tree):
            tally["steps"] += 1
            assert not (true & ~truth(other)).any(), "the generator's own polarity is wrong"
            if not model.entails(text(tree), text(other)).holds:
                faults.append(("missed step", text(tree), text(other)))
    return tally, faults
