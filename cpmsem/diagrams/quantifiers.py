"""The logical quantifiers in terms of "some" and negation, for both semantics and the pictures."""

from typing import NamedTuple


class Quantifier(NamedTuple):
    """Q N V is "some N V", with a negation round V and one round the whole, or without."""

    negates_scope: bool
    negates_whole: bool

    @property
    def formula(self) -> str:
        """The rule's right-hand side.

        >>> QUANTIFIERS["all"].formula
        'not (N that not V)'
        """
        claim = f"N that {'not V' if self.negates_scope else 'V'}"
        return f"not ({claim})" if self.negates_whole else claim


SOME = Quantifier(negates_scope=False, negates_whole=False)
QUANTIFIERS = {
    "some": SOME,
    "no": Quantifier(negates_scope=False, negates_whole=True),
    "all": Quantifier(negates_scope=True, negates_whole=True),
    "any": Quantifier(negates_scope=True, negates_whole=True),
}


def quantifier_of(box: str, under_negation: bool) -> Quantifier:
    """The rule for one of ``QUANTIFIERS``. Under a negation, the box "any" is "some"."""
    return SOME if box == "any" and under_negation else QUANTIFIERS[box]


def caption(box: str) -> str:
    """The rule as a rewriting shows it.

    >>> caption("no")
    'No: no N V is not (N that V).'
    """
    depends = quantifier_of(box, under_negation=True) != QUANTIFIERS[box]
    where = "outside a negation, " if depends else ""
    return f"{box.capitalize()}: {where}{box} N V is {QUANTIFIERS[box].formula}."
