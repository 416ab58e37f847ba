import pickle
import warnings
import zipfile

import nltk
import pytest
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from cpmsem.errors import LexiconError, UsageError
from cpmsem.lexicon import HyponymLexicon, load_taxonomy, wordnet
from cpmsem.lexicon.hyponyms import hyponym_weights


def read(folder, text):
    (folder / "pets.csv").write_text(text, encoding="utf-8", newline="")
    return load_taxonomy(folder / "pets.csv")


def below(taxonomy, lemma, pos="n"):
    return hyponym_weights(taxonomy, taxonomy.senses(lemma, pos))


@pytest.mark.parametrize(
    "text",
    [
        "toy poodle,dog\ndog,pet,0.5\n",
        "# pets, mostly\nToy_Poodle\tdog\t1\tn\ndog\tpet\tnoun\t.5\ndog\tpet\t0.5\n",
        "\ufeffMy pets\r\nHypernym;Hyponym;Weight;Note\r\n\r\ndog;toy poodle;;x\r\npet;dog;0,5\r\n",
        "child,parent,weight\ntoy poodle,dog\ndog,pet,0.5",
    ],
)
def test_files_of_pairs(tmp_path, text):
    pets = pickle.loads(pickle.dumps(read(tmp_path, text)))
    assert below(pets, "pet") == {"pet": 1, "dog": 0.5, "toy poodle": 0.5}


@pytest.mark.parametrize(
    "text",
    [
        "Superclass,Subclass\ndog,poodle\n",
        "hyponym,hypernym\nword,category\npoodle,dog\n",
        '"Pets, mostly",\n# by me, today\nword,category\npoodle,dog\n',
        "wug,bird\npoodle,dog\n",
        "wug,blick\nblick,pet\npoodle,dog\n",
        "joy,emotion\npoodle,dog\n",
    ],
)
def test_a_first_row_that_shows_what_it_is(tmp_path, text):
    pets = read(tmp_path, text)
    assert below(pets, "dog") == {"dog": 1, "poodle": 1}
    assert ("wug" in pets.words()) == ("wug" in text) and "subclass" not in pets.words()


def test_pairs_answer_as_wordnet_does():
    pets = load_taxonomy([("toy poodle", "dog"), ("sprint", "run", "v"), ("zorb", "amble")])
    poodle = pets.synset("toy_poodle.n.01")
    assert [pets.name(s) for s in pets.related(poodle, "hypernym")] == ["dog.n.01"]
    assert pets.related(poodle, "antonym") == pets.senses("run", "n") == ()
    assert pets.counts("dog", "n") == (0,)
    assert pets.starts_phrase("toy")
    assert pets.analyses("toy poodles") == (("toy poodle", "n", "plural"),)
    assert pets.analyses("ran") == (("run", "v", "past"),)
    assert pets.analyses("zorbing") == (("zorb", "v", "ing"),)


def test_the_heaviest_path_counts():
    pairs = [("c", "a", 0.1), ("c", "b", 0.8), ("b", "a", 0.5), ("d", "c")]
    assert below(load_taxonomy(pairs), "a") == {"a": 1, "b": 0.5, "c": 0.4, "d": 0.4}


def test_a_long_chain_needs_no_recursion():
    assert len(below(load_taxonomy([(f"w{n + 1}", f"w{n}") for n in range(5000)]), "w0")) == 5001


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no pairs"),
        ("pug,dog\ndog,pet\npet,pug\n", "line .*cycle, .*dog → pet"),
        ("pug,pug\n", "line 1.*cycle"),
        ("pug,dog\ncat\n", "line 2: expected a hyponym and a hypernym"),
        ("dog,0.5\n", "line 1: expected"),
        ("pug dog\n", "line 1: expected"),
        ("pug,dog,2\n", 'line 1: the weight "2"'),
        ("pug,dog,nan,n\n", "line 1"),
        ("pug,dog,pet\n", '"pet" is not a part of speech'),
        ("pug,dog,0,5\n", "line 1: the weight"),
        ("pug,dog,1\npug,dog,0.5\n", "line 2.*line 1 says 1"),
        ("poodle,dog\ncat,pet\nword,category\nrose,flower\n", "line 3.*line 1 above it"),
        ("poodle,dog\n\nhyponym,hypernym,weight\nrose,flower\n", "line 3.*line 1 above it"),
        ("General,Specific\ndog,poodle\n", "line 1.*may be a pair or a header"),
        ("Unterbegriff;Oberbegriff\nPudel;Hund\n", "line 1.*may be a pair or a header"),
        ("Animal,Kind\nanimal,dog\ndog,poodle\n", "line 1.*wider word comes first"),
        ("Animal,Breed\ndog,poodle\ncat,tabby\n", "line 1.*wider word comes first"),
        ('<?xml version="1.0"?>\n<is>a pug, a dog</is>\n', "is XML, not a table"),
        ('{"pug": "dog", "cat": "pet"}', "is JSON, not a table"),
        ("hyponym,hypernym\npug,dog,0.5\n", "line 2: there are 3 cells"),
    ],
)
def test_faulty_pairs(tmp_path, text, message):
    with pytest.raises(LexiconError, match=message):
        read(tmp_path, text)


def test_other_sources():
    assert load_taxonomy(None) is load_taxonomy(wordnet()) is wordnet()
    with pytest.raises(LexiconError, match=r"Cannot read no/such\.csv"):
        load_taxonomy("no/such.csv")
    with pytest.raises(UsageError, match="not int"):
        load_taxonomy(3)


class Reader(WordNetCorpusReader):
    def map_wn(self, version="wordnet"):  # needs a downloaded corpus
        return None


@pytest.mark.parametrize("zipped", [False, True])
def test_an_nltk_reader(tmp_path, monkeypatch, zipped):
    nouns = [
        "00000000 00 n 02 dog 0 Canis_familiaris 0 001 ~ 00000100 n 0000 | a pet",
        "00000100 00 n 01 toy_poodle 0 001 @ 00000000 n 0000 | a small dog",
    ]
    files = {
        "lexnames": "00 noun.animal 1\n",
        "data.noun": "".join(line.ljust(99) + "\n" for line in nouns),
        "index.noun": "canis_familiaris n 1 1 ~ 1 0 00000000\ndog n 1 1 ~ 1 1 00000000\n"
        "toy_poodle n 1 1 @ 1 0 00000100\n",
        "cntlist.rev": "dog%1:00:00:: 1 42\n",
    }
    with zipfile.ZipFile(tmp_path / "wordnet.zip", "w") as archive:
        for name in {*Reader._FILES, *files}:
            (tmp_path / name).write_bytes(files.get(name, "").encode())
            archive.write(tmp_path / name, f"wordnet/{name}")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    with warnings.catch_warnings(action="ignore"):
        reader = Reader(nltk.data.find("wordnet.zip/wordnet/") if zipped else str(tmp_path), None)
    taxonomy = load_taxonomy(reader)
    (dog,) = taxonomy.senses("dog", "n")
    assert (taxonomy.name(dog), taxonomy.lexfile(dog)) == ("dog.n.01", "noun.animal")
    assert taxonomy.counts("dog", "n") == (42,)
    assert taxonomy.is_capitalised("canis familiaris", dog)
    assert taxonomy.related(taxonomy.synset("toy_poodle.n.01"), "hypernym") == (dog,)
    assert taxonomy.analyses("dogs") == (("dog", "n", "plural"),)
    assert taxonomy.words() == ["canis familiaris", "dog", "toy poodle"]
    assert HyponymLexicon(taxonomy=reader).operator("dog", "n").rank == 3
    rebuild, source = taxonomy.__reduce__()
    monkeypatch.setattr(nltk.data, "path", [])
    assert below(rebuild(*source), "dog") == below(taxonomy, "dog")
