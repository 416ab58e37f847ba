"""Grammar files: finding them, and reading their types, classes and rules for text."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping, Sequence
from math import inf
from pathlib import Path
from typing import Any

from cpmsem.errors import GrammarError, UsageError
from cpmsem.files import PathLike
from cpmsem.grammar import Grammar, Tokeniser, Type, Vocabulary, Word, spelling
from cpmsem.grammar.preferences import Preferences
from cpmsem.grammar.tagger import Tagger
from cpmsem.grammar_files.classes import Classes, checked_type
from cpmsem.grammar_files.lists import Lists, as_arrays
from cpmsem.grammar_files.preferences import located, read_agreement, read_fitted
from cpmsem.grammar_files.tables import TomlTable, checked, within
from cpmsem.grammar_files.traits import read_traits

FORMAT_VERSION = 1
FILE_KEYS = (
    "format name description extends vocabulary composition types targets text heads classes "
    "lists traits agreement fitted far_fetched words expect"
)
TYPE_KEYS = "name below dim basis space"
# What a text that is no sentence costs, where the file gives no targets.
_PHRASE_COST = 30
_PACKAGE = Path(__file__).parents[1]
# A wheel has the grammars inside the package, and a checkout has them beside it.
BUNDLED = (
    _PACKAGE / "grammars" if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent / "grammars"
)


def bundled_grammars() -> list[str]:
    """The names that :func:`cpmsem.load` knows."""
    return sorted(file.stem for file in BUNDLED.glob("*.toml"))


def read_file(
    source: PathLike, folder: Path = Path(), seen: tuple[str, ...] = ()
) -> dict[str, Any]:
    """The tables of a bundled grammar or of a file, with those of the grammars that it extends."""
    if not isinstance(source, str | Path) and not hasattr(source, "__fspath__"):
        raise UsageError(f"a grammar is a name or a path, not {type(source).__name__}.")
    bundled = isinstance(source, str) and source in bundled_grammars()
    path = folder / source
    if "\0" in str(path):
        raise GrammarError(f"{source!r} is not a path: it has a null character.")
    file = BUNDLED / f"{source}.toml" if bundled else path.resolve()
    if str(file) in seen:
        raise GrammarError(f"{source} extends itself.")
    try:
        data = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        raise GrammarError(
            f'there is no grammar file "{path}", and the bundled grammars are '
            f"{', '.join(bundled_grammars())}."
        ) from None
    except UnicodeDecodeError:
        raise GrammarError(f"{source} is not UTF-8 text: save it as UTF-8.") from None
    except (OSError, RecursionError, tomllib.TOMLDecodeError) as error:
        raise GrammarError(f"{source}: {error}") from None
    with within(str(source)):
        return extended(
            {"name": path.stem, **data}, file.parent if bundled else path.parent, (*seen, str(file))
        )


def extended(data: Mapping[str, Any], folder: Path, seen: tuple[str, ...] = ()) -> dict[str, Any]:
    """``data`` laid over the grammars that it extends: tables are merged and lists are joined."""
    if checked("format", data.get("format", FORMAT_VERSION), int) != FORMAT_VERSION:
        raise GrammarError(f"it is in format {data['format']}; this cpmsem reads {FORMAT_VERSION}.")
    whole: dict[str, Any] = {}
    for parent in TomlTable({"extends": data.get("extends", [])}, "extends").texts("extends"):
        whole = _merged(whole, read_file(parent, folder, seen))
    # A parent's judgements are about its own words, which this file may have changed.
    whole.pop("expect", None)
    own = {key: value for key, value in data.items() if key != "extends"}
    if "lists" in own:
        with within("lists"):
            own["lists"] = as_arrays(checked("lists", own["lists"], dict))
    if "fitted" in own:
        with within("fitted"):
            own["fitted"] = located(own["fitted"], folder)
    whole = _merged(whole, own)
    # This key is about the classes so far, and not about those of a file that extends this one.
    if checked("cautious", whole.pop("cautious", False), bool):
        classes = checked("classes", whole.get("classes", []), list)
        whole["classes"] = [{"cautious": True, **c} if isinstance(c, dict) else c for c in classes]
    return whole


def _merged(under: Mapping[str, Any], over: Mapping[str, Any], depth: int = 2) -> dict[str, Any]:
    whole = dict(under)
    for key, value in over.items():
        if depth and isinstance(value, dict) and isinstance(whole.get(key), dict):
            value = _merged(whole[key], value, 0 if key == "words" else depth - 1)
        elif depth and isinstance(value, list) and isinstance(whole.get(key), list):
            value = whole[key] + value
        whole[key] = value
    return whole


def declared_types(file: TomlTable) -> dict[str, TomlTable]:
    """Each atomic type's table. A bare string is short for its ``name``."""
    types = {}
    for atom, value in file.mapping("types", object).items():
        with within(f'type "{atom}"'):
            if [simple.atom for simple in Type(atom) if not simple.z] != [atom]:
                raise GrammarError("declare one atomic type, such as n or n[noun].")
            types[atom] = TomlTable({"name": value} if isinstance(value, str) else value, TYPE_KEYS)
    if not types:
        raise GrammarError("there are no [types]: declare some, such as n = { dim = 2 }.")
    return types


def build_grammar(
    file: TomlTable,
    vocabulary: Vocabulary | None = None,
    words: Sequence[Word] = (),
    is_trusted: bool = False,
) -> Grammar:
    """The grammar that a file describes, with ``words`` besides those of its classes.

    A trusted file's wirings are not read until they are used, which nearly halves the time.
    """
    types = declared_types(file)
    lists = Lists(file)
    classes = Classes(file, types, lists, is_trusted)
    for word in words:
        classes.words[spelling(word.text)].append(word)
    targets = file.mapping("targets", int) or {
        target: 0 if target == "s" else _PHRASE_COST
        for target in (*types, *(str(word.type) for word in words if len(word.type) > 1))
        if "[" not in target
    }
    with within("targets"):
        for target in targets:
            checked_type(target, types)
    with within("text"):
        text = TomlTable(file.get("text", {}), "prefixes suffixes contractions also_open")
        affixes = tuple(text.texts("prefixes")), tuple(text.texts("suffixes"))
        contractions = text.mapping("contractions", str)
        if "" in affixes[0] + affixes[1] or {*contractions} & {
            *" ".join(contractions.values()).split()
        }:
            raise GrammarError("an affix is empty, or a contraction expands to a contraction.")
        also_open = text.mapping("also_open", int)
    with within("traits"):
        traits = TomlTable({"traits": [*map(lists.fill, file.get("traits", []))]}, "traits")
    names = {atom: table.get("name", "") for atom, table in types.items()}
    return Grammar(
        name=file.get("name", "grammar"),
        atoms={atom: name or f"a word of type {atom}" for atom, name in names.items()},
        targets=targets,
        words=dict(classes.words),
        above={atom: _above(atom, types) for atom in types},
        classes=tuple(classes.open),
        also_open=also_open,
        tokeniser=Tokeniser(*affixes, contractions),
        vocabulary=vocabulary,
        traits=read_traits(traits),
        examples=tuple(classes.examples),
        far_fetched=file.get("far_fetched", 0) if "far_fetched" in file else inf,
        agreement=read_agreement(file, lists),
        tagger=read_fitted(file, "tagger", Tagger),
        preferences=read_fitted(file, "preferences", Preferences),
    )


def _above(atom: str, types: Mapping[str, TomlTable]) -> frozenset[str]:
    """Every type that ``atom`` may stand in for."""
    found = [atom]
    for lower in found:
        for upper in types[lower].texts("below"):
            if upper not in types or Type(upper).plain != Type(lower).plain:
                raise GrammarError(
                    f'type "{lower}" cannot be below "{upper}": that must be a declared type on '
                    "the same wire, as n is for n[noun]."
                )
            if upper not in found:
                found.append(upper)
    return frozenset(found)
