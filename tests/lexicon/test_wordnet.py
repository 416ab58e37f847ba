import pickle
import random

import pytest

from cpmsem.errors import LexiconError, UsageError
from cpmsem.lexicon.index import DATA
from cpmsem.lexicon.taxonomy import Taxonomy
from cpmsem.lexicon.wordnet import wordnet

wn = wordnet()


def related(name, relation):
    return {wn.name(synset) for synset in wn.related(wn.synset(name), relation)}


def test_the_index_is_whole_small_and_carries_the_notice():
    assert len(wn) == 117_659  # wnstats(7)
    assert (DATA / "wordnet.npz").stat().st_size < 4_000_000
    assert "Copyright 2006 by Princeton University" in (DATA / "WORDNET_LICENSE").read_text()


def test_senses_come_in_order_with_their_counts():
    assert [wn.name(s) for s in wn.senses("dog", "n")[:2]] == ["dog.n.01", "frump.n.01"]
    assert wn.counts("dog", "n") == (42, 0, 0, 0, 0, 0, 0)
    assert [wn.name(s) for s in wn.senses("dog", "v")] == ["chase.v.01"]
    assert wn.senses("dog", "a") == wn.senses("zzzz", "n") == wn.counts("", "n") == ()


@pytest.mark.parametrize(
    ("name", "relation", "other"),
    [
        ("poodle.n.01", "hypernym", "dog.n.01"),
        ("dog.n.01", "hyponym", "poodle.n.01"),
        ("paris.n.01", "instance_hypernym", "national_capital.n.01"),
        ("national_capital.n.01", "instance_hyponym", "paris.n.01"),
        ("large.a.01", "similar", "huge.s.01"),
        ("huge.a.01", "head", "large.a.01"),
        ("hot.a.01", "antonym", "cold.a.01"),
        ("snore.v.01", "entailment", "sleep.v.01"),
        ("kill.v.01", "cause", "die.v.01"),
        ("eat.v.01", "verb_group", "eat.v.02"),
        ("hot.a.01", "attribute", "temperature.n.01"),
        ("singer.n.01", "derivation", "sing.v.02"),
        ("quickly.r.01", "pertainym", "quick.s.01"),
    ],
)
def test_relations(name, relation, other):
    assert other in related(name, relation)


def test_facts_about_synsets():
    assert wn.lexfile(wn.synset("dog.n.01")) == "noun.animal"
    assert wn.lexfile(wn.synset("rain.v.01")) == "verb.weather"
    assert wn.pos(wn.synset("huge.s.01")) == "a"
    assert related("large.a.01", "head") == set()
    assert wn.is_instance(wn.synset("paris.n.01"))
    assert not wn.is_instance(wn.synset("city.n.01"))
    assert wn.is_capitalised("canis familiaris", wn.synset("dog.n.01"))
    assert not wn.is_capitalised("dog", wn.synset("dog.n.01"))
    assert 8 in wn.frames("chase")
    assert 8 not in wn.frames("snore")
    assert wn.frames("poodle") == frozenset()


def test_names_lead_back_to_their_synsets():
    for synset in random.Random(0).sample(range(len(wn)), 3000):
        assert wn.synset(wn.name(synset)) == synset
        assert all(synset in wn.senses(lemma, wn.pos(synset)) for lemma in wn.lemmas(synset))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("crane.n.09", r"crane\.n\.05 \(wading bird\)"),
        ("crane.n.00", r"crane\.n\.01"),
        ("poodle.v.01", r"poodle\.n\.01 \(dog\)"),
        ("zzzz.n.01", 'no word "zzzz"'),
        ("crane", "write it like"),
    ],
)
def test_a_wrong_name_lists_the_right_ones(name, message):
    with pytest.raises(LexiconError, match=message):
        wn.synset(name)


def test_a_misspelt_relation_is_refused():
    with pytest.raises(UsageError, match="hypernym"):
        wn.related(0, "hypernyms")


def test_phrases_start_at_a_space():
    assert all(map(wn.starts_phrase, ["hot", "bird of"]))
    assert not any(map(wn.starts_phrase, ["bird o", "bird of prey", "zzzz", ""]))


def test_pickles_as_a_reference():
    assert pickle.loads(pickle.dumps(wn)) is wn


@pytest.mark.parametrize(
    ("form", "pos", "expected"),
    [
        ("is", "nv", "be:third"),
        ("was", "nv", "be:past"),
        ("are", "v", "be:base"),
        ("has", "nv", "have:third"),
        ("boss", "n", "boss:base"),
        ("uses", "n", "use:plural"),
        ("singing", "v", "sing:ing"),
        ("singeing", "v", "singe:ing"),
        ("swinging", "v", "swing:ing"),
        ("singed", "v", "singe:past singe:participle"),
        ("bed", "v", "bed:base"),
        ("feed", "v", "feed:base"),
        ("riding", "v", "ride:ing"),
        ("hoping", "v", "hope:ing"),
        ("hopping", "v", "hop:ing"),
        ("dying", "v", "die:ing"),
        ("aging", "v", "age:ing"),
        ("panicking", "v", "panic:ing"),
        ("traveling", "v", "travel:ing"),
        ("travelling", "v", "travel:ing"),
        ("ate", "v", "eat:past"),
        ("eaten", "v", "eat:participle"),
        ("sang", "v", "sing:past"),
        ("sung", "v", "sing:participle"),
        ("swung", "v", "swing:past swing:participle"),
        ("won", "v", "win:past win:participle"),
        ("ran", "v", "run:past"),
        ("went", "v", "go:past"),
        ("learned", "v", "learn:past learn:participle"),
        ("put", "v", "put:base put:past put:participle"),
        ("come", "v", "come:base come:participle"),
        ("flies", "v", "fly:third"),
        ("sheep", "n", "sheep:base sheep:plural"),
        ("species", "n", "species:base species:plural"),
        ("women", "n", "woman:plural"),
        ("omen", "n", "omen:base"),
        ("businessmen", "n", "businessmen:base businessman:plural"),
        ("people", "n", "people:base person:plural"),
        ("children", "n", "child:plural"),
        ("hot dogs", "n", "hot dog:plural"),
        ("birds of prey", "n", "bird of prey:plural"),
        ("picked up", "v", "pick up:past pick up:participle"),
        ("took off", "v", "take off:past"),
        ("ice skating", "v", "ice skate:ing"),
        ("happiest", "a", "happy:superlative"),
        ("nicer", "a", "nice:comparative"),
        ("butter", "ar", ""),
        ("", "nvar", ""),
    ],
)
def test_analyses(form, pos, expected):
    found = [f"{lemma}:{kind}" for lemma, part, kind in wn.analyses(form) if part in pos]
    assert " ".join(found) == expected


def test_looking_words_up_in_pages_agrees_with_the_plain_list():
    words = wn.words()
    numbers = [0, 15, 16, len(words) - 1, *random.Random(0).sample(range(len(words)), 300)]
    for number in numbers:
        word = words[number]
        assert wn.number(word) == number and wn.number(word + "\n") is None
        for prefix in (word, word + " ", word[:4], word + "zz"):
            assert [*wn.words_starting(prefix)] == [*Taxonomy.words_starting(wn, prefix)]
    assert wn.number("") is wn.number("é") is None
