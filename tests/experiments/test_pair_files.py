import json

import pytest

from cpmsem.errors import DataError, UsageError
from cpmsem.experiments import PairFile

CLEAN = [("a dog, too", "dogs", "entailment"), ("cats", "mice", "non-entailment")]


@pytest.fixture
def read(tmp_path):
    def pairs(content, name="pairs.txt", **options):
        (tmp_path / name).write_bytes(content.encode())
        return list(PairFile(tmp_path / name, **options))

    return pairs


@pytest.mark.parametrize(
    "content",
    [
        'premise,hypothesis,label\n"a dog, too",dogs,T\ncats,mice,F\n',
        '"a dog, too", dogs, 1\n# a comment\ncats, mice, 0',
        "\ufeffMine\r\nLabel;Premise;Hypothesis\r\nTrue;a dog, too;dogs\r\n;;\r\nno;cats;mice",
        "sentence_A\tsentence_B\tentailment_judgment\n"
        "a dog, too\tdogs\tENTAILMENT\ncats\tmice\tF\n",
        "gold_label\tsentence1_parse\tsentence1\tsentence2\tlabel1\n"
        "entailment\t(S)\ta dog, too\tdogs\tneutral\nnot_entailment\t(S)\tcats\tmice\tT\n",
        '\ufeff\n{"sentence1": "a dog, too", "sentence2": "dogs", "label": true}\r\n\r\n'
        '{"label": 0, "sentence2": "mice", "sentence1": "cats"}',
    ],
    ids=["csv", "bare", "spreadsheet", "sick", "snli", "json"],
)
def test_files_as_people_save_them(read, content):
    assert [(*pair.texts, pair.gold) for pair in read(content)] == CLEAN


def test_other_names_and_labels_can_be_given(read):
    pairs = read(
        "b,a,y\nmice,cats,0\nx,y,2\nx,z,-1\n",
        columns={"premise": "A", "hypothesis": "b", "label": "y"},
        labels={"0": "entailment", "2": "contradiction", "-1": ""},
    )
    assert pairs[0].texts == ("cats", "mice")
    assert [pair.gold for pair in pairs] == ["entailment", "contradiction", ""]
    with pytest.raises(UsageError, match="not a label"):
        read("a,b\n", labels={"0": "maybe"})


def test_word_pairs_keep_their_part_of_speech_and_their_grade(read):
    pairs = read("word1;word2;pos;label;score\nhot dog;food;N;hyp-1;9,5\nrun;go;V;syn;\n")
    assert [(pair.texts, pair.gold, pair.gold_score) for pair in pairs] == [
        (("hot_dog.n", "food.n"), "", 9.5),
        (("run.v", "go.v"), "", None),
    ]


def test_a_pattern_comes_from_the_user_or_the_name_and_never_from_the_words(read):
    row = "drift length,travel dimension,T\n"
    assert read(row)[0].texts[1] == "travel dimension"
    assert read(row, "KS2016-VO.txt")[0].texts[1] == "travel.v dimension.n"
    assert read(row, "KS2016-VO.txt", pattern="sv")[0].texts[1] == "some travel.n dimension.v"
    assert "pattern SVO" in read(row, pattern="SVO")[0].fault


def test_a_broken_row_keeps_its_place(read):
    table = read("premise,hypothesis,label\na, b,c,T\nd\ne,f,-\n")
    assert [pair.line for pair in table] == [2, 3, 4]
    assert "4 cells" in table[0].fault and "no hypothesis" in table[1].fault
    assert table[2].texts == ("e", "f")
    good = json.dumps({"premise": "a", "hypothesis": "b"})
    lines = read("\n".join([good, "{oops", "[1]", '{"premise": 3}', "[" * 100_000, good]))
    assert [bool(pair.fault) for pair in lines] == [False, True, True, True, True, False]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("premise,hypothesis,label\na,b,1\nc,d,2\n", 'line 3: "2" is not a known label.*--labels'),
        ("left,right,answer\na,b,T\n", "line 1.*a header.*--columns"),
        ("premise,conclusion\na,b\n", "line 1: nothing says which"),
        ("1,a,b,T\n", "line 1: nothing says which of these 4"),
        ("premise,premise,hypothesis\na,b,c\n", 'line 1: two columns are called "premise"'),
        ("word1;word2;score\na;b;1,234\n", "line 2.*decimals or thousands"),
        ("word1,word2,score,label\na,b,1,2\n", 'line 2: "2" is not a known label'),
        ("word1,word2,score,label\na,b,1,T\na,b,1,Ture\n", 'line 3: "Ture" is not'),
        ("word1,word2,score\na,b,high\n", "line 2.*not a number"),
        ('\n[{"premise": "a"}]', "line 2: this is a JSON list"),
        ('{"a": "b"}\n', "line 1: there is no premise"),
        ("premise,hypothesis\n\n", "has no pairs"),
        ("", "has no pairs"),
    ],
)
def test_what_is_ambiguous_names_file_line_and_cause(read, content, message):
    with pytest.raises(DataError, match=rf"pairs\.txt,? {message}"):
        read(content)
