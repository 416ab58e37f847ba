"""A user's own taxonomy: pairs of hyponym and hypernym."""

import graphlib
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from cpmsem.delimited import Row, read_table
from cpmsem.errors import LexiconError
from cpmsem.files import PathLike
from cpmsem.lexicon.headers import is_kind_of, is_plainly_a_pair
from cpmsem.lexicon.taxonomy import PARTS_OF_SPEECH, Taxonomy, spelling
from cpmsem.lexicon.wordnet import wordnet

_COLUMNS = {
    **dict.fromkeys(("hyponym", "hypo", "child", "narrower", "word", "term"), "hyponym"),
    **dict.fromkeys(("subclass", "subtype", "subordinate", "descendant"), "hyponym"),
    **dict.fromkeys(("hypernym", "hyper", "parent", "broader", "category"), "hypernym"),
    **dict.fromkeys(("superclass", "supertype", "superordinate", "ancestor"), "hypernym"),
    **dict.fromkeys(("weight", "strength", "score", "probability"), "weight"),
    **dict.fromkeys(("pos", "part of speech"), "pos"),
}
_ROWS_SAMPLED = 50
_FRACTION = re.compile(r"0?[.,]\d+|1[.,]0+")
_POS_NAMES = {"noun": "n", "verb": "v", "adj": "a", "adjective": "a", "adv": "r", "adverb": "r"}


class Hyponymy(NamedTuple):
    """One pair in one part of speech, and where it was read."""

    hyponym: str
    hypernym: str
    pos: str
    weight: float
    place: str


class PairTaxonomy(Taxonomy):
    """A taxonomy in which each word has one sense for each of its parts of speech."""

    def __init__(self, links: Iterable[Hyponymy], source: str) -> None:
        self._links, self._source = list(links), source
        self._ids: dict[tuple[str, str], int] = {}
        self._above: dict[int, dict[int, Hyponymy]] = {}
        self._below: dict[int, list[int]] = {}
        for link in self._links:
            self._add(link)
        if not self._ids:
            raise LexiconError(f"{source} has no pairs of hyponym and hypernym.")
        self._senses = list(self._ids)
        self._words = sorted({word for word, _ in self._ids})
        self._refuse_cycles()

    def __repr__(self) -> str:
        return f"load_taxonomy({self._source!r})"

    def __reduce__(self) -> tuple[object, tuple[list[Hyponymy], str]]:
        return PairTaxonomy, (self._links, self._source)

    def words(self) -> Sequence[str]:
        return self._words

    def senses(self, lemma: str, pos: str) -> tuple[int, ...]:
        return (self._ids[lemma, pos],) if (lemma, pos) in self._ids else ()

    def pos(self, synset: int) -> str:
        return self._senses[synset][1]

    def lemmas(self, synset: int) -> tuple[str, ...]:
        return self._senses[synset][:1]

    def weight(self, hyponym: int, hypernym: int) -> float:
        return self._above[hyponym][hypernym].weight

    def _related(self, synset: int, relation: str) -> tuple[int, ...]:
        if relation == "hypernym":
            return tuple(self._above.get(synset, ()))
        return tuple(self._below.get(synset, ())) if relation == "hyponym" else ()

    def _add(self, link: Hyponymy) -> None:
        below = self._ids.setdefault((link.hyponym, link.pos), len(self._ids))
        above = self._ids.setdefault((link.hypernym, link.pos), len(self._ids))
        earlier = self._above.setdefault(below, {}).get(above)
        if earlier is None:
            self._above[below][above] = link
            self._below.setdefault(above, []).append(below)
        elif earlier.weight != link.weight:
            raise LexiconError(
                f'{self._source}, {link.place}: "{link.hyponym}" is under "{link.hypernym}" with '
                f"weight {link.weight:g}, but {earlier.place} says {earlier.weight:g}. Keep one."
            )

    def _refuse_cycles(self) -> None:
        try:
            graphlib.TopologicalSorter(self._above).prepare()
        except graphlib.CycleError as fault:
            cycle = fault.args[1][::-1]
            words = [self._senses[synset][0] for synset in cycle]
            shown = words if len(words) <= 10 else [*words[:8], "…", words[-1]]
            raise LexiconError(
                f"{self._source}, {self._above[cycle[0]][cycle[1]].place}: the pairs form a cycle, "
                f"{' → '.join(shown)}. No word can be its own hypernym: remove one of them."
            ) from None


def read_pairs(path: PathLike) -> PairTaxonomy:
    """Read a file with the columns hyponym, hypernym and, optionally, weight and pos."""
    header, rows = read_table(path, _is_header, LexiconError)
    columns = _columns(header.cells) if header else None
    pairs = [row for row in rows if not row.cells[0].startswith("#")]
    if header is None and pairs and _may_be_header(pairs):
        raise LexiconError(
            f'{path}, line {pairs[0].line}: "{", ".join(pairs[0].cells)[:60]}" may be a pair or a '
            'header. Make the first line "hyponym,hypernym", or "hypernym,hyponym" if the wider '
            "word comes first."
        )
    source = str(path)
    links = (_links(cells, columns, source, f"line {line}") for line, cells in pairs)
    return PairTaxonomy(chain.from_iterable(links), source)


def _may_be_header(rows: Sequence[Row]) -> bool:
    first, *below = (row.cells for row in rows)
    # Further cells are a weight or a part of speech, or else are refused.
    if len(first) != 2:
        return False
    pairs = [[*map(spelling, cells[:2])] for cells in below if len(cells) > 1]
    # Rows that put the wider word first must have been meant to go under a header.
    backwards = sum(is_kind_of(b, a) - is_kind_of(a, b) for a, b in pairs[:_ROWS_SAMPLED])
    if {*map(spelling, first)}.isdisjoint(chain.from_iterable(pairs)):
        return backwards > 0 or not is_plainly_a_pair(*first, below)
    return backwards > 1


def from_pairs(pairs: Iterable[Sequence[object]]) -> PairTaxonomy:
    """Make a taxonomy of tuples, laid out like the rows of a file with no header.

    >>> from_pairs([("poodle", "dog"), ("dog", "pet", 0.8)]).words()
    ['dog', 'pet', 'poodle']
    """
    links = []
    for number, pair in enumerate(pairs, 1):
        cells = [str(cell) for cell in (pair if isinstance(pair, tuple | list) else [pair])]
        links += _links(cells, None, "The taxonomy", f"pair {number}")
    return PairTaxonomy(links, "The taxonomy")


def _columns(cells: Sequence[str]) -> list[str]:
    names = [spelling(cell) for cell in cells]
    return [_COLUMNS.get(name) or _COLUMNS.get(name.removesuffix("s"), "") for name in names]


def _is_header(cells: Sequence[str]) -> bool:
    columns = _columns(cells)
    # "child, parent" could be a header or a pair, but "child, category, 0.5" is a pair.
    return {"hyponym", "hypernym"} <= set(columns) and not any(c[:1].isdigit() for c in cells)


def _links(
    cells: Sequence[str], columns: list[str] | None, source: str, place: str
) -> list[Hyponymy]:
    def refuse(cause: str) -> LexiconError:
        return LexiconError(f"{source}, {place}: {cause}")

    if columns is None:
        pos_first = len(cells) > 2 and cells[2].isalpha()
        columns = ["hyponym", "hypernym", *(("pos", "weight") if pos_first else ("weight", "pos"))]
    if len(cells) > len(columns):
        raise refuse(f"there are {len(cells)} cells, and at most {len(columns)} were expected.")
    row = dict(zip(columns, cells, strict=False))
    hyponym, hypernym = spelling(row.get("hyponym", "")), spelling(row.get("hypernym", ""))
    if not (hyponym and hypernym) or _FRACTION.fullmatch(hypernym):
        raise refuse(
            f"expected a hyponym and a hypernym, parted by a comma, tab or semicolon, but found "
            f'"{" ".join(cells)[:60]}". A title or a remark may start with #.'
        )
    try:
        weight = float((row.get("weight") or "1").replace(",", "."))
    except ValueError:
        weight = 0.0
    if not 0 < weight <= 1:
        raise refuse(f'the weight "{row["weight"]}" must be a number above 0 and at most 1.')
    pos = row.get("pos", "").lower()
    pos = _POS_NAMES.get(pos, pos)
    if pos and pos not in PARTS_OF_SPEECH:
        raise refuse(f'"{pos}" is not a part of speech: write n, v, a or r.')
    parts = [pos] if pos else _shared_parts(hyponym, hypernym)
    return [Hyponymy(hyponym, hypernym, part, weight, place) for part in parts]


def _shared_parts(*words: str) -> list[str]:
    """The parts of speech that WordNet gives all the words that it knows, or else noun."""
    parts = [{pos for pos in PARTS_OF_SPEECH if wordnet().senses(word, pos)} for word in words]
    known = [found for found in parts if found]
    return sorted(set.intersection(*known) if known else ()) or ["n"]
