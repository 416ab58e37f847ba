"""A generated fragment of English, and a finite-model checker that shares no code with cpmsem.

A sentence is a nested tuple. `text` spells it, and `truth` evaluates it in many random models at
once. Nouns and verbs respect a small taxonomy that is written out here, in which nothing is both
a dog and a cat. The fragment has quantifiers, connectives, relative clauses, names, definites,
tense, relational nouns and opaque words.
"""

import random
import re

import numpy as np

WIDER = {
    "poodle": "dog", "terrier": "dog", "dog": "animal", "cat": "animal", "sparrow": "bird",
    "bird": "animal", "sprint": "run", "scamper": "run", "stroll": "walk", "nibble": "bite",
    "caress": "touch",
}  # fmt: skip
NOUNS = ["poodle", "terrier", "dog", "cat", "sparrow", "bird", "animal", "farmer"]
ADJECTIVES = ["brown", "hungry", "wet"]
INTRANSITIVE = ["sprint", "scamper", "run", "stroll", "walk", "sleep"]
TRANSITIVE = ["nibble", "bite", "caress", "touch", "admire"]
PREPOSITIONS = ["with", "near"]
NAMES = ["Tom", "Anna"]
# No other phrase has these nouns, so a definite never takes up an indefinite.
DEFINITES = ["horse", "goat"]
RELATIONAL = ["uncle", "teacher"]
OPAQUE_ADJECTIVES = ["alleged", "would-be"]
OPAQUE_VERBS = ["want", "hope"]
TENSES = ["present", "past", "future"]
PAST = {"run": "ran", "sleep": "slept", "bite": "bit"}
# Each individual is of one of these kinds, and of the wider ones.
SPECIES = [*NOUNS, *DEFINITES, "person", "thing"]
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
    NAMES,
    DEFINITES,
    RELATIONAL,
    OPAQUE_ADJECTIVES,
    OPAQUE_VERBS,
    TENSES,
]


def sentence(rng):
    """Each shape is one that English reads in one way, with modifiers on the nearest noun."""
    roll = rng.random()
    if roll < 0.2:
        return ("join", rng.choice(["and", "or"]), _clause(rng, 0), _clause(rng, 0))
    if roll > 0.95:
        return _relatives(rng)
    return ("deny", _clause(rng, 1)) if roll < 0.28 else _clause(rng, 1)


def _clause(rng, depth):
    return ("clause", _phrase(rng, depth), _predicate(rng, depth))


def _phrase(rng, depth, is_object=False):
    roll = rng.random()
    if roll < 0.2:
        return ("name", rng.choice(NAMES)) if roll < 0.12 else ("the", rng.choice(DEFINITES))
    noun = ("noun", rng.choice(NOUNS))
    if roll < 0.4:
        noun = ("adjective", rng.choice(ADJECTIVES), noun)
    elif roll < 0.45:
        noun = ("alleged", rng.choice(OPAQUE_ADJECTIVES), noun)
    roll = rng.random() if depth else 1
    if roll < 0.2:
        noun = ("that", noun, _simple_predicate(rng, 0))
    elif roll < 0.3:
        noun = ("whom", noun, _phrase(rng, 0), rng.choice(TRANSITIVE))
    elif roll < 0.45 and not is_object:
        # After an object, a preposition might go with the verb.
        noun = ("near", noun, rng.choice(PREPOSITIONS), _phrase(rng, 0))
    elif roll < 0.55:
        noun = ("of", rng.choice(RELATIONAL), _phrase(rng, 0))
    return ("phrase", rng.choice(COMMON), noun)


def _predicate(rng, depth):
    roll, verb = rng.random(), ("verb", rng.choice(INTRANSITIVE))
    if roll < 0.15:
        return ("both", rng.choice(["and", "or"]), verb, _simple_predicate(rng, 0))
    if roll < 0.23:
        wish = ("wants", rng.choice(OPAQUE_VERBS), verb)
        return ("not", wish) if rng.random() < 0.3 else wish
    if roll < 0.45:
        return ("tense", rng.choice(TENSES), _simple_predicate(rng, 0))
    return _simple_predicate(rng, depth)


def _relatives(rng):
    """Two relational nouns said of one name, each with its own argument."""
    first, second = (("is a", ("of", rng.choice(RELATIONAL), _phrase(rng, 0))) for _ in range(2))
    return ("clause", ("name", rng.choice(NAMES)), ("both", "and", first, second))


def _simple_predicate(rng, depth):
    roll = rng.random()
    if roll < 0.1:
        return ("is", rng.choice(ADJECTIVES))
    if roll < 0.55:
        verb = ("verb", rng.choice(INTRANSITIVE))
    else:
        verb = ("act", rng.choice(TRANSITIVE), _phrase(rng, depth, is_object=True))
    return ("not", verb) if rng.random() < 0.25 else verb


def text(tree):
    return re.sub(r"\ba (?=animal|uncle|alleged)", "an ", _spelled(tree))


def _pinned(words):
    """Beside "and" or "or", a verb such as "runs" could be a noun, so it is marked as a verb."""
    verbs = "|".join(INTRANSITIVE + TRANSITIVE)
    return re.sub(rf"\b({verbs})(e?s)?(?![\w.])", r"\g<0>.v", words)


def _tensed(tense, predicate, one):
    """A simple predicate in the past or the future."""
    match predicate:
        case ("is", word):
            return f"{'will be' if tense == 'future' else 'was' if one else 'were'} {word}"
        case ("not", inner):
            return f"{'will' if tense == 'future' else 'did'} not {_spelled(inner)}"
    if tense == "future":
        return f"will {_spelled(predicate)}"
    word = predicate[1]
    return _spelled((predicate[0], PAST.get(word, word.removesuffix("e") + "ed"), *predicate[2:]))


def _spelled(tree, one=False):
    """`one`: the noun or the verb is singular."""

    def inflected(word, add):
        return word + ("es" if word.endswith(("ss", "ch")) else "s") if add else word

    def singular(phrase):
        return phrase[0] != "phrase" or phrase[1] in SINGULAR

    match tree:
        case ("join" | "both", word, left, right):
            return f"{_pinned(_spelled(left, one))} {word} {_pinned(_spelled(right, one))}"
        case ("deny", clause):
            return f"it is not the case that {_spelled(clause)}"
        case ("clause", subject, predicate):
            return f"{_spelled(subject)} {_spelled(predicate, singular(subject))}"
        case ("phrase", determiner, noun):
            return f"{determiner} {_spelled(noun, singular(tree))}"
        case ("noun", word):
            return inflected(word, not one)
        case ("adjective" | "alleged", word, noun):
            return f"{word} {_spelled(noun, one)}"
        case ("that", noun, predicate):
            return f"{_spelled(noun, one)} that {_spelled(predicate, one)}"
        case ("whom", noun, subject, verb):
            verb = inflected(verb, singular(subject))
            return f"{_spelled(noun, one)} that {_spelled(subject)} {verb}"
        case ("near", noun, preposition, phrase):
            return f"{_spelled(noun, one)} {preposition} {_spelled(phrase)}"
        case ("verb", word):
            return inflected(word, one)
        case ("act", word, phrase):
            return f"{inflected(word, one)} {_spelled(phrase)}"
        case ("is", word):
            return f"{'is' if one else 'are'} {word}"
        case ("not", predicate):
            return f"{'does' if one else 'do'} not {_spelled(predicate)}"
        case ("name", word):
            return word
        case ("the", word):
            return f"the {word}"
        case ("of", word, phrase):
            return f"{inflected(word, not one)} of {_spelled(phrase)}"
        case ("is a", noun):
            return f"is a {_spelled(noun, True)}"
        case ("wants", word, verb):
            return f"{inflected(word, one)} to {_spelled(verb)}"
        case ("tense", "present", predicate):
            return _spelled(predicate, one)
        case ("tense", tense, predicate):
            return _tensed(tense, predicate, one)


class Worlds:
    """`count` random models on `size` individuals, from nearly empty to nearly full.

    Each tense and each opaque word has its own extensions. With `given`, the first individuals are
    those that the names and definites stand for.
    """

    def __init__(self, count, size, seed, given=False):
        self.rng, self.count, self.size = np.random.default_rng(seed), count, size
        shares = self.rng.dirichlet([0.3] * len(SPECIES), count).cumsum(1)
        species = (self.rng.random((count, size, 1)) > shares[:, None, :-1]).sum(2)
        if given:
            species[:, : len(NAMES)] = self.rng.choice(
                [SPECIES.index("farmer"), SPECIES.index("person")], (count, len(NAMES))
            )
            for place, noun in enumerate(DEFINITES, len(NAMES)):
                species[:, place] = SPECIES.index(noun)
        kinds = {noun: species == number for number, noun in enumerate(SPECIES)}
        kinds["animal"] = kinds["animal"] | kinds["horse"] | kinds["goat"]
        self.sets = {"present": _closed(self._random_sets() | kinds)}
        people = kinds["farmer"] | kinds["person"]
        for word in RELATIONAL:
            holders = people & self._random(1)
            self.sets["present"] |= {
                word: holders,
                f"{word} of": holders[..., None] & self._random(2),
            }
        for other in (*TENSES[1:], *OPAQUE_ADJECTIVES, *OPAQUE_VERBS):
            self.sets[other] = _closed(self._random_sets())

    def _random(self, arity):
        density = self.rng.choice([0, 0.15, 0.3, 0.5, 0.8, 1], (self.count,) + (1,) * arity)
        return self.rng.random((self.count,) + (self.size,) * arity) < density

    def _random_sets(self):
        sets = {word: self._random(1) for word in NOUNS + ADJECTIVES + INTRANSITIVE}
        return sets | {word: self._random(2) for word in TRANSITIVE + PREPOSITIONS}

    def truth(self, tree, index="present"):
        """A truth value for each model, or for each model and individual."""
        sets = self.sets[index]
        match tree:
            case ("join" | "both", word, left, right):
                left, right = self.truth(left), self.truth(right)
                return left & right if word == "and" else left | right
            case ("deny" | "not", inner):
                return ~self.truth(inner, index)
            case ("clause", subject, predicate):
                return self._quantify(subject, self.truth(predicate)[:, None, :])[:, 0]
            case ("noun" | "verb" | "is", word):
                return sets[word]
            case ("adjective", word, noun):
                return sets[word] & self.truth(noun)
            case ("that", noun, predicate):
                return self.truth(noun) & self.truth(predicate)
            case ("whom", noun, subject, verb):
                return self.truth(noun) & self._quantify(subject, sets[verb].swapaxes(1, 2))
            case ("near", noun, preposition, phrase):
                return self.truth(noun) & self._quantify(phrase, sets[preposition])
            case ("act", word, phrase):
                return self._quantify(phrase, sets[word])
            case ("of", word, phrase):
                return sets[word] & self._quantify(phrase, sets[f"{word} of"])
            case ("is a", noun):
                return self.truth(noun)
            case ("tense" | "wants" | "alleged", word, inner):
                return self.truth(inner, word)

    def _quantify(self, phrase, relation):
        if phrase[0] != "phrase":
            return relation[:, :, (NAMES + DEFINITES).index(phrase[1])]
        noun = self.truth(phrase[2])[:, None, :]
        return DETERMINERS[phrase[1]][0]((noun & relation).sum(2), noun.sum(2))


def _closed(sets):
    for narrow, wide in WIDER.items():
        sets[wide] = sets[wide] | sets[narrow]
    return sets


def given(tree):
    """The names and definites of a sentence."""
    return {word for _, word, _ in _leaves(tree) if word in NAMES + DEFINITES}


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
                inner = polarity * (DETERMINERS[phrase[1]][2] if phrase[0] == "phrase" else 1)
            case ("alleged", 2):
                inner = 0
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
    plain = [Worlds(models, size, seed + size) for size in (2, 4)]
    named = [Worlds(models, size, seed + size, given=True) for size in (5, 7)]
    tally = dict.fromkeys(["pairs", "accepted", "contradictions", "unrefuted", "steps"], 0)
    faults = []

    def truth(tree, worlds):
        return np.concatenate([world.truth(tree) for world in worlds])

    while tally["pairs"] < pairs:
        tree = sentence(rng)
        worlds = named if given(tree) else plain
        true = truth(tree, worlds)
        for other in (near_miss(tree, rng) for _ in range(4)):
            # A definite that is new in the hypothesis may stand for anything that fits it.
            if (given(other) - given(tree)) & {*DEFINITES}:
                continue
            label, also = model.entails(text(tree), text(other)).label, truth(other, worlds)
            tally["pairs"] += 1
            tally["accepted"] += label == "entailment"
            tally["contradictions"] += label == "contradiction"
            tally["unrefuted"] += not (true & ~also).any()
            if label != "neutral" and (true & (also ^ (label == "entailment"))).any():
                faults.append((f"false {label}", text(tree), text(other)))
        for other in monotone_steps(tree):
            tally["steps"] += 1
            assert not (true & ~truth(other, worlds)).any(), "the generator's own polarity is wrong"
            result = model.entails(text(tree), text(other))
            if not (result.holds or result.inconsistent):
                faults.append(("missed step", text(tree), text(other)))
    return tally, faults
