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


def test_no_label_is_left_to_a_default_that_the_others_belie(read):
    letters = "premise,hypothesis,label\na,b,N\nc,d,E\ne,f,C\n"
    given = {"E": "entailment", "C": "contradiction"}
    with pytest.raises(DataError, match="--labels N=neutral"):
        read(letters, labels=given)
    golds = [pair.gold for pair in read(letters, labels=given | {"N": "neutral"})]
    assert golds == ["neutral", "entailment", "contradiction"]
    with pytest.raises(DataError, match='"1" is not a known label'):
        read("premise,hypothesis,label\na,b,2\nc,d,1\n", labels={"2": "entailment"})
    assert [pair.gold for pair in read(letters, columns={"label": ""})] == ["", "", ""]


@pytest.mark.parametrize(
    "first", ["poodles sprint,dogs run", "wugs blick.,wugs fep.", "a,b,T", "joy,emotion", "x,dogs"]
)
def test_a_first_row_that_is_plainly_a_pair(read, first):
    assert [pair.line for pair in read(f"{first}\npoodles,dogs\n")] == [1, 2]


def test_columns_by_number(read):
    pairs = read("7,b,a,T\n8,d,c,F\n", columns={"premise": "3", "hypothesis": "2", "label": "4"})
    assert (*pairs[0].texts, pairs[0].gold) == ("a", "b", "entailment")


@pytest.mark.parametrize(
    ("attribute", "no", "third", "golds"),
    [
        ("value", "FALSE", "TRUE", ["non-entailment", "entailment"]),
        ("entailment", "NO", "YES", ["non-entailment", "entailment"]),
        ("entailment", "NO", "UNKNOWN", ["contradiction", "neutral"]),
    ],
)
def test_rte(read, attribute, no, third, golds):
    pairs = read(
        '\ufeff<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE corpus SYSTEM "rte.dtd">\n'
        f'<corpus>\n<pair id="7" {attribute}="{no}"><t>In Rome, Tom &amp;\n  Zoë run.</t>\n'
        f'<h>Tom sits.</h></pair>\n<pair {attribute}="{third}"><t>a</t><h>b</h></pair></corpus>'
    )
    assert pairs[0][:4] == (4, "7", "In Rome, Tom & Zoë run.", "Tom sits.")
    assert [pair.gold for pair in pairs] == golds


def test_xml_is_in_the_encoding_that_it_declares(tmp_path):
    text = '<?xml version="1.0" encoding="{}"?><pair><t>Zoë</t><h>b</h></pair>'
    (path := tmp_path / "rte.xml").write_text(text.format("ISO-8859-1"), "latin-1")
    assert [pair.premise for pair in PairFile(path)] == ["Zoë"]
    for wrong, cause in (("UTF-8", "not well formed"), ("Martian", "an encoding")):
        path.write_text(text.format(wrong), "latin-1")
        with pytest.raises(DataError, match=cause):
            PairFile(path)


def test_fracas(read):
    problem = '<problem fracas_answer="{}"><p>a</p>\n<p>b</p><q>c?</q><h>{}</h><a>Yes</a></problem>'
    answers = [("yes", "c"), ("no", "c"), ("unknown", "c"), ("undef", "")]
    pairs = read(f"<all><comment>x</comment>{''.join(problem.format(*a) for a in answers)}</all>")
    assert [pair.gold for pair in pairs] == ["entailment", "contradiction", "neutral", ""]
    assert pairs[0].texts == (["a", "b"], "c") and "no hypothesis" in pairs[3].fault


@pytest.mark.parametrize(
    "content",
    [
        '{"premises": ["a", "b"], "hypothesis": "c"}\n{"premise": ["d"], "hypothesis": "c"}',
        "premise2,premise1,premise3,hypothesis\nb,a,,c\n,d,,c\n",
    ],
)
def test_several_premises(read, content):
    assert [pair.texts for pair in read(content)] == [(["a", "b"], "c"), ("d", "c")]


def test_ratings_are_averaged_over_the_people_who_gave_them(read):
    pairs = read(
        "participant verb subject object landmark input hilo\n"
        "p1 run man shop manage 7 HIGH\np1 run man shop move 1 LOW\np2 run man shop manage 4 HIGH\n"
    )
    assert [(pair.line, pair.premise, pair.hypothesis, pair.gold_score) for pair in pairs] == [
        (2, "man run shop", "man manage shop", 5.5),
        (3, "man run shop", "man move shop", 1),
    ]
    assert pairs[0].texts[0] == "some man.n run.v shop.n"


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
        ("word1,word2,score,label\na,b,1,Ture\na,b,1,T\n", 'line 2: "Ture" is not'),
        ("premise,hypothesis,label\na,b,E\nc,d,N\n", "line 2.*E=entailment,N=neutral"),
        ("premise,hypothesis,label\na,b,no\nc,d,unknown\n", 'line 3.*"no" may mean neutral or'),
        ("Sentence one,Sentence two\ndogs run,cats run\n", "line 1.*is a header"),
        ("claim;evidence;Entailment\ndogs run;cats run;entailment\n", "line 1.*is a header"),
        ("Prämisse\tHypothese\ndogs run\tcats run\n", "line 1.*is a header"),
        ("dogs run,cats run\npremise,hypothesis\na,b\n", "line 2.*line 1 above it"),
        ("<t>In Rome, a dog runs.</t>", "is XML, with <t> at its root"),
        ("\n<c>\n<pair><t>a, b</t>\n</c>", "line 4: this starts as XML"),
        ('<!DOCTYPE c [<!ENTITY e "dogs">]><c>&e;</c>', "is XML that declares entities"),
        ("verb noun landmark input\nrun dog go 4\nrun dog 4\n", "line 3: the row has 3 cells"),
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
