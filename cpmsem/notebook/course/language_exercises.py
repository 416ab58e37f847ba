"""The exercises whose answers are sentences, types or grammars."""

from __future__ import annotations

import tomllib
from functools import cache
from itertools import combinations, product
from typing import Any

import numpy as np

from cpmsem.grammar import Type
from cpmsem.model import Model, Sentence, english
from cpmsem.model.worlds import load
from cpmsem.notebook.course.answers import Hint, as_text, close, require

_DETERMINERS = {"some", "no", "every"}


@cache
def _english() -> Model:
    return english()


def _sentence(answer: object) -> Sentence:
    sentence = _english()(as_text(answer, "a cat sleeps"))
    require(not sentence.unknown, f"WordNet does not know {', '.join(sentence.unknown)}.")
    require(str(sentence.type) == "s", f'"{sentence.text}" is read as a phrase, not a sentence.')
    return sentence


def _lemmas(sentence: Sentence) -> list[str]:
    return [word.lemma for word in sentence.content_words]


def _both_nouns(answer: Any) -> str:
    model, sentence = _english(), _sentence(answer)
    lemmas = _lemmas(sentence)
    require(
        len(lemmas) == 3 and lemmas[1] == "chase" and sentence.text.lower().startswith("every "),
        'Keep the frame "every … chases a …", with one noun in each gap.',
    )
    subject, _, prey = lemmas
    require(subject != "dog" and prey != "cat", 'Change both "dog" and "cat".')
    require(
        model.entails(f"a {subject}", "a dog"),
        f"The premise speaks of all dogs, and WordNet does not make every {subject} a dog. "
        'After "every", a noun may only get narrower.',
    )
    require(
        model.entails("every dog chases a cat", sentence),
        f'In WordNet a cat is no kind of {prey}. After "a", a noun may only get wider.',
    )
    return "One noun went down the taxonomy and the other went up. Notebook 6 says why."


def _cups(answer: Any) -> str:
    wires = Type("n @ n.l @ n @ n.r @ s @ n.l @ n")
    try:
        cups = sorted((min(a, b), max(a, b)) for a, b in answer)
    except (TypeError, ValueError):
        raise Hint("Give a list of pairs of positions, such as [(0, 1), (2, 5)].") from None
    ends = [end for cup in cups for end in cup]
    require(all(isinstance(end, int) and 0 <= end < 7 for end in ends), "Positions are 0 to 6.")
    require(len(set(ends)) == len(ends), "A wire can be the end of only one cup.")
    for left, right in cups:
        require(
            Type([wires[left]]).r == Type([wires[right]]),
            f"({left}, {right}) joins {wires[left].pretty} to {wires[right].pretty}. "
            "A cup joins x to xʳ, or xˡ to x, in that order.",
        )
    for (a, b), (c, d) in combinations(cups, 2):
        require(not c < b < d, f"The cups ({a}, {b}) and ({c}, {d}) cross.")
    left_over = Type(simple for place, simple in enumerate(wires) if place not in ends)
    require(
        left_over == Type("s"),
        f"Your cups leave {left_over.pretty}, and only s should be left."
        + (' The subject is "old dogs", not "dogs".' if (2, 3) in cups else ""),
    )
    return 'The subject\'s wire comes out of "old", which has used up that of "dogs".'


def _polarities(answer: Any) -> str:
    require(
        isinstance(answer, dict) and set(answer) == _DETERMINERS, "Keep the table's three rows."
    )
    steps = {"up": ("animal runs", "dog moves"), "down": ("poodle runs", "dog sprints")}
    for word, row in answer.items():
        require(
            isinstance(row, tuple | list) and len(row) == 2 and all(x in tuple(steps) for x in row),
            f'Give "{word}" a pair, each of them "up" or "down".',
        )
        for place, way in enumerate(row):
            premise, hypothesis = f"{word} dog runs", f"{word} {steps[way][place]}"
            require(
                _english().entails(premise, hypothesis),
                f'If the {("noun", "verb")[place]} after "{word}" went {way}, "{premise}" would '
                f'entail "{hypothesis}". It does not.',
            )
    return "Each is the parity of the number of Nots around the word."


def _garden(answer: Any, word: str) -> Model:
    """The notebook's grammar file, with the student's line at its end."""
    require(isinstance(answer, tuple) and len(answer) == 2, "Give check the pair (garden, line).")
    try:
        file = tomllib.loads("\n".join(as_text(part, f"{word} = …") for part in answer))
    except tomllib.TOMLDecodeError as error:
        raise Hint(f"That is not TOML: {error}. Copy the shape of a line above.") from None
    world = load(file)
    require(word in world.grammar.words, f'The line should begin "{word} =".')
    return world


def _converse(answer: Any) -> str:
    world = _garden(answer, "fears")
    for one, other in product(("Rex", "Fido", "Tom"), repeat=2):
        claim, reason = f"{one} fears {other}", f"{other} chases {one}"
        given, wanted = world(claim).operator.trace, world(reason).operator.trace
        require(
            close(given, wanted),
            f'"{claim}" comes to {given:g}, but "{reason}" to {wanted:g}. Each pair in a relation '
            "is the subject and then the object.",
        )
    return "The tensor of the one verb is that of the other, with its two noun wires exchanged."


def _loose_bound(answer: Any) -> str:
    world = _garden(answer, "pets")
    pets = world("pets").operator
    require(
        close(pets.matrix, np.diag(pets.matrix.diagonal())),
        'That is a superposition. Write a mixture of words, as "dogs" is.',
    )
    require(close(pets.trace, 1), f"The weights add up to {pets.trace:g}, not to 1.")
    words = world.entails("Rex", "pets").strength
    require(close(words, 1 / 4), f'"Rex" entails "pets" with {words:g}, which is his own weight.')
    sentences = world.entails("Rex chases Tom", "pets chase Tom").strength
    require(
        close(sentences, 3 / 4),
        f"The words are right, but the sentences have strength {sentences:g}. Who else chases Tom?",
    )
    return "Theorem 5 promised ¼. It is a lower bound, which knows nothing of the verb."


EXERCISES = {
    "1.1": _both_nouns,
    "2.1": _cups,
    "6.2": _polarities,
    "7.1": _converse,
    "7.2": _loose_bound,
}
