"""A grammar or a model as its lexicon, in HTML and in plain text."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cpmsem.cards import markup
from cpmsem.diagrams import SUBTRACTION
from cpmsem.grammar import Entry, Grammar, Type
from cpmsem.model import Model

# A longer lexicon is listed by type alone, and folded away.
_MOST_ROWS = 30
_WORDS_IN_A_ROW = 40
_OPEN_CLASSES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}


def _rows(grammar: Grammar) -> tuple[list[tuple[str, str, str]], bool]:
    """The words that share a type and a wiring, as (words, type, wiring), and if that is all."""
    uses = [(word.label, word.entry) for words in grammar.words.values() for word in words]
    for each in grammar.classes:
        name = f"⟨{_OPEN_CLASSES.get(each.pos, each.pos)}⟩"
        uses[:0] = [(name, entry) for _, entry in each.entries]
    whole = len({(entry.type.pretty, _wiring(entry)) for _, entry in uses}) <= _MOST_ROWS
    groups: dict[tuple[str, str], dict[str, None]] = {}
    for label, entry in uses:
        groups.setdefault((entry.type.pretty, _wiring(entry) if whole else ""), {})[label] = None
    ordered = sorted(groups.items(), key=lambda item: (item[0][0].count("·"), item[0][0]))
    return [(_some(list(words)), *key) for key, words in ordered], whole


def _wiring(entry: Entry) -> str:
    """Nothing, for a word that is just its own operator on its wires."""
    return "" if re.fullmatch(r"word\([\w, ]*\)", entry.wiring) else entry.wiring


def _some(words: Sequence[str]) -> str:
    more = len(words) - _WORDS_IN_A_ROW
    return ", ".join(words[:_WORDS_IN_A_ROW]) + (f" and {more:,} more" if more > 0 else "")


def lexicon_html(owner: Grammar | Model) -> str:
    grammar = owner.grammar if isinstance(owner, Model) else owner
    rows, whole = _rows(grammar)
    header = ["words", "type"]
    cells = [[markup.text(words), markup.unbroken(markup.text(type))] for words, type, _ in rows]
    if any(wiring for *_, wiring in rows):
        header.append("wiring")
        for row, (*_, wiring) in zip(cells, rows, strict=True):
            row.append(markup.code(wiring) if wiring else "")
    table = markup.table(header, cells)
    kind = "Model" if isinstance(owner, Model) else "Grammar"
    return markup.card(
        markup.line(f"<b>{kind} {markup.text(grammar.name)}</b>"),
        markup.note(_facts(owner)),
        table if whole else markup.folded(f"The lexicon, in {len(rows)} types", table),
    )


def _facts(owner: Grammar | Model) -> str:
    if isinstance(owner, Grammar):
        classes = f" and {len(owner.classes)} open classes" if owner.classes else ""
        return f"{len(owner.words):,} listed words{classes}"
    return f"{rules_of(owner)}; {_spaces(owner)}; {_facts(owner.grammar)}"


def rules_of(model: Model) -> str:
    """The model's composition, with its negation and measure where they need saying."""
    negation = "" if model.negation == SUBTRACTION else f"; negation {model.negation.name}"
    strength = "" if model.measure == "strength" else f"; strength is {model.measure}"
    return f"composition {model.composition.name}{negation}{strength}"


def _spaces(model: Model) -> str:
    dims = model.meanings.dims
    if model.grammar.vocabulary is not None:
        return f"dimension {max(dims.values())}"
    atoms: dict[str, list[str]] = {}
    for atom, dim in dims.items():
        space = model.meanings.space(Type(atom))
        size = f"basis {_some(space.basis)}" if space and space.basis else f"dimension {dim}"
        atoms.setdefault(size, []).append(atom)
    return "; ".join(
        f"{', '.join(alike)} {'have' if alike[1:] else 'has'} {size}"
        for size, alike in atoms.items()
    )


def lexicon_text(owner: Grammar | Model) -> str:
    rows, whole = _rows(owner.grammar if isinstance(owner, Model) else owner)
    entries = [
        f"{words} : {type}" + (f" = {wiring}" if wiring else "") for words, type, wiring in rows
    ]
    return "\n".join([repr(owner), *(entries if whole else [_facts(owner)])])
