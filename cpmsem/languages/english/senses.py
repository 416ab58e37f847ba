"""What must be known of WordNet's habits to reason with its senses."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from cpmsem.languages.english.exclusion import Sense, excludes
from cpmsem.lexicon.senses import Meaning, SenseRules

# Tagged uses from which a sense counts as a well-known one, and as an everyday one.
_ATTESTED, _EVERYDAY = 4, 60
# Where WordNet parts from everyday speech: the kinds that it fails to file under each sense. It
# sorts garden flowers by botany, relatives by kinship, and young animals by age.
_MISSING_LINKS = {
    "food.n.01": "solid_food.n.01",
    "apparel.n.01": "clothing.n.01",
    "flower.n.01": """rose.n.01 tulip.n.01 lily.n.01 iris.n.01 narcissus.n.01 hyacinth.n.02
        crocus.n.01 viola.n.01 geranium.n.01 gladiolus.n.01 buttercup.n.01 dandelion.n.01""",
    "woman.n.01": """mother.n.01 grandma.n.01 mother-in-law.n.01 ex-wife.n.01 bride.n.01 maid.n.01
        nun.n.01""",
    "man.n.01": "father.n.01 grandfather.n.01 father-in-law.n.01 husband.n.01 monk.n.01 groom.n.01",
    "domestic_cat.n.01": "kitten.n.01",
    "sheep.n.01": "lamb.n.01",
    "hog.n.03": "piglet.n.01",
    "horse.n.01": "foal.n.01",
    "walk.v.01": "pace.v.02",
    "book.n.01": "novel.n.01",
    "picture.n.01": "photograph.n.01 painting.n.01 drawing.n.02",
    "talk.v.01": "talk.v.02",
}
# No way of singing is a way of talking, and a student nurse is not yet a nurse.
_FALSE_LINKS = (
    ("sing.v.02", "talk.v.02"),
    ("probationer.n.01", "nurse.n.01"),
    ("middle-aged.s.01", "old.a.01"),
    ("mother-in-law.n.01", "mother.n.01"),
    ("father-in-law.n.01", "father.n.01"),
)
# Senses that only liken something to a word's own: a fire devours, and a grown man is a boy.
_FIGURES = {
    "devour": ("devour.v.01", "devour.v.02"),
    "boy": ("boy.n.02",),
    "girl": ("girl.n.01", "girl.n.05", "girlfriend.n.02"),
}


class EnglishSenses(SenseRules):
    def senses(self, lemma: str, pos: str) -> Sequence[int]:
        """Only literal senses: WordNet's first crane is a writer, and its first tiger a person."""
        net = self.taxonomy
        if pos == "name":
            # Places are the only names that WordNet can be trusted on: not every John is a king.
            first = net.senses(lemma, "n")[:1]
            return [s for s in first if net.lexfile(s) == "noun.location" and net.is_instance(s)]
        senses = super().senses(lemma, pos)
        figures = _FIGURES.get(lemma, ()) if self._is_wordnet else ()
        literal = self._literal_nouns(lemma, senses) if pos == "n" and senses[1:] else senses
        return [s for s in literal if not figures or net.name(s) not in figures] or senses

    def _literal_nouns(self, lemma: str, senses: Sequence[int]) -> list[int]:
        net = self.taxonomy
        counts, fields = net.counts(lemma, "n"), [*map(net.lexfile, senses)]
        rows = [*zip(senses, counts, fields, strict=True)]
        is_animal = any(f == "noun.animal" and net.related(s, "hyponym") for s, _, f in rows)
        is_person = fields[0] == "noun.person" and counts[0] >= _EVERYDAY

        def is_named(sense: int) -> bool:
            return net.lemmas(sense)[0].replace(" ", "") == lemma.replace(" ", "")

        def is_literal(sense: int, uses: int, field: str) -> bool:
            if field == "noun.person" and is_animal:
                # A person who is only likened to the animal.
                return uses > (0 if net.related(sense, "hyponym") else _ATTESTED)
            if field == "noun.animal" and is_person:
                # "A man" is never the species, nor "a baby" just any young mammal.
                return False
            if uses <= 1 and field == "noun.possession" and "noun.food" in fields:
                # Kale and lettuce are money only in slang.
                return False
            if not uses and field == "noun.animal" and " " in lemma and not is_named(sense):
                # "Sea horse" is one animal's own name, and only a nickname of the walrus.
                return not any(f == field and is_named(s) for s, _, f in rows)
            # A well-known word is no brand: a cat is not a Caterpillar.
            is_brand = not uses and net.is_capitalised(net.lemmas(sense)[0], sense)
            return not (is_brand and counts[0] >= _ATTESTED and field == "noun.artifact")

        return [row[0] for row in rows if not net.is_instance(row[0]) and is_literal(*row)]

    def wider(self, sense: int) -> Iterator[int]:
        added, cut = self._mends
        yield from (each for each in super().wider(sense) if (sense, each) not in cut)
        yield from added.get(sense, ())
        if (field := self.taxonomy.lexfile(sense)) in ("noun.person", "noun.animal"):
            for kind in self._kinds_by_wording(sense, field == "noun.person"):
                senses = self.taxonomy.senses(kind, "n")
                yield from [s for s in senses if self.taxonomy.lexfile(s) == field][:1]

    def _kinds_by_wording(self, sense: int, is_person: bool) -> Iterator[str]:
        """WordNet calls a boy a "male child" without filing him under "child"."""
        lemmas = self.taxonomy.lemmas(sense)
        for sex, _, kind in (lemma.partition(" ") for lemma in lemmas):
            if sex in ("male", "female") and kind:
                yield from (kind, sex) if is_person else (kind,)
        if is_person and lemmas[0].endswith(("woman", "tress")):
            # The kinds of kinswoman include girls.
            is_general = lemmas[0].endswith("woman") and self.taxonomy.related(sense, "hyponym")
            yield "female" if is_general else "woman"

    @cached_property
    def _is_wordnet(self) -> bool:
        senses = self.taxonomy.senses("solid food", "n")
        return bool(senses and self.taxonomy.lexfile(senses[0]))

    @cached_property
    def _mends(self) -> tuple[dict[int, list[int]], set[tuple[int, int]]]:
        """The links to add and to cut, if the taxonomy is WordNet."""
        net = self.taxonomy
        if not self._is_wordnet:
            return {}, set()
        added = {
            net.synset(lower): [net.synset(upper)]
            for upper, kinds in _MISSING_LINKS.items()
            for lower in kinds.split()
        }
        return added, {(net.synset(lower), net.synset(upper)) for lower, upper in _FALSE_LINKS}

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
