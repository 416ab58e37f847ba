"""Running a subcommand, and turning whatever stops it into a message and an exit status."""

import argparse
import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import cpmsem
from cpmsem.batch.workers import collect_rarely
from cpmsem.cli import draw, entails, parse, playground, reproduce, score
from cpmsem.errors import CpmsemError, ParseError
from cpmsem.progress import QUIET

FAILED, INTERRUPTED, PIPE_CLOSED = 1, 130, 141
_SIGNALLED = 128
_SUBCOMMANDS = {
    "entails": entails,
    "parse": parse,
    "draw": draw,
    "score": score,
    "reproduce": reproduce,
    "playground": playground,
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cpmsem",
        description="Compile sentences to positive operators, and compare them by graded order.",
        epilog='Try: cpmsem entails "poodles sprint" "dogs run"',
    )
    parser.add_argument("--version", action="version", version=f"cpmsem {cpmsem.__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in _SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    return parser


def program() -> int:
    """Run the command as the whole of a process."""
    collect_rarely()
    status = main()
    # Otherwise the interpreter would go through every cache as it exits.
    gc.freeze()
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command on ``argv``, or on the process's arguments, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    words = sys.argv[1:] if argv is None else list(argv)
    arguments = _parser().parse_args(words or ["--help"])
    quiet = QUIET.set(getattr(arguments, "quiet", False))
    try:
        with _unwinding_on_signals():
            arguments.run(arguments)
        sys.stdout.flush()
    except CpmsemError as error:
        return _fail(str(error) + _how_far(error))
    except BrokenPipeError:
        _discard_output()
        return PIPE_CLOSED
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _fail(f"{where}{error.strerror or error}.")
    except KeyboardInterrupt:
        return _fail("interrupted.", INTERRUPTED)
    except _Signalled as stop:
        return _fail("terminated.", _SIGNALLED + stop.args[0])
    finally:
        QUIET.reset(quiet)
    return 0


class _Signalled(BaseException):
    """The process was asked to end, by the signal in ``args``."""


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Let `kill` and a closed terminal end a run as Ctrl-C does, with no file or worker left."""

    def stop(number: int, frame: object) -> None:
        raise _Signalled(number)

    in_main_thread = threading.current_thread() is threading.main_thread()
    # A signal that is ignored, as under nohup, stays so.
    caught = [
        number
        for number in signal.Signals
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL
        if in_main_thread
    ]
    for number in caught:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


def _fail(message: str, status: int = FAILED) -> int:
    try:
        sys.stdout.flush()
    except OSError:
        _discard_output()
    print(f"cpmsem: {message}", file=sys.stderr)
    return status


def _discard_output() -> None:
    """Keep the interpreter's last flush from failing again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _how_far(error: CpmsemError) -> str:
    if not isinstance(error, ParseError) or error.partial is None:
        return ""
    from cpmsem.display import parse_text

    return f"\n\n{parse_text(error.partial)}"
