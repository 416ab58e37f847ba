"""Pregroup types, written as in DisCoPy: ``n.r @ s @ n.l``."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cpmsem.errors import GrammarError

MAX_TYPE_LENGTH = 32
_CACHED_TYPES = 4096
_NAME = r"[^\W\d]\w*"
_SIMPLE = re.compile(
    rf"(?:(?P<port>{_NAME})\s*:\s*)?(?P<base>[^\W\dˡʳ][^\Wˡʳ]*)(?:\[(?P<feature>\w+)\])?"
    r"(?P<adjoints>(?:\.[lr]+|[ˡʳ])*)"
)


class SimpleType(NamedTuple):
    """An atomic type and its winding number ``z``: −1 for a left adjoint, +1 for a right one.

    A feature, as in ``n[noun]``, narrows what the type contracts with. It is the same wire.
    """

    base: str
    z: int = 0
    feature: str = ""

    @property
    def atom(self) -> str:
        """The type without its adjoints."""
        return f"{self.base}[{self.feature}]" if self.feature else self.base

    @property
    def is_input(self) -> bool:
        """Whether a word consumes this wire, rather than supplies it."""
        return self.z % 2 == 1

    @property
    def pretty(self) -> str:
        """The textbook form, with superscripts and no feature."""
        return self.base + ("ˡ" * -self.z or "ʳ" * self.z)

    def __str__(self) -> str:
        return self.atom + (".l" * -self.z or ".r" * self.z)


class Type(tuple[SimpleType, ...]):
    """A product of simple types.

    >>> n, s = Type("n"), Type("s")
    >>> n.r @ s @ n.l
    Type('n.r @ s @ n.l')
    >>> (n.r @ s).r.pretty
    'sʳ·nʳʳ'
    """

    __slots__ = ()

    def __new__(cls, source: str | Iterable[SimpleType] = ()) -> Type:
        return read_ports(source)[0] if isinstance(source, str) else super().__new__(cls, source)

    def __matmul__(self, other: Type) -> Type:
        return Type((*self, *other))

    @property
    def l(self) -> Type:  # noqa: E743
        """The left adjoint."""
        return Type(simple._replace(z=simple.z - 1) for simple in reversed(self))

    @property
    def r(self) -> Type:
        """The right adjoint."""
        return Type(simple._replace(z=simple.z + 1) for simple in reversed(self))

    @property
    def plain(self) -> Type:
        """The same wires without their features."""
        return Type(SimpleType(simple.base, simple.z) for simple in self)

    @property
    def pretty(self) -> str:
        """The textbook form, with superscripts and no features."""
        return "·".join(simple.pretty for simple in self) or "1"

    def __str__(self) -> str:
        return " @ ".join(map(str, self)) or "1"

    def __repr__(self) -> str:
        return f"Type({str(self)!r})"


@lru_cache(_CACHED_TYPES)
def read_ports(text: str) -> tuple[Type, tuple[str, ...]]:
    """Read a type whose wires may carry names, for a wiring to use. Unnamed wires get ``""``.

    >>> read_ports("subject:n.r @ s")
    (Type('n.r @ s'), ('subject', ''))
    """
    if text.strip() == "1":
        return Type(), ()
    parts = re.split(r"[@·⊗]", text)
    if len(parts) > MAX_TYPE_LENGTH:
        raise GrammarError(f"a type has at most {MAX_TYPE_LENGTH} wires, not {len(parts)}.")
    simples, ports = [], []
    for part in parts:
        match = _SIMPLE.fullmatch(part.strip())
        if match is None:
            raise GrammarError(
                f'cannot read {part.strip()[:40]!r} in the type {text[:80]!r}: write "n", "n.l" or '
                '"n.r", join them with "@", and write "1" for the empty type.'
            )
        marks = match["adjoints"].replace("ˡ", "l").replace("ʳ", "r")
        z = marks.count("r") - marks.count("l")
        simples.append(SimpleType(match["base"], z, match["feature"] or ""))
        ports.append(match["port"] or "")
    return Type(simples), tuple(ports)
