"""Whether the first row of a table with no known header can be trusted to be a pair.

Any words can name columns, so no list of names can tell. The burden lies the other way: a first row
is read as a pair only if something shows that it is one, and is otherwise refused.
"""

import re
from collections.abc import Iterable, Sequence

from cpmsem.lexicon.taxonomy import PARTS_OF_SPEECH, spelling
from cpmsem.lexicon.wordnet import wordnet

_LONGEST_NAME = 3  # words
_TANGIBLE = {"animal", "artifact", "food", "person", "plant", "substance"}
_ACTION = "action"


def is_plainly_a_pair(first: str, second: str, below: Iterable[Sequence[str]]) -> bool:
    """Whether two cells cannot be the names of the columns that hold the rows ``below``.

    Names are short, are said once, and speak neither of tangible things nor of actions.

    >>> is_plainly_a_pair("wug", "bird", [("rose", "flower")])
    True
    >>> is_plainly_a_pair("General", "Specific", [("flower", "rose")])
    False
    """
    cells = spelling(first), spelling(second)
    if any(len(cell.split()) > _LONGEST_NAME or cell.endswith((".", "!", "?")) for cell in cells):
        return True
    kinds = [{*map(_kind, re.findall(r"\b[^\W\d]{3,}\b", cell))} for cell in cells]
    if _TANGIBLE & (kinds[0] | kinds[1]) or _ACTION in kinds[0] & kinds[1] or is_kind_of(*cells):
        return True
    others = {spelling(cell) for row in below for cell in row[:2]}
    return not others or not others.isdisjoint(cells)


def _kind(form: str) -> str:
    """What a word most often speaks of, by WordNet's counts and lexical fields."""
    net = wordnet()
    uses = [(lemma, pos) for lemma, pos, _ in net.analyses(form) if len(lemma) > 2]
    if not uses:
        return ""
    lemma, pos = max(uses, key=lambda use: sum(net.counts(*use)))
    field = net.lexfile(net.senses(lemma, pos)[0]).partition(".")[2]
    # The word that heads a field, such as "animal", is itself filed under Tops.
    return _ACTION if pos == "v" else lemma if field == "Tops" else field


def is_kind_of(narrow: str, wide: str) -> bool:
    """Whether WordNet has the first sense of one lemma below some sense of the other."""
    net = wordnet()
    level = {sense for pos in PARTS_OF_SPEECH for sense in net.senses(narrow, pos)[:1]}
    above: set[int] = set()
    while level := {up for sense in level for up in net.related(sense, "hypernym")} - above:
        above |= level
    return any(sense in above for pos in PARTS_OF_SPEECH for sense in net.senses(wide, pos))
