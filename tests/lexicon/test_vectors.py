import bz2
import contextlib
import gzip
import lzma
import os
import pickle
import random
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from cpmsem import progress
from cpmsem.errors import CpmsemError, LexiconError, UsageError
from cpmsem.lexicon import load_vectors, vector_formats

TEXT = "dog 1 0.5 -2\ncafé 0 1 0\nNew_York 3 2 1e-2\n"
EXPECTED = {"dog": [1, 0.5, -2], "café": [0, 1, 0], "new york": [3, 2, 0.01]}
BINARY = b"3 3\n" + b"".join(
    word.replace(" ", "_").encode() + b" " + np.array(row, "<f4").tobytes() + b"\n"
    for word, row in EXPECTED.items()
)
LONG = "".join(f"w{n} {n} 1 2\n" for n in range(5000))


def write(folder, content, name="vectors.txt"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def assert_expected(vectors):
    assert vectors.dim == 3
    assert np.allclose(vectors.rows(list(EXPECTED)), list(EXPECTED.values()))
    assert vectors.get("dog").dtype == np.float64
    assert vectors.get("cat") is None


@pytest.mark.parametrize(
    ("suffix", "pack"),
    [("txt", bytes), ("gz", gzip.compress), ("bz2", bz2.compress), ("xz", lzma.compress)],
)
@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        "3 3\n" + TEXT.replace("\n", " \n"),
        "\ufeff3 3\r\n" + TEXT.replace("\n", "\r\n"),
        "\ufeff" + TEXT.replace("\n", "\r"),
        "\n" + TEXT.replace("\n", "\n \n"),
        TEXT.replace(" ", "\t"),
        "  " + TEXT.replace(" ", "  ").rstrip(),
        BINARY,
        "3 3\n" + TEXT + "<unk> 0 0 1\n",
        " 7 8 9\n" + TEXT,
        "4 3\n" + TEXT + " 7 8 9\n",
        TEXT.encode() + ("я" * 30).encode()[:-1] + b" 7 8 9\n",
    ],
    ids=range(12),
)
def test_every_format_gives_the_same_vectors(tmp_path, content, suffix, pack):
    path = write(tmp_path, pack(write(tmp_path, content).read_bytes()), f"packed.{suffix}")
    assert_expected(load_vectors(path))


@pytest.mark.parametrize("binary", [False, True])
def test_gensim_in_memory_and_on_disk(tmp_path, binary):
    keyed = pytest.importorskip("gensim.models").KeyedVectors(3)
    keyed.add_vectors(["dog", "café", "New_York"], np.array(list(EXPECTED.values())))
    keyed.save_word2vec_format(str(tmp_path / "vectors.bin"), binary=binary)
    assert_expected(load_vectors(keyed))
    assert_expected(load_vectors(tmp_path / "vectors.bin"))


def test_gensim_after_a_repeated_word(tmp_path):
    path = write(tmp_path, "4 3\n" + TEXT.replace("café", "dog 9 9 9\ncafé"))
    keyed = pytest.importorskip("gensim.models").KeyedVectors.load_word2vec_format(str(path))
    assert_expected(load_vectors(keyed))


def test_a_zip_member_is_chosen_by_path_or_by_dim(tmp_path):
    path = tmp_path / "glove.6B.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("glove.6B.2d.txt", "dog 1 2\n")
        archive.writestr("glove.6B.3d.txt", TEXT)
    assert_expected(load_vectors(path, dim=3))
    assert_expected(load_vectors(f"{path}/glove.6B.3d.txt"))
    assert load_vectors(path, dim=2).name == "glove.6B.2d.txt"
    for source in (path, path / "other.txt"):
        with pytest.raises(LexiconError, match=r"holds glove\.6B\.2d\.txt, glove\.6B\.3d\.txt"):
            load_vectors(source)


def test_odd_words(tmp_path):
    words = ["1999", ". . .", "at name@domain.com", "\x85", "a\xa0b", "#", '"', "nan"]
    vectors = load_vectors(write(tmp_path, "".join(f"{w} {n} 1\n" for n, w in enumerate(words))))
    assert vectors.rows(words)[:, 0].tolist() == list(range(len(words)))
    assert vectors.get("at") is None


def test_the_exact_spelling_wins_and_then_the_first(tmp_path):
    vectors = load_vectors(write(tmp_path, "Dog 1 1\ndog 2 1\ndog 3 1\nParis 4 1\nPARIS 5 1\n"))
    assert vectors.rows(["Dog", "dog", "paris"])[:, 0].tolist() == [1, 2, 4]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("v.txt", "", "no word vectors"),
        ("v.txt", TEXT + "cat 1 2", "line 4: expected a word and 3 numbers"),
        ("v.txt", TEXT + "cat 1 2 3 4\n", "line 4: expected a word and 3 numbers"),
        ("v.txt", TEXT + "cat 1 2,5 3\n", 'line 4: "2,5" is not a number'),
        ("v.txt", TEXT + "cat 1 nan 3\n", "line 4.*NaN"),
        ("v.txt", TEXT + "cat 1 1e99 3\n", "line 4.*infinity"),
        ("v.txt", "My vectors\n" + TEXT, "line 1: expected a word and its numbers"),
        ("v.txt", "4 3\n" + TEXT, "has 3 words, but its header says 4"),
        ("v.txt", TEXT.encode("latin-1"), r'line 2: the word "caf.xe9" is not UTF-8'),
        ("v.bin", BINARY.replace("é".encode(), b"\xe9s"), r'word 2: the word "caf.xe9s" is not'),
        ("v.txt", "2 3\n" + TEXT, "has 3 words, but its header says 2. If words were added"),
        ("v.txt", bz2.compress(TEXT.encode()), "end a compressed file's name in"),
        ("v.xz", lzma.compress(LONG.encode())[:-40], "cut short"),
        ("v.txt", ("3 3\n" + TEXT.replace("é", "ü")).encode("latin-1"), "line 3.*UTF-8"),
        ("v.txt", TEXT.encode("utf-16"), "line 1.*UTF-8"),
        ("v.txt", LONG[:-4], "last line.*cut short"),
        ("v.bin", BINARY[:-4], "middle of word 3"),
        ("v.bin", BINARY.replace(b"dog", b"hot dog"), "word 2.*has a space"),
        ("v.bin", BINARY[:30], "too short for its 3 words"),
        ("v.gz", gzip.compress(LONG.encode(), mtime=0)[:-40], "cut short"),
        ("v.zip", b"PK\x03\x04", "cut short"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_file_is_refused_and_not_cached(tmp_path, cache, name, content, message):
    with pytest.raises(LexiconError, match=message):
        load_vectors(write(tmp_path, content, name))
    assert not list(cache.glob("*"))


def test_damaged_files_raise_only_our_errors(tmp_path):
    rng, refused = random.Random(0), 0
    for trial in range(200):
        data = bytearray(rng.choice([TEXT.encode(), b"3 3\n" + TEXT.encode(), BINARY]))
        at = rng.randrange(len(data))
        data[at : at + rng.randrange(9)] = rng.choice([b"", b" ", b"\n", b"0", rng.randbytes(2)])
        try:
            assert np.isfinite(load_vectors(write(tmp_path, bytes(data), f"{trial}")).matrix).all()
        except CpmsemError:
            refused += 1
    assert refused > 100


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("no/such.txt", "no vector file"),
        ({}, "empty"),
        ({"a": [1, 2], "b": [1]}, "same length"),
        ({"a": "1 2"}, "numbers"),
        ({"a": [1, 2], "b": [1, float("nan")]}, '"b" has NaN'),
        ({1: [1, 2]}, "not text"),
    ],
)
def test_other_faulty_sources(source, message):
    with pytest.raises(LexiconError, match=message):
        load_vectors(source)


def test_what_is_no_source():
    with pytest.raises(UsageError, match="not 3"):
        load_vectors(3)


def test_nearest_ignores_length_and_sign():
    vectors = load_vectors({"a": [10, 0], "b": [1, 1], "zero": [0, 0]})
    assert vectors.nearest([-2, -2], 2) == [("b", pytest.approx(1)), ("a", pytest.approx(0.5))]
    assert vectors.get("zero") is None


def test_a_file_is_read_once_and_pickles_by_its_path(tmp_path, monkeypatch):
    vectors = load_vectors(write(tmp_path, LONG))
    monkeypatch.setattr(vector_formats, "read_blocks", None)
    pickled = pickle.dumps(vectors)
    assert len(pickled) < 1000
    assert pickle.loads(pickled).get("w4999").tolist() == [4999, 1, 2]


def test_another_process_gets_the_vectors_that_were_loaded_or_an_error(tmp_path, cache):
    vectors = load_vectors(write(tmp_path, "dog 1 2\n"))
    pickled = pickle.dumps(vectors)
    # As on another machine, which has the file and no cache.
    next(cache.iterdir()).unlink()
    assert pickle.loads(pickled).get("dog").tolist() == [1, 2]
    path = write(tmp_path, "dog 3 4\n")
    assert pickle.loads(pickled).get("dog").tolist() == [1, 2]
    load_vectors(path)
    assert pickle.loads(pickle.dumps(vectors)).get("dog").tolist() == [1, 2]
    with pytest.raises(LexiconError, match="has changed"):
        pickle.loads(pickled)


def test_a_change_is_noticed_even_with_the_same_size_and_date(tmp_path, cache):
    path = write(tmp_path, "dog 1 2\n")
    before, status = load_vectors(path), path.stat()
    write(tmp_path, "dog 3 4\n", "new.txt").replace(path)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert load_vectors(path).get("dog").tolist() == [3, 4]
    assert before.get("dog").tolist() == [1, 2]
    assert len(list(cache.iterdir())) == 1


@pytest.mark.parametrize("kept", [0, 7, -1])
def test_a_damaged_cache_is_rebuilt(tmp_path, cache, kept):
    load_vectors(path := write(tmp_path, TEXT))
    (cached,) = cache.iterdir()
    cached.write_bytes(cached.read_bytes()[:kept])
    assert_expected(load_vectors(path))


def test_an_interrupted_read_leaves_nothing(tmp_path, cache, monkeypatch):
    def interrupted(path, member):
        yield ["dog"], np.ones((1, 3))
        raise KeyboardInterrupt

    path = write(tmp_path, TEXT)
    with monkeypatch.context() as patch, contextlib.suppress(KeyboardInterrupt):
        patch.setattr(vector_formats, "read_blocks", interrupted)
        load_vectors(path)
    assert not list(cache.iterdir())
    assert_expected(load_vectors(path))


def test_two_processes_at_once(tmp_path, cache):
    code = (
        "import sys; from cpmsem.lexicon import load_vectors; print(flush=True); input();"
        "print(load_vectors(sys.argv[1]).get('w4999')[0])"
    )
    command = [sys.executable, "-c", code, write(tmp_path, LONG * 10)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    runs = [subprocess.Popen(command, **pipes) for _ in range(2)]
    for run in runs:
        run.stdout.readline()
    for run in runs:
        run.stdin.write(b"\n")
    assert [float(run.communicate()[0]) for run in runs] == [4999, 4999]
    assert len(list(cache.iterdir())) == 1


def test_a_cache_that_cannot_be_written_names_the_way_out(tmp_path, monkeypatch):
    path = write(tmp_path, TEXT)
    monkeypatch.setenv("CPMSEM_CACHE", str(path / "cache"))
    with pytest.raises(LexiconError, match="CPMSEM_CACHE"):
        load_vectors(path)


def test_only_long_work_shows_progress(tmp_path, monkeypatch, capsys):
    load_vectors(write(tmp_path, TEXT))
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "DELAY", -1)
    load_vectors(write(tmp_path, TEXT, "long.txt"))
    assert list(progress.tracked("abc", "Counting")) == ["a", "b", "c"]
    shown = capsys.readouterr().err
    assert "Reading long.txt" in shown
    assert "Counting" in shown


@pytest.mark.parametrize("imaginary", [0, 1j])
def test_the_nearest_words_of_a_large_table_are_those_of_the_plain_formula(imaginary):
    random = np.random.default_rng(0)
    matrix = random.normal(size=(6000, 8)) * random.uniform(0.01, 100, (6000, 1))
    matrix[7], matrix[100:120] = 0, matrix[99]
    vectors = load_vectors({f"w{row}": vector for row, vector in enumerate(matrix)})
    factors = [matrix[99][:, None], *random.normal(size=(3, 8, 3))]
    for factor in (each + imaginary * random.normal(size=each.shape) for each in factors):
        lengths = np.maximum((matrix**2).sum(axis=1), 1e-300)
        weights = (np.abs(matrix @ factor.conj()) ** 2).sum(axis=1) / lengths
        found = vectors.most_satisfying(factor, 30)
        np.testing.assert_allclose([weight for _, weight in found], np.sort(weights)[:-31:-1])
        np.testing.assert_allclose(
            [weights[int(w[1:])] for w, _ in found], np.sort(weights)[:-31:-1]
        )
