"""Where licences come from, and whom they bind."""

import pytest

import cpmsem
from cpmsem.lexicon import wordnet

MODEL = cpmsem.english()


def extended(**tables):
    return cpmsem.load({"extends": "english", **tables})


def test_every_sense_that_a_trait_names_is_spelt_as_the_tags_spell_it():
    tags = {tag for trait in MODEL.grammar.traits for tag in trait.tags | trait.unless}
    senses = {name for tag in tags if (name := tag.partition(":")[2]).count(".") == 2}
    assert len(senses) > 100
    assert [name for name in senses if wordnet().name(wordnet().synset(name)) != name] == []


@pytest.mark.parametrize(
    ("lemma", "pos", "trait"),
    [
        ("surreptitiously", "r", "manner"),
        ("vermilion", "a", "intersective"),
        ("Peruvian", "a", "intersective"),
        ("pummel", "v", "extensional"),
        ("hanker", "v", "intensional"),
        ("amble", "v", "activity"),
        ("gobble", "v", "optional object"),
    ],
)
def test_wordnet_licenses_words_that_no_list_names(lemma, pos, trait):
    assert all(lemma.lower() not in each.lemmas for each in MODEL.grammar.traits)
    assert trait in MODEL.grammar.traits_of(lemma.lower(), pos)


@pytest.mark.parametrize("pos", "var")
def test_an_unknown_word_has_no_licence(pos):
    assert MODEL.grammar.traits_of("blorp", pos) == set()


def test_a_wiring_of_ones_own_needs_no_licence():
    verb = {
        "words": "blorps = blorp",
        "pos": "v",
        "form": "third",
        "heads": "verb",
        "type": "object:n[object].l",
        "wiring": "product[object](object, word)",
    }
    adjective = {"words": "zibby", "pos": "a", "heads": "adjective", "wiring": "word"}
    adverb = {"words": "zibbily", "pos": "r", "heads": "adverbial"}
    own = extended(classes=[verb, adjective, adverb])
    for pair in [
        ("Tom blorps a dragon", "there is a dragon"),
        ("Tom is a zibby dancer", "Tom is zibby"),
        ("Tom sings zibbily", "Tom sings"),
    ]:
        assert own.entails(*pair).holds, pair
        assert not MODEL.entails(*pair).holds, pair


def test_a_trait_of_ones_own_licenses_a_word():
    own = extended(traits=[{"name": "extensional", "pos": "v", "lemmas": "blorp"}])
    assert own.entails("Tom blorped a dragon", "there is a dragon").holds


def test_ranks_make_a_scale():
    steps = [
        {"name": "try", "pos": "v", "rank": rank, "lemmas": lemma}
        for rank, lemma in enumerate(["try", "struggle"], 1)
    ]
    own, pair = extended(traits=steps), ("Tom struggled to swim", "Tom tried to swim")
    assert own.entails(*pair).holds
    assert not own.entails(*reversed(pair)).holds
    assert not MODEL.entails(*pair).holds


@pytest.mark.parametrize(
    ("premise", "hypothesis", "unrelated"),
    [
        ("Tom described a unicorn", "there is a unicorn", "there is a bicycle"),
        ("Tom reputedly stole a car", "Tom stole a car", "Tom baked a cake"),
        ("Tom was drawing a circle", "Tom drew a circle", "Tom washed a dog"),
        ("Tom is a presumed spy", "Tom is a spy", "Tom is a baker"),
    ],
)
def test_what_has_no_licence_still_earns_strength(premise, hypothesis, unrelated):
    near, far = MODEL.entails(premise, hypothesis), MODEL.entails(premise, unrelated)
    assert far.strength < near.strength < 1
