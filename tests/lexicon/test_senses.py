import pytest

import cpmsem
from cpmsem.lexicon import wordnet

MODEL = cpmsem.english()
wn = wordnet()


@pytest.mark.parametrize(
    ("text", "word", "field"),
    [
        ("Tom clicked the mouse", "mouse", "artifact"),
        ("The cat caught a mouse", "mouse", "animal"),
        ("Tom drank port", "port", "food"),
        ("The ship entered the port", "port", "location"),
        ("Tom swung a bat", "bat", "artifact"),
        ("A bat flew out of the cave", "bat", "animal"),
        ("Tom fixed the crane", "crane", "artifact"),
        ("A crane flies", "crane", "animal"),
        ("Anna played the organ", "organ", "artifact"),
        ("The organ pumps blood", "organ", "body"),
        ("The seal swam in the sea", "seal", "animal"),
        ("A brown cat walks or runs", "cat", "animal"),
        ("A tiger sleeps", "tiger", "animal"),
    ],
)
def test_a_sense_follows_its_context(text, word, field):
    sense = MODEL.entails(text, text).senses[word]
    assert wn.lexfile(wn.synset(sense)) == f"noun.{field}"


@pytest.mark.parametrize(
    ("frame", "word", "others"),
    [
        ("Tom saw a {}", "bat", ["mammal", "club", "racket"]),
        ("Tom saw a {}", "crane", ["bird", "machine", "device"]),
        ("Tom saw a {}", "seal", ["mammal", "stamp", "fastener"]),
        ("The baby is {}", "asleep", ["dead", "numb", "awake"]),
    ],
)
def test_no_hypothesis_turns_the_premises_word_into_a_homonym(frame, word, others):
    results = [MODEL.entails(frame.format(word), frame.format(other)) for other in others]
    assert len({result.senses[word] for result in results}) == 1


@pytest.mark.parametrize(
    "pair",
    [
        ("asleep", "dead"),
        ("rat", "person"),
        ("A rat runs", "A person runs"),
        ("No person runs", "No rat runs"),
        ("Tom drank port", "Tom drank a harbour"),
        ("Tom clicked the mouse", "Tom clicked an animal"),
        ("Tom is a son", "Tom is a boy"),
        ("A nurse is smiling", "A woman is smiling"),
        ("Tom shot a deer", "Tom killed a deer"),
        ("A man eats a hot dog", "A man eats a dog"),
        ("A man sings", "A man talks"),
        ("An animal admires a man", "A man admires an animal"),
        ("Every animal chases a man", "Every cat chases an animal"),
        ("Every animal admires a brown man", "Every brown man admires a man"),
    ],
)
def test_a_rare_sense_makes_no_proof(pair):
    assert not MODEL.entails(*pair).holds


@pytest.mark.parametrize(
    "pair",
    [
        ("Tom saw an oak", "Tom saw a tree"),
        ("Tom plays a flute", "Tom plays an instrument"),
        ("Tom does not play an instrument", "Tom does not play a flute"),
        ("Tom ate some cheese", "Tom ate some food"),
        ("Tom bought a shirt", "Tom bought clothes"),
        ("A waitress sings", "A woman sings"),
        ("Birds nibble some terrier", "Birds bite some terrier"),
        ("A boy sings", "A child sings"),
    ],
)
def test_counterparts_take_the_senses_that_are_about_one_thing(pair):
    assert MODEL.entails(*pair).holds


def test_a_pinned_sense_wins_and_earns_nothing_from_others():
    pinned = MODEL.entails("a crane.n.04 flies", "a bird flies")
    assert pinned.senses["crane"] == "crane.n.04"
    assert pinned.strength < MODEL.entails("Tom fixed a crane", "Tom fixed a bird").strength < 1


@pytest.mark.parametrize("vectors", ["derived", {"mouse": [1, 0], "animal": [1, 0]}])
def test_other_vectors_change_no_sense(vectors):
    pair = "Tom clicked the mouse", "Tom clicked a device"
    assert cpmsem.english(vectors=vectors).entails(*pair).senses == MODEL.entails(*pair).senses
