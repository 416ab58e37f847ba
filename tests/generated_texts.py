"""Random texts with pronouns, each with its own formula, and Z3's verdict on pairs of them.

The formulas are discourse representation structures, made along with the words. Nothing here
comes from cpmsem. A pronoun is left bare only where a single accessible referent agrees with it,
and is otherwise pinned by a number.
"""

import random
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations, count

import z3

NAMES = {"Tom": "he", "Bob": "he", "Anna": "she", "Mary": "she"}
NOUNS = {"man": "he", "woman": "she", "dog": "it", "poodle": "it", "cat": "it", "animal": "it"}
OBJECT_FORMS = {"he": "him", "she": "her", "it": "it"}
INTRANSITIVES = ("sing", "smile", "snore", "swim")
TRANSITIVES = ("chase", "admire", "tickle")
ADJECTIVES = ("hungry", "wet", "brown")
BELOW = (
    *[("poodle", "dog"), ("dog", "animal"), ("cat", "animal")],
    *[("man", "person"), ("woman", "person")],
)
APART = (("dog", "cat"), ("man", "woman"), ("dog", "person"), ("cat", "person"))
HYPOTHESES_A_TEXT = 5
TIME_LIMIT_MS = 500


@dataclass
class Box:
    referents: list = field(default_factory=list)
    conditions: list = field(default_factory=list)

    def add(self, template, *parts):
        """The parts are written out last of all, since a box grows after it has been placed."""
        self.conditions.append((template, parts))

    def claims(self):
        written = (template.format(*parts) for template, parts in self.conditions)
        return f"(and true {' '.join(written)})"

    def bound(self, quantifier, body):
        variables = " ".join(f"({x} Thing)" for x in self.referents)
        return f"({quantifier} ({variables}) {body})" if self.referents else body

    def __format__(self, _):
        return self.bound("exists", self.claims())


@dataclass
class Implication:
    condition: Box
    result: Box

    def __format__(self, _):
        return self.condition.bound("forall", f"(=> {self.condition.claims()} {self.result})")


class Writer:
    """Writes one text and its hypotheses, over a vocabulary small enough for inferences to arise.

    ``reach`` is the list of accessible referents, which each method extends as it writes.
    """

    def __init__(self, rng):
        self.rng, self.numbers = rng, count(1)
        self.names = rng.sample(sorted(NAMES), 2)
        self.nouns = [
            rng.choice(["man", "woman"]),
            *rng.sample(["dog", "poodle", "cat", "animal"], 2),
        ]
        self.intransitives = rng.sample(INTRANSITIVES, 2)
        self.transitive, self.adjective = rng.choice(TRANSITIVES), rng.choice(ADJECTIVES)
        self.pronouns, self.number_of = {}, {}
        self.named, self.pinned = [], set()
        self.commander = None

    def pick(self, **weights):
        return self.rng.choices([*weights], [*weights.values()])[0]

    def sentence(self, box, reach):
        kind = self.pick(clause=12, conditional=3, either=1, both=1, ellipsis=1)
        if kind == "clause":
            return self.clause(box, reach)
        if kind == "both":
            return f"{self.clause(box, reach, True)} and {self.clause(box, reach, True)}"
        if kind == "ellipsis":
            return self.ellipsis(box, reach)
        first, second, inner = Box(), Box(), [*reach]
        if kind == "either":
            box.add("(or {} {})", first, second)
            return f"{self.clause(first, inner, True)} or {self.clause(second, [*reach], True)}"
        box.add("{}", Implication(first, second))
        return f"if {self.clause(first, inner, True)}, then {self.clause(second, inner, True)}"

    def ellipsis(self, box, reach):
        verb, (first, second) = self.rng.choice(self.intransitives), self.names
        words = self.name(first), self.name(second)
        denied = self.rng.random() < 0.5
        box.add(f"({verb} {first})")
        box.add(f"(not ({verb} {second}))" if denied else f"({verb} {second})")
        rest = f"but {words[1]} does not" if denied else f"and so does {words[1]}"
        return f"{words[0]} {verb}s {rest}"

    def clause(self, box, reach, is_short=False):
        kind = self.pick(name=5, pronoun=6, a=4, every=3, no=1)
        self.commander = None
        words, x, box, reach = self.phrase(kind, box, reach, None, is_short)
        self.commander = x if kind == "pronoun" else None
        # "A dog is an animal" would speak of the kind.
        may_classify = not words.startswith(("a ", "an "))
        if is_short or self.rng.random() < 0.85:
            return f"{words} {self.predicate(x, box, reach, may_classify)}"
        verb = self.rng.choice(self.intransitives)
        if self.rng.random() < 0.5:
            box.add(f"({verb} {x})")
            return f"{words} {verb}s and {self.predicate(x, box, reach, may_classify)}"
        box.add(f"(or ({verb} {x}) {{}})", other := Box())
        return f"{words} {verb}s or {self.predicate(x, other, [*reach], may_classify)}"

    def predicate(self, x, box, reach, may_classify=True, may_deny=True):
        denied = may_deny and self.rng.random() < 0.2
        if denied:
            box.add("(not {})", box := Box())
            reach = [*reach]
        kind = self.pick(intransitive=5, transitive=6, adjective=2, noun=2 * may_classify)
        if kind in ("adjective", "noun"):
            nouns = [n for n in self.nouns if NOUNS[n] == self.pronouns[x]] or self.nouns
            word = self.adjective if kind == "adjective" else self.rng.choice(nouns)
            box.add(f"({word} {x})")
            return f"is {'not ' * denied}{word if kind == 'adjective' else article(word)}"
        verb = self.transitive if kind == "transitive" else self.rng.choice(self.intransitives)
        words = f"does not {verb}" if denied else f"{verb}s"
        if kind == "intransitive":
            box.add(f"({verb} {x})")
            return words
        kind = self.pick(name=3, pronoun=6, reflexive=1, a=5, every=2, no=not denied)
        phrase, y, box, _ = self.phrase(kind, box, reach, x, True)
        box.add(f"({verb} {x} {y})")
        return f"{words} {phrase}"

    def phrase(self, kind, box, reach, subject, is_short):
        """A noun phrase's words and referent, and the box and the reach of what is said of it."""
        if kind == "reflexive":
            return f"{OBJECT_FORMS[self.pronouns[subject]]}self", subject, box, reach
        if kind == "pronoun" and (found := self.pronoun(reach, subject)):
            return *found, box, reach
        if kind in ("name", "pronoun"):
            # "He admires Tom" cannot be about Tom alone.
            name = self.rng.choice([n for n in self.names if n != self.commander])
            return self.name(name), name, box, reach
        x, noun = f"x{next(self.numbers)}", self.rng.choice(self.nouns)
        self.pronouns[x], scope = NOUNS[noun], box
        if kind == "every":
            box.add("{}", Implication(box := Box(), scope := Box()))
        elif kind == "no":
            box.add("(not {})", box := Box())
            scope = box
        reach = reach if kind == "a" else [*reach]
        reach.append(x)
        box.referents.append(x)
        box.add(f"({noun} {x})")
        words = noun + self.mark(x)
        if self.rng.random() < 0.15:
            box.add(f"({self.adjective} {x})")
            words = f"{self.adjective} {words}"
        if not is_short and self.rng.random() < 0.4:
            words += f" {'that' if NOUNS[noun] == 'it' else 'who'} {self.predicate(x, box, reach)}"
        return article(words) if kind == "a" else f"{kind} {words}", x, scope, reach

    def name(self, name):
        self.pronouns[name] = NAMES[name]
        if name not in self.named:
            self.named.append(name)
        return name + self.mark(name)

    def mark(self, x):
        return f"<{self.number_of.setdefault(x, len(self.number_of) + 1)}>"

    def pronoun(self, reach, subject):
        others = [x for x in (*self.named, *reach) if x != subject]
        if not others:
            return None
        x = self.rng.choice(others[-2:])
        form = self.pronouns[x]
        word = form if subject is None else OBJECT_FORMS[form]
        if sum(self.pronouns[y] == form for y in others) == 1:
            return word, x
        self.pinned.add(self.number_of[x])
        return f"{word}[{self.number_of[x]}]", x

    def spelt(self, words):
        """The sentence, with a number on each phrase that some pronoun is pinned to."""
        text = re.sub(r"<(\d+)>", lambda m: f"[{m[1]}]" * (int(m[1]) in self.pinned), words)
        return f"{text[0].upper()}{text[1:]}."


def article(words):
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def problems(seed):
    """A text's sentences and its box, and some hypotheses with theirs."""
    rng = random.Random(seed)
    writer, box, reach = Writer(rng), Box(), []
    sentences = [writer.sentence(box, reach) for _ in range(rng.randint(2, 5))]
    hypotheses, named = [], writer.named
    for _ in range(HYPOTHESES_A_TEXT):
        writer.named = [*named]
        write = writer.sentence if rng.random() < 0.2 else writer.clause
        hypotheses.append((write(claim := Box(), [*reach]), claim))
    return [*map(writer.spelt, sentences)], box, [(writer.spelt(h), b) for h, b in hypotheses]


def _theory():
    unary = (*NOUNS, "person", *INTRANSITIVES, *ADJECTIVES)
    yield "(declare-sort Thing)"
    yield from (f"(declare-fun {word} (Thing) Bool)" for word in unary)
    yield from (f"(declare-fun {word} (Thing Thing) Bool)" for word in TRANSITIVES)
    yield from (f"(declare-const {name} Thing)" for name in NAMES)
    yield from (f"(assert (distinct {a} {b}))" for a, b in combinations(NAMES, 2))
    yield from (f"(assert (forall ((x Thing)) (=> ({a} x) ({b} x))))" for a, b in BELOW)
    yield from (f"(assert (forall ((x Thing)) (not (and ({a} x) ({b} x)))))" for a, b in APART)


class Judge:
    """Z3, with what is true of the words."""

    def __init__(self):
        self.context = z3.Context()
        self.run(f"(set-option :timeout {TIME_LIMIT_MS}) {' '.join(_theory())}")

    def run(self, script):
        return z3.Z3_eval_smtlib2_string(self.context.ref(), script).split()

    def labels(self, text, claims):
        """The right label for each claim, or "inconsistent" or "unknown"."""
        constants = " ".join(f"(declare-const {x} Thing)" for x in text.referents)
        checks = [
            f"(push) (assert {f}) (check-sat) (pop)" for c in claims for f in (f"(not {c})", c)
        ]
        answers = self.run(f"(push) {constants} (assert {text.claims()}) {' '.join(checks)} (pop)")
        labels = {
            ("unsat", "sat"): "entailment",
            ("sat", "unsat"): "contradiction",
            ("sat", "sat"): "neutral",
            ("unsat", "unsat"): "inconsistent",
        }
        return [
            labels.get(pair, "unknown") for pair in zip(answers[::2], answers[1::2], strict=True)
        ]


def judged(seeds):
    """Premises, a hypothesis and Z3's label, for each pair whose label is determined.

    The last item says whether the hypothesis is analytic, and so has that label with no premise.
    """
    judge = Judge()
    for seed in seeds:
        sentences, text, hypotheses = problems(seed)
        labels = judge.labels(text, [claim for _, claim in hypotheses])
        for (hypothesis, claim), label in zip(hypotheses, labels, strict=True):
            if label not in ("inconsistent", "unknown"):
                alone = label != "neutral" and judge.labels(Box(text.referents), [claim]) == [label]
                yield sentences, hypothesis, label, alone


def compared(model, pairs):
    """Counts of the outcomes, and the pairs that are "invalid", "missed" or "refused"."""
    tally, faults = Counter(), []
    for premises, hypothesis, right, is_analytic in pairs:
        try:
            label = model.entails(premises, hypothesis).label
        except ValueError as error:
            label = f"refused: {error}"
        if is_analytic and label in (right, "neutral"):
            # The model leaves "every cat is a dog" open, since a class may well suppose it.
            tally.update(["analytic", "pairs", *(["analytic found"] * (label == right))])
            continue
        if label == right:
            outcome = "neutral" if right == "neutral" else "found"
        else:
            outcome = {"neutral": "missed"}.get(label, "refused" if ":" in label else "invalid")
            faults.append((outcome, " ".join(premises), hypothesis, right, label))
        tally.update([outcome, "pairs", *(["valid"] * (right != "neutral"))])
    return tally, faults
