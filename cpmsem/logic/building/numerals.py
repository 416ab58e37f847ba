"""The value of a numeral of several words."""

from collections.abc import Sequence

_MAX_DIGITS = 18


def numeral(parts: Sequence[str]) -> int | None:
    """The whole number that the parts spell, or None if they spell none.

    >>> numeral(["2", "100", "50", "3"]), numeral(["1,000"]), numeral(["2.5"]), numeral(["2", "3"])
    (253, 1000, None, None)
    """
    groups: list[int] = []
    for part in parts:
        first, *thousands = part.split(",")
        digits = first + "".join(thousands)
        if not digits.isdecimal() or len(digits) > _MAX_DIGITS or {*map(len, thousands)} - {3}:
            return None
        value = int(digits)
        if groups and value >= 100 and digits.rstrip("0") == "1" and groups[-1] < value:
            smaller = 0
            while groups and groups[-1] < value:
                smaller += groups.pop()
            groups.append(smaller * value)
        elif groups and groups[-1] % 10 ** len(str(value)):
            return None
        else:
            groups.append(value)
    return sum(groups) if groups else None
