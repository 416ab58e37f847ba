"""However a run ends, it loses no file and leaves nothing behind."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import cpmsem
from cpmsem.cli import main
from cpmsem.lexicon import load_lexicon

COMMAND = [sys.executable, "-m", "cpmsem"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and descriptors")
linux = pytest.mark.skipif(sys.platform != "linux", reason="finds workers through /proc")


@pytest.fixture
def pairs(tmp_path):
    (tmp_path / "pairs.csv").write_text("poodles sprint,dogs run\n")
    return str(tmp_path / "pairs.csv")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out.csv").write_text("good\n")
    return tmp_path / "out.csv"


def is_untouched(old):
    return old.read_text() == "good\n" and not list(old.parent.glob(".out*"))


@posix
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/{}"])
def test_a_file_that_the_shell_opened_is_added_to(pairs, old, name):
    with old.open("a") as log:
        command = [*COMMAND, "score", pairs, "-o", name.format(log.fileno())]
        stdout = log if "stdout" in name else subprocess.DEVNULL
        subprocess.run(command, stdout=stdout, pass_fds=[log.fileno()], check=True)
    first, header, row = old.read_text().splitlines()
    assert first == "good" and header.startswith("line,") and "entailment" in row


def test_a_run_in_which_every_pair_fails_keeps_the_old_output(pairs, old, capsys):
    assert main(["score", pairs, "-g", "pets", "-o", str(old)]) == 1
    assert "every pair failed" in capsys.readouterr().err and is_untouched(old)


def test_a_read_only_file_is_refused(pairs, old, capsys):
    old.chmod(0o444)
    assert main(["score", pairs, "-o", str(old)]) == 1
    assert "read-only" in capsys.readouterr().err
    with pytest.raises(cpmsem.CpmsemError, match="read-only"):
        cpmsem.save_operators(old, {"one": [[1]]})
    assert is_untouched(old)


def start(*arguments):
    # A test run in the background would pass on an ignored SIGINT.
    return subprocess.Popen(
        [*COMMAND, "score", "-q", *arguments],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@posix
def test_ctrl_c_leaves_the_old_output_alone(tmp_path, old):
    os.mkfifo(pipe := tmp_path / "pipe")
    process = start(pipe, "-o", old, "-j", "1")
    with open(pipe, "w") as file:
        # More than a pipe holds, so rows have been written by the time that this returns.
        print(f"poodles sprint,{' ' * 500}dogs run\n" * 400, file=file, flush=True)
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"cpmsem: interrupted.\n", 130)
    assert is_untouched(old)


def starting_workers(process):
    """The workers that have got as far as importing NumPy."""
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    folders = [Path("/proc", child) for child in children]
    workers = [each for each in folders if b"LokyProcess" in (each / "cmdline").read_bytes()]
    return [each for each in workers if "numpy" in (each / "maps").read_text()]


@linux
@pytest.mark.parametrize(
    ("send", "name", "message"),
    [("killpg", "SIGINT", "interrupted"), ("kill", "SIGTERM", "terminated")],
)
def test_a_signal_while_workers_start_stops_them_quietly(pairs, old, send, name, message):
    Path(pairs).write_text("poodles sprint,dogs run\n" * 20_000)
    process, number = start(pairs, "-o", old, "-j", "2"), getattr(signal, name)
    try:
        while not starting_workers(process):
            assert process.poll() is None
            time.sleep(0.01)
        getattr(os, send)(process.pid, number)
        # The pipe stays open for as long as any worker lives.
        assert process.communicate(timeout=60)[1].decode() == f"cpmsem: {message}.\n"
    except BaseException:
        os.killpg(process.pid, signal.SIGKILL)
        raise
    assert process.returncode == 128 + number and is_untouched(old)


def test_workers_use_what_was_loaded_though_its_file_has_changed(tmp_path):
    vectors, saved = tmp_path / "vectors.txt", tmp_path / "words.npz"

    def write(text):
        vectors.write_text(text)
        model = cpmsem.english("mult", vectors=vectors)
        model.lexicon.save(saved, [("poodle", "n"), ("dog", "n")])
        return model

    models = [write("poodle 1 0\ndog 0 2\n"), cpmsem.english("mult", lexicon=load_lexicon(saved))]
    write("poodle 2 0\ndog 0 1\n")
    for model in models:
        assert model.score([("poodle", "dog")], "k_max", jobs=2) == pytest.approx([0.25])
