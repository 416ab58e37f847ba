"""Saving and loading named operators."""

from collections.abc import Mapping

from cpmsem.errors import UsageError
from cpmsem.files import PathLike
from cpmsem.operators.archive import read_archive, write_archive
from cpmsem.operators.operator import Operator, OperatorLike, as_operator, from_record, to_record


def save_operators(path: PathLike, operators: Mapping[str, OperatorLike]) -> None:
    """Write operators to a versioned .npz without pickle, keeping low rank and basis names.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_operators(f"{folder}/words.npz", {"dog": Operator.pure([1, 0])})
    ...     load_operators(f"{folder}/words.npz")
    {'dog': Operator([[1, 0], [0, 0]])}
    """
    if not isinstance(operators, Mapping) or not all(isinstance(name, str) for name in operators):
        raise UsageError("save_operators takes a mapping from names (strings) to operators")
    write_archive(path, {name: to_record(as_operator(each)) for name, each in operators.items()})


def load_operators(path: PathLike) -> dict[str, Operator]:
    """Read what :func:`save_operators` wrote, in the same order."""
    return {name: from_record(record) for name, record in read_archive(path).items()}
