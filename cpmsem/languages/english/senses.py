"""What must be known of WordNet's habits to reason with its senses."""

from collections.abc import Iterator, Sequence

from cpmsem.languages.english.exclusion import Sense, excludes
from cpmsem.lexicon.senses import Meaning, SenseRules

# Tagged uses from which a sense counts as a well-known one.
_ATTESTED = 4


class EnglishSenses(SenseRules):
    def senses(self, lemma: str, pos: str) -> Sequence[int]:
        """Only literal senses: WordNet's first crane is a writer, and its first tiger a person."""
        net = self.taxonomy
        if pos == "name":
            # Places are the only names that WordNet can be trusted on: not every John is a king.
            first = net.senses(lemma, "n")[:1]
            return [s for s in first if net.lexfile(s) == "noun.location" and net.is_instance(s)]
        senses = super().senses(lemma, pos)
        if pos != "n" or len(senses) == 1:
            return senses
        is_animal = any(
            net.lexfile(s) == "noun.animal" and net.related(s, "hyponym") for s in senses
        )
        literal = [
            sense
            for sense, uses in zip(senses, net.counts(lemma, pos), strict=True)
            if not net.is_instance(sense) and not (is_animal and self._is_nickname(sense, uses))
        ]
        return literal or senses

    def wider(self, sense: int) -> Iterator[int]:
        yield from super().wider(sense)
        # WordNet calls a boy a "male child" without filing him under "child".
        net = self.taxonomy
        for lemma in net.lemmas(sense):
            if lemma.startswith(("male ", "female ")):
                kinds = net.senses(lemma.partition(" ")[2], "n")
                yield from [s for s in kinds if net.lexfile(s) == net.lexfile(sense)][:1]
            elif lemma == "solid food":
                # It also has two trees of food, and files one under no sense of "food".
                yield from [s for s in net.senses("food", "n")[:1] if s != sense]

    def inherits(self, lemma: str, pos: str) -> bool:
        """WordNet files "bigger" under "big", but the bigger of two mice is not big."""
        forms = [form for _, _, form in self.taxonomy.analyses(lemma)] if pos == "a" else []
        return "comparative" not in forms and "superlative" not in forms

    def narrows(self, lemma: str, pos: str) -> str | None:
        """A particle that makes no idiom only narrows its verb."""
        verb, _, particle = lemma.partition(" ")
        return verb if pos == "v" and particle else None

    def excludes(self, one: Meaning, other: Meaning) -> bool:
        return excludes(self.taxonomy, Sense(*one), Sense(*other))

    def has_facets(self, sense: int, uses: int) -> bool:
        """The wood of an oak comes with the tree, but a nanny does not come with a nurse."""
        is_role = self.taxonomy.lexfile(sense) == "noun.person" and uses > 1
        return super().has_facets(sense, uses) and not is_role

    def _is_nickname(self, sense: int, uses: int) -> bool:
        """Whether a sense of an animal's name is a person who is only likened to it."""
        if self.taxonomy.lexfile(sense) != "noun.person":
            return False
        return uses <= (0 if self.taxonomy.related(sense, "hyponym") else _ATTESTED)
