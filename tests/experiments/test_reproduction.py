import csv
import shutil
import subprocess
from itertools import product

import numpy as np
import pytest

import cpmsem
from cpmsem.errors import CpmsemError, DataError
from cpmsem.experiments import Dataset, auc, read_dataset, reproduce, wordnet_dataset
from cpmsem.experiments.grading import PUBLISHED, Grader
from cpmsem.experiments.lookup import share_below
from cpmsem.experiments.negatives import Negatives
from cpmsem.experiments.phrases import NEGATIONS, negated, phrase_of
from cpmsem.lexicon import HyponymLexicon, wordnet
from cpmsem.operators import MEASURES

MODELS = tuple(PUBLISHED)
ROWS = {
    "SV": [("poodle sprint", "dog run"), ("oak whisper", "tree talk")],
    "VO": [("devour salmon", "eat fish"), ("sip lager", "drink beer")],
    "SVO": [("poodle devour salmon", "dog eat fish"), ("nun sip lager", "religious drink beer")],
}


def grade(lexicon, pairs, negations):
    grader = Grader(lexicon, PUBLISHED, [MEASURES["k_ba"], MEASURES["k_e"]])
    return grader(dict.fromkeys(pairs, negations)).scores


def pairs_of(pattern):
    return [(phrase_of(a, pattern), phrase_of(b, pattern)) for a, b in ROWS[pattern]]


@pytest.fixture(scope="module")
def lexicon():
    return HyponymLexicon(dim=48)


@pytest.fixture(scope="module")
def report():
    return reproduce(pattern="SVO", size=12, dim=12)


def test_negation_gives_the_papers_equations_34_to_37():
    pair = phrase_of("dog run", "SV"), phrase_of("mammal move", "SV")
    assert [[phrase.english for phrase in negated(pair, how)] for how in NEGATIONS] == [
        ["some dog.n run.v", "some mammal.n move.v"],
        ["some non-mammal.n run.v", "some non-dog.n move.v"],
        ["some dog.n do not move.v", "some mammal.n do not run.v"],
        ["some non-mammal.n do not move.v", "some non-dog.n do not run.v"],
    ]


@pytest.mark.parametrize(("pattern", "row"), [("SV", 0), ("VO", 1), ("SVO", 1)])
def test_negation_keeps_a_pairs_logic(pattern, row):
    # In these rows each word's usual sense is the one that entails.
    model, pair = cpmsem.english(), pairs_of(pattern)[row]
    for how in NEGATIONS:
        first, second = (phrase.english for phrase in negated(pair, how))
        assert model.entails(first, second) and not model.entails(second, first)


@pytest.mark.parametrize("pattern", ROWS)
def test_shared_work_equals_the_compiler_on_typed_english(pattern, lexicon):
    scores = grade(lexicon, pairs_of(pattern), tuple(NEGATIONS))
    assert len(scores) == 4
    for column, name in list(enumerate(MODELS))[2:]:
        model = cpmsem.english(name.replace(" ", "_"), lexicon=lexicon)
        for pair, (row, how) in product(scores, enumerate(NEGATIONS)):
            result = model.entails(*(phrase.english for phrase in negated(pair, how)))
            assert scores[pair][row, column] == pytest.approx([result.k_ba, result.k_e], abs=1e-8)


@pytest.mark.parametrize("pattern", ROWS)
def test_one_word_baselines_equal_plain_numpy(pattern, lexicon):
    def matrix(term):
        word = lexicon.operator(term.lemma, term.pos).matrix
        return np.eye(48) - word if term.negated else word

    scores = grade(lexicon, pairs_of(pattern), tuple(NEGATIONS))
    for pair, (row, how), column in product(scores, enumerate(NEGATIONS), (0, 1)):
        a, b = (matrix(each.noun if column else each.verb) for each in negated(pair, how))
        values = np.linalg.eigvalsh(b - a)
        k_e = 1 - np.linalg.norm(values[values < 0]) / np.linalg.norm(a)
        assert scores[pair][row, column] == pytest.approx([values.sum() / abs(values).sum(), k_e])


def test_a_cell_is_the_auc_of_the_compilers_scores(lexicon):
    dataset = wordnet_dataset(size=10)
    k_ba, k_e = reproduce(dataset, vectors=lexicon, resamples=0, controls=False, jobs=2).tables
    texts = [
        [phrase.english for phrase in negated(pair, "¬noun-verb")]
        for pair in dataset.positives + dataset.negatives
    ]
    model = cpmsem.english("kmult_switched", lexicon=lexicon)
    for table, measure in ((k_ba, "k_ba"), (k_e, "k_e")):
        expected = auc([1] * 10 + [0] * 10, model.score(texts, measure).round(12))
        assert table["KMult switched", "¬noun-verb"] == pytest.approx(expected)
        assert not any(table.marks.values())


def test_built_pairs_are_seeded_and_no_negative_entails():
    dataset = wordnet_dataset("SVO", 20, seed=1)
    assert dataset == wordnet_dataset("SVO", 20, seed=1) != wordnet_dataset("SVO", 20, seed=2)
    assert {share_below(wordnet(), pair) for pair in dataset.positives} == {1}
    negatives = Negatives(dataset.positives, wordnet(), seed=0)
    assert negatives.kinds == ("reversed", "unrelated", "sibling", "role-swapped")
    for kind in negatives.kinds:
        shares = [share_below(wordnet(), pair) for pair in negatives.pairs(kind)]
        assert len(shares) >= 18 and max(shares) < 1


def test_the_controls_show_what_reversed_negatives_hide(report):
    k_ba, k_e, control, _, default = report.tables
    assert (k_ba.rows, k_ba.columns) == (MODELS, tuple(NEGATIONS))
    assert control["Mult", "reversed"] == k_ba["Mult", "noun-verb"]
    assert control["Trace only", "reversed"] > 0.85 > control["Trace only", "unrelated"]
    # Mult commutes, so swapping roles changes nothing.
    assert control["Mult", "role-swapped"] == pytest.approx(0.5, abs=0.02)
    assert default.values.shape == (4, 4) and default.values.min() > 0.9
    for (model, negation), marks in k_e.marks.items():
        for mark, rival in (("*", "Average"), ("+", "Noun only")):
            assert mark not in marks or k_e[model, negation] > k_e[rival, negation]
    assert k_e.marks["Average", "noun-verb"] == "+"


def test_pairs_with_no_vector_are_counted_and_named():
    positives = pairs_of("SV")
    dataset = Dataset("mine", "SV", positives, [pair[::-1] for pair in positives])
    vectors = {"poodle": [1, 0], "sprint": [1, 1], "tree": [0, 1], "talk": [1, 2]}
    notes = reproduce(dataset, vectors=vectors, controls=False).notes
    assert "1 of 2 entailing pairs" in notes[1] and "oak, whisper" in notes[1]
    with pytest.raises(DataError, match="2 of 2 entailing"):
        reproduce(dataset, vectors={"zebra": [1, 0]})


def test_a_file_needs_its_pattern_and_rows_that_fit(tmp_path):
    path = tmp_path / "pairs.txt"
    path.write_text("poodles sprint, dogs run, T\ndog run,poodle sprint,F\n")
    assert read_dataset(path, "SV").positives == pairs_of("SV")[:1]
    with pytest.raises(CpmsemError, match="--pattern"):
        read_dataset(path)
    with pytest.raises(DataError, match=r"line 1: .* does not fit the pattern SVO"):
        read_dataset(path, "SVO")


@pytest.mark.parametrize(
    "options",
    [
        {"size": 0},
        {"size": 10**6},
        {"resamples": -1},
        {"resamples": 10**9},
        {"pattern": "OV"},
        {"dim": []},
    ],
)
def test_bad_arguments_are_refused(options):
    with pytest.raises(CpmsemError):
        reproduce(**options)


def test_every_format_has_the_same_figures(report, tmp_path):
    figure = report.tables[1]["BMult", "noun-¬verb"]
    for format, separator in (("text", None), ("markdown", "|"), ("latex", "&")):
        lines = [line.strip("| ") for line in report.render(format).splitlines()]
        rows = [line for line in lines if line.startswith("BMult") and "switched" not in line]
        assert f"{figure:.3f}" in rows[1].split(separator)[3]
    report.save(tmp_path / "tables.csv")
    cells = csv.DictReader((tmp_path / "tables.csv").read_text("utf-8").splitlines())
    assert [float(cell["auc"]) for cell in cells] == [row["auc"] for row in report.rows]


def test_to_pandas(report):
    pytest.importorskip("pandas")
    table = report.tables[0]
    assert table.to_pandas().loc["Mult", "noun-verb"] == table["Mult", "noun-verb"]
    assert len(report.to_pandas()) == sum(each.values.size for each in report.tables)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles_whatever_the_file_is_called(tmp_path):
    path = tmp_path / "50%_of_{my}_#1&$^~-SV.txt"
    path.write_text("poodle sprint,dog run,T\ndog run,poodle sprint,F\n")
    reproduce(path, dim=5).save(tmp_path / "tables.tex")
    page = r"\documentclass{article}\begin{document}\input{tables}\end{document}"
    (tmp_path / "page.tex").write_text(page)
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "page.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0


def test_latex_numbers_each_table_once_and_labels_it():
    latex = reproduce(size=4, dim=[50, 50], controls=False).render("latex")
    assert r"\caption{Table" not in latex and "(as in Table 4 of Lewis 2020)" in latex
    labels = [line for line in latex.splitlines() if line.startswith(r"\label{tab:")]
    assert len(set(labels)) == 4 and labels[1] == r"\label{tab:auc-k-e-negation-bundled-d-50}"


def test_a_users_rows_get_the_published_resamples_marks_and_negatives():
    lexicon = HyponymLexicon(dim=8)
    models = {
        "Function": lambda state, effect: state.matrix * effect.matrix,
        "Model": cpmsem.english("mult", lexicon=lexicon),
    }
    measures = {"Mine": lambda a, b: cpmsem.k_e(a, b)}
    tables = reproduce(size=12, lexicon=lexicon, models=models, measures=measures, jobs=1).tables
    assert "AUC of Mine" in tables[2].title and len(tables) == 7
    np.testing.assert_allclose(tables[2].values, tables[1].values)
    for table, row in product(tables[:-1], models):
        for column in table.columns:
            assert table[row, column] == pytest.approx(table["Mult", column])
            assert table.marks.get((row, column)) == table.marks.get(("Mult", column))


def test_any_lexicon_and_any_negation_make_tables(tmp_path):
    positives = pairs_of("SV")
    dataset = Dataset("mine", "SV", positives, [pair[::-1] for pair in positives])
    source = HyponymLexicon(dim=30)
    keys = [term[:2] for pair in positives for phrase in pair for term in phrase.terms]
    source.save(tmp_path / "words.npz", keys)
    options = {"controls": False, "resamples": 0, "negation": "inverse", "models": ["diag", "meet"]}
    expected = reproduce(dataset, vectors=source, **options).tables[1]
    texts = [
        [p.english for p in negated(pair, "noun-¬verb")] for pair in positives + dataset.negatives
    ]
    scores = cpmsem.english("average", lexicon=source, negation="inverse").score(texts)
    assert expected["Average", "noun-¬verb"] == auc([1, 1, 0, 0], scores)
    assert "inverse negation" in expected.title
    for lexicon in (tmp_path / "words.npz", {key: source.operator(*key) for key in keys}):
        found = reproduce(dataset, lexicon=lexicon, **options).tables[1]
        np.testing.assert_allclose(found.values, expected.values)


def test_a_score_that_is_not_defined_is_noted():
    report = reproduce(size=4, dim=2, negation="kernel", measures=["fidelity"], controls=False)
    assert any("Mult has no fidelity" in note for note in report.notes)
