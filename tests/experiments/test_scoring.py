import csv
import json
import os
import threading

import pytest

import cpmsem
from cpmsem.errors import DataError, UsageError
from cpmsem.experiments import Scoring, score_file

THREE_LABELS = """\
pair_ID,premise,hypothesis,label
a,poodles sprint,dogs run,entailment
b,dogs chase the,dogs run,neutral
c,the man is running,the man is not running,contradiction
d,dogs run,cats sleep,entailment
e,poodles run,dogs run,neutral
f,=1+1,@x,-
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "pairs.csv").write_text(THREE_LABELS)
    return tmp_path / "pairs.csv"


def test_rows_match_entails_and_a_failure_keeps_its_place(path):
    model = cpmsem.english()
    rows = score_file(path, model, add=["k_e", "senses"]).rows
    assert [row["id"] for row in rows] == list("abcdef")
    assert (rows[1]["label"], rows[1]["strength"]) == ("neutral", None)
    assert "still needs a noun" in rows[1]["error"]
    for row in (row for row in rows if not row["error"]):
        result = model.entails(row["premise"], row["hypothesis"])
        assert (row["label"], row["strength"]) == (result.label, result.strength)
        assert row["k_e"] == pytest.approx(result.k_e)
    assert "dog = dog.n.01" in rows[0]["senses"]


def test_the_summary_of_three_labels(path):
    path.write_text(THREE_LABELS.rpartition("f,")[0])
    summary = score_file(path).summary
    assert (summary.pairs, summary.answered, summary.labels) == (5, 4, 3)
    assert (summary.coverage, summary.accuracy, summary.precision) == (4 / 5, 3 / 5, 2 / 3)
    assert "60.0% of 5, 3 labels" in repr(summary)


def test_with_two_labels_a_contradiction_is_one_way_of_not_entailing(path):
    path.write_text(
        "poodles sprint,dogs run,entailment\n"
        "the man is running,the man is not running,neutral\n"
        "dogs chase the,dogs run,entailment\n"
    )
    summary = score_file(path).summary
    assert (summary.labels, summary.accuracy, summary.precision) == (2, 2 / 3, 1)
    # The failed pair ranks below the one negative, and the other positive above it.
    assert summary.auc == {"strength": 0.5}


def test_graded_word_pairs_get_spearman_and_no_accuracy(path):
    path.write_text("word1,word2,pos,score\ndog,animal,N,9\nanimal,dog,N,2\nsleep,buy,V,\n")
    figures = score_file(path).summary.as_dict()
    assert figures["spearman"] == {"strength": pytest.approx(1)}
    assert (figures["accuracy"], figures["auc"]) == (None, {})


def test_a_function_as_the_measure(path):
    def gap(premise, hypothesis):
        return hypothesis.trace - premise.trace

    model = cpmsem.english("mult")
    scores = score_file(path, model, measure=gap)
    first, second = (model(text).operator.matrix for text in ("poodles sprint", "dogs run"))
    assert scores.rows[0]["gap"] == pytest.approx((second - first).trace())
    assert list(scores.summary.auc) == ["strength", "gap"]


def test_similarity_is_the_gold_where_there_is_no_other_or_it_is_asked_for(path):
    model = cpmsem.english("kmult")
    path.write_text("word1,word2,similarity\ndog,poodle,6\ndog,tax,1\n")
    scores = score_file(path, model)
    assert scores.rows[0]["similarity"] == pytest.approx(model.similarity("dog", "poodle"))
    assert scores.summary.spearman["similarity"] == pytest.approx(1)
    path.write_text("word1,word2,relatedness_score,label\ndog,poodle,6,F\n")
    assert "gold_score" not in score_file(path, model).rows[0]
    assert score_file(path, model, measure="similarity").rows[0]["gold_score"] == 6


def test_saved_rows_keep_formulas_as_text_and_spare_the_input(path, tmp_path):
    scores = score_file(path)
    for name in ("out.csv", "out.tsv", "out.jsonl"):
        scores.save(tmp_path / name)
    for name, delimiter in (("out.csv", ","), ("out.tsv", "\t")):
        lines = (tmp_path / name).read_text("utf-8").splitlines()
        last = list(csv.DictReader(lines, delimiter=delimiter))[-1]
        assert (last["premise"], last["hypothesis"]) == ("'=1+1", "'@x")
    lines = (tmp_path / "out.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(line) for line in lines] == scores.rows
    assert score_file(tmp_path / "out.jsonl").summary.as_dict() == scores.summary.as_dict()
    with pytest.raises(UsageError, match="is an input"):
        scores.save(path)


def test_to_pandas(path):
    pytest.importorskip("pandas")
    frame = score_file(path).to_pandas()
    assert frame.strength.dtype == float
    assert list(frame.id[frame.label == "entailment"]) == ["a", "e"]


def test_workers_give_the_same_rows(path):
    assert score_file(path, jobs=2).rows == score_file(path, jobs=1).rows


def test_a_fault_at_the_end_is_met_before_any_work(path):
    path.write_text(THREE_LABELS + "g,a,b,perhaps\n")
    with pytest.raises(DataError, match="line 8"):
        Scoring(path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_rows_come_out_while_a_pipe_is_still_open(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    answered, in_time = threading.Event(), []

    def feed():
        with open(pipe, "w") as file:
            print("poodles sprint,dogs run\n" * 100, file=file, flush=True)
            in_time.append(answered.wait(30))

    (writer := threading.Thread(target=feed)).start()
    labels = []
    for row in Scoring(pipe, jobs=1):
        labels.append(row["label"])
        answered.set()
    writer.join()
    assert in_time == [True] and labels == ["entailment"] * 100
