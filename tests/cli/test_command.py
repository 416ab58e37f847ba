import csv
import json
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import cpmsem
from cpmsem.cli import main
from cpmsem.diagrams import COMPOSITIONS
from cpmsem.experiments import calibrate
from cpmsem.lexicon.saved import Entry, save_lexicon

COMMAND = [sys.executable, "-m", "cpmsem"]
PAIRS = "premise,hypothesis,label\npoodles sprint,dogs run,T\ndogs chase the,dogs run,F\n"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.csv").write_text(PAIRS)

    def output(*arguments, status=0):
        assert main(arguments) == status
        return capsys.readouterr()

    return output


@pytest.mark.parametrize("composition", COMPOSITIONS)
def test_entails_gives_the_librarys_figures(run, composition):
    arguments = "entails", "dogs run", "poodles sprint", "--composition", composition
    result = cpmsem.english(composition).entails(*arguments[1:3])
    assert json.loads(run(*arguments, "--json").out) == result.as_dict()
    text = run(*arguments).out
    assert text.startswith("neutral") and f"k_BA {result.k_ba:.3f}" in text and "dogs:n" in text


def test_entails_with_a_grammar_an_explanation_and_unknown_words(run):
    sentences = "Annie enjoys holidays", "students enjoy holidays"
    found = json.loads(run("entails", *sentences, "-g", "students", "--json", "--explain").out)
    assert found["k_max"] == pytest.approx(2 / 3) and found["explanation"]["parts"]
    text = run("entails", "no wugs run", "no wugs sprint", "--explain").out
    assert "unknown words: wugs" in text and "antitone" in text


def test_several_premises_with_a_proof_or_a_counter_model(run, tmp_path):
    texts = "every dog runs", "Rex is a dog", "Rex runs"
    assert "universal instantiation" in run("entails", *texts, "--explain").out
    found = json.loads(run("entails", *texts[1:], "--explain", "--json").out)
    valuation = found["countermodel"]["valuation"]
    assert found["label"] == "neutral" and valuation["dog"] and not valuation["run"]
    assert "  run = {}" in run("entails", *texts[1:], "--explain").out
    problem = '<problem fracas_answer="yes"><p>{}.</p><p>{}.</p><h>{}.</h></problem>'
    (tmp_path / "fracas.xml").write_text(problem.format(*texts))
    (row,) = csv.DictReader(run("score", "fracas.xml").out.splitlines())
    assert (row["premise"], row["label"]) == ("every dog runs. Rex is a dog.", "entailment")


def test_assumptions(run):
    pair = "every dog runs", "some dog runs"
    assert run("entails", *pair).out.startswith("neutral")
    assert run("entails", *pair, "--assume", "one_scene,nonempty").out.startswith("entailment")


def test_score_labels_by_thresholds_fitted_to_another_file(run, tmp_path):
    rows = [("a dog runs", "a pet runs", "T"), ("a dog runs", "a tax rises", "F")]
    (tmp_path / "train.csv").write_text("".join(",".join(row) + "\n" for row in rows))
    assert json.loads(run("score", "train.csv", "--json").out)["accuracy"] == 0.5
    fitted = json.loads(run("score", "train.csv", "--fit", "train.csv", "--json").out)
    expected = calibrate(cpmsem.english(), [row[:2] for row in rows], [True, False])
    assert (fitted["accuracy"], fitted["thresholds"]) == (1, expected._asdict())
    arguments = "score", "pairs.csv", "--fit", "train.csv", "-o", "train.csv"
    assert "is an input" in run(*arguments, status=1).err


def test_reproduce_takes_further_rules(run):
    options = "--size", "2", "--dim", "8", "--no-controls", "--resamples", "0"
    assert "fidelity" in run("reproduce", *options, "--measure", "fidelity").out
    assert "no composition" in run("reproduce", *options, "--model", "sum", status=1).err


def test_the_sources_of_words_reach_the_model(run, tmp_path):
    (tmp_path / "vectors.txt").write_text("pug 1 0\ndog 0 2\n")
    (tmp_path / "kinds.csv").write_text("pug,dog,0.5\n")
    options = ["--vectors", "vectors.txt", "--taxonomy", "kinds.csv", "--normalise", "none"]
    found = json.loads(run("entails", "pug", "dog", "-c", "mult", "--json", *options).out)
    assert found["k_max"] == pytest.approx(0.5)


def test_a_reading_has_one_number_in_every_subcommand(run):
    text = "men see dogs with telescopes"
    readings = json.loads(run("parse", text, "--json", "--list", "2").out)["readings"]
    shown = run("parse", text, "--reading", "1").out
    assert f"* 1: {readings[1]}" in shown and "╰" in shown and "return" in shown
    found = json.loads(run("entails", text, text, "--reading", "1", "0", "--json").out)
    assert found["readings"] == readings[::-1]


def test_rules_and_a_saved_lexicon_reach_the_model(run):
    pair = "poodles do not run", "dogs do not run"
    options = "-c", "kmult", "--negation", "conversational", "--measure", "fidelity", "--json"
    expected = cpmsem.english("kmult", negation="conversational").entails(*pair)
    found = json.loads(run("entails", *pair, *options).out)
    assert found["strength"] == pytest.approx(cpmsem.fidelity(*expected.operators))
    save_lexicon("words.npz", {Entry("bird", "n"): [[0.5]], Entry("owl", "n"): [[1]]})
    for composition in ("meet", "mult"):
        options = "-c", composition, "--lexicon", "words.npz", "--measure", "k_max", "--json"
        assert json.loads(run("entails", "owl", "bird", *options).out)["k_max"] == pytest.approx(
            0.5
        )


def test_the_count_of_readings_is_exact_past_what_len_holds(run):
    text = "men see dogs" + " in parks" * 13
    (count,) = re.findall(r"of ([\d,]+) parses", run("parse", text).out)
    assert int(count.replace(",", "")) > sys.maxsize


def test_readings_that_look_alike_are_told_apart(run):
    text = "Tom met Bob. He smiled."
    glosses = json.loads(run("parse", text, "--json").out)["glosses"]
    assert glosses[:2] == ["he = Tom", "he = Bob"] and "he = Bob" in run("parse", text).out


def test_a_failed_parse_shows_how_far_it_got(run):
    error = run("parse", "dogs chase the", status=1).err
    assert "still needs a noun" in error and "╰" in error


def test_draw_writes_by_suffix_or_prints_svg(run, tmp_path):
    run("draw", "dogs run", "--view", "wiring", "-o", "dogs.tikz")
    assert "tikzpicture" in (tmp_path / "dogs.tikz").read_text("utf-8")
    assert "dogs" in "".join(ElementTree.fromstring(run("draw", "dogs run").out).itertext())


def test_score_keeps_rows_and_summary_apart(run, tmp_path):
    out, err = run("score", "pairs.csv", "--add", "k_max,k_e")
    rows = list(csv.DictReader(out.splitlines()))
    assert [row["k_max"] for row in rows] == ["1.0", ""] and "50.0% (1 failed)" in err
    assert json.loads(run("score", "pairs.csv", "--json", "-o", "out.jsonl").out)["accuracy"] == 1
    assert len((tmp_path / "out.jsonl").read_text("utf-8").splitlines()) == 2
    assert run("score", "pairs.csv", "--add", "k_max", "--add", "k_e", "--summary").out == err


def test_reproduce_numbers_its_tables_as_the_paper_does(run, tmp_path):
    run("reproduce", "--size", "2", "--no-controls", "-o", "tables.md")
    lines = (tmp_path / "tables.md").read_text("utf-8").splitlines()
    assert [line for line in lines if line.startswith("Table")] == [
        f"Table {number}: AUC of {measure} under negation, with bundled vectors, d = {dim}"
        for number, measure, dim in [
            (1, "k_BA", 300),
            (2, "k_E", 300),
            (3, "k_BA", 50),
            (4, "k_E", 50),
        ]
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["entails", "", "dogs"], "empty"),
        (["entails", "dogs", "cats", "-c", "sum"], "no composition"),
        (["entails", "dogs", "cats", "--vectors", "none.txt"], "none.txt"),
        (["parse", "dogs", "--reading", "99"], "no reading 99"),
        (["draw", "dogs", "-o", "absent/dogs.svg"], "absent"),
        (["score", "none.csv", "-o", "good.csv"], "none.csv"),
        (["score", "pairs.csv", "-o", "./pairs.csv"], "is an input"),
        (["score", "pairs.csv", "-o", "absent/out.csv"], "Cannot write absent"),
        (["score", "pairs.csv", "-o", "out.xlsx"], ".jsonl"),
        (["score", "pairs.csv", "--add", "luck", "-o", "good.csv"], "cannot add"),
        (["reproduce", "pairs.csv", "-o", "good.csv"], "--pattern"),
        (["reproduce", "pairs.csv", "-p", "SV", "-o", "pairs.csv"], "is an input"),
    ],
)
def test_an_error_names_its_cause_and_harms_no_file(run, tmp_path, arguments, cause):
    (tmp_path / "good.csv").write_text("good")
    out, err = run(*arguments, status=1)
    assert not out and err.startswith("cpmsem: ") and cause in err
    files = {path.name: path.read_text() for path in tmp_path.iterdir() if path.is_file()}
    assert files == {"good.csv": "good", "pairs.csv": PAIRS}


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"cpmsem {cpmsem.__version__}\n"


def test_entails_imports_nothing_heavy_and_prints_in_any_locale():
    command = [sys.executable, "-X", "importtime", "-m", "cpmsem", "entails", "poodle", "dog"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    heavy = "scipy matplotlib discopy nltk joblib pandas opt_einsum tqdm cpmsem.experiments"
    assert "⊑" in done.stdout and "numpy" in imported and imported.isdisjoint(heavy.split())


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "parse", "dogs run"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_quiet_silences_the_reading_of_vectors_too(run, tmp_path, monkeypatch):
    monkeypatch.setattr("cpmsem.progress.DELAY", -1)
    for name, flags in (("loud.txt", ()), ("quiet.txt", ("--quiet",))):
        (tmp_path / name).write_text("dog 1 0\npoodle 1 1\nrun 0 1\nsprint 1 2\n")
        printed = run("score", "pairs.csv", "--vectors", name, *flags).err
        assert (f"Reading {name}" in printed) == (not flags)
