"""Pairs that do not entail, and that a model cannot tell by which phrase is the wider one."""

from collections.abc import Iterator, Sequence
from random import Random

from cpmsem.experiments.lookup import is_below, share_below, uses
from cpmsem.experiments.phrases import PLAIN, Phrase, PhrasePair, PhraseWord, negated
from cpmsem.lexicon import Taxonomy

SWAPPED = "role-swapped"
_TRIES = 50


class Negatives:
    """Up to one negative of each kind for each positive. The taxonomy says that none entails.

    - reversed: the hypothesis against the premise.
    - unrelated: another row's hypothesis, none of whose words is above or below the premise's.
    - sibling: each word of the premise against a co-hyponym, where it has one.
    - role-swapped: the hypothesis with its subject and object exchanged.
    """

    def __init__(self, positives: Sequence[PhrasePair], taxonomy: Taxonomy, seed: int) -> None:
        self._taxonomy = taxonomy
        candidates = {
            "reversed": [(wide, narrow) for narrow, wide in positives],
            "unrelated": list(self._unrelated(positives, Random(seed))),
            "sibling": [pair for pair in map(self._siblings, positives) if self._fails(pair)],
            SWAPPED: [
                (narrow, wide)
                for narrow, wide in positives
                if wide.subject and wide.object and self._fails((narrow, _swapped(wide)))
            ],
        }
        self._pairs = {kind: pairs for kind, pairs in candidates.items() if pairs}
        self.kinds = tuple(self._pairs)

    def pairs(self, kind: str, negation: str = PLAIN) -> list[PhrasePair]:
        pairs = [negated(pair, negation) for pair in self._pairs[kind]]
        # Roles are swapped last, so that a negated noun takes its "non-" with it.
        return [(a, _swapped(b)) for a, b in pairs] if kind == SWAPPED else pairs

    def _fails(self, pair: PhrasePair) -> bool:
        return share_below(self._taxonomy, pair) < 1

    def _unrelated(self, positives: Sequence[PhrasePair], random: Random) -> Iterator[PhrasePair]:
        for premise, _ in positives:
            for _attempt in range(_TRIES):
                other = positives[int(random.random() * len(positives))][1]
                if not any(map(self._related, premise.terms, other.terms)):
                    yield premise, other
                    break

    def _related(self, one: PhraseWord, other: PhraseWord) -> bool:
        return is_below(self._taxonomy, one, other) or is_below(self._taxonomy, other, one)

    def _siblings(self, pair: PhrasePair) -> PhrasePair:
        premise, hypothesis = pair
        roles = zip(Phrase._fields, premise, hypothesis, strict=True)
        return premise, Phrase.of({role: self._sibling(a, b) for role, a, b in roles if a and b})

    def _sibling(self, narrow: PhraseWord, wide: PhraseWord) -> PhraseWord:
        """The commonest co-hyponym of the narrow word's first sense that has any, or ``wide``."""
        net = self._taxonomy
        for sense in net.senses(narrow.lemma, narrow.pos):
            found = [
                (-uses(net, lemma, sibling), lemma)
                for parent in net.related(sense, "hypernym")
                for sibling in net.related(parent, "hyponym")
                for lemma in net.lemmas(sibling)
                if lemma.isalpha() and len(lemma) > 1
            ]
            for _, lemma in sorted(found):
                if not self._related(narrow, candidate := PhraseWord(lemma, narrow.pos)):
                    return candidate
        return wide


def _swapped(phrase: Phrase) -> Phrase:
    return Phrase(phrase.object, phrase.verb, phrase.subject)
